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

/// The limit on the frames of all cycles together, which is far above any real table.
const MAX_FRAMES: usize = 1 << 20;
/// The limit on a table's entries.
const MAX_ENTRIES: usize = 1 << 13;

/// Every animation of a game.
#[derive(Clone, Debug)]
pub struct Animations {
    list: Vec<Animation>,
    flats: Schedule<FlatId>,
    textures: Schedule<TextureId>,
}

/// One entry of the table, and the frames that it resolves to.
#[derive(Clone, Debug)]
pub struct Animation {
    /// The entry as the table has it.
    pub entry: AnimationEntry,
    /// The animation's frames, or the reason that it does not play.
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
    /// The entry's first and last names do not make a cycle.
    #[error(transparent)]
    Names(#[from] CycleError),
    /// The entry's speed is zero or negative.
    #[error("its speed is {0}")]
    Speed(i32),
    /// The entry asks for a swirl, which walls cannot do.
    #[error("it asks for a swirl, which only flats can do")]
    SwirlingWall,
    /// The table has more frames than the limit.
    #[error("the table has more than {MAX_FRAMES} frames")]
    TooManyFrames,
}

impl Animation {
    /// Whether the flats swirl instead of changing frame. They do if the speed is 65,536 or more, or if there
    /// is one frame.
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
            // No IWAD has all the built-in cycles, so a missing first frame is not worth a warning.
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

    /// Adds a cycle. A picture that is in several cycles follows the last.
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
        // The original picks frames before it increments the level time, so they lag by one tic.
        let steps = level_time.saturating_sub(1) / tics;
        self.frames[(start + (steps % count + position) % count) as usize]
    }
}
