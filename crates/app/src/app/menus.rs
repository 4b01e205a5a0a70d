//! Gives the menus what only the application and its front end know: saves, choices and the library.

use smelt_ui::LibraryEntry;

use super::App;

/// The library. A front end that has one fills it while it is open, and starts another application for what is chosen.
impl App {
    /// Opens the library.
    pub fn open_library(&mut self) {
        self.seats.first.ui.open_library(&self.game, &mut self.preferences);
        self.fill_menus();
    }

    /// Whether the library is showing.
    pub fn is_library_open(&self) -> bool {
        self.seats.first.ui.is_library_open()
    }

    /// Fills the library.
    pub fn set_library(&mut self, entries: Vec<LibraryEntry>) {
        self.seats.first.ui.set_library(entries);
    }

    /// The place in the list of what the player has chosen since the last call.
    pub fn take_library_choice(&mut self) -> Option<usize> {
        self.seats.first.ui.take_library_choice()
    }
}

impl App {
    /// Holds a live game under its menu, for when the player has turned to something else.
    pub fn pause(&mut self) {
        self.release_all();
        if self.game.is_live() && !self.is_menu_open() {
            self.open_menu();
        }
        self.store_saves(true);
    }

    pub(super) fn open_menu(&mut self) {
        self.seats.first.ui.open_menu(&self.game, &mut self.preferences);
        self.fill_menus();
    }

    /// Does what is due when a menu has been opened.
    pub(super) fn fill_menus(&mut self) {
        self.set_choices("wipe", self.shaders.wipe_names());
        self.set_choices("filter", self.shaders.filter_names());
        self.list_sound_devices();
        self.extend_main_menu();
        self.seats.first.ui.offer_party(self.party);
    }

    pub(super) fn list_sound_devices(&mut self) {
        self.set_choices("sound_device", self.sound.device_names());
    }

    pub(super) fn extend_main_menu(&mut self) {
        self.store_saves(true);
        self.offer_network();
        self.seats.first.ui.extend_main_menu(self.saves.latest(), self.options.has_library);
    }

    fn set_choices(&mut self, key: &str, names: Vec<String>) {
        if let Some(setting) = self.preferences.named(key) {
            self.seats.first.ui.set_choices(setting, names);
        }
    }
}
