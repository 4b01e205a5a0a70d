//! Runs ffmpeg in a work folder beside the output, which appears only when it is whole.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use smelt_app::Painter;
use smelt_audio::Frame;
use smelt_render::{Batch, Gpu};
use tempfile::TempDir;

use super::format::{RESULT, SOUND, Spec};
use super::pixels::FrameWriter;
use crate::frame_thread::FrameThread;
use crate::interrupt;

const INTERRUPTED: &str = "interrupted; no video was written";

const HOW_TO_INSTALL: &str = if cfg!(windows) {
    "`winget install ffmpeg`"
} else if cfg!(target_os = "macos") {
    "`brew install ffmpeg`"
} else {
    "`sudo apt install ffmpeg`, or your distribution's package of that name"
};

/// Takes frames and sound. Dropping it ends ffmpeg and removes all that was written.
pub(crate) struct Encoder {
    spec: Spec,
    out: PathBuf,
    /// Before the feeder, which may be waiting for it to read.
    ffmpeg: Ffmpeg,
    feeder: FrameThread,
    sound: File,
    frames: u64,
    /// Last, so that it is removed when nothing has its files open.
    folder: TempDir,
}

impl Encoder {
    /// Starts a video whose frames that `gpu` will draw.
    pub(crate) fn start(spec: Spec, out: &Path, gpu: &Gpu) -> Result<Self> {
        let largest = gpu.max_frame_size();
        ensure!(
            spec.size.iter().all(|&side| side <= largest),
            "--size: this GPU draws at most {largest}x{largest}"
        );
        ensure!(!out.is_dir(), "{}: it is a folder", out.display());
        let prepare = || {
            let beside = std::path::absolute(out)?.with_file_name("");
            fs::create_dir_all(&beside)?;
            let folder = TempDir::with_prefix_in("smelt-video-", beside)?;
            io::Result::Ok((File::create(folder.path().join(SOUND))?, folder))
        };
        let (sound, folder) = prepare().with_context(|| cannot_write(out))?;
        let mut ffmpeg = Ffmpeg::start(&spec.first_pass(&list_encoders()?)?, folder.path())?;
        let feeder = feed(ffmpeg.process.stdin.take().context("ffmpeg has no input")?, spec, gpu.clone());
        Ok(Self { spec, out: out.to_owned(), ffmpeg, feeder, sound, frames: 0, folder })
    }

    /// How many frames it has.
    pub(super) fn frames(&self) -> u64 {
        self.frames
    }

    /// Adds the picture that the painter last drew.
    pub(crate) fn add_frame(&mut self, painter: &Painter) -> Result<()> {
        ensure!(!interrupt::is_requested(), INTERRUPTED);
        self.frames += 1;
        let fed = self.feeder.send(Batch::new(painter.gpu()), painter.frame());
        // If ffmpeg has stopped reading, its own words say why.
        fed.or_else(|error| self.ffmpeg.wait().and(Err(error))).with_context(|| cannot_write(&self.out))
    }

    pub(super) fn add_sound(&mut self, frames: &[Frame]) -> Result<()> {
        let bytes: Vec<u8> = frames.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()).collect();
        self.sound.write_all(&bytes).with_context(|| cannot_write(&self.out))
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        let mut finish = || {
            let fed = self.feeder.finish();
            self.ffmpeg.wait().and(fed)?;
            for arguments in self.spec.last_passes() {
                Ffmpeg::start(&arguments, self.folder.path())?.wait()?;
            }
            anyhow::Ok(fs::rename(self.folder.path().join(RESULT), &self.out)?)
        };
        finish().with_context(|| cannot_write(&self.out))?;
        let seconds = self.frames as f64 / f64::from(self.spec.fps);
        log::info!("wrote {}: {} frames, {seconds:.1} seconds", self.out.display(), self.frames);
        Ok(())
    }
}

/// Starts the thread that writes each frame to ffmpeg, while the game runs on and the next is drawn.
fn feed(mut input: ChildStdin, spec: Spec, gpu: Gpu) -> FrameThread {
    let (mut pixels, mut writer) = (Vec::new(), FrameWriter::new(spec.pixel_format(), spec.size));
    FrameThread::spawn(move |frame| {
        pixels.clear();
        let buffer = frame.into_rows(&gpu, |row| pixels.extend_from_slice(row))?;
        writer.write(pixels.as_flattened(), &mut input).context("ffmpeg stopped early")?;
        Ok(buffer)
    })
}

fn cannot_write(out: &Path) -> String {
    format!("cannot write {}", out.display())
}

fn list_encoders() -> Result<String> {
    let listing =
        Command::new("ffmpeg").args(["-nostdin", "-v", "error", "-encoders"]).output().map_err(cannot_run)?;
    ensure!(listing.status.success(), "ffmpeg failed: {}", String::from_utf8_lossy(&listing.stderr).trim());
    Ok(String::from_utf8_lossy(&listing.stdout).into_owned())
}

fn cannot_run(error: io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::NotFound => anyhow!("making a video needs ffmpeg; install it with {HOW_TO_INSTALL}"),
        _ => anyhow!("cannot run ffmpeg: {error}"),
    }
}

/// One run of ffmpeg. It sees only our own file names, so none of a user's can be taken for an option.
struct Ffmpeg {
    process: Child,
    /// Gives the first line of ffmpeg's errors. They are not kept on the disk, whose being full may be the error.
    complaint: Option<JoinHandle<Option<String>>>,
}

impl Ffmpeg {
    fn start(arguments: &str, folder: &Path) -> Result<Self> {
        let mut command = Command::new("ffmpeg");
        command.args(["-nostdin", "-v", "error", "-xerror"]).args(arguments.split_whitespace());
        command.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut process = command.spawn().map_err(cannot_run)?;
        let complaint = process.stderr.take().map(|mut errors| {
            thread::spawn(move || {
                let mut bytes = Vec::new();
                errors.read_to_end(&mut bytes).ok()?;
                String::from_utf8_lossy(&bytes).lines().next().map(str::to_owned)
            })
        });
        Ok(Self { process, complaint })
    }

    /// Ends its input, and waits for it to succeed.
    fn wait(&mut self) -> Result<()> {
        self.process.stdin = None;
        let status = loop {
            let status = self.process.try_wait()?;
            ensure!(!interrupt::is_requested(), INTERRUPTED);
            match status {
                Some(status) => break status,
                None => thread::sleep(Duration::from_millis(20)),
            }
        };
        let complaint = self.complaint.take().and_then(|reader| reader.join().ok()?);
        ensure!(status.success(), "ffmpeg failed: {}", complaint.unwrap_or(status.to_string()));
        Ok(())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // Neither can fail but on a process that has ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
