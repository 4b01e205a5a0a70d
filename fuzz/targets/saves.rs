//! Damages a save, seals it again so that the checksum does not turn it away, loads it and plays on.
//!
//! The input is a list of edits: two bytes of position and a new byte each.

#![no_main]

use std::io::{Read, Write};
use std::sync::{Arc, LazyLock};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use smelt_author::{Plan, Wad};
use smelt_game::{Content, Game, LoadOptions, SaveLabel, SaveNotes, Setup};
use smelt_schema::Reader;
use smelt_sim::{Buttons, Complevel, Skill, TicCommand};

/// The signature and the version; the checksum follows them.
const HEADER: usize = 12;
const RUN_AND_FIRE: TicCommand = TicCommand { forward: 50, side: 0, turn: 0, buttons: Buttons(1) };
/// Walk-over types that start each kind of mover and light, and types that scroll and push.
const LINE_TYPES: [u16; 12] = [4, 5, 6, 8, 10, 17, 53, 227, 253, 224, 242, 48];
const MONSTERS: [i16; 6] = [3001, 3002, 66, 64, 71, 2035];

struct Sample {
    content: Arc<Content>,
    header: Vec<u8>,
    label_len: usize,
    /// The label, and then the unpacked state.
    body: Vec<u8>,
}

static SAMPLE: LazyLock<Sample> = LazyLock::new(|| {
    let content = Content::load(Wad::minimal().map("MAP01", &busy_map()).resources(), LoadOptions::default());
    let content = Arc::new(content.expect("the sample loads"));
    let mut game = Game::new(content.clone());
    game.start(Setup::new(&content, content.first_map(), Skill::Hard, Complevel::MBF21))
        .expect("the sample starts");
    play(&mut game);

    let save = game.save(SaveNotes::default()).expect("a level can be saved");
    let (header, rest) = (save[..HEADER].to_vec(), &save[HEADER + 4..]);
    let mut reader = Reader::new(rest);
    reader.record::<SaveLabel>().expect("a save has a label");
    let label_len = rest.len() - reader.rest().len();
    let mut body = rest[..label_len].to_vec();
    DeflateDecoder::new(&rest[label_len..]).read_to_end(&mut body).expect("a save unpacks");
    Sample { content, header, label_len, body }
});

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let mut body = SAMPLE.body.clone();
    for &[low, high, byte] in edits.as_chunks().0 {
        body[usize::from(u16::from_le_bytes([low, high])) % SAMPLE.body.len()] = byte;
    }
    let (label, state) = body.split_at(SAMPLE.label_len);
    let mut packer = DeflateEncoder::new(label.to_vec(), Compression::none());
    let body = packer.write_all(state).and_then(|()| packer.finish()).expect("memory takes any write");

    let mut game = Game::new(SAMPLE.content.clone());
    if game.load(&[&SAMPLE.header[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat()).is_ok() {
        play(&mut game);
    }
});

fn play(game: &mut Game) {
    for _ in 0..40 {
        if game.tick(RUN_AND_FIRE).is_err() {
            return;
        }
    }
}

fn busy_map() -> Plan {
    let mut plan = Plan::new();
    plan.rect((0, 0), (1024, 512)).ceiling(256);
    plan.player((24, 64));
    for (tag, line_type) in (1..).zip(LINE_TYPES) {
        let x = i32::from(tag) * 64;
        plan.rect((x, 256), (x + 48, 320)).heights(16, 96).tag(tag).special(tag);
        plan.line((48 + x / 4, 0), (48 + x / 4, 128)).special(line_type).tag(tag);
    }
    for (x, monster) in (300..).step_by(100).zip(MONSTERS) {
        plan.thing(monster, (x, 192)).angle(180);
    }
    plan
}
