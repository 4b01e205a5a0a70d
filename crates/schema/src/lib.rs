//! Declares how a save holds a type, apart from the type itself.
//!
//! Each `schema.rs` of `sim` and `game` pairs names on disk, which never change, with fields and variants in
//! memory, which may. [`record!`] does that for a struct, [`choice!`] for an enum and [`newtype!`] for a
//! wrapper. The bytes are CBOR, and `docs/saves.md` describes them.
//!
//! Serde's derives stay free for keyframes this way. They would also write every name again for each of
//! 100,000 monsters, where a list of records here is a table that names each column once.

mod choice;
mod doom;
mod reader;
mod record;
mod values;
mod writer;

pub use reader::{Error, Reader};
pub use record::{BLOCK_ROWS, Field, Record};
pub use writer::Writer;

/// A value that a save can hold.
pub trait Saved: Sized {
    /// The value of a field that a save lacks: zero, false, none, empty, or the first variant declared.
    fn absent() -> Self;

    /// Whether this is [`Self::absent`], so that a save can leave it out.
    fn is_absent(&self) -> bool;

    /// Writes it as one item.
    fn write(&self, writer: &mut Writer);

    /// Reads one item.
    fn read(reader: &mut Reader) -> Result<Self, Error>;

    /// Writes a list of them as one item. Records and bytes have shorter forms than this array.
    fn write_list(items: &[Self], writer: &mut Writer) {
        writer.array(items.len());
        items.iter().for_each(|item| item.write(writer));
    }

    /// Reads what [`Self::write_list`] wrote.
    fn read_list(reader: &mut Reader) -> Result<Vec<Self>, Error> {
        let count = reader.array()?;
        let mut items = reader.allocate(count)?;
        for _ in 0..count {
            items.push(Self::read(reader)?);
        }
        Ok(items)
    }
}

/// Saves each of some one-field tuple structs as its field.
#[macro_export]
macro_rules! newtype {
    ($($type:ty),+ $(,)?) => {$(
        impl $crate::Saved for $type {
            #[inline]
            fn absent() -> Self {
                Self($crate::Saved::absent())
            }

            #[inline]
            fn is_absent(&self) -> bool {
                $crate::Saved::is_absent(&self.0)
            }

            #[inline]
            fn write(&self, writer: &mut $crate::Writer) {
                $crate::Saved::write(&self.0, writer);
            }

            #[inline]
            fn read(reader: &mut $crate::Reader) -> Result<Self, $crate::Error> {
                $crate::Saved::read(reader).map(Self)
            }
        }
    )+};
}

/// Saves a set of `bitflags` as a list of names, given the pairs of a name and a flag.
#[macro_export]
macro_rules! flags {
    ($type:ty: $names:expr) => {
        impl $crate::Saved for $type {
            fn absent() -> Self {
                Self::empty()
            }

            fn is_absent(&self) -> bool {
                self.is_empty()
            }

            fn write(&self, writer: &mut $crate::Writer) {
                writer.flags(&$names, |flag| self.contains(flag));
            }

            fn read(reader: &mut $crate::Reader) -> Result<Self, $crate::Error> {
                reader.flags(&$names)
            }
        }
    };
}

/// Saves a type as a plainer one, given the conversions to that and back. The way back can fail.
#[macro_export]
macro_rules! converted {
    ($type:ty as $plain:ty, $to_plain:expr, $from_plain:expr) => {
        const _: () = {
            const TO_PLAIN: fn(&$type) -> $plain = $to_plain;
            const FROM_PLAIN: fn($plain) -> Result<$type, String> = $from_plain;

            impl $crate::Saved for $type {
                #[inline]
                fn absent() -> Self {
                    FROM_PLAIN($crate::Saved::absent()).expect("zero and empty convert")
                }

                #[inline]
                fn is_absent(&self) -> bool {
                    $crate::Saved::is_absent(&TO_PLAIN(self))
                }

                #[inline]
                fn write(&self, writer: &mut $crate::Writer) {
                    $crate::Saved::write(&TO_PLAIN(self), writer);
                }

                #[inline]
                fn read(reader: &mut $crate::Reader) -> Result<Self, $crate::Error> {
                    FROM_PLAIN($crate::Saved::read(reader)?).map_err($crate::Error::new)
                }
            }
        };
    };
}
