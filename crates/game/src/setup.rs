//! How a game begins, which is what a demo's header holds.

use serde::{Deserialize, Serialize};
use smelt_defs::MapId;
use smelt_sim::{Compat, Complevel, MAX_PLAYERS, Multiplayer, Options, PlayerId, Skill};

use crate::Content;

/// Everything besides the files and the players' commands that decides how a game goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// The first map.
    pub map: MapId,
    /// How hard it is.
    pub skill: Skill,
    /// Which engine's rules apply.
    pub complevel: Complevel,
    /// That engine's options.
    pub options: Options,
    /// Whether players respawn, and fight each other. [`Multiplayer::Coop`] with one player is `-solo-net`.
    pub multiplayer: Multiplayer,
    /// Which seats are taken.
    pub players: [bool; MAX_PLAYERS],
    /// The player at this computer.
    pub console_player: PlayerId,
    /// Monsters are fast at any skill.
    pub fast: bool,
    /// Monsters respawn at any skill.
    pub respawn: bool,
    /// The maps' monsters are left out.
    pub no_monsters: bool,
    /// A single player gets the things meant for co-op.
    pub coop_spawns: bool,
    /// Each map begins with a pistol alone.
    pub pistol_start: bool,
    /// Starts the random numbers of Boom and later rules. Doom's always start the same.
    pub seed: u32,
}

impl Setup {
    /// A single-player game with that complevel's options, as the files' OPTIONS lump changes them.
    pub fn new(content: &Content, map: MapId, skill: Skill, complevel: Complevel) -> Self {
        Self { skill, options: content.options(complevel), ..Self::plain(map, complevel) }
    }

    pub(crate) fn plain(map: MapId, complevel: Complevel) -> Self {
        Self {
            map,
            skill: Skill::default(),
            complevel,
            options: Options::defaults(complevel),
            multiplayer: Multiplayer::Off,
            players: [true, false, false, false],
            console_player: PlayerId::Green,
            fast: false,
            respawn: false,
            no_monsters: false,
            coop_spawns: false,
            pistol_start: false,
            seed: 0,
        }
    }

    pub(crate) fn compat(&self) -> Compat {
        Compat::new(self.complevel, &self.options)
    }

    /// Whether ID24's screens may take their own time. In a demo by older rules they must take other ports'.
    pub(crate) fn may_follow_id24(&self) -> bool {
        self.complevel >= Complevel::ID24 || !self.options.in_demo
    }

    pub(crate) fn player_count(&self) -> usize {
        self.players.iter().filter(|&&present| present).count()
    }
}
