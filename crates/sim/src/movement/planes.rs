//! What a moving floor or ceiling does to the things on and under it.

use smelt_defs::{StateId, ThingFlags, ThingType};
use smelt_units::{Fixed, Point, SectorId};

use crate::{ThingId, World, random::RandomClass, thing::SpawnHeight};

/// The damage that a crusher does on every fourth tic.
pub(crate) const CRUSH_DAMAGE: i32 = 10;

impl World {
    /// Adjusts things to a sector's new floor and ceiling heights. Returns whether a shootable thing no
    /// longer fits.
    #[doc(alias = "P_ChangeSector", alias = "P_CheckSector")]
    pub(crate) fn change_sector(&mut self, sector: SectorId, crush_damage: i32) -> bool {
        self.probe.squeezed = false;
        self.probe.crush_damage = crush_damage;
        if self.compat.planes_check_cells {
            let clip_height = |world: &mut Self, id| {
                world.clip_height(id);
                true
            };
            self.level.outlines[sector].cells.all(|cell| self.all_things_in(cell, |_| |_| true, clip_height));
        } else {
            self.each_changing_contact(sector, |world, id| {
                if !world.things[id].has(ThingFlags::NO_BLOCKMAP) {
                    world.clip_height(id);
                }
            });
        }
        self.probe.squeezed
    }

    /// Updates a thing's floor and ceiling, and moves it with them. It is crushed if it has no room.
    #[doc(alias = "P_ThingHeightClip")]
    fn clip_height(&mut self, id: ThingId) {
        let thing = &self.things[id];
        let rides_floor = thing.z == thing.floor_z;
        self.check_position(id, thing.position);
        self.take_probed_heights(id);

        let thing = &mut self.things[id];
        if rides_floor {
            thing.z = thing.floor_z;
            thing.reset_torque();
        } else if thing.top() > thing.ceiling_z {
            thing.z = thing.ceiling_z - thing.height;
        }
        if thing.ceiling_z - thing.floor_z < thing.height {
            self.crush_thing(id);
        }
    }

    /// Turns a corpse to gibs, removes a dropped item, or hurts a living thing.
    fn crush_thing(&mut self, id: ThingId) {
        let thing = &self.things[id];
        if !thing.is_alive() {
            self.set_state(id, StateId::GIBS);
            if !self.compat.doom_1_2_monsters {
                self.set_flags(id, ThingFlags::SOLID, false);
            }
            self.resize_thing(id, Fixed::ZERO, Fixed::ZERO);
        } else if thing.has(ThingFlags::DROPPED) {
            self.remove(id);
        } else if thing.is_armed_touchy() {
            self.kill_outright(id);
        } else if thing.has(ThingFlags::SHOOTABLE) {
            self.probe.squeezed = true;
            if self.probe.crush_damage > 0 && self.time.is_multiple_of(4) {
                self.damage(id, None, None, self.probe.crush_damage);
                self.note_crush(id);
                let thing = &self.things[id];
                let blood =
                    self.spawn(ThingType::BLOOD, thing.position, SpawnHeight::At(thing.z + thing.height / 2));
                let [x, y] = [(); 2].map(|()| Fixed(self.random_spread(RandomClass::CrushedBlood) << 12));
                self.things[blood].momentum = Point::new(x, y);
            }
        }
    }
}
