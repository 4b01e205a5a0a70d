//! `smelt video`: a demo as a video file, on the game's clock.

mod encoder;
mod format;
mod pixels;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use smelt_app::{App, Painter};
use smelt_audio::{Mixer, Output, SAMPLE_RATE};
use smelt_render::{AdapterChoice, Gpu};
use smelt_units::{Fixed, TICS_PER_SECOND};

pub(crate) use self::encoder::Encoder;
pub(crate) use self::format::Spec;
use crate::cli::VideoArgs;
use crate::interrupt;
use crate::settings::SettingsPath;

const STEPS_PER_SECOND: u64 = TICS_PER_SECOND as u64;

pub(crate) fn run(args: &VideoArgs) -> Result<()> {
    let spec = Spec::new(&args.out, args.size, args.fps, args.quality, !args.sound.is_silent())?;
    let settings = SettingsPath::new(args.config.as_ref());
    // The player's choice of instruments is heard, at volumes that suit everyone.
    let mut app =
        super::demo_app(&args.game, &args.picture, args.hud, &settings, &["synthesizer", "soundfont"])?;
    let length = app.game().demo_length().unwrap_or(0);
    let first = args.skipsec.map_or(0, |moment| moment.tic(length));
    let last = length.min(args.stop_after.unwrap_or(u32::MAX));
    ensure!(first < last, "there is nothing to record from tic {first} to tic {last} of the demo");

    interrupt::catch();
    let gpu = Gpu::headless(&args.picture.shading.adapter(AdapterChoice::Fastest))?;
    let encoder = Encoder::start(spec, &args.out, &gpu)?;
    if first > 0 {
        app.seek(first)?;
    }
    let (mixer, output) = Mixer::offline();
    if spec.has_sound {
        app.connect(args.sound.speakers(mixer));
    }
    let mut take = Take { spec, painter: Painter::new(gpu), output, encoder, steps: 0 };

    let progress = progress_bar(last - first);
    while app.game().tic() < last || super::has_wipe_steps_left(&app) {
        app.step()?;
        take.record_step(&mut app)?;
        progress.set_position((app.game().tic() - first).into());
    }

    progress.finish_and_clear();
    take.encoder.finish()
}

/// A video being made. Its clock counts steps: one for each tic of the game and each step of a wipe.
struct Take {
    spec: Spec,
    painter: Painter,
    output: Output,
    encoder: Encoder,
    steps: u64,
}

impl Take {
    /// Records the step just run: each frame that falls in it, and its sound.
    fn record_step(&mut self, app: &mut App) -> Result<()> {
        let (start, fps) = (self.steps, u64::from(self.spec.fps));
        self.steps += 1;
        while let Some(fraction) = place_in_step(self.encoder.frames() + 1, fps, start) {
            app.draw(&mut self.painter, self.spec.size, fraction)?;
            self.encoder.add_frame(&self.painter)?;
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
