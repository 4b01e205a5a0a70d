//! Doom's own chat, which goes a character a tic inside the commands. It is used when not everyone plays Smelt.

use std::collections::VecDeque;

use smelt_sim::{MAX_PLAYERS, PlayerId};

/// A message starts with the number of the player that it is for, counted from 1, or with this for everyone.
const TO_ALL: u8 = 5;
const ENTER: u8 = 13;
const BACKSPACE: u8 = 0x7f;
/// Doom's line holds no more.
const LONGEST: usize = 80;
const MOST_QUEUED: usize = 4 * LONGEST;

#[derive(Default)]
pub(crate) struct Chat {
    outgoing: VecDeque<u8>,
    /// What each player has typed so far, and whom it is for.
    incoming: [(String, u8); MAX_PLAYERS],
}

impl Chat {
    /// Doom's font has capitals, digits and some signs.
    pub(crate) fn say(&mut self, text: &str) {
        if self.outgoing.len() < MOST_QUEUED {
            let letter = |letter: char| {
                u8::try_from(letter.to_ascii_uppercase()).ok().filter(|byte| (b' '..=b'_').contains(byte))
            };
            self.outgoing.push_back(TO_ALL);
            self.outgoing
                .extend(text.chars().take(LONGEST).map(|typed| letter(typed).unwrap_or(b'?')).chain([ENTER]));
        }
    }

    pub(crate) fn next_character(&mut self) -> u8 {
        self.outgoing.pop_front().unwrap_or(0)
    }

    /// Returns the message that a character completes, if it is for the `listener`.
    pub(crate) fn hear(&mut self, seat: usize, character: u8, listener: PlayerId) -> Option<String> {
        let (text, recipient) = &mut self.incoming[seat];
        match character {
            1..=TO_ALL => *recipient = character,
            BACKSPACE => _ = text.pop(),
            b' '..BACKSPACE if text.len() < LONGEST => text.push(character.into()),
            ENTER => {
                let is_for_listener = [TO_ALL, listener.index() as u8 + 1].contains(recipient);
                return Some(std::mem::take(text)).filter(|text| is_for_listener && !text.is_empty());
            }
            _ => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_arrives_in_dooms_letters_and_a_private_one_only_where_it_is_sent() {
        let mut chat = Chat::default();
        chat.say("Olé\x1b");
        let said: Vec<_> = chat.outgoing.iter().copied().chain(*b"\x03no\r\x02yez\x7fs\r").collect();
        let heard: Vec<_> =
            said.into_iter().filter_map(|byte| chat.hear(0, byte, PlayerId::Indigo)).collect();
        assert_eq!(heard, ["OL??", "yes"]);
    }
}
