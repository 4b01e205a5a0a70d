//! How monsters wake, fight, die and come back.

use smelt_author::Plan;
use smelt_defs::{GameMode, MapId, ThingFlags, ThingType};
use smelt_sim::{Complevel, Exit, PlayerId, Skill, World};
use smelt_units::{Angle, Fixed, SectorId};
use smelt_wad::{LineFlags, ThingOptions};

use crate::scene::{
    BARON, BOOM, CYBERDEMON, DEMON, DOOM, IMP, MBF21, Scene, ZOMBIEMAN, count, every_complevel, hall,
};

const ARCH_VILE: i16 = 64;
const MANCUBUS: i16 = 67;
const PAIN_ELEMENTAL: i16 = 71;
const LOST_SOUL: i16 = 3006;
const WEST: i16 = 180;

impl Scene {
    fn is_awake(&self, monster: i16) -> bool {
        let (monster, defs) = (self.placed(monster), self.world.defs());
        let idle = defs.things[monster.kind].spawn_state;
        ![idle, defs.states[idle].next].contains(&monster.state)
    }
}

#[test]
fn a_monster_sees_ahead_but_not_behind() {
    for complevel in every_complevel() {
        for (angle, wakes) in [(WEST, true), (0, false)] {
            let mut plan = hall();
            plan.thing(IMP, (600, 300)).angle(angle);
            assert_eq!(Scene::new(&plan, complevel).run(12).is_awake(IMP), wakes, "{complevel:?}");
        }
    }
}

#[test]
fn a_wall_hides_the_player_only_while_it_is_up() {
    for complevel in every_complevel() {
        let mut plan = hall();
        let wall = plan.rect((400, 0), (416, 512)).floor(100).id();
        plan.thing(IMP, (600, 300)).angle(WEST);
        let mut scene = Scene::new(&plan, complevel);
        assert!(!scene.run(40).is_awake(IMP), "{complevel:?}");
        scene.world.sectors[wall].floor_height = Fixed::from_int(16);
        assert!(scene.run(12).is_awake(IMP), "{complevel:?}");
    }
}

#[test]
fn a_player_who_steps_out_from_cover_is_seen() {
    let mut plan = hall();
    plan.rock(&[(100, 300), (100, 340), (200, 340), (200, 300)]);
    plan.thing(IMP, (180, 480)).angle(270);
    let mut scene = Scene::new(&plan, DOOM);
    assert!(!scene.walk(4).run(60).is_awake(IMP));
    assert!(scene.cross(300).run(12).is_awake(IMP));
}

#[test]
fn a_shot_is_heard_past_one_line_that_blocks_sound_but_not_two() {
    for (barriers, wakes) in [(1, true), (2, false)] {
        let mut plan = hall();
        for x in [300, 400].into_iter().take(barriers) {
            plan.rect((x, 0), (1024, 512));
            plan.line((x, 0), (x, 512)).flags(LineFlags::BLOCK_SOUND);
        }
        plan.thing(IMP, (900, 40));
        assert_eq!(Scene::new(&plan, DOOM).shoot().run(12).is_awake(IMP), wakes);
    }
}

#[test]
fn a_monster_in_ambush_ignores_a_shot_from_out_of_sight() {
    for (options, wakes) in [(ThingOptions::empty(), true), (ThingOptions::AMBUSH, false)] {
        let mut plan = hall();
        plan.rock(&[(400, 100), (400, 400), (420, 400), (420, 100)]);
        plan.thing(IMP, (600, 264)).with(options);
        assert_eq!(Scene::new(&plan, DOOM).shoot().run(12).is_awake(IMP), wakes);
    }
}

#[test]
fn a_demon_walks_up_and_bites_in_fours() {
    let mut plan = hall();
    plan.thing(DEMON, (400, 300)).angle(WEST);
    let mut scene = Scene::new(&plan, DOOM);
    let bite = 100 - scene.run_until(|world| world.players[PlayerId::Green].health < 100).player().health;
    assert!(bite <= 40 && bite % 4 == 0, "{bite}");
}

#[test]
fn a_fireball_starts_a_fight_unless_it_hits_its_own_kind() {
    for (shield, is_hurt) in [(DEMON, true), (IMP, false)] {
        // The shield is stuck in a cell of its own, in the line of fire.
        let mut plan = Plan::new();
        plan.rect((0, 0), (640, 64));
        for x in [130, 300, 370] {
            plan.line((x, 0), (x, 64)).flags(LineFlags::BLOCKING);
        }
        plan.player((40, 32));
        plan.thing(shield, (335, 32));
        plan.thing(IMP, (600, 32)).angle(WEST);
        let mut scene = Scene::new(&plan, DOOM).immortal();
        let full = scene.placed(shield).health;
        scene.run_until(|world| count(world, ThingType::IMP_FIREBALL) > 0).run(30);
        assert_eq!(scene.placed(shield).health < full, is_hurt);
        assert_eq!(
            scene.placed(shield).target.is_some_and(|foe| scene.world.things[foe].is_monster()),
            is_hurt
        );
    }
}

#[test]
fn a_dead_zombie_counts_as_a_kill_and_drops_a_clip() {
    let mut plan = hall();
    plan.thing(ZOMBIEMAN, (600, 264));
    let mut scene = Scene::new(&plan, DOOM);
    scene.placed_mut(ZOMBIEMAN).health = 1;
    assert_eq!(scene.shoot().player().kills, 1);
    assert_eq!(scene.count(ThingType::CLIP), 1);
}

#[test]
fn a_crushed_corpse_rises_as_a_ghost_only_in_doom() {
    for (complevel, height) in [(DOOM, 0), (BOOM, 56)] {
        let mut plan = Plan::new();
        plan.rect((0, 0), (1024, 96));
        let door = plan.rect((500, 0), (600, 96)).tag(1).id();
        plan.line((100, 96), (100, 0)).special(110).tag(1);
        plan.player((72, 48));
        plan.thing(IMP, (550, 48));
        plan.thing(ARCH_VILE, (660, 48));
        let mut scene = Scene::new(&plan, complevel).immortal();
        scene.placed_mut(IMP).health = 1;
        scene.player().cheats.no_target = true;
        scene.shoot().run(40).cross(110).run(40);
        assert_eq!(scene.placed(IMP).radius, Fixed::ZERO);

        scene.world.sectors[door].ceiling_height = Fixed::from_int(128);
        scene.player().cheats.no_target = false;
        scene.placed_mut(ARCH_VILE).angle = Angle::DEG_180;
        let is_imp_alive =
            |world: &World| world.things().any(|(_, it)| it.kind == ThingType::IMP && it.health > 0);
        assert_eq!(scene.run_until(is_imp_alive).placed(IMP).height.to_int(), height);
    }
}

#[test]
fn a_pain_elemental_stops_at_21_lost_souls_only_in_doom() {
    for (complevel, souls) in [(DOOM, 21), (BOOM, 24)] {
        let mut plan = hall();
        for index in 0..21 {
            plan.thing(LOST_SOUL, (100 + 40 * index, 40));
        }
        plan.thing(PAIN_ELEMENTAL, (600, 264));
        let mut scene = Scene::new(&plan, complevel).immortal();
        scene.placed_mut(PAIN_ELEMENTAL).health = 1;
        scene.player().cheats.no_target = true;
        assert_eq!(scene.shoot().run(36).count(ThingType::LOST_SOUL), souls);
    }
}

#[test]
fn the_dead_return_on_nightmare_after_twelve_seconds_at_the_soonest() {
    let mut plan = hall();
    plan.thing(IMP, (600, 264));
    let mut scene = Scene::with_rules(&plan, DOOM, |rules| rules.skill = Skill::Nightmare).immortal();
    scene.world.kill_monsters();
    assert!(scene.run(12 * 35).placed(IMP).has(ThingFlags::CORPSE));
    assert_eq!(scene.run(10_000).placed(IMP).health, 60);
}

#[test]
fn fast_demons_run_in_half_the_tics() {
    let arrival = |fast| {
        let mut plan = hall();
        plan.thing(DEMON, (900, 264)).angle(WEST);
        let mut scene = Scene::with_rules(&plan, DOOM, |rules| rules.fast = fast);
        scene.run_until(|world| world.players[PlayerId::Green].health < 100).world.time
    };
    assert!(arrival(true) < arrival(false) * 6 / 10);
}

#[test]
fn the_last_mancubus_of_map_7_lowers_the_floor_tagged_666() {
    for (map, floor) in [(7, 0), (8, 64)] {
        let mut plan = hall();
        plan.rect((800, 100), (900, 200)).floor(64).tag(666);
        plan.thing(MANCUBUS, (600, 264));
        let mut scene = Scene::with_rules(&plan, MBF21, |rules| rules.map = MapId { episode: 1, map });
        scene.world.kill_monsters();
        assert_eq!(scene.run(150).floor(SectorId(1)), floor);
    }
}

#[test]
fn any_boss_but_a_baron_ends_the_third_episode_before_the_ultimate_doom() {
    for (complevel, boss, exit) in
        [(DOOM, CYBERDEMON, Some(Exit::Normal)), (DOOM, BARON, None), (Complevel::ULTIMATE, CYBERDEMON, None)]
    {
        let mut plan = hall();
        plan.thing(boss, (600, 264));
        let mut scene = Scene::with_rules(&plan, complevel, |rules| {
            (rules.game_mode, rules.map) = (GameMode::Registered, MapId { episode: 3, map: 8 });
        });
        scene.world.kill_monsters();
        assert_eq!(scene.run(150).world.exit, exit);
    }
}

#[test]
fn a_crowd_that_presses_on_the_player_never_overlaps() {
    for complevel in [DOOM, MBF21] {
        let mut plan = hall();
        for (x, y) in (300..1000).step_by(70).flat_map(|x| (40..480).step_by(70).map(move |y| (x, y))) {
            plan.thing(DEMON, (x, y)).angle(WEST);
        }
        let mut scene = Scene::new(&plan, complevel).immortal();
        let things: Vec<_> = scene.run(700).world.things().map(|(_, thing)| thing).collect();
        for (index, one) in things.iter().enumerate() {
            for other in &things[..index] {
                let gap = (one.position - other.position).map(Fixed::abs);
                assert!(gap.x.max(gap.y) >= one.radius + other.radius);
            }
        }
        assert!(things.iter().filter(|thing| thing.position.x < Fixed::from_int(300)).count() > 15);
    }
}
