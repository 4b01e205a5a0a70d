//! Converts a save of release 0.1 to format 2.
//!
//! Format 1 is postcard, which writes values in order with no names. [`layout`] says what they were, so nothing
//! here depends on a type of `sim` or `game`. A field that has been added since is one that the result lacks.

mod layout;

use std::collections::BTreeMap;

use serde::Deserialize;
use smelt_schema::{BLOCK_ROWS, Saved, Writer};

use self::layout::{Fields, Shape};
use super::{LARGEST_STATE, SaveError};

/// About what a value takes once it is converted, besides any name.
const VALUE_SIZE: usize = 6;

/// The label, and the bytes that follow it.
pub(super) fn convert_label(bytes: &[u8]) -> Result<(Vec<u8>, &[u8]), SaveError> {
    let (mut old, mut new) = (OldSave::new(bytes), Writer::default());
    old.convert(layout::LABEL, &mut new)?;
    Ok((new.into_bytes(), old.rest))
}

/// The unpacked state.
pub(super) fn convert_state(bytes: &[u8]) -> Result<Vec<u8>, SaveError> {
    let (mut old, mut new, mut lists) = (OldSave::new(bytes), Writer::default(), Writer::default());
    old.convert(layout::PROGRESS, &mut new)?;
    new.map(layout::WORLD_BEFORE_LISTS.len() + layout::WORLD_AFTER_LISTS.len());
    old.convert_fields(layout::WORLD_BEFORE_LISTS, &mut new)?;
    old.convert_lists(&mut lists)?;
    old.convert_fields(layout::WORLD_AFTER_LISTS, &mut new)?;
    new.append(&lists);
    Ok(new.into_bytes())
}

struct OldSave<'a> {
    rest: &'a [u8],
    /// Names make a save longer, so a hostile one could otherwise grow to many times the largest state.
    memory_left: usize,
}

impl<'a> OldSave<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, memory_left: 2 * LARGEST_STATE }
    }

    fn convert(&mut self, shape: Shape, new: &mut Writer) -> Result<(), SaveError> {
        match shape {
            Shape::Bool => self.take::<bool>()?.write(new),
            Shape::U8 => self.take::<u8>()?.write(new),
            Shape::I8 => self.take::<i8>()?.write(new),
            Shape::Unsigned => self.take::<u64>()?.write(new),
            Shape::Signed => self.take::<i32>()?.write(new),
            Shape::Text => new.text(self.take()?),
            Shape::Bytes => u8::write_list(self.take()?, new),
            Shape::Lump => u8::write_list(&self.take::<[u8; 8]>()?, new),
            Shape::ThingId => self.thing()?.write(new),
            Shape::Flags(names) => {
                let bits = self.take::<u8>()?;
                self.spend(bits.count_ones() as usize * 2 * VALUE_SIZE)?;
                new.flags(names, |bit| bits & bit != 0);
            }
            Shape::Optional(&value) if self.take::<bool>()? => self.convert(value, new)?,
            Shape::Optional(_) => None::<u8>.write(new),
            Shape::Pair(&first, &second) => {
                new.array(2);
                self.convert(first, new)?;
                self.convert(second, new)?;
            }
            Shape::Array(count, &item) => {
                new.array(count);
                (0..count).try_for_each(|_| self.convert(item, new))?;
            }
            Shape::List(&Shape::Struct(fields)) => self.convert_table(fields, new)?,
            Shape::List(item) => {
                let count = self.take()?;
                self.convert(Shape::Array(count, item), new)?;
            }
            Shape::Struct(fields) => {
                new.map(fields.len());
                self.convert_fields(fields, new)?;
            }
            Shape::Enum(names) => {
                let name = self.variant(names)?;
                new.variant(self.counted(name)?, 0);
            }
            Shape::Union(variants) => {
                let (name, values) = self.variant(variants)?;
                new.variant(self.counted(name)?, values.len());
                values.iter().try_for_each(|&value| self.convert(value, new))?;
            }
        }
        Ok(())
    }

    fn convert_fields(&mut self, fields: Fields, new: &mut Writer) -> Result<(), SaveError> {
        for &(name, shape) in fields {
            new.text(self.counted(name)?);
            self.convert(shape, new)?;
        }
        Ok(())
    }

    fn convert_table(&mut self, fields: Fields, new: &mut Writer) -> Result<(), SaveError> {
        let count = self.take()?;
        new.table(count);
        for start in (0..count).step_by(BLOCK_ROWS) {
            let rows = BLOCK_ROWS.min(count - start);
            let mut columns: Vec<_> = fields.iter().map(|_| Writer::default()).collect();
            for _ in 0..rows {
                for (&(_, shape), column) in fields.iter().zip(&mut columns) {
                    self.convert(shape, column)?;
                }
            }
            new.map(fields.len());
            for (&(name, _), column) in fields.iter().zip(columns) {
                new.text(name);
                new.array(rows);
                new.append(&column);
            }
        }
        Ok(())
    }

    /// Format 1 held the blockmap, the sectors' contacts and MBF's lists of monsters as they were in memory.
    /// Format 2 keeps only their order.
    fn convert_lists(&mut self, new: &mut Writer) -> Result<(), SaveError> {
        new.map(6);
        self.convert_fields(&[("grid", layout::GRID)], new)?;
        new.text("blockmap");
        self.blockmap()?.write(new);
        new.text("contacts");
        self.contacts()?.write(new);
        for (name, list) in ["enemies", "friends"].into_iter().zip(self.monster_lists()?) {
            new.text(name);
            list.write(new);
        }
        self.convert_fields(&[("has_had_friends", Shape::Bool)], new)
    }

    /// Each cell's number with each thing in it.
    fn blockmap(&mut self) -> Result<Vec<(u32, u32)>, SaveError> {
        let mut entries = Vec::new();
        for cell in 0..self.take::<u32>()? {
            for _ in 0..self.take::<u32>()? {
                let _position_and_radius: [i32; 3] = self.take()?;
                entries.push((cell, self.thing()?));
                let _flags: u32 = self.take()?;
            }
        }
        Ok(entries)
    }

    /// Each thing with each sector that it overlaps, in the order of their serial numbers.
    fn contacts(&mut self) -> Result<Vec<(u32, u32)>, SaveError> {
        // The lists by sector say the same as the lists by thing, which follow them.
        for _ in 0..self.take::<u32>()? {
            for _ in 0..self.take::<u32>()? {
                let _serial_and_thing: (u64, Option<u32>) = self.take()?;
            }
            let _holes: u64 = self.take()?;
        }
        let mut contacts = Vec::new();
        for thing in 0..self.take::<u32>()? {
            for _ in 0..self.take::<u32>()? {
                let (sector, serial): (u32, u64) = (self.take()?, self.take()?);
                contacts.push((serial, (thing, sector)));
            }
        }
        let _last_serial: u64 = self.take()?;
        contacts.sort_unstable();
        Ok(contacts.into_iter().map(|(_, contact)| contact).collect())
    }

    /// The enemies and the friends. Each was a ring, linked through a table with a row for each thing.
    fn monster_lists(&mut self) -> Result<[Vec<u32>; 2], SaveError> {
        let firsts = [self.optional_thing()?, self.optional_thing()?];
        let mut next_of = BTreeMap::new();
        for thing in 0..self.take::<u32>()? {
            if self.take()? {
                let _friendly_and_previous: (bool, u32) = (self.take()?, self.take()?);
                next_of.insert(thing, self.thing()?);
            }
        }
        Ok(firsts.map(|mut next| {
            let mut ring = Vec::new();
            while let Some((thing, after)) = next.and_then(|thing| next_of.remove_entry(&thing)) {
                ring.push(thing);
                next = Some(after);
            }
            ring
        }))
    }

    fn optional_thing(&mut self) -> Result<Option<u32>, SaveError> {
        self.take::<bool>()?.then(|| self.thing()).transpose()
    }

    fn thing(&mut self) -> Result<u32, SaveError> {
        self.take::<u32>()?.checked_sub(1).ok_or_else(|| SaveError::damaged("a thing has no slot"))
    }

    fn variant<T: Copy>(&mut self, variants: &[T]) -> Result<T, SaveError> {
        variants.get(self.take::<usize>()?).copied().ok_or_else(|| SaveError::damaged("a variant is unknown"))
    }

    fn take<T: Deserialize<'a>>(&mut self) -> Result<T, SaveError> {
        self.spend(VALUE_SIZE)?;
        let (value, rest) = postcard::take_from_bytes(self.rest).map_err(SaveError::damaged)?;
        self.rest = rest;
        Ok(value)
    }

    /// A name that is about to be written, once it has been counted against the limit on memory.
    fn counted(&mut self, name: &'static str) -> Result<&'static str, SaveError> {
        self.spend(name.len()).map(|()| name)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), SaveError> {
        let left = self.memory_left.checked_sub(bytes);
        self.memory_left = left.ok_or_else(|| SaveError::damaged("it is larger than any game"))?;
        Ok(())
    }
}
