//! The actions (code pointers) that MBF added. Each takes up to two numbers from its state's `misc` fields.

use smelt_defs::{Action, SoundId, StateId, ThingFlags, ThingType};
use smelt_units::{Angle, Fixed, Point};

use crate::{
    SoundSource, ThingId, World,
    random::RandomClass,
    thing::{SpawnHeight, Status},
};

/// The Mushroom action aims its fireballs at the points of a grid with this spacing.
const MUSHROOM_SPACING: usize = 8;
const MUSHROOM_STEEPNESS: Fixed = Fixed::from_int(4);
const MUSHROOM_SPEED: Fixed = Fixed(0x8000);
/// The limit on RandomJumps from a state to itself. Even at a chance of 255 in 256, only one run in ten
/// million is longer.
const MAX_JUMPS_TO_SELF: u32 = 4096;

impl World {
    pub(super) fn run_mbf_action(&mut self, id: ThingId, action: Action) {
        let state = self.things[id].state;
        let [first, second] = self.defs().states[state].misc;
        let degrees = Angle((((i64::from(first) as u64) << 32) / 360) as u32);
        match action {
            Action::Die => self.kill_outright(id),
            Action::Detonate => {
                self.radius_attack(id, self.things[id].target, self.info(id).damage, self.info(id).damage)
            }
            Action::Mushroom => self.mushroom(id, [first, second]),
            Action::Spawn => self.spawn_above(id, ThingType::from_number(first), Fixed::from_int(second)),
            Action::Turn => self.things[id].angle += degrees,
            Action::Face => self.things[id].angle = degrees,
            Action::Scratch => {
                if let Some(target) =
                    self.face_target(id).filter(|&target| self.is_in_melee_range(id, target))
                {
                    self.start_sound(SoundId::from_number(second), id);
                    self.damage(target, Some(id), Some(id), first);
                }
            }
            Action::PlaySound => self.start_sound_by_number(first, second != 0, id),
            Action::RandomJump => self.jump_at_random(id, StateId::from_number(first), second),
            Action::LineEffect => {
                let live = first as u16 != 0 && !self.spent_line_effects.contains(&state);
                if live && self.line_effect(first as u16, second as i16, id) == 0 {
                    self.spent_line_effects.push(state);
                } else if !live && self.compat.spent_line_effects_fake_player {
                    self.things[id].status.insert(Status::FAKE_PLAYER);
                }
            }
            Action::BetaLostSoulAttack => self.beta_lost_soul_attack(id),
            Action::Stop => self.things[id].stop(),
            _ => {}
        }
    }

    /// Starts a sound that a patch gives by number.
    pub(crate) fn start_sound_by_number(&mut self, number: i32, everywhere: bool, id: ThingId) {
        self.start_sound(
            SoundId::from_number(number),
            if everywhere { SoundSource::Everywhere } else { id.into() },
        );
    }

    fn jump_at_random(&mut self, id: ThingId, to: StateId, chance: i32) {
        if to == self.things[id].state {
            // A jump to the same state only repeats this action. Looping here instead of recursing keeps a
            // long run of jumps within the limit on nested actions.
            (0..MAX_JUMPS_TO_SELF).find(|_| self.next_random(RandomClass::RandomJump) >= chance);
        } else if self.next_random(RandomClass::RandomJump) < chance {
            self.set_state(id, to);
        }
    }

    fn spawn_above(&mut self, id: ThingId, kind: Option<ThingType>, rise: Fixed) {
        let Some(kind) = kind else { return };
        let spawned = self.spawn(kind, self.things[id].position, SpawnHeight::At(self.things[id].z + rise));
        if self.compat.friendly_spawns {
            self.set_friendly(spawned, self.things[id].is_friend());
        }
    }

    /// Explodes, and throws up a cloud of fireballs. The thing's damage field gives the cloud's radius.
    fn mushroom(&mut self, id: ThingId, tuning: [i32; 2]) {
        let tuned =
            |value, usual| if self.compat.tunable_mushroom && value != 0 { Fixed(value) } else { usual };
        let (steepness, speed) = (tuned(tuning[0], MUSHROOM_STEEPNESS), tuned(tuning[1], MUSHROOM_SPEED));
        let reach = self.info(id).damage;
        self.explode(id);

        let offsets = || (reach.saturating_neg()..=reach).step_by(MUSHROOM_SPACING);
        for (x, y) in offsets().flat_map(|x| offsets().map(move |y| (x, y))) {
            if self.fault.is_some() {
                return;
            }
            let thing = &self.things[id];
            let z = thing.z + steepness * Point::new(Fixed(x), Fixed(y)).rough_length().0;
            let (at, is_shadow) = (thing.position + Point::from_ints(x, y), thing.has(ThingFlags::SHADOW));
            let fireball = self.spawn_missile_toward(id, at, z, is_shadow, ThingType::MANCUBUS_FIREBALL);
            let fireball = &mut self.things[fireball];
            fireball.momentum = fireball.momentum * speed;
            fireball.momentum_z = fireball.momentum_z * speed;
            fireball.flags.remove(ThingFlags::NO_GRAVITY);
        }
    }
}
