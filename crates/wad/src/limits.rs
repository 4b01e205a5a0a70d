//! Bounds on what a file may ask for. Each is far above any real file's needs.

/// Lumps in one WAD.
pub(crate) const LUMPS: usize = 1 << 20;
/// Bytes in one lump, or unpacked from one.
pub(crate) const LUMP_BYTES: usize = 256 << 20;
/// Bytes of a file that is held in memory, and of everything unpacked from one zip.
pub(crate) const FILE_BYTES: u64 = 1 << 30;
/// Entries in one zip.
pub(crate) const ZIP_ENTRIES: usize = 1 << 16;
/// Wall textures, and also flats.
pub(crate) const TEXTURES: usize = 65_000;
/// Patch placements in all wall textures together.
pub(crate) const PLACEMENTS: usize = 1 << 22;
/// Width or height of a picture.
pub(crate) const PICTURE_SIDE: usize = 16_384;
/// Pixels in a picture.
pub(crate) const PICTURE_PIXELS: usize = 1 << 24;
/// Things in a map.
pub(crate) const THINGS: usize = 1 << 20;
/// Lines, sides or sectors in a map.
pub(crate) const MAP_PARTS: usize = 1 << 18;
/// Vertices, segs, subsectors or nodes in a map.
pub(crate) const TREE_PARTS: usize = 1 << 22;
/// Nodes on the way from the root to a subsector, so that walking the tree cannot exhaust the stack.
pub(crate) const TREE_DEPTH: usize = 2048;
/// Line entries in a blockmap that Smelt builds.
pub(crate) const BLOCKMAP_ENTRIES: usize = 1 << 24;
/// Cuts through segs while building nodes, beyond one for each side. Real maps need fewer than they have sides, and
/// only lines that cross each other need many more.
pub(crate) const SPARE_CUTS: usize = 1 << 18;
/// Comparisons of a seg with a partition while building nodes: a few seconds' worth.
pub(crate) const TREE_WORK: usize = 1 << 29;
/// Bytes of patches read and pixels drawn to compose one wall texture.
pub(crate) const COMPOSING_WORK: usize = 1 << 27;
