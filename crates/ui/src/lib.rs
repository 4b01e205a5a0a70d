//! Everything flat that the player sees: title pages, status bar, HUD, automap, intermissions, finales
//! and menus.
//!
//! [`Ui`] is a state machine with no window, file or clock. [`UiEvent`]s and time go in; [`Request`]s
//! and two canvases come out. One canvas belongs to the game's picture, and is wiped with it. The other
//! holds the menu, which stays live on top of a wipe.

mod automap;
mod draw;
mod hud;
mod menu;
mod protocol;
mod screens;
mod ui;
mod wipe_panel;

pub use protocol::{
    FrameRate, LibraryEntry, NetworkAction, NetworkPage, Party, Playback, Request, RunnerStatus, SaveEntry,
    SaveSlot, Status, UiEvent, mode_name, skill_name,
};
pub use ui::Ui;
pub use wipe_panel::WipePanel;
