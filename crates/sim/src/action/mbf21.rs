//! The actions that MBF21 added for things, which take up to eight arguments from their state.

use smelt_defs::{Action, Mbf21Flags, SoundId, StateId, ThingFlags, ThingType};
use smelt_units::{Angle, Fixed, Point, fine_tangent};

use crate::{
    ThingId, World,
    attack::{BULLET_RANGE, Friends},
    random::RandomClass,
    thing::SpawnHeight,
};

/// The limit on bullets in one attack. No real patch comes near it, and a count in the billions would hang
/// the game.
const MAX_BULLETS: i32 = 10_000;

/// The arguments of MonsterBulletAttack or WeaponBulletAttack.
pub(crate) struct Bullets {
    spread: Fixed,
    vertical_spread: Fixed,
    count: i32,
    damage: i32,
    sides: i32,
}

impl Bullets {
    pub(crate) fn new([spread, vertical_spread, count, damage, sides, ..]: [i32; 8]) -> Self {
        Self {
            spread: Fixed(spread),
            vertical_spread: Fixed(vertical_spread),
            count: count.min(MAX_BULLETS),
            damage,
            sides,
        }
    }
}

impl World {
    pub(super) fn run_mbf21_action(&mut self, id: ThingId, action: Action) {
        let args = self.defs().states[self.things[id].state].args;
        let [first, second, third, fourth, ..] = args;
        let (target, tracer) = (self.things[id].target, self.things[id].tracer);
        let flags = |old: i32, new: i32| {
            (ThingFlags::from_bits_retain(old as u32), Mbf21Flags::from_bits_truncate(new as u32))
        };
        match action {
            Action::SpawnObject => self.spawn_object(id, args),
            Action::MonsterProjectile => {
                if let Some(kind) = ThingType::from_number(first)
                    && let Some(target) = self.face_target(id)
                {
                    let missile = self.spawn_missile(id, target, kind);
                    self.offset_projectile(missile, id, args);
                    self.things[missile].tracer = self.things[id].target;
                }
            }
            Action::MonsterBulletAttack => {
                if self.face_target(id).is_some() {
                    self.start_sound(self.info(id).attack_sound, id);
                    let slope =
                        self.aim_line_attack(id, self.things[id].angle, BULLET_RANGE, Friends::Included);
                    self.spray_bullets(id, &Bullets::new(args), |_| slope);
                }
            }
            Action::MonsterMeleeAttack => {
                let range = if fourth == 0 { self.info(id).melee_range } else { Fixed(fourth) };
                if let Some(target) = self.face_target(id).filter(|&target| self.can_reach(id, target, range))
                {
                    self.start_sound(SoundId::from_number(third), id);
                    let damage = self.random_damage(RandomClass::Mbf21, second, first);
                    self.damage(target, Some(id), Some(id), damage);
                }
            }
            Action::RadiusDamage => self.radius_attack(id, target, first, second),
            Action::NoiseAlert => target.into_iter().for_each(|target| self.noise_alert(target, id)),
            Action::HealChase => {
                self.heal_or_chase(
                    id,
                    self.info(id).radius,
                    StateId::from_number(first),
                    SoundId::from_number(second),
                );
            }
            Action::SeekTracer => {
                self.seek_tracer(id, Angle::from_degrees(Fixed(first)), Angle::from_degrees(Fixed(second)))
            }
            Action::FindTracer if tracer.is_none() => {
                self.things[id].tracer = self.find_tracer(id, Angle::from_degrees(Fixed(first)), second);
            }
            Action::ClearTracer => self.things[id].tracer = None,
            Action::AddFlags => {
                let (flags, mbf21_flags) = flags(first, second);
                self.set_flags_and_links(id, flags, true);
                self.things[id].mbf21_flags |= mbf21_flags;
                self.note_if_friendly(id);
            }
            Action::RemoveFlags => {
                let (flags, mbf21_flags) = flags(first, second);
                self.set_flags_and_links(id, flags, false);
                self.things[id].mbf21_flags -= mbf21_flags;
            }
            _ => {
                let jumps = match action {
                    Action::JumpIfHealthBelow => self.things[id].health < second,
                    Action::JumpIfTargetInSight => self.has_in_sight(id, target, Fixed(second)),
                    Action::JumpIfTracerInSight => self.has_in_sight(id, tracer, Fixed(second)),
                    Action::JumpIfTargetCloser => self.is_closer(id, target, Fixed(second)),
                    Action::JumpIfTracerCloser => self.is_closer(id, tracer, Fixed(second)),
                    Action::JumpIfFlagsSet => {
                        let (thing, (flags, mbf21_flags)) = (&self.things[id], flags(second, third));
                        thing.flags.contains(flags) && thing.mbf21_flags.contains(mbf21_flags)
                    }
                    _ => false,
                };
                if jumps {
                    self.set_state(id, StateId::from_number(first));
                }
            }
        }
    }

    fn has_in_sight(&mut self, id: ThingId, other: Option<ThingId>, degrees: Fixed) -> bool {
        other.is_some_and(|other| {
            self.is_in_view(id, other, Angle::from_degrees(degrees)) && self.can_see(id, other)
        })
    }

    fn is_closer(&self, id: ThingId, other: Option<ThingId>, distance: Fixed) -> bool {
        other.is_some_and(|other| self.things[id].distance_to(&self.things[other]) < distance)
    }

    fn spawn_object(&mut self, id: ThingId, [kind, turn, x, y, z, speed_x, speed_y, speed_z]: [i32; 8]) {
        let Some(kind) = ThingType::from_number(kind) else { return };
        let maker = &self.things[id];
        let angle = maker.angle + exact_degrees(Fixed(turn));
        let rotated = |forward, left| {
            let (forward, left) = (angle.vector(Fixed(forward)), angle.vector(Fixed(left)));
            Point::new(forward.x - left.y, forward.y + left.x)
        };
        let spawned = self.spawn(kind, maker.position + rotated(x, y), SpawnHeight::At(maker.z + Fixed(z)));

        let flies = |thing| self.info(thing).flags.intersects(ThingFlags::MISSILE | ThingFlags::BOUNCES);
        let maker = &self.things[id];
        let (shooter, tracer) = match (flies(spawned), flies(id)) {
            (true, true) => (maker.target, maker.tracer),
            (true, false) => (Some(id), maker.target),
            (false, _) => (None, None),
        };
        let spawned = &mut self.things[spawned];
        spawned.angle = angle;
        spawned.momentum = rotated(speed_x, speed_y);
        spawned.momentum_z = Fixed(speed_z);
        spawned.target = shooter;
        spawned.tracer = tracer;
    }

    /// Applies the angle, pitch and offsets of a projectile action to the missile that it has just fired.
    pub(crate) fn offset_projectile(
        &mut self,
        id: ThingId,
        shooter: ThingId,
        [_, turn, pitch, right, up, ..]: [i32; 8],
    ) {
        self.turn_missile(id, exact_degrees(Fixed(turn)));
        let pitch = Angle::from_degrees(Fixed(pitch).abs()) * pitch.signum();
        let climb = self.missile_speed(id) * falling_slope(pitch);
        let sideways = (self.things[shooter].angle - Angle::DEG_90).vector(Fixed(right));
        self.move_without_relinking(id, self.things[id].position + sideways);
        self.things[id].momentum_z += climb;
        self.things[id].z += Fixed(up);
    }

    pub(crate) fn spray_bullets(&mut self, id: ThingId, bullets: &Bullets, slope: impl Fn(&Self) -> Fixed) {
        for _ in 0..bullets.count {
            let damage = self.random_damage(RandomClass::Mbf21, bullets.sides, bullets.damage);
            let angle = self.things[id].angle + self.random_turn_within(bullets.spread);
            let slope = slope(self) + falling_slope(self.random_turn_within(bullets.vertical_spread));
            self.line_attack(id, angle, BULLET_RANGE, slope, damage);
        }
    }

    /// A random angle of up to `degrees` to either side.
    fn random_turn_within(&mut self, degrees: Fixed) -> Angle {
        let widest = i64::from(Angle::from_degrees(degrees.abs()).0);
        Angle((widest * i64::from(self.random_spread(RandomClass::Mbf21)) / 255) as u32)
    }
}

/// Converts degrees to an angle. MBF21 does this in two ways: [`Angle::from_degrees`] rounds the size of one
/// degree first, and this does not.
fn exact_degrees(degrees: Fixed) -> Angle {
    Angle(((i64::from(degrees.0) << 16) / 360) as u32)
}

/// The slope of a pitch. A positive pitch points down.
fn falling_slope(pitch: Angle) -> Fixed {
    let right_angle = Angle::DEG_90.signed();
    let pitch = pitch.signed().clamp(1 - right_angle, right_angle);
    fine_tangent((Angle::DEG_90 - Angle(pitch as u32)).fine())
}
