//! Walks the BSP tree from near to far, and draws the walls and planes that show.

use smelt_units::{Angle, BoundingBox, Point, SegId, SubsectorId};
use smelt_wad::Child;

use super::camera::Camera;
use super::draw_segs::{DrawSeg, Silhouette};
use super::edge::{Band, Run};
use super::light::Lighting;
use super::mid_textures::MidTexture;
use super::perspective::Perspective;
use super::sector::{DrawnSector, DrawnSide};
use super::wall::{SegClip, Tier, Wall};
use super::{Output, Scene, planes};
use crate::world::records::{Blend, Holes, Phase, WallFill};

/// A seg that faces the eye, with what lies on each side.
struct VisibleSeg<'a> {
    id: SegId,
    front: &'a DrawnSector,
    back: Option<DrawnSector>,
    side: DrawnSide,
}

impl Scene {
    /// With no `output` it only lists the lines that it sees. The recursion is safe, because the map's loader limits the tree's depth.
    #[doc(alias = "R_RenderBSPNode")]
    pub(super) fn walk(&mut self, camera: &Camera, output: &mut Option<&mut Output>, mut child: Child) {
        loop {
            let node = match child {
                Child::Node(id) => &camera.segs.nodes[id],
                Child::Subsector(id) => return self.visit_subsector(camera, output, id),
            };
            let near = node.partition.side_of_partition(camera.position) as usize;
            self.walk(camera, output, node.children[near]);
            if !self.may_show(camera, &node.bounds[1 - near]) {
                return;
            }
            child = node.children[1 - near];
        }
    }

    #[doc(alias = "R_CheckBBox")]
    fn may_show(&self, camera: &Camera, bounds: &BoundingBox) -> bool {
        let Some([left, right]) = outer_corners(bounds, camera.position) else { return true };
        let (left, right) = (camera.bearing(left), camera.bearing(right));
        // With the eye right on the box's edge, rounding can put the corners over 180 degrees apart.
        left - right >= Angle::DEG_180
            || camera.columns_between(left, right).is_some_and(|columns| self.openings.any_within(columns))
    }

    #[inline(never)]
    fn visit_subsector(&mut self, camera: &Camera, output: &mut Option<&mut Output>, id: SubsectorId) {
        let subsector = &camera.world.level.map.subsectors[id];
        let front = DrawnSector::front(camera, subsector.sector);
        if let Some(output) = output {
            self.sprites.add_sector(camera, output.atlas, subsector.sector, &front);
        }
        for seg in subsector.seg_ids() {
            self.visit_seg(camera, output, seg, &front);
        }
    }

    #[doc(alias = "R_AddLine")]
    fn visit_seg(
        &mut self,
        camera: &Camera,
        output: &mut Option<&mut Output>,
        id: SegId,
        front: &DrawnSector,
    ) {
        let seg = &camera.segs[id];
        let (left, right) = (camera.bearing(seg.from), camera.bearing(seg.to));
        if left - right >= Angle::DEG_180 {
            return;
        }
        let Some(columns) = camera.columns_between(left, right) else { return };
        let mut next = self.openings.next_run(columns);
        if next.is_none() {
            return;
        }
        let back = seg.back.map(|sector| DrawnSector::back(camera, sector));
        let mut side = DrawnSide::of(camera, seg);
        if self.marks_missing_textures {
            side.mark_missing(camera, seg, front, back.as_ref());
        }
        let visible = VisibleSeg { id, front, back, side };
        let clip = SegClip::between(front, back.as_ref(), &visible.side);
        if clip == SegClip::Invisible {
            return;
        }
        self.seen_lines.push(seg.line);
        let wall = Wall::new(camera, front, back.as_ref(), &visible.side);
        while let Some(run) = next {
            let room_height = front.ceiling.height - front.floor.height;
            let perspective = Perspective::new(camera, seg, run, room_height, visible.side.offset.x);
            self.openings.cut(run, &wall.outline(&perspective), clip == SegClip::Solid, &mut self.pieces);
            next = self.openings.next_run(Run::new(run.end, columns.end));

            let Some(output) = output else { continue };
            let light = front.lighting(camera, seg.contrast);
            planes::draw(camera, output, front, &front.ceiling, &self.pieces.ceiling);
            planes::draw(camera, output, front, &front.floor, &self.pieces.floor);
            draw_tier(camera, output, wall.upper, &perspective, light, &self.pieces.upper);
            draw_tier(camera, output, wall.lower, &perspective, light, &self.pieces.lower);
            self.add_draw_seg(camera, output, &visible, clip, &perspective);
        }
    }

    fn add_draw_seg(
        &mut self,
        camera: &Camera,
        output: &mut Output,
        visible: &VisibleSeg,
        clip: SegClip,
        perspective: &Perspective,
    ) {
        let (mut silhouette, mut mid_texture) = (Silhouette::SOLID, None);
        if let (Some(back), SegClip::SeeThrough) = (&visible.back, clip) {
            silhouette = Silhouette::between(visible.front, back, camera.z);
            if self.pieces.closed_any {
                silhouette = silhouette
                    .or(Silhouette { floor: Some(back.floor.height), ceiling: Some(back.ceiling.height) });
            }
            if let Some(masked) =
                MidTexture::new(camera, output.atlas, visible.id, &visible.side, perspective)
            {
                silhouette = silhouette.or(Silhouette::SOLID);
                mid_texture = Some(self.mid_textures.add(masked));
            }
        }
        if silhouette != Silhouette::NONE {
            let Perspective { run, end_scales, .. } = *perspective;
            let beyond = self.draw_segs.keep(&self.pieces.beyond);
            self.draw_segs.add(DrawSeg { run, seg: visible.id, end_scales, silhouette, mid_texture, beyond });
        }
    }
}

fn draw_tier(
    camera: &Camera,
    output: &mut Output,
    tier: Option<Tier>,
    perspective: &Perspective,
    Lighting { light, tint }: Lighting,
    bands: &[Band],
) {
    let (Some(tier), [_, ..]) = (tier, bands) else { return };
    let picture = tier.texture.animated(camera).picture(output.atlas);
    let rows = if camera.projection.keeps_stray_texels() { WallFill::ANY_ROW } else { tier.rows() };
    let wall = WallFill {
        centre_row: tier.anchor,
        rows,
        height: picture.height,
        holes: Holes::None,
        tint,
        blend: Blend::Opaque,
    };
    output.records.add_wall(Phase::Solid, bands, &wall, |x| {
        perspective.column(camera, x, light, |column| picture.column(column))
    });
}

/// The corners of a box that are furthest left and right as seen from `eye`, unless that is inside.
fn outer_corners(bounds: &BoundingBox, eye: Point) -> Option<[Point; 2]> {
    let BoundingBox { left: west, right: east, bottom: south, top: north } = *bounds;
    let [nw, ne, sw, se] =
        [(west, north), (east, north), (west, south), (east, south)].map(|(x, y)| Point::new(x, y));
    Some(match (eye.x <= west, eye.x >= east, eye.y >= north, eye.y <= south) {
        (true, _, true, _) => [ne, sw],
        (true, _, _, true) => [nw, se],
        (true, ..) => [nw, sw],
        (_, true, true, _) => [se, nw],
        (_, true, _, true) => [sw, ne],
        (_, true, ..) => [se, ne],
        (_, _, true, _) => [ne, nw],
        (_, _, _, true) => [sw, se],
        _ => return None,
    })
}
