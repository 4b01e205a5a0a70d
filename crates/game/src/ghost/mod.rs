//! dsda-doom's ghost files: where each player stood, and how they looked, as each tic began.

mod rival;

use smelt_defs::{MapId, SpriteId};
use smelt_sim::PlayerId;
use smelt_units::{Angle, Fixed, Point};
use smelt_wad::printable;

pub use self::rival::Rival;
use crate::run::Run;
use crate::{DemoError, Screen};

const VERSION: u32 = 2;
/// Hexen has this many.
const MOST_PLAYERS: u32 = 8;
const WORDS_PER_POSE: usize = 9;
/// Set in a frame's number if it is drawn at full brightness.
const BRIGHT: u32 = 0x8000;

/// The path that a game's players took.
#[derive(Clone, Debug, PartialEq)]
pub struct Ghost {
    players: usize,
    /// Each tic's players in turn. There are none for the first tic, or between levels.
    poses: Vec<Pose>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pose {
    position: Point,
    z: Fixed,
    angle: Angle,
    sprite: SpriteId,
    frame: u32,
    map: MapId,
    tic: u32,
}

impl Ghost {
    /// Reads a ghost file. One that is cut short has the tics that are whole. `name` is for messages.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, DemoError> {
        let words: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let (players, rest) = match words.as_slice() {
            [1, rest @ ..] => (1, rest),
            [VERSION, players @ 1..=MOST_PLAYERS, rest @ ..] => (*players as usize, rest),
            _ => {
                let cause = "it is not a ghost file of version 1 or 2".to_owned();
                return Err(DemoError::Unreadable { name: printable(name), cause });
            }
        };
        Ok(Self { players, poses: rest.as_chunks().0.iter().map(Pose::from_words).collect() })
    }

    /// The whole file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let words = [VERSION, self.players as u32]
            .into_iter()
            .chain(self.poses.iter().flat_map(|pose| pose.to_words()));
        words.flat_map(u32::to_le_bytes).collect()
    }

    pub(crate) fn new(run: &Run) -> Self {
        Self { players: run.setup().player_count(), poses: Vec::new() }
    }

    /// Notes where the players stand as the tic after `tics` others begins, unless that is known already.
    pub(crate) fn follow(&mut self, run: &Run, tics: u32) {
        let is_new = tics > self.poses.last().map_or(0, |pose| pose.tic);
        if is_new && matches!(run.screen(), Screen::Level(_)) {
            self.poses.extend(run.world().player_ids().map(|player| Pose::of(run, player, tics)));
        }
    }

    /// Forgets all but the first `tics`.
    pub(crate) fn truncate(&mut self, tics: u32) {
        self.poses.truncate(self.poses.partition_point(|pose| pose.tic < tics));
    }
}

impl Pose {
    fn of(run: &Run, player: PlayerId, tic: u32) -> Self {
        let body = run.world().body(player);
        let state = &run.world().defs().states[body.state];
        let frame = u32::from(state.frame) | if state.bright { BRIGHT } else { 0 };
        Self {
            position: body.position,
            z: body.z,
            angle: body.angle,
            sprite: state.sprite,
            frame,
            map: run.map(),
            tic,
        }
    }

    fn from_words(&[x, y, z, angle, sprite, frame, map, episode, tic]: &[u32; WORDS_PER_POSE]) -> Self {
        let [x, y, z] = [x, y, z].map(|word| Fixed(word.cast_signed()));
        let map = MapId::new(episode as u8, map as u8);
        Self { position: Point::new(x, y), z, angle: Angle(angle), sprite: SpriteId(sprite), frame, map, tic }
    }

    fn to_words(self) -> [u32; WORDS_PER_POSE] {
        let [x, y, z] = [self.position.x, self.position.y, self.z].map(|length| length.0.cast_unsigned());
        [
            x,
            y,
            z,
            self.angle.0,
            self.sprite.0,
            self.frame,
            self.map.map.into(),
            self.map.episode.into(),
            self.tic,
        ]
    }
}
