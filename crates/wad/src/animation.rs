//! Boom's ANIMATED and SWITCHES lumps, and the frames that lie between two names.

use std::ops::RangeInclusive;

use smelt_units::{FlatId, TextureId};

use crate::reader::{Record, records};
use crate::{Flats, Lump, LumpName, Textures};

const ANIMATION_SIZE: usize = 23;
const SWITCH_SIZE: usize = 20;
const END_OF_ANIMATIONS: u8 = 0xff;

/// Which directory a picture is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Floors and ceilings.
    Flat,
    /// Wall textures.
    Wall,
}

/// One record of ANIMATED.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "animdef_t")]
pub struct AnimationEntry {
    /// What it animates.
    pub surface: Surface,
    /// The first frame.
    pub first: LumpName,
    /// The last frame.
    pub last: LumpName,
    /// Tics a frame, as stored. 65,536 and more asks for a swirl.
    pub speed: i32,
}

/// One record of SWITCHES.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "switchlist_t")]
pub struct SwitchEntry {
    /// The texture before a press.
    pub off: LumpName,
    /// The texture after it.
    pub on: LumpName,
    /// The smallest game that has it: 1 shareware, 2 Doom, 3 Doom II.
    pub game: i16,
}

/// The records of an ANIMATED lump. One without an end mark gets a warning.
pub fn parse_animated(lump: Lump) -> Vec<AnimationEntry> {
    let bytes = lump.bytes();
    let entry = |mut record: Record| {
        let surface = match record.u8() {
            END_OF_ANIMATIONS => return None,
            0 => Surface::Flat,
            _ => Surface::Wall,
        };
        let (last, first) = (terminated_name(&mut record), terminated_name(&mut record));
        Some(AnimationEntry { surface, first, last, speed: record.i32() })
    };
    let entries: Vec<_> = records(&bytes, ANIMATION_SIZE).map_while(entry).collect();
    if bytes.get(entries.len() * ANIMATION_SIZE) != Some(&END_OF_ANIMATIONS) {
        log::warn!("{}", lump.error("it has no end mark"));
    }
    entries
}

/// The records of a SWITCHES lump.
pub fn parse_switches(lump: Lump) -> Vec<SwitchEntry> {
    let entry = |mut record: Record| SwitchEntry {
        off: terminated_name(&mut record),
        on: terminated_name(&mut record),
        game: record.i16(),
    };
    records(&lump.bytes(), SWITCH_SIZE).map(entry).take_while(|entry| entry.game != 0).collect()
}

fn terminated_name(record: &mut Record) -> LumpName {
    LumpName::from_bytes(&record.bytes::<{ LumpName::MAX_LEN + 1 }>())
}

/// The frames of an animation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle<I> {
    /// In order; never empty.
    pub frames: Vec<I>,
    /// Whether a later file replaces some of the frames without defining the cycle anew. Other ports stop
    /// or show the wrong pictures then, so it deserves a warning.
    pub patched: bool,
}

/// Why two names do not make a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CycleError {
    /// Normal, and no cause for a warning: no game has all the built-in cycles.
    #[error("its first frame is missing")]
    NoFirst,
    /// The first frame exists, but the last does not.
    #[error("its last frame is missing")]
    NoLast,
    /// No file has the two in the right order.
    #[error("its last frame comes before its first")]
    Reversed,
}

fn between(first: Option<u32>, last: Option<u32>) -> Result<RangeInclusive<u32>, CycleError> {
    let range = first.ok_or(CycleError::NoFirst)?..=last.ok_or(CycleError::NoLast)?;
    if range.is_empty() { Err(CycleError::Reversed) } else { Ok(range) }
}

impl Textures {
    /// Everything from `first` to `last` in directory order.
    pub fn cycle(&self, first: LumpName, last: LumpName) -> Result<Cycle<TextureId>, CycleError> {
        let [first, last] = [first, last].map(|name| self.id(name).filter(|_| !name.is_blank()));
        let range = between(first.map(|id| id.0), last.map(|id| id.0))?;
        Ok(Cycle { frames: range.map(TextureId).collect(), patched: false })
    }
}

impl Flats {
    /// Everything from `first` to `last` in the last file that has both in that order. Later files replace
    /// single frames by name.
    pub fn cycle(&self, first: LumpName, last: LumpName) -> Result<Cycle<FlatId>, CycleError> {
        let overall = between(self.id(first).map(|id| id.0), self.id(last).map(|id| id.0));
        let file_of = |id: FlatId| self.source(id).map(|lump| lump.file());
        let defined_in_one_file = |end: FlatId| {
            let mut same_file = (0..=end.0).rev().map(FlatId).take_while(|&id| file_of(id) == file_of(end));
            let start = same_file.find(|&id| self.name(id) == first)?;
            Some(start.0..=end.0)
        };
        if let Err(error @ (CycleError::NoFirst | CycleError::NoLast)) = overall {
            return Err(error);
        }
        let mut ends: Vec<_> = self.ids().rev().filter(|&id| self.name(id) == last).collect();
        ends.dedup_by_key(|id| file_of(*id));
        let range = ends.into_iter().find_map(defined_in_one_file).map_or(overall, Ok)?;

        let replacement = |id| self.id(self.name(id)).filter(|&latest| file_of(latest) != file_of(id));
        let originals = range.map(FlatId);
        Ok(Cycle {
            patched: originals.clone().any(|id| replacement(id).is_some()),
            frames: originals.map(|id| replacement(id).unwrap_or(id)).collect(),
        })
    }
}
