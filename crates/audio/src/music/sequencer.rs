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
    pub(super) fn new(mut score: Score, synth: Box<dyn Synth>, looping: bool) -> Self {
        if score.loop_end.unwrap_or(score.length).saturating_sub(score.loop_start) < MIN_LOOP {
            (score.loop_start, score.loop_end) = (0, None);
        }
        if let Some(end) = score.loop_end.filter(|_| looping) {
            score.events.retain(|event| event.time < end);
            score.length = end;
        }
        Self { looping: looping && score.length >= MIN_LOOP, score, synth, time: 0, next_event: 0 }
    }

    /// Goes to the loop's start, with the instruments and controllers that the introduction left there.
    fn repeat(&mut self) {
        self.tell_every_channel(BEFORE_A_REPEAT);
        self.time = self.score.loop_start;
        self.next_event = self.score.events.partition_point(|event| event.time < self.time);
        for event in &self.score.events[..self.next_event] {
            if !matches!(event.message, Message::NoteOn { .. } | Message::NoteOff { .. }) {
                self.synth.send(event.channel, event.message);
            }
        }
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
                self.repeat();
                self.send_due_events();
            }
        }
        self.time += 1;
        (self.time.saturating_sub(self.score.length) <= RING_OUT).then(|| self.synth.next_frame())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Sender};

    use super::super::score::Event;
    use super::*;

    /// Notes each message with the frame at which it came.
    struct Recorder(u64, Sender<Event>);

    impl Synth for Recorder {
        fn send(&mut self, channel: u8, message: Message) {
            self.1.send(Event { time: self.0, channel, message }).unwrap();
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
        let (sender, log) = mpsc::channel();
        let sequencer = Sequencer::new(
            Score { events, length: 5000, ..Score::default() },
            Box::new(Recorder(0, sender)),
            true,
        );
        assert_eq!(sequencer.take(15_000).count(), 15_000);

        let silence = Message::Control { number: ALL_NOTES_OFF, value: 0 };
        let heard = log.try_iter().filter(|e| e.channel == 3 && [note, silence].contains(&e.message));
        let heard: Vec<_> = heard.map(|event| (event.time, event.message == note)).collect();
        let round = |start: u64| [(start, false), (start, true), (start + 100, true), (start + 4000, true)];
        assert_eq!(heard, [round(0), round(5000), round(10_000)].concat()[1..]);
    }
}
