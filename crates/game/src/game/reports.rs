//! What a game has to say to speedrunners' tools, in dsda-doom's formats.

use std::borrow::Cow;

use super::Game;
use crate::run::Run;
use crate::{Analysis, Ghost, Split};

impl Game {
    /// The finished maps' times and figures, as dsda-doom writes them to `levelstat.txt`.
    pub fn levelstat(&self) -> String {
        self.reported_run().map(|run| run.levelstat()).unwrap_or_default()
    }

    /// The categories that the game satisfies so far, and its time.
    pub fn analysis(&self) -> Option<Analysis> {
        self.reported_run().map(|run| run.analysis())
    }

    /// The times of the map that was finished last.
    pub fn last_split(&self) -> Option<Split> {
        self.run()?.last_split()
    }

    /// Keeps the players' path in every game and demo that starts from now on.
    pub fn keep_ghosts(&mut self) {
        self.keeps_ghost = true;
    }

    /// The players' path so far, if it is being kept.
    pub fn ghost(&self) -> Option<Ghost> {
        self.timeline.as_ref()?.past_ghost()
    }

    /// dsda-doom begins one more tic before it finds that a demo is over, so an exit in the last one counts.
    fn reported_run(&self) -> Option<Cow<'_, Run>> {
        let mut run = Cow::Borrowed(self.run()?);
        if self.is_demo_over() {
            // If the next map is missing, the run is left as it was.
            let _ = run.to_mut().begin_tic(&self.content, &mut Vec::new());
        }
        Some(run)
    }
}
