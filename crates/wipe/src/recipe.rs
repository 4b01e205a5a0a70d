//! Which fragment shaders draw a built-in wipe at some progress, and where.
//!
//! On a software adapter, reading a picture is most of what a pixel costs. So the target is cut into
//! bands, most of which read one picture, and what is costly but smooth is drawn small first.

use crate::cover::{Bands, WHOLE};
use crate::melt::Offsets;
use crate::wipe::Effect;

/// Doom 64's 80 steps of smearing and 10 more of fading out, then 8 for the new picture to come up.
pub(crate) const DOOM_64_STEPS: u32 = 98;
const DOOM_64_BLACK: f32 = 90.0 / DOOM_64_STEPS as f32;
/// The part of the smear that still shows the old picture at its own size. As in `built_in.wgsl`.
const SHARP_UNTIL: f32 = 0.1;

/// The name of a fragment shader in `built_in.wgsl` or `burn.wgsl`.
pub(crate) type Entry = &'static str;

pub(crate) struct Recipe {
    /// Draws the middle band on a small texture, for the others to read.
    pub(crate) draft: Option<Entry>,
    /// What draws each band, from the top.
    pub(crate) entries: [Entry; 3],
    pub(crate) bands: Bands,
    /// What the shaders get as their progress. Each part of a wipe in two parts goes from 0 to 1.
    pub(crate) progress: f32,
}

impl Recipe {
    /// A shader wipe gets the melt's recipe, for its first and last pictures and in case it cannot run.
    pub(crate) fn new(effect: &Effect, progress: f32, offsets: &Offsets) -> Self {
        let part = |start: f32, end: f32| (progress - start) / (end - start);
        match effect {
            Effect::Cut => Self::whole("only_new", 1.0),
            _ if progress >= 1.0 => Self::whole("only_new", 1.0),
            _ if progress <= 0.0 => Self::whole("only_old", 0.0),
            Effect::Melt | Effect::Shader(_) => Self::melt(progress, offsets),
            Effect::Crossfade => Self::whole("crossfade", progress),
            Effect::Burn => Self::burn(progress),
            Effect::Doom64 if progress < DOOM_64_BLACK => Self::smear(part(0.0, DOOM_64_BLACK)),
            Effect::Doom64 => Self::whole("fade_in", part(DOOM_64_BLACK, 1.0)),
            Effect::Fizzle => Self::whole("fizzle", progress),
            Effect::Fade if progress < 0.5 => Self::whole("fade_out", part(0.0, 0.5)),
            Effect::Fade => Self::whole("fade_in", part(0.5, 1.0)),
        }
    }

    pub(crate) fn whole(entry: Entry, progress: f32) -> Self {
        Self { draft: None, entries: [entry; 3], bands: WHOLE, progress }
    }

    fn melt(progress: f32, offsets: &Offsets) -> Self {
        let bands = offsets.iter().fold([1.0f32, 0.0], |[least, most], &at| [least.min(at), most.max(at)]);
        Self { draft: None, entries: ["only_new", "melt_edge", "melt_body"], bands, progress }
    }

    fn burn(progress: f32) -> Self {
        // As in `burn.wgsl`.
        const RAGGED: f32 = 0.1;
        const FLAME_HEIGHT: f32 = 0.34;
        const REACH: f32 = 0.1;
        let level = -RAGGED + progress * (1.0 + 2.0 * RAGGED + REACH / 2.0);
        let bands = [level + RAGGED + FLAME_HEIGHT, level - RAGGED - REACH].map(|height| 1.0 - height);
        Self { draft: Some("kindle"), entries: ["only_old", "burn", "only_new"], bands, progress }
    }

    fn smear(progress: f32) -> Self {
        let entry = if progress < SHARP_UNTIL { "smear_start" } else { "smear_rest" };
        Self { draft: Some("smear"), ..Self::whole(entry, progress) }
    }
}
