//! Turns a timeline into a demo file, and keeps live commands to what that file can hold.

use smelt_sim::{Buttons, Complevel, MAX_PLAYERS};

use super::aids::Aids;
use super::commands::{END_MARK, Layout};
use super::header::Header;
use super::{Aid, Demo, DemoFlags, Footer, Turning};
use crate::content::file_name;
use crate::timeline::{Commands, Timeline};
use crate::{Content, Setup};

/// A coarse turn's smallest step.
const COARSE_STEP: i16 = 0x100;

#[derive(Clone)]
pub(crate) struct Recorder {
    header: Vec<u8>,
    layout: Layout,
    flags: DemoFlags,
    /// Rewinding does not take these back.
    aids: Aids,
    /// `None` until recording starts.
    turning: Option<Turning>,
    /// What rounding has left of each player's turns, so that slow turning adds up.
    unturned: [i16; MAX_PLAYERS],
}

impl Recorder {
    /// A recorder that could write on from `demo`, in its format.
    pub(crate) fn new(demo: &Demo, setup: &Setup) -> Self {
        let mut aids = demo.footer().and_then(|footer| footer.aids.clone()).unwrap_or_default();
        if !demo.body.is_empty() {
            aids.add(Aid::TakeOver);
            aids.sources.push(file_name(demo.name()));
        }
        // ID24 may have come under MBF21's header, but it is written under one that other ports refuse.
        let own_header = Header::new(setup, Turning::Fine).filter(|_| setup.complevel == Complevel::ID24);
        Self {
            aids,
            header: own_header.map_or_else(|| demo.header_bytes.clone(), |header| header.to_bytes()),
            layout: Layout::of(&demo.header, setup.complevel),
            flags: DemoFlags::needed_by(&demo.header, setup),
            turning: None,
            unturned: [0; MAX_PLAYERS],
        }
    }

    pub(crate) fn start(&mut self, turning: Turning) {
        self.turning = Some(if self.layout == Layout::Long { turning } else { Turning::Coarse });
    }

    pub(crate) fn is_started(&self) -> bool {
        self.turning.is_some()
    }

    pub(crate) fn note_aid(&mut self, aid: Aid) {
        self.aids.add(aid);
    }

    pub(crate) fn is_assisted(&self) -> bool {
        !self.aids.names.is_empty()
    }

    pub(crate) fn turning(&self) -> Turning {
        self.turning.unwrap_or(Turning::Fine)
    }

    /// Makes `commands` what they will be when the recording is played.
    pub(crate) fn quantise(&mut self, commands: &mut Commands) {
        for (command, unturned) in commands.iter_mut().zip(&mut self.unturned) {
            // The byte 0x80 would read as the demo's end mark, so neither field may have that value.
            command.forward = command.forward.max(-i8::MAX);
            if command.buttons.0 == END_MARK {
                command.buttons = Buttons::NONE;
            }
            if self.turning == Some(Turning::Coarse) {
                let wanted = command.turn.wrapping_add(*unturned);
                command.turn = wanted.wrapping_add(COARSE_STEP / 2) & -COARSE_STEP;
                *unturned = wanted.wrapping_sub(command.turn);
            }
        }
    }

    pub(crate) fn write(&self, timeline: &Timeline, content: &Content, hashes: &[u32]) -> Vec<u8> {
        let mut bytes = self.header.clone();
        timeline.past_commands().iter().for_each(|&command| self.layout.write(command, &mut bytes));
        bytes.push(END_MARK);
        let (quirks, hashes) = (timeline.run().quirks(), hashes.to_vec());
        bytes.extend(Footer::new(content, self.flags, quirks, self.aids.clone(), hashes).to_bytes());
        bytes
    }
}
