//! Melt, crossfade and burn transitions between two textures, for any wgpu program.
//!
//! A [`Wipe`] is one transition's plan, and has no clock: ask a [`Wiper`] to draw it at any step,
//! whole or not, at any size. The styles are made for 35 steps a second.
//!
//! ```no_run
//! # use smelt_wipe::{Pictures, Style, Wipe, Wiper};
//! # fn show(device: &wgpu::Device, queue: &wgpu::Queue, [old, new, target]: [&wgpu::TextureView; 3]) {
//! let mut wiper = Wiper::new(device, queue, wgpu::TextureFormat::Rgba8Unorm);
//! let wipe = Wipe::new(Style::Melt, 1993);
//! for step in 1..=wipe.steps() {
//!     wiper.draw(&wipe, step as f32, &Pictures { old, new, target, pixel_aspect: 1.0 });
//! }
//! # }
//! ```

mod burn;
mod cover;
mod melt;
mod style;
mod wiper;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use burn::Burn;
use melt::Melt;
pub use style::{Style, UnknownStyle};
pub use wiper::{Pictures, Wiper};

/// Unlike rand's standard generators, a named one gives the same numbers on every platform for ever.
type Random = Xoshiro256PlusPlus;

const CROSSFADE_STEPS: u32 = 32;

/// One transition, with all that is random about it settled.
#[derive(Clone, Debug)]
pub struct Wipe(Plan);

#[derive(Clone, Debug)]
enum Plan {
    Melt(Melt),
    Crossfade,
    Burn(Burn),
    Cut,
}

impl Wipe {
    /// The same seed always gives the same transition.
    pub fn new(style: Style, seed: u64) -> Self {
        let mut random = Random::seed_from_u64(seed);
        Self(match style {
            Style::Melt => Plan::Melt(Melt::random(&mut random)),
            Style::Crossfade => Plan::Crossfade,
            Style::Burn => Plan::Burn(Burn::new(&mut random)),
            Style::None => Plan::Cut,
        })
    }

    /// A melt whose 160 columns, from the left, wait these many steps before they fall.
    pub fn melt_with_delays(delays: &[u8; melt::COLUMNS]) -> Self {
        Self(Plan::Melt(Melt::new(delays, &mut Random::seed_from_u64(0))))
    }

    /// How long it lasts, at any size. Step 0 is the old picture, and this step is the new one alone.
    pub fn steps(&self) -> u32 {
        match &self.0 {
            Plan::Melt(melt) => melt.steps(),
            Plan::Crossfade => CROSSFADE_STEPS,
            Plan::Burn(_) => burn::STEPS,
            Plan::Cut => 0,
        }
    }
}
