//! The weapon in the player's hand, and its flash.

use smelt_defs::ThingFlags;
use smelt_sim::{Power, WeaponSprite};
use smelt_units::{Angle, Fixed, Point};

use super::Output;
use super::camera::Camera;
use super::edge::{Band, Gap, ROW};
use super::light::Lighting;
use super::sprites::{Placement, blend, wide_product};
use crate::world::atlas::{AtlasPicture, SpriteColors};
use crate::world::records::Phase;

/// The weapon's offset is measured from the corner of a 320x200 screen, whose centre is here.
const SCREEN_CENTRE: Point = Point::from_ints(160, 100);

#[doc(alias = "R_DrawPlayerSprites")]
pub(crate) fn draw(camera: &Camera, output: &mut Output) {
    for sprite in [&camera.player.weapon, &camera.player.flash] {
        if !sprite.state.is_null() {
            draw_sprite(camera, output, sprite);
        }
    }
}

fn draw_sprite(camera: &Camera, output: &mut Output, sprite: &WeaponSprite) {
    let (world, player, state) = (camera.world, camera.player, sprite.state);
    let Some((picture, flipped)) =
        output.atlas.sprite(world.defs(), state, || Angle::DEG_180, SpriteColors::OWN)
    else {
        return;
    };
    let sector = world.body(camera.view.player).sector;
    let lighting = camera.lighting(world.sectors[sector].light, world.sector_look(sector).tint, 0);
    let Lighting { light, tint } = camera.lighting_of(&world.defs().states[state], lighting);
    let flags =
        if player.shows_power(Power::Invisibility) { ThingFlags::SHADOW } else { ThingFlags::empty() };
    let blend = blend(camera, output.atlas, state, flags);
    // The flash moves with the weapon.
    let movement = player.weapon.offset - player.previous_weapon_offset;
    let previous = camera.bobbing.weapon_offset(sprite.offset - movement, player.previous_bob);
    let offset = camera.between(previous, camera.bobbing.weapon_offset(sprite.offset, player.bob));
    let placement = place(camera, offset, picture, flipped);
    let (run, rows) = (placement.run(camera), placement.rows(camera));
    if !run.is_empty() && !rows.is_empty() {
        let band = Band { run, gap: Gap::rows(rows) };
        output.records.add(Phase::Masked, &[band], placement.fill(light.nearest_row(), blend).tinted(tint));
    }
}

/// Neither the field of view nor looking up and down moves the weapon.
fn place(camera: &Camera, offset: Point, picture: AtlasPicture, flipped: bool) -> Placement {
    let projection = camera.projection;
    let corner = offset - Point::from_ints(picture.left_offset, picture.top_offset) - SCREEN_CENTRE;
    let column =
        |sideways| i64::from(projection.centre[0]) + (wide_product(sideways, projection.pixel_size.x) >> 16);
    let (scale, centre_row) = (projection.pixel_size.y, -corner.y - projection.weapon_drop());
    let mut step = projection.pixel_size.map(|size| Fixed::ONE / size);
    // Rounded up, so that the picture never runs out before its last row on the screen.
    if step.y * scale < Fixed::ONE {
        step.y += Fixed::EPSILON;
    }
    Placement {
        picture,
        flipped,
        columns: column(corner.x)..column(corner.x + Fixed::from_int(picture.width)),
        top: i64::from(projection.centre[1]) * ROW - wide_product(centre_row, scale),
        scale,
        centre_row: centre_row + step.y * (camera.horizon - projection.centre[1]),
        step,
    }
}
