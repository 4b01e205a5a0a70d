//! Draws wipes and filters on the software adapter. `WGPU_BACKEND=gl` tries the other back end.

mod built_in;
mod files;
mod filters;
#[cfg(feature = "glsl")]
mod gl_transitions;
mod stage;
mod views;
