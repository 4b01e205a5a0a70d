//! Random DeHackEd patches, which change monsters' numbers and flags and give states other actions.

use smelt_defs::Engine;

use super::Dice;

/// DeHackEd's numbers for the zombies, the imp, the demons, the cacodemon and the barons.
const MONSTERS: [i32; 9] = [2, 3, 11, 12, 13, 14, 15, 16, 18];
/// The states in which those attack, and in which three of them feel pain.
const MONSTER_STATES: [i32; 11] = [185, 218, 417, 454, 487, 506, 539, 568, 188, 456, 489];
/// The states in which the fist, pistol, shotgun, chaingun, rocket launcher and plasma rifle fire.
const WEAPON_STATES: [i32; 6] = [6, 14, 22, 52, 61, 77];
/// The imp's fireball, the cacodemon's, the rocket, the plasma ball and the mancubus's fireball.
const MISSILES: [i32; 5] = [32, 33, 34, 35, 10];
/// The first states in flight of the imp's fireball and the plasma ball.
const MISSILE_STATES: [i32; 2] = [97, 107];
const UNIT: i32 = 1 << 16;

/// A patch that uses what that engine added to DeHackEd.
pub(super) fn patch(engine: Engine, dice: &mut Dice) -> String {
    let mut blocks: Vec<_> = MONSTERS.map(|number| monster(number, engine, dice)).into();
    match engine {
        Engine::Doom | Engine::Boom => blocks.extend(MONSTER_STATES.map(|state| doom_action(state, dice))),
        Engine::Mbf => {
            blocks.extend(MONSTER_STATES.map(|state| mbf_action(state, dice)));
            blocks.push("Thing 32\nBits = MISSILE+BOUNCES+NOBLOCKMAP+DROPOFF".into());
            blocks.push("Thing 31\nBits = SOLID+SHOOTABLE+NOBLOOD+TOUCHY".into());
            blocks.push(action(WEAPON_STATES[5], "FireOldBFG", "", &[]));
        }
        Engine::Mbf21 => {
            blocks.extend(MONSTER_STATES.map(|state| mbf21_action(state, dice)));
            blocks.extend(WEAPON_STATES.map(|state| mbf21_weapon_action(state, dice)));
            for state in MISSILE_STATES {
                blocks.push(action(state, "FindTracer", "Args", &[dice.pick(&[0, 90 * UNIT]), 4]));
                blocks.push(action(state + 1, "SeekTracer", "Args", &[5 * UNIT, dice.between(5, 30) * UNIT]));
            }
            blocks.push("Thing 33\nMBF21 Bits = RIP".into());
            blocks.extend(
                (1..=6).map(|weapon| format!("Weapon {weapon}\nAmmo per shot = {}", dice.between(1, 4))),
            );
        }
    }
    blocks.join("\n\n")
}

fn monster(number: i32, engine: Engine, dice: &mut Dice) -> String {
    let mut text = format!(
        "Thing {number}\nHit points = {}\nSpeed = {}\nMass = {}\nPain chance = {}\nMissile damage = {}",
        dice.between(20, 300),
        dice.between(4, 16),
        dice.between(30, 600),
        dice.between(20, 255),
        dice.between(1, 12),
    );
    let flag = dice.pick(&["DROPOFF", "FLOAT+NOGRAVITY", "SHADOW", "NOBLOOD", "BOUNCES", "SLIDE"]);
    text += &format!("\nBits = SOLID+SHOOTABLE+COUNTKILL+{flag}");
    if engine == Engine::Mbf21 {
        let flag =
            dice.pick(&["LOGRAV", "DMGIGNORED", "NORADIUSDMG", "RANGEHALF", "NOTHRESHOLD", "LONGMELEE"]);
        let [infighting, projectile, splash] = [(); 3].map(|()| dice.between(0, 3));
        text += &format!(
            "\nMBF21 Bits = {flag}\nMelee range = {}\n\
             Infighting group = {infighting}\nProjectile group = {projectile}\nSplash group = {splash}",
            dice.between(50, 120) * UNIT
        );
    }
    text
}

fn doom_action(state: i32, dice: &mut Dice) -> String {
    let names =
        ["SkelMissile", "FatAttack1", "BspiAttack", "SPosAttack", "PainAttack", "SkullAttack", "Explode"];
    action(state, dice.pick(&names), "", &[])
}

fn mbf_action(state: i32, dice: &mut Dice) -> String {
    let choices = [
        ("Mushroom", [dice.between(1, 6) * UNIT, dice.between(UNIT / 4, UNIT)]),
        ("Spawn", [dice.pick(&[2, 19, 64, 38]), 64]),
        ("Scratch", [dice.between(5, 40), 1]),
        ("Turn", [dice.between(10, 350), 0]),
        ("Face", [dice.between(0, 359), 0]),
        ("RandomJump", [state + 1, dice.between(30, 220)]),
        ("Detonate", [0, 0]),
        ("BetaSkullAttack", [0, 0]),
        ("Stop", [0, 0]),
    ];
    let (name, numbers) = dice.pick(&choices);
    action(state, name, "Unknown ", &numbers)
}

fn mbf21_action(state: i32, dice: &mut Dice) -> String {
    let (missile, spread) = (dice.pick(&MISSILES), dice.between(0, 20) * UNIT);
    let choices: [(&str, &[i32]); 9] = [
        ("MonsterProjectile", &[missile, spread, -spread / 4, 8 * UNIT, 4 * UNIT]),
        ("MonsterBulletAttack", &[spread, spread / 4, 3, 2, 4]),
        ("MonsterMeleeAttack", &[4, 6, 0, 150 * UNIT]),
        ("SpawnObject", &[missile, spread, 40 * UNIT, 0, 32 * UNIT, 9 * UNIT, UNIT, UNIT / 2]),
        ("RadiusDamage", &[30, 150]),
        ("JumpIfHealthBelow", &[state + 1, 100]),
        ("JumpIfTargetInSight", &[state + 1, spread]),
        ("JumpIfTargetCloser", &[state + 1, 300 * UNIT]),
        ("AddFlags", &[0x4_0000, 1]),
    ];
    let (name, numbers) = dice.pick(&choices);
    action(state, name, "Args", numbers)
}

fn mbf21_weapon_action(state: i32, dice: &mut Dice) -> String {
    let (missile, spread) = (dice.pick(&MISSILES), dice.between(0, 10) * UNIT);
    let choices: [(&str, &[i32]); 5] = [
        ("WeaponProjectile", &[missile, spread, spread / 2, 4 * UNIT, 0]),
        ("WeaponBulletAttack", &[spread, spread / 2, 4, 5, 3]),
        ("WeaponMeleeAttack", &[5, 8, 3 * UNIT, 0, 128 * UNIT]),
        ("ConsumeAmmo", &[3]),
        ("WeaponJump", &[state + 1, 128]),
    ];
    let (name, numbers) = dice.pick(&choices);
    action(state, name, "Args", numbers)
}

/// Gives a state an action, and numbers in the fields whose names start with `field`.
fn action(state: i32, name: &str, field: &str, numbers: &[i32]) -> String {
    let fields: String =
        (1..).zip(numbers).map(|(index, number)| format!("{field}{index} = {number}\n")).collect();
    format!("Frame {state}\n{fields}\n[CODEPTR]\nFrame {state} = {name}")
}
