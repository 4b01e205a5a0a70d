//! ID24HACKED: negative numbers, new weapons and ammunition, pickups, and ID24's own things.

use smelt_author::{Plan, Wad};
use smelt_defs::{Ammo, Definitions, Patcher, SoundId, Weapon, WeaponId};
use smelt_sim::{Buttons, Complevel, Key, Skill, TicCommand};

use crate::scene::{FIRE, ID24, IMP, MBF21, Scene, hall, patched, rules, with_warnings};

/// The editor number of the thing that [`pickup`] defines.
const PICKUP: i16 = 5000;

/// A pistol that fires two darts a shot, which are a new kind of ammunition.
const DART_GUN: &str = "Doom version = 2024\n\nWeapon 20\nAmmo type = 30\nAmmo per shot = 2\nSlot = 2\n\
    Switch priority = 20\nDeselect frame = -5\nSelect frame = 11\nBobbing frame = 10\nShooting frame = 13\n\n\
    Frame -5\nDuration = 1\n\n[CODEPTR]\nFrame -5 = Raise\n\nAmmo 30\nMax ammo = 40\nPer ammo = 3\nBox ammo = 7\n\
    Max upgraded ammo = 45\nSkill 4 multiplier = 98304\n\n";
const DARTS: WeaponId = WeaponId(9);

fn pickup(fields: &str) -> String {
    format!(
        "{DART_GUN}Thing -7\nID # = {PICKUP}\nInitial frame = 967\nWidth = 1310720\nBits = SPECIAL\n{fields}\n"
    )
}

fn hall_with(kind: i16, x: i32) -> Plan {
    let mut plan = hall();
    plan.thing(kind, (x, 264));
    plan
}

fn after_walking_over(kind: i16, patch: &str, complevel: Complevel, skill: Skill) -> Scene {
    let mut rules = rules(complevel);
    rules.skill = skill;
    let mut scene = Scene::load(&Wad::minimal().map("MAP01", &hall_with(kind, 128)), patched(patch), rules);
    scene.walk(20).run(60);
    scene
}

fn darts(scene: &mut Scene) -> [i32; 2] {
    let ammo = scene.world.defs().ammo_numbered(30).unwrap();
    scene.player().stock(ammo)
}

fn with_id24_things() -> Definitions {
    let mut patcher = Patcher::new();
    let ((), warnings) = with_warnings(|| patcher.add_id24_things().unwrap());
    assert_eq!(warnings, [""; 0]);
    patcher.finish()
}

#[test]
fn a_new_weapon_is_picked_up_raised_and_fired_until_it_is_empty() {
    let patch = pickup(
        "Pickup weapon type = 20\nPickup sound = 33\nPickup message = USER_DARTS\n\n[STRINGS]\nUSER_DARTS = Darts!",
    );
    let mut scene = after_walking_over(PICKUP, &patch, ID24, Skill::Medium);
    assert_eq!((scene.player().held_weapon(), darts(&mut scene)), (Some(DARTS), [6, 40]));
    assert_eq!(&scene.world.defs().strings[scene.messages()[0]], "Darts!");
    assert!(scene.sounds().contains(&SoundId::WEAPON_PICKUP));

    scene.hold(FIRE, 100);
    assert_eq!((darts(&mut scene)[0], scene.player().ammo[Ammo::Bullets]), (0, 50));
    assert_eq!(scene.world.weapon_to_ask_for(Default::default()), Some(Weapon::Pistol.into()));
    assert!(!after_walking_over(PICKUP, &patch, MBF21, Skill::Medium).player().owns(DARTS));
}

#[test]
fn ammunition_comes_in_its_own_amounts() {
    let cases = [
        (0, Skill::Medium, 3),
        (1, Skill::Medium, 7),
        (1, Skill::Hard, 10),
        (1, Skill::Baby, 14),
        (5, Skill::Medium, 3),
    ];
    for (category, skill, rounds) in cases {
        let patch = pickup(&format!("Pickup ammo type = 30\nPickup ammo category = {category}"));
        assert_eq!(darts(&mut after_walking_over(PICKUP, &patch, ID24, skill))[0], rounds, "{category}");
    }
    const BACKPACK: i16 = 8;
    assert_eq!(darts(&mut after_walking_over(BACKPACK, DART_GUN, ID24, Skill::Medium)), [3, 45]);
    // A later block with only Doom's fields works the rest out afresh.
    let patch = pickup("Pickup ammo type = 30\nPickup ammo category = 1\n\nAmmo 30\nPer ammo = 4");
    assert_eq!(darts(&mut after_walking_over(PICKUP, &patch, ID24, Skill::Medium))[0], 20);
}

#[test]
fn an_item_is_what_its_type_says_and_may_stay() {
    for (bits, left) in [("SPECIALSTAYSCOOP", 0), ("SPECIALSTAYSSINGLE", 1)] {
        let patch = pickup(&format!("Pickup item type = 6\nID24 Bits = {bits}"));
        let mut scene = after_walking_over(PICKUP, &patch, ID24, Skill::Medium);
        assert!(scene.player().keys.has(Key::RedSkull));
        assert_eq!(scene.count(scene.world.defs().thing_placed_by(PICKUP.into()).unwrap()), left);
    }
}

#[test]
fn a_patch_chooses_the_starting_weapons_and_what_rules_one_out() {
    let patch = format!(
        "{DART_GUN}Weapon 20\nInitial owned = true\nInitial raised = true\n\nWeapon 1\nInitial raised = false\n\n\
         Weapon 0\nNo switch with owned weapon = 20\nAllow switch with owned item = 7\n\nAmmo 30\nInitial ammo = 9\n"
    );
    let mut scene = Scene::with_patch(&hall(), ID24, &patch);
    assert_eq!((scene.run(30).player().held_weapon(), darts(&mut scene)[0]), (Some(DARTS), 9));
    let ask_for_fist = TicCommand { buttons: Buttons::select(Weapon::Fist), ..TicCommand::default() };
    assert_eq!(scene.hold(ask_for_fist, 1).run(60).player().held_weapon(), Some(DARTS));
    scene.player().backpack = true;
    assert_eq!(scene.hold(ask_for_fist, 1).run(60).player().ready_weapon, Some(Weapon::Fist));
}

#[test]
fn a_type_says_when_and_whether_it_respawns() {
    let revived_after = |fields: &str| {
        let mut rules = rules(ID24);
        rules.respawn = true;
        let patch =
            patched(&format!("Thing 12\nHit points = 1\nMin respawn tics = 1\nRespawn dice = 255\n{fields}"));
        let mut scene =
            Scene::load(&Wad::minimal().map("MAP01", &hall_with(IMP, 200)), patch, rules).immortal();
        scene.shoot();
        assert!(scene.placed(IMP).health <= 0);
        scene.run(100).placed(IMP).health > 0
    };
    assert_eq!(
        ["", "ID24 Bits = NORESPAWN", "Min respawn tics = 999"].map(revived_after),
        [true, false, false]
    );
}

#[test]
fn a_type_says_how_much_it_hurts_itself() {
    let health_after_a_rocket = |factor: i32| {
        let mut plan = Plan::new();
        plan.rect((0, 0), (128, 128));
        plan.player((64, 64));
        let patch = format!("Thing 1\nSelf damage factor = {factor}\n\nWeapon 1\nShooting frame = 60\n");
        Scene::with_patch(&plan, ID24, &patch).run(30).shoot().run(30).player().health
    };
    let [whole, half, none] = [65_536, 32_768, 0].map(|factor| 100 - health_after_a_rocket(factor));
    assert_eq!((whole > 20, half, none), (true, whole / 2, 0));
}

#[test]
fn id24s_own_monsters_fight_and_its_weapons_kill_them() {
    const INCINERATOR: i16 = -28_619;
    const CALAMITY_BLADE: i16 = -28_620;
    for (monster, weapon) in (-28_672..=-28_667).zip([INCINERATOR, CALAMITY_BLADE].into_iter().cycle()) {
        let mut plan = hall_with(weapon, 100);
        plan.thing(monster, (330, 330)).angle(180);
        let wad = Wad::minimal().map("MAP01", &plan);
        let (mut scene, warnings) = with_warnings(|| Scene::load(&wad, with_id24_things(), rules(ID24)));
        assert!(
            warnings
                .iter()
                .any(|warning| warning.contains("id24res.wad") && warning.contains(&monster.to_string()))
        );
        scene.world.set_health(Default::default(), 100_000);
        scene.walk(4).run(300);
        assert!(scene.player().health < 100_000, "{monster} does no harm");
        assert!(scene.player().held_weapon() >= Some(DARTS));

        assert_eq!(Scene::load(&wad, with_id24_things(), rules(MBF21)).world.totals.kills, 0);
        let mut plan = hall_with(weapon, 100);
        plan.thing(IMP, (260, 264));
        let mut scene =
            Scene::load(&Wad::minimal().map("MAP01", &plan), with_id24_things(), rules(ID24)).immortal();
        scene.walk(4).run(60).hold(FIRE, 50).run(50);
        assert_eq!(scene.player().kills, 1, "{weapon}");
    }
}
