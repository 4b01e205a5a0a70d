//! Aiming up and down, and shots that arrive at once.

use serde::{Deserialize, Serialize};
use smelt_defs::ThingFlags;
use smelt_units::{Angle, Fixed, LineId, Point};
use smelt_wad::LineFlags;

use super::{AUTOAIM_RANGE, blast::Blast};
use crate::{
    Thing, ThingId, World,
    level::Opening,
    space::{Hit, Seek},
};

/// The steepest aim: to the top of the original's screen.
const MAX_SLOPE: Fixed = Fixed(100 * Fixed::ONE.0 / 160);
/// A gun is this far above its holder's middle.
const GUN_HEIGHT: Fixed = Fixed::from_int(8);
/// A player's aim also tries this far to each side.
const AUTOAIM_SWING: Angle = Angle(1 << 26);
/// How far short of a wall its puff appears, and of a thing its blood.
const PUFF_SETBACK: Fixed = Fixed::from_int(4);
const BLOOD_SETBACK: Fixed = Fixed::from_int(10);

/// The latest aim or shot. A shot can wake a monster that aims in turn, and the shot then goes on with that.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Aim {
    #[serde(skip)]
    pub(crate) shooter: ThingId,
    pub(crate) z: Fixed,
    pub(crate) slope: Fixed,
    pub(crate) damage: i32,
    #[doc(alias = "attackrange")]
    pub(crate) range: Fixed,
    /// What the latest aim found.
    #[doc(alias = "linetarget")]
    pub(crate) target: Option<ThingId>,
    /// The slope shared by the pellets of a player's shot.
    pub(crate) bullet_slope: Fixed,
    #[serde(skip)]
    pub(crate) blast: Blast,
}

impl Aim {
    fn slope_to(&self, z: Fixed, fraction: Fixed) -> Fixed {
        (z - self.z) / (self.range * fraction)
    }

    /// The slopes to a thing's feet and head.
    fn slopes_to(&self, thing: &Thing, fraction: Fixed) -> (Fixed, Fixed) {
        (self.slope_to(thing.z, fraction), self.slope_to(thing.top(), fraction))
    }
}

/// Whether a friend's aim passes over friendly monsters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Friends {
    Spared,
    Included,
}

impl World {
    /// Readies a shot, and returns where it starts and ends.
    fn level_gun(&mut self, shooter: ThingId, angle: Angle, range: Fixed) -> (Point, Point) {
        let thing = &self.things[shooter];
        self.aim.shooter = shooter;
        self.aim.z = thing.z + (thing.height >> 1) + GUN_HEIGHT;
        self.aim.range = range;
        (
            thing.position,
            thing.position + Point::new(angle.cos(), angle.sin()).map(|along| along * range.to_int()),
        )
    }

    /// The slope to the first thing that can be shot in a direction, or level if there is none.
    #[doc(alias = "P_AimLineAttack")]
    pub(crate) fn take_aim(
        &mut self,
        shooter: ThingId,
        angle: Angle,
        range: Fixed,
        friends: Friends,
    ) -> Fixed {
        let (from, to) = self.level_gun(shooter, angle, range);
        let spares_friends = friends == Friends::Spared && self.things[shooter].is_friend();
        let (mut lowest, mut highest) = (-MAX_SLOPE, MAX_SLOPE);
        self.aim.target = None;
        self.follow_path(from, to, Seek::LinesAndThings, |world, met| match met.hit {
            Hit::Line(line) => {
                let Some(gap) = world.gap_for_shot(line).filter(|gap| gap.bottom < gap.top) else {
                    return false;
                };
                let (floor_steps, ceiling_steps) = world.steps_at(line);
                if floor_steps {
                    lowest = lowest.max(world.aim.slope_to(gap.bottom, met.fraction));
                }
                if ceiling_steps {
                    highest = highest.min(world.aim.slope_to(gap.top, met.fraction));
                }
                highest > lowest
            }
            Hit::Thing(id) => {
                let thing = &world.things[id];
                let spared = spares_friends && thing.is_friend() && !thing.passes_for_player();
                if id == shooter || !thing.has(ThingFlags::SHOOTABLE) || spared {
                    return true;
                }
                let (feet, head) = world.aim.slopes_to(thing, met.fraction);
                if head < lowest || feet > highest {
                    return true;
                }
                world.aim.slope = (head.min(highest) + feet.max(lowest)) / 2;
                world.aim.target = Some(id);
                false
            }
        });
        if self.aim.target.is_some() { self.aim.slope } else { Fixed::ZERO }
    }

    /// The rounds of aiming that the rules call for: MBF first looks past friends.
    fn aiming_rounds(&self) -> impl Iterator<Item = Friends> + use<> {
        [Friends::Spared, Friends::Included].into_iter().skip(usize::from(!self.compat.mbf_things))
    }

    /// Aims straight ahead, at a friend only if there is nothing else.
    pub(crate) fn aim_at_foe(&mut self, shooter: ThingId, angle: Angle, range: Fixed) -> Fixed {
        let found = self.aiming_rounds().find_map(|friends| {
            let slope = self.take_aim(shooter, angle, range, friends);
            self.aim.target.map(|_| slope)
        });
        found.unwrap_or(Fixed::ZERO)
    }

    /// A player's aim, which also looks a little to each side. Returns the direction and slope to fire at.
    pub(crate) fn autoaim(&mut self, shooter: ThingId) -> (Angle, Fixed) {
        let facing = self.things[shooter].angle;
        let mut angle = facing;
        for friends in self.aiming_rounds() {
            for swing in [Angle::ZERO, AUTOAIM_SWING, -AUTOAIM_SWING * 2] {
                angle += swing;
                let slope = self.take_aim(shooter, angle, AUTOAIM_RANGE, friends);
                if self.aim.target.is_some() {
                    return (angle, slope);
                }
            }
            angle = facing;
        }
        (facing, Fixed::ZERO)
    }

    /// Aims a player's bullets. Unlike a missile's, the second round starts from where the first left off.
    #[doc(alias = "P_BulletSlope")]
    pub(crate) fn aim_bullets(&mut self, shooter: ThingId) {
        let mut angle = self.things[shooter].angle;
        for friends in self.aiming_rounds() {
            for swing in [Angle::ZERO, AUTOAIM_SWING, -AUTOAIM_SWING * 2] {
                angle += swing;
                self.aim.bullet_slope = self.take_aim(shooter, angle, AUTOAIM_RANGE, friends);
                if self.aim.target.is_some() {
                    return;
                }
            }
        }
    }

    /// Fires a bullet, or strikes a blow.
    #[doc(alias = "P_LineAttack")]
    pub(crate) fn shoot(&mut self, shooter: ThingId, angle: Angle, range: Fixed, slope: Fixed, damage: i32) {
        let (from, to) = self.level_gun(shooter, angle, range);
        self.aim.slope = slope;
        self.aim.damage = damage;
        self.follow_path(from, to, Seek::LinesAndThings, |world, met| match met.hit {
            Hit::Line(line) => world.shot_passes_line(line, met.fraction),
            Hit::Thing(thing) => world.shot_passes_thing(thing, met.fraction),
        });
    }

    fn shot_passes_line(&mut self, id: LineId, fraction: Fixed) -> bool {
        if self.lines[id].special != 0 {
            self.shoot_line(id, self.aim.shooter);
        }
        if let Some(gap) = self.gap_for_shot(id) {
            let (aim, (floor_steps, ceiling_steps)) = (&self.aim, self.steps_at(id));
            if (!floor_steps || aim.slope_to(gap.bottom, fraction) <= aim.slope)
                && (!ceiling_steps || aim.slope_to(gap.top, fraction) >= aim.slope)
            {
                return true;
            }
        }

        let (position, z) = self.impact(fraction, PUFF_SETBACK);
        let line = &self.level.lines[id];
        let above = |sector| z > self.sectors[sector].ceiling_height;
        let between_skies = |back| self.has_sky(back) && (self.compat.sky_swallows_walls || above(back));
        if !(self.has_sky(line.front) && (above(line.front) || line.back.is_some_and(between_skies))) {
            self.spawn_puff(position, z);
        }
        false
    }

    fn shot_passes_thing(&mut self, id: ThingId, fraction: Fixed) -> bool {
        let thing = &self.things[id];
        if id == self.aim.shooter || !thing.has(ThingFlags::SHOOTABLE) {
            return true;
        }
        let (feet, head) = self.aim.slopes_to(thing, fraction);
        if !(feet..=head).contains(&self.aim.slope) {
            return true;
        }

        let (position, z) = self.impact(fraction, BLOOD_SETBACK);
        if thing.has(ThingFlags::NO_BLOOD) {
            self.spawn_puff(position, z);
        } else {
            self.spawn_blood(position, z, self.aim.damage);
        }
        let Aim { shooter, damage, .. } = self.aim;
        if damage != 0 {
            self.damage(id, Some(shooter), Some(shooter), damage);
        }
        false
    }

    fn impact(&self, fraction: Fixed, setback: Fixed) -> (Point, Fixed) {
        let fraction = fraction - setback / self.aim.range;
        (self.path.ray.at(fraction), self.aim.z + self.aim.slope * (fraction * self.aim.range))
    }

    /// A line that claims a second side and has none shows whatever gap was looked at last.
    fn gap_for_shot(&mut self, line: LineId) -> Option<Opening> {
        self.level.lines[line]
            .has(LineFlags::TWO_SIDED)
            .then(|| self.opening(line).unwrap_or(self.probe.opening))
    }

    /// Whether the floor, and the ceiling, change height at a line.
    fn steps_at(&self, line: LineId) -> (bool, bool) {
        let line = &self.level.lines[line];
        line.back.map_or((true, true), |back| {
            let (front, back) = (&self.sectors[line.front], &self.sectors[back]);
            (front.floor_height != back.floor_height, front.ceiling_height != back.ceiling_height)
        })
    }
}
