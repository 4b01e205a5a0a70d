//! Animated flats and walls, from the built-in table and from ANIMATED.

use smelt_author::{Image, Wad};
use smelt_defs::Definitions;
use smelt_sim::specials::Animations;
use smelt_wad::{AnimationEntry, Flats, Resources, Surface, Textures};

use crate::{
    scene::{DOOM, patched, with_warnings},
    workshop::{MACHINE, Workshop},
};

struct Loaded {
    animations: Animations,
    flats: Flats,
    textures: Textures,
    warnings: Vec<String>,
}

impl Loaded {
    fn new(wads: &[Wad]) -> Self {
        Self::patched(wads, &Definitions::default())
    }

    fn patched(wads: &[Wad], definitions: &Definitions) -> Self {
        let resources = Resources::new(wads.iter().map(|wad| wad.archive("test.wad")).collect());
        let (textures, flats) = (Textures::load(&resources).unwrap(), Flats::load(&resources));
        let (animations, warnings) =
            with_warnings(|| Animations::new(&resources, &textures, &flats, definitions));
        Self { animations, flats, textures, warnings }
    }

    fn flat_at(&self, name: &str, time: u32) -> String {
        self.flats.name(self.animations.flat(self.flats.id(name).unwrap(), time)).to_string()
    }

    fn wall_at(&self, name: &str, time: u32) -> String {
        self.textures.name(self.animations.texture(self.textures.id(name).unwrap(), time)).to_string()
    }

    /// The first four frames of a flat, at 8 tics each.
    fn frames(&self, name: &str) -> [String; 4] {
        [1, 9, 17, 25].map(|time| self.flat_at(name, time))
    }

    /// Which file each of the first three frames is from.
    fn files(&self, name: &str) -> [usize; 3] {
        let shown = |time| self.animations.flat(self.flats.id(name).unwrap(), time);
        [1, 9, 17].map(|time| self.flats.source(shown(time)).unwrap().file())
    }

    fn warns_of(&self, words: &str) -> bool {
        self.warnings.iter().any(|warning| warning.contains(words))
    }
}

fn with_flats(wad: Wad, names: &[&str]) -> Wad {
    names.iter().fold(wad, |wad, &name| wad.flat(name, &Image::solid(64, 64, 1)))
}

fn with_walls(wad: Wad, names: &[&str]) -> Wad {
    names.iter().fold(wad, |wad, &name| wad.texture(name, &Image::solid(8, 8, 1)))
}

fn flat_entry(first: &str, last: &str, speed: i32) -> AnimationEntry {
    AnimationEntry { surface: Surface::Flat, first: first.into(), last: last.into(), speed }
}

/// Flats A to D, and an ANIMATED lump.
fn animated(entries: &[AnimationEntry]) -> Loaded {
    Loaded::new(&[with_flats(Wad::minimal(), &["A", "B", "C", "D"]).animated(entries)])
}

const NUKAGE: [&str; 4] = ["NUKAGE1", "NUKAGE2", "NUKAGE3", "NUKAGE1"];

#[test]
fn the_first_frame_shows_for_level_times_1_to_8() {
    let loaded = Loaded::new(&[Wad::minimal()]);
    let shown = [0, 1, 8, 9, 16, 17, 24, 25].map(|time| loaded.flat_at("NUKAGE1", time));
    assert_eq!(shown, [1, 1, 1, 2, 2, 3, 3, 1].map(|frame| format!("NUKAGE{frame}")));
}

#[test]
fn a_surface_starts_at_the_frame_that_it_names() {
    let loaded = Loaded::new(&[Wad::minimal()]);
    assert_eq!(loaded.frames("NUKAGE3"), ["NUKAGE3", "NUKAGE1", "NUKAGE2", "NUKAGE3"]);
    assert_eq!(loaded.frames("FLOOR"), ["FLOOR"; 4]);
}

#[test]
fn flats_ahead_of_a_cycle_do_not_change_its_phase() {
    for dummies in 1..=3 {
        let ahead = with_flats(Wad::pwad(), &["X", "Y", "Z"][..dummies]);
        assert_eq!(Loaded::new(&[ahead, Wad::minimal()]).frames("NUKAGE1"), NUKAGE);
    }
}

#[test]
fn a_cycle_is_whatever_lies_between_its_two_names() {
    let loaded = Loaded::new(&[with_flats(Wad::minimal(), &["LAVA2", "LAVA1", "ZEBRA", "LAVA4", "LAVA3"])]);
    assert_eq!(loaded.frames("LAVA1"), ["LAVA1", "ZEBRA", "LAVA4", "LAVA1"]);
    assert_eq!(loaded.frames("LAVA2"), ["LAVA2"; 4]);
}

#[test]
fn all_22_built_in_cycles_run_at_8_tics_a_frame() {
    let flats = "FWATER1 FWATER4 SWATER1 SWATER4 LAVA1 LAVA4 BLOOD1 BLOOD3 RROCK05 RROCK08 SLIME01 SLIME04 \
                 SLIME05 SLIME08 SLIME09 SLIME12";
    let walls = "BLODGR1 BLODGR4 SLADRIP1 SLADRIP3 BLODRIP1 BLODRIP4 FIREWALA FIREWALL GSTFONT1 GSTFONT3 \
                 FIRELAV3 FIRELAVA FIREMAG1 FIREMAG3 FIREBLU1 FIREBLU2 ROCKRED1 ROCKRED3 BFALL1 BFALL4 \
                 SFALL1 SFALL4 WFALL1 WFALL4 DBRAIN1 DBRAIN4";
    let [flats, walls] = [flats, walls].map(|names| names.split(' ').collect::<Vec<_>>());
    let loaded = Loaded::new(&[with_walls(with_flats(Wad::minimal(), &flats), &walls)]);
    for ends in flats.chunks(2) {
        assert_eq!([8, 9].map(|time| loaded.flat_at(ends[0], time)), ends);
    }
    for ends in walls.chunks(2) {
        assert_eq!([8, 9].map(|time| loaded.wall_at(ends[0], time)), ends);
    }
    assert_eq!((loaded.animations.list().len(), loaded.warnings.len()), (22, 0));
}

#[test]
fn a_cycle_whose_first_name_is_missing_is_skipped_in_silence() {
    let loaded = Loaded::new(&[with_flats(Wad::minimal(), &["LAVA4"])]);
    assert_eq!((loaded.animations.list().len(), loaded.warnings.len()), (1, 0));
}

#[test]
fn a_broken_cycle_stands_still_with_a_warning_and_the_rest_play() {
    let broken = [
        (flat_entry("A", "NOWHERE", 8), "A to NOWHERE stands still: its last frame is missing"),
        (flat_entry("B", "A", 8), "B to A stands still: its last frame comes before its first"),
        (flat_entry("A", "B", 0), "A to B stands still: its speed is 0"),
        (flat_entry("A", "B", -8), "A to B stands still: its speed is -8"),
    ];
    for (entry, warning) in broken {
        let loaded = animated(&[entry, flat_entry("C", "D", 8)]);
        assert!(loaded.warns_of(warning), "{:?}", loaded.warnings);
        assert_eq!(loaded.frames("A"), ["A"; 4]);
        assert_eq!(loaded.frames("C"), ["C", "D", "C", "D"]);
    }
}

#[test]
fn a_pwad_with_both_ends_defines_the_frames() {
    let loaded = Loaded::new(&[Wad::minimal(), with_flats(Wad::pwad(), &["NUKAGE1", "P", "Q", "NUKAGE3"])]);
    assert_eq!(loaded.frames("NUKAGE1"), ["NUKAGE1", "P", "Q", "NUKAGE3"]);
    assert_eq!(loaded.warnings, [""; 0]);
}

#[test]
fn a_pwad_with_some_frames_replaces_just_those_and_is_warned_of() {
    let cases: [(&[&str], _); 4] = [
        (&["NUKAGE1"], [1, 0, 0]),
        (&["NUKAGE2"], [0, 1, 0]),
        (&["NUKAGE3"], [0, 0, 1]),
        (&["NUKAGE3", "NUKAGE2", "NUKAGE1"], [1, 1, 1]),
    ];
    for (names, files) in cases {
        let loaded = Loaded::new(&[Wad::minimal(), with_flats(Wad::pwad(), names)]);
        assert_eq!(loaded.frames("NUKAGE1"), NUKAGE);
        assert_eq!(loaded.files("NUKAGE1"), files);
        assert!(loaded.warns_of("NUKAGE1 to NUKAGE3"), "{names:?}");
    }
}

#[test]
fn a_text_replacement_renames_the_first_and_last_frame() {
    let definitions = patched("Text 7 5\nNUKAGE1GOOP1\n\nText 7 5\nNUKAGE3GOOP2\n");
    let loaded = Loaded::patched(&[with_flats(Wad::minimal(), &["GOOP1", "GOOP2"])], &definitions);
    assert_eq!(loaded.frames("GOOP1"), ["GOOP1", "GOOP2", "GOOP1", "GOOP2"]);
    assert_eq!(loaded.frames("NUKAGE1"), ["NUKAGE1"; 4]);
}

#[test]
fn animated_replaces_the_whole_table_and_sets_the_speed() {
    let wall = AnimationEntry { surface: Surface::Wall, ..flat_entry("WALL", "DOOR", 1) };
    let loaded = animated(&[flat_entry("A", "C", 3), wall]);
    assert_eq!([3, 4, 7, 10].map(|time| loaded.flat_at("A", time)), ["A", "B", "C", "A"]);
    assert_eq!([1, 2, 3].map(|time| loaded.wall_at("WALL", time)), ["WALL", "DOOR", "WALL"]);
    assert_eq!(loaded.frames("NUKAGE1"), ["NUKAGE1"; 4]);
}

#[test]
fn where_ranges_overlap_the_later_entry_wins() {
    let loaded = animated(&[flat_entry("A", "C", 8), flat_entry("C", "D", 8)]);
    assert_eq!(loaded.frames("A"), ["A", "B", "C", "A"]);
    assert_eq!(loaded.frames("C"), ["C", "D", "C", "D"]);
}

#[test]
fn speed_65536_or_a_single_frame_makes_flats_swirl() {
    let loaded = animated(&[flat_entry("A", "B", 65536), flat_entry("C", "C", 8)]);
    let swirls = ["A", "B", "C", "D"].map(|name| loaded.animations.swirls(loaded.flats.id(name).unwrap()));
    assert_eq!(swirls, [true, true, true, false]);
    assert_eq!(loaded.flat_at("A", 70_000), "A");
    assert!(loaded.warns_of("C has one frame"));
}

#[test]
fn animated_without_an_end_mark_plays_with_a_warning() {
    let record = [&[0][..], b"B\0\0\0\0\0\0\0\0", b"A\0\0\0\0\0\0\0\0", &8_i32.to_le_bytes()].concat();
    let loaded = Loaded::new(&[with_flats(Wad::minimal(), &["A", "B"]).lump("ANIMATED", record)]);
    assert_eq!(loaded.frames("A"), ["A", "B", "A", "B"]);
    assert!(loaded.warns_of("no end mark"));
}

#[test]
fn a_sector_keeps_the_flat_that_it_names() {
    let mut workshop = Workshop::new(0);
    workshop.machine().floor_flat("NUKAGE1");
    assert_eq!(workshop.play(DOOM).run(12).floor_flat(MACHINE), "NUKAGE1");
}
