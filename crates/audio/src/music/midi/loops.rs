//! Merges a song's tracks, and follows the loop points that controllers set.
//!
//! A loop that repeats a number of times is written out. One that repeats for ever becomes a
//! [`Kind::LoopStart`] and a [`Kind::LoopEnd`], as if it had been set with markers.

use super::MAX_EVENTS;
use super::track::{Kind, TrackEvent, releases};
use crate::music::score::Message;

/// Apogee's EMIDI has two pairs of controllers that start and end a loop. The value of the first is the
/// number of repeats, or 0 for no end.
type LoopControllers = (u8, u8);
const TRACK_LOOP: LoopControllers = (116, 117);
const SONG_LOOP: LoopControllers = (118, 119);
const EMIDI_CONTROLLERS: [u8; 7] = [110, 112, 113, 116, 117, 118, 119];
/// RPG Maker starts its loop with this controller, which in an EMIDI song means something else.
const RPG_MAKER_START: u8 = 111;
/// Loops within loops multiply, so repeats stop here. It is weeks at any usual tempo.
const MAX_TICKS: u64 = 1 << 32;

/// The ticks between which events repeat for ever.
pub(super) struct Endless {
    pub(super) start: u64,
    /// `None` for the end of the song.
    pub(super) end: Option<u64>,
}

/// The first loop that `events` mark, or else all of them.
pub(super) fn endless(events: &[TrackEvent]) -> Endless {
    let ticks_of = |kind| events.iter().filter(move |event| event.kind == kind).map(|event| event.tick);
    let start = ticks_of(Kind::LoopStart).next().unwrap_or(0);
    Endless { start, end: ticks_of(Kind::LoopEnd).find(|&end| end > start) }
}

/// The events of all tracks, in order of time.
pub(super) fn merge(tracks: Vec<Vec<TrackEvent>>) -> Vec<TrackEvent> {
    let mut controls = tracks.iter().flatten().filter_map(control);
    let is_emidi = controls.any(|(number, _)| EMIDI_CONTROLLERS.contains(&number));

    let mut writer = Writer { room: MAX_EVENTS };
    let mut tracks: Vec<_> = tracks.into_iter().map(|track| writer.write_out(track, TRACK_LOOP)).collect();
    // The song repeats with the track whose loop ends last. A shorter loop, such as a bar of drums, fills that time.
    if let Some(song_end) = tracks.iter().filter_map(|track| endless(track).end).max() {
        tracks.iter_mut().for_each(|track| writer.fill(track, song_end));
    }
    let mut song = writer.write_out(tracks.concat(), SONG_LOOP);

    let is_rpg_maker_start = |event: &&mut TrackEvent| matches!(control(event), Some((RPG_MAKER_START, _)));
    if !is_emidi && let Some(event) = song.iter_mut().find(is_rpg_maker_start) {
        event.kind = Kind::LoopStart;
    }
    song
}

/// The number and value of the controller that an event sets.
fn control(event: &TrackEvent) -> Option<(u8, u8)> {
    match event.kind {
        Kind::Message { message: Message::Control { number, value }, .. } => Some((number, value)),
        _ => None,
    }
}

/// Writes out repeats, adding no more than `room` events in all.
struct Writer {
    room: usize,
}

impl Writer {
    /// Sorts `events`, and follows the loops that one pair of controllers sets in them.
    fn write_out(&mut self, mut events: Vec<TrackEvent>, (starts, ends): LoopControllers) -> Vec<TrackEvent> {
        // A loop's end goes first on its tick, since the notes there belong to what follows the loop.
        events.sort_by_key(|event| (event.tick, control(event).is_none_or(|(number, _)| number != ends)));
        let (mut written, mut open_loops, mut delay) = (Vec::new(), Vec::new(), 0);
        for mut event in events {
            event.tick += delay;
            match control(&event) {
                Some((number, repeats)) if number == starts => {
                    open_loops.push((event.tick, repeats));
                    event.kind = if repeats == 0 { Kind::LoopStart } else { Kind::Other };
                }
                Some((number, _)) if number == ends => match open_loops.pop() {
                    Some((_, 0)) => event.kind = Kind::LoopEnd,
                    Some((start, repeats)) => {
                        let end = self.repeat(&mut written, start, event.tick, repeats.into());
                        delay += end - event.tick;
                        event = TrackEvent { tick: end, kind: Kind::Other };
                    }
                    None => {}
                },
                _ => {}
            }
            written.push(event);
        }
        written
    }

    /// Repeats a track's own endless loop as often as fits before `song_end`.
    fn fill(&mut self, track: &mut Vec<TrackEvent>, song_end: u64) {
        let Endless { start, end: Some(end) } = endless(track) else { return };
        let repeats = (song_end - end) / (end - start);
        if repeats > 0 {
            track.retain(|event| event.tick < end && event.kind != Kind::LoopStart);
            self.repeat(track, start, end, repeats);
        }
    }

    /// Adds repeats of the events from tick `start` on, which all come before `end`. Returns the tick after the last.
    fn repeat(&mut self, events: &mut Vec<TrackEvent>, start: u64, end: u64, repeats: u64) -> u64 {
        let played = &events[events.partition_point(|event| event.tick < start)..];
        let cost = played.len() + 1;
        let repeats =
            repeats.min((self.room / cost) as u64).min(MAX_TICKS.saturating_sub(end) / (end - start).max(1));
        if repeats == 0 {
            return end;
        }
        self.room -= repeats as usize * cost;
        let round = [played, &releases(played, end)].concat();
        events.extend_from_slice(&round[cost - 1..]);
        for delay in (1..=repeats).map(|count| count * (end - start)) {
            events.extend(round.iter().map(|&event| TrackEvent { tick: event.tick + delay, ..event }));
        }
        end + repeats * (end - start)
    }
}
