//! Patches, as written by editors and by people.

use proptest::{prelude::*, test_runner::RngSeed};
use smelt_units::Fixed;

use crate::*;

fn patched(patch: impl AsRef<[u8]>) -> Definitions {
    let mut patcher = Patcher::new();
    patcher.apply("test.deh", patch.as_ref()).unwrap();
    patcher.finish()
}

fn text_block(original: &str, replacement: &str) -> String {
    format!("Text {} {}\n{original}{replacement}\n\n", original.len(), replacement.len())
}

const SAMPLE: &str = "Patch File for DeHackEd v3.0\n# A remark\nDoom version = 21\nPatch format = 6\n\n\
    Thing 12 (Imp = small)\nHit points = 75\nBits = SOLID+SHOOTABLE\n\n\
    Frame 454\nDuration = 3\n\n\
    Text 8 10\nBerserk!Très\nfort!\n\n\
    Text 4 4\nTROOGOAT\n\n\
    [CODEPTR]\nFRAME 454 = Mushroom\nFRAME 455 = NULL\n\n\
    [STRINGS]\nGOTCLIP = Crème \\\n   brûlée\\nagain\nGOTSUIT = A suit\n\n\
    [PARS]\npar 7 12\n";

#[test]
fn the_sample_has_its_effects() {
    let game = patched(SAMPLE);
    assert_eq!(game.things[ThingType::IMP].health, 75);
    assert_eq!(game.things[ThingType::IMP].flags, ThingFlags::SOLID | ThingFlags::SHOOTABLE);
    assert_eq!(
        (game.states[StateId(454)].tics, game.states[StateId(454)].action),
        (3, Some(Action::Mushroom))
    );
    assert_eq!(&game.strings[Text::GOT_BERSERK], "Très\nfort!");
    assert_eq!(&game.strings[Text::GOT_CLIP], "Crème brûlée\nagain");
    assert_eq!(game.sprites[SpriteId::IMP], "GOAT");
    assert_eq!(game.pars.seconds(MapId::new(1, 7), GameMode::Commercial), Some(12));
}

#[test]
fn every_way_of_saving_or_typing_it_gives_the_same_game() {
    let (header, headless) = SAMPLE.split_once("\n\n").unwrap();
    let variants: [Vec<u8>; _] = [
        format!("\u{feff}{SAMPLE}").into(),
        SAMPLE.replace('\n', "\r\n").into(),
        SAMPLE.replace('\n', "\r\r\n").into(),
        SAMPLE.replace('\n', "\r").into(),
        SAMPLE.chars().map(|c| c as u8).collect(),
        format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("{SAMPLE}\x1a").into(),
        SAMPLE.trim_end().into(),
        headless.into(),
        format!("{header}\n{headless}{header}\n{header}").into(),
        SAMPLE.replace("Hit points", "HIT POINTS").replace("Thing", "thing").replace("FRAME", "Frame").into(),
        SAMPLE.replace("[STRINGS]", "[strings]").replace("GOTSUIT", "\n# the suit\n\ngotsuit").into(),
        SAMPLE.replace(" = ", "=").into(),
        SAMPLE.replace(" = ", "\t=  ").replace("\nHit", "\n\tHit").replace("75\n", "75 \n").into(),
        SAMPLE.replace("\n\n", "\n").into(),
        SAMPLE.replace("Très\n", "Très\r").into(),
        SAMPLE.replace("Bers", "Be\rrs").into(),
        SAMPLE.replace("Text 8 10", "Text 8 11").into(),
    ];
    let clean = patched(SAMPLE);
    for variant in variants {
        assert!(looks_like_patch(&variant));
        assert!(patched(&variant) == clean, "{}", String::from_utf8_lossy(&variant).escape_debug());
    }
}

#[test]
fn a_count_that_is_a_little_off_loses_nothing_after_it() {
    for counts in ["7 10", "9 10", "8 9", "8 12", "8 15"] {
        let game = patched(SAMPLE.replace("Text 8 10", &format!("Text {counts}")));
        assert_eq!(game.sprites[SpriteId::IMP], "GOAT", "{counts}");
    }
}

#[test]
fn fields_under_a_heading_that_is_commented_out_do_nothing() {
    assert_eq!(patched("Thing 12\nMass = 1\n\n#Thing 2\nMass = 2\n").things[ThingType::IMP].mass, 1);
}

#[test]
fn a_bad_line_costs_only_itself() {
    let game = patched(
        "Thing 12\nMass = heavy\nGlow = 1\nnonsense\nBits = FLOAT+WINGS\nSpeed = 9\n\nAmmo 9\nPer ammo = 1",
    );
    let imp = &game.things[ThingType::IMP];
    assert_eq!((imp.mass, imp.flags, imp.speed), (100, ThingFlags::FLOAT, 9));
}

#[test]
fn pointers_come_from_the_unpatched_table() {
    let game =
        patched("Pointer 88 (Frame 185)\nCodep Frame = 454\n\nPointer 254 (Frame 454)\nCodep Frame = 185\n");
    assert_eq!(game.states[StateId(185)].action, Some(Action::ImpAttack));
    assert_eq!(game.states[StateId(454)].action, Some(Action::ZombiemanAttack));
}

#[test]
fn weapons_ammo_sounds_and_cheats_change() {
    let game = patched(
        b"Weapon 1\nAmmo type = 5\nDeselect frame = 4\nAmmo per shot = 3\nMBF21 Bits = SILENT\n\n\
          Ammo 2\nMax ammo = 9\nPer ammo = 2\n\nSound 1\nValue = 7\n\nCheat 0\nGod mode = Moo\xff\nAmmo = \xff\n",
    );
    let pistol = game.weapons[Weapon::Pistol];
    assert_eq!(
        (pistol.ammo, pistol.raise_state, pistol.flags),
        (None, StateId::FIST_RAISE, WeaponFlags::SILENT)
    );
    assert_eq!((pistol.ammo_per_shot, pistol.ammo_per_shot_is_patched), (3, true));
    assert_eq!(game.ammo[Ammo::Cells], AmmoInfo { max: 9, clip: 2 });
    assert_eq!(game.sounds[SoundId::PISTOL].priority, 7);
    assert!(game.cheats.codes().any(|code| code == (Cheat::GodMode, "moo")));
    assert!(game.cheats.codes().all(|(cheat, _)| cheat != Cheat::Ammo));
}

#[test]
fn max_health_limits_bonuses_in_doom_and_medikits_in_boom() {
    let limits = |misc: Misc| [true, false].map(|doom| (misc.max_health(doom), misc.max_bonus_health(doom)));
    assert_eq!(limits(Misc::default()), [(100, 200), (100, 200)]);
    assert_eq!(limits(patched("Misc 0\nMax Health = 150").misc), [(100, 150), (150, 300)]);
}

#[test]
fn misc_reaches_the_bfg_infighting_and_the_helper() {
    let game = patched("Misc 0\nBFG Cells/Shot = 7\nMonsters Infight = 221\n\n[HELPER]\ntype = 12\n");
    assert_eq!((game.misc.bfg_cells_per_shot, game.weapons[Weapon::Bfg].ammo_per_shot), (7, 7));
    assert_eq!((game.misc.monsters_infight, game.misc.helper), (true, Some(ThingType::IMP)));
}

#[test]
fn arguments_that_are_left_out_get_their_defaults_even_across_patches() {
    let mut patcher = Patcher::new();
    patcher.apply("a", b"Frame 14\nArgs4 = 0\nArgs1 = 9\n").unwrap();
    patcher.apply("b", b"[CODEPTR]\nFRAME 14 = WeaponBulletAttack\n").unwrap();
    assert_eq!(patcher.finish().states[StateId(14)].args, [9, 0, 1, 0, 3, 0, 0, 0]);
}

#[test]
fn new_things_are_numbered_in_order_of_mention() {
    let game = patched(
        "Frame 1\nArgs1 = 700\n\nThing 2000000000\nID # = 3001\nDropped item = 900\n\nThing 900\nWidth = 65536\n\n\
         [CODEPTR]\nFRAME 1 = SpawnObject\n",
    );
    assert_eq!(game.thing_placed_by(3001), Some(ThingType(146)));
    assert_eq!(game.things[ThingType(146)].dropped_item, Some(ThingType(147)));
    assert_eq!(game.things[ThingType(147)].radius, Fixed::ONE);
    assert_eq!(ThingType::from_number(game.states[StateId(1)].args[0]), Some(ThingType(148)));
}

#[test]
fn new_states_lead_to_themselves_and_new_names_go_by_number() {
    let game = patched(
        "Frame 9000\nSprite number = 8000\nSprite subnumber = 32770\n\n\
         [SPRITES]\n8000 = goat\nSP07 = BIRD\n\n[SOUNDS]\n7000 = bleat\nfre001 = chirp\n\n[MUSIC]\nrunnin = walkin\n",
    );
    let state = game.states[StateId(9000)];
    assert_eq!((state.next, state.tics, state.frame, state.bright), (StateId(9000), -1, 2, true));
    assert_eq!([&game.sprites[state.sprite], &game.sprites[SpriteId(152)]], ["GOAT", "BIRD"]);
    assert_eq!([7000, 501].map(|number| game.sounds[SoundId(number)].lump()), ["DSBLEAT", "DSCHIRP"]);
    assert_eq!(game.music_lump(MusicId::MAP01), "D_WALKIN");
}

#[test]
fn texts_swap_sprites_and_rename_sounds_songs_and_flats() {
    let pairs = [("TROO", "POSS"), ("POSS", "TROO"), ("oof", "ouch"), ("e1m1", "song"), ("NUKAGE1", "GOO1")];
    let game = patched(pairs.map(|(original, replacement)| text_block(original, replacement)).concat());
    assert_eq!([&game.sprites[SpriteId::IMP], &game.sprites[SpriteId::ZOMBIEMAN]], ["POSS", "TROO"]);
    assert_eq!(game.sounds[SoundId::OOF].lump(), "DSOUCH");
    assert_eq!(game.music_lump(MusicId::E1M1), "D_SONG");
    assert_eq!([game.renamed("NUKAGE1"), game.renamed("NUKAGE3")], ["GOO1", "NUKAGE3"]);
}

#[test]
fn a_story_keeps_the_originals_length_until_it_is_replaced() {
    let story = |game: &Definitions| {
        let Story { length, background, .. } = game.strings.story(MapId::new(1, 6), Edition::Doom2).unwrap();
        (length, background.to_owned())
    };
    assert_eq!(story(&Definitions::default()), (405, "SLIME16".into()));
    assert_eq!(
        story(&patched(text_block("SLIME16", "FLAT1") + "[STRINGS]\nC1TEXT = Short")),
        (5, "FLAT1".into())
    );
}

#[test]
fn includes_are_inlined_with_or_without_their_texts_and_cannot_loop() {
    let base = format!("Thing 12\nMass = 5\n\n{}", text_block("TROO", "GOAT"));
    let including = |patch: &str| {
        let read =
            |name: &str| Some(if name == "base.deh" { base.clone() } else { patch.to_owned() }.into_bytes());
        let game = patched(inline_includes(patch.into(), read));
        (game.things[ThingType::IMP].mass, game.sprites[SpriteId::IMP].to_string())
    };
    assert_eq!(including("include base.deh\n"), (5, "GOAT".into()));
    assert_eq!(including("INCLUDE NOTEXT base.deh\n"), (5, "TROO".into()));
    assert_eq!(including("INCLUDE self\nINCLUDE self\nThing 12\nMass = 6\n"), (6, "TROO".into()));
}

#[test]
fn what_cannot_load_is_refused_with_its_line() {
    let refusal = |patch: &[u8]| Patcher::new().apply("a.deh", patch).unwrap_err().to_string();
    assert_eq!(refusal(b"\n\nFrame 900000\n"), "a.deh: line 3: frame 900000 is past the limit of 524287");
    assert!(refusal(b"Patch File for DeHackEd v2.0\0\x13\x04").contains("binary patch"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_damage_to_a_patch_causes_a_panic(
        edits in prop::collection::vec((0..SAMPLE.len(), prop_oneof![any::<u8>(), b'0'..=b'9', Just(b'\n')]), 1..30),
    ) {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        for (offset, byte) in edits {
            bytes[offset] = byte;
        }
        let mut patcher = Patcher::new();
        let is_refused = patcher.apply("a", &bytes).is_err();
        prop_assert!(is_refused || patcher.finish().states.len() >= Definitions::default().states.len());
    }

    #[test]
    fn every_number_that_a_patch_can_hold_indexes_safely(number: i32) {
        let game = patched(format!("Thing 1\nAlert sound = {number}\n\nFrame 1\nSprite number = {number}\n"));
        let sound = &game.sounds[game.things[ThingType::PLAYER].see_sound];
        prop_assert!(sound.name.len() <= 6 && game.sprites[game.states[StateId(1)].sprite].len() <= 4);
        prop_assert!(game.states[StateId::from_number(number)].tics >= -1);
    }
}
