//! Adds the monsters, decorations and weapons that came with ID24, from the tables in `assets/id24`.

use std::fmt::Write;

use super::{NEGATIVE_NUMBERS, Patcher};
use crate::{Action, Engine, ParseError};

const THINGS: &str = include_str!("../../../../assets/id24/things.deh");
const STATES: &str = include_str!("../../../../assets/id24/states.txt");
const BRIGHT: u32 = 0x8000;

impl Patcher {
    /// Adds ID24's own things and weapons. Call it before any patch that may change them.
    ///
    /// # Errors
    /// Earlier patches have left no room for them.
    pub fn add_id24_things(&mut self) -> Result<(), ParseError> {
        self.definitions.id24.note_use(|| "the things of id24res.wad".to_owned());
        self.apply("ID24's things", numbered(&format!("Doom version = 2024\n{THINGS}")).as_bytes())?;
        let rows = STATES.lines().filter(|line| !line.starts_with('#'));
        let blocks: String = rows.filter_map(|row| self.frame_block(row)).collect();
        self.apply("ID24's states", numbered(&blocks).as_bytes())
    }

    /// A row of `states.txt` as a patch would have it.
    fn frame_block(&self, row: &str) -> Option<String> {
        let words: Vec<_> = row.split_whitespace().collect();
        let ([number, sprite, letter, tics, next], rest) = words.split_first_chunk()?;
        let sprites = &self.definitions.sprites;
        let sprite = sprites.all_ids().into_iter().find(|&id| sprites[id] == *sprite)?.0.cast_signed();
        let frame =
            u32::from(letter.as_bytes()[0] - b'A') | if rest.contains(&"bright") { BRIGHT } else { 0 };
        let mut block = format!(
            "Frame {number}\nSprite number = {sprite}\nSprite subnumber = {frame}\nDuration = {tics}\n\
             Next frame = {next}\nMBF21 Bits = {}\n",
            u8::from(rest.contains(&"fast")),
        );
        let mut call = rest.iter().filter(|&&word| word != "bright" && word != "fast");
        if let Some(action) = call.next() {
            let key =
                if Action::from_mnemonic(action)?.engine() == Engine::Mbf21 { "Args" } else { "Unknown " };
            for (parameter, place) in call.zip(1..) {
                writeln!(block, "{key}{place} = {parameter}").ok()?;
            }
            writeln!(block, "[CODEPTR]\nFrame {number} = {action}").ok()?;
        }
        Some(block)
    }
}

/// The text, with each `@N` written out as entry N of id Software's range.
fn numbered(text: &str) -> String {
    let mut parts = text.split('@');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
        let entry: i32 = part[..part.len() - rest.len()].parse().unwrap_or_default();
        text + &(NEGATIVE_NUMBERS.start + entry).to_string() + rest
    })
}
