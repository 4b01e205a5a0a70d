//! The menus: a stack of pages, and what keys, the pointer and typing do to it.

mod commands;
mod dialog;
mod keys;
mod network;
mod page;
mod party;
mod view;
mod window_size;

use std::collections::HashMap;
use std::time::Duration;

use glam::Vec2;
use smelt_defs::SoundId;
use smelt_game::Game;
use smelt_render::Rect;
use smelt_settings::{Input, Page as Tab, Preferences, Setting};

use self::dialog::Dialog;
use self::keys::{Key, Repeat};
pub(crate) use self::page::{Command, PageId};
use self::page::{Page, Row};
use crate::{LibraryEntry, NetworkAction, Party, Request, SaveEntry, SaveSlot};

/// What the menus read and change beyond themselves.
pub(crate) struct Context<'a> {
    pub game: &'a Game,
    pub settings: &'a mut Preferences,
    pub requests: &'a mut Vec<Request>,
}

impl Context<'_> {
    fn play(&mut self, sound: SoundId) {
        self.requests.push(Request::Sound(sound));
    }
}

/// Something that the pointer can be over.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Target {
    Row(usize),
    /// The slider of a row.
    Slider(usize),
    Tab(Tab),
    Answer(bool),
}

#[derive(Default)]
pub(crate) struct Menu {
    pages: Vec<Page>,
    dialog: Option<Dialog>,
    saves: Vec<SaveEntry>,
    last_slot: Option<SaveSlot>,
    /// What Continue loads, unless it only goes back to a game that is under way.
    latest_save: Option<SaveEntry>,
    resumes_game: bool,
    /// Who plays the next new game, if the program can split its screen.
    pub(crate) party: Option<Party>,
    library: Vec<LibraryEntry>,
    library_choice: Option<usize>,
    pub(crate) network: network::Network,
    /// The names to step through, for each setting whose choices only the program knows.
    choices: HashMap<&'static str, Vec<String>>,
    /// Where things were last drawn, in pixels, from back to front.
    targets: Vec<(Rect, Target)>,
    pointer: Option<Vec2>,
    /// The track of the slider that the pointer holds.
    dragged: Option<Rect>,
    repeat: Option<Repeat>,
    /// Makes the cursor blink.
    clock: Duration,
}

impl Menu {
    pub(crate) fn is_open(&self) -> bool {
        !self.pages.is_empty() || self.dialog.is_some()
    }

    /// Whether a press means something here, whatever it is bound to.
    pub(crate) fn takes_press(&self, input: Input) -> bool {
        Key::of(input).is_some() || !matches!(self.dialog, None | Some(Dialog::Question { .. }))
    }

    pub(crate) fn set_choices(&mut self, setting: &Setting, names: Vec<String>) {
        self.choices.insert(setting.key, names);
    }

    pub(crate) fn set_saves(&mut self, mut saves: Vec<SaveEntry>) {
        saves.sort_by_key(|save| save.slot);
        self.saves = saves;
        if let Some(page) = self.pages.last_mut().filter(|page| page.id == PageId::Load) {
            *page = Page::of_saves(&self.saves);
        }
    }

    pub(crate) fn extend_main(&mut self, latest_save: Option<SaveEntry>, has_library: bool) {
        for page in self.pages.iter_mut().filter(|page| page.id == PageId::Main) {
            page.extend_main(
                latest_save.as_ref().map(|save| save.slot),
                has_library,
                self.network.summary.is_some(),
            );
        }
        self.latest_save = latest_save;
    }

    pub(crate) fn is_showing(&self, id: PageId) -> bool {
        self.pages.last().is_some_and(|page| page.id == id)
    }

    /// A page that was empty starts on the entry that is being played.
    pub(crate) fn set_library(&mut self, entries: Vec<LibraryEntry>) {
        if let Some(page) = self.pages.last_mut().filter(|page| page.id == PageId::Library) {
            let loaded = entries.iter().position(|entry| entry.is_loaded).filter(|_| page.rows.is_empty());
            page.rows = vec![Row::Game; entries.len()];
            page.select(loaded.unwrap_or(page.selected), 1);
        }
        self.library = entries;
    }

    pub(crate) fn take_library_choice(&mut self) -> Option<usize> {
        self.library_choice.take()
    }

    pub(crate) fn press(&mut self, input: Input, context: &mut Context) {
        self.release_all();
        if let Some(Dialog::Binding { action, .. }) = self.dialog {
            return self.bind(action, input, context);
        }
        let Some(key) = Key::of(input) else {
            self.dialog.take_if(|dialog| matches!(dialog, Dialog::Notice(_)));
            return;
        };
        let erasing = key == Key::Backspace && matches!(self.dialog, Some(Dialog::Typing(_)));
        if erasing || matches!(key, Key::Vertical(_) | Key::Leap(_)) || self.slides(key) {
            self.repeat = Some(Repeat::new(key));
        }
        self.key(key, context);
    }

    pub(crate) fn release(&mut self, input: Input) {
        self.repeat.take_if(|repeat| Key::of(input) == Some(repeat.key));
        self.dragged.take_if(|_| input == Input::MouseLeft);
    }

    pub(crate) fn release_all(&mut self) {
        (self.repeat, self.dragged) = (None, None);
    }

    pub(crate) fn type_char(&mut self, character: char, context: &mut Context) {
        match (&mut self.dialog, character.to_ascii_lowercase()) {
            _ if character.is_control() => {}
            (Some(Dialog::Typing(typing)), _) => typing.push(character),
            (Some(Dialog::Question { .. }), answer @ ('y' | 'n')) => self.answer(answer == 'y', context),
            (Some(_), _) => {}
            (None, letter) => {
                let library = std::mem::take(&mut self.library);
                self.navigate(context, |page| page.select_initial(letter, &library));
                self.library = library;
            }
        }
    }

    pub(crate) fn point(&mut self, pointer: Vec2, context: &mut Context) {
        // A pointer that the system has only just let go of has not chosen anything.
        if self.pointer.replace(pointer).is_none_or(|before| before == pointer) {
            return;
        }
        if self.dragged.is_some() {
            return self.drag(context);
        }
        match (self.target().map(|(_, target)| target), &mut self.dialog) {
            (Some(Target::Answer(answer)), Some(Dialog::Question { yes, .. })) => *yes = answer,
            (Some(Target::Row(index) | Target::Slider(index)), None) => {
                self.navigate(context, |page| page.select(index, 1));
            }
            _ => {}
        }
    }

    pub(crate) fn animate(&mut self, elapsed: Duration, context: &mut Context) {
        self.clock += elapsed;
        if let Some(Dialog::Binding { time_left, .. }) = &mut self.dialog {
            *time_left = time_left.saturating_sub(elapsed);
            if time_left.is_zero() {
                self.dialog = None;
            }
        }
        if let Some(key) = self.repeat.as_mut().and_then(|repeat| repeat.wait(elapsed).then_some(repeat.key))
        {
            self.key(key, context);
        }
    }

    pub(crate) fn close(&mut self) {
        self.pages.clear();
        self.targets.clear();
        (self.dialog, self.pointer) = (None, None);
        self.release_all();
    }

    fn key(&mut self, key: Key, context: &mut Context) {
        match (&mut self.dialog, key) {
            (_, Key::Close) => {
                self.close();
                context.play(SoundId::EXIT_SWITCH);
            }
            (None, _) => self.page_key(key, context),
            (Some(Dialog::Question { yes, .. }), Key::Horizontal(_) | Key::Tab(_)) => {
                *yes = !*yes;
                context.play(SoundId::LIFT_STOP);
            }
            (&mut Some(Dialog::Question { yes, .. }), Key::Confirm) => self.answer(yes, context),
            (Some(Dialog::Question { .. }), Key::Click) => {
                if let Some((_, Target::Answer(yes))) = self.target() {
                    self.answer(yes, context);
                }
            }
            (Some(Dialog::Typing(typing)), Key::Backspace) => typing.erase(),
            (Some(Dialog::Typing(typing)), Key::Clear) => typing.text.clear(),
            (Some(Dialog::Typing(typing)), Key::Horizontal(_) | Key::Extreme(_)) => typing.suggested = false,
            (Some(Dialog::Typing(_)), Key::Confirm | Key::Click) => self.finish_typing(context),
            (Some(Dialog::Notice(_)), _) | (Some(_), Key::Back | Key::Backspace) => {
                self.dialog = None;
                context.play(SoundId::EXIT_SWITCH);
            }
            _ => {}
        }
    }

    fn page_key(&mut self, key: Key, context: &mut Context) {
        let Some(page) = self.pages.last() else { return };
        match (key, page.row()) {
            (Key::Back | Key::Backspace, _) => self.go_back(context),
            (Key::Vertical(direction), _) | (Key::Horizontal(direction), Some(Row::Sheet(_))) => {
                self.navigate(context, |page| page.step(direction));
            }
            (Key::Scroll(direction), _) => self.navigate(context, |page| page.scroll(direction)),
            (Key::Leap(direction), _) => {
                self.navigate(context, |page| page.scroll(direction * page.height() as i32))
            }
            (Key::Extreme(direction), _) => {
                self.navigate(context, |page| page.scroll(direction * page.rows.len() as i32))
            }
            (Key::Horizontal(direction), Some(&Row::Setting(setting))) => {
                self.step(setting, direction, context)
            }
            (Key::Horizontal(direction), Some(Row::WindowSize)) => window_size::step(direction, context),
            (Key::Horizontal(direction), Some(&Row::Plate { command: Command::Change(part), .. })) => {
                self.change_party(part, direction, context)
            }
            (Key::Horizontal(direction), Some(Row::Network)) => {
                self.network.actions.push(NetworkAction::Step(page.selected, direction));
                context.play(SoundId::STONE_MOVE);
            }
            (Key::Tab(direction) | Key::Horizontal(direction), _) => self.turn_tab(direction, context),
            (Key::Confirm, _) | (Key::Click, Some(Row::Sheet(_))) => self.choose(context),
            (Key::Click, _) => self.click(context),
            (Key::Clear, _) => self.clear(context),
            (Key::Close, _) => {}
        }
    }

    fn click(&mut self, context: &mut Context) {
        match (self.target(), self.pages.last_mut()) {
            (Some((_, Target::Row(index))), Some(page)) => {
                page.select(index, 1);
                self.choose(context);
            }
            (Some((track, Target::Slider(index))), Some(page)) => {
                page.select(index, 1);
                self.dragged = Some(track);
                self.drag(context);
            }
            (Some((_, Target::Tab(tab))), _) => self.show_tab(tab, context),
            _ => {}
        }
    }

    fn drag(&mut self, context: &mut Context) {
        if let (Some(track), Some(pointer), Some(&Row::Setting(setting))) =
            (self.dragged, self.pointer, self.row())
        {
            let fraction = (pointer.x - track.min.x as f32) / track.size().x as f32;
            commands::change(setting, context, |settings| settings.set_fraction(setting, fraction));
        }
    }

    /// Whether the key moves a slider, which is the one sideways step that is worth repeating.
    fn slides(&self, key: Key) -> bool {
        let on_slider = matches!(self.row(), Some(Row::Setting(setting)) if setting.is_amount());
        on_slider && self.dialog.is_none() && matches!(key, Key::Horizontal(_))
    }

    /// Moves the selection, with a click if it went anywhere.
    fn navigate(&mut self, context: &mut Context, how: impl FnOnce(&mut Page)) {
        let Some(page) = self.pages.last_mut() else { return };
        let before = page.selected;
        how(page);
        if page.selected != before {
            context.play(SoundId::LIFT_STOP);
        }
    }

    fn go_back(&mut self, context: &mut Context) {
        self.pages.pop();
        self.targets.clear();
        if self.pages.is_empty() {
            self.close();
        }
        context.play(if self.is_open() { SoundId::SWITCH } else { SoundId::EXIT_SWITCH });
    }

    fn row(&self) -> Option<&Row> {
        self.pages.last()?.row()
    }

    fn save_in(&self, slot: SaveSlot) -> Option<&SaveEntry> {
        self.saves.iter().find(|save| save.slot == slot)
    }

    fn target(&self) -> Option<(Rect, Target)> {
        let pointer = self.pointer?.as_ivec2();
        self.targets.iter().rev().copied().find(|(rect, _)| rect.contains(pointer))
    }
}
