//! Walks the BSP tree from near to far, and draws the walls and planes that show.

use smelt_units::{Angle, BoundingBox, Point, SegId, SubsectorId};
use smelt_wad::Child;

use super::camera::Camera;
use super::edge::{Band, Run};
use super::fences::Fence;
use super::light::Light;
use super::occluders::{Occluder, Silhouette};
use super::perspective::Perspective;
use super::space::{Face, Space};
use super::wall::{Passage, Tier, Wall};
use super::{Scene, Sketch, planes};
use crate::world::records::{self, Blend, Stage};

/// A seg that faces the eye, with what lies on each side.
struct Boundary<'a> {
    id: SegId,
    front: &'a Space,
    back: Option<Space>,
    face: Face,
}

impl Scene {
    /// The loader bounds the tree's depth.
    #[doc(alias = "R_RenderBSPNode")]
    pub(super) fn walk(&mut self, camera: &Camera, sketch: &mut Sketch, mut child: Child) {
        loop {
            let node = match child {
                Child::Node(id) => &camera.segs.branches[id],
                Child::Subsector(id) => return self.visit_subsector(camera, sketch, id),
            };
            let near = node.partition.side_of_partition(camera.position) as usize;
            self.walk(camera, sketch, node.children[near]);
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
        // From the box's very edge, rounding can open the corners past half a turn.
        left - right >= Angle::DEG_180
            || camera.columns_between(left, right).is_some_and(|columns| self.openings.any_within(columns))
    }

    #[inline(never)]
    fn visit_subsector(&mut self, camera: &Camera, sketch: &mut Sketch, id: SubsectorId) {
        let subsector = &camera.world.level.map.subsectors[id];
        let front = Space::front(camera, subsector.sector);
        self.sprites.add_sector(camera, sketch.atlas, subsector.sector, &front);
        for seg in subsector.seg_ids() {
            self.visit_seg(camera, sketch, seg, &front);
        }
    }

    #[doc(alias = "R_AddLine")]
    fn visit_seg(&mut self, camera: &Camera, sketch: &mut Sketch, id: SegId, front: &Space) {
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
        let back = seg.back.map(|sector| Space::back(camera, sector));
        let mut face = Face::of(camera, seg);
        if self.marks_missing_textures {
            face.mark_missing(camera, seg, front, back.as_ref());
        }
        let boundary = Boundary { id, front, back, face };
        let passage = Passage::between(front, back.as_ref(), &boundary.face);
        if passage == Passage::Unseen {
            return;
        }
        self.seen_lines.push(seg.line);
        let wall = Wall::new(camera, front, back.as_ref(), &boundary.face);
        while let Some(run) = next {
            let room_height = front.ceiling.height - front.floor.height;
            let perspective = Perspective::new(camera, seg, run, room_height, boundary.face.offset.x);
            self.openings.cut(run, &wall.outline(&perspective), passage == Passage::Closed, &mut self.pieces);

            let light = camera.light(front.light, seg.contrast);
            planes::draw(camera, sketch, front, &front.ceiling, &self.pieces.ceiling);
            planes::draw(camera, sketch, front, &front.floor, &self.pieces.floor);
            draw_tier(camera, sketch, wall.upper, &perspective, light, &self.pieces.upper);
            draw_tier(camera, sketch, wall.lower, &perspective, light, &self.pieces.lower);
            self.add_occluder(camera, sketch, &boundary, passage, &perspective);
            next = self.openings.next_run(Run::new(run.end, columns.end));
        }
    }

    fn add_occluder(
        &mut self,
        camera: &Camera,
        sketch: &mut Sketch,
        boundary: &Boundary,
        passage: Passage,
        perspective: &Perspective,
    ) {
        let (mut silhouette, mut fence) = (Silhouette::SOLID, None);
        if let (Some(back), Passage::Open) = (&boundary.back, passage) {
            silhouette = Silhouette::between(boundary.front, back, camera.z);
            if self.pieces.closed_any {
                silhouette = silhouette
                    .or(Silhouette { floor: Some(back.floor.height), ceiling: Some(back.ceiling.height) });
            }
            if let Some(masked) = Fence::new(camera, sketch.atlas, boundary.id, &boundary.face, perspective) {
                silhouette = silhouette.or(Silhouette::SOLID);
                fence = Some(self.fences.add(masked));
            }
        }
        if silhouette != Silhouette::NONE {
            let Perspective { run, end_scales, .. } = *perspective;
            let beyond = self.occluders.keep(&self.pieces.beyond);
            self.occluders.add(Occluder { run, seg: boundary.id, end_scales, silhouette, fence, beyond });
        }
    }
}

fn draw_tier(
    camera: &Camera,
    sketch: &mut Sketch,
    tier: Option<Tier>,
    perspective: &Perspective,
    light: Light,
    bands: &[Band],
) {
    let (Some(tier), [_, ..]) = (tier, bands) else { return };
    let picture = tier.texture.animated(camera).picture(sketch.atlas);
    let rows = if camera.lens.keeps_stray_texels() { records::Wall::ANY_ROW } else { tier.rows() };
    let wall = records::Wall {
        centre_row: tier.anchor,
        rows,
        height: picture.height,
        has_holes: false,
        blend: Blend::Opaque,
    };
    sketch.records.add_wall(Stage::Solid, bands, &wall, |x| {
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
