//! Wipes and filters in files, from the command line.

use smelt_testkit::Screenshot;

use crate::command_line::home_with_mod;
use crate::harness::{Home, Window};
use crate::video::streams;

const BROKEN: &str = "// Mine.\nfn wipe(place: vec2f) -> vec3f { return tau; }\n";
const FRAMES: &str = "frames mod.wad exit.lmp --tics 11,12 --size 64x40 --wipes --out shots";

/// A wipe of four steps that is one colour throughout.
fn tint(color: &str) -> String {
    format!(
        "// smelt_steps = 4\nconst tint: vec3f = vec3f({color});\nfn wipe(place: vec2f) -> vec3f {{ return tint; }}\n"
    )
}

fn pixel(home: &Home, name: &str) -> [u8; 3] {
    Screenshot::open(home.path(&format!("shots/tic-{name}.png"))).pixel(5, 5)
}

#[test]
fn frames_takes_a_wipe_by_its_path_or_from_the_wipes_folder_with_its_parameters() {
    let home = home_with_mod();
    home.write("here.wgsl", tint("1, 0, 0"));
    home.run(&format!("{FRAMES} --wipe here.wgsl"));
    assert_eq!(pixel(&home, "000012-wipe-02"), [255, 0, 0]);
    assert_eq!(pixel(&home, "000012-wipe-04"), pixel(&home, "000012"));

    home.write(".config/smelt/wipes/kept.wgsl", tint("1, 0, 0"));
    home.write(".config/smelt/settings.toml", "filter = 'crt'\n[wipe_parameters.kept]\ntint = [0, 0, 1]\n");
    home.run(&format!("{FRAMES} --wipe kept --wipe-speed 50"));
    assert_eq!(pixel(&home, "000012-wipe-07"), [0, 0, 255], "the settings' filter is not for frames");
    assert!(home.run("wipe --list").lines().last().unwrap().starts_with("kept "));
}

#[test]
fn frames_and_video_use_a_filter_when_asked() {
    let home = home_with_mod();
    home.write("green.wgsl", "fn shade(place: vec2f) -> vec3f { return vec3f(0, 1, 0); }");
    home.run(&format!("{FRAMES} --wipe none --filter green.wgsl"));
    assert_eq!(pixel(&home, "000011"), [0, 255, 0]);
    home.run("video mod.wad exit.lmp --size 320x240 --scale 1x --fps 7 --wipe none --filter crt -nosound --out run.mkv");
    assert_eq!(streams(&home, "run.mkv"), ["h264 320 240 4"]);
}

#[test]
fn a_shader_that_does_not_compile_is_refused_with_its_line() {
    let home = home_with_mod();
    home.write("broken.wgsl", BROKEN);
    let commands =
        [FRAMES, "video mod.wad exit.lmp --out run.mkv"].map(|command| format!("{command} --wipe"));
    for command in commands.iter().map(String::as_str).chain(["wipe --out run.gif"]) {
        let error = home.refusal(&format!("{command} broken.wgsl"));
        assert!(error.starts_with("broken.wgsl:2: ") && error.contains("tau"), "{error}");
    }
    assert!(["shots", "run.mkv", "run.gif"].iter().all(|name| !home.path(name).exists()));
}

#[test]
fn the_preview_is_written_as_a_gif_of_the_pictures_size() {
    let home = home_with_mod();
    home.run(&format!("{FRAMES} --wipe none"));
    home.run("wipe crossfade --from shots/tic-000011.png --to shots/tic-000012.png --fps 10 --out fade.gif");
    assert_eq!(streams(&home, "fade.gif"), ["gif 64 40 20"]);
    assert!(
        home.refusal("wipe melt --from exit.lmp --out fade.gif").starts_with("exit.lmp: it is not a PNG")
    );
    assert!(home.refusal("wipe melt --out Mod.WAD").contains("must end in"));
}

#[test]
fn the_preview_holds_where_the_slider_is_put_and_follows_its_file() {
    let home = Home::new();
    home.write("mine.wgsl", BROKEN);
    let mut window = Window::preview(&home, "mine.wgsl");
    assert!(window.log().contains("mine.wgsl:2: "), "{}", window.log());
    window.wait_until("a picture shows", || window.screenshot().pixel(320, 200) != [0; 3]);
    window.xdotool("mousemove 320 380 click 1");
    for (color, want) in [("1, 0, 0", [255, 0, 0]), ("0.0, 1, 0", [0, 255, 0])] {
        home.write("mine.wgsl", tint(color));
        window.wait_for("reloaded the wipe");
        window.wait_until("the new wipe shows", || window.screenshot().pixel(320, 10) == want);
    }
    window.press("Right Right");
    window.wait_until("the new picture shows", || window.screenshot().pixel(320, 10) != [0, 255, 0]);
    window.press("Escape");
    assert!(window.wait_for_exit().success());
}
