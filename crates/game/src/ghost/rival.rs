//! A ghost as something to race. It starts each map when the player does, and is never part of the game.

use std::collections::{BTreeMap, HashMap};

use smelt_defs::{MapId, StateId, ThingFlags};
use smelt_sim::{Thing, World};
use smelt_units::Fixed;

use super::{BRIGHT, Ghost, Pose};
use crate::Content;

/// A ghost that moves further than this in a tic has been teleported, and does not glide.
const LONGEST_STEP: Fixed = Fixed::from_int(96);

/// One player of a [`Ghost`].
#[derive(Clone, Debug)]
pub struct Rival {
    /// For each map, how the rival stood after each tic in it, and a state that looks so.
    maps: BTreeMap<MapId, Vec<(Pose, StateId)>>,
}

impl Ghost {
    /// A rival for each of its players.
    pub fn rivals(&self, content: &Content) -> Vec<Rival> {
        let states = content.definitions().states.entries();
        let looks: HashMap<_, _> =
            states.map(|(id, state)| ((state.sprite, u32::from(state.frame), state.bright), id)).collect();
        let rival = |player| {
            let mut maps = BTreeMap::<_, Vec<_>>::new();
            let poses = self.poses.iter().skip(player).step_by(self.players);
            // The file lacks the very first tic, so the second stands in for it.
            for &pose in poses.clone().take(1).chain(poses) {
                let look = looks.get(&(pose.sprite, pose.frame & !BRIGHT, pose.frame & BRIGHT != 0));
                maps.entry(pose.map)
                    .or_default()
                    .push((pose, look.copied().unwrap_or(StateId::PLAYER_SPAWN)));
            }
            Rival { maps }
        };
        (0..self.players).map(rival).collect()
    }
}

impl Rival {
    /// Whether it was ever in that map.
    pub fn visits(&self, map: MapId) -> bool {
        self.maps.contains_key(&map)
    }

    /// A translucent thing to draw where the rival was at this time of this map, unless it had left by then.
    pub fn figure(&self, world: &World) -> Option<Thing> {
        let (path, time) = (self.maps.get(&world.level.rules.map)?, world.time as usize);
        let (&(pose, state), &(before, _)) = (path.get(time)?, path.get(time.saturating_sub(1))?);
        let before =
            if (pose.position - before.position).rough_length() < LONGEST_STEP { before } else { pose };
        let mut figure = Thing::default();
        (figure.position, figure.z, figure.angle) = (pose.position, pose.z, pose.angle);
        (figure.previous_position, figure.previous_z) = (before.position, before.z);
        (figure.state, figure.flags) = (state, ThingFlags::TRANSLUCENT);
        figure.sector = world.level.sector_at(pose.position);
        Some(figure)
    }
}
