//! Saves of mods that come as a zip, a pk3 or a folder.

use std::sync::Arc;

use smelt_author::Wad;
use smelt_game::{Content, Game, LoadOptions};
use smelt_wad::{Archive, Resources};

use crate::saves::save;
use crate::support::*;

/// A game with the WAD of `mod.pk3`, and the loose files of some package if there is a `song`.
fn content(song: Option<(&str, u8)>) -> Arc<Content> {
    let wad = Wad::pwad().lump("X", [1]).archive("res.wad").in_package("mod.pk3");
    let loose =
        song.map(|(package, song)| Archive::from_lumps(package, vec![("SONG".into(), vec![song])]).unwrap());
    let archives = [iwad("MAP01", &arena()).archive("test.wad"), wad].into_iter().chain(loose).collect();
    Arc::new(Content::load(Resources::new(archives), LoadOptions::default()).unwrap())
}

#[test]
fn a_save_that_lists_only_the_wads_of_a_pk3_opens_with_the_whole_pk3() {
    let opens =
        |saved, loaded| Game::new(content(loaded)).load(&save(&start(&content(saved), "MAP01", 21))).is_ok();
    assert!(opens(None, Some(("mod.pk3", 1))));
    assert!(!opens(None, Some(("other.pk3", 1))));
    assert!(!opens(Some(("mod.pk3", 1)), Some(("mod.pk3", 2))));
}
