//! Each way in which the page starts a game: a visit, a link, a choice from its list, a drop and a recording.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use smelt_app::{App, Host, Options, Pace, Rules, SaveLocation, Start, Storage, demo_lump, read_preferences};
use smelt_defs::MapId;
use smelt_game::Content;
use smelt_settings::{HudStyle, Preferences, SettingsFile};
use web_time::{Instant, SystemTime};

use crate::library::{Game, Library, file_name};
use crate::link::Link;
use crate::loading::{Fallback, Loaded, Read, Source};
use crate::store::{DEMOS, GAMES, SAVES, SCREENSHOTS, Store};

/// What outlasts any one game.
#[derive(Default)]
pub(crate) struct Launcher {
    pub(crate) store: Arc<Store>,
    /// The games that the host offers.
    pub(crate) free: Vec<Game>,
}

/// An application, and the paths of its game and mod.
pub(crate) struct Playing {
    pub(crate) app: App,
    pub(crate) paths: Vec<String>,
    first_map: Option<MapId>,
}

impl Launcher {
    pub(crate) fn library(&self) -> Result<Library> {
        Library::read(&*self.store, &self.free)
    }

    /// Starts what a link's query asks for, or else what the player last chose.
    pub(crate) async fn visit(&self, query: &str, read: &impl Read) -> Result<Playing> {
        let library = self.library()?;
        match Link::parse(query, &library)? {
            Some(link) => {
                let (loaded, options) = self.follow(link, &library, read).await?;
                self.start(&loaded, options)
            }
            None => self.choose(library.chosen(), &[], read).await,
        }
    }

    /// Starts an entry of the page's list, or a stored save or demo. No paths at all mean the showcase.
    pub(crate) async fn choose(
        &self,
        paths: &[String],
        running: &[String],
        read: &impl Read,
    ) -> Result<Playing> {
        let fallback = if paths.is_empty() { Fallback::Showcase } else { Fallback::Running(running) };
        let sources = Source::read_all(paths, read).await?;
        let loaded = Loaded::of(&sources, fallback, &self.library()?, read).await?;
        self.start_chosen(loaded)
    }

    /// Starts files that the player has dropped, and remembers them. If they cannot be played, nothing changes.
    pub(crate) async fn drop(
        &self,
        files: Vec<(String, Vec<u8>)>,
        running: &[String],
        read: &impl Read,
    ) -> Result<Playing> {
        let sources: Vec<_> = files
            .into_iter()
            .map(|(name, bytes)| Source { path: format!("{GAMES}/{}", file_name(&name)), bytes })
            .collect();
        let mut loaded = Loaded::of(&sources, Fallback::Running(running), &self.library()?, read).await?;
        let (mut saves, mut is_of_use) = (Vec::new(), false);
        for source in &sources {
            if source.is_save() {
                saves.push(self.store.add(&format!("{SAVES}/dropped"), &source.name(), &source.bytes)?);
            } else if loaded.paths().contains(&source.path) {
                self.store.write(source.path.as_ref(), &source.bytes)?;
            } else if loaded.demo.is_some() && !source.path.to_lowercase().ends_with(".txt") {
                self.store.add(DEMOS, &source.name(), &source.bytes)?;
            } else {
                continue;
            }
            is_of_use = true;
        }
        ensure!(is_of_use, "there is nothing to play among those files");
        loaded.save = saves.first().map(|path| path.display().to_string());
        self.start_chosen(loaded)
    }

    /// Hands a running game a shader or a settings file. Tells whether the file is one of those. Only what the player
    /// drops comes here, so neither a link nor a mod can have a shader run.
    pub(crate) fn customize(&self, app: &mut App, name: &str, bytes: &[u8]) -> Result<bool> {
        match name.to_lowercase().rsplit_once('.') {
            Some((_, "wgsl" | "glsl")) => app.add_shader(file_name(name), bytes)?,
            Some((_, "toml")) => {
                ensure!(
                    !app.preferences().is_foreign_file(bytes),
                    "{name}: it holds none of Smelt's settings"
                );
                if let Ok(earlier) = self.store.read(SettingsFile::NAME.as_ref(), u64::MAX) {
                    self.store.add("", "earlier-settings.toml", &earlier)?;
                }
                self.store.write(SettingsFile::NAME.as_ref(), bytes)?;
                app.reread_preferences()?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Starts the running map again and records it, or the first map if none is running. If a recording is under way,
    /// it goes to the title screen instead.
    pub(crate) fn toggle_recording(&self, playing: &Playing) -> Result<Playing> {
        let (game, mut options) = (playing.app.game(), self.options(playing.paths.is_empty()));
        let content = game.content();
        options.first_added_map = playing.first_map;
        if !game.is_recording() {
            let live = game.map().zip(game.setup()).filter(|_| game.is_live());
            let map = live.map(|(map, _)| map).or(playing.first_map).unwrap_or_else(|| content.first_map());
            options.start = Start::Map(map, live.map(|(_, setup)| setup.skill));
            if let Some((_, setup)) = live {
                options.split = playing.app.seat_count();
                options.rules = Rules::of(setup);
            }
            options.record = Some(Path::new(DEMOS).join(content.map_lump(map).to_string().to_lowercase()));
        }
        Ok(Playing { app: self.app(content, options)?, paths: playing.paths.clone(), ..*playing })
    }

    /// A link's demo, in an application that moves only when it is stepped and draws as `smelt frames --hud classic`.
    pub(crate) async fn replay(&self, query: &str, read: &impl Read) -> Result<App> {
        let library = self.library()?;
        let link = Link::parse(query, &library)?.unwrap_or_default();
        let (loaded, linked) = self.follow(link, &library, read).await?;
        ensure!(matches!(linked.start, Start::Demo(..)), "this needs a demo: name one with playdemo");
        let (mut options, mut preferences) = (Options::default(), Preferences::default());
        (options.start, options.rules, options.pace) = (linked.start, linked.rules, Pace::Stepped);
        (preferences.hud, preferences.announce_secrets) = (HudStyle::Classic, false);
        App::new(loaded.content, options, preferences, self.host())
    }

    async fn follow(&self, link: Link, library: &Library, read: &impl Read) -> Result<(Loaded, Options)> {
        let sources = Source::read_all(&link.paths, read).await?;
        let fallback = if link.showcase { Fallback::Showcase } else { Fallback::Running(&[]) };
        let mut loaded = Loaded::of(&sources, fallback, library, read).await?;
        ensure!(loaded.save.is_none(), "a link cannot name a save");
        let (content, mut options) = (&loaded.content, self.options(loaded.paths().is_empty()));
        let lump = link.demo_lump.map(|name| demo_lump(content, name.as_ref())).transpose()?;
        let names_start = link.warp.is_some() || link.skill.is_some();
        options.offers_continue = !names_start && loaded.added.is_some();
        (options.rules, options.split) = (link.rules, link.split);
        options.rules.complevel = link.complevel.and_then(|flag| flag.complevel(content.edition()));
        options.start = match lump.or(loaded.demo.take()) {
            Some(demo) => Start::Demo(Box::new(demo), link.skip),
            None => {
                ensure!(link.skip.is_none(), "the link's skipsec needs a demo: name one with playdemo");
                let named = link.warp.and_then(|warp| warp.map(content.edition().mode()));
                match named.or(loaded.first_map) {
                    Some(map) => {
                        ensure!(
                            content.has_map(map),
                            "the loaded files have no map {}",
                            content.map_lump(map)
                        );
                        Start::Map(map, link.skill)
                    }
                    None if names_start || loaded.game.is_none() => {
                        Start::Map(content.first_map(), link.skill)
                    }
                    None => Start::Title,
                }
            }
        };
        Ok((loaded, options))
    }

    /// Starts the save, or the demo, or else the title screen. The showcase needs no introduction.
    fn start_chosen(&self, mut loaded: Loaded) -> Result<Playing> {
        let mut options = self.options(loaded.paths().is_empty());
        options.start = match (&loaded.save, loaded.demo.take()) {
            (Some(path), _) => Start::Save(path.into()),
            (None, Some(demo)) => Start::Demo(Box::new(demo), None),
            (None, None) if loaded.paths().is_empty() => Start::Map(loaded.content.first_map(), None),
            (None, None) => Start::Title,
        };
        let is_demo = matches!(options.start, Start::Demo(..));
        let playing = self.start(&loaded, options)?;

        let mut library = self.library()?;
        library.add(loaded.game.as_ref(), loaded.added.as_ref());
        if !is_demo {
            library.choose(loaded.paths());
        }
        library.write(&*self.store).context("the list of games is not up to date")?;
        Ok(playing)
    }

    fn start(&self, loaded: &Loaded, mut options: Options) -> Result<Playing> {
        options.first_added_map = loaded.first_map;
        Ok(Playing {
            app: self.app(&loaded.content, options)?,
            paths: loaded.paths(),
            first_map: loaded.first_map,
        })
    }

    fn options(&self, is_showcase: bool) -> Options {
        let mut options = Options::default();
        options.outlasts_demo = true;
        options.showcase_wipes = is_showcase;
        options.settings_file = Some(SettingsFile::NAME.into());
        options.saves = SaveLocation::Under(SAVES.into());
        options.screenshots = SCREENSHOTS.into();
        options.seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        options
    }

    fn app(&self, content: &Arc<Content>, options: Options) -> Result<App> {
        let (preferences, _) = read_preferences(&*self.store, SettingsFile::NAME.as_ref());
        App::new(content.clone(), options, preferences, self.host())
    }

    fn host(&self) -> Host {
        let started = Instant::now();
        Host::new(move || started.elapsed(), self.store.clone())
    }
}
