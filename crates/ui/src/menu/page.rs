//! The pages of the menus, each a list of rows with one selected.

use smelt_defs::MapId;
use smelt_game::{Content, Episode};
use smelt_settings::{Action, ActionGroup, Page as Tab, Preferences, Setting};
use smelt_sim::Skill;
use smelt_wad::LumpName;

use super::Context;
use crate::{LibraryEntry, Party, SaveEntry, SaveSlot, skill_name};

const SKILL_PICTURES: [&str; 5] = ["M_JKILL", "M_ROUGH", "M_HURT", "M_ULTRA", "M_NMARE"];

/// Which page it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PageId {
    Main,
    Episodes,
    Skills(MapId),
    Options(Tab),
    Load,
    Save,
    Library,
    Network,
    Help,
}

/// What choosing a row, or saying yes to a question, does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    Open(PageId),
    Start(MapId, Skill),
    /// Go back to the game, or else load this save.
    Continue(SaveSlot),
    Delete(SaveSlot),
    Change(PartyPart),
    /// Add a player, and start this map again or else choose one.
    Join(Option<(MapId, Skill)>),
    EndGame,
    Quit,
}

/// What a row under the skills changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PartyPart {
    Players,
    Mode,
}

/// One line of a page.
#[derive(Clone, Debug)]
pub(super) enum Row {
    Button {
        picture: Option<LumpName>,
        text: String,
        key: Option<char>,
        command: Command,
    },
    /// A row among buttons that no WAD has a picture for.
    Plate {
        text: &'static str,
        command: Command,
    },
    Tabs,
    Heading(&'static str),
    Setting(&'static Setting),
    /// The window's width and height, as one choice.
    WindowSize,
    Binding(Action),
    Slot(SaveSlot),
    /// The library's entry at this row's place.
    Game,
    /// The row at this place of the network's page.
    Network,
    /// A whole screen of help: one of the WADs' pictures, or else the player's keys.
    Sheet(Option<LumpName>),
}

impl Row {
    pub(super) fn command(&self) -> Option<Command> {
        match *self {
            Self::Button { command, .. } | Self::Plate { command, .. } => Some(command),
            _ => None,
        }
    }
}

/// An open page.
#[derive(Clone, Debug)]
pub(super) struct Page {
    pub id: PageId,
    pub rows: Vec<Row>,
    pub selected: usize,
    /// The first row in sight.
    pub top: usize,
}

impl Page {
    pub(super) fn new(id: PageId, context: &Context, saves: &[SaveEntry]) -> Self {
        let content = context.game.content();
        let rows = match id {
            PageId::Main => main_rows(content),
            PageId::Episodes => episode_rows(content),
            PageId::Skills(map) => Skill::ALL
                .map(|skill| {
                    button(SKILL_PICTURES[skill as usize], skill_name(skill), Command::Start(map, skill))
                })
                .into(),
            PageId::Options(tab) => option_rows(tab, context.settings),
            PageId::Load => return Self::of_saves(saves),
            PageId::Save => {
                (1..=SaveSlot::NUMBERED).map(|number| Row::Slot(SaveSlot::Numbered(number))).collect()
            }
            PageId::Library | PageId::Network => Vec::new(),
            PageId::Help => help_rows(content),
        };
        Self { id, rows, selected: 0, top: 0 }
    }

    /// The page to load from, with the newest save selected.
    pub(super) fn of_saves(saves: &[SaveEntry]) -> Self {
        let rows = saves.iter().map(|save| Row::Slot(save.slot)).collect();
        let mut page = Self { id: PageId::Load, rows, selected: 0, top: 0 };
        if let Some(newest) = saves.iter().filter(|save| !save.slot.is_extra()).min_by_key(|save| save.age) {
            page.select_slot(newest.slot);
        }
        page
    }

    /// Puts Continue, Library and Network on the main menu, or takes them off. The first row stays selected if it was.
    pub(super) fn extend_main(
        &mut self,
        latest_save: Option<SaveSlot>,
        has_library: bool,
        has_network: bool,
    ) {
        let was_selected = self.row().and_then(Row::command).filter(|_| self.selected > 0);
        self.rows.retain(|row| !matches!(row, Row::Plate { .. }));
        self.rows.splice(
            ..0,
            latest_save.map(|slot| Row::Plate { text: "Continue", command: Command::Continue(slot) }),
        );
        for (is_offered, text, id) in
            [(has_network, "Network", PageId::Network), (has_library, "Library", PageId::Library)]
        {
            self.rows.extend(is_offered.then_some(Row::Plate { text, command: Command::Open(id) }));
        }
        self.select(self.rows.iter().position(|row| row.command() == was_selected).unwrap_or(0), 1);
    }

    /// Puts the rows for a party under the skills. One player has no mode to choose.
    pub(super) fn extend_skills(&mut self, party: Party) {
        self.rows.truncate(Skill::ALL.len());
        self.rows.push(Row::Plate { text: "Players", command: Command::Change(PartyPart::Players) });
        self.rows.extend(
            (party.players > 1)
                .then_some(Row::Plate { text: "Mode", command: Command::Change(PartyPart::Mode) }),
        );
    }

    pub(super) fn row(&self) -> Option<&Row> {
        self.rows.get(self.selected)
    }

    /// How many rows are in sight at once.
    pub(super) fn height(&self) -> usize {
        match self.id {
            PageId::Main => 9,
            PageId::Episodes | PageId::Skills(_) => 8,
            PageId::Network => 10,
            PageId::Options(_) | PageId::Load | PageId::Save => 14,
            PageId::Library => 7,
            PageId::Help => 1,
        }
    }

    /// The rows in sight, each with its place on the screen and its number.
    pub(super) fn visible(&self) -> impl Iterator<Item = (i32, usize, &Row)> {
        let rows = self.rows.iter().enumerate().skip(self.top).take(self.height());
        rows.zip(0..).map(|((index, row), place)| (place, index, row))
    }

    /// Moves to the next row or the one before, round the ends.
    pub(super) fn step(&mut self, direction: i32) {
        let count = self.rows.len().max(1);
        self.select((self.selected as i32 + direction).rem_euclid(count as i32) as usize, direction);
    }

    /// Moves the selection and the rows in sight together, up to the ends.
    pub(super) fn scroll(&mut self, rows: i32) {
        let last_top = self.rows.len().saturating_sub(self.height());
        self.top = self.top.saturating_add_signed(rows as isize).min(last_top);
        self.select(self.selected.saturating_add_signed(rows as isize), rows);
    }

    /// Selects a row, or from a heading its neighbour in `direction`, and brings it into sight.
    pub(super) fn select(&mut self, index: usize, direction: i32) {
        self.selected = index.min(self.rows.len().saturating_sub(1));
        if matches!(self.row(), Some(Row::Heading(_))) {
            self.selected = self.selected.saturating_add_signed(if direction < 0 { -1 } else { 1 });
        }
        // The tabs stay in the first place, over whichever row has scrolled there.
        let covered = usize::from(matches!(self.id, PageId::Options(_)));
        let (least, most) =
            ((self.selected + 1).saturating_sub(self.height()), self.selected.saturating_sub(covered));
        self.top = self.top.clamp(least, most);
    }

    pub(super) fn select_slot(&mut self, slot: SaveSlot) {
        if let Some(index) =
            self.rows.iter().position(|row| matches!(row, Row::Slot(other) if *other == slot))
        {
            self.select(index, 1);
        }
    }

    /// Selects the next row that has `letter` for its key.
    pub(super) fn select_initial(&mut self, letter: char, library: &[LibraryEntry]) {
        let key = |index: usize| match self.rows[index] {
            Row::Button { key, .. } => key,
            Row::Plate { text, .. } => text.chars().next(),
            Row::Game => library.get(index)?.name.chars().next(),
            _ => None,
        };
        let mut onward = (1..=self.rows.len()).map(|ahead| (self.selected + ahead) % self.rows.len());
        if let Some(index) =
            onward.find(|&index| key(index).is_some_and(|key| key.eq_ignore_ascii_case(&letter)))
        {
            self.select(index, 1);
        }
    }
}

fn button(picture: &str, text: &str, command: Command) -> Row {
    Row::Button { picture: Some(picture.into()), text: text.into(), key: text.chars().next(), command }
}

/// The page that New game leads to.
pub(super) fn new_game_page(content: &Content) -> PageId {
    match &content.episodes()[..] {
        [] => PageId::Skills(content.first_map()),
        [only] => PageId::Skills(only.map),
        _ => PageId::Episodes,
    }
}

fn main_rows(content: &Content) -> Vec<Row> {
    let mut rows = vec![
        button("M_NGAME", "New game", Command::Open(new_game_page(content))),
        button("M_OPTION", "Options", Command::Open(PageId::Options(Tab::Video))),
        button("M_LOADG", "Load game", Command::Open(PageId::Load)),
        button("M_SAVEG", "Save game", Command::Open(PageId::Save)),
    ];
    // Doom II has no such row, and its mods draw their menus for five.
    if content.has_episodes() || !content.resources().contains("M_NGAME") {
        rows.push(button("M_RDTHIS", "Help", Command::Open(PageId::Help)));
    }
    rows.push(button("M_QUITG", "Quit", Command::Quit));
    rows
}

fn episode_rows(content: &Content) -> Vec<Row> {
    let row = |Episode { map, picture, name, key, .. }| Row::Button {
        picture: Some(picture),
        text: name,
        key,
        command: Command::Open(PageId::Skills(map)),
    };
    content.episodes().into_iter().map(row).collect()
}

fn option_rows(tab: Tab, preferences: &Preferences) -> Vec<Row> {
    let mut rows = vec![Row::Tabs];
    if tab == Tab::Bindings {
        for group in ActionGroup::ALL {
            rows.push(Row::Heading(group.title()));
            rows.extend(
                Action::ALL.iter().filter(|action| action.group() == group).copied().map(Row::Binding),
            );
        }
    } else {
        rows.extend(preferences.on(tab).filter_map(|setting| match setting.key {
            "window_width" => Some(Row::WindowSize),
            "window_height" => None,
            _ => Some(Row::Setting(setting)),
        }));
    }
    if tab == Tab::Gameplay {
        rows.push(Row::Button {
            picture: None,
            text: "End game".into(),
            key: None,
            command: Command::EndGame,
        });
    }
    rows
}

fn help_rows(content: &Content) -> Vec<Row> {
    let pictures =
        ["HELP", "HELP1", "HELP2", "CREDIT"].into_iter().filter(|&name| content.resources().contains(name));
    [None].into_iter().chain(pictures.map(|name| Some(name.into()))).map(Row::Sheet).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_selected_row_is_never_a_heading_nor_out_of_sight() {
        let id = PageId::Options(Tab::Bindings);
        let mut page =
            Page { id, rows: option_rows(Tab::Bindings, &Preferences::default()), selected: 0, top: 0 };
        for rows in [14, 14, -1, -14, 100, -13, 1, -100, 1] {
            page.scroll(rows);
            for _ in 0..20 {
                assert!(!matches!(page.row(), Some(Row::Heading(_))));
                assert!(
                    page.selected == 0 || page.visible().skip(1).any(|(_, index, _)| index == page.selected)
                );
                page.step(rows.signum());
            }
        }
    }
}
