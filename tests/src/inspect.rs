//! `smelt inspect`, on small WADs with one of each fault.

use serde_json::{Value, json};
use smelt_author::{Image, Plan, Wad};
use smelt_wad::{AnimationEntry, LineFlags, Surface, ThingOptions};

use crate::harness::Home;

/// A room, changed by `edit`.
fn room(edit: impl FnOnce(&mut Plan)) -> Plan {
    let mut plan = Plan::new();
    plan.rect((0, 0), (512, 256));
    plan.player((64, 64));
    edit(&mut plan);
    plan
}

fn pwad(edit: impl FnOnce(&mut Plan)) -> Wad {
    Wad::pwad().map("MAP01", &room(edit))
}

/// A home with `game.wad` and `mod.wad`.
fn home_with(pwad: &Wad) -> Home {
    let home = Home::new();
    home.write("game.wad", Wad::minimal().map("MAP01", &room(|_| {})).to_bytes());
    home.write("mod.wad", pwad.to_bytes());
    home
}

fn report(pwad: &Wad, flags: &str) -> Value {
    serde_json::from_str(&home_with(pwad).run(&format!("inspect mod.wad --json -iwad game.wad {flags}")))
        .unwrap()
}

fn with_line(special: u16, flags: LineFlags) -> Wad {
    pwad(|plan| _ = plan.line((0, 0), (0, 256)).special(special).tag(1).flags(flags))
}

fn with_thing(kind: i16, options: ThingOptions) -> Wad {
    pwad(|plan| _ = plan.thing(kind, (200, 64)).with(options))
}

fn with_patch(patch: &str) -> Wad {
    pwad(|_| {}).lump("DEHACKED", patch)
}

/// Lines of the four types, on a sector with tag 1, and one more whose tag no sector has.
fn ceiling_lines() -> Wad {
    pwad(|plan| {
        plan.rect((400, 64), (464, 128)).tag(1);
        for (x, special, tag) in [(100, 40, 1), (150, 151, 1), (200, 166, 1), (250, 186, 1), (300, 40, 9)] {
            plan.line((x, 0), (x, 256)).special(special).tag(tag);
        }
    })
}

#[test]
fn the_complevel_is_the_lowest_that_has_every_feature_in_use() {
    let plain = LineFlags::empty();
    for (pwad, number, reason) in [
        (with_line(40, plain), 2, "nothing newer than Doom"),
        (with_line(1, LineFlags::PASS_USE | LineFlags::RESERVED), 2, "nothing newer"),
        (with_thing(3001, ThingOptions::FRIEND | ThingOptions::RESERVED), 2, "nothing newer"),
        (with_patch("Thing 12\nHit points = 1"), 2, "nothing newer"),
        (with_line(271, plain), 2, "nothing newer"),
        (with_line(166, plain), 9, "of MAP01 has type 166"),
        (with_line(0x6000, plain), 9, "type 24576"),
        (with_line(1, LineFlags::PASS_USE), 9, "pass-use"),
        (pwad(|plan| _ = plan.rect((0, 0), (32, 32)).special(256)), 9, "has type 256"),
        (with_thing(5001, ThingOptions::empty()), 9, "point pusher"),
        (pwad(|_| {}).animated(&[]), 9, "ANIMATED"),
        (with_thing(3001, ThingOptions::FRIEND), 11, "friend"),
        (with_patch("Thing 12\nBits = SOLID+BOUNCES"), 11, "gives imp the flag BOUNCES"),
        (with_patch("Thing 34\nDeath frame = 1075"), 11, "Mushroom"),
        (with_line(0, LineFlags::BLOCK_PLAYERS), 21, "block-players"),
        (with_patch("[CODEPTR]\nFRAME 14 = WeaponAlert"), 21, "WeaponAlert in frame 14"),
        (with_patch("Thing 12\nSplash group = 1"), 21, "splash group"),
        (with_thing(888, ThingOptions::empty()).lump("COMPLVL", "boom"), 9, "COMPLVL lump of mod.wad"),
    ] {
        let complevel = &report(&pwad, "")["complevel"];
        assert_eq!(complevel["number"], number, "{complevel}");
        assert!(complevel["reason"].as_str().unwrap().contains(reason), "{complevel}");
    }
}

#[test]
fn maps_and_the_iwad_that_they_need_are_listed() {
    let umapinfo = "map MAP01 { levelname = \"\\\"Hi\\\" \x1b[2J\" }";
    let report = report(&pwad(|_| {}).lump("UMAPINFO", umapinfo).lump("MAP02", []).lump("TEXTMAP", "x"), "");
    assert_eq!(
        report["iwad"],
        json!({"needed": "Doom II", "reason": "mod.wad has MAP01", "loaded": "Doom II"})
    );
    assert_eq!(
        report["maps"][0],
        json!({
            "name": "MAP01", "title": "\"Hi\" ?[2J", "file": "mod.wad",
            "things": 1, "lines": 4, "sectors": 1, "complevel": 2, "error": null,
        })
    );
    assert!(report["maps"][1]["error"].as_str().unwrap().contains("UDMF"));
}

#[test]
fn missing_and_unknown_names_come_with_their_places() {
    let (mut line, mut sector) = (0, 0);
    let pwad = pwad(|plan| {
        line = plan.line((0, 0), (0, 256)).special(999).middle("NOWALL").id().0;
        plan.line((512, 256), (512, 0)).special(242).upper("WATERMAP").middle("-");
        sector = plan.rect((128, 128), (160, 160)).floor_flat("NOFLAT").special(18).id().0;
        plan.thing(1234, (200, 64));
        plan.thing(4321, (200, 64));
    });
    let report = report(&pwad.lump("DEHACKED", "Thing 200\nID # = 4321"), "-complevel 2");
    assert_eq!(report["missing_textures"], json!([{"map": "MAP01", "name": "NOWALL", "at": [line]}]));
    assert_eq!(report["missing_flats"], json!([{"map": "MAP01", "name": "NOFLAT", "at": [sector]}]));
    assert_eq!(report["unknown_things"], json!([{"map": "MAP01", "type": 1234, "at": [1]}]));
    assert_eq!(report["unknown_line_types"], json!([{"map": "MAP01", "type": 999, "at": [line]}]));
    assert_eq!(report["unknown_sector_types"], json!([{"map": "MAP01", "type": 18, "at": [sector]}]));
    assert_eq!(
        [&report["later_line_types"][0]["type"], &report["bare_walls"][0]["part"]],
        [&json!(242), &json!("middle")]
    );
}

#[test]
fn each_frame_of_an_animation_names_its_file() {
    let pwad = Wad::pwad().flat("NUKAGE2", &Image::from_fn(64, 64, |_, _| 1));
    let cycle = &report(&pwad, "")["animations"][0];
    let frame = |name, file| json!({"name": name, "file": file});
    let frames = [frame("NUKAGE1", "game.wad"), frame("NUKAGE2", "mod.wad"), frame("NUKAGE3", "game.wad")];
    assert_eq!((&cycle["frames"], &cycle["tics_per_frame"]), (&json!(frames), &json!(8)));
    assert!(cycle["warning"].is_string());
}

#[test]
fn broken_animations_say_why() {
    let flats = |first: &str, last: &str, speed| AnimationEntry {
        surface: Surface::Flat,
        first: first.into(),
        last: last.into(),
        speed,
    };
    let table = [
        flats("NUKAGE3", "NUKAGE1", 8),
        flats("NUKAGE1", "GONE", 8),
        flats("NUKAGE1", "NUKAGE3", 0),
        flats("GONE", "NUKAGE3", 8),
    ];
    let text = home_with(&Wad::pwad().animated(&table)).run("inspect mod.wad -iwad game.wad");
    let expected = "Broken animations
  flat  NUKAGE3 to NUKAGE1: its last frame comes before its first
  flat  NUKAGE1 to GONE: its last frame is missing
  flat  NUKAGE1 to NUKAGE3: its speed is 0
  flat  GONE to NUKAGE3: its first frame is missing
";
    assert!(text.contains(expected), "{text}");
}

#[test]
fn ceiling_lines_get_their_real_effect_and_their_replacements() {
    let column = |flags, key| -> Vec<Value> {
        let mut lines = report(&ceiling_lines(), flags)["ceiling_lines"].as_array().unwrap().clone();
        lines.sort_by_key(|line| (line["tag"].as_i64(), line["type"].as_i64()));
        lines.iter().map(|line| line[key].clone()).collect()
    };
    let (ceiling_only, no_sector) =
        ("raises the ceiling, and never lowers the floor", "does nothing, since no sector has tag 9");
    assert_eq!(
        column("-complevel 2", "effect"),
        [ceiling_only, "does nothing", "does nothing", "does nothing", no_sector]
    );
    assert_eq!(column("", "effect")[..2], [ceiling_only, "raises the ceiling and lowers the floor"]);
    assert_eq!(column("", "ceiling_type"), [0x4040, 0x4041, 0x4042, 0x4043, 0x4040]);
    assert_eq!(column("", "floor_type"), [0x6080, 0x6081, 0x6082, 0x6083, 0x6080]);
}

#[test]
fn the_map_image_marks_ceiling_lines() {
    let home = home_with(&ceiling_lines());
    home.run("inspect mod.wad -iwad game.wad --map-image map.png");
    smelt_testkit::Screenshot::open(home.path("map.png")).assert_matches("inspect/ceiling-lines");
    assert!(home.refusal("inspect mod.wad -iwad game.wad --map-image map.png --map MAP09").contains("MAP09"));
}

#[test]
fn the_map_image_never_replaces_a_file_that_is_not_a_picture() {
    let (home, wad) = (home_with(&ceiling_lines()), ceiling_lines().to_bytes());
    home.write("wad.png", &wad);
    assert!(home.refusal("inspect --map-image mod.wad game.wad").contains("`--map-image map.png mod.wad`"));
    assert!(home.refusal("inspect --map-image ./wad.png wad.png").contains("one of the files to inspect"));
    for name in ["mod.wad", "wad.png"] {
        assert_eq!(std::fs::read(home.path(name)).unwrap(), wad);
    }
}

#[test]
fn nodeh_and_nomapinfo_leave_out_what_they_do_in_play() {
    let pwad = with_patch("Thing 12\nSplash group = 1").lump("UMAPINFO", "map MAP01 { levelname = \"Hi\" }");
    let seen = |flags| {
        let report = report(&pwad, flags);
        json!([report["complevel"]["number"], report["maps"][0]["title"]])
    };
    assert_eq!(
        ["", "-nodeh", "-nomapinfo"].map(seen),
        [json!([21, "Hi"]), json!([2, "Hi"]), json!([21, null])]
    );
}

#[test]
fn vanilla_means_complevel_3_on_any_iwad_with_episodes() {
    let home = home_with(&Wad::pwad().lump("COMPLVL", "vanilla"));
    home.write("game.wad", Wad::minimal().map("E1M1", &room(|_| {})).lump("E3M1", []).to_bytes());
    assert!(home.run("inspect mod.wad -iwad game.wad").contains("Complevel  3 "));
}
