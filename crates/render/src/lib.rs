//! Doom's software picture, drawn by wgpu shaders.
//!
//! A [`Frame`] is an offscreen texture. The world renderer draws a player's view into it and the
//! canvas draws 2D graphics over that, both through the same [`Colors`].

mod adapter;
mod batch;
mod canvas;
mod colors;
mod frame;
mod gpu;
mod readback;
mod world;

pub use adapter::AdapterChoice;
pub use batch::Batch;
pub use canvas::{Bitmap, Canvas, CanvasPainter, Rect};
pub use colors::Colors;
pub use frame::{Frame, Image, pixel_aspect};
pub use gpu::{Gpu, GpuError};
pub use readback::{PendingImage, Readback};
pub use world::{Bobbing, Lookout, Preparation, View, WorldRenderer};
