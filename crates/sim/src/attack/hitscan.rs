//! Vertical autoaim, and hitscan attacks: bullets and melee blows.

use serde::{Deserialize, Serialize};
use smelt_defs::ThingFlags;
use smelt_units::{Angle, Fixed, LineId, Point};
use smelt_wad::LineFlags;

use super::{AUTOAIM_RANGE, blast::Blast};
use crate::{
    Thing, ThingId, World,
    level::Opening,
    space::{Hit, PathTargets},
};

/// The steepest slope that autoaim tries, which reaches the top edge of Doom's screen.
const MAX_SLOPE: Fixed = Fixed(100 * Fixed::ONE.0 / 160);
/// Shots start this far above the middle of the shooter.
const GUN_HEIGHT: Fixed = Fixed::from_int(8);
/// A player's autoaim also tries this angle to each side.
const AUTOAIM_SWING: Angle = Angle(1 << 26);
/// How far in front of the point of impact a puff appears on a wall, and blood on a thing.
const PUFF_SETBACK: Fixed = Fixed::from_int(4);
const BLOOD_SETBACK: Fixed = Fixed::from_int(10);

/// The state of the latest aim or shot, which the original keeps in globals. A shot can wake a monster that
/// aims at once, and the rest of the shot then uses that monster's values.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Aim {
    #[serde(skip)]
    pub(crate) shooter: ThingId,
    pub(crate) z: Fixed,
    pub(crate) slope: Fixed,
    pub(crate) damage: i32,
    #[doc(alias = "attackrange")]
    pub(crate) range: Fixed,
    /// The thing that the latest aim found.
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

/// Whether the aim of a player or a friendly monster skips friendly monsters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Friends {
    Spared,
    Included,
}

impl World {
    /// Sets the shooter, height and range of a new aim or shot. Returns the two ends of its line.
    fn begin_shot(&mut self, shooter: ThingId, angle: Angle, range: Fixed) -> (Point, Point) {
        let thing = &self.things[shooter];
        self.aim.shooter = shooter;
        self.aim.z = thing.z + (thing.height >> 1) + GUN_HEIGHT;
        self.aim.range = range;
        (
            thing.position,
            thing.position + Point::new(angle.cos(), angle.sin()).map(|along| along * range.to_int()),
        )
    }

    /// The slope to the first shootable thing in a direction, or 0 if there is none. The thing is left in
    /// `aim.target`.
    #[doc(alias = "P_AimLineAttack")]
    pub(crate) fn aim_line_attack(
        &mut self,
        shooter: ThingId,
        angle: Angle,
        range: Fixed,
        friends: Friends,
    ) -> Fixed {
        let (from, to) = self.begin_shot(shooter, angle, range);
        let spares_friends = friends == Friends::Spared && self.things[shooter].is_friend();
        let (mut lowest, mut highest) = (-MAX_SLOPE, MAX_SLOPE);
        self.aim.target = None;
        self.traverse_path(from, to, PathTargets::LinesAndThings, |world, intercept| match intercept.hit {
            Hit::Line(line) => {
                let Some(opening) =
                    world.opening_for_shot(line).filter(|opening| opening.bottom < opening.top)
                else {
                    return false;
                };
                let (floor_steps, ceiling_steps) = world.height_changes_at(line);
                if floor_steps {
                    lowest = lowest.max(world.aim.slope_to(opening.bottom, intercept.fraction));
                }
                if ceiling_steps {
                    highest = highest.min(world.aim.slope_to(opening.top, intercept.fraction));
                }
                highest > lowest
            }
            Hit::Thing(id) => {
                let thing = &world.things[id];
                let spared = spares_friends && thing.is_friend() && !thing.counts_as_player();
                if id == shooter || !thing.has(ThingFlags::SHOOTABLE) || spared {
                    return true;
                }
                let (feet, head) = world.aim.slopes_to(thing, intercept.fraction);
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

    /// The passes that autoaim makes. MBF first skips friends, and aims at them only if that finds nothing.
    fn aim_passes(&self) -> impl Iterator<Item = Friends> + use<> {
        [Friends::Spared, Friends::Included].into_iter().skip(usize::from(!self.compat.mbf_things))
    }

    /// Aims along `angle`, at a friend only if there is no other target.
    pub(crate) fn aim_at_enemy(&mut self, shooter: ThingId, angle: Angle, range: Fixed) -> Fixed {
        let found = self.aim_passes().find_map(|friends| {
            let slope = self.aim_line_attack(shooter, angle, range, friends);
            self.aim.target.map(|_| slope)
        });
        found.unwrap_or(Fixed::ZERO)
    }

    /// Autoaim for a player's missile, which also tries a little to each side. Returns the angle and slope to
    /// fire at.
    pub(crate) fn autoaim(&mut self, shooter: ThingId) -> (Angle, Fixed) {
        let facing = self.things[shooter].angle;
        let mut angle = facing;
        for friends in self.aim_passes() {
            for swing in [Angle::ZERO, AUTOAIM_SWING, -AUTOAIM_SWING * 2] {
                angle += swing;
                let slope = self.aim_line_attack(shooter, angle, AUTOAIM_RANGE, friends);
                if self.aim.target.is_some() {
                    return (angle, slope);
                }
            }
            angle = facing;
        }
        (facing, Fixed::ZERO)
    }

    /// Autoaim for a player's bullets. Unlike [`Self::autoaim`], MBF's second pass starts from the angle at
    /// which the first ended.
    #[doc(alias = "P_BulletSlope")]
    pub(crate) fn aim_bullets(&mut self, shooter: ThingId) {
        let mut angle = self.things[shooter].angle;
        for friends in self.aim_passes() {
            for swing in [Angle::ZERO, AUTOAIM_SWING, -AUTOAIM_SWING * 2] {
                angle += swing;
                self.aim.bullet_slope = self.aim_line_attack(shooter, angle, AUTOAIM_RANGE, friends);
                if self.aim.target.is_some() {
                    return;
                }
            }
        }
    }

    /// Makes a hitscan attack: a bullet or a melee blow.
    #[doc(alias = "P_LineAttack")]
    pub(crate) fn line_attack(
        &mut self,
        shooter: ThingId,
        angle: Angle,
        range: Fixed,
        slope: Fixed,
        damage: i32,
    ) {
        let (from, to) = self.begin_shot(shooter, angle, range);
        self.aim.slope = slope;
        self.aim.damage = damage;
        self.traverse_path(from, to, PathTargets::LinesAndThings, |world, intercept| match intercept.hit {
            Hit::Line(line) => world.shot_passes_line(line, intercept.fraction),
            Hit::Thing(thing) => world.shot_passes_thing(thing, intercept.fraction),
        });
    }

    /// Triggers a gun line, and spawns a puff if the line stops the shot. Returns whether the shot continues.
    fn shot_passes_line(&mut self, id: LineId, fraction: Fixed) -> bool {
        if self.lines[id].special != 0 {
            self.shoot_line(id, self.aim.shooter);
        }
        if let Some(opening) = self.opening_for_shot(id) {
            let (aim, (floor_steps, ceiling_steps)) = (&self.aim, self.height_changes_at(id));
            if (!floor_steps || aim.slope_to(opening.bottom, fraction) <= aim.slope)
                && (!ceiling_steps || aim.slope_to(opening.top, fraction) >= aim.slope)
            {
                return true;
            }
        }

        let (position, z) = self.impact_point(fraction, PUFF_SETBACK);
        let line = &self.level.lines[id];
        let above = |sector| z > self.sectors[sector].ceiling_height;
        let between_skies = |back| self.has_sky(back) && (self.compat.sky_swallows_walls || above(back));
        if !(self.has_sky(line.front) && (above(line.front) || line.back.is_some_and(between_skies))) {
            self.spawn_puff(position, z);
        }
        false
    }

    /// Hurts a thing if the shot hits it. Returns whether the shot continues.
    fn shot_passes_thing(&mut self, id: ThingId, fraction: Fixed) -> bool {
        let thing = &self.things[id];
        if id == self.aim.shooter || !thing.has(ThingFlags::SHOOTABLE) {
            return true;
        }
        let (feet, head) = self.aim.slopes_to(thing, fraction);
        if !(feet..=head).contains(&self.aim.slope) {
            return true;
        }

        let (position, z) = self.impact_point(fraction, BLOOD_SETBACK);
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

    fn impact_point(&self, fraction: Fixed, setback: Fixed) -> (Point, Fixed) {
        let fraction = fraction - setback / self.aim.range;
        (self.path.ray.at(fraction), self.aim.z + self.aim.slope * (fraction * self.aim.range))
    }

    /// The opening that a shot must pass through. A line that is flagged two-sided but has no back gets the
    /// last opening that was worked out, as the original's globals still hold it.
    fn opening_for_shot(&mut self, line: LineId) -> Option<Opening> {
        self.level.lines[line]
            .has(LineFlags::TWO_SIDED)
            .then(|| self.opening(line).unwrap_or(self.probe.opening))
    }

    /// Whether the floor and the ceiling, in that order, change height across a line.
    fn height_changes_at(&self, line: LineId) -> (bool, bool) {
        let line = &self.level.lines[line];
        line.back.map_or((true, true), |back| {
            let (front, back) = (&self.sectors[line.front], &self.sectors[back]);
            (front.floor_height != back.floor_height, front.ceiling_height != back.ceiling_height)
        })
    }
}
