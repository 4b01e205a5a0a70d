//! What a player's command does in a tic.

use smelt_defs::{StateId, ThingFlags, Weapon, WeaponId};
use smelt_units::{Angle, FINE_ANGLES, Fixed, Point, fine_sine};

use super::{EYE_HEIGHT, Life, Player, PlayerId, Power};
use crate::{
    TicCommand, World,
    movement::{NORMAL_FRICTION, NORMAL_MOVE_FACTOR},
};

/// The forward move that is forced on a player whose chainsaw has just hit.
const SAW_PULL: i8 = 100;
const MAX_BOB: Fixed = Fixed::from_int(16);
/// The eyes stay this far below the ceiling.
const HEADROOM: Fixed = Fixed::from_int(4);
const DEAD_EYE_HEIGHT: Fixed = Fixed::from_int(6);
const DEAD_TURN: Angle = Angle(Angle::DEG_90.0 / 18);
/// A power flickers for its last tics.
const FLICKER_TICS: i32 = 128;
const INVERSE_COLORMAP: u8 = 32;
const VISOR_COLORMAP: u8 = 1;

impl Player {
    /// Whether a power's tint or light shows this tic.
    pub fn shows_power(&self, power: Power) -> bool {
        let left = self.powers[power as usize];
        left > FLICKER_TICS || left & 8 != 0
    }

    /// Brings the eyes back to their usual height after a step up or a landing.
    fn recover_eye_height(&mut self) {
        self.eye_height += self.eye_speed;
        if self.eye_height > EYE_HEIGHT {
            self.eye_height = EYE_HEIGHT;
            self.eye_speed = Fixed::ZERO;
        } else if self.eye_height < EYE_HEIGHT / 2 {
            self.eye_height = EYE_HEIGHT / 2;
            self.eye_speed = self.eye_speed.max(Fixed::EPSILON);
        }
        // A speed of exactly zero means that the eyes are at rest, so a speed that passes through zero is
        // nudged past it.
        if !self.eye_speed.is_zero() {
            self.eye_speed += Fixed::ONE / 4;
            if self.eye_speed.is_zero() {
                self.eye_speed = Fixed::EPSILON;
            }
        }
    }
}

impl World {
    #[doc(alias = "P_PlayerThink")]
    pub(crate) fn think_player(&mut self, id: PlayerId) {
        self.set_flags(self.players[id].body, ThingFlags::NO_CLIP, self.players[id].cheats.no_clip);
        let player = &mut self.players[id];
        let body = &mut self.things[player.body];
        player.previous_view_z = player.view_z;
        player.previous_angle = body.angle;
        player.previous_weapon_offset = player.weapon.offset;
        player.previous_bob = player.bob;
        if body.has(ThingFlags::JUST_ATTACKED) {
            body.flags.remove(ThingFlags::JUST_ATTACKED);
            player.command = TicCommand { forward: SAW_PULL, side: 0, turn: 0, ..player.command };
        }
        if player.life == Life::Dead {
            return self.think_dead_player(id);
        }

        if body.reaction_time == 0 {
            self.move_player(id);
        } else {
            body.reaction_time = body.reaction_time.wrapping_sub(1);
        }
        self.update_view(id);
        self.player_in_special_sector(id);
        self.choose_weapon(id);
        let player = &mut self.players[id];
        let was_down = std::mem::replace(&mut player.use_down, player.command.buttons.uses());
        if player.use_down && !was_down {
            self.use_lines(id);
        }
        self.tick_weapon(id);
        self.count_down_powers(id);
    }

    /// Whether a player's next command will turn and move them. It will not just after a teleport or a
    /// chainsaw hit.
    pub fn has_control(&self, id: PlayerId) -> bool {
        let body = self.body(id);
        self.players[id].life == Life::Alive
            && body.reaction_time == 0
            && !body.has(ThingFlags::JUST_ATTACKED)
    }

    #[doc(alias = "P_MovePlayer")]
    fn move_player(&mut self, id: PlayerId) {
        let (command, body_id) = (self.players[id].command, self.players[id].body);
        let body = &mut self.things[body_id];
        body.angle += Angle((i32::from(command.turn) << 16) as u32);
        self.on_ground = body.is_on_ground();
        if command.forward == 0 && command.side == 0 && !self.compat.idle_players_run {
            return;
        }

        if self.on_ground || body.has(ThingFlags::BOUNCES) {
            let facing = body.angle;
            let push = |factor: Fixed| {
                facing.vector(factor * i32::from(command.forward))
                    + (facing - Angle::DEG_90).vector(factor * i32::from(command.side))
            };
            let floor = self.take_friction(body_id);
            self.things[body_id].momentum += push(floor.move_factor);
            if self.compat.bobbing_follows_input {
                self.players[id].bob_momentum +=
                    push(if floor.is_muddy() { floor.move_factor } else { NORMAL_MOVE_FACTOR });
            }
        }
        if self.things[body_id].state == StateId::PLAYER_SPAWN {
            self.set_state(body_id, StateId::PLAYER_SEE);
        }
    }

    /// Works out the bob and the height of the view. The bob affects demos, because it moves the weapon and
    /// so changes how long the weapon takes to lower.
    #[doc(alias = "P_CalcHeight")]
    pub(crate) fn update_view(&mut self, id: PlayerId) {
        let player = &mut self.players[id];
        let body = &self.things[player.body];
        let Point { x, y } =
            if self.compat.bobbing_follows_input { player.bob_momentum } else { body.momentum };
        let limit = if self.compat.ice_damps_bobbing && body.friction > NORMAL_FRICTION {
            MAX_BOB >> 2
        } else {
            MAX_BOB
        };
        player.bob_size = if self.compat.bobbing { ((x * x + y * y) >> 2).min(limit) } else { Fixed::ZERO };

        let (above_feet, bob) = if self.on_ground {
            if player.life == Life::Alive {
                player.recover_eye_height();
            }
            let phase = self.time as usize % FINE_ANGLES * (FINE_ANGLES / 20) % FINE_ANGLES;
            (player.eye_height, player.bob_size / 2 * fine_sine(phase))
        } else {
            (EYE_HEIGHT, Fixed::ZERO)
        };
        let (steady, highest) = (body.z + above_feet, body.ceiling_z - HEADROOM);
        player.view_z = (steady + bob).min(highest);
        player.bob.view = player.view_z - steady.min(highest);
    }

    fn choose_weapon(&mut self, id: PlayerId) {
        let player = &self.players[id];
        let Some(number) = player.command.buttons.weapon_number() else { return };
        let number = if self.compat.three_weapon_bits { number & 7 } else { number };
        let named = WeaponId(number as u32);
        let asked = match named.of_doom() {
            Some(named) if self.compat.automatic_weapon_choice => self.weapon_in_slot(player, named).into(),
            _ => named,
        };
        // Doom checks the game mode only for the plasma rifle and the BFG, so a command can select a super
        // shotgun in any game.
        let exists =
            asked.of_doom().is_none_or(|weapon| weapon == Weapon::SuperShotgun || self.has_weapon(weapon));
        if Some(asked) != player.held_weapon() && exists && player.may_select(asked, self.defs()) {
            self.players[id].set_next_weapon(Some(asked));
        }
    }

    /// The weapon that a number selects in Doom, where the fist's number also selects the chainsaw, and the
    /// shotgun's the super shotgun.
    fn weapon_in_slot(&self, player: &Player, named: Weapon) -> Weapon {
        let holds = |weapon| player.ready_weapon == Some(weapon);
        let prefers_fist = holds(Weapon::Chainsaw) && player.has_power(Power::Berserk);
        let has_super_shotgun = player.weapons[Weapon::SuperShotgun] && self.has_weapon(Weapon::SuperShotgun);
        match named {
            Weapon::Fist if player.weapons[Weapon::Chainsaw] && !prefers_fist => Weapon::Chainsaw,
            Weapon::Shotgun if has_super_shotgun && !holds(Weapon::SuperShotgun) => Weapon::SuperShotgun,
            weapon => weapon,
        }
    }

    fn count_down_powers(&mut self, id: PlayerId) {
        let player = &mut self.players[id];
        if player.powers[Power::Invisibility as usize] == 1 {
            self.things[player.body].flags.remove(ThingFlags::SHADOW);
        }
        for power in [Power::Invulnerability, Power::Invisibility, Power::RadiationSuit, Power::LightVisor] {
            let left = &mut player.powers[power as usize];
            *left -= i32::from(*left > 0);
        }
        let berserk = &mut player.powers[Power::Berserk as usize];
        *berserk = berserk.wrapping_add((*berserk != 0).into());
        fade(&mut player.damage_count);
        fade(&mut player.bonus_count);
        player.fixed_colormap = if player.shows_power(Power::Invulnerability) {
            Some(INVERSE_COLORMAP)
        } else {
            player.shows_power(Power::LightVisor).then_some(VISOR_COLORMAP)
        };
    }

    /// One tic of a dead player, whose view sinks to the floor and turns toward the killer until use is
    /// pressed.
    #[doc(alias = "P_DeathThink")]
    fn think_dead_player(&mut self, id: PlayerId) {
        self.tick_weapon(id);
        self.on_ground = self.body(id).is_on_ground();
        let player = &mut self.players[id];
        player.eye_height = (player.eye_height - Fixed::ONE).max(DEAD_EYE_HEIGHT);
        player.eye_speed = Fixed::ZERO;
        self.update_view(id);

        let player = &mut self.players[id];
        let (body, killer) =
            (&self.things[player.body], player.attacker.filter(|&killer| killer != player.body));
        let error = killer.map_or(Angle::ZERO, |killer| body.angle_to(&self.things[killer]) - body.angle);
        let faces_killer = error < DEAD_TURN || error > -DEAD_TURN;
        self.things[player.body].angle += match faces_killer {
            true => error,
            false if error < Angle::DEG_180 => DEAD_TURN,
            false => -DEAD_TURN,
        };
        if faces_killer {
            fade(&mut player.damage_count);
        }
        if player.command.buttons.uses() {
            player.life = Life::Reborn;
        }
    }
}

fn fade(flash: &mut i32) {
    *flash = flash.wrapping_sub((*flash != 0).into());
}
