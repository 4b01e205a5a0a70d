//! The use key, which activates the lines in front of the player.

use smelt_defs::SoundId;
use smelt_units::{Fixed, LineId};
use smelt_wad::LineFlags;

use crate::{
    PlayerId, ThingId, World,
    movement::MAX_STEP,
    space::{Hit, PathTargets},
};

const USE_RANGE: Fixed = Fixed::from_int(64);

impl World {
    #[doc(alias = "P_UseLines")]
    pub(super) fn use_lines(&mut self, player: PlayerId) {
        let body = self.players[player].body;
        let from = self.things[body].position;
        let to = from + self.things[body].angle.vector(USE_RANGE);
        let all_lines = |world: &mut Self, passes: fn(&mut Self, ThingId, LineId) -> bool| {
            world.traverse_path(from, to, PathTargets::Lines, |world, intercept| match intercept.hit {
                Hit::Line(line) => passes(world, body, line),
                Hit::Thing(_) => true,
            })
        };
        // In Boom the player also grunts at a two-sided line that blocks the way, such as a ledge or a
        // railing.
        if all_lines(self, Self::use_passes)
            && !self.compat.sound_quirks
            && !all_lines(self, Self::could_walk_past)
        {
            self.start_sound(SoundId::NO_WAY, body);
        }
    }

    fn use_passes(&mut self, body: ThingId, line: LineId) -> bool {
        if self.lines[line].special != 0 {
            self.use_line(line, self.level.lines[line].side_of(self.things[body].position), body);
            return self.compat.pass_use && self.level.lines[line].has(LineFlags::PASS_USE);
        }
        let open = self.opening(line).is_some_and(|opening| opening.height().is_positive());
        if !open {
            self.start_sound(SoundId::NO_WAY, body);
        }
        open
    }

    fn could_walk_past(&mut self, body: ThingId, line: LineId) -> bool {
        let (feet, head) = (self.things[body].z, self.things[body].top());
        self.lines[line].special != 0
            || (!self.level.lines[line].has(LineFlags::BLOCKING)
                && self
                    .opening(line)
                    .is_some_and(|opening| opening.bottom <= feet + MAX_STEP && opening.top >= head))
    }
}
