//! The way in with no terminal: the library, Continue, dropped files, and errors and warnings on the screen.

use smelt_author::Wad;

use crate::harness::{Home, Window, demo};
use crate::window::{playing_room, room_wad, still, view};

const DATA: &str = ".local/share/smelt";

/// A home whose only games are Freedoom's two phases, with a mod in the mods folder.
fn home() -> Home {
    let home = Home::new();
    home.write(&format!("{DATA}/mods/room.wad"), room_wad());
    for game in ["freedoom1.wad", "freedoom2.wad"] {
        std::os::unix::fs::symlink(format!("/usr/share/games/doom/{game}"), home.path(game)).unwrap();
    }
    home
}

fn open(home: &Home, arguments: &str) -> Window {
    let mut command = home.command(arguments);
    command.env("XDG_DATA_DIRS", home.path("nowhere"));
    Window::of(command)
}

fn quit(mut window: Window) {
    window.press("F10 y");
    assert!(window.wait_for_exit().success());
}

#[test]
fn a_first_start_offers_the_library_and_later_ones_continue_what_was_chosen() {
    let home = home();
    let mut window = open(&home, "");
    window.press("r Return");
    window.wait_for("switched to other files");
    window.press("Escape Return Return");
    window.wait_for("the wipe has ended on MAP01");
    window.xdotool("keydown s sleep 0.2 keyup s");
    let left = still(&window);
    window.press("F6");
    window.wait_for("freedoom2/room/quick.save");
    quit(window);

    for (arguments, keys) in [("", "Escape Return"), ("room.wad", "Return")] {
        let mut window = open(&home, arguments);
        window.press(keys);
        window.wait_for("the wipe has ended on MAP01");
        assert_eq!(view(&still(&window)), view(&left), "smelt {arguments}");
    }
}

#[test]
fn a_mod_that_was_played_from_anywhere_is_in_the_library_and_the_mouse_chooses_it() {
    let home = home();
    home.write("elsewhere/other.wad", room_wad());
    quit(open(&home, "-iwad freedoom2 -file elsewhere/other -complevel 9"));

    let mut window = open(&home, "-iwad freedoom1");
    window.press("Escape Up Return");
    window.xdotool("sleep 0.5 mousemove 200 160 mousemove 201 161 click 1");
    window.wait_for("complevel 9");
    window.press("Escape Return Return");
    window.wait_for("freedoom2/other/auto.save");
}

#[test]
fn a_damaged_library_file_is_named_and_left_as_it_is() {
    let home = home();
    home.write(&format!("{DATA}/library.json"), "{ \"played\": [ oops");
    let mut window = open(&home, "room.wad");
    window.wait_until("it is named", || window.log().contains("library.json: expected value at line 1"));
    window.signal("TERM");
    assert!(window.wait_for_exit().success());
    assert!(home.read(&format!("{DATA}/library.json")).ends_with(b"oops"));
}

#[test]
fn a_dropped_file_is_played_and_a_bad_one_leaves_the_game_going() {
    let (home, mut window) = playing_room("");
    window.xdotool("keydown s sleep 0.2 keyup s");
    let left = still(&window);
    home.write("bad.wad", "PWAD");
    window.drop_files(&[home.path("bad.wad")]);
    window.wait_for("bad.wad");
    assert_eq!(view(&still(&window)), view(&left));

    home.write("run.lmp", demo(1, 1, [[0; 4]; 5]));
    window.drop_files(&[home.path("run.lmp")]);
    window.wait_for("switched to other files");
    window.wait_for("the wipe has ended on MAP01");

    home.write("two.wad", Wad::pwad().map("E1M1", &crate::command_line::exit_room(200)).to_bytes());
    home.write("two.deh", "Patch File for DeHackEd v3.0\n[STRINGS]\nHUSTR_E1M1 = Dropped\n");
    window.drop_files(&[home.path("two.wad"), home.path("two.deh")]);
    window.wait_for("showing Title");
    window.press("Escape Return Return Return");
    window.wait_for("the wipe has ended on Dropped");

    window.drop_files(&[home.path("room.wad")]);
    window.wait_for("showing Title");
    window.press("Escape Return");
    window.wait_for("the wipe has ended on MAP01");
    assert_eq!(view(&still(&window)), view(&left), "the game that was left had been saved");
}

#[test]
fn an_error_that_nobody_can_read_gets_a_window() {
    let home = Home::new();
    home.write("bad.wad", "PWAD");
    for arguments in ["bad.wad", "-no-such-flag"] {
        let mut window = Window::from_icon(home.command(arguments));
        window.wait_until("the text is drawn", || window.screenshot().pixels().contains(&[255; 3]));
        window.press("Return");
        assert_eq!(window.wait_for_exit().code(), Some(1));
    }
}

#[test]
fn so_does_one_that_comes_after_the_games_window() {
    let home = Home::new();
    let mut window = Window::from_icon(home.command("-showcase -nosound --gpu nothing"));
    window.wait_until("the text is drawn", || window.screenshot().pixels().contains(&[255, 196, 74]));
    window.xdotool("search --onlyvisible --name error windowfocus --sync key Escape");
    assert_eq!(window.wait_for_exit().code(), Some(1));
}

#[test]
fn a_warning_about_a_file_shows_on_the_screen() {
    let gold_at_the_top = |patch: &str| {
        let home = Home::new();
        home.write("a.deh", format!("Patch File for DeHackEd v3.0\nThing 2\n{patch}\n"));
        home.write("room.wad", room_wad());
        let window = Window::open(&home, "room.wad a.deh --wipe none");
        let is_gold = |&&[red, green, blue]: &&[u8; 3]| red > 240 && green > 200 && blue < 120;
        window.screenshot().pixels()[..640 * 20].iter().filter(is_gold).count()
    };
    assert_eq!(["Hit points = 5", "Hot points = 5"].map(|patch| gold_at_the_top(patch) > 100), [false, true]);
}
