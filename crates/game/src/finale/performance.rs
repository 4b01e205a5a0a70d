//! How far an ending that a finale lump defines has come.

use serde::{Deserialize, Serialize};
use smelt_defs::SoundId;
use smelt_id24::finale::{Cast, Finale, Frame, Member, Scroll};
use smelt_wad::LumpName;

use super::Bunny;
use crate::Event;

/// The state of a finale lump's scroll or cast call. Each method is handed the part of the lump that it needs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Performance {
    pub(super) scroll: Bunny,
    pub(super) member: usize,
    pub(super) is_dying: bool,
    pub(super) frame: usize,
    /// How long that frame has been showing.
    pub(super) tics: u32,
}

impl Performance {
    pub(crate) fn start(finale: &Finale, events: &mut Vec<Event>) -> Self {
        let mut performance = Self::default();
        finale.cast.iter().for_each(|cast| performance.bring_on(0, cast, events));
        performance
    }

    /// How far a scroll has moved left, from 0 to 320 pixels.
    pub fn scrolled(&self) -> u32 {
        self.scroll.scrolled()
    }

    /// The picture over a scroll that has stopped.
    pub fn overlay(&self, scroll: &Scroll) -> Option<LumpName> {
        let last = scroll.overlay_count.checked_sub(1)?;
        self.scroll.has_letters().then(|| scroll.overlay(self.scroll.shots(last)))
    }

    /// The member of a cast that is on, and its picture.
    pub fn on_stage<'a>(&self, cast: &'a Cast) -> (&'a Member, &'a Frame) {
        let (member, frames) = self.frames(cast);
        (member, &frames[self.frame % frames.len()])
    }

    /// Runs one tic, in which a player may have `pressed` fire or use. Returns whether the finale is over.
    pub(crate) fn tick(&mut self, finale: &Finale, pressed: bool, events: &mut Vec<Event>) -> bool {
        if let Some(scroll) = &finale.scroll {
            self.scroll.tick(
                scroll.overlay_count.saturating_sub(1),
                SoundId::from_number(scroll.overlay_sound),
                events,
            );
        }
        finale.cast.as_ref().map_or(pressed, |cast| self.tick_cast(cast, pressed, events))
    }

    fn tick_cast(&mut self, cast: &Cast, pressed: bool, events: &mut Vec<Event>) -> bool {
        self.tics = self.tics.saturating_add(1);
        let (next, count) = (self.frame.saturating_add(1), self.frames(cast).1.len());
        if pressed && !self.is_dying {
            self.is_dying = true;
            self.show(0, cast, events);
        } else if self.tics < self.on_stage(cast).1.tics {
            return false;
        } else if self.is_dying && next >= count {
            self.bring_on(self.member.saturating_add(1) % cast.members.len(), cast, events);
            return self.member == 0;
        } else {
            self.show(next % count, cast, events);
        }
        false
    }

    fn bring_on(&mut self, member: usize, cast: &Cast, events: &mut Vec<Event>) {
        (self.member, self.is_dying) = (member, false);
        play(cast.members[member].alert_sound, events);
        self.show(0, cast, events);
    }

    fn show(&mut self, frame: usize, cast: &Cast, events: &mut Vec<Event>) {
        (self.frame, self.tics) = (frame, 0);
        play(self.on_stage(cast).1.sound, events);
    }

    fn frames<'a>(&self, cast: &'a Cast) -> (&'a Member, &'a [Frame]) {
        let member = &cast.members[self.member % cast.members.len()];
        (member, if self.is_dying { &member.dying } else { &member.alive })
    }
}

fn play(sound: i32, events: &mut Vec<Event>) {
    events.extend(Some(SoundId::from_number(sound)).filter(|sound| !sound.is_none()).map(Event::Sound));
}
