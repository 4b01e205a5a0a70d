//! Starts what the options or the menu ask for: the title loop, a game, a save, a demo or a recording.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng};
use smelt_defs::MapId;
use smelt_game::{Aid, Content, Demo, Setup};
use smelt_settings::Preferences;
use smelt_sim::{Complevel, Skill};
use smelt_ui::{Party, Ui};
use smelt_wipe::{BuiltInWipe, Wipe};

use super::split::{first_party, with_party};
use super::{App, Task};
use crate::clock::Clock;
use crate::recording::DemoFile;
use crate::saves::Saves;
use crate::seat::{Gait, Seats};
use crate::settings::PreferencesFile;
use crate::{Host, Moment, Options, Pace, Shaders, Start, Timings, read_preferences};

impl App {
    /// Starts to play the loaded files. Flags belong in `preferences` already: only later changes are stored.
    pub fn new(
        content: Arc<Content>,
        mut options: Options,
        preferences: Preferences,
        host: Host,
    ) -> Result<Self> {
        let (mut game, start) = (options.rules.game(content.clone()), std::mem::take(&mut options.start));
        options.reports.prepare(&mut game);
        let mut app = Self {
            seats: Seats::new(&game, Gait::of(&options.rules)),
            party: first_party(&options),
            gamepads: Default::default(),
            lacks_gamepads_since: None,
            own_sticks: Default::default(),
            stick_button: None,
            game,
            sound: Default::default(),
            network: Default::default(),
            clock: Clock::new(),
            playback: Default::default(),
            transition: None,
            shaders: Shaders::new(host.storage.clone(), &options.shaders),
            chosen: Default::default(),
            last_frame: None,
            meter: Default::default(),
            timings: matches!(options.pace, Pace::TicPerFrame | Pace::FlatOut).then(Timings::default),
            preferences_file: options
                .settings_file
                .clone()
                .map(|path| PreferencesFile::new(path, &preferences)),
            saves: Saves::new(&host, content, options.saves.clone()),
            checkpoint: None,
            recording: None,
            runner: Default::default(),
            screenshots: Default::default(),
            tasks: Vec::new(),
            seeds: SeedableRng::seed_from_u64(options.seed),
            start_map: None,
            complevel: None,
            finished: false,
            host,
            options,
            preferences,
        };
        app.apply_preferences()?;
        app.warn_of_unsupported_features();
        app.load_rivals()?;
        match app.options.network.role.take() {
            Some(role) => app.start_network(role, start)?,
            None => app.start(start)?,
        }
        app.take_events();
        Ok(app)
    }

    /// Starts the present map again from other files, with the player as and where they are now.
    pub fn reload(&mut self, content: Arc<Content>) -> Result<()> {
        self.ensure_alone()?;
        // Editors fill in a WAD's count of lumps last. Until then it is a sound WAD of none.
        let filled = |content: &Content| {
            content.resources().archives().iter().filter(|wad| wad.lump_names().next().is_some()).count()
        };
        ensure!(filled(&content) >= filled(self.game.content()), "a WAD has no lumps");
        self.store_saves(true);
        self.game.reload(content.clone())?;
        self.saves.set_content(content.clone());
        self.checkpoint = None;
        self.seats.iter_mut().for_each(|seat| seat.ui = Ui::new(content.clone()));
        self.take_seats(self.seats.len());
        self.take_events();
        self.start_transition(Wipe::built_in(BuiltInWipe::Crossfade, 0));
        self.notify("Reloaded");
        log::info!("reloaded the files");
        Ok(())
    }

    /// Reads the settings file again, after something else has replaced it.
    pub fn reread_preferences(&mut self) -> Result<()> {
        if let Some(path) = self.options.settings_file.clone() {
            (self.preferences, _) = read_preferences(&*self.host.storage, &path);
            self.preferences_file = Some(PreferencesFile::new(path, &self.preferences));
            self.chosen.names = Default::default();
        }
        self.apply_preferences()
    }

    fn warn_of_unsupported_features(&mut self) {
        for warning in self.game.content().resources().unsupported_features() {
            self.notify(warning);
        }
    }

    fn start(&mut self, start: Start) -> Result<()> {
        match start {
            Start::Title => {
                self.choose_complevel();
                Ok(())
            }
            Start::Map(..) if self.options.offers_continue && self.saves.latest().is_some() => {
                log::info!("these files have a save, so the menu offers to continue");
                self.open_menu();
                self.start(Start::Title)
            }
            Start::Map(map, skill) => {
                self.start_map = Some(map);
                self.new_game(map, skill.unwrap_or(self.usual_skill()), self.party)
            }
            Start::Save(name) => {
                let path = self.saves.named(&name);
                self.load(&path)
            }
            Start::Demo(demo, skip) => self.start_demo(&demo, skip),
        }
    }

    fn start_demo(&mut self, demo: &Demo, skip: Option<Moment>) -> Result<()> {
        let may_take_over = self.options.record.is_none() || !self.wants_strictness(true);
        ensure!(may_take_over, "{}; -tas lifts it", Aid::TakeOver.refusal());
        let game = &mut self.game;
        self.options.rules.play_demo(game, demo)?;
        if let Some(setup) = game.setup() {
            announce(self.options.pace, setup.complevel, "the demo's");
        }
        // The name serves the copy of the demo alone, and no new game after it.
        if let Some(name) = self.options.record.take() {
            game.record(self.options.recorded_turning())?;
            self.recording =
                Some(DemoFile::create(&self.host, &name, &game.recording().unwrap_or_default())?);
        }
        if let Some(moment) = skip {
            game.seek(moment.tic(game.demo_length().unwrap_or(0)))?;
        }
        self.take_seats(self.options.split);
        if self.options.runner.counts_demo {
            self.begin_attempt();
        }
        Ok(())
    }

    /// Starts a game. When recording, each one goes to a file of its own.
    pub(super) fn new_game(&mut self, map: MapId, skill: Skill, party: Party) -> Result<()> {
        self.ensure_alone()?;
        self.checkpoint = None;
        self.end_attempt();
        let complevel = self.choose_complevel();
        let setup = with_party(self.new_setup(map, skill, complevel), party);
        let Some(name) = self.options.record.clone() else {
            self.game.start(setup)?;
            self.take_seats(party.players);
            self.tasks.push(Task::AutosaveNewGame);
            return self.go_to_start_place();
        };
        self.game.start_recording(&setup, self.options.recorded_turning())?;
        self.take_seats(party.players);
        self.take_events();
        let demo = self.game.recording().context("the recording did not start")?;
        self.recording = Some(DemoFile::create(&self.host, &name, &demo)?);
        self.begin_attempt();
        Ok(())
    }

    /// Starts the map again, or a recording from its own first map. A runner does this all day, so there is no wipe.
    pub(super) fn restart(&mut self) -> Result<()> {
        let Some((map, setup)) = self.game.map().zip(self.game.setup()).filter(|_| self.game.is_live())
        else {
            return Ok(());
        };
        let map = if self.game.is_recording() { setup.map } else { map };
        self.new_game(map, setup.skill, self.party)?;
        self.take_events();
        self.transition = None;
        Ok(())
    }

    /// A game for one by the flags and the settings, with a fresh seed.
    pub(super) fn new_setup(&mut self, map: MapId, skill: Skill, complevel: Complevel) -> Setup {
        let setup =
            Setup { seed: self.seeds.random(), ..Setup::new(self.game.content(), map, skill, complevel) };
        self.options.rules.apply(setup, &self.preferences)
    }

    pub(super) fn usual_skill(&self) -> Skill {
        Skill::ALL[(self.preferences.default_skill as usize).clamp(1, Skill::ALL.len()) - 1]
    }

    /// Moves the player to the place that the options name, if that is on this map.
    pub(super) fn go_to_start_place(&mut self) -> Result<()> {
        if let Some((place, angle)) = self.options.start_place.filter(|_| self.game.map() == self.start_map) {
            self.game.place_player(self.seats.first.player(&self.game), place, angle)?;
        }
        Ok(())
    }

    /// The complevel of a new game, announced whenever it is another than before.
    pub(super) fn choose_complevel(&mut self) -> Complevel {
        let (complevel, reason) = self.options.rules.choose_complevel(self.game.content(), &self.preferences);
        if self.complevel.replace(complevel) != Some(complevel) {
            announce(self.options.pace, complevel, &reason);
        }
        complevel
    }

    pub(super) fn set_rewind_budget(&mut self) {
        let megabytes =
            if self.options.pace == Pace::RealTime { self.preferences.rewind_megabytes } else { 0 };
        self.game.set_rewind_budget((megabytes as usize).saturating_mul(1 << 20));
    }

    pub(super) fn apply_preferences(&mut self) -> Result<()> {
        self.set_rewind_budget();
        self.sound.configure(&self.preferences);
        self.load_shaders()
    }
}

/// Tells a player which rules are in force. Whoever is only making pictures has no use for that.
fn announce(pace: Pace, complevel: Complevel, reason: &str) {
    if pace != Pace::Stepped {
        log::info!("complevel {} ({}): {reason}", complevel.number(), complevel.name());
    }
}
