//! What a demo's player had seen by any tic, whether or not that tic was ever drawn.

use anyhow::Result;
use smelt_game::Game;
use smelt_render::Lookout;
use smelt_sim::PlayerId;
use smelt_ui::Ui;
use smelt_units::{IdVec, LineId};

/// The lines seen in one visit to a level. It is worked out only when an automap is looked at, so seeking stays quick.
#[derive(Default)]
pub(crate) struct Survey {
    lookout: Lookout,
    /// The tic that the level began after, and whose eyes count.
    subject: Option<(u32, PlayerId)>,
    /// The tic in which each line was first seen.
    first_seen: IdVec<LineId, Option<u32>>,
    surveyed_to: u32,
}

impl Survey {
    /// Puts on the automap every line that the demo has seen by now.
    pub(crate) fn fill(&mut self, ui: &mut Ui, game: &Game) -> Result<()> {
        let Some(world) = game.world().filter(|_| game.demo_length().is_some()) else { return Ok(()) };
        let (start, player) = (game.level_start(), ui.viewed_player(game));
        if self.subject.replace((start, player)) != Some((start, player)) {
            (self.first_seen, self.surveyed_to) = (IdVec::filled(world.lines.len(), None), start);
        }
        game.review_demo(self.surveyed_to, |tic, world| {
            for &line in self.lookout.lines_seen(world, player) {
                self.first_seen.get_mut(line).into_iter().for_each(|first| _ = first.get_or_insert(tic));
            }
        })?;
        self.surveyed_to = self.surveyed_to.max(game.tic());
        let seen = self.first_seen.entries().filter(|(_, first)| first.is_some_and(|tic| tic <= game.tic()));
        ui.see_lines(seen.map(|(line, _)| line));
        Ok(())
    }
}
