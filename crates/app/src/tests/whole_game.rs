//! A game played by keys alone, as a front end would pass them on.

use std::sync::Arc;

use smelt_game::{SaveLabel, Screen};
use smelt_settings::Input::{self, ArrowLeft, Enter, Escape};

use super::{Launch, Rig};

fn keys(rig: &mut Rig, inputs: &[Input]) {
    inputs.iter().for_each(|&input| rig.tap(input));
}

#[test]
fn a_game_goes_from_the_title_through_a_map_to_a_save_that_another_run_loads() {
    let memory = Arc::default();
    let launch = || {
        let launch = Launch::title().wipe("melt").keeping(&memory);
        launch.with(|options| options.settings_file = Some("settings.toml".into())).start()
    };
    let mut rig = launch();
    assert!(rig.app.game().is_on_title());
    keys(&mut rig, &[Escape, Enter, Enter]);
    assert!(rig.is_wiping());
    rig.finish_wipe();
    assert_eq!(rig.map(), 1);

    rig.use_until(|rig| matches!(rig.app.game().screen(), Screen::Intermission(_)));
    rig.finish_map();
    rig.finish_wipe();
    keys(&mut rig, &[ArrowLeft, ArrowLeft, Input::CapsLock, Input::F2, Enter]);
    "Mine".chars().for_each(|letter| rig.app.type_char(letter));
    rig.app.press(Enter);
    rig.frames(1);
    let (saved, automap) = (rig.state(), rig.app.seats.first.ui.automap_notes());
    keys(&mut rig, &[Input::F10, Enter]);
    assert!(rig.app.is_finished());
    rig.app.close().unwrap();

    let folder = ["1", "auto-map01", "auto"].map(|name| format!("saves/test/{name}.save"));
    assert_eq!(memory.names(), [&folder[..], &["settings.toml".to_owned()]].concat());
    assert!(String::from_utf8(memory.bytes("settings.toml")).unwrap().contains("\nalways_run = false"));
    let label = SaveLabel::read(&memory.bytes(&folder[0])).unwrap();
    assert_eq!(label.notes.description, "Mine");
    assert!(label.notes.thumbnail.unwrap().rgba.as_chunks::<4>().0.iter().any(|pixel| pixel[..3] != [0; 3]));

    let mut rig = launch();
    keys(&mut rig, &[Input::F3, Enter]);
    assert_eq!((rig.state(), rig.app.seats.first.ui.automap_notes()), (saved, automap));
    rig.finish_wipe();
    assert!(rig.app.game().is_live() && rig.map() == 2);
}
