//! What lies over the view in a level: the status bar or the compact HUD, figures and messages.

mod compact;
mod defined;
mod face;
mod flash;
mod indicators;
mod messages;
mod runner;
mod seek_bar;
mod status_bar;

use glam::{IVec2, Vec2, ivec2};
use smelt_defs::{AmmoId, Weapon};
use smelt_game::{Game, exact_time};
use smelt_id24::status_bar::{Component, Layout, StatusBars};
use smelt_render::Rect;
use smelt_settings::{Crosshair, CrosshairColor, HudStyle, Preferences, Settings};
use smelt_sim::{Player, PlayerId, World};
use smelt_units::{Fixed, TICS_PER_SECOND};

pub(crate) use self::face::Face;
pub(crate) use self::flash::flashes;
pub(crate) use self::indicators::indicators;
pub(crate) use self::messages::Messages;
pub(crate) use self::runner::{CommandHistory, split_times};
pub(crate) use self::seek_bar::SeekBar;
use crate::RunnerStatus;
use crate::automap::Automap;
use crate::draw::{Art, Grid, LINE_HEIGHT, Pen, Tone, rect};

/// The distance that text keeps from the frame's edges.
const MARGIN: i32 = 3;

/// The HUD that is really drawn.
#[derive(Clone, Copy)]
pub(crate) enum Style<'a> {
    StatusBar,
    /// One of an SBARDEF lump's layouts, which take the status bar's place.
    Defined(&'a StatusBars, &'a Layout),
    Compact,
    None,
}

impl<'a> Style<'a> {
    /// The chosen HUD, or the compact one if the WADs have no status bar. Layouts are counted from 1.
    pub(crate) fn of(settings: &Settings, layout: u32, art: &'a Art) -> Self {
        match (settings.hud, &art.status_bars) {
            (HudStyle::Classic, Some(bars)) => {
                Self::Defined(bars, &bars.layouts[(layout as usize).clamp(1, bars.layouts.len()) - 1])
            }
            (HudStyle::Classic, None) if status_bar::exists(art) => Self::StatusBar,
            (HudStyle::Classic | HudStyle::Compact, _) => Self::Compact,
            (HudStyle::None, _) => Self::None,
        }
    }

    /// The pixels that are left for the view or the automap.
    pub(crate) fn view(self, grid: Grid) -> Rect {
        let bar_top = match self {
            Self::StatusBar => Some(status_bar::TOP),
            Self::Defined(_, layout) => defined::bar_top(layout),
            Self::Compact | Self::None => None,
        };
        let bottom = bar_top.map_or(grid.frame().y, |top| grid.at_bottom().pixel(ivec2(0, top)).y);
        Rect::new(IVec2::ZERO, grid.frame().with_y(bottom))
    }
}

/// A level as one player sees it, and what the interface remembers of it.
pub(crate) struct Scene<'a> {
    pub game: &'a Game,
    pub world: &'a World,
    pub settings: &'a Preferences,
    pub viewer: PlayerId,
    pub style: Style<'a>,
    /// The weapons that the viewer came with.
    pub first_weapons: [bool; Weapon::COUNT],
    pub face: &'a Face,
    pub messages: &'a Messages,
    pub automap: &'a Automap,
    pub runner: &'a RunnerStatus,
    pub commands: &'a CommandHistory,
    /// How far the frame lies between the last tic and the present one.
    pub fraction: Fixed,
}

impl Scene<'_> {
    pub(crate) fn player(&self) -> &Player {
        &self.world.players[self.viewer]
    }

    /// What the weapon in hand fires.
    fn ready_ammo(&self) -> Option<AmmoId> {
        self.world.defs().ammo_of(self.player().held_weapon()?)
    }

    /// In a deathmatch, the player's frags less their suicides.
    fn frags(&self) -> Option<i32> {
        let total = self.viewer.frag_score(self.player().frags);
        self.world.level.rules.multiplayer.is_deathmatch().then_some(total)
    }

    /// Kills, items and secrets, of all players together, each with its letter and the level's total.
    fn counts(&self) -> [(&'static str, i32, i32); 3] {
        let world = self.world;
        let sum = |figure: fn(&Player) -> i32| {
            world.player_ids().map(|id| figure(&world.players[id])).fold(0, i32::wrapping_add)
        };
        [
            ("K ", sum(|player| player.kills.wrapping_sub(player.extra_kills)), world.totals.kills),
            ("I ", sum(|player| player.items), world.totals.items),
            ("S ", sum(|player| player.secrets), world.totals.secrets),
        ]
    }

    fn level_time(&self) -> String {
        if self.settings.hundredths { exact_time(self.world.time) } else { clock_time(self.world.time) }
    }

    /// Whether the player's settings, and the automap, call for a part of the display.
    fn shows(&self, component: Component) -> bool {
        let (settings, allows_aids) = (self.settings, !self.runner.is_strict);
        match component {
            Component::StatTotals | Component::Time => match self.style {
                Style::Compact => true,
                Style::None => self.automap.is_open(),
                _ => self.automap.is_open() || settings.level_stats,
            },
            Component::LevelTitle => self.automap.is_open(),
            Component::Coordinates => allows_aids && settings.show_coordinates,
            Component::Speedometer => allows_aids && settings.show_speed,
            Component::CommandHistory => allows_aids && settings.show_input,
            Component::FpsCounter => settings.show_frame_rate,
            Component::RenderStats => false,
            _ => true,
        }
    }
}

pub(crate) fn draw(pen: &mut Pen, scene: &Scene) {
    let view = scene.style.view(pen.grid);
    let (mut height_taken, mut placed) = (1, Vec::new());
    match scene.style {
        Style::StatusBar => status_bar::draw(&mut pen.on(pen.grid.at_bottom()), scene),
        Style::Defined(bars, layout) => (height_taken, placed) = defined::draw(pen, scene, bars, layout),
        Style::Compact => height_taken = compact::draw(pen, scene),
        Style::None => {}
    }
    // What a mod's layout has no place for stays where it usually is.
    let is_wanted = |component| scene.shows(component) && !placed.contains(&component);
    let mut corner = pen.on(pen.grid.starting_at(ivec2(0, view.max.y), pen.hud_size));
    let mut at = ivec2(MARGIN, -height_taken - LINE_HEIGHT);
    for (component, draw) in
        [(Component::StatTotals, counts as fn(&mut Pen, &Scene, IVec2)), (Component::Time, times)]
    {
        if is_wanted(component) {
            draw(&mut corner, scene, at);
            at.y -= LINE_HEIGHT;
        }
    }
    let mut messages_top = 0;
    match scene
        .game
        .map()
        .filter(|_| is_wanted(Component::LevelTitle))
        .map(|map| scene.game.content().map_title(map))
    {
        // Over the compact HUD's figures it would reach the middle of the map.
        Some(title) if matches!(scene.style, Style::Compact) => {
            in_corner(pen, Vec2::ZERO).text(&title, IVec2::splat(MARGIN), Tone::Gold);
            messages_top = MARGIN + LINE_HEIGHT;
        }
        Some(title) => _ = corner.text(&title, at, Tone::Gold),
        None if scene.player().health > 0 && !scene.automap.is_open() => crosshair(pen, scene, view),
        None => {}
    }
    if is_wanted(Component::Message) {
        scene.messages.draw_message(pen, messages_top);
    }
    scene.messages.draw_secret(pen);
    runner::readouts(pen, scene, is_wanted);
}

fn counts(pen: &mut Pen, scene: &Scene, mut at: IVec2) {
    for (label, found, total) in scene.counts() {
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
    let time = scene.level_time();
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
