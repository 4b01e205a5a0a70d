//! No Rest for the Living, the Master Levels and Chex Quest, which are known by their files' names.

use std::sync::Arc;

use smelt_author::{Plan, Wad};
use smelt_defs::MapId;
use smelt_game::{Backdrop, Content, Finale, Game, SaveNotes, Screen, Turning};
use smelt_units::{Fixed, SectorId};

use crate::support::*;

fn maps(count: u8, plan: &Plan) -> Wad {
    (1..=count).fold(Wad::pwad(), |wad, number| wad.map(format!("MAP{number:02}"), plan))
}

/// Doom II with an add-on, and another file after it.
fn add_on(name: &str, wad: &Wad) -> Arc<Content> {
    let doom_2 = iwad("MAP01 MAP10 MAP31", &lobby()).lump("DEHACKED", "[STRINGS]\nHUSTR_4 = the IWAD's");
    let later = Wad::pwad().lump("DEHACKED", "[STRINGS]\nHUSTR_5 = a mod's");
    stacked(&[("doom2.wad", &doom_2), (name, wad), ("later.wad", &later)])
}

fn chex_quest(name: &str, plan: &Plan) -> Arc<Content> {
    stacked(&[(name, &iwad("E1M1 E1M2 E1M5 E1M6 E2M2 E4M1", plan))])
}

fn recording(content: &Arc<Content>, map: &str) -> Game {
    let mut game = Game::new(Arc::clone(content));
    game.start_recording(&setup(content, map, 9), Turning::Coarse).unwrap();
    game
}

/// The screens from an exit to the next map or the end. A save and a load come before each.
fn way_on(mut game: Game, secretly: bool) -> String {
    if secretly {
        game.exit_secretly()
    } else {
        game.exit()
    }
    let mut screens = Vec::new();
    while ["intermission", "story"].contains(&game.place().as_str()) {
        game.load(&game.save(SaveNotes::default()).unwrap()).unwrap();
        let screen = game.place();
        while game.place() == screen {
            game.press(USE);
        }
        screens.push(game.place());
    }
    screens.join(" ")
}

/// Whether the floor with tag 666 sinks when the mancubus dies.
fn boss_lowers_floor(name: &str, map: &str) -> bool {
    let mut plan = lobby();
    plan.rect((0, 512), (512, 1024));
    plan.rect((128, 640), (192, 704)).floor(64).tag(666);
    plan.thing(67, (400, 900));
    let mut game = start(&add_on(name, &maps(21, &plan)), map, 2);
    game.type_text("tntem");
    game.hold(IDLE, 200);
    game.world().unwrap().sectors[SectorId(2)].floor_height == Fixed::ZERO
}

#[test]
fn no_rest_for_the_living_has_its_own_secret_map_and_ending_and_no_other_text() {
    for name in ["nerve.wad", "NERVE.WAD", "pack.zip/Nerve.wad"] {
        let content = add_on(name, &maps(9, &lobby()));
        let routes = [
            ("MAP04", true, "MAP09"),
            ("MAP04", false, "MAP05"),
            ("MAP09", false, "MAP05"),
            ("MAP06", false, "MAP07"),
            ("MAP08", false, "story cast"),
        ];
        for (map, secretly, expected) in routes {
            assert_eq!(way_on(start(&content, map, 2), secretly), expected, "from {map} of {name}");
        }
    }
    assert_eq!(way_on(start(&add_on("unnerve.wad", &maps(9, &lobby())), "MAP08", 2), false), "MAP09");
}

#[test]
fn a_demo_of_no_rest_for_the_living_goes_where_dsda_dooms_does() {
    let content = add_on("nerve.wad", &maps(9, &lobby()));
    let routes = [
        ("MAP04", true, "MAP01"),
        ("MAP09", false, "MAP10"),
        ("MAP06", false, "MAP07"),
        ("MAP08", false, "story MAP09"),
    ];
    for (map, secretly, expected) in routes {
        assert_eq!(way_on(recording(&content, map), secretly), expected, "from {map}");
    }
}

#[test]
fn no_rest_for_the_living_has_its_own_names_songs_skies_par_times_and_story() {
    let content = add_on("nerve.wad", &maps(9, &lobby()));
    let titles = [4, 5].map(|map| content.map_title(MapId::new(1, map)));
    assert_eq!(titles, ["level 4: hell mountain", "a mod's"]);
    let songs = ["MESSAG", "DDTBLU", "DOOM", "SHAWN", "IN_CIT", "THE_DA", "IN_CIT", "SHAWN2", "DDTBL2"];
    let looks =
        songs.into_iter().zip([1, 1, 1, 3, 3, 3, 3, 3, 1]).zip([75, 105, 120, 105, 210, 105, 165, 105, 135]);
    for (number, ((song, sky), par)) in (1..).zip(looks) {
        let mut game = start(&content, &format!("MAP0{number}"), 2);
        assert_eq!(game.music().unwrap().lump, format!("D_{song}").as_str());
        assert_eq!(content.sky(MapId::new(1, number)), content.assets().textures.id(format!("SKY{sky}")));
        game.exit();
        game.press(USE);
        assert_eq!(
            (game.intermission().tally.par(), game.intermission().entering.is_none()),
            (Some(par), number == 8)
        );
    }

    let mut game = start(&content, "MAP08", 2);
    game.exit();
    game.skip_intermission();
    let Screen::Finale(Finale::Story(story)) = game.screen() else { panic!("no story is showing") };
    assert_eq!((story.text().len(), story.backdrop), (526, Backdrop::Flat("SLIME16".into())));
}

#[test]
fn umapinfo_overrules_the_built_in_rules() {
    let content = add_on("nerve.wad", &maps(9, &lobby()).lump("UMAPINFO", "map MAP09 { next = \"MAP02\" }"));
    assert_eq!(way_on(start(&content, "MAP09", 2), false), "MAP02");
}

#[test]
fn the_master_levels_in_one_wad_run_without_texts_to_their_own_ending() {
    let content = add_on("masterlevels.wad", &maps(21, &lobby()));
    let routes = [
        ("MAP06", false, "MAP07"),
        ("MAP11", false, "MAP12"),
        ("MAP20", true, "MAP21"),
        ("MAP20", false, "story cast"),
        ("MAP21", false, "story cast"),
    ];
    for (map, secretly, expected) in routes {
        assert_eq!(way_on(start(&content, map, 2), secretly), expected, "from {map}");
    }
    assert_eq!(content.map_title(MapId::new(1, 21)), "level 21: bad dream");
    assert_eq!(way_on(recording(&content, "MAP06"), false), "story MAP07");
}

#[test]
fn bosses_act_only_in_the_maps_that_were_made_for_it() {
    assert!(boss_lowers_floor("mod.wad", "MAP07") && boss_lowers_floor("masterlevels.wad", "MAP15"));
    assert!(!boss_lowers_floor("nerve.wad", "MAP07") && !boss_lowers_floor("masterlevels.wad", "MAP07"));
}

#[test]
fn chex_quest_ends_after_its_fifth_map() {
    let content = chex_quest("CHEX.WAD", &lobby());
    assert_eq!(way_on(start(&content, "E1M5", 9), false), "story CREDIT");
    assert_eq!(way_on(recording(&content, "E1M5"), false), "story CREDIT");
    assert_eq!(way_on(start(&chex_quest("doom.wad", &lobby()), "E1M5", 9), false), "E1M6");

    let named = Wad::pwad().lump("UMAPINFO", "map E1M5 { levelname = \"Caves\" }");
    let content = stacked(&[("chex.wad", &iwad("E1M1 E1M5 E1M6 E4M1", &lobby())), ("mod.wad", &named)]);
    assert_eq!(way_on(start(&content, "E1M5", 9), false), "story CREDIT");
}

#[test]
fn chex_quest_has_one_episode() {
    let content = chex_quest("chex.wad", &lobby());
    assert_eq!(content.episodes(), []);
    assert_eq!(content.map_title(MapId::new(2, 2)), content.map_title(MapId::new(1, 2)));
    let mut game = start(&content, "E1M1", 3);
    game.type_text("idclev22");
    assert_eq!(game.place(), "E1M2");
}

#[test]
fn chex_quests_monsters_drop_nothing() {
    let mut plan = lobby();
    plan.thing(3004, (48, 480));
    let things_after_a_kill = |name| {
        let mut game = start(&chex_quest(name, &plan), "E1M1", 3);
        game.type_text("tntem");
        game.world().unwrap().things.count()
    };
    assert_eq!(["chex.wad", "doom.wad"].map(things_after_a_kill), [2, 3]);
}
