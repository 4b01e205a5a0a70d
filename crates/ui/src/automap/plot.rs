//! Draws the automap: the grid, the level's lines, things, players and marks.

use glam::{Affine2, Mat2, Vec2, ivec2, vec2};
use smelt_render::Rect;
use smelt_settings::AutomapColors;
use smelt_sim::{Power, Thing};
use smelt_units::{Angle, Fixed};

use super::legend::{Legend, Sign};
use super::{Automap, Reveal, direction, units};
use crate::draw::{OPAQUE, Pen, SCREEN, Tone, UNIT_ASPECT};
use crate::hud::Scene;

/// How much the view is darkened under the overlay.
const OVERLAY_VEIL: u8 = 96;
/// The blockmap's cells, which mappers and runners read off the grid.
const GRID_STEP: f32 = 128.0;
/// Closer than this many pixels, grid lines would be a haze, so every other one is left out.
const LEAST_GRID_GAP: f32 = 8.0;

/// The map units that the screen's height would span at a minimap's usual scale.
const MINIMAP_SPAN: f32 = 2400.0;

/// Outlines of radius 1 that point along x.
const ARROW: [Vec2; 4] = [vec2(1.0, 0.0), vec2(-0.8, 0.7), vec2(-0.35, 0.0), vec2(-0.8, -0.7)];
const TRIANGLE: [Vec2; 3] = [vec2(1.0, 0.0), vec2(-0.5, 0.7), vec2(-0.5, -0.7)];

/// A pen that takes points on the map.
struct Plot<'a, 'p> {
    pen: &'a mut Pen<'p>,
    legend: &'a Legend,
    scheme: AutomapColors,
    view: Rect,
    to_pixels: Affine2,
    pixels_a_unit: f32,
    line_width: f32,
    /// Whether lines stop at the view's edges. The whole automap has only the frame's edges and the status bar there.
    is_clipped: bool,
}

impl Automap {
    #[doc(alias = "AM_Drawer")]
    pub(crate) fn draw(&self, pen: &mut Pen, scene: &Scene) {
        let (world, body, fraction) = (scene.world, scene.world.body(scene.viewer), scene.fraction);
        let facing = turned(scene.player().previous_angle, body.angle, fraction);
        let centre = self.camera.centre.unwrap_or(place(body, fraction));
        let view = scene.style.view(pen.grid);
        let mut plot =
            Plot::new(pen, self, scene, view, self.camera.span, centre, self.up(facing, scene.settings));

        let veil = if scene.settings.automap_overlay { OVERLAY_VEIL } else { OPAQUE };
        plot.pen.canvas.fill(plot.view, self.legend.color(Sign::Background, plot.scheme), veil);
        if scene.settings.automap_grid {
            plot.grid(centre, units(world.level.map.blockmap.origin));
        }
        plot.level(scene, self);
        if self.reveal == Reveal::Things {
            for (_, thing) in world.things().filter(|(_, thing)| thing.player.is_none()) {
                let (sign, radius) =
                    (Sign::of_thing(thing), (thing.radius.to_f64() as f32).clamp(8.0, 128.0));
                plot.outline(&TRIANGLE, place(thing, fraction), direction(thing.angle) * radius, sign);
            }
        }
        let spies = !world.level.rules.multiplayer.is_deathmatch() || !scene.game.is_live();
        for other in world.player_ids().filter(|&other| other != scene.viewer && spies) {
            plot.arrow(place(world.body(other), fraction), world.body(other).angle, Sign::Friend);
        }
        for (number, mark) in (1..).zip(self.memory.marks()) {
            plot.label(&format!("{number}"), mark.as_vec2(), Tone::Gold);
        }
        plot.arrow(place(body, fraction), facing, Sign::Player);
        if self.camera.centre.is_some() {
            plot.label("+", centre, Tone::Grey);
        }
    }

    /// Draws the lines around the player within some pixels, `zoom` times as large as is usual there.
    pub(crate) fn draw_small(&self, pen: &mut Pen, scene: &Scene, view: Rect, zoom: f32) {
        let body = scene.world.body(scene.viewer);
        let (centre, facing) =
            (place(body, scene.fraction), turned(scene.player().previous_angle, body.angle, scene.fraction));
        let span = MINIMAP_SPAN / zoom.clamp(0.01, 100.0);
        let mut plot = Plot::new(pen, self, scene, view, span, centre, self.up(facing, scene.settings));
        plot.is_clipped = true;
        plot.level(scene, self);
        plot.arrow(centre, facing, Sign::Player);
    }
}

impl<'a, 'p> Plot<'a, 'p> {
    fn new(
        pen: &'a mut Pen<'p>,
        automap: &'a Automap,
        scene: &Scene,
        view: Rect,
        span: f32,
        centre: Vec2,
        up: Vec2,
    ) -> Self {
        let scheme = scene.settings.automap_colors;
        // Map units are square, whatever the shape of the pixels.
        let scale = pen.grid.scale() * vec2(UNIT_ASPECT, -1.0) * SCREEN.y as f32 / span;
        let turn = Mat2::from_cols(-up.perp(), up).transpose();
        let to_pixels = Affine2::from_mat2_translation(
            Mat2::from_diagonal(scale) * turn,
            (view.min + view.max).as_vec2() / 2.0,
        ) * Affine2::from_translation(-centre);
        let line_width = (pen.grid.scale().y / 2.5).max(1.0);
        Self {
            pen,
            legend: &automap.legend,
            scheme,
            view,
            to_pixels,
            pixels_a_unit: scale.x,
            line_width,
            is_clipped: false,
        }
    }

    fn level(&mut self, scene: &Scene, automap: &Automap) {
        let computer_map = scene.player().has_power(Power::ComputerMap);
        let vertices = &scene.world.level.map.vertices;
        for (id, line) in scene.world.level.map.lines.entries() {
            let ends =
                [line.from, line.to].map(|vertex| self.to_pixels.transform_point2(units(vertices[vertex])));
            if self.may_show(ends)
                && let Some(sign) =
                    Sign::of_line(scene.world, id, automap.memory.has_seen(id), automap.reveal, computer_map)
            {
                self.stroke(ends, sign);
            }
        }
    }

    fn grid(&mut self, centre: Vec2, origin: Vec2) {
        let doublings = (LEAST_GRID_GAP / (GRID_STEP * self.pixels_a_unit)).log2().ceil().max(0.0);
        let step = GRID_STEP * doublings.exp2();
        let nearest = origin + ((centre - origin) / step).round() * step;
        let count =
            (UNIT_ASPECT * self.view.size().as_vec2().length() / 2.0 / self.pixels_a_unit / step) as i32 + 2;
        for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
            for line in -count..=count {
                let (middle, half) = (nearest + across * line as f32 * step, along * count as f32 * step);
                self.line(middle - half, middle + half, Sign::Grid);
            }
        }
    }

    /// A player, never too small to find.
    fn arrow(&mut self, at: Vec2, facing: Angle, sign: Sign) {
        let radius = f32::max(18.0, 5.0 * self.line_width / self.pixels_a_unit);
        self.outline(&ARROW, at, direction(facing) * radius, sign);
    }

    fn outline(&mut self, corners: &[Vec2], at: Vec2, forward: Vec2, sign: Sign) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(at + forward.rotate(from), at + forward.rotate(to), sign);
        }
    }

    fn label(&mut self, text: &str, at: Vec2, tone: Tone) {
        let pixel = self.to_pixels.transform_point2(at).as_ivec2();
        if self.view.contains(pixel) {
            self.pen.on(self.pen.grid.starting_at(pixel, 0.65)).centered_text(text, ivec2(0, -3), tone);
        }
    }

    fn line(&mut self, from: Vec2, to: Vec2, sign: Sign) {
        self.stroke([from, to].map(|end| self.to_pixels.transform_point2(end)), sign);
    }

    fn stroke(&mut self, ends: [Vec2; 2], sign: Sign) {
        let Some(ends) = (if self.is_clipped { clipped(ends, self.view) } else { Some(ends) }) else {
            return;
        };
        let width = self.line_width * if sign.stands_out() { 2.0 } else { 1.0 };
        // The thinnest lines run through pixels' centres, or they would blur over two.
        let [from, to] = if width < 1.5 { ends.map(|end| end.floor() + 0.5) } else { ends };
        self.pen.canvas.line(from, to, width, self.legend.color(sign, self.scheme));
    }

    fn may_show(&self, [from, to]: [Vec2; 2]) -> bool {
        from.max(to).min_element() >= 0.0 && from.min(to).cmple(self.view.max.as_vec2()).all()
    }
}

/// The part of a line that lies within a rectangle.
fn clipped([from, to]: [Vec2; 2], area: Rect) -> Option<[Vec2; 2]> {
    let (one, other) = ((area.min.as_vec2() - from) / (to - from), (area.max.as_vec2() - from) / (to - from));
    let (start, end) = (one.min(other).max_element().max(0.0), one.max(other).min_element().min(1.0));
    (start <= end).then(|| [start, end].map(|share| from.lerp(to, share)))
}

fn place(thing: &Thing, fraction: Fixed) -> Vec2 {
    units(thing.previous_position).lerp(units(thing.position), fraction.to_f64() as f32)
}

fn turned(from: Angle, to: Angle, fraction: Fixed) -> Angle {
    from + Angle((f64::from((to - from).signed()) * fraction.to_f64()) as i32 as u32)
}
