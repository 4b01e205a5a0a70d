//! Which of PLAYPAL's palettes colour a player's view.

use smelt_settings::Settings;
use smelt_sim::{Player, Power};

const REDS: Ramp = Ramp { first: 1, count: 8 };
const GOLDS: Ramp = Ramp { first: 9, count: 4 };
const SUIT_GREEN: usize = 13;

/// The suit's tint blinks for this many last tics.
const SUIT_WARNING_TICS: i32 = 128;

/// A palette to move toward, and how far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Flash {
    pub palette: usize,
    pub strength: f32,
}

impl Flash {
    /// Chex Quest shows slime where Doom shows blood.
    pub(crate) fn green_for_red(self) -> Self {
        let is_red = (REDS.first..REDS.first + REDS.count).contains(&self.palette);
        if is_red { Self { palette: SUIT_GREEN, ..self } } else { self }
    }
}

/// Palettes of one colour, from the faintest.
struct Ramp {
    first: usize,
    count: usize,
}

impl Ramp {
    /// The faintest is never reached, as in the original.
    fn palette(&self, count: i32) -> Option<usize> {
        (count > 0).then(|| self.first + (count as usize).div_ceil(8).min(self.count - 1))
    }
}

/// The flashes and tints in effect, to be applied in order. At full strength the last hides the others,
/// as in the original. A weakened one lets them through, so that it makes no flicker of its own.
#[doc(alias = "ST_doPaletteStuff")]
pub(crate) fn flashes(player: &Player, settings: &Settings) -> impl Iterator<Item = Flash> {
    let (suit, berserk) =
        (player.powers[Power::RadiationSuit as usize], player.powers[Power::Berserk as usize]);
    let suit = (!(0..=SUIT_WARNING_TICS).contains(&suit) || suit & 8 != 0).then_some(SUIT_GREEN);
    let berserk = REDS.palette(if berserk > 0 { 12 - berserk / 64 } else { 0 });
    let mut reds =
        [(berserk, settings.tint_strength), (REDS.palette(player.damage_count), settings.flash_strength)];
    reds.sort_by_key(|&(palette, _)| palette);
    let layers =
        [(suit, settings.tint_strength), (GOLDS.palette(player.bonus_count), settings.flash_strength)];
    let flash = |(palette, percent): (Option<usize>, u32)| {
        Some(Flash { palette: palette?, strength: percent as f32 / 100.0 })
    };
    layers.into_iter().chain(reds).filter_map(flash)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn player(damage: i32, bonus: i32, berserk: i32, suit: i32) -> Player {
        let mut player = Player::new(true);
        (player.damage_count, player.bonus_count) = (damage, bonus);
        player.powers[Power::Berserk as usize] = berserk;
        player.powers[Power::RadiationSuit as usize] = suit;
        player
    }

    #[test]
    fn at_full_strength_the_palette_is_the_originals() {
        for (player, palette) in [
            (player(0, 0, 0, 0), None),
            (player(1, 6, 0, 500), Some(2)),
            (player(100, 0, 1, 0), Some(8)),
            (player(1, 0, 1, 0), Some(3)),
            (player(0, 6, 768, 500), Some(10)),
            (player(0, 99, 0, 0), Some(12)),
            (player(0, 0, 0, 120), Some(13)),
            (player(0, 0, 0, 119), None),
        ] {
            assert_eq!(flashes(&player, &Settings::default()).last().map(|flash| flash.palette), palette);
        }
    }

    #[test]
    fn with_flashes_off_a_blow_does_not_interrupt_the_suits_tint() {
        let settings = Settings { flash_strength: 0, tint_strength: 50, ..Settings::default() };
        let shown: Vec<_> =
            flashes(&player(50, 0, 0, 500), &settings).filter(|flash| flash.strength > 0.0).collect();
        assert_eq!(shown, [Flash { palette: SUIT_GREEN, strength: 0.5 }]);
    }
}
