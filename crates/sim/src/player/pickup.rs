//! Picking up items. Doom identifies an item by its sprite, not its type, which is how patches make new ones.
//! ID24 lets a type say what it gives.

use smelt_defs::{
    Ammo, AmmoId, GameMode, Id24Flags, ItemType, Pickup, Portion, SoundId, SpriteId, Text, ThingFlags,
    Weapon, WeaponFlags, WeaponId,
};
use smelt_units::{Fixed, TICS_PER_SECOND};

use super::{Key, PlayerId, Power};
use crate::{Multiplayer, SoundSource, ThingId, World};

/// An item this far below the feet can still be picked up.
const REACH_BELOW_FEET: Fixed = Fixed::from_int(8);
const BONUS_FLASH: i32 = 6;

#[derive(Clone, Copy)]
pub(super) enum Item {
    GreenArmor,
    BlueArmor,
    ArmorBonus,
    HealthBonus,
    Health(i32),
    Soulsphere,
    Megasphere,
    Key(Key),
    Power(Power),
    Ammo(Ammo, Portion),
    Backpack,
    Weapon(Weapon),
}

impl Item {
    fn of(sprite: SpriteId) -> Option<(Self, Text)> {
        Some(match sprite {
            SpriteId::GREEN_ARMOR => (Self::GreenArmor, Text::GOT_ARMOR),
            SpriteId::BLUE_ARMOR => (Self::BlueArmor, Text::GOT_BLUE_ARMOR),
            SpriteId::ARMOR_BONUS => (Self::ArmorBonus, Text::GOT_ARMOR_BONUS),
            SpriteId::HEALTH_BONUS => (Self::HealthBonus, Text::GOT_HEALTH_BONUS),
            SpriteId::STIMPACK => (Self::Health(10), Text::GOT_STIMPACK),
            SpriteId::MEDIKIT => (Self::Health(25), Text::GOT_MEDIKIT),
            SpriteId::SOULSPHERE => (Self::Soulsphere, Text::GOT_SOULSPHERE),
            SpriteId::MEGASPHERE => (Self::Megasphere, Text::GOT_MEGASPHERE),
            SpriteId::BLUE_CARD => (Self::Key(Key::BlueCard), Text::GOT_BLUE_CARD),
            SpriteId::YELLOW_CARD => (Self::Key(Key::YellowCard), Text::GOT_YELLOW_CARD),
            SpriteId::RED_CARD => (Self::Key(Key::RedCard), Text::GOT_RED_CARD),
            SpriteId::BLUE_SKULL => (Self::Key(Key::BlueSkull), Text::GOT_BLUE_SKULL),
            SpriteId::YELLOW_SKULL => (Self::Key(Key::YellowSkull), Text::GOT_YELLOW_SKULL),
            SpriteId::RED_SKULL => (Self::Key(Key::RedSkull), Text::GOT_RED_SKULL),
            SpriteId::INVULNERABILITY => (Self::Power(Power::Invulnerability), Text::GOT_INVULNERABILITY),
            SpriteId::BERSERK => (Self::Power(Power::Berserk), Text::GOT_BERSERK),
            SpriteId::INVISIBILITY => (Self::Power(Power::Invisibility), Text::GOT_INVISIBILITY),
            SpriteId::RADIATION_SUIT => (Self::Power(Power::RadiationSuit), Text::GOT_RADIATION_SUIT),
            SpriteId::COMPUTER_MAP => (Self::Power(Power::ComputerMap), Text::GOT_COMPUTER_MAP),
            SpriteId::LIGHT_VISOR => (Self::Power(Power::LightVisor), Text::GOT_LIGHT_VISOR),
            SpriteId::CLIP => (Self::Ammo(Ammo::Bullets, Portion::Clip), Text::GOT_CLIP),
            SpriteId::BULLET_BOX => (Self::Ammo(Ammo::Bullets, Portion::Box), Text::GOT_BULLET_BOX),
            SpriteId::SHELLS => (Self::Ammo(Ammo::Shells, Portion::Clip), Text::GOT_SHELLS),
            SpriteId::SHELL_BOX => (Self::Ammo(Ammo::Shells, Portion::Box), Text::GOT_SHELL_BOX),
            SpriteId::ROCKET_AMMO => (Self::Ammo(Ammo::Rockets, Portion::Clip), Text::GOT_ROCKET),
            SpriteId::ROCKET_BOX => (Self::Ammo(Ammo::Rockets, Portion::Box), Text::GOT_ROCKET_BOX),
            SpriteId::CELL => (Self::Ammo(Ammo::Cells, Portion::Clip), Text::GOT_CELL),
            SpriteId::CELL_PACK => (Self::Ammo(Ammo::Cells, Portion::Box), Text::GOT_CELL_PACK),
            SpriteId::BACKPACK => (Self::Backpack, Text::GOT_BACKPACK),
            SpriteId::CHAINSAW => (Self::Weapon(Weapon::Chainsaw), Text::GOT_CHAINSAW),
            SpriteId::SHOTGUN => (Self::Weapon(Weapon::Shotgun), Text::GOT_SHOTGUN),
            SpriteId::SUPER_SHOTGUN => (Self::Weapon(Weapon::SuperShotgun), Text::GOT_SUPER_SHOTGUN),
            SpriteId::CHAINGUN => (Self::Weapon(Weapon::Chaingun), Text::GOT_CHAINGUN),
            SpriteId::ROCKET_LAUNCHER => (Self::Weapon(Weapon::RocketLauncher), Text::GOT_ROCKET_LAUNCHER),
            SpriteId::PLASMA_RIFLE => (Self::Weapon(Weapon::PlasmaRifle), Text::GOT_PLASMA_RIFLE),
            SpriteId::BFG => (Self::Weapon(Weapon::Bfg), Text::GOT_BFG),
            _ => return None,
        })
    }

    /// The item that a patch or a status bar means by a number.
    pub(super) fn numbered(item: ItemType) -> Option<Self> {
        use Key::*;
        use Power::*;
        const KEYS: [Key; 6] = [BlueCard, YellowCard, RedCard, BlueSkull, YellowSkull, RedSkull];
        const POWERS: [Power; 6] =
            [ComputerMap, LightVisor, Berserk, Invisibility, RadiationSuit, Invulnerability];
        Some(match usize::from(item.number()) {
            0 => return None,
            number @ 1..=6 => Self::Key(KEYS[number - 1]),
            7 => Self::Backpack,
            8 => Self::HealthBonus,
            9 => Self::Health(10),
            10 => Self::Health(25),
            11 => Self::Soulsphere,
            12 => Self::Megasphere,
            13 => Self::ArmorBonus,
            14 => Self::GreenArmor,
            15 => Self::BlueArmor,
            number => Self::Power(POWERS[number - 16]),
        })
    }

    /// Whether the item gives half its ammunition when a monster dropped it. Doom checks that only for the
    /// items that its own monsters drop.
    fn is_halved_when_dropped(self) -> bool {
        matches!(
            self,
            Self::Ammo(Ammo::Bullets, Portion::Clip)
                | Self::Weapon(Weapon::Shotgun | Weapon::SuperShotgun | Weapon::Chaingun)
        )
    }

    fn sound(self) -> SoundId {
        match self {
            Self::Soulsphere | Self::Megasphere | Self::Power(_) => SoundId::POWER_UP,
            Self::Weapon(_) => SoundId::WEAPON_PICKUP,
            _ => SoundId::ITEM_PICKUP,
        }
    }
}

impl World {
    #[doc(alias = "P_TouchSpecialThing")]
    pub(crate) fn touch_item(&mut self, id: ThingId, toucher: ThingId) {
        let (thing, toucher) = (&self.things[id], &self.things[toucher]);
        let within_reach = (-REACH_BELOW_FEET..=toucher.height).contains(&(thing.z - toucher.z));
        let Some(player) = toucher.player.filter(|_| within_reach && toucher.is_alive()) else { return };
        let pickup = self.defs().id24.things[thing.kind].pickup;
        if pickup.is_given() {
            return self.touch_defined_item(id, player, pickup);
        }
        let Some((item, message)) = Item::of(self.defs().states[thing.state].sprite) else { return };
        let dropped = thing.has(ThingFlags::DROPPED) && item.is_halved_when_dropped();
        let is_new = !matches!(item, Item::Key(key) if self.players[player].keys.has(key));

        let taken = self.give(player, item, dropped);
        if is_new && (taken || matches!(item, Item::Key(_))) {
            let needed = message == Text::GOT_MEDIKIT && self.players[player].health < 50;
            self.show_message(
                player,
                pickup.message.unwrap_or(if needed { Text::GOT_NEEDED_MEDIKIT } else { message }),
            );
        }
        if taken {
            self.take_item(id, player);
            self.announce_pickup(player, item.sound(), BONUS_FLASH);
        }
    }

    /// Gives all that a type of thing says that it gives. It is picked up if the player needs any of that.
    fn touch_defined_item(&mut self, id: ThingId, player: PlayerId, pickup: Pickup) {
        let (dropped, stays) = (self.things[id].has(ThingFlags::DROPPED), self.item_stays(id));
        let took_weapon =
            pickup.weapon.is_some_and(|weapon| self.give_weapon(player, weapon, dropped, stays));
        let portion = pickup.portion.unwrap_or(Portion::Clip);
        let portion = if dropped { portion.dropped() } else { portion };
        let took_ammo = pickup.ammo.is_some_and(|ammo| self.give_ammo(player, ammo, portion));
        let took_item = pickup.item.is_some_and(|item| match Item::numbered(item) {
            Some(key @ Item::Key(_)) => {
                let is_new = !self.players[player].has_item(item);
                self.give(player, key, dropped);
                is_new || !stays
            }
            Some(item) => self.give(player, item, dropped),
            None => true,
        });
        if took_weapon || took_ammo || took_item {
            pickup.message.into_iter().for_each(|message| self.show_message(player, message));
            self.take_item(id, player);
            self.announce_pickup(player, pickup.sound, pickup.flash);
        }
    }

    fn item_stays(&self, id: ThingId) -> bool {
        let flag = match self.rules().multiplayer {
            Multiplayer::Off => Id24Flags::STAYS_SINGLE,
            Multiplayer::Coop => Id24Flags::STAYS_COOP,
            Multiplayer::Deathmatch | Multiplayer::AltDeathmatch => Id24Flags::STAYS_DEATHMATCH,
        };
        self.defs().id24.things[self.things[id].kind].flags.contains(flag)
    }

    fn take_item(&mut self, id: ThingId, player: PlayerId) {
        if !self.item_stays(id) {
            let counts = self.things[id].has(ThingFlags::COUNT_ITEM);
            self.remove(id);
            self.players[player].items = self.players[player].items.wrapping_add(counts.into());
        }
    }

    fn announce_pickup(&mut self, player: PlayerId, sound: SoundId, flash: i32) {
        self.players[player].bonus_count = self.players[player].bonus_count.wrapping_add(flash);
        self.start_sound(sound, SoundSource::Pickup(player));
    }

    /// Gives a player an item, and returns whether the item should be removed from the map.
    fn give(&mut self, id: PlayerId, item: Item, dropped: bool) -> bool {
        let (player, misc) = (&mut self.players[id], &self.level.defs.misc);
        let class = |patched, usual| if self.compat.patched_armor_classes { patched } else { usual };
        match item {
            Item::GreenArmor => return self.give_armor(id, self.defs().misc.green_armor_class),
            Item::BlueArmor => return self.give_armor(id, self.defs().misc.blue_armor_class),
            Item::Health(amount) => return self.heal(id, amount),
            Item::Power(power) => {
                if power == Power::Berserk && player.ready_weapon != Some(Weapon::Fist) {
                    player.switch_on_pickup(Weapon::Fist.into());
                }
                return self.give_power(id, power);
            }
            Item::Ammo(ammo, portion) => {
                return self.give_ammo(id, ammo.into(), if dropped { portion.dropped() } else { portion });
            }
            Item::Weapon(weapon) => {
                let stays = matches!(self.rules().multiplayer, Multiplayer::Coop | Multiplayer::Deathmatch)
                    && !dropped;
                let is_needed = self.give_weapon(id, weapon.into(), dropped, stays);
                if is_needed && stays {
                    self.announce_pickup(id, SoundId::WEAPON_PICKUP, BONUS_FLASH);
                }
                return is_needed && !stays;
            }
            Item::Key(key) => {
                if !player.keys.has(key) {
                    player.keys.add(key);
                    player.bonus_count = BONUS_FLASH;
                }
                return !self.rules().multiplayer.is_on();
            }
            Item::ArmorBonus => {
                let limit = if self.compat.unlimited_armor { i32::MAX } else { misc.max_armor };
                player.armor = player.armor.wrapping_add(1).min(limit);
                if player.armor_class == 0 {
                    player.armor_class = class(misc.green_armor_class, 1);
                }
            }
            Item::HealthBonus => self.add_health(
                id,
                1,
                self.defs().misc.max_bonus_health(self.compat.max_health_is_for_bonuses),
            ),
            Item::Soulsphere => {
                self.add_health(id, self.defs().misc.soulsphere_health, self.defs().misc.max_soulsphere)
            }
            Item::Megasphere if self.level.rules.game_mode != GameMode::Commercial => return false,
            Item::Megasphere => {
                let class = class(misc.blue_armor_class, 2);
                self.set_health(id, self.defs().misc.megasphere_health);
                self.give_armor(id, class);
            }
            Item::Backpack => {
                let defs = &self.level.defs;
                if !std::mem::replace(&mut player.backpack, true) {
                    for ammo in defs.id24.ammo.ids() {
                        // Doom doubles the limit as it stands, which an overflow or a fist's shots may have changed.
                        let [_, most] = player.stock_mut(ammo);
                        *most =
                            if self.compat.id24 { defs.max_ammo(ammo, true) } else { most.wrapping_mul(2) };
                    }
                }
                for ammo in defs.id24.ammo.ids() {
                    self.give_ammo(
                        id,
                        ammo,
                        if dropped { Portion::DroppedBackpack } else { Portion::Backpack },
                    );
                }
            }
        }
        true
    }

    /// Sets the health of a player and of their body.
    pub fn set_health(&mut self, id: PlayerId, health: i32) {
        self.players[id].health = health;
        self.things[self.players[id].body].health = health;
    }

    fn add_health(&mut self, id: PlayerId, amount: i32, limit: i32) {
        self.set_health(id, self.players[id].health.wrapping_add(amount).min(limit));
    }

    #[doc(alias = "P_GiveBody")]
    fn heal(&mut self, id: PlayerId, amount: i32) -> bool {
        let limit = self.defs().misc.max_health(self.compat.max_health_is_for_bonuses);
        let hurt = self.players[id].health < limit;
        if hurt {
            self.add_health(id, amount, limit);
        }
        hurt
    }

    fn give_armor(&mut self, id: PlayerId, class: i32) -> bool {
        let (player, points) = (&mut self.players[id], class.wrapping_mul(100));
        let better = player.armor < points;
        if better {
            (player.armor_class, player.armor) = (class, points);
        }
        better
    }

    /// Gives a power for its full time. Returns false only for a second computer map.
    #[doc(alias = "P_GivePower")]
    pub fn give_power(&mut self, id: PlayerId, power: Power) -> bool {
        let seconds = |count: u32| (count * TICS_PER_SECOND) as i32;
        let tics = match power {
            Power::ComputerMap if self.players[id].has_power(power) => return false,
            Power::ComputerMap => 1,
            Power::Berserk => {
                self.heal(id, 100);
                1
            }
            Power::Invisibility => {
                self.things[self.players[id].body].flags.insert(ThingFlags::SHADOW);
                seconds(60)
            }
            Power::Invulnerability => seconds(30),
            Power::RadiationSuit => seconds(60),
            Power::LightVisor => seconds(120),
        };
        let left = &mut self.players[id].powers[power as usize];
        if *left >= 0 {
            *left = tics;
        }
        true
    }

    /// Gives a weapon with its ammunition, and returns whether the player needed either. One that `stays` gives nothing
    /// to a player who has it.
    #[doc(alias = "P_GiveWeapon")]
    fn give_weapon(&mut self, id: PlayerId, weapon: WeaponId, dropped: bool, stays: bool) -> bool {
        let is_new = !self.players[id].owns(weapon);
        if stays && !is_new {
            return false;
        }
        let portion = match self.rules().multiplayer {
            _ if dropped => Portion::DroppedWeapon,
            Multiplayer::Deathmatch => Portion::DeathmatchWeapon,
            _ => Portion::Weapon,
        };
        let took_ammo = self.defs().ammo_of(weapon).is_some_and(|ammo| self.give_ammo(id, ammo, portion));
        if is_new {
            self.players[id].add_weapon(weapon);
            self.players[id].switch_on_pickup(weapon);
        }
        is_new || took_ammo
    }

    /// Gives ammunition, and returns whether the player had room for it.
    #[doc(alias = "P_GiveAmmo")]
    fn give_ammo(&mut self, id: PlayerId, ammo: AmmoId, portion: Portion) -> bool {
        let rounds = self.level.defs.rounds(ammo, portion, self.level.rules.skill as usize);
        let [held, &mut most] = self.players[id].stock_mut(ammo);
        let had = *held;
        if had == most {
            return false;
        }
        *held = had.wrapping_add(rounds).min(most);
        let weapon = if self.compat.defined_weapons {
            self.defined_weapon_for_new_ammo(id, ammo, had)
        } else {
            ammo.of_doom().and_then(|ammo| self.weapon_for_new_ammo(id, ammo, had)).map(WeaponId::from)
        };
        if let Some(weapon) = weapon {
            self.players[id].switch_on_pickup(weapon);
        }
        true
    }

    /// MBF21's way to make the choice of [`Self::weapon_for_new_ammo`], which goes by weapons' flags.
    fn defined_weapon_for_new_ammo(&self, id: PlayerId, ammo: AmmoId, had: i32) -> Option<WeaponId> {
        let (player, defs) = (&self.players[id], self.defs());
        let (in_hand, [has, _]) = (player.held_weapon()?, player.stock(ammo));
        let may_switch = defs.weapon(in_hand).flags.contains(WeaponFlags::AUTO_SWITCH_FROM)
            && defs.ammo_of(in_hand) != Some(ammo);
        defs.id24.weapons.ids().rfind(|&weapon| {
            let info = defs.weapon(weapon);
            let now_loaded = had < info.ammo_per_shot && info.ammo_per_shot <= has;
            may_switch
                && weapon > in_hand
                && player.owns(weapon)
                && defs.ammo_of(weapon) == Some(ammo)
                && now_loaded
                && !info.flags.contains(WeaponFlags::NO_AUTO_SWITCH_TO)
        })
    }

    /// The weapon to switch to on picking up ammunition, if the player holds a weak one and can now fire a
    /// better.
    fn weapon_for_new_ammo(&self, id: PlayerId, ammo: Ammo, had: i32) -> Option<Weapon> {
        let player = &self.players[id];
        let (in_hand, owned) =
            (player.ready_weapon?, |weapon: Weapon| player.weapons[weapon].then_some(weapon));
        match (ammo, in_hand) {
            _ if had != 0 => None,
            (Ammo::Bullets, Weapon::Fist) => owned(Weapon::Chaingun).or(Some(Weapon::Pistol)),
            (Ammo::Shells, Weapon::Fist | Weapon::Pistol) => owned(Weapon::Shotgun),
            (Ammo::Cells, Weapon::Fist | Weapon::Pistol) => owned(Weapon::PlasmaRifle),
            (Ammo::Rockets, Weapon::Fist) => owned(Weapon::RocketLauncher),
            _ => None,
        }
    }
}
