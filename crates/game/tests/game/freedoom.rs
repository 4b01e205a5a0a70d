//! Freedoom's title demos, against what dsda-doom 0.25.6 makes of them.

use std::sync::Arc;

use smelt_game::{Content, Demo, DemoFlags, Game, LoadOptions, SaveNotes};
use smelt_wad::{Archive, Resources};

/// The last trace line of `DEMO1` to `DEMO4` in Freedoom 0.12.1.
const ENDINGS: [(&str, [&str; 4]); 2] = [
    (
        "freedoom1.wad",
        [
            "1531 level 1 4 10 321 ea432e97 f8c9ace3 bbfc906c",
            "2763 level 2 3 78 363 bb58b994 7bc484f4 6e628783",
            "1241 level 3 3 169 163 21845f34 3500d24d 3b4589f6",
            "6467 level 4 6 7 576 7a74af43 226d74f1 229d087a",
        ],
    ),
    (
        "freedoom2.wad",
        [
            "1415 level 1 15 87 383 3f2af18d e34b02f7 5bc3fa05",
            "4785 level 1 10 146 435 10131336 5aa0075a 716d3e7a",
            "2593 level 1 2 182 132 d656d756 73100917 d70e197c",
            "1842 level 1 26 25 325 b86a422b 9f05e4b9 861276f7",
        ],
    ),
];

/// Runs `check` on each demo at its start, with the line that it should end on.
fn each_demo(check: impl Fn(Game, &str)) {
    for (iwad, endings) in ENDINGS {
        let archive = Archive::open(format!("/usr/share/games/doom/{iwad}"))
            .expect("`cargo xtask test` installs Freedoom");
        let content = Arc::new(Content::load(Resources::new(vec![archive]), LoadOptions::default()).unwrap());
        for (number, ending) in (1..).zip(endings) {
            let name = format!("DEMO{number}");
            let demo = Demo::parse(&name, &content.resources().require(&name).unwrap().bytes()).unwrap();
            let mut game = Game::new(Arc::clone(&content));
            game.play_demo(&demo, &DemoFlags::default()).unwrap();
            check(game, ending);
        }
    }
}

#[test]
fn each_title_demo_ends_as_in_dsda_doom() {
    each_demo(|mut game, ending| {
        game.seek(u32::MAX).unwrap();
        assert_eq!(game.trace_line().to_string(), ending);
    });
}

#[test]
fn each_ends_the_same_when_it_is_restored_from_a_keyframe_every_few_seconds() {
    each_demo(|mut game, ending| {
        game.set_rewind_budget(1 << 20);
        while !game.is_demo_over() {
            game.seek(game.tic() + 150).unwrap();
            game.rewind(2).unwrap();
            game.seek(game.tic() + 2).unwrap();
        }
        assert_eq!(game.trace_line().to_string(), ending);

        let dump = game.dump();
        game.load(&game.save(SaveNotes::default()).unwrap()).unwrap();
        assert!(game.dump().lines().skip(1).eq(dump.lines().skip(1)));
    });
}
