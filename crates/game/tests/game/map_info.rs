//! What UMAPINFO, OPTIONS and MUSINFO do to a game.

use std::sync::Arc;

use smelt_defs::MapId;
use smelt_game::{Backdrop, Content, Event, Finale, Game, Music, Screen, Turning};
use smelt_sim::Comp;

use crate::support::*;

fn content(maps: &str, map_info: &str) -> Arc<Content> {
    load(&iwad(maps, &lobby()).lump("UMAPINFO", map_info).lump("D_OWN", [0]).lump("OWNPIC", [0]))
}

#[test]
fn an_entry_chooses_the_next_maps() {
    let content =
        content("E1M1 E1M8 E2M5 E3M1", r#"map E1M8 { next = "E2M5" nextsecret = "E3M1" intertext = clear }"#);
    let mut game = start(&content, "E1M8", 21);
    game.exit();
    assert_eq!(game.skip_intermission(), "E2M5");

    let mut game = start(&content, "E1M8", 21);
    game.exit_secretly();
    assert_eq!(game.skip_intermission(), "story", "only the normal exit's text is cleared");
    game.until(IDLE, |game| game.place() == "E3M1");
}

#[test]
fn an_entry_gives_a_map_its_name_sky_song_and_par() {
    let entry = r#"map MAP01 { levelname = "Docks" label = "A" skytexture = "SKY3" music = "D_OWN" partime = 77 exitpic = "OWNPIC" }"#;
    let content = content("MAP01 MAP02", entry);
    assert_eq!(content.map_title(MapId::FIRST), "A: Docks");
    assert_eq!(content.sky(MapId::FIRST), content.sky(MapId::new(1, 21)));
    assert_ne!(content.sky(MapId::FIRST), content.sky(MapId::new(1, 2)));

    let mut game = Game::new(Arc::clone(&content));
    game.start(setup(&content, "MAP01", 21)).unwrap();
    assert!(game.events().contains(&Event::Music(Music { lump: "D_OWN".into(), looping: true })));
    game.exit();
    game.press(FIRE);
    let intermission = game.intermission();
    assert_eq!(intermission.tally.par(), Some(77));
    assert_eq!(
        (intermission.finished.name.as_str(), intermission.finished.background),
        ("Docks", Some("OWNPIC".into()))
    );
}

#[test]
fn an_entry_can_end_the_game_with_its_own_text_and_no_intermission() {
    let entry = r#"map MAP01 { endpic = "OWNPIC" nointermission = true intertext = "So", "long" interbackdrop = "FLOOR" }"#;
    let mut game = start(&content("MAP01", entry), "MAP01", 21);
    game.exit();
    let Screen::Finale(Finale::Story(story)) = game.screen() else { panic!("no story is showing") };
    assert_eq!((story.text(), story.backdrop), ("So\nlong", Backdrop::Flat("FLOOR".into())));
    assert_eq!(game.until(IDLE, |game| game.place() == "OWNPIC"), 7 * 3 + 250);
}

#[test]
fn an_ending_without_a_text_ends_the_game_except_in_a_demo_where_dsda_doom_plays_on() {
    let content = content("MAP01 MAP02", "map MAP01 { endcast = true intertext = clear }");
    let mut game = start(&content, "MAP01", 21);
    game.exit();
    assert_eq!(game.skip_intermission(), "cast");

    game.start_recording(&setup(&content, "MAP01", 21), Turning::Coarse).unwrap();
    game.exit();
    assert_eq!(game.skip_intermission(), "MAP02");
}

#[test]
fn a_moved_cast_call_lasts_except_in_a_demo_under_dooms_rules_where_a_button_dismisses_it() {
    let content = content("MAP01 MAP02", "map MAP01 { endcast = true }");
    let after_holding_fire = |mut game: Game| {
        game.exit();
        game.skip_intermission();
        game.hold(FIRE, 53);
        game.place()
    };
    let mut game = start(&content, "MAP01", 2);
    assert_eq!(after_holding_fire(game.clone()), "cast");
    game.start_recording(&setup(&content, "MAP01", 2), Turning::Coarse).unwrap();
    assert_eq!(after_holding_fire(game), "MAP02");
}

#[test]
fn entries_add_to_the_episodes_or_replace_them() {
    let names = |map_info| {
        content("E1M1 E5M1", map_info)
            .episodes()
            .into_iter()
            .map(|episode| (episode.map.episode, episode.playable))
    };
    let added = r#"map E5M1 { episode = "M_EPI5", "Fifth", "f" }"#;
    assert!(names(added).eq([(1, true), (2, false), (3, false), (5, true)]));
    assert!(names(r#"map E5M1 { episode = clear episode = "M_EPI5", "Fifth", "f" }"#).eq([(5, true)]));
}

#[test]
fn the_options_lump_counts_from_mbf_on() {
    let content =
        load(&iwad("MAP01", &lobby()).lump("OPTIONS", "monsters_remember 0\ncomp_vile 1\nplayer_helpers 9"));
    assert!(setup(&content, "MAP01", 9).options.monsters_remember);
    let options = setup(&content, "MAP01", 11).options;
    assert_eq!((options.monsters_remember, options[Comp::Vile], options.player_helpers), (false, true, 3));
}

#[test]
fn a_music_changer_starts_the_song_that_musinfo_lists() {
    let mut plan = lobby();
    plan.thing(14103, (48, 300));
    let wad = iwad("MAP01", &plan).lump("MUSINFO", "MAP01\n3 D_OWN").lump("D_OWN", [0]);
    let mut game = start(&load(&wad), "MAP01", 21);
    game.hold(IDLE, 40);
    assert!(game.events().contains(&Event::Music(Music { lump: "D_OWN".into(), looping: true })));
}

#[test]
fn loose_patches_apply_after_every_dehacked_lump() {
    let wad = iwad("MAP01", &lobby()).lump("DEHACKED", "Misc 0\nInitial Health = 50\nInitial Bullets = 7\n");
    let mut game = start(&patched(&wad, &["Misc 0\nInitial Health = 60\n"]), "MAP01", 2);
    assert_eq!((game.player().health, game.player().ammo[0]), (60, 7));
}
