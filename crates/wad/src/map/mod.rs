//! One map, checked so that every index in it is safe to follow.

mod blockmap;
mod build_blockmap;
mod build_tree;
mod lumps;
mod other_ports;
mod parts;
mod read_parts;
mod read_tree;
mod straighten;
mod tree;

use smelt_units::{IdVec, LineId, NodeId, Point, SectorId, SegId, SideId, SubsectorId, VertexId};

pub use blockmap::Blockmap;
use lumps::{MapLumps, Part};
pub use parts::{Face, Line, LineFlags, MapThing, Sector, Side, ThingOptions};
pub use read_parts::Inventory;
pub use straighten::Straighten;
use tree::Tree;
pub use tree::{Child, Node, Seg, Subsector};

use crate::{LumpName, Resources, WadError};

/// A map in Doom's format, with its BSP tree, blockmap and reject table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    /// Its marker lump, such as `E1M1`.
    pub name: LumpName,
    /// In file order, which is the order of spawning.
    pub things: Vec<MapThing>,
    /// The ends of lines and of segs.
    pub vertices: IdVec<VertexId, Point>,
    /// Never empty.
    pub lines: IdVec<LineId, Line>,
    /// Lines may share one.
    pub sides: IdVec<SideId, Side>,
    /// Never empty.
    pub sectors: IdVec<SectorId, Sector>,
    /// Each lies on a line: the extra edges of GL nodes are left out.
    pub segs: IdVec<SegId, Seg>,
    /// Never empty.
    pub subsectors: IdVec<SubsectorId, Subsector>,
    /// A tree without cycles or shared branches, that starts at [`Map::root`].
    pub nodes: IdVec<NodeId, Node>,
    /// The lines near each place.
    pub blockmap: Blockmap,
    /// The REJECT lump as it is: it may be short or empty.
    pub reject: Vec<u8>,
}

impl Map {
    /// Loads the last map of this name. A tree or blockmap that is absent or damaged is built afresh.
    #[doc(alias = "P_SetupLevel")]
    pub fn load(resources: &Resources, name: impl Into<LumpName>) -> Result<Self, WadError> {
        let lumps = MapLumps::find(resources, name.into())?;
        let mut map = read_parts::read(&lumps)?;
        map.reject = lumps.bytes(Part::Reject).into_owned();
        // The blockmap comes first, since a built one spans the vertices and a tree may add more.
        map.blockmap = map.load_blockmap(&lumps)?;
        let Tree { vertices, segs, subsectors, nodes } = map.load_tree(&lumps)?;
        Ok(Self { vertices, segs, subsectors, nodes, ..map })
    }

    /// Loads only what the mapper drew. The tree, blockmap and reject table are left empty.
    pub fn load_outline(resources: &Resources, name: impl Into<LumpName>) -> Result<Self, WadError> {
        read_parts::read(&MapLumps::find(resources, name.into())?)
    }

    /// Where a walk of the tree starts. A convex map is one subsector, and has no nodes.
    pub fn root(&self) -> Child {
        tree::root_of(&self.nodes)
    }

    fn load_blockmap(&self, lumps: &MapLumps) -> Result<Blockmap, WadError> {
        let stored = Blockmap::read(&lumps.bytes(Part::Blockmap), self.lines.len());
        let usable = stored.unwrap_or_else(|damage| {
            lumps.warn(Part::Blockmap, format_args!("{damage}; building a new blockmap"));
            None
        });
        usable.map_or_else(|| build_blockmap::build(self).map_err(|d| lumps.error(Part::Lines, d)), Ok)
    }

    fn load_tree(&self, lumps: &MapLumps) -> Result<Tree, WadError> {
        let usable = read_tree::read(self, lumps).unwrap_or_else(|damage| {
            lumps.warn(Part::Nodes, format_args!("{damage}; building new nodes"));
            None
        });
        usable.map_or_else(|| build_tree::build(self).map_err(|d| lumps.error(Part::Lines, d)), Ok)
    }
}
