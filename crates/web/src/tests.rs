//! The ways to start a game, with a made-up host and database.

use std::cell::RefCell;
use std::collections::HashMap;

use anyhow::{Context, Result};
use smelt_app::Storage;
use smelt_author::{Plan, Wad};
use smelt_game::SaveNotes;

use crate::library::Game;
use crate::loading::Read;
use crate::starting::{Launcher, Playing};

/// Its script does what the page's does: it stores the changes, and reads the database or the host.
#[derive(Default)]
struct Page {
    launcher: Launcher,
    files: RefCell<HashMap<String, Vec<u8>>>,
}

impl Page {
    fn with_host(files: &[(&str, Vec<u8>)]) -> Self {
        let files = files.iter().map(|(path, bytes)| (path.to_string(), bytes.clone())).collect();
        Self { files: RefCell::new(files), ..Self::default() }
    }

    fn read(&self) -> impl Read {
        for (path, bytes) in self.launcher.store.take_changes() {
            let (mut files, path) = (self.files.borrow_mut(), path.display().to_string());
            match bytes {
                Some(bytes) => files.insert(path, bytes),
                None => files.remove(&path),
            };
        }
        async |path: &str| self.files.borrow().get(path).cloned().context("the host answers 404")
    }

    fn visit(&self, query: &str) -> Result<Playing> {
        pollster::block_on(self.launcher.visit(query, &self.read()))
    }

    fn drop(&self, files: &[(&str, Vec<u8>)], running: &[String]) -> Result<Playing> {
        let files = files.iter().map(|(name, bytes)| (name.to_string(), bytes.clone())).collect();
        pollster::block_on(self.launcher.drop(files, running, &self.read()))
    }

    fn titles(&self) -> Vec<String> {
        self.launcher.library().unwrap().entries().into_iter().map(|entry| entry.title).collect()
    }
}

fn room(side: i32) -> Plan {
    let mut plan = Plan::new();
    plan.rect((0, 0), (side, side));
    plan.player((64, 64));
    plan
}

fn doom2() -> (&'static str, Vec<u8>) {
    ("doom2.wad", Wad::minimal().map("MAP01", &room(128)).to_bytes())
}

fn doom() -> (&'static str, Vec<u8>) {
    ("doom.wad", Wad::minimal().map("E1M1", &room(128)).map("E4M1", &room(128)).to_bytes())
}

fn pwad(map: &str) -> Vec<u8> {
    Wad::pwad().map(map, &room(256)).to_bytes()
}

fn refusal(outcome: Result<Playing>) -> String {
    format!("{:#}", outcome.err().expect("it was not refused"))
}

#[test]
fn a_mod_finds_its_game_and_the_next_visit_starts_with_it() {
    let page = Page::default();
    let showcase = page.visit("").unwrap();
    assert!(showcase.paths.is_empty() && showcase.app.game().is_live());
    page.drop(&[doom2()], &[]).unwrap();
    let running = page.drop(&[doom()], &[]).unwrap().paths;
    let paths = page.drop(&[("mod.wad", pwad("MAP07"))], &running).unwrap().paths;
    assert_eq!(paths, ["games/doom2.wad", "games/mod.wad"]);
    assert_eq!(page.visit("").unwrap().paths, paths);
    assert_eq!(page.titles(), ["Showcase", "Doom II", "The Ultimate Doom", "mod.wad"]);
    assert!(page.visit("?showcase").unwrap().paths.is_empty());
}

#[test]
fn the_hosts_game_serves_until_the_player_brings_the_original() {
    let mut page = Page::with_host(&[("free/freedoom2.zip", doom2().1)]);
    page.launcher.free = Game::free("freedoom2").into_iter().collect();
    let game_of_mod = || page.drop(&[("mod.wad", pwad("MAP01"))], &[]).unwrap().paths.remove(0);
    assert_eq!(game_of_mod(), "free/freedoom2.zip");
    page.drop(&[doom2()], &[]).unwrap();
    assert_eq!(game_of_mod(), "games/doom2.wad");
}

#[test]
fn what_cannot_be_played_is_refused_in_the_desktops_words_and_not_kept() {
    let page = Page::default();
    for (name, bytes, words) in [
        ("page.wad", b"<html>".to_vec(), "page.wad: it is neither a WAD nor a zip"),
        ("mod.wad", pwad("MAP01"), "mod.wad has MAP01: it needs Doom II, or the free freedoom2.wad"),
        ("quick.save", b"nonsense".to_vec(), "quick.save: it is not a Smelt save"),
        ("notes.txt", b"Some words".to_vec(), "there is nothing to play"),
    ] {
        let refusal = refusal(page.drop(&[(name, bytes)], &[]));
        assert!(refusal.starts_with(words), "{refusal}");
    }
    assert!(page.launcher.store.take_changes().is_empty() && page.files.borrow().is_empty());
}

#[test]
fn a_save_or_a_demo_alone_brings_back_the_files_that_it_was_made_with() {
    let page = Page::default();
    let modded = page.drop(&[doom2(), ("mod.wad", pwad("MAP07"))], &[]).unwrap();
    let patch = ("fix.deh", b"Thing 12\nHit points = 1\n".to_vec());
    page.drop(&[("mod.wad", pwad("MAP07")), patch], &modded.paths).unwrap();
    let mut recording = page.launcher.toggle_recording(&modded).unwrap();
    recording.app.step().unwrap();
    let game = recording.app.game();
    for (name, bytes) in [("a.save", game.save(SaveNotes::default())), ("a.lmp", game.recording())] {
        let playing = page.drop(&[(name, bytes.unwrap())], &[]).unwrap();
        assert_eq!((&playing.paths, playing.app.game().map()), (&modded.paths, game.map()), "{name}");
    }
    let store: &dyn Storage = &*page.launcher.store;
    assert!(
        ["saves/dropped/a.save", "demos/a.lmp", "demos/map07.lmp"]
            .iter()
            .all(|path| store.has(path.as_ref()))
    );
}

#[test]
fn a_dropped_file_never_replaces_another_save() {
    let store = Page::default().launcher.store;
    let paths = ["one", "two", "one"].map(|text| store.add("saves", "a.save", text.as_bytes()).unwrap());
    assert_eq!(paths.map(|path| path.file_name().unwrap().to_owned()), ["a.save", "a-2.save", "a.save"]);
}

#[test]
fn a_link_starts_a_map_and_leaves_nothing_in_the_list() {
    let page = Page::with_host(&[("link/d/doom2.wad", doom2().1), ("link/my mod.wad", pwad("MAP07"))]);
    let playing = page.visit("?file=my%20mod.wad&IWAD=d/doom2.wad&skill=4&complevel=boom&fast").unwrap();
    let setup = playing.app.game().setup().unwrap();
    assert_eq!((setup.map.map, setup.skill as u8, setup.complevel.number(), setup.fast), (7, 3, 9, true));
    assert_eq!(page.titles(), ["Showcase"]);
    for (query, words) in [
        ("?file=lost.zip", "lost.zip: the host answers 404"),
        ("?skill=9", "the link's skill=9: expected 1 to 5"),
        ("?iwad=d/doom2.wad&warp=30", "the loaded files have no map MAP30"),
        ("?skipsec=1:20", "the link's skipsec needs a demo: name one with playdemo"),
    ] {
        assert_eq!(refusal(page.visit(query)), words);
    }
}

#[test]
fn only_a_drop_brings_a_shader_and_a_broken_one_replaces_nothing() {
    let shader = b"fn wipe(place: vec2f) -> vec3f { return vec3f(place, 0.0); }";
    let page = Page::with_host(&[("link/red.wgsl", shader.to_vec())]);
    let mut app = page.visit("?showcase&file=red.wgsl").unwrap().app;
    assert!(page.launcher.store.list("wipes".as_ref()).is_empty());

    assert!(page.launcher.customize(&mut app, "red.wgsl", shader).unwrap());
    let error = page.launcher.customize(&mut app, "red.wgsl", b"\nfn wipe(").unwrap_err().to_string();
    assert!(error.starts_with("red.wgsl:2"), "{error}");
    assert_eq!(page.launcher.store.read("wipes/red.wgsl".as_ref(), u64::MAX).unwrap(), shader);
    assert_eq!(page.visit("").unwrap().app.preferences().wipe, "red");

    assert!(page.launcher.customize(&mut app, "mine.toml", b"wipe = 'burn'").unwrap());
    assert_eq!(app.preferences().wipe, "burn");
    assert!(page.launcher.store.age("earlier-settings.toml".as_ref()).is_some());
}

#[test]
fn removing_a_mod_keeps_the_files_of_another_and_the_next_visit_falls_back() {
    let page = Page::default();
    page.drop(&[doom2(), ("a.wad", pwad("MAP01"))], &[]).unwrap();
    page.drop(&[("a.wad", pwad("MAP01")), ("b.wad", pwad("MAP02"))], &[]).unwrap();
    let both = ["games/a.wad", "games/b.wad"].map(String::from);
    page.launcher.library().unwrap().remove(&*page.launcher.store, &both).unwrap();
    assert_eq!(page.titles(), ["Showcase", "Doom II", "a.wad"]);
    assert!(page.visit("").unwrap().paths.is_empty());
    assert!(!page.files.borrow().contains_key("games/b.wad"));
}
