//! Work that a frame is spared, and that must come to the same in the end.

use std::time::Duration;

use smelt_game::{Demo, SaveLabel};
use smelt_settings::Input;
use smelt_ui::{Request, SaveSlot};

use super::{Launch, Rig, TIC, painter};
use crate::SaveLocation;

#[test]
fn a_status_bar_that_is_kept_is_the_one_that_would_be_drawn() {
    const SIZE: [u32; 2] = [320, 200];
    let mut rig = Launch::map(1).start();
    let check = |rig: &mut Rig| {
        rig.frame_of(TIC, SIZE);
        let (kept, old) = (rig.picture(), std::mem::replace(&mut rig.painter, painter()));
        rig.frame_of(Duration::ZERO, SIZE);
        assert!(rig.picture() == kept, "at tic {}", rig.tic());
        rig.painter = old;
    };
    let key = |rig: &mut Rig, input| {
        rig.app.press(input);
        rig.app.release(input);
    };
    // The floor hurts in the first tic and in the 33rd, and the screen's red then fades.
    for (frames, input) in
        [(1, None), (2, Some(Input::Escape)), (2, Some(Input::Escape)), (30, None), (3, None)]
    {
        input.into_iter().for_each(|input| key(&mut rig, input));
        (0..frames).for_each(|_| rig.frame_of(TIC, SIZE));
        check(&mut rig);
    }
}

#[test]
fn a_recording_is_written_only_where_it_changes_and_is_always_a_demo() {
    let mut rig = Launch::map(1).with(|options| options.record = Some("run.lmp".into())).start();
    let written = |rig: &Rig| *rig.memory.bytes_written.lock().unwrap();
    let bytes_for_more = |rig: &mut Rig| {
        let before = written(rig);
        (0..20 * 17).for_each(|_| rig.app.step().unwrap());
        written(rig) - before
    };
    bytes_for_more(&mut rig);
    let (earlier, later) = (bytes_for_more(&mut rig), bytes_for_more(&mut rig));
    assert_eq!(earlier, later);

    rig.app.seek(100).unwrap();
    while rig.tic() < 17 * 7 {
        rig.app.step().unwrap();
    }
    let stored = rig.memory.bytes("run.lmp");
    assert_eq!(Some(&stored), rig.app.game().recording_without_hashes().as_ref());
    assert!(Demo::parse("run.lmp", &stored).is_ok());
}

#[test]
fn saves_that_a_thread_writes_arrive_in_order_and_before_the_end() {
    let launch = Launch::map(1).with(|options| options.saves = SaveLocation::Exactly("saves".into()));
    let mut rig = Launch { has_threads: true, ..launch }.start();
    for name in ["first", "second", "last"] {
        rig.ask(Request::Save { slot: SaveSlot::Quick, name: name.to_owned() });
    }
    rig.app.close().unwrap();
    assert_eq!(SaveLabel::read(&rig.memory.bytes("saves/quick.save")).unwrap().notes.description, "last");
}
