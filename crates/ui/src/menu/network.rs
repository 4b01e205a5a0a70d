//! The page for network games. The program says what its rows are, and is told what is done to them.

use super::dialog::{Dialog, Field, Typing};
use super::{Menu, PageId, Row};
use crate::{NetworkAction, NetworkPage};

#[derive(Default)]
pub(crate) struct Network {
    /// What the main menu's row says, if it has one.
    pub(crate) summary: Option<&'static str>,
    pub(super) page: NetworkPage,
    pub(crate) actions: Vec<NetworkAction>,
}

impl Menu {
    pub(crate) fn set_network(&mut self, filled: NetworkPage) {
        let before = std::mem::replace(&mut self.network.page, filled);
        let now = &self.network.page;
        if let Some(page) = self.pages.last_mut().filter(|page| page.id == PageId::Network) {
            let is_same_page = before.title == now.title && !page.rows.is_empty();
            let label = before.rows.get(page.selected).map(|[label, _]| label);
            // Of rows with one label, such as two servers', the nearest is the one.
            let alike = (0..now.rows.len()).filter(|&index| Some(&now.rows[index][0]) == label);
            let selected = alike.min_by_key(|index| index.abs_diff(page.selected)).unwrap_or(page.selected);
            page.rows = vec![Row::Network; now.rows.len()];
            page.top = page.top.min(page.rows.len().saturating_sub(page.height()));
            page.select(if is_same_page { selected } else { 0 }, 1);
        }
    }

    pub(crate) fn ask_for_line(&mut self, prompt: &'static str, suggestion: String) {
        self.dialog = Some(Dialog::Typing(Typing::new(Field::Line(prompt), suggestion)));
    }
}
