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

use smelt_units::{Angle, IdVec, LineId, NodeId, Point, SectorId, SegId, SideId, SubsectorId, VertexId};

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

/// How to read a map, where engines differ. The default is as today's dsda-doom does.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct MapOptions {
    /// A blockmap is built even if the map has one.
    pub rebuilds_blockmap: bool,
    /// A built blockmap stops short of vertex 0 if that is the furthest east or north, as Boom's does.
    pub blockmap_misses_first_vertex: bool,
    /// If both NODES and SSECTORS hold one of ZDoom's trees, the first is used and not the GL nodes.
    pub prefers_plain_nodes: bool,
}

/// A map, and what else its lumps say.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadedMap {
    /// The map.
    pub map: Map,
    /// The segs whose stored angle is far from their own, with that angle. Node builders make horizons so.
    pub turned_segs: Vec<(SegId, Angle)>,
}

impl Map {
    /// Loads the last map of this name. A tree or blockmap that is absent or damaged is built afresh.
    #[doc(alias = "P_SetupLevel")]
    pub fn load(resources: &Resources, name: impl Into<LumpName>) -> Result<Self, WadError> {
        Self::load_with(resources, name.into(), MapOptions::default()).map(|loaded| loaded.map)
    }

    /// The same, as some other engine would.
    pub fn load_with(
        resources: &Resources,
        name: LumpName,
        options: MapOptions,
    ) -> Result<LoadedMap, WadError> {
        let lumps = MapLumps::find(resources, name)?;
        let mut map = read_parts::read(&lumps)?;
        map.reject = lumps.bytes(Part::Reject).into_owned();
        // The blockmap comes first, since a built one spans the vertices and a tree may add more.
        map.blockmap = map.load_blockmap(&lumps, options)?;
        let Tree { vertices, segs, subsectors, nodes, turned_segs } = map.load_tree(&lumps, options)?;
        Ok(LoadedMap { map: Self { vertices, segs, subsectors, nodes, ..map }, turned_segs })
    }

    /// Loads only what the mapper drew. The tree, blockmap and reject table are left empty.
    pub fn load_outline(resources: &Resources, name: impl Into<LumpName>) -> Result<Self, WadError> {
        read_parts::read(&MapLumps::find(resources, name.into())?)
    }

    /// Where a walk of the tree starts. A convex map is one subsector, and has no nodes.
    pub fn root(&self) -> Child {
        tree::root_of(&self.nodes)
    }

    fn load_blockmap(&self, lumps: &MapLumps, options: MapOptions) -> Result<Blockmap, WadError> {
        let stored = Blockmap::read(&lumps.bytes(Part::Blockmap), self.lines.len());
        let usable = stored.unwrap_or_else(|damage| {
            lumps.warn(Part::Blockmap, format_args!("{damage}; building a new blockmap"));
            None
        });
        let build = || build_blockmap::build(self, options).map_err(|d| lumps.error(Part::Lines, d));
        usable.filter(|_| !options.rebuilds_blockmap).map_or_else(build, Ok)
    }

    fn load_tree(&self, lumps: &MapLumps, options: MapOptions) -> Result<Tree, WadError> {
        let usable = read_tree::read(self, lumps, options).unwrap_or_else(|damage| {
            lumps.warn(Part::Nodes, format_args!("{damage}; building new nodes"));
            None
        });
        usable.map_or_else(|| build_tree::build(self).map_err(|d| lumps.error(Part::Lines, d)), Ok)
    }
}
