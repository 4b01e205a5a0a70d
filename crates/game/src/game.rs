//! The game as a front end sees it: the title loop, a demo, or play.

mod demos;
mod reports;
mod shared;

use std::sync::Arc;

use smelt_defs::{MapId, Text};
use smelt_id24::OutroWipe;
use smelt_id24::interlevel::{Interlevel, Occasion};
use smelt_sim::{Buttons, MAX_PLAYERS, PlayerId, QuirkFlag, Quirks, TicCommand, World};
use smelt_units::{Angle, LineId, Point};
use smelt_wad::LumpName;

use crate::cheats::{Cheat, CheatReader};
use crate::demo::Recorder;
use crate::run::Run;
use crate::timeline::{Edit, Timeline};
use crate::title::TitleLoop;
use crate::{
    Aid, Content, Event, Finale, GameError, Intermission, Music, Performance, PlaceError, SaveError,
    SaveLabel, SaveNotes, Setup, TraceLine, save, trace,
};

/// What there is to draw.
#[derive(Clone, Copy)]
pub enum Screen<'a> {
    /// A full-screen picture of the title loop.
    Page(LumpName),
    /// A level.
    Level(&'a World),
    /// The figures between two maps.
    Intermission(&'a Intermission),
    /// A text screen or an ending.
    Finale(&'a Finale),
}

/// One running game. If a new game, demo or save fails to start, this one goes on unchanged.
#[derive(Clone)]
pub struct Game {
    content: Arc<Content>,
    /// The title loop's position. The loop runs while `timeline` is empty or holds one of its demos.
    title: TitleLoop,
    timeline: Option<Timeline>,
    /// The tics before the timeline's first, when it has been started afresh in the middle of a game.
    earlier_tics: u32,
    /// The tics after which a deathmatch's level ends.
    time_limit: Option<u32>,
    /// What a command line adds to the quirks of new games and of demos.
    quirk_flags: Vec<QuirkFlag>,
    keeps_ghost: bool,
    is_strict: bool,
    source: CommandSource,
    /// How to write the timeline as a demo, if it began as one.
    recorder: Option<Recorder>,
    cheats: CheatReader,
    rewind_budget: usize,
    music: Option<Music>,
    suggested_wipe: Option<OutroWipe>,
    events: Vec<Event>,
}

/// Where the tic commands come from.
#[derive(Clone, Copy, PartialEq)]
enum CommandSource {
    Title,
    Demo,
    Player,
}

/// Starting a game, and reading its state.
impl Game {
    /// A game on the first page of the title loop.
    pub fn new(content: Arc<Content>) -> Self {
        let mut game = Self {
            title: TitleLoop::new(&content),
            cheats: CheatReader::default(),
            content,
            timeline: None,
            earlier_tics: 0,
            time_limit: None,
            quirk_flags: Vec::new(),
            keeps_ghost: false,
            is_strict: false,
            source: CommandSource::Title,
            recorder: None,
            rewind_budget: 0,
            music: None,
            suggested_wipe: None,
            events: Vec::new(),
        };
        game.announce_music();
        game
    }

    /// Ends whatever is being played, and starts the title loop.
    pub fn start_title(&mut self) {
        self.title = TitleLoop::new(&self.content);
        self.replace(None, CommandSource::Title);
    }

    /// Starts a new game.
    pub fn start(&mut self, setup: Setup) -> Result<(), GameError> {
        self.start_with(setup, Quirks::default().with(&self.quirk_flags))
    }

    /// Adds these flags to every new game and demo from now on. The title loop's demos, and saves, are left as they are.
    pub fn set_quirk_flags(&mut self, flags: &[QuirkFlag]) {
        self.quirk_flags = flags.to_vec();
    }

    fn start_with(&mut self, setup: Setup, quirks: Quirks) -> Result<(), GameError> {
        let run = Run::start(&self.content, setup, quirks, self.run())?;
        self.replace(Some(Timeline::new(run)), CommandSource::Player);
        Ok(())
    }

    /// The files being played.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// What to draw.
    pub fn screen(&self) -> Screen<'_> {
        self.run().map_or(Screen::Page(self.title.page()), Run::screen)
    }

    /// The level being played. Between maps, it is the level just finished.
    pub fn world(&self) -> Option<&World> {
        self.run().map(Run::world)
    }

    /// How the game or demo began.
    pub fn setup(&self) -> Option<&Setup> {
        self.run().map(Run::setup)
    }

    /// The map being played. Between maps, it is the map just finished.
    pub fn map(&self) -> Option<MapId> {
        self.run().map(Run::map)
    }

    /// Tics spent in the finished maps, each cut to whole seconds.
    pub fn earlier_maps_time(&self) -> u32 {
        self.run().map_or(0, Run::earlier_maps_time)
    }

    /// Whether a player has paused the game, as demos record it.
    pub fn is_paused(&self) -> bool {
        self.run().is_some_and(Run::is_paused)
    }

    /// Whether the title loop is running, on a page or in one of its demos.
    pub fn is_on_title(&self) -> bool {
        self.source == CommandSource::Title
    }

    /// Whether the commands given to [`Self::tick`] are being played, and not a demo's.
    pub fn is_live(&self) -> bool {
        self.source == CommandSource::Player
    }

    /// The song that was last announced.
    pub fn music(&self) -> Option<Music> {
        self.music
    }

    /// The wipe that a mod's title loop asks for on the way to its present page or demo.
    pub fn suggested_wipe(&self) -> Option<OutroWipe> {
        self.suggested_wipe
    }

    /// The intermission's background, if UMAPINFO names an interlevel lump for it, and what its conditions ask about.
    pub fn interlevel(&self) -> Option<(&Interlevel, Occasion)> {
        self.run()?.interlevel(&self.content)
    }

    /// The ending that is showing, if UMAPINFO names a finale lump for it. The screen is then that lump's picture.
    pub fn defined_finale(&self) -> Option<(&smelt_id24::finale::Finale, &Performance)> {
        self.run()?.defined_finale(&self.content)
    }

    /// A summary of this tic, to compare with another engine's.
    pub fn trace_line(&self) -> TraceLine {
        TraceLine::new(self.tic(), self.run())
    }

    /// The trace line, and a row for each player, thing and sector that it sums up.
    pub fn dump(&self) -> String {
        trace::dump(self.tic(), self.run())
    }

    /// Everything that has happened since the last call.
    pub fn take_events(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }

    fn run(&self) -> Option<&Run> {
        self.timeline.as_ref().map(Timeline::run)
    }

    fn replace(&mut self, timeline: Option<Timeline>, source: CommandSource) {
        self.events.extend(self.recording().map(Event::RecordingEnded));
        if timeline.is_some() || self.timeline.is_some() {
            self.events.push(Event::Wipe);
        }
        (self.recorder, self.suggested_wipe) = (None, None);
        self.source = source;
        (self.timeline, self.earlier_tics) = (timeline, 0);
        if let Some(timeline) = &mut self.timeline {
            timeline.time_limit = self.time_limit.filter(|_| source != CommandSource::Title);
            timeline.set_budget(if source == CommandSource::Title { 0 } else { self.rewind_budget });
            if self.keeps_ghost {
                timeline.keep_ghost();
            }
            self.events.push(Event::LevelStarted);
        } else {
            // The title's song plays once, so each visit starts it again.
            self.music = None;
        }
        self.announce_music();
    }

    fn announce_music(&mut self) {
        let music = self.run().map(Run::music).or(self.title.music());
        if music.is_some() && music != self.music {
            self.music = music;
            self.events.extend(music.map(Event::Music));
        }
    }
}

/// Playing.
impl Game {
    /// Runs one tic, with `command` for the console player unless a demo is playing.
    ///
    /// It fails if the next map cannot be loaded. Every later tic then fails too, until the game is replaced or rewound.
    #[doc(alias = "G_Ticker")]
    pub fn tick(&mut self, command: TicCommand) -> Result<(), GameError> {
        let player = self.setup().map(|setup| setup.console_player).unwrap_or_default();
        let mut commands = [TicCommand::default(); MAX_PLAYERS];
        commands[player] = self.with_weapon_change(player, command);
        self.tick_players(commands)
    }

    /// A player's next command, with a change of weapon added if they are firing an empty one.
    ///
    /// From Boom on the command asks for that change, so that a demo records which weapon was chosen.
    pub fn with_weapon_change(&self, player: PlayerId, mut command: TicCommand) -> TicCommand {
        if let Screen::Level(world) = self.screen()
            && !command.buttons.is_special()
            && !command.buttons.selects_weapon()
            && let Some(weapon) = world.weapon_to_ask_for(player)
        {
            command.buttons |= Buttons::ask_for(weapon);
        }
        command
    }

    /// Like [`Self::tick`], with a command for each player. [`Self::with_weapon_change`] completes each.
    pub fn tick_players(&mut self, mut commands: [TicCommand; MAX_PLAYERS]) -> Result<(), GameError> {
        match (self.source, &mut self.timeline) {
            (CommandSource::Player, Some(timeline)) => {
                if let Some(recorder) = &mut self.recorder {
                    recorder.quantise(&mut commands);
                }
                timeline.append_commands(commands);
                timeline.step(&self.content, &mut self.events)?;
            }
            (CommandSource::Demo, Some(timeline)) if timeline.is_at_end() => {
                self.events.push(Event::DemoEnded)
            }
            (CommandSource::Demo, Some(timeline)) => timeline.step(&self.content, &mut self.events)?,
            _ => self.tick_title(),
        }
        self.announce_music();
        Ok(())
    }

    fn tick_title(&mut self) {
        let over = match &mut self.timeline {
            Some(demo) => demo.is_at_end() || demo.step(&self.content, &mut self.events).is_err(),
            None => self.title.tick_page(),
        };
        if over {
            let (outro, was_page) = (self.title.outro(&self.content), self.timeline.is_none());
            let demo = self.title.advance(&self.content);
            // Doom has no wipe from one page to another.
            if was_page && demo.is_none() && outro == Some(OutroWipe::Melt) {
                self.events.push(Event::Wipe);
            }
            self.replace(demo, CommandSource::Title);
            self.suggested_wipe = outro;
        }
    }

    /// Takes a typed character, which may complete a cheat. Those that change the game do nothing in a demo
    /// or a recording.
    pub fn type_char(&mut self, typed: char) {
        let Some(cheat) = self.cheats.read(typed, &self.content) else { return };
        let allowed = self.allows_edits();
        let Some(timeline) = &mut self.timeline else { return };
        match cheat {
            Cheat::Harmless(cheat)
                if cheat.reveals() && self.is_strict && self.source == CommandSource::Player =>
            {
                self.events.push(Event::Message(Aid::Reveal.refusal()));
            }
            Cheat::Harmless(cheat) => {
                cheat.apply(timeline.run_mut(), &self.content, &mut self.events);
                if cheat.reveals() {
                    self.note_aid(Aid::Reveal);
                }
            }
            Cheat::Gameplay(cheat) if allowed => {
                let edit = Edit::Cheat(timeline.run().setup().console_player, cheat);
                timeline.edit(edit, &self.content, &mut self.events);
            }
            Cheat::Compatibility if allowed => {
                timeline.edit(Edit::ToggleCompatibility, &self.content, &mut self.events)
            }
            Cheat::Warp(map) if allowed => {
                let setup = Setup { map: self.content.in_campaign(map), ..timeline.run().setup().clone() };
                let outcome = self.start(setup);
                let warped = |()| self.content.definitions().strings[Text::CHANGING_LEVEL].to_owned();
                self.events.push(Event::Message(outcome.map_or_else(|error| error.to_string(), warped)));
            }
            _ => {}
        }
        self.announce_music();
    }

    /// Stands a player on the floor at a place, as an editor's "start here" does. Rewinding keeps the move.
    pub fn place_player(&mut self, player: PlayerId, place: Point, angle: Angle) -> Result<(), PlaceError> {
        let allowed = self.allows_edits();
        let timeline = self.timeline.as_mut().ok_or(PlaceError::NotInLevel)?;
        match timeline.run().screen() {
            _ if !allowed => Err(PlaceError::Demo),
            Screen::Level(world) if !world.level.contains(place) => Err(PlaceError::OutsideMap),
            Screen::Level(world) if world.players[player].in_game => {
                timeline.edit(Edit::Place(player, place, angle), &self.content, &mut self.events);
                Ok(())
            }
            _ => Err(PlaceError::NotInLevel),
        }
    }

    /// Sets whether a pickup leaves a player's weapon in hand as it is. Call it before each tic, since a new life or a
    /// load forgets it. It does nothing in a demo or a recording, which must play as in other ports.
    pub fn keep_weapon_on_pickup(&mut self, player: PlayerId, keeps: bool) {
        let differs = self.world().is_some_and(|world| world.players[player].keeps_weapon != keeps);
        if differs
            && self.allows_edits()
            && let Some(timeline) = &mut self.timeline
        {
            timeline.edit(Edit::KeepWeapon(player, keeps), &self.content, &mut self.events);
        }
    }

    /// A demo holds commands only, so nothing else may change a game that is played from one or recorded to one.
    fn allows_edits(&self) -> bool {
        self.is_live() && !self.is_recording()
    }

    /// Puts a line of the level on the automap.
    pub fn mark_seen(&mut self, line: LineId) {
        if let Some(timeline) = &mut self.timeline {
            timeline.run_mut().world_mut().mark_seen(line);
        }
    }

    /// Starts the present map again from other files, and keeps the console player's position and inventory.
    pub fn reload(&mut self, content: Arc<Content>) -> Result<(), GameError> {
        let run = self.run().filter(|_| !self.is_on_title()).map(|run| run.reloaded(&content)).transpose()?;
        self.events.extend(self.recording().map(Event::RecordingEnded));
        self.recorder = None;
        self.content = content;
        self.music = None;
        match run {
            Some(run) => self.replace(Some(Timeline::new(run)), CommandSource::Player),
            None => self.start_title(),
        }
        Ok(())
    }
}

/// Saves.
impl Game {
    /// The bytes of a save of this moment, or `None` on a title page.
    pub fn save(&self, notes: SaveNotes) -> Option<Vec<u8>> {
        self.run().map(|run| save::write(run, &self.content, notes))
    }

    /// Goes on from a save, and returns its label.
    pub fn load(&mut self, bytes: &[u8]) -> Result<SaveLabel, SaveError> {
        let (label, run) = save::read(bytes, &self.content, self.run())?;
        self.replace(Some(Timeline::new(run)), CommandSource::Player);
        self.events.push(Event::Jumped);
        Ok(label)
    }
}
