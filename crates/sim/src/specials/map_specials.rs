//! The parts of a map's specials that never change in play: the index of tags, colormaps and translucency.

use std::collections::{BTreeSet, HashMap};

use smelt_units::{IdVec, LineId, SectorId};
use smelt_wad::{LumpName, Map, Namespace, Resources};

use super::{LineType, Tag, line_type::Passive};

/// A translucency table holds a colour for each pair of palette entries.
const TRANMAP_SIZE: usize = 256 * 256;

/// The index of tags, and the lumps that Boom's line types 242 and 260 name in place of textures.
#[derive(Clone, Debug, Default)]
pub struct MapSpecials {
    sectors: TagIndex<SectorId>,
    lines: TagIndex<LineId>,
    colormaps: HashMap<SectorId, Colormaps>,
    translucency: IdVec<LineId, Option<Translucency>>,
    tints: Vec<LumpName>,
}

/// The colormap lumps of a height transfer, by where the viewer is. `None` is the usual one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colormaps {
    /// Above the control sector's ceiling.
    pub above: Option<LumpName>,
    /// Between its floor and its ceiling.
    pub within: Option<LumpName>,
    /// Below its floor.
    pub below: Option<LumpName>,
}

/// The table through which a line's middle texture is blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Translucency {
    /// TRANMAP, or one that is generated.
    Default,
    /// The lump of that name.
    Lump(LumpName),
}

impl MapSpecials {
    /// The most colormaps that one map's sectors can have.
    pub const MOST_TINTS: usize = 63;

    pub(crate) fn new(map: &Map, resources: &Resources) -> Self {
        let mut specials = Self {
            sectors: TagIndex::new(map.sectors.entries().map(|(id, sector)| (sector.tag, id))),
            lines: TagIndex::new(map.lines.entries().map(|(id, line)| (line.tag, id))),
            colormaps: HashMap::new(),
            tints: tints(map, resources),
            translucency: IdVec::filled(map.lines.len(), None),
        };
        let mut by_tag = HashMap::new();
        for (id, line) in map.lines.entries() {
            let side = &map.sides[line.front];
            match LineType::of(line.special).and_then(LineType::passive) {
                Some(Passive::TransferHeights) => {
                    let named = |name| names_colormap(resources, name).then_some(name);
                    let [above, within, below] = [side.upper, side.middle, side.lower].map(named);
                    specials.colormaps.insert(side.sector, Colormaps { above, within, below });
                }
                Some(Passive::Translucent) => {
                    let own_table = side.middle != "TRANMAP" && names_tranmap(resources, side.middle);
                    let table =
                        if own_table { Translucency::Lump(side.middle) } else { Translucency::Default };
                    specials.translucency[id] = Some(table);
                    by_tag.insert(line.tag, table);
                }
                _ => {}
            }
        }
        for (id, line) in map.lines.entries().filter(|(_, line)| line.tag != 0) {
            specials.translucency[id] = by_tag.get(&line.tag).copied();
        }
        specials
    }

    /// The colormaps of the sectors that take their heights from `control`.
    pub fn colormaps(&self, control: SectorId) -> Option<Colormaps> {
        self.colormaps.get(&control).copied()
    }

    /// The colormaps that ID24's line types can give the map's sectors.
    pub fn tints(&self) -> &[LumpName] {
        &self.tints
    }

    /// How the line's middle texture is blended, if it is.
    pub fn translucency(&self, line: LineId) -> Option<Translucency> {
        self.translucency[line]
    }

    /// The sectors with that tag, in ascending order.
    #[doc(alias = "P_FindSectorFromLineTag")]
    pub(super) fn sectors_tagged(&self, tag: Tag) -> &[SectorId] {
        self.sectors.get(tag)
    }

    /// The lines with that tag, in ascending order.
    pub(super) fn lines_tagged(&self, tag: Tag) -> &[LineId] {
        self.lines.get(tag)
    }
}

fn tints(map: &Map, resources: &Resources) -> Vec<LumpName> {
    let lines = map.lines.iter().filter(|line| LineType::of(line.special).is_some_and(LineType::names_lumps));
    let names = lines.map(|line| &map.sides[line.front]).flat_map(|side| [side.upper, side.lower]);
    let mut tints =
        Vec::from_iter(names.filter(|&name| names_colormap(resources, name)).collect::<BTreeSet<_>>());
    if tints.len() > MapSpecials::MOST_TINTS {
        let most = MapSpecials::MOST_TINTS;
        log::warn!(
            "{}: its sectors have more than {most} colormaps; {} and later ones are unused",
            map.name,
            tints[most]
        );
        tints.truncate(most);
    }
    tints
}

/// Whether a texture name on the front of a type 242 line means a colormap. Boom's own WATERMAP always does.
pub fn names_colormap(resources: &Resources, name: LumpName) -> bool {
    name == "WATERMAP" || resources.lump_in(Namespace::Colormaps, name).is_some()
}

/// Whether the middle texture name on the front of a type 260 line means a translucency table.
pub fn names_tranmap(resources: &Resources, name: LumpName) -> bool {
    name == "TRANMAP" || resources.lump(name).is_some_and(|lump| lump.len() == TRANMAP_SIZE)
}

/// Sector or line ids sorted by tag, with the tags in a parallel array.
#[derive(Clone, Debug, Default)]
struct TagIndex<I> {
    tags: Vec<Tag>,
    ids: Vec<I>,
}

impl<I: Ord> TagIndex<I> {
    fn new(entries: impl Iterator<Item = (Tag, I)>) -> Self {
        let mut entries: Vec<_> = entries.collect();
        entries.sort_unstable();
        let (tags, ids) = entries.into_iter().unzip();
        Self { tags, ids }
    }

    fn get(&self, tag: Tag) -> &[I] {
        let start = self.tags.partition_point(|&other| other < tag);
        &self.ids[start..self.tags.partition_point(|&other| other <= tag)]
    }
}
