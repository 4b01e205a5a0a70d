//! Pictures on their way from the GPU to a PNG file.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::painter::Capture;
use crate::{Storage, encode_png};

/// The screenshots that have been taken and not yet stored.
#[derive(Default)]
pub(crate) struct Screenshots(Vec<Capture>);

impl Screenshots {
    pub(crate) fn add(&mut self, capture: Capture) {
        self.0.push(capture);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Stores the oldest if its pixels have arrived, and tells where.
    pub(crate) fn store_next(&mut self, storage: &dyn Storage, folder: &Path) -> Option<Result<PathBuf>> {
        let image = self.0.first_mut()?.try_finish()?;
        self.0.remove(0);
        let path = storage.first_free(|number| folder.join(format!("smelt-{number:04}.png")));
        Some(image.and_then(|image| storage.store(&path, &encode_png(&image)?)).map(|()| path))
    }
}
