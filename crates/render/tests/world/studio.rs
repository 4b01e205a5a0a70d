//! A level and a renderer to photograph it with.
//!
//! In most maps the player stands at the origin and faces east, with their eyes 41 units up.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use smelt_author::{Hue, Image, Plan, Wad, minimal_palette};
use smelt_defs::{GameMode, MapId, Patcher};
use smelt_render::{AdapterChoice, Colors, Frame, Gpu, Preparation, View, WorldRenderer};
use smelt_sim::{Assets, Complevel, Level, Multiplayer, Party, Player, PlayerId, Rules, TicCommand, World};
use smelt_testkit::Screenshot;
use smelt_wad::Map;

/// Editor numbers of things that [`art`] has pictures for.
pub(crate) const BARREL: i16 = 2035;
pub(crate) const REVENANT: i16 = 66;
pub(crate) const SPECTRE: i16 = 58;
pub(crate) const POOL_OF_BLOOD: i16 = 24;

pub(crate) fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless(&AdapterChoice::Software).unwrap());
    &GPU
}

/// A rectangle with its corners cut off, brighter to the right and banded from top to bottom.
pub(crate) fn figure(hue: Hue, width: usize, height: usize) -> Image {
    Image::from_fn(width, height, |x, y| {
        let from_corner = x.min(width - 1 - x) + y.min(height - 1 - y);
        (from_corner >= 4).then(|| hue.shade(16 + x * 8 / width + y / 4 % 2 * 7))
    })
}

/// The minimal IWAD, with sprites.
pub(crate) fn art() -> Wad {
    let sprites = [
        ("BAR1", figure(Hue::Red, 24, 32).standing()),
        ("SKEL", figure(Hue::Magenta, 32, 88).standing()),
        ("SARG", figure(Hue::Cyan, 48, 56).standing()),
        ("PLAY", figure(Hue::Green, 28, 56).standing()),
        ("POL5", figure(Hue::Red, 48, 16).anchored(24, 4)),
    ];
    sprites.into_iter().fold(Wad::minimal(), |wad, (name, image)| {
        wad.sprite(format!("{name}A0"), &image).sprite(format!("{name}B0"), &image)
    })
}

/// The same, and a pistol in the player's hand.
pub(crate) fn armed() -> Wad {
    art().sprite("PISGA0", &figure(Hue::Cyan, 40, 60).anchored(-140, -108))
}

/// A fully lit room 128 high, from 64 behind the player to 320 ahead, and 160 to each side.
pub(crate) fn hall() -> Plan {
    let mut plan = Plan::new();
    plan.rect((-64, -160), (320, 160)).heights(0, 128).light(255);
    plan.player((0, 0));
    plan
}

pub(crate) struct Studio {
    pub(crate) world: World,
    pub(crate) view: View,
    pub(crate) colors: Colors,
    /// Of the picture taken last.
    pub(crate) preparation: Preparation,
    gpu: Gpu,
    renderer: WorldRenderer,
}

impl Studio {
    /// The map after one tic under MBF's rules, at 320x200.
    pub(crate) fn new(plan: &Plan) -> Self {
        Self::with_art(art(), plan)
    }

    pub(crate) fn with_art(art: Wad, plan: &Plan) -> Self {
        Self::with_rules(art, plan, Complevel::MBF, 1)
    }

    pub(crate) fn with_rules(art: Wad, plan: &Plan, complevel: Complevel, players: usize) -> Self {
        let resources = Arc::new(art.map("MAP01", plan).resources());
        let map = Map::load(&resources, "MAP01").unwrap();
        let mut patcher = Patcher::new();
        patcher.apply_lumps(&resources).unwrap();
        let assets = Assets::new(resources, Arc::new(patcher.finish()), GameMode::Commercial).unwrap();
        let mut rules = Rules::new(complevel, GameMode::Commercial, MapId::FIRST);
        rules.multiplayer = if players > 1 { Multiplayer::Coop } else { Multiplayer::Off };
        let level = Arc::new(Level::new(Arc::new(assets), map, rules));
        let party = Party::new(std::array::from_fn(|seat| seat < players), 1);
        let mut studio = Self {
            world: World::start(level, party, 0).unwrap(),
            view: View::new(PlayerId::Green, 320, 200),
            colors: Colors::new(&minimal_palette().0),
            preparation: Preparation::default(),
            gpu: gpu().clone(),
            renderer: WorldRenderer::new(gpu()),
        };
        studio.wait(1);
        studio
    }

    /// Carries on with the same world on another device.
    pub(crate) fn move_to(&mut self, gpu: &Gpu) {
        (self.gpu, self.renderer) = (gpu.clone(), WorldRenderer::new(gpu));
    }

    pub(crate) fn resize(&mut self, width: u32, height: u32) -> &mut Self {
        (self.view.frame_size, self.view.view_height) = ([width, height], height);
        self
    }

    pub(crate) fn player(&mut self) -> &mut Player {
        &mut self.world.players[PlayerId::Green]
    }

    pub(crate) fn act(&mut self, command: TicCommand) -> &mut Self {
        self.world.tick(&[command; 4], self.world.time).unwrap();
        self
    }

    pub(crate) fn repeat(&mut self, command: TicCommand, tics: u32) -> &mut Self {
        (0..tics).fold(self, |studio, _| studio.act(command))
    }

    pub(crate) fn wait(&mut self, tics: u32) -> &mut Self {
        self.repeat(TicCommand::default(), tics)
    }

    pub(crate) fn renderer(&self) -> &WorldRenderer {
        &self.renderer
    }

    pub(crate) fn renderer_mut(&mut self) -> &mut WorldRenderer {
        &mut self.renderer
    }

    pub(crate) fn screenshot(&mut self) -> Screenshot {
        self.shoot(&self.colors.clone())
    }

    /// The palette index of every pixel.
    pub(crate) fn indices(&mut self) -> Indices {
        // Green marks the pixels that were drawn, since a new frame is black.
        Indices(self.shoot(&Colors::new(&std::array::from_fn(|index| [index as u8, 255, 0]))))
    }

    /// Checks the picture against the expected one, and returns its indices for closer study.
    #[track_caller]
    pub(crate) fn expect(&mut self, name: &str) -> Indices {
        self.screenshot().assert_matches(&format!("world/{name}"));
        self.indices()
    }

    fn shoot(&mut self, colors: &Colors) -> Screenshot {
        let frame = Frame::new(&self.gpu, self.view.frame_size[0], self.view.frame_size[1]);
        self.preparation = self.renderer.prepare(&self.world, &self.view);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.renderer.draw(&mut encoder, &frame, colors);
        self.gpu.queue.submit([encoder.finish()]);
        let image = frame.read(&self.gpu).unwrap();
        Screenshot::from_rgba(image.width, image.height, &image.rgba)
    }
}

pub(crate) struct Indices(Screenshot);

impl Indices {
    #[track_caller]
    pub(crate) fn at(&self, x: u32, y: u32) -> u8 {
        let [index, drawn, _] = self.0.pixel(x, y);
        assert_ne!(drawn, 0, "nothing was drawn at {x}, {y}");
        index
    }

    #[track_caller]
    pub(crate) fn shows(&self, hue: Hue, x: u32, y: u32) -> bool {
        is_of(hue, self.at(x, y))
    }

    pub(crate) fn count(&self, hue: Hue) -> usize {
        self.0.pixels().iter().filter(|[index, ..]| is_of(hue, *index)).count()
    }

    /// The columns and rows that pixels of this hue span.
    #[track_caller]
    pub(crate) fn extent(&self, hue: Hue) -> [Range<u32>; 2] {
        let width = self.0.size().0;
        let places = || (0..).zip(self.0.pixels()).filter(|(_, [index, ..])| is_of(hue, *index));
        [0, 1].map(|axis| {
            let coordinates = || places().map(|(place, _)| [place % width, place / width][axis]);
            coordinates().min().expect("the hue should be in the picture")..coordinates().max().unwrap() + 1
        })
    }

    pub(crate) fn undrawn(&self) -> usize {
        self.0.pixels().iter().filter(|[_, drawn, _]| *drawn == 0).count()
    }

    /// The positions of the pixels that are not as in `other`.
    pub(crate) fn changes_from(&self, other: &Self) -> Vec<(u32, u32)> {
        let width = self.0.size().0;
        let pairs = (0..).zip(self.0.pixels().iter().zip(other.0.pixels()));
        pairs.filter(|(_, (a, b))| a != b).map(|(place, _)| (place % width, place / width)).collect()
    }

    pub(crate) fn equals(&self, other: &Self) -> bool {
        self.0.pixels() == other.0.pixels()
    }
}

/// Every hue's darkest shade is black, which belongs to none.
fn is_of(hue: Hue, index: u8) -> bool {
    (hue.shade(1)..=hue.bright()).contains(&index)
}
