//! The 256 colours that a frame is shown in.

/// One of PLAYPAL's palettes: red, green and blue for each index.
type Rgb256 = [[u8; 3]; 256];

/// What each palette index looks like in this frame, after flashes and gamma.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colors([[u8; 4]; 256]);

impl Colors {
    /// Exactly the colours of `palette`.
    pub fn new(palette: &Rgb256) -> Self {
        Self(palette.map(|[red, green, blue]| [red, green, blue, u8::MAX]))
    }

    /// Moves toward the palette of a flash or tint: not at all at `strength` 0, all the way at 1.
    #[must_use]
    pub fn with_flash(mut self, flash: &Rgb256, strength: f32) -> Self {
        let strength = strength.clamp(0.0, 1.0);
        for (color, flash) in self.0.iter_mut().zip(flash) {
            for (channel, &target) in color.iter_mut().zip(flash) {
                let from = f32::from(*channel);
                *channel = (from + (f32::from(target) - from) * strength).round() as u8;
            }
        }
        self
    }

    /// Brightens the dark colours when `gamma` is above 1, and darkens them when it is below.
    #[must_use]
    pub fn with_gamma(mut self, gamma: f32) -> Self {
        if gamma != 1.0 && gamma > 0.0 {
            for channel in self.0.iter_mut().flat_map(|color| &mut color[..3]) {
                *channel = (255.0 * (f32::from(*channel) / 255.0).powf(gamma.recip())).round() as u8;
            }
        }
        self
    }

    /// Red, green, blue and an opaque alpha for each palette index.
    pub fn rgba(&self) -> &[[u8; 4]; 256] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GREY: Rgb256 = [[64; 3]; 256];
    const RED: Rgb256 = [[255, 0, 0]; 256];

    #[test]
    fn a_flash_can_be_weakened_or_turned_off() {
        let flashed = |strength| Colors::new(&GREY).with_flash(&RED, strength).rgba()[0];
        assert_eq!(flashed(0.0), [64, 64, 64, 255]);
        assert_eq!(flashed(0.5), [160, 32, 32, 255]);
        assert_eq!(flashed(1.0), [255, 0, 0, 255]);
    }

    #[test]
    fn gamma_brightens_greys_and_keeps_black_and_white() {
        assert_eq!(Colors::new(&GREY).with_gamma(2.0).rgba()[0], [128, 128, 128, 255]);
        assert_eq!(Colors::new(&RED).with_gamma(2.0), Colors::new(&RED));
    }
}
