//! Floors, ceilings and the sky.
//!
//! A pixel of a plane depends only on the plane and on where the pixel is, so planes are not gathered
//! into the original's visplanes: each wall draws the piece of floor and ceiling in front of it.

use smelt_units::{Angle, Fixed, Point};

use super::Output;
use super::camera::Camera;
use super::edge::Band;
use super::light::Light;
use super::sector::{DrawnSector, Plane};
use crate::world::records::{Blend, FlatFill, Phase, WallColumn, WallFill};

/// A turn is 1,024 columns of the sky.
const SKY_COLUMN_SHIFT: u32 = 22;
/// The row of the sky at the horizon.
const SKY_HORIZON: Fixed = Fixed::from_int(100);
/// A transferred sky has this many rows below the horizon, whatever its height.
const TRANSFERRED_SKY_DEPTH: Fixed = Fixed::from_int(28);

pub(crate) fn draw(
    camera: &Camera,
    output: &mut Output,
    sector: &DrawnSector,
    plane: &Plane,
    bands: &[Band],
) {
    match bands {
        [] => {}
        _ if plane.is_sky => draw_sky(camera, output, sector, bands),
        _ => output.records.add(Phase::Solid, bands, flat(camera, plane).into()),
    }
}

#[doc(alias = "R_MapPlane")]
fn flat(camera: &Camera, plane: &Plane) -> FlatFill {
    let height = (plane.height - camera.z).abs();
    let [across, down] = camera.projection.focal_length.map(i128::from);
    let spread = i128::from(height.0) * i128::from(((down << 16) as i64) / across as i64);
    let step = |facing: Fixed| Fixed((i128::from(facing.0) * spread / (1 << 32)) as i32);
    let (flat, animations) = (plane.surface.flat, camera.animations());
    FlatFill {
        flat,
        swirls: animations.swirls(flat) || (camera.view.swirl_all && animations.is_animated(flat)),
        height,
        step: Point::new(step(camera.facing.y), step(camera.facing.x)),
        // A flat's rows run from north to south.
        origin: Point::new(camera.position.x, -camera.position.y) + plane.surface.offset,
        light: camera.light(plane.surface.light, 0).far_row(),
    }
}

/// The sky is drawn as a wall at a fixed scale, whose texture column depends only on the angle.
fn draw_sky(camera: &Camera, output: &mut Output, sector: &DrawnSector, bands: &[Band]) {
    let world = camera.world;
    let (texture, turn, centre_row, mirror) = match sector.sky {
        None => (camera.sky, Angle::ZERO, SKY_HORIZON, 0),
        Some(transfer) => {
            let side = world.level.map.lines[transfer.line].front;
            let offset = world.side_offset(side, camera.view.fraction);
            let texture =
                camera.animations().texture(world.sides[side].upper.unwrap_or_default(), world.time);
            let mirror = if transfer.flipped { 0 } else { u32::MAX };
            (texture, Angle(offset.x.0 as u32), offset.y - TRANSFERRED_SKY_DEPTH, mirror)
        }
    };
    let picture = output.atlas.texture(texture);
    let light =
        camera.fixed_colormap().filter(|_| !world.compat.sky_ignores_invulnerability).unwrap_or(Light::FULL);
    let (light, step) = (light.nearest_row(), camera.projection.sky_step(camera.view.free_look));
    let wall = WallFill {
        centre_row,
        rows: WallFill::ANY_ROW,
        height: picture.height,
        has_holes: false,
        blend: Blend::Opaque,
    };
    output.records.add_wall(Phase::Solid, bands, &wall, |x| {
        let column = ((camera.angle + turn + camera.projection.angle(x)).0 ^ mirror) >> SKY_COLUMN_SHIFT;
        WallColumn::new(picture.column(column as i32), light, step)
    });
}
