//! Sound effects and music to samples. It knows nothing of the game.
//!
//! A [`Mixer`] lives with the game, and decides what is heard and how loud. It sends its decisions to an
//! [`Output`], which a sound card's callback or a recorder reads. Each song is decoded or synthesized on
//! a thread of its own, a little ahead of the output, unless the mixer is [threadless](Mixer::threadless).

mod ambience;
mod clip;
mod decoder;
mod device;
mod error;
mod mixer;
mod music;
mod output;
mod resample;
mod space;

pub use ambience::AmbientSource;
pub use clip::Clip;
pub use device::{DeviceChoice, DeviceReport};
pub use error::Unplayable;
pub use mixer::{Effect, Mixer};
pub use music::{Instruments, Song};
pub use output::{Output, SongState};
pub use space::{Listener, Position};

/// Frames a second, of everything that is mixed.
pub const SAMPLE_RATE: u32 = 48_000;

/// A left and a right sample, each from -1 to 1.
pub type Frame = [f32; 2];

const SILENCE: Frame = [0.0; 2];

/// A frame of 16-bit samples, or of sums of them.
fn frame_of(samples: (impl Into<i32>, impl Into<i32>)) -> Frame {
    [samples.0.into(), samples.1.into()].map(|sample| sample as f32 / 32768.0)
}
