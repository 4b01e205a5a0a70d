//! One play-through, a tic at a time: levels, and the screens between them.

mod between;
mod route;
mod schema;
mod stored;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smelt_defs::MapId;
use smelt_sim::{Buttons, Level, Life, Party, World};

use self::route::Onward;
use crate::stats::{self, MapStats};
use crate::timeline::Commands;
use crate::{Content, Event, Finale, GameError, Intermission, Music, Screen, Setup};

/// The whole state of a game at one tic.
#[derive(Clone)]
pub(crate) struct Run {
    progress: Progress,
    /// Between maps this is the one just finished, whose players go on to the next.
    world: World,
}

/// The state that lies outside the level.
#[derive(Clone, Serialize, Deserialize)]
struct Progress {
    setup: Setup,
    map: MapId,
    stage: Stage,
    /// A change of screen that waits for the next tic.
    due: Option<Onward>,
    /// Counts every tic, in pauses and between maps too. The level's homing missiles and Boom's chances read it.
    #[doc(alias = "gametic")]
    clock: u32,
    paused: bool,
    music: Music,
    finished: Vec<MapStats>,
    /// Where the last exit led.
    next_map: MapId,
    visited_secret_map: bool,
    /// Once co-op players have fragged each other, every later intermission counts frags.
    counts_frags: bool,
}

#[derive(Clone, Serialize, Deserialize)]
enum Stage {
    Level,
    Intermission(Box<Intermission>),
    Finale(Finale),
}

impl Run {
    #[doc(alias = "G_InitNew")]
    pub(crate) fn start(content: &Content, mut setup: Setup) -> Result<Self, GameError> {
        setup.players[setup.console_player] = true;
        let party = Party::new(setup.players, setup.seed);
        Self::start_with(content, setup, party)
    }

    fn start_with(content: &Content, setup: Setup, party: Party) -> Result<Self, GameError> {
        let map = setup.map;
        let world =
            World::start(content.level(map, &setup)?, party, 0).map_err(|fault| content.fault(map, fault))?;
        let progress = Progress {
            setup,
            map,
            stage: Stage::Level,
            due: None,
            clock: 0,
            paused: false,
            music: Music::looping(content.map_song(map)),
            finished: Vec::new(),
            next_map: MapId::FIRST,
            visited_secret_map: false,
            counts_frags: false,
        };
        Ok(Self { progress, world })
    }

    /// The same map from other files, with the console player where they stand and with what they carry.
    pub(crate) fn reloaded(&self, content: &Content) -> Result<Self, GameError> {
        let setup = Setup { map: self.map(), ..self.setup().clone() };
        let player = setup.console_player;
        let mut run = Self::start_with(content, setup, self.world.party())?;
        let body = self.world.body(player);
        run.world.place_player(player, body.position, body.angle);
        Ok(run)
    }

    pub(crate) fn screen(&self) -> Screen<'_> {
        match &self.progress.stage {
            Stage::Level => Screen::Level(&self.world),
            Stage::Intermission(intermission) => Screen::Intermission(intermission),
            Stage::Finale(finale) => Screen::Finale(finale),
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

    pub(crate) fn map(&self) -> MapId {
        self.progress.map
    }

    pub(crate) fn music(&self) -> Music {
        self.progress.music
    }

    pub(crate) fn play(&mut self, music: Music) {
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

    /// Plays one tic. If a map fails to load, nothing has changed.
    pub(crate) fn tick(
        &mut self,
        commands: Commands,
        content: &Content,
        events: &mut Vec<Event>,
    ) -> Result<(), GameError> {
        self.change_screen(content, events)?;
        let commands = commands.map(|mut command| {
            self.progress.paused ^= command.buttons.pauses();
            if command.buttons.is_special() {
                command.buttons = Buttons::NONE;
            }
            command
        });
        match self.progress.stage {
            Stage::Level if self.progress.paused => {}
            Stage::Level => self
                .world
                .tick(&commands, self.progress.clock)
                .map_err(|fault| content.fault(self.map(), fault))?,
            _ => self.tick_between_maps(&commands, content, events),
        }
        self.progress.clock = self.progress.clock.wrapping_add(1);
        self.pass_on_events(content, events);
        Ok(())
    }

    /// Moves what has happened in the level to `events`.
    pub(crate) fn pass_on_events(&mut self, content: &Content, events: &mut Vec<Event>) {
        for event in self.world.events.drain(..) {
            match event {
                smelt_sim::Event::MusicChanged(number) => {
                    let song = content.changer_song(self.progress.map, number);
                    self.progress.music = song.map_or(self.progress.music, Music::looping);
                }
                _ => events.push(Event::World(event)),
            }
        }
    }

    /// Acts on what the last tic ended with. Starting again after a death goes before an exit.
    fn change_screen(&mut self, content: &Content, events: &mut Vec<Event>) -> Result<(), GameError> {
        match (&self.progress.stage, self.progress.due) {
            (Stage::Level, _) => {
                let world = &mut self.world;
                if self.progress.setup.multiplayer.is_on() {
                    world.respawn_players(self.progress.clock);
                } else if world.player_ids().any(|player| world.players[player].life == Life::Reborn) {
                    return self.enter(self.map(), true, content, events);
                }
                if let Some(exit) = world.exit {
                    self.finish_level(exit, content, events);
                }
            }
            (_, Some(Onward::NextMap)) => {
                return self.enter(self.progress.next_map, self.setup().pistol_start, content, events);
            }
            (_, Some(_)) => self.begin_story(content, events),
            (_, None) => {}
        }
        Ok(())
    }

    #[doc(alias = "G_DoLoadLevel")]
    fn enter(
        &mut self,
        map: MapId,
        with_pistols: bool,
        content: &Content,
        events: &mut Vec<Event>,
    ) -> Result<(), GameError> {
        let mut party = self.world.party();
        if with_pistols {
            party.players.iter_mut().for_each(|player| player.life = Life::Reborn);
        }
        let clock = if self.world.compat.clock_restarts_each_level { 0 } else { self.progress.clock };
        self.world = World::start(self.level(map, content)?, party, clock)
            .map_err(|fault| content.fault(map, fault))?;

        let progress = &mut self.progress;
        (progress.map, progress.clock, progress.paused) = (map, clock, false);
        self.show(Stage::Level, Music::looping(content.map_song(map)), events);
        events.push(Event::LevelStarted);
        Ok(())
    }

    fn show(&mut self, stage: Stage, music: Music, events: &mut Vec<Event>) {
        (self.progress.stage, self.progress.music, self.progress.due) = (stage, music, None);
        events.push(Event::Wipe);
    }

    fn level(&self, map: MapId, content: &Content) -> Result<Arc<Level>, GameError> {
        if map == self.map() { Ok(Arc::clone(&self.world.level)) } else { content.level(map, self.setup()) }
    }
}
