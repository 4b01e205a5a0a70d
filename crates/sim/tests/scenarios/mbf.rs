//! What MBF gave to things: friends, helpers, torque and touchiness.

use smelt_defs::{ThingFlags, ThingType};
use smelt_units::Fixed;
use smelt_wad::ThingOptions;

use crate::scene::{BARON, BARREL, BOOM, IMP, MBF, Scene, hall};

#[test]
fn a_friend_fights_for_the_player_and_is_no_kill() {
    for (complevel, kills, fights) in [(BOOM, 2, false), (MBF, 1, true)] {
        let mut plan = hall();
        plan.thing(BARON, (500, 60)).with(ThingOptions::FRIEND);
        plan.thing(IMP, (700, 60));
        let mut scene = Scene::new(&plan, complevel).immortal();
        assert_eq!(scene.world.totals.kills, kills);
        assert_eq!(scene.run(350).placed(IMP).health < 60, fights);
    }
}

#[test]
fn helper_dogs_take_the_other_players_starts() {
    let mut plan = hall();
    for (start, y) in [(2, 100), (3, 200), (4, 400)] {
        plan.thing(start, (200, y));
    }
    let scene = Scene::with_rules(&plan, MBF, |rules| rules.options.player_helpers = 2);
    assert_eq!(scene.count(ThingType::DOG), 2);
    assert!(scene.placed(888).has(ThingFlags::FRIEND));
}

#[test]
fn a_barrel_pushed_past_its_balance_tips_off_a_ledge() {
    for (complevel, height) in [(BOOM, 0), (MBF, -64)] {
        let mut plan = hall();
        plan.rect((600, 0), (1024, 512)).floor(-64);
        plan.thing(BARREL, (595, 264));
        let mut scene = Scene::new(&plan, complevel);
        scene.placed_mut(BARREL).momentum.x = Fixed::ONE;
        assert_eq!(scene.run(200).placed(BARREL).z.to_int(), height);
    }
}

#[test]
fn a_touchy_barrel_goes_off_at_a_touch() {
    for (bits, explodes) in [("SOLID+SHOOTABLE", false), ("SOLID+SHOOTABLE+TOUCHY", true)] {
        let mut plan = hall();
        plan.thing(BARREL, (200, 264));
        let mut scene = Scene::with_patch(&plan, MBF, &format!("Thing 31\nBits = {bits}\n"));
        assert_eq!(scene.walk(30).run(60).count(ThingType::BARREL) == 0, explodes);
    }
}
