//! `smelt inspect` as the last check before a release: one map for each problem, and its nearest sound neighbour.

use serde_json::Value;
use smelt_author::{Image, Plan, Wad};
use smelt_wad::{AnimationEntry, Surface, ThingOptions};

use crate::harness::Home;

const IMP: i16 = 3001;
const CYBERDEMON: i16 = 16;
const BOSS_BRAIN: i16 = 88;
const PILLAR: i16 = 30;
const SHOTGUN: i16 = 2001;
const DESTINATION: i16 = 14;

/// A room of 512 by 256 with four starts and no exit.
fn room(edit: impl FnOnce(&mut Plan)) -> Plan {
    let mut plan = Plan::new();
    plan.rect((0, 0), (512, 256));
    (1..=4).for_each(|player| _ = plan.thing(player, (32, 48 * i32::from(player))));
    edit(&mut plan);
    plan
}

fn pwad(edit: impl FnOnce(&mut Plan)) -> Wad {
    Wad::pwad().map("MAP01", &room(edit))
}

fn inspect(pwad: &Wad, flags: &str) -> String {
    let home = Home::new();
    let first = if pwad.resources().contains("E2M8") { "E3M1" } else { "MAP01" };
    let iwad = Wad::minimal().map(first, &room(|_| {}));
    home.write("game.wad", if first == "E3M1" { iwad.lump("E1M1", []) } else { iwad }.to_bytes());
    home.write("mod.wad", pwad.to_bytes());
    home.run(&format!("inspect mod.wad -iwad game.wad {flags}"))
}

/// The messages of the problems of one kind.
fn problems(pwad: &Wad, kind: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(&inspect(pwad, "--json")).unwrap();
    let of_kind = report["problems"].as_array().unwrap().iter().filter(|problem| problem["kind"] == kind);
    of_kind.map(|problem| problem["message"].as_str().unwrap().to_owned()).collect()
}

const NONE: [&str; 0] = [];

/// A square room's lumps as a node builder writes them, changed by `edit`. It is one subsector, so it needs no nodes.
fn built(edit: impl FnOnce(&mut Vec<(&str, Vec<u8>)>)) -> Wad {
    let plan = room(|plan| _ = plan.line((0, 0), (0, 256)).special(11));
    let resources = Wad::pwad().map("MAP01", &plan).resources();
    let drawn = |name| (name, resources.lump(name).unwrap().bytes().into_owned());
    let words =
        |words: &[u32]| words.iter().flat_map(|&word| (word as u16).to_le_bytes()).collect::<Vec<_>>();
    let segs = plan
        .outline()
        .lines
        .entries()
        .flat_map(|(id, line)| words(&[line.from.0, line.to.0, 0, id.0, 0, 0]))
        .collect();
    let mut lumps = ["THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES"].map(drawn).to_vec();
    lumps.extend([("SEGS", segs), ("SSECTORS", words(&[4, 0])), ("NODES", vec![]), drawn("SECTORS")]);
    lumps.extend([("REJECT", vec![]), ("BLOCKMAP", vec![])]);
    edit(&mut lumps);
    lumps.into_iter().fold(Wad::pwad().lump("MAP01", []), |wad, (name, bytes)| wad.lump(name, bytes))
}

#[test]
fn a_sound_map_has_no_faults() {
    let text = inspect(&built(|_| {}), "");
    assert!(text.contains("No faults were found.") && !text.contains("Notes"), "{text}");
}

#[test]
fn a_map_with_no_start_cannot_be_played() {
    let without_first = built(|lumps| _ = lumps[0].1.drain(..10));
    assert_eq!(problems(&without_first, "unplayable"), ["it has no start for player 1"]);
    let report: Value = serde_json::from_str(&inspect(&without_first, "--json")).unwrap();
    assert_eq!(report["maps"][0]["error"], "it has no start for player 1");
    assert_eq!(
        problems(&built(|lumps| lumps[0].1.truncate(20)), "no_coop_start"),
        ["it has no start for player 3"]
    );
}

#[test]
fn nodes_that_only_smelt_can_do_without_are_named() {
    for (pwad, cause) in [
        (built(|lumps| lumps[4].1.clear()), "it has no nodes"),
        (built(|lumps| lumps[5].1.extend([4, 0, 0, 0])), "its nodes are damaged: the tree is incomplete"),
        (
            built(|lumps| lumps[4].1[6] = 99),
            "its nodes are damaged: a seg lies on a side of line 99 that is missing",
        ),
        (built(|lumps| lumps.swap(1, 2)), "its LINEDEFS lump is missing or out of place"),
        (built(|lumps| lumps.truncate(8)), "its REJECT lump is missing or out of place"),
    ] {
        assert_eq!(problems(&pwad, "stops_dsda_doom"), [format!("{cause}; run a node builder on it")]);
    }
}

#[test]
fn what_else_stops_dsda_doom_is_named() {
    let (sound, dot) = (|| built(|_| {}), Image::from_fn(4, 4, |_, _| 1));
    let cycle = |last: &str| AnimationEntry {
        surface: Surface::Flat,
        first: "NUKAGE2".into(),
        last: last.into(),
        speed: 8,
    };
    let with_line =
        |special, texture| pwad(|plan| _ = plan.line((0, 0), (0, 256)).special(special).upper(texture));
    for (pwad, message) in [
        (
            sound().animated(&[cycle("NUKAGE2")]),
            "the animation from NUKAGE2 to NUKAGE2 does not have its last frame after its first",
        ),
        (
            sound().animated(&[AnimationEntry { speed: 0, ..cycle("NUKAGE3") }]),
            "the animation from NUKAGE2 to NUKAGE3 has a speed of 0",
        ),
        (sound().sprite("TROOZ1", &dot), "sprite frames lack some of their eight directions: TROOZ"),
        (sound().sprite("TROO1A", &dot), "sprite lumps are not named for a frame and a direction: TROO1A"),
        (
            sound().lump("S_START", []).lump("TROOA0", [9; 40]).lump("S_END", []),
            "sprites are damaged: TROOA0",
        ),
        (
            sound().lump("UMAPINFO", "map MAP01 { skytexture = \"GONE\" }"),
            "UMAPINFO names GONE, which no file has",
        ),
        (
            sound().lump("UMAPINFO", "map MAP01 { next = \"MAP40\" }"),
            "UMAPINFO names MAP40, which no file has",
        ),
        (with_line(242, "GONE"), "type 242 has the unknown texture GONE"),
        (with_line(1024, "-"), "type 1024 needs a tag"),
        (
            pwad(|plan| _ = plan.thing(IMP, (200, 64))).lump("DEHACKED", "[SPRITES]\nTROO = GONE"),
            "no file has GONE, the sprite of imp",
        ),
    ] {
        let found = problems(&pwad, "stops_dsda_doom");
        assert!(found.iter().any(|other| other == message), "{message} is not in {found:?}");
    }
}

#[test]
fn a_complvl_with_a_line_end_and_scripts_get_a_line_each() {
    assert_eq!(problems(&Wad::pwad().lump("COMPLVL", "MBF21"), "ignored_complvl"), NONE);
    let text = inspect(&Wad::pwad().lump("COMPLVL", "mbf21\r\n").lump("ZSCRIPT", "version \"4.0\""), "");
    assert!(
        text.contains("COMPLVL lump of mod.wad has a line end") && text.contains("mod.wad needs ZScript"),
        "{text}"
    );
}

#[test]
fn every_way_to_end_a_map_counts_as_an_exit() {
    let with_thing = |name, kind| Wad::pwad().map(name, &room(|plan| _ = plan.thing(kind, (300, 128))));
    let with_sector = |special| pwad(|plan| _ = plan.rect((200, 64), (264, 128)).special(special));
    let with_line = |special| pwad(|plan| _ = plan.line((0, 0), (0, 256)).special(special));
    let action = |map, boss: &str| format!("map {map} {{ bossaction = {boss} }}");
    let cases = [
        (pwad(|_| {}), false),
        (with_line(51), true),
        (with_line(197), true),
        (with_line(197).lump("COMPLVL", "vanilla"), false),
        (with_sector(11), true),
        (with_sector(0x1040), true),
        (with_sector(16), false),
        (with_thing("MAP01", BOSS_BRAIN), true),
        (with_thing("MAP01", IMP).lump("DEHACKED", "[CODEPTR]\nFRAME 459 = BrainDie"), true),
        (with_thing("E2M8", CYBERDEMON), true),
        (with_thing("E2M8", IMP), false),
        (with_thing("MAP08", CYBERDEMON), false),
        (with_thing("E2M8", CYBERDEMON).lump("UMAPINFO", action("E2M8", "clear")), false),
        (with_thing("MAP01", CYBERDEMON).lump("UMAPINFO", action("MAP01", "Cyberdemon, 11, 0")), true),
        // An imp's death does not call on the boss actions.
        (with_thing("MAP01", IMP).lump("UMAPINFO", action("MAP01", "DoomImp, 11, 0")), false),
    ];
    for (number, (pwad, has_exit)) in cases.into_iter().enumerate() {
        assert_eq!(problems(&pwad, "no_exit").is_empty(), has_exit, "case {number}");
    }
}

#[test]
fn a_thing_is_stuck_only_if_no_step_frees_it() {
    let stuck = |edit: fn(&mut Plan)| problems(&pwad(edit), "stuck_thing");
    assert_eq!(stuck(|plan| _ = plan.thing(IMP, (200, 4))), ["imp in a wall"]);
    assert_eq!(stuck(|plan| _ = plan.thing(IMP, (200, 14))), NONE);
    assert_eq!(stuck(|plan| _ = plan.thing(PILLAR, (40, 48))), ["player start in tall green pillar"]);
    assert_eq!(
        stuck(|plan| [200, 210].into_iter().for_each(|x| _ = plan.thing(IMP, (x, 64)))),
        ["imp in imp"]
    );
    let hemmed_in = |plan: &mut Plan| [166, 200, 234].into_iter().for_each(|x| _ = plan.thing(IMP, (x, 64)));
    assert_eq!(stuck(hemmed_in), NONE, "the outer two can walk away");
    let on_other_skills = |plan: &mut Plan| {
        plan.thing(IMP, (200, 64)).without(ThingOptions::HARD);
        plan.thing(IMP, (200, 64)).without(ThingOptions::EASY | ThingOptions::MEDIUM);
    };
    assert_eq!(stuck(on_other_skills), NONE);

    let in_closet = |tag| {
        let pwad = pwad(|plan| {
            plan.rect((200, 64), (300, 164)).heights(0, 32).tag(tag);
            plan.thing(IMP, (250, 114));
        });
        problems(&pwad, "stuck_thing")
    };
    assert_eq!([in_closet(0), in_closet(1)], [vec!["imp under a low ceiling"], vec![]]);
}

#[test]
fn things_outside_are_faults_unless_they_are_decorations() {
    let pwad = pwad(|plan| {
        plan.pillar(&[(300, 100), (300, 200), (400, 200), (400, 100)], "-");
        for (kind, spot) in
            [(IMP, (600, 64)), (SHOTGUN, (350, 150)), (PILLAR, (200, -9)), (SHOTGUN, (200, 0))]
        {
            plan.thing(kind, spot);
        }
    });
    let text = inspect(&pwad, "");
    assert!(
        text.contains("Things outside the map\n  MAP01     imp: thing 4\n  MAP01     shotgun: thing 5\n"),
        "{text}"
    );
    assert!(text.contains("Notes (--all lists them)\n  Decorations outside the map: 1 in MAP01\n"), "{text}");
    assert!(text.find("Things outside") < text.find("Notes") && text.find("Notes") < text.find("\nMaps  "));
    assert!(
        inspect(&pwad, "--all")
            .contains("Decorations outside the map\n  MAP01     tall green pillar: thing 6\n")
    );
}

#[test]
fn an_action_with_nothing_to_act_on_is_named() {
    let idle = |special, tag| {
        let pwad = pwad(|plan| {
            plan.rect((200, 64), (264, 128)).tag(1);
            plan.rect((300, 64), (364, 128)).tag(2);
            plan.thing(DESTINATION, (332, 96));
            plan.line((0, 0), (0, 256)).special(special).tag(tag);
        });
        problems(&pwad, "idle_action")
    };
    for (special, tag, cause) in [
        (23, 9, "no sector has tag 9"),
        (23, 0, "type 23 needs a tag"),
        (0x6002, 9, "no sector has tag 9"),
        (97, 1, "no sector with tag 1 holds a teleport destination"),
        (243, 1, "no other line has tag 1"),
        (1, 0, "type 1 needs a back side"),
    ] {
        assert_eq!(idle(special, tag), [cause]);
    }
    for (special, tag) in [(23, 1), (97, 2), (11, 9), (48, 9), (271, 0), (242, 9)] {
        assert_eq!(idle(special, tag), NONE, "type {special}");
    }
    let boss = pwad(|_| {}).lump("UMAPINFO", "map MAP01 { bossaction = Cyberdemon, 23, 666 }");
    assert_eq!(problems(&boss, "idle_action"), ["no sector has tag 666, of the boss action for cyberdemon"]);
}

#[test]
fn the_iwads_own_animations_are_listed_only_on_request() {
    let changed = Wad::pwad().flat("NUKAGE2", &Image::from_fn(64, 64, |_, _| 1));
    let lists_nukage = |pwad: &Wad, flags| inspect(pwad, flags).contains("NUKAGE1");
    assert_eq!(
        [lists_nukage(&Wad::pwad(), ""), lists_nukage(&Wad::pwad(), "--all"), lists_nukage(&changed, "")],
        [false, true, true]
    );
}
