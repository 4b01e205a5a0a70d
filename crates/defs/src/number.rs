//! Numbers as C reads them, which is what the formats' authors tested against.

/// The number that `text` starts with: hexadecimal after `0x`, octal after `0`, and cut to 32 bits.
pub(crate) fn leading_number(text: &str) -> Option<i32> {
    let text = text.trim_start();
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => (16, &text[2..]),
        [b'0', b'0'..=b'7', ..] => (8, text),
        [b'+' | b'-', ..] => (10, &text[1..]),
        _ => (10, text),
    };
    let digits = digits.chars().map_while(|digit| digit.to_digit(radix));
    let size = digits.reduce(|size, digit| size.wrapping_mul(radix).wrapping_add(digit))? as i32;
    Some(if text.starts_with('-') { size.wrapping_neg() } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_in_c() {
        for (text, number) in [
            (" 12 # a dozen", Some(12)),
            ("-1", Some(-1)),
            ("+7", Some(7)),
            ("0x400006", Some(0x40_0006)),
            ("010", Some(8)),
            ("09", Some(9)),
            ("2147483648", Some(i32::MIN)),
            ("4294967295", Some(-1)),
            ("-", None),
            ("SOLID", None),
        ] {
            assert_eq!(leading_number(text), number, "{text}");
        }
    }
}
