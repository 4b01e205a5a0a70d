//! Coming back to a game: Continue, the save after a death, and what carries over.

use smelt_author::Wad;
use smelt_settings::Input::{self, *};
use smelt_ui::{Request, SaveSlot};

use super::{Launch, Rig, SIZE, TIC, room};
use crate::Start;

/// With a quicksave of MAP02 as the latest save, and the game's state in it.
fn saved_on_map_2() -> (Rig, String) {
    let mut rig = Launch::map(1).start();
    rig.finish_map();
    rig.app.press(KeyS);
    rig.frames(3);
    rig.app.release(KeyS);
    rig.tap(F6);
    let state = rig.state();
    rig.frames(2);
    (rig, state)
}

fn choose(rig: &mut Rig, keys: &[Input]) {
    keys.iter().for_each(|&key| rig.tap(key));
}

#[test]
fn continue_heads_the_menu_only_when_there_is_a_save() {
    let (earlier, state) = saved_on_map_2();
    let mut rig = Launch::title().keeping(&earlier.memory).start();
    choose(&mut rig, &[Escape, Enter]);
    assert_eq!(rig.state(), state);

    let mut rig = Launch::title().start();
    choose(&mut rig, &[Escape, Enter, Enter]);
    assert_eq!(rig.map(), 1);
}

#[test]
fn continue_does_not_throw_away_a_game_that_is_under_way() {
    let (mut rig, _) = saved_on_map_2();
    let tic = rig.tic();
    choose(&mut rig, &[Escape, Enter]);
    assert!(!rig.app.is_menu_open() && rig.tic() >= tic);
}

#[test]
fn a_mod_with_a_save_starts_on_continue() {
    let offering = || Launch::map(1).with(|options| options.offers_continue = true);
    assert!(offering().start().app.game().is_live());
    let (earlier, state) = saved_on_map_2();
    let mut rig = offering().keeping(&earlier.memory).start();
    assert!(rig.app.game().is_on_title());
    rig.tap(PadSouth);
    assert_eq!(rig.state(), state);
}

#[test]
fn after_a_death_use_loads_the_maps_latest_save_again_and_again() {
    let (earlier, state) = saved_on_map_2();
    let loading = Launch::title().with(|options| options.start = Start::Save("quick".into()));
    let loaded = loading.keeping(&earlier.memory).start();
    for mut rig in [earlier, loaded] {
        for _ in 0..2 {
            rig.die();
            rig.tap(Space);
            assert_eq!(rig.state(), state);
        }
    }
}

#[test]
fn a_death_starts_the_map_again_where_there_is_no_save_to_go_back_to() {
    let recording = Launch::map(1).with(|options| options.record = Some("run".into()));
    let co_op = Launch::map(1).with(|options| options.rules.solo_net = true);
    let spoilers: [(_, fn(&mut Rig)); 6] = [
        (recording, |_| ()),
        (co_op, |_| ()),
        (Launch::map(1).settings("load_after_death = false"), |_| ()),
        (Launch::map(1).settings("autosave = false"), Rig::finish_map),
        (Launch::map(1), |rig| rig.ask(Request::Delete(SaveSlot::Quick))),
        (Launch::map(1), |rig| {
            rig.die();
            rig.tap(F6);
        }),
    ];
    for (case, (launch, spoil)) in spoilers.into_iter().enumerate() {
        let mut rig = launch.start();
        rig.frames(3);
        choose(&mut rig, &[F6, KeyK]);
        spoil(&mut rig);
        rig.die();
        let tic = rig.tic();
        rig.use_until(|rig| rig.player().health > 0);
        assert!(rig.tic() > tic, "case {case} loaded a save");
    }
}

#[test]
fn a_pickup_leaves_the_weapon_in_hand_if_asked_but_never_in_a_recording() {
    for (setting, records, switches) in [(true, false, true), (false, false, false), (false, true, true)] {
        let mut plan = room();
        plan.thing(2001, (24, 64));
        let launch =
            Launch { wads: vec![Wad::pwad().map("MAP01", &plan).archive("gun.wad")], ..Launch::map(1) };
        let launch = launch.with(|options| options.record = records.then(|| "run".into()));
        let mut rig = launch.settings(&format!("switch_on_pickup = {setting}")).start();
        let in_hand = |rig: &Rig| rig.player().ready_weapon;
        let pistol = in_hand(&rig);
        rig.app.press(KeyS);
        (0..20).for_each(|_| rig.frame_of(TIC * 3, SIZE));
        assert_eq!(rig.player().weapons.iter().filter(|&&owned| owned).count(), 3);
        assert_eq!(in_hand(&rig) != pistol, switches);

        let (tic, state) = (rig.tic(), rig.state());
        [1, tic].into_iter().for_each(|tic| rig.app.seek(tic).unwrap());
        assert_eq!(rig.state(), state, "a replay goes the same way");
    }
}

#[test]
fn a_notice_melts_away_with_the_picture_that_has_it() {
    let mut rig = Launch::map(1).wipe("melt").start();
    rig.finish_wipe();
    choose(&mut rig, &[F6, KeyK]);
    assert_eq!(rig.notice(), "Game saved");
    choose(&mut rig, &[F9, KeyK]);
    assert!(rig.is_wiping() && rig.notice().is_empty());
}
