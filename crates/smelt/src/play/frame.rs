//! One frame of play, from its share of time to a finished picture.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Play;
use crate::painter::{Cost, Painter};

/// What a frame did.
pub(crate) enum Drawn {
    Scene { tics: u32, cost: Cost },
    WipeStep,
}

impl Play {
    /// Lets `elapsed` go by, draws the result at `size`, and hands it to `show`.
    pub(crate) fn frame(
        &mut self,
        elapsed: Duration,
        painter: &mut Painter,
        size: [u32; 2],
        show: impl FnOnce(&Painter) -> Result<()>,
    ) -> Result<Drawn> {
        let (start, first_tic) = (Instant::now(), self.stage.game.tic());
        self.meter.add(elapsed);
        self.advance(elapsed)?;

        let cost = self.prepare(painter, size);
        let wipe = self.transition.as_ref().map(|transition| (transition.wipe.clone(), transition.step()));
        self.overlap(start.elapsed(), || {
            if cost.is_some() {
                painter.draw();
            }
            if let Some((wipe, step)) = &wipe {
                painter.draw_wipe(wipe, *step);
            }
            painter.draw_menu();
            show(painter)
        })?;
        self.do_chores(painter);

        let tics = self.stage.game.tic().saturating_sub(first_tic);
        Ok(cost.filter(|_| wipe.is_none()).map_or(Drawn::WipeStep, |cost| Drawn::Scene { tics, cost }))
    }

    /// Prepares the menu, and the scene unless a wipe has it as a still already.
    fn prepare(&mut self, painter: &mut Painter, size: [u32; 2]) -> Option<Cost> {
        let needs_scene = match &mut self.transition {
            Some(transition) if transition.is_new => {
                transition.is_new = false;
                if transition.from_black {
                    painter.clear_for_wipe();
                } else {
                    painter.keep_for_wipe();
                }
                true
            }
            Some(_) => !painter.has_size(size),
            None => true,
        };
        let viewpoint = self.viewpoint();
        let cost = needs_scene.then(|| painter.prepare(&mut self.stage, size, &viewpoint));
        painter.prepare_menu(&mut self.stage);
        cost
    }

    /// Calls `draw`, which needs nothing more of the game. If the next tic has fallen due `since` the frame began, it
    /// runs on another thread meanwhile.
    fn overlap(&mut self, since: Duration, draw: impl FnOnce() -> Result<()>) -> Result<()> {
        let Some(command) = self.early_command(since) else { return draw() };
        let game = &mut self.stage.game;
        let mut ticked = Ok(());
        let drawn = std::thread::scope(|scope| {
            scope.spawn(|| ticked = game.tick(command));
            draw()
        });
        ticked?;
        let events = self.stage.finish_tic();
        self.finish_tic(events);
        drawn
    }
}
