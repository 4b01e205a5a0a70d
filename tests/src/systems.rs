//! The window among other programs: on Wayland, being destroyed, and in a fixed shape.

use crate::harness::{Home, Window};
use crate::window::{commands, playing_room, room_wad, still, view};

#[test]
fn on_wayland_it_draws_the_same_and_plays_by_keys_and_mouse() {
    let (_home, on_x11) = playing_room("");
    let expected = still(&on_x11);
    drop(on_x11);

    let home = Home::new();
    home.write("room.wad", room_wad());
    let mut window = Window::on_wayland(&home, "room.wad -record run");
    window.wait_for("the wipe has ended");
    window.wait_until("it shows what it does on X11", || view(&window.screenshot()) == view(&expected));
    // The compositor may give the window the keyboard a moment after it shows it.
    window.wait_until("a key has moved the player", || {
        window.xdotool("keydown s sleep 0.2 keyup s");
        commands::<4>(&home.read("run.lmp")).iter().any(|command| command[0] != 0)
    });
    window.wait_until("the mouse has turned the view", || {
        window.xdotool("mousemove 300 200 click 1 mousemove 340 200");
        commands::<4>(&home.read("run.lmp")).iter().any(|command| command[2] != 0)
    });
    window.press("F10 y");
    assert!(window.wait_for_exit().success());
    assert!(!window.log().contains("warning: "), "{}", window.log());
}

#[test]
fn a_window_that_is_destroyed_ends_the_program_in_good_order() {
    for vsync in [true, true, true, false] {
        let home = Home::new();
        home.write(".config/smelt/settings.toml", format!("vsync = {vsync}"));
        let mut window = Window::open(&home, "-iwad freedoom2 -warp 1 -record run");
        window.on_window("windowclose", "");
        assert!(window.wait_for_exit().success(), "{}", window.log());
        assert!(home.run("trace run.lmp").lines().count() > 0);
    }
}

#[test]
fn a_fixed_shape_has_black_bars_beside_it() {
    for vsync in [true, false] {
        let home = Home::new();
        home.write(
            ".config/smelt/settings.toml",
            format!("vsync = {vsync}\naspect_ratio = '4:3'\nwipe = 'none'"),
        );
        home.write("room.wad", room_wad());
        let window = Window::open(&home, "room.wad");
        window.on_window("windowsize --sync", "640 300");
        window.wait_until("the picture is 400 wide", || {
            let screenshot = window.screenshot();
            let is_lit = |x: &u32| (0..300).any(|y| screenshot.pixel(*x, y) != [0; 3]);
            (0..640).filter(is_lit).eq(120..520)
        });
    }
}
