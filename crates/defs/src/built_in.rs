//! The tables and named constants that the build script makes from `assets/definitions`.

use smelt_units::Fixed;

use crate::{
    Action, Ammo, AmmoInfo, Mbf21Flags, MusicId, ProjectileGroup, SoundId, SpriteId, State, StateId, Text,
    ThingFlags, ThingInfo, ThingType, WeaponFlags, WeaponInfo,
    strings::{BuiltInText, Fingerprint},
};

include!(concat!(env!("OUT_DIR"), "/tables.rs"));
