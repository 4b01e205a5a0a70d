//! The standard library's types.

use std::collections::VecDeque;

use crate::{Error, Reader, Saved, Writer};

/// CBOR's byte for null.
const NULL: u8 = 0xf6;
/// CBOR's byte that begins an array of two items.
const PAIR: u8 = 0x82;

/// CBOR's numbers have no width, so a field can be widened without changing a save.
macro_rules! plain {
    ($($type:ty $({ $($more:item)* })?),+) => {$(
        impl Saved for $type {
            #[inline]
            fn absent() -> Self {
                Self::default()
            }

            #[inline]
            fn is_absent(&self) -> bool {
                *self == Self::default()
            }

            #[inline]
            fn write(&self, writer: &mut Writer) {
                writer.encode(|encoder| encoder.encode(self).map(drop));
            }

            #[inline]
            fn read(reader: &mut Reader) -> Result<Self, Error> {
                Ok(reader.decoder.decode()?)
            }

            $($($more)*)?
        }
    )+};
}

plain!(bool, i8, i16, i32, i64, u16, u32, u64, usize);
plain!(u8 {
    fn write_list(bytes: &[u8], writer: &mut Writer) {
        writer.encode(|encoder| encoder.bytes(bytes).map(drop));
    }

    fn read_list(reader: &mut Reader) -> Result<Vec<u8>, Error> {
        Ok(reader.decoder.bytes()?.to_vec())
    }
});

impl Saved for String {
    fn absent() -> Self {
        Self::new()
    }

    fn is_absent(&self) -> bool {
        self.is_empty()
    }

    fn write(&self, writer: &mut Writer) {
        writer.text(self);
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        Ok(reader.decoder.str()?.into())
    }
}

impl<T: Saved> Saved for Option<T> {
    fn absent() -> Self {
        None
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }

    fn write(&self, writer: &mut Writer) {
        match self {
            Some(value) => value.write(writer),
            None => writer.byte(NULL),
        }
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        if reader.take_byte(NULL) { Ok(None) } else { T::read(reader).map(Some) }
    }
}

impl<T: Saved> Saved for Box<T> {
    fn absent() -> Self {
        Self::new(T::absent())
    }

    fn is_absent(&self) -> bool {
        T::is_absent(self)
    }

    fn write(&self, writer: &mut Writer) {
        T::write(self, writer);
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        T::read(reader).map(Self::new)
    }
}

impl<A: Saved, B: Saved> Saved for (A, B) {
    fn absent() -> Self {
        (A::absent(), B::absent())
    }

    fn is_absent(&self) -> bool {
        self.0.is_absent() && self.1.is_absent()
    }

    fn write(&self, writer: &mut Writer) {
        writer.byte(PAIR);
        self.0.write(writer);
        self.1.write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        if !reader.take_byte(PAIR) {
            reader.array_of(2)?;
        }
        Ok((A::read(reader)?, B::read(reader)?))
    }
}

/// An array can grow, as for more weapons: the items that an earlier save lacks are absent.
impl<T: Saved, const N: usize> Saved for [T; N] {
    fn absent() -> Self {
        std::array::from_fn(|_| T::absent())
    }

    fn is_absent(&self) -> bool {
        self.iter().all(T::is_absent)
    }

    fn write(&self, writer: &mut Writer) {
        writer.array(N);
        self.iter().for_each(|item| item.write(writer));
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        let (count, mut items) = (reader.array()?, Self::absent());
        let too_many = || Error::new(format_args!("it has {count} items, and there is room for {N}"));
        for item in items.get_mut(..count).ok_or_else(too_many)? {
            *item = T::read(reader)?;
        }
        Ok(items)
    }
}

impl<T: Saved> Saved for Vec<T> {
    fn absent() -> Self {
        Self::new()
    }

    fn is_absent(&self) -> bool {
        self.is_empty()
    }

    fn write(&self, writer: &mut Writer) {
        T::write_list(self, writer);
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        T::read_list(reader)
    }
}

impl<T: Saved + Clone> Saved for VecDeque<T> {
    fn absent() -> Self {
        Self::new()
    }

    fn is_absent(&self) -> bool {
        self.is_empty()
    }

    fn write(&self, writer: &mut Writer) {
        Vec::from(self.clone()).write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        T::read_list(reader).map(Self::from)
    }
}
