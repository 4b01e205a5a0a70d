//! A table that has an answer for every id.

use std::ops::{Deref, Index};

use smelt_units::{Id, IdVec};

/// Definitions by id. A patch can mention any number, so an id past the end gives a harmless blank entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<I, T> {
    pub(crate) entries: IdVec<I, T>,
    blank: T,
}

impl<I: Id, T: Clone> Table<I, T> {
    pub(crate) fn new(entries: impl IntoIterator<Item = T>, blank: T) -> Self {
        Self { entries: entries.into_iter().collect(), blank }
    }

    /// The entry, after growing the table with blank ones to hold it.
    pub(crate) fn edit(&mut self, id: I) -> &mut T {
        if !self.entries.has(id) {
            self.entries.resize(id.index() + 1, self.blank.clone());
        }
        &mut self.entries[id]
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        self.entries.get(id).unwrap_or(&self.blank)
    }
}

impl<I, T> Deref for Table<I, T> {
    type Target = IdVec<I, T>;

    fn deref(&self) -> &IdVec<I, T> {
        &self.entries
    }
}
