//! What surrounds a level: episodes, intermissions, finales, the title loop, demos, saves and rewinding.
//!
//! [`Content`] is the loaded files, and a [`Game`] plays them: tic commands go in, and a [`Screen`] to draw
//! and [`Event`]s come out. Demos and saves are bytes. Nothing here touches a clock, a device or a file.

mod analysis;
mod cheats;
mod content;
mod demo;
mod error;
mod event;
mod finale;
mod game;
mod ghost;
mod intermission;
mod run;
mod save;
mod setup;
mod stats;
mod timeline;
mod title;
mod trace;

pub use analysis::{Analysis, Category, Split, exact_time};
pub use content::{ComplevelChoice, Content, Episode, FileSum, LoadOptions, Needs, Patch, Patched};
pub use demo::{Aid, Demo, DemoError, DemoFlags, Footer, Turning};
pub use error::{GameError, PlaceError};
pub use event::{Event, Music};
pub use finale::{Backdrop, Bunny, Cast, Finale, Performance, Story};
pub use game::{Game, Screen};
pub use ghost::{Ghost, Rival};
pub use intermission::{Intermission, IntermissionStage, MapBanner, Scoring, Tally};
pub use save::{SaveError, SaveLabel, SaveNotes, Thumbnail};
pub use setup::Setup;
pub use trace::TraceLine;
