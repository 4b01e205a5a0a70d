//! What network games need: a page that the program fills, and lines of text from the player.

use smelt_game::Game;
use smelt_settings::Preferences;

use crate::menu::PageId;
use crate::{NetworkAction, NetworkPage, Ui};

impl Ui {
    /// Has the main menu lead to the network's page, with a few words on how things stand. It counts from the next
    /// [`Self::extend_main_menu`].
    pub fn offer_network(&mut self, summary: &'static str) {
        self.menu.network.summary = Some(summary);
    }

    /// Opens that page, over the main menu.
    pub fn open_network(&mut self, game: &Game, settings: &mut Preferences) {
        self.open_menu(game, settings);
        self.with_context(game, settings, |ui, context| ui.menu.open(PageId::Network, context));
    }

    /// Whether that page is showing, and so wants [`Self::set_network`] to be called.
    pub fn is_network_open(&self) -> bool {
        self.menu.is_showing(PageId::Network)
    }

    /// Fills it. The selection stays with its row's label.
    pub fn set_network(&mut self, page: NetworkPage) {
        self.menu.set_network(page);
    }

    /// Asks for a line of text, over whatever is showing. With `is_by_key`, the character of the key that has just
    /// been pressed is not part of it.
    pub fn ask_for_line(&mut self, prompt: &'static str, suggestion: String, is_by_key: bool) {
        self.automap.release_all();
        self.menu.ask_for_line(prompt, suggestion);
        self.key_spent = is_by_key;
    }

    /// What the player has done since the last call.
    pub fn take_network_actions(&mut self) -> Vec<NetworkAction> {
        std::mem::take(&mut self.menu.network.actions)
    }

    /// Closes whatever menu is open.
    pub fn close_menu(&mut self) {
        self.menu.close();
    }
}
