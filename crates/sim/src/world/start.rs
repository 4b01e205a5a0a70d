//! Setting up a level for its first tic.

use std::sync::Arc;

use smelt_wad::LineFlags;

use super::{Party, World};
use crate::{
    Fault, Level, Life, LineState, MAX_PLAYERS, Player, Sector, Side, ThingId, Things,
    space::{Blockmap, Contacts, Grid, LineMarks, SectorLists},
};

impl World {
    /// Starts a level with those players, and spawns its things and specials.
    ///
    /// # Errors
    /// If the map has no start for one of the players.
    #[doc(alias = "P_SetupLevel")]
    pub fn start(level: Arc<Level>, party: Party, game_tic: u32) -> Result<Self, Fault> {
        let (map, assets) = (&level.map, &level.assets);
        let mut things = Things::with_capacity(map.things.len());
        let lines = map
            .lines
            .iter()
            .map(|line| LineState { special: line.special, seen: line.flags.contains(LineFlags::MAPPED) });
        let mut world = Self {
            compat: level.compat,
            time: 0,
            game_tic,
            random: party.random,
            players: party.players.map(enter_level),
            spent_line_effects: party.spent_line_effects,
            sectors: map.sectors.iter().map(|sector| Sector::new(sector, assets, &level.compat)).collect(),
            lines: lines.collect(),
            sides: map.sides.iter().map(|side| Side::new(side, assets, &level.compat)).collect(),
            blockmap: Blockmap::new(Grid::of(map)),
            contacts: Contacts::new(&level),
            sector_lists: SectorLists::of(&mut things, map.sectors.len()),
            marks: LineMarks::new(&level),
            things,
            totals: Default::default(),
            conduct: Default::default(),
            exit: None,
            events: Vec::new(),
            specials: Default::default(),
            thinkers: Vec::new(),
            monster_lists: Default::default(),
            probe: Default::default(),
            aim: Default::default(),
            starts: Default::default(),
            brain: Default::default(),
            taken_items: Default::default(),
            music: Default::default(),
            destinations: Vec::new(),
            lost_souls: 0,
            arrivals: 0,
            on_ground: true,
            blocked_steps: Default::default(),
            path: Default::default(),
            noise: Default::default(),
            nesting: Default::default(),
            fault: None,
            level,
        };
        world.aim.range = party.last_range;
        world.place_things();
        world.spawn_remaining_players()?;
        world.find_brain_targets();
        world.spawn_specials();
        world.fault.map_or(Ok(world), Err)
    }
}

/// A player as they enter a level. They keep their inventory, and their counts of kills, items, secrets and
/// frags are reset.
fn enter_level(player: Player) -> Player {
    Player {
        life: if player.life == Life::Dead { Life::Reborn } else { player.life },
        body: ThingId::NOBODY,
        attacker: None,
        kills: 0,
        extra_kills: 0,
        items: 0,
        secrets: 0,
        frags: [0; MAX_PLAYERS],
        ..player
    }
}
