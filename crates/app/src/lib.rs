//! Smelt as a library: the one loop of tics, wipes, sound and saving that every front end drives.
//!
//! An [`App`] has no window, disk, socket or clock of its own. A front end hands it the loaded files, plain [`Options`], the
//! player's preferences, and a [`Host`] that tells the time and keeps files. It then passes on input, and for each
//! frame hands over a [`Painter`], which holds the GPU. Nothing here waits for the GPU.
//!
//! | A front end that | Calls |
//! |---|---|
//! | plays in real time | [`App::frame`], which runs whatever has fallen due and draws the result |
//! | keeps its own time, as a video does | [`App::step`] for each 35th of a second, and [`App::draw`] when it wants a picture |

mod ambient;
mod app;
mod bests;
mod clock;
mod flags;
mod host;
mod job;
mod loading;
mod moment;
mod options;
mod painter;
mod panes;
mod pictures;
mod present;
mod preview;
mod recording;
mod reports;
mod saves;
mod screenshots;
mod seat;
mod settings;
mod shaders;
mod sound;
#[cfg(test)]
mod tests;
mod timing;
mod transition;

pub use app::App;
pub use flags::{ComplevelFlag, Warp};
pub use host::{Host, Storage};
pub use loading::{demo_lump, load_content};
pub use moment::Moment;
pub use options::{NetworkOptions, Options, Pace, Role, Rules, RunnerOptions, SaveLocation, Start};
pub use painter::Painter;
pub use pictures::{decode_png, encode_png, read_png};
pub use present::{Area, Presenter};
pub use preview::WipePreview;
pub use recording::{store_demo, warn_of_desync};
pub use reports::Reports;
pub use saves::latest_save;
pub use seat::{Gamepad, GamepadId};
pub use settings::read_preferences;
pub use shaders::Shaders;
pub use sound::{Speakers, device_choice};
pub use timing::Timings;

/// The log target of warnings that the application puts on the screen by itself, so that a front end which shows
/// the log there can leave them out.
pub const ALREADY_SHOWN: &str = "smelt::shown";
