//! Status bars, intermissions and endings that ID24's lumps define.

use smelt_author::{Hue, Image, Wad};
use smelt_settings::{Action, HudStyle};

use crate::rig::{Rig, bare_wad};
use crate::screens::block;

fn with_blocks() -> Wad {
    bare_wad().picture("RED", &block(16, 16, Hue::Red)).picture("GREEN", &block(16, 16, Hue::Green))
}

/// Each digit is as high as its value says, and each letter is a block.
fn with_layouts(sbardef: &str) -> Rig {
    let wad = with_blocks().lump("SBARDEF", sbardef).picture("PANEL", &block(320, 40, Hue::Brown));
    let digit = |value: usize| {
        Image::from_fn(10, 12, move |x, y| (x < 9 && y + value >= 10).then_some(Hue::Yellow.bright()))
    };
    let wad = (0..10).fold(wad, |wad, value| wad.picture(format!("BIGNUM{value}"), &digit(value)));
    let wad = (33..96)
        .fold(wad, |wad, code| wad.picture(format!("SMALL{code:03}"), &block(3 + code % 4, 7, Hue::Cyan)));
    Rig::on(&wad.picture("BIGPRCNT", &block(10, 12, Hue::Blue))).started(|_| ())
}

fn press_larger_view(rig: &mut Rig) {
    let key = rig.settings.bindings.inputs(Action::LargerView)[0];
    rig.press(&[key]);
}

#[test]
fn a_mods_layouts_replace_the_status_bar_and_the_keys_step_through_them() {
    let mut rig = with_layouts(include_str!("sbardef.json"));
    rig.size = [426, 200];
    assert_eq!(rig.ui.view_rows(&rig.game, &rig.settings, rig.size), Some(160));
    rig.assert_shows("id24-bar");

    press_larger_view(&mut rig);
    assert_eq!(rig.ui.view_rows(&rig.game, &rig.settings, rig.size), Some(200));
    rig.ui.see_lines(rig.game.world().unwrap().lines.ids());
    rig.settings.level_stats = true;
    rig.assert_shows("id24-overlay");

    let styles = [(); 3].map(|()| {
        press_larger_view(&mut rig);
        rig.settings.hud
    });
    assert_eq!(styles, [HudStyle::Compact, HudStyle::None, HudStyle::None]);
}

#[test]
fn a_faulty_sbardef_leaves_the_usual_hud() {
    let faulty = include_str!("sbardef.json").replace("\"condition\": 23", "\"condition\": 99");
    assert_eq!(with_layouts(&faulty).canvas(), Rig::playing().canvas());
}

#[test]
fn an_interlevel_lump_draws_behind_the_figures() {
    let animation = |x, condition, image| {
        format!(
            r#"{{ "x": {x}, "y": 130, "conditions": [{{ "condition": {condition}, "param": 1 }}],
                "frames": [{{ "image": "{image}", "type": 1 }}] }}"#
        )
    };
    let animations =
        [animation(100, 3, "RED"), animation(150, 7, "RED"), animation(200, 6, "GREEN")].join(",");
    let data = format!(
        r#"{{ "music": "D_A", "backgroundimage": "BACK", "layers": [{{ "anims": [{animations}] }}] }}"#
    );
    let wad = with_blocks().picture("BACK", &block(320, 200, Hue::Blue)).json("LEAVE", "interlevel", &data);
    let mut rig = Rig::on(&wad.lump("UMAPINFO", "map MAP01 { exitanim = \"LEAVE\" }")).started(|_| ());
    rig.finish_map();
    rig.assert_shows("id24-interlevel");
}

#[test]
fn a_finale_lump_draws_its_cast() {
    let cast = r#"{ "type": 2, "music": "D_A", "background": "BACK", "castrollcall": { "castmembers": [{
        "name": "USER_STAR", "deathframes": [{ "lump": "RED", "duration": 1 }],
        "aliveframes": [{ "lump": "STARA0", "duration": 1, "translation": "ALLRED" }] }] } }"#;
    let reds = Vec::from_iter((0..256).map(|index| Hue::Red.shade(index % 32)));
    let wad = with_blocks()
        .picture("BACK", &block(320, 200, Hue::Blue))
        .sprite("STARA0", &block(40, 60, Hue::Green).standing())
        .json("ALLRED", "translation", &format!(r#"{{ "table": {reds:?} }}"#))
        .json("CAST", "finale", cast)
        .lump("DEHACKED", "[STRINGS]\nUSER_STAR = The star\n")
        .lump("UMAPINFO", "map MAP01 { endfinale = \"CAST\" intertext = clear }");
    let mut rig = Rig::on(&wad).started(|_| ());
    rig.finish_map();
    rig.press_use();
    rig.wait(20);
    rig.assert_shows("id24-cast");
}
