//! How the player moves, and what stops them.

use smelt_sim::TicCommand;
use smelt_units::{Fixed, Point};
use smelt_wad::LineFlags;

use crate::scene::{BARREL, BOOM, DOOM, IMP, MBF, MBF21, Scene, hall};

impl Scene {
    /// Walks east for long enough to cross the hall's middle, and says whether the player did.
    fn gets_across(&mut self) -> bool {
        self.walk(100).body().position.x > Fixed::from_int(560)
    }
}

#[test]
fn a_step_is_a_push_that_friction_then_wears_down() {
    let mut scene = Scene::new(&hall(), DOOM);
    let start = scene.body().position.x;
    assert_eq!(scene.walk(1).body().position.x - start, Fixed(51_199));
    assert_eq!(scene.body().momentum.x, Fixed(46_399));
    assert_eq!(scene.run(30).body().momentum, Point::ZERO);
}

#[test]
fn the_highest_step_is_24_and_the_lowest_gap_56() {
    for (floor, ceiling, passes) in [(24, 128, true), (25, 128, false), (0, 56, true), (0, 55, false)] {
        let mut plan = hall();
        plan.rect((500, 0), (1024, 512)).heights(floor, ceiling);
        assert_eq!(Scene::new(&plan, DOOM).gets_across(), passes, "{floor} to {ceiling}");
    }
}

#[test]
fn a_monster_far_below_still_blocks_the_way() {
    let mut plan = hall();
    plan.rect((500, 240), (540, 288)).floor(-200);
    plan.thing(IMP, (520, 264));
    let mut scene = Scene::new(&plan, DOOM);
    scene.player().cheats.no_target = true;
    assert!(!scene.gets_across());
}

#[test]
fn a_wall_turns_a_slanting_run_into_a_slide() {
    let mut scene = Scene::new(&hall(), DOOM);
    let position =
        scene.hold(TicCommand { forward: 25, side: 24, ..TicCommand::default() }, 80).body().position;
    assert_eq!(position.y.to_int(), 16);
    assert!(position.x > Fixed::from_int(500), "{position:?}");
}

#[test]
fn a_line_can_block_players_alone_only_in_mbf21() {
    for (complevel, passes) in [(BOOM, true), (MBF, true), (MBF21, false)] {
        let mut plan = hall();
        plan.line((500, 0), (500, 512)).flags(LineFlags::BLOCK_PLAYERS);
        assert_eq!(Scene::new(&plan, complevel).gets_across(), passes);
    }
}

#[test]
fn the_reserved_flag_cancels_a_lines_newer_flags() {
    let mut plan = hall();
    plan.line((500, 0), (500, 512)).flags(LineFlags::BLOCK_PLAYERS | LineFlags::RESERVED);
    assert!(Scene::new(&plan, MBF21).gets_across());
}

#[test]
fn a_thing_long_at_rest_moves_once_a_program_gives_it_momentum() {
    let mut plan = hall();
    plan.thing(BARREL, (500, 264));
    let momentum = Point::from_ints(8, 0);
    for by_copy in [false, true] {
        let mut scene = Scene::new(&plan, DOOM);
        let mut copy = scene.run(3).placed(BARREL).clone();
        if by_copy {
            copy.momentum = momentum;
            *scene.placed_mut(BARREL) = copy;
        } else {
            scene.placed_mut(BARREL).momentum = momentum;
        }
        assert_eq!(scene.run(1).placed(BARREL).position, Point::from_ints(508, 264));
    }
}
