//! The sounds that belong to places. They have channels of their own, so a fight neither cuts them off nor lacks one.

use crate::mixer::loudest;
use crate::output::{AMBIENT_CHANNELS, CHANNELS, Command};
use crate::resample::Resampled;
use crate::{Clip, Frame, Listener, Position, SAMPLE_RATE};

/// A sound that belongs to a place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AmbientSource {
    /// What it sounds like.
    pub clip: Clip,
    /// Where it is.
    pub position: Position,
    /// How much faster than an effect it fades with distance. At 0 it is heard everywhere alike.
    pub attenuation: f32,
    /// From 0 to 1.
    pub volume: f32,
    /// Whether it plays without a break for as long as it is within earshot.
    pub loops: bool,
    /// Whether one that does not loop is to start now.
    pub is_due: bool,
}

impl AmbientSource {
    /// A loop at full volume, which fades as an effect does.
    pub fn new(clip: Clip, position: Position) -> Self {
        Self { clip, position, attenuation: 1.0, volume: 1.0, loops: true, is_due: false }
    }

    fn gains(&self, listeners: &[Listener]) -> Option<Frame> {
        Some(loudest(listeners, Some(self.position), self.attenuation)?.map(|gain| gain * self.volume))
    }
}

#[derive(Clone, Copy)]
struct Playing {
    /// Its place in the list of sources.
    source: usize,
    gains: Frame,
    /// On the output's clock.
    ends_at: u64,
}

#[derive(Default)]
pub(crate) struct Ambience([Option<Playing>; AMBIENT_CHANNELS]);

impl Ambience {
    /// Gives the channels to the loudest of the sources that are sounding or should be.
    pub(crate) fn update(
        &mut self,
        sources: &[AmbientSource],
        listeners: &[Listener],
        now: u64,
        send: impl Fn(Command),
    ) {
        let sounds =
            |index| self.0.iter().flatten().any(|playing| playing.source == index && playing.ends_at > now);
        let wanted = sources
            .iter()
            .enumerate()
            .filter(|&(index, source)| source.loops || source.is_due || sounds(index));
        let mut heard: Vec<_> =
            wanted.filter_map(|(index, source)| Some((index, source.gains(listeners)?))).collect();
        heard.sort_by(|(_, one), (_, other)| (other[0] + other[1]).total_cmp(&(one[0] + one[1])));
        heard.truncate(AMBIENT_CHANNELS);

        for (slot, channel) in self.0.iter_mut().zip(CHANNELS..) {
            let Some(playing) = slot else { continue };
            let goes_on = |&(index, _): &(usize, Frame)| index == playing.source && !sources[index].is_due;
            match heard.iter().position(goes_on).map(|place| heard.remove(place)) {
                Some((_, gains)) if gains == std::mem::replace(&mut playing.gains, gains) => {}
                Some((_, gains)) => send(Command::Move { channel, gains }),
                None => {
                    *slot = None;
                    send(Command::Stop { channel });
                }
            }
        }
        let free = self.0.iter_mut().zip(CHANNELS..).filter(|(slot, _)| slot.is_none());
        for ((slot, channel), (index, gains)) in free.zip(heard) {
            let AmbientSource { clip, loops, .. } = &sources[index];
            let length = (clip.seconds() * f64::from(SAMPLE_RATE)) as u64;
            *slot =
                Some(Playing { source: index, gains, ends_at: if *loops { u64::MAX } else { now + length } });
            let samples = Resampled::new(clip.play(*loops), clip.rate(), SAMPLE_RATE.into());
            send(Command::Start { channel, samples, gains });
        }
    }
}
