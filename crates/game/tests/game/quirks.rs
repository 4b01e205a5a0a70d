//! Whose rules a game is played by, and how that reaches footers and saves. `smelt-exactness` plays the rules themselves.

use std::sync::Arc;

use smelt_game::{Content, Demo, DemoFlags, Game, SaveNotes, Turning};
use smelt_sim::{DsdaVersion, Overflows, QuirkFlag, Quirks};

use crate::support::*;

fn quirks(game: &Game) -> Quirks {
    game.world().unwrap().level.quirks
}

fn game_with(content: &Arc<Content>, flags: &[QuirkFlag]) -> Game {
    let mut game = Game::new(Arc::clone(content));
    game.set_quirk_flags(flags);
    game
}

#[test]
fn a_recording_and_a_save_keep_the_quirks_that_they_were_made_with() {
    let content = load(&iwad("MAP01", &lobby()));
    let old = QuirkFlag::Dsda(DsdaVersion::parse("0.28.1").unwrap());
    let flags = [
        QuirkFlag::ChainEpisodes,
        QuirkFlag::Spechit(0x84f9_68e8),
        QuirkFlag::Overflow(Overflows::DONUT, true),
    ];
    for flags in [&flags[..], &[old], &[]] {
        let mut game = game_with(&content, flags);
        game.start_recording(&setup(&content, "MAP01", 2), Turning::Coarse).unwrap();
        let made = quirks(&game);
        assert_eq!(made, Quirks::default().with(flags));

        let mut later = game_with(&content, &[]);
        later
            .play_demo(&Demo::parse("a.lmp", &game.recording().unwrap()).unwrap(), &DemoFlags::default())
            .unwrap();
        assert_eq!((quirks(&later).dsda(), quirks(&later).flags()), (made.dsda(), made.flags()));
        later.load(&game.save(SaveNotes::default()).unwrap()).unwrap();
        assert_eq!(quirks(&later), made);
    }
}

#[test]
fn a_flag_comes_before_the_footer() {
    let content = load(&iwad("MAP01", &lobby()));
    let mut game = game_with(&content, &[QuirkFlag::Spechit(1), QuirkFlag::ChainEpisodes]);
    game.start_recording(&setup(&content, "MAP01", 2), Turning::Coarse).unwrap();
    let demo = Demo::parse("a.lmp", &game.recording().unwrap()).unwrap();
    assert_eq!(
        demo.quirks(&[QuirkFlag::Spechit(2)]).flags(),
        [QuirkFlag::ChainEpisodes, QuirkFlag::Spechit(2)]
    );
}

#[test]
fn chained_episodes_go_on_with_a_pistol_until_the_last() {
    let content = load(&iwad("E1M1 E1M8 E2M1 E3M1 E3M8 E4M1", &lobby()));
    let after = |map, complevel| {
        let mut game = game_with(&content, &[QuirkFlag::ChainEpisodes]);
        game.start(setup(&content, map, complevel)).unwrap();
        game.type_text("idfa");
        game.exit();
        (game.skip_intermission(), game.player().armor)
    };
    assert_eq!([after("E1M8", 2), after("E3M8", 3)], [("E2M1".into(), 0), ("E4M1".into(), 0)]);
    assert_eq!(after("E3M8", 2).0, "story");
}

#[test]
fn a_map_starts_with_song_zero_except_by_the_old_rules() {
    let content = load(&iwad("MAP01", &lobby()).lump("D_ZERO", [0]).lump("MUSINFO", "MAP01\n0 D_ZERO\n"));
    let song = |flags: &[QuirkFlag]| {
        let mut game = game_with(&content, flags);
        game.start(setup(&content, "MAP01", 21)).unwrap();
        game.music().unwrap().lump.to_string()
    };
    assert_eq!([song(&[]), song(&[QuirkFlag::Dsda(DsdaVersion::OLDEST)])], ["D_ZERO", "D_RUNNIN"]);
}
