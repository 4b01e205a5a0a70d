//! Melt, crossfade and burn transitions between two wgpu textures.
