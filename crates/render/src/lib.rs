//! Doom's software picture, drawn by wgpu shaders.
