//! Textures that hang in the opening of a two-sided line: fences, grates, windows.

use smelt_units::{Fixed, SegId};
use smelt_wad::LineFlags;

use super::camera::Camera;
use super::edge::{Band, Gap, Run};
use super::light::Light;
use super::occluders::{Occluder, Occluders};
use super::perspective::Perspective;
use super::space::{Face, Space};
use crate::world::atlas::{Atlas, Stored};
use crate::world::records::{Blend, Records, Stage, Wall};

/// One run of a masked texture. It is drawn once, top to bottom, and does not repeat.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fence {
    perspective: Perspective,
    picture: Stored,
    wall: Wall,
    extent: Gap,
    light: Light,
}

impl Fence {
    #[doc(alias = "R_RenderMaskedSegRange")]
    pub(crate) fn new(
        camera: &Camera,
        atlas: &mut Atlas,
        seg: SegId,
        face: &Face,
        perspective: &Perspective,
    ) -> Option<Self> {
        let (world, seg, mut texture) = (camera.world, &camera.segs[seg], face.middle?);
        if !world.compat.still_masked_textures {
            texture = texture.animated(camera);
        }
        let picture = texture.picture(atlas);
        let height = Fixed::from_int(picture.height);
        // It hangs from the real floor or ceiling, even in deep water.
        let ([floor, ceiling], [back_floor, back_ceiling]) =
            (camera.heights(seg.front), camera.heights(seg.back?));
        let stands = face.flags.contains(LineFlags::LOWER_UNPEGGED);
        let top = if stands { floor.max(back_floor) + height } else { ceiling.min(back_ceiling) };
        let top = top + face.offset.y - camera.z;
        let table = world.level.specials.translucency(seg.line);
        let blend = table.map_or(Blend::Opaque, |table| atlas.translucency(table));
        let perspective = perspective.unrounded();
        Some(Self {
            perspective,
            picture,
            wall: Wall {
                centre_row: top,
                rows: [0, picture.height - 1],
                height: picture.height,
                has_holes: true,
                blend,
            },
            extent: Gap { top: perspective.top_edge(top), bottom: perspective.top_edge(top - height) },
            light: camera.light(Space::front(camera, seg.front).light, seg.contrast),
        })
    }
}

/// The fences in view, and which of their columns are still to be drawn.
#[derive(Debug, Default)]
pub(crate) struct Fences {
    /// Each with the position of its first column in `waiting`.
    list: Vec<(Fence, usize)>,
    waiting: Vec<bool>,
    bands: Vec<Band>,
}

impl Fences {
    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.waiting.clear();
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Returns its position, for [`Occluder::fence`].
    pub(crate) fn add(&mut self, fence: Fence) -> usize {
        self.list.push((fence, self.waiting.len()));
        self.waiting.extend(fence.perspective.run.columns().map(|_| true));
        self.list.len() - 1
    }

    /// Draws those of `columns` that are still waiting, of the occluder's fence if it has one.
    pub(crate) fn draw(
        &mut self,
        camera: &Camera,
        records: &mut Records,
        occluders: &Occluders,
        occluder: &Occluder,
        columns: Run,
    ) {
        let Some((fence, first)) = occluder.fence.map(|index| &self.list[index]) else { return };
        self.bands.clear();
        columns.within(occluder.run).split(|run| {
            let waiting = &mut self.waiting[first + (run.start - occluder.run.start) as usize..];
            let is_waiting = waiting[0];
            let alike = waiting[..run.columns().len()].iter().take_while(|&&next| next == is_waiting).count();
            waiting[..alike].fill(false);
            run.end = run.start + alike as i32;
            for opening in if is_waiting { occluders.beyond(occluder, *run) } else { &[] } {
                opening.run.within(*run).split(|part| {
                    let gap = part.clip(fence.extent, opening.gap);
                    Band::append(&mut self.bands, *part, gap);
                });
            }
        });
        records.add_wall(Stage::Masked, &self.bands, &fence.wall, |x| {
            fence.perspective.column(camera, x, fence.light, |column| fence.picture.column(column))
        });
    }
}
