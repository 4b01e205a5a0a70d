//! Animated flats and walls: which picture a surface shows at a level time.
//!
//! Nothing here changes during play. A sector or side keeps the picture it names, and whoever draws
//! it asks for the frame.

use smelt_defs::Definitions;
use smelt_units::{FlatId, Id, IdVec, TextureId};
use smelt_wad::{AnimationEntry, Cycle, CycleError, Flats, Resources, Surface, Textures, parse_animated};

use super::tables::rows;

const BUILT_IN: &str = include_str!("../../../../assets/animations.txt");

/// From this speed on, an entry asks for a swirl in place of frames.
const SWIRL_SPEED: i32 = 1 << 16;

/// The frames of all cycles together may not exceed this, which is far above any real table.
const MAX_FRAMES: usize = 1 << 20;
/// Nor may a table have more entries than this.
const MAX_ENTRIES: usize = 1 << 13;

/// Every animation of a game.
#[derive(Clone, Debug)]
pub struct Animations {
    list: Vec<Animation>,
    flats: Schedule<FlatId>,
    textures: Schedule<TextureId>,
}

/// One entry of the table, and what came of it.
#[derive(Clone, Debug)]
pub struct Animation {
    /// The entry as the table has it.
    pub entry: AnimationEntry,
    /// Its pictures, or why it stands still.
    pub frames: Result<Frames, AnimationFault>,
}

/// The pictures of an animation.
#[derive(Clone, Debug)]
pub enum Frames {
    /// For floors and ceilings.
    Flats(Cycle<FlatId>),
    /// For walls.
    Textures(Cycle<TextureId>),
}

/// Why an entry of the table does not play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnimationFault {
    /// Its names do not make a cycle.
    #[error(transparent)]
    Names(#[from] CycleError),
    /// It has no time for a frame.
    #[error("its speed is {0}")]
    Speed(i32),
    /// It asks for a swirl, which walls cannot do.
    #[error("it asks for a swirl, which only flats can do")]
    SwirlingWall,
    /// The table is beyond all reason.
    #[error("the table has more than {MAX_FRAMES} frames")]
    TooManyFrames,
}

impl Animation {
    /// Whether its flats ripple and stay on one frame: its speed is 65,536 or more, or it has one frame.
    pub fn swirls(&self) -> bool {
        asks_for_swirl(self.entry)
    }
}

fn asks_for_swirl(entry: AnimationEntry) -> bool {
    entry.speed >= SWIRL_SPEED || entry.first == entry.last
}

impl Animations {
    /// Reads the ANIMATED lump, or takes the built-in table. Faults are warned of.
    #[doc(alias = "P_InitPicAnims")]
    pub fn new(resources: &Resources, textures: &Textures, flats: &Flats, definitions: &Definitions) -> Self {
        let mut entries = resources.lump("ANIMATED").map_or_else(|| built_in(definitions), parse_animated);
        if entries.len() > MAX_ENTRIES {
            log::warn!("ANIMATED has more than {MAX_ENTRIES} entries; the rest are ignored");
            entries.truncate(MAX_ENTRIES);
        }
        let mut animations = Self {
            list: Vec::new(),
            flats: Schedule::new(flats.count()),
            textures: Schedule::new(textures.count()),
        };
        for entry in entries {
            let frames = animations.schedule(entry, textures, flats);
            // No game has all the built-in cycles.
            if !matches!(frames, Err(AnimationFault::Names(CycleError::NoFirst))) {
                let animation = Animation { entry, frames };
                warn_of_faults(&animation);
                animations.list.push(animation);
            }
        }
        animations
    }

    fn schedule(
        &mut self,
        entry: AnimationEntry,
        textures: &Textures,
        flats: &Flats,
    ) -> Result<Frames, AnimationFault> {
        Ok(match entry.surface {
            Surface::Flat => Frames::Flats(self.flats.add(flats.cycle(entry.first, entry.last)?, entry)?),
            Surface::Wall => {
                Frames::Textures(self.textures.add(textures.cycle(entry.first, entry.last)?, entry)?)
            }
        })
    }

    /// The table's entries, in order, without those whose first frame no file has.
    pub fn list(&self) -> &[Animation] {
        &self.list
    }

    /// The flat that is shown in place of `flat` once `level_time` tics have run.
    pub fn flat(&self, flat: FlatId, level_time: u32) -> FlatId {
        self.flats.shown(flat, level_time)
    }

    /// The texture that is shown in place of `texture` once `level_time` tics have run.
    pub fn texture(&self, texture: TextureId, level_time: u32) -> TextureId {
        self.textures.shown(texture, level_time)
    }

    /// Whether the flat is in any cycle, swirling or not.
    pub fn is_animated(&self, flat: FlatId) -> bool {
        self.flats.place(flat).is_some()
    }

    /// Whether the table asks for the flat to ripple.
    pub fn swirls(&self, flat: FlatId) -> bool {
        matches!(self.flats.place(flat), Some(Place::Swirl))
    }
}

fn built_in(definitions: &Definitions) -> Vec<AnimationEntry> {
    let entry = |[kind, first, last, speed]: [&str; 4]| AnimationEntry {
        surface: if kind == "flat" { Surface::Flat } else { Surface::Wall },
        first: definitions.renamed(first),
        last: definitions.renamed(last),
        speed: speed.parse().unwrap_or_default(),
    };
    rows(BUILT_IN).map(entry).collect()
}

fn warn_of_faults(animation: &Animation) {
    let AnimationEntry { first, last, .. } = animation.entry;
    match &animation.frames {
        Err(fault) => log::warn!("the animation {first} to {last} stands still: {fault}"),
        Ok(Frames::Flats(cycle)) if cycle.patched => log::warn!(
            "the animation {first} to {last} has frames replaced by a file that lacks its two ends in order; \
             other ports may stop or show other pictures"
        ),
        Ok(_) if first == last => {
            log::warn!("the animation {first} has one frame, so it swirls; other ports may stop");
        }
        Ok(_) => {}
    }
}

/// The cycles of one kind of picture, and each picture's place in them.
#[derive(Clone, Debug)]
struct Schedule<I> {
    /// The frames of all cycles, end to end.
    frames: Vec<I>,
    places: IdVec<I, Option<Place>>,
}

#[derive(Clone, Copy, Debug)]
enum Place {
    Frame { start: u32, count: u32, position: u32, tics: u32 },
    Swirl,
}

impl<I: Id> Schedule<I> {
    fn new(picture_count: usize) -> Self {
        Self { frames: Vec::new(), places: IdVec::filled(picture_count, None) }
    }

    /// Where cycles overlap, the later one wins.
    fn add(&mut self, cycle: Cycle<I>, entry: AnimationEntry) -> Result<Cycle<I>, AnimationFault> {
        let swirls = asks_for_swirl(entry);
        if swirls && entry.surface == Surface::Wall {
            return Err(AnimationFault::SwirlingWall);
        } else if !swirls && entry.speed <= 0 {
            return Err(AnimationFault::Speed(entry.speed));
        } else if self.frames.len() + cycle.frames.len() > MAX_FRAMES {
            return Err(AnimationFault::TooManyFrames);
        }
        let (start, count, tics) = (self.frames.len() as u32, cycle.frames.len() as u32, entry.speed as u32);
        self.frames.extend(&cycle.frames);
        for (position, &frame) in (0..).zip(&cycle.frames) {
            self.places[frame] =
                Some(if swirls { Place::Swirl } else { Place::Frame { start, count, position, tics } });
        }
        Ok(cycle)
    }

    fn place(&self, picture: I) -> Option<Place> {
        *self.places.get(picture)?
    }

    fn shown(&self, picture: I, level_time: u32) -> I {
        let Some(Place::Frame { start, count, position, tics }) = self.place(picture) else { return picture };
        // The original picks its frames before it counts the tic.
        let steps = level_time.saturating_sub(1) / tics;
        self.frames[(start + (steps % count + position) % count) as usize]
    }
}
