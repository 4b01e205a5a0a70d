//! Plays an output on the system's sound device, through cpal.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};

use crate::resample::Resampled;
use crate::{Frame, Output, SAMPLE_RATE, SILENCE};

/// About 11 ms. Some systems' own choice is long enough to hear as lag.
const BUFFER_FRAMES: u32 = 512;
const MIX_FRAMES: usize = 128;
/// How long the system gets to choose another device when one is unplugged.
const REOPEN_AFTER: Duration = Duration::from_millis(500);

/// Only one stream at a time ever takes the lock. It lets the output outlive a stream.
type SharedOutput = Arc<Mutex<Output>>;

enum Notice {
    Unplugged,
    Close,
}

/// The thread that keeps a stream open, until this is dropped.
pub(crate) struct Device {
    notices: Sender<Notice>,
    thread: JoinHandle<()>,
}

impl Device {
    pub(crate) fn open(output: Output) -> Self {
        let (notices, inbox) = mpsc::channel();
        let (output, sender) = (Arc::new(Mutex::new(output)), notices.clone());
        let thread = thread::spawn(move || {
            // ALSA prints a page of its own complaints when there is no sound card.
            #[cfg(target_os = "linux")]
            let _complaints = alsa::Output::local_error_handler();
            loop {
                let stream = match open_stream(&output, &sender) {
                    Ok(stream) => stream,
                    Err(cause) => return log::warn!("no sound device, so playing without sound: {cause}"),
                };
                let Ok(Notice::Unplugged) = inbox.recv() else { return };
                drop(stream);
                thread::sleep(REOPEN_AFTER);
                if inbox.try_iter().any(|notice| matches!(notice, Notice::Close)) {
                    return;
                }
            }
        });
        Self { notices, thread }
    }

    pub(crate) fn is_missing(&self) -> bool {
        self.thread.is_finished()
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // With no device the thread has ended already.
        let _ = self.notices.send(Notice::Close);
    }
}

/// Asks for the mixer's own format and a short buffer, then settles for the device's.
fn open_stream(output: &SharedOutput, notices: &Sender<Notice>) -> Result<cpal::Stream, cpal::Error> {
    let device = cpal::default_host().default_output_device().ok_or(ErrorKind::DeviceNotAvailable)?;
    let native = device.default_output_config()?;
    let build = match native.sample_format() {
        SampleFormat::I16 => build::<i16>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        _ => build::<f32>,
    };
    let short = StreamConfig { buffer_size: BufferSize::Fixed(BUFFER_FRAMES), ..native.config() };
    let ideal = StreamConfig { channels: 2, sample_rate: SAMPLE_RATE, ..short };
    let attempt = |config| build(&device, config, output.clone(), notices.clone());
    let stream = attempt(ideal).or_else(|_| attempt(short)).or_else(|_| attempt(native.config()))?;
    stream.play()?;
    Ok(stream)
}

fn build<Sample: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    output: SharedOutput,
    notices: Sender<Notice>,
) -> Result<cpal::Stream, cpal::Error> {
    let frames = std::iter::repeat_with(move || {
        let mut frames = [SILENCE; MIX_FRAMES];
        if let Ok(mut output) = output.try_lock() {
            output.render(&mut frames);
        }
        frames
    });
    let mut frames = Resampled::new(frames.flatten(), SAMPLE_RATE.into(), config.sample_rate.into());
    let fill = move |buffer: &mut [Sample], _: &_| {
        for (speakers, frame) in buffer.chunks_mut(config.channels.into()).zip(&mut frames) {
            spread(frame, speakers);
        }
    };
    let on_error = move |error: cpal::Error| {
        if matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated) {
            let _ = notices.send(Notice::Unplugged);
        }
    };
    device.build_output_stream(config, fill, on_error, None)
}

/// Gives a frame to one speaker, or to the front two of several.
fn spread<Sample: SizedSample + FromSample<f32>>([left, right]: Frame, speakers: &mut [Sample]) {
    let front = if speakers.len() == 1 { [left.midpoint(right); 2] } else { [left, right] };
    speakers.fill(Sample::EQUILIBRIUM);
    for (speaker, sample) in speakers.iter_mut().zip(front) {
        *speaker = Sample::from_sample(sample.clamp(-1.0, 1.0));
    }
}
