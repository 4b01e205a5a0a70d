//! Explosions. One hurts everything in range that has a line of sight to it, however far above or below.

use smelt_defs::{Mbf21Flags, ThingFlags, ThingType};
use smelt_units::{BoundingBox, Fixed};

use crate::{ThingId, World};

/// The latest explosion. The original keeps this in globals, so if one explosion sets off another at once,
/// the first carries on with the second's centre and damage.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Blast {
    spot: ThingId,
    source: Option<ThingId>,
    damage: i32,
    reach: i32,
}

impl World {
    /// Hurts the things around `spot`. Damage falls linearly from `damage` at the centre to nothing at
    /// `reach` units.
    #[doc(alias = "P_RadiusAttack")]
    pub(crate) fn radius_attack(&mut self, spot: ThingId, source: Option<ThingId>, damage: i32, reach: i32) {
        let area = BoundingBox::around(self.things[spot].position, Fixed::from_int(reach));
        self.aim.blast = Blast { spot, source, damage, reach };
        for cell in self.blockmap.grid.cells_over(&area).by_rows() {
            self.all_things_in(cell, |_| |_| true, Self::apply_blast);
        }
    }

    fn apply_blast(&mut self, id: ThingId) -> bool {
        let Blast { spot, source, damage, reach } = self.aim.blast;
        let victim = &self.things[id];
        let gap = (victim.position - self.things[spot].position).map(Fixed::abs);
        let distance = (gap.x.max(gap.y) - victim.radius).to_int().max(0);
        if distance < reach
            && victim.has(ThingFlags::SHOOTABLE | ThingFlags::BOUNCES)
            && !self.is_immune_to_blast(id)
            && self.can_see(id, spot)
        {
            let damage_taken = if damage == reach {
                damage - distance
            } else {
                (damage.wrapping_mul(reach - distance) / reach).wrapping_add(1)
            };
            self.damage(id, Some(spot), source, damage_taken);
        }
        true
    }

    fn is_immune_to_blast(&self, id: ThingId) -> bool {
        let Blast { spot, source, .. } = self.aim.blast;
        let (victim, bomb, group) = (&self.things[id], &self.things[spot], self.info(id).splash_group);
        let too_tough = if bomb.has(ThingFlags::BOUNCES) {
            // MBF's grenades hurt even bosses. The exception is a cyberdemon hit by a cyberdemon's grenade.
            [Some(id), source]
                .iter()
                .all(|thing| thing.is_some_and(|thing| self.things[thing].kind == ThingType::CYBERDEMON))
        } else {
            victim.has_mbf21(Mbf21Flags::NO_RADIUS_DAMAGE | Mbf21Flags::BOSS)
                && !bomb.has_mbf21(Mbf21Flags::FORCE_RADIUS_DAMAGE)
        };
        too_tough || (group.is_some() && group == self.info(spot).splash_group)
    }
}
