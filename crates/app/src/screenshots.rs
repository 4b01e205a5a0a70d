//! Pictures on their way from the GPU to a PNG file.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::job::Job;
use crate::painter::Capture;
use crate::{Host, encode_png};

/// The screenshots that have been taken and not yet stored.
#[derive(Default)]
pub(crate) struct Screenshots {
    waiting: VecDeque<Capture>,
    /// They are stored one at a time, so that no two take the same name.
    storing: Option<Job<Result<PathBuf>>>,
}

impl Screenshots {
    pub(crate) fn add(&mut self, capture: Capture) {
        self.waiting.push_back(capture);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.storing.is_none()
    }

    /// Tells where the oldest is, once it has been stored. If the caller `cannot_wait`, only its pixels may delay that.
    pub(crate) fn store_next(
        &mut self,
        host: &Host,
        folder: &Path,
        cannot_wait: bool,
    ) -> Option<Result<PathBuf>> {
        self.storing = self.storing.take().or_else(|| self.start_next(host, folder));
        self.storing.take_if(|job| cannot_wait || job.is_done()).map(Job::wait)
    }

    fn start_next(&mut self, host: &Host, folder: &Path) -> Option<Job<Result<PathBuf>>> {
        let image = self.waiting.front_mut()?.try_finish()?;
        self.waiting.pop_front();
        let (storage, folder) = (host.storage.clone(), folder.to_owned());
        Some(Job::start(host.has_threads, move || {
            let path = storage.first_free(|number| folder.join(format!("smelt-{number:04}.png")));
            storage.store(&path, &encode_png(&image?)?).map(|()| path)
        }))
    }
}
