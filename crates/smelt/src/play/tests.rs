//! Play under a fake clock, drawn on the software adapter.

use std::ffi::OsString;
use std::time::Duration;

use smelt_author::{Plan, Wad};
use smelt_defs::MapId;
use smelt_game::Screen;
use smelt_render::{AdapterChoice, Gpu, Image};
use smelt_settings::Input;
use smelt_sim::{Life, PlayerId, Skill};
use smelt_ui::{Request, SaveSlot};
use smelt_wipe::{Style, Wipe};
use tempfile::TempDir;

use super::{Chore, Play};
use crate::cli::Cli;
use crate::painter::Painter;

const TIC: Duration = Duration::from_nanos(28_571_429);
const SIZE: [u32; 2] = [64, 48];

struct Rig {
    play: Play,
    painter: Painter,
    folder: TempDir,
}

impl Rig {
    /// MAP06, which a text screen follows, is a room whose floor kills and whose exit is in reach.
    fn new(flags: &str) -> Self {
        let mut plan = Plan::new();
        plan.rect((0, 0), (128, 128)).special(16);
        plan.line((128, 128), (128, 0)).special(11);
        plan.player((80, 64));
        let folder = tempfile::tempdir().unwrap();
        let inside = |name| folder.path().join(name).into_os_string();
        std::fs::write(inside("test.wad"), Wad::minimal().map("MAP01", &plan).map("MAP06", &plan).to_bytes())
            .unwrap();
        let places = [("-iwad", "test.wad"), ("-config", "settings.toml"), ("-save", "saves")];
        let places = places.into_iter().flat_map(|(flag, name)| [flag.into(), inside(name)]);
        let flags =
            flags.split(' ').chain(["-nosound", "-noautoload"]).map(|word| match word.strip_prefix("./") {
                Some(name) => inside(name),
                None => OsString::from(word),
            });
        let play = Play::new(Cli::read(places.chain(flags)).unwrap().play).unwrap();
        Self { play, painter: painter(), folder }
    }

    fn frame_of(&mut self, elapsed: Duration, size: [u32; 2]) {
        self.play.frame(elapsed, &mut self.painter, size, |_| Ok(())).unwrap();
    }

    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.frame_of(TIC, SIZE));
    }

    fn finish_wipe(&mut self) {
        while self.play.transition.is_some() {
            self.frames(1);
        }
    }

    fn ask(&mut self, request: Request) {
        self.play.chores.push(Chore::Menu(request));
        self.frames(1);
    }

    fn tap(&mut self, input: Input) {
        self.play.press(input);
        self.play.release(input);
        self.frames(1);
    }

    fn tic(&self) -> u32 {
        self.play.stage.game.tic()
    }

    fn player(&self) -> &smelt_sim::Player {
        &self.play.stage.game.world().unwrap().players[PlayerId::Green]
    }

    fn picture(&self) -> Image {
        self.painter.read().unwrap()
    }
}

fn painter() -> Painter {
    Painter::new(Gpu::headless(&AdapterChoice::Software).unwrap())
}

#[test]
fn every_change_of_screen_uses_the_chosen_wipe() {
    for style in Style::ALL {
        let mut rig = Rig::new(&format!("-wipe {}", style.name()));
        let expect_wipe = |rig: &mut Rig, trigger: &str| {
            let running = rig.play.transition.as_ref().map(|transition| transition.wipe.steps());
            assert_eq!(
                running,
                (style != Style::None).then(|| Wipe::new(style, rig.tic().into()).steps()),
                "{trigger}"
            );
            rig.finish_wipe();
        };
        let use_until = |rig: &mut Rig, arrived: fn(&Rig) -> bool| {
            for frame in 0.. {
                assert!(frame < 1000 && rig.play.transition.is_none());
                if frame % 2 == 0 {
                    rig.frames(1)
                } else {
                    rig.tap(Input::Space)
                }
                if arrived(rig) {
                    break;
                }
            }
        };
        rig.frames(1);
        rig.ask(Request::NewGame { map: MapId::new(1, 6), skill: Skill::Medium });
        expect_wipe(&mut rig, "new game");
        rig.ask(Request::Save { slot: SaveSlot::Quick, name: String::new() });
        rig.ask(Request::Load(SaveSlot::Quick));
        expect_wipe(&mut rig, "load");
        while rig.player().life == Life::Alive {
            rig.frame_of(TIC * 8, SIZE);
        }
        use_until(&mut rig, |rig| rig.player().health > 0);
        expect_wipe(&mut rig, "death");
        use_until(&mut rig, |rig| matches!(rig.play.stage.game.screen(), Screen::Intermission(_)));
        expect_wipe(&mut rig, "exit");
        use_until(&mut rig, |rig| matches!(rig.play.stage.game.screen(), Screen::Finale(_)));
        expect_wipe(&mut rig, "finale");
        rig.ask(Request::EndGame);
        expect_wipe(&mut rig, "title");
    }
}

#[test]
fn the_game_stands_still_during_a_wipe_and_then_runs_one_tic_of_fresh_input() {
    let mut rig = Rig::new("-warp 1");
    rig.frames(5);
    rig.tap(Input::ControlLeft);
    rig.play.move_mouse((500.0, 0.0));
    rig.play.press(Input::KeyS);
    while rig.play.transition.is_some() {
        assert_eq!(rig.tic(), 1);
        rig.frame_of(Duration::from_millis(200), SIZE);
    }
    assert_eq!(rig.tic(), 2);
    let command = rig.player().command;
    assert_eq!((command.forward, command.turn, command.buttons.attacks()), (-50, 0, false));
}

#[test]
fn a_wipe_lasts_as_long_at_any_frame_rate() {
    for rate in [35, 60, 144] {
        let mut rig = Rig::new("-warp 1 -wipe crossfade");
        let (frame, mut lasted) = (Duration::from_secs(1) / rate, Duration::ZERO);
        rig.frames(2);
        while rig.play.transition.is_some() {
            rig.frame_of(frame, SIZE);
            lasted += frame;
        }
        assert!(lasted.abs_diff(TIC * 31) <= frame, "{lasted:?} at {rate} frames a second");
    }
}

#[test]
fn resizing_at_every_step_of_a_wipe_ends_on_the_right_picture() {
    for style in ["melt", "crossfade", "burn"] {
        let [mut steady, mut resized] = [(); 2].map(|()| Rig::new(&format!("-warp 1 -wipe {style}")));
        let mut sizes = [[320, 200], [0, 0], [1, 1], [333, 77], [2, 400]].into_iter().cycle();
        while resized.play.transition.is_some() {
            resized.frame_of(TIC, sizes.next().unwrap());
        }
        steady.finish_wipe();
        [&mut steady, &mut resized].into_iter().for_each(|rig| rig.frames(1));
        assert_eq!(resized.picture(), steady.picture(), "{style}");
    }
}

#[test]
fn the_menu_stays_live_and_whole_on_top_of_a_wipe() {
    let size = [320, 200];
    let picture = |flags: &str, menu: bool| {
        let mut rig = Rig::new(flags);
        if menu {
            rig.play.press(Input::Escape);
        }
        rig.frame_of(Duration::ZERO, size);
        rig.picture().rgba.as_chunks::<4>().0.to_vec()
    };
    let (wipe, menu_on_wipe) = (picture("-warp 1 -wipe melt", false), picture("-warp 1 -wipe melt", true));
    let menu_alone = picture("-warp 1 -wipe none", true);
    let is_black = |pixel: &[u8; 4]| pixel[..3] == [0; 3];
    // Below its first rows, a melt's first step is still the black that it starts from.
    let lower = 320 * 4..;
    assert!(wipe[lower.clone()].iter().all(is_black));
    let lit =
        menu_on_wipe[lower.clone()].iter().zip(&menu_alone[lower]).filter(|(pixel, _)| !is_black(pixel));
    assert!(lit.filter(|(pixel, alone)| pixel == alone).count() > 500);
}

#[test]
fn a_lost_device_costs_neither_the_game_nor_its_recording() {
    let [mut steady, mut lost] = [(); 2].map(|()| Rig::new("-warp 1 -wipe none -complevel 2 -record ./run"));
    for rig in [&mut steady, &mut lost] {
        rig.play.press(Input::ArrowLeft);
        rig.frames(10);
    }
    lost.painter.gpu().device.destroy();
    lost.frames(5);
    assert!(lost.painter.read().is_err() && lost.painter.gpu().is_lost());
    lost.painter = painter();
    lost.frames(5);
    steady.frames(10);
    assert_eq!(lost.picture(), steady.picture());
    let [want, got] = [steady, lost].map(|rig| {
        rig.play.close().unwrap();
        std::fs::read(rig.folder.path().join("run.lmp")).unwrap()
    });
    assert_eq!(got, want);
}

#[test]
fn holding_the_rewind_key_runs_time_backwards() {
    let mut rig = Rig::new("-warp 1 -wipe none");
    rig.play.press(Input::ArrowLeft);
    rig.frames(40);
    let (tic, line) = (rig.tic(), rig.play.stage.game.trace_line().to_string());
    rig.frames(60);
    rig.play.press(Input::Backspace);
    rig.frames(30);
    assert_eq!((rig.tic(), rig.play.stage.game.trace_line().to_string()), (tic, line));
    rig.play.release(Input::Backspace);
    rig.frames(1);
    assert_eq!(rig.tic(), tic + 1);
}

#[test]
fn a_save_that_cannot_be_written_or_read_leaves_the_game_running() {
    let mut rig = Rig::new("-warp 1 -wipe none");
    rig.frames(3);
    let path = rig.play.saves.path(SaveSlot::Quick);
    std::fs::create_dir_all(&path).unwrap();
    rig.tap(Input::F6);
    std::fs::remove_dir(&path).unwrap();
    std::fs::write(&path, b"SMELTSAV cut short").unwrap();
    rig.tap(Input::F9);
    rig.frames(1);
    assert_eq!(rig.tic(), 6);
}

#[test]
fn starting_again_after_a_death_keeps_the_autosave() {
    let mut rig = Rig::new("-warp 1 -wipe none");
    rig.frames(1);
    let path = rig.play.saves.path(SaveSlot::Auto);
    std::fs::remove_file(&path).unwrap();
    while rig.player().life == Life::Alive {
        rig.frame_of(TIC * 8, SIZE);
    }
    rig.tap(Input::Space);
    rig.frames(3);
    assert!(rig.player().health > 0 && !path.exists());
}
