//! Lumps as mods have them, and as they should not.

use proptest::prelude::*;
use smelt_author::Wad;
use smelt_wad::{LumpName, Resources};

use crate::finale::Finale;
use crate::interlevel::{Interlevel, Occasion};
use crate::status_bar::{Content, Figure, Question, StatusBars};
use crate::{DemoLoop, Executable, GameConf, JsonLump, Translation, check_lumps};

const BAR: &str = r#"{ "numberfonts": [{ "name": "Big", "type": 0, "stem": "STT" }], "statusbars": [{
    "height": 32, "fullscreenrender": false, "fillflat": null, "children": [
        { "percent": { "x": 4, "alignment": 16, "font": "Big", "type": 1, "maxlength": 3, "children": null,
            "conditions": [{ "condition": 36, "param": 10, "param2": 2 }] }, "graphic": 7 }] }] }"#;
const INTERLEVEL: &str = r#"{ "music": "D_A", "backgroundimage": "BACK", "layers": [{
    "conditions": [{ "condition": 7, "param": 0 }], "anims": [
        { "x": 1, "y": 2, "conditions": [{ "condition": 3, "param": 4 }], "frames": [
            { "image": "ONE", "type": 2, "duration": 0.2, "maxduration": 0 },
            { "image": "TWO", "type": 4, "duration": 1, "maxduration": 2 },
            { "image": "LAST", "type": 1, "duration": 0, "maxduration": 0 }] }] }] }"#;
const SCROLL: &str = r#"{ "type": 1, "music": "D_A", "background": "LEFT", "donextmap": false, "castrollcall": null,
    "bunny": { "stitchimage": "RIGHT", "overlay": "END%02d", "overlaycount": 7, "overlaysound": 1 } }"#;

fn text(kind: &str, version: &str, data: &str) -> String {
    format!(
        "{{\n\"type\": \"{kind}\", \"version\": \"{version}\", \"metadata\": {{}},\n\"data\": {data}\n}}\n"
    )
}

fn files(lumps: &[(&str, &[u8])]) -> Resources {
    Resources::new(
        lumps.iter().map(|&(name, bytes)| Wad::pwad().lump(name, bytes).archive("mod.wad")).collect(),
    )
}

fn read_bytes<T: JsonLump>(bytes: &[u8]) -> Result<T, String> {
    T::read(files(&[("JSON", bytes)]).lump("JSON").unwrap()).map_err(|error| error.to_string())
}

fn read<T: JsonLump>(data: &str) -> Result<T, String> {
    read_bytes(text(T::TYPE, "1.0.0", data).as_bytes())
}

#[test]
fn a_fault_names_the_file_the_lump_the_line_and_the_cause() {
    let cases = [
        ("{ \"entries\": [\n{ \"type\": 0 \"primarylump\": \"A\" }] }", "line 4"),
        ("{ \"entries\": [\n\n{ \"type\": 7, \"primarylump\": \"A\" }] }", "line 5"),
        (
            "{ \"entries\": [{ \"type\": 0, \"primarylump\": \"MUCH_TOO_LONG\" }] }",
            "longer than a lump's name",
        ),
        ("{ \"entries\": [{ \"type\": 0 }] }", "primarylump"),
        ("{ \"entries\": [] }", "at least one"),
    ];
    for (data, cause) in cases {
        let message = read::<DemoLoop>(data).unwrap_err();
        assert!(message.starts_with("mod.wad: lump JSON: ") && message.contains("line "), "{message}");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn another_type_or_a_later_version_is_refused() {
    let refusal = |kind, version| read_bytes::<StatusBars>(text(kind, version, BAR).as_bytes()).err();
    assert_eq!(refusal("statusbar", "1.2.0"), None);
    assert!(refusal("statusbar", "1.10.0").unwrap().ends_with("Smelt reads up to 1.2.0"));
    assert!(refusal("statusbar", "1").unwrap().contains("not three numbers"));
    assert!(refusal("skydefs", "1.0.0").unwrap().contains("its type is \"skydefs\""));
}

#[test]
fn nesting_without_end_is_refused() {
    let nested = |depth| {
        let [start, end] = ["{ \"canvas\": { \"children\": [", "] } }"].map(|part| part.repeat(depth));
        read::<StatusBars>(&format!(
            "{{ \"statusbars\": [{{ \"height\": 1, \"children\": [{start}{end}] }}] }}"
        ))
    };
    assert!(nested(160).is_ok() && nested(50_000).unwrap_err().contains("nesting"));
}

#[test]
fn every_way_of_saving_gives_the_same_lump() {
    let clean = text("gameconf", "1.0.0", "{ \"title\": \"Café\" }");
    let saved = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.chars().map(|letter| letter as u8).chain([0x1a]).collect(),
    ];
    for bytes in saved {
        assert_eq!(read_bytes::<GameConf>(&bytes).unwrap().title.as_deref(), Some("Café"));
    }
}

#[test]
fn game_confs_add_up_and_a_faulty_one_costs_only_itself() {
    let lumps = [
        r#"{ "title": "One", "author": "A", "pwads": ["a.wad"], "executable": "mbf21", "options": "monkeys 1" }"#,
        r#"{ "title": "Faulty", "executable": "zdoom" }"#,
        r#"{ "title": "Two", "author": null, "pwadfiles": ["b.wad"], "executable": "boom2.02" }"#,
    ]
    .map(|data| text("gameconf", "1.0.0", data));
    let resources = files(&lumps.each_ref().map(|lump| ("GAMECONF", lump.as_bytes())));
    let conf = GameConf::of(&resources);
    assert_eq!((conf.title.as_deref(), conf.author.as_deref()), (Some("Two"), Some("A")));
    assert_eq!(Vec::from_iter(conf.pwads.iter().map(|name| name.as_str())), ["a.wad", "b.wad"]);
    assert_eq!((conf.executable, conf.options.trim()), (Some(Executable::Mbf21), "monkeys 1"));
    assert_eq!(GameConf::faults(&resources).count(), 1);
}

#[test]
fn a_game_conf_names_no_folder() {
    for name in ["../a.wad", "/etc/a.wad", "mods\\\\a.wad", "C:a.wad", "..", ""] {
        for data in [format!("{{ \"pwads\": [\"{name}\"] }}"), format!("{{ \"iwad\": \"{name}\" }}")] {
            assert!(read::<GameConf>(&data).unwrap_err().contains("with no folder"), "{name}");
        }
    }
}

#[test]
fn an_element_is_its_first_key_and_version_1_1_has_other_widescreen_bits() {
    let first = |version| {
        read_bytes::<StatusBars>(text("statusbar", version, BAR).as_bytes()).unwrap().layouts[0].children[0]
            .clone()
    };
    let element = first("1.0.0");
    assert!(
        matches!(element.content, Content::Number(number) if number.is_percent && number.figure == Figure::Armor)
    );
    let condition = &element.conditions[0];
    assert_eq!((condition.question, condition.answer), (Question::AtLeast(Figure::Ammo(2), 10), false));
    assert_eq!((element.alignment.side(), element.alignment.uses_offsets()), (0, [false, true]));
    assert_eq!(first("1.1.0").alignment.side(), -1);
    assert!(
        read::<StatusBars>(&BAR.replace("\"font\": \"Big\"", "\"font\": \"Small\""))
            .unwrap_err()
            .contains("Small")
    );
}

#[test]
fn an_interlevels_animation_shows_by_its_conditions_and_its_frames_lengths() {
    let interlevel = read::<Interlevel>(INTERLEVEL).unwrap();
    let occasion = |is_entering, map| Occasion { is_entering, visited: vec![map], ..Occasion::default() };
    assert_eq!(
        [(false, 4), (true, 3)]
            .map(|(entering, map)| interlevel.animations(&occasion(entering, map)).count()),
        [0; 2]
    );
    let occasion = occasion(true, 4);
    let animation = interlevel.animations(&occasion).next().unwrap();
    let pictures = [6, 7, 51, 52, 9999].map(|tics| animation.picture(tics, |_| 10).unwrap());
    assert_eq!(pictures, ["ONE", "TWO", "TWO", "LAST", "LAST"]);
}

#[test]
fn a_scrolls_overlay_is_numbered_and_its_type_must_agree() {
    assert_eq!(read::<Finale>(SCROLL).unwrap().scroll.unwrap().overlay(3), "END03");
    assert!(read::<Finale>(&SCROLL.replace("\"type\": 1", "\"type\": 0")).unwrap_err().contains("bunny"));
}

#[test]
fn a_lump_replaces_a_built_in_translation() {
    let own = text("translation", "1.0.0", &format!("{{ \"table\": {:?} }}", [9; 256]));
    let resources = files(&[("T_RED", own.as_bytes())]);
    let green_becomes =
        |name| Translation::named(&resources, LumpName::new(name)).map(|colors| colors.table[0x7f]);
    assert_eq!(
        ["T_RED", "T_BROWN", "T_YELLOW", "NONE"].map(green_becomes),
        [Some(9), Some(0x4f), Some(167), None]
    );
    assert!(read::<Translation>("{ \"table\": [1, 2] }").unwrap_err().contains("256"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(2024),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_lump_is_read_or_refused_by_name(
        (kind, data) in prop::sample::select(&[("statusbar", BAR), ("interlevel", INTERLEVEL), ("finale", SCROLL)][..]),
        place in any::<prop::sample::Index>(),
        damage in r#"[-0-9e"\]\[{}, ]{0,12}"#,
    ) {
        let mut data = data.to_owned();
        data.insert_str(place.index(data.len()), &damage);
        let resources = files(&[("JSON", text(kind, "1.0.0", &data).as_bytes())]);
        let (_, outcome) = check_lumps(&resources).next().unwrap();
        prop_assert!(outcome.map_or_else(|error| error.to_string().contains("lump JSON"), |found| found == kind));
    }
}
