//! Draws wipes and filters on the software adapter.

mod built_in;
mod files;
mod filters;
#[cfg(feature = "glsl")]
mod gl_transitions;
mod stage;
mod views;
