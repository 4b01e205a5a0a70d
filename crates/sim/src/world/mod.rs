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
    Compat, Event, Exit, Fault, Level, LineState, MAX_PLAYERS, Player, PlayerId, Random, Rules, Sector, Side,
    Thing, ThingId, Things, TicCommand,
    attack::Aim,
    monster::{Brain, Crowd, Factions, Noise},
    movement::Probe,
    player::Starts,
    space::{Blockmap, Contacts, LineMarks, Path, Residents},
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
    /// The game's own clock, which also runs between levels. Homing missiles and Boom's chances read it.
    #[doc(alias = "gametic")]
    pub(crate) game_tic: u32,
    /// Gameplay's random numbers.
    pub random: Random,
    /// All four seats, taken or not.
    pub players: [Player; MAX_PLAYERS],
    /// Things by id. [`World::things`] gives them in order.
    pub things: Things,
    /// The sectors.
    pub sectors: IdVec<SectorId, Sector>,
    /// The lines' types, and whether they have been seen.
    pub lines: IdVec<LineId, LineState>,
    /// The lines' faces.
    pub sides: IdVec<SideId, Side>,
    /// What there was to kill and find when the level began.
    pub totals: Totals,
    /// Set once the level has been left.
    pub exit: Option<Exit>,
    /// What has happened since this was last emptied.
    #[serde(skip)]
    pub events: Vec<Event>,
    /// Movers, lights, scrollers and the like.
    pub specials: Specials,

    /// The one order in which things and specials act.
    pub(crate) thinkers: Vec<Thinker>,
    pub(crate) blockmap: Blockmap,
    pub(crate) contacts: Contacts,
    pub(crate) factions: Factions,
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
    /// Whether the player who moved last had their feet down. The original shares it among all four.
    pub(crate) on_ground: bool,
    /// The states whose one-time LineEffect is spent. The original writes that into the state itself.
    pub(crate) spent_line_effects: Vec<StateId>,

    // Indices and working space, which a snapshot can do without.
    #[serde(skip)]
    pub(crate) residents: Residents,
    #[serde(skip)]
    pub(crate) marks: LineMarks,
    #[serde(skip)]
    pub(crate) crowd: Crowd,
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

/// What a level holds to be found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// Monsters that count as a kill.
    pub kills: i32,
    /// Bonus items.
    pub items: i32,
    /// Secret sectors.
    pub secrets: i32,
}

/// What passes from one level to the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Party {
    /// All four seats, taken or not.
    pub players: [Player; MAX_PLAYERS],
    /// Gameplay's random numbers.
    pub random: Random,
    spent_line_effects: Vec<StateId>,
    /// The range of the last shot, which decides how the next puff of smoke looks.
    last_range: Fixed,
}

impl Party {
    /// The party of a new game, with those seats taken.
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
        self.recycle_things();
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
        Party {
            players: self.players.clone(),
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

    /// The player whose real body this is, as against a voodoo doll.
    #[inline]
    pub(crate) fn controller(&self, thing: ThingId) -> Option<PlayerId> {
        self.things[thing].player.filter(|&player| self.players[player].body == thing)
    }

    #[inline]
    pub(crate) fn floor_under(&self, thing: ThingId) -> Fixed {
        self.sectors[self.things[thing].sector].floor_height
    }

    #[inline]
    pub(crate) fn has_sky(&self, sector: SectorId) -> bool {
        Some(self.sectors[sector].ceiling_flat) == self.level.assets.sky_flat
    }

    /// Runs as a tic begins, so that whoever follows a thing's sound has seen it removed.
    fn recycle_things(&mut self) {
        if !self.things.needs_sweep() {
            return;
        }
        let things = &self.things;
        self.thinkers.retain(|thinker| !matches!(*thinker, Thinker::Thing(id) if things[id].is_removed()));
        let roots: Vec<_> = self.thing_references().collect();
        self.things.sweep(roots.into_iter());
    }

    /// Every id held outside the things themselves that can outlive its thing.
    fn thing_references(&self) -> impl Iterator<Item = ThingId> {
        let players = self.players.iter().flat_map(|player| [Some(player.body), player.attacker]);
        let heard = self.sectors.iter().map(|sector| sector.heard);
        let others = [Some(self.probe.thing), self.aim.target, self.music.current];
        (players.chain(heard).chain(others).flatten())
            .chain(self.starts.corpses.iter().copied())
            .chain(self.brain.targets.iter().copied())
            .chain(self.specials.things())
    }
}
