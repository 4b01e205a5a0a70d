//! Decides which effects get a channel and how loud each is, and starts songs.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, SyncSender};

use crate::ambience::Ambience;
use crate::device::Device;
use crate::music::{Feed, Pace};
use crate::output::{CHANNELS, Command, Output};
use crate::resample::Resampled;
use crate::{AmbientSource, Clip, DeviceChoice, Frame, Instruments, Listener, Position, SAMPLE_RATE, Song};

/// Far more than the commands of one tic.
const QUEUED_COMMANDS: usize = 4096;

/// A sound effect to start.
#[derive(Clone, Copy, Debug)]
pub struct Effect<'a, Origin> {
    /// What it sounds like.
    pub clip: &'a Clip,
    /// What makes it. An origin makes one sound at a time.
    pub origin: Origin,
    /// Where it is, unless it is heard everywhere alike.
    pub position: Option<Position>,
    /// When channels run out, the lower number wins.
    pub priority: i32,
    /// Its speed, from 0.5 to 2; 1 plays it as it was recorded.
    pub pitch: f32,
}

struct Channel<Origin> {
    origin: Origin,
    position: Option<Position>,
    priority: i32,
    gains: Frame,
    /// On the output's clock.
    ends_at: u64,
}

impl<Origin> Channel<Origin> {
    /// The greater, the sooner it gives way: first by priority, then by faintness.
    fn expendability(&self) -> (i32, i32) {
        (self.priority, -((self.gains[0] + self.gains[1]) * 127.0) as i32)
    }
}

/// The game's side of the sound. `Origin` is whatever tells its sources of sound apart.
pub struct Mixer<Origin> {
    channels: Vec<Option<Channel<Origin>>>,
    ambience: Ambience,
    /// There is at least one.
    listeners: Vec<Listener>,
    commands: SyncSender<Command>,
    /// The frames that the output has played.
    clock: Arc<AtomicU64>,
    device: Option<Device>,
    pace: Pace,
}

impl<Origin: Copy + PartialEq> Mixer<Origin> {
    /// A mixer that plays on the system's default sound device.
    pub fn open() -> Self {
        Self::open_device(DeviceChoice::default())
    }

    /// A mixer that plays on a sound device, which is opened in the background. While there is none, which is
    /// logged, the mixer is silent and goes on looking.
    pub fn open_device(choice: DeviceChoice) -> Self {
        let (mixer, output) = Self::new(Pace::Live);
        Self { device: Some(Device::open(output, choice)), ..mixer }
    }

    /// A mixer whose output is the caller's to read, at any pace. The same calls give the same frames.
    pub fn offline() -> (Self, Output) {
        Self::new(Pace::Recorded)
    }

    /// Like [`Self::offline`], with the same frames, but it starts no thread: [`Output::render`] decodes the
    /// music as it goes. This suits a browser.
    pub fn threadless() -> (Self, Output) {
        Self::new(Pace::OnDemand)
    }

    fn new(pace: Pace) -> (Self, Output) {
        let (commands, inbox) = mpsc::sync_channel(QUEUED_COMMANDS);
        let clock = Arc::<AtomicU64>::default();
        let output = Output::new(inbox, clock.clone());
        let mut mixer = Self {
            channels: Vec::new(),
            ambience: Ambience::default(),
            listeners: vec![Listener::default()],
            commands,
            clock,
            device: None,
            pace,
        };
        mixer.set_channels(8);
        (mixer, output)
    }

    /// Moves to another device or buffer, if this mixer has a device.
    pub fn choose_device(&mut self, choice: DeviceChoice) {
        self.device.iter().for_each(|device| device.choose(choice.clone()));
    }

    /// The names of the sound devices. They are listed in the background, so each call gives what an earlier one found.
    pub fn device_names(&self) -> Vec<String> {
        self.device.as_ref().map(Device::names).unwrap_or_default()
    }

    /// Whether the sound device is missing at present.
    pub fn is_mute(&self) -> bool {
        self.device.as_ref().is_some_and(Device::is_missing)
    }

    /// Sets how many effects can sound at once, from 1 to 64. It starts at Doom's 8.
    pub fn set_channels(&mut self, count: usize) {
        let count = count.clamp(1, CHANNELS);
        (count..self.channels.len()).for_each(|index| self.free(index));
        self.channels.resize_with(count, || None);
    }

    /// Sets the gain of effects and of music, each from 0 to 1.
    pub fn set_volumes(&mut self, effects: f32, music: f32) {
        self.send(Command::Volumes { effects, music });
    }

    /// Starts an effect, unless it is out of earshot or every channel has a more important one. It cuts
    /// off the last one from the same origin.
    #[doc(alias = "S_StartSound")]
    pub fn play(&mut self, effect: Effect<'_, Origin>) {
        let Effect { clip, origin, position, priority, pitch } = effect;
        let Some(gains) = loudest(&self.listeners, position, 1.0) else { return };
        self.stop(|other| other == origin);

        let pitch = f64::from(pitch.clamp(0.5, 2.0));
        let ends_at = self.now() + (clip.seconds() / pitch * f64::from(SAMPLE_RATE)) as u64;
        let channel = Channel { origin, position, priority, gains, ends_at };
        let Some(index) = self.room_for(&channel) else { return };
        self.channels[index] = Some(channel);
        let samples = Resampled::new(clip.play(false), clip.rate() * pitch, SAMPLE_RATE.into());
        self.send(Command::Start { channel: index, samples, gains });
    }

    /// Stops the effects whose origins pass a test.
    #[doc(alias = "S_StopSound")]
    pub fn stop(&mut self, test: impl Fn(Origin) -> bool) {
        for index in 0..self.channels.len() {
            if self.channels[index].as_ref().is_some_and(|channel| test(channel.origin)) {
                self.free(index);
            }
        }
    }

    /// Moves the listener, and each placed effect to where `locate` says that its origin is. One whose
    /// origin is gone plays on where it was; one that has left earshot stops.
    #[doc(alias = "S_UpdateSounds")]
    pub fn update(&mut self, listener: Listener, locate: impl Fn(Origin) -> Option<Position>) {
        self.update_for_all(listener, &[], locate);
    }

    /// The same with `others` at the same speakers. Each effect sounds as it does to whoever hears it best.
    pub fn update_for_all(
        &mut self,
        listener: Listener,
        others: &[Listener],
        locate: impl Fn(Origin) -> Option<Position>,
    ) {
        self.listeners = [&[listener], others].concat();
        let now = self.now();
        for index in 0..self.channels.len() {
            let Some(channel) = self.channels[index].as_mut().filter(|channel| channel.ends_at > now) else {
                continue;
            };
            channel.position = channel.position.map(|last| locate(channel.origin).unwrap_or(last));
            match loudest(&self.listeners, channel.position, 1.0) {
                Some(gains) if gains == channel.gains => {}
                Some(gains) => {
                    channel.gains = gains;
                    self.send(Command::Move { channel: index, gains });
                }
                None => self.free(index),
            }
        }
    }

    /// Plays the ambient sounds that the listeners can hear. A source is known by its place in the list from one call
    /// to the next, and an empty list ends them all.
    pub fn update_ambience(&mut self, sources: &[AmbientSource]) {
        // Ambient sounds keep to their places even on a boss's map.
        let listeners =
            Vec::from_iter(self.listeners.iter().map(|&one| Listener { hears_everything: false, ..one }));
        let mut ambience = std::mem::take(&mut self.ambience);
        ambience.update(sources, &listeners, self.now(), |command| self.send(command));
        self.ambience = ambience;
    }

    /// Replaces the music. A song that cannot be played is logged, and leaves silence.
    pub fn play_music(&mut self, song: Song, instruments: &Instruments) {
        self.send(Command::Music(Some(Feed::new(song, instruments.clone(), self.pace))));
    }

    /// Ends the music.
    pub fn stop_music(&mut self) {
        self.send(Command::Music(None));
    }

    /// Holds the music where it is, or lets it go on.
    pub fn pause_music(&mut self, paused: bool) {
        self.send(Command::PauseMusic(paused));
    }

    /// A free channel, or else the most expendable if the newcomer matters as much.
    #[doc(alias = "S_getChannel")]
    fn room_for(&self, newcomer: &Channel<Origin>) -> Option<usize> {
        let now = self.now();
        let sounding = |index: &usize| self.channels[*index].as_ref().filter(|channel| channel.ends_at > now);
        let expendability = |index: &usize| sounding(index).map(Channel::expendability);
        let mut all = 0..self.channels.len();
        let weakest = all.clone().max_by_key(expendability);
        all.find(|index| sounding(index).is_none())
            .or(weakest.filter(|index| expendability(index) >= Some(newcomer.expendability())))
    }

    fn free(&mut self, index: usize) {
        if self.channels[index].take().is_some() {
            self.send(Command::Stop { channel: index });
        }
    }

    fn now(&self) -> u64 {
        self.clock.load(Ordering::Relaxed)
    }

    fn send(&self, command: Command) {
        // The game never waits for the output. The queue is full only when nothing reads it.
        let _ = self.commands.try_send(command);
    }
}

pub(crate) fn loudest(listeners: &[Listener], source: Option<Position>, attenuation: f32) -> Option<Frame> {
    let heard = listeners.iter().filter_map(|listener| listener.gains(source, attenuation));
    heard.reduce(|one, other| if other[0] + other[1] > one[0] + one[1] { other } else { one })
}
