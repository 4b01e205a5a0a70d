//! Speaks to the terminal: notes, warnings and errors, one line each, on standard error.

use std::io::{self, Write};

use log::{Level, LevelFilter, Metadata, Record};

/// Sends the `log` macros to standard error.
pub(crate) fn install() {
    if log::set_logger(&Terminal).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

/// Whether an error only says that whoever read our output has had enough, as `head` does.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

struct Terminal;

impl log::Log for Terminal {
    /// Graphics and gamepad libraries warn of much that a player cannot act on, so only `--verbose` shows it.
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("smelt")
            || (log::max_level() >= LevelFilter::Debug && metadata.level() <= Level::Info)
    }

    fn log(&self, record: &Record) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let label = match record.level() {
            Level::Error => "error: ",
            Level::Warn => "warning: ",
            Level::Info | Level::Debug | Level::Trace => "",
        };
        let line = format!("smelt: {label}{}\n", smelt_wad::printable(&record.args().to_string()));
        // With standard error closed there is nobody left to tell.
        let _ = io::stderr().write_all(line.as_bytes());
    }

    fn flush(&self) {}
}
