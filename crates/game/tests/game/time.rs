//! Rewinding, seeking and taking over.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use smelt_game::{Content, Demo, DemoFlags, Event, Game, Turning};
use smelt_sim::TicCommand;

use crate::support::*;

static CONTENT: LazyLock<Arc<Content>> =
    LazyLock::new(|| load(&iwad("MAP01 MAP02 MAP03 MAP04 MAP05", &arena())));

const AMPLE: usize = 1 << 24;
const CIRCLE: TicCommand = TicCommand { turn: 0x300, ..RUN };

fn rewindable(budget: usize) -> Game {
    let mut game = Game::new(Arc::clone(&CONTENT));
    game.set_rewind_budget(budget);
    game
}

fn recorded(complevel: u8, commands: &[TicCommand]) -> (Demo, Vec<String>) {
    let mut game = rewindable(0);
    game.start_recording(&setup(&CONTENT, "MAP01", complevel), Turning::Coarse).unwrap();
    let states = [vec![game.state()], game.states(commands)].concat();
    (Demo::parse("test.lmp", &game.recording().unwrap()).unwrap(), states)
}

#[test]
fn two_minutes_of_play_run_backwards_through_every_tic_on_a_small_budget() {
    let mut game = rewindable(64 << 10);
    game.start(setup(&CONTENT, "MAP01", 21)).unwrap();
    game.exit();
    let mut states = game.states(&[[CIRCLE; 34].as_slice(), &[FIRE]].concat().repeat(120));
    while let Some(state) = states.pop() {
        assert_eq!(game.state(), state);
        game.rewind(1).unwrap();
    }
}

#[test]
fn playing_after_a_rewind_drops_what_was_rewound_over_from_the_recording_too() {
    let mut game = rewindable(AMPLE);
    game.start_recording(&setup(&CONTENT, "MAP01", 9), Turning::Coarse).unwrap();
    game.hold(CIRCLE, 50);
    game.hold(FIRE, 100);
    game.rewind(100).unwrap();
    assert!(game.events().contains(&Event::Jumped));
    game.hold(RUN, 60);
    game.seek(0).unwrap();
    game.seek(u32::MAX).unwrap();

    let mut straight = rewindable(0);
    straight.start_recording(&setup(&CONTENT, "MAP01", 9), Turning::Coarse).unwrap();
    straight.hold(CIRCLE, 50);
    straight.hold(RUN, 60);
    straight.note_aid(smelt_game::Aid::Rewind);
    assert_eq!(game.recording(), straight.recording());
}

#[test]
fn cheats_are_undone_and_replayed() {
    let mut game = rewindable(AMPLE);
    game.start(setup(&CONTENT, "MAP01", 2)).unwrap();
    game.hold(IDLE, 40);
    game.type_text("iddqd");
    game.hold(IDLE, 20);
    for (tic, god) in [(59, true), (39, false), (40, true), (60, true)] {
        game.seek(tic).unwrap();
        assert_eq!(game.player().cheats.god, god, "at tic {tic}");
    }
}

#[test]
fn without_a_budget_time_only_runs_forwards() {
    let mut game = start(&CONTENT, "MAP01", 2);
    game.hold(IDLE, 40);
    game.rewind(10).unwrap();
    assert_eq!(game.tic(), 40);
}

#[test]
fn a_demo_that_is_taken_over_is_recorded_up_to_there_and_on_from_there() {
    let (demo, _) = recorded(11, &[CIRCLE; 100]);
    let mut game = rewindable(AMPLE);
    game.play_demo(&demo, &DemoFlags::default()).unwrap();
    game.record(Turning::Coarse).unwrap();
    game.hold(FIRE, 60);
    game.take_over();
    game.hold(FIRE, 60);

    let (_, expected) = recorded(11, &[[CIRCLE; 60], [FIRE; 60]].concat());
    game.play_demo(&Demo::parse("joined.lmp", &game.recording().unwrap()).unwrap(), &DemoFlags::default())
        .unwrap();
    assert_eq!(game.states(&[IDLE; 120]), expected[1..]);
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn after_any_seek_a_demo_plays_as_it_does_straight_through(
        complevel in any_complevel(),
        budget in prop::sample::select(&[1, 8 << 10, AMPLE][..]),
        commands in any_play(),
        targets in prop::collection::vec(any::<prop::sample::Index>(), 8),
    ) {
        let (demo, states) = recorded(complevel, &commands);
        let mut game = rewindable(budget);
        game.play_demo(&demo, &DemoFlags::default()).unwrap();
        for target in targets {
            let tic = target.index(states.len() - 5);
            game.seek(tic as u32).unwrap();
            prop_assert_eq!(&[vec![game.state()], game.states(&[IDLE; 5])].concat(), &states[tic..=tic + 5]);
        }
    }
}
