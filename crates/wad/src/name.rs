//! The eight-character names of lumps, textures and flats.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

/// A name of up to eight bytes, in upper case.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LumpName([u8; Self::MAX_LEN]);

impl LumpName {
    /// Longer names are cut to this length.
    pub const MAX_LEN: usize = 8;

    /// The name that `text` starts with.
    pub const fn new(text: &str) -> Self {
        Self::from_bytes(text.as_bytes())
    }

    /// The name in a file's field. Editors leave rubbish after the first NUL, which is dropped.
    pub const fn from_bytes(field: &[u8]) -> Self {
        let mut name = [0; Self::MAX_LEN];
        let mut i = 0;
        while i < Self::MAX_LEN && i < field.len() && field[i] != 0 {
            name[i] = field[i].to_ascii_uppercase();
            i += 1;
        }
        Self(name)
    }

    /// The name as a file holds it, padded with NULs.
    pub const fn padded(self) -> [u8; Self::MAX_LEN] {
        self.0
    }

    /// The name without padding.
    pub fn as_bytes(&self) -> &[u8] {
        let len = self.0.iter().position(|&byte| byte == 0).unwrap_or(Self::MAX_LEN);
        &self.0[..len]
    }

    /// Whether this is empty or starts with a dash, which on a side means "no texture".
    pub const fn is_blank(self) -> bool {
        matches!(self.0[0], 0 | b'-')
    }
}

impl From<&str> for LumpName {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<&String> for LumpName {
    fn from(text: &String) -> Self {
        Self::new(text)
    }
}

impl From<String> for LumpName {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

/// Takes `format_args!`, so that a name that is made every frame needs no allocation.
impl From<fmt::Arguments<'_>> for LumpName {
    fn from(text: fmt::Arguments) -> Self {
        let mut field = [0; Self::MAX_LEN];
        // The only error is a full field, and longer names are cut.
        std::io::Write::write_fmt(&mut &mut field[..], text).ok();
        Self::from_bytes(&field)
    }
}

impl PartialEq<&str> for LumpName {
    fn eq(&self, text: &&str) -> bool {
        self.as_bytes().eq_ignore_ascii_case(text.as_bytes())
    }
}

/// Bytes that are not printable ASCII show as `?`, so a name is safe on a terminal.
impl fmt::Display for LumpName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |&byte: &u8| if matches!(byte, b' '..=b'~') { char::from(byte) } else { '?' };
        f.pad(&self.as_bytes().iter().map(shown).collect::<String>())
    }
}

impl fmt::Debug for LumpName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        fmt::Display::fmt(self, f)?;
        f.write_char('"')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_length_and_rubbish_do_not_tell_names_apart() {
        assert_eq!(LumpName::from_bytes(b"map01\0xy"), LumpName::new("MAP01"));
        assert_eq!(LumpName::new("startan3_long"), "STARTAN3");
    }

    #[test]
    fn control_characters_are_not_shown() {
        assert_eq!(LumpName::from_bytes(b"\x1b[2J\x9b").to_string(), "?[2J?");
    }
}
