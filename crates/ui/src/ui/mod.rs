//! The whole interface behind one type: it hands out input and time, and stacks the parts' pictures.

mod limited;
mod network;
mod runner;
mod shortcuts;
mod split;

use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2};
use smelt_defs::{SoundId, Weapon};
use smelt_game::{Content, Event, Game, Screen};
use smelt_render::{Canvas, Colors};
use smelt_settings::{Input, Preferences, Setting, Settings};
use smelt_sim::{Event as WorldEvent, PlayerId, World};
use smelt_units::LineId;

use crate::automap::Automap;
use crate::draw::{Art, Grid, Pen};
use crate::hud::{self, CommandHistory, Face, Messages, Scene, SeekBar, Style};
use crate::menu::{Command, Context, Menu, PageId};
use crate::{LibraryEntry, Request, RunnerStatus, SaveEntry, Status, UiEvent, screens};

/// The screens and menus of one game.
pub struct Ui {
    art: Art,
    face: Face,
    first_weapons: [bool; Weapon::COUNT],
    seek_bar: SeekBar,
    requests: Vec<Request>,
    /// Whether the next character comes from a key that has already done its work.
    key_spent: bool,
    /// Reverses the frame rate setting, without being stored.
    frame_rate_cheat: bool,
    menu: Menu,
    automap: Automap,
    messages: Messages,
    runner: RunnerStatus,
    commands: CommandHistory,
    /// Whose eyes a demo is watched through, if not the recording player's.
    watched: Option<PlayerId>,
    /// Whose pane of a split screen this draws.
    seated: Option<PlayerId>,
}

/// Input and time.
impl Ui {
    /// An interface that draws with the art of `content`.
    pub fn new(content: Arc<Content>) -> Self {
        Self {
            automap: Automap::new(content.palettes().base()),
            art: Art::new(content),
            face: Face::default(),
            first_weapons: Default::default(),
            seek_bar: SeekBar::default(),
            requests: Vec::new(),
            key_spent: false,
            frame_rate_cheat: false,
            menu: Menu::default(),
            messages: Messages::default(),
            runner: RunnerStatus::default(),
            commands: CommandHistory::default(),
            watched: None,
            seated: None,
        }
    }

    /// Takes something that the player did, and says whether it was used up. If not, it is the game's.
    /// A release is never used up, so that no key sticks.
    pub fn handle(&mut self, event: UiEvent, game: &Game, settings: &mut Preferences) -> bool {
        self.with_context(game, settings, |ui, context| match event {
            UiEvent::Pressed(input) => {
                let was_open = ui.menu.is_open();
                let used = ui.press(input, context);
                ui.key_spent = ui.menu.is_open() != was_open;
                used
            }
            UiEvent::Released(input) => {
                ui.menu.release(input);
                ui.automap.release(input);
                ui.seek_bar.release(input);
                false
            }
            UiEvent::Typed(_) if std::mem::take(&mut ui.key_spent) => true,
            UiEvent::Typed(character) if ui.menu.is_open() => {
                ui.menu.type_char(character, context);
                true
            }
            UiEvent::Typed(_) => false,
            UiEvent::Pointer(pointer) if ui.menu.is_open() => {
                ui.menu.point(pointer.into(), context);
                true
            }
            UiEvent::Pointer(pointer) => {
                ui.seek_bar.point(pointer.into());
                false
            }
            UiEvent::Motion(motion) => ui.menu.is_open() || ui.automap.drag(Vec2::from(motion)),
        })
    }

    /// Lets go of every key and button, as when the window loses the focus.
    pub fn release_all(&mut self) {
        self.menu.release_all();
        self.automap.release_all();
        self.seek_bar.release(Input::MouseLeft);
    }

    /// Follows the game by one tic. Call it before [`Self::observe`] gets that tic's events.
    pub fn tick(&mut self, game: &Game) {
        self.messages.tick();
        match game.screen() {
            Screen::Level(world) => {
                let viewer = self.viewed_player(game);
                self.face.tick(world, viewer);
                self.commands.push(world.players[viewer].command);
            }
            _ => self.automap.close(),
        }
    }

    /// Takes note of one of the game's events.
    pub fn observe(&mut self, event: &Event, game: &Game, settings: &Settings) {
        let viewed = self.viewed_player(game);
        match *event {
            Event::Message(ref text) => self.messages.show(text),
            Event::World(WorldEvent::Message(player, text)) if player == viewed && settings.messages => {
                self.messages.show(&game.content().definitions().strings[text]);
            }
            Event::World(WorldEvent::SecretFound(player))
                if player == viewed && settings.announce_secrets =>
            {
                self.messages.announce_secret();
                let has_own_sound = game.content().resources().contains("DSSECRET");
                self.requests.push(Request::Sound(if has_own_sound {
                    SoundId::SECRET
                } else {
                    SoundId::ITEM_RESPAWN
                }));
            }
            Event::LevelStarted => {
                self.automap.close();
                self.forget_moment(game);
                self.automap.memory.forget_lines();
            }
            Event::Jumped => {
                self.seek_bar.wake();
                self.forget_moment(game);
            }
            Event::ToggleFrameRate => self.frame_rate_cheat = !self.frame_rate_cheat,
            Event::RevealMap => self.automap.reveal_more(),
            _ => {}
        }
    }

    /// Moves on whatever runs by the wall clock: menus, notices, and the automap's zoom and pan.
    pub fn advance(&mut self, elapsed: Duration, game: &Game, settings: &mut Preferences) {
        self.messages.animate(elapsed);
        self.seek_bar.animate(elapsed);
        if let Screen::Level(world) = game.screen() {
            self.automap.animate(elapsed, world, self.viewed_player(game), settings);
        }
        self.with_context(game, settings, |ui, context| ui.menu.animate(elapsed, context));
    }

    /// Shows a line of the program's own for a few seconds, over any screen. Lines that come in one frame show together.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.messages.notify(text.into());
    }

    /// The same for a warning, which leaves the lines before it in sight.
    pub fn warn(&mut self, text: String) {
        self.messages.notify_too(text);
    }

    /// The program's lines that are showing.
    pub fn notice(&self) -> Option<&str> {
        self.messages.notice()
    }

    /// Takes away a notice that has been drawn. A wipe calls for this, since the picture that it starts from has it.
    pub fn dismiss_notice(&mut self) {
        self.messages.dismiss_notice();
    }

    /// Opens the main menu.
    pub fn open_menu(&mut self, game: &Game, settings: &mut Preferences) {
        self.with_context(game, settings, |ui, context| ui.menu.summon(Command::Open(PageId::Main), context));
    }

    /// Tells the main menu which save Continue loads, if any, and whether it leads to a library.
    pub fn extend_main_menu(&mut self, latest_save: Option<SaveEntry>, has_library: bool) {
        self.menu.extend_main(latest_save, has_library);
    }

    /// Opens the library, over the main menu.
    pub fn open_library(&mut self, game: &Game, settings: &mut Preferences) {
        self.open_menu(game, settings);
        self.with_context(game, settings, |ui, context| ui.menu.open(PageId::Library, context));
    }

    /// Whether the library is showing, and so wants [`Self::set_library`] to be called.
    pub fn is_library_open(&self) -> bool {
        self.menu.is_showing(PageId::Library)
    }

    /// Fills the library. It may be called again and again as more is found out.
    pub fn set_library(&mut self, entries: Vec<LibraryEntry>) {
        self.menu.set_library(entries);
    }

    /// The place in the list of what the player has chosen from the library since the last call.
    pub fn take_library_choice(&mut self) -> Option<usize> {
        self.menu.take_library_choice()
    }

    /// Answers [`Request::ListSaves`].
    pub fn set_saves(&mut self, saves: Vec<SaveEntry>) {
        self.menu.set_saves(saves);
    }

    /// Gives the menu the names to step through for a setting that takes any name, such as the wipe.
    pub fn set_choices(&mut self, setting: &Setting, names: Vec<String>) {
        self.menu.set_choices(setting, names);
    }

    /// Puts lines of the present map on the automap.
    pub fn see_lines(&mut self, lines: impl IntoIterator<Item = LineId>) {
        self.automap.memory.see(lines);
    }

    /// What has been asked for since the last call, in order.
    pub fn take_requests(&mut self) -> Vec<Request> {
        self.requests.extend(self.seek_bar.take_seek().map(Request::Seek));
        std::mem::take(&mut self.requests)
    }

    /// Whether a menu is open. Play should then stand still, and the pointer be free.
    pub fn menu_open(&self) -> bool {
        self.menu.is_open()
    }

    /// The automap's marks and the lines seen, for a save.
    pub fn automap_notes(&self) -> Vec<u8> {
        self.automap.memory.notes()
    }

    /// Puts back the marks and lines of a save, once it is loaded.
    pub fn restore_automap(&mut self, notes: &[u8]) {
        self.automap.memory.restore(notes);
    }

    fn forget_moment(&mut self, game: &Game) {
        let viewer = self.viewed_player(game);
        self.face = game.world().map(|world| Face::new(world, viewer)).unwrap_or_default();
        self.first_weapons = game.world().map(|world| world.players[viewer].weapons).unwrap_or_default();
        self.messages.clear_game_messages();
        self.commands = CommandHistory::default();
        self.automap.enter(game.map());
    }

    fn with_context<T>(
        &mut self,
        game: &Game,
        settings: &mut Preferences,
        act: impl FnOnce(&mut Self, &mut Context) -> T,
    ) -> T {
        let mut requests = std::mem::take(&mut self.requests);
        let outcome = act(self, &mut Context { game, settings, requests: &mut requests });
        self.requests = requests;
        outcome
    }
}

/// Drawing.
impl Ui {
    /// The player whose view and figures are shown.
    pub fn viewed_player(&self, game: &Game) -> PlayerId {
        let takes_part = |&player: &PlayerId| game.world().is_some_and(|world| world.players[player].in_game);
        let watched = self.watched.filter(|_| game.demo_length().is_some()).filter(takes_part);
        self.seated
            .filter(takes_part)
            .or(watched)
            .or(game.setup().map(|setup| setup.console_player))
            .unwrap_or_default()
    }

    /// How many rows of a frame, from the top, the player's view fills. `None` if nothing of it shows.
    pub fn view_rows(&self, game: &Game, settings: &Preferences, frame_size: [u32; 2]) -> Option<u32> {
        self.rows_under(Style::of(settings, settings.hud_layout, &self.art), game, settings, frame_size)
    }

    /// The same, with the first of any layouts that an SBARDEF lump has.
    pub fn view_height(&self, game: &Game, settings: &Settings, frame_size: [u32; 2]) -> Option<u32> {
        self.rows_under(Style::of(settings, 1, &self.art), game, settings, frame_size)
    }

    fn rows_under(
        &self,
        style: Style,
        game: &Game,
        settings: &Settings,
        frame_size: [u32; 2],
    ) -> Option<u32> {
        let shows = matches!(game.screen(), Screen::Level(_)) && !self.automap.hides_view(settings);
        let grid = Grid::new(UVec2::from(frame_size).as_ivec2());
        shows.then(|| style.view(grid).max.y.max(1) as u32)
    }

    /// The colours of this frame, with its flashes, tints and gamma.
    pub fn colors(&self, game: &Game, settings: &Settings) -> Colors {
        let palettes = game.content().palettes();
        let mut colors = Colors::new(&palettes.base().0);
        // A menu must be legible, however hurt the player was when it opened.
        if let (Screen::Level(world), false) = (game.screen(), self.menu.is_open()) {
            for flash in hud::flashes(&world.players[self.viewed_player(game)], settings) {
                let flash = if game.content().is_chex_quest() { flash.green_for_red() } else { flash };
                colors = colors.with_flash(&palettes.get(flash.palette).0, flash.strength);
            }
        }
        colors.with_gamma(settings.gamma as f32 / 100.0)
    }

    /// Draws the game's screen, or in a level whatever lies over the view.
    pub fn draw_screen(&mut self, canvas: &mut Canvas, game: &Game, settings: &Preferences, status: &Status) {
        self.draw_pane(canvas, game, settings, status);
        self.draw_indicators(canvas, game, settings, status);
    }

    /// The same, without what [`Self::draw_indicators`] draws.
    pub fn draw_pane(&mut self, canvas: &mut Canvas, game: &Game, settings: &Preferences, status: &Status) {
        if !Arc::ptr_eq(game.content(), &self.art.content) {
            self.automap.set_palette(game.content().palettes().base());
            self.art = Art::new(game.content().clone());
        }
        let pen = &mut Pen::new(canvas, &self.art, settings);
        match game.screen() {
            Screen::Page(picture) => screens::page(pen, picture),
            Screen::Level(world) => self.draw_level(pen, game, world, settings, status),
            Screen::Intermission(intermission) => {
                screens::intermission(pen, game, intermission, settings);
                if let Some(split) = self.runner.split.filter(|_| settings.hundredths) {
                    hud::split_times(pen, split, self.runner.best);
                }
            }
            Screen::Finale(finale) => screens::finale(pen, game, finale),
        }
    }

    /// Draws what a split screen has once: the signs of a pause and of rewinding, the frame rate, and a demo's bar.
    pub fn draw_indicators(
        &mut self,
        canvas: &mut Canvas,
        game: &Game,
        settings: &Preferences,
        status: &Status,
    ) {
        let pen = &mut Pen::new(canvas, &self.art, settings);
        hud::indicators(pen, game, status, &self.runner, settings.show_frame_rate != self.frame_rate_cheat);
        self.seek_bar.draw(pen, status, settings);
    }

    /// Draws the open menu and the program's notices, which belong on top of a wipe.
    pub fn draw_overlay(&mut self, canvas: &mut Canvas, settings: &Preferences) {
        let pen = &mut Pen::new(canvas, &self.art, settings);
        self.menu.draw(pen, settings);
        self.messages.draw_notice(pen);
    }

    fn draw_level(&self, pen: &mut Pen, game: &Game, world: &World, settings: &Preferences, status: &Status) {
        let style = Style::of(settings, settings.hud_layout, &self.art);
        let viewer = self.viewed_player(game);
        let Self { first_weapons, ref face, ref messages, ref automap, ref runner, ref commands, .. } = *self;
        let fraction = status.fraction;
        let scene = Scene {
            game,
            world,
            settings,
            viewer,
            style,
            first_weapons,
            face,
            messages,
            automap,
            runner,
            commands,
            fraction,
        };
        if automap.is_open() {
            automap.draw(pen, &scene);
        }
        hud::draw(pen, &scene);
    }
}
