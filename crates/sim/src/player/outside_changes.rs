//! Changes to a world that no tic makes: cheats, and placing a player by hand.

use smelt_defs::{ThingFlags, ThingType};
use smelt_units::{Angle, Point};

use crate::{PlayerId, World};

impl World {
    /// Kills every hostile monster, and returns how many there were.
    pub fn kill_monsters(&mut self) -> usize {
        let hostile =
            self.things().filter(|(_, thing)| thing.is_monster() && thing.is_alive() && !thing.is_friend());
        let victims: Vec<_> = hostile.map(|(id, _)| id).collect();
        for &id in &victims {
            self.set_flags(id, ThingFlags::SHOOTABLE, true);
            self.kill_outright(id);
            if self.things[id].kind == ThingType::PAIN_ELEMENTAL {
                // It would burst into three more.
                self.remove(id);
            }
        }
        victims.len()
    }

    /// Puts a player on the floor at a position, without checking for room.
    pub fn place_player(&mut self, player: PlayerId, position: Point, angle: Angle) {
        let id = self.players[player].body;
        self.move_thing(id, position, self.level.subsector_at(position));
        let body = &mut self.things[id];
        let sector = &self.sectors[body.sector];
        (body.z, body.floor_z, body.drop_off_z) =
            (sector.floor_height, sector.floor_height, sector.floor_height);
        body.ceiling_z = sector.ceiling_height;
        body.angle = angle;
        body.stop();
        body.reset_interpolation();
        self.reset_view(player);
    }
}
