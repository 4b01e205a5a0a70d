//! Maps, pictures and WADs made in code, for tests and for the showcase.
//!
//! ```
//! use smelt_author::{Plan, Wad};
//!
//! let mut plan = Plan::new();
//! plan.rect((0, 0), (256, 128));
//! let door = plan.rect((256, 32), (272, 96)).ceiling(0).outside("DOOR").id();
//! plan.line((256, 96), (256, 32)).special(1);
//! plan.player((64, 64));
//!
//! let resources = Wad::minimal().map("MAP01", &plan).resources();
//! let map = smelt_wad::Map::load(&resources, "MAP01").unwrap();
//! assert_eq!(map.sides[map.lines[smelt_units::LineId(0)].back.unwrap()].sector, door);
//! ```
//!
//! Its input is the programmer's, so a mistake in it is a panic with a message.

mod encode;
mod geometry;
mod image;
mod layout;
mod line;
mod minimal;
mod plan;
mod room;
mod wad;

pub use geometry::Spot;
pub use image::Image;
pub use line::LinePlan;
pub use minimal::{Hue, minimal_palette};
pub use plan::{Plan, ThingPlan};
pub use room::Room;
pub use wad::Wad;
