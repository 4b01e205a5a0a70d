//! The names that patches give to flags, by bit.

/// A bit's names are separated by spaces.
pub(super) const THING_FLAGS: &[&str] = &[
    "SPECIAL",
    "SOLID",
    "SHOOTABLE",
    "NOSECTOR",
    "NOBLOCKMAP",
    "AMBUSH",
    "JUSTHIT",
    "JUSTATTACKED",
    "SPAWNCEILING",
    "NOGRAVITY",
    "DROPOFF",
    "PICKUP",
    "NOCLIP",
    "SLIDE",
    "FLOAT",
    "TELEPORT",
    "MISSILE",
    "DROPPED",
    "SHADOW",
    "NOBLOOD",
    "CORPSE",
    "INFLOAT",
    "COUNTKILL",
    "COUNTITEM",
    "SKULLFLY",
    "NOTDMATCH",
    "TRANSLATION1 TRANSLATION",
    "TRANSLATION2 UNUSED1",
    "TOUCHY",
    "BOUNCES",
    "FRIEND",
    "TRANSLUCENT UNUSED4",
];

/// Boom's names for bits that MBF went on to use. They stay without effect.
pub(super) const UNUSED: [&str; 2] = ["UNUSED2", "UNUSED3"];

pub(super) const MBF21_FLAGS: &[&str] = &[
    "LOGRAV",
    "SHORTMRANGE",
    "DMGIGNORED",
    "NORADIUSDMG",
    "FORCERADIUSDMG",
    "HIGHERMPROB",
    "RANGEHALF",
    "NOTHRESHOLD",
    "LONGMELEE",
    "BOSS",
    "MAP07BOSS1",
    "MAP07BOSS2",
    "E1M8BOSS",
    "E2M8BOSS",
    "E3M8BOSS",
    "E4M6BOSS",
    "E4M8BOSS",
    "RIP",
    "FULLVOLSOUNDS",
];

pub(super) const WEAPON_FLAGS: &[&str] =
    &["NOTHRUST", "SILENT", "NOAUTOFIRE", "FLEEMELEE", "AUTOSWITCHFROM", "NOAUTOSWITCHTO"];

pub(super) const ID24_FLAGS: &[&str] =
    &["NORESPAWN", "SPECIALSTAYSSINGLE", "SPECIALSTAYSCOOP", "SPECIALSTAYSDM"];

pub(super) const STATE_FLAGS: &[&str] = &["SKILL5FAST"];

/// The bit that has this name.
pub(super) fn bit(names: &[&str], name: &str) -> Option<u32> {
    let position =
        names.iter().position(|names| names.split(' ').any(|known| known.eq_ignore_ascii_case(name)))?;
    Some(1 << position)
}
