//! Sums the effects and the music. It runs in the sound card's callback, where it never waits or decodes.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Receiver;

use crate::clip::Playhead;
use crate::music::Feed;
use crate::resample::Resampled;
use crate::{Frame, SAMPLE_RATE, SILENCE};

/// The most effects that can sound at once.
pub(crate) const CHANNELS: usize = 64;
/// The same for ambient sounds, whose channels follow those.
pub(crate) const AMBIENT_CHANNELS: usize = 16;

/// The share of the way to its target that a gain goes in a frame. A jump would click.
const GLIDE: f32 = 500.0 / SAMPLE_RATE as f32;
/// How fast the limiter lets go: from half gain back to full in about a quarter of a second.
const RECOVERY: f32 = 2.0 / SAMPLE_RATE as f32;
const INAUDIBLE: f32 = 1e-5;

pub(crate) enum Command {
    Start { channel: usize, samples: Resampled<Playhead, 1>, gains: Frame },
    Move { channel: usize, gains: Frame },
    Stop { channel: usize },
    Music(Option<Feed>),
    PauseMusic(bool),
    Volumes { effects: f32, music: f32 },
}

/// Something being played, at gains that glide to where they were last set.
struct Voice<Source> {
    source: Source,
    gains: Frame,
    target: Frame,
}

impl<Source> Voice<Source> {
    fn new(source: Source, gains: Frame) -> Self {
        Self { source, gains, target: gains }
    }

    /// Adds to `frames`, and says whether there is more to hear.
    fn mix(
        &mut self,
        frames: &mut [Frame],
        volume: f32,
        next: impl Fn(&mut Source) -> Option<Frame>,
    ) -> bool {
        for frame in frames {
            let audible = self.target != SILENCE || self.gains[0] + self.gains[1] > INAUDIBLE;
            let Some(samples) = audible.then(|| next(&mut self.source)).flatten() else { return false };
            for side in 0..2 {
                self.gains[side] += (self.target[side] - self.gains[side]) * GLIDE;
                frame[side] += samples[side] * self.gains[side] * volume;
            }
        }
        true
    }
}

type EffectVoice = Option<Voice<Resampled<Playhead, 1>>>;

/// What is to be done with the frames of [`Output::render_song`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SongState {
    /// How often the song has been replaced or stopped. When this grows, the frames rendered before are void.
    pub changes: u32,
    /// Its gain, from 0 to 1.
    pub volume: f32,
    /// Whether it waits where it is.
    pub is_paused: bool,
}

/// What a [`Mixer`](crate::Mixer) sounds like.
pub struct Output {
    commands: Receiver<Command>,
    clock: Arc<AtomicU64>,
    playing: [EffectVoice; CHANNELS + AMBIENT_CHANNELS],
    /// What each channel played last, fading out.
    cut_off: [EffectVoice; CHANNELS + AMBIENT_CHANNELS],
    music: Option<Voice<Feed>>,
    song_changes: u32,
    music_paused: bool,
    effects_volume: f32,
    music_volume: f32,
    /// Falls below 1 when the sum would clip.
    headroom: f32,
}

impl Output {
    pub(crate) fn new(commands: Receiver<Command>, clock: Arc<AtomicU64>) -> Self {
        Self {
            commands,
            clock,
            playing: [const { None }; CHANNELS + AMBIENT_CHANNELS],
            cut_off: [const { None }; CHANNELS + AMBIENT_CHANNELS],
            music: None,
            song_changes: 0,
            music_paused: false,
            effects_volume: 1.0,
            music_volume: 1.0,
            headroom: 1.0,
        }
    }

    /// Fills `frames` with what is heard next, at [`SAMPLE_RATE`].
    pub fn render(&mut self, frames: &mut [Frame]) {
        self.mix_effects(frames);
        if let Some(music) = &mut self.music {
            music.target = if self.music_paused { SILENCE } else { [1.0; 2] };
            music.mix(frames, self.music_volume, Feed::next);
        }
        self.limit(frames);
    }

    /// The same without the music, for a caller that takes that from [`Self::render_song`].
    pub fn render_effects(&mut self, frames: &mut [Frame]) {
        self.mix_effects(frames);
        self.limit(frames);
    }

    /// Fills `frames` with the song's next, at full volume and even if it is paused. A caller that may be kept from its
    /// work, as a page's script may, can then stay seconds ahead and apply [`Self::song_state`] at the last moment.
    pub fn render_song(&mut self, frames: &mut [Frame]) {
        frames.fill_with(|| self.music.as_mut().and_then(|music| music.source.next()).unwrap_or(SILENCE));
    }

    /// How the song is to sound, as of the last effects that were rendered.
    pub fn song_state(&self) -> SongState {
        SongState { changes: self.song_changes, volume: self.music_volume, is_paused: self.music_paused }
    }

    fn mix_effects(&mut self, frames: &mut [Frame]) {
        while let Ok(command) = self.commands.try_recv() {
            self.obey(command);
        }
        frames.fill(SILENCE);
        for slot in self.playing.iter_mut().chain(&mut self.cut_off) {
            slot.take_if(|voice| {
                !voice.mix(frames, self.effects_volume, |clip| clip.next().map(|[s]| [s, s]))
            });
        }
        self.clock.fetch_add(frames.len() as u64, Ordering::Relaxed);
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Start { channel, samples, gains } => {
                self.fade_out(channel);
                self.playing[channel] = Some(Voice::new(samples, gains));
            }
            Command::Move { channel, gains } => {
                if let Some(voice) = &mut self.playing[channel] {
                    voice.target = gains;
                }
            }
            Command::Stop { channel } => self.fade_out(channel),
            Command::Music(feed) => {
                self.music = feed.map(|feed| Voice::new(feed, SILENCE));
                self.song_changes = self.song_changes.wrapping_add(1);
            }
            Command::PauseMusic(paused) => self.music_paused = paused,
            Command::Volumes { effects, music } => {
                (self.effects_volume, self.music_volume) = (effects, music)
            }
        }
    }

    fn fade_out(&mut self, channel: usize) {
        if let Some(voice) = self.playing[channel].take() {
            self.cut_off[channel] = Some(Voice { target: SILENCE, ..voice });
        }
    }

    /// Turns a loud moment down as a whole, which sounds better than clipping it.
    fn limit(&mut self, frames: &mut [Frame]) {
        for frame in frames {
            let peak = frame[0].abs().max(frame[1].abs());
            self.headroom = (self.headroom + RECOVERY).min(1.0 / peak.max(1.0));
            *frame = frame.map(|sample| sample * self.headroom);
        }
    }
}
