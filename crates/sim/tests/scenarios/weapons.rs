//! The player's weapons: their rates, their aim and their blasts.

use smelt_defs::{Ammo, ThingType, Weapon};
use smelt_sim::{Buttons, Complevel, PlayerId, Power, TicCommand};
use smelt_units::Fixed;

use crate::scene::{BARON, BARREL, BOOM, CYBERDEMON, DOOM, FIRE, IMP, Scene, count, hall};

impl Scene {
    /// Raises a weapon, with 100 rounds of everything.
    pub(crate) fn wielding(mut self, weapon: Weapon) -> Self {
        let player = self.player();
        player.weapons[weapon] = true;
        player.ammo = [100; Ammo::COUNT];
        player.pending_weapon = Some(weapon);
        self.run(60);
        assert_eq!(self.player().ready_weapon, Some(weapon));
        self
    }

    fn fire_once(&mut self) -> &mut Self {
        self.hold(FIRE, 1).run(100)
    }
}

#[test]
fn each_weapon_spends_ammunition_at_its_own_rate() {
    for (weapon, ammo, rounds, tics) in [
        (Weapon::Pistol, Ammo::Bullets, 1, 14),
        (Weapon::Shotgun, Ammo::Shells, 1, 37),
        (Weapon::SuperShotgun, Ammo::Shells, 2, 51),
        (Weapon::Chaingun, Ammo::Bullets, 1, 4),
        (Weapon::RocketLauncher, Ammo::Rockets, 1, 20),
        (Weapon::PlasmaRifle, Ammo::Cells, 1, 3),
        (Weapon::Bfg, Ammo::Cells, 40, 40),
    ] {
        let mut scene = Scene::new(&hall(), DOOM).wielding(weapon);
        let [first, second] = [1, 2].map(|shots| {
            scene
                .hold_until(FIRE, |world| world.players[PlayerId::Green].ammo[ammo] == 100 - shots * rounds)
                .world
                .time
        });
        assert_eq!(second - first, tics, "{weapon:?}");
    }
}

#[test]
fn a_shot_finds_a_monster_on_a_ledge() {
    let mut plan = hall();
    plan.rect((500, 0), (1024, 512)).floor(64);
    plan.thing(IMP, (530, 264));
    assert!([45, 50, 55].contains(&Scene::new(&plan, DOOM).shoot().placed(IMP).health));
}

#[test]
fn berserk_makes_a_punch_ten_times_as_hard() {
    let damage = |berserk| {
        let mut plan = hall();
        plan.thing(BARON, (120, 264));
        let mut scene = Scene::new(&plan, DOOM);
        scene.player().cheats.no_target = true;
        scene.player().powers[Power::Berserk as usize] = berserk;
        1000 - scene.wielding(Weapon::Fist).fire_once().placed(BARON).health
    };
    assert!(damage(0) > 0);
    assert_eq!(damage(1), damage(0) * 10);
}

#[test]
fn a_cyberdemon_feels_a_rocket_but_not_its_blast() {
    for (monster, health, feels_blast) in [(BARON, 1000, true), (CYBERDEMON, 4000, false)] {
        let mut plan = hall();
        plan.thing(monster, (400, 264));
        let mut scene = Scene::new(&plan, DOOM).immortal();
        scene.player().cheats.no_target = true;
        let mut scene = scene.wielding(Weapon::RocketLauncher);
        scene
            .hold(FIRE, 1)
            .run_until(|world| world.things().any(|(_, it)| it.is_monster() && it.health < health));
        let damage = health - scene.placed(monster).health;
        assert_eq!(damage % 20 != 0 || damage > 160, feels_blast, "{damage}");
    }
}

#[test]
fn a_blast_falls_off_by_one_point_a_unit_and_stops_at_walls() {
    for (walled, health) in [(false, 1000 - (128 - 76)), (true, 1000)] {
        let mut plan = hall();
        if walled {
            plan.rock(&[(560, 220), (560, 230), (640, 230), (640, 220)]);
        }
        plan.thing(BARREL, (600, 264));
        plan.thing(BARON, (600, 164));
        let mut scene = Scene::new(&plan, DOOM);
        scene.player().cheats.no_target = true;
        scene.placed_mut(BARREL).health = 1;
        assert_eq!(scene.shoot().run(40).placed(BARON).health, health);
    }
}

#[test]
fn the_bfg_sprays_from_the_player_and_not_from_the_ball() {
    let mut plan = hall();
    plan.thing(CYBERDEMON, (300, 400));
    let mut scene = Scene::new(&plan, DOOM);
    scene.player().cheats.no_target = true;
    let mut scene = scene.wielding(Weapon::Bfg);
    scene.hold(FIRE, 1).run_until(|world| count(world, ThingType::BFG_SPRAY) > 0);
    assert!(scene.placed(CYBERDEMON).health < 4000 - 15 * 5);
}

#[test]
fn doom_lowers_an_empty_weapon_and_boom_leaves_that_to_the_command() {
    for (complevel, weapon) in [(DOOM, Weapon::Fist), (BOOM, Weapon::Pistol)] {
        let mut scene = Scene::new(&hall(), complevel);
        scene.player().ammo[Ammo::Bullets] = 1;
        assert_eq!(scene.hold(FIRE, 100).player().ready_weapon, Some(weapon));
    }
}

#[test]
fn a_weapon_that_is_not_owned_cannot_be_chosen() {
    let choose = TicCommand { buttons: Buttons::select(Weapon::Shotgun), ..TicCommand::default() };
    let mut scene = Scene::new(&hall(), DOOM);
    assert_eq!(scene.hold(choose, 60).player().ready_weapon, Some(Weapon::Pistol));
    scene.player().weapons[Weapon::Shotgun] = true;
    assert_eq!(scene.hold(choose, 60).player().ready_weapon, Some(Weapon::Shotgun));
}

#[test]
fn a_shot_through_too_many_things_makes_ghosts_of_all_only_in_doom() {
    const CANDLE: i16 = 34;
    let goes_through_wall = |complevel: Complevel| {
        let mut plan = hall();
        for x in 200..400 {
            plan.thing(CANDLE, (x, 264));
        }
        Scene::new(&plan, complevel).shoot().walk(200).body().position.x > Fixed::from_int(1024)
    };
    assert_eq!([DOOM, BOOM].map(goes_through_wall), [true, false]);
}
