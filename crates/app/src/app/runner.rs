//! What the application does for a speedrunner: attempts, splits, rivals, and word of what a category turns on.

use anyhow::{Context, Result};
use smelt_defs::{MapId, SoundId};
use smelt_game::{Aid, Event, Game, Rival, Screen, Split};
use smelt_sim::{Event as WorldEvent, Key, Keys, Thing, TicCommand, World};
use smelt_ui::RunnerStatus;

use super::App;
use crate::bests::Bests;

#[derive(Default)]
pub(super) struct Runner {
    rivals: Vec<Rival>,
    /// The times of the first demo that is raced.
    rival_splits: Vec<Split>,
    /// The record of the run last attempted.
    bests: Option<Bests>,
    /// If this game is an attempt, the best times as they stood before it.
    to_beat: Option<Vec<Split>>,
    attempts_in_session: u32,
    /// The aids that strict mode has been said to bar.
    pub(super) refused: Vec<Aid>,
    /// What the trackers last said.
    verdicts: Vec<&'static str>,
    keys: Keys,
    is_using: bool,
    /// What is being timed, the level's time when it happened, and the tics that it shows for.
    timed_event: Option<(&'static str, u32, u32)>,
}

impl Runner {
    pub(super) fn has_rival_in(&self, map: Option<MapId>) -> bool {
        map.is_some_and(|map| self.rivals.iter().any(|rival| rival.visits(map)))
    }
}

/// Rivals.
impl App {
    /// Plays each demo that is to be raced, to learn its path.
    pub(super) fn load_rivals(&mut self) -> Result<()> {
        let content = self.game.content().clone();
        let mut ghosts = std::mem::take(&mut self.options.runner.ghosts);
        for demo in std::mem::take(&mut self.options.runner.races) {
            let mut game = self.options.rules.game(content.clone());
            game.keep_ghosts();
            game.play_demo(&demo, &self.options.rules.demo_flags())
                .with_context(|| demo.name().to_owned())?;
            while !game.is_demo_over() {
                game.tick(TicCommand::default()).with_context(|| demo.name().to_owned())?;
                game.take_events().for_each(|event| crate::warn_of_desync(&event));
            }
            ghosts.extend(game.ghost());
            if self.runner.rival_splits.is_empty() {
                self.runner.rival_splits =
                    game.analysis().map(|analysis| analysis.splits()).unwrap_or_default();
            }
        }
        self.runner.rivals = ghosts.iter().flat_map(|ghost| ghost.rivals(&content)).collect();
        Ok(())
    }

    /// The rivals as they stand now.
    pub(super) fn figures(&self) -> Vec<Thing> {
        let world = self.game.world().filter(|_| !self.game.is_on_title() && !self.is_strict());
        world
            .iter()
            .flat_map(|world| self.runner.rivals.iter().filter_map(|rival| rival.figure(world)))
            .collect()
    }
}

/// Attempts and splits.
impl App {
    /// Counts the game that has just begun as a try at its run.
    pub(super) fn begin_attempt(&mut self) {
        let outcome = self.open_bests().context("Splits are off");
        self.report(outcome);
        let runner = &mut self.runner;
        let Some(bests) = &mut runner.bests else { return };
        (bests.attempts, runner.to_beat) = (bests.attempts.saturating_add(1), Some(bests.splits.clone()));
        runner.attempts_in_session += 1;
        if bests.attempts > 1 {
            let text = format!("Attempt {}, {} in all", runner.attempts_in_session, bests.attempts);
            self.notify(text);
        }
    }

    pub(super) fn end_attempt(&mut self) {
        self.runner.to_beat = None;
    }

    fn open_bests(&mut self) -> Result<()> {
        let Some(setup) = self.game.setup() else { return Ok(()) };
        let path = self.saves.beside(&Bests::file_name(self.game.content(), setup));
        if self.runner.bests.as_ref().is_none_or(|bests| bests.path != path) {
            self.store_bests();
            // One that cannot be read must not be written over.
            (self.runner.bests, self.runner.attempts_in_session) = (None, 0);
            self.runner.bests = Some(Bests::load(&*self.host.storage, &path)?);
        }
        Ok(())
    }

    /// Keeps the times of the map just finished if they are the best yet, and no aid was used.
    pub(super) fn record_split(&mut self) {
        let counts = self.runner.to_beat.is_some() && !self.game.is_assisted();
        if let (true, Some(bests), Some(analysis)) = (counts, &mut self.runner.bests, self.game.analysis()) {
            analysis.splits().into_iter().for_each(|split| bests.improve(split));
            self.store_bests();
        }
    }

    pub(super) fn store_bests(&mut self) {
        if let Some(bests) = &self.runner.bests {
            self.report(bests.store(&*self.host.storage));
        }
    }

    pub(crate) fn runner_status(&self) -> RunnerStatus {
        let (runner, game, mut status) = (&self.runner, self.settled_game(), RunnerStatus::default());
        (status.is_recording, status.is_assisted) = (game.is_recording(), game.is_assisted());
        status.is_strict = self.is_strict();
        status.attempt = runner.to_beat.as_ref().and(runner.bests.as_ref()).map(|bests| bests.attempts);
        status.split = self.game.last_split();
        let mut others = runner.rival_splits.iter().chain(runner.to_beat.iter().flatten());
        status.best = status.split.and_then(|split| others.find(|other| other.map == split.map)).copied();
        let time = self.game.world().map_or(0, |world| world.time);
        let shown = runner
            .timed_event
            .filter(|&(_, start, tics)| (start..start.saturating_add(tics)).contains(&time));
        status.timed_event = shown.map(|(event, start, _)| (event, start));
        status
    }
}

/// dsda-doom's `-track_*` and `-time_*`.
impl App {
    /// Looks at the tic just played.
    pub(super) fn track(&mut self, events: &[Event]) {
        let verdicts = self.verdicts();
        let earlier = std::mem::replace(&mut self.runner.verdicts, verdicts.clone());
        if let Some(news) = verdicts.into_iter().find(|verdict| !earlier.contains(verdict)) {
            self.notify(news);
            self.sound.play(if self.game.content().has_episodes() {
                SoundId::ITEM_RESPAWN
            } else {
                SoundId::RADIO
            });
        }
        if events.contains(&Event::LevelStarted) {
            self.runner.timed_event = None;
        }
        self.time_events(events);
    }

    fn verdicts(&self) -> Vec<&'static str> {
        let options = &self.options.runner;
        let is_tracking = (options.track_pacifist || options.track_reality || options.track_kills)
            && !self.game.is_on_title();
        let Some(analysis) = is_tracking.then(|| self.game.analysis()).flatten() else { return Vec::new() };
        let is_hurt = options.track_reality && !analysis.is_reality();
        let verdicts = [
            (options.track_pacifist && !analysis.is_pacifist(), "Not pacifist!"),
            (options.track_kills && has_all_kills(&self.game), "100K achieved!"),
            (is_hurt && analysis.is_almost_reality(), "Almost reality!"),
            (is_hurt && !analysis.is_almost_reality(), "Not reality / almost reality!"),
        ];
        verdicts.into_iter().filter_map(|(holds, verdict)| holds.then_some(verdict)).collect()
    }

    fn time_events(&mut self, events: &[Event]) {
        let Screen::Level(world) = self.game.screen() else { return };
        let (options, runner) = (&self.options.runner, &mut self.runner);
        let player = &world.players[self.seats.first.ui.viewed_player(&self.game)];
        let (had, was_using) = (runner.keys, runner.is_using);
        (runner.keys, runner.is_using) = (player.keys, player.command.buttons.uses());
        let took = |keys: [Key; 2]| keys.into_iter().any(|key| player.keys.has(key) && !had.has(key));
        let found_secret =
            events.iter().any(|event| matches!(event, Event::World(WorldEvent::SecretFound(_))));
        let timed = [
            (took([Key::BlueCard, Key::BlueSkull]), "Blue key", options.time_keys),
            (took([Key::YellowCard, Key::YellowSkull]), "Yellow key", options.time_keys),
            (took([Key::RedCard, Key::RedSkull]), "Red key", options.time_keys),
            (found_secret, "Secret", options.time_secrets),
            (runner.is_using && !was_using, "Use", options.time_use),
        ];
        if let Some((_, event, tics)) = timed.into_iter().find(|&(happened, _, tics)| happened && tics > 0) {
            // The tic that it happened in has been counted since.
            runner.timed_event = Some((event, world.time.saturating_sub(1), tics));
        }
    }
}

fn has_all_kills(game: &Game) -> bool {
    let kills = |world: &World| world.player_ids().map(|id| i64::from(world.players[id].kills)).sum::<i64>();
    game.world().is_some_and(|world| kills(world) >= world.totals.kills.max(1).into())
}
