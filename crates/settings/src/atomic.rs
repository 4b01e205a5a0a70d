//! Replaces a file in one step, so that a crash or a full disk leaves the old one whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;
const RENAME_PAUSES: [Duration; 10] = [Duration::from_millis(50); 10];

/// Writes a file beside `path` and renames it into place, creating its folder if need be. A symbolic
/// link stays one, and the file keeps its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = follow_links(path);
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".smelt-").make_in(folder, create)?;
    if let Ok(old) = fs::metadata(&path) {
        if !old.is_file() || old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is not a writable file"));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    let temporary = file.into_temp_path();
    let pauses = if cfg!(windows) { &RENAME_PAUSES[..] } else { &[] };
    retry_while_held(pauses, || fs::rename(&temporary, &path))
}

/// On Windows a file cannot be renamed while a virus scanner or an indexer has it open, which is never for long.
fn retry_while_held(pauses: &[Duration], mut rename: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for &pause in pauses {
        if rename().is_ok() {
            return Ok(());
        }
        std::thread::sleep(pause);
    }
    rename()
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_outlasts_a_scanner_but_not_a_lasting_fault() {
        let succeeds = |refusals| {
            let mut outcomes = std::iter::repeat_n(io::ErrorKind::PermissionDenied, refusals);
            retry_while_held(&[Duration::ZERO; 3], || outcomes.next().map_or(Ok(()), |kind| Err(kind.into())))
                .is_ok()
        };
        assert_eq!([0, 3, 4].map(succeeds), [true, true, false]);
    }
}
