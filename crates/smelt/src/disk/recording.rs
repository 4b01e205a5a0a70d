//! Keeps a demo on disk while it is recorded, without making the game wait for the disk.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use anyhow::Result;

/// The file that a recording goes to. It holds a whole demo at every moment, so a crash loses only the last update.
pub(crate) struct DemoFile {
    path: PathBuf,
    writing: Option<JoinHandle<Result<()>>>,
    is_failing: bool,
}

impl DemoFile {
    /// Starts a file. An older demo of that name is kept, and the new one is numbered as dsda-doom would.
    pub(crate) fn create(name: &Path, demo: &[u8]) -> Result<Self> {
        let has_extension = name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lmp"));
        let path = super::first_free(|attempt| {
            let mut path =
                if has_extension { name.with_extension("") } else { name.to_owned() }.into_os_string();
            match attempt {
                1 if has_extension => return name.to_owned(),
                1 => path.push(".lmp"),
                _ => path.push(format!("-{attempt:05}.lmp")),
            }
            path.into()
        });
        super::write(&path, demo)?;
        log::info!("recording to {}", path.display());
        Ok(Self { path, writing: None, is_failing: false })
    }

    /// Replaces the file in the background, unless the last update is still under way, and tells how that one went.
    /// Of failures in a row, as on a full disk, only the first is told.
    pub(crate) fn update(&mut self, demo: Vec<u8>) -> Result<()> {
        if self.writing.as_ref().is_some_and(|writing| !writing.is_finished()) {
            return Ok(());
        }
        let outcome = self.wait();
        let path = self.path.clone();
        self.writing = Some(std::thread::spawn(move || super::write(&path, &demo)));
        if std::mem::replace(&mut self.is_failing, outcome.is_err()) { Ok(()) } else { outcome }
    }

    /// Writes the whole demo.
    pub(crate) fn finish(mut self, demo: &[u8]) -> Result<()> {
        // This write makes good whatever went wrong with the last.
        let _ = self.wait();
        super::write(&self.path, demo)?;
        log::info!("recorded {}", self.path.display());
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        self.writing.take().and_then(|writing| writing.join().ok()).unwrap_or(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_older_demo_is_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        for (name, demo) in [("run.1", "first"), ("run.1.lmp", "second"), ("run.1", "third")] {
            let mut file = DemoFile::create(&folder.path().join(name), b"").unwrap();
            file.update(b"part".to_vec()).unwrap();
            file.finish(demo.as_bytes()).unwrap();
        }
        let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(
            ["run.1.lmp", "run.1-00002.lmp", "run.1-00003.lmp"].map(read),
            ["first", "second", "third"]
        );
    }
}
