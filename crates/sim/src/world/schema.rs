//! A world as a save holds it. The names in quotes are the file format, and never change.

use std::sync::Arc;

use smelt_schema::{Error, Reader, Saved, Writer, choice, record};
use smelt_units::SectorId;

use super::{Snapshot, Thinker, Totals, World};
use crate::{
    Exit, Fault, Level, LineState, Random, Sector, Side, ThingId,
    attack::Aim,
    level::Opening,
    monster::{Brain, MonsterLists},
    movement::Probe,
    space::{Blockmap, Contacts, Grid},
};

impl World {
    /// Writes the world for a save, which later releases will read too.
    pub fn save(&self, writer: &mut Writer) {
        writer.record(self);
        Lists::of(self).write(writer);
    }

    /// Reads what [`Self::save`] wrote on that level.
    ///
    /// # Errors
    /// If it was saved on another map, or is damaged.
    pub fn load(level: Arc<Level>, reader: &mut Reader) -> Result<Self, Error> {
        let mut snapshot = Snapshot::read(reader)?;
        Lists::read(reader)?.rebuild(&mut snapshot, &level).map_err(Error::new)?;
        Self::restore(level, snapshot).map_err(Error::new)
    }
}

/// The order of the things in the world's linked lists. Play depends on that, and their layout in memory follows
/// from it.
struct Lists {
    grid: Grid,
    /// A blockmap cell's number and a thing in it. Each cell's things come oldest first.
    blockmap: Vec<(usize, ThingId)>,
    /// A thing and a sector that it overlaps, oldest first.
    contacts: Vec<(ThingId, SectorId)>,
    enemies: Vec<ThingId>,
    friends: Vec<ThingId>,
    has_had_friends: bool,
}

impl Lists {
    fn of(world: &World) -> Self {
        Self {
            grid: world.blockmap.grid,
            blockmap: world.blockmap.list(),
            contacts: world.contacts.list(),
            enemies: world.monster_lists.list(false),
            friends: world.monster_lists.list(true),
            has_had_friends: world.monster_lists.has_friends,
        }
    }

    fn rebuild(self, snapshot: &mut Snapshot, level: &Level) -> Result<(), Fault> {
        let things = &mut snapshot.things;
        let grid = Grid { count: Grid::of(&level.map).count, ..self.grid };
        let mut listed = (self.blockmap.iter().map(|entry| entry.1))
            .chain(self.contacts.iter().map(|entry| entry.0))
            .chain(self.enemies.iter().chain(&self.friends).copied());
        let fits = listed.all(|id| things.get(id).is_some())
            && self.blockmap.iter().all(|&(cell, _)| cell < grid.count)
            && self.contacts.iter().all(|&(_, sector)| level.map.sectors.has(sector));
        if !fits {
            return Err(Fault::Mismatch("things"));
        }
        snapshot.blockmap = Blockmap::from_list(grid, &self.blockmap, things);
        snapshot.contacts = Contacts::from_list(level, &self.contacts);
        snapshot.monster_lists = MonsterLists::from_lists(&self.enemies, &self.friends, self.has_had_friends);
        Ok(())
    }
}

record!(World<L> {
    "level_time": time,
    "game_tic": game_tic,
    "random": random,
    "players": players,
    "things": things,
    "sectors": sectors,
    "lines": lines,
    "sides": sides,
    "totals": totals,
    "exit": exit,
    "specials": specials,
    "thinkers": thinkers,
    "movement_test": probe,
    "aim": aim,
    "starts": starts,
    "brain": brain,
    "item_queue": taken_items,
    "music_changer": music,
    "teleport_destinations": destinations,
    "lost_souls": lost_souls,
    "arrivals": arrivals,
    "on_ground": on_ground,
    "spent_line_effects": spent_line_effects,
    "conduct": conduct,
} rebuilt {
    level, compat, events, blockmap, contacts, monster_lists, sector_lists, marks,
    blocked_steps, path, noise, nesting, fault,
});

record!(Lists {
    "grid": grid,
    "blockmap": blockmap,
    "contacts": contacts,
    "enemies": enemies,
    "friends": friends,
    "has_had_friends": has_had_friends,
});
record!(Grid { "origin": origin, "width": width, "height": height } rebuilt { count });

record!(Random { "index": draws, "seeds": seeds });
record!(Totals { "kills": kills, "items": items, "secrets": secrets });
choice!(Exit { "normal": Normal, "secret": Secret });
choice!(Thinker { "gone": Gone, "thing": Thing(thing), "special": Special(special) });
record!(Brain { "targets": targets, "next_target": next_target, "spat_last_time": spat_last_time });

record!(Sector {
    "floor_height": floor_height,
    "ceiling_height": ceiling_height,
    "floor_flat": floor_flat,
    "ceiling_flat": ceiling_flat,
    "light": light,
    "type": kind,
    "tag": tag,
    "transfers": transfers,
    "friction": friction,
    "move_factor": move_factor,
    "sound_target": sound_target,
});
record!(LineState { "special": special, "seen": seen });
record!(Side { "offset": offset, "upper": upper, "middle": middle, "lower": lower });

record!(Probe {
    "thing": thing,
    "position": at,
    "bounds": bounds,
    "floor_z": floor_z,
    "ceiling_z": ceiling_z,
    "drop_off_z": drop_off_z,
    "floor_line": floor_line,
    "ceiling_line": ceiling_line,
    "blocking_line": blocking_line,
    "special_lines": crossed,
    "may_unstick": may_unstick,
    "could_float": could_float,
    "fell": fell,
    "opening": opening,
    "no_fit": squeezed,
    "crush_damage": crush_damage,
    "interrupted": interrupted,
} rebuilt { touched });
record!(Opening { "top": top, "bottom": bottom, "low_floor": low_floor });

record!(Aim {
    "z": z,
    "slope": slope,
    "damage": damage,
    "range": range,
    "target": target,
    "bullet_slope": bullet_slope,
} rebuilt { shooter, blast });
