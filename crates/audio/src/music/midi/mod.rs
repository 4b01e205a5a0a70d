//! Reads standard MIDI files.
//!
//! The MIDI crates end a track at the first byte that breaks the standard. Songs in WADs have many such bytes
//! and other ports play on, so this reader is our own.

mod loops;
mod track;

use self::track::{Kind, TrackEvent};
use super::score::{Event, Score};
use crate::{SAMPLE_RATE, Unplayable};

/// Microseconds to a beat, until the song says otherwise.
const DEFAULT_TEMPO: u32 = 500_000;
/// For a header that says 0.
const USUAL_TICKS_PER_BEAT: u16 = 96;
/// A hundred times a long song's.
const MAX_EVENTS: usize = 2_000_000;
/// The format whose tracks play one after another.
const SEQUENTIAL: u8 = 2;

const HEADER: &[u8] = b"MThd";
const TRACK: &[u8] = b"MTrk";

pub(super) fn is_midi(bytes: &[u8]) -> bool {
    bytes.starts_with(HEADER) || bytes.get(8..12) == Some(b"RMID")
}

/// Damage costs only the events that it touches, and is noted in the score.
pub(super) fn read(bytes: &[u8]) -> Result<Score, Unplayable> {
    let file = &bytes[find(bytes, HEADER).unwrap_or(bytes.len())..];
    let Some((&[.., format, count_high, count_low, high, low], body)) = file.split_first_chunk::<14>() else {
        return Err(Unplayable::new("its MIDI header is cut short"));
    };
    let mut score = Score::default();
    let mut tracks = read_tracks(body, &mut score.damage);
    if tracks.len() < u16::from_be_bytes([count_high, count_low]).into() {
        score.damage.get_or_insert("it has fewer tracks than its header says");
    }
    if format == SEQUENTIAL {
        let mut start = 0;
        for track in &mut tracks {
            track.iter_mut().for_each(|event| event.tick += start);
            start = track.last().map_or(start, |event| event.tick);
        }
    }
    let division = Division::new(high, low).unwrap_or_else(|| {
        score.damage.get_or_insert("its header gives a tick no length");
        Division::TicksPerBeat(USUAL_TICKS_PER_BEAT)
    });
    schedule(loops::merge(tracks), division, &mut score);
    Ok(score)
}

fn find(bytes: &[u8], signature: &[u8]) -> Option<usize> {
    bytes.windows(signature.len()).position(|window| window == signature)
}

/// Finds each track by its signature, so that one wrong length does not lose those that follow.
fn read_tracks(mut rest: &[u8], damage: &mut Option<&'static str>) -> Vec<Vec<TrackEvent>> {
    let (mut tracks, mut room) = (Vec::new(), MAX_EVENTS);
    while let Some((&[.., a, b, c, d], body)) =
        find(rest, TRACK).and_then(|start| rest[start..].split_first_chunk::<8>())
    {
        let stated = u32::from_be_bytes([a, b, c, d]) as usize;
        let is_borne_out =
            body.get(stated..).is_some_and(|after| after.is_empty() || after.starts_with(TRACK));
        let limit = if is_borne_out { stated } else { find(body, TRACK).unwrap_or(body.len()) };
        let track = track::read(&body[..limit], room);
        let is_wrong = !is_borne_out && track.length != stated;
        *damage = damage.or(track.damage).or(is_wrong.then_some("a track states the wrong length"));
        room = room.saturating_sub(track.events.len());
        rest = &body[track.length..];
        tracks.push(track.events);
        if room == 0 {
            break;
        }
    }
    tracks
}

/// What sets the length of a tick.
#[derive(Clone, Copy)]
enum Division {
    TicksPerBeat(u16),
    TicksPerSecond(f64),
}

impl Division {
    fn new(high: u8, low: u8) -> Option<Self> {
        match (high as i8, low) {
            (0.., _) => {
                Some(u16::from_be_bytes([high, low])).filter(|&ticks| ticks > 0).map(Self::TicksPerBeat)
            }
            (_, 0) => None,
            // A negative number is a film's frames a second, and 29 stands for NTSC's.
            (-29, ticks) => Some(Self::TicksPerSecond(30.0 / 1.001 * f64::from(ticks))),
            (frames, ticks) => Some(Self::TicksPerSecond(-f64::from(frames) * f64::from(ticks))),
        }
    }

    fn seconds_per_tick(self, tempo: u32) -> f64 {
        match self {
            Self::TicksPerBeat(ticks) => f64::from(tempo) / 1e6 / f64::from(ticks),
            Self::TicksPerSecond(ticks) => 1.0 / ticks,
        }
    }
}

/// Turns ticks into frames, following the song's changes of tempo.
fn schedule(events: Vec<TrackEvent>, division: Division, score: &mut Score) {
    let endless = loops::endless(&events);
    let (mut tempo, mut last_tick, mut seconds) = (DEFAULT_TEMPO, 0, 0.0);
    for TrackEvent { tick, kind } in events {
        seconds += (tick - last_tick) as f64 * division.seconds_per_tick(tempo);
        last_tick = tick;
        let time = (seconds * f64::from(SAMPLE_RATE)).round() as u64;
        score.length = time;
        match kind {
            Kind::Tempo(new) => tempo = new,
            Kind::Message { channel, message } => score.events.push(Event { time, channel, message }),
            Kind::LoopStart if tick == endless.start => score.loop_start = time,
            Kind::LoopEnd if Some(tick) == endless.end => score.loop_end = Some(time),
            _ => {}
        }
    }
}
