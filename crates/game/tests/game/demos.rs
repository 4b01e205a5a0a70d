//! Reading, recording and checking demos.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use smelt_author::Wad;
use smelt_defs::MapId;
use smelt_game::{Content, Demo, DemoFlags, Event, Game, Setup, Turning};
use smelt_sim::{Comp, Complevel, Multiplayer, PlayerId, Skill, TicCommand};

use crate::support::*;

static CONTENT: LazyLock<Arc<Content>> =
    LazyLock::new(|| load(&iwad("MAP01 MAP02 MAP03 MAP04 MAP05", &arena())));

const DOOM_19: [u8; 13] = [109, 3, 1, 2, 0, 0, 0, 0, 0, 1, 0, 0, 0];

/// A header in Boom's family, with its options zero but for `options`, by their place in the block.
fn boom_header(start: &[u8], options_len: usize, options: &[(usize, u8)]) -> Vec<u8> {
    let mut block = vec![0; options_len];
    options.iter().for_each(|&(place, value)| block[place] = value);
    [start, &[3, 1, 2, 0, 0], &block, &[1], &[0; 31]].concat()
}

fn setup_of(bytes: &[u8]) -> Setup {
    Demo::parse("test.lmp", bytes).unwrap().setup(&CONTENT, &DemoFlags::default())
}

fn playing(content: &Arc<Content>, bytes: &[u8]) -> Game {
    let mut game = Game::new(Arc::clone(content));
    game.play_demo(&Demo::parse("test.lmp", bytes).unwrap(), &DemoFlags::default()).unwrap();
    game
}

fn recording(setup: &Setup, turning: Turning) -> Game {
    let mut game = Game::new(Arc::clone(&CONTENT));
    game.start_recording(setup, turning).unwrap();
    game
}

#[test]
fn every_version_gives_its_complevel_and_its_tics() {
    let doom = |version| [&[version], &DOOM_19[1..]].concat();
    let extended = [b"\xffPR+UM\0\x01\x01\0\x08UMAPINFOMAP02\0\0\0".as_slice(), &DOOM_19].concat();
    let headers = [
        (vec![3, 1, 2, 1, 0, 0, 0], 0, 4),
        (doom(106), 1, 4),
        (doom(109), 2, 4),
        (doom(110), 6, 4),
        (doom(111), 2, 5),
        (boom_header(b"\xc8\x1dBoom\xe6\0", 256, &[]), 8, 4),
        (boom_header(b"\xc9\x1dBoom\xe6\0", 64, &[]), 8, 4),
        (boom_header(b"\xca\x1dBoom\xe6\x01", 64, &[]), 7, 4),
        (boom_header(b"\xca\x1dBoom\xe6\0", 64, &[]), 9, 4),
        (boom_header(b"\xcb\x1dBoom\xe6", 64, &[]), 10, 4),
        (boom_header(b"\xcb\x1dMBF\xe6\0\0", 64, &[]), 11, 4),
        (boom_header(b"\xd2\x1dMBF\xe6\0\0", 64, &[]), 13, 4),
        (boom_header(b"\xd6\x1dMBF\xe6\0\0", 64, &[]), 17, 5),
        (boom_header(b"\xdd\x1dMBF\xe6\0", 46, &[(20, 25)]), 21, 5),
        (extended, 2, 4),
    ];
    for (header, complevel, command_len) in headers {
        let game = playing(&CONTENT, &[header, vec![1; 3 * command_len], vec![0x80]].concat());
        let setup = game.setup().unwrap();
        assert_eq!(
            (setup.complevel.number(), setup.map, setup.skill),
            (complevel, MapId::new(1, 2), Skill::Hard)
        );
        assert_eq!(game.demo_length(), Some(3), "complevel {complevel}");
    }
}

#[test]
fn options_are_read_from_their_places() {
    let mbf = setup_of(&boom_header(
        b"\xcb\x1dMBF\xe6\0\0",
        64,
        &[(7, 1), (9, 1), (10, 1), (13, 2), (15, 2), (19, 64), (28, 1)],
    ));
    assert_eq!(
        (mbf.fast, mbf.respawn, mbf.options.demo_insurance, mbf.seed),
        (true, false, true, 0x0100_0002)
    );
    assert_eq!(
        (mbf.options.player_helpers, mbf.options.friend_distance, mbf.options[Comp::Vile]),
        (2, 64, true)
    );

    let early_mbf21 = setup_of(&boom_header(b"\xdd\x1dMBF\xe6\0", 44, &[(20, 23), (42, 1)])).options;
    let late_flags = [Comp::Soul, Comp::LedgeBlock, Comp::VoodooScroller, Comp::ReservedLineFlag];
    assert_eq!(late_flags.map(|comp| early_mbf21[comp]), [false, true, true, false]);
}

#[test]
fn a_second_player_makes_it_cooperative_and_an_empty_seat_is_not_the_console() {
    let setup = setup_of(&[109, 9, 0, 1, 0, 0, 0, 0, 3, 0, 1, 1, 0]);
    assert_eq!((setup.multiplayer, setup.console_player), (Multiplayer::Coop, PlayerId::Indigo));
    assert_eq!((setup.skill, setup.map), (Skill::Nightmare, MapId::FIRST));
}

#[test]
fn a_doom_19_demo_takes_the_flags_complevel_then_the_footers_then_the_iwads() {
    let complevel = |wad: Wad, bytes: &[u8], complevel| {
        let flags = DemoFlags { complevel, ..DemoFlags::default() };
        Demo::parse("test.lmp", bytes).unwrap().setup(&load(&wad), &flags).complevel.number()
    };
    let game = |maps| iwad(maps, &lobby());
    let with_footer = recording(&setup(&CONTENT, "MAP01", 4), Turning::Coarse).recording().unwrap();
    assert_eq!(complevel(game("MAP01"), &with_footer, Complevel::new(3)), 3);
    assert_eq!(complevel(game("MAP01"), &with_footer, None), 4);
    assert_eq!(complevel(game("MAP01"), &DOOM_19, None), 2);
    assert_eq!(complevel(game("MAP01").lump("CAMO1", [0]), &DOOM_19, None), 4);
    assert_eq!(complevel(game("E1M1 E3M1"), &DOOM_19, None), 2);
    assert_eq!(complevel(game("E1M1 E3M1").lump("COMPLVL", "vanilla"), &DOOM_19, None), 2);
    assert_eq!(complevel(game("E1M1 E4M1"), &DOOM_19, None), 3);
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    let refusals: [(&[u8], &str); 7] = [
        (b"", "it is empty"),
        (&[150; 20], "its demo version, 150, is not one that Smelt plays"),
        (b"FORM\0\0\0\0ZDEM", "it is in ZDoom's format, which Smelt does not play"),
        (b"\xff\x1dDSDA\xe6\x02", "it is in dsda-doom's -dsdademo format, which Smelt does not play"),
        (b"\0\x01rubbish", "it is not a demo"),
        (&DOOM_19[..12], "its header is cut short"),
        (&[109, 3, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], "it has no players"),
    ];
    for (bytes, cause) in refusals {
        assert_eq!(Demo::parse("bad\x1b.lmp", bytes).unwrap_err().to_string(), format!("bad?.lmp: {cause}"));
    }
}

#[test]
fn a_demo_that_is_cut_short_plays_its_whole_tics_and_then_stands() {
    let mut game = playing(&CONTENT, &[&DOOM_19[..], &[0; 11]].concat());
    game.hold(IDLE, 3);
    assert_eq!((game.tic(), game.is_demo_over(), game.events().pop()), (2, true, Some(Event::DemoEnded)));
}

#[test]
fn a_recording_starts_with_the_header_that_other_ports_expect() {
    let mut game = recording(&setup(&CONTENT, "MAP02", 2), Turning::Coarse);
    game.hold(TicCommand { forward: i8::MIN, side: 3, turn: 0x2f0, ..USE }, 1);
    assert!(game.recording().unwrap().starts_with(&[&DOOM_19[..], &[0x81, 3, 3, 2, 0x80], b"PWAD"].concat()));
}

#[test]
fn slow_turns_add_up_in_a_coarse_recording() {
    let mut game = recording(&setup(&CONTENT, "MAP01", 21), Turning::Coarse);
    game.hold(TicCommand { turn: 16, ..IDLE }, 32);
    assert_eq!(game.world().unwrap().body(PlayerId::Green).angle.0, 512 << 16);
}

#[test]
fn what_no_header_can_hold_is_not_recorded() {
    let mut setup = setup(&CONTENT, "MAP01", 9);
    setup.options.intended_ceiling_specials = true;
    let mut game = recording(&setup, Turning::Coarse);
    assert!(!game.setup().unwrap().options.intended_ceiling_specials);
    let error = game.start_recording(&Setup { pistol_start: true, ..setup }, Turning::Coarse).unwrap_err();
    assert_eq!(error.to_string(), "cannot record a demo: no demo format can hold -pistolstart");
}

#[test]
fn starting_another_game_hands_over_the_recording() {
    let mut game = recording(&setup(&CONTENT, "MAP01", 9), Turning::Coarse);
    game.hold(RUN, 5);
    let bytes = game.recording().unwrap();
    game.start_title();
    assert!(game.events().contains(&Event::RecordingEnded(bytes)) && !game.is_recording());
}

#[test]
fn the_footer_names_a_different_file_and_the_first_second_that_differs() {
    let wad = iwad("MAP01", &lobby());
    let mut game = Game::new(patched(&wad, &["Ammo 0\nMax ammo = 100\n"]));
    game.start_recording(&setup(&CONTENT, "MAP01", 9), Turning::Coarse).unwrap();
    game.hold(IDLE, 80);
    game.hold(FIRE, 80);
    let bytes = game.recording().unwrap();
    let demo = Demo::parse("test.lmp", &bytes).unwrap();
    let footer = demo.footer().unwrap();
    assert_eq!(
        (footer.iwad.as_deref(), &footer.patches[..]),
        (Some("test.wad"), &["test.deh".to_owned()][..])
    );
    assert_eq!(footer.difference(game.content()), None);

    let slower_pistol = patched(&wad, &["Frame 13\nDuration = 9\n"]);
    assert!(footer.difference(&slower_pistol).unwrap().contains("another version of test.deh"));
    let mut game = playing(&slower_pistol, &bytes);
    game.seek(160).unwrap();
    let desyncs: Vec<_> =
        game.events().into_iter().filter(|event| matches!(event, Event::Desync { .. })).collect();
    assert_eq!(desyncs, [Event::Desync { second: 3 }]);
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_recording_plays_back_as_it_was_played(
        complevel in prop::sample::select(&[1, 2, 3, 4, 6, 7, 8, 9, 11, 13, 17, 21][..]),
        (fine, solo_net, fast, seed) in any::<(bool, bool, bool, u32)>(),
        commands in any_play(),
    ) {
        let multiplayer = if solo_net { Multiplayer::Coop } else { Multiplayer::Off };
        let setup = Setup { multiplayer, fast, seed, ..setup(&CONTENT, "MAP01", complevel) };
        let mut game = recording(&setup, if fine { Turning::Fine } else { Turning::Coarse });
        prop_assert_eq!(game.setup().map(|setup| (setup.complevel.number(), setup.multiplayer)), Some((complevel, multiplayer)));
        let played = game.states(&commands);

        let mut replay = playing(&CONTENT, &game.recording().unwrap());
        prop_assert_eq!(replay.states(&vec![IDLE; commands.len()]), played);
        let desynced = replay.events().iter().any(|event| matches!(event, Event::Desync { .. }));
        prop_assert!(replay.is_demo_over() && !desynced);
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_damaged_demo_is_played_or_refused(
        complevel in any_complevel(),
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..12),
        end in any::<prop::sample::Index>(),
    ) {
        let mut game = recording(&setup(&CONTENT, "MAP01", complevel), Turning::Coarse);
        game.hold(RUN, 10);
        let mut bytes = game.recording().unwrap();
        changes.iter().for_each(|(place, value)| *place.get_mut(&mut bytes) = *value);
        bytes.truncate(end.index(2 * bytes.len()));

        let outcome = Demo::parse("test.lmp", &bytes).map_err(Into::into).and_then(|demo| game.play_demo(&demo, &DemoFlags::default()));
        match outcome.and_then(|()| game.seek(u32::MAX)) {
            Ok(()) => prop_assert!(game.is_demo_over()),
            Err(error) => prop_assert!(error.to_string().starts_with("test."), "{}", error),
        }
    }
}
