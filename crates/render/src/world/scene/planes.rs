//! Floors and ceilings.
//!
//! A pixel of a plane depends only on the plane and on where the pixel is, so planes are not gathered
//! into the original's visplanes: each wall draws the piece of floor and ceiling in front of it.

use smelt_units::{Angle, Fixed, Point};

use super::camera::Camera;
use super::edge::Band;
use super::sector::{DrawnSector, Plane, Surface};
use super::{Output, sky};
use crate::world::records::{Fill, FlatFill, Phase};

pub(crate) fn draw(
    camera: &Camera,
    output: &mut Output,
    sector: &DrawnSector,
    plane: &Plane,
    bands: &[Band],
) {
    let Surface { flat, rotation, .. } = plane.surface;
    match bands {
        [] => {}
        _ if plane.is_sky => sky::draw(camera, output, sector, flat, bands),
        _ if rotation != Angle::ZERO || camera.assets().is_texture(flat) => {
            draw_picture(camera, output, plane, bands)
        }
        _ => {
            let (fill, tint) = fill(camera, plane, camera.position, camera.facing);
            output.records.add(Phase::Solid, bands, Fill::from(fill).tinted(tint));
        }
    }
}

/// Turning a picture about the map's origin looks the same as turning the eye the other way.
fn draw_picture(camera: &Camera, output: &mut Output, plane: &Plane, bands: &[Band]) {
    let (sin, cos) = plane.surface.rotation.to_radians().sin_cos();
    let turned = |Point { x, y }: Point| {
        let (x, y) = (f64::from(x.0), f64::from(y.0));
        // The way round by 64 bits lets a far corner of the map wrap, as a flat's texels do.
        let [x, y] = [x * cos + y * sin, y * cos - x * sin].map(|length| Fixed(length.round() as i64 as i32));
        Point::new(x, y)
    };
    let (assets, facing) = (camera.assets(), turned(camera.facing));
    let picture =
        output.atlas.texture(assets.shown_texture(assets.as_texture(plane.surface.flat), camera.world.time));
    let (fill, tint) = fill(camera, plane, turned(camera.position), facing);
    output.records.add_picture_flat(bands, fill, tint, picture, facing);
}

/// The plane as an eye at `position` sees it, and its colormap.
#[doc(alias = "R_MapPlane")]
fn fill(camera: &Camera, plane: &Plane, position: Point, facing: Point) -> (FlatFill, u8) {
    let height = (plane.height - camera.z).abs();
    let [across, down] = camera.projection.focal_length.map(i128::from);
    let spread = i128::from(height.0) * i128::from(((down << 16) as i64) / across as i64);
    let step = |facing: Fixed| Fixed((i128::from(facing.0) * spread / (1 << 32)) as i32);
    let (Surface { flat, offset, light, tint, .. }, animations) = (plane.surface, camera.animations());
    let lighting = camera.lighting(light, tint, 0);
    let fill = FlatFill {
        flat,
        swirls: animations.swirls(flat) || (camera.view.swirl_all && animations.is_animated(flat)),
        height,
        step: Point::new(step(facing.y), step(facing.x)),
        // A flat's rows run from north to south.
        origin: Point::new(position.x, -position.y) + offset,
        light: lighting.light.far_row(),
    };
    (fill, lighting.tint)
}
