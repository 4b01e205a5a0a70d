//! How loud a place sounds to each ear, by Doom's rules.

use crate::Frame;

/// A place on the map: east and north, in map units.
pub type Position = [f32; 2];

/// Within this distance a sound is at its full loudness, and beyond the other it is not heard.
const CLOSE: f32 = 200.0;
const OUT_OF_EARSHOT: f32 = 1200.0;
/// What is left of a distant sound in a boss's map.
const FAINTEST: f32 = 15.0 / 127.0;
/// How far to one side a sound can be: the far ear always gets some.
const STEREO_SWING: f32 = 0.75;

/// Who hears the sounds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Listener {
    /// Where they are.
    pub position: Position,
    /// The way they face, in radians anticlockwise from east.
    pub facing: f32,
    /// Whether no sound is too far to hear, as on every eighth map.
    pub hears_everything: bool,
}

impl Listener {
    /// The gain at each ear, or `None` if the place is too far. A sound with no place is in the head.
    ///
    /// The distance counts `attenuation` times over.
    #[doc(alias = "S_AdjustSoundParams")]
    pub(crate) fn gains(&self, source: Option<Position>, attenuation: f32) -> Option<Frame> {
        let [x, y] = source.unwrap_or(self.position);
        let (east, north) = (x - self.position[0], y - self.position[1]);
        // Doom's estimate, which makes earshot an octagon.
        let distance = (east.abs() + north.abs() - east.abs().min(north.abs()) / 2.0) * attenuation;
        let nearness = ((OUT_OF_EARSHOT - distance) / (OUT_OF_EARSHOT - CLOSE)).clamp(0.0, 1.0);
        let loudness = if self.hears_everything { FAINTEST + (1.0 - FAINTEST) * nearness } else { nearness };
        let leftward =
            if distance == 0.0 { 0.0 } else { STEREO_SWING * (north.atan2(east) - self.facing).sin() };
        (loudness > 0.0).then(|| [1.0 + leftward, 1.0 - leftward].map(|share| loudness * share / 2.0))
    }
}
