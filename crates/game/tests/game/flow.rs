//! The order of maps and screens, and their timing.

use smelt_author::{Plan, Wad};
use smelt_defs::{MapId, Weapon};
use smelt_game::{Event, Game, IntermissionStage, Music, Scoring, Setup, Turning};
use smelt_sim::{Life, Multiplayer, TicCommand};

use crate::support::*;

fn after(maps: &str, map: &str, secretly: bool) -> String {
    let mut game = start(&load(&iwad(maps, &lobby())), map, 3);
    if secretly {
        game.exit_secretly()
    } else {
        game.exit()
    }
    game.skip_intermission()
}

#[test]
fn exits_lead_where_dooms_do() {
    let maps = "E1M1 E1M2 E1M4 E1M9 E2M6 E2M9 E3M1 E3M7 E3M9 E4M1 E4M3 E4M9";
    assert_eq!(after(maps, "E1M1", false), "E1M2");
    assert_eq!(after(maps, "E1M1", true), "E1M9");
    for (secret_map, next) in [("E1M9", "E1M4"), ("E2M9", "E2M6"), ("E3M9", "E3M7"), ("E4M9", "E4M3")] {
        assert_eq!(after(maps, secret_map, false), next);
    }
}

#[test]
fn exits_lead_where_doom_2s_do() {
    let maps = "MAP01 MAP02 MAP06 MAP15 MAP16 MAP31 MAP32";
    let routes = [
        ("MAP01", false, "MAP02"),
        ("MAP06", false, "story"),
        ("MAP15", false, "MAP16"),
        ("MAP15", true, "story"),
        ("MAP31", false, "MAP16"),
        ("MAP32", false, "MAP16"),
    ];
    for (map, secretly, next) in routes {
        assert_eq!(after(maps, map, secretly), next, "from {map}");
    }
    assert_eq!(after("MAP01 MAP15 MAP16", "MAP15", true), "MAP16", "the German edition has no secret maps");
}

#[test]
fn a_secret_exit_with_no_secret_map_leads_where_the_last_exit_did() {
    let mut game = start(&load(&iwad("MAP01 MAP02 MAP03 MAP31", &lobby())), "MAP01", 2);
    game.exit();
    game.skip_intermission();
    game.exit_secretly();
    assert_eq!(game.skip_intermission(), "MAP02");
}

#[test]
fn the_tally_takes_as_long_as_each_engines() {
    let content = load(&iwad("MAP01 MAP02", &lobby()));
    let cases = [
        (2, Multiplayer::Off, 189),
        (11, Multiplayer::Off, 239),
        (2, Multiplayer::Coop, 143),
        (2, Multiplayer::Deathmatch, 71),
    ];
    for (complevel, multiplayer, tics) in cases {
        let mut game = start_with(&content, Setup { multiplayer, ..setup(&content, "MAP01", complevel) });
        game.exit();
        // One press ends a tally that is complete, and only completes one that is not.
        let stage_after_press_in = |tic: u32| {
            let mut game = game.clone();
            game.hold(IDLE, tic - 2);
            game.hold(FIRE, 1);
            game.intermission().stage
        };
        assert_eq!(stage_after_press_in(tics), IntermissionStage::Tally, "{complevel} {multiplayer:?}");
        assert_eq!(stage_after_press_in(tics + 1), IntermissionStage::Leaving, "{complevel} {multiplayer:?}");
    }
}

#[test]
fn doom_announces_the_next_map_for_four_seconds_and_ten_tics() {
    let mut game = start(&load(&iwad("E1M1 E1M2", &lobby())), "E1M1", 2);
    game.exit();
    game.press(FIRE);
    game.press(FIRE);
    assert_eq!(game.intermission().entering.as_ref().unwrap().map, MapId::new(1, 2));
    assert_eq!(game.until(IDLE, |game| game.place() == "E1M2"), 140 + 10 + 1);
}

#[test]
fn any_players_press_hurries_a_cooperative_tally() {
    let content = load(&iwad("MAP01 MAP02", &lobby()));
    let setup = Setup {
        multiplayer: Multiplayer::Coop,
        players: [true, true, false, true],
        ..setup(&content, "MAP01", 9)
    };
    let mut game = start_with(&content, setup);
    game.exit();
    game.tick_players([IDLE, IDLE, FIRE, IDLE]).unwrap();
    assert_eq!(game.intermission().tally.secrets[3], 0, "an empty seat presses nothing");
    game.tick_players([IDLE, IDLE, IDLE, FIRE]).unwrap();
    let tally = &game.intermission().tally;
    assert_eq!((tally.scoring, tally.secrets[3]), (Scoring::Cooperative { frags: false }, 100));
}

#[test]
fn each_episode_ends_in_its_own_way_behind_a_wipe() {
    let content = load(&iwad("E1M1 E1M8 E2M8 E3M1 E3M8 E4M1 E4M8", &lobby()));
    for (map, ending) in [("E1M8", "CREDIT"), ("E2M8", "VICTORY2"), ("E3M8", "bunny"), ("E4M8", "ENDPIC")] {
        let mut game = start(&content, map, 3);
        game.exit();
        assert_eq!(game.skip_intermission(), "story");
        assert_eq!(game.wipes(), 2);
        let letters = content
            .definitions()
            .strings
            .story(MapId::parse(map).unwrap(), content.edition())
            .unwrap()
            .length;
        assert_eq!(game.until(FIRE, |game| game.place() != "story") as usize, 3 * letters + 250);
        assert_eq!((game.place().as_str(), game.wipes()), (ending, 1));
    }
}

#[test]
fn doom_2s_texts_lead_to_the_next_map_and_at_last_to_the_cast() {
    let content = load(&iwad("MAP01 MAP06 MAP07 MAP30", &lobby()));
    for (map, next, tics) in [("MAP06", "MAP07", 53), ("MAP30", "cast", 52)] {
        let mut game = start(&content, map, 2);
        game.exit();
        game.skip_intermission();
        game.events();
        assert_eq!(game.until(FIRE, |game| game.place() == next), tics);
        assert_eq!(game.wipes(), 1);
    }
}

#[test]
fn weapons_last_into_the_next_map_unless_each_starts_with_a_pistol_and_keys_never_do() {
    let content = load(&iwad("MAP01 MAP02", &lobby()));
    for pistol_start in [false, true] {
        let mut game = start_with(&content, Setup { pistol_start, ..setup(&content, "MAP01", 9) });
        game.type_text("idkfa");
        game.exit();
        game.skip_intermission();
        assert_eq!(game.player().weapons[Weapon::Bfg], !pistol_start);
        assert_eq!(game.player().keys, Default::default());
    }
}

#[test]
fn death_restarts_the_level_behind_a_wipe_but_not_with_solo_net() {
    let mut plan = lobby();
    plan.rect((8, 8), (88, 120)).special(16);
    let content = load(&iwad("MAP01", &plan));
    for (multiplayer, restarts) in [(Multiplayer::Off, true), (Multiplayer::Coop, false)] {
        let mut game = start_with(&content, Setup { multiplayer, ..setup(&content, "MAP01", 9) });
        game.until(IDLE, |game| game.player().life == Life::Dead);
        game.until(USE, |game| game.player().life == Life::Alive);
        assert_eq!(game.world().unwrap().time == 1, restarts);
        assert_eq!(game.wipes(), usize::from(restarts));
    }
}

#[test]
fn a_pause_stops_the_level_until_the_next() {
    let mut game = start(&load(&iwad("MAP01", &lobby())), "MAP01", 2);
    game.press(PAUSE);
    game.hold(RUN, 10);
    assert_eq!((game.is_paused(), game.world().unwrap().time), (true, 1));
    game.press(PAUSE);
    assert_eq!((game.is_paused(), game.world().unwrap().time), (false, 2));
}

#[test]
fn a_missing_next_map_is_an_error_that_names_it() {
    let mut game = start(&load(&iwad("MAP01", &lobby())), "MAP01", 2);
    game.exit();
    let error =
        [IDLE, USE].into_iter().cycle().take(100).find_map(|command| game.tick(command).err()).unwrap();
    assert!(error.to_string().contains("MAP02"), "{error}");
}

#[test]
fn each_screen_starts_its_song() {
    let mut game = Game::new(load(&iwad("MAP01 MAP02", &lobby())));
    game.start(setup(game.content(), "MAP01", 2)).unwrap();
    game.exit();
    game.skip_intermission();
    let songs: Vec<_> = game.events().into_iter().filter(|event| matches!(event, Event::Music(_))).collect();
    let expected = [("D_DM2TTL", false), ("D_RUNNIN", true), ("D_DM2INT", true), ("D_STALKS", true)];
    assert_eq!(songs, expected.map(|(lump, looping)| Event::Music(Music { lump: lump.into(), looping })));
}

#[test]
fn levelstat_has_dsda_dooms_layout() {
    let mut game = start(&load(&iwad("E1M1 E1M9 E1M4", &arena())), "E1M1", 2);
    game.type_text("iddqd");
    game.exit_secretly();
    game.skip_intermission();
    game.type_text("tntem");
    game.hold(IDLE, 35 * 600);
    game.exit();
    assert_eq!(
        game.levelstat(),
        "E1M1s -  0:00.09 ( 0:00)  K: 0/4  I: 0/1  S: 0/0 \r\nE1M9 - 10:00.09 (10:00)  K: 4/4  I: 0/1  S: 0/0 \r\n"
    );
}

fn with_title_demo() -> Wad {
    let wad = iwad("MAP01", &lobby());
    let mut recorder = Game::new(load(&wad));
    recorder.start_recording(&setup(recorder.content(), "MAP01", 2), Turning::Coarse).unwrap();
    recorder.hold(IDLE, 20);
    wad.lump("DEMO1", recorder.recording().unwrap()).lump("DEMO2", [99]).lump("CREDIT", [0])
}

#[test]
fn the_title_loop_wipes_into_and_out_of_its_demos_and_skips_broken_ones() {
    let mut game = Game::new(load(&with_title_demo()));
    let mut tour = Vec::new();
    for _ in 0..3 {
        let place = game.place();
        tour.push((place.clone(), game.until(RUN, |game| game.place() != place), game.wipes()));
    }
    assert_eq!(tour, [("TITLEPIC".into(), 385, 1), ("MAP01".into(), 21, 1), ("CREDIT".into(), 200, 0)]);
    assert_eq!((game.place().as_str(), game.is_on_title()), ("TITLEPIC", true));
}

#[test]
fn the_title_loop_leaves_out_a_demo_whose_map_a_pwad_replaces() {
    let pwad = Wad::pwad().map("MAP01", &arena());
    let mut game = Game::new(stacked(&[("game.wad", &with_title_demo()), ("mod.wad", &pwad)]));
    game.until(IDLE, |game| game.place() != "TITLEPIC");
    assert_eq!(game.place(), "CREDIT");
}

#[test]
fn reloading_keeps_the_player_where_they_stand_and_a_failure_keeps_the_level() {
    let mut game = start(&load(&iwad("MAP01", &lobby())), "MAP01", 9);
    game.type_text("idfa");
    game.hold(TicCommand { side: -40, ..IDLE }, 20);
    let spot = |game: &Game| game.world().map(|world| world.body(Default::default()).position);
    let (before, state) = (spot(&game), game.state());

    let mut without_a_start = Plan::new();
    without_a_start.rect((0, 0), (64, 64));
    game.reload(load(&iwad("MAP01", &without_a_start))).unwrap_err();
    assert_eq!(game.state(), state);

    game.reload(load(&iwad("MAP01", &arena()))).unwrap();
    assert_eq!((spot(&game), game.world().unwrap().totals.kills), (before, 5));
    assert!(game.player().weapons[Weapon::Bfg]);
}
