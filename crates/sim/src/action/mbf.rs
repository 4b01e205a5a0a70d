//! The actions that MBF added, which take two numbers from their state.

use smelt_defs::{Action, SoundId, StateId, ThingFlags, ThingType};
use smelt_units::{Angle, Fixed, Point};

use crate::{
    SoundSource, ThingId, World,
    random::Chance,
    thing::{Height, Status},
};

/// A mushroom's fireballs are aimed at a grid with this spacing.
const MUSHROOM_SPACING: usize = 8;
const MUSHROOM_STEEPNESS: Fixed = Fixed::from_int(4);
const MUSHROOM_SPEED: Fixed = Fixed(0x8000);
/// At 255 chances in 256, one run of jumps in ten million is longer.
const MAX_REROLLS: u32 = 4096;

impl World {
    pub(super) fn act_mbf(&mut self, id: ThingId, action: Action) {
        let state = self.things[id].state;
        let [first, second] = self.defs().states[state].misc;
        let degrees = Angle((((i64::from(first) as u64) << 32) / 360) as u32);
        match action {
            Action::Die => self.kill_outright(id),
            Action::Detonate => {
                self.blast(id, self.things[id].target, self.info(id).damage, self.info(id).damage)
            }
            Action::Mushroom => self.mushroom(id, [first, second]),
            Action::Spawn => self.spawn_above(id, ThingType::from_number(first), Fixed::from_int(second)),
            Action::Turn => self.things[id].angle += degrees,
            Action::Face => self.things[id].angle = degrees,
            Action::Scratch => {
                if let Some(target) =
                    self.face_target(id).filter(|&target| self.is_in_melee_range(id, target))
                {
                    self.play(SoundId::from_number(second), id);
                    self.damage(target, Some(id), Some(id), first);
                }
            }
            Action::PlaySound => self.play_chosen(first, second != 0, id),
            Action::RandomJump => self.jump_at_random(id, StateId::from_number(first), second),
            Action::LineEffect => {
                let live = first as u16 != 0 && !self.spent_line_effects.contains(&state);
                if live && self.line_effect(first as u16, second as i16, id) == 0 {
                    self.spent_line_effects.push(state);
                } else if !live && self.compat.spent_line_effects_disguise {
                    self.things[id].status.insert(Status::IMPOSTOR);
                }
            }
            Action::BetaLostSoulAttack => self.psychic_attack(id),
            Action::Stop => self.things[id].stop(),
            _ => {}
        }
    }

    /// Plays a sound that a patch gives by number.
    pub(crate) fn play_chosen(&mut self, number: i32, everywhere: bool, id: ThingId) {
        self.play(SoundId::from_number(number), if everywhere { SoundSource::Everywhere } else { id.into() });
    }

    fn jump_at_random(&mut self, id: ThingId, to: StateId, chance: i32) {
        if to == self.things[id].state {
            // This only rolls again, which can happen more often than actions may nest.
            (0..MAX_REROLLS).find(|_| self.draw(Chance::RandomJump) >= chance);
        } else if self.draw(Chance::RandomJump) < chance {
            self.set_state(id, to);
        }
    }

    fn spawn_above(&mut self, id: ThingId, kind: Option<ThingType>, rise: Fixed) {
        let Some(kind) = kind else { return };
        let spawned = self.spawn(kind, self.things[id].position, Height::At(self.things[id].z + rise));
        if self.compat.friendly_spawns {
            self.set_friendly(spawned, self.things[id].is_friend());
        }
    }

    /// Explodes, and throws up a cloud of fireballs as wide as its damage.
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
            let (at, blurred) = (thing.position + Point::from_ints(x, y), thing.has(ThingFlags::SHADOW));
            let fireball = self.fire_toward(id, at, z, blurred, ThingType::MANCUBUS_FIREBALL);
            let fireball = &mut self.things[fireball];
            fireball.momentum = fireball.momentum * speed;
            fireball.momentum_z = fireball.momentum_z * speed;
            fireball.flags.remove(ThingFlags::NO_GRAVITY);
        }
    }
}
