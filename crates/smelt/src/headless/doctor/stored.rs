//! The pictures that a sound adapter draws, and how near to them another must come.

use anyhow::Result;
use smelt_app::decode_png;
use smelt_render::Image;

/// Adapters may round blends and filters differently by this many levels of 255.
const ROUNDING: u8 = 4;
/// They may also put an edge on the other side of a pixel's centre, in this share of the pixels.
const MOST_DIFFERENT: f64 = 0.005;

macro_rules! pictures {
    ($($name:literal)*) => {
        &[$(($name, include_bytes!(concat!("../../../../../assets/doctor/", $name, ".png")))),*]
    };
}

const PICTURES: &[(&str, &[u8])] = pictures!(
    "foundry" "automap" "blends" "crowd"
    "wipe-melt" "wipe-crossfade" "wipe-burn" "wipe-doom64" "wipe-fizzle" "wipe-fade"
    "filter-crt" "filter-sharp" "stretch"
);

pub(super) fn picture(name: &str) -> Option<Result<Image>> {
    PICTURES.iter().find(|(stored, _)| *stored == name).map(|(_, bytes)| decode_png(bytes))
}

/// Shares of the pixels, from 0 to 1.
pub(super) struct Likeness {
    same: f64,
    different: f64,
}

impl Likeness {
    pub(super) fn is_right(&self) -> bool {
        self.different <= MOST_DIFFERENT
    }

    pub(super) fn percent_same(&self) -> f64 {
        100.0 * self.same
    }
}

pub(super) fn compare(drawn: &Image, stored: &Image) -> Likeness {
    if (drawn.width, drawn.height) != (stored.width, stored.height) {
        return Likeness { same: 0.0, different: 1.0 };
    }
    let pairs = drawn.rgba.chunks(4).zip(stored.rgba.chunks(4));
    let differences =
        pairs.map(|(one, other)| one.iter().zip(other).fold(0, |most, (a, &b)| a.abs_diff(b).max(most)));
    let share = |count: usize| count as f64 / differences.len() as f64;
    Likeness {
        same: share(differences.clone().filter(|&difference| difference == 0).count()),
        different: share(differences.clone().filter(|&difference| difference > ROUNDING).count()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_and_a_few_edges_pass_but_a_patch_of_wrong_pixels_does_not() {
        let stored = picture("foundry").unwrap().unwrap();
        let passes = |pixels: usize, change: u8| {
            let mut drawn = stored.clone();
            drawn.rgba.iter_mut().step_by(4).take(pixels).for_each(|red| *red ^= change);
            compare(&drawn, &stored).is_right()
        };
        assert_eq!([passes(64_000, 3), passes(320, 128), passes(321, 8)], [true, true, false]);
    }
}
