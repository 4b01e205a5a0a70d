//! Decides when a stream is opened again: after it fails, stalls or runs dry, and when a better device appears.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

use super::{DeviceChoice, SharedOutput, lock};
use crate::{SAMPLE_RATE, SILENCE};

/// Half of this runs dry on a busy machine, and some systems' own choice is long enough to hear as lag.
pub(super) const SHORTEST_BUFFER: Duration = Duration::from_millis(20);
const LONGEST_BUFFER: Duration = Duration::from_millis(40);
/// The buffer doubles when the device runs dry twice in this time. Once may be a level being loaded.
const UNDERRUNS_COUNT_FOR: Duration = Duration::from_secs(10);
/// How often a missing device, or a better one, is looked for.
const LOOK_EVERY: Duration = Duration::from_millis(500);
/// A stream that asks for nothing for this long is dead, although it has not said so.
const STALL: Duration = Duration::from_secs(1);
/// Wireless headphones take seconds to wake.
const STALL_AT_START: Duration = Duration::from_secs(5);

/// What a stream's callbacks report.
#[derive(Default)]
pub(super) struct Health {
    pub(super) has_played: AtomicBool,
    pub(super) has_failed: AtomicBool,
    pub(super) underruns: AtomicU32,
}

/// A machine's sound devices.
pub(super) trait System {
    /// It plays until it is dropped.
    type Stream;

    fn names(&mut self) -> Vec<String>;

    /// The name of the device that would be opened now: the `wanted` one, or else the default.
    fn best(&mut self, wanted: Option<&str>) -> Option<String>;

    /// Starts to play on that device, and returns its name too.
    fn open(
        &mut self,
        wanted: Option<&str>,
        buffer: Duration,
        output: &SharedOutput,
        health: &Arc<Health>,
    ) -> Result<(Self::Stream, String), String>;
}

struct Playing<Stream> {
    _stream: Stream,
    device: String,
    health: Arc<Health>,
    /// How much longer it may go without asking for sound.
    patience: Duration,
    since_underrun: Duration,
}

pub(super) struct Keeper<S: System> {
    pub(super) system: S,
    output: SharedOutput,
    choice: DeviceChoice,
    grown_buffer: Duration,
    playing: Option<Playing<S::Stream>>,
    until_look: Duration,
    /// Whether the player has been told that there is no sound, or none from the chosen device.
    warning: Option<String>,
}

impl<S: System> Keeper<S> {
    pub(super) fn new(system: S, output: SharedOutput, choice: DeviceChoice) -> Self {
        let (playing, until_look, warning) = (None, Duration::ZERO, None);
        Self { system, output, choice, grown_buffer: SHORTEST_BUFFER, playing, until_look, warning }
    }

    pub(super) fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub(super) fn choose(&mut self, choice: DeviceChoice) {
        if choice != self.choice {
            (self.choice, self.grown_buffer) = (choice, SHORTEST_BUFFER);
            self.close();
        }
    }

    /// Does what is due after this much more time.
    pub(super) fn check(&mut self, elapsed: Duration) {
        if !self.is_playing() {
            self.play_to_nobody(elapsed);
        } else if !self.is_healthy(elapsed) {
            self.close();
        }
        self.until_look = self.until_look.saturating_sub(elapsed);
        if self.until_look.is_zero() {
            self.until_look = LOOK_EVERY;
            self.playing.take_if(|playing| {
                let is_chosen = self.choice.name.as_ref() == Some(&playing.device);
                !is_chosen
                    && self
                        .system
                        .best(self.choice.name.as_deref())
                        .is_some_and(|best| best != playing.device)
            });
            if !self.is_playing() {
                self.open();
            }
        }
    }

    fn is_healthy(&mut self, elapsed: Duration) -> bool {
        let Some(playing) = &mut self.playing else { return false };
        let has_played = playing.health.has_played.swap(false, Ordering::Relaxed);
        playing.patience = if has_played { STALL } else { playing.patience.saturating_sub(elapsed) };
        playing.since_underrun = playing.since_underrun.saturating_add(elapsed);
        if playing.health.underruns.swap(0, Ordering::Relaxed) > 0 {
            let is_second = std::mem::take(&mut playing.since_underrun) < UNDERRUNS_COUNT_FOR;
            if is_second && self.choice.buffer.is_none() && self.grown_buffer < LONGEST_BUFFER {
                self.grown_buffer *= 2;
                return false;
            }
        }
        !playing.patience.is_zero() && !playing.health.has_failed.load(Ordering::Relaxed)
    }

    fn close(&mut self) {
        (self.playing, self.until_look) = (None, Duration::ZERO);
    }

    fn open(&mut self) {
        let (wanted, health) = (self.choice.name.as_deref(), Arc::default());
        let buffer = self.choice.buffer.unwrap_or(self.grown_buffer);
        let warning = match self.system.open(wanted, buffer, &self.output, &health) {
            Ok((stream, device)) => {
                log::debug!("sound plays on {device}, {} ms at a time", buffer.as_millis());
                let missing = wanted.filter(|&wanted| wanted != device);
                let warning = missing
                    .map(|name| format!("the sound device {name:?} is missing, so playing on {device}"));
                let (patience, since_underrun) = (STALL_AT_START, Duration::MAX);
                self.playing = Some(Playing { _stream: stream, device, health, patience, since_underrun });
                warning
            }
            Err(cause) => {
                log::trace!("no sound: {cause}");
                Some("no sound device, so playing without sound until there is one".to_owned())
            }
        };
        if std::mem::replace(&mut self.warning, warning) != self.warning {
            self.warning.iter().for_each(|warning| log::warn!("{warning}"));
        }
    }

    /// Keeps effects and music in step with the game, so that nothing stale is heard when a device comes.
    fn play_to_nobody(&self, elapsed: Duration) {
        let count = elapsed.min(STALL).as_secs_f64() * f64::from(SAMPLE_RATE);
        lock(&self.output).render(&mut vec![SILENCE; count as usize]);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::Mixer;

    const STEP: Duration = Duration::from_millis(50);

    /// The first device is the default.
    #[derive(Default)]
    struct Fake {
        devices: Vec<&'static str>,
        opened: Vec<(String, u128)>,
    }

    impl System for Fake {
        type Stream = ();

        fn names(&mut self) -> Vec<String> {
            self.devices.iter().map(ToString::to_string).collect()
        }

        fn best(&mut self, wanted: Option<&str>) -> Option<String> {
            wanted
                .filter(|name| self.devices.contains(name))
                .or(self.devices.first().copied())
                .map(str::to_owned)
        }

        fn open(
            &mut self,
            wanted: Option<&str>,
            buffer: Duration,
            _: &SharedOutput,
            _: &Arc<Health>,
        ) -> Result<((), String), String> {
            let device = self.best(wanted).ok_or("none")?;
            self.opened.push((device.clone(), buffer.as_millis()));
            Ok(((), device))
        }
    }

    fn keeper(devices: &[&'static str], choice: DeviceChoice) -> Keeper<Fake> {
        let system = Fake { devices: devices.to_vec(), ..Fake::default() };
        let mut keeper = Keeper::new(system, Arc::new(Mutex::new(Mixer::<()>::offline().1)), choice);
        keeper.check(Duration::ZERO);
        keeper
    }

    /// Lets time pass, while the stream does `report` at each step.
    fn pass(keeper: &mut Keeper<Fake>, milliseconds: u128, report: impl Fn(&Health)) {
        for _ in 0..milliseconds / STEP.as_millis() {
            keeper.playing.iter().for_each(|playing| report(&playing.health));
            keeper.check(STEP);
        }
    }

    fn play(health: &Health) {
        health.has_played.store(true, Ordering::Relaxed);
    }

    fn run_dry(health: &Health) {
        play(health);
        health.underruns.store(1, Ordering::Relaxed);
    }

    fn devices_opened(keeper: &Keeper<Fake>) -> Vec<&str> {
        keeper.system.opened.iter().map(|(device, _)| device.as_str()).collect()
    }

    #[test]
    fn sound_returns_however_often_and_long_its_device_is_gone() {
        let mut keeper = keeper(&[], DeviceChoice::default());
        for _ in 0..3 {
            pass(&mut keeper, 3000, |health| health.has_failed.store(true, Ordering::Relaxed));
            assert!(!keeper.is_playing() && keeper.warning.is_some());
            keeper.system.devices = vec!["card"];
            pass(&mut keeper, 500, play);
            assert!(keeper.is_playing() && keeper.warning.is_none());
            keeper.system.devices.clear();
        }
    }

    #[test]
    fn a_stream_that_stops_without_a_word_is_replaced_but_a_slow_starter_is_not() {
        let mut keeper = keeper(&["card"], DeviceChoice::default());
        pass(&mut keeper, 3000, |_| ());
        pass(&mut keeper, 3000, play);
        assert_eq!(devices_opened(&keeper), ["card"]);
        pass(&mut keeper, 1000, |_| ());
        assert_eq!(devices_opened(&keeper), ["card", "card"]);
    }

    #[test]
    fn the_default_stands_in_until_the_chosen_device_comes() {
        let mut keeper = keeper(&["card"], DeviceChoice { name: Some("headset".into()), buffer: None });
        for devices in [vec!["hdmi", "card"], vec!["hdmi", "headset"], vec!["card", "headset"]] {
            keeper.system.devices = devices;
            pass(&mut keeper, 500, play);
        }
        assert_eq!(devices_opened(&keeper), ["card", "hdmi", "headset"]);
    }

    #[test]
    fn the_buffer_grows_with_repeated_gaps_unless_the_player_has_set_it() {
        for (buffer, expected) in [(None, &[20, 40][..]), (Some(Duration::from_millis(5)), &[5])] {
            let mut keeper = keeper(&["card"], DeviceChoice { name: None, buffer });
            for _ in 0..3 {
                pass(&mut keeper, 50, run_dry);
                pass(&mut keeper, 11_000, play);
            }
            assert_eq!(keeper.system.opened.len(), 1, "rare gaps cost no delay");
            pass(&mut keeper, 2000, run_dry);
            assert_eq!(keeper.system.opened.iter().map(|&(_, buffer)| buffer).collect::<Vec<_>>(), expected);
        }
    }
}
