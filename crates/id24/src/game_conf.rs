//! GAMECONF, in which a mod says what it is and what it needs.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use smelt_wad::{LumpName, Resources};

use crate::{JsonLump, fields, translation};

/// What one GAMECONF lump says, or all of them together.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct GameConf {
    /// The mod's name.
    pub title: Option<String>,
    /// Who made it.
    pub author: Option<String>,
    /// The game that it is for.
    pub iwad: Option<FileName>,
    /// The WADs to load before it. The re-release's own mods use the second name.
    #[serde(alias = "pwadfiles", deserialize_with = "fields::or_default")]
    pub pwads: Vec<FileName>,
    /// The patches to load with it.
    #[serde(rename = "dehfiles", deserialize_with = "fields::or_default")]
    pub patches: Vec<FileName>,
    /// The translations of the four players.
    #[serde(rename = "playertranslations", deserialize_with = "player_translations")]
    pub player_translations: Option<[LumpName; 4]>,
    /// The translation for the art of the IWAD and of `pwads`, when the mod brings another palette.
    #[serde(rename = "wadtranslation", deserialize_with = "translation::optional_name")]
    pub wad_translation: Option<LumpName>,
    /// The engine that it needs.
    pub executable: Option<Executable>,
    /// How its maps are arranged.
    pub mode: Option<Mode>,
    /// Lines as an OPTIONS lump has them.
    #[serde(deserialize_with = "fields::or_default")]
    pub options: String,
}

impl JsonLump for GameConf {
    const TYPE: &str = "gameconf";
}

impl GameConf {
    /// What the files' lumps say together. Lists and options add up, the engine and the mode are the greatest asked for,
    /// and for the rest the last word counts. Faulty lumps are passed over: [`Self::faults`] has them.
    pub fn of(resources: &Resources) -> Self {
        let lumps = resources.lumps_named("GAMECONF").filter_map(|lump| Self::read(lump).ok());
        lumps.fold(Self::default(), |earlier, later| Self {
            title: later.title.or(earlier.title),
            author: later.author.or(earlier.author),
            // A translation is for one IWAD's palette.
            wad_translation: later
                .wad_translation
                .or(earlier.wad_translation.filter(|_| later.iwad.is_none())),
            iwad: later.iwad.or(earlier.iwad),
            pwads: [earlier.pwads, later.pwads].concat(),
            patches: [earlier.patches, later.patches].concat(),
            player_translations: later.player_translations.or(earlier.player_translations),
            executable: later.executable.max(earlier.executable),
            mode: later.mode.max(earlier.mode),
            options: format!("{}\n{}", earlier.options, later.options),
        })
    }

    /// What is wrong with the lumps that [`Self::of`] passes over.
    pub fn faults(resources: &Resources) -> impl Iterator<Item = smelt_wad::WadError> {
        resources.lumps_named("GAMECONF").filter_map(|lump| Self::read(lump).err())
    }
}

/// A file's name with no folder, so that a mod cannot reach outside the places where files are looked for.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct FileName(String);

impl FileName {
    /// The name.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for FileName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let leads_elsewhere = |c: char| matches!(c, '/' | '\\' | ':') || c.is_control();
        if name.contains(leads_elsewhere) || name.trim_matches(['.', ' ']).is_empty() {
            return Err(format!("{name:?} must be a file's name with no folder"));
        }
        Ok(Self(name))
    }
}

/// The engines that a mod can ask for, from the fewest features to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Executable {
    /// Doom, with or without its limits and faults.
    #[serde(rename = "doom1.9", alias = "limitremoving", alias = "bugfixed")]
    Doom,
    /// Boom.
    #[serde(rename = "boom2.02", alias = "complevel9")]
    Boom,
    /// MBF.
    #[serde(alias = "mbfextra")]
    Mbf,
    /// MBF21.
    #[serde(alias = "mbf21ex")]
    Mbf21,
    /// ID24, which the re-release's editor writes for MBF21 mods too.
    Id24,
}

/// The game modes that a mod can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// Three episodes.
    Registered,
    /// Four episodes.
    Retail,
    /// Doom II's run of maps.
    Commercial,
}

fn player_translations<'de, D: Deserializer<'de>>(json: D) -> Result<Option<[LumpName; 4]>, D::Error> {
    let Some(names) = Option::<Vec<String>>::deserialize(json)? else { return Ok(None) };
    let four =
        names.first_chunk::<4>().ok_or_else(|| D::Error::invalid_length(names.len(), &"at least four"))?;
    Ok(Some(four.each_ref().map(LumpName::from)))
}
