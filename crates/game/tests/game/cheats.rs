//! Typed codes.

use smelt_defs::{Ammo, Weapon};
use smelt_game::{Event, Game, Music, Turning};
use smelt_sim::{Key, Keys, Power};

use crate::support::*;

fn game() -> Game {
    start(&load(&iwad("MAP01 MAP07", &arena()).lump("D_STALKS", [0])), "MAP01", 21)
}

#[test]
fn a_code_works_in_any_case_after_any_other_letters() {
    let mut game = game();
    game.type_text("wwidiIDdqd");
    assert!(game.player().cheats.god);
    assert_eq!(game.events(), [Event::Message("Degreelessness Mode On".into())]);
    game.type_text("iddqdidspispopd");
    assert!(!game.player().cheats.god && game.player().cheats.no_clip);
}

#[test]
fn idfa_gives_only_the_weapons_that_the_game_has_and_idkfa_adds_keys() {
    let mut game = start(&load(&iwad("E1M1", &lobby())), "E1M1", 2);
    game.type_text("idfa");
    assert_eq!(game.player().weapons, [true, true, true, true, true, false, false, true, false]);
    assert_eq!((game.player().armor, game.player().keys), (200, Keys::default()));
    game.type_text("idkfa");
    assert_eq!(game.player().keys, Keys::ALL);
}

#[test]
fn booms_codes_toggle_one_thing_each() {
    let mut game = game();
    game.type_text("tntkeyrs tntweap7 tntammo4 idbeholdi");
    let player = game.player();
    assert!(
        player.keys.has(Key::RedSkull)
            && player.weapons[Weapon::Bfg]
            && player.has_power(Power::Invisibility)
    );
    assert_eq!(player.ammo[Ammo::Cells], 300);

    game.type_text("tntkeyrs tntweap7 tntammo4 idbeholdi");
    game.hold(IDLE, 1);
    let player = game.player();
    assert!(
        !player.keys.has(Key::RedSkull)
            && !player.weapons[Weapon::Bfg]
            && !player.has_power(Power::Invisibility)
    );
    assert_eq!(player.ammo[Ammo::Cells], 0);
}

#[test]
fn idclev_warps_to_a_map_that_exists_and_otherwise_says_why_not() {
    let mut game = game();
    game.type_text("idclev09");
    assert!(matches!(&game.events()[..], [Event::Message(message)] if message.contains("MAP09")));
    game.type_text("idclev07");
    assert_eq!((game.place().as_str(), game.wipes()), ("MAP07", 1));
}

#[test]
fn idmus_changes_the_song() {
    let mut game = game();
    game.type_text("idmus02");
    assert!(game.events().contains(&Event::Music(Music { lump: "D_STALKS".into(), looping: true })));
    game.type_text("idmus99");
    assert_eq!(game.events(), [Event::Message("IMPOSSIBLE SELECTION".into())]);
}

#[test]
fn a_patch_can_change_a_code() {
    let mut game = start(&patched(&iwad("MAP01", &lobby()), &["Cheat 0\nGod mode = mercy\n"]), "MAP01", 2);
    game.type_text("iddqd");
    assert!(!game.player().cheats.god);
    game.type_text("mercy");
    assert!(game.player().cheats.god);
}

#[test]
fn a_recording_allows_only_cheats_that_change_nothing() {
    let mut game = game();
    game.start_recording(&setup(game.content(), "MAP01", 21), Turning::Coarse).unwrap();
    game.events();
    game.type_text("iddqd idclev07 iddt");
    assert_eq!(game.events(), [Event::RevealMap]);
}

#[test]
fn tntcomp_switches_dooms_bugs_on_and_off_and_rewinding_undoes_it() {
    for complevel in [9, 11, 21] {
        let mut game = start(&load(&iwad("MAP01", &arena())), "MAP01", complevel);
        let has_bug = |game: &Game| game.world().unwrap().compat.mortal_gods;
        game.set_rewind_budget(1 << 20);
        for (message, on) in [("Compatibility Mode On", true), ("Compatibility Mode Off", false)] {
            game.hold(FIRE, 10);
            let before = (game.state(), game.events());
            game.type_text("tntcomp");
            assert_eq!((game.state(), game.events()), (before.0, vec![Event::Message(message.into())]));
            assert_eq!(has_bug(&game), on);
        }
        for (tic, on) in [(15, true), (5, false)] {
            game.seek(tic).unwrap();
            assert_eq!(has_bug(&game), on);
        }
    }
}
