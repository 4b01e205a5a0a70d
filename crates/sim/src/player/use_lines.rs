//! The use key reaches for the line in front of the player.

use smelt_defs::SoundId;
use smelt_units::{Fixed, LineId};
use smelt_wad::LineFlags;

use crate::{
    PlayerId, ThingId, World,
    movement::MAX_STEP,
    space::{Hit, Seek},
};

const USE_RANGE: Fixed = Fixed::from_int(64);

impl World {
    #[doc(alias = "P_UseLines")]
    pub(super) fn use_lines(&mut self, player: PlayerId) {
        let body = self.players[player].body;
        let from = self.things[body].position;
        let to = from + self.things[body].angle.vector(USE_RANGE);
        let all_lines = |world: &mut Self, passes: fn(&mut Self, ThingId, LineId) -> bool| {
            world.follow_path(from, to, Seek::Lines, |world, met| match met.hit {
                Hit::Line(line) => passes(world, body, line),
                Hit::Thing(_) => true,
            })
        };
        // Boom also grunts at a ledge or a railing.
        if all_lines(self, Self::use_passes)
            && !self.compat.sound_quirks
            && !all_lines(self, Self::could_walk_past)
        {
            self.play(SoundId::NO_WAY, body);
        }
    }

    fn use_passes(&mut self, body: ThingId, line: LineId) -> bool {
        if self.lines[line].special != 0 {
            self.use_line(line, self.level.lines[line].side_of(self.things[body].position), body);
            return self.compat.pass_use && self.level.lines[line].has(LineFlags::PASS_USE);
        }
        let open = self.opening(line).is_some_and(|gap| gap.height().is_positive());
        if !open {
            self.play(SoundId::NO_WAY, body);
        }
        open
    }

    fn could_walk_past(&mut self, body: ThingId, line: LineId) -> bool {
        let (feet, head) = (self.things[body].z, self.things[body].top());
        self.lines[line].special != 0
            || (!self.level.lines[line].has(LineFlags::BLOCKING)
                && self.opening(line).is_some_and(|gap| gap.bottom <= feet + MAX_STEP && gap.top >= head))
    }
}
