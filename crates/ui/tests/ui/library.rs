//! Continue and the library.

use smelt_render::Bitmap;
use smelt_settings::Input::*;
use smelt_ui::{LibraryEntry, SaveEntry, SaveSlot};

use crate::menus::save;
use crate::rig::{Rig, freedoom};

fn last_save() -> SaveEntry {
    SaveEntry { details: vec!["MAP07: Outer Storage".into()], ..save(SaveSlot::Quick, "Quicksave") }
}

/// Ten entries, of which the second is being played.
fn entries() -> Vec<LibraryEntry> {
    let entry = |(index, name): (u8, &str)| {
        let mut entry = LibraryEntry::default();
        (entry.name, entry.kind, entry.details) = (name.into(), "Mod".into(), vec![format!("{name}.wad")]);
        entry.picture =
            (index != 3).then(|| Bitmap::rgba(1, 2, &[25 * index, 80, 160, 255, 200, 120, 20, 255]));
        (entry.is_loaded, entry.last_save) = (index == 1, (index == 1).then(last_save));
        entry
    };
    (0..)
        .zip("one two three four a_very_long_name_for_a_mod six seven eight nine zero".split(' '))
        .map(entry)
        .collect()
}

fn on_main_menu() -> Rig {
    let mut rig = Rig::new(vec![freedoom(1)]);
    rig.press(&[Escape]);
    rig.ui.extend_main_menu(Some(last_save()), true);
    rig
}

fn in_library() -> Rig {
    let mut rig = on_main_menu();
    rig.press(&[ArrowUp, Enter]);
    assert!(rig.ui.is_library_open());
    rig.press(&[ArrowDown, End]);
    rig.ui.set_library(entries());
    rig
}

#[test]
fn the_main_menu_keeps_its_art_and_the_library_shows_pictures_and_saves() {
    on_main_menu().assert_shows("menu-continue");
    in_library().assert_shows("menu-library");
}

#[test]
fn keys_a_gamepad_the_pointer_and_initials_all_choose() {
    type Way = fn(&mut Rig);
    let ways: [(Way, usize); 4] = [
        (|rig| _ = rig.press(&[Enter]), 1),
        (|rig| _ = rig.press(&[PadUp, PadUp, PadSouth]), 9),
        (|rig| rig.click(100.0, 100.0), 3),
        (
            |rig| {
                rig.type_text("ss");
                rig.press(&[Enter]);
            },
            6,
        ),
    ];
    for (choose, expected) in ways {
        let mut rig = in_library();
        choose(&mut rig);
        assert_eq!([(); 2].map(|()| rig.ui.take_library_choice()), [Some(expected), None]);
    }
}

#[test]
fn the_selection_outlasts_news_of_the_entries_and_a_shorter_list() {
    let mut rig = in_library();
    rig.press(&[End]);
    for count in [10, 4] {
        rig.ui.set_library(entries()[..count].to_vec());
        assert!(!rig.canvas().is_empty());
        rig.press(&[Enter]);
        assert_eq!(rig.ui.take_library_choice(), Some(count - 1));
    }
}
