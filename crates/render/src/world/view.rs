//! What to draw: whose eyes, at what moment, into how large a picture.

use smelt_sim::{Bob, PlayerId};
use smelt_units::{Angle, Fixed, Point, TextureId};

use super::scene::projection::Viewport;

/// The choices for one frame of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Whose eyes to look through.
    pub player: PlayerId,
    /// The level's sky. `None` is the texture named SKY1.
    pub sky: Option<TextureId>,
    /// How far to go from the tic before to the latest one, from 0 to 1.
    pub fraction: Fixed,
    /// The width and height of the frame. Where its [pixels](crate::pixel_aspect) are square, the picture
    /// is stretched by 1.2 to match Doom's tall ones.
    pub frame_size: [u32; 2],
    /// How many rows from the top the view fills. The rest are left alone, for a status bar.
    pub view_height: u32,
    /// Turning that the player has asked for since the latest tic.
    pub extra_yaw: Angle,
    /// How far up the player looks, in radians.
    pub pitch: f32,
    /// Whether the pitch counts. The sky is then stretched, so that its top never shows.
    pub free_look: bool,
    /// The degrees across a 4:3 frame, from 40 to 140. A wider frame sees more.
    pub field_of_view: f32,
    /// Whether every animated flat ripples, and not only those that the game's files say should.
    pub swirl_all: bool,
}

impl View {
    /// The furthest that free look goes up or down, in radians: 32 degrees.
    pub const MAX_PITCH: f32 = 0.5585;

    /// The original's view of the latest tic, filling a frame of that size.
    pub fn new(player: PlayerId, width: u32, height: u32) -> Self {
        Self {
            player,
            sky: None,
            fraction: Fixed::ONE,
            frame_size: [width, height],
            view_height: height,
            extra_yaw: Angle::ZERO,
            pitch: 0.0,
            free_look: false,
            field_of_view: 90.0,
            swirl_all: false,
        }
    }

    /// The size is clamped as [`Frame::new`](crate::Frame::new) clamps it.
    pub(super) fn viewport(&self, largest_side: u32) -> Viewport {
        let frame_size = self.frame_size.map(|side| side.clamp(1, largest_side));
        let field_of_view = self.field_of_view.clamp(40.0, 140.0);
        Viewport { frame_size, view_height: self.view_height.clamp(1, frame_size[1]), field_of_view }
    }
}

/// How much of the game's bobbing shows. It changes only the picture, so demos stay in sync.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bobbing {
    /// The view's share, from 0 to 1.
    pub view: Fixed,
    /// The weapon's share.
    pub weapon: Fixed,
    /// Whether the weapon fires from the middle. Doom's fires from wherever it had swung to.
    pub centres_weapon: bool,
}

impl Default for Bobbing {
    fn default() -> Self {
        Self { view: Fixed::ONE, weapon: Fixed::ONE, centres_weapon: false }
    }
}

impl Bobbing {
    /// The height to draw from, of eyes that are at `view_z` with that much of it due to bobbing.
    pub(super) fn view_z(self, view_z: Fixed, bob: Bob) -> Fixed {
        view_z - bob.view * (Fixed::ONE - self.view)
    }

    /// The same for the weapon's offset.
    pub(super) fn weapon_offset(self, offset: Point, bob: Bob) -> Point {
        let shown = if self.centres_weapon && bob.is_firing { Fixed::ZERO } else { self.weapon };
        offset - bob.weapon * (Fixed::ONE - shown)
    }
}
