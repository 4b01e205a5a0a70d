//! The wrapping that all JSON lumps share: a type, a version, an editor's notes and the data.

use jsonc_parser::ParseOptions;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use smelt_wad::{Lump, LumpName, Namespace, Resources, WadError, decode_text};

use crate::finale::Finale;
use crate::interlevel::Interlevel;
use crate::skies::SkyDefs;
use crate::status_bar::StatusBars;
use crate::{DemoLoop, GameConf, Translation};

/// Major, minor and revision.
pub(crate) type Version = [u32; 3];

/// The contents of one kind of JSON lump.
pub trait JsonLump: DeserializeOwned {
    /// The lump's `type`.
    const TYPE: &str;
    /// The latest `version` that is understood.
    const VERSION: Version = [1, 0, 0];

    /// Checks what the types of the fields cannot, and allows for an earlier version.
    ///
    /// # Errors
    /// The fields contradict each other.
    fn complete(&mut self, _version: Version) -> Result<(), String> {
        Ok(())
    }

    /// Reads a lump.
    ///
    /// # Errors
    /// It is of another type or a later version, or is faulty. The message has the line.
    fn read(lump: Lump) -> Result<Self, WadError> {
        parse(&decode_text(&lump.bytes())).map_err(|cause| lump.error(cause))
    }

    /// Reads the last lump of that name, if there is one. A faulty one gets a warning, and counts as none.
    fn load(resources: &Resources, name: impl Into<LumpName>) -> Option<Self> {
        Self::read(resources.lump(name)?).inspect_err(|error| log::warn!("{error}")).ok()
    }
}

#[derive(Deserialize)]
struct Document<Data> {
    #[serde(rename = "type")]
    kind: String,
    version: String,
    data: Data,
}

fn parse<T: JsonLump>(text: &str) -> Result<T, String> {
    // The type is read first, or a lump of another would be blamed for the fields that it lacks.
    let Document::<IgnoredAny> { kind, version, .. } = document(text)?;
    if kind != T::TYPE {
        return Err(format!("its type is {kind:?}, not {:?}", T::TYPE));
    }
    let numbers = version.split('.').map(|number| number.parse().ok()).collect::<Option<Vec<u32>>>();
    let Some(numbers) = numbers.and_then(|numbers| Version::try_from(numbers).ok()) else {
        return Err(format!("its version is {version:?}, not three numbers such as \"1.0.0\""));
    };
    if numbers > T::VERSION {
        let [major, minor, revision] = T::VERSION;
        return Err(format!("its version is {version}, and Smelt reads up to {major}.{minor}.{revision}"));
    }
    let mut data: T = document(text)?.data;
    data.complete(numbers)?;
    Ok(data)
}

fn document<Data: DeserializeOwned>(text: &str) -> Result<Document<Data>, String> {
    // Comments and trailing commas mean no harm, but a missing comma or an infinite number is a mistake.
    let options =
        ParseOptions { allow_missing_commas: false, allow_non_finite_numbers: false, ..Default::default() };
    jsonc_parser::parse_to_serde_value(text, &options).map_err(|error| error.to_string())
}

/// Every JSON lump of the files, with its type or else what is wrong with it.
pub fn check_lumps(
    resources: &Resources,
) -> impl Iterator<Item = (Lump<'_>, Result<&'static str, WadError>)> {
    resources.lumps_in(Namespace::Global).filter_map(|lump| Some((lump, check(lump)?)))
}

fn check(lump: Lump) -> Option<Result<&'static str, WadError>> {
    /// Enough to pass a byte order mark and some blank lines.
    const START: usize = 64;
    fn check_as<T: JsonLump>(lump: Lump) -> Result<&'static str, WadError> {
        T::read(lump).map(|_| T::TYPE)
    }
    let kind = match lump.name().as_bytes() {
        b"SKYDEFS" => SkyDefs::TYPE.to_owned(),
        b"SBARDEF" => StatusBars::TYPE.to_owned(),
        b"GAMECONF" => GameConf::TYPE.to_owned(),
        b"DEMOLOOP" => DemoLoop::TYPE.to_owned(),
        _ if !decode_text(&lump.start(START))
            .trim_start()
            .strip_prefix('{')?
            .trim_start()
            .starts_with('"') =>
        {
            return None;
        }
        _ => match document::<IgnoredAny>(&decode_text(&lump.bytes())) {
            Ok(document) => document.kind,
            Err(cause) => return Some(Err(lump.error(cause))),
        },
    };
    Some(match kind.as_str() {
        SkyDefs::TYPE => check_as::<SkyDefs>(lump),
        StatusBars::TYPE => check_as::<StatusBars>(lump),
        GameConf::TYPE => check_as::<GameConf>(lump),
        DemoLoop::TYPE => check_as::<DemoLoop>(lump),
        Interlevel::TYPE => check_as::<Interlevel>(lump),
        Finale::TYPE => check_as::<Finale>(lump),
        Translation::TYPE => check_as::<Translation>(lump),
        _ => return None,
    })
}
