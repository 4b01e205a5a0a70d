//! What a front end asks for: how to start, by which rules, and where the player's files go.

use std::path::PathBuf;
use std::sync::Arc;

use smelt_defs::MapId;
use smelt_game::{Content, Demo, DemoFlags, Game, GameError, Ghost, Setup, Turning};
use smelt_settings::{CeilingSpecials, DefaultComplevel, Settings};
use smelt_sim::{Complevel, Multiplayer, PlayerId, QuirkFlag, Skill};
use smelt_units::{Angle, Point};

use crate::{Moment, Reports};

/// How one run of the application is to go. The default starts on the title screen, in real time.
#[derive(Default)]
#[non_exhaustive]
pub struct Options {
    /// What comes first.
    pub start: Start,
    /// The rules of new games, and those that a demo does not settle.
    pub rules: Rules,
    /// How many players share the screen, if two to four do: those of a new game, or so many of a demo's or a save's.
    pub split: usize,
    /// What to do about network games, if the host has a network.
    pub network: NetworkOptions,
    /// What decides when a tic runs.
    pub pace: Pace,
    /// The tic of a demo after which to finish.
    pub stop_after: Option<u32>,
    /// The file to record each new game to, or the demo that is played.
    pub record: Option<PathBuf>,
    /// Whether a recording keeps turns at full precision.
    pub long_tics: bool,
    /// Whether the player turns in a demo's coarse steps even when not recording.
    pub short_tics: bool,
    /// Where the player stands and faces on the map of [`Start::Map`], in place of its own start.
    pub start_place: Option<(Point, Angle)>,
    /// A mod's first map, which New Game starts on in place of the first of that map's episode.
    pub first_added_map: Option<MapId>,
    /// Whether [`Start::Map`] gives way to the main menu, on Continue, if these files have a save.
    pub offers_continue: bool,
    /// Whether the front end fills a library, for the main menu to lead to.
    pub has_library: bool,
    /// Whether a demo waits at its end, where otherwise the application finishes.
    pub outlasts_demo: bool,
    /// Whether a mapper is trying out their work, so that missing textures show and nothing is autosaved.
    pub is_editing: bool,
    /// Whether each exit of the showcase takes the wipe that it is labelled with.
    pub showcase_wipes: bool,
    /// The file that changed settings are stored in.
    pub settings_file: Option<PathBuf>,
    /// The folder that holds the player's folders `wipes` and `filters`.
    pub shaders: PathBuf,
    /// Where saves go.
    pub saves: SaveLocation,
    /// The folder for screenshots.
    pub screenshots: PathBuf,
    /// The file that each finished map's figures are written to.
    pub levelstat: Option<PathBuf>,
    /// The other reports, which are written when the application closes.
    pub reports: Reports,
    /// What a speedrunner asks for.
    pub runner: RunnerOptions,
    /// Starts the random numbers that seed each new game.
    pub seed: u64,
}

impl Options {
    /// How finely a recording keeps turns.
    pub fn recorded_turning(&self) -> Turning {
        if self.long_tics && !self.short_tics { Turning::Fine } else { Turning::Coarse }
    }
}

/// What the application starts with.
#[derive(Default)]
#[non_exhaustive]
pub enum Start {
    /// The title loop.
    #[default]
    Title,
    /// A new game, at this skill or else the settings'.
    Map(MapId, Option<Skill>),
    /// A save: `auto`, `quick`, a slot's number, or a file.
    Save(PathBuf),
    /// A demo, from this moment or else its beginning.
    Demo(Box<Demo>, Option<Moment>),
}

/// What a speedrunner asks for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunnerOptions {
    /// Whether aids are barred, if the setting is not to decide.
    pub strict: Option<bool>,
    /// How fast the game runs, in percent, if that is not 100.
    pub speed_percent: Option<u32>,
    /// Paths to race against.
    pub ghosts: Vec<Ghost>,
    /// Demos to race against. The first one's times are the ones to beat.
    pub races: Vec<Demo>,
    /// Whether the demo that is played counts as an attempt, as a recording does.
    pub counts_demo: bool,
    /// Whether to say when a monster is first hurt.
    pub track_pacifist: bool,
    /// Whether to say when a map's kills reach 100%.
    pub track_kills: bool,
    /// Whether to say when a player is first hurt.
    pub track_reality: bool,
    /// For how many tics to show the time at which a key is taken.
    pub time_keys: u32,
    /// The same for a press of Use.
    pub time_use: u32,
    /// The same for a secret.
    pub time_secrets: u32,
}

impl RunnerOptions {
    pub(crate) fn speed(&self) -> f64 {
        f64::from(self.speed_percent.unwrap_or(100)) / 100.0
    }
}

/// What is asked of network games.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct NetworkOptions {
    /// The part to take at once. [`Options::start`] is then the game to propose.
    pub role: Option<Role>,
    /// What guests must know, or what the host asks for.
    pub password: String,
    /// How many players make the game start by itself.
    pub nodes: Option<usize>,
}

/// A player's part in a network game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Role {
    /// They run its server.
    Host,
    /// They join the server at `HOST` or `HOST:PORT`.
    Guest(String),
}

/// What decides when a tic runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// The host's clock.
    #[default]
    RealTime,
    /// Each frame runs one, as under `-timedemo`.
    TicPerFrame,
    /// Each frame runs as many as there is time for, as under `-fastdemo`.
    FlatOut,
    /// The front end, by calling [`App::step`](crate::App::step).
    Stepped,
}

/// Where saves go.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum SaveLocation {
    /// Under this folder, in one of their own for each set of files.
    Under(PathBuf),
    /// In this very folder, whichever files are loaded.
    Exactly(PathBuf),
}

impl Default for SaveLocation {
    fn default() -> Self {
        Self::Under("saves".into())
    }
}

/// The rules that a command line or a link asks for. They come before the files' and the settings'.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rules {
    /// Whose rules to play by.
    pub complevel: Option<Complevel>,
    /// Co-op's rules and things, with one player.
    pub solo_net: bool,
    /// Deathmatch's rules and things. This comes before `solo_net`.
    pub deathmatch: Option<Multiplayer>,
    /// Co-op's things in a single-player game.
    pub coop_spawns: bool,
    /// Fast monsters.
    pub fast: bool,
    /// Monsters come back to life.
    pub respawn: bool,
    /// No monsters.
    pub no_monsters: bool,
    /// Each map starts with only a pistol.
    pub pistol_start: bool,
    /// The player's speed in percent, if it is not 100.
    pub turbo: Option<u8>,
    /// After how many minutes a deathmatch's level ends, or 0.
    pub minutes: u32,
    /// The player cannot run or strafe.
    pub stroller: bool,
    /// Changes to the quirks of new games and of demos.
    pub quirks: Vec<QuirkFlag>,
    /// Whom a demo is watched as, in place of the player who recorded it.
    pub console_player: Option<PlayerId>,
}

impl Rules {
    /// Those that a game was started by.
    pub fn of(setup: &Setup) -> Self {
        let &Setup { complevel, multiplayer, coop_spawns, fast, respawn, no_monsters, .. } = setup;
        let solo_net = multiplayer == Multiplayer::Coop;
        let deathmatch = Some(multiplayer).filter(|&mode| mode != Multiplayer::Off && !solo_net);
        Self {
            complevel: Some(complevel),
            solo_net,
            deathmatch,
            coop_spawns,
            fast,
            respawn,
            no_monsters,
            ..Self::default()
        }
    }

    /// A game on its title screen, whose games and demos will have these rules' time limit and quirks.
    pub fn game(&self, content: Arc<Content>) -> Game {
        let mut game = Game::new(content);
        game.set_time_limit(self.minutes);
        game.set_quirk_flags(&self.quirks);
        game
    }

    /// Starts a demo in such a game.
    pub fn play_demo(&self, game: &mut Game, demo: &Demo) -> Result<(), GameError> {
        game.play_demo(demo, &self.demo_flags())?;
        if let Some(player) = self.console_player {
            if game.setup().is_some_and(|setup| !setup.players[player]) {
                log::warn!(
                    "{}: -consoleplayer {}: that player is not in the demo",
                    demo.name(),
                    player.index()
                );
            }
            game.set_console_player(player);
        }
        Ok(())
    }

    /// Those that bear on a demo.
    pub fn demo_flags(&self) -> DemoFlags {
        let &Self { complevel, solo_net, coop_spawns, fast, respawn, no_monsters, .. } = self;
        DemoFlags { complevel, solo_net, coop_spawns, fast, respawn, no_monsters }
    }

    /// The complevel of a new game, and why it is that.
    pub(crate) fn choose_complevel(&self, content: &Content, settings: &Settings) -> (Complevel, String) {
        let preferred = match settings.default_complevel {
            DefaultComplevel::Auto => None,
            DefaultComplevel::Vanilla => Some(Complevel::of(smelt_defs::Engine::Doom, content.edition())),
            DefaultComplevel::Boom => Some(Complevel::BOOM),
            DefaultComplevel::Mbf => Some(Complevel::MBF),
            DefaultComplevel::Mbf21 => Some(Complevel::MBF21),
        };
        match (self.complevel, preferred) {
            (Some(level), _) => (level, "-complevel asks for it".to_owned()),
            (None, Some(level)) if content.declared_complevel().is_none() => {
                (level, "the settings ask for it".to_owned())
            }
            (None, _) => {
                let needed = content.needed_complevel();
                (needed.complevel, needed.reason)
            }
        }
    }

    /// Adds these rules and the settings' to a new game.
    pub(crate) fn apply(&self, mut setup: Setup, settings: &Settings) -> Setup {
        setup.options.intended_ceiling_specials = settings.ceiling_specials == CeilingSpecials::Intended;
        let otherwise = if self.solo_net { Multiplayer::Coop } else { Multiplayer::Off };
        Setup {
            multiplayer: self.deathmatch.unwrap_or(otherwise),
            fast: self.fast,
            respawn: self.respawn,
            no_monsters: self.no_monsters,
            coop_spawns: self.coop_spawns,
            pistol_start: self.pistol_start,
            ..setup
        }
    }
}
