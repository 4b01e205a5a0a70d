//! Splits a patch into headings, lines and text replacements.

use smelt_wad::decode_characters;

use crate::number::leading_number;

/// The kinds of block that a heading can start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Thing(i32),
    Frame(i32),
    /// Holds the number of the frame whose action it sets.
    Pointer(i32),
    Sound(i32),
    Ammo(i32),
    Weapon(i32),
    Cheat,
    Misc,
    Strings,
    Pars,
    CodePointers,
    Helper,
    SpriteNames,
    SoundNames,
    MusicNames,
    /// Offsets into the DOS program, and other ports' sections.
    Ignored,
}

impl Heading {
    /// Whether a blank line ends the block. BEX sections run to the next heading.
    pub(super) fn ends_at_blank_line(self) -> bool {
        use Heading::*;
        matches!(self, Thing(_) | Frame(_) | Pointer(_) | Sound(_) | Ammo(_) | Weapon(_) | Cheat | Misc)
    }
}

/// One piece of a patch.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Item<'a> {
    Blank,
    Heading(Heading),
    /// A `Text` block.
    Text {
        original: String,
        replacement: String,
    },
    Include {
        file: &'a str,
        with_texts: bool,
    },
    Line(&'a str),
}

/// A patch's characters. Lone CRs stay, since only a `Text` block's count tells what they mean there.
pub(super) fn decode(bytes: &[u8]) -> String {
    let text = decode_characters(bytes);
    if !text.contains('\n') {
        return text.replace('\r', "\n");
    }
    text.split('\n').map(|line| line.trim_end_matches('\r')).collect::<Vec<_>>().join("\n")
}

/// Yields a patch's items, less its comments.
pub(super) struct Reader<'a> {
    rest: &'a str,
    /// The number of the last line read.
    pub line: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 0 }
    }

    /// What is left to read.
    pub(super) fn rest(&self) -> &'a str {
        self.rest
    }

    /// The next line that is not a comment, trimmed.
    pub(super) fn next_line(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            let (line, rest) = self.rest.split_once(['\n', '\r']).unwrap_or((self.rest, ""));
            self.rest = rest;
            self.line += 1;
            // A byte order mark turns up in mid-file when patches are joined.
            let line =
                line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\x1a' | '\u{feff}'));
            if !line.starts_with('#') {
                return Some(line);
            }
        }
        None
    }

    /// Reads a `Text` block's body, whose two parts have those lengths.
    fn text(&mut self, original: usize, replacement: usize) -> Item<'a> {
        /// Editors count UTF-8's bytes, or characters; and a lone CR is a line break, or a stray.
        const WIDTHS: [fn(char) -> usize; 3] = [char::len_utf8, |_| 1, |c| usize::from(c != '\r')];
        let split = |width| {
            let middle = advance(self.rest, original, width);
            (middle, middle + advance(&self.rest[middle..], replacement, width), width)
        };
        let ends_a_line = |end: usize| self.rest[end..].chars().next().is_none_or(|c| c == '\n' || c == '\r');
        let (middle, end, width) = WIDTHS
            .into_iter()
            .map(split)
            .find(|&(_, end, _)| ends_a_line(end))
            .unwrap_or_else(|| split(WIDTHS[2]));

        // A count that is too high must not cost the next block its heading.
        let last_line = self.rest[..end].rfind('\n').map_or(0, |offset| offset + 1);
        let overshoots = !ends_a_line(end) && last_line > middle && starts_block(&self.rest[last_line..]);
        let end = if overshoots { last_line } else { end };

        let (body, rest) = self.rest.split_at(end);
        self.rest = rest;
        self.line += body.matches('\n').count();
        let clean = |part: &str| {
            // DeHackEd pads a shorter replacement with NULs.
            let part = part.split('\0').next().unwrap_or(part);
            part.replace('\r', if width('\r') == 0 { "" } else { "\n" })
        };
        Item::Text { original: clean(&body[..middle]), replacement: clean(&body[middle..]) }
    }
}

impl<'a> Iterator for Reader<'a> {
    type Item = Item<'a>;

    fn next(&mut self) -> Option<Item<'a>> {
        let line = self.next_line()?;
        let (word, rest) = first_word(line);
        Some(if line.is_empty() {
            Item::Blank
        } else if let Some((original, replacement)) = text_lengths(word, rest) {
            self.text(original, replacement)
        } else if word.eq_ignore_ascii_case("include") {
            match first_word(rest) {
                (flag, file) if flag.eq_ignore_ascii_case("notext") => {
                    Item::Include { file, with_texts: false }
                }
                _ => Item::Include { file: rest, with_texts: true },
            }
        } else {
            heading(word, rest).map_or(Item::Line(line), Item::Heading)
        })
    }
}

/// The byte offset at which `text` has had `count` characters, each counted as `width` says.
fn advance(text: &str, count: usize, width: fn(char) -> usize) -> usize {
    let mut counted = 0;
    for (offset, character) in text.char_indices() {
        if counted >= count {
            return offset;
        }
        counted += width(character);
    }
    text.len()
}

fn starts_block(text: &str) -> bool {
    let (word, rest) = first_word(text.lines().next().unwrap_or_default());
    text_lengths(word, rest).is_some() || heading(word, rest).is_some_and(|found| found != Heading::Ignored)
}

pub(super) fn first_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

fn text_lengths(word: &str, rest: &str) -> Option<(usize, usize)> {
    let length = |text| usize::try_from(leading_number(text)?).ok();
    let (original, replacement) = first_word(rest);
    word.eq_ignore_ascii_case("text").then(|| length(original).zip(length(replacement)))?
}

fn heading(word: &str, rest: &str) -> Option<Heading> {
    // `FRAME 12 = Look` and `Ammo = idfa` are fields, but a heading's remark in brackets may hold anything.
    if rest.split(['(', '#']).next()?.contains('=') {
        return None;
    }
    let number = leading_number(rest);
    Some(match word.to_ascii_lowercase().as_str() {
        "thing" => Heading::Thing(number?),
        "frame" => Heading::Frame(number?),
        "pointer" => {
            let (_, remark) = rest.split_once('(')?;
            Heading::Pointer(leading_number(remark.trim_start_matches(|c: char| !c.is_ascii_digit()))?)
        }
        "sound" => Heading::Sound(number?),
        "ammo" => Heading::Ammo(number?),
        "weapon" => Heading::Weapon(number?),
        "sprite" => number.and(Some(Heading::Ignored))?,
        "cheat" => Heading::Cheat,
        "misc" => Heading::Misc,
        "[strings]" => Heading::Strings,
        "[pars]" => Heading::Pars,
        "[codeptr]" => Heading::CodePointers,
        "[helper]" => Heading::Helper,
        "[sprites]" => Heading::SpriteNames,
        "[sounds]" => Heading::SoundNames,
        "[music]" => Heading::MusicNames,
        other if other.starts_with('[') && other.ends_with(']') => Heading::Ignored,
        _ => return None,
    })
}
