//! What a level is played under: the engine's rules, the skill and the kind of game.

mod compat;
mod complevel;
#[cfg(feature = "invert-flags")]
pub mod inversion;
mod options;
mod quirks;
mod schema;

use serde::{Deserialize, Serialize};
use smelt_defs::{GameMode, MapId, ThingType};

pub use compat::{Compat, SpecialRules};
pub use complevel::Complevel;
pub use options::{Comp, Options};
pub(crate) use quirks::USUAL_LINES_ADDRESS;
pub use quirks::{DsdaVersion, LowMemory, Overflows, PrBoomFaults, PrBoomVersion, QuirkFlag, Quirks};

/// How hard the game is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Skill {
    /// The fewest monsters, half the damage and twice the ammunition.
    Baby,
    /// The fewest monsters.
    Easy,
    /// The usual game.
    #[default]
    Medium,
    /// The most monsters.
    Hard,
    /// Fast monsters that respawn, and twice the ammunition.
    Nightmare,
}

impl Skill {
    /// Every skill, from the easiest. Demos count them from 0 and `-skill` from 1.
    pub const ALL: [Self; 5] = [Self::Baby, Self::Easy, Self::Medium, Self::Hard, Self::Nightmare];
}

/// The mode of play: single player, co-op or deathmatch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Multiplayer {
    /// One player, who starts the level again after dying.
    #[default]
    Off,
    /// Players respawn, and keys and placed weapons stay for the others.
    Coop,
    /// Players respawn anywhere, and placed weapons stay.
    Deathmatch,
    /// As deathmatch, but items are taken and come back after 30 seconds.
    AltDeathmatch,
}

impl Multiplayer {
    /// Whether this is a multiplayer game, in which the level continues when a player dies.
    #[doc(alias = "netgame")]
    pub fn is_on(self) -> bool {
        self != Self::Off
    }

    /// Whether this is either kind of deathmatch.
    pub fn is_deathmatch(self) -> bool {
        matches!(self, Self::Deathmatch | Self::AltDeathmatch)
    }
}

/// A line type to trigger when the last monster of a type dies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BossAction {
    /// The type of monster.
    pub boss: ThingType,
    /// The line type.
    pub special: u16,
    /// The tag that the line type acts on.
    pub tag: i16,
}

/// Everything besides the map and the players' commands that decides how a level plays.
#[derive(Clone, Debug)]
pub struct Rules {
    /// Which engine's rules apply.
    pub complevel: Complevel,
    /// That engine's options.
    pub options: Options,
    /// The game mode, which decides the monsters and weapons that exist.
    pub game_mode: GameMode,
    /// The map's number, on which boss deaths and telefrags depend.
    pub map: MapId,
    /// The skill level.
    pub skill: Skill,
    /// Single player, co-op or deathmatch.
    pub multiplayer: Multiplayer,
    /// Monsters are fast at any skill.
    pub fast: bool,
    /// Monsters respawn at any skill.
    pub respawn: bool,
    /// The map's monsters are left out.
    pub no_monsters: bool,
    /// A single player gets the things meant for co-op.
    pub coop_spawns: bool,
    /// UMAPINFO's boss actions, which replace the built-in ones if the map has any.
    pub boss_actions: Option<Vec<BossAction>>,
}

impl Rules {
    /// A single-player game on medium skill, with that engine's default options.
    pub fn new(complevel: Complevel, game_mode: GameMode, map: MapId) -> Self {
        Self {
            complevel,
            options: Options::defaults(complevel),
            game_mode,
            map,
            skill: Skill::default(),
            multiplayer: Multiplayer::Off,
            fast: false,
            respawn: false,
            no_monsters: false,
            coop_spawns: false,
            boss_actions: None,
        }
    }

    pub(crate) fn fast_monsters(&self) -> bool {
        self.fast || self.skill == Skill::Nightmare
    }

    pub(crate) fn respawning_monsters(&self) -> bool {
        self.respawn || self.skill == Skill::Nightmare
    }
}
