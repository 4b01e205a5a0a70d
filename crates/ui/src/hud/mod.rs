//! What lies over the view in a level: the status bar or the compact HUD, figures and messages.

mod compact;
mod face;
mod flash;
mod indicators;
mod messages;
mod runner;
mod seek_bar;
mod status_bar;

use glam::{IVec2, Vec2, ivec2};
use smelt_defs::{Ammo, Weapon};
use smelt_game::{Game, exact_time};
use smelt_render::Rect;
use smelt_settings::{Crosshair, CrosshairColor, HudStyle, Preferences, Settings};
use smelt_sim::{Player, PlayerId, World};
use smelt_units::TICS_PER_SECOND;

pub(crate) use self::face::Face;
pub(crate) use self::flash::flashes;
pub(crate) use self::indicators::indicators;
pub(crate) use self::messages::Messages;
pub(crate) use self::runner::{CommandHistory, readouts, split_times};
pub(crate) use self::seek_bar::SeekBar;
use crate::draw::{Art, Grid, LINE_HEIGHT, Pen, Tone, rect};

/// The distance that text keeps from the frame's edges.
const MARGIN: i32 = 3;

/// The HUD that is really drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Style(HudStyle);

impl Style {
    /// The chosen HUD, or the compact one if the WADs have no status bar.
    pub(crate) fn of(settings: &Settings, art: &Art) -> Self {
        let impossible = settings.hud == HudStyle::Classic && !status_bar::exists(art);
        Self(if impossible { HudStyle::Compact } else { settings.hud })
    }

    /// The pixels that are left for the view or the automap.
    pub(crate) fn view(self, grid: Grid) -> Rect {
        let bar_top = grid.at_bottom().pixel(ivec2(0, status_bar::TOP)).y;
        Rect::new(
            IVec2::ZERO,
            if self.0 == HudStyle::Classic { grid.frame().with_y(bar_top) } else { grid.frame() },
        )
    }
}

/// A level, as one player sees it.
pub(crate) struct Scene<'a> {
    pub game: &'a Game,
    pub world: &'a World,
    pub settings: &'a Preferences,
    pub viewer: PlayerId,
    pub style: Style,
    /// The weapons that the viewer came with.
    pub first_weapons: [bool; Weapon::COUNT],
}

impl Scene<'_> {
    pub(crate) fn player(&self) -> &Player {
        &self.world.players[self.viewer]
    }

    /// What the weapon in hand fires.
    fn ready_ammo(&self) -> Option<Ammo> {
        self.world.defs().weapons[self.player().ready_weapon?].ammo
    }

    /// In a deathmatch, the player's frags less their suicides.
    fn frags(&self) -> Option<i32> {
        let total = self.viewer.frag_score(self.player().frags);
        self.world.level.rules.multiplayer.is_deathmatch().then_some(total)
    }
}

pub(crate) fn draw(pen: &mut Pen, scene: &Scene, face: &Face, messages: &Messages, automap_open: bool) {
    let view = scene.style.view(pen.grid);
    let mut height_taken = 1;
    match scene.style.0 {
        HudStyle::Classic => status_bar::draw(&mut pen.on(pen.grid.at_bottom()), scene, face),
        HudStyle::Compact => height_taken = compact::draw(pen, scene),
        HudStyle::None => {}
    }
    let mut corner = pen.on(pen.grid.starting_at(ivec2(0, view.max.y), pen.hud_size));
    let mut at = ivec2(MARGIN, -height_taken - LINE_HEIGHT);
    if automap_open
        || scene.style.0 == HudStyle::Compact
        || (scene.settings.level_stats && scene.style.0 != HudStyle::None)
    {
        counts(&mut corner, scene, at);
        at.y -= LINE_HEIGHT;
        times(&mut corner, scene, at);
        at.y -= LINE_HEIGHT;
    }
    let mut messages_top = 0;
    match scene.game.map().filter(|_| automap_open).map(|map| scene.game.content().map_title(map)) {
        // Over the compact HUD's figures it would reach the middle of the map.
        Some(title) if scene.style.0 == HudStyle::Compact => {
            in_corner(pen, Vec2::ZERO).text(&title, IVec2::splat(MARGIN), Tone::Gold);
            messages_top = MARGIN + LINE_HEIGHT;
        }
        Some(title) => _ = corner.text(&title, at, Tone::Gold),
        None if scene.player().health > 0 => crosshair(pen, scene, view),
        None => {}
    }
    messages.draw(pen, messages_top);
}

/// Kills, items and secrets, of all players together.
fn counts(pen: &mut Pen, scene: &Scene, mut at: IVec2) {
    let world = scene.world;
    let sum = |figure: fn(&Player) -> i32| {
        world.player_ids().map(|id| figure(&world.players[id])).fold(0, i32::wrapping_add)
    };
    let counts = [
        ("K ", sum(|player| player.kills.wrapping_sub(player.extra_kills)), world.totals.kills),
        ("I ", sum(|player| player.items), world.totals.items),
        ("S ", sum(|player| player.secrets), world.totals.secrets),
    ];
    for (label, found, total) in counts {
        at = pen.text(label, at, Tone::Red);
        at = pen.text(
            &format!("{found}/{total}  "),
            at,
            if found >= total { Tone::Green } else { Tone::White },
        );
    }
}

fn times(pen: &mut Pen, scene: &Scene, mut at: IVec2) {
    let (level, earlier) = (scene.world.time, scene.game.earlier_maps_time());
    at = pen.text("Time ", at, Tone::Red);
    let time = if scene.settings.hundredths { exact_time(level) } else { clock_time(level) };
    pen.text(&time, at, Tone::White);
    // A 1 is narrower than the other digits, and would make what follows shake.
    at.x += pen.art.text_width(&time.replace(|letter: char| letter.is_ascii_digit(), "0"));
    if earlier > 0 {
        at = pen.text("  Total ", at, Tone::Red);
        pen.text(&clock_time(earlier.saturating_add(level)), at, Tone::White);
    }
}

fn crosshair(pen: &mut Pen, scene: &Scene, view: Rect) {
    let tone = match scene.settings.crosshair_color {
        CrosshairColor::White => Tone::White,
        CrosshairColor::Yellow => Tone::Gold,
        CrosshairColor::Red => Tone::Red,
        CrosshairColor::Blue => Tone::Blue,
        CrosshairColor::Health => compact::level_tone(scene.player().health),
        _ => Tone::Green,
    };
    let marks = match scene.settings.crosshair {
        Crosshair::None => &[][..],
        Crosshair::Dot => &[rect(0, 0, 1, 1)],
        Crosshair::Cross => &[rect(-4, 0, 3, 1), rect(2, 0, 3, 1), rect(0, -4, 1, 3), rect(0, 2, 1, 3)],
    };
    // In square steps of whole pixels, so that the arms are alike.
    let step = (pen.grid.scale().x * pen.hud_size).round().max(1.0) as i32;
    let middle = (view.size() - step) / 2;
    for mark in marks {
        let pixels = Rect::new(middle + mark.min * step, mark.size() * step);
        pen.canvas.fill(pixels, pen.art.inks.shade(tone, 255), 210);
    }
}

/// A pen for text that starts in a corner of the frame: (0, 0) is the top left and (1, 1) the bottom right.
fn in_corner<'p>(pen: &'p mut Pen, corner: Vec2) -> Pen<'p> {
    pen.on(pen.grid.starting_at((pen.grid.frame().as_vec2() * corner).as_ivec2(), pen.hud_size))
}

/// Minutes and seconds, after the hours if there are any.
fn clock_time(tics: u32) -> String {
    let seconds = tics / TICS_PER_SECOND;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
