//! Several players on one screen.

use smelt_audio::Mixer;
use smelt_author::{Plan, Wad};
use smelt_game::{Demo, Screen};
use smelt_render::Image;
use smelt_settings::Input;
use smelt_sim::{Multiplayer, PlayerId};
use smelt_units::Point;

use super::{Launch, Rig, TIC};
use crate::panes::panes;
use crate::{Gamepad, GamepadId, Speakers, Start};

const PAD: GamepadId = GamepadId(5);
const SCREEN: [u32; 2] = [320, 180];
const DEATHMATCH_START: i16 = 11;

/// MAP01 has a room for each player, out of the others' sight and earshot, and each of another size.
fn launch(start: Launch) -> Launch {
    let mut plan = Plan::new();
    for number in 1..=4 {
        let left = 3000 * i32::from(number);
        plan.rect((left, 0), (left + 200 * i32::from(number), 256));
        plan.thing(number, (left + 32, 128));
        plan.thing(DEATHMATCH_START, (left + 32, 64));
    }
    let beep = [
        &[3, 0, 0x11, 0x2b, 0, 8, 0, 0][..],
        &[0, 255].repeat(8)[..],
        &[[30; 8], [220; 8]].concat().repeat(127),
    ]
    .concat();
    Launch {
        wads: vec![Wad::pwad().map("MAP01", &plan).lump("DSPISTOL", beep).archive("rooms.wad")],
        ..start
    }
}

fn split(seats: usize) -> Launch {
    launch(Launch::map(1).with(|options| options.split = seats))
}

impl Rig {
    fn hold(&mut self, left: [f32; 2]) {
        self.app.hold_gamepads(&[Gamepad::new(PAD, left, [0.0; 2])]);
    }

    fn tap_pad(&mut self, input: Input) {
        self.app.press_on(PAD, input);
        self.app.release_on(PAD, input);
        self.frames(1);
    }

    fn places(&self) -> [Point; 2] {
        [PlayerId::Green, PlayerId::Indigo]
            .map(|player| self.app.game().world().unwrap().body(player).position)
    }

    fn pane_pictures(&mut self) -> Vec<Vec<u8>> {
        self.frame_of(Default::default(), SCREEN);
        let Image { rgba, .. } = self.picture();
        let pixels = |[left, top]: [u32; 2], [width, height]: [u32; 2]| {
            let row = |y| &rgba[4 * (y * SCREEN[0] + left) as usize..][..4 * width as usize];
            (top..top + height).flat_map(row).copied().collect()
        };
        panes(SCREEN, self.app.seat_count()).into_iter().map(|pane| pixels(pane.corner, pane.size)).collect()
    }
}

#[test]
fn each_seat_has_its_own_device_view_and_automap() {
    let mut rig = split(2).start();
    rig.hold([0.0; 2]);
    rig.frames(20);
    let (pictures, [first, second]) = (rig.pane_pictures(), rig.places());
    assert_ne!(pictures[0], pictures[1]);
    rig.app.press_on(PAD, Input::PadNorth);
    let with_map = rig.pane_pictures();
    assert!(with_map[0] == pictures[0] && with_map[1] != pictures[1]);

    rig.hold([0.0, 1.0]);
    rig.frames(5);
    assert!(rig.places()[0] == first && rig.places()[1].x > second.x);
    rig.app.press(Input::KeyW);
    rig.frames(5);
    assert!(rig.places()[0].x > first.x);
}

#[test]
fn a_shot_is_heard_whichever_seat_it_is_near() {
    let mut rig = split(2).start();
    let (mixer, mut output) = Mixer::threadless();
    rig.app.connect(Speakers::new(mixer));
    rig.hold([0.0; 2]);
    rig.frames(20);
    rig.app.press_on(PAD, Input::PadRightTrigger);
    rig.frames(8);
    let mut frames = [[0.0; 2]; 4000];
    output.render(&mut frames);
    assert!(frames.iter().any(|frame| frame[0].abs() > 0.05));
}

#[test]
fn a_save_brings_back_the_seats_and_their_automaps_and_either_seat_rewinds() {
    let mut rig = split(3).start();
    rig.hold([0.0, 1.0]);
    rig.frames(10);
    rig.app.press(Input::F6);
    rig.frames(1);
    let (saved, notes) = (rig.state(), rig.app.seats.automap_notes());
    rig.frames(40);
    let latest = rig.tic();
    rig.app.press_on(PAD, Input::PadWest);
    rig.frames(5);
    rig.app.release_on(PAD, Input::PadWest);
    assert!(rig.tic() < latest);

    let later = launch(Launch::title())
        .keeping(&rig.memory)
        .with(|options| options.start = Start::Save("quick".into()));
    let later = later.start();
    assert_eq!((later.app.seat_count(), later.state()), (3, saved));
    assert_eq!(later.app.seats.automap_notes(), notes);
}

#[test]
fn a_recording_plays_back_whole_or_split() {
    let mut rig = split(2).with(|options| options.record = Some("run".into())).start();
    rig.hold([0.6, 1.0]);
    rig.app.press(Input::ArrowLeft);
    rig.frames(30);
    rig.app.close().unwrap();
    for seats in [1, 2] {
        let demo = Demo::parse("run.lmp", &rig.memory.bytes("run.lmp")).unwrap();
        let start = |options: &mut crate::Options| {
            (options.start, options.split) = (Start::Demo(demo.into(), None), seats)
        };
        let mut played = launch(Launch::title()).with(start).start();
        played.app.seek(rig.tic()).unwrap();
        assert_eq!((played.app.seat_count(), played.state()), (seats, rig.state()));
    }
}

#[test]
fn start_on_another_gamepad_asks_and_then_joins() {
    let mut rig = split(1).start();
    rig.hold([0.0; 2]);
    rig.tap_pad(Input::PadStart);
    rig.tap_pad(Input::PadSouth);
    assert!(
        rig.app.is_menu_open() && rig.app.seat_count() == 1,
        "with no other device in use, Start is the menu"
    );
    rig.tap_pad(Input::PadStart);

    rig.frames(5);
    rig.tap(Input::KeyW);
    for (answer, seats) in [(Input::PadEast, 1), (Input::PadSouth, 2)] {
        rig.tap_pad(Input::PadStart);
        rig.tap_pad(answer);
        assert_eq!((rig.app.seat_count(), rig.app.is_menu_open()), (seats, false));
    }
    let before = rig.places();
    rig.hold([0.0, 1.0]);
    rig.frames(5);
    assert!(rig.places()[0] == before[0] && rig.places()[1] != before[1]);
}

#[test]
fn the_menu_starts_a_deathmatch_for_four_and_asks_for_gamepads() {
    let mut rig = launch(Launch::title()).start();
    let to_players = [Input::Escape, Input::Enter, Input::End];
    let choose = [Input::ArrowLeft, Input::ArrowDown, Input::Enter, Input::Home, Input::Enter];
    to_players.into_iter().chain(choose).for_each(|input| rig.tap(input));
    let setup = rig.app.game().setup().unwrap();
    assert_eq!((setup.players, setup.multiplayer), ([true; 4], Multiplayer::Deathmatch));

    rig.hold([0.0; 2]);
    rig.frames(25);
    assert_eq!(rig.notice(), "Connect a gamepad for player 3, and for player 4");
    rig.app.hold_gamepads(&[]);
    assert!(rig.app.is_menu_open(), "the game waits for a gamepad that has gone");
}

#[test]
fn a_map_without_a_second_start_is_refused_and_the_game_goes_on() {
    let mut rig = launch(Launch::map(2)).start();
    rig.hold([0.0; 2]);
    rig.tap(Input::KeyW);
    rig.tap_pad(Input::PadStart);
    rig.tap_pad(Input::PadSouth);
    assert!(rig.notice().contains("no start for player 2"), "{}", rig.notice());
    rig.frame_of(TIC, SCREEN);
    assert!(rig.app.seat_count() == 1 && matches!(rig.app.game().screen(), Screen::Level(_)));
}
