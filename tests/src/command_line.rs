//! Flags as players and launchers spell them, and the commands that need no display.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use smelt_author::{Plan, Wad};
use smelt_testkit::Screenshot;

use crate::harness::{Home, demo};

const WALK: [i8; 4] = [25, 0, 0, 0];
const USE: [i8; 4] = [0, 0, 0, 2];

/// A room in Freedoom's textures, with an exit switch on the wall that the player faces.
pub(crate) fn exit_room(light: i16) -> Plan {
    let mut plan = Plan::new();
    plan.rect((0, 0), (256, 256))
        .walls("STARTAN2")
        .floor_flat("FLOOR4_8")
        .ceiling_flat("CEIL3_5")
        .light(light);
    plan.line((256, 256), (256, 0)).special(11);
    plan.player((200, 128));
    plan
}

/// A home with `Mod.WAD`, which has that room as MAP02, and `exit.lmp`, which leaves it on tic 11.
pub(crate) fn home_with_mod() -> Home {
    let home = Home::new();
    home.write("Mod.WAD", Wad::pwad().map("MAP02", &exit_room(160)).to_bytes());
    home.write("exit.lmp", demo(1, 2, [[WALK; 10], [USE; 10]].concat()));
    home
}

#[test]
fn every_way_to_name_the_files_gives_the_same_game() {
    let home = home_with_mod();
    home.write("list.rsp", "-iwad freedoom2\r\n-file \"mod\"\r\n");
    let want = home.run("trace -iwad freedoom2.wad -file Mod.WAD -playdemo exit.lmp");
    assert!(want.starts_with("1 level 1 2 ") && want.ends_with("20 intermission\n"), "{want}");
    for words in [
        "--iwad=FREEDOOM2 --file mod --playdemo EXIT",
        "-IWAD freedoom2 -merge mod.wad -PlayDemo exit -cl doom2 -stdout -noautoload",
        "@list.rsp -playdemo exit -complevel -1",
        "-response list.rsp -playdemo exit",
        "exit.lmp mod.wad",
    ] {
        assert_eq!(home.run(&format!("trace {words}")), want, "{words}");
    }
}

#[test]
fn an_empty_lump_of_any_kind_is_played_around() {
    let home = home_with_mod();
    let loose = ["DSSWTCHN", "D_STALKS", "DEMO1", "COLORMAP", "STBAR", "DEHACKED", "UMAPINFO", "GENMIDI"];
    let marked = ["S_START", "PISGA0", "S_END", "F_START", "FLOOR4_8", "F_END"];
    let empty = loose.into_iter().chain(marked).fold(Wad::pwad(), |wad, name| wad.lump(name, []));
    home.write("empty.wad", empty.to_bytes());
    home.run("video mod.wad empty.wad exit.lmp --size 64x40 --fps 35 --wipe none --out run.mkv");
    assert_eq!(home.run("trace mod.wad empty.wad exit.lmp"), home.run("trace mod.wad exit.lmp"));
}

#[test]
fn unknown_things_specials_and_textures_get_a_warning() {
    let (home, mut plan) = (home_with_mod(), exit_room(160));
    plan.line((0, 0), (0, 256)).special(999).middle("NOWALL");
    plan.thing(1234, (64, 64));
    home.write("Mod.WAD", Wad::pwad().map("MAP02", &plan).to_bytes());
    let notes = home.notes("trace mod.wad exit.lmp");
    for named in ["999", "NOWALL", "1234"] {
        assert!(notes.lines().any(|line| line.contains("warning") && line.contains(named)), "{notes}");
    }
}

#[test]
fn it_says_what_it_picked_before_it_finds_no_display() {
    let output = home_with_mod().command("mod.wad").output().unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    for note in
        ["freedoom2.wad", "complevel 2 (", "map MAP02: it is the first", "error: cannot open a window"]
    {
        assert!(notes.contains(note), "{note}: {notes}");
    }
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_mistake_gets_one_line_that_names_it() {
    let home = home_with_mod();
    home.write("cut.wad", &home.read("Mod.WAD")[..100]);
    home.write("junk.lmp", [150; 40]);
    for (words, named) in [
        ("-dup 2", "-dup: smelt has no such tuning"),
        ("-connect 127.0.0.1:port", "cannot join 127.0.0.1:port"),
        ("-server -nodes 5", "--nodes"),
        ("+vid_fps 1", "+vid_fps"),
        ("-nomonster", "did you mean --nomonsters?"),
        ("-skill 6", "--skill"),
        ("-complevel 19", "mbf21"),
        ("--wipe dissolve", "melt, crossfade, burn, doom64"),
        ("--filter gone.wgsl", "gone.wgsl: there is no such file"),
        ("--wipe-speed 5", "25 to 400"),
        ("--start 1", "X,Y"),
        ("-geometry big", "1280x720"),
        ("@absent.rsp", "absent.rsp"),
        ("-file absent.wad", "absent.wad"),
        ("-file cut.wad", "cut.wad"),
        ("-iwad freedoom2 -warp 40", "MAP40"),
        ("-iwad freedoom2 -loadgame 3", "3.save"),
        ("-iwad freedoom2 -loadgame exit.lmp", "exit.lmp"),
        ("-iwad freedoom2 -record exit.lmp/run", "exit.lmp/run.lmp"),
        ("-iwad freedoom2 -playdemo absent", "absent"),
        ("-iwad freedoom2 -nodraw", "-playdemo"),
        ("trace -iwad freedoom2 -playdemo junk", "junk.lmp"),
        ("trace mod.wad exit.lmp --dump 99", "1 to 20"),
        ("frames mod.wad exit.lmp --tics 1 --out . --gpu abacus", "abacus"),
    ] {
        let error = home.refusal(words);
        assert!(error.contains(named), "{words}: {error}");
    }
}

#[test]
fn control_characters_in_names_never_reach_the_terminal() {
    for words in ["-file \u{1b}[2J.wad", "-skill \u{7}\u{1b}c", "-x\u{1b}c"] {
        assert!(!Home::new().refusal(words).contains(char::is_control));
    }
}

#[test]
fn a_reader_that_stops_early_is_no_error() {
    let home = Home::new();
    home.write("long.lmp", demo(1, 1, [WALK; 10_000]));
    let mut command = home.command("trace -iwad freedoom1 -playdemo long");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(0), ""));
}

#[test]
fn a_demo_is_timed_and_scored_with_no_display() {
    let home = home_with_mod();
    let report = home.run("-iwad freedoom2 -file mod -timedemo exit -nodraw -levelstat");
    assert!(report.starts_with("Timed 20 gametics in "), "{report}");
    assert!(home.read("levelstat.txt").starts_with(b"MAP02 - 0:00.31"));
    assert!(
        home.run("-iwad freedoom2 -fastdemo demo1 -nodraw --stop-after 7").starts_with("Timed 7 gametics")
    );
    assert!(!home.path(".config").exists());
}

#[test]
fn a_recording_names_its_files_and_tells_where_it_goes_out_of_sync() {
    let home = home_with_mod();
    home.write("walk.lmp", demo(1, 2, [WALK; 100]));
    home.run("-iwad freedoom2 -file mod -recordfromto walk copy -nodraw");
    assert_eq!(home.run("trace copy.lmp"), home.run("trace mod.wad walk.lmp"));

    let elsewhere = Home::new();
    for name in ["copy.lmp", "Mod.WAD"] {
        elsewhere.write(&format!("downloads/{name}"), home.read(name));
    }
    assert_eq!(elsewhere.run("trace downloads/copy.lmp"), home.run("trace copy.lmp"));

    home.write("Mod.WAD", Wad::pwad().map("MAP02", &exit_room(128)).to_bytes());
    let notes = home.notes("trace copy.lmp");
    assert!(notes.contains("may not play in sync") && notes.contains("second 1 is the first"), "{notes}");
}

#[test]
fn frames_draws_tics_and_each_step_of_a_wipe() {
    let home = home_with_mod();
    home.run("frames mod.wad exit.lmp --tics 11,12 --size 160x100 --wipes --wipe crossfade --out shots");
    let open = |name: &str| Screenshot::open(home.path(&format!("shots/tic-0000{name}.png")));
    assert_eq!(open("11").size(), (160, 100));
    assert_eq!(open("12-wipe-32").pixels(), open("12").pixels());
    let [old, half, new] = ["11", "12-wipe-16", "12"].map(|name| open(name).pixel(5, 50));
    assert!((0..3).all(|channel| half[channel].abs_diff(old[channel].midpoint(new[channel])) <= 1));
    assert!(!home.path("shots/tic-000012-wipe-33.png").exists());
}

#[test]
fn the_adapters_are_listed() {
    assert!(Home::new().run("--gpu-info").contains("software"));
}
