//! Decides where in the atlas each picture lies, and which ones give way when it is full.
//!
//! The atlas is a ring. A new picture goes after the last one, in place of whatever lay there, and only the pictures
//! that are in view are passed over. So a full atlas costs no more than an empty one.

use std::collections::BTreeMap;
use std::ops::Range;

use smelt_units::{Id, IdVec};
use smelt_wad::Picture;

use super::AtlasPicture;
use crate::world::records::{CLEAR, HOLE};

/// The device reads and draws the atlas in words of two texels, so pictures share none.
const WORD: u32 = 2;
/// The first word holds [`AtlasPicture::BLANK`].
const FIRST_ADDRESS: u32 = WORD;

/// A picture, whether or not the atlas holds it now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SlotId(u32);

impl Id for SlotId {
    #[inline]
    fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
struct Slot {
    /// It is blank until the picture is stored, and again once that has given way.
    picture: AtlasPicture,
    /// The texels that it takes. They are unknown until it has been decoded, and none if it is damaged.
    size: Option<u32>,
    last_frame: u64,
    /// For each column, its longest run of rows with no hole.
    opaque_runs: Vec<Range<u16>>,
}

impl Slot {
    fn is_stored(&self) -> bool {
        self.picture.address != AtlasPicture::BLANK.address
    }
}

/// Texels for the device, in whole words.
#[derive(Debug)]
pub(crate) struct Upload {
    pub(crate) address: u32,
    pub(crate) texels: Vec<u16>,
}

pub(super) struct Space {
    capacity: u32,
    slots: IdVec<SlotId, Slot>,
    /// The stored pictures by address, each with the address after its end.
    stored: BTreeMap<u32, (SlotId, u32)>,
    /// Where the search for room starts.
    next_address: u32,
    frame: u64,
    /// Whether this frame has found no room for a picture.
    is_short: bool,
    has_warned: bool,
    uploads: Vec<Upload>,
}

impl Space {
    pub(super) fn new(capacity: u32) -> Self {
        Self {
            capacity,
            slots: IdVec::new(),
            stored: BTreeMap::new(),
            next_address: FIRST_ADDRESS,
            frame: 0,
            is_short: false,
            has_warned: false,
            uploads: vec![Upload { address: 0, texels: vec![HOLE; WORD as usize] }],
        }
    }

    pub(super) fn add_slot(&mut self) -> SlotId {
        self.slots.push(Slot {
            picture: AtlasPicture::BLANK,
            size: None,
            last_frame: 0,
            opaque_runs: Vec::new(),
        })
    }

    pub(super) fn start_frame(&mut self) {
        self.frame += 1;
        if std::mem::take(&mut self.is_short) {
            self.make_room();
        }
    }

    /// Follows a frame that left pictures out. If that would go on only because the others lie scattered, they all
    /// start again from the beginning.
    fn make_room(&mut self) {
        let in_view = || self.slots.iter().filter(|slot| slot.last_frame + 1 == self.frame);
        let needed: u64 = in_view().filter_map(|slot| slot.size).map(u64::from).sum();
        let largest_left_out = in_view().filter(|slot| !slot.is_stored()).filter_map(|slot| slot.size).max();
        if needed > u64::from(self.capacity - FIRST_ADDRESS) {
            if !std::mem::replace(&mut self.has_warned, true) {
                let room = self.capacity;
                log::warn!(
                    "a view has {needed} texels and there is room for {room}, so pictures are left out"
                );
            }
        } else if largest_left_out.is_some_and(|size| self.find_room(size).is_none()) {
            self.evict(0, self.capacity);
            self.next_address = FIRST_ADDRESS;
        }
    }

    pub(super) fn take_uploads(&mut self) -> Vec<Upload> {
        std::mem::take(&mut self.uploads)
    }

    /// A picture, if it is stored and this frame shows it.
    pub(super) fn in_view(&self, id: SlotId) -> Option<AtlasPicture> {
        let slot = &self.slots[id];
        (slot.last_frame == self.frame && slot.is_stored()).then_some(slot.picture)
    }

    /// The longest run of rows with no hole in each column of the picture at that address.
    pub(super) fn opaque_runs(&self, address: u32) -> &[Range<u16>] {
        self.stored.get(&address).map_or(&[], |&(id, _)| &self.slots[id].opaque_runs)
    }

    /// A picture for this frame to show. It is blank if it is damaged, or if there is no room for it.
    #[inline]
    pub(super) fn show(&mut self, id: SlotId, decode: impl FnOnce() -> Option<Picture>) -> AtlasPicture {
        let slot = &mut self.slots[id];
        if std::mem::replace(&mut slot.last_frame, self.frame) != self.frame && !slot.is_stored() {
            self.store(id, decode);
        }
        self.slots[id].picture
    }

    #[cold]
    fn store(&mut self, id: SlotId, decode: impl FnOnce() -> Option<Picture>) {
        // A picture that is known not to fit is not decoded again.
        if self.slots[id].size.is_some_and(|size| self.find_room(size).is_none()) {
            return;
        }
        let picture = decode();
        let size = picture.as_ref().map_or(0, |picture| (picture.pixels.len() as u32).next_multiple_of(WORD));
        self.slots[id].size = Some(size);
        let (Some(picture), Some(address)) = (picture, self.find_room(size)) else { return };

        self.next_address = address + size;
        self.evict(address, self.next_address);
        self.stored.insert(address, (id, self.next_address));
        let Picture { width, height, left_offset, top_offset, .. } = picture;
        self.slots[id].picture =
            AtlasPicture { address, width: width as i32, height: height as i32, left_offset, top_offset };
        self.slots[id].opaque_runs = picture.opaque.chunks(height).map(longest_run).collect();
        self.upload(address, &picture);
    }

    /// The address of that many texels which no picture in view uses. The frame before counts too, since this
    /// one has yet to ask for most of its pictures.
    fn find_room(&mut self, size: u32) -> Option<u32> {
        let is_in_view = |id: SlotId| self.slots[id].last_frame + 1 >= self.frame;
        let search = |mut start: u32| loop {
            let end = start.checked_add(size).filter(|&end| size > 0 && end <= self.capacity)?;
            match self.overlapping(start, end).find(|&(_, id, _)| is_in_view(id)) {
                Some((.., after)) => start = after,
                None => return Some(start),
            }
        };
        let address = search(self.next_address).or_else(|| search(FIRST_ADDRESS));
        self.is_short |= address.is_none() && size > 0;
        address
    }

    /// The stored pictures that have a texel from `start` up to `end`, last first, each between its two addresses.
    fn overlapping(&self, start: u32, end: u32) -> impl Iterator<Item = (u32, SlotId, u32)> {
        let before_end = self.stored.range(..end).rev().map(|(&address, &(id, after))| (address, id, after));
        before_end.take_while(move |&(.., after)| after > start)
    }

    fn evict(&mut self, start: u32, end: u32) {
        for (address, id, _) in Vec::from_iter(self.overlapping(start, end)) {
            self.stored.remove(&address);
            self.slots[id].picture = AtlasPicture::BLANK;
        }
    }

    fn upload(&mut self, address: u32, picture: &Picture) {
        let texels = match self.uploads.last_mut() {
            Some(last) if last.address + last.texels.len() as u32 == address => &mut last.texels,
            _ => &mut self.uploads.push_mut(Upload { address, texels: Vec::new() }).texels,
        };
        texels.extend(picture.pixels.iter().zip(&picture.opaque).map(|(&index, &opaque)| {
            u16::from(index) | if opaque { 0 } else { HOLE } | if index == 0 { CLEAR } else { 0 }
        }));
        texels.resize(texels.len().next_multiple_of(WORD as usize), HOLE);
    }
}

fn longest_run(is_opaque: &[bool]) -> Range<u16> {
    let mut start = 0;
    let runs = is_opaque.split(|&is_opaque| !is_opaque).map(|run| {
        let rows = start..start + run.len() as u16;
        start = rows.end + 1;
        rows
    });
    runs.max_by_key(Range::len).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// An atlas, a copy of the device's texels, and pictures of one row whose every texel is their number.
    struct Bench {
        space: Space,
        device: Vec<u16>,
        pictures: Vec<(SlotId, usize)>,
    }

    impl Bench {
        fn new(room: u32, widths: &[usize]) -> Self {
            let mut space = Space::new(FIRST_ADDRESS + room);
            let pictures = widths.iter().map(|&width| (space.add_slot(), width)).collect();
            Self { device: vec![0; space.capacity as usize], space, pictures }
        }

        /// Draws a frame with those pictures. Returns the ones that were decoded, and the ones that were left out.
        fn frame(&mut self, view: &[usize]) -> [Vec<usize>; 2] {
            self.space.start_frame();
            let (mut decoded, mut left_out, mut shown) = (Vec::new(), Vec::new(), Vec::new());
            for &number in view {
                let (slot, width) = self.pictures[number];
                let picture = self.space.show(slot, || {
                    decoded.push(number);
                    let (pixels, opaque) = (vec![number as u8; width], vec![true; width]);
                    Some(Picture { width, height: 1, left_offset: 0, top_offset: 0, pixels, opaque })
                });
                match picture.address {
                    0 => left_out.push(number),
                    address => shown.push((number, address as usize..address as usize + width)),
                }
            }
            for Upload { address, texels } in self.space.take_uploads() {
                self.device[address as usize..][..texels.len()].copy_from_slice(&texels);
            }
            for (number, texels) in shown {
                assert!(self.device[texels].iter().all(|&texel| texel as u8 == number as u8), "{number}");
            }
            [decoded, left_out]
        }
    }

    #[test]
    fn a_view_that_is_too_large_decodes_nothing_twice() {
        let mut bench = Bench::new(30, &[10; 4]);
        assert_eq!(bench.frame(&[0, 1, 2, 3]), [vec![0, 1, 2, 3], vec![3]]);
        assert_eq!(bench.frame(&[3, 2, 1, 0]), [vec![], vec![3]]);
    }

    #[test]
    fn a_full_atlas_gives_up_only_what_is_out_of_view() {
        let mut bench = Bench::new(30, &[10; 4]);
        bench.frame(&[0, 1, 2]);
        bench.frame(&[0, 2]);
        assert_eq!(bench.frame(&[3, 0, 2]), [vec![3], vec![]]);
    }

    #[test]
    fn turning_from_one_large_view_to_another_keeps_what_they_share() {
        let mut bench = Bench::new(30, &[10; 4]);
        bench.frame(&[0, 1, 2]);
        assert_eq!(bench.frame(&[1, 2, 3])[1], [3]);
        assert_eq!(bench.frame(&[1, 2, 3]), [vec![3], vec![]]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn a_view_that_fits_gains_a_picture_in_each_frame_until_it_is_whole(
            widths in prop::collection::vec(1..=20_usize, 12),
            views in prop::collection::vec(prop::collection::vec(0..12_usize, 1..=4), 20),
        ) {
            let mut bench = Bench::new(4 * 20, &widths);
            for view in views {
                let mut left_out = bench.frame(&view)[1].len();
                while left_out > 0 {
                    let before = std::mem::replace(&mut left_out, bench.frame(&view)[1].len());
                    prop_assert!(left_out < before);
                }
            }
        }
    }
}
