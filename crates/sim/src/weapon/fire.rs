//! The attacks of Doom's weapons.

use smelt_defs::{SoundId, StateId, ThingFlags, ThingType};
use smelt_units::{Angle, Fixed, Point, fine_tangent};

use super::Layer;
use crate::{
    PlayerId, Power, ThingId, World,
    attack::{AUTOAIM_RANGE, BULLET_RANGE, MELEE_RANGE},
    random::RandomClass,
    thing::SpawnHeight,
};

/// A chainsaw hit turns the player by `SAW_DRAG` if the victim is nearly straight ahead. Otherwise the player
/// snaps to within `SAW_SNAP` of the victim.
const SAW_DRAG: Angle = Angle(Angle::DEG_90.0 / 20);
const SAW_SNAP: Angle = Angle(Angle::DEG_90.0 / 21);
const BFG_RAYS: i32 = 40;

impl World {
    pub(super) fn punch(&mut self, player: PlayerId) {
        let body = self.players[player].body;
        let strength = if self.players[player].has_power(Power::Berserk) { 20 } else { 2 };
        let damage = self.random_damage(RandomClass::Punch, 10, strength);
        if let Some(victim) =
            self.melee_attack(body, RandomClass::PunchAngle, self.player_melee_range(body), damage)
        {
            self.start_sound(SoundId::PUNCH, body);
            self.things[body].angle = self.things[body].angle_to(&self.things[victim]);
        }
    }

    pub(super) fn saw(&mut self, player: PlayerId) {
        let body = self.players[player].body;
        let damage = self.random_damage(RandomClass::Saw, 10, 2);
        // The range is just over a punch's, so that the puffs keep their bright frames.
        let Some(victim) =
            self.melee_attack(body, RandomClass::Saw, self.player_melee_range(body) + Fixed::EPSILON, damage)
        else {
            return self.start_sound(SoundId::CHAINSAW_FULL, body);
        };
        self.start_sound(SoundId::CHAINSAW_HIT, body);
        let bearing = self.things[body].angle_to(&self.things[victim]);
        let holder = &mut self.things[body];
        let error = bearing - holder.angle;
        holder.angle = match error > Angle::DEG_180 {
            true if error < -SAW_DRAG => bearing + SAW_SNAP,
            true => holder.angle - SAW_DRAG,
            false if error > SAW_DRAG => bearing - SAW_SNAP,
            false => holder.angle + SAW_DRAG,
        };
        holder.flags.insert(ThingFlags::JUST_ATTACKED);
    }

    pub(super) fn player_melee_range(&self, body: ThingId) -> Fixed {
        if self.compat.defined_weapons { self.info(body).melee_range } else { MELEE_RANGE }
    }

    /// Makes a player's melee attack, and returns the thing that was aimed at.
    pub(super) fn melee_attack(
        &mut self,
        body: ThingId,
        class: RandomClass,
        range: Fixed,
        damage: i32,
    ) -> Option<ThingId> {
        let angle = self.things[body].angle + self.random_turn(class, 18);
        let slope = self.aim_at_enemy(body, angle, range);
        self.line_attack(body, angle, range, slope, damage);
        self.aim.target
    }

    /// Does what every hitscan weapon does before firing: uses ammunition, shows the flash and aims. Returns
    /// the player's body.
    fn begin_gunshot(&mut self, player: PlayerId, rounds: i32, flash: u32) -> ThingId {
        let body = self.players[player].body;
        self.set_state(body, StateId::PLAYER_FLASH);
        self.spend_ammo(player, rounds);
        self.start_flash(player, flash);
        self.aim_bullets(body);
        body
    }

    #[doc(alias = "P_GunShot")]
    fn fire_bullet(&mut self, body: ThingId, inaccurate: bool) {
        let damage = self.random_damage(RandomClass::BulletDamage, 3, 5);
        let error = if inaccurate { self.random_turn(RandomClass::BulletSpread, 18) } else { Angle::ZERO };
        self.line_attack(body, self.things[body].angle + error, BULLET_RANGE, self.aim.bullet_slope, damage);
    }

    pub(super) fn fire_pistol(&mut self, player: PlayerId) {
        self.start_sound(SoundId::PISTOL, self.players[player].body);
        let body = self.begin_gunshot(player, 1, 0);
        self.fire_bullet(body, self.players[player].refiring);
    }

    pub(super) fn fire_shotgun(&mut self, player: PlayerId) {
        self.start_sound(SoundId::SHOTGUN, self.players[player].body);
        let body = self.begin_gunshot(player, 1, 0);
        for _ in 0..7 {
            self.fire_bullet(body, true);
        }
    }

    pub(super) fn fire_super_shotgun(&mut self, player: PlayerId) {
        self.start_sound(SoundId::SUPER_SHOTGUN, self.players[player].body);
        let body = self.begin_gunshot(player, 2, 0);
        for _ in 0..20 {
            let damage = self.random_damage(RandomClass::SuperShotgun, 3, 5);
            let angle = self.things[body].angle + self.random_turn(RandomClass::SuperShotgun, 19);
            let slope = self.aim.bullet_slope + Fixed(self.random_spread(RandomClass::SuperShotgun) << 5);
            self.line_attack(body, angle, BULLET_RANGE, slope, damage);
        }
    }

    pub(super) fn fire_chaingun(&mut self, player: PlayerId, layer: Layer) {
        let ammo = self.weapon_ammo(player);
        let loaded = *self.players[player].ammo_count(ammo) != 0;
        if loaded || self.compat.sound_quirks {
            self.start_sound(SoundId::PISTOL, self.players[player].body);
        }
        if loaded {
            // The flash is chosen by this state's distance from the chaingun's first attack state. In any
            // other state that picks an unrelated flash, which some patches rely on.
            let barrel = self.players[player].sprite(layer).state.0.wrapping_sub(StateId::CHAINGUN_ATTACK.0);
            let body = self.begin_gunshot(player, 1, barrel);
            self.fire_bullet(body, self.players[player].refiring);
        }
    }

    pub(super) fn fire_missile_weapon(&mut self, player: PlayerId, kind: ThingType, rounds: i32) {
        self.spend_ammo(player, rounds);
        self.spawn_player_missile(self.players[player].body, kind);
    }

    pub(super) fn fire_plasma(&mut self, player: PlayerId) {
        self.spend_ammo(player, 1);
        let flash = self.next_random(RandomClass::PlasmaFlash) as u32 & 1;
        self.start_flash(player, flash);
        self.spawn_player_missile(self.players[player].body, ThingType::PLASMA_BALL);
    }

    /// The attack of the press beta's BFG, which sprays pairs of plasma balls.
    #[doc(alias = "A_FireOldBFG")]
    pub(super) fn fire_beta_bfg(&mut self, player: PlayerId) {
        const SPEED: i32 = 25;
        const MUZZLE_HEIGHT: Fixed = Fixed::from_int(62);
        self.recoil(player, 5);
        self.spend_ammo(player, 1);
        self.players[player].extra_light = 2;
        let body = self.players[player].body;
        for kind in [ThingType::BETA_GREEN_PLASMA, ThingType::BETA_RED_PLASMA] {
            let [turn, pitch] = [768, 640].map(|parts| {
                Angle(Angle::DEG_90.0 / parts) * ((self.next_random(RandomClass::Bfg) & 127) - 64)
            });
            let shooter = &self.things[body];
            let (angle, z) =
                (shooter.angle + turn, shooter.z + MUZZLE_HEIGHT - self.players[player].weapon.offset.y);
            let id = self.spawn(kind, shooter.position, SpawnHeight::At(z));
            let ball = &mut self.things[id];
            ball.target = Some(body);
            ball.angle = angle;
            ball.momentum = Point::new(angle.cos() * SPEED, angle.sin() * SPEED);
            ball.momentum_z = fine_tangent((Angle::DEG_90 + pitch).fine()) * SPEED;
            self.launch_missile(id);
        }
    }

    /// The BFG's tracers: a fan of rays from the shooter, centred on the direction in which the ball flew.
    #[doc(alias = "A_BFGSpray")]
    pub(crate) fn bfg_spray(&mut self, ball: ThingId) {
        for ray in 0..BFG_RAYS {
            let (shooter, facing) = (self.things[ball].target, self.things[ball].angle);
            let angle = facing - Angle::DEG_45 + Angle(Angle::DEG_90.0 / BFG_RAYS as u32) * ray;
            self.aim_at_enemy(shooter.unwrap_or(ThingId::NOBODY), angle, AUTOAIM_RANGE);
            let Some(victim) = self.aim.target else { continue };
            let thing = &self.things[victim];
            self.spawn(ThingType::BFG_SPRAY, thing.position, SpawnHeight::At(thing.z + (thing.height >> 2)));
            let damage = (0..15).map(|_| self.random_damage(RandomClass::Bfg, 8, 1)).sum();
            self.damage(victim, shooter, shooter, damage);
        }
    }
}
