//! Programs that run beside a benchmark.

use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

/// A process that ends when this is dropped.
pub(super) struct Running(pub(super) Child);

impl Running {
    pub(super) fn start(command: &mut Command) -> Result<Self> {
        let program = command.get_program().display().to_string();
        let child =
            command.stderr(Stdio::null()).spawn().with_context(|| format!("cannot start {program}"))?;
        Ok(Self(child))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}
