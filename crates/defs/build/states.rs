//! Translates the state table, whose lines are sequences of frames.

use crate::{constant, constants, heading, lists::columns, slice, state};

struct State {
    /// Every field but `next`, as Rust.
    fields: String,
    /// Where it leads, unless to the state after it.
    target: Option<String>,
}

pub(crate) fn translate(lines: &[String], sprites: &[String]) -> String {
    let sprites = columns(sprites);
    let mut states: Vec<State> = Vec::new();
    let mut labels: Vec<(usize, String)> = Vec::new();
    let mut group = "";
    let mut group_start = 0;

    for line in lines {
        if let Some(name) = heading(line, states.len()) {
            (group, group_start) = (name, states.len());
            continue;
        }
        let mut words: Vec<&str> = line.split_whitespace().collect();
        if let Some(label) = words[0].strip_suffix(':') {
            labels.push((states.len(), format!("{group}.{label}")));
            words.remove(0);
        } else if states.len() == group_start {
            labels.push((group_start, group.to_owned()));
        }
        let target = match words[..] {
            ["goto", target] => resolve(target, group, &labels),
            ["loop"] => state(&labels[labels.len() - 1].1),
            ["wait"] => format!("StateId({})", states.len() - 1),
            ["stop"] => state("null"),
            _ => {
                states.extend(sequence(&words, &sprites));
                continue;
            }
        };
        states.last_mut().expect("a jump follows a state").target = Some(target);
    }

    let rows = states.into_iter().enumerate().map(|(number, State { fields, target })| {
        let next = target.unwrap_or_else(|| format!("StateId({})", number + 1));
        format!("State {{ {fields}, next: {next}, ..State::BLANK }}")
    });
    constants("StateId", labels.iter().map(|(number, label)| (*number, label.as_str())))
        + &slice("STATES", "State", rows)
}

/// A target is an earlier label of its own group, or else a full name.
fn resolve(target: &str, group: &str, labels: &[(usize, String)]) -> String {
    let local = format!("{group}.{target}");
    let is_local = labels.iter().any(|(_, label)| local.split('+').next() == Some(label));
    state(if is_local { &local } else { target })
}

/// The states of a line such as `TROO AB 10 Look`.
fn sequence(words: &[&str], sprites: &[[&str; 2]]) -> Vec<State> {
    let [sprite, frames, tics, extras @ ..] = words else {
        panic!("{words:?} needs a sprite, frames and tics")
    };
    let [name, _] =
        sprites.iter().find(|[_, lumps]| lumps == sprite).unwrap_or_else(|| panic!("no sprite {sprite}"));
    let mut shared = format!("sprite: SpriteId::{}, tics: {tics}", constant(name));
    for extra in extras {
        shared += &match *extra {
            "bright" => ", bright: true".to_owned(),
            "fast" => ", skill5_fast: true".to_owned(),
            action => format!(", action: Some(Action::{action})"),
        };
    }
    frames
        .bytes()
        .map(|letter| State { fields: format!("{shared}, frame: {}", letter - b'A'), target: None })
        .collect()
}
