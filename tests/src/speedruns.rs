//! The reports that runners' tools read, and `smelt verify`.

use serde_json::{Value, json};

use crate::command_line::home_with_mod;
use crate::harness::demo;

const GAME: &str = "-iwad freedoom2 -file mod.wad";

#[test]
fn the_reports_are_written_as_dsda_doom_writes_them() {
    let home = home_with_mod();
    home.write("exit.txt", "My own account of this run.");
    home.run(&format!("{GAME} -timedemo exit.lmp -nodraw -analysis -export_ghost path -export_text_file"));

    let analysis = String::from_utf8(home.read("analysis.txt")).unwrap();
    assert!(analysis.lines().count() == 20 && analysis.ends_with("\nsignature 0\n"), "{analysis}");
    // A version, one player, and nine words for each of the ten tics that followed the first.
    let ghost = home.read("path.gst");
    assert_eq!((&ghost[..8], ghost.len()), (&[2, 0, 0, 0, 1, 0, 0, 0][..], 8 + 10 * 36));
    let form = String::from_utf8(home.read("exit.txt")).unwrap();
    for line in [
        "Iwad:      freedoom2.wad",
        "Pwad:      Mod.WAD",
        "Map:       MAP02",
        "Time:      0:00.31",
        "Comments:",
    ] {
        assert!(form.lines().any(|written| written == line), "{line} is not in:\n{form}");
    }
    assert_eq!(home.read("exit.1.txt"), b"My own account of this run.");
}

#[test]
fn a_flag_that_does_nothing_gets_a_note_and_a_wrong_value_an_error() {
    let home = home_with_mod();
    let notes = home
        .notes(&format!("trace {GAME} -playdemo exit -track_line 1 2 -force_prboom_friction -spechit -5"));
    assert!(notes.contains("-track_line does nothing: "), "{notes}");
    assert!(home.refusal(&format!("trace {GAME} -playdemo exit --quirks woof")).contains("dsda-0.25"));
    home.write("bad.gst", "text");
    let refusal = home.refusal(&format!("frames {GAME} -playdemo exit -import_ghost bad --tics 1 --out ."));
    assert_eq!(refusal, "bad: it is not a ghost file of version 1 or 2");
}

#[test]
fn playlump_passes_over_a_file_of_the_same_name() {
    let home = home_with_mod();
    let want = home.run("trace -iwad freedoom2 -playdemo demo1 --dump 5");
    home.write("demo1.lmp", "not a demo");
    assert_eq!(home.run("trace -iwad freedoom2 -playlump demo1 --dump 5"), want);
}

#[test]
fn verify_reports_on_every_demo_and_one_bad_one_stops_no_other() {
    let home = home_with_mod();
    home.run(&format!("{GAME} -recordfromto exit.lmp runs/copy.lmp -nodraw"));
    home.write("runs/Deep/idle.LMP", demo(1, 1, [[0; 4]; 35]));
    home.write("runs/bad.lmp", "<html>Not found</html>");
    home.write("runs/notes.txt", "Not a demo");
    let verdicts = || {
        let output = home.command("verify runs -iwad freedoom2 --json").output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        serde_json::from_slice::<Vec<Value>>(&output.stdout).unwrap()
    };
    let [idle, bad, copy] = verdicts().try_into().unwrap();
    assert_eq!(
        [&idle["exits"], &idle["aids"], &idle["unfinished"]["time"]],
        [&json!(false), &Value::Null, &json!("0:01.00")]
    );
    assert!(bad["error"].as_str().unwrap().starts_with("bad.lmp: "));
    assert_eq!(
        [&copy["exits"], &copy["time"], &copy["aids"]],
        [&json!(true), &json!("0:00.31"), &json!(["take-over"])]
    );

    let table = home.run("verify runs/copy.lmp");
    let words: Vec<_> =
        table.lines().nth(1).unwrap().split("  ").map(str::trim).filter(|word| !word.is_empty()).collect();
    assert_eq!(words[..4], ["runs/copy.lmp", "yes", "MAP02", "0:00.31"], "{table}");

    std::fs::remove_file(home.path("Mod.WAD")).unwrap();
    assert_eq!(
        [&verdicts()[2]["exits"], &verdicts()[2]["missing_files"]],
        [&json!(false), &json!(["Mod.WAD"])]
    );
    assert!(home.refusal("verify runs -file absent.wad").contains("absent.wad"));
}
