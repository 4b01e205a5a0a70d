//! What a save holds, and that saves of earlier and later releases open.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::{env, fs};

use ciborium::Value;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use proptest::prelude::*;
use smelt_author::Plan;
use smelt_game::{Content, Game, SaveError, SaveLabel, SaveNotes, Screen, Setup, Thumbnail};
use smelt_sim::{Multiplayer, PlayerId, TicCommand};
use smelt_wad::ThingOptions;

use crate::saves::{HEADER_LEN, busy_game, save, with_body};
use crate::support::*;

const VERSION: u8 = 2;

static DOOM_2: LazyLock<Arc<Content>> =
    LazyLock::new(|| load(&iwad("MAP01 MAP02 MAP03 MAP04 MAP30", &machine_hall())));
static DOOM: LazyLock<Arc<Content>> = LazyLock::new(|| load(&iwad("E1M1 E3M1 E3M8", &lobby())));

/// An [`arena`] in which the first steps to the north start every kind of mover, among all kinds of light,
/// scroller and force.
fn machine_hall() -> Plan {
    const WALKED: [u16; 14] = [4, 2, 16, 5, 59, 44, 141, 87, 212, 22, 227, 8, 0x3000 + 0x141, 0x4000 + 0xd01];
    const PASSIVE: [u16; 12] = [253, 248, 218, 223, 224, 225, 226, 242, 213, 261, 272, 254];
    const SECTOR_TYPES: [i16; 8] = [1, 2, 8, 12, 9, 14, 0x100, 0x200];
    let mut plan = arena();
    plan.rect((512, 512), (2304, 1024)).ceiling(256);
    for (tag, special) in (10..).zip(WALKED.into_iter().chain(PASSIVE)) {
        let (step, kind) = (i32::from(tag) - 10, SECTOR_TYPES[tag as usize % SECTOR_TYPES.len()]);
        let x = 544 + 64 * step;
        plan.rect((x, 700), (x + 48, 764)).heights(16 - 8 * (step % 5), 96).tag(tag).special(kind);
        plan.line((0, 102 + step), (96, 102 + step)).special(special).tag(tag);
        if special == 226 {
            plan.room(plan.outline().sectors.ids().last().unwrap()).special(0x200);
            plan.thing(5001, (x + 24, 732));
        }
    }
    plan.line((0, 512), (0, 1024)).special(48);
    for (x, kind) in (600..).step_by(96).zip([14, 87, 3006, 71, 64, 14101]) {
        plan.thing(kind, (x, 900));
    }
    plan.thing(3001, (48, 380)).with(ThingOptions::FRIEND);
    plan.thing(2014, (48, 96));
    plan
}

/// Games that between them have every screen, and most of what a level can hold.
fn scenes() -> Vec<(&'static str, Game)> {
    let running = |setup: Setup| {
        let mut game = start_with(&DOOM_2, setup);
        game.hold(TicCommand { side: -40, ..FIRE }, 45);
        game
    };
    let two_players = |multiplayer, complevel| Setup {
        multiplayer,
        players: [true, false, true, false],
        console_player: PlayerId::Brown,
        ..setup(&DOOM_2, "MAP01", complevel)
    };
    let after_exit = |mut game: Game, screen: &str| {
        game.exit();
        while game.place() != screen {
            game.press(USE);
        }
        game.hold(IDLE, 60);
        game
    };
    let coop = Setup { console_player: PlayerId::Green, ..two_players(Multiplayer::Coop, 21) };
    vec![
        ("fight", busy_game()),
        ("mbf21", running(setup(&DOOM_2, "MAP01", 21))),
        ("boom", running(setup(&DOOM_2, "MAP01", 9))),
        ("deathmatch", running(two_players(Multiplayer::AltDeathmatch, 2))),
        ("intermission", after_exit(start_with(&DOOM_2, coop), "intermission")),
        ("story", after_exit(start(&DOOM_2, "MAP30", 9), "story")),
        ("cast", after_exit(start(&DOOM_2, "MAP30", 9), "cast")),
        ("bunny", after_exit(start(&DOOM, "E3M8", 9), "bunny")),
    ]
}

fn notes() -> SaveNotes {
    let thumbnail = Some(Thumbnail { width: 1, height: 2, rgba: vec![200; 8] });
    SaveNotes { description: "é".into(), thumbnail, automap: vec![1, 2, 3] }
}

fn loaded(content: &Arc<Content>, save: &[u8]) -> Result<Game, SaveError> {
    let mut game = Game::new(Arc::clone(content));
    game.load(save).map(|_| game)
}

fn packed(label: &[u8], state: &[u8]) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(label.to_vec(), Compression::fast());
    encoder.write_all(state).and_then(|()| encoder.finish()).unwrap()
}

fn unpacked(packed: &[u8]) -> Vec<u8> {
    let mut state = Vec::new();
    DeflateDecoder::new(packed).read_to_end(&mut state).unwrap();
    state
}

/// A save of format 2 as another CBOR library reads it: the label, the progress, the world and its lists.
fn parts(save: &[u8]) -> [Value; 4] {
    let mut rest = &save[HEADER_LEN..];
    let label = ciborium::from_reader(&mut rest).unwrap();
    let state = unpacked(rest);
    let mut rest = &state[..];
    let [progress, world, lists] = [(); 3].map(|()| ciborium::from_reader(&mut rest).unwrap());
    [label, progress, world, lists]
}

fn edited(save: &[u8], edit: impl FnOnce(&mut [Value; 4])) -> Vec<u8> {
    let mut parts = parts(save);
    edit(&mut parts);
    let encoded = parts.map(|part| {
        let mut bytes = Vec::new();
        ciborium::into_writer(&part, &mut bytes).unwrap();
        bytes
    });
    with_body(save, &packed(&encoded[0], &encoded[1..].concat()))
}

/// The value at a path of names and positions, such as `players/0/health`.
fn at<'a>(value: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('/').fold(value, |value, step| match value {
        Value::Array(items) => &mut items[step.parse::<usize>().unwrap()],
        Value::Map(fields) => &mut fields.iter_mut().find(|field| field.0 == step.into()).expect(step).1,
        _ => panic!("{path} leads nowhere"),
    })
}

/// Visits a value and all that is in it, the innermost first.
fn each_value(value: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_value(item, visit)),
        Value::Map(fields) => fields.iter_mut().for_each(|field| each_value(&mut field.1, visit)),
        _ => {}
    }
    visit(value);
}

/// Checks that `new` has all that `old` has. It may have more fields, and in another order.
fn assert_holds(new: &Value, old: &Value, path: &str) {
    match (new, old) {
        (Value::Map(new), Value::Map(old)) => old.iter().for_each(|(name, old)| {
            let path = format!("{path}/{}", name.as_text().unwrap());
            let (_, new) =
                new.iter().find(|field| field.0 == *name).unwrap_or_else(|| panic!("{path} is lost"));
            assert_holds(new, old, &path);
        }),
        (Value::Array(new), Value::Array(old)) if new.len() >= old.len() => {
            new.iter().zip(old).for_each(|(new, old)| assert_holds(new, old, path));
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

fn stored_path(version: u8, scene: &str) -> PathBuf {
    format!("{}/tests/saves/{version}-{scene}.sav", env!("CARGO_MANIFEST_DIR")).into()
}

/// A stored save with the checksum of today's WAD, which is built afresh and may change where its map does not.
fn stored(version: u8, scene: &str, content: &Content) -> Vec<u8> {
    let stored = fs::read(stored_path(version, scene)).unwrap();
    if version == 1 {
        let (label, state): (SaveLabel, _) = postcard::take_from_bytes(&stored[HEADER_LEN..]).unwrap();
        let label = postcard::to_stdvec(&SaveLabel { files: content.files(), ..label }).unwrap();
        return with_body(&stored, &[&label, state].concat());
    }
    edited(&stored, |[label, ..]| *at(label, "files/1/checksum/0") = content.files()[0].checksum.into())
}

#[test]
fn the_stored_saves_of_each_version_load_whole_and_play_on() {
    for (scene, game) in scenes() {
        let content = game.content();
        if env::var_os("SMELT_RENEW_SAVE").is_some() && !stored_path(VERSION, scene).exists() {
            fs::write(stored_path(VERSION, scene), game.save(notes()).unwrap()).unwrap();
        }
        let expected = parts(&stored(VERSION, scene, content));
        for version in 1..=VERSION {
            let mut loaded = loaded(content, &stored(version, scene, content)).unwrap();
            for (part, expected) in parts(&loaded.save(notes()).unwrap()).iter().zip(&expected) {
                assert_holds(part, expected, &format!("{version}-{scene}"));
            }
            assert_eq!(loaded.states(&[FIRE; 200]), game.clone().states(&[FIRE; 200]), "{version}-{scene}");
        }
    }
}

#[test]
fn the_label_of_each_version_is_read() {
    let [first, second] = [1, 2].map(|version| SaveLabel::read(&stored(version, "cast", &DOOM_2)).unwrap());
    assert_eq!((&first.notes, first.map), (&notes(), "MAP30".into()));
    assert_eq!(first, second);
}

#[test]
fn tables_of_several_blocks_are_read_whole() {
    let mut plan = lobby();
    plan.rect((0, 512), (2048, 2560));
    (0..2500).for_each(|index| {
        _ = plan.thing(2014 + index as i16 % 2, (20 + index % 50 * 40, 540 + index / 50 * 40))
    });
    let mut game = start(&load(&iwad("MAP01", &plan)), "MAP01", 21);
    game.hold(FIRE, 20);
    assert_eq!(at(&mut parts(&save(&game))[2], "things/slots").as_array().unwrap().len(), 1 + 3);
    assert!(in_memory(&loaded(game.content(), &save(&game)).unwrap()) == in_memory(&game));
}

#[test]
fn a_field_that_a_save_lacks_takes_its_default() {
    let save = edited(&save(&busy_game()), |[label, progress, world, _]| {
        let lacking = [(label, "title"), (at(progress, "setup"), "skill"), (at(world, "players/0"), "ammo")];
        for (record, name) in lacking {
            record.as_map_mut().unwrap().retain(|field| field.0 != name.into());
        }
        at(world, "things/slots/1").as_map_mut().unwrap().retain(|column| column.0 != "angle".into());
    });
    let mut game = loaded(busy_game().content(), &save).unwrap();
    assert_eq!(SaveLabel::read(&save).unwrap().title, "");
    assert_eq!((game.setup().unwrap().skill, game.player().ammo), (Default::default(), [0; 4]));
    assert!(game.world().unwrap().things().all(|(_, thing)| thing.angle.0 == 0));
    game.hold(FIRE, 50);
}

#[test]
fn unknown_fields_and_another_order_of_fields_change_nothing() {
    let later = Value::Array(vec![1.5.into(), Value::Map(vec![("x".into(), Value::Null)])]);
    let mut add_a_field = |value: &mut Value| {
        if let Value::Map(fields) = value {
            fields.push(("from_a_later_release".into(), later.clone()));
            fields.reverse();
        }
    };
    for (_, game) in scenes() {
        let later = edited(&save(&game), |parts| {
            parts.iter_mut().for_each(|part| each_value(part, &mut add_a_field))
        });
        assert!(later.len() > save(&game).len());
        assert_eq!(save(&loaded(game.content(), &later).unwrap()), save(&game));
    }
}

#[test]
fn a_value_that_cannot_be_read_is_refused_by_name() {
    let game = busy_game();
    let refusals: [(_, Value, _); 3] = [
        ("players/0/life", "undead".into(), "players: life: \"undead\" is unknown"),
        ("things/slots/0", u32::MAX.into(), "things: slots: it is larger than any game"),
        ("things/slots/1/z", Value::Array(Vec::new()), "things: slots: z: it has 0 items, not "),
    ];
    for (path, value, expected) in refusals {
        let save = edited(&save(&game), |[_, _, world, _]| *at(world, path) = value);
        let error = loaded(game.content(), &save).err().unwrap().to_string();
        assert!(error.starts_with(&format!("it is damaged: {expected}")), "{error}");
    }
}

/// What a keyframe holds of the parts that a save holds as they are. Serde finds their fields by itself, so a field
/// that the schema calls rebuilt and that is not shows up here.
fn in_memory(game: &Game) -> Value {
    let mut world = Value::serialized(game.world().unwrap()).unwrap();
    // These two are numbered afresh. Playing on shows whether they keep their order.
    *at(&mut world, "contacts") = Value::Null;
    *at(&mut world, "monster_lists") = Value::Null;
    let screen = match game.screen() {
        Screen::Intermission(intermission) => Value::serialized(intermission).unwrap(),
        Screen::Finale(finale) => Value::serialized(finale).unwrap(),
        _ => Value::Null,
    };
    Value::Array(vec![
        world,
        screen,
        Value::serialized(&(game.setup(), game.music(), game.levelstat())).unwrap(),
    ])
}

proptest! {
    #![proptest_config(cases(4))]

    #[test]
    fn a_game_that_is_saved_and_loaded_again_and_again_loses_nothing(commands in any_play()) {
        // The exit of the first scene leads to a map that its WAD lacks.
        for (scene, mut game) in scenes().into_iter().skip(1) {
            let mut reloaded = game.clone();
            for commands in commands.chunks(37) {
                reloaded.load(&save(&reloaded)).unwrap();
                prop_assert!(in_memory(&reloaded) == in_memory(&game), "{scene} differs at tic {}", game.tic());
                prop_assert_eq!(reloaded.states(commands), game.states(commands));
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_save_with_wrong_numbers_is_refused_or_plays(place in any::<prop::sample::Index>(), number in -2..3000i32) {
        let mut count = 0;
        let save = stored(VERSION, "mbf21", &DOOM_2);
        let is_worth_changing = |value: &Value| value.as_integer().is_some_and(|number| number != 0.into());
        let save = edited(&save, |[_, state @ ..]| {
            state.iter_mut().for_each(|part| each_value(part, &mut |value| count += usize::from(is_worth_changing(value))));
            let mut numbers = 0..;
            let mut change = |value: &mut Value| {
                if is_worth_changing(value) && numbers.next() == Some(place.index(count)) {
                    *value = number.into();
                }
            };
            state.iter_mut().for_each(|part| each_value(part, &mut change));
        });
        is_refused_or_plays(&save);
    }

    #[test]
    fn a_save_of_format_1_with_a_wrong_byte_is_refused_or_plays(place in any::<prop::sample::Index>(), byte: u8) {
        let save = stored(1, "mbf21", &DOOM_2);
        let (_, state): (SaveLabel, _) = postcard::take_from_bytes(&save[HEADER_LEN..]).unwrap();
        let (label, mut state) = (&save[HEADER_LEN..save.len() - state.len()], unpacked(state));
        *place.get_mut(&mut state) = byte;
        is_refused_or_plays(&with_body(&save, &packed(label, &state)));
    }
}

fn is_refused_or_plays(save: &[u8]) {
    match loaded(&DOOM_2, save) {
        Ok(mut game) => game.hold(FIRE, 10),
        Err(error) => assert!(matches!(error, SaveError::Damaged(_)), "{error}"),
    }
}
