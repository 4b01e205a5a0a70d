//! The player's settings and the file that holds them.
//!
//! Each setting is declared once, in `declarations.rs`, and each action in `bindings.rs`. The typed
//! [`Preferences`], the menus (through [`Setting`]), the commented file and the manual's tables all
//! come from those declarations.

mod atomic;
mod bindings;
mod declarations;
mod document;
mod file;
mod input;
mod limited;
mod manual;
mod parameters;
mod preferences;
mod setting;
mod text;
mod value;

pub use atomic::write_atomically;
pub use bindings::{Action, ActionGroup, Bindings};
pub use declarations::*;
pub use file::{SaveError, SettingsFile};
pub use input::{Device, Input};
pub use setting::{Page, Setting};
pub use value::{BadValue, Kind, same_name};
