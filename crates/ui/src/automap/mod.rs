//! The automap: where it looks, what has been marked on it, and what its keys do.

mod legend;
mod memory;
mod plot;

use std::time::Duration;

use glam::{Vec2, vec2};
use smelt_defs::{MapId, Text};
use smelt_settings::{Action, ActionGroup, Input, Settings};
use smelt_sim::{PlayerId, Thing, World};
use smelt_units::{Angle, Point};
use smelt_wad::Palette;

use self::legend::Legend;
use self::memory::Memory;
use crate::Request;
use crate::hud::Messages;
use crate::menu::Context;

/// Map units from the top of the screen to its bottom: at first, and at the closest.
const FIRST_SPAN: f32 = 1800.0;
const LEAST_SPAN: f32 = 128.0;
/// A held key doubles the zoom this often in a second, and a notch of the wheel so many times.
const ZOOM_RATE: f32 = 1.6;
const ZOOM_A_NOTCH: f32 = 0.3;
/// Screens a second for a held key, and screens a count for the mouse.
const PAN_RATE: f32 = 0.9;
const PAN_A_COUNT: f32 = 0.001;

/// How much the map cheat gives away.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Reveal {
    Nothing,
    Lines,
    Things,
}

/// Where the map looks.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Camera {
    /// `None` follows the player.
    centre: Option<Vec2>,
    span: f32,
}

pub(crate) struct Automap {
    open: bool,
    camera: Camera,
    /// The camera to go back to from the view of the whole map.
    before_whole: Option<Camera>,
    /// The direction on the map that was up the screen in the last frame.
    up: Vec2,
    held: Vec<(Input, Action)>,
    reveal: Reveal,
    pub memory: Memory,
    legend: Legend,
}

impl Automap {
    pub(crate) fn new(palette: &Palette) -> Self {
        Self {
            open: false,
            camera: Camera { centre: None, span: FIRST_SPAN },
            before_whole: None,
            up: Vec2::Y,
            held: Vec::new(),
            reveal: Reveal::Nothing,
            memory: Memory::default(),
            legend: Legend::new(palette),
        }
    }

    pub(crate) fn set_palette(&mut self, palette: &Palette) {
        self.legend = Legend::new(palette);
    }

    pub(crate) fn is_open(&self) -> bool {
        self.open
    }

    pub(crate) fn hides_view(&self, settings: &Settings) -> bool {
        self.open && !settings.automap_overlay
    }

    pub(crate) fn toggle(&mut self, body: &Thing, settings: &Settings) {
        if self.open {
            return self.close();
        }
        self.open = true;
        self.follow(settings.automap_follow, body);
    }

    pub(crate) fn close(&mut self) {
        self.open = false;
        self.camera = self.before_whole.take().unwrap_or(self.camera);
        self.release_all();
    }

    pub(crate) fn enter(&mut self, map: Option<MapId>) {
        if self.memory.enter(map) {
            self.close();
        }
    }

    pub(crate) fn is_revealed(&self) -> bool {
        self.reveal != Reveal::Nothing
    }

    pub(crate) fn conceal(&mut self) {
        self.reveal = Reveal::Nothing;
    }

    pub(crate) fn reveal_more(&mut self) {
        self.reveal = match self.reveal {
            Reveal::Nothing => Reveal::Lines,
            Reveal::Lines => Reveal::Things,
            Reveal::Things => Reveal::Nothing,
        };
    }

    /// Takes a press that is bound to `actions`, and says whether it was the map's.
    pub(crate) fn press(
        &mut self,
        input: Input,
        actions: &[Action],
        world: &World,
        body: &Thing,
        context: &mut Context,
        messages: &mut Messages,
    ) -> bool {
        let Some(&action) = actions.iter().find(|action| action.group() == ActionGroup::Automap) else {
            return false;
        };
        let moves_player = actions.iter().any(|action| action.group() == ActionGroup::Movement);
        match action {
            Action::MapZoomIn | Action::MapZoomOut if matches!(input, Input::WheelUp | Input::WheelDown) => {
                self.zoom(effect(action).1 * ZOOM_A_NOTCH, world);
            }
            _ if effect(action).0 != Vec2::ZERO && moves_player && self.camera.centre.is_none() => {
                return false;
            }
            _ if effect(action) != (Vec2::ZERO, 0.0) => self.held.push((input, action)),
            Action::MapWhole => self.toggle_whole(world),
            _ => messages.notify(self.switch(action, body, context)),
        }
        true
    }

    pub(crate) fn release(&mut self, input: Input) {
        self.held.retain(|&(held, _)| held != input);
    }

    pub(crate) fn release_all(&mut self) {
        self.held.clear();
    }

    /// Pans by the mouse's motion if the map is not following the player, and says whether it did.
    pub(crate) fn drag(&mut self, counts: Vec2) -> bool {
        let pans = self.open && self.camera.centre.is_some() && counts.is_finite();
        if pans {
            self.pan(vec2(counts.x, -counts.y) * PAN_A_COUNT);
        }
        pans
    }

    pub(crate) fn animate(
        &mut self,
        elapsed: Duration,
        world: &World,
        viewer: PlayerId,
        settings: &Settings,
    ) {
        if !self.open {
            return;
        }
        let (body, seconds) = (world.body(viewer), elapsed.as_secs_f32().min(0.1));
        let effects = self.held.iter().map(|&(_, action)| effect(action));
        let (pan, zoom) = effects.fold((Vec2::ZERO, 0.0), |sum, effect| (sum.0 + effect.0, sum.1 + effect.1));
        self.up = self.up(body.angle, settings);
        if pan != Vec2::ZERO || !settings.automap_follow {
            self.camera.centre.get_or_insert(units(body.position));
            self.pan(pan * PAN_RATE * seconds);
        }
        if zoom != 0.0 {
            self.zoom(zoom * ZOOM_RATE * seconds, world);
        }
        if let Some(centre) = self.camera.centre {
            let (min, max) = extent(world);
            self.camera.centre = Some(centre.max(min).min(max));
        }
    }

    /// Carries out a key that switches or marks something, and returns what to tell the player.
    fn switch(&mut self, action: Action, body: &Thing, context: &mut Context) -> String {
        let (strings, settings) = (&context.game.content().definitions().strings, &mut *context.settings);
        let flip = |switch: &mut bool, on: &str, off: &str| {
            *switch = !*switch;
            if *switch { on } else { off }.to_owned()
        };
        let notice = match action {
            Action::MapFollow => {
                // Panning lets go of the player without changing the setting.
                settings.automap_follow = self.camera.centre.is_none();
                self.follow(!settings.automap_follow, body);
                flip(&mut settings.automap_follow, &strings[Text::FOLLOW_ON], &strings[Text::FOLLOW_OFF])
            }
            Action::MapRotate => flip(&mut settings.automap_rotate, "Rotate on", "Rotate off"),
            Action::MapOverlay => flip(&mut settings.automap_overlay, "Overlay on", "Overlay off"),
            Action::MapGrid => {
                flip(&mut settings.automap_grid, &strings[Text::GRID_ON], &strings[Text::GRID_OFF])
            }
            Action::MapMark => {
                self.memory.mark(self.camera.centre.unwrap_or(units(body.position)).as_ivec2());
                return format!("{} {}", &strings[Text::MARKED_SPOT], self.memory.marks().len());
            }
            _ => {
                self.memory.clear_marks();
                return strings[Text::MARKS_CLEARED].to_owned();
            }
        };
        context.requests.push(Request::SettingsChanged);
        notice
    }

    fn follow(&mut self, follow: bool, body: &Thing) {
        self.camera.centre = (!follow).then(|| units(body.position));
        self.before_whole = None;
    }

    fn toggle_whole(&mut self, world: &World) {
        let (min, max) = extent(world);
        let whole = Camera { centre: Some(min.midpoint(max)), span: whole_span(world) };
        match self.before_whole.take() {
            Some(before) => self.camera = before,
            None => self.before_whole = Some(std::mem::replace(&mut self.camera, whole)),
        }
    }

    /// Moves by so many screens, to the right and up.
    fn pan(&mut self, screens: Vec2) {
        if let Some(centre) = &mut self.camera.centre {
            *centre += (screens.y * self.up - screens.x * self.up.perp()) * self.camera.span;
        }
    }

    fn zoom(&mut self, doublings: f32, world: &World) {
        let farthest = (1.5 * whole_span(world)).max(2.0 * FIRST_SPAN);
        self.camera.span = (self.camera.span / doublings.exp2()).clamp(LEAST_SPAN, farthest);
    }

    /// The direction on the map that is up the screen. The whole map is shown with north up, to fit.
    fn up(&self, facing: Angle, settings: &Settings) -> Vec2 {
        if settings.automap_rotate && self.before_whole.is_none() { direction(facing) } else { Vec2::Y }
    }
}

/// How an action pans and zooms while it is held.
fn effect(action: Action) -> (Vec2, f32) {
    match action {
        Action::MapPanUp => (Vec2::Y, 0.0),
        Action::MapPanDown => (Vec2::NEG_Y, 0.0),
        Action::MapPanLeft => (Vec2::NEG_X, 0.0),
        Action::MapPanRight => (Vec2::X, 0.0),
        Action::MapZoomIn => (Vec2::ZERO, 1.0),
        Action::MapZoomOut => (Vec2::ZERO, -1.0),
        _ => (Vec2::ZERO, 0.0),
    }
}

fn units(point: Point) -> Vec2 {
    vec2(point.x.to_f64() as f32, point.y.to_f64() as f32)
}

fn direction(angle: Angle) -> Vec2 {
    Vec2::from_angle(angle.to_radians() as f32)
}

/// The lowest and highest corner of the level.
fn extent(world: &World) -> (Vec2, Vec2) {
    let corners = world.level.map.vertices.iter().map(|&vertex| (units(vertex), units(vertex)));
    corners.reduce(|(min, max), (point, _)| (min.min(point), max.max(point))).unwrap_or_default()
}

/// The span that shows all of the level on a 4:3 screen, above the status bar.
fn whole_span(world: &World) -> f32 {
    let (min, max) = extent(world);
    ((max - min) * vec2(0.8, 1.3)).max_element().max(LEAST_SPAN)
}
