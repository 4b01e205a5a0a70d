//! The tics of a network game. The application's own game is the shown one, which the peer replaces at every tic.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use smelt_game::{Aid, Event, SaveNotes, Turning};

use crate::Painter;
use crate::app::App;
use crate::recording::DemoFile;
use crate::seat::Seats;

/// A wait of this long is worth a word.
const NOTICEABLE: Duration = Duration::from_secs(1);

impl App {
    pub(super) fn begin_network_game(&mut self, notes: &SaveNotes, painter: &mut Painter) {
        // The player may have been playing alone while they waited.
        self.save_progress(painter);
        self.game.start_title();
        self.take_events();
        let Some(session) = &mut self.network.session else { return };
        let Some(confirmed) = session.peer.confirmed() else { return };
        (self.game, session.is_playing) = (confirmed.fork(), true);
        (self.checkpoint, self.playback) = Default::default();
        self.seats.first.ui.close_menu();
        self.take_seats(1);
        self.seats.first.controls.forget_motion();
        log::info!("the network game has begun");

        let outcome = self.record_network_game();
        self.report(outcome);
        self.run_network_tic();
        Seats::split_notes(&notes.automap)
            .into_iter()
            .take(1)
            .for_each(|notes| self.seats.first.ui.restore_automap(notes));
    }

    pub(in crate::app) fn run_network_tic(&mut self) {
        let turning = self.turning();
        let Some(session) = &mut self.network.session else { return };
        let (clock, before, map) = (|| self.host.now(), self.game.tic(), self.game.map());
        for _ in 0..session.peer.commands_wanted() {
            session.peer.command(self.seats.first.command(&self.game, &self.preferences, turning), clock());
        }
        session.link.exchange(&mut session.peer, &clock);
        let events = session.peer.catch_up(&mut self.game, &clock);
        session.waiting_since = (self.game.tic() == before).then(|| session.waiting_since.unwrap_or(clock()));

        if session.waiting_since.is_some_and(|since| self.host.time_since(since) > NOTICEABLE) {
            self.seats.first.controls.forget_motion();
            if self.seats.first.ui.notice().is_none() {
                self.notify("Waiting for the others");
            }
        }
        self.seats.first.ui.tick(&self.game);
        if self.pass_on(events).contains(&Event::LevelStarted) && self.game.map() != map {
            self.autosave(false);
        }
        self.update_recording();
    }

    /// How fast the clock runs, as a share of 35 tics a second.
    pub(in crate::app) fn network_pace(&self) -> f64 {
        self.playing().map_or(1.0, |session| session.peer.pace())
    }

    pub(in crate::app) fn network_turning(&self) -> Option<Turning> {
        self.playing().map(|session| session.peer.turning())
    }

    pub(in crate::app) fn note_network_aid(&mut self, aid: Aid) {
        self.network.session.iter_mut().for_each(|session| session.peer.note_aid(aid));
    }

    /// Whether the last step had no tic to show.
    pub(in crate::app) fn waits_for_others(&self) -> bool {
        self.playing().is_some_and(|session| session.waiting_since.is_some())
    }

    /// Whether the view is of an earlier tic than the player's last command, so that it cannot follow the mouse at once.
    pub(in crate::app) fn lags_behind_commands(&self) -> bool {
        self.playing().is_some_and(|session| !session.peer.is_up_to_date(&self.game))
    }

    fn record_network_game(&mut self) -> Result<()> {
        let (Some(name), Some(session)) = (&self.options.record, &mut self.network.session) else {
            return Ok(());
        };
        session.peer.record().map_err(|cause| anyhow!(cause))?;
        let demo = self.settled_game().recording().context("the recording did not start")?;
        self.recording = Some(DemoFile::create(&self.host, name, &demo)?);
        Ok(())
    }
}
