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
    /// Whether the IWAD alone has the same cycle.
    pub stock: bool,
    /// Whether no file has either end. Tables list the cycles of every game, so that is no fault.
    #[serde(skip)]
    pub is_unused: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Frame {
    pub name: String,
    pub file: String,
}

impl Animation {
    /// A TEXTURE1 lump is the source of every wall, the IWAD's included, so only a flat's file tells anything.
    fn is_same_as(&self, other: &Self) -> bool {
        let is_same_frame =
            |(a, b): (&Frame, &Frame)| a.name == b.name && (self.surface == "wall" || a.file == b.file);
        (self.surface, self.tics_per_frame, self.frames.len())
            == (other.surface, other.tics_per_frame, other.frames.len())
            && self.frames.iter().zip(&other.frames).all(is_same_frame)
    }
}

/// The cycles in the table's order, then an ANIMATED lump's entries that lack their first frame.
pub(crate) fn list(files: &Files) -> Vec<Animation> {
    let (mut animations, stock) = (describe_all(files), files.iwad.as_deref().map(describe_all));
    for animation in &mut animations {
        animation.stock =
            stock.as_ref().is_none_or(|stock| stock.iter().any(|other| animation.is_same_as(other)));
    }
    animations
}

fn describe_all(files: &Files) -> Vec<Animation> {
    let Some(art) = &files.art else { return Vec::new() };
    let animations = Animations::new(&files.resources, &art.textures, &art.flats, &files.definitions);
    let found = animations.list().iter().map(|animation| describe(animation, files, art));

    // No game has all of the built-in cycles, but a mapper's own table deserves an account of each entry.
    let own_table = files.resources.lump("ANIMATED").map(parse_animated).unwrap_or_default();
    let absent = own_table.into_iter().filter(|entry| !art.has(entry.surface, entry.first));
    let absent = absent.map(|entry| specials::Animation { entry, frames: Err(CycleError::NoFirst.into()) });
    found.chain(absent.map(|animation| describe(&animation, files, art))).collect()
}

fn describe(animation: &specials::Animation, files: &Files, art: &Art) -> Animation {
    let Art { textures, flats, .. } = art;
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
        stock: false,
        is_unused: !art.has(surface, first) && !art.has(surface, last),
        broken: animation.frames.as_ref().err().map(ToString::to_string),
        warning: is_patched.then_some(
            "a file replaces frames without holding both ends in order; other ports may stop or show other pictures",
        ),
    }
}
