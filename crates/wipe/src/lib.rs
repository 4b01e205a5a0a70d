#![doc = include_str!("../README.md")]

/// The text of a file in `shaders/wipe`. `build.rs` finds the folder.
macro_rules! shader_text {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("SMELT_WIPE_SHADERS"), "/", $name))
    };
}

mod built_in;
mod cover;
mod filter;
mod melt;
mod pipelines;
mod recipe;
mod shader;
mod style;
mod wipe;
mod wiper;

pub use built_in::{BuiltInFilter, BuiltInWipe, UnknownName};
pub use filter::{Filter, Filterer};
pub use shader::{MAX_SHADER_BYTES, Parameter, Parameters, ShaderError};
pub use style::{Style, UnknownStyle};
pub use wipe::{STEPS_PER_SECOND, Wipe, WipeShader};
pub use wiper::{Pictures, Wiper};
