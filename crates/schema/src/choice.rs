//! Enums: a variant is its name, or an array of its name and its values.

/// Declares the name on disk of each variant of an enum, and of the fields of those that have them:
/// `choice!(Pattern { "fire": Fire, "wait": Wait(tics), "glow": Glow { "rising": rising } })`.
///
/// A save that lacks the value gets the first variant. One that is not listed does not compile.
#[macro_export]
macro_rules! choice {
    ($type:ty {$(
        $name:literal: $variant:ident $(($($value:ident),+))? $({ $($key:literal: $field:ident),+ })?
    ),+ $(,)?}) => {
        impl $crate::Saved for $type {
            fn absent() -> Self {
                $crate::choice!(@first $({
                    $($(let $value = $crate::Saved::absent();)+)?
                    Self::$variant $(($($value),+))? $({ $($field: $crate::Saved::absent()),+ })?
                })+)
            }

            fn is_absent(&self) -> bool {
                false
            }

            fn write(&self, writer: &mut $crate::Writer) {
                match self {$(
                    Self::$variant $(($($value),+))? $({ $($field),+ })? => {
                        writer.variant($name, $crate::choice!(@count $($($value)+)? $({ $($field)+ })?));
                        $($($crate::Saved::write($value, writer);)+)?
                        $(
                            writer.map($crate::choice!(@count $($field)+));
                            $(writer.text($key); $crate::Saved::write($field, writer);)+
                        )?
                    }
                )+}
            }

            fn read(reader: &mut $crate::Reader) -> Result<Self, $crate::Error> {
                match reader.variant()? {
                    $(($name, count) if count == $crate::choice!(@count $($($value)+)? $({ $($field)+ })?) => {
                        $($(let $value = $crate::Saved::read(reader)?;)+)?
                        $(
                            $(let mut $field = $crate::Saved::absent();)+
                            reader.fields(|reader, key| {
                                match key {
                                    $($key => $field = $crate::Saved::read(reader)?,)+
                                    _ => return Ok(false),
                                }
                                Ok(true)
                            })?;
                        )?
                        Ok(Self::$variant $(($($value),+))? $({ $($field),+ })?)
                    })+
                    (name, _) => Err($crate::Error::unknown(name)),
                }
            }
        }
    };
    (@first $first:tt $($others:tt)*) => { $first };
    (@count $($item:tt)*) => { <[&str]>::len(&[$(stringify!($item)),*]) };
}
