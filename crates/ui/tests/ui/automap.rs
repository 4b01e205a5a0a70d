//! The automap's keys and pictures.

use smelt_settings::Input::*;
use smelt_sim::TicCommand;
use smelt_ui::{Request, UiEvent};
use smelt_units::LineId;

use crate::rig::Rig;

/// With the map open, and every line seen.
fn explored() -> Rig {
    let mut rig = Rig::playing();
    for line in 0..rig.game.world().unwrap().lines.len() {
        rig.game.mark_seen(LineId(line as u32));
    }
    rig.press(&[Tab]);
    rig
}

/// What is drawn once the notices have gone.
fn settled(rig: &mut Rig) -> smelt_render::Canvas {
    rig.pass_time(5000);
    rig.canvas()
}

#[test]
fn it_shows_what_was_seen_with_key_doors_and_exits_in_colour() {
    let mut rig = explored();
    rig.press(&[Digit0]);
    rig.assert_shows("automap-whole");
}

#[test]
fn the_cheat_shows_every_line_then_every_thing_then_nothing() {
    let mut rig = Rig::playing();
    rig.press(&[Tab]);
    let unexplored = rig.canvas();
    rig.type_text("iddt");
    assert_ne!(rig.canvas(), unexplored);
    rig.type_text("iddt");
    rig.assert_shows("automap-cheat");
    rig.type_text("iddt");
    assert_eq!(rig.canvas(), unexplored);
}

#[test]
fn it_rotates_zooms_and_lies_over_the_view_with_its_grid_and_marks() {
    let mut rig = Rig { size: [854, 480], ..explored() };
    assert_eq!(rig.ui.view_height(&rig.game, &rig.settings, rig.size), None);
    rig.press(&[KeyM, KeyR, KeyO, KeyG]);
    assert_eq!(rig.requests(), vec![Request::SettingsChanged; 3]);
    assert_eq!(rig.ui.view_height(&rig.game, &rig.settings, rig.size), Some(480));
    (0..20).for_each(|_| rig.tick(TicCommand { forward: -50, turn: 300, ..TicCommand::default() }));
    rig.hold(Equal, 400);
    rig.pass_time(5000);
    rig.assert_shows("automap-rotated");
}

#[test]
fn the_arrows_and_the_mouse_pan_only_when_it_does_not_follow() {
    let mut rig = explored();
    let following = rig.canvas();
    assert!(!rig.press(&[ArrowUp]) && !rig.send(UiEvent::Motion([9.0, 0.0])));

    rig.press(&[KeyF]);
    let free = settled(&mut rig);
    rig.hold(ArrowRight, 100);
    let panned = rig.canvas();
    assert!(rig.send(UiEvent::Motion([0.0, 50.0])));
    assert!(panned != free && rig.canvas() != panned);

    rig.press(&[KeyF]);
    assert_eq!(settled(&mut rig), following);
}

#[test]
fn the_whole_map_key_goes_back_to_the_view_before_it() {
    let mut rig = explored();
    rig.press(&[WheelUp, WheelUp]);
    let close = rig.canvas();
    rig.press(&[Digit0]);
    assert_ne!(rig.canvas(), close);
    rig.press(&[Digit0]);
    assert_eq!(rig.canvas(), close);
}

#[test]
fn marks_travel_in_saves_and_end_with_their_map() {
    let mut rig = explored();
    rig.press(&[KeyM]);
    let (marked, notes) = (settled(&mut rig), rig.ui.automap_notes());
    rig.press(&[KeyC]);
    assert_ne!(settled(&mut rig), marked);
    rig.ui.restore_automap(&notes);
    assert_eq!(rig.canvas(), marked);

    rig.finish_map();
    rig.press_use();
    rig.wait(20);
    assert_eq!(rig.ui.automap_notes(), []);
    assert!(
        rig.ui.view_height(&rig.game, &rig.settings, rig.size).is_some(),
        "the next map starts in the view"
    );
}
