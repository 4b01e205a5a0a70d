//! What choosing each kind of row does.

use smelt_defs::{GameMode, MapId, SoundId, Text};
use smelt_game::Game;
use smelt_settings::{Action, Bindings, Input, Kind, Page as Tab, Preferences, Setting, same_name};
use smelt_sim::{Life, Skill};

use super::dialog::{BINDING_WAIT, Dialog, Field, Typing};
use super::page::new_game_page;
use super::{Command, Context, Menu, Page, PageId, Row, window_size};
use crate::{NetworkAction, Request, SaveSlot};

impl Menu {
    /// Carries out a command from outside the menus, in place of whatever is open.
    pub(crate) fn summon(&mut self, command: Command, context: &mut Context) {
        self.close();
        self.resumes_game = is_under_way(context.game);
        context.play(SoundId::SWITCH);
        self.attempt(command, context);
    }

    pub(super) fn choose(&mut self, context: &mut Context) {
        let Some(page) = self.pages.last() else { return };
        let Some(row) = page.row() else { return self.go_back(context) };
        match *row {
            Row::Plate { command: Command::Change(part), .. } => return self.change_party(part, 1, context),
            Row::Button { command, .. } | Row::Plate { command, .. } => self.attempt(command, context),
            Row::Game => self.library_choice = Some(page.selected),
            Row::Network => self.network.actions.push(NetworkAction::Choose(page.selected)),
            Row::WindowSize => return window_size::step(1, context),
            Row::Setting(setting) if !self.is_typed(setting) => return self.step(setting, 1, context),
            Row::Setting(setting) => self.start_typing(Field::Value(setting), context.settings.text(setting)),
            Row::Binding(action) => self.dialog = Some(Dialog::Binding { action, time_left: BINDING_WAIT }),
            Row::Slot(slot) if page.id == PageId::Save => {
                self.start_typing(Field::SaveName(slot), self.suggested_name(slot, context));
            }
            Row::Slot(slot) => self.leave_with(Request::Load(slot), Some(slot), context),
            Row::Sheet(_) if page.selected + 1 == page.rows.len() => return self.go_back(context),
            Row::Sheet(_) | Row::Tabs | Row::Heading(_) => {
                self.pages.last_mut().into_iter().for_each(|page| page.step(1))
            }
        }
        context.play(SoundId::PISTOL);
    }

    /// Whether choosing a setting asks for its value, where others step to the next.
    pub(super) fn is_typed(&self, setting: &Setting) -> bool {
        (setting.is_amount() || setting.kind == Kind::Path) && !self.choices.contains_key(setting.key)
    }

    /// Moves a setting to its next value (1) or the one before (-1).
    pub(super) fn step(&self, setting: &Setting, direction: i32, context: &mut Context) {
        change(setting, context, |settings| match self.choices.get(setting.key) {
            Some(names) if !names.is_empty() => {
                let present = names.iter().position(|name| same_name(name, &settings.text(setting)));
                let next =
                    present.map_or(0, |index| (index as i32 + direction).rem_euclid(names.len() as i32));
                if let Err(error) = settings.set(setting, &names[next as usize]) {
                    log::warn!("{error}");
                }
            }
            _ => {
                let before = settings.fraction(setting);
                settings.step(setting, direction);
                // A number that stands for a choice goes round its ends, as other choices do.
                if let Some(end) =
                    before.filter(|_| !setting.is_amount() && settings.fraction(setting) == before)
                {
                    settings.set_fraction(setting, 1.0 - end);
                }
            }
        });
    }

    /// Puts a setting's default back, unbinds an action or deletes a save.
    pub(super) fn clear(&mut self, context: &mut Context) {
        match self.row() {
            Some(&Row::Setting(setting)) => change(setting, context, |settings| settings.reset(setting)),
            Some(Row::WindowSize) => window_size::reset(context),
            Some(&Row::Binding(action)) => self.rebind(action, context, |bindings| {
                if bindings.inputs(action).is_empty() {
                    Bindings::default()
                        .inputs(action)
                        .iter()
                        .for_each(|&input| bindings.toggle(action, input));
                } else {
                    bindings.clear(action);
                }
            }),
            Some(&Row::Slot(slot)) if self.save_in(slot).is_some() => {
                self.attempt(Command::Delete(slot), context)
            }
            _ => {}
        }
    }

    pub(super) fn answer(&mut self, yes: bool, context: &mut Context) {
        if let Some(Dialog::Question { command, .. }) = self.dialog.take() {
            context.play(SoundId::EXIT_SWITCH);
            if yes {
                self.perform(command, context);
            }
        }
    }

    pub(super) fn bind(&mut self, action: Action, input: Input, context: &mut Context) {
        self.dialog = None;
        if input != Input::Escape {
            self.rebind(action, context, |bindings| bindings.toggle(action, input));
        }
    }

    /// Edits an action's keys, and tells of each that this takes from another action.
    fn rebind(&mut self, action: Action, context: &mut Context, edit: impl FnOnce(&mut Bindings)) {
        let before = context.settings.bindings.clone();
        change(action.setting(), context, |settings| edit(&mut settings.bindings));
        let mut losses = Vec::new();
        for &other in Action::ALL.iter().filter(|&&other| other != action) {
            let left = context.settings.bindings.inputs(other);
            let rest = if left.is_empty() { ", which now has no key" } else { "" };
            let taken = before.inputs(other).iter().filter(|input| !left.contains(input));
            losses.extend(
                taken.map(|input| format!("{} was taken from \"{}\"{rest}.", input.label(), other.label())),
            );
        }
        self.dialog = (!losses.is_empty()).then(|| Dialog::Notice(losses.join("\n")));
    }

    pub(super) fn finish_typing(&mut self, context: &mut Context) {
        let Some(Dialog::Typing(Typing { field, text, .. })) = self.dialog.take() else { return };
        match field {
            Field::SaveName(slot) => {
                let name = if text.trim().is_empty() { map_title(context) } else { text.trim().to_owned() };
                self.leave_with(Request::Save { slot, name }, Some(slot), context);
                context.play(SoundId::EXIT_SWITCH);
            }
            Field::Line(_) => self.network.actions.push(NetworkAction::Line(text)),
            Field::Value(setting) => change(setting, context, |settings| {
                if let Err(error) = settings.set(setting, &text) {
                    self.dialog = Some(Dialog::Notice(error.to_string()));
                }
            }),
        }
    }

    pub(super) fn turn_tab(&mut self, direction: i32, context: &mut Context) {
        if let Some(&Page { id: PageId::Options(tab), .. }) = self.pages.last() {
            let index = Tab::ALL.iter().position(|&other| other == tab).unwrap_or_default() as i32;
            self.show_tab(Tab::ALL[(index + direction).rem_euclid(Tab::ALL.len() as i32) as usize], context);
        }
    }

    pub(super) fn show_tab(&mut self, tab: Tab, context: &mut Context) {
        self.pages.pop();
        self.open(PageId::Options(tab), context);
        context.play(SoundId::LIFT_STOP);
    }

    /// Carries out a command, unless it must be refused or confirmed first.
    fn attempt(&mut self, command: Command, context: &mut Context) {
        let (game, content) = (context.game, context.game.content());
        let text = |text: Text| content.definitions().strings[text].to_owned();
        let question = |text: String| Dialog::Question { text, command, yes: true };
        self.dialog = Some(match command {
            Command::Open(PageId::Save) if game.is_on_title() => Dialog::Notice(text(Text::CANNOT_SAVE)),
            Command::Open(PageId::Skills(map)) if !content.has_map(map) => {
                Dialog::Notice(match content.edition().mode() {
                    GameMode::Shareware => text(Text::SHAREWARE_NOTICE),
                    _ => format!("The loaded files have no {}.", content.map_lump(map)),
                })
            }
            Command::EndGame if game.is_on_title() => Dialog::Notice("There is no game to end.".into()),
            Command::EndGame => question(text(Text::END_GAME_PROMPT)),
            Command::Start(_, Skill::Nightmare) => question(text(Text::NIGHTMARE_PROMPT)),
            Command::Delete(_) => question("Delete this save for good?".into()),
            Command::Quit if content.definitions().strings.is_patched(Text::PRESS_Y_TO_QUIT) => {
                question(format!("{}\n\n{}", text(Text::QUIT_PROMPT), text(Text::PRESS_Y_TO_QUIT)))
            }
            Command::Quit => question(text(Text::QUIT_PROMPT)),
            Command::Join(running) => {
                let number = self.party.unwrap_or_default().players + 1;
                let cost = if running.is_some() { "\n\nThe map starts again, with pistols." } else { "" };
                question(format!("Add player {number}, on this gamepad?{cost}"))
            }
            Command::Open(_) | Command::Start(..) | Command::Continue(_) | Command::Change(_) => {
                return self.perform(command, context);
            }
        });
    }

    fn perform(&mut self, command: Command, context: &mut Context) {
        match command {
            Command::Open(id) => self.open(id, context),
            Command::Start(map, skill) => self.leave_with(Request::NewGame { map, skill }, None, context),
            Command::Continue(_) if self.resumes_game => self.close(),
            Command::Continue(slot) => self.leave_with(Request::Load(slot), None, context),
            Command::Delete(slot) => context.requests.extend([Request::Delete(slot), Request::ListSaves]),
            Command::Change(part) => self.change_party(part, 1, context),
            Command::Join(running) => {
                self.party.iter_mut().for_each(|party| party.players += 1);
                let choose = || Command::Open(new_game_page(context.game.content()));
                self.perform(running.map_or_else(choose, |(map, skill)| Command::Start(map, skill)), context);
            }
            Command::EndGame => self.leave_with(Request::EndGame, None, context),
            Command::Quit => self.leave_with(Request::Quit, None, context),
        }
    }

    pub(crate) fn open(&mut self, id: PageId, context: &mut Context) {
        let mut page = Page::new(id, context, &self.saves);
        match (id, self.last_slot) {
            (PageId::Skills(_), _) => {
                page.select(context.settings.default_skill.saturating_sub(1) as usize, 1);
                self.party.into_iter().for_each(|party| page.extend_skills(party));
            }
            (PageId::Save, Some(slot)) => page.select_slot(slot),
            _ => {}
        }
        if matches!(id, PageId::Load | PageId::Save) {
            context.requests.push(Request::ListSaves);
        }
        self.targets.clear();
        self.pages.push(page);
    }

    fn leave_with(&mut self, request: Request, slot: Option<SaveSlot>, context: &mut Context) {
        context.requests.push(request);
        self.last_slot = slot.or(self.last_slot);
        self.close();
    }

    fn start_typing(&mut self, field: Field, suggestion: String) {
        self.dialog = Some(Dialog::Typing(Typing::new(field, suggestion)));
    }

    /// A name that the player chose is kept. One that only names a map gives way to the present map's.
    fn suggested_name(&self, slot: SaveSlot, context: &Context) -> String {
        let names_a_map = |name: &str| name.split([':', ' ']).next().and_then(MapId::parse).is_some();
        let chosen = self.save_in(slot).map(|save| &save.name).filter(|name| !names_a_map(name));
        chosen.cloned().unwrap_or_else(|| map_title(context))
    }
}

/// Edits one setting, and has the program follow if that changed anything.
pub(super) fn change(setting: &Setting, context: &mut Context, edit: impl FnOnce(&mut Preferences)) {
    let before = context.settings.clone();
    edit(context.settings);
    if *context.settings != before {
        context.requests.push(Request::SettingsChanged);
        context.play(if setting.is_amount() { SoundId::STONE_MOVE } else { SoundId::PISTOL });
        if ["wipe", "wipe_speed"].contains(&setting.key) {
            context.requests.push(Request::PreviewWipe);
        }
    }
}

/// Whether a game is going on that loading a save would throw away.
fn is_under_way(game: &Game) -> bool {
    let player = game.setup().map(|setup| setup.console_player).unwrap_or_default();
    game.is_live() && game.world().is_some_and(|world| world.players[player].life == Life::Alive)
}

fn map_title(context: &Context) -> String {
    context.game.map().map(|map| context.game.content().map_title(map)).unwrap_or_default()
}
