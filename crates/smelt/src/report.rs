//! Speaks to the terminal: notes, warnings and errors, one line each, on standard error. It also keeps the warnings,
//! for a window to show.

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};

use log::{Level, LevelFilter, Metadata, Record};

/// No command but play takes the warnings, so the list must not grow without bound.
const MOST_KEPT: usize = 1000;
const MOST_SHOWN: usize = 3;
const LONGEST_SHOWN: usize = 160;

static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

thread_local! {
    static IS_MUTED: Cell<bool> = const { Cell::new(false) };
}

/// Sends the `log` macros to standard error.
pub(crate) fn install() {
    if log::set_logger(&Terminal).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

/// Drops all that this thread logs from now on.
pub(crate) fn mute_thread() {
    IS_MUTED.set(true);
}

/// The warnings since the last call.
pub(crate) fn take_warnings() -> Vec<String> {
    std::mem::take(&mut WARNINGS.lock().unwrap_or_else(PoisonError::into_inner))
}

/// As much of some warnings as can lie over a game.
pub(crate) fn in_short(warnings: &[String]) -> Vec<String> {
    let shorten = |warning: &String| match warning.char_indices().nth(LONGEST_SHOWN) {
        Some((end, _)) => format!("{}..", &warning[..end]),
        None => warning.clone(),
    };
    let more = warnings.len().checked_sub(MOST_SHOWN).filter(|&more| more > 0);
    let rest = more.map(|more| format!("And {more} more: `smelt inspect` lists what is wrong with a file"));
    warnings.iter().take(MOST_SHOWN).map(shorten).chain(rest).collect()
}

/// Whether an error only says that whoever read our output has had enough, as `head` does.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Whether standard error goes where no player looks, as it does after a start from an icon. A pipe or a file has a
/// reader, such as a launcher or a script, which a window would keep waiting.
pub(crate) fn is_unread() -> bool {
    !io::stderr().is_terminal() && leads_nowhere()
}

/// A desktop sends it to the null device, to systemd's journal, or to a log in the home folder.
#[cfg(unix)]
fn leads_nowhere() -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    use std::{env, fs};

    let Ok(stream) =
        io::stderr().as_fd().try_clone_to_owned().and_then(|copy| fs::File::from(copy).metadata())
    else {
        return true;
    };
    let identity = |file: &fs::Metadata| format!("{}:{}", file.dev(), file.ino());
    let desktop_log = env::home_dir().and_then(|home| home.join(".xsession-errors").metadata().ok());
    let unread = [env::var("JOURNAL_STREAM").ok(), desktop_log.as_ref().map(identity)];
    stream.file_type().is_char_device() || unread.contains(&Some(identity(&stream)))
}

/// A program without a console has no standard error at all.
#[cfg(windows)]
fn leads_nowhere() -> bool {
    std::os::windows::io::AsRawHandle::as_raw_handle(&io::stderr()).is_null()
}

struct Terminal;

impl log::Log for Terminal {
    /// Graphics and gamepad libraries warn of much that a player cannot act on, so only `--verbose` shows it.
    fn enabled(&self, metadata: &Metadata) -> bool {
        let is_wanted = metadata.target().starts_with("smelt")
            || (log::max_level() >= LevelFilter::Debug && metadata.level() <= Level::Info);
        is_wanted && !IS_MUTED.get()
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
        let text = smelt_wad::printable(&record.args().to_string());
        // With standard error closed there is nobody left to tell.
        let _ = io::stderr().write_all(format!("smelt: {label}{text}\n").as_bytes());

        let is_ours = record.target().starts_with("smelt") && record.target() != smelt_app::ALREADY_SHOWN;
        if is_ours && record.level() == Level::Warn {
            let mut warnings = WARNINGS.lock().unwrap_or_else(PoisonError::into_inner);
            if warnings.len() < MOST_KEPT && !warnings.contains(&text) {
                warnings.push(text);
            }
        }
    }

    fn flush(&self) {}
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_flood_of_warnings_is_cut_short_and_counted() {
        let shown = super::in_short(&vec!["é".repeat(1000); 10]);
        assert_eq!(shown.len(), 4);
        assert_eq!(shown[0].chars().count(), 162);
        assert!(shown[3].starts_with("And 7 more"));
    }
}
