//! Smelt's own font, which stands in for letters that the WADs lack.

use smelt_render::Bitmap;

use super::tone::{Inks, Tone};

const SOURCE: &str = include_str!("../../../../assets/font.txt");

/// The brightness of each row of a letter.
const SHADING: [u8; 5] = [255, 255, 231, 203, 179];
const OUTLINE: u8 = 36;

/// The letters of Latin-1 from `À` on, without their accents. The small ones follow in the same order.
const UNACCENTED: &[u8; 32] = b"AAAAAAACEEEEIIIIDNOOOOO*OUUUUYPS";

/// The ASCII capital or sign that is drawn for a character.
pub(super) fn stand_in(character: char) -> char {
    match character {
        _ if character.is_ascii() => character.to_ascii_uppercase(),
        'À'..='þ' => UNACCENTED[character as usize % UNACCENTED.len()].into(),
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '–' | '—' => '-',
        _ => '?',
    }
}

/// A character's picture, with an outline that is a unit thick.
pub(super) fn glyph(character: char, inks: &Inks) -> Option<Bitmap> {
    let rows = rows(character)?;
    let inked = |x: usize, y: usize| {
        rows.get(y.wrapping_sub(1)).is_some_and(|row| row.as_bytes().get(x.wrapping_sub(1)) == Some(&b'#'))
    };
    let around = |middle: usize| middle.saturating_sub(1)..=middle + 1;
    Some(Bitmap::indexed(rows[0].len() as u16 + 2, rows.len() as u16 + 2, |x, y| {
        if inked(x, y) {
            return Some(inks.shade(Tone::Red, SHADING[y - 1]));
        }
        around(y).any(|y| around(x).any(|x| inked(x, y))).then(|| inks.shade(Tone::Red, OUTLINE))
    }))
}

fn rows(character: char) -> Option<Vec<&'static str>> {
    let lines: Vec<_> = SOURCE.lines().filter(|line| !line.is_empty() && !line.starts_with("//")).collect();
    lines.chunks(1 + SHADING.len()).find_map(|block| {
        let column = block[0].split_whitespace().position(|name| name.starts_with(character))?;
        block[1..].iter().map(|line| line.split_whitespace().nth(column)).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_characters_have_stand_ins() {
        assert_eq!("Déjà vu’s 日".chars().map(stand_in).collect::<String>(), "DEJA VU'S ?");
    }

    #[test]
    fn every_printable_ascii_character_has_a_rectangle_of_pixels() {
        for character in ('!'..='~').filter(|character| !character.is_lowercase()) {
            let rows = rows(character).unwrap_or_else(|| panic!("{character} is missing"));
            assert_eq!(rows.len(), SHADING.len(), "{character}");
            assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{character} is ragged");
        }
    }
}
