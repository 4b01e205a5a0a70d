//! What can stand between the player and a page: a question, a line being typed, or a wait for a key.

use std::time::Duration;

use smelt_settings::{Action, Setting};

use super::Command;
use crate::SaveSlot;

/// How long a binding waits for its key. A gamepad has no other way to give up.
pub(super) const BINDING_WAIT: Duration = Duration::from_secs(6);

const LONGEST_SAVE_NAME: usize = 40;
const LONGEST_LINE: usize = 120;
const LONGEST_VALUE: usize = 1024;

#[derive(Clone, Debug)]
pub(super) enum Dialog {
    Notice(String),
    Question { text: String, command: Command, yes: bool },
    Typing(Typing),
    Binding { action: Action, time_left: Duration },
}

/// What a line is being typed for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Field {
    SaveName(SaveSlot),
    Value(&'static Setting),
    /// Whatever the program has asked for with this prompt.
    Line(&'static str),
}

/// A line being typed.
#[derive(Clone, Debug)]
pub(super) struct Typing {
    pub field: Field,
    pub text: String,
    /// Whether the text is a suggestion, which the first character typed replaces.
    pub suggested: bool,
}

impl Typing {
    pub(super) fn new(field: Field, suggestion: String) -> Self {
        Self { field, text: suggestion, suggested: true }
    }

    pub(super) fn push(&mut self, character: char) {
        if std::mem::take(&mut self.suggested) {
            self.text.clear();
        }
        let longest = match self.field {
            Field::SaveName(_) => LONGEST_SAVE_NAME,
            Field::Line(_) => LONGEST_LINE,
            Field::Value(_) => LONGEST_VALUE,
        };
        if self.text.chars().count() < longest {
            self.text.push(character);
        }
    }

    pub(super) fn erase(&mut self) {
        self.suggested = false;
        self.text.pop();
    }
}
