//! A table that has an answer for every id.

use std::collections::BTreeMap;
use std::ops::{Deref, Index};

use smelt_units::{Id, IdVec};

/// Definitions by id. A patch can mention any number, so an id past the end gives a harmless blank entry.
///
/// ID24's negative numbers are ids with the top bit set. Their entries can be indexed, but are not in the vector.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<I, T> {
    pub(crate) entries: IdVec<I, T>,
    pub(crate) negative: BTreeMap<usize, T>,
    blank: T,
}

impl<I: Id, T: Clone> Table<I, T> {
    pub(crate) fn new(entries: impl IntoIterator<Item = T>, blank: T) -> Self {
        Self { entries: entries.into_iter().collect(), negative: BTreeMap::new(), blank }
    }

    /// The entry, after growing the table with blank ones to hold it.
    pub(crate) fn edit(&mut self, id: I) -> &mut T {
        if i32::try_from(id.index()).is_err() {
            return self.negative.entry(id.index()).or_insert_with(|| self.blank.clone());
        }
        if !self.entries.has(id) {
            self.entries.resize(id.index() + 1, self.blank.clone());
        }
        &mut self.entries[id]
    }

    /// Every id, the negative ones included.
    pub(crate) fn all_ids(&self) -> Vec<I> {
        (0..self.entries.len()).chain(self.negative.keys().copied()).map(I::from_index).collect()
    }
}

impl<I: Id, T> Table<I, T> {
    #[cold]
    fn past_the_end(&self, id: I) -> &T {
        self.negative.get(&id.index()).unwrap_or(&self.blank)
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        self.entries.get(id).unwrap_or_else(|| self.past_the_end(id))
    }
}

impl<I, T> Deref for Table<I, T> {
    type Target = IdVec<I, T>;

    fn deref(&self) -> &IdVec<I, T> {
        &self.entries
    }
}
