//! Text as people save it, and text that is safe to show.

use std::borrow::Cow;

/// DOS editors end a file with this.
const CTRL_Z: char = '\x1a';

/// The text in a file or lump, with `\n` for every kind of line end. See [`decode_characters`].
pub fn decode_text(bytes: &[u8]) -> String {
    decode_characters(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

/// The text in a file or lump, with its line ends as they are.
///
/// Takes UTF-8 and UTF-16 with or without a byte order mark, and otherwise Latin-1. Ctrl-Z and NUL
/// padding at the end are dropped.
pub fn decode_characters(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=255, 0, 1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=255, 0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8_or_latin1(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)),
    };
    without_end_marks(&text).to_owned()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn utf8_or_latin1(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::Borrowed)
}

fn without_end_marks(text: &str) -> &str {
    let is_mark = |c| c == CTRL_Z || c == '\0';
    let body_len = text.trim_end_matches(|c: char| is_mark(c) || c.is_ascii_whitespace()).len();
    text[body_len..].find(is_mark).map_or(text, |mark| &text[..body_len + mark])
}

/// `text` with `?` for each character that could steer a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(steers, "?")
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "Café\nnoir\n";

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let wide = |unit: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(unit).collect();
        let saved: [Vec<u8>; 9] = [
            CLEAN.into(),
            "\u{feff}Café\r\nnoir\r\n".into(),
            b"Caf\xe9\rnoir\r".into(),
            b"Caf\xe9\r\nnoir\r\n\x1a\r\n".into(),
            b"Caf\xe9\nnoir\n\0\0".into(),
            wide(u16::to_le_bytes, "\u{feff}Café\r\nnoir\r\n"),
            wide(u16::to_be_bytes, "\u{feff}Café\nnoir\n"),
            wide(u16::to_le_bytes, CLEAN),
            wide(u16::to_be_bytes, CLEAN),
        ];
        for bytes in saved {
            assert_eq!(decode_text(&bytes), CLEAN, "{bytes:?}");
        }
    }

    #[test]
    fn printable_text_keeps_accents_and_loses_escapes() {
        assert_eq!(printable("é\x1b[31m\n\u{202e}.wad"), "é?[31m??.wad");
    }
}
