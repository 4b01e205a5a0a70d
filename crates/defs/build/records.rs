//! Translates the tables that give each entry a heading and a line for each field.

use crate::{constant, constants, heading, slice, state};

/// An entry's name, and its fields as Rust.
type Record<'a> = (&'a str, String);

pub(crate) fn things(lines: &[String]) -> String {
    let things = records(lines, 1, "ThingFlags");
    let rows = things
        .iter()
        .map(|(name, fields)| format!("ThingInfo {{ name: {name:?}, {fields} ..ThingInfo::TYPICAL }}"));
    constants("ThingType", things.iter().map(|(name, _)| *name).enumerate())
        + &slice("THINGS", "ThingInfo", rows)
}

pub(crate) fn weapons(lines: &[String]) -> String {
    let weapons = records(lines, 0, "WeaponFlags");
    let rows = weapons.iter().map(|(_, fields)| format!("WeaponInfo {{ {fields} ..WeaponInfo::BLANK }}"));
    slice("WEAPONS", "WeaponInfo", rows)
}

fn records<'a>(lines: &'a [String], first_number: usize, flags_type: &str) -> Vec<Record<'a>> {
    let mut records: Vec<Record> = Vec::new();
    for line in lines {
        if let Some(name) = heading(line, first_number + records.len()) {
            records.push((name, String::new()));
            continue;
        }
        let (field, text) = line.split_once(' ').unwrap_or_else(|| panic!("{line} needs a value"));
        let (_, fields) = records.last_mut().expect("a field follows a heading");
        *fields += &format!("{field}: {}, ", value(field, text.trim(), flags_type));
    }
    records
}

fn value(field: &str, text: &str, flags_type: &str) -> String {
    match field {
        "flags" => flags(flags_type, text),
        "mbf21_flags" => flags("Mbf21Flags", text),
        "class" => format!("{text:?}"),
        "ammo" => format!("Some(Ammo::{text})"),
        "projectile_group" => format!("ProjectileGroup::{text}"),
        "dropped_item" => format!("Some(ThingType::{})", constant(text)),
        "fast_speed" => format!("Some({})", number(text)),
        "radius" | "height" | "melee_range" => format!("Fixed({})", number(text)),
        _ if field.ends_with("_state") => state(text),
        _ if field.ends_with("_sound") => format!("SoundId::{}", constant(text)),
        _ => number(text).to_string(),
    }
}

fn flags(flags_type: &str, names: &str) -> String {
    let unions = names.split_whitespace().map(|name| format!(".union({flags_type}::{})", constant(name)));
    format!("{flags_type}::empty(){}", unions.collect::<String>())
}

/// A number with a point is in 16.16 fixed point.
fn number(text: &str) -> i32 {
    let value: f64 = text.parse().unwrap_or_else(|_| panic!("{text} is not a number"));
    (if text.contains('.') { value * 65536.0 } else { value }) as i32
}
