//! The Windows package, unpacked and played under Wine. `cargo xtask wine` builds it and says where both are.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::harness::{Home, Window};
use crate::window::{is_mostly_black, room_wad, still, view};

fn variable(name: &str) -> PathBuf {
    env::var_os(name).unwrap_or_else(|| panic!("{name} is not set; run `cargo xtask wine`")).into()
}

fn wine(home: &Home, arguments: &str) -> Command {
    home.command_of(variable("SMELT_WINE"), arguments)
}

fn printed(home: &Home, arguments: &str) -> String {
    let output = wine(home, arguments).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{arguments}:\n{printed}{}", String::from_utf8_lossy(&output.stderr));
    printed
}

/// One test, since Wine's programs share a server that is tied to one display at a time.
#[test]
fn the_package_works() {
    let home = Home::new();
    let unzip = home
        .command_of("unzip", "-q -j")
        .arg(variable("SMELT_WINDOWS_ZIP"))
        .args(["*/smelt.*", "*/NOTICES"])
        .status();
    assert!(unzip.unwrap().success());
    fs::copy("/usr/share/games/doom/freedoom2.wad", home.path("freedoom2.wad")).unwrap();
    is_a_proper_windows_program(&home);
    gives_the_trace_of_linux(&home);
    plays_with_no_flags(&home);
    draws_the_pixels_of_linux(&home);
    shows_an_error_without_a_console(&home);
}

fn is_a_proper_windows_program(home: &Home) {
    const SUBSYSTEM_IN_HEADER: usize = 92;
    for (program, subsystem) in [("smelt.exe", 2), ("smelt.com", 3)] {
        let bytes = home.read(program);
        let header = usize::from(u16::from_le_bytes([bytes[60], bytes[61]]));
        assert_eq!(bytes[header + SUBSYSTEM_IN_HEADER], subsystem, "{program}");
        for text in ["MAINICON", "ProductVersion", env!("CARGO_PKG_VERSION")] {
            let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert!(bytes.windows(wide.len()).any(|part| part == wide), "{program} lacks {text}");
        }
    }
    assert!(String::from_utf8(home.read("NOTICES")).unwrap().contains("\nwinreg "));
}

fn gives_the_trace_of_linux(home: &Home) {
    let arguments = "trace -iwad freedoom2.wad -playdemo demo1";
    assert!(printed(home, &format!("smelt.com {arguments}")) == home.run(arguments));
}

fn plays_with_no_flags(home: &Home) {
    let user =
        fs::read_dir(variable("WINEPREFIX").join("drive_c/users")).unwrap().map(|user| user.unwrap().path());
    let data = user
        .map(|user| user.join("AppData/Roaming"))
        .find(|roaming| roaming.exists())
        .unwrap()
        .join("smelt/data");
    fs::create_dir_all(data.join("autoload/doom-all")).unwrap();
    fs::write(data.join("autoload/doom-all/room.wad"), room_wad()).unwrap();
    let is_saved = |name: &str| data.join("saves/freedoom2/room").join(name).exists();

    let mut window = Window::start(wine(home, "smelt.exe"), "");
    window.wait_until("the title shows", || !is_mostly_black(&window.screenshot()));
    assert!(
        window.log().contains("not drawing with Dx12"),
        "Wine's Direct3D cannot compile the shaders:\n{}",
        window.log()
    );
    window.press("Escape Return Return");
    window.wait_until("the game has begun", || is_saved("auto.save"));
    let mut views = vec![still(&window)];
    for input in ["keydown s sleep 0.3 keyup s", "mousemove_relative 50 0 sleep 0.1 mousemove_relative 50 0"]
    {
        window.xdotool(input);
        window.wait_until(input, || view(&window.screenshot()) != view(&views[views.len() - 1]));
        views.push(still(&window));
    }
    window.press("F6");
    window.wait_until("it is saved", || is_saved("quick.save"));
    window.xdotool("keydown Left sleep 0.3 keyup Left");
    assert_ne!(view(&still(&window)), view(&views[2]));
    window.press("F9");
    window.wait_until("the save is loaded", || view(&window.screenshot()) == view(&views[2]));
    window.press("F10 y");
    assert!(window.wait_for_exit().success());
}

fn draws_the_pixels_of_linux(home: &Home) {
    let frames = |out: &str| {
        format!(
            "frames -iwad freedoom2.wad -noautoload -playdemo demo1 --tics 50,400 --hud classic --out {out}"
        )
    };
    home.run(&frames("linux"));
    for arguments in [format!("smelt.com {}", frames("windows")), "smelt.com doctor".to_owned()] {
        let mut console = Window::unseen(wine(home, &arguments));
        assert!(console.wait_for_exit().success(), "{}", console.log());
    }
    for name in ["tic-000050.png", "tic-000400.png"] {
        assert!(home.read(&format!("linux/{name}")) == home.read(&format!("windows/{name}")), "{name}");
    }
}

fn shows_an_error_without_a_console(home: &Home) {
    let mut window = Window::from_icon(wine(home, "start /wait smelt.exe missing.wad"));
    window.wait_until("the text is drawn", || window.screenshot().pixels().contains(&[255, 196, 74]));
    window.press("Return");
    window.wait_for_exit();
}
