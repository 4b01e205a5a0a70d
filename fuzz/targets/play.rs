//! Loads its input as a PWAD with maps, patches and a demo, inspects it, and plays it.

#![no_main]

use std::hint::black_box;
use std::sync::{Arc, LazyLock};

use smelt_author::Wad;
use smelt_game::{Content, Demo, DemoFlags, Game, LoadOptions, SaveNotes};
use smelt_inspect::Report;
use smelt_launch::Loadout;
use smelt_sim::TicCommand;
use smelt_wad::{Archive, Resources};

const TICS: usize = 200;

static IWAD: LazyLock<Archive> = LazyLock::new(|| Wad::minimal().lump("MAP01", []).archive("minimal.wad"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    black_box(play(bytes));
});

fn play(bytes: &[u8]) -> Option<()> {
    let archives = vec![IWAD.clone(), Archive::from_bytes("fuzz.wad", bytes.to_vec()).ok()?];
    let loadout = Loadout { archives: archives.clone(), ..Loadout::default() };
    black_box(Report::new(&loadout, None).map(|report| report.to_json()).ok());

    let content = Arc::new(Content::load(Resources::new(archives), LoadOptions::default()).ok()?);
    let demo = Demo::parse("DEMO1", &content.resources().lump("DEMO1")?.bytes()).ok()?;
    let mut game = Game::new(content);
    game.play_demo(&demo, &DemoFlags::default()).ok()?;
    for _ in 0..TICS {
        game.tick(TicCommand::default()).ok()?;
        game.take_events().for_each(drop);
    }

    // The first word counts tics since the start or the load.
    let state = |game: &Game| game.dump().split_once(' ').map(|(_, rest)| rest.to_owned());
    let (save, before) = (game.save(SaveNotes::default())?, state(&game));
    game.load(&save).expect("a game loads its own save");
    assert_eq!(state(&game), before);
    Some(())
}
