//! Reads standard MIDI files, through midly.

use midly::{Format, MetaMessage, MidiMessage, Timing, TrackEventKind};

use super::score::{Event, Message, Score};
use crate::{SAMPLE_RATE, Unplayable};

/// Microseconds to a beat, until the song says otherwise.
const DEFAULT_TEMPO: u32 = 500_000;
/// A hundred times a long song's.
const MAX_EVENTS: usize = 2_000_000;

pub(super) fn is_midi(bytes: &[u8]) -> bool {
    bytes.starts_with(b"MThd") || bytes.get(8..12) == Some(b"RMID")
}

/// A damaged track plays as far as it makes sense.
pub(super) fn read(bytes: &[u8]) -> Result<Score, Unplayable> {
    let (header, tracks) = midly::parse(bytes).map_err(Unplayable::new)?;
    let mut merged = Vec::new();
    let mut tick = 0;
    for track in tracks.map_while(Result::ok) {
        if header.format != Format::Sequential {
            tick = 0;
        }
        for event in track.map_while(Result::ok).take(MAX_EVENTS - merged.len()) {
            tick += u64::from(event.delta.as_int());
            merged.push((tick, event.kind));
            if event.kind == TrackEventKind::Meta(MetaMessage::EndOfTrack) {
                break;
            }
        }
    }
    merged.sort_by_key(|&(tick, _)| tick);

    let mut score = Score::default();
    let (mut tempo, mut last_tick, mut seconds) = (DEFAULT_TEMPO, 0, 0.0);
    for (tick, kind) in merged {
        seconds += (tick - last_tick) as f64 * seconds_per_tick(header.timing, tempo);
        last_tick = tick;
        let time = (seconds * f64::from(SAMPLE_RATE)).round() as u64;
        score.length = time;
        match kind {
            TrackEventKind::Meta(MetaMessage::Tempo(new)) => tempo = new.as_int(),
            TrackEventKind::Midi { channel, message } => {
                let channel = channel.as_int();
                score.events.extend(convert(message).map(|message| Event { time, channel, message }));
            }
            _ => {}
        }
    }
    Ok(score)
}

fn seconds_per_tick(timing: Timing, tempo: u32) -> f64 {
    match timing {
        Timing::Metrical(ticks_per_beat) => {
            f64::from(tempo) / 1e6 / f64::from(ticks_per_beat.as_int().max(1))
        }
        Timing::Timecode(frames, ticks_per_frame) => {
            1.0 / f64::from(frames.as_f32()) / f64::from(ticks_per_frame.max(1))
        }
    }
}

fn convert(message: MidiMessage) -> Option<Message> {
    Some(match message {
        MidiMessage::NoteOn { key, vel } => Message::note(key.into(), vel.into()),
        MidiMessage::NoteOff { key, .. } => Message::NoteOff { key: key.into() },
        MidiMessage::Controller { controller, value } => {
            Message::Control { number: controller.into(), value: value.into() }
        }
        MidiMessage::ProgramChange { program } => Message::Program(program.into()),
        MidiMessage::PitchBend { bend } => Message::Bend(bend.0.into()),
        MidiMessage::Aftertouch { .. } | MidiMessage::ChannelAftertouch { .. } => return None,
    })
}
