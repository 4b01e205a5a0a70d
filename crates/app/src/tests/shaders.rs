//! The player's own wipes and filters: how they are found, set and refused.

use smelt_author::Wad;
use smelt_render::Image;
use smelt_settings::Input;
use smelt_units::Fixed;

use super::{Launch, Rig, TIC};
use crate::{Pace, encode_png};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const TINT_WGSL: &str =
    "const tint: vec3f = vec3f(1.0, 0.0, 0.0);\nfn wipe(place: vec2f) -> vec3f { return tint; }\n";
const BROKEN: &str = "\nfn wipe(place: vec2f) -> vec3f {\n    return tau;\n}\n";

fn with_file(launch: Launch, path: &str, bytes: impl AsRef<[u8]>) -> Launch {
    launch.memory.put(path, bytes);
    launch
}

/// The first pixel, a few steps into the opening wipe.
fn pixel_in_wipe(launch: Launch) -> [u8; 4] {
    let mut rig = launch.start();
    rig.frames(5);
    assert_eq!(rig.notice(), "");
    rig.picture().rgba.as_chunks().0[0]
}

/// Opens the options, and selects the setting with that key.
fn select(rig: &mut Rig, key: &str) {
    // The window's width and height share a row.
    let mut rows = rig
        .app
        .preferences()
        .on(smelt_settings::Page::Video)
        .filter(|setting| setting.key != "window_height");
    let row = rows.position(|setting| setting.key == key).unwrap();
    // Options is the fifth row from the end, whether or not Continue heads the menu.
    let keys = [Input::Escape]
        .into_iter()
        .chain([Input::ArrowUp; 5])
        .chain([Input::Enter])
        .chain(vec![Input::ArrowDown; row + 1]);
    keys.for_each(|key| rig.tap(key));
}

#[test]
fn a_wipe_is_found_by_any_spelling_of_its_name_and_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{TINT_WGSL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [TINT_WGSL.into(), TINT_WGSL.replace('\n', "\r\n").into(), utf16];
    for (name, bytes) in ["red-tint", "Red_Tint.WGSL", "Red-Tint.wgsl"].into_iter().zip(saved) {
        assert_eq!(
            pixel_in_wipe(with_file(Launch::map(1).wipe(name), "wipes/Red-Tint.wgsl", bytes)),
            RED,
            "{name}"
        );
    }
}

#[test]
fn a_built_in_wipe_keeps_every_spelling_that_the_settings_take() {
    assert_eq!(Launch::map(1).wipe("Cross-Fade").start().app.wipe_step(), Some((1, 32)));
}

#[test]
fn the_settings_give_a_shader_its_parameters_and_pictures() {
    let tinted = Launch::map(1).wipe("tint").settings("[wipe_parameters.tint]\ntint = [0, 1, 0]");
    assert_eq!(pixel_in_wipe(with_file(tinted, "wipes/tint.wgsl", TINT_WGSL)), GREEN);

    let glsl = "uniform sampler2D mask;\nuniform bool masked; // = false\nuniform float gain; // = 0.0\n\
                vec4 transition(vec2 uv) { return masked ? texture2D(mask, uv) * gain : vec4(1.0); }";
    let set = "[wipe_parameters.\"masked.glsl\"]\nmask = 'green.png'\nmasked = true\ngain = 1";
    let launch = with_file(Launch::map(1).wipe("masked").settings(set), "wipes/masked.glsl", glsl);
    let png = encode_png(&Image { width: 1, height: 1, rgba: GREEN.into() }).unwrap();
    assert_eq!(pixel_in_wipe(with_file(launch, "wipes/green.png", png)), GREEN);
}

#[test]
fn a_wipe_that_cannot_be_used_is_reported_and_the_melt_plays_but_not_in_a_video() {
    let melt = Launch::map(1).wipe("melt").start().app.wipe_step();
    let faults = [
        ("broken", "", "broken.wgsl:3: "),
        ("missing", "", "there is no wipe called \"missing\""),
        ("tint", "[wipe_parameters.tint]\ntnit = 1", "tnit"),
        ("tint", "[wipe_parameters.tint]\ntint = 'gone.png'", "gone.png"),
    ];
    for (name, settings, cause) in faults {
        let launch = || {
            let launch = with_file(Launch::map(1).wipe(name).settings(settings), "wipes/broken.wgsl", BROKEN);
            with_file(launch, "wipes/tint.wgsl", TINT_WGSL)
        };
        let rig = launch().start();
        assert!(
            rig.notice().starts_with("The melt plays instead: ") && rig.notice().contains(cause),
            "{}",
            rig.notice()
        );
        assert_eq!(rig.app.wipe_step(), melt);
        let refusal = launch().with(|options| options.pace = Pace::Stepped).try_start().err().unwrap();
        assert!(format!("{refusal:#}").contains(cause), "{refusal:#}");
    }
}

#[test]
fn neither_a_mod_nor_the_working_folder_nor_a_link_supplies_a_shader() {
    for name in ["tint", "tint.wgsl", "https://localhost/tint.wgsl"] {
        let wads = vec![Wad::pwad().lump("TINT", TINT_WGSL).archive("tint.wgsl")];
        let rig = with_file(Launch { wads, ..Launch::map(1).wipe(name) }, "tint.wgsl", TINT_WGSL).start();
        assert!(rig.notice().contains("there is no"), "{name}: {}", rig.notice());
    }
}

#[test]
fn the_menu_lists_previews_and_stores_the_players_own_wipes() {
    let launch = with_file(Launch::map(1), "wipes/tint.wgsl", TINT_WGSL);
    let launch = with_file(with_file(launch, "wipes/fade.wgsl", TINT_WGSL), "wipes/notes.txt", "");
    let mut rig = launch.with(|options| options.settings_file = Some("settings.toml".into())).start();
    select(&mut rig, "wipe");
    let mut next = || {
        rig.tap(Input::ArrowRight);
        (rig.app.preferences().wipe.clone(), rig.is_wiping())
    };
    assert_eq!([next(), next(), next()], ["fade.wgsl", "tint", "melt"].map(|name| (name.to_owned(), true)));
    rig.tap(Input::ArrowLeft);
    rig.frames(3);
    let [red, green, blue, _] = rig.picture().rgba.as_chunks().0[0];
    assert!(red > 100 && (green, blue) == (0, 0), "the wipe shows through the menu's veil");
    assert!(String::from_utf8(rig.memory.bytes("settings.toml")).unwrap().contains("\nwipe = \"tint\""));
}

#[test]
fn a_filter_draws_the_finished_frame_at_the_screens_size() {
    let filter =
        "const tint: vec3f = vec3f(1.0, 0.0, 0.0);\nfn shade(place: vec2f) -> vec3f { return tint; }\n";
    let settings = "filter = 'tint'\nrender_scale = '1x'\n[filter_parameters.tint]\ntint = [0, 1, 0]";
    let mut rig = with_file(Launch::map(1).settings(settings), "filters/tint.wgsl", filter).start();
    rig.frame_of(TIC, [400, 300]);
    assert_eq!(rig.notice(), "");
    assert_eq!(rig.picture(), Image { width: 400, height: 300, rgba: GREEN.repeat(400 * 300) });
}

#[test]
fn sharp_enlarges_dooms_own_screen() {
    let picture = |settings: &str, size| {
        let mut rig = Launch::map(1).settings(settings).with(|options| options.pace = Pace::Stepped).start();
        rig.app.step().unwrap();
        rig.app.draw(&mut rig.painter, size, Fixed::ONE).unwrap();
        rig.picture()
    };
    // At this size each of Doom's pixels is a whole number of the screen's, so nothing is blended.
    let (sharp, small) = (picture("filter = 'sharp'", [1600, 1200]), picture("", [320, 200]));
    let rows = sharp.rgba.chunks(4 * 1600).step_by(6);
    assert_eq!(
        rows.flat_map(|row| row.chunks(4).step_by(5)).flatten().copied().collect::<Vec<_>>(),
        small.rgba
    );
}
