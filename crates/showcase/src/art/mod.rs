//! Paints the textures, flats, sprites and screens. `assets/showcase/README.md` lists the words.

mod brush;
mod canvas;
mod font;
mod select;

use std::collections::HashMap;

use smelt_author::{Image, Wad};
use smelt_wad::{AnimationEntry, Flats, Surface, SwitchEntry};

use crate::palette::Ramps;
use crate::script::Script;
use canvas::{Canvas, Quantiser};
use font::Font;

/// SWITCHES' number for a switch that every game has.
const EVERY_GAME: i16 = 1;

/// What a picture is painted for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Texture,
    Flat,
    Sprite {
        anchor: (i16, i16),
    },
    Screen {
        anchor: (i16, i16),
    },
    /// Only to be pasted into others.
    Swatch,
}

/// What the words of a picture can refer to.
struct Studio<'a> {
    ramps: &'a Ramps,
    font: Font,
    finished: HashMap<String, Canvas>,
}

pub(crate) fn add(
    mut wad: Wad,
    ramps: &Ramps,
    font: Script,
    scripts: impl IntoIterator<Item = Script>,
) -> Wad {
    let mut studio = Studio { ramps, font: Font::read(font), finished: HashMap::new() };
    let mut quantiser = Quantiser::new(&ramps.palette);
    let (mut animations, mut switches) = (Vec::new(), Vec::new());
    for mut script in scripts {
        while let Some(command) = script.command() {
            if command == "switch" {
                switches.push(SwitchEntry {
                    off: script.word().into(),
                    on: script.word().into(),
                    game: EVERY_GAME,
                });
                continue;
            }
            let sheet = Sheet::read(command, &mut script);
            animations.extend(sheet.animation());
            for frame in 0..sheet.frames {
                let (name, canvas) = (sheet.frame_name(frame), sheet.paint(frame, &studio));
                wad = sheet.purpose.add(wad, &name, || quantiser.image(&canvas));
                if frame == 0 {
                    studio.finished.insert(name, canvas);
                }
            }
        }
    }
    wad.animated(&animations).switches(&switches)
}

impl Purpose {
    fn add(self, wad: Wad, name: &str, image: impl FnOnce() -> Image) -> Wad {
        match self {
            Self::Texture => wad.texture(name, &image()),
            Self::Flat => wad.flat(name, &image()),
            Self::Sprite { anchor: (x, y) } => wad.sprite(name, &image().anchored(x, y)),
            Self::Screen { anchor: (x, y) } => wad.picture(name, &image().anchored(x, y)),
            Self::Swatch => wad,
        }
    }
}

/// One picture, or all the frames of a moving one.
struct Sheet {
    purpose: Purpose,
    name: &'static str,
    size: [usize; 2],
    frames: usize,
    tics_per_frame: i32,
    strokes: Script,
}

impl Sheet {
    fn read(mut command: &str, script: &mut Script) -> Self {
        let (mut frames, mut tics_per_frame) = (1, 0);
        if command == "frames" {
            (frames, tics_per_frame, command) = (script.number(), script.number(), script.word());
        }
        let name = script.word();
        let size = if command == "flat" { [Flats::SIDE; 2] } else { [script.number(), script.number()] };
        let purpose = match command {
            "texture" => Purpose::Texture,
            "flat" => Purpose::Flat,
            "sprite" => Purpose::Sprite { anchor: (script.number(), script.number()) },
            "screen" => Purpose::Screen { anchor: (script.number(), script.number()) },
            "swatch" => Purpose::Swatch,
            _ => script.fail("texture, flat, sprite, screen or swatch"),
        };
        Self { purpose, name, size, frames, tics_per_frame, strokes: script.until("done") }
    }

    fn frame_name(&self, frame: usize) -> String {
        match self.purpose {
            _ if self.frames == 1 => self.name.to_owned(),
            Purpose::Sprite { .. } => format!("{}{}0", self.name, char::from(b'A' + frame as u8)),
            _ => format!("{}{}", self.name, frame + 1),
        }
    }

    fn animation(&self) -> Option<AnimationEntry> {
        let surface = match self.purpose {
            Purpose::Texture => Surface::Wall,
            Purpose::Flat => Surface::Flat,
            _ => return None,
        };
        let [first, last] = [0, self.frames - 1].map(|frame| self.frame_name(frame).into());
        (self.frames > 1).then_some(AnimationEntry { surface, first, last, speed: self.tics_per_frame })
    }

    fn paint(&self, frame: usize, studio: &Studio) -> Canvas {
        let mut canvas = Canvas::new(self.size);
        let mut selection = select::Selection::new(&canvas, frame as f32 / self.frames as f32);
        let mut script = self.strokes.clone();
        while let Some(command) = script.command() {
            if !selection.obey(command, &mut script, &studio.font) {
                brush::obey(command, &mut script, studio, &mut selection, &mut canvas);
            }
        }
        canvas
    }
}
