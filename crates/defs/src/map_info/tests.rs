//! UMAPINFO lumps, sound and broken.

use proptest::{prelude::*, test_runner::RngSeed};

use crate::*;

const SAMPLE: &str = r#"// A remark
map MAP01
{
    levelname = "Café \"Noir\""  /* in
    brackets */ label = clear
    author = "A. Mapper"
    next = "MAP05" nextsecret = "map31"
    skytexture = "sky3" music = "D_EVIL" partime = 90
    intertext = "One", "", "Three"
    intertextsecret = clear
    episode = clear
    episode = "M_EPI1", "First", "F"
    bossaction = Fatso, 23, 666
    bossaction = DoomImp, 11, 0
    bossaction = Demon, 23, 0
    kexnolevelselect = true, -1.5, "x"
}
map MAP05 { endpic = "CREDIT" next = "MAP06" nointermission = true bossaction = clear }
map E1M1 { episode = "M_EPI2", "Other game", "o" }
"#;

fn read(bytes: impl AsRef<[u8]>, mode: GameMode) -> Result<MapInfo, ParseError> {
    let mut info = MapInfo::default();
    info.read("mod.wad: lump UMAPINFO", bytes.as_ref(), mode, &Definitions::default()).map(|()| info)
}

#[test]
fn the_sample_reads_whole() {
    let info = read(SAMPLE, GameMode::Commercial).unwrap();
    let first = MapEntry {
        name: Some("Café \"Noir\"".into()),
        label: Clearable::Cleared,
        author: Some("A. Mapper".into()),
        next: Some(MapId::new(1, 5)),
        next_secret: Some(MapId::new(1, 31)),
        sky: Some("SKY3".into()),
        music: Some("D_EVIL".into()),
        par_seconds: Some(90),
        story: Clearable::Set("One\n\nThree".into()),
        secret_story: Clearable::Cleared,
        boss_actions: Some(vec![
            BossAction { thing: ThingType::MANCUBUS, special: 23, tag: 666 },
            BossAction { thing: ThingType::IMP, special: 11, tag: 0 },
        ]),
        ..MapEntry::default()
    };
    let last = MapEntry {
        ending: Some(Ending::Picture("CREDIT".into())),
        skips_intermission: true,
        boss_actions: Some(Vec::new()),
        ..MapEntry::default()
    };
    assert_eq!([info.map(MapId::FIRST), info.map(MapId::new(1, 5))], [Some(&first), Some(&last)]);
    let episode =
        Episode { map: MapId::FIRST, picture: "M_EPI1".into(), name: "First".into(), key: Some('f') };
    assert_eq!((info.episodes, info.clears_episodes), (vec![episode], true));
}

#[test]
fn every_way_of_saving_it_gives_the_same_entries() {
    let variants: [Vec<u8>; _] = [
        format!("\u{feff}{}\x1a", SAMPLE.replace('\n', "\r\n")).into(),
        SAMPLE.replace('\n', "\r").into(),
        SAMPLE.chars().map(|c| c as u8).collect(),
        SAMPLE.replace("map MAP", "MAP map").replace("next", "Next").replace("clear", "CLEAR").into(),
    ];
    for variant in variants {
        assert_eq!(read(variant, GameMode::Commercial), read(SAMPLE, GameMode::Commercial));
    }
}

#[test]
fn an_entry_that_names_no_exit_gets_the_usual_one() {
    let exit = |map: &str, keys: &str| {
        let info = read(format!("map {map} {{ {keys} }}"), GameMode::Retail).unwrap();
        let entry = info.map(MapId::parse(map).unwrap()).unwrap();
        (entry.next, entry.ending)
    };
    assert_eq!(exit("E1M2", ""), (Some(MapId::new(1, 3)), None));
    assert_eq!(exit("E3M8", ""), (None, Some(Ending::Bunny)));
    assert_eq!(exit("E3M8", "next = \"E4M1\""), (Some(MapId::new(4, 1)), None));
    assert_eq!(exit("E3M8", "endgame = false"), (None, Some(Ending::None)));
}

#[test]
fn a_boss_can_be_a_thing_that_a_patch_added() {
    let mut patcher = Patcher::new();
    patcher.apply("a.deh", b"Thing 201\nMass = 1").unwrap();
    let mut info = MapInfo::default();
    info.read(
        "a",
        b"map MAP01 { bossaction = Deh_Actor_200, 23, 1 }",
        GameMode::Commercial,
        &patcher.finish(),
    )
    .unwrap();
    assert_eq!(info.map(MapId::FIRST).unwrap().boss_actions.as_ref().unwrap()[0].thing, ThingType(146));
}

#[test]
fn a_refusal_names_the_line_and_what_was_expected() {
    for (lump, message) in [
        ("map MAP01 {\n\npartime = soon }", "line 3: expected a number, but found \"soon\""),
        (
            "map MAP01 {\nlevelname = \"open }",
            "line 2: expected a string in double quotes, but found a string with no closing quote",
        ),
        ("map MAP01 {", "line 1: expected a key or \"}\", but found the end of the lump"),
        ("map START {}", "line 1: \"start\" is no map's name, such as MAP01 or E1M1"),
    ] {
        assert_eq!(
            read(lump, GameMode::Commercial).unwrap_err().to_string(),
            format!("mod.wad: lump UMAPINFO: {message}")
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_lump_loads_or_is_refused_in_one_line(edits in prop::collection::vec((0..SAMPLE.len(), any::<u8>()), 1..6)) {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        for (offset, byte) in edits {
            bytes[offset] = byte;
        }
        if let Err(error) = read(bytes, GameMode::Commercial) {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
