//! The sky, which is drawn as a wall at a fixed scale, whose texture column depends only on the angle.

use smelt_id24::SkyLayer;
use smelt_units::{Angle, Fixed, FlatId, TICS_PER_SECOND, TextureId};

use super::Output;
use super::camera::Camera;
use super::edge::Band;
use super::light::Light;
use super::sector::DrawnSector;
use crate::world::atlas::AtlasPicture;
use crate::world::records::{Blend, Holes, Phase, WallColumn, WallFill};

/// A turn is 1,024 columns of the sky.
const COLUMN_SHIFT: u32 = 22;
/// The row of the sky at the horizon.
const HORIZON: Fixed = Fixed::from_int(100);
/// A transferred sky has this many rows below the horizon, whatever its height.
const TRANSFERRED_DEPTH: Fixed = Fixed::from_int(28);

/// How a sky transfer moves the sky. Other skies have the default.
#[derive(Clone, Copy, Default)]
struct Transfer {
    turn: Angle,
    rise: Fixed,
    /// All ones to mirror the angle.
    mirror: u32,
}

pub(super) fn draw(camera: &Camera, output: &mut Output, sector: &DrawnSector, flat: FlatId, bands: &[Band]) {
    let (world, skies) = (camera.world, &camera.assets().specials.skies);
    let (texture, horizon, transfer) = match sector.sky {
        None => (skies.texture_of(flat).unwrap_or(camera.sky), HORIZON, Transfer::default()),
        Some(transfer) => {
            let side = world.level.map.lines[transfer.line].front;
            let offset = world.side_offset(side, camera.view.fraction);
            let mirror = if transfer.flipped { 0 } else { u32::MAX };
            let transfer = Transfer { turn: Angle(offset.x.0 as u32), rise: offset.y, mirror };
            (world.sides[side].upper.unwrap_or_default(), -TRANSFERRED_DEPTH, transfer)
        }
    };
    let Some(sky) = skies.sky(texture) else {
        // Doom does not animate the map's own sky.
        let is_still = sector.sky.is_none() && skies.texture_of(flat).is_none();
        let picture =
            if is_still { output.atlas.texture(texture) } else { animated(camera, output, texture) };
        let layer = Layer { picture, horizon, holes: Holes::None, rows_a_row: 1.0 };
        return layer.draw(camera, output, transfer, bands, |angle| (angle >> COLUMN_SHIFT) as i32);
    };
    draw_defined(camera, output, &sky.background, Holes::None, transfer, bands);
    if let Some(foreground) = &sky.foreground {
        draw_defined(camera, output, foreground, Holes::AndClear, transfer, bands);
    }
}

/// Draws a layer of a sky that SKYDEFS defines.
fn draw_defined(
    camera: &Camera,
    output: &mut Output,
    sky: &SkyLayer,
    holes: Holes,
    transfer: Transfer,
    bands: &[Band],
) {
    let picture = animated(camera, output, sky.texture);
    let tics = (f64::from(camera.world.time) - 1.0 + camera.view.fraction.to_f64()).max(0.0);
    let [across, down] = sky.scroll.map(|speed| speed * tics / f64::from(TICS_PER_SECOND));
    let (across, horizon) =
        (across % f64::from(picture.width), (sky.horizon + down) % f64::from(picture.height));
    let layer = Layer {
        picture,
        horizon: Fixed((horizon * 65536.0) as i32),
        holes,
        rows_a_row: sky.scale[1].recip(),
    };
    let columns_an_angle = (sky.scale[0] * f64::from(1 << COLUMN_SHIFT)).recip();
    layer.draw(camera, output, transfer, bands, |angle| {
        (f64::from(angle) * columns_an_angle + across).floor() as i32
    });
}

fn animated(camera: &Camera, output: &mut Output, texture: TextureId) -> AtlasPicture {
    output.atlas.texture(camera.assets().shown_texture(texture, camera.world.time))
}

struct Layer {
    picture: AtlasPicture,
    /// The picture's row at the horizon.
    horizon: Fixed,
    holes: Holes,
    /// How many of the picture's rows take the place of one of Doom's sky.
    rows_a_row: f64,
}

impl Layer {
    /// `column` gives the picture's column for a direction.
    fn draw(
        self,
        camera: &Camera,
        output: &mut Output,
        transfer: Transfer,
        bands: &[Band],
        column: impl Fn(u32) -> i32,
    ) {
        let Self { picture, horizon, holes, rows_a_row } = self;
        let under_power =
            camera.fixed_colormap().filter(|_| !camera.world.compat.sky_ignores_invulnerability);
        let light = under_power.unwrap_or(Light::FULL).nearest_row();
        let step = (f64::from(camera.projection.sky_step(camera.view.free_look)) * rows_a_row) as i32 as u32;
        let wall = WallFill {
            centre_row: horizon + transfer.rise,
            rows: WallFill::ANY_ROW,
            height: picture.height,
            holes,
            tint: 0,
            blend: Blend::Opaque,
        };
        output.records.add_wall(Phase::Solid, bands, &wall, |x| {
            let angle = (camera.angle + transfer.turn + camera.projection.angle(x)).0 ^ transfer.mirror;
            WallColumn::new(picture.column(column(angle)), light, step)
        });
    }
}
