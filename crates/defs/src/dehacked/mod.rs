//! DeHackEd patches, with the additions of BEX, MBF21, DEHEXTRA, DSDHacked and ID24HACKED.
//!
//! A well-formed patch has the effect that it has in dsda-doom. Where that port skips a line without a word, for a
//! missing space or blank line, the line counts here.

mod fields;
mod id24;
mod id24_things;
mod include;
mod mnemonics;
mod names;
mod reader;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

pub use include::inline_includes;
use reader::{Heading, Item, Reader, first_word};

use smelt_wad::{Lump, Resources};

use crate::{
    Action, AmmoId, Definitions, ParseError, State, StateId, ThingType,
    number::leading_number,
    problem::{Reporter, described, quote},
};

/// The numbers of states, sprites and sounds stay below this, since their tables have no gaps.
const NUMBER_LIMIT: u32 = 1 << 19;
/// Things can have any number, but there are at most this many types.
const THING_LIMIT: usize = 1 << 15;

/// ID24's negative numbers. Those below are for ports' own use, and -1 means none.
const NEGATIVE_NUMBERS: std::ops::Range<i32> = 0x9000_0000_u32.cast_signed()..-1;

const DEHACKED_HEADER: [&str; 3] = ["Patch File for DeHackEd", "Doom version", "Patch format"];
const WHACKED_HEADER: [&str; 3] = ["Engine config", "Data WAD", "IWAD"];

/// Why a line has no effect.
enum Problem {
    /// The rest of the patch still loads.
    Skipped(String),
    /// The patch is refused.
    PastLimit(String),
}

type Outcome<T = ()> = Result<T, Problem>;

/// Applies patches to the built-in definitions, one after another.
#[derive(Debug, Default)]
pub struct Patcher {
    definitions: Definitions,
    /// The unpatched game, by which patches name sprites, sounds and actions.
    original: Definitions,
    /// For each state, a bit for each argument that a patch has set.
    args_given: BTreeMap<StateId, u8>,
    /// Names that `Text` blocks have changed. Each changes once, so that two can swap.
    renamed: BTreeSet<names::Slot>,
    /// Whether the patch being read says that it is for ID24.
    is_for_id24: bool,
    /// The ammunition whose block is being read, if so far that has only Doom's fields.
    plain_ammo_block: Option<AmmoId>,
}

impl Patcher {
    /// Starts from the unpatched game.
    pub fn new() -> Self {
        Self::default()
    }

    /// Applies the patch in `bytes`, which messages call `file`. A line that makes no sense gets a warning.
    ///
    /// # Errors
    /// The patch is in DeHackEd's early binary format, or uses a number past the limits.
    pub fn apply(&mut self, file: &str, bytes: &[u8]) -> Result<(), ParseError> {
        let mut reporter = Reporter::new(file);
        if is_binary(bytes) {
            return Err(reporter.error(1, "this is a binary patch from before DeHackEd 2.3; save it as text"));
        }
        let text = reader::decode(bytes);
        let mut reader = Reader::new(&text);
        let mut block = None;
        self.is_for_id24 = false;
        while let Some(item) = reader.next() {
            match self.take(item, &mut block, &mut reader) {
                Ok(()) => {}
                Err(Problem::Skipped(cause)) => reporter.warn(reader.line, cause),
                Err(Problem::PastLimit(cause)) => return Err(reporter.error(reader.line, cause)),
            }
        }
        self.close_ammo_block();
        Ok(())
    }

    /// Applies every DEHACKED lump, in load order.
    ///
    /// # Errors
    /// As for [`Self::apply`].
    pub fn apply_lumps(&mut self, resources: &Resources) -> Result<(), ParseError> {
        resources.lumps_named("DEHACKED").try_for_each(|lump| self.apply_lump(lump))
    }

    /// Applies the patch in a lump.
    ///
    /// # Errors
    /// As for [`Self::apply`].
    pub fn apply_lump(&mut self, lump: Lump) -> Result<(), ParseError> {
        self.apply(&described(lump), &lump.bytes())
    }

    /// The definitions with every patch applied.
    pub fn finish(mut self) -> Definitions {
        for id in self.definitions.states.all_ids() {
            let mut state = self.definitions.states[id];
            self.complete_parameters(&mut state, self.args_given.get(&id).copied().unwrap_or(0));
            *self.definitions.states.edit(id) = state;
        }
        self.definitions
    }

    fn take(&mut self, item: Item, block: &mut Option<Heading>, reader: &mut Reader) -> Outcome {
        match item {
            Item::Blank => *block = block.filter(|heading| !heading.ends_at_blank_line()),
            Item::Heading(heading) => {
                *block = Some(Heading::Ignored);
                self.close_ammo_block();
                self.open(heading)?;
                *block = Some(heading);
            }
            Item::Text { original, replacement } => {
                *block = None;
                self.replace_text(&original, &replacement);
            }
            Item::Include { file, .. } => {
                return Err(Problem::Skipped(format!("cannot include {}", quote(file))));
            }
            Item::Line(line) if is_file_header(line) => self.is_for_id24 |= id24::is_version_line(line),
            Item::Line(line) => match *block {
                Some(heading) => self.set(heading, line, reader)?,
                // DeHackEd itself skips prose between blocks, and many patches have some.
                None if !line.contains('=') => {}
                None => return Err(Problem::Skipped(format!("{} is outside any block", quote(line)))),
            },
        }
        Ok(())
    }

    /// Makes sure that what a heading names exists. Even an empty block gives a new thing its place.
    fn open(&mut self, heading: Heading) -> Outcome {
        match heading {
            Heading::Thing(number) => self.existing_thing(number).map(drop),
            Heading::Frame(number) | Heading::Pointer(number) => self.state(number).map(drop),
            Heading::Ammo(number) => self.open_ammo_block(number),
            _ => Ok(()),
        }
    }

    fn set(&mut self, heading: Heading, line: &str, reader: &mut Reader) -> Outcome {
        let field = || fields::Field::parse(line);
        match heading {
            Heading::Thing(number) => self.set_thing(number, &field()?),
            Heading::Frame(number) => self.set_frame(number, &field()?),
            Heading::Pointer(number) => self.set_pointer(number, &field()?),
            Heading::Sound(number) => self.set_sound(number, &field()?),
            Heading::Ammo(number) => self.set_ammo(number, &field()?),
            Heading::Weapon(number) => self.set_weapon(number, &field()?),
            Heading::Cheat => self.set_cheat(&field()?),
            Heading::Misc => self.set_misc(&field()?),
            Heading::Helper => self.set_helper(&field()?),
            Heading::CodePointers => self.set_action(&field()?),
            Heading::Pars => self.set_par(line),
            Heading::Strings => self.set_string(&field()?, reader),
            Heading::SpriteNames => self.rename_sprite(&field()?),
            Heading::SoundNames => self.rename_sound(&field()?),
            Heading::MusicNames => self.rename_music(&field()?),
            Heading::Ignored => Ok(()),
        }
    }

    /// The state with that number, which is made if it is new. A new state leads to itself.
    fn state(&mut self, number: i32) -> Outcome<&mut State> {
        let id = StateId(within_limit("frame", number)?);
        if number < 0 {
            self.definitions.id24.note_use(|| format!("frame {number}"));
            let states = &mut self.definitions.states;
            return Ok(states.negative.entry(id.index()).or_insert(State { next: id, ..State::BLANK }));
        }
        let states = &mut self.definitions.states;
        while !states.has(id) {
            let next = StateId(states.len() as u32);
            states.edit(next).next = next;
        }
        Ok(states.edit(id))
    }

    /// The type with that number, counted from 1, which is made if it is new.
    fn thing(&mut self, number: i32) -> Outcome<Option<ThingType>> {
        if NEGATIVE_NUMBERS.contains(&number) {
            self.definitions.id24.note_use(|| format!("thing {number}"));
        } else if number <= 0 {
            return Ok(None);
        }
        if let Some(known) = self.definitions.thing_numbered(number) {
            return Ok(Some(known));
        }
        let things = &mut self.definitions.things;
        if things.len() >= THING_LIMIT {
            return Err(Problem::PastLimit(format!("there are more than {THING_LIMIT} types of thing")));
        }
        let new = ThingType(things.len() as u32);
        things.edit(new);
        self.definitions.added_things.insert(number, new);
        Ok(Some(new))
    }

    fn existing_thing(&mut self, number: i32) -> Outcome<ThingType> {
        self.thing(number)?.ok_or_else(|| no_such("thing", number))
    }

    /// Fills in the arguments that were left out, and turns a thing's number into its place in the table.
    fn complete_parameters(&mut self, state: &mut State, args_given: u8) {
        let Some(action) = state.action else { return };
        for (index, &default) in action.default_args().iter().enumerate() {
            if args_given & (1 << index) == 0 {
                state.args[index] = default;
            }
        }
        let number = match action {
            Action::Spawn => &mut state.misc[0],
            Action::SpawnObject | Action::MonsterProjectile | Action::WeaponProjectile => &mut state.args[0],
            _ => return,
        };
        *number = self.thing(*number).ok().flatten().map_or(0, |thing| thing.0 as i32 + 1);
    }
}

fn within_limit(what: &str, number: i32) -> Outcome<u32> {
    match u32::try_from(number) {
        Ok(number @ ..NUMBER_LIMIT) => Ok(number),
        Ok(_) => {
            Err(Problem::PastLimit(format!("{what} {number} is past the limit of {}", NUMBER_LIMIT - 1)))
        }
        Err(_) if NEGATIVE_NUMBERS.contains(&number) => Ok(number.cast_unsigned()),
        Err(_) => Err(no_such(what, number)),
    }
}

fn no_such(what: &str, number: i32) -> Problem {
    Problem::Skipped(format!("there is no {what} {number}"))
}

/// Early patches have a NUL, not a line end, after their version.
fn is_binary(bytes: &[u8]) -> bool {
    matches!(bytes.strip_prefix(b"Patch File for DeHackEd v"), Some([b'1' | b'2', b'.', _, 0, ..]))
}

/// Editors write these lines at the top. They may be absent, late or repeated.
fn is_file_header(line: &str) -> bool {
    starts_with_any(line, &DEHACKED_HEADER) || starts_with_any(line, &WHACKED_HEADER)
}

fn starts_with_any(line: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| line.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start)))
}

/// Whether a file holds any block of a patch, whatever its name and with or without DeHackEd's header.
pub fn looks_like_patch(bytes: &[u8]) -> bool {
    let text = reader::decode(bytes);
    let mut reader = Reader::new(&text).filter(|item| *item != Item::Blank).peekable();
    while let Some(item) = reader.next() {
        let is_block = match (item, reader.peek()) {
            (Item::Line(line), _) => starts_with_any(line, &DEHACKED_HEADER) && line.contains(['=', '.']),
            (Item::Text { .. }, _) => true,
            (Item::Heading(Heading::Ignored), _) => false,
            (Item::Heading(Heading::Pars), Some(Item::Line(line))) => {
                leading_number(first_word(line).1).is_some()
            }
            (Item::Heading(_), Some(Item::Line(line))) => line.contains('='),
            _ => false,
        };
        if is_block {
            return true;
        }
    }
    false
}
