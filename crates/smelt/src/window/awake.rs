//! Keeps the screen from blanking during a demo or play with a gamepad, when the desktop sees no input.

use std::any::Any;
use std::sync::mpsc::{self, Sender};

use anyhow::Result;

use super::system::Platform;

const REASON: &str = "A game is being played";

/// A thread does the asking, since a desktop may be slow to answer. It ends when this is dropped.
pub(super) struct Awake {
    is_wanted: bool,
    wishes: Sender<bool>,
}

impl Awake {
    pub(super) fn new(platform: Platform) -> Self {
        let (wishes, inbox) = mpsc::channel();
        std::thread::spawn(move || {
            let mut _holds = Vec::new();
            for is_wanted in inbox {
                let holds = if is_wanted { hold_screen(platform) } else { Vec::new() };
                let tell = |error: &anyhow::Error| log::debug!("the screen may blank: {error}");
                _holds = holds.into_iter().flat_map(|hold| hold.inspect_err(tell)).collect();
            }
        });
        Self { is_wanted: false, wishes }
    }

    pub(super) fn set(&mut self, is_wanted: bool) {
        if std::mem::replace(&mut self.is_wanted, is_wanted) != is_wanted {
            // Without the thread the screen blanks as it would have.
            let _ = self.wishes.send(is_wanted);
        }
    }
}

/// Each keeps the screen on until it is dropped. A desktop blanks the screen by itself, and bare X has its own saver.
#[cfg(target_os = "linux")]
fn hold_screen(platform: Platform) -> Vec<Result<Box<dyn Any>>> {
    use x11rb::protocol::screensaver::ConnectionExt;

    let of_desktop = || -> Result<Box<dyn Any>> {
        let (bus, name) = (zbus::blocking::Connection::session()?, Some("org.freedesktop.ScreenSaver"));
        bus.call_method(name, "/org/freedesktop/ScreenSaver", name, "Inhibit", &("smelt", REASON))?;
        Ok(Box::new(bus))
    };
    let of_server = || -> Result<Box<dyn Any>> {
        let (server, _) = x11rb::connect(None)?;
        server.screensaver_suspend(1)?.check()?;
        Ok(Box::new(server))
    };
    (platform == Platform::X11).then(of_server).into_iter().chain([of_desktop()]).collect()
}

#[cfg(any(windows, target_os = "macos"))]
fn hold_screen(_: Platform) -> Vec<Result<Box<dyn Any>>> {
    let hold = keepawake::Builder::default().display(true).app_name("Smelt").reason(REASON).create();
    vec![hold.map(|hold| Box::new(hold) as Box<dyn Any>).map_err(Into::into)]
}

#[cfg(not(any(target_os = "linux", windows, target_os = "macos")))]
fn hold_screen(_: Platform) -> Vec<Result<Box<dyn Any>>> {
    vec![Err(anyhow::anyhow!("this system cannot be told \"{REASON}\""))]
}
