//! Screenshots of the HUDs, the screens between maps and the menus.
//!
//! The art is made here, as plain blocks, or missing altogether, so that the pictures show only Smelt's own work.

use std::time::Duration;

use smelt_author::{Hue, Image, Wad};
use smelt_render::Bitmap;
use smelt_settings::Input::*;
use smelt_settings::{Crosshair, HudStyle};
use smelt_sim::{Buttons, Multiplayer, TicCommand};
use smelt_ui::{FrameRate, Playback, Request, SaveEntry, SaveSlot, UiEvent};

use crate::menus::save;
use crate::rig::{Rig, bare_wad, freedoom, plan};

/// A block with a bright rim, so that its edges show.
pub(crate) fn block(width: usize, height: usize, hue: Hue) -> Image {
    Image::from_fn(width, height, |x, y| {
        let rim = x == 0 || y == 0 || x == width - 1 || y == height - 1;
        hue.shade(if rim { 28 } else { 8 + (x / 16 + y / 16) % 2 * 3 })
    })
}

fn with_status_bar(width: usize) -> Wad {
    let mut wad = bare_wad()
        .picture("STBAR", &block(width, 32, Hue::Brown))
        .flat("GRNROCK", &block(64, 64, Hue::Green));
    wad = wad.picture("STARMS", &block(40, 32, Hue::Cyan));
    for number in 0..10 {
        wad =
            wad.picture(format!("STYSNUM{number}"), &Image::solid(4, 5, Hue::Yellow.shade(12 + 2 * number)));
        wad = wad.picture(format!("STKEYS{number}"), &Image::solid(7, 5, Hue::Blue.shade(12 + 2 * number)));
    }
    (0..3).fold(wad, |wad, look| {
        wad.picture(format!("STFST0{look}"), &block(24, 29, Hue::Magenta).anchored(-5, -2))
    })
}

/// At the end of the one map, which is followed by what `entry` says.
fn after_map(wad: Wad, entry: &str) -> Rig {
    let mut rig = Rig::on(&wad.lump("UMAPINFO", format!("map MAP01 {{ levelname = \"Yard\" {entry} }}")))
        .started(|_| ());
    rig.finish_map();
    rig
}

/// Presses use until the game shows a finale that `is_wanted`.
fn skip_to(rig: &mut Rig, is_wanted: impl Fn(&smelt_game::Finale) -> bool) {
    for _ in 0..100 {
        if matches!(rig.game.screen(), smelt_game::Screen::Finale(finale) if is_wanted(finale)) {
            return;
        }
        rig.press_use();
        rig.wait(20);
    }
    panic!("the finale never came");
}

#[test]
fn the_status_bar_takes_32_of_200_rows_and_messages_last_four_seconds() {
    let mut rig = Rig::on(&with_status_bar(320)).started(|_| ());
    let view_height = |rig: &Rig, size| rig.ui.view_height(&rig.game, &rig.settings, size);
    assert_eq!([view_height(&rig, [320, 200]), view_height(&rig, [1920, 1080])], [Some(168), Some(907)]);

    rig.type_text("idkfa");
    rig.wait(139);
    rig.assert_shows("status-bar");
    let has_message =
        |rig: &mut Rig| rig.screenshot().pixels()[..320 * 8].windows(2).any(|pair| pair[0] != pair[1]);
    assert!(has_message(&mut rig));
    rig.wait(1);
    assert!(!has_message(&mut rig));
}

#[test]
fn a_wide_status_bar_is_centred_with_a_flat_beyond_it() {
    let mut rig = Rig { size: [1120, 480], ..Rig::on(&with_status_bar(426)).started(|_| ()) };
    rig.settings.level_stats = true;
    rig.assert_shows("status-bar-wide");
}

#[test]
fn without_status_bar_art_the_compact_hud_is_shown() {
    let mut rig = Rig::playing();
    rig.settings.crosshair = Crosshair::Cross;
    rig.settings.show_frame_rate = true;
    rig.status.frame_rate = Some(FrameRate { per_second: 143.7, slowest: Duration::from_micros(9240) });
    rig.type_text("idkfa");
    rig.wait(140);
    rig.tick(TicCommand { buttons: Buttons::PAUSE, ..TicCommand::default() });
    assert_eq!(rig.ui.view_height(&rig.game, &rig.settings, rig.size), Some(200));
    rig.assert_shows("compact-hud");
}

#[test]
fn the_compact_hud_can_list_all_ammunition_and_keeps_the_maps_title_at_the_top() {
    let mut rig = Rig::playing();
    rig.settings.read(Ok("all_ammo = true\nautomap_colors = 'color-blind'".into()));
    rig.type_text("idfa");
    rig.press(&[smelt_settings::Input::Tab]);
    rig.type_text("iddt");
    rig.assert_shows("compact-automap");
}

#[test]
fn the_crosshair_takes_its_colour() {
    let middle = |color: &str| {
        let mut rig = Rig::playing();
        rig.settings.read(Ok(format!("crosshair = 'dot'\ncrosshair_color = '{color}'").into()));
        rig.screenshot().pixel(159, 99)
    };
    let [[red, not_green, _], green, by_health] = ["red", "green", "health"].map(middle);
    assert!(red > 2 * not_green && green[1] > green[0] && by_health == green);
}

#[test]
fn with_no_hud_nothing_covers_the_view() {
    let mut rig = Rig::playing();
    rig.settings.hud = HudStyle::None;
    assert!(rig.screenshot().pixels().windows(2).all(|pair| pair[0] == pair[1]));
}

#[test]
fn a_tint_can_be_turned_off_and_never_colours_a_menu() {
    let mut rig = Rig::new(vec![freedoom(2)]).started(|_| ());
    let colors = |rig: &Rig| rig.ui.colors(&rig.game, &rig.settings);
    let plain = colors(&rig);
    rig.type_text("idbeholdr");
    assert_ne!(colors(&rig), plain);
    rig.press(&[Escape]);
    assert_eq!(colors(&rig), plain);
    rig.press(&[Escape]);
    rig.settings.tint_strength = 0;
    assert_eq!(colors(&rig), plain);
}

#[test]
fn dragging_the_demo_bar_seeks_to_where_it_was_left() {
    let mut rig = Rig::playing();
    rig.status.playback = Some(Playback { tic: 700, length: 3200, speed: 2.0 });
    rig.click(80.0, 100.0);
    assert_eq!(rig.requests(), []);
    rig.point(80.0, 195.0);
    assert!(rig.send(UiEvent::Pressed(MouseLeft)));
    rig.point(200.0, 150.0);
    assert_eq!(rig.requests(), [Request::Seek(2000)]);
    rig.status.rewinding = true;
    rig.assert_shows("demo-bar");
}

#[test]
fn the_intermission_uses_umapinfo_names_and_pictures() {
    let wad = bare_wad().picture("WIDE", &block(426, 200, Hue::Blue));
    let mut rig = Rig { size: [854, 480], ..after_map(wad, "exitpic = \"WIDE\" partime = 90") };
    rig.assert_shows("intermission-single");
}

#[test]
fn co_op_and_deathmatch_have_tables_of_their_own() {
    for (multiplayer, name) in
        [(Multiplayer::Coop, "intermission-coop"), (Multiplayer::Deathmatch, "intermission-deathmatch")]
    {
        let mut plan = plan();
        for spot in [(48, 220), (48, 292), (56, 256), (40, 256)] {
            plan.thing(11, spot).angle(180);
        }
        let mut rig = Rig::on(&bare_wad().map("MAP01", &plan)).started(|setup| {
            (setup.multiplayer, setup.players) = (multiplayer, [true, true, false, false]);
        });
        rig.finish_map();
        rig.assert_shows(name);
    }
}

#[test]
fn an_episodes_picture_shows_the_way_come_and_the_way_ahead() {
    let mut wad = Wad::minimal().picture("WIMAP0", &block(320, 200, Hue::Brown));
    for (name, hue) in [
        ("WISPLAT", Hue::Red),
        ("WIURH0", Hue::Yellow),
        ("WIA00000", Hue::Cyan),
        ("WIA00001", Hue::Blue),
        ("WIA00002", Hue::Green),
    ] {
        wad = wad.picture(name, &block(9, 9, hue).anchored(4, 4));
    }
    let wad = (1..=9).fold(wad, |wad, map| wad.map(format!("E1M{map}"), &plan()));
    let mut rig = Rig::on(&wad).started(|setup| setup.map.map = 3);
    rig.finish_map();
    rig.press_use();
    rig.assert_shows("intermission-episode");
}

#[test]
fn a_story_too_long_for_the_screen_wraps_and_scrolls() {
    let mut lines: Vec<String> = (1..=24).map(|number| format!("\"Line {number}\"")).collect();
    lines.push(format!("\"{}\"", "and on ".repeat(12)));
    let mut rig =
        after_map(bare_wad(), &format!("interbackdrop = \"FLOOR\" intertext = {}", lines.join(",")));
    skip_to(&mut rig, |finale| matches!(finale, smelt_game::Finale::Story(_)));
    rig.wait(750);
    rig.assert_shows("story");
}

#[test]
fn the_bunny_scroll_stays_within_its_screen() {
    let wad = bare_wad()
        .picture("PFUB1", &block(320, 200, Hue::Green))
        .picture("PFUB2", &block(320, 200, Hue::Red));
    let mut rig = Rig { size: [426, 200], ..after_map(wad, "intertext = \"x\" endbunny = true") };
    skip_to(&mut rig, |finale| matches!(finale, smelt_game::Finale::Bunny(_)));
    rig.wait(400);
    rig.assert_shows("bunny");
}

#[test]
fn wide_bunny_pictures_make_one_panorama_in_both_layouts() {
    // Each picture's width, and where it starts in a panorama whose first 320-pixel screen starts at 120.
    let shown = |pictures: [(usize, usize); 2]| {
        let [left, right] = pictures
            .map(|(width, start)| Image::from_fn(width, 200, |x, _| Hue::Red.shade(8 + (start + x) / 40)));
        let wad = bare_wad().picture("PFUB2", &left).picture("PFUB1", &right);
        let mut rig = Rig { size: [426, 200], ..after_map(wad, "intertext = \"x\" endbunny = true") };
        skip_to(&mut rig, |finale| matches!(finale, smelt_game::Finale::Bunny(_)));
        rig.wait(550);
        let picture = rig.screenshot();
        (0..426).map(|x| picture.pixel(x, 100)).collect::<Vec<_>>()
    };
    let overlapping = shown([(560, 0), (560, 320)]);
    assert!(overlapping.is_sorted() && overlapping[0] < overlapping[425]);
    assert_eq!(shown([(426, 67), (320, 493)]), overlapping);
}

#[test]
fn the_cast_call_names_each_sprite() {
    let mut wad = bare_wad().picture("BOSSBACK", &block(320, 200, Hue::Brown));
    for frame in 'A'..='F' {
        wad = wad.sprite(format!("POSS{frame}0"), &block(40, 56, Hue::Green).standing());
    }
    let mut rig = after_map(wad, "intertext = \"x\" endcast = true");
    skip_to(&mut rig, |finale| matches!(finale, smelt_game::Finale::Cast(_)));
    rig.assert_shows("cast");
}

#[test]
fn menus_need_no_art() {
    let mut rig = Rig::on(&bare_wad());
    rig.press(&[Escape]);
    rig.assert_shows("menu-main");
    rig.press(&[F10]);
    rig.assert_shows("menu-question");
    rig.press(&[F4, ArrowDown]);
    rig.assert_shows("menu-options");
}

#[test]
fn the_load_menu_shows_the_selected_saves_thumbnail() {
    let mut rig = Rig { size: [640, 480], ..Rig::on(&bare_wad()) };
    let pixels: Vec<u8> =
        (0..64 * 36).flat_map(|at| [(at % 64 * 4) as u8, (at / 64 * 7) as u8, 90, 255]).collect();
    let pictured = SaveEntry {
        thumbnail: Some(Bitmap::rgba(64, 36, &pixels)),
        ..save(SaveSlot::Quick, "Before the very long bridge")
    };
    rig.press(&[F3]);
    rig.ui.set_saves(vec![pictured, save(SaveSlot::Numbered(12), "Zoë")]);
    rig.assert_shows("menu-load");
}

#[test]
fn the_hud_size_setting_scales_the_compact_display() {
    let [small, large] = [25, 100].map(|percent| {
        let mut rig = Rig { size: [1280, 960], ..Rig::playing() };
        rig.settings.hud_scale = percent;
        let shot = rig.screenshot();
        shot.pixels().iter().filter(|&&pixel| pixel != shot.pixel(640, 0)).count()
    });
    assert_eq!((large as f32 / small as f32).sqrt().round(), 4.0);
}
