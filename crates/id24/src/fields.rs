//! Reads the kinds of value that many lumps have. A fault found here is reported with its line.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use smelt_units::TICS_PER_SECOND;
use smelt_wad::LumpName;

pub(crate) fn name<'de, D: Deserializer<'de>>(json: D) -> Result<LumpName, D::Error> {
    optional_name(json)?.ok_or_else(|| D::Error::custom("expected a lump's name"))
}

/// Editors write an empty name for none, as well as `null`.
pub(crate) fn optional_name<'de, D: Deserializer<'de>>(json: D) -> Result<Option<LumpName>, D::Error> {
    match Option::<String>::deserialize(json)?.filter(|name| !name.is_empty()) {
        Some(name) if name.len() > LumpName::MAX_LEN => {
            Err(D::Error::custom(format_args!("{name:?} is longer than a lump's name can be")))
        }
        name => Ok(name.map(LumpName::from)),
    }
}

/// A value that may be `null`, as most lists may.
pub(crate) fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    json: D,
) -> Result<T, D::Error> {
    Option::deserialize(json).map(Option::unwrap_or_default)
}

pub(crate) fn at_least_one<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    json: D,
) -> Result<Vec<T>, D::Error> {
    let list = Vec::deserialize(json)?;
    if list.is_empty() { Err(D::Error::invalid_length(0, &"at least one entry")) } else { Ok(list) }
}

/// Seconds as tics: at least one, and few enough to add up without overflow.
pub(crate) fn tics<'de, D: Deserializer<'de>>(json: D) -> Result<u32, D::Error> {
    let seconds: f64 = or_default(json)?;
    Ok((seconds * f64::from(TICS_PER_SECOND)).round().clamp(1.0, f64::from(1 << 24)) as u32)
}

pub(crate) fn one_tic() -> u32 {
    1
}
