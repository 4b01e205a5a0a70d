//! What the program says about itself. Having a test here also makes cargo build it for the whole-program tests.

use std::process::Command;

fn output(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_smelt")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn help_and_version_answer_to_every_spelling() {
    for flag in ["-h", "-help", "--help", "-?"] {
        assert!(output(&[flag]).contains("--iwad <FILE>"), "{flag}");
    }
    for flag in ["-v", "-V", "-version", "--version"] {
        assert_eq!(output(&[flag]), format!("smelt {}\n", env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn the_manual_page_and_completions_know_the_flags() {
    let manual = output(&["manual"]);
    assert!(manual.contains(".TH smelt 6") && manual.contains("complevel"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(output(&["completions", shell]).contains("complevel"), "{shell}");
    }
}

#[test]
fn the_docs_name_every_flag() {
    let docs = include_str!("../../../docs/command-line.md");
    let words: Vec<_> = docs.split(|c: char| c.is_whitespace() || "`,".contains(c)).collect();
    let of_commands = ["video", "wipe", "inspect", "verify", "frames", "trace", "doctor"]
        .map(|command| output(&[command, "-h"]));
    for help in [output(&["-h"])].iter().chain(&of_commands) {
        for flag in
            help.lines().filter_map(|line| line.trim_start().strip_prefix("--")?.split([' ', ']']).next())
        {
            assert!(
                words.iter().any(|word| word.starts_with('-') && word.trim_start_matches('-') == flag),
                "{flag}"
            );
        }
    }
}
