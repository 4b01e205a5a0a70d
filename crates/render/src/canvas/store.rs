//! Decides where each bitmap lies in the painter's one texture.
//!
//! Bitmaps are stored end to end and wrap from row to row, so any shape fits and nothing needs packing.

use std::collections::HashMap;
use std::ops::Range;

use super::bitmap::{Bitmap, Texel};

/// Texels in a row of the texture, as in `canvas.wgsl`. Every adapter allows this width.
pub(super) const ROW: usize = 2048;

/// Past this many rows, the bitmaps that are out of use are dropped. A game's usual art takes a fifth of it.
const EVICTION_ROWS: usize = 1024;

pub(super) struct Store {
    texels: Vec<Texel>,
    starts: HashMap<u64, u32>,
    uploaded: usize,
    most_rows: usize,
    evict_at_rows: usize,
}

impl Store {
    pub(super) fn new(most_rows: usize) -> Self {
        Self {
            texels: Vec::new(),
            starts: HashMap::new(),
            uploaded: 0,
            most_rows,
            evict_at_rows: EVICTION_ROWS,
        }
    }

    /// Makes room for all of `bitmaps`, as far as the texture can hold them.
    pub(super) fn admit<'a>(&mut self, bitmaps: impl Iterator<Item = &'a Bitmap> + Clone) {
        let all_fit = bitmaps.clone().all(|bitmap| self.add(bitmap));
        if !all_fit || self.rows() > self.evict_at_rows {
            self.texels.clear();
            self.starts.clear();
            self.uploaded = 0;
            for bitmap in bitmaps {
                self.add(bitmap);
            }
            self.evict_at_rows = EVICTION_ROWS.max(2 * self.rows());
        }
    }

    /// The number of the bitmap's first texel, if there was room for it.
    pub(super) fn start(&self, bitmap: &Bitmap) -> Option<u32> {
        self.starts.get(&bitmap.id()).copied()
    }

    pub(super) fn rows(&self) -> usize {
        self.texels.len().div_ceil(ROW)
    }

    /// Hands the rows that changed since the last call, or `all` of them, to `upload`.
    pub(super) fn flush(&mut self, all: bool, upload: impl FnOnce(Range<usize>, &[Texel])) {
        let (from, used) = (if all { 0 } else { self.uploaded }, self.texels.len());
        if from < used {
            let rows = from / ROW..self.rows();
            self.texels.resize(rows.end * ROW, Texel::default());
            upload(rows.clone(), &self.texels[rows.start * ROW..]);
            self.texels.truncate(used);
        }
        self.uploaded = used;
    }

    fn add(&mut self, bitmap: &Bitmap) -> bool {
        if self.starts.contains_key(&bitmap.id()) {
            return true;
        }
        let fits = self.texels.len() + bitmap.texels().len() <= self.most_rows * ROW;
        if fits {
            self.starts.insert(bitmap.id(), self.texels.len() as u32);
            self.texels.extend_from_slice(bitmap.texels());
        }
        fits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows_of(count: u16) -> Bitmap {
        Bitmap::indexed(ROW as u16, count, |_, _| Some(1))
    }

    fn flushed(store: &mut Store) -> Option<Range<usize>> {
        let mut flushed = None;
        store.flush(false, |rows, _| flushed = Some(rows));
        flushed
    }

    #[test]
    fn a_bitmap_is_uploaded_once() {
        let (mut store, bitmaps) = (Store::new(8), [rows_of(2), rows_of(1)]);
        store.admit(bitmaps[..1].iter());
        assert_eq!(flushed(&mut store), Some(0..2));
        store.admit(bitmaps.iter());
        assert_eq!(flushed(&mut store), Some(2..3));
        store.admit(bitmaps.iter());
        assert_eq!(flushed(&mut store), None);
    }

    #[test]
    fn a_full_store_drops_what_is_out_of_use_and_refuses_what_can_never_fit() {
        let (mut store, old, new) = (Store::new(4), [rows_of(3)], [rows_of(5), rows_of(2)]);
        store.admit(old.iter());
        store.admit(new.iter());
        assert_eq!([&old[0], &new[0], &new[1]].map(|bitmap| store.start(bitmap)), [None, None, Some(0)]);
    }
}
