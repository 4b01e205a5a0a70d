//! That no save, recording or other file of the player's is lost.

use std::sync::Arc;

use smelt_author::Wad;
use smelt_defs::MapId;
use smelt_game::{Patch, SaveLabel};
use smelt_settings::Input;
use smelt_sim::Skill;
use smelt_ui::{Request, SaveSlot};

use super::{Launch, Memory, Rig};
use crate::{Start, Storage};

const AUTOSAVE: &str = "saves/test/auto.save";

fn saved_map(memory: &Memory, path: &str) -> String {
    SaveLabel::read(&memory.bytes(path)).unwrap().map.to_string()
}

/// Storage in which a game has been played as far as MAP04.
fn played_to_map_4() -> Arc<Memory> {
    let mut rig = Launch::map(3).start();
    rig.finish_map();
    assert_eq!(saved_map(&rig.memory, AUTOSAVE), "MAP04");
    rig.memory
}

fn with_wad(launch: Launch, name: &str, contents: &str) -> Launch {
    Launch { wads: vec![Wad::pwad().lump("NOTES", contents).archive(name)], ..launch }
}

fn quicksave(launch: Launch) -> Rig {
    let mut rig = launch.settings("autosave = false").start();
    rig.tap(Input::F6);
    rig.frames(1);
    rig
}

/// The map that the quickload key leads to from the title, or the notice that it brings.
fn quickload(launch: Launch) -> Result<u8, String> {
    let mut rig = launch.start();
    rig.tap(Input::F9);
    if rig.app.game().is_live() { Ok(rig.map()) } else { Err(rig.notice().to_owned()) }
}

#[test]
fn no_way_of_starting_again_replaces_the_autosave() {
    let memory = played_to_map_4();
    let before = (memory.names(), memory.bytes(AUTOSAVE));
    for first_map in [1, 4] {
        let mut rig = Launch::map(first_map).keeping(&memory).start();
        rig.frames(3);
        rig.ask(Request::NewGame { map: MapId::FIRST, skill: Skill::Hard });
        rig.frames(3);
        "idclev02".chars().for_each(|letter| rig.app.type_char(letter));
        rig.die();
        rig.use_until(|rig| rig.player().health > 0);
        rig.frames(3);
        assert_eq!(rig.map(), 2);
        rig.app.close().unwrap();
    }
    assert_eq!((memory.names(), memory.bytes(AUTOSAVE)), before);
}

#[test]
fn a_recording_and_a_mappers_trial_make_no_autosave() {
    let recording = Launch::map(1).with(|options| options.record = Some("run".into()));
    for launch in [recording, Launch::map(1).with(|options| options.is_editing = true)] {
        let mut rig = launch.start();
        rig.finish_map();
        assert!(!rig.memory.names().iter().any(|name| name.ends_with(".save")));
    }
}

#[test]
fn a_second_playthrough_leaves_the_first_ones_autosave_in_the_menu() {
    let memory = played_to_map_4();
    let first = memory.bytes(AUTOSAVE);
    let mut rig = Launch::map(1).keeping(&memory).start();
    rig.finish_map();
    assert_eq!(saved_map(&memory, AUTOSAVE), "MAP02");
    assert_eq!(memory.bytes("saves/test/auto-map04.save"), first);
    [Input::F3, Input::ArrowDown, Input::Enter].into_iter().for_each(|key| rig.tap(key));
    assert_eq!(rig.map(), 4);
}

#[test]
fn no_two_mods_share_a_save() {
    let patched = |launch: Launch, text: &str| {
        let bytes = format!("Patch File for DeHackEd v3.0\n\nMisc 0\nInitial Health = {text}\n").into();
        Launch { patches: vec![Patch { name: "fix.deh".to_owned(), bytes }], ..launch }
    };
    let mods: [&dyn Fn(Launch) -> Launch; 7] = [
        &|launch| launch,
        &|launch| patched(launch, "50"),
        &|launch| patched(launch, "60"),
        &|launch| with_wad(launch, "замок.wad", "castle"),
        &|launch| with_wad(launch, "город.wad", "city"),
        &|launch| with_wad(launch, "a b.wad", "one"),
        &|launch| with_wad(launch, "A_B.WAD", "another"),
    ];
    let memory = Arc::default();
    for (add, map) in mods.iter().zip(1..) {
        quicksave(add(Launch::map(map).keeping(&memory)));
    }
    for (add, map) in mods.iter().zip(1..) {
        assert_eq!(quickload(add(Launch::title().keeping(&memory))), Ok(map));
    }
    assert!(memory.names().contains(&"saves/test/замок/quick.save".to_owned()));
}

#[test]
fn saves_in_the_first_releases_shared_folders_are_found_by_their_own_mods_and_left_alone() {
    let castle = |launch| with_wad(launch, "замок.wad", "castle");
    let city = |launch| with_wad(launch, "город.wad", "city");
    let old = quicksave(castle(Launch::map(5))).memory.bytes("saves/test/замок/quick.save");
    let memory = Arc::new(Memory::default());
    memory.put("saves/test/_____/quick.save", &old);

    let title = || Launch::title().keeping(&memory);
    assert_eq!(quickload(castle(title())), Ok(5));
    assert_eq!(castle(title()).with(|options| options.start = Start::Save("Quick".into())).start().map(), 5);
    assert_eq!(quickload(city(title())), Err("There is no quicksave".to_owned()));
    quicksave(castle(Launch::map(2).keeping(&memory)));
    assert_eq!(quickload(castle(title())), Ok(2));
    assert_eq!(memory.bytes("saves/test/_____/quick.save"), old);
}

#[test]
fn a_pk3s_saves_go_by_its_name_and_not_by_its_maps() {
    let memory = Arc::<Memory>::default();
    for name in ["one.pk3", "two.pk3"] {
        let wads = vec![Wad::pwad().lump("NOTES", name).archive("MAP01.wad").in_package(name)];
        quicksave(Launch { wads, ..Launch::map(1).keeping(&memory) });
    }
    assert_eq!(memory.names(), ["saves/test/one/quick.save", "saves/test/two/quick.save"]);
}

#[test]
fn a_save_of_another_version_of_a_mod_is_refused_with_the_reason() {
    let memory = quicksave(with_wad(Launch::map(1), "mod.wad", "beta")).memory;
    let refusal = quickload(with_wad(Launch::title().keeping(&memory), "mod.wad", "final")).unwrap_err();
    assert!(refusal.contains("another version of mod.wad"), "{refusal}");
}

#[test]
fn a_save_that_cannot_be_written_or_read_leaves_the_game_running() {
    let mut rig = Launch::map(1).start();
    rig.frames(3);
    *rig.memory.is_full.lock().unwrap() = true;
    rig.tap(Input::F6);
    rig.frames(1);
    assert!(rig.notice().starts_with("Cannot save: "), "{}", rig.notice());
    *rig.memory.is_full.lock().unwrap() = false;
    rig.memory.put("saves/test/quick.save", b"SMELTSAV cut short");
    rig.tap(Input::F9);
    assert!(rig.notice().contains("Cannot load: "), "{}", rig.notice());
    rig.frames(1);
    assert_eq!(rig.tic(), 7);
}

#[test]
fn a_save_is_stored_even_if_the_program_ends_at_once() {
    let mut rig = Launch::map(1).start();
    rig.tap(Input::F6);
    rig.app.close().unwrap();
    assert_eq!(saved_map(&rig.memory, "saves/test/quick.save"), "MAP01");
}

#[test]
fn whatever_ends_a_recording_says_so_and_completes_it() {
    for request in [Request::Load(SaveSlot::Quick), Request::EndGame] {
        let mut rig = quicksave(Launch::map(1).with(|options| options.record = Some("run".into())));
        rig.frames(1);
        let whole = rig.app.game().recording().unwrap();
        rig.ask(request);
        assert_eq!(rig.notice(), "Recording ended: run.lmp");
        assert!(rig.memory.bytes("run.lmp").len() > whole.len());
    }
}

#[test]
fn settings_are_never_written_into_a_file_of_another_kind() {
    let patch = "Patch File for DeHackEd v3.0\nDoom version = 19\n";
    for (name, text, is_ours) in
        [("fix.deh", patch, false), ("mine.cfg", "gamma = 120\n", true), ("new.cfg", "", true)]
    {
        let mut rig = Launch::map(1).with(|options| options.settings_file = Some(name.into())).start();
        rig.memory.put(name, text);
        rig.tap(Input::CapsLock);
        assert_eq!(rig.memory.read(name.as_ref(), 0).unwrap() != text.as_bytes(), is_ours, "{name}");
        assert_eq!(rig.notice().contains("other kind of file"), !is_ours, "{name}");
    }
}

#[test]
fn a_patch_can_say_that_the_game_is_saved() {
    let patch = Patch { name: "words.bex".to_owned(), bytes: "[STRINGS]\nGGSAVED = Noted.\n".into() };
    assert_eq!(quicksave(Launch::map(1)).notice(), "Game saved");
    assert_eq!(quicksave(Launch { patches: vec![patch], ..Launch::map(1) }).notice(), "Noted.");
}

#[test]
fn a_screenshot_is_stored_before_the_program_finishes() {
    let mut rig = Launch::map(1).start();
    rig.app.press(Input::F12);
    rig.ask(Request::Quit);
    assert!(!rig.app.is_finished());
    rig.frames(1);
    assert!(rig.app.is_finished() && rig.memory.bytes("smelt-0001.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_mod_that_needs_another_port_is_told_apart_on_screen() {
    let wads = vec![Wad::pwad().lump("ZSCRIPT", "class A : Actor {}").archive("guns.wad")];
    let rig = Launch { wads, ..Launch::title() }.start();
    assert!(rig.notice().contains("guns.wad") && rig.notice().contains("ZScript"), "{}", rig.notice());
}
