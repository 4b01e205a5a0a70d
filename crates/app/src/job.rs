//! Work that no frame should wait for, such as writing a file.

use std::thread::{self, JoinHandle};

/// It runs on a thread of its own if the host has threads, and otherwise at once.
pub(crate) enum Job<T> {
    Running(JoinHandle<T>),
    Done(T),
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(has_threads: bool, work: impl FnOnce() -> T + Send + 'static) -> Self {
        if has_threads { Self::Running(thread::spawn(work)) } else { Self::Done(work()) }
    }

    pub(crate) fn is_done(&self) -> bool {
        !matches!(self, Self::Running(thread) if !thread.is_finished())
    }

    pub(crate) fn wait(self) -> T {
        match self {
            Self::Running(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Self::Done(outcome) => outcome,
        }
    }
}
