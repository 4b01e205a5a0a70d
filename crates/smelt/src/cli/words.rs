//! Rewrites a Doom-style command line into one that clap understands.
//!
//! Doom ports take long flags with one dash, in any case, and read more words from response files.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::{Command, CommandFactory};
use smelt_app::{Storage, Warp};
use smelt_sim::QuirkFlag;

use super::{Cli, foreign};
use crate::disk::Disk;

/// Response files may name response files, but a loop of them must end.
const MAX_RESPONSE_FILES: usize = 64;
const MAX_RESPONSE_BYTES: u64 = 1 << 20;

/// Expands response files, and spells every flag as `--lower-case`. Also returns a note for each flag that it drops.
pub(super) fn normalize(words: impl IntoIterator<Item = OsString>) -> Result<(Vec<OsString>, Vec<String>)> {
    let mut words = expand_response_files(words)?.into_iter().peekable();
    let command = words.peek().and_then(|first| Cli::command().find_subcommand(first).cloned());
    // `video --hud` is ours, although dsda-doom has a `-hud` too.
    let is_ours = |name: &str| {
        command.iter().flat_map(Command::get_arguments).any(|flag| flag.get_long() == Some(name))
    };
    let (mut normal, mut notes) = (Vec::new(), Vec::new());
    while let Some(word) = words.next() {
        if word == "--" {
            normal.push(word);
            normal.extend(words);
            break;
        }
        let Some((name, value)) = word.to_str().map(flag).transpose()?.flatten() else {
            normal.push(word);
            continue;
        };
        if let Some(passed_over) = foreign::judge(&name)?.filter(|_| !is_ours(&name)) {
            let is_value = |next: &OsString| !next.to_string_lossy().starts_with('-');
            let own = if value.is_some() { 0 } else { passed_over.values };
            std::iter::from_fn(|| words.next_if(is_value)).take(own).for_each(drop);
            notes.push(passed_over.note);
            continue;
        }
        normal.push(match (name.as_str(), value) {
            (_, Some(value)) => format!("--{name}={value}").into(),
            // A file may follow the map's number, so `-warp` takes only the words that can be its own.
            ("warp", None) => {
                let own =
                    std::iter::from_fn(|| words.next_if(|next| next.to_str().is_some_and(belongs_to_warp)));
                let own: Vec<_> = own.take(2).map(|word| word.to_string_lossy().into_owned()).collect();
                format!("--warp={}", own.join(" ")).into()
            }
            (name, None) if QuirkFlag::fault_names().any(|fault| fault == name) => {
                format!("--prboom_fault={name}").into()
            }
            ("h" | "?", None) => "-h".into(),
            ("v", None) => "-V".into(),
            (_, None) => format!("--{name}").into(),
        });
    }
    Ok((normal, notes))
}

/// The name of the flag that a word spells, and any value joined to it by `=`.
fn flag(word: &str) -> Result<Option<(String, Option<&str>)>> {
    if let Some(variable) = word.strip_prefix('+') {
        if variable.eq_ignore_ascii_case("map") {
            return Ok(Some(("warp".to_owned(), None)));
        }
        ensure!(
            Path::new(word).exists(),
            "{word}: smelt has no console variables; settings are in its TOML file"
        );
        return Ok(None);
    }
    let Some(rest) = word.strip_prefix("--").or_else(|| word.strip_prefix('-')) else { return Ok(None) };
    // Negative numbers are values.
    if !rest.starts_with(|first: char| first.is_ascii_alphabetic() || first == '?') {
        return Ok(None);
    }
    let (name, value) = rest.split_once('=').map_or((rest, None), |(name, value)| (name, Some(value)));
    Ok(Some((name.to_ascii_lowercase(), value)))
}

/// Replaces `@file` and `-response file` with the file's words.
fn expand_response_files(words: impl IntoIterator<Item = OsString>) -> Result<Vec<OsString>> {
    let mut pending: Vec<OsString> = words.into_iter().collect();
    pending.reverse();
    let mut expanded = Vec::new();
    let mut files_read = 0;
    while let Some(word) = pending.pop() {
        let text = word.to_str().unwrap_or_default();
        let path = if let Some(path) = text.strip_prefix('@').filter(|_| !Path::new(text).exists()) {
            OsString::from(path)
        } else if text.starts_with('-') && text.trim_start_matches('-').eq_ignore_ascii_case("response") {
            pending.pop().context("-response needs a file")?
        } else {
            expanded.push(word);
            continue;
        };
        let context = || format!("response file {}", path.display());
        files_read += 1;
        ensure!(files_read <= MAX_RESPONSE_FILES, "{}: response files name each other in a loop", context());
        let bytes = Disk.read(Path::new(&path), MAX_RESPONSE_BYTES).with_context(context)?;
        let inner = split(&smelt_wad::decode_text(&bytes)).with_context(context)?;
        pending.extend(inner.into_iter().rev().map(OsString::from));
    }
    Ok(expanded)
}

/// Splits on white space, except between double quotes.
fn split(text: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quoted = false;
    for character in text.chars() {
        match character {
            '"' => {
                quoted = !quoted;
                word.get_or_insert_default();
            }
            _ if character.is_whitespace() && !quoted => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    ensure!(!quoted, "a double quote is never closed");
    words.extend(word);
    Ok(words)
}

fn belongs_to_warp(word: &str) -> bool {
    word.parse::<i64>().is_ok() || word.parse::<Warp>().is_ok_and(|warp| warp != Warp::First)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn normal(words: &[&str]) -> Result<Vec<OsString>> {
        normalize(words.iter().map(OsString::from)).map(|(words, _)| words)
    }

    #[test]
    fn flags_take_one_dash_or_two_in_any_case() {
        let words = normal(&["-IWAD", "Doom.wad", "--fast", "-skill=4", "-skipsec", "-10", "--", "-odd.wad"]);
        assert_eq!(
            words.unwrap(),
            ["--iwad", "Doom.wad", "--fast", "--skill=4", "--skipsec", "-10", "--", "-odd.wad"]
        );
    }

    #[test]
    fn warp_takes_only_its_own_words() {
        assert_eq!(normal(&["-warp", "1", "mod.wad"]).unwrap(), ["--warp=1", "mod.wad"]);
        assert_eq!(normal(&["-warp", "2", "3", "1000"]).unwrap(), ["--warp=2 3", "1000"]);
        assert_eq!(normal(&["-warp", "-fast"]).unwrap(), ["--warp=", "--fast"]);
        assert_eq!(normal(&["+MAP", "e1m2"]).unwrap(), ["--warp=e1m2"]);
    }

    #[test]
    fn lacking_features_are_refused_by_name() {
        assert_eq!(normal(&["-Heretic"]).unwrap_err().to_string(), "-heretic: smelt has no Heretic or Hexen");
        assert!(normal(&["+sv_cheats", "1"]).unwrap_err().to_string().starts_with("+sv_cheats: "));
    }

    #[test]
    fn a_flag_that_only_tunes_what_is_lacking_is_dropped_with_its_values_and_noted() {
        let words = ["-assign", "a=1", "b=2", "-hud", "my.cfg", "mod.wad", "-nocheats", "-fast"];
        let (words, notes) = normalize(words.map(OsString::from)).unwrap();
        assert_eq!(words, ["mod.wad", "--fast"]);
        assert_eq!(normal(&["video", "-hud", "none"]).unwrap(), ["video", "--hud", "none"]);
        assert_eq!(
            notes.iter().filter_map(|note| note.split(' ').next()).collect::<Vec<_>>(),
            ["-assign", "-hud", "-nocheats"]
        );
    }

    #[test]
    fn response_files_expand_in_place_in_any_encoding() {
        let text = "-file \"caf\u{e9} au lait.wad\"\r\n\tb.wad\u{1a}";
        let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        let latin1 = text.chars().map(|character| character as u8).collect();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("list.rsp");
        for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16, latin1] {
            std::fs::write(&path, bytes).unwrap();
            let want = ["--fast", "--file", "caf\u{e9} au lait.wad", "b.wad", "c.wad"];
            assert_eq!(normal(&["-fast", &format!("@{}", path.display()), "c.wad"]).unwrap(), want);
            assert_eq!(normal(&["-fast", "-response", path.to_str().unwrap(), "c.wad"]).unwrap(), want);
        }
    }

    #[test]
    fn a_response_file_that_names_itself_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("loop.rsp");
        std::fs::write(&path, format!("\"@{}\"", path.display())).unwrap();
        assert!(normal(&[&format!("@{}", path.display())]).unwrap_err().to_string().contains("loop"));
    }
}
