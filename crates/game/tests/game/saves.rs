//! Saving, loading and refusing.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use smelt_author::Wad;
use smelt_game::{Content, Game, SaveError, SaveLabel, SaveNotes, Setup, Thumbnail};
use smelt_sim::{Multiplayer, Skill, TicCommand};

use crate::support::*;

static WAD: LazyLock<Wad> = LazyLock::new(|| iwad("MAP01 MAP05 MAP06 MAP07 MAP08 MAP09 MAP10", &arena()));
static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| load(&WAD));

/// The magic number, the version and the checksum.
pub(crate) const HEADER_LEN: usize = 16;

pub(crate) fn save(game: &Game) -> Vec<u8> {
    game.save(SaveNotes::default()).unwrap()
}

/// A game with monsters awake and both movers running.
pub(crate) fn busy_game() -> Game {
    let mut game = start(&CONTENT, "MAP01", 21);
    game.hold(TicCommand { side: 40, ..IDLE }, 10);
    game.hold(TicCommand { side: -40, ..FIRE }, 50);
    game
}

pub(crate) fn with_body(save: &[u8], body: &[u8]) -> Vec<u8> {
    [&save[..HEADER_LEN - 4], &crc32fast::hash(body).to_le_bytes(), body].concat()
}

#[test]
fn the_label_is_read_without_any_files_loaded() {
    let thumbnail = Some(Thumbnail { width: 2, height: 1, rgba: vec![7; 8] });
    let notes = SaveNotes { description: "before the \"lift\" é".into(), thumbnail, automap: vec![1, 2] };
    let label = SaveLabel::read(&busy_game().save(notes.clone()).unwrap()).unwrap();
    assert_eq!(
        (label.notes, label.map, label.skill, label.level_time),
        (notes, "MAP01".into(), Skill::Hard, 60)
    );
    assert_eq!(label.files[0].name, "test.wad");
}

#[test]
fn a_refusal_names_the_difference_and_leaves_the_game_running() {
    let mut game = busy_game();
    let good = save(&game);
    let with_mod = stacked(&[("test.wad", &WAD), ("mod.wad", &Wad::pwad().lump("X", [1]))]);
    let refusals = [
        (b"a text file of some length".to_vec(), "it is not a Smelt save"),
        (Vec::new(), "it is damaged: it is cut short"),
        (good[..good.len() - 1].to_vec(), "it is damaged: it is cut short or altered"),
        ([&good[..8], &[3, 0, 0, 0]].concat(), "it is from a newer Smelt: its format is version 3"),
        (save(&start(&with_mod, "MAP01", 21)), "it was made with mod.wad, which is not loaded"),
    ];
    for (bytes, expected) in refusals {
        game.events();
        let error = game.load(&bytes).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
        assert_eq!((save(&game), game.events()), (good.clone(), Vec::new()));
    }
}

#[test]
fn loading_wipes_and_gives_the_player_control() {
    let mut game = Game::new(Arc::clone(&CONTENT));
    game.load(&save(&busy_game())).unwrap();
    assert_eq!((game.wipes(), game.is_live(), game.state()), (1, true, busy_game().state()));
}

#[test]
fn a_label_says_whether_it_fits_the_loaded_files() {
    let label = SaveLabel::read(&save(&busy_game())).unwrap();
    let with_mod = stacked(&[("test.wad", &WAD), ("mod.wad", &Wad::pwad().lump("X", [1]))]);
    assert_eq!((label.check_files(&CONTENT), &label.files), (Ok(()), &CONTENT.files()));
    assert_eq!(label.check_files(&with_mod).unwrap_err().to_string(), "it was made without mod.wad");
}

proptest! {
    #![proptest_config(cases(32))]

    #[test]
    fn saving_at_any_tic_and_loading_plays_on_the_same(
        complevel in any_complevel(),
        multiplayer in prop::sample::select(&[Multiplayer::Off, Multiplayer::Coop, Multiplayer::AltDeathmatch][..]),
        commands in any_play(),
        moment in any::<prop::sample::Index>(),
    ) {
        let (before, after) = commands.split_at(moment.index(commands.len()));
        let mut game = start_with(&CONTENT, Setup { multiplayer, ..setup(&CONTENT, "MAP05", complevel) });
        game.states(before);
        let mut loaded = Game::new(Arc::clone(&CONTENT));
        loaded.load(&save(&game)).unwrap();
        prop_assert_eq!(loaded.states(after), game.states(after));
        prop_assert_eq!(loaded.levelstat(), game.levelstat());
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn any_changed_or_missing_byte_is_noticed(place in any::<prop::sample::Index>(), change in 1..=u8::MAX) {
        static SAVE: LazyLock<Vec<u8>> = LazyLock::new(|| save(&busy_game()));
        let mut game = Game::new(Arc::clone(&CONTENT));
        let mut bytes = SAVE.clone();
        prop_assert!(matches!(game.load(&bytes[..place.index(bytes.len())]), Err(SaveError::Damaged(_))));
        *place.get_mut(&mut bytes) ^= change;
        prop_assert!(game.load(&bytes).is_err());
    }
}
