//! Reads CBOR that anyone may have written, within a limit on memory.

use std::fmt::Display;

use minicbor::Decoder;
use minicbor::data::Type;
use smelt_wad::printable;

/// What the lists of one save may take in memory together. A level at its limit of things needs half.
const MEMORY_LIMIT: usize = 512 << 20;

/// Why some bytes are not what the schema describes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<str>);

impl Error {
    /// An error with that message.
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string().into())
    }

    /// The error for a name that this release does not know, where it cannot be passed over.
    pub fn unknown(name: &str) -> Self {
        Self::new(format_args!("\"{:.40}\" is unknown", printable(name)))
    }
}

impl From<minicbor::decode::Error> for Error {
    #[cold]
    fn from(error: minicbor::decode::Error) -> Self {
        Self::new(error)
    }
}

/// A position in the bytes of a save.
pub struct Reader<'a> {
    pub(crate) decoder: Decoder<'a>,
    memory_left: usize,
}

impl<'a> Reader<'a> {
    /// A reader at the start of `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { decoder: Decoder::new(bytes), memory_left: MEMORY_LIMIT }
    }

    /// The bytes that have not been read.
    pub fn rest(&self) -> &'a [u8] {
        self.decoder.input().get(self.decoder.position()..).unwrap_or_default()
    }

    /// Reads a map. `read_value` takes each name, and reads its value or says false to have it skipped.
    pub fn fields(
        &mut self,
        mut read_value: impl FnMut(&mut Self, &str) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        for _ in 0..definite(self.decoder.map()?)? {
            let name = self.decoder.str()?;
            if !read_value(self, name).map_err(|error| Error::new(format_args!("{name}: {error}")))? {
                self.decoder.skip()?;
            }
        }
        Ok(())
    }

    /// Reads the start of a variant: its name, and how many values follow.
    pub fn variant(&mut self) -> Result<(&'a str, usize), Error> {
        let items = if self.decoder.datatype()? == Type::Array { self.array()? } else { 1 };
        Ok((self.decoder.str()?, items.checked_sub(1).ok_or_else(|| Error::new("a variant has no name"))?))
    }

    /// Reads a set of flags. An unknown name is passed over, as an unknown field is.
    pub fn flags<F: Copy + Default + Extend<F>>(&mut self, names: &[(&str, F)]) -> Result<F, Error> {
        let mut flags = F::default();
        for _ in 0..self.array()? {
            let name = self.decoder.str()?;
            flags.extend(names.iter().find(|row| row.0 == name).map(|row| row.1));
        }
        Ok(flags)
    }

    /// Passes over the next byte if it is that one. For the commonest items this is much quicker than decoding them.
    #[inline]
    pub(crate) fn take_byte(&mut self, byte: u8) -> bool {
        let position = self.decoder.position();
        let found = self.decoder.input().get(position) == Some(&byte);
        self.decoder.set_position(position + usize::from(found));
        found
    }

    /// Reads the start of an array, and says how many items follow.
    pub(crate) fn array(&mut self) -> Result<usize, Error> {
        definite(self.decoder.array()?)
    }

    /// Reads the start of an array that must have `count` items.
    pub(crate) fn array_of(&mut self, count: usize) -> Result<(), Error> {
        match self.array()? {
            found if found == count => Ok(()),
            found => Err(Error::new(format_args!("it has {found} items, not {count}"))),
        }
    }

    /// Room for `count` items, if the save has not asked for too much.
    pub(crate) fn allocate<T>(&mut self, count: usize) -> Result<Vec<T>, Error> {
        let left = self.memory_left.checked_sub(count.saturating_mul(size_of::<T>()));
        self.memory_left = left.ok_or_else(|| Error::new("it is larger than any game"))?;
        Ok(Vec::with_capacity(count))
    }
}

fn definite(length: Option<u64>) -> Result<usize, Error> {
    length.and_then(|length| length.try_into().ok()).ok_or_else(|| Error::new("a length is missing"))
}
