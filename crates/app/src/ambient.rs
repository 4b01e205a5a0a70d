//! Finds a level's ambient sounds, and says when those that do not loop are due.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Weak};

use rand::{Rng, RngExt};
use smelt_audio::{AmbientSource, Clip, Mixer};
use smelt_game::Content;
use smelt_sim::{Level, SoundSource, World};

use crate::sound::{decode_clip, position};

#[derive(Default)]
pub(crate) struct AmbientSounds {
    /// The level that they were found in.
    level: Weak<Level>,
    sources: Vec<AmbientSource>,
    /// For each source that does not loop, the range of its waits and the tics left of this one.
    waits: Vec<Option<(RangeInclusive<u32>, u32)>>,
    level_time: u32,
}

impl AmbientSounds {
    /// Follows a level that is being played. With none, all is quiet.
    pub(crate) fn follow(
        &mut self,
        world: Option<&World>,
        content: &Content,
        mixer: &mut Mixer<SoundSource>,
        random: &mut impl Rng,
    ) {
        let Some(world) = world else { return mixer.update_ambience(&[]) };
        if !std::ptr::eq(self.level.as_ptr(), Arc::as_ptr(&world.level)) {
            mixer.update_ambience(&[]);
            *self = Self::of(world, content, random);
        }
        let has_moved_on = std::mem::replace(&mut self.level_time, world.time) != world.time;
        for (source, wait) in self.sources.iter_mut().zip(&mut self.waits) {
            let Some((range, left)) = wait else { continue };
            *left = left.saturating_sub(has_moved_on.into());
            source.is_due = *left == 0;
            if source.is_due {
                *left = random.random_range(range.clone());
            }
        }
        mixer.update_ambience(&self.sources);
    }

    fn of(world: &World, content: &Content, random: &mut impl Rng) -> Self {
        let mut found =
            Self { level: Arc::downgrade(&world.level), level_time: world.time, ..Self::default() };
        let mut clips: HashMap<i16, Option<Clip>> = HashMap::new();
        for thing in world.ambient_things() {
            let sound = content.ambient_sounds().placed_by(thing.kind);
            let clip = clips.entry(thing.kind).or_insert_with(|| {
                if sound.is_none() {
                    log::warn!(
                        "{}: SNDINFO has no sound for things of type {}",
                        world.level.map.name,
                        thing.kind
                    );
                }
                decode_clip(content.resources().lump(sound?.lump)?)
            });
            let Some((sound, clip)) = sound.zip(clip.clone()) else { continue };
            let mut source = AmbientSource::new(clip, position(thing.position));
            (source.attenuation, source.volume, source.loops) =
                (sound.attenuation, sound.volume, sound.wait.is_none());
            found.sources.push(source);
            found.waits.push(sound.wait.clone().map(|range| (range.clone(), random.random_range(range))));
        }
        found
    }
}
