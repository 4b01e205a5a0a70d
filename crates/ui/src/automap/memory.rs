//! What one player's automap remembers: the lines that they have seen, and their marks.

use std::collections::BTreeMap;

use glam::IVec2;
use smelt_defs::MapId;
use smelt_units::LineId;

const MOST_MARKS: usize = 99;
/// In a save, this stands between the marks and the lines. No map reaches so far out.
const END_OF_MARKS: IVec2 = IVec2::MIN;

#[derive(Default)]
pub(crate) struct Memory {
    map: Option<MapId>,
    marks: Vec<IVec2>,
    /// A bit for each line of the map.
    seen: Vec<u8>,
    /// The same for the maps that were left, since rewinding can go back to them.
    seen_elsewhere: BTreeMap<Option<MapId>, Vec<u8>>,
}

impl Memory {
    /// Tells whether it is another map. Marks outlive a death or a rewind, but not their map.
    pub(super) fn enter(&mut self, map: Option<MapId>) -> bool {
        let left = std::mem::replace(&mut self.map, map);
        if left != map {
            self.marks.clear();
            let seen = self.seen_elsewhere.remove(&map).unwrap_or_default();
            self.seen_elsewhere.insert(left, std::mem::replace(&mut self.seen, seen));
        }
        left != map
    }

    pub(crate) fn see(&mut self, lines: impl IntoIterator<Item = LineId>) {
        for (byte, bit) in lines.into_iter().map(byte_and_bit) {
            if byte >= self.seen.len() {
                self.seen.resize(byte + 1, 0);
            }
            self.seen[byte] |= bit;
        }
    }

    pub(super) fn has_seen(&self, line: LineId) -> bool {
        let (byte, bit) = byte_and_bit(line);
        self.seen.get(byte).is_some_and(|bits| bits & bit != 0)
    }

    pub(crate) fn forget_lines(&mut self) {
        self.seen.clear();
    }

    pub(super) fn marks(&self) -> &[IVec2] {
        &self.marks
    }

    /// When there is no room for another mark, it takes the place of the last.
    pub(super) fn mark(&mut self, spot: IVec2) {
        self.marks.truncate(MOST_MARKS - 1);
        self.marks.push(spot);
    }

    pub(super) fn clear_marks(&mut self) {
        self.marks.clear();
    }

    /// Each mark's x and y, as 32-bit little-endian map units, and then the bits of any lines seen.
    pub(crate) fn notes(&self) -> Vec<u8> {
        let spots = self.marks.iter().chain((!self.seen.is_empty()).then_some(&END_OF_MARKS));
        spots.flat_map(IVec2::to_array).flat_map(i32::to_le_bytes).chain(self.seen.iter().copied()).collect()
    }

    pub(crate) fn restore(&mut self, notes: &[u8]) {
        let pairs = notes.as_chunks().0.as_chunks().0;
        let spots = pairs.iter().map(|pair| IVec2::from_array(pair.map(i32::from_le_bytes)));
        self.marks = spots.take_while(|&spot| spot != END_OF_MARKS).collect();
        self.seen = notes.get((self.marks.len() + 1) * size_of::<IVec2>()..).unwrap_or_default().to_vec();
        self.marks.truncate(MOST_MARKS);
    }
}

fn byte_and_bit(line: LineId) -> (usize, u8) {
    (line.0 as usize / 8, 1 << (line.0 % 8))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(memory: &Memory) -> Vec<u32> {
        (0..100).filter(|&line| memory.has_seen(LineId(line))).collect()
    }

    #[test]
    fn notes_hold_marks_and_lines_or_marks_alone() {
        for lines in [vec![], vec![0, 9, 70]] {
            let (mut saved, mut loaded) = (Memory::default(), Memory::default());
            saved.mark(IVec2::new(-1, 2));
            assert_eq!(saved.notes(), [255, 255, 255, 255, 2, 0, 0, 0]);
            saved.see(lines.iter().copied().map(LineId));
            loaded.restore(&saved.notes());
            assert_eq!((loaded.marks(), seen(&loaded)), (saved.marks(), lines));
        }
    }

    #[test]
    fn going_back_to_a_map_finds_its_lines() {
        let mut memory = Memory::default();
        for (map, line) in [(1, 5), (2, 6), (1, 7)] {
            memory.enter(Some(MapId::new(1, map)));
            memory.see([LineId(line)]);
        }
        assert_eq!(seen(&memory), [5, 7]);
    }
}
