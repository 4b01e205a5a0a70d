//! The plan of one transition: which wipe, how long, and all that is random about it.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::melt::{self, Melt};
use crate::shader::{Contract, Shader};
use crate::{BuiltInWipe, Parameters, ShaderError, Style, recipe};

/// The speed that wipes are made for: a step to each of Doom's tics.
pub const STEPS_PER_SECOND: u32 = 35;

/// Unlike rand's standard generators, a named one gives the same numbers on every platform for ever.
pub(crate) type Random = Xoshiro256PlusPlus;

/// A wipe's file, compiled. Clones share it, and its pipeline.
#[derive(Clone, Debug)]
pub struct WipeShader(Arc<Shader>);

impl WipeShader {
    /// Compiles the text of a wipe's file, which needs no GPU. The end of `file_name` gives the language:
    /// `.wgsl`, or `.glsl` for the gl-transitions form. Errors begin with that name.
    pub fn compile(file_name: &str, text: &str, parameters: &Parameters) -> Result<Self, ShaderError> {
        Shader::compile(Contract::Wipe, file_name, text, parameters).map(Self)
    }

    /// How long it lasts: what the file states, or else a second.
    pub fn steps(&self) -> u32 {
        self.0.steps.unwrap_or(STEPS_PER_SECOND)
    }
}

/// One transition, with all that is random about it settled. The same seed always gives the same one.
#[derive(Clone, Debug)]
pub struct Wipe {
    pub(crate) effect: Effect,
    steps: u32,
    /// A shader can use the melt's columns, and the melt stands in for a shader that cannot run.
    pub(crate) melt: Melt,
    /// From 0 up to 1.
    pub(crate) seed: f32,
}

#[derive(Clone, Debug)]
pub(crate) enum Effect {
    Melt,
    Crossfade,
    Burn,
    Doom64,
    Fizzle,
    Fade,
    Cut,
    Shader(Arc<Shader>),
}

impl Wipe {
    /// As [`Wipe::built_in`].
    pub fn new(style: Style, seed: u64) -> Self {
        Self::built_in(style.into(), seed)
    }

    /// One of the built-in wipes.
    pub fn built_in(which: BuiltInWipe, seed: u64) -> Self {
        let mut random = Random::seed_from_u64(seed);
        let melt = Melt::random(&mut random);
        let (effect, steps) = match which {
            BuiltInWipe::Melt => (Effect::Melt, melt.steps()),
            BuiltInWipe::Crossfade => (Effect::Crossfade, 32),
            BuiltInWipe::Burn => (Effect::Burn, 33),
            BuiltInWipe::Doom64 => (Effect::Doom64, recipe::DOOM_64_STEPS),
            BuiltInWipe::Fizzle => (Effect::Fizzle, 35),
            BuiltInWipe::Fade => (Effect::Fade, 32),
            BuiltInWipe::None => (Effect::Cut, 0),
            BuiltInWipe::Random => {
                let moves = |one: &&BuiltInWipe| !matches!(one, BuiltInWipe::Random | BuiltInWipe::None);
                let moving: Vec<_> = BuiltInWipe::ALL.iter().filter(moves).collect();
                return Self::built_in(*moving[usize::from(random.random::<u16>()) % moving.len()], seed);
            }
        };
        Self { effect, steps, melt, seed: random.random() }
    }

    /// A wipe from a file.
    pub fn from_shader(shader: &WipeShader, seed: u64) -> Self {
        let effect = Effect::Shader(shader.0.clone());
        Self { effect, steps: shader.steps(), ..Self::built_in(BuiltInWipe::Melt, seed) }
    }

    /// A melt whose 160 columns, from the left, wait these many steps before they fall.
    pub fn melt_with_delays(delays: &[u8; melt::COLUMNS]) -> Self {
        let melt = Melt::new(delays, &mut Random::seed_from_u64(0));
        Self { effect: Effect::Melt, steps: melt.steps(), melt, seed: 0.0 }
    }

    /// How long it lasts, at any size. Step 0 is the old picture, and this step is the new one alone.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// The progress, from 0 to 1, after `step` steps: step k of n is at k/n.
    pub fn progress(&self, step: f32) -> f32 {
        if self.steps == 0 { 1.0 } else { (step / self.steps as f32).clamp(0.0, 1.0) }
    }
}
