//! The eye that one frame is seen from, at a moment between two tics.

use smelt_defs::State;
use smelt_sim::specials::Animations;
use smelt_sim::{Assets, Player, Thing, World};
use smelt_units::{Angle, Fixed, Point, SectorId, TextureId};
use smelt_wad::{Colormap, LumpName};

use super::edge::Run;
use super::light::{DARKEST_ROW, Light, Lighting};
use super::projection::Projection;
use super::segs::Segs;
use crate::world::records::Globals;
use crate::{Bobbing, View};

/// The fake floor and ceiling (line type 242) of the sector that the eye is in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FakeHeights {
    control: SectorId,
    pub(crate) floor: Fixed,
    pub(crate) ceiling: Fixed,
}

/// Everything that a frame's scene is worked out from.
pub(crate) struct Camera<'a> {
    pub(crate) world: &'a World,
    pub(crate) view: &'a View,
    pub(crate) bobbing: Bobbing,
    pub(crate) projection: &'a Projection,
    pub(crate) segs: &'a Segs,
    pub(crate) player: &'a Player,
    pub(crate) position: Point,
    pub(crate) z: Fixed,
    pub(crate) angle: Angle,
    /// The cosine and sine of the angle.
    pub(crate) facing: Point,
    /// The row at the height of the eye.
    #[doc(alias = "centery")]
    pub(crate) horizon: i32,
    pub(crate) fake_heights: Option<FakeHeights>,
    pub(crate) sky: TextureId,
    /// Things to draw that are not the world's.
    pub(crate) figures: &'a [Thing],
}

impl<'a> Camera<'a> {
    #[doc(alias = "R_SetupFrame")]
    pub(crate) fn new(
        world: &'a World,
        view: &'a View,
        bobbing: Bobbing,
        projection: &'a Projection,
        segs: &'a Segs,
    ) -> Self {
        let (player, body) = (&world.players[view.player], world.body(view.player));
        let turn = Fixed((body.angle - player.previous_angle).signed()) * view.fraction;
        let angle = player.previous_angle + Angle(turn.0 as u32) + view.extra_yaw;
        let previous_z = bobbing.view_z(player.previous_view_z, player.previous_bob);
        let mut camera = Self {
            world,
            view,
            bobbing,
            projection,
            segs,
            player,
            position: body.position,
            z: previous_z.lerp(bobbing.view_z(player.view_z, player.bob), view.fraction),
            angle,
            facing: Point::new(projection.trig.cos(angle), projection.trig.sin(angle)),
            horizon: projection.centre[1] + if view.free_look { projection.shear(view.pitch) } else { 0 },
            fake_heights: None,
            figures: &[],
            sky: view.sky.or_else(|| world.level.assets.textures.id("SKY1")).unwrap_or_default(),
        };
        camera.position = camera.between(body.previous_position, body.position);
        camera.fake_heights = world.sectors[body.sector].transfers.heights.map(|control| {
            let [floor, ceiling] = camera.heights(control);
            FakeHeights { control, floor, ceiling }
        });
        camera
    }

    pub(crate) fn assets(&self) -> &'a Assets {
        &self.world.level.assets
    }

    pub(crate) fn animations(&self) -> &'a Animations {
        &self.assets().specials.animations
    }

    /// Where a point is at this moment, given where it was a tic ago.
    pub(crate) fn between(&self, previous: Point, current: Point) -> Point {
        previous + (current - previous) * self.view.fraction
    }

    /// A sector's floor and ceiling at this moment.
    pub(crate) fn heights(&self, sector: SectorId) -> [Fixed; 2] {
        self.world.drawn_heights(sector, self.view.fraction)
    }

    /// The angle from the line of sight to a point, positive to the left.
    pub(crate) fn bearing(&self, point: Point) -> Angle {
        self.projection.trig.direction(self.position, point) - self.angle
    }

    /// The columns that lie between two bearings, if any do.
    pub(crate) fn columns_between(&self, left: Angle, right: Angle) -> Option<Run> {
        let (span, edge) = (left - right, self.projection.half_view);
        // An end outside the field of view is clamped to its edge. If both are outside on the same side, nothing
        // shows.
        let clamped = |angle: Angle| match (angle + edge).0.checked_sub(2 * edge.0) {
            Some(beyond @ 1..) => (beyond < span.0).then_some(edge),
            _ => Some(angle),
        };
        let run = Run::new(self.projection.column(clamped(left)?), self.projection.column(-clamped(-right)?));
        (!run.is_empty()).then_some(run)
    }

    /// How something is lit in a sector with that light and colormap, given gun flashes and power-ups.
    pub(crate) fn lighting(&self, sector_light: i16, tint: u8, contrast: i32) -> Lighting {
        match self.fixed_colormap() {
            Some(light) => Lighting { light, tint: 0 },
            None => {
                let boost = self.player.extra_light.saturating_add(contrast);
                Lighting { light: Light::of_sector(sector_light, boost), tint }
            }
        }
    }

    /// How a sprite's state is lit, where other things have that lighting.
    pub(crate) fn lighting_of(&self, state: &State, lighting: Lighting) -> Lighting {
        let light = if state.bright { self.fixed_colormap().unwrap_or(Light::FULL) } else { lighting.light };
        Lighting { light, ..lighting }
    }

    /// The row of the colormap that lights everything under invulnerability or the light amplification visor.
    pub(crate) fn fixed_colormap(&self) -> Option<Light> {
        self.player.fixed_colormap.map(|row| Light::Fixed(row.min(Colormap::ROWS as u8 - 1)))
    }

    /// The colormap that line type 242 names for the eye's height, if it names one.
    pub(crate) fn colormap(&self) -> Option<LumpName> {
        let fake_heights = self.fake_heights?;
        let colormaps = self.world.level.specials.colormaps(fake_heights.control)?;
        match self.z {
            z if z < fake_heights.floor => colormaps.below,
            z if z > fake_heights.ceiling => colormaps.above,
            _ => colormaps.within,
        }
    }

    pub(crate) fn globals(&self) -> Globals {
        let Projection { viewport, pixel_size, .. } = self.projection;
        Globals {
            frame_size: viewport.frame_size.map(|side| side as f32),
            centre: [self.projection.centre[0], self.horizon],
            facing: [self.facing.x.0, self.facing.y.0],
            light_limits: self.fixed_colormap().map_or([0, DARKEST_ROW], |light| [light.far_row(); 2]),
            fuzz_scale: [pixel_size.x, pixel_size.y].map(|size| size.to_f64().recip() as f32),
            vertical_focal_length: self.projection.focal_length[1],
            view_height: viewport.view_height as i32,
            time: (Fixed::from_int(self.world.time as i32) - Fixed::ONE + self.view.fraction).0,
            ..Globals::default()
        }
    }
}
