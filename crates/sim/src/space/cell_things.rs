//! The things in one cell of the blockmap.
//!
//! The original keeps a linked list, newest first. This is an array, newest last, that holds a copy of each
//! thing's position, radius and collision flags, so that a search need not read the things themselves. Rough
//! positions are kept in SIMD vectors too, where one test covers sixteen things.

use serde::{Deserialize, Serialize, Serializer};
use smelt_defs::ThingFlags;
use smelt_units::{Fixed, Point};
use wide::u8x16;

use crate::{Thing, ThingId};

/// Moving things ignore a thing that has none of these flags.
const COLLIDABLE: ThingFlags = OBSTACLE.union(ThingFlags::SPECIAL).union(ThingFlags::SHOOTABLE);
/// A thing that neither hurts nor picks up what it meets ignores one that has none of these.
const OBSTACLE: ThingFlags = ThingFlags::SOLID.union(ThingFlags::TOUCHY);
/// The flags that a cell keeps a copy of. Change them only through [`World::set_flags`], which updates the
/// copy.
///
/// [`World::set_flags`]: crate::World::set_flags
const COPIED: ThingFlags = COLLIDABLE.union(ThingFlags::NO_CLIP);

/// How many of a cell's things have a rough position.
pub(super) const LANES: usize = 16;
/// A rough length counts in twos of map units, which is this shift in fixed point.
const ROUGH_SHIFT: u32 = 16 + 1;

/// The things that a search for collisions wants.
#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    Obstacles,
    Collidable,
}

impl Wanted {
    #[inline]
    pub(crate) fn flags(self) -> ThingFlags {
        match self {
            Self::Obstacles => OBSTACLE,
            Self::Collidable => COLLIDABLE,
        }
    }
}

/// A cell's copy of the fields of a thing that a search needs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CellEntry {
    pub(crate) position: Point,
    pub(crate) radius: Fixed,
    pub(crate) id: ThingId,
    flags: ThingFlags,
}

impl CellEntry {
    #[inline]
    pub(super) fn of(id: ThingId, thing: &Thing) -> Self {
        Self { position: thing.position, radius: thing.radius, id, flags: thing.flags & COPIED }
    }

    /// Whether the thing has any of those flags.
    #[inline]
    pub(crate) fn has(&self, flags: ThingFlags) -> bool {
        self.flags.intersects(flags)
    }

    pub(crate) fn is_current(&self, thing: &Thing) -> bool {
        *self == Self::of(self.id, thing)
    }

    /// Whether the thing overlaps a square.
    #[inline]
    pub(crate) fn overlaps(&self, centre: Point, radius: Fixed) -> bool {
        let gap = self.position - centre;
        gap.x.abs().max(gap.y.abs()) < self.radius + radius
    }
}

/// A square in bytes. Its position wraps round every 512 units, which can only make two things seem nearer.
#[derive(Clone, Copy)]
pub(super) struct RoughSquare {
    x: u8,
    y: u8,
    radius: u8,
}

impl RoughSquare {
    /// The radius is rounded up. One that is negative or too large for a byte reaches everything.
    #[inline]
    pub(super) fn new(centre: Point, radius: Fixed) -> Self {
        let [x, y] = [centre.x, centre.y].map(|along| (along >> ROUGH_SHIFT).0 as u8);
        let radius = (u64::from(radius.0 as u32) + (1 << ROUGH_SHIFT) - 1) >> ROUGH_SHIFT;
        Self { x, y, radius: radius.try_into().unwrap_or(u8::MAX) }
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(from = "Vec<CellEntry>")]
#[repr(align(64))]
pub(super) struct CellThings {
    /// The rough positions of the first entries.
    x: u8x16,
    y: u8x16,
    /// For each kind of [`Wanted`], a bit for each of those entries that is of the kind.
    wanted: [u16; 2],
    /// The largest rough radius since the cell was last empty. With more entries than lanes it is the largest that a
    /// byte holds, and the lanes are not kept up.
    widest: u8,
    entries: Vec<CellEntry>,
}

// A cell fills one cache line.
const _: () = assert!(size_of::<CellThings>() == 64);

impl CellThings {
    /// The things, oldest first.
    #[inline]
    pub(super) fn entries(&self) -> &[CellEntry] {
        &self.entries
    }

    /// For each of up to four cells in turn, [`LANES`] bits, each set if that entry is wanted and may overlap a square. It is `None`
    /// if a cell has too many things, or sizes are too large.
    #[inline(always)]
    pub(super) fn near<const COUNT: usize>(
        cells: [&Self; COUNT],
        square: RoughSquare,
        wanted: Wanted,
    ) -> Option<u64> {
        let widest = cells.iter().fold(0, |widest, cell| cell.widest.max(widest));
        let reach = widest.checked_add(square.radius)?;
        let width = u8x16::splat(reach.checked_mul(2)?);
        let (left, bottom) =
            (u8x16::splat(square.x.wrapping_sub(reach)), u8x16::splat(square.y.wrapping_sub(reach)));
        Some(cells.iter().rfold(0, |near, cell| {
            let inset = (cell.x - left).max(cell.y - bottom);
            near << LANES
                | u64::from(
                    inset.min(width).simd_eq(inset).to_bitmask() as u16 & cell.wanted[wanted as usize],
                )
        }))
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entry: CellEntry) {
        self.fill_lane(self.entries.len(), &entry);
        self.entries.push(entry);
    }

    #[inline(always)]
    pub(super) fn replace(&mut self, at: usize, entry: CellEntry) {
        self.entries[at] = entry;
        if at < LANES {
            self.wanted = self.wanted.map(|bits| bits & !(1 << at));
            self.fill_lane(at, &entry);
        }
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, at: usize) {
        if self.entries.len() > LANES {
            self.entries.remove(at);
            if self.entries.len() == LANES {
                *self = Self::from(std::mem::take(&mut self.entries));
            }
            return;
        }
        let before = u8x16::from_array(std::array::from_fn(|lane| lane as u8)).simd_lt(at as u8);
        let close_gap = |lanes: u8x16| {
            before
                .select(lanes, u8x16::from_array((u128::from_le_bytes(lanes.to_array()) >> 8).to_le_bytes()))
        };
        (self.x, self.y) = (close_gap(self.x), close_gap(self.y));
        let before = (1 << at) - 1;
        self.wanted = self.wanted.map(|bits| bits & before | bits >> 1 & !before);
        self.widest *= u8::from(self.entries.len() > 1);
        self.entries.copy_within(at + 1.., at);
        self.entries.pop();
    }

    /// Puts an entry in a lane whose bits are clear.
    #[inline(always)]
    fn fill_lane(&mut self, at: usize, entry: &CellEntry) {
        if at >= LANES {
            self.widest = u8::MAX;
            return;
        }
        let rough = RoughSquare::new(entry.position, entry.radius);
        (self.x.as_mut_array()[at], self.y.as_mut_array()[at]) = (rough.x, rough.y);
        self.widest = self.widest.max(rough.radius);
        for wanted in [Wanted::Obstacles, Wanted::Collidable] {
            self.wanted[wanted as usize] |= u16::from(entry.has(wanted.flags())) << at;
        }
    }
}

impl From<Vec<CellEntry>> for CellThings {
    fn from(entries: Vec<CellEntry>) -> Self {
        let mut cell = Self::default();
        entries.iter().enumerate().for_each(|(at, entry)| cell.fill_lane(at, entry));
        Self { entries, ..cell }
    }
}

impl Serialize for CellThings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.entries.serialize(serializer)
    }
}
