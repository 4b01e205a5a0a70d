//! Measures frames, for the frame rate display and for timed demos.

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use smelt_ui::FrameRate;

use crate::clock::TIC_RATE;

/// How often the display changes, which is slowly enough to read.
const REFRESH: Duration = Duration::from_millis(500);
/// Enough frames for a 99th percentile.
const RECENT_FRAMES: usize = 500;

fn percentile_99(times: impl IntoIterator<Item = Duration>) -> Duration {
    let mut times: Vec<_> = times.into_iter().collect();
    times.sort_unstable();
    times.get((times.len() * 99).div_ceil(100).saturating_sub(1)).copied().unwrap_or_default()
}

/// The speed of the latest frames.
#[derive(Default)]
pub(crate) struct FrameMeter {
    recent: VecDeque<Duration>,
    frames: u32,
    time: Duration,
    rate: Option<FrameRate>,
}

impl FrameMeter {
    pub(crate) fn add(&mut self, frame: Duration) {
        if self.recent.len() == RECENT_FRAMES {
            self.recent.pop_front();
        }
        self.recent.push_back(frame);
        self.frames += 1;
        self.time += frame;
        if self.time >= REFRESH {
            let per_second =
                std::mem::take(&mut self.frames) as f32 / std::mem::take(&mut self.time).as_secs_f32();
            self.rate = Some(FrameRate { per_second, slowest: percentile_99(self.recent.iter().copied()) });
        }
    }

    pub(crate) fn rate(&self) -> Option<FrameRate> {
        self.rate
    }
}

/// What it took to make a frame ready for the GPU.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) time: Duration,
    pub(crate) bytes_uploaded: u64,
}

/// The figures of a timed demo, which show as a few lines of text.
#[derive(Default)]
pub struct Timings {
    /// Those of the first frame are left out, with its time, which is mostly loading.
    tics: u32,
    /// The time that the tics took, with their frames.
    time: Duration,
    /// From the program's start until its first frame was shown.
    pub(crate) first_frame: Duration,
    frames: Vec<Duration>,
    cost: Cost,
    /// The time that the device took over each view, if it has timestamps.
    pub(crate) device_times: Vec<Duration>,
    pub(crate) wipe_steps: Vec<Duration>,
}

impl Timings {
    /// Those of tics that were run and not drawn.
    pub fn of_simulation(tics: u32, time: Duration) -> Self {
        Self { tics, time, ..Self::default() }
    }

    pub(crate) fn add_frame(&mut self, time: Duration, tics: u32, cost: Cost) {
        self.tics += tics;
        self.frames.push(time);
        self.time += time;
        self.cost.time += cost.time;
        self.cost.bytes_uploaded += cost.bytes_uploaded;
    }
}

impl fmt::Display for Timings {
    /// The first line is in the words of other ports, which scripts look for.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        let seconds = self.time.as_secs_f64().max(f64::EPSILON);
        let (tics, real_tics, rate) = (self.tics, seconds * TIC_RATE, f64::from(self.tics) / seconds);
        writeln!(out, "Timed {tics} gametics in {real_tics:.0} realtics = {rate:.1} frames per second")?;
        if let frames @ 1.. = self.frames.len() as u32 {
            writeln!(
                out,
                "99th percentile frame: {:.2} ms",
                milliseconds(percentile_99(self.frames.iter().copied()))
            )?;
            writeln!(out, "Preparation: {:.3} ms a frame", milliseconds(self.cost.time / frames))?;
            writeln!(out, "Uploaded: {} bytes a frame", self.cost.bytes_uploaded / u64::from(frames))?;
            writeln!(out, "First frame: {:.0} ms after start", milliseconds(self.first_frame))?;
        }
        if let views @ 1.. = self.device_times.len() as u32 {
            let times = || self.device_times.iter().copied();
            let [mean, slow] = [times().sum::<Duration>() / views, percentile_99(times())].map(milliseconds);
            writeln!(out, "GPU: {mean:.3} ms a view, 99th percentile view: {slow:.3} ms")?;
        }
        if let steps @ 1.. = self.wipe_steps.len() as u32 {
            writeln!(
                out,
                "Wipe step: {:.2} ms",
                milliseconds(self.wipe_steps.iter().sum::<Duration>() / steps)
            )?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_frame_in_a_hundred_may_be_slower_than_the_percentile() {
        assert_eq!(percentile_99((1..=200).rev().map(Duration::from_millis)), Duration::from_millis(198));
        assert_eq!(percentile_99([Duration::from_millis(7)]), Duration::from_millis(7));
        assert_eq!(percentile_99([]), Duration::ZERO);
    }

    #[test]
    fn the_meter_counts_frames_a_second() {
        let mut meter = FrameMeter::default();
        (0..50).for_each(|_| meter.add(Duration::from_millis(10)));
        assert_eq!(meter.rate().unwrap().per_second, 100.0);
    }
}
