//! Searches among the sectors that border a sector.

use smelt_units::{Fixed, LineId, SectorId};
use smelt_wad::{LineFlags, Textures};

use super::{
    Tag,
    line_type::{Direction, Plane},
};
use crate::World;

/// Boom keeps the heights that it works out within this many units of 0.
pub(super) const HEIGHT_LIMIT: i32 = 32_000;

/// The size of the list in which Doom collects the higher floors around a sector.
const FLOOR_LIST_SIZE: usize = 20;

impl World {
    pub(super) fn height(&self, sector: SectorId, plane: Plane) -> Fixed {
        match plane {
            Plane::Floor => self.sectors[sector].floor_height,
            Plane::Ceiling => self.sectors[sector].ceiling_height,
        }
    }

    pub(super) fn sector_tag(&self, sector: SectorId) -> Tag {
        self.sectors[sector].tag
    }

    pub(super) fn is_flagged_two_sided(&self, line: LineId) -> bool {
        self.level.lines[line].has(LineFlags::TWO_SIDED)
    }

    /// Whether searches treat a line as two-sided. Doom checks the flag, and Boom only that the line has a
    /// back.
    fn is_two_sided(&self, line: LineId) -> bool {
        self.level.lines[line].back.is_some()
            && (!self.compat.specials.doom_searches || self.is_flagged_two_sided(line))
    }

    /// The sector on the other side of `line`. Doom can return `sector` itself, and Boom skips such lines.
    #[doc(alias = "getNextSector")]
    pub(super) fn across(&self, line: LineId, sector: SectorId) -> Option<SectorId> {
        self.other_side(line, sector).filter(|&other| other != sector || self.compat.specials.doom_searches)
    }

    fn other_side(&self, id: LineId, sector: SectorId) -> Option<SectorId> {
        let line = &self.level.lines[id];
        let other = if line.front == sector { line.back } else { Some(line.front) };
        other.filter(|_| self.is_two_sided(id))
    }

    /// A sector's neighbours. Each appears once for every line that the two share.
    pub(super) fn neighbours(&self, sector: SectorId) -> impl Iterator<Item = SectorId> {
        self.level.lines_of(sector).iter().filter_map(move |&line| self.across(line, sector))
    }

    fn heights_around(&self, sector: SectorId, plane: Plane) -> impl Iterator<Item = Fixed> {
        self.neighbours(sector).map(move |other| self.height(other, plane))
    }

    /// The highest floor or ceiling among the neighbours. Doom's search starts from -500 for floors and 0 for
    /// ceilings, so it misses lower ones.
    pub(super) fn highest_around(&self, sector: SectorId, plane: Plane) -> Fixed {
        let least = match (plane, self.compat.specials.doom_searches) {
            (Plane::Floor, true) => -500,
            (Plane::Ceiling, true) => 0,
            (_, false) => -HEIGHT_LIMIT,
        };
        self.heights_around(sector, plane).fold(Fixed::from_int(least), Fixed::max)
    }

    pub(super) fn lowest_around(&self, sector: SectorId, plane: Plane) -> Fixed {
        let most = if plane == Plane::Floor { self.height(sector, plane) } else { self.greatest_height() };
        self.heights_around(sector, plane).fold(most, Fixed::min)
    }

    fn greatest_height(&self) -> Fixed {
        if self.compat.specials.doom_searches { Fixed::MAX } else { Fixed::from_int(HEIGHT_LIMIT) }
    }

    /// The nearest neighbouring height in that direction, or the sector's own if there is none.
    #[doc(alias = "P_FindNextHighestFloor")]
    pub(super) fn next_around(&self, sector: SectorId, plane: Plane, direction: Direction) -> Fixed {
        let own = self.height(sector, plane);
        let heights = self.heights_around(sector, plane);
        // Only the upward search exists in Doom, so only that has its limits.
        let rules = &self.compat.specials;
        let next = match direction {
            Direction::Down => heights.filter(|&height| height < own).max(),
            Direction::Up if rules.next_floor_list_overflows => lowest_above_with_overflow(heights, own),
            Direction::Up => {
                let room = if rules.next_floor_list_is_short { FLOOR_LIST_SIZE } else { usize::MAX };
                heights.filter(|&height| height > own).take(room).min()
            }
        };
        next.unwrap_or(own)
    }

    /// The height of the shortest texture on either side of the steps that border that plane.
    #[doc(alias = "P_FindShortestTextureAround")]
    pub(super) fn shortest_texture_around(&self, sector: SectorId, plane: Plane, missing_too: bool) -> Fixed {
        (self.level.lines_of(sector).iter().filter(|&&line| self.is_two_sided(line)))
            .map(|&line| &self.level.map.lines[line])
            .flat_map(|line| [Some(line.front), line.back])
            .flatten()
            .map(|side| if plane == Plane::Floor { self.sides[side].lower } else { self.sides[side].upper })
            .filter_map(|texture| self.texture_in_play(texture).or(missing_too.then_some(Textures::NONE)))
            .map(|texture| self.level.assets.textures.height(texture))
            .fold(self.greatest_height(), Fixed::min)
    }

    /// The first neighbour that has that plane at `height`.
    #[doc(alias = "P_FindModelFloorSector")]
    pub(super) fn neighbour_at(&self, sector: SectorId, plane: Plane, height: Fixed) -> Option<SectorId> {
        let mut latest = sector;
        for (index, &line) in self.level.lines_of(sector).iter().enumerate() {
            // Doom reuses its sector variable in this loop, so the limit becomes the line count of the last
            // neighbour that it checked.
            if self.compat.specials.model_search_ends_early && index >= self.level.lines_of(latest).len() {
                break;
            }
            if let Some(other) = self.other_side(line, sector) {
                if self.height(other, plane) == height {
                    return Some(other);
                }
                latest = other;
            }
        }
        None
    }
}

/// Doom's search for the next higher floor. The 22nd entry of its list overwrites the height that it compares
/// with, so lower floors after that are missed.
fn lowest_above_with_overflow(heights: impl Iterator<Item = Fixed>, mut threshold: Fixed) -> Option<Fixed> {
    let mut listed = 0;
    let higher = heights.filter(|&height| {
        let is_higher = height > threshold;
        if is_higher && listed == FLOOR_LIST_SIZE + 1 {
            threshold = height;
        }
        listed += usize::from(is_higher);
        is_higher
    });
    higher.min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_twenty_second_higher_floor_hides_lower_ones_after_it() {
        let lowest = |count| {
            let heights = std::iter::repeat_n(64, count).chain([8]).map(Fixed::from_int);
            lowest_above_with_overflow(heights, Fixed::ZERO).map(Fixed::to_int)
        };
        assert_eq!(lowest(21), Some(8));
        assert_eq!(lowest(22), Some(64));
    }
}
