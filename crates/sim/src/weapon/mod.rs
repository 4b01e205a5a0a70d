//! The weapon in a player's hands: its states, and raising, lowering and firing it.

mod ammo;
mod fire;
mod mbf21;

use smelt_defs::{
    Action, Ammo, AmmoId, Engine, SoundId, StateId, ThingFlags, ThingType, Weapon, WeaponFlags, WeaponInfo,
};
use smelt_units::{Angle, FINE_ANGLES, Fixed, Point, fine_sine};

use crate::{Life, Player, PlayerId, WeaponSprite, World, movement::NORMAL_MOVE_FACTOR};

const TOP: Fixed = Fixed::from_int(32);
const BOTTOM: Fixed = Fixed::from_int(128);
const SWAP_SPEED: Fixed = Fixed::from_int(6);
/// A loop of zero-tic states hangs the original. Here the weapon pauses for a tic after this many.
const MAX_INSTANT_STATES: usize = 2000;

/// What the original reads past the end of its weapon table when no weapon is in hand.
const NO_WEAPON: WeaponInfo = WeaponInfo {
    ammo: Some(Ammo::Bullets),
    ammo_per_shot: 0,
    ammo_per_shot_is_patched: false,
    flags: WeaponFlags::empty(),
    raise_state: StateId::NULL,
    lower_state: StateId::NULL,
    ready_state: StateId::NULL,
    attack_state: StateId::NULL,
    flash_state: StateId::NULL,
};

/// One of a player's two psprites.
#[derive(Clone, Copy)]
enum Layer {
    Weapon,
    Flash,
}

impl Player {
    fn sprite(&mut self, layer: Layer) -> &mut WeaponSprite {
        match layer {
            Layer::Weapon => &mut self.weapon,
            Layer::Flash => &mut self.flash,
        }
    }

    /// Whether the player is holding fire, is alive, and is not changing weapon.
    fn wants_to_refire(&self) -> bool {
        self.command.buttons.attacks() && self.next_weapon().is_none() && self.health != 0
    }
}

impl World {
    #[inline]
    pub(crate) fn weapon_info(&self, player: PlayerId) -> &WeaponInfo {
        self.players[player].held_weapon().map_or(&NO_WEAPON, |weapon| self.defs().weapon(weapon))
    }

    /// What the weapon in hand fires.
    fn weapon_ammo(&self, player: PlayerId) -> Option<AmmoId> {
        let held = self.players[player].held_weapon();
        held.map_or(NO_WEAPON.ammo.map(AmmoId::from), |weapon| self.defs().ammo_of(weapon))
    }

    #[doc(alias = "P_MovePsprites")]
    pub(crate) fn tick_weapon(&mut self, player: PlayerId) {
        for layer in [Layer::Weapon, Layer::Flash] {
            let sprite = self.players[player].sprite(layer);
            if !sprite.state.is_null() && sprite.tics != -1 {
                sprite.tics = sprite.tics.wrapping_sub(1);
                if sprite.tics == 0 {
                    let next = self.level.defs.states[sprite.state].next;
                    self.set_sprite(player, layer, next);
                }
            }
        }
        let player = &mut self.players[player];
        player.flash.offset = player.weapon.offset;
    }

    /// Enters a state of the weapon or its flash and runs its action, then continues through any states of
    /// zero tics.
    #[doc(alias = "P_SetPsprite")]
    fn set_sprite(&mut self, player: PlayerId, layer: Layer, mut state: StateId) {
        for _ in 0..MAX_INSTANT_STATES {
            let (sprite, info) = (self.players[player].sprite(layer), &self.level.defs.states[state]);
            sprite.state = state;
            if state.is_null() {
                return;
            }
            sprite.tics = info.tics;
            if info.misc[0] != 0 {
                sprite.offset = Point::from_ints(info.misc[0], info.misc[1]);
                if matches!(layer, Layer::Weapon) {
                    self.players[player].bob.weapon = Point::ZERO;
                }
            }
            if let Some(action) = info.action.filter(|&action| self.supports_action(action)) {
                self.nested(|world| world.run_weapon_action(player, layer, action));
            }
            let sprite = self.players[player].sprite(layer);
            if sprite.state.is_null() || sprite.tics != 0 {
                return;
            }
            state = self.level.defs.states[sprite.state].next;
        }
        self.players[player].sprite(layer).tics = 1;
        self.abandon_actions();
    }

    fn run_weapon_action(&mut self, player: PlayerId, layer: Layer, action: Action) {
        let body = self.players[player].body;
        match action {
            Action::WeaponReady => self.weapon_ready(player, layer),
            Action::LowerWeapon => self.keep_lowering(player, layer),
            Action::RaiseWeapon => self.keep_raising(player, layer),
            Action::Refire => self.refire(player),
            Action::CheckReload => {
                if !self.check_ammo(player) && self.compat.empty_weapon_skips_reload {
                    self.lower_weapon(player);
                }
            }
            Action::LightOff => self.players[player].extra_light = 0,
            Action::LightLow => self.players[player].extra_light = 1,
            Action::LightHigh => self.players[player].extra_light = 2,
            Action::GunFlash => {
                self.set_state(body, StateId::PLAYER_FLASH);
                self.start_flash(player, 0);
            }

            Action::Punch => self.punch(player),
            Action::Saw => self.saw(player),
            Action::FirePistol => self.fire_pistol(player),
            Action::FireShotgun => self.fire_shotgun(player),
            Action::FireSuperShotgun => self.fire_super_shotgun(player),
            Action::FireChaingun => self.fire_chaingun(player, layer),
            Action::FireRocket => self.fire_missile_weapon(player, ThingType::ROCKET, 1),
            Action::FirePlasma => self.fire_plasma(player),
            Action::FireBfg => {
                self.fire_missile_weapon(player, ThingType::BFG_BALL, self.defs().misc.bfg_cells_per_shot)
            }
            Action::FireBetaBfg => self.fire_beta_bfg(player),

            Action::BfgSound => self.start_sound(SoundId::BFG, body),
            Action::OpenSuperShotgun => self.start_sound(SoundId::SUPER_SHOTGUN_OPEN, body),
            Action::LoadSuperShotgun => self.start_sound(SoundId::SUPER_SHOTGUN_LOAD, body),
            Action::CloseSuperShotgun => {
                self.start_sound(SoundId::SUPER_SHOTGUN_CLOSE, body);
                self.refire(player);
            }
            _ if action.engine() == Engine::Mbf21 => self.run_mbf21_weapon_action(player, layer, action),
            _ => self.run_level_action(action),
        }
    }

    /// Starts raising the weapon that is in hand.
    #[doc(alias = "P_BringUpWeapon")]
    pub(crate) fn raise_weapon(&mut self, id: PlayerId) {
        let player = &mut self.players[id];
        player.set_next_weapon(None);
        player.bob.weapon.y = Fixed::ZERO;
        player.weapon.offset.y =
            BOTTOM + Fixed::from_int(if self.compat.weapons_start_lower { 2 } else { 0 });
        if player.ready_weapon == Some(Weapon::Chainsaw) {
            self.start_sound(SoundId::CHAINSAW_UP, self.players[id].body);
        }
        self.set_sprite(id, Layer::Weapon, self.weapon_info(id).raise_state);
    }

    #[doc(alias = "P_DropWeapon")]
    pub(crate) fn lower_weapon(&mut self, player: PlayerId) {
        self.set_sprite(player, Layer::Weapon, self.weapon_info(player).lower_state);
    }

    fn keep_raising(&mut self, player: PlayerId, layer: Layer) {
        let y = &mut self.players[player].sprite(layer).offset.y;
        *y = (*y - SWAP_SPEED).max(TOP);
        if *y == TOP {
            self.set_sprite(player, Layer::Weapon, self.weapon_info(player).ready_state);
        }
    }

    fn keep_lowering(&mut self, id: PlayerId, layer: Layer) {
        let player = &mut self.players[id];
        player.sprite(layer).offset.y += SWAP_SPEED;
        if player.sprite(layer).offset.y < BOTTOM {
            return;
        }
        if player.life == Life::Dead {
            player.sprite(layer).offset.y = BOTTOM;
        } else if player.health == 0 {
            player.weapon.state = StateId::NULL;
        } else {
            let kept = player.held_weapon().filter(|_| self.compat.never_weaponless);
            player.hold(player.next_weapon().or(kept));
            self.raise_weapon(id);
        }
    }

    /// The action of a weapon at rest, which lowers it, fires it or bobs it.
    #[doc(alias = "A_WeaponReady")]
    fn weapon_ready(&mut self, id: PlayerId, layer: Layer) {
        let body = self.players[id].body;
        if matches!(self.things[body].state, StateId::PLAYER_MISSILE | StateId::PLAYER_FLASH) {
            self.set_state(body, StateId::PLAYER_SPAWN);
        }
        let player = &mut self.players[id];
        if player.ready_weapon == Some(Weapon::Chainsaw)
            && player.sprite(layer).state == StateId::CHAINSAW_READY
        {
            self.start_sound(SoundId::CHAINSAW_IDLE, body);
        }

        let needs_fresh_press = self.weapon_info(id).flags.contains(WeaponFlags::NO_AUTO_FIRE);
        let player = &mut self.players[id];
        if player.next_weapon().is_some() || player.health == 0 {
            return self.lower_weapon(id);
        }
        let was_down = std::mem::replace(&mut player.attack_down, player.command.buttons.attacks());
        if player.attack_down && !(was_down && needs_fresh_press) {
            return self.fire_weapon(id);
        }
        let (phase, bob) = (self.time as usize % 64 * (FINE_ANGLES / 64), player.bob_size);
        let bob_offset =
            Point::new(fine_sine(phase + FINE_ANGLES / 4), fine_sine(phase % (FINE_ANGLES / 2))) * bob;
        player.sprite(layer).offset = Point::new(Fixed::ONE, TOP) + bob_offset;
        if matches!(layer, Layer::Weapon) {
            (player.bob.weapon, player.bob.is_firing) = (bob_offset, false);
        }
    }

    fn refire(&mut self, id: PlayerId) {
        let player = &mut self.players[id];
        player.refiring = player.wants_to_refire();
        if player.refiring {
            self.fire_weapon(id);
        } else {
            self.check_ammo(id);
        }
    }

    #[doc(alias = "P_FireWeapon")]
    fn fire_weapon(&mut self, player: PlayerId) {
        if !self.check_ammo(player) {
            return;
        }
        self.note_shot(player);
        let body = self.players[player].body;
        self.players[player].bob.is_firing = true;
        self.set_state(body, StateId::PLAYER_MISSILE);
        self.set_sprite(player, Layer::Weapon, self.weapon_info(player).attack_state);
        if !self.weapon_info(player).flags.contains(WeaponFlags::SILENT) {
            self.noise_alert(body, body);
        }
    }

    /// Shows one of the weapon's muzzle flashes, and applies its recoil.
    fn start_flash(&mut self, player: PlayerId, variant: u32) {
        self.set_sprite(player, Layer::Flash, self.weapon_info(player).flash_state.plus(variant));
        let kick = match self.players[player].ready_weapon {
            Some(Weapon::Fist | Weapon::Pistol | Weapon::Chaingun) => 10,
            Some(Weapon::PlasmaRifle) => 20,
            Some(Weapon::Shotgun) => 30,
            Some(Weapon::SuperShotgun) => 80,
            Some(Weapon::RocketLauncher | Weapon::Bfg) => 100,
            Some(Weapon::Chainsaw) | None => 0,
        };
        self.recoil(player, kick);
    }

    /// Pushes a player back if recoil is on. `kick` is in the units of a command's forward move.
    fn recoil(&mut self, player: PlayerId, kick: i32) {
        let body = &mut self.things[self.players[player].body];
        if self.compat.recoil && !body.has(ThingFlags::NO_CLIP) {
            body.momentum += (body.angle + Angle::DEG_180).vector(NORMAL_MOVE_FACTOR * kick);
        }
    }
}
