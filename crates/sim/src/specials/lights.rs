//! Sector lights: those that flicker, blink and glow, and those that lines set.

use serde::{Deserialize, Serialize};
use smelt_units::{Fixed, SectorId, define_id};

use super::{SpecialId, Tag, line_type::LightAction};
use crate::{World, random::RandomClass, world::Thinker};

define_id!(pub(crate) LightId);

/// The tics for which a strobe stays bright, and for which fast and slow strobes stay dark.
const STROBE_BRIGHT: u8 = 5;
pub(super) const FAST_STROBE: u8 = 15;
pub(super) const SLOW_STROBE: u8 = 35;

const GLOW_STEP: i16 = 8;
const FIRE_STEP: i16 = 16;
const FIRE_TICS: u8 = 4;

/// How a light changes by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Pattern {
    Flicker,
    Strobe { dark_tics: u8, in_step: bool },
    Glow { rising: bool },
    Fire,
}

/// A light effect. It never ends, and a sector can have several.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Light {
    pub sector: SectorId,
    pub(super) pattern: Pattern,
    pub(super) dark: i16,
    pub(super) bright: i16,
    /// Tics until the next change.
    pub(super) tics: u8,
}

impl World {
    pub(super) fn add_light(&mut self, sector: SectorId, pattern: Pattern) {
        let (bright, darkest) = (self.sectors[sector].light, self.darkest_around(sector));
        let dark = match pattern {
            Pattern::Strobe { .. } if darkest == bright => 0,
            Pattern::Fire => darkest.wrapping_add(FIRE_STEP),
            _ => darkest,
        };
        let tics = match pattern {
            Pattern::Flicker => self.flicker_tics(true),
            Pattern::Strobe { in_step: false, .. } => self.random_for_light(7) + 1,
            Pattern::Strobe { .. } | Pattern::Glow { .. } => 1,
            Pattern::Fire => FIRE_TICS,
        };
        self.sectors[sector].kind.clear_doom_part();
        let id = self.specials.lights.push(Light { sector, pattern, dark, bright, tics });
        self.thinkers.push(Thinker::Special(SpecialId::Light(id)));
    }

    #[inline]
    pub(super) fn run_light(&mut self, id: LightId) {
        let light = &mut self.specials.lights[id];
        if light.tics > 1 {
            light.tics -= 1;
        } else {
            self.change_light(id);
        }
    }

    fn change_light(&mut self, id: LightId) {
        let Light { sector, pattern, dark, bright, .. } = self.specials.lights[id];
        let now = self.sectors[sector].light;
        let (next, tics) = match pattern {
            Pattern::Flicker if now == bright => (dark, self.flicker_tics(false)),
            Pattern::Flicker => (bright, self.flicker_tics(true)),
            Pattern::Strobe { .. } if now == dark => (bright, STROBE_BRIGHT),
            Pattern::Strobe { dark_tics, .. } => (dark, dark_tics),
            Pattern::Glow { rising } => {
                let next = now.wrapping_add(if rising { GLOW_STEP } else { -GLOW_STEP });
                let turns = if rising { next >= bright } else { next <= dark };
                self.specials.lights[id].pattern = Pattern::Glow { rising: rising != turns };
                (if turns { now } else { next }, 1)
            }
            Pattern::Fire => {
                let dip = i16::from(self.random_for_light(3)) * FIRE_STEP;
                (if now.saturating_sub(dip) < dark { dark } else { bright.wrapping_sub(dip) }, FIRE_TICS)
            }
        };
        self.sectors[sector].light = next;
        self.specials.lights[id].tics = tics;
    }

    /// The tics until a flickering light changes. Doom masks the random number with 64 instead of 63, so the
    /// light stays bright for either 1 tic or 65.
    fn flicker_tics(&mut self, bright: bool) -> u8 {
        self.random_for_light(if bright { 64 } else { 7 }) + 1
    }

    fn random_for_light(&mut self, mask: u8) -> u8 {
        self.next_random(RandomClass::Lights) as u8 & mask
    }

    pub(super) fn switch_lights(&mut self, sectors: &[SectorId], mut action: LightAction) {
        for &sector in sectors {
            match action {
                LightAction::Set(light) => self.sectors[sector].light = light,
                LightAction::DarkestNeighbour => self.sectors[sector].light = self.darkest_around(sector),
                LightAction::BrightestNeighbour => {
                    let light = self.brightest_around(sector);
                    self.sectors[sector].light = light;
                    // Doom searches only for the first tagged sector, and gives that result to the others.
                    if light != 0 && self.compat.specials.doom_searches {
                        action = LightAction::Set(light);
                    }
                }
                LightAction::Strobe => {
                    if self.compat.specials.separate_floor_and_ceiling_movers
                        || !self.specials.movers.is_busy(sector)
                    {
                        self.add_light(sector, Pattern::Strobe { dark_tics: SLOW_STROBE, in_step: false });
                    }
                }
            }
        }
    }

    /// Sets each tagged sector's light between its darkest and its brightest neighbour's. A `share` of 0
    /// gives the darkest.
    #[doc(alias = "EV_LightTurnOnPartway")]
    pub(super) fn blend_lights(&mut self, tag: Tag, share: Fixed) {
        let share = share.clamp(Fixed::ZERO, Fixed::ONE);
        let level = self.level.clone();
        for &sector in level.specials.sectors_tagged(tag) {
            let bright = share * i32::from(self.brightest_around(sector));
            let dark = (Fixed::ONE - share) * i32::from(self.darkest_around(sector));
            self.sectors[sector].light = (bright + dark).to_int() as i16;
        }
    }

    /// The lowest light among a sector and its neighbours.
    fn darkest_around(&self, sector: SectorId) -> i16 {
        self.lights_around(sector).fold(self.sectors[sector].light, i16::min)
    }

    fn brightest_around(&self, sector: SectorId) -> i16 {
        self.lights_around(sector).fold(0, i16::max)
    }

    fn lights_around(&self, sector: SectorId) -> impl Iterator<Item = i16> {
        self.neighbours(sector).map(|other| self.sectors[other].light)
    }
}
