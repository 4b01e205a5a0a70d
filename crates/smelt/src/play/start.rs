//! Starts what the command line or the menu asks for: the title loop, a game, a save, a demo or a recording.

use anyhow::{Context, Result, ensure};
use smelt_defs::MapId;
use smelt_game::{Demo, Game, Setup};
use smelt_settings::{Settings, SettingsFile};
use smelt_sim::{Complevel, Skill};
use smelt_wad::Archive;

use super::{Pace, Play};
use crate::cli::PlayArgs;
use crate::clock::Clock;
use crate::disk::{DemoFile, SaveFolder, Watcher};
use crate::files::Files;
use crate::input::Controls;
use crate::rules;
use crate::sound::Sound;
use crate::stage::Stage;

impl Play {
    pub(crate) fn new(args: PlayArgs) -> Result<Self> {
        let mut files = Files::load(&args.game, args.demo_name(), args.watch)?;
        let pace = Pace::of(&args.demo);
        let settings_path =
            args.places.config.clone().unwrap_or_else(|| files.places.config.join(SettingsFile::NAME));
        let (settings_file, settings) =
            SettingsFile::open(settings_path, |settings| apply_flags(&args, pace, settings));
        let saves = match &args.places.save {
            Some(folder) => SaveFolder::new(folder.clone()),
            None => SaveFolder::of_files(
                &files.places.data.join("saves"),
                files.content.resources().archives().iter().map(Archive::name),
            ),
        };
        let demo = files.demo.take();
        let game = Game::new(files.content.clone());
        let mut play = Self {
            sound: Sound::default(),
            stage: Stage::new(game, settings),
            controls: Controls::new(args.start.turbo.unwrap_or(100)),
            watcher: args.watch.then(|| Watcher::new(files.paths.clone())),
            args,
            files,
            settings_file,
            saves,
            recording: None,
            clock: Clock::new(),
            pace,
            meter: Default::default(),
            transition: None,
            steering: Default::default(),
            exit_style: None,
            complevel: None,
            autosaved: None,
            chores: Vec::new(),
            finished: false,
        };
        play.apply_settings();
        match demo {
            Some(demo) => play.start_demo(&demo)?,
            None => play.start_playing()?,
        }
        play.take_events();
        if play.files.lacks_iwad {
            play.stage
                .ui
                .notify("No IWAD was found, so this is the showcase. Get a free game at freedoom.github.io");
        } else if let Some(warning) = play.settings_file.warnings().first() {
            play.stage.ui.notify(format!("Settings: {warning}"));
        }
        Ok(play)
    }

    /// Opens the sound device, which is left until nothing else can keep the game from starting.
    pub(crate) fn open_sound(&mut self) {
        self.sound = Sound::open(self.args.sound, &self.stage.game, &self.stage.settings);
    }

    fn start_demo(&mut self, demo: &Demo) -> Result<()> {
        let game = &mut self.stage.game;
        game.play_demo(demo, &rules::demo_flags(&self.args.game, &self.args.start, &self.files.content))?;
        if let Some(setup) = game.setup() {
            log::info!("complevel {} ({}): the demo's", setup.complevel.number(), setup.complevel.name());
        }
        if let Some(name) = self.args.demo.recordfromto.get(1) {
            game.record(self.args.demo.turning())?;
            self.recording = Some(DemoFile::create(name, &game.recording().unwrap_or_default())?);
        }
        if let Some(moment) = self.args.demo.skip() {
            game.seek(moment.tic(game.demo_length().unwrap_or(0)))?;
        }
        Ok(())
    }

    fn start_playing(&mut self) -> Result<()> {
        ensure!(self.args.demo.skip().is_none(), "-skipsec needs a demo: name one with -playdemo");
        if let Some(name) = &self.args.start.loadgame {
            return self.load(&self.saves.named(name));
        }
        self.choose_complevel();
        match rules::starting_map(&self.args, &self.files)? {
            Some(map) => self.new_game(map, rules::skill(&self.args.start, &self.stage.settings)),
            None => Ok(()),
        }
    }

    /// Starts a game. Under `-record` each one goes to a file of its own.
    pub(super) fn new_game(&mut self, map: MapId, skill: Skill) -> Result<()> {
        let complevel = self.choose_complevel();
        let setup = Setup::new(self.stage.game.content(), map, skill, complevel);
        let setup = rules::adjust(setup, &self.args, &self.stage.settings);
        self.autosaved = None;
        let Some(name) = self.args.demo.record.clone() else { return Ok(self.stage.game.start(setup)?) };
        self.stage.game.start_recording(&setup, self.args.demo.turning())?;
        self.take_events();
        let demo = self.stage.game.recording().context("the recording did not start")?;
        self.recording = Some(DemoFile::create(&name, &demo)?);
        Ok(())
    }

    /// The complevel of a new game, announced whenever it is another than before.
    fn choose_complevel(&mut self) -> Complevel {
        let (complevel, reason) =
            rules::complevel(&self.args.game, self.stage.game.content(), &self.stage.settings);
        if self.complevel.replace(complevel) != Some(complevel) {
            log::info!("complevel {} ({}): {reason}", complevel.number(), complevel.name());
        }
        complevel
    }

    pub(super) fn apply_settings(&mut self) {
        let Stage { game, settings, .. } = &mut self.stage;
        let megabytes = if self.pace == Pace::RealTime { settings.rewind_megabytes as usize } else { 0 };
        game.set_rewind_budget(megabytes.saturating_mul(1 << 20));
        self.sound.configure(settings);
    }
}

/// Changes the settings for this run only.
fn apply_flags(args: &PlayArgs, pace: Pace, settings: &mut Settings) {
    args.window.apply(settings);
    if pace != Pace::RealTime {
        settings.vsync = false;
        settings.frame_limit = 0;
        settings.wipe = smelt_settings::WipeStyle::None;
    }
    settings.wipe = args.picture.wipe.unwrap_or(settings.wipe);
}
