//! Replaces a file in one step, so that a crash or a full disk leaves the old one whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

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
    file.persist(&path)?;
    Ok(())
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
