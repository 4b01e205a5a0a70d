//! Playing demos, recording them, and moving about in time.

use smelt_sim::{Complevel, QuirkFlag, World};

use super::{CommandSource, Game};
use crate::demo::Recorder;
use crate::timeline::Timeline;
use crate::{Aid, Demo, DemoError, DemoFlags, Event, GameError, Setup, Turning};

impl Game {
    /// Starts a demo, and warns if its footer says that it was recorded with other files.
    pub fn play_demo(&mut self, demo: &Demo, flags: &DemoFlags) -> Result<(), GameError> {
        self.play_demo_with(demo, flags, &self.quirk_flags.clone())
    }

    pub(super) fn play_demo_with(
        &mut self,
        demo: &Demo,
        flags: &DemoFlags,
        quirks: &[QuirkFlag],
    ) -> Result<(), GameError> {
        let timeline = demo.timeline(&self.content, flags, quirks, self.run())?;
        if let Some(difference) = demo.footer().and_then(|footer| footer.difference(&self.content)) {
            log::warn!("{}: it may not play in sync: {difference}", demo.name());
        }
        let recorder = Recorder::new(demo, timeline.run().setup());
        self.replace(Some(timeline), CommandSource::Demo);
        self.recorder = Some(recorder);
        Ok(())
    }

    /// Starts a new game and records it. An option of `setup` that the demo's format cannot hold takes its default.
    ///
    /// ID24 is recorded as MBF21, which other ports can play, if the files use only its looks.
    pub fn start_recording(&mut self, setup: &Setup, turning: Turning) -> Result<(), GameError> {
        let is_mbf21 = setup.complevel == Complevel::ID24 && !self.content.plays_by_id24();
        let complevel = if is_mbf21 { Complevel::MBF21 } else { setup.complevel };
        let (demo, flags) = Demo::blank(&Setup { complevel, ..setup.clone() }, turning)?;
        self.play_demo(&demo, &flags)?;
        self.take_over();
        Ok(self.record(turning)?)
    }

    /// Records the demo that is playing from its start, and whatever is played after taking it over.
    pub fn record(&mut self, turning: Turning) -> Result<(), DemoError> {
        let (Some(recorder), Some(timeline)) = (&mut self.recorder, &mut self.timeline) else {
            return Err(DemoError::unrecordable("this game did not begin as a demo"));
        };
        if timeline.has_edits() {
            return Err(DemoError::unrecordable("cheats have been used"));
        }
        recorder.start(turning);
        timeline.keep_hashes();
        Ok(())
    }

    /// Whether the game is being recorded.
    pub fn is_recording(&self) -> bool {
        self.recorder.as_ref().is_some_and(Recorder::is_started)
    }

    /// Lists an aid in the footer of the recording, if a player is making one. Rewinding, taking over and cheats list
    /// themselves. The rest are for the front end to report.
    pub fn note_aid(&mut self, aid: Aid) {
        if self.is_live() {
            self.recorder.iter_mut().for_each(|recorder| recorder.note_aid(aid));
        }
    }

    /// Whether the game is being recorded, and its footer lists an aid.
    pub fn is_assisted(&self) -> bool {
        self.is_recording() && self.recorder.as_ref().is_some_and(Recorder::is_assisted)
    }

    /// Sets whether the cheats that reveal are refused in play. The other aids are for the front end to withhold.
    pub fn set_strict(&mut self, is_strict: bool) {
        self.is_strict = is_strict;
    }

    /// How finely the player can turn.
    pub fn turning(&self) -> Turning {
        self.recorder.as_ref().map_or(Turning::Fine, Recorder::turning)
    }

    /// The recording up to this tic, as a whole demo file.
    pub fn recording(&self) -> Option<Vec<u8>> {
        self.recording_with(self.timeline.as_ref()?.past_hashes())
    }

    /// The same, but its footer has no hashes of the seconds played. What follows the commands then stays short,
    /// which suits a file that is brought up to date again and again.
    pub fn recording_without_hashes(&self) -> Option<Vec<u8>> {
        self.recording_with(&[])
    }

    fn recording_with(&self, hashes: &[u32]) -> Option<Vec<u8>> {
        let recorder = self.recorder.as_ref().filter(|recorder| recorder.is_started())?;
        Some(recorder.write(self.timeline.as_ref()?, &self.content, hashes))
    }

    /// Stops reading the demo's commands. From the next tic, [`Self::tick`]'s move the console player.
    pub fn take_over(&mut self) {
        if self.timeline.is_some() {
            self.source = CommandSource::Player;
            self.set_rewind_budget(self.rewind_budget);
        }
    }

    /// Tics since the game, demo or save began.
    pub fn tic(&self) -> u32 {
        self.earlier_tics + self.timeline.as_ref().map_or(0, Timeline::tic)
    }

    /// How many tics the demo has, if one is playing outside the title loop.
    pub fn demo_length(&self) -> Option<u32> {
        self.timeline.as_ref().filter(|_| self.source == CommandSource::Demo).map(Timeline::length)
    }

    /// Whether a demo has played its last tic.
    pub fn is_demo_over(&self) -> bool {
        self.demo_length() == Some(self.tic())
    }

    /// Sets how many bytes of keyframes may be kept. With none, which is the default, time only runs forwards.
    pub fn set_rewind_budget(&mut self, bytes: usize) {
        self.rewind_budget = bytes;
        if let (Some(timeline), CommandSource::Demo | CommandSource::Player) =
            (&mut self.timeline, self.source)
        {
            timeline.set_budget(bytes);
        }
    }

    /// Goes to a tic, or to the nearest that there is. Playing on from there discards the tics after it.
    pub fn seek(&mut self, tic: u32) -> Result<(), GameError> {
        let (Some(timeline), CommandSource::Demo | CommandSource::Player) = (&mut self.timeline, self.source)
        else {
            return Ok(());
        };
        let before = timeline.tic();
        let outcome = timeline.seek(tic.saturating_sub(self.earlier_tics), &self.content, &mut self.events);
        if timeline.tic() != before {
            self.note_aid(Aid::Rewind);
            self.events.push(Event::Jumped);
            self.announce_music();
        }
        outcome
    }

    /// The tic that the present level began after, counted as [`Self::tic`] is.
    pub fn level_start(&self) -> u32 {
        self.earlier_tics + self.timeline.as_ref().map_or(0, Timeline::level_start)
    }

    /// Shows `watch` the world after each tic of a demo that is later than `after`, up to the present one. The game is
    /// left as it is.
    pub fn review_demo(&self, after: u32, watch: impl FnMut(u32, &World)) -> Result<(), GameError> {
        let timeline = self.timeline.as_ref().filter(|_| self.source == CommandSource::Demo);
        timeline.map_or(Ok(()), |timeline| timeline.review(after, &self.content, watch))
    }

    /// Goes back by some tics.
    pub fn rewind(&mut self, tics: u32) -> Result<(), GameError> {
        self.seek(self.tic().saturating_sub(tics))
    }
}
