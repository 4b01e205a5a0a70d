//! What a front end needs of the interface for recordings and for demos that jump about.

use crate::{RunnerStatus, Ui};

impl Ui {
    /// Sets what the runner's part of the screen shows.
    pub fn set_runner_status(&mut self, status: RunnerStatus) {
        self.runner = status;
    }

    /// Whether the automap is open.
    pub fn is_automap_open(&self) -> bool {
        self.automap.is_open()
    }

    /// Whether a cheat has made the automap show more than has been seen.
    pub fn is_map_revealed(&self) -> bool {
        self.automap.is_revealed()
    }

    /// Undoes that cheat.
    pub fn conceal_map(&mut self) {
        self.automap.conceal();
    }

    /// Takes every line of the present map off the automap.
    pub fn forget_lines(&mut self) {
        self.automap.memory.forget_lines();
    }
}
