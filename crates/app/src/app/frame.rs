//! One frame, from its share of time to a finished picture.

use std::time::Duration;

use anyhow::Result;
use smelt_render::{Batch, Frame, pixel_aspect};
use smelt_settings::RenderScale;
use smelt_ui::{Playback, Status};
use smelt_units::{Angle, Fixed};
use smelt_wipe::Filter;

use super::App;
use crate::painter::{Subject, Viewpoint};
use crate::seat::Seat;
use crate::timing::Cost;
use crate::{Pace, Painter};

impl App {
    /// Runs the steps that have fallen due since the last frame, draws the result for a screen of that size, and hands
    /// it to `show` with the batch that draws it. Then it does what the player has asked for, such as saving.
    pub fn frame(
        &mut self,
        painter: &mut Painter,
        screen: [u32; 2],
        show: impl FnOnce(&Frame, Batch) -> Result<()>,
    ) -> Result<()> {
        let (start, first_tic) = (self.host.now(), self.game.tic());
        let last = self.last_frame.replace(start);
        let elapsed = start.saturating_sub(last.unwrap_or(start));
        self.meter.add(elapsed);
        self.exchange_packets();
        self.advance(elapsed)?;
        self.fill_network_page();

        let fraction = if self.options.pace == Pace::RealTime { self.clock.fraction() } else { 1.0 };
        let cost = self.prepare(painter, screen, fraction).filter(|_| self.transition.is_none());
        self.seats.first.ui.draw_overlay(painter.overlay(), &self.preferences);
        let refused = self.overlap(self.host.time_since(start), || {
            let mut batch = Batch::new(painter.gpu());
            let refused = painter.record(&mut batch);
            show(painter.frame(), batch).map(|()| refused)
        })?;
        self.give_up(refused)?;
        self.do_tasks(painter);

        let time = self.host.time_since(start);
        self.timings.iter_mut().for_each(|timings| timings.device_times.extend(painter.take_device_times()));
        match (&mut self.timings, last, cost) {
            (None, ..) => {}
            (Some(timings), None, _) => timings.first_frame = start + time,
            (Some(timings), _, Some(cost)) => {
                timings.add_frame(time, self.game.tic().saturating_sub(first_tic), cost)
            }
            (Some(timings), _, None) => timings.wipe_steps.push(time),
        }
        Ok(())
    }

    /// Draws the game as it is when this `fraction` of the last [step](Self::step) has gone by, with no menu and at
    /// just the screen's size. It fails if the device refuses the wipe or the filter.
    pub fn draw(&mut self, painter: &mut Painter, screen: [u32; 2], fraction: Fixed) -> Result<()> {
        self.prepare(painter, screen, fraction.to_f64());
        if self.chosen.filter.is_none() && self.frame_size(screen) != screen {
            painter.prepare_filter(Some((Filter::default(), screen)));
        }
        self.give_up(painter.draw())
    }

    /// The size of the frames that fill a screen without distortion.
    pub(super) fn frame_size(&self, screen: [u32; 2]) -> [u32; 2] {
        let scale = match self.preferences.render_scale {
            RenderScale::Native if self.filter_wants_200_rows() => RenderScale::X1,
            scale => scale,
        };
        // No status bar fits in half of 200 rows.
        frame_size(screen, if scale == RenderScale::X1 && self.is_split() { RenderScale::X2 } else { scale })
    }

    /// What each seat sees when this `fraction` of a step has gone by, or with `None` in a plain still.
    pub(super) fn subjects(&mut self, fraction: Option<f64>) -> Vec<Subject<'_>> {
        self.fill_automaps(false);
        let status = self.runner_status();
        self.seats.iter_mut().for_each(|seat| seat.ui.set_runner_status(status.clone()));
        let viewpoint = |seat| fraction.map(|fraction| self.viewpoint(seat, fraction)).unwrap_or_default();
        let viewpoints: Vec<_> = self.seats.iter().map(viewpoint).collect();
        let (game, settings) = (&self.game, &self.preferences);
        let seats = self.seats.iter_mut().zip(viewpoints);
        seats.map(|(seat, viewpoint)| Subject { game, ui: &mut seat.ui, settings, viewpoint }).collect()
    }

    /// Prepares the wipe, and the scene unless the wipe has it as a still already. Returns the scene's cost.
    fn prepare(&mut self, painter: &mut Painter, screen: [u32; 2], fraction: f64) -> Option<Cost> {
        let size = self.frame_size(screen);
        let mut needs_scene = !self.is_held_by_wipe() || !painter.has_size(size);
        if let Some(transition) = self.transition.as_mut().filter(|transition| transition.is_new) {
            transition.is_new = false;
            painter.start_wipe(&transition.wipe, transition.from_black);
            self.seats.first.ui.dismiss_notice();
            needs_scene = true;
        }
        let wipe = self.transition.as_ref().map(|running| (running.wipe.clone(), running.progress(fraction)));
        painter.prepare_wipe(wipe, size);
        painter.prepare_filter(self.chosen.filter.clone().map(|filter| (filter, screen)));
        needs_scene.then(|| {
            let start = self.host.now();
            let bytes_uploaded = painter.prepare_scene(&mut self.subjects(Some(fraction)), size);
            Cost { time: self.host.time_since(start), bytes_uploaded }
        })
    }

    /// How to look at the game when this `fraction` of a step has gone by.
    fn viewpoint(&self, seat: &Seat, fraction: f64) -> Viewpoint {
        let (game, controls) = (&self.game, &seat.controls);
        let is_moving =
            !self.stands_still() && !self.is_rewinding() && !game.is_paused() && !self.waits_for_others();
        // A level's first tic has no view before it to move from.
        let has_moved = game.world().is_some_and(|world| world.time > 1);
        let fraction = if is_moving && has_moved && self.preferences.interpolation { fraction } else { 1.0 };
        let length = game.demo_length().filter(|_| self.options.pace == Pace::RealTime);
        let can_turn = game.world().is_some_and(|world| world.has_control(seat.player(game)));
        let steers = is_moving && game.is_live() && can_turn && !self.lags_behind_commands();
        Viewpoint {
            status: Status {
                fraction: Fixed((fraction * f64::from(Fixed::ONE.0)) as i32),
                paused: self.playback.paused && length.is_some(),
                rewinding: self.is_rewinding(),
                frame_rate: self.meter.rate(),
                playback: length.map(|length| Playback {
                    tic: game.tic(),
                    length,
                    speed: self.playback.speed as f32,
                }),
            },
            extra_yaw: if steers { controls.extra_yaw(fraction, self.turning()) } else { Angle::ZERO },
            figures: self.figures(),
            pitch: if game.is_live() && !self.is_strict() { controls.pitch(&self.preferences) } else { 0.0 },
            marks_missing_textures: self.options.is_editing,
        }
    }

    /// Calls `draw`, which needs nothing more of the game. If the next tic has fallen due `since` the frame began, it
    /// runs too: meanwhile, if the host has threads.
    fn overlap<T>(&mut self, since: Duration, draw: impl FnOnce() -> Result<T>) -> Result<T> {
        if !self.take_early_tic(since) {
            return draw();
        }
        let commands = self.commands();
        let (game, mut ticked) = (&mut self.game, Ok(()));
        let mut tick = || ticked = game.tick_players(commands);
        let drawn = if self.host.has_threads {
            std::thread::scope(|scope| {
                scope.spawn(tick);
                draw()
            })
        } else {
            tick();
            draw()
        };
        ticked?;
        self.finish_tic();
        drawn
    }
}

fn frame_size([width, height]: [u32; 2], scale: RenderScale) -> [u32; 2] {
    let rows = scale.rows(height);
    if rows == height {
        return [width, height];
    }
    [(width as f32 * rows as f32 / height as f32 * pixel_aspect(rows)).round() as u32, rows]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scaled_frame_has_the_windows_shape() {
        assert_eq!(frame_size([1024, 768], RenderScale::X1), [320, 200]);
        assert_eq!(frame_size([1920, 1080], RenderScale::X2), [853, 400]);
        assert_eq!(frame_size([1920, 1080], RenderScale::X3), [1067, 600]);
        assert_eq!(frame_size([640, 480], RenderScale::X4), [640, 480]);
        assert_eq!(frame_size([1366, 768], RenderScale::Native), [1366, 768]);
    }
}
