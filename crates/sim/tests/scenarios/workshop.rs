//! The map that most tests of line types use: a room with one trigger, and a sector for it to act on.
//!
//! ```text
//! yard:  floor -32, ceiling 192
//!     machine, within it: floor 0, ceiling 128, tag 1
//! hall, apart from both: the player, who faces east toward the trigger
//! ```

use smelt_author::{LinePlan, Plan, Room, Spot};
use smelt_sim::{Complevel, specials::LineType};
use smelt_units::{LineId, SectorId};

use crate::scene::Scene;

pub(crate) const HALL: SectorId = SectorId(0);
pub(crate) const YARD: SectorId = SectorId(1);
pub(crate) const MACHINE: SectorId = SectorId(2);
pub(crate) const TRIGGER: LineId = LineId(0);

pub(crate) const IN_MACHINE: Spot = (128, 384);
pub(crate) const IN_YARD: Spot = (32, 288);

/// Where a walk line crosses the hall, and where its east wall is.
const WALK_X: i32 = 216;
const WALL_X: i32 = 256;

pub(crate) struct Workshop {
    pub plan: Plan,
    trigger_x: i32,
}

impl Workshop {
    /// The trigger crosses the hall if its type is walked over, and is the east wall otherwise.
    pub(crate) fn new(line_type: u16) -> Self {
        let mut plan = Plan::new();
        plan.rect((0, 0), (WALL_X, 128));
        plan.rect((0, 256), (512, 512)).heights(-32, 192);
        plan.rect((64, 320), (192, 448)).tag(1);
        plan.player((200, 64));
        let walked = trigger_letter(line_type) == Some('W');
        let mut workshop = Self { plan, trigger_x: if walked { WALK_X } else { WALL_X } };
        workshop.trigger().special(line_type).tag(1).middle(if walked { "-" } else { "SW1COMP" });
        workshop
    }

    pub(crate) fn trigger(&mut self) -> &mut LinePlan {
        self.plan.line((self.trigger_x, 128), (self.trigger_x, 0))
    }

    pub(crate) fn machine(&mut self) -> &mut Room {
        self.plan.room(MACHINE)
    }

    pub(crate) fn yard(&mut self) -> &mut Room {
        self.plan.room(YARD)
    }

    /// Adds another sector like the machine.
    pub(crate) fn second_machine(&mut self) -> &mut Room {
        self.plan.rect((320, 320), (448, 448)).tag(1)
    }

    pub(crate) fn play(&self, complevel: Complevel) -> Scene {
        Scene::new(&self.plan, complevel)
    }

    /// Plays up to the end of the tic in which the trigger is first pulled.
    pub(crate) fn pulled(&self, complevel: Complevel) -> Scene {
        let mut scene = self.play(complevel);
        scene.pull();
        scene
    }
}

fn trigger_letter(line_type: u16) -> Option<char> {
    LineType::of(line_type)?.to_string().chars().next()
}

impl Scene {
    /// Crosses, shoots or presses the trigger, as its type asks. What it starts has had one tic after this.
    pub(crate) fn pull(&mut self) -> &mut Self {
        if self.world.level.lines[TRIGGER].back.is_some() {
            self.cross(WALK_X)
        } else if trigger_letter(self.world.lines[TRIGGER].special) == Some('G') {
            self.shoot()
        } else {
            self.press()
        }
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.world.lines[TRIGGER].special == 0
    }

    pub(crate) fn is_switched_on(&self) -> bool {
        let side = &self.world.sides[self.world.level.map.lines[TRIGGER].front];
        side.middle == self.world.level.assets.textures.id("SW2COMP")
    }
}
