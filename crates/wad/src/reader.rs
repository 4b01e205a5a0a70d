//! Little-endian fields from a slice of bytes.

use crate::LumpName;
use crate::error::{Damage, damage};

/// Reads fields in order, and reports bytes that end too soon.
pub(crate) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub(crate) fn at(bytes: &'a [u8], offset: usize) -> Result<Self, Damage> {
        bytes.get(offset..).map(Self).ok_or_else(|| damage!("offset {offset} is past its end"))
    }

    pub(crate) fn take(&mut self, len: usize) -> Result<&'a [u8], Damage> {
        self.0.split_off(..len).ok_or_else(|| damage!("it is cut short"))
    }

    /// The next `count` records of `size` bytes each.
    pub(crate) fn records(&mut self, count: usize, size: usize) -> Result<Records<'a>, Damage> {
        Ok(records(self.take(count.saturating_mul(size))?, size))
    }

    /// A 32-bit count and then that many records.
    pub(crate) fn counted_records(&mut self, size: usize) -> Result<Records<'a>, Damage> {
        let count = self.record(4)?.index32();
        self.records(count, size)
    }

    pub(crate) fn record(&mut self, size: usize) -> Result<Record<'a>, Damage> {
        self.take(size).map(Record)
    }
}

/// The whole records of `size` bytes in `bytes`. A part of one at the end is ignored.
pub(crate) fn records(bytes: &[u8], size: usize) -> Records<'_> {
    bytes.chunks_exact(size).map(Record)
}

pub(crate) type Records<'a> = std::iter::Map<std::slice::ChunksExact<'a, u8>, fn(&'a [u8]) -> Record<'a>>;

/// Bytes whose length has been checked, so that reading their fields cannot fail.
pub(crate) struct Record<'a>(&'a [u8]);

impl Record<'_> {
    pub(crate) fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let (field, rest) = self.0.split_first_chunk().expect("a record is as long as its fields");
        self.0 = rest;
        *field
    }

    pub(crate) fn skip(&mut self, len: usize) -> &mut Self {
        self.0 = &self.0[len..];
        self
    }

    pub(crate) fn u8(&mut self) -> u8 {
        u8::from_le_bytes(self.bytes())
    }

    pub(crate) fn i16(&mut self) -> i16 {
        i16::from_le_bytes(self.bytes())
    }

    pub(crate) fn u16(&mut self) -> u16 {
        u16::from_le_bytes(self.bytes())
    }

    pub(crate) fn i32(&mut self) -> i32 {
        i32::from_le_bytes(self.bytes())
    }

    pub(crate) fn u32(&mut self) -> u32 {
        u32::from_le_bytes(self.bytes())
    }

    pub(crate) fn index16(&mut self) -> usize {
        self.u16().into()
    }

    pub(crate) fn index32(&mut self) -> usize {
        self.u32() as usize
    }

    pub(crate) fn name(&mut self) -> LumpName {
        LumpName::from_bytes(&self.bytes::<{ LumpName::MAX_LEN }>())
    }
}
