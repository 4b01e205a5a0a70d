//! Writes a map of any size for `freedoom2.wad`, to measure how cost grows: a square of low steps, full of
//! demons, around a platform where they cannot reach the player.
//!
//!     cargo run -p smelt-author --example arena -- MONSTERS LINES FILE

use std::{env, error::Error, fs};

use smelt_author::{Plan, Wad};

const DEMON: i16 = 3002;
/// Each demon starts in a square this wide, which leaves it room to walk.
const SPACING: i32 = 80;
const PLATFORM: i32 = 4 * SPACING;

fn main() -> Result<(), Box<dyn Error>> {
    let [monsters, lines, file] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: arena MONSTERS LINES FILE".into());
    };
    let plan = arena(monsters.parse()?, lines.parse()?);
    Ok(fs::write(file, Wad::pwad().map("MAP01", &plan).to_bytes())?)
}

fn arena(monsters: i32, lines: i32) -> Plan {
    // A square of rooms has two lines for each.
    let rooms_across = (lines / 2).isqrt().max(1);
    let places_across = monsters.isqrt() + 2 + PLATFORM / SPACING;
    let room_width = (places_across * SPACING / rooms_across + 1).max(SPACING);
    let corner = -room_width * rooms_across / 2;

    let mut plan = Plan::new();
    for (x, y) in square(rooms_across) {
        let at = |x, y| (corner + x * room_width, corner + y * room_width);
        plan.rect(at(x, y), at(x + 1, y + 1))
            .heights((x + y) % 3 * 8, 256)
            .floor_flat("FLOOR4_8")
            .ceiling_flat("CEIL3_5")
            .walls("STARTAN2");
    }
    plan.inlay(&[(0, 0), (0, PLATFORM), (PLATFORM, PLATFORM), (PLATFORM, 0)]).floor(96);
    plan.player((PLATFORM / 2, PLATFORM / 2));
    for start in 2..=4 {
        plan.thing(start, (40, (i32::from(start) - 1) * SPACING));
    }

    let place = |step| (step - places_across / 2) * SPACING + SPACING / 2;
    let on_platform = |&(x, y): &(i32, i32)| (0..PLATFORM).contains(&x) && (0..PLATFORM).contains(&y);
    let places = square(places_across).filter(|&(x, y)| x > 0 && y > 0).map(|(x, y)| (place(x), place(y)));
    for spot in places.filter(|spot| !on_platform(spot)).take(monsters as usize) {
        plan.thing(DEMON, spot);
    }
    plan
}

fn square(across: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..across).flat_map(move |y| (0..across).map(move |x| (x, y)))
}
