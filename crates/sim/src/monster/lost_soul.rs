//! Lost souls, and the pain elementals that spit them.

use smelt_defs::{ThingFlags, ThingType};
use smelt_units::{Angle, BoundingBox, Fixed, Point};
use smelt_wad::LineFlags;

use crate::{ThingId, World, movement::Ledges, random::RandomClass, thing::SpawnHeight};

const CHARGE_SPEED: Fixed = Fixed::from_int(20);
/// Doom's pain elementals spawn no lost soul while the map has more than this many.
const LOST_SOUL_LIMIT: u32 = 20;
const MOUTH_HEIGHT: Fixed = Fixed::from_int(8);
const BLOCKED_SOUL_DAMAGE: i32 = 10_000;

impl World {
    #[doc(alias = "A_SkullAttack")]
    pub(crate) fn start_charge(&mut self, id: ThingId) {
        let Some(target) = self.face_target(id) else { return };
        self.start_sound(self.info(id).attack_sound, id);
        let (soul, target) = (&self.things[id], &self.things[target]);
        let flight_time = (soul.distance_to(target).0 / CHARGE_SPEED.0).max(1);
        let climb = (target.z + (target.height >> 1) - soul.z) / flight_time;
        let soul = &mut self.things[id];
        soul.flags.insert(ThingFlags::SKULL_FLY);
        soul.momentum = soul.angle.vector(CHARGE_SPEED);
        soul.momentum_z = climb;
    }

    /// The attack of the press beta's lost soul, which hurts its target at any distance.
    #[doc(alias = "A_BetaSkullAttack")]
    pub(crate) fn beta_lost_soul_attack(&mut self, id: ThingId) {
        let Some(target) =
            self.things[id].target.filter(|&target| self.things[target].kind != ThingType::LOST_SOUL)
        else {
            return;
        };
        self.start_sound(self.info(id).attack_sound, id);
        self.face(id, target);
        let damage = self.random_damage(RandomClass::ChargeDamage, 8, self.info(id).damage);
        self.damage(target, Some(id), Some(id), damage);
    }

    #[doc(alias = "A_PainAttack")]
    pub(crate) fn pain_elemental_attack(&mut self, id: ThingId) {
        if self.face_target(id).is_some() {
            self.spawn_lost_soul(id, Angle::ZERO);
        }
    }

    #[doc(alias = "A_PainDie")]
    pub(crate) fn pain_elemental_die(&mut self, id: ThingId) {
        self.set_flags(id, ThingFlags::SOLID, false);
        for turn in [Angle::DEG_90, Angle::DEG_180, Angle::DEG_270] {
            self.spawn_lost_soul(id, turn);
        }
    }

    fn spawn_lost_soul(&mut self, id: ThingId, turn: Angle) {
        if self.compat.lost_soul_limit && self.lost_souls > LOST_SOUL_LIMIT {
            return;
        }
        let radii = self.info(id).radius + self.defs().things[ThingType::LOST_SOUL].radius;
        let parent = &self.things[id];
        let (from, z) = (parent.position, parent.z + MOUTH_HEIGHT);
        let position = from + (parent.angle + turn).vector(Fixed::from_int(4) + radii * 3 / 2);
        let checks_room = !self.compat.souls_pass_walls;
        if checks_room && self.is_walled_off(from, position) {
            return;
        }

        let soul = self.spawn(ThingType::LOST_SOUL, position, SpawnHeight::At(z));
        let spawned = &self.things[soul];
        if !checks_room || (spawned.floor_z..=spawned.ceiling_z - spawned.height).contains(&z) {
            self.set_friendly(soul, self.things[id].is_friend());
            self.update_monster_list(soul);
            if self.try_move(soul, position, Ledges::Avoid) {
                self.things[soul].target = self.things[id].target;
                return self.start_charge(soul);
            }
        }
        self.damage(soul, Some(id), Some(id), BLOCKED_SOUL_DAMAGE);
    }

    /// Whether a line that blocks monsters lies between two points.
    #[doc(alias = "Check_Sides")]
    fn is_walled_off(&mut self, from: Point, to: Point) -> bool {
        let (area, grid) = (BoundingBox::spanning(from, to), &self.blockmap.grid);
        self.probe.bounds = area;
        self.marks.begin_search();
        !self.marks.all_lines(&self.level, grid, grid.cells_over(&area), |_, line| {
            let bars =
                !line.has(LineFlags::TWO_SIDED) || line.has(LineFlags::BLOCKING | LineFlags::BLOCK_MONSTERS);
            !(bars
                && area.grown(Fixed::EPSILON).overlaps(&line.bounds)
                && line.side_of(from) != line.side_of(to))
        })
    }
}
