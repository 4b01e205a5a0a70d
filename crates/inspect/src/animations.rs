//! Every animation cycle, with the file that each frame comes from.

use serde::Serialize;
use smelt_sim::specials::{self, Animations, Frames};
use smelt_wad::{AnimationEntry, CycleError, LumpId, LumpName, Surface, parse_animated};

use crate::files::{Art, Files};

#[derive(Debug, Serialize)]
pub(crate) struct Animation {
    /// `flat` or `wall`.
    pub surface: &'static str,
    pub first: String,
    pub last: String,
    pub tics_per_frame: i32,
    pub swirls: bool,
    pub frames: Vec<Frame>,
    /// Why it stands still.
    pub broken: Option<String>,
    pub warning: Option<&'static str>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Frame {
    pub name: String,
    pub file: String,
}

/// The cycles in the table's order, then an ANIMATED lump's entries that lack their first frame.
pub(crate) fn list(files: &Files, art: &Art) -> Vec<Animation> {
    let animations = Animations::new(&files.resources, &art.textures, &art.flats, &files.definitions);
    let found = animations.list().iter().map(|animation| describe(animation, files, art));

    // No game has all of the built-in cycles, but a mapper's own table deserves an account of each entry.
    let own_table = files.resources.lump("ANIMATED").map(parse_animated).unwrap_or_default();
    let has_first = |entry: &AnimationEntry| match entry.surface {
        Surface::Flat => art.flats.id(entry.first).is_some(),
        Surface::Wall => art.textures.id(entry.first).is_some(),
    };
    let absent = own_table.into_iter().filter(|entry| !has_first(entry));
    let absent = absent.map(|entry| specials::Animation { entry, frames: Err(CycleError::NoFirst.into()) });
    found.chain(absent.map(|animation| describe(&animation, files, art))).collect()
}

fn describe(animation: &specials::Animation, files: &Files, Art { textures, flats }: &Art) -> Animation {
    let frame = |name: LumpName, source: Option<LumpId>| Frame {
        name: name.to_string(),
        file: source.map(|lump| files.resources.get(lump).archive().name().to_owned()).unwrap_or_default(),
    };
    let (frames, is_patched) = match &animation.frames {
        Ok(Frames::Flats(cycle)) => {
            (cycle.frames.iter().map(|&id| frame(flats.name(id), flats.source(id))).collect(), cycle.patched)
        }
        Ok(Frames::Textures(cycle)) => (
            cycle.frames.iter().map(|&id| frame(textures.name(id), Some(textures.source(id)))).collect(),
            cycle.patched,
        ),
        Err(_) => (Vec::new(), false),
    };
    let AnimationEntry { surface, first, last, speed } = animation.entry;
    Animation {
        surface: if surface == Surface::Flat { "flat" } else { "wall" },
        first: first.to_string(),
        last: last.to_string(),
        tics_per_frame: speed,
        swirls: animation.frames.is_ok() && animation.swirls(),
        frames,
        broken: animation.frames.as_ref().err().map(ToString::to_string),
        warning: is_patched.then_some(
            "a file replaces frames without holding both ends in order; other ports may stop or show other pictures",
        ),
    }
}
