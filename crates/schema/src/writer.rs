//! Writes CBOR to memory.

use std::convert::Infallible;

use minicbor::Encoder;
use minicbor::encode::{Error, Write};

/// The bytes of a save as they are being written.
#[derive(Default)]
pub struct Writer(Vec<u8>);

impl Writer {
    /// Begins an array. Its `count` items follow.
    pub fn array(&mut self, count: usize) {
        self.encode(|encoder| encoder.array(count as u64).map(drop));
    }

    /// Begins a map. Its `count` names follow, each with its value.
    pub fn map(&mut self, count: usize) {
        self.encode(|encoder| encoder.map(count as u64).map(drop));
    }

    /// Writes a name or other text.
    pub fn text(&mut self, text: &str) {
        self.encode(|encoder| encoder.str(text).map(drop));
    }

    /// Begins a variant. Its `value_count` values follow.
    pub fn variant(&mut self, name: &str, value_count: usize) {
        if value_count > 0 {
            self.array(1 + value_count);
        }
        self.text(name);
    }

    /// Writes a set of flags as an array of the names of those that are set.
    pub fn flags<F: Copy>(&mut self, names: &[(&str, F)], is_set: impl Fn(F) -> bool) {
        let set = || names.iter().filter(|&&(_, flag)| is_set(flag));
        self.array(set().count());
        set().for_each(|(name, _)| self.text(name));
    }

    /// Adds what another writer has written.
    pub fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    /// All that has been written.
    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }

    #[inline]
    pub(crate) fn byte(&mut self, byte: u8) {
        self.0.push(byte);
    }

    #[inline]
    pub(crate) fn encode(
        &mut self,
        item: impl FnOnce(&mut Encoder<Memory>) -> Result<(), Error<Infallible>>,
    ) {
        item(&mut Encoder::new(Memory(&mut self.0))).expect("memory takes any write");
    }
}

/// minicbor writes to a `Vec` only with its `alloc` feature. That would also let a hostile save make it keep a
/// stack of any size while it skips an unknown field.
pub(crate) struct Memory<'a>(&'a mut Vec<u8>);

impl Write for Memory<'_> {
    type Error = Infallible;

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }
}
