//! The values that flags take, and how they are spelled.

use std::ffi::OsStr;
use std::path::{self, Path};
use std::str::FromStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Command};
use smelt_settings::{BadValue, Preferences};
use smelt_units::{Angle, Fixed, Point};
use smelt_wipe::{BuiltInFilter, BuiltInWipe};

const LONGEST_SIDE: u32 = 16_384;

/// A picture's size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) width: u32,
    pub(crate) height: u32,
}

pub(super) fn side(text: &str) -> Result<u32, String> {
    let side = text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    side.ok_or_else(|| format!("a side has 1 to {LONGEST_SIDE} pixels"))
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) =
            text.split_once(['x', 'X', '\u{d7}']).ok_or("expected a size such as 1280x720")?;
        Ok(Self { width: side(width)?, height: side(height)? })
    }
}

/// A window's size, and perhaps whether it fills the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    pub(crate) size: Size,
    pub(crate) fullscreen: Option<bool>,
}

impl FromStr for Geometry {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let size = text.strip_suffix(['w', 'W', 'f', 'F']);
        let fullscreen = size.map(|_| text.ends_with(['f', 'F']));
        Ok(Self { size: size.unwrap_or(text).parse()?, fullscreen })
    }
}

/// Where `--start` puts the player, and which way they face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place(pub(crate) Point, pub(crate) Angle);

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let fixed = |number: f64| Fixed((number * f64::from(Fixed::ONE.0)).round() as i32);
        let on_a_map = |number: &f64| number.abs() <= f64::from(i16::MAX);
        let numbers: Option<Vec<_>> =
            text.split(',').map(|part| part.trim().parse().ok().filter(on_a_map)).collect();
        let (x, y, degrees) = match numbers.as_deref() {
            Some(&[x, y]) => (x, y, 0.0),
            Some(&[x, y, degrees]) => (x, y, degrees),
            _ => return Err("expected X,Y or X,Y,ANGLE in map units and degrees, such as 1056,-3616,90"),
        };
        let angle = Angle((degrees / 360.0 * f64::from(u32::BITS).exp2()).round() as i64 as u32);
        Ok(Self(Point::new(fixed(x), fixed(y)), angle))
    }
}

/// Takes a built-in shader's name, which the help lists, or a file's, which only the application can check.
#[derive(Clone)]
pub(super) struct ShaderName(Vec<PossibleValue>);

impl ShaderName {
    pub(super) fn of_wipe() -> Self {
        Self(BuiltInWipe::ALL.iter().map(|wipe| PossibleValue::new(wipe.name())).collect())
    }

    pub(super) fn of_filter() -> Self {
        Self(BuiltInFilter::ALL.iter().map(|filter| PossibleValue::new(filter.name())).collect())
    }
}

impl TypedValueParser for ShaderName {
    type Value = String;

    /// The application does not look in the working folder, so a file there is given by its whole path.
    fn parse_ref(&self, command: &Command, flag: Option<&Arg>, word: &OsStr) -> Result<String, clap::Error> {
        let path = Path::new(word);
        let whole = path::absolute(path).ok().filter(|_| path.extension().is_some() && path.is_file());
        StringValueParser::new().parse_ref(command, flag, whole.as_deref().unwrap_or(path).as_os_str())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().cloned()))
    }
}

/// Reads a flag's value as the settings file would read that key's.
pub(super) fn setting(key: &'static str) -> impl Fn(&str) -> Result<String, BadValue> + Clone {
    move |text| {
        let mut trial = Preferences::default();
        trial.named(key).map_or(Ok(()), |setting| trial.set(setting, text)).map(|()| text.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_two_numbers_and_perhaps_an_angle() {
        let point = Point::from_ints(-128, 64);
        assert_eq!("-128,64".parse(), Ok(Place(point, Angle::ZERO)));
        assert_eq!("-128.0, 64, -90".parse(), Ok(Place(point, Angle::DEG_270)));
        assert!(["", "1", "1,2,3,4", "1,nan", "40000,0"].iter().all(|text| text.parse::<Place>().is_err()));
    }

    #[test]
    fn geometry_may_choose_the_mode() {
        let size = Size { width: 640, height: 480 };
        for (text, fullscreen) in [("640x480", None), ("640X480w", Some(false)), ("640x480F", Some(true))] {
            assert_eq!(text.parse(), Ok(Geometry { size, fullscreen }));
        }
        assert!(["640", "0x480", "99999x1"].iter().all(|text| text.parse::<Geometry>().is_err()));
    }
}
