//! What passes between the user interface and the program around it.

use std::time::Duration;

use smelt_defs::{MapId, SoundId};
use smelt_game::Split;
use smelt_render::Bitmap;
use smelt_settings::Input;
use smelt_sim::{Multiplayer, Skill};
use smelt_units::Fixed;

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UiEvent {
    /// A key or button went down. Leave out the system's repeats: menus make their own.
    Pressed(Input),
    /// A key or button came up.
    Released(Input),
    /// A character was typed. It follows the press of its key.
    Typed(char),
    /// The pointer moved to this place, in the frame's pixels.
    Pointer([f32; 2]),
    /// The grabbed mouse moved by this many counts, to the right and down.
    Motion([f32; 2]),
}

/// Something for the program to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Start a new game.
    NewGame {
        /// The first map of the chosen episode.
        map: MapId,
        /// The chosen skill.
        skill: Skill,
    },
    /// Call [`Ui::set_saves`](crate::Ui::set_saves).
    ListSaves,
    /// Go on from a save.
    Load(SaveSlot),
    /// Save the game.
    Save {
        /// Where, in place of whatever is there.
        slot: SaveSlot,
        /// What the player called it.
        name: String,
    },
    /// Delete a save, which the player has confirmed.
    Delete(SaveSlot),
    /// Go back to the title loop.
    EndGame,
    /// End the program.
    Quit,
    /// Run the chosen wipe, with the menu on top of it.
    PreviewWipe,
    /// Apply the settings and store them.
    SettingsChanged,
    /// Go to this tic of the demo.
    Seek(u32),
    /// Play a sound that comes from no place.
    Sound(SoundId),
}

/// A place for one save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SaveSlot {
    /// Written at the start of each level.
    Auto,
    /// Written by the quicksave key.
    Quick,
    /// Written from the menu, and counted from 1.
    Numbered(u8),
}

impl SaveSlot {
    /// How many numbered slots there are.
    pub const NUMBERED: u8 = 32;

    /// The slots past the numbered ones. They list saves that can be loaded but not saved over, such as earlier
    /// maps' autosaves.
    pub fn extras() -> impl Iterator<Item = Self> {
        (Self::NUMBERED + 1..=u8::MAX).map(Self::Numbered)
    }

    pub(crate) fn is_extra(self) -> bool {
        self > Self::Numbered(Self::NUMBERED)
    }
}

/// A save, as the menus list it.
#[derive(Clone, Debug)]
pub struct SaveEntry {
    /// Where it is.
    pub slot: SaveSlot,
    /// What the player called it.
    pub name: String,
    /// How long ago it was made.
    pub age: Duration,
    /// Lines to show under the thumbnail.
    pub details: Vec<String>,
    /// The view when it was made.
    pub thumbnail: Option<Bitmap>,
}

/// A game or a mod, as the library lists it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LibraryEntry {
    /// What it is called.
    pub name: String,
    /// What it is, in a word or two.
    pub kind: String,
    /// Lines to show under the picture.
    pub details: Vec<String>,
    /// Its title screen.
    pub picture: Option<Bitmap>,
    /// The save that Continue would load.
    pub last_save: Option<SaveEntry>,
    /// Whether it is the one being played.
    pub is_loaded: bool,
}

/// Who plays a new game on this screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Party {
    /// From 1 to 4.
    pub players: usize,
    /// How they play, if they are several.
    pub mode: Multiplayer,
}

impl Party {
    /// The ways in which several can play.
    pub const MODES: [Multiplayer; 3] =
        [Multiplayer::Coop, Multiplayer::Deathmatch, Multiplayer::AltDeathmatch];
}

/// What the menus call a way of playing together.
pub fn mode_name(mode: Multiplayer) -> &'static str {
    match mode {
        Multiplayer::Deathmatch => "deathmatch",
        Multiplayer::AltDeathmatch => "deathmatch, items return",
        Multiplayer::Coop | Multiplayer::Off => "co-op",
    }
}

/// What the menus call a skill, when they have no picture for it.
pub fn skill_name(skill: Skill) -> &'static str {
    ["Very easy", "Easy", "Normal", "Hard", "Nightmare"][skill as usize]
}

impl Default for Party {
    fn default() -> Self {
        Self { players: 1, mode: Multiplayer::Coop }
    }
}

/// The page for network games, as the program fills it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NetworkPage {
    /// Its heading.
    pub title: String,
    /// Each player's name and ping. A page without any has no room kept for them.
    pub players: Vec<[String; 2]>,
    /// Each row's label and value.
    pub rows: Vec<[String; 2]>,
    /// How things stand, in a sentence or two.
    pub status: String,
    /// The latest lines of chat.
    pub chat: Vec<String>,
}

/// What the player has done on that page.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum NetworkAction {
    /// They chose a row.
    Choose(usize),
    /// They asked for a row's next value (1) or the one before (-1).
    Step(usize, i32),
    /// They typed the line that [`Ui::ask_for_line`](crate::Ui::ask_for_line) asked for.
    Line(String),
}

/// What only the program knows about this frame. The default suits a still of a whole tic.
#[derive(Clone, Copy, Debug)]
pub struct Status {
    /// How far the frame lies between the last tic and the present one.
    pub fraction: Fixed,
    /// Whether the program is holding the game still at the player's wish.
    pub paused: bool,
    /// Whether time is running backwards.
    pub rewinding: bool,
    /// Shown if the settings ask for it.
    pub frame_rate: Option<FrameRate>,
    /// Present while a demo plays that the player can steer.
    pub playback: Option<Playback>,
}

impl Default for Status {
    fn default() -> Self {
        Self { fraction: Fixed::ONE, paused: false, rewinding: false, frame_rate: None, playback: None }
    }
}

/// How fast frames have come lately.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameRate {
    /// Frames a second.
    pub per_second: f32,
    /// The 99th percentile frame time.
    pub slowest: Duration,
}

/// Where a demo stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    /// Tics played.
    pub tic: u32,
    /// Tics in all.
    pub length: u32,
    /// 1 is the speed at which it was recorded.
    pub speed: f32,
}

/// What a runner's screen shows that the game itself does not know.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RunnerStatus {
    /// Whether the game is being recorded.
    pub is_recording: bool,
    /// Whether the recording's footer lists an aid.
    pub is_assisted: bool,
    /// Whether strict mode keeps the displays of input, speed and coordinates off the screen.
    pub is_strict: bool,
    /// Which try at this run it is, counting those of earlier days.
    pub attempt: Option<u32>,
    /// The map just finished.
    pub split: Option<Split>,
    /// The times to compare that with.
    pub best: Option<Split>,
    /// Something that has just happened, and the level's time then.
    pub timed_event: Option<(&'static str, u32)>,
}
