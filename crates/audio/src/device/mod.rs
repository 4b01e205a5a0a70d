//! Plays an output on the system's sound device, on a thread that keeps it playing.

mod keeper;
mod system;

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use self::keeper::{Keeper, System};
use self::system::Cpal;
use crate::Output;

/// How often the stream is looked at.
const CHECK_EVERY: Duration = Duration::from_millis(50);
/// Listing opens each of ALSA's devices, which is too slow to do for every key pressed in a menu.
const LIST_LASTS: Duration = Duration::from_secs(3);

/// Only one stream at a time ever takes the lock. It lets the output outlive a stream.
type SharedOutput = Arc<Mutex<Output>>;

/// Where to play, and how. The default leaves both to the system and the mixer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceChoice {
    /// The name of a device. The system's default stands in while there is none of that name.
    pub name: Option<String>,
    /// How much to mix at a time. Without it the buffer starts short, and grows if the device runs dry.
    pub buffer: Option<Duration>,
}

/// The machine's sound devices.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DeviceReport {
    /// The sound system, such as PulseAudio.
    pub system: String,
    /// The name of each device.
    pub names: Vec<String>,
    /// The device that would play, with its format, or else why none would.
    pub chosen: String,
}

impl DeviceChoice {
    /// Opens the device for a moment, with no sound, and lists the others.
    pub fn survey(&self) -> DeviceReport {
        system::quietly(|| Cpal::survey(self))
    }
}

enum Message {
    Choose(DeviceChoice),
    List,
}

#[derive(Default)]
struct Status {
    is_missing: bool,
    names: Vec<String>,
}

/// The thread, which ends when this is dropped.
pub(crate) struct Device {
    messages: Sender<Message>,
    status: Arc<Mutex<Status>>,
}

impl Device {
    pub(crate) fn open(output: Output, choice: DeviceChoice) -> Self {
        let (messages, inbox) = mpsc::channel();
        let device = Self { messages, status: Arc::default() };
        let status = device.status.clone();
        thread::spawn(move || {
            let mut keeper = Keeper::new(Cpal::default(), Arc::new(Mutex::new(output)), choice);
            let (mut checked, mut listed) = (Instant::now(), None::<Instant>);
            system::quietly(|| {
                loop {
                    let elapsed = std::mem::replace(&mut checked, Instant::now()).elapsed();
                    keeper.check(elapsed);
                    lock(&status).is_missing = !keeper.is_playing();
                    match inbox.recv_timeout(CHECK_EVERY) {
                        Ok(Message::Choose(choice)) => keeper.choose(choice),
                        Ok(Message::List) if listed.is_none_or(|then| then.elapsed() > LIST_LASTS) => {
                            let names = keeper.system.names();
                            (lock(&status).names, listed) = (names, Some(Instant::now()));
                        }
                        Ok(Message::List) | Err(RecvTimeoutError::Timeout) => {}
                        Err(RecvTimeoutError::Disconnected) => break,
                    }
                }
            });
        });
        device
    }

    pub(crate) fn is_missing(&self) -> bool {
        lock(&self.status).is_missing
    }

    pub(crate) fn choose(&self, choice: DeviceChoice) {
        self.send(Message::Choose(choice));
    }

    /// The last list of devices. It has the thread make a new one.
    pub(crate) fn names(&self) -> Vec<String> {
        self.send(Message::List);
        lock(&self.status).names.clone()
    }

    fn send(&self, message: Message) {
        // The thread has ended only if a driver panicked, and then the game goes on without sound.
        let _ = self.messages.send(message);
    }
}

fn lock<T>(shared: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
