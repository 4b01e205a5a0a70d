//! Doom's files as typed data: archives, maps, nodes, pictures and palettes.
