//! Which fragment shaders draw a built-in wipe at some progress, and where.
//!
//! On a software adapter, reading a picture is most of what a pixel costs. So the target is cut into
//! bands, most of which read one picture, and what is costly but smooth is drawn small first.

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
    pub(crate) draft: Option<Draft>,
    /// What draws each band and where the band ends, from 0 at the top to 1 at the bottom.
    pub(crate) bands: Vec<(Entry, f32)>,
    /// What the shaders get as their progress. Each part of a wipe in two parts goes from 0 to 1.
    pub(crate) progress: f32,
}

/// What is drawn on a small texture first, for the bands to read, and between which heights.
#[derive(Clone, Copy)]
pub(crate) struct Draft {
    pub(crate) entry: Entry,
    pub(crate) top: f32,
    pub(crate) bottom: f32,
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
        Self { draft: None, bands: vec![(entry, 1.0)], progress }
    }

    fn melt(progress: f32, offsets: &Offsets) -> Self {
        let [least, most] =
            offsets.iter().fold([1.0f32, 0.0], |[least, most], &at| [least.min(at), most.max(at)]);
        Self {
            draft: None,
            bands: vec![("only_new", least), ("melt_edge", most), ("melt_body", 1.0)],
            progress,
        }
    }

    fn burn(progress: f32) -> Self {
        // As in `burn.wgsl`.
        const RAGGED: f32 = 0.1;
        const FLAME_HEIGHT: f32 = 0.34;
        const REACH: f32 = 0.1;
        // Embers, and the draft's filtering, spread the edge by this much.
        const BLUR: f32 = 0.02;
        let level = -RAGGED + progress * (1.0 + 2.0 * RAGGED + REACH / 2.0);
        let [top, edge, bottom] =
            [RAGGED + FLAME_HEIGHT, RAGGED + BLUR, -RAGGED - REACH].map(|above| 1.0 - (level + above));
        let bands = vec![("only_old", top), ("burn_flames", edge), ("burn_edge", bottom), ("only_new", 1.0)];
        Self { draft: Some(Draft { entry: "kindle", top, bottom }), bands, progress }
    }

    fn smear(progress: f32) -> Self {
        let entry = if progress < SHARP_UNTIL { "smear_start" } else { "smear_rest" };
        Self { draft: Some(Draft { entry: "smear", top: 0.0, bottom: 1.0 }), ..Self::whole(entry, progress) }
    }
}
