//! A text screen: how fast it is written, and what dismisses it.

use serde::{Deserialize, Serialize};
use smelt_wad::LumpName;

use super::{AfterStory, Presses};

const TICS_BEFORE_WRITING: u32 = 10;
const TICS_PER_LETTER: u32 = 3;
const TICS_TO_READ: u32 = 250;
const HURRIED_LETTERS_PER_TIC: u32 = 100;
const HURRIED_TICS_TO_READ: u32 = 1000;
/// Keeps the press that ended the intermission from skipping Doom II's text as well.
pub(super) const TICS_BEFORE_SKIPPING: u32 = 50;

/// What is behind a story's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Backdrop {
    /// A flat, tiled.
    Flat(LumpName),
    /// A full-screen picture.
    Picture(LumpName),
}

/// Which kind of text screen it is, which decides how it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum StoryKind {
    /// The end of an episode: it ends after a fixed time.
    Doom,
    /// A text of Doom II: it waits for a button.
    Doom2,
    /// The text of a map with a UMAPINFO entry: it ends on a button or after a fixed time.
    MapInfo,
}

/// A text that is written out letter by letter.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Story {
    /// What is behind the text.
    pub backdrop: Backdrop,
    pub(super) text: String,
    /// The number of letters that times the screen. Where our text stands in for the original, it is the original's.
    pub(super) timed_length: u32,
    pub(super) kind: StoryKind,
    /// From Boom on, one press writes the rest of the text and a second dismisses it.
    pub(super) can_hurry: bool,
    pub(super) hurried: bool,
    pub(super) tics: u32,
    pub(super) after_story: AfterStory,
}

impl Story {
    pub(crate) fn new(
        (text, timed_length): (String, usize),
        backdrop: Backdrop,
        kind: StoryKind,
        can_hurry: bool,
        after_story: AfterStory,
    ) -> Self {
        let timed_length = timed_length.try_into().unwrap_or(u32::MAX);
        Self { backdrop, text, timed_length, kind, can_hurry, hurried: false, tics: 0, after_story }
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The part of the text that has been written so far.
    pub fn written(&self) -> &str {
        let tics = self.tics.saturating_sub(TICS_BEFORE_WRITING);
        let letters =
            if self.hurried { tics.saturating_mul(HURRIED_LETTERS_PER_TIC) } else { tics / TICS_PER_LETTER };
        self.text.char_indices().nth(letters as usize).map_or(&self.text, |(end, _)| &self.text[..end])
    }

    /// How long it has been showing.
    pub(crate) fn tics(&self) -> u32 {
        self.tics
    }

    pub(super) fn tick(&mut self, buttons: Presses) -> Option<AfterStory> {
        let dismissed = match self.kind {
            _ if self.can_hurry => buttons.pressed && std::mem::replace(&mut self.hurried, true),
            StoryKind::Doom => false,
            StoryKind::Doom2 => buttons.held && self.tics > TICS_BEFORE_SKIPPING,
            StoryKind::MapInfo => buttons.held,
        };
        self.tics = self.tics.saturating_add((!dismissed).into());
        (dismissed || self.time_allowed().is_some_and(|allowed| self.tics > allowed))
            .then_some(self.after_story)
    }

    fn time_allowed(&self) -> Option<u32> {
        match self.kind {
            _ if self.hurried => Some(self.timed_length / HURRIED_LETTERS_PER_TIC + HURRIED_TICS_TO_READ),
            StoryKind::Doom2 => None,
            _ => Some(self.timed_length.saturating_mul(TICS_PER_LETTER).saturating_add(TICS_TO_READ)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LENGTH: usize = 200;

    /// The tic in which the story ends, if fire is pressed in each of `presses`.
    fn last_tic(kind: StoryKind, can_hurry: bool, presses: &[u32]) -> Option<u32> {
        let text = ("x".repeat(LENGTH), LENGTH);
        let mut story =
            Story::new(text, Backdrop::Flat("FLOOR4_8".into()), kind, can_hurry, AfterStory::NextMap);
        (1..5000).find(|tic| {
            let pressed = presses.contains(tic);
            story.tick(Presses { pressed, held: pressed }).is_some()
        })
    }

    #[test]
    fn an_episodes_text_runs_three_tics_a_letter_and_250_more_whatever_is_pressed() {
        assert_eq!(last_tic(StoryKind::Doom, false, &[60, 70]), Some(851));
    }

    #[test]
    fn doom_2s_text_waits_for_a_button_after_fifty_tics() {
        assert_eq!(last_tic(StoryKind::Doom2, false, &[51]), None);
        assert_eq!(last_tic(StoryKind::Doom2, false, &[52]), Some(52));
    }

    #[test]
    fn under_boom_one_press_hurries_and_a_second_dismisses() {
        assert_eq!(last_tic(StoryKind::Doom2, true, &[]), None);
        assert_eq!(last_tic(StoryKind::Doom2, true, &[5]), Some(1003));
        assert_eq!(last_tic(StoryKind::Doom, true, &[5, 9]), Some(9));
    }

    #[test]
    fn a_umapinfo_text_ends_on_any_button_or_in_time() {
        assert_eq!(last_tic(StoryKind::MapInfo, false, &[1]), Some(1));
        assert_eq!(last_tic(StoryKind::MapInfo, true, &[]), Some(851));
    }
}
