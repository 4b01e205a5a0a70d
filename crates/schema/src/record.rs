//! Structs: one is a map from names to values, and a list of them is a table of named columns.

use crate::{Error, Reader, Saved, Writer};

/// A table is written this many rows at a time, so that they stay in the processor's cache from column to column.
pub const BLOCK_ROWS: usize = 1024;

/// Declares the name on disk of each field of a struct: `record!(Door { "speed": speed, "top": top })`.
///
/// Fields that a save does without follow as `rebuilt { cache }`, and are loaded as their `Default`. A field that
/// is in neither list does not compile, so none can be forgotten.
#[macro_export]
macro_rules! record {
    (
        $type:ident $(<$parameter:ident>)? { $($name:literal: $field:ident),* $(,)? }
        $(rebuilt { $($rebuilt:ident),+ $(,)? })?
    ) => {
        impl$(<$parameter: 'static>)? $crate::Record for $type$(<$parameter>)? {
            const FIELDS: &[$crate::Field<Self>] = &[$(
                $crate::Field::<Self>::new(
                    $name,
                    |record| $crate::Saved::is_absent(&record.$field),
                    |record, writer| $crate::Saved::write(&record.$field, writer),
                    |record, reader| $crate::Saved::read(reader).map(|value| record.$field = value),
                )
            ),*];
        }

        impl$(<$parameter: Default + 'static>)? $crate::Saved for $type$(<$parameter>)? {
            fn absent() -> Self {
                Self { $($field: $crate::Saved::absent(),)* $($($rebuilt: Default::default(),)+)? }
            }

            fn is_absent(&self) -> bool {
                $($crate::Saved::is_absent(&self.$field))&&*
            }

            fn write(&self, writer: &mut $crate::Writer) {
                writer.record(self);
            }

            fn read(reader: &mut $crate::Reader) -> Result<Self, $crate::Error> {
                reader.record()
            }

            fn write_list(rows: &[Self], writer: &mut $crate::Writer) {
                writer.records(rows);
            }

            fn read_list(reader: &mut $crate::Reader) -> Result<Vec<Self>, $crate::Error> {
                reader.records()
            }
        }
    };
}

/// A struct that [`record!`] has declared.
pub trait Record: Sized + 'static {
    /// The fields that a save holds.
    const FIELDS: &[Field<Self>];
}

/// One saved field of the struct `R`.
pub struct Field<R> {
    name: &'static str,
    is_absent: fn(&R) -> bool,
    write: fn(&R, &mut Writer),
    read: fn(&mut R, &mut Reader) -> Result<(), Error>,
}

impl<R> Field<R> {
    /// A field's name on disk, and the ways to reach it in memory.
    pub const fn new(
        name: &'static str,
        is_absent: fn(&R) -> bool,
        write: fn(&R, &mut Writer),
        read: fn(&mut R, &mut Reader) -> Result<(), Error>,
    ) -> Self {
        Self { name, is_absent, write, read }
    }
}

impl Writer {
    /// Writes a record as a map.
    pub fn record<R: Record>(&mut self, record: &R) {
        let present = || R::FIELDS.iter().filter(|field| !(field.is_absent)(record));
        self.map(present().count());
        for field in present() {
            self.text(field.name);
            (field.write)(record, self);
        }
    }

    /// Writes records as a table.
    pub fn records<R: Record>(&mut self, rows: &[R]) {
        self.table(rows.len());
        for block in rows.chunks(BLOCK_ROWS) {
            let columns: Vec<_> =
                R::FIELDS.iter().filter(|field| !block.iter().all(field.is_absent)).collect();
            self.map(columns.len());
            for field in columns {
                self.text(field.name);
                self.array(block.len());
                block.iter().for_each(|row| (field.write)(row, self));
            }
        }
    }

    /// Begins a table. A map follows for each block of rows, from each column's name to an array of its values.
    pub fn table(&mut self, row_count: usize) {
        self.array(1 + row_count.div_ceil(BLOCK_ROWS));
        row_count.write(self);
    }
}

impl Reader<'_> {
    /// Reads a record from a map.
    pub fn record<R: Record + Saved>(&mut self) -> Result<R, Error> {
        let mut record = R::absent();
        self.known_fields(|reader, field| (field.read)(&mut record, reader))?;
        Ok(record)
    }

    /// Reads records from a table.
    pub fn records<R: Record + Saved>(&mut self) -> Result<Vec<R>, Error> {
        let (items, count) = (self.array()?, usize::read(self)?);
        let mut rows = self.allocate(count)?;
        if items != 1 + count.div_ceil(BLOCK_ROWS) {
            return Err(Error::new(format_args!("its blocks do not hold {count} rows")));
        }
        for start in (0..count).step_by(BLOCK_ROWS) {
            rows.resize_with(count.min(start + BLOCK_ROWS), R::absent);
            let block = &mut rows[start..];
            self.known_fields(|reader, field| {
                reader.array_of(block.len())?;
                block.iter_mut().try_for_each(|row| (field.read)(row, reader))
            })?;
        }
        Ok(rows)
    }

    fn known_fields<R: Record>(
        &mut self,
        mut read_value: impl FnMut(&mut Self, &Field<R>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.fields(|reader, name| match R::FIELDS.iter().find(|field| field.name == name) {
            Some(field) => read_value(reader, field).map(|()| true),
            None => Ok(false),
        })
    }
}
