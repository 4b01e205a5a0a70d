//! Masked mid textures: the grates, fences and windows in the opening of a two-sided line.

use smelt_units::{Fixed, SegId};
use smelt_wad::LineFlags;

use super::camera::Camera;
use super::draw_segs::{DrawSeg, DrawSegs};
use super::edge::{Band, Gap, Run};
use super::light::{Light, Lighting};
use super::perspective::Perspective;
use super::sector::{DrawnSector, DrawnSide};
use crate::world::atlas::{Atlas, AtlasPicture};
use crate::world::records::{Blend, Holes, Phase, Records, WallFill};

/// A masked mid texture over one run of columns. It does not tile vertically.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MidTexture {
    perspective: Perspective,
    picture: AtlasPicture,
    wall: WallFill,
    extent: Gap,
    light: Light,
}

impl MidTexture {
    #[doc(alias = "R_RenderMaskedSegRange")]
    pub(crate) fn new(
        camera: &Camera,
        atlas: &mut Atlas,
        seg: SegId,
        side: &DrawnSide,
        perspective: &Perspective,
    ) -> Option<Self> {
        let (world, seg, mut texture) = (camera.world, &camera.segs[seg], side.middle?);
        if !world.compat.still_masked_textures {
            texture = texture.animated(camera);
        }
        let picture = texture.picture(atlas);
        let height = Fixed::from_int(picture.height);
        // It is pegged to the real floor or ceiling, and ignores Boom's fake ones.
        let ([floor, ceiling], [back_floor, back_ceiling]) =
            (camera.heights(seg.front), camera.heights(seg.back?));
        let is_lower_unpegged = side.flags.contains(LineFlags::LOWER_UNPEGGED);
        let top = if is_lower_unpegged { floor.max(back_floor) + height } else { ceiling.min(back_ceiling) };
        let top = top + side.offset.y - camera.z;
        let table = world.level.specials.translucency(seg.line);
        let blend = table.map_or(Blend::Opaque, |table| atlas.translucency(table));
        let perspective = perspective.unrounded();
        let Lighting { light, tint } = DrawnSector::front(camera, seg.front).lighting(camera, seg.contrast);
        Some(Self {
            perspective,
            picture,
            wall: WallFill {
                centre_row: top,
                rows: [0, picture.height - 1],
                height: picture.height,
                holes: Holes::Uncovered,
                tint,
                blend,
            },
            extent: Gap { top: perspective.top_edge(top), bottom: perspective.top_edge(top - height) },
            light,
        })
    }
}

/// The masked mid textures in view, and which of their columns are still to be drawn.
#[derive(Debug, Default)]
pub(crate) struct MidTextures {
    /// Each with the index of its first column in `waiting`.
    list: Vec<(MidTexture, usize)>,
    waiting: Vec<bool>,
    bands: Vec<Band>,
}

impl MidTextures {
    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.waiting.clear();
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Returns its index, for [`DrawSeg::mid_texture`].
    pub(crate) fn add(&mut self, mid_texture: MidTexture) -> usize {
        self.list.push((mid_texture, self.waiting.len()));
        self.waiting.extend(mid_texture.perspective.run.columns().map(|_| true));
        self.list.len() - 1
    }

    /// Draws the drawseg's masked mid texture, if it has one, in those of `columns` where it is not drawn yet.
    pub(crate) fn draw(
        &mut self,
        camera: &Camera,
        records: &mut Records,
        draw_segs: &DrawSegs,
        draw_seg: &DrawSeg,
        columns: Run,
    ) {
        let Some((mid_texture, first)) = draw_seg.mid_texture.map(|index| &self.list[index]) else { return };
        self.bands.clear();
        columns.within(draw_seg.run).split(|run| {
            let waiting = &mut self.waiting[first + (run.start - draw_seg.run.start) as usize..];
            let is_waiting = waiting[0];
            let alike = waiting[..run.columns().len()].iter().take_while(|&&next| next == is_waiting).count();
            waiting[..alike].fill(false);
            run.end = run.start + alike as i32;
            for opening in if is_waiting { draw_segs.beyond(draw_seg, *run) } else { &[] } {
                opening.run.within(*run).split(|part| {
                    let gap = part.clip(mid_texture.extent, opening.gap);
                    Band::append(&mut self.bands, *part, gap);
                });
            }
        });
        records.add_wall(Phase::Masked, &self.bands, &mid_texture.wall, |x| {
            mid_texture
                .perspective
                .column(camera, x, mid_texture.light, |column| mid_texture.picture.column(column))
        });
    }
}
