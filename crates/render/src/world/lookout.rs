//! Finds the lines that a player sees, without drawing them.

use smelt_sim::{PlayerId, World};
use smelt_units::LineId;

use super::scene::Scene;
use super::scene::camera::Camera;
use super::scene::projection::Projection;
use super::scene::segs::Segs;
use super::{Bobbing, View};

/// The original's screen.
const SIZE: [u32; 2] = [320, 200];

/// Tells an automap what would have been seen in tics that were never drawn. It needs no GPU.
#[derive(Default)]
pub struct Lookout {
    projection: Option<Projection>,
    segs: Option<Segs>,
    scene: Scene,
}

impl Lookout {
    /// The lines in a player's view, some more than once.
    pub fn lines_seen(&mut self, world: &World, player: PlayerId) -> &[LineId] {
        let view = View::new(player, SIZE[0], SIZE[1]);
        let projection = self.projection.get_or_insert_with(|| Projection::new(view.viewport(SIZE[0])));
        self.segs.take_if(|segs| !segs.are_for(&world.level, &projection.trig));
        let segs = self.segs.get_or_insert_with(|| Segs::measure(&world.level, &projection.trig));
        self.scene.look(&Camera::new(world, &view, Bobbing::default(), projection, segs), None);
        &self.scene.seen_lines
    }
}
