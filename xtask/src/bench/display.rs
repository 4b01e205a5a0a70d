//! An X server with no screen, so that both engines draw with Mesa's software drivers and nothing else does.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result, ensure};

use super::engine::View;
use crate::shell::Run;

pub(super) struct VirtualDisplay {
    server: Child,
    name: String,
    size: &'static str,
}

impl VirtualDisplay {
    pub(super) fn start(size: &'static str) -> Result<Self> {
        Self::with_flags(size, &[])
    }

    pub(super) fn with_flags(size: &'static str, flags: &[&str]) -> Result<Self> {
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &format!("{size}x24")])
            .args(flags)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .context("cannot start Xvfb")?;
        let mut display = Self { server, name: ":".into(), size };
        // It prints its number when it is ready.
        let output = display.server.stdout.take().context("Xvfb has no output")?;
        ensure!(BufReader::new(output).read_line(&mut display.name)? > 0, "Xvfb did not start");
        display.name.truncate(display.name.trim_end().len());
        Ok(display)
    }

    /// Runs an xdotool command, such as `keydown w`.
    pub(super) fn xdotool(&self, words: &str) -> Result<()> {
        Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.name).run()
    }

    pub(super) fn view(&self) -> View<'_> {
        View::Window { display: &self.name, size: self.size }
    }
}

impl Drop for VirtualDisplay {
    fn drop(&mut self) {
        // Asked to stop, it removes its socket. Killed, it would leave that behind.
        let stopped = Command::new("kill").arg(self.server.id().to_string()).status();
        if stopped.is_ok() || self.server.kill().is_ok() {
            self.server.wait().ok();
        }
    }
}
