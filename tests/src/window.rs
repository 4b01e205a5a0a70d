//! The real window, played through xdotool.

use smelt_author::Wad;
use smelt_testkit::Screenshot;

use crate::command_line::exit_room;
use crate::harness::{Home, Window, demo};

/// The part of the view that is clear of messages, the weapon and the status bar.
pub(crate) fn view(screenshot: &Screenshot) -> &[[u8; 3]] {
    let width = screenshot.size().0 as usize;
    &screenshot.pixels()[60 * width..180 * width]
}

pub(crate) fn is_mostly_black(screenshot: &Screenshot) -> bool {
    view(screenshot).iter().filter(|&&pixel| pixel == [0; 3]).count() > view(screenshot).len() * 3 / 4
}

/// Waits until the view has come to rest.
pub(crate) fn still(window: &Window) -> Screenshot {
    let (mut last, mut alike) = (window.screenshot(), 0);
    window.wait_until("the view is still", || {
        let before = std::mem::replace(&mut last, window.screenshot());
        alike = if view(&before) == view(&last) { alike + 1 } else { 0 };
        alike == 20
    });
    last
}

/// A home with `room.wad`, and a window that is playing it.
pub(crate) fn playing_room(flags: &str) -> (Home, Window) {
    let home = Home::new();
    let window = play_room(&home, flags);
    (home, window)
}

pub(crate) fn room_wad() -> Vec<u8> {
    Wad::pwad().map("MAP01", &exit_room(160)).to_bytes()
}

fn play_room(home: &Home, flags: &str) -> Window {
    home.write("room.wad", room_wad());
    let mut window = Window::open(home, &format!("room.wad {flags}"));
    window.wait_for("the wipe has ended");
    window
}

/// The commands of a recording in Doom's format, of four bytes each or with `-longtics` five.
pub(crate) fn commands<const SIZE: usize>(demo: &[u8]) -> Vec<[u8; SIZE]> {
    demo[13..].as_chunks().0.iter().copied().take_while(|command| command[0] != 0x80).collect()
}

#[test]
fn a_game_is_started_played_saved_and_loaded_after_quitting() {
    let home = Home::new();
    home.write("room.wad", room_wad());
    let mut window = Window::open(&home, "-iwad freedoom2 -file room");
    window.press("Escape Return Return");
    window.wait_for("the wipe has ended on MAP01");
    let start = still(&window);

    window.xdotool("keydown s mousemove_relative 300 0 sleep 0.3 keyup s");
    let moved = still(&window);
    assert_ne!(view(&moved), view(&start));

    window.press("Tab");
    window.wait_until("the automap is open", || is_mostly_black(&window.screenshot()));
    window.press("Tab F2 Return Return");
    window.wait_for("1.save");
    window.press("F10 y");
    assert!(window.wait_for_exit().success());

    let mut window = Window::open(&home, "-iwad freedoom2 -file room");
    window.press("F3 Return");
    window.wait_for("loaded ");
    window.wait_for("the wipe has ended on MAP01");
    assert_eq!(view(&still(&window)), view(&moved));
}

#[test]
fn an_exit_melts_into_the_intermission_and_that_into_the_next_map() {
    let (home, mut window) = playing_room("-levelstat");
    window.press("e");
    window.wait_for("the wipe has ended on Intermission");
    window.wait_until("the next map appears", || {
        window.press("space");
        window.log().contains("the wipe has ended on MAP02")
    });
    assert!(home.read("levelstat.txt").starts_with(b"MAP01 - "));
    assert!(home.path(".local/share/smelt/saves/freedoom2/room/auto.save").exists());
}

#[test]
fn the_mouse_turns_as_far_grabbed_as_free() {
    for flags in ["", "-nograbmouse"] {
        let (home, mut window) = playing_room(&format!("-record run -longtics {flags}"));
        window.xdotool(&"mousemove_relative 100 0 ".repeat(10));
        let turn = || -> i32 {
            let commands = commands(&home.read("run.lmp"));
            commands.iter().map(|&[_, _, low, high, _]| i32::from(i16::from_le_bytes([low, high]))).sum()
        };
        window.wait_until("the turn is recorded", || turn() <= -8000);
        window.signal("TERM");
        assert!(window.wait_for_exit().success());
        assert_eq!(turn(), -8000, "{flags}");
    }
}

#[test]
fn a_recording_survives_a_kill() {
    let (home, mut window) = playing_room("-record run");
    window.xdotool("keydown Left");
    window.wait_until("two seconds are on disk", || commands::<4>(&home.read("run.lmp")).len() >= 70);
    window.signal("KILL");
    window.wait_for_exit();
    assert!(home.run("trace run.lmp").lines().count() >= 70);
    assert!(!home.notes("trace run.lmp").contains("warning"));
}

#[test]
fn rewinding_takes_back_what_was_played_and_recorded() {
    let (home, mut window) = playing_room("-record run");
    let start = still(&window);
    let turns = || commands::<4>(&home.read("run.lmp")).iter().filter(|command| command[2] != 0).count();
    window.xdotool("keydown Left");
    window.wait_until("a turn is on disk", || turns() > 0);
    window.xdotool("keyup Left keydown BackSpace");
    while window.wait_for("went to tic ") != "1" {}
    window.xdotool("keyup BackSpace");
    assert_eq!(view(&still(&window)), view(&start));
    window.signal("TERM");
    assert!(window.wait_for_exit().success());
    assert_eq!(turns(), 0);
}

#[test]
fn a_demo_is_paused_stepped_skipped_and_taken_over() {
    let home = Home::new();
    home.write("spin.lmp", demo(1, 1, vec![[0, 0, 1, 0]; 35_000]));
    let mut window = Window::open(&home, "-iwad freedoom1 -recordfromto spin mine -skipsec 1:00");
    let went_to = |window: &mut Window, key| {
        window.press(key);
        window.wait_for("went to tic ").parse::<usize>().unwrap()
    };
    window.press("space");
    let tic = went_to(&mut window, "period");
    assert!(tic > 2100);
    assert_eq!(went_to(&mut window, "Right"), tic + 350);
    assert_eq!(went_to(&mut window, "comma"), tic + 349);
    assert_eq!(went_to(&mut window, "Left"), tic - 1);
    window.xdotool("mousemove 64 395 click 1");
    let tic = window.wait_for("went to tic ").parse::<usize>().unwrap();
    assert_eq!(tic, 3500, "the bar was clicked a tenth of the way along");

    window.press("q");
    window.wait_for("took over");
    window.wait_until("play goes on", || commands::<4>(&home.read("mine.lmp")).last() == Some(&[0; 4]));
    window.signal("INT");
    assert!(window.wait_for_exit().success());
    let [theirs, mine] =
        ["spin", "mine"].map(|name| home.run(&format!("trace -iwad freedoom1 -playdemo {name}")));
    assert_eq!(theirs.lines().zip(mine.lines()).take_while(|(theirs, mine)| theirs == mine).count(), tic);
}

#[test]
fn a_watched_wad_is_reloaded_with_the_player_in_place() {
    let (home, mut window) = playing_room("--watch");
    window.xdotool("keydown s mousemove_relative 300 0 sleep 0.3 keyup s");
    let (before, wad) = (still(&window), home.read("room.wad"));

    for half_written in [wad[..wad.len() / 2].to_vec(), Wad::pwad().to_bytes()] {
        home.write("room.wad", half_written);
        window.wait_for("Not reloaded");
    }
    assert_eq!(view(&still(&window)), view(&before));

    for (bytes, looks_the_same) in
        [(Wad::pwad().map("MAP01", &exit_room(255)).to_bytes(), false), (wad, true)]
    {
        home.write("room.wad", bytes);
        window.wait_for("the wipe has ended");
        assert_eq!(view(&still(&window)) == view(&before), looks_the_same);
    }
}

#[test]
fn the_window_survives_any_size_and_screenshots_are_what_it_shows() {
    let (home, mut window) = playing_room("-shotdir shots");
    let before = still(&window);
    for size in ["1 1", "2000 3", "640 400"] {
        window.on_window("windowsize --sync", size);
    }
    window.on_window("windowunmap --sync", "");
    window.on_window("windowmap --sync", "");
    window.on_window("windowfocus --sync", "");
    window.wait_until("the picture is back", || view(&window.screenshot()) == view(&before));
    window.press("F12");
    window.wait_for("screenshot ");
    assert_eq!(view(&Screenshot::open(home.path("shots/smelt-0001.png"))), view(&before));
}

/// With a software adapter, those are two ways to the window: a swapchain, and shared memory.
#[test]
fn the_window_shows_the_same_with_vsync_or_without() {
    for scale in ["native", "1x"] {
        let [waiting, hurrying] = [true, false].map(|vsync| {
            let home = Home::new();
            home.write(".config/smelt/settings.toml", format!("vsync = {vsync}\nrender_scale = '{scale}'"));
            let window = play_room(&home, "");
            for size in ["1 1", "640 400"] {
                window.on_window("windowsize --sync", size);
            }
            window.wait_until("the room shows", || !is_mostly_black(&window.screenshot()));
            let picture = still(&window);
            assert!(!window.log().contains("cannot show"), "{}", window.log());
            picture
        });
        assert_eq!(view(&waiting), view(&hurrying), "at scale {scale}");
    }
}

#[test]
fn a_change_is_stored_and_a_flag_is_not() {
    let (home, mut window) = playing_room("--wipe burn");
    window.press("Caps_Lock F10 y");
    assert!(window.wait_for_exit().success());
    let settings = String::from_utf8(home.read(".config/smelt/settings.toml")).unwrap();
    assert!(settings.contains("\nalways_run = false") && !settings.contains("\nwipe = "), "{settings}");
}

#[test]
fn a_timed_demo_reports_its_frames_on_either_back_end() {
    for adapter in ["vulkan", "opengl"] {
        let flags = format!("-iwad freedoom1 -timedemo demo1 --stop-after 20 --wipe melt --gpu {adapter}");
        let home = Home::new();
        let mut window = Window::open(&home, &flags);
        for line in
            [" gametics in ", "99th percentile", "Preparation", "Uploaded", "First frame", "Wipe step"]
        {
            window.wait_for(line);
        }
        assert!(window.wait_for_exit().success());
    }
}

#[test]
fn with_no_iwad_the_showcase_starts_and_says_how_to_get_one() {
    let home = Home::new();
    let mut command = home.command("");
    command.env("XDG_DATA_DIRS", home.path("nowhere"));
    let mut window = Window::of(command);
    window.wait_for("the wipe has ended");
    let log = window.log();
    assert!(log.contains("nowhere/games/doom") && log.contains("freedoom.github.io"), "{log}");
    assert!(!is_mostly_black(&window.screenshot()));
}
