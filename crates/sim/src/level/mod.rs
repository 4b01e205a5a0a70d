//! Everything about a level that play cannot change.

mod line;
mod near_lines;
mod open_ground;
mod outline;
mod passages;
mod squares;
mod surfaces;
mod tree;
mod unknowns;

use std::sync::Arc;

use smelt_defs::{Definitions, GameMode};
use smelt_units::{Angle, FlatId, IdVec, LineId, Point, SectorId, SegId, SubsectorId};
use smelt_wad::{Flats, LoadedMap, LumpName, Map, MapOptions, Resources, Straighten, Textures, WadError};

use crate::{
    Compat, Quirks, Rules, overflow,
    sight::Walls,
    space::{Cell, Grid},
    specials::{MapSpecials, SectorKind, SpecialTables},
};

pub use line::Line;
pub(crate) use line::{Opening, Slope};
use near_lines::NearLines;
pub(crate) use open_ground::OpenGround;
use outline::Outline;
use passages::Passages;
use squares::Squares;
pub(crate) use tree::{Branch, Tree};

/// What all the levels of a game share.
pub struct Assets {
    /// The loaded files.
    pub resources: Arc<Resources>,
    /// States, things and weapons, after any patches.
    pub definitions: Arc<Definitions>,
    /// The wall textures.
    pub textures: Textures,
    /// The floor and ceiling pictures.
    pub flats: Flats,
    /// The flat that stands for the sky.
    pub sky_flat: Option<FlatId>,
    /// Animations and switches.
    pub specials: SpecialTables,
}

impl Assets {
    /// Reads the directories of textures and flats, and the tables that refer to them.
    ///
    /// # Errors
    /// If the list of textures is missing or damaged.
    pub fn new(
        resources: Arc<Resources>,
        definitions: Arc<Definitions>,
        mode: GameMode,
    ) -> Result<Self, WadError> {
        let textures = Textures::load(&resources)?;
        let flats = Flats::load(&resources);
        let specials = SpecialTables::new(&resources, &textures, &flats, &definitions, mode);
        Ok(Self { sky_flat: flats.id("F_SKY1"), resources, definitions, textures, flats, specials })
    }
}

/// A map prepared for play under one set of rules. Every [`World`](crate::World) on it shares it.
pub struct Level {
    /// What the whole game shares.
    pub assets: Arc<Assets>,
    /// The map as it was read.
    pub map: Map,
    /// The complevel, options, skill and mode of play.
    pub rules: Rules,
    /// What a footer or a command line adds to them.
    pub quirks: Quirks,
    /// The rules that follow from all that.
    pub compat: Compat,
    /// The segs that are drawn at another angle than their own.
    pub turned_segs: Vec<(SegId, Angle)>,
    /// The lines' shapes and flags.
    pub lines: IdVec<LineId, Line>,
    /// The index of tags, and the colormaps and translucency that lines set.
    pub specials: MapSpecials,
    /// The game's definitions, with the changes for fast monsters and Doom 1.2.
    pub(crate) defs: Definitions,
    pub(crate) outlines: IdVec<SectorId, Outline>,
    pub(crate) passages: Passages,
    pub(crate) tree: Tree,
    pub(crate) open_ground: OpenGround,
    near_lines: NearLines,
    pub(crate) walls: Walls,
    /// Whether any sector's type kills monsters. Play only copies types between sectors, so if none does at
    /// the start, the check can be skipped for the whole level.
    pub(crate) has_deadly_floors: bool,
    /// The same for friction.
    pub(crate) has_friction: bool,
    skips_first_cell_line: bool,
    /// What the original finds past the end of a REJECT lump that is too short.
    reject_overflow: Option<[u8; 16]>,
}

impl Level {
    /// Prepares a map, with no quirks.
    pub fn new(assets: Arc<Assets>, map: Map, rules: Rules) -> Self {
        Self::prepare(assets, map, rules, Quirks::default())
    }

    /// Reads the map of that name as those quirks ask, and prepares it.
    ///
    /// # Errors
    /// If the map is missing or damaged.
    pub fn load(assets: Arc<Assets>, name: LumpName, rules: Rules, quirks: Quirks) -> Result<Self, WadError> {
        let compat = Compat::with_quirks(rules.complevel, &rules.options, &quirks);
        let mut options = MapOptions::default();
        options.rebuilds_blockmap = compat.rebuilt_blockmap;
        options.blockmap_misses_first_vertex = compat.blockmap_misses_first_vertex;
        options.prefers_plain_nodes = compat.prefers_plain_nodes;
        let LoadedMap { map, mut turned_segs, .. } = Map::load_with(&assets.resources, name, options)?;
        turned_segs.retain(|_| compat.stored_seg_angles);
        Ok(Self { turned_segs, ..Self::prepare(assets, map, rules, quirks) })
    }

    fn prepare(assets: Arc<Assets>, map: Map, rules: Rules, quirks: Quirks) -> Self {
        let compat = Compat::with_quirks(rules.complevel, &rules.options, &quirks);
        unknowns::warn_of_unknowns(&map, &assets, &compat);
        let mut defs = Definitions::clone(&assets.definitions);
        if rules.fast_monsters() {
            defs.speed_up(compat.fast_halves_single_tics);
        }
        if !compat.id24 {
            defs.forget_id24();
        }
        if compat.doom_1_2_definitions {
            defs.revert_to_doom_12();
        }
        let straightened =
            compat.straightened_vertices.then(|| map.straightened_vertices(Straighten::ForPlay));
        let vertices = straightened.as_ref().unwrap_or(&map.vertices);
        let lines: IdVec<_, _> =
            map.lines.iter().map(|line| Line::new(line, &map, vertices, &compat)).collect();
        let outlines = Outline::of_sectors(&map, &lines, &Grid::of(&map));
        let listed_lines = outlines.iter().map(|outline| outline.lines.len()).sum();
        let all_zeros = map.blockmap.stored_lists_start_with_zero == Some(true);
        let (squares, sector_kinds) =
            (Squares::over(&map), || map.sectors.iter().map(|sector| SectorKind::new(sector.special)));
        Self {
            specials: MapSpecials::new(&map, &assets.resources),
            passages: Passages::new(&outlines, &lines),
            tree: Tree::new(&map, squares),
            open_ground: OpenGround::new(squares, &lines),
            near_lines: NearLines::new(Grid::of(&map)),
            walls: Walls::new(&map, &lines, quirks.low_memory),
            has_deadly_floors: compat.sectors_kill_monsters && sector_kinds().any(SectorKind::kills_monsters),
            has_friction: sector_kinds().any(SectorKind::has_friction),
            skips_first_cell_line: compat.always_skip_first_cell_line
                || (all_zeros && !compat.line_zero_in_every_cell),
            reject_overflow: compat.reject_overflow.then(|| overflow::past_reject(listed_lines)),
            turned_segs: Vec::new(),
            quirks,
            assets,
            map,
            rules,
            compat,
            lines,
            defs,
            outlines,
        }
    }

    /// The definitions as this level's rules leave them.
    pub fn definitions(&self) -> &Definitions {
        &self.defs
    }

    /// The subsector that a point is in. Every point is in one, even outside the walls.
    #[inline(always)]
    #[doc(alias = "R_PointInSubsector")]
    pub fn subsector_at(&self, point: Point) -> SubsectorId {
        self.tree.subsector_at(point)
    }

    /// The sector that a point is in.
    #[inline]
    pub fn sector_at(&self, point: Point) -> SectorId {
        self.map.subsectors[self.subsector_at(point)].sector
    }

    /// Whether a point is inside the map's walls.
    pub fn contains(&self, point: Point) -> bool {
        let mut segs = self.map.subsectors[self.subsector_at(point)].seg_ids().map(|seg| &self.map.segs[seg]);
        segs.all(|seg| self.lines[seg.line].back.is_some() || self.lines[seg.line].side_of(point) == seg.face)
    }

    /// The lines with a side in a sector, in order.
    #[inline]
    pub fn lines_of(&self, sector: SectorId) -> &[LineId] {
        &self.outlines[sector].lines
    }

    #[inline(always)]
    pub(crate) fn lines_in_cell(&self, grid: &Grid, cell: Cell) -> &[LineId] {
        let Some(cell) = grid.index(cell) else { return &[] };
        let blockmap = &self.map.blockmap;
        if self.skips_first_cell_line { blockmap.lines_after_first(cell) } else { blockmap.lines(cell) }
    }

    /// Whether the REJECT table says that nothing in one sector can see into the other.
    #[inline]
    pub(crate) fn rejects(&self, from: SectorId, to: SectorId) -> bool {
        let bit = from.index() * self.outlines.len() + to.index();
        let reject = &self.map.reject;
        let byte = reject.get(bit / 8).or_else(|| self.reject_overflow.as_ref()?.get(bit / 8 - reject.len()));
        byte.map_or(self.compat.reject_of_ones, |byte| byte >> (bit % 8) & 1 != 0)
    }
}
