//! The actions that MBF21 added for weapons.

use smelt_defs::{Action, SoundId, StateId, ThingType};
use smelt_units::Fixed;

use super::Layer;
use crate::{PlayerId, Power, World, action::Bullets, random::RandomClass};

impl World {
    pub(super) fn run_mbf21_weapon_action(&mut self, player: PlayerId, layer: Layer, action: Action) {
        let args = self.level.defs.states[self.players[player].sprite(layer).state].args;
        let [first, second, ..] = args;
        let (body, info) = (self.players[player].body, *self.weapon_info(player));
        let or_per_shot = |rounds| if rounds == 0 { info.ammo_per_shot } else { rounds };
        match action {
            Action::WeaponProjectile => {
                if let Some(missile) =
                    ThingType::from_number(first).and_then(|kind| self.spawn_player_missile(body, kind))
                {
                    self.offset_projectile(missile, body, args);
                    self.things[missile].tracer = self.aim.target;
                }
            }
            Action::WeaponBulletAttack => {
                self.aim_bullets(body);
                self.spray_bullets(body, &Bullets::new(args), |world| world.aim.bullet_slope);
            }
            Action::WeaponMeleeAttack => self.mbf21_melee_attack(player, args),
            Action::WeaponSound => self.start_sound_by_number(first, second != 0, body),
            Action::WeaponAlert => self.noise_alert(body, body),
            Action::ConsumeAmmo => {
                if let Some(ammo) = self.weapon_ammo(player) {
                    let [stock, _] = self.players[player].stock_mut(ammo);
                    *stock = stock.saturating_sub(or_per_shot(first)).max(0);
                }
            }
            Action::GunFlashTo => {
                if second == 0 {
                    self.set_state(body, StateId::PLAYER_FLASH);
                }
                self.set_sprite(player, Layer::Flash, StateId::from_number(first));
            }
            _ => {
                let jumps = match action {
                    Action::WeaponJump => self.next_random(RandomClass::Mbf21) < second,
                    Action::CheckAmmo => {
                        !self.players[player].has_rounds(self.weapon_ammo(player), or_per_shot(second))
                    }
                    Action::RefireTo => {
                        (second != 0 || self.check_ammo(player)) && self.players[player].wants_to_refire()
                    }
                    _ => false,
                };
                if jumps {
                    self.set_sprite(player, layer, StateId::from_number(first));
                }
            }
        }
    }

    fn mbf21_melee_attack(
        &mut self,
        player: PlayerId,
        [times, sides, berserk_factor, sound, range, ..]: [i32; 8],
    ) {
        let body = self.players[player].body;
        let mut damage = self.random_damage(RandomClass::Mbf21, sides, times);
        if self.players[player].has_power(Power::Berserk) {
            damage = (Fixed(berserk_factor) * damage).to_int();
        }
        let range = if range == 0 { self.player_melee_range(body) } else { Fixed(range) };
        if let Some(victim) = self.melee_attack(body, RandomClass::Mbf21, range, damage) {
            self.start_sound(SoundId::from_number(sound), body);
            self.things[body].angle = self.things[body].angle_to(&self.things[victim]);
        }
    }
}
