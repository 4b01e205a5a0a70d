//! Keeps a demo in storage while it is recorded, without making the game wait for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use smelt_game::Event;

use crate::job::Job;
use crate::{Host, Storage};

/// Stores a demo, and tells where. An older one of that name is kept, and the new one is numbered as dsda-doom would.
pub fn store_demo(storage: &dyn Storage, name: &Path, demo: &[u8]) -> Result<PathBuf> {
    let has_extension = name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lmp"));
    let path = storage.first_free(|attempt| {
        let mut path = if has_extension { name.with_extension("") } else { name.to_owned() }.into_os_string();
        match attempt {
            1 if has_extension => return name.to_owned(),
            1 => path.push(".lmp"),
            _ => path.push(format!("-{attempt:05}.lmp")),
        }
        path.into()
    });
    storage.store(&path, demo)?;
    log::info!("recording to {}", path.display());
    Ok(path)
}

/// Logs a warning if the event is that a demo has gone out of sync.
pub fn warn_of_desync(event: &Event) {
    if let Event::Desync { second } = event {
        log::warn!(
            target: crate::ALREADY_SHOWN,
            "the demo is out of sync: second {second} is the first that differs from the recorded game"
        );
    }
}

/// The file that a recording goes to. It holds a whole demo after every update, so a crash loses only the last one.
pub(crate) struct DemoFile {
    path: PathBuf,
    /// The latest update, which gives what the file then holds.
    update: Option<Job<Result<Vec<u8>>>>,
    is_failing: bool,
}

impl DemoFile {
    pub(crate) fn create(host: &Host, name: &Path, demo: &[u8]) -> Result<Self> {
        Ok(Self { path: store_demo(&*host.storage, name, demo)?, update: None, is_failing: false })
    }

    /// Writes the part of the demo that has changed, unless the last update is still under way, and tells how that
    /// one went. Of failures in a row, as on a full disk, only the first is told.
    pub(crate) fn update(&mut self, host: &Host, demo: Vec<u8>) -> Result<()> {
        if self.update.as_ref().is_some_and(|update| !update.is_done()) {
            return Ok(());
        }
        let (stored, outcome) = match self.update.take().map(Job::wait).transpose() {
            Ok(stored) => (stored.unwrap_or_default(), Ok(())),
            Err(error) => (Vec::new(), Err(error)),
        };
        let (storage, path) = (Arc::clone(&host.storage), self.path.clone());
        self.update = Some(Job::start(host.has_threads, move || {
            let unchanged = stored.iter().zip(&demo).take_while(|(old, new)| old == new).count();
            storage.store_end(&path, &demo, unchanged).map(|()| demo)
        }));
        if std::mem::replace(&mut self.is_failing, outcome.is_err()) { Ok(()) } else { outcome }
    }

    /// Writes the whole demo, and tells where.
    pub(crate) fn finish(self, host: &Host, demo: &[u8]) -> Result<PathBuf> {
        // This write makes good whatever went wrong with the last.
        let _ = self.update.map(Job::wait);
        host.storage.store(&self.path, demo)?;
        log::info!("recorded {}", self.path.display());
        Ok(self.path)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::tests::Memory;

    #[test]
    fn an_older_demo_is_never_overwritten() {
        let memory = Arc::new(Memory::default());
        let host = Host::new(Duration::default, memory.clone()).with_threads();
        for (name, demo) in [("run.1", "first"), ("run.1.lmp", "second"), ("run.1", "third")] {
            let mut file = DemoFile::create(&host, name.as_ref(), b"").unwrap();
            file.update(&host, b"part".to_vec()).unwrap();
            file.finish(&host, demo.as_bytes()).unwrap();
        }
        let read = |name| String::from_utf8(memory.bytes(name)).unwrap();
        assert_eq!(
            ["run.1.lmp", "run.1-00002.lmp", "run.1-00003.lmp"].map(read),
            ["first", "second", "third"]
        );
    }
}
