//! Which lump shows each frame of each sprite from each direction.

use std::collections::HashMap;

use smelt_units::Angle;

use crate::{LumpId, Namespace, Resources};

/// Frames are lettered from `A` to `]`.
const FRAMES: u8 = 29;
/// Doom has eight directions. Later ports allow one more between each two.
const DIRECTIONS: usize = 16;

/// The sprite lumps of all files, sorted by what their names say: `TROOA2A8` is frame A of `TROO` from
/// direction 2, and mirrored from direction 8.
#[derive(Clone, Debug, Default)]
pub struct Sprites {
    frames: HashMap<([u8; 4], u8), SpriteFrame>,
}

/// One frame of a sprite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpriteFrame {
    /// Whether it looks different from different directions.
    pub rotates: bool,
    /// From the front, then round anticlockwise. With eight directions, each is here twice.
    pub views: [SpriteView; DIRECTIONS],
}

/// A frame from one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteView {
    /// The picture.
    pub lump: LumpId,
    /// Whether to mirror it.
    pub flipped: bool,
}

impl Sprites {
    /// Sorts the sprite lumps. A later file replaces single directions of an earlier one's frame.
    #[doc(alias = "R_InitSpriteDefs")]
    pub fn load(resources: &Resources) -> Self {
        let mut drafts = HashMap::<_, Draft>::new();
        for lump in resources.lumps_in(Namespace::Sprites).rev() {
            let [a, b, c, d, frame, direction, mirror_frame, mirror_direction] = lump.name().padded();
            for (frame, direction, flipped) in
                [(frame, direction, false), (mirror_frame, mirror_direction, true)]
            {
                match (frame.wrapping_sub(b'A'), char::from(direction).to_digit(DIRECTIONS as u32 + 1)) {
                    (frame @ ..FRAMES, Some(direction)) => {
                        let draft = drafts.entry(([a, b, c, d], frame)).or_default();
                        draft.offer(direction as usize, SpriteView { lump: lump.id(), flipped });
                    }
                    _ if flipped && frame == 0 => {}
                    _ => log::warn!("{}", lump.error("its name is not that of a sprite frame")),
                }
            }
        }
        Self { frames: drafts.into_iter().filter_map(|(key, draft)| Some((key, draft.finish()?))).collect() }
    }

    /// A frame, counted from 0, of the sprite with this four-letter name.
    pub fn frame(&self, sprite: impl AsRef<[u8]>, frame: usize) -> Option<&SpriteFrame> {
        let sprite = sprite.as_ref().first_chunk::<4>()?.map(|letter| letter.to_ascii_uppercase());
        self.frames.get(&(sprite, frame.try_into().ok()?))
    }
}

impl SpriteFrame {
    /// The view for a line of sight whose angle, less the thing's own, is `relative`.
    pub fn view(&self, relative: Angle) -> SpriteView {
        self.views[self.direction(relative)]
    }

    /// The position of that view in [`Self::views`].
    pub fn direction(&self, relative: Angle) -> usize {
        let has_sixteen = self.views[0].lump != self.views[1].lump;
        let half_step = Angle(Angle::DEG_45.0 / if has_sixteen { 4 } else { 2 });
        ((relative + Angle::DEG_180 + half_step).0 >> 28) as usize
    }
}

#[derive(Default)]
struct Draft {
    rotates: bool,
    views: [Option<SpriteView>; DIRECTIONS],
}

impl Draft {
    /// Direction 0 is all of 1 to 8, and 9 to 16 lie between those. The first offer for each stands.
    fn offer(&mut self, direction: usize, view: SpriteView) {
        let slots = match direction {
            0 => 0..DIRECTIONS,
            1..=8 => 2 * direction - 2..2 * direction - 1,
            _ => 2 * direction - 17..2 * direction - 16,
        };
        for slot in slots.step_by(2) {
            if self.views[slot].is_none() {
                self.views[slot] = Some(view);
                self.rotates = direction != 0;
            }
        }
    }

    /// A direction with no lump borrows its partner's, or failing that any other.
    fn finish(self) -> Option<SpriteFrame> {
        let any = self.views.iter().find_map(|&view| view)?;
        let view = |slot: usize| self.views[slot].or(self.views[slot ^ 1]).filter(|_| self.rotates);
        Some(SpriteFrame {
            rotates: self.rotates,
            views: std::array::from_fn(|slot| view(slot).unwrap_or(any)),
        })
    }
}
