//! Gives a synthesizer each of a score's messages at its time.

use super::score::controller::{ALL_NOTES_OFF, PAN, RESET, VOLUME};
use super::score::{CENTRE, CHANNELS, DEFAULT_VOLUME, Message, Score, Synth};
use crate::{Frame, SAMPLE_RATE};

/// How long the last notes of a song that does not loop get to die away.
const RING_OUT: u64 = 3 * SAMPLE_RATE as u64;
/// Mods silence a song with a score of no length, which cannot loop.
const MIN_LOOP: u64 = SAMPLE_RATE as u64 / 20;

/// What every channel is told at the song's end, so that no note hangs and each round starts alike.
/// The reset lifts the pedal and straightens the pitch.
const AT_THE_END: [(u8, u8); 2] = [(RESET, 0), (ALL_NOTES_OFF, 0)];
const BEFORE_A_REPEAT: [(u8, u8); 2] = [(VOLUME, DEFAULT_VOLUME), (PAN, CENTRE)];

/// A score's frames.
pub(super) struct Sequencer {
    score: Score,
    synth: Box<dyn Synth>,
    looping: bool,
    time: u64,
    next_event: usize,
}

impl Sequencer {
    pub(super) fn new(score: Score, synth: Box<dyn Synth>, looping: bool) -> Self {
        Self { looping: looping && score.length >= MIN_LOOP, score, synth, time: 0, next_event: 0 }
    }

    fn send_due_events(&mut self) {
        while let Some(event) = self.score.events.get(self.next_event).filter(|event| event.time <= self.time)
        {
            self.synth.send(event.channel, event.message);
            self.next_event += 1;
        }
    }

    fn tell_every_channel(&mut self, controls: [(u8, u8); 2]) {
        for channel in 0..CHANNELS {
            for (number, value) in controls {
                self.synth.send(channel, Message::Control { number, value });
            }
        }
    }
}

impl Iterator for Sequencer {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        self.send_due_events();
        if self.time == self.score.length {
            self.tell_every_channel(AT_THE_END);
            if self.looping {
                self.tell_every_channel(BEFORE_A_REPEAT);
                (self.time, self.next_event) = (0, 0);
                self.send_due_events();
            }
        }
        self.time += 1;
        (self.time.saturating_sub(self.score.length) <= RING_OUT).then(|| self.synth.next_frame())
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::rc::Rc;

    use super::super::score::Event;
    use super::*;

    /// Notes each message with the frame at which it came.
    struct Recorder(u64, Rc<RefCell<Vec<Event>>>);

    impl Synth for Recorder {
        fn send(&mut self, channel: u8, message: Message) {
            self.1.borrow_mut().push(Event { time: self.0, channel, message });
        }

        fn next_frame(&mut self) -> Frame {
            self.0 += 1;
            crate::SILENCE
        }
    }

    #[test]
    fn every_round_has_the_timing_of_the_first_and_ends_its_notes() {
        let note = Message::note(60, 100);
        let events = [0, 100, 4000].map(|time| Event { time, channel: 3, message: note }).to_vec();
        let log = Rc::<RefCell<_>>::default();
        let sequencer =
            Sequencer::new(Score { events, length: 5000 }, Box::new(Recorder(0, log.clone())), true);
        assert_eq!(sequencer.take(15_000).count(), 15_000);

        let silence = Message::Control { number: ALL_NOTES_OFF, value: 0 };
        let heard = log.take().into_iter().filter(|e| e.channel == 3 && [note, silence].contains(&e.message));
        let heard: Vec<_> = heard.map(|event| (event.time, event.message == note)).collect();
        let round = |start: u64| [(start, false), (start, true), (start + 100, true), (start + 4000, true)];
        assert_eq!(heard, [round(0), round(5000), round(10_000)].concat()[1..]);
    }
}
