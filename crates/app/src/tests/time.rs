//! Rewinding, recording, and what drawing may not change.

use smelt_game::SaveNotes;
use smelt_settings::Input;
use smelt_sim::{Complevel, PlayerId};
use smelt_units::{Angle, Fixed, Point};

use super::{Launch, SIZE, painter};
use crate::Pace;

#[test]
fn a_lost_device_costs_neither_the_game_nor_its_recording_nor_a_save() {
    let recording = |options: &mut crate::Options| {
        (options.record, options.rules.complevel) = (Some("run".into()), Some(Complevel::DOOM_19));
    };
    let [mut steady, mut lost] = [(); 2].map(|()| Launch::map(1).with(recording).start());
    for rig in [&mut steady, &mut lost] {
        rig.app.press(Input::ArrowLeft);
        rig.frames(10);
    }
    lost.painter.gpu().device.destroy();
    lost.tap(Input::F6);
    lost.frames(4);
    assert!(lost.painter.frame().read(lost.painter.gpu()).is_err() && lost.painter.gpu().is_lost());
    assert!(lost.memory.bytes("saves/test/quick.save").starts_with(b"SMELTSAV"));
    lost.painter = painter();
    lost.frames(5);
    steady.tap(Input::F6);
    steady.frames(9);
    assert_eq!(lost.picture(), steady.picture());
    let [want, got] = [steady, lost].map(|mut rig| {
        rig.app.close().unwrap();
        rig.memory.bytes("run.lmp")
    });
    assert_eq!(got, want);
}

#[test]
fn holding_the_rewind_key_runs_time_backwards() {
    let mut rig = Launch::map(1).start();
    rig.app.press(Input::ArrowLeft);
    rig.frames(40);
    let (tic, line) = (rig.tic(), rig.app.game().trace_line().to_string());
    rig.frames(60);
    rig.app.press(Input::Backspace);
    rig.frames(30);
    assert_eq!((rig.tic(), rig.app.game().trace_line().to_string()), (tic, line));
    rig.app.release(Input::Backspace);
    rig.frames(1);
    assert_eq!(rig.tic(), tic + 1);
}

#[test]
fn drawing_changes_the_seats_automap_and_nothing_in_the_game() {
    let [mut drawn, mut undrawn] =
        [(); 2].map(|()| Launch::map(1).with(|options| options.pace = Pace::Stepped).start());
    for _ in 0..5 {
        [&mut drawn, &mut undrawn].into_iter().for_each(|rig| rig.app.step().unwrap());
        drawn.app.draw(&mut drawn.painter, SIZE, Fixed::ONE).unwrap();
    }
    assert_eq!(drawn.app.game().save(SaveNotes::default()), undrawn.app.game().save(SaveNotes::default()));
    assert_ne!(drawn.app.seats.first.ui.automap_notes(), undrawn.app.seats.first.ui.automap_notes());
}

#[test]
fn an_editors_start_place_holds_after_a_death_and_only_on_its_map() {
    let place = (Point::from_ints(90, 40), Angle::ZERO);
    let mut rig = Launch::map(2).with(|options| options.start_place = Some(place)).start();
    let position = |rig: &super::Rig| rig.app.game().world().unwrap().body(PlayerId::Green).position;
    rig.frames(1);
    assert_eq!(position(&rig), place.0);
    rig.die();
    rig.use_until(|rig| rig.player().health > 0);
    assert_eq!(position(&rig), place.0);
    rig.finish_map();
    assert_eq!(position(&rig), Point::from_ints(80, 64));

    let outside =
        Launch::map(2).with(|options| options.start_place = Some((Point::from_ints(900, 40), Angle::ZERO)));
    assert!(outside.try_start().err().unwrap().to_string().contains("outside"));
}
