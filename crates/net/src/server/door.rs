//! How a server treats strangers: who may join, and how much any of them is sent.

use std::time::Duration;

use crate::connection::Timer;
use crate::offer::proof;
use crate::packet::Hello;

/// Strangers are sent what each has sent, and between them this many bytes a second besides.
const SPARE_BYTES_A_SECOND: f64 = 2000.0;
const MOST_SPARE_BYTES: f64 = 8192.0;
/// After a wrong password no other is looked at for this long.
const GUESS_EVERY: Duration = Duration::from_millis(250);

pub(super) struct Door {
    password: Option<String>,
    salt: u64,
    spare_bytes: f64,
    last_topped_up: Duration,
    guessing: Timer,
}

impl Door {
    pub(super) fn new(password: Option<String>, salt: u64) -> Self {
        Self {
            password,
            salt,
            spare_bytes: MOST_SPARE_BYTES,
            last_topped_up: Duration::ZERO,
            guessing: Timer::default(),
        }
    }

    pub(super) fn salt(&self) -> Option<u64> {
        self.password.as_ref().map(|_| self.salt)
    }

    /// Whether a stranger who has `sent` some bytes may be sent this many.
    pub(super) fn allows(&mut self, length: usize, sent: usize, now: Duration) -> bool {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.last_topped_up, now));
        self.spare_bytes =
            (self.spare_bytes + elapsed.as_secs_f64() * SPARE_BYTES_A_SECOND).min(MOST_SPARE_BYTES);
        let cost = length.saturating_sub(sent) as f64;
        let is_allowed = cost <= self.spare_bytes;
        self.spare_bytes -= if is_allowed { cost } else { 0.0 };
        is_allowed
    }

    /// Whether the password is right, or `None` if it is too soon after a wrong one to say.
    pub(super) fn admits(&mut self, hello: &Hello, now: Duration) -> Option<bool> {
        let Some(password) = &self.password else { return Some(true) };
        let is_right = self
            .guessing
            .is_due(GUESS_EVERY, now)
            .then(|| hello.proof == Some(proof(self.salt, password)))?;
        if is_right {
            self.guessing = Timer::default();
        }
        Some(is_right)
    }
}
