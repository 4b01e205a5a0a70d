//! `smelt video`: a demo as a video file, on the game's clock.

mod encoder;
mod format;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use smelt_app::{App, Painter, read_preferences};
use smelt_audio::{Mixer, Output, SAMPLE_RATE};
use smelt_launch::Places;
use smelt_render::{AdapterChoice, Gpu};
use smelt_settings::Preferences;
use smelt_units::{Fixed, TICS_PER_SECOND};

use self::encoder::Encoder;
use self::format::{Format, Spec};
use crate::cli::VideoArgs;
use crate::disk::Disk;
use crate::{interrupt, options};

const STEPS_PER_SECOND: u64 = TICS_PER_SECOND as u64;

pub(crate) fn run(args: &VideoArgs) -> Result<()> {
    let spec = Spec::new(Format::of(&args.out)?, args)?;
    let mut app = super::demo_app(&args.game, preferences(args))?;
    let length = app.game().demo_length().unwrap_or(0);
    let first = args.skipsec.map_or(0, |moment| moment.tic(length));
    let last = length.min(args.stop_after.unwrap_or(u32::MAX));
    ensure!(first < last, "there is nothing to record from tic {first} to tic {last} of the demo");

    interrupt::catch();
    let encoder = Encoder::start(spec, &args.out)?;
    let gpu = Gpu::headless(&args.picture.adapter(AdapterChoice::Fastest))?;
    let largest = gpu.max_frame_size();
    ensure!(
        spec.size.iter().all(|&side| side <= largest),
        "--size: this GPU draws at most {largest}x{largest}"
    );
    if first > 0 {
        app.seek(first)?;
    }
    let (mixer, output) = Mixer::offline();
    if spec.has_sound {
        app.connect(args.sound.speakers(mixer));
    }
    let mut take = Take { spec, painter: Painter::new(gpu), output, encoder, steps: 0, frames: 0 };

    let progress = progress_bar(last - first);
    while app.game().tic() < last || super::has_wipe_steps_left(&app) {
        ensure!(!interrupt::is_requested(), encoder::INTERRUPTED);
        app.step()?;
        take.record_step(&mut app)?;
        progress.set_position((app.game().tic() - first).into());
    }

    let frames = take.frames;
    take.encoder.finish()?;
    progress.finish_and_clear();
    log::info!(
        "wrote {}: {frames} frames, {:.1} seconds",
        args.out.display(),
        frames as f64 / f64::from(spec.fps)
    );
    Ok(())
}

/// The player's choice of instruments, at volumes that suit everyone.
fn preferences(args: &VideoArgs) -> Preferences {
    let (own, _) = read_preferences(&Disk, &options::settings_file(None, &Places::of_this_machine()));
    let mut preferences = super::picture_preferences(&args.picture, args.hud);
    (preferences.synthesizer, preferences.soundfont) = (own.synthesizer, own.soundfont.clone());
    preferences
}

/// A video being made. Its clock counts steps: one for each tic of the game and each step of a wipe.
struct Take {
    spec: Spec,
    painter: Painter,
    output: Output,
    encoder: Encoder,
    steps: u64,
    frames: u64,
}

impl Take {
    /// Records the step just run: each frame that falls in it, and its sound.
    fn record_step(&mut self, app: &mut App) -> Result<()> {
        let (start, fps) = (self.steps, u64::from(self.spec.fps));
        self.steps += 1;
        while let Some(fraction) = place_in_step(self.frames + 1, fps, start) {
            app.draw(&mut self.painter, self.spec.size, fraction);
            self.encoder.add_frame(&self.painter.frame().read(self.painter.gpu())?.rgba)?;
            self.frames += 1;
        }
        if self.spec.has_sound {
            let samples_by = |step: u64| step * u64::from(SAMPLE_RATE) / STEPS_PER_SECOND;
            let mut samples = vec![[0.0; 2]; (samples_by(self.steps) - samples_by(start)) as usize];
            self.output.render(&mut samples);
            self.encoder.add_sound(&samples)?;
        }
        Ok(())
    }
}

/// How far into a step a frame falls, unless it is later. Frames count from 1 and show the end of their
/// interval, so at 35 a second each is a whole tic.
fn place_in_step(frame: u64, fps: u64, step: u64) -> Option<Fixed> {
    let part = frame * STEPS_PER_SECOND - step * fps;
    (part <= fps).then(|| Fixed::from_int(part as i32) / Fixed::from_int(fps as i32))
}

/// It is drawn only on a terminal.
fn progress_bar(tics: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  tic {pos} of {len}, {eta} left");
    ProgressBar::new(tics.into())
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}
