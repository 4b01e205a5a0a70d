//! One play-through, a tic at a time: levels, and the screens between them.

mod between;
mod id24;
mod route;
mod schema;
mod stored;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smelt_defs::MapId;
use smelt_sim::{Buttons, Exit, Level, Life, MAX_PLAYERS, Multiplayer, Party, PlayerId, Quirks, World};

use self::route::AfterIntermission;
use crate::analysis::{Analysis, Habits, Split};
use crate::stats::{self, MapStats};
use crate::timeline::Commands;
use crate::{Content, Event, Finale, GameError, Intermission, Music, Performance, Screen, Setup};

/// The whole state of a game at one tic.
#[derive(Clone)]
pub(crate) struct Run {
    progress: Progress,
    /// Between maps this is the level just finished, which holds the players for the next one.
    world: World,
    /// See [`Game::consistency`](crate::Game::consistency).
    pub(crate) consistency: [u8; MAX_PLAYERS],
}

/// The state that lies outside the level.
#[derive(Clone, Serialize, Deserialize)]
struct Progress {
    setup: Setup,
    quirks: Quirks,
    map: MapId,
    state: GameState,
    /// A change of screen that is made as the next tic begins.
    #[doc(alias = "gameaction")]
    pending: Option<AfterIntermission>,
    /// Counts every tic, in pauses and between maps too. Revenant missiles and Boom's random numbers depend on it.
    #[doc(alias = "gametic")]
    game_tic: u32,
    paused: bool,
    music: Music,
    finished: Vec<MapStats>,
    /// The map that the last exit led to.
    next_map: MapId,
    visited_secret_map: bool,
    /// Once co-op players have fragged each other, every later intermission counts frags.
    shows_frags: bool,
    habits: Habits,
    /// Present while the finale that a lump defines is showing.
    performance: Option<Performance>,
}

#[derive(Clone, Serialize, Deserialize)]
#[doc(alias = "gamestate_t")]
enum GameState {
    Level,
    Intermission(Box<Intermission>),
    Finale(Finale),
}

impl Run {
    fn new(progress: Progress, world: World) -> Self {
        Self { progress, world, consistency: Default::default() }
    }

    /// A new game. It shares the level of the one that is `running` if that is the same, so a restart loads nothing.
    #[doc(alias = "G_InitNew")]
    pub(crate) fn start(
        content: &Content,
        mut setup: Setup,
        quirks: Quirks,
        running: Option<&Self>,
    ) -> Result<Self, GameError> {
        setup.players[setup.console_player] = true;
        let party = Party::new(setup.players, setup.seed);
        Self::start_with(content, level(content, setup.map, &setup, quirks, running)?, setup, party)
    }

    fn start_with(
        content: &Content,
        level: Arc<Level>,
        setup: Setup,
        party: Party,
    ) -> Result<Self, GameError> {
        let (map, quirks) = (setup.map, level.quirks);
        let world = World::start(level, party, 0).map_err(|fault| content.fault(map, fault))?;
        let progress = Progress {
            setup,
            quirks,
            map,
            state: GameState::Level,
            pending: None,
            game_tic: 0,
            paused: false,
            music: Music::looping(content.map_song(map, &world.compat)),
            finished: Vec::new(),
            next_map: MapId::FIRST,
            visited_secret_map: false,
            shows_frags: false,
            habits: Habits::default(),
            performance: None,
        };
        Ok(Self::new(progress, world))
    }

    /// The same map from other files, with the console player where they stand and with what they carry.
    pub(crate) fn reloaded(&self, content: &Content) -> Result<Self, GameError> {
        let setup = Setup { map: self.map(), ..self.setup().clone() };
        let player = setup.console_player;
        let level = content.level(setup.map, &setup, self.quirks())?;
        let mut run = Self::start_with(content, level, setup, self.world.party())?;
        let body = self.world.body(player);
        run.world.place_player(player, body.position, body.angle);
        Ok(run)
    }

    pub(crate) fn screen(&self) -> Screen<'_> {
        match &self.progress.state {
            GameState::Level => Screen::Level(&self.world),
            GameState::Intermission(intermission) => Screen::Intermission(intermission),
            GameState::Finale(finale) => Screen::Finale(finale),
        }
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.progress.setup
    }

    pub(crate) fn quirks(&self) -> Quirks {
        self.progress.quirks
    }

    pub(crate) fn map(&self) -> MapId {
        self.progress.map
    }

    pub(crate) fn music(&self) -> Music {
        self.progress.music
    }

    pub(crate) fn set_music(&mut self, music: Music) {
        self.progress.music = music;
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.progress.paused
    }

    pub(crate) fn earlier_maps_time(&self) -> u32 {
        self.progress.finished.last().map_or(0, |map| map.total_tics)
    }

    pub(crate) fn levelstat(&self) -> String {
        stats::levelstat(&self.progress.finished)
    }

    pub(crate) fn last_split(&self) -> Option<Split> {
        self.progress.finished.last().map(Split::of)
    }

    pub(crate) fn analysis(&self) -> Analysis {
        Analysis::new(self.setup(), self.progress.habits, &self.world, &self.progress.finished)
    }

    pub(crate) fn remove_player(&mut self, player: PlayerId) {
        if player != self.setup().console_player {
            (self.progress.setup.players[player], self.world.players[player].in_game) = (false, false);
        }
    }

    #[doc(alias = "levelTimer")]
    pub(crate) fn end_deathmatch_at(&mut self, tics: u32) {
        let is_deathmatch =
            matches!(self.setup().multiplayer, Multiplayer::Deathmatch | Multiplayer::AltDeathmatch);
        if is_deathmatch && matches!(self.progress.state, GameState::Level) && self.world.time == tics {
            self.world.exit = Some(Exit::Normal);
        }
    }

    /// Plays a tic's commands. [`Self::begin_tic`] comes first.
    pub(crate) fn finish_tic(
        &mut self,
        commands: Commands,
        content: &Content,
        events: &mut Vec<Event>,
    ) -> Result<(), GameError> {
        for player in self.world.player_ids() {
            self.progress.habits.note_command(commands[player]);
            self.consistency[player] = self.world.body(player).position.x.0 as u8;
        }
        let commands = commands.map(|mut command| {
            self.progress.paused ^= command.buttons.pauses();
            if command.buttons.is_special() {
                command.buttons = Buttons::NONE;
            }
            command
        });
        match self.progress.state {
            GameState::Level if self.progress.paused => {}
            GameState::Level => self
                .world
                .tick(&commands, self.progress.game_tic)
                .map_err(|fault| content.fault(self.map(), fault))?,
            _ => self.tick_between_maps(&commands, content, events),
        }
        self.progress.game_tic = self.progress.game_tic.wrapping_add(1);
        self.forward_events(content, events);
        Ok(())
    }

    /// Moves the level's events to `events`. A music changer's becomes a change of song.
    pub(crate) fn forward_events(&mut self, content: &Content, events: &mut Vec<Event>) {
        self.follow_music_lines(content);
        for event in self.world.events.drain(..) {
            match event {
                smelt_sim::Event::MusicChanged(number) => {
                    let song = content.changer_song(self.progress.map, number, &self.world.compat);
                    self.progress.music = song.map_or(self.progress.music, Music::looping);
                }
                _ => events.push(Event::World(event)),
            }
        }
    }

    /// Carries out the respawn, exit or change of screen that the last tic asked for. If a single player asks to
    /// restart in the same tic as an exit, the restart wins. If a map fails to load, nothing has changed.
    pub(crate) fn begin_tic(&mut self, content: &Content, events: &mut Vec<Event>) -> Result<(), GameError> {
        match (&self.progress.state, self.progress.pending) {
            (GameState::Level, _) => {
                let world = &mut self.world;
                let is_reborn = world.player_ids().any(|player| world.players[player].life == Life::Reborn);
                self.progress.habits.reborn |= is_reborn;
                if self.progress.setup.multiplayer.is_on() {
                    world.respawn_players(self.progress.game_tic);
                } else if is_reborn {
                    return self.load_level(self.map(), true, content, events);
                }
                if let Some(exit) = world.exit {
                    self.finish_level(exit, content, events);
                }
            }
            (_, Some(AfterIntermission::NextMap)) => {
                return self.load_level(self.progress.next_map, self.setup().pistol_start, content, events);
            }
            (_, Some(_)) => self.begin_story(content, events),
            (_, None) => {}
        }
        Ok(())
    }

    #[doc(alias = "G_DoLoadLevel")]
    fn load_level(
        &mut self,
        map: MapId,
        pistol_start: bool,
        content: &Content,
        events: &mut Vec<Event>,
    ) -> Result<(), GameError> {
        let mut party = self.world.party();
        if pistol_start {
            party.players.iter_mut().for_each(|player| player.life = Life::Reborn);
        }
        let game_tic = if self.world.compat.clock_restarts_each_level { 0 } else { self.progress.game_tic };
        let level = level(content, map, self.setup(), self.quirks(), Some(self))?;
        let world = World::start(level, party, game_tic).map_err(|fault| content.fault(map, fault))?;
        self.progress.habits.earlier_conduct |= std::mem::replace(&mut self.world, world).conduct();

        let progress = &mut self.progress;
        (progress.map, progress.game_tic, progress.paused) = (map, game_tic, false);
        self.set_state(GameState::Level, Music::looping(content.map_song(map, &self.world.compat)), events);
        events.push(Event::LevelStarted);
        Ok(())
    }

    fn set_state(&mut self, state: GameState, music: Music, events: &mut Vec<Event>) {
        (self.progress.state, self.progress.music, self.progress.pending) = (state, music, None);
        self.progress.performance = None;
        events.push(Event::Wipe);
    }
}

/// A map made ready to play. That of the game that is `running` serves again if only the seed differs.
fn level(
    content: &Content,
    map: MapId,
    setup: &Setup,
    quirks: Quirks,
    running: Option<&Run>,
) -> Result<Arc<Level>, GameError> {
    let fits = |run: &&Run| {
        run.map() == map
            && run.quirks() == quirks
            && Setup { seed: setup.seed, map: setup.map, ..run.setup().clone() } == *setup
    };
    match running.filter(fits) {
        Some(run) => Ok(Arc::clone(&run.world.level)),
        None => content.level(map, setup, quirks),
    }
}
