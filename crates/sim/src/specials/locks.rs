//! Locked lines: which keys open them, and the message for a player who lacks the key.

use std::fmt;

use smelt_defs::{SoundId, Text};

use crate::{Key, Keys, PlayerId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lock {
    /// The card or the skull of that colour.
    Colour(KeyColour),
    Card(KeyColour),
    Skull(KeyColour),
    Any,
    /// One key of each colour.
    AllColours,
    AllSix,
}

/// The colour of a card or skull key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyColour {
    /// Blue.
    Blue,
    /// Yellow.
    Yellow,
    /// Red.
    Red,
}

impl KeyColour {
    fn pick<T: Copy>(self, blue_yellow_red: [T; 3]) -> T {
        blue_yellow_red[self as usize]
    }

    fn card(self) -> Key {
        self.pick([Key::BlueCard, Key::YellowCard, Key::RedCard])
    }

    fn skull(self) -> Key {
        self.pick([Key::BlueSkull, Key::YellowSkull, Key::RedSkull])
    }
}

impl Lock {
    pub(super) fn colour(self) -> Option<KeyColour> {
        match self {
            Self::Colour(colour) | Self::Card(colour) | Self::Skull(colour) => Some(colour),
            Self::Any | Self::AllColours | Self::AllSix => None,
        }
    }

    fn opens_with(self, keys: Keys, yellow_skull_backwards: bool) -> bool {
        let has = |colour: KeyColour| keys.has(colour.card()) || keys.has(colour.skull());
        match self {
            Self::Colour(colour) => has(colour),
            Self::Card(colour) => keys.has(colour.card()),
            Self::Skull(colour) => keys.has(colour.skull()),
            Self::Any => keys != Keys::default(),
            Self::AllColours => {
                let skull_counts = keys.has(Key::YellowSkull) != yellow_skull_backwards;
                has(KeyColour::Blue) && has(KeyColour::Red) && (keys.has(Key::YellowCard) || skull_counts)
            }
            Self::AllSix => keys == Keys::ALL,
        }
    }

    fn message(self, is_object: bool) -> Text {
        match self {
            Self::Colour(colour) if is_object => colour.pick([
                Text::OBJECT_NEEDS_BLUE_KEY,
                Text::OBJECT_NEEDS_YELLOW_KEY,
                Text::OBJECT_NEEDS_RED_KEY,
            ]),
            Self::Colour(colour) => colour.pick([
                Text::DOOR_NEEDS_BLUE_KEY,
                Text::DOOR_NEEDS_YELLOW_KEY,
                Text::DOOR_NEEDS_RED_KEY,
            ]),
            Self::Card(colour) => colour.pick([
                Text::DOOR_NEEDS_BLUE_CARD,
                Text::DOOR_NEEDS_YELLOW_CARD,
                Text::DOOR_NEEDS_RED_CARD,
            ]),
            Self::Skull(colour) => colour.pick([
                Text::DOOR_NEEDS_BLUE_SKULL,
                Text::DOOR_NEEDS_YELLOW_SKULL,
                Text::DOOR_NEEDS_RED_SKULL,
            ]),
            Self::Any => Text::DOOR_NEEDS_ANY_KEY,
            Self::AllColours => Text::DOOR_NEEDS_THREE_KEYS,
            Self::AllSix => Text::DOOR_NEEDS_SIX_KEYS,
        }
    }
}

impl fmt::Display for Lock {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (colour, kind) = match *self {
            Self::Colour(colour) => (colour, "key"),
            Self::Card(colour) => (colour, "card"),
            Self::Skull(colour) => (colour, "skull"),
            Self::Any => return formatter.write_str("any key"),
            Self::AllColours => return formatter.write_str("a key of each colour"),
            Self::AllSix => return formatter.write_str("all six keys"),
        };
        write!(formatter, "the {} {kind}", colour.pick(["blue", "yellow", "red"]))
    }
}

impl World {
    /// Whether the player has the keys for a lock. If not, the player is told which are needed. `is_object`
    /// chooses the wording of Doom's locked switches over that of its doors.
    #[doc(alias = "P_CanUnlockGenDoor")]
    pub(super) fn unlock(&mut self, lock: Lock, player: PlayerId, is_object: bool) -> bool {
        let opens = lock.opens_with(self.players[player].keys, self.compat.specials.yellow_skull_backwards);
        if !opens {
            self.show_message(player, lock.message(is_object));
            self.start_sound(SoundId::OOF, self.players[player].body);
        }
        opens
    }
}
