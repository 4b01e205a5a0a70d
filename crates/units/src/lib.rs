//! Doom's fixed-point numbers and angles, and typed indices.
