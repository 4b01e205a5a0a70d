//! The numbers that Doom is made of: fixed-point lengths, binary angles, points and typed indices.
//!
//! All arithmetic wraps, as the original's did, so no map or patch can make it panic.

mod angle;
mod fixed;
mod id;
mod plane;

pub use angle::{Angle, FINE_ANGLES, arctangent, fine_sine, fine_tangent};
pub use fixed::Fixed;
pub use id::{FlatId, Id, IdVec, LineId, NodeId, SectorId, SegId, SideId, SubsectorId, TextureId, VertexId};
pub use plane::{BoundingBox, Point};

/// The game advances this many times a second.
pub const TICS_PER_SECOND: u32 = 35;
