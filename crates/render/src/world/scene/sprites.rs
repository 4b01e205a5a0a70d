//! Places things on the screen.

use std::cmp::Reverse;
use std::ops::Range;

use smelt_defs::{StateId, ThingFlags, ThingType};
use smelt_sim::Thing;
use smelt_sim::specials::Translucency;
use smelt_units::{Fixed, IdVec, Point, SectorId};

use super::camera::Camera;
use super::edge::{ROW, Run};
use super::light::Lighting;
use super::sector::DrawnSector;
use crate::world::atlas::{Atlas, AtlasPicture, SpriteColors};
use crate::world::records::{Blend, Fill, SpriteFill};

/// Things nearer than this are not drawn.
const NEAREST: Fixed = Fixed::from_int(4);

/// Where a picture goes, before any wall clips it. The weapon is placed the same way as a thing.
#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub(crate) picture: AtlasPicture,
    pub(crate) flipped: bool,
    /// It may start or end off the screen.
    pub(crate) columns: Range<i64>,
    /// Its top, in fixed-point rows.
    pub(crate) top: i64,
    /// The height of a texel, in pixels.
    pub(crate) scale: Fixed,
    /// The picture's row that is level with the eye.
    pub(crate) centre_row: Fixed,
    /// How many texels each pixel steps over, across and down.
    pub(crate) step: Point,
}

impl Placement {
    pub(crate) fn run(&self, camera: &Camera) -> Run {
        let clamped = |column: i64| column.clamp(0, camera.projection.columns.end.into()) as i32;
        Run::new(clamped(self.columns.start), clamped(self.columns.end))
    }

    pub(crate) fn rows(&self, camera: &Camera) -> Range<i64> {
        let bottom = self.top + i64::from(self.scale.0) * i64::from(self.picture.height);
        let row =
            |height: i64| ((height + ROW - 1) >> 16).clamp(0, camera.projection.viewport.view_height.into());
        row(self.top)..row(bottom)
    }

    pub(crate) fn fill(&self, light: u8, blend: Blend) -> Fill {
        let Self { picture, mut step, .. } = *self;
        let mut first = Fixed::ZERO;
        if self.flipped {
            (first, step.x) = (Fixed::from_int(picture.width) - Fixed::EPSILON, -step.x);
        }
        let origin = Point::new(first - step.x * self.columns.start as i32, self.centre_row);
        let size = [picture.width, picture.height];
        SpriteFill { address: picture.address, light, size, origin, step, blend }.into()
    }
}

/// A thing that is on the screen, unless walls hide it.
#[derive(Clone, Debug)]
#[doc(alias = "vissprite_t")]
pub(crate) struct VisSprite {
    pub(crate) run: Run,
    pub(crate) rows: Range<i64>,
    pub(crate) scale: Fixed,
    pub(crate) position: Point,
    /// The heights of its feet and of the top of its picture.
    pub(crate) heights: Range<Fixed>,
    pub(crate) fill: Fill,
}

/// The sprites of the sectors that the walk has reached.
#[derive(Debug, Default)]
pub(crate) struct VisSprites {
    list: Vec<VisSprite>,
    /// The sort keys: each sprite's scale, when its thing last moved, and its index in `list`. The second breaks
    /// ties as the order of Doom's sector lists does.
    order: Vec<(Fixed, Reverse<u32>, u32)>,
    reached: IdVec<SectorId, bool>,
}

impl VisSprites {
    pub(crate) fn reset(&mut self, sector_count: usize) {
        self.list.clear();
        self.order.clear();
        self.reached.resize(sector_count, false);
        self.reached.fill(false);
    }

    #[doc(alias = "R_AddSprites")]
    pub(crate) fn add_sector(
        &mut self,
        camera: &Camera,
        atlas: &mut Atlas,
        sector: SectorId,
        drawn: &DrawnSector,
    ) {
        if std::mem::replace(&mut self.reached[sector], true) {
            return;
        }
        let world = camera.world;
        let light = if world.compat.sprites_ignore_light_transfers {
            world.sectors[sector].light
        } else {
            drawn.floor.surface.light.midpoint(drawn.ceiling.surface.light)
        };
        let light = camera.lighting(light, drawn.floor.surface.tint, 0);
        let fake_heights = drawn.control.map(|control| camera.heights(control));
        let own_body = world.body(camera.view.player);
        let figures = camera.figures.iter().filter(|figure| figure.sector == sector);
        for thing in world.things_in(sector).filter(|&thing| !std::ptr::eq(thing, own_body)).chain(figures) {
            if let Some(sprite) = project(camera, atlas, thing, light, fake_heights) {
                self.order.push((sprite.scale, Reverse(thing.arrival), self.list.len() as u32));
                self.list.push(sprite);
            }
        }
    }

    pub(crate) fn far_to_near(&mut self) -> impl Iterator<Item = &VisSprite> {
        self.order.sort_unstable();
        self.order.iter().map(|&(.., index)| &self.list[index as usize])
    }
}

/// `fake_heights` are the fake floor and ceiling of the thing's sector.
#[doc(alias = "R_ProjectSprite")]
fn project(
    camera: &Camera,
    atlas: &mut Atlas,
    thing: &Thing,
    lighting: Lighting,
    fake_heights: Option<[Fixed; 2]>,
) -> Option<VisSprite> {
    let position = camera.between(thing.previous_position, thing.position);
    let (offset, facing) = (position - camera.position, camera.facing);
    let depth = offset.x * facing.x + offset.y * facing.y;
    if depth < NEAREST {
        return None;
    }
    let state = &camera.world.defs().states[thing.state];
    let seen_from = || camera.projection.trig.direction(camera.position, position) - thing.angle;
    let (picture, flipped) =
        atlas.sprite(camera.world.defs(), thing.state, seen_from, colors(camera, thing))?;

    let [across, down] = camera.projection.focal_length.map(Fixed::from_int);
    let width_scale = across / depth;
    let anchor = if flipped { picture.width - picture.left_offset } else { picture.left_offset };
    let left = offset.x * facing.y - offset.y * facing.x - Fixed::from_int(anchor);
    let column =
        |sideways: Fixed| i64::from(camera.projection.centre[0]) * ROW + wide_product(sideways, width_scale);
    let columns = column(left) >> 16..(column(left + Fixed::from_int(picture.width)) + ROW / 2) >> 16;
    if columns.end <= 0 || columns.start >= camera.projection.columns.end.into() {
        return None;
    }

    let z = thing.previous_z.lerp(thing.z, camera.view.fraction);
    let heights = z..z + Fixed::from_int(picture.top_offset);
    let (scale, centre_row) = (down / depth, heights.end - camera.z);
    let top = i64::from(camera.horizon) * ROW - wide_product(centre_row, scale);
    let step = Point::new(Fixed::ONE / width_scale, Fixed::ONE / scale);
    let placement = Placement { picture, flipped, columns, top, scale, centre_row, step };
    let (run, mut rows) = (placement.run(camera), placement.rows(camera));
    if let Some(fake_heights) = fake_heights {
        rows = clip_to_fake_heights(camera, fake_heights, &heights, scale, rows)?;
    }
    let Lighting { light, tint } = camera.lighting_of(state, lighting);
    let blend = blend(camera, atlas, thing.state, thing.flags);
    let fill =
        placement.fill(light.row(width_scale.0, camera.projection.focal_length[0]), blend).tinted(tint);
    (!run.is_empty()).then_some(VisSprite { run, rows, scale, position, heights, fill })
}

/// A type's own translation comes first, then a mod's for a player's colours, then Doom's.
fn colors(camera: &Camera, thing: &Thing) -> SpriteColors {
    let player = thing.flags.translation();
    let of_mod = camera.assets().specials.player_translations.as_ref();
    let of_player =
        of_mod.filter(|_| player != 0 || thing.kind == ThingType::PLAYER).map(|names| names[player as usize]);
    match camera.world.defs().id24.things[thing.kind].translation.or(of_player) {
        Some(name) => SpriteColors::Translation(name),
        None => SpriteColors::Player(player),
    }
}

pub(crate) fn blend(camera: &Camera, atlas: &mut Atlas, state: StateId, flags: ThingFlags) -> Blend {
    if flags.contains(ThingFlags::SHADOW) {
        Blend::Fuzz
    } else if let Some(&table) = camera.world.defs().id24.tranmaps.get(&state) {
        atlas.translucency(Translucency::Lump(table))
    } else if flags.contains(ThingFlags::TRANSLUCENT) && flags.translation() == 0 {
        atlas.translucency(Translucency::Default)
    } else {
        Blend::Opaque
    }
}

/// Clips a sprite to the eye's side of a fake floor and ceiling. `None` if it is wholly on the other side.
fn clip_to_fake_heights(
    camera: &Camera,
    [floor, ceiling]: [Fixed; 2],
    heights: &Range<Fixed>,
    scale: Fixed,
    mut rows: Range<i64>,
) -> Option<Range<i64>> {
    let (eye, own) = (camera.z, camera.fake_heights);
    let (under, above) = (own.is_some_and(|own| eye < own.floor), own.is_some_and(|own| eye > own.ceiling));
    let beyond_floor = if under { heights.start >= floor } else { heights.end < floor };
    let beyond_ceiling =
        if above { heights.end < ceiling && eye >= ceiling } else { heights.start >= ceiling };
    if beyond_floor || beyond_ceiling {
        return None;
    }
    let mut cut = |height: Fixed, keep_above: bool| {
        let row = (i64::from(camera.horizon) * ROW - wide_product(height - eye, scale)) >> 16;
        match keep_above {
            _ if !(0..camera.projection.viewport.view_height.into()).contains(&row) => {}
            true => rows.end = rows.end.min(row),
            false => rows.start = rows.start.max(row + 1),
        }
    };
    if floor > heights.start && (floor <= eye || own.is_some()) {
        cut(floor, floor <= eye || own.is_some_and(|own| eye > own.floor));
    }
    if ceiling < heights.end {
        cut(ceiling, own.is_some_and(|own| eye >= own.ceiling));
    }
    Some(rows)
}

/// A product that may be too large for a [`Fixed`], as a place on a large screen is.
pub(crate) fn wide_product(a: Fixed, b: Fixed) -> i64 {
    (i64::from(a.0) * i64::from(b.0)) >> 16
}
