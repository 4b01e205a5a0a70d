//! The machine's sound devices, through cpal.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};

use super::keeper::{Health, SHORTEST_BUFFER, System};
use super::{DeviceChoice, DeviceReport, SharedOutput};
use crate::resample::Resampled;
use crate::{Frame, Mixer, SAMPLE_RATE, SILENCE};

const MIX_FRAMES: usize = 128;

#[derive(Default)]
pub(super) struct Cpal {
    /// A connection to the sound server, which is of no more use once the server has gone.
    host: Option<cpal::Host>,
    /// The sound system that has worked. Going round a server that is restarting would take its card away from it.
    proven: Option<cpal::HostId>,
}

impl Cpal {
    pub(super) fn survey(choice: &DeviceChoice) -> DeviceReport {
        let (mut this, output) = (Self::default(), Arc::new(Mixer::<()>::offline().1.into()));
        let system = this.host().map(|host| host.id().name().to_owned()).unwrap_or_default();
        let (names, buffer) = (this.names(), choice.buffer.unwrap_or(SHORTEST_BUFFER));
        let chosen = this.device(choice.name.as_deref()).and_then(|device| {
            let (_, config) = play(&device, buffer, &output, &Arc::default())?;
            Ok(format!("{}, {} Hz, {} channels", name(&device), config.sample_rate, config.channels))
        });
        DeviceReport { system, names, chosen: chosen.unwrap_or_else(|cause| format!("none: {cause}")) }
    }

    fn host(&mut self) -> Result<&cpal::Host, cpal::Error> {
        let host = match (self.host.take(), self.proven) {
            (Some(host), _) => host,
            (None, Some(id)) => cpal::host_from_id(id)?,
            (None, None) => cpal::default_host(),
        };
        Ok(self.host.insert(host))
    }

    fn device(&mut self, wanted: Option<&str>) -> Result<cpal::Device, cpal::Error> {
        let host = self.host()?;
        let named =
            wanted.and_then(|wanted| host.output_devices().ok()?.find(|device| name(device) == wanted));
        named.or_else(|| host.default_output_device()).ok_or(ErrorKind::DeviceNotAvailable.into())
    }
}

impl System for Cpal {
    type Stream = cpal::Stream;

    fn names(&mut self) -> Vec<String> {
        let devices = self.host().and_then(HostTrait::output_devices);
        let mut names: Vec<_> = devices.into_iter().flatten().map(|device| name(&device)).collect();
        names.sort();
        names.dedup();
        names
    }

    fn best(&mut self, wanted: Option<&str>) -> Option<String> {
        self.device(wanted).ok().map(|device| name(&device))
    }

    fn open(
        &mut self,
        wanted: Option<&str>,
        buffer: Duration,
        output: &SharedOutput,
        health: &Arc<Health>,
    ) -> Result<(cpal::Stream, String), String> {
        let opened = self
            .device(wanted)
            .and_then(|device| Ok((play(&device, buffer, output, health)?.0, name(&device))));
        match opened {
            Ok(_) => self.proven = self.host.as_ref().map(cpal::Host::id),
            Err(_) => self.host = None,
        }
        opened.map_err(|cause| cause.to_string())
    }
}

/// ALSA prints a page of its own complaints when there is no sound card.
pub(super) fn quietly<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    work()
}

fn name(device: &cpal::Device) -> String {
    device.description().map(|description| description.name().to_owned()).unwrap_or_default()
}

fn play(
    device: &cpal::Device,
    buffer: Duration,
    output: &SharedOutput,
    health: &Arc<Health>,
) -> Result<(cpal::Stream, StreamConfig), cpal::Error> {
    let native = device.default_output_config()?;
    let build = match native.sample_format() {
        SampleFormat::I16 => build::<i16>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        _ => build::<f32>,
    };
    let attempt =
        |config| build(device, config, output.clone(), health.clone()).map(|stream| (stream, config));
    let [asked, fallback] = configurations(native.config(), buffer);
    let (stream, config) = attempt(asked).or_else(|_| attempt(fallback))?;
    stream.play()?;
    Ok((stream, config))
}

/// What to ask a device for, and what to settle for. Both keep its own rate and channels: on macOS, asking for others
/// changes the device for every program.
fn configurations(native: StreamConfig, buffer: Duration) -> [StreamConfig; 2] {
    let frames = (buffer.as_secs_f64() * f64::from(native.sample_rate)).round() as u32;
    [StreamConfig { buffer_size: BufferSize::Fixed(frames), ..native }, native]
}

fn build<Sample: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    output: SharedOutput,
    health: Arc<Health>,
) -> Result<cpal::Stream, cpal::Error> {
    let frames = std::iter::repeat_with(move || {
        let mut frames = [SILENCE; MIX_FRAMES];
        if let Ok(mut output) = output.try_lock() {
            output.render(&mut frames);
        }
        frames
    });
    let mut frames = Resampled::new(frames.flatten(), SAMPLE_RATE.into(), config.sample_rate.into());
    let (of_fill, mut last_call) = (health.clone(), None::<Instant>);
    // PulseAudio does not tell of underruns. A device holds two buffers, so a call later than that is one.
    let latest = match config.buffer_size {
        BufferSize::Fixed(frames) => Duration::from_secs(2) * frames / config.sample_rate.max(1),
        BufferSize::Default => Duration::MAX,
    };
    let fill = move |buffer: &mut [Sample], _: &_| {
        of_fill.has_played.store(true, Ordering::Relaxed);
        if last_call.replace(Instant::now()).is_some_and(|last| last.elapsed() > latest) {
            of_fill.underruns.fetch_add(1, Ordering::Relaxed);
        }
        for (speakers, frame) in buffer.chunks_mut(config.channels.into()).zip(&mut frames) {
            spread(frame, speakers);
        }
    };
    let on_error = move |error: cpal::Error| match error.kind() {
        ErrorKind::Xrun => drop(health.underruns.fetch_add(1, Ordering::Relaxed)),
        ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
        _ => health.has_failed.store(true, Ordering::Relaxed),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_keeps_its_own_rate_and_channels() {
        let native = StreamConfig { channels: 6, sample_rate: 44_100, buffer_size: BufferSize::Default };
        let short = StreamConfig { buffer_size: BufferSize::Fixed(441), ..native };
        assert_eq!(configurations(native, Duration::from_millis(10)), [short, native]);
    }
}
