//! ID24 around a level: its complevel, its demos and saves, the title loop, intermissions and endings.

use std::sync::Arc;

use smelt_author::{Plan, Wad};
use smelt_defs::{SoundId, Weapon, WeaponId};
use smelt_game::{Content, Demo, DemoFlags, Event, Game, IntermissionStage, SaveNotes, Turning};
use smelt_id24::OutroWipe;
use smelt_sim::Complevel;

use crate::support::{FIRE, IDLE, Play, USE, iwad, load, lobby, setup, stacked, start};

const CAST: &str = r#"{ "type": 2, "music": "D_CAST", "background": "STAGE", "donextmap": true, "castrollcall": {
    "castanims": [{ "name": "CC_IMP", "alertsound": 1,
        "aliveframes": [{ "lump": "WALK1", "duration": 0.2 }, { "lump": "WALK2", "duration": 0.2 }],
        "deathframes": [{ "lump": "DEAD", "duration": 1, "sound": 2 }] }] } }"#;

/// The lobby, with a switch of another type in front of the player.
fn lobby_with(special: u16) -> Plan {
    let mut plan = lobby();
    plan.line((80, 128), (80, 0)).special(special).upper("D_LINE");
    plan
}

fn mod_of(wad: Wad) -> Arc<Content> {
    stacked(&[("game.wad", &iwad("MAP01 MAP02", &lobby())), ("mod.wad", &wad)])
}

fn with_switch(special: u16) -> Wad {
    Wad::pwad().lump("D_LINE", [0]).map("MAP01", &lobby_with(special))
}

fn recording(content: &Arc<Content>, complevel: u8) -> Game {
    let mut game = Game::new(content.clone());
    game.start_recording(&setup(content, "MAP01", complevel), Turning::Coarse).unwrap();
    game
}

fn song(game: &Game) -> String {
    game.music().unwrap().lump.to_string()
}

#[test]
fn the_files_get_id24_for_what_they_use_and_not_for_saying_so() {
    let says_id24 = |wad: Wad| wad.json("GAMECONF", "gameconf", r#"{ "executable": "id24" }"#);
    let cases = [
        (says_id24(with_switch(0)), 21),
        (says_id24(with_switch(0)).lump("COMPLVL", "boom"), 9),
        (with_switch(2059), 24),
        (with_switch(0).lump("DEHACKED", "Thing 12\nTranslation = T_RED\n"), 2),
        (with_switch(2070), 24),
        (with_switch(0).lump("UMAPINFO", "map MAP01 { bossaction = Cyberdemon, 2070, 0 }"), 24),
        (with_switch(2070).lump("COMPLVL", "mbf21"), 24),
        (with_switch(0).lump("COMPLVL", "id24"), 24),
        (with_switch(0).lump("DEHACKED", "Weapon 2\nSlot = 8\n"), 24),
    ];
    for (number, (wad, complevel)) in cases.into_iter().enumerate() {
        assert_eq!(mod_of(wad).needed_complevel().complevel.number(), complevel, "case {number}");
    }
}

#[test]
fn looks_are_recorded_as_mbf21_and_play_under_a_version_of_its_own() {
    for (special, version, place) in [(2059, 221, "MAP01"), (2070, 233, "intermission")] {
        let content = mod_of(with_switch(special).lump("COMPLVL", "id24"));
        let mut game = recording(&content, 24);
        game.exit();
        let bytes = game.recording().unwrap();
        assert_eq!((bytes[0], game.place().as_str()), (version, place));

        let mut replay = Game::new(content);
        replay.play_demo(&Demo::parse("run.lmp", &bytes).unwrap(), &DemoFlags::default()).unwrap();
        replay.hold(IDLE, game.tic());
        assert_eq!((replay.state(), song(&replay)), (game.state(), song(&game)));
    }
}

#[test]
fn an_mbf21_demo_is_id24s_only_without_a_footer_on_files_that_declare_it() {
    let content = mod_of(with_switch(2070).lump("COMPLVL", "id24"));
    let mut game = recording(&content, 21);
    game.exit();
    let bytes = game.recording().unwrap();
    let bare = &bytes[..bytes.windows(4).position(|four| four == b"PWAD").unwrap()];
    let complevel =
        |bytes| Demo::parse("run.lmp", bytes).unwrap().setup(&content, &DemoFlags::default()).complevel;
    assert_eq!([complevel(&bytes), complevel(bare)], [Complevel::MBF21, Complevel::ID24]);
}

#[test]
fn a_resetting_exit_takes_the_inventory_even_across_a_save() {
    let content = mod_of(with_switch(2070));
    let mut game = start(&content, "MAP01", 24);
    game.type_text("idkfa");
    game.exit();
    game.load(&game.save(SaveNotes::default()).unwrap()).unwrap();
    assert_eq!((game.skip_intermission().as_str(), game.player().weapons[Weapon::Shotgun]), ("MAP02", false));
}

#[test]
fn a_save_holds_a_new_weapon_and_a_lines_song() {
    let patch = "Weapon 9\nAmmo type = 5\nDeselect frame = 12\nBobbing frame = 10\nInitial owned = 1\nInitial raised = 1\n";
    let content = mod_of(with_switch(2059).lump("DEHACKED", patch));
    let mut game = start(&content, "MAP01", 24);
    game.press(USE);
    let mut loaded = Game::new(content);
    loaded.load(&game.save(SaveNotes::default()).unwrap()).unwrap();
    assert_eq!((loaded.player().held_weapon(), song(&loaded).as_str()), (Some(WeaponId(9)), "D_LINE"));
}

#[test]
fn a_boss_action_takes_a_things_number_or_its_editor_number() {
    for key in ["bossaction = 12", "bossactionednum = 3001"] {
        let content = mod_of(Wad::pwad().lump("UMAPINFO", format!("map MAP01 {{ {key}, 2070, 0 }}")));
        let game = start(&content, "MAP01", 24);
        let actions = game.world().unwrap().level.rules.boss_actions.clone().unwrap();
        assert_eq!((actions[0].boss, actions[0].special), (smelt_defs::ThingType::IMP, 2070));
    }
}

#[test]
fn game_conf_sets_options_and_the_mode_and_translates_the_iwads_art() {
    let conf =
        r#"{ "options": "monkeys 1\nplayer_helpers 2", "mode": "commercial", "wadtranslation": "ALLNINE" }"#;
    let table = format!(r#"{{ "table": {:?} }}"#, [9; 256]);
    let own = Wad::pwad()
        .json("GAMECONF", "gameconf", conf)
        .json("ALLNINE", "translation", &table)
        .map("MAP01", &lobby());
    let content = stacked(&[("game.wad", &iwad("E1M1", &lobby())), ("mod.wad", &own)]);
    let options = setup(&content, "MAP01", 21).options;
    assert_eq!((options.monkeys, options.player_helpers, content.has_episodes()), (true, 2, false));
    let (assets, palette) = (content.assets(), content.palettes().base());
    let flat = assets.flats.pixels(content.resources(), palette, assets.flats.id("FLOOR").unwrap());
    let wall = assets.textures.compose(content.resources(), palette, assets.textures.id("WALL").unwrap());
    assert!(flat.iter().chain(&wall.pixels).all(|&index| index == 9));
}

#[test]
fn a_demo_loop_has_its_own_pages_songs_and_wipes() {
    let wad = iwad("MAP01", &lobby());
    let mut recorded = recording(&load(&wad), 2);
    recorded.hold(IDLE, 5);
    let entries = r#"{ "entries": [
        { "type": 0, "primarylump": "ONE", "secondarylump": "D_ONE", "duration": 1, "outrowipe": 1 },
        { "type": 1, "primarylump": "MISSING", "outrowipe": 1 },
        { "type": 0, "primarylump": "TWO", "secondarylump": "", "duration": 2, "outrowipe": 0 },
        { "type": 1, "primarylump": "SHOW", "secondarylump": null, "duration": 0, "outrowipe": 1 }] }"#;
    let wad = wad.lump("SHOW", recorded.recording().unwrap()).json("DEMOLOOP", "demoloop", entries);
    let mut game = Game::new(load(&wad));
    assert_eq!((game.place().as_str(), song(&game).as_str()), ("ONE", "D_ONE"));
    assert_eq!((game.until(IDLE, |game| game.place() == "TWO"), game.wipes()), (35, 1));
    assert_eq!(
        (game.until(IDLE, |game| game.place() == "MAP01"), game.suggested_wipe()),
        (70, Some(OutroWipe::Immediate))
    );
    game.until(IDLE, |game| game.place() == "ONE");
    assert_eq!(game.suggested_wipe(), Some(OutroWipe::Melt));
}

#[test]
fn interlevel_lumps_bring_their_songs_and_outside_older_demos_a_screen_for_the_next_map() {
    let lump = |song| format!(r#"{{ "music": "{song}", "backgroundimage": "BACK", "layers": null }}"#);
    let wad = Wad::pwad()
        .json("LEAVE", "interlevel", &lump("D_LEAVE"))
        .json("ENTER", "interlevel", &lump("D_ENTER"))
        .lump("UMAPINFO", "map MAP01 { exitanim = \"LEAVE\" }\nmap MAP02 { enteranim = \"ENTER\" }");
    let content = mod_of(wad);
    for (mut game, stage) in [
        (start(&content, "MAP01", 21), IntermissionStage::Announcement),
        (recording(&content, 21), IntermissionStage::Leaving),
    ] {
        game.exit();
        assert_eq!(song(&game), "D_LEAVE");
        (0..2).for_each(|_| game.press(USE));
        let (_, occasion) = game.interlevel().unwrap();
        assert_eq!((occasion.is_entering, occasion.map, occasion.visited), (true, 2, vec![1]));
        assert_eq!((song(&game).as_str(), game.intermission().stage), ("D_ENTER", stage));
    }
}

#[test]
fn a_finale_lumps_cast_walks_until_it_is_shot_and_leads_on() {
    let map_info = "map MAP01 { endfinale = \"CAST\" intertext = clear }";
    let content = mod_of(Wad::pwad().json("CAST", "finale", CAST).lump("UMAPINFO", map_info));
    let mut game = start(&content, "MAP01", 21);
    game.exit();
    assert_eq!((game.skip_intermission().as_str(), song(&game).as_str()), ("STAGE", "D_CAST"));
    let picture = |game: &mut Game| {
        let (finale, performance) = game.defined_finale().unwrap();
        performance.on_stage(finale.cast.as_ref().unwrap()).1.lump
    };
    game.until(IDLE, |game| picture(game) == "WALK2");
    assert_eq!(game.until(IDLE, |game| picture(game) == "WALK1"), 7);
    game.press(FIRE);
    assert!(game.events().contains(&Event::Sound(SoundId::SHOTGUN)));
    game.load(&game.save(SaveNotes::default()).unwrap()).unwrap();
    assert_eq!((picture(&mut game), game.until(IDLE, |game| game.place() == "MAP02")), ("DEAD".into(), 36));

    let mut recorded = recording(&content, 21);
    recorded.exit();
    assert_eq!(recorded.skip_intermission(), "MAP02", "an MBF21 demo goes where other ports go");
}

#[test]
fn sndinfo_defines_ambient_sounds() {
    let text = "/* two\nlines */ drip = \"DRIP\" // water\r\n$random x { a b }\nwind WIND\n$AMBIENT 1 drip point 2.5 random 1 2 0.5\n\
                $ambient 2 wind world continuous 3\n$ambient 3 nothing point periodic 1 1\n$ambient 4 wind";
    let content = mod_of(Wad::pwad().lump("SNDINFO", text).lump("DRIP", [0]).lump("WIND", [0]));
    let sounds = [14_001, 14_002, 14_003, 14_004].map(|thing| {
        let sound = content.ambient_sounds().placed_by(thing)?;
        Some((sound.lump.to_string(), sound.attenuation, sound.wait.clone(), sound.volume))
    });
    assert_eq!(
        sounds,
        [Some(("DRIP".into(), 2.5, Some(35..=70), 0.5)), Some(("WIND".into(), 0.0, None, 1.0)), None, None]
    );
}
