//! The face on the status bar: which look it wears, and for how long.

use smelt_defs::Weapon;
use smelt_sim::{PlayerId, Power, World};
use smelt_units::{Angle, TICS_PER_SECOND};
use smelt_wad::LumpName;

const GLANCE_TICS: u32 = TICS_PER_SECOND / 2;
const PAIN_TICS: u32 = TICS_PER_SECOND;
const GRIN_TICS: u32 = 2 * TICS_PER_SECOND;
/// How long fire is held before the teeth are bared.
const RAMPAGE_TICS: u32 = 2 * TICS_PER_SECOND;
const SHOCKING_CHANGE: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Look {
    /// One of three idle looks.
    Glance(u32),
    Left,
    Right,
    Ouch,
    Grin,
    Rampage,
    God,
    Dead,
}

/// Why a look is worn. It gives way only to a cause at least as urgent, until its time is up.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Cause {
    Idle,
    Invulnerable,
    Firing,
    Hurt,
    Attacked,
    NewWeapon,
    Death,
}

/// What the face reacts to.
#[derive(Clone, Copy, Debug, Default)]
struct Senses {
    health: i32,
    weapons: [bool; Weapon::COUNT],
    picking_up: bool,
    hurt: bool,
    /// The direction of someone else who hurt the player, to the left of straight ahead.
    attacker: Option<Angle>,
    firing: bool,
    invulnerable: bool,
    /// `comp_ouchface`: Doom subtracts the wrong way round, and winces at a large gain in place of a heavy blow.
    has_ouch_bug: bool,
}

impl Senses {
    fn of(world: &World, id: PlayerId) -> Self {
        let (player, body) = (&world.players[id], world.body(id));
        let attacker =
            player.attacker.filter(|&attacker| attacker != player.body).and_then(|id| world.things.get(id));
        Self {
            health: player.health,
            weapons: player.weapons,
            picking_up: player.bonus_count != 0,
            hurt: player.damage_count != 0,
            attacker: attacker.map(|attacker| body.position.angle_to(attacker.position) - body.angle),
            firing: player.attack_down,
            invulnerable: player.cheats.god || player.has_power(Power::Invulnerability),
            has_ouch_bug: world.level.compat.ouch_face_bug,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Face {
    look: Look,
    cause: Cause,
    tics_left: u32,
    tics_firing: u32,
    last: Option<Senses>,
}

impl Default for Face {
    fn default() -> Self {
        Self { look: Look::Glance(1), cause: Cause::Idle, tics_left: 0, tics_firing: 0, last: None }
    }
}

impl Face {
    /// A face that has seen nothing so far, but is as bloody as the player.
    pub(crate) fn new(world: &World, player: PlayerId) -> Self {
        let mut face = Self::default();
        face.tick(world, player);
        face
    }

    #[doc(alias = "ST_updateFaceWidget")]
    pub(crate) fn tick(&mut self, world: &World, player: PlayerId) {
        self.react(Senses::of(world, player), world.time);
    }

    pub(super) fn picture(&self) -> LumpName {
        let health = self.last.map_or(100, |senses| senses.health.clamp(0, 100));
        let pain = (100 - health) * 5 / 101;
        match self.look {
            Look::Glance(direction) => format_args!("STFST{pain}{direction}").into(),
            Look::Left => format_args!("STFTL{pain}0").into(),
            Look::Right => format_args!("STFTR{pain}0").into(),
            Look::Ouch => format_args!("STFOUCH{pain}").into(),
            Look::Grin => format_args!("STFEVL{pain}").into(),
            Look::Rampage => format_args!("STFKILL{pain}").into(),
            Look::God => "STFGOD0".into(),
            Look::Dead => "STFDEAD0".into(),
        }
    }

    fn react(&mut self, now: Senses, time: u32) {
        let before = self.last.replace(now).unwrap_or(now);
        self.tics_firing = if now.firing { self.tics_firing.saturating_add(1) } else { 0 };
        let reaction = self.reaction(now, before).filter(|&(cause, ..)| cause >= self.cause);
        let idle =
            (self.tics_left == 0).then(|| (Cause::Idle, Look::Glance(scramble(time) % 3), GLANCE_TICS));
        if let Some(new) = reaction.or(idle) {
            (self.cause, self.look, self.tics_left) = new;
        }
        self.tics_left -= 1;
        if self.tics_left == 0 {
            self.cause = Cause::Idle;
        }
    }

    /// The most urgent cause for a look, with the look and its tics.
    fn reaction(&self, now: Senses, before: Senses) -> Option<(Cause, Look, u32)> {
        let loss = before.health.saturating_sub(now.health);
        let shocked = if now.has_ouch_bug { loss < -SHOCKING_CHANGE } else { loss > SHOCKING_CHANGE };
        Some(match now.attacker {
            _ if now.health <= 0 => (Cause::Death, Look::Dead, 1),
            _ if now.picking_up && now.weapons != before.weapons => (Cause::NewWeapon, Look::Grin, GRIN_TICS),
            _ if now.hurt && shocked => (Cause::Attacked, Look::Ouch, PAIN_TICS),
            Some(direction) if now.hurt => (Cause::Attacked, look_toward(direction), PAIN_TICS),
            _ if now.hurt => (Cause::Hurt, Look::Rampage, PAIN_TICS),
            _ if self.tics_firing > RAMPAGE_TICS => (Cause::Firing, Look::Rampage, 1),
            _ if now.invulnerable => (Cause::Invulnerable, Look::God, 1),
            _ => return None,
        })
    }
}

fn look_toward(direction: Angle) -> Look {
    match direction.signed() {
        ahead if ahead.unsigned_abs() < Angle::DEG_45.0 => Look::Rampage,
        0.. => Look::Left,
        _ => Look::Right,
    }
}

/// Looks random, and is the same whenever a demo is played.
fn scramble(time: u32) -> u32 {
    let mixed = time.wrapping_mul(0x9e37_79b9);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b) >> 16
}

#[cfg(test)]
mod tests {
    use super::*;

    fn calm() -> Senses {
        Senses { health: 100, ..Senses::default() }
    }

    /// The picture after each of these runs of tics.
    fn pictures<const N: usize>(runs: [(Senses, u32); N]) -> [String; N] {
        let mut face = Face::default();
        runs.map(|(senses, tics)| {
            (0..tics).for_each(|_| face.react(senses, 0));
            face.picture().to_string()
        })
    }

    #[test]
    fn it_gets_bloodier_in_five_steps_and_then_dies() {
        let faces = pictures([200, 80, 79, 59, 39, 19, 0].map(|health| (Senses { health, ..calm() }, 1)));
        assert_eq!(faces, ["STFST00", "STFST00", "STFST10", "STFST20", "STFST30", "STFST40", "STFDEAD0"]);
    }

    #[test]
    fn it_turns_to_an_attacker_for_a_second() {
        let hit = |direction| (Senses { hurt: true, attacker: Some(direction), ..calm() }, 1);
        let faces =
            pictures([hit(Angle::DEG_90), hit(Angle::ZERO), hit(Angle::DEG_270), (calm(), 34), (calm(), 1)]);
        assert_eq!(faces, ["STFTL00", "STFKILL0", "STFTR00", "STFTR00", "STFST00"]);
    }

    #[test]
    fn it_winces_at_a_heavy_blow_or_with_dooms_bug_at_a_large_gain() {
        for (has_ouch_bug, want) in [(false, ["STFOUCH1", "STFKILL0"]), (true, ["STFKILL1", "STFOUCH0"])] {
            let after =
                |health| pictures([(calm(), 1), (Senses { health, hurt: true, has_ouch_bug, ..calm() }, 1)]);
            assert_eq!([70, 130].map(|health| after(health)[1].clone()), want);
        }
    }

    #[test]
    fn the_grin_at_a_new_weapon_outlasts_pain() {
        let armed = Senses { weapons: [true; Weapon::COUNT], picking_up: true, ..calm() };
        let hurt = Senses { hurt: true, ..armed };
        assert_eq!(
            pictures([(calm(), 1), (armed, 1), (hurt, 69), (hurt, 1)])[1..],
            ["STFEVL0", "STFEVL0", "STFKILL0"]
        );
    }

    #[test]
    fn two_seconds_of_fire_bare_the_teeth_even_of_a_god() {
        let god = Senses { invulnerable: true, ..calm() };
        let firing = Senses { firing: true, ..god };
        assert_eq!(pictures([(firing, 70), (firing, 1), (god, 1)]), ["STFGOD0", "STFKILL0", "STFGOD0"]);
    }
}
