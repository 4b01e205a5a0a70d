//! The menus as a state machine: input in, requests out.

use std::time::Duration;

use smelt_defs::MapId;
use smelt_settings::Input::{self, *};
use smelt_settings::{Action, HudStyle, Page, Setting, Settings, WipeStyle};
use smelt_sim::Skill;
use smelt_ui::{Request, SaveEntry, SaveSlot, UiEvent};

use crate::rig::{Rig, bare_wad, freedoom, plan};

pub(crate) fn save(slot: SaveSlot, name: &str) -> SaveEntry {
    let age = Duration::from_secs(7200);
    SaveEntry { slot, name: name.into(), age, details: vec!["Skill 4, 12:34".into()], thumbnail: None }
}

fn new_game(episode: u8, map: u8, skill: Skill) -> [Request; 1] {
    [Request::NewGame { map: MapId::new(episode, map), skill }]
}

fn on_setting(page: Page, key: &str) -> Rig {
    let mut rig = Rig::playing();
    rig.press(&[Escape, ArrowDown, Enter]);
    rig.press(&vec![Tab; Page::ALL.iter().position(|&other| other == page).unwrap()]);
    let mut rows = rig.settings.on(page).filter(|setting| setting.key != "window_height");
    rig.press(&vec![ArrowDown; 1 + rows.position(|setting| setting.key == key).unwrap()]);
    rig
}

/// With the first setting of the sound page, the effects' volume, selected.
fn on_volume() -> Rig {
    let mut rig = Rig::playing();
    rig.press(&[F4, ArrowDown]);
    rig
}

#[test]
fn any_key_on_the_title_leads_to_a_new_game() {
    let mut rig = Rig::new(vec![freedoom(1)]);
    rig.press(&[Space, Enter, ArrowDown, Enter, ArrowDown, Enter]);
    assert_eq!(rig.requests(), new_game(2, 1, Skill::Hard));
    assert!(!rig.ui.menu_open());
}

#[test]
fn a_gamepad_starts_nightmare_only_after_confirming() {
    let mut rig = Rig::on(&bare_wad());
    rig.press(&[PadStart, PadSouth, PadDown, PadDown, PadSouth, PadRight, PadSouth]);
    assert_eq!(rig.requests(), []);
    rig.press(&[PadSouth, PadSouth]);
    assert_eq!(rig.requests(), new_game(1, 1, Skill::Nightmare));
}

#[test]
fn the_pointer_alone_starts_a_game_in_a_wide_window() {
    let mut rig = Rig { size: [1280, 720], ..Rig::on(&bare_wad()) };
    rig.click(5.0, 5.0);
    rig.click(640.0, 250.0);
    rig.click(640.0, 250.0);
    assert_eq!(rig.requests(), new_game(1, 1, Skill::Baby));
}

#[test]
fn the_key_that_opens_the_menu_is_not_also_typed_into_it() {
    let mut rig = Rig::on(&bare_wad());
    rig.send(UiEvent::Pressed(KeyQ));
    rig.send(UiEvent::Typed('q'));
    rig.press(&[Enter, Enter]);
    assert_eq!(rig.requests(), new_game(1, 1, Skill::Medium));
}

#[test]
fn umapinfo_adds_episodes_and_one_without_its_map_is_refused() {
    let info = "map MAP01 { episode = \"\", \"One\", \"o\" } map MAP02 { episode = \"\", \"Two\", \"x\" }\n\
                map MAP09 { episode = \"\", \"Lost\", \"l\" }";
    let mut rig = Rig::on(&bare_wad().lump("UMAPINFO", info));
    rig.press(&[Escape, Enter, End, Enter, Enter]);
    rig.type_text("x");
    assert_eq!(rig.requests(), []);
    rig.press(&[Enter, Enter]);
    assert_eq!(rig.requests(), new_game(1, 2, Skill::Medium));
}

#[test]
fn a_save_takes_the_maps_title_or_a_typed_name() {
    let mut rig = Rig::on(&bare_wad().lump("UMAPINFO", "map MAP01 { levelname = \"Yard\" }")).started(|_| ());
    let saved = |number, name: &str| {
        [Request::ListSaves, Request::Save { slot: SaveSlot::Numbered(number), name: name.into() }]
    };
    rig.press(&[F2, Enter, Enter]);
    assert_eq!(rig.requests(), saved(1, "MAP01: Yard"));

    rig.press(&[F2, ArrowDown, Enter]);
    rig.type_text("Zoë's iddqdd");
    rig.press(&[Backspace, Enter]);
    assert_eq!(rig.requests(), saved(2, "Zoë's iddqd"));
    assert!(!rig.game.world().unwrap().players[0].cheats.god);

    rig.ui.set_saves(vec![save(SaveSlot::Numbered(1), "MAP07: Old"), save(SaveSlot::Numbered(2), "Mine")]);
    rig.press(&[F2, Enter, Enter]);
    assert_eq!(rig.requests(), saved(2, "Mine"));
    rig.press(&[F2, ArrowUp, Enter, Enter]);
    assert_eq!(rig.requests(), saved(1, "MAP01: Yard"));
}

#[test]
fn there_is_nothing_to_save_or_end_on_the_title() {
    let mut rig = Rig::on(&bare_wad());
    rig.press(&[F2, Enter, F7, Enter]);
    assert_eq!(rig.requests(), []);
    assert!(!rig.ui.menu_open());
}

#[test]
fn saves_are_listed_loaded_and_deleted_after_a_question() {
    let mut rig = Rig::playing();
    rig.press(&[F3]);
    assert_eq!(rig.requests(), [Request::ListSaves]);
    rig.ui.set_saves(vec![save(SaveSlot::Numbered(9), "b"), save(SaveSlot::Auto, "a")]);
    rig.press(&[Delete, Escape, ArrowDown, Delete]);
    assert_eq!(rig.requests(), []);
    rig.type_text("Y");
    assert_eq!(rig.requests(), [Request::Delete(SaveSlot::Numbered(9)), Request::ListSaves]);
    rig.ui.set_saves(vec![save(SaveSlot::Auto, "a")]);
    rig.press(&[Enter]);
    assert_eq!(rig.requests(), [Request::Load(SaveSlot::Auto)]);
}

#[test]
fn the_newest_save_is_offered_first() {
    let mut rig = Rig::playing();
    rig.press(&[F3]);
    let newest = SaveEntry { age: Duration::ZERO, ..save(SaveSlot::Numbered(4), "new") };
    rig.ui.set_saves(vec![save(SaveSlot::Auto, "a"), newest, save(SaveSlot::Numbered(9), "b")]);
    rig.press(&[Enter]);
    assert_eq!(rig.requests(), [Request::ListSaves, Request::Load(SaveSlot::Numbered(4))]);
}

#[test]
fn quitting_needs_a_yes() {
    let mut rig = Rig::playing();
    rig.press(&[F10]);
    rig.type_text("xn");
    assert_eq!((rig.requests(), rig.ui.menu_open()), (vec![], false));
    rig.press(&[Escape, ArrowUp, Enter]);
    rig.type_text("y");
    assert_eq!(rig.requests(), [Request::Quit]);
}

#[test]
fn choosing_a_wipe_previews_it_with_the_menu_open() {
    let mut rig = on_setting(Page::Video, "wipe");
    rig.ui.set_choices(rig.settings.named("wipe").unwrap(), vec!["melt".into(), "spiral".into()]);
    rig.press(&[ArrowRight]);
    assert_eq!(rig.requests(), [Request::SettingsChanged, Request::PreviewWipe]);
    assert_eq!((rig.settings.wipe.as_str(), rig.ui.menu_open()), ("spiral", true));
}

#[test]
fn a_program_that_keeps_only_the_first_releases_settings_can_still_change_them() {
    let (Rig { game, mut ui, .. }, mut settings) = (Rig::playing(), Settings::default());
    let rows = Setting::on(Page::Video).position(|setting| setting.key == "wipe").unwrap();
    for input in [&[Escape, ArrowDown, Enter][..], &vec![ArrowDown; rows], &[ArrowRight]].concat() {
        ui.input(UiEvent::Pressed(input), &game, &mut settings);
    }
    assert_eq!(settings.wipe, WipeStyle::Crossfade);
}

#[test]
fn the_windows_size_and_the_skill_are_each_one_choice() {
    let mut rig = on_setting(Page::Video, "window_width");
    let size = |rig: &Rig| (rig.settings.window_width, rig.settings.window_height);
    rig.press(&[ArrowLeft]);
    assert_eq!(size(&rig), (1024, 768));
    rig.press(&[Delete, Enter, ArrowDown, Enter]);
    assert_eq!((size(&rig), rig.settings.vsync), ((1280, 800), false));

    let mut rig = on_setting(Page::Gameplay, "default_skill");
    let skill = rig.settings.named("default_skill").unwrap();
    let names = [Enter, Enter, Enter, ArrowLeft].map(|key| {
        rig.press(&[key]);
        rig.settings.label(skill)
    });
    assert_eq!(names, ["Ultra-Violence", "Nightmare", "Too young to die", "Nightmare"]);
}

#[test]
fn a_number_is_stepped_held_dragged_typed_and_reset() {
    let mut rig = on_volume();
    rig.press(&[ArrowLeft]);
    assert_eq!(rig.settings.effects_volume, 65);
    rig.hold(ArrowRight, 1000);
    assert_eq!(rig.settings.effects_volume, 100);

    rig.point(194.0, 38.0);
    rig.send(UiEvent::Pressed(MouseLeft));
    assert_eq!(rig.settings.effects_volume, 50);
    rig.point(0.0, 150.0);
    rig.send(UiEvent::Released(MouseLeft));
    assert_eq!(rig.settings.effects_volume, 0);

    for (typed, volume) in [("33", 33), ("900", 33)] {
        rig.press(&[Enter]);
        rig.type_text(typed);
        rig.press(&[Enter]);
        assert_eq!(rig.settings.effects_volume, volume);
    }
    rig.press(&[Escape, Delete]);
    assert_eq!(*rig.settings, Settings::default());
}

#[test]
fn a_binding_takes_any_key_but_escape_and_gives_up_in_time() {
    let mut rig = Rig::playing();
    let forward = |rig: &Rig| rig.settings.bindings.inputs(Action::Forward).to_vec();
    rig.press(&[F4, Tab, Tab, Tab, ArrowDown, Enter, F10]);
    rig.assert_shows("menu-key-taken");
    rig.press(&[Enter, Enter, KeyW, Enter, Escape]);
    assert_eq!(forward(&rig), [ArrowUp, F10]);
    assert_eq!(rig.settings.bindings.inputs(Action::Quit), []);

    rig.press(&[PadSouth]);
    rig.pass_time(7000);
    rig.press(&[PadWest]);
    assert_eq!(forward(&rig), []);
    rig.press(&[PadWest]);
    assert_eq!(forward(&rig), [KeyW, ArrowUp]);
}

#[test]
fn escape_opens_the_menu_even_when_unbound() {
    let mut rig = Rig::playing();
    rig.settings.bindings.clear(Action::Menu);
    assert!(rig.press(&[Escape]) && rig.ui.menu_open());
}

#[test]
fn the_game_gets_only_the_keys_that_the_interface_has_no_use_for() {
    let mut rig = Rig::playing();
    assert!(!rig.press(&[KeyW]));
    assert!(rig.press(&[F5]));
    assert_eq!((rig.settings.hud, rig.requests()), (HudStyle::Compact, vec![Request::SettingsChanged]));
    assert!(rig.press(&[Escape, KeyW]));
    assert!(!rig.press(&[F12]), "screenshots can be taken of menus");
    assert!(!rig.send(UiEvent::Released(KeyW)));
}

#[test]
fn no_run_of_input_at_any_size_makes_it_panic() {
    const KEYS: [Input; 24] = [
        Enter, Enter, Enter, Escape, ArrowUp, ArrowDown, ArrowDown, ArrowLeft, ArrowRight, Tab, PageUp,
        PageDown, Home, End, Delete, Backspace, WheelDown, MouseLeft, F1, F2, F3, F4, Digit0, KeyM,
    ];
    let odd_art = bare_wad()
        .map("MAP03", &plan())
        .lump("STBAR", [1, 2, 3])
        .lump("M_NGAME", [])
        .lump("STCFN065", [0; 8]);
    let mut rig = Rig::on(&odd_art).started(|_| ());
    let mut seed = 1_u32;
    let mut draws = 0;
    for step in 0..3000 {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let roll = (seed >> 8) as usize;
        rig.size = [[320, 200], [1, 1], [7680, 300], [200, 2000]][step / 100 % 4];
        match roll % 8 {
            0 => rig.point((roll % 330) as f32, (roll / 330 % 210) as f32),
            1 => rig.type_text("é9 "),
            2 => rig.ui.set_saves(
                (0..roll as u8 % 20).map(|number| save(SaveSlot::Numbered(number), "x")).collect(),
            ),
            _ => rig.hold(KEYS[roll / 8 % KEYS.len()], 20),
        }
        draws += usize::from(rig.ui.menu_open() && !rig.canvas().is_empty());
    }
    assert!(draws > 1000, "the menus were open for only {draws} steps");
}
