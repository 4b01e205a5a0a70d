//! The screen between two maps: its stages and their timing, which demos depend on.

mod schema;
mod tally;

use serde::{Deserialize, Serialize};
use smelt_defs::{MapId, SoundId};
use smelt_units::TICS_PER_SECOND;
use smelt_wad::LumpName;

pub(crate) use self::tally::{Par, Results};
pub use self::tally::{Scoring, Tally};
use crate::Event;

/// How long the next map's name shows, unless a player skips it.
pub(crate) const ANNOUNCEMENT_TICS: u32 = 4 * TICS_PER_SECOND;
const LEAVING_TICS: u32 = 10;

/// What the intermission shows after a map.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[doc(alias = "wi_stuff")]
pub struct Intermission {
    /// The map just played.
    pub finished: MapBanner,
    /// The map that comes next, or `None` if the game or the episode ends here.
    pub entering: Option<MapBanner>,
    /// Whether the episode's secret map has been played, which marks it on the episode's picture.
    pub visited_secret_map: bool,
    /// The figures, as far as they have been counted.
    pub tally: Tally,
    /// What is on the screen.
    pub stage: IntermissionStage,
    /// Tics since the intermission began.
    pub tics: u32,
    /// Tics since the stage began.
    pub stage_tics: u32,
    after_tally: AfterTally,
}

/// The parts of an intermission, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum IntermissionStage {
    /// The figures count up, then wait for a press.
    Tally,
    /// The next map is named, and a pointer blinks on the episode's picture.
    Announcement,
    /// The announcement stands, with its pointer lit, for a last moment.
    Leaving,
}

/// How the intermission presents a map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapBanner {
    /// Which map it is.
    pub map: MapId,
    /// The picture of its name, if one should be drawn.
    pub picture: Option<LumpName>,
    /// Its name, to write where there is no picture.
    pub name: String,
    /// A picture that replaces the usual background and its animations.
    pub background: Option<LumpName>,
}

/// What the press that dismisses the figures leads to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum AfterTally {
    Announce { tics: u32 },
    Leave,
    End,
}

impl Intermission {
    pub(crate) fn new(
        finished: MapBanner,
        entering: Option<MapBanner>,
        visited_secret_map: bool,
        results: Results,
        after_tally: AfterTally,
    ) -> Self {
        Self {
            finished,
            entering,
            visited_secret_map,
            tally: Tally::new(results),
            stage: IntermissionStage::Tally,
            tics: 0,
            stage_tics: 0,
            after_tally,
        }
    }

    /// Whether the blinking pointer to the next map is lit.
    pub fn pointer_lit(&self) -> bool {
        match self.stage {
            IntermissionStage::Tally => false,
            IntermissionStage::Announcement => ANNOUNCEMENT_TICS.wrapping_sub(self.stage_tics) % 32 < 20,
            IntermissionStage::Leaving => true,
        }
    }

    /// Runs one tic, in which a player may have `pressed` fire or use. Returns whether it was the last.
    pub(crate) fn tick(&mut self, pressed: bool, events: &mut Vec<Event>) -> bool {
        self.tics = self.tics.wrapping_add(1);
        self.stage_tics = self.stage_tics.wrapping_add(1);
        match (self.stage, self.after_tally) {
            (IntermissionStage::Tally, _) if !self.tally.is_complete() => {
                self.tally.tick(pressed, self.tics, events);
            }
            (IntermissionStage::Tally, _) if pressed => return self.dismiss_tally(events),
            (IntermissionStage::Announcement, AfterTally::Announce { tics })
                if pressed || self.stage_tics >= tics =>
            {
                self.enter(IntermissionStage::Leaving);
            }
            (IntermissionStage::Leaving, _) => return self.stage_tics >= LEAVING_TICS,
            _ => {}
        }
        false
    }

    fn dismiss_tally(&mut self, events: &mut Vec<Event>) -> bool {
        let deathmatch = self.tally.scoring == Scoring::Deathmatch;
        events.push(Event::Sound(if deathmatch { SoundId::GIB } else { SoundId::SHOTGUN_COCK }));
        match self.after_tally {
            AfterTally::Announce { .. } => self.enter(IntermissionStage::Announcement),
            AfterTally::Leave => self.enter(IntermissionStage::Leaving),
            AfterTally::End => return true,
        }
        false
    }

    fn enter(&mut self, stage: IntermissionStage) {
        self.stage = stage;
        self.stage_tics = 0;
    }
}
