//! `smelt video`: a demo as a video file, on the game's clock.

mod encoder;
mod format;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use smelt_audio::{Output, SAMPLE_RATE};
use smelt_game::Event;
use smelt_launch::Places;
use smelt_render::{AdapterChoice, Gpu};
use smelt_settings::{Settings, SettingsFile};
use smelt_sim::TicCommand;
use smelt_ui::Status;
use smelt_units::{Fixed, TICS_PER_SECOND};

use self::encoder::Encoder;
use self::format::{Format, Spec};
use crate::cli::VideoArgs;
use crate::painter::{Painter, Viewpoint};
use crate::sound::Sound;
use crate::stage::Stage;
use crate::{interrupt, report};

const BEATS_PER_SECOND: u64 = TICS_PER_SECOND as u64;

pub(crate) fn run(args: &VideoArgs) -> Result<()> {
    let spec = Spec::new(Format::of(&args.out)?, args)?;
    let mut stage = super::demo_stage(&args.game, &args.picture, args.hud)?;
    let length = stage.game.demo_length().unwrap_or(0);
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
    let (mut sound, speakers) = Sound::offline(args.sound, &stage.game, &sound_settings());
    let mut take = Take { spec, painter: Painter::new(gpu), speakers, encoder, beats: 0, frames: 0 };

    stage.game.seek(first)?;
    let opening = stage.take_events();
    sound.follow(&opening, &stage.game, None);
    let mut wipe_due = first == 0 && opening.contains(&Event::Wipe);
    let progress = progress_bar(last - first);
    while stage.game.tic() < last {
        let events = stage.tick(TicCommand::default())?;
        events.iter().for_each(report::desync);
        sound.follow(&events, &stage.game, None);
        if std::mem::take(&mut wipe_due) || events.contains(&Event::Wipe) {
            take.wipe(&mut stage)?;
        } else {
            take.tic(&mut stage)?;
        }
        progress.inc(1);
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
fn sound_settings() -> Settings {
    let (_, own) = SettingsFile::open(Places::of_this_machine().config.join(SettingsFile::NAME), |_| {});
    Settings { synthesizer: own.synthesizer, soundfont: own.soundfont, ..Settings::default() }
}

/// A video being made. Its clock counts beats: one for each tic of the game and each step of a wipe.
struct Take {
    spec: Spec,
    painter: Painter,
    speakers: Output,
    encoder: Encoder,
    beats: u64,
    frames: u64,
}

impl Take {
    /// Records the tic just run.
    fn tic(&mut self, stage: &mut Stage) -> Result<()> {
        let size = self.spec.size;
        self.beat(|painter, fraction| {
            let status = Status { fraction, ..Status::default() };
            painter.paint(stage, size, &Viewpoint { status, ..Viewpoint::default() });
        })
    }

    /// Records a wipe from the last frame to the tic just run. The game stands still, and the sound goes on.
    fn wipe(&mut self, stage: &mut Stage) -> Result<()> {
        let wipe = stage.wipe();
        self.painter.keep_for_wipe();
        self.painter.paint(stage, self.spec.size, &Viewpoint::default());
        (0..wipe.steps().max(1)).try_for_each(|step| {
            self.beat(|painter, fraction| painter.draw_wipe(&wipe, step as f32 + fraction.to_f64() as f32))
        })
    }

    /// Records a beat's sound, and each frame that falls in it. `draw` is told how far into the beat that is.
    fn beat(&mut self, mut draw: impl FnMut(&mut Painter, Fixed)) -> Result<()> {
        ensure!(!interrupt::is_requested(), encoder::INTERRUPTED);
        let (start, fps) = (self.beats, u64::from(self.spec.fps));
        self.beats += 1;
        while let Some(fraction) = place_in_beat(self.frames + 1, fps, start) {
            draw(&mut self.painter, fraction);
            self.encoder.add_frame(&self.painter.read()?.rgba)?;
            self.frames += 1;
        }
        if self.spec.has_sound {
            let samples_by = |beat: u64| beat * u64::from(SAMPLE_RATE) / BEATS_PER_SECOND;
            let mut samples = vec![[0.0; 2]; (samples_by(self.beats) - samples_by(start)) as usize];
            self.speakers.render(&mut samples);
            self.encoder.add_sound(&samples)?;
        }
        Ok(())
    }
}

/// How far into a beat a frame falls, unless it is later. Frames count from 1 and show the end of their
/// interval, so at 35 a second each is a whole tic.
fn place_in_beat(frame: u64, fps: u64, beat: u64) -> Option<Fixed> {
    let part = frame * BEATS_PER_SECOND - beat * fps;
    (part <= fps).then(|| Fixed::from_int(part as i32) / Fixed::from_int(fps as i32))
}

/// It is drawn only on a terminal.
fn progress_bar(tics: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  tic {pos} of {len}, {eta} left");
    ProgressBar::new(tics.into())
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}
