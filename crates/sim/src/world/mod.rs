//! The state of a level in play, and the order of a tic.

mod restore;
mod schema;
mod start;
mod thinkers;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smelt_defs::{Definitions, StateId, ThingInfo};
use smelt_units::{Fixed, IdVec, LineId, SectorId, SideId};

use crate::{
    Compat, Conduct, Event, Exit, Fault, Level, Life, LineState, MAX_PLAYERS, Player, PlayerId, Random,
    Rules, Sector, Side, Thing, ThingId, Things, TicCommand,
    attack::Aim,
    monster::{BlockedSteps, Brain, MonsterLists, Noise},
    movement::Probe,
    player::Starts,
    space::{Blockmap, Contacts, LineMarks, Path, SectorLists},
    specials::Specials,
    thing::{ItemQueue, MusicChangers, Nesting},
};

pub(crate) use thinkers::Thinker;

/// A level in play.
///
/// Cloning it gives an independent game. Serialising it gives a [`Snapshot`], which leaves the level out.
#[derive(Clone, Serialize, Deserialize)]
pub struct World<L = Arc<Level>> {
    /// What never changes.
    #[serde(skip)]
    pub level: L,
    /// The rules in force.
    #[serde(skip)]
    pub compat: Compat,
    /// Tics played on this level.
    #[doc(alias = "leveltime")]
    pub time: u32,
    /// The game's tic count, which also runs between levels. Revenant missiles and Boom's random numbers
    /// depend on it.
    #[doc(alias = "gametic")]
    pub(crate) game_tic: u32,
    /// Gameplay's random numbers.
    pub random: Random,
    /// All four players, whether or not they are in the game.
    pub players: [Player; MAX_PLAYERS],
    /// Things by id. [`World::things`] gives them in order.
    pub things: Things,
    /// The sectors.
    pub sectors: IdVec<SectorId, Sector>,
    /// The lines' types, and whether they have been seen.
    pub lines: IdVec<LineId, LineState>,
    /// The sidedefs.
    pub sides: IdVec<SideId, Side>,
    /// The level's totals of monsters, items and secrets.
    pub totals: Totals,
    /// Set once an exit has been triggered.
    pub exit: Option<Exit>,
    /// The sounds and messages since the caller last emptied this.
    #[serde(skip)]
    pub events: Vec<Event>,
    /// Movers, lights, scrollers and the like.
    pub specials: Specials,

    /// Things and specials, in the order in which they run in each tic.
    pub(crate) thinkers: Vec<Thinker>,
    pub(crate) blockmap: Blockmap,
    pub(crate) contacts: Contacts,
    pub(crate) monster_lists: MonsterLists,
    pub(crate) probe: Probe,
    pub(crate) aim: Aim,
    pub(crate) starts: Starts,
    pub(crate) brain: Brain,
    pub(crate) taken_items: ItemQueue,
    pub(crate) music: MusicChangers,
    /// Every teleport destination, in thinking order.
    pub(crate) destinations: Vec<ThingId>,
    /// How many lost souls there are, living or dying.
    pub(crate) lost_souls: u32,
    /// The `arrival` of the thing that moved last.
    pub(crate) arrivals: u32,
    /// Whether the player who moved last was on the ground. The original has one global for all four, and
    /// demos depend on that.
    pub(crate) on_ground: bool,
    /// The states whose one-time LineEffect has been used. The original writes that into the state table, so
    /// it lasts for the whole game.
    pub(crate) spent_line_effects: Vec<StateId>,
    pub(crate) conduct: Conduct,

    // Indices and scratch space, which a snapshot leaves out.
    #[serde(skip)]
    pub(crate) sector_lists: SectorLists,
    #[serde(skip)]
    pub(crate) marks: LineMarks,
    #[serde(skip)]
    pub(crate) blocked_steps: BlockedSteps,
    #[serde(skip)]
    pub(crate) path: Path,
    #[serde(skip)]
    pub(crate) noise: Noise,
    #[serde(skip)]
    pub(crate) nesting: Nesting,
    #[serde(skip)]
    pub(crate) fault: Option<Fault>,
}

/// A deserialised [`World`], which [`World::restore`] joins to its level.
pub type Snapshot = World<()>;

/// A level's totals of monsters, items and secrets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// Monsters that count as a kill.
    pub kills: i32,
    /// Bonus items.
    pub items: i32,
    /// Secret sectors.
    pub secrets: i32,
}

/// The players, and the other state that carries over from one level to the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Party {
    /// All four players, whether or not they are in the game.
    pub players: [Player; MAX_PLAYERS],
    /// Gameplay's random numbers.
    pub random: Random,
    spent_line_effects: Vec<StateId>,
    /// The range of the last shot, which decides the first frame of the next puff.
    last_range: Fixed,
}

impl Party {
    /// The party of a new game, with those players in it.
    pub fn new(in_game: [bool; MAX_PLAYERS], seed: u32) -> Self {
        Self {
            players: in_game.map(Player::new),
            random: Random::new(seed),
            spent_line_effects: Vec::new(),
            last_range: Fixed::ZERO,
        }
    }
}

impl World {
    /// Plays one tic. `game_tic` counts the tics of the whole game, pauses and intermissions included.
    ///
    /// # Errors
    /// If things have multiplied past the limit. The level cannot go on.
    #[doc(alias = "P_Ticker")]
    pub fn tick(&mut self, commands: &[TicCommand; MAX_PLAYERS], game_tic: u32) -> Result<(), Fault> {
        self.game_tic = game_tic;
        self.free_removed_things();
        for player in self.player_ids() {
            self.players[player].command = commands[player];
        }
        for player in self.player_ids() {
            self.think_player(player);
        }
        self.run_thinkers();
        self.change_music();
        self.update_specials();
        self.respawn_item();
        self.time = self.time.wrapping_add(1);
        self.fault.map_or(Ok(()), Err)
    }

    /// What the next level starts from.
    pub fn party(&self) -> Party {
        let mut players = self.players.clone();
        if self.specials.resets_inventory {
            players.iter_mut().for_each(|player| player.life = Life::Reborn);
        }
        Party {
            players,
            random: self.random.clone(),
            spent_line_effects: self.spent_line_effects.clone(),
            last_range: self.aim.range,
        }
    }

    /// The things on the map, in thinking order.
    pub fn things(&self) -> impl Iterator<Item = (ThingId, &Thing)> {
        self.thinkers.iter().filter_map(|thinker| match *thinker {
            Thinker::Thing(id) if !self.things[id].is_removed() => Some((id, &self.things[id])),
            _ => None,
        })
    }

    /// The players who take part.
    pub fn player_ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        let in_game = self.players.each_ref().map(|player| player.in_game);
        PlayerId::ALL.into_iter().filter(move |&player| in_game[player])
    }

    /// Puts a line on the automap.
    pub fn mark_seen(&mut self, line: LineId) {
        if let Some(line) = self.lines.get_mut(line) {
            line.seen = true;
        }
    }

    /// A player's body.
    pub fn body(&self, player: PlayerId) -> &Thing {
        &self.things[self.players[player].body]
    }

    /// The definitions of states, things and weapons, with fast monsters applied.
    #[inline]
    pub fn defs(&self) -> &Definitions {
        &self.level.defs
    }

    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        &self.level.rules
    }

    #[inline]
    pub(crate) fn info(&self, thing: ThingId) -> &ThingInfo {
        &self.defs().things[self.things[thing].kind]
    }

    /// The player whose real body this is. A voodoo doll gives `None`.
    #[inline]
    pub(crate) fn player_of_body(&self, thing: ThingId) -> Option<PlayerId> {
        self.things[thing].player.filter(|&player| self.players[player].body == thing)
    }

    #[inline]
    pub(crate) fn floor_under(&self, thing: ThingId) -> Fixed {
        self.sectors[self.things[thing].sector].floor_height
    }

    #[inline]
    pub(crate) fn has_sky(&self, sector: SectorId) -> bool {
        let (flat, assets) = (self.sectors[sector].ceiling_flat, &self.level.assets);
        Some(flat) == assets.sky_flat
            || (self.compat.id24 && assets.specials.skies.texture_of(flat).is_some())
    }

    /// Frees the slots of removed things. This runs at the start of a tic, so that the sound code has seen a
    /// thing removed before its slot is reused.
    fn free_removed_things(&mut self) {
        if !self.things.needs_sweep() {
            return;
        }
        let things = &self.things;
        self.thinkers.retain(|thinker| !matches!(*thinker, Thinker::Thing(id) if things[id].is_removed()));
        let roots: Vec<_> = self.thing_references().collect();
        self.things.sweep(roots.into_iter());
    }

    /// The things that the world refers to from outside other things. These are the roots of a sweep.
    fn thing_references(&self) -> impl Iterator<Item = ThingId> {
        let players = self.players.iter().flat_map(|player| [Some(player.body), player.attacker]);
        let sound_target = self.sectors.iter().map(|sector| sector.sound_target);
        let others = [Some(self.probe.thing), self.aim.target, self.music.current];
        (players.chain(sound_target).chain(others).flatten())
            .chain(self.starts.corpses.iter().copied())
            .chain(self.brain.targets.iter().copied())
            .chain(self.specials.things())
    }
}
