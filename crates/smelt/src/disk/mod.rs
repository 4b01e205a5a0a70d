//! The files that smelt writes and watches: saves, recordings, screenshots and a mapper's work.

mod recording;
mod saves;
mod watch;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use smelt_game::Game;
use smelt_render::Image;
use smelt_settings::write_atomically;

pub(crate) use recording::DemoFile;
pub(crate) use saves::SaveFolder;
pub(crate) use watch::Watcher;

/// Reads a whole file, unless it is longer than `limit` bytes or never ends.
pub(crate) fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("it is larger than {} MB", limit >> 20)));
    }
    Ok(bytes)
}

/// Replaces a file in one step, with an error that names it.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes the finished maps' figures where other ports do.
pub(crate) fn write_levelstat(game: &Game) -> Result<()> {
    write(Path::new("levelstat.txt"), game.levelstat().as_bytes())
}

pub(crate) fn write_png(path: &Path, image: &Image) -> Result<()> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width, image.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&image.rgba)?;
    writer.finish()?;
    write(path, &bytes)
}

/// The first of the paths numbered from 1 that no file has.
pub(crate) fn first_free(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    let number = (1..u32::MAX).find(|&number| !numbered(number).exists());
    numbered(number.unwrap_or(u32::MAX))
}
