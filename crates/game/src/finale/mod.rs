//! Text screens, and the pictures and parades that end a game.

mod cast;
mod performance;
mod schema;
mod story;

use serde::{Deserialize, Serialize};
use smelt_defs::{Definitions, SoundId};
use smelt_wad::LumpName;

pub use self::cast::Cast;
pub use self::performance::Performance;
pub(crate) use self::story::StoryKind;
pub use self::story::{Backdrop, Story};
use crate::Event;

/// What is on the screen during a finale.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[doc(alias = "f_finale")]
pub enum Finale {
    /// Text that is written out letter by letter.
    Story(Story),
    /// A last picture.
    Picture(LumpName),
    /// The scroll that ends Doom's third episode.
    Bunny(Bunny),
    /// Doom II's parade of monsters.
    Cast(Cast),
}

/// What follows a story.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum AfterStory {
    NextMap,
    Picture(LumpName),
    Bunny,
    Cast,
}

/// The buttons of all players together, as the screens between maps read them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Presses {
    /// Fire or use went down in this tic.
    pub pressed: bool,
    /// Any button is down.
    pub held: bool,
}

impl Finale {
    /// Whether another screen can follow this one.
    pub(crate) fn has_next_screen(&self) -> bool {
        match self {
            Self::Story(_) => true,
            Self::Cast(cast) => cast.text_tics.is_some(),
            Self::Picture(_) | Self::Bunny(_) => false,
        }
    }

    /// Runs one tic. Returns what comes next if the screen ended in it.
    pub(crate) fn tick(
        &mut self,
        buttons: Presses,
        definitions: &Definitions,
        events: &mut Vec<Event>,
    ) -> Option<AfterStory> {
        match self {
            Self::Story(story) => return story.tick(buttons),
            Self::Picture(_) => {}
            Self::Bunny(bunny) => bunny.tick(Bunny::SHOTS, SoundId::PISTOL, events),
            Self::Cast(cast) if buttons.held && cast.is_dismissable() => return Some(AfterStory::NextMap),
            Self::Cast(cast) => cast.tick(buttons.pressed, definitions, events),
        }
        None
    }
}

/// The scroll from `PFUB1` to `PFUB2`, and the letters shot into it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bunny {
    tics: u32,
}

impl Bunny {
    const SCROLL_STARTS: u32 = 230;
    const LETTERS_APPEAR: u32 = 1130;
    const SHOTS_START: u32 = 1180;
    const TICS_PER_SHOT: u32 = 5;
    const SHOTS: u32 = 6;

    /// How far the view has moved left from `PFUB1` on to `PFUB2`, from 0 to 320 pixels.
    pub fn scrolled(&self) -> u32 {
        (self.tics.saturating_sub(Self::SCROLL_STARTS) / 2).min(320)
    }

    /// The picture of "The End" to draw in the middle, once it has appeared.
    pub fn letters(&self) -> Option<LumpName> {
        self.has_letters().then(|| format!("END{}", self.shots(Self::SHOTS)).into())
    }

    fn has_letters(&self) -> bool {
        self.tics >= Self::LETTERS_APPEAR
    }

    fn shots(&self, most: u32) -> u32 {
        (self.tics.saturating_sub(Self::SHOTS_START) / Self::TICS_PER_SHOT).min(most)
    }

    fn tick(&mut self, most_shots: u32, sound: SoundId, events: &mut Vec<Event>) {
        let shots = self.shots(most_shots);
        self.tics = self.tics.saturating_add(1);
        if self.shots(most_shots) > shots && !sound.is_none() {
            events.push(Event::Sound(sound));
        }
    }
}
