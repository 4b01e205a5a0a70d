//! A player's weapons and ammunition, whether they are Doom's or a patch has added them.

use serde::{Deserialize, Serialize};
use smelt_defs::{Ammo, AmmoId, Definitions, ItemType, Weapon, WeaponId};

use super::{Player, pickup::Item};

const ADDED_WEAPONS: usize = WeaponId::LIMIT - Weapon::COUNT;
const ADDED_AMMO: usize = AmmoId::LIMIT - Ammo::COUNT;

/// What a player has of the weapons and ammunition that ID24 patches add. Doom's own are in [`Player`]'s fields.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct AddedArms {
    pub(super) ready: Option<WeaponId>,
    pub(super) pending: Option<WeaponId>,
    pub(super) owned: [bool; ADDED_WEAPONS],
    pub(super) ammo: [i32; ADDED_AMMO],
    pub(super) max_ammo: [i32; ADDED_AMMO],
}

impl Player {
    /// The weapon in hand.
    #[inline]
    pub fn held_weapon(&self) -> Option<WeaponId> {
        self.ready_weapon.map(WeaponId::from).or(self.added.ready)
    }

    /// The weapon to raise next.
    #[inline]
    pub fn next_weapon(&self) -> Option<WeaponId> {
        self.pending_weapon.map(WeaponId::from).or(self.added.pending)
    }

    /// Whether the player has a weapon.
    pub fn owns(&self, weapon: WeaponId) -> bool {
        self.weapons.iter().chain(&self.added.owned).nth(weapon.index()) == Some(&true)
    }

    /// How much of a kind of ammunition is held, and how much can be.
    pub fn stock(&self, ammo: AmmoId) -> [i32; 2] {
        let all =
            self.ammo.iter().zip(&self.max_ammo).chain(self.added.ammo.iter().zip(&self.added.max_ammo));
        all.map(|(&held, &most)| [held, most]).nth(ammo.index()).unwrap_or_default()
    }

    /// Whether the player has a key, a backpack, a kind of armour or a power. What only heals is never had.
    pub fn has_item(&self, item: ItemType) -> bool {
        match Item::numbered(item) {
            Some(Item::Key(key)) => self.keys.has(key),
            Some(Item::Backpack) => self.backpack,
            Some(Item::GreenArmor) => self.armor_class == 1,
            Some(Item::BlueArmor) => self.armor_class > 1,
            Some(Item::Power(power)) => self.has_power(power),
            _ => false,
        }
    }

    /// Whether the player has a weapon, and nothing that a patch says rules it out.
    pub fn may_select(&self, id: WeaponId, defs: &Definitions) -> bool {
        let Some(weapon) = defs.id24.weapons.get(id).filter(|_| self.owns(id)) else { return false };
        let owns = |weapon: Option<WeaponId>| weapon.is_some_and(|weapon| self.owns(weapon));
        let has = |item: Option<ItemType>| item.is_some_and(|item| self.has_item(item));
        let by_weapons = owns(weapon.allowed_by_weapon) || !owns(weapon.barred_by_weapon);
        has(weapon.allowed_by_item) || (by_weapons && !has(weapon.barred_by_item))
    }

    /// Gives every weapon that a patch has added, and fills every kind of ammunition to its limit.
    pub fn fill_arsenal(&mut self, defs: &Definitions) {
        defs.id24.weapons.ids().skip(Weapon::COUNT).for_each(|weapon| self.add_weapon(weapon));
        (self.ammo, self.added.ammo) = (self.max_ammo, self.added.max_ammo);
    }

    /// Gives a backpack's limits or takes them away, with any ammunition above them.
    pub fn set_backpack(&mut self, has_backpack: bool, defs: &Definitions) {
        self.backpack = has_backpack;
        for ammo in defs.id24.ammo.ids() {
            let [held, most] = self.stock_mut(ammo);
            *most = defs.max_ammo(ammo, has_backpack);
            *held = (*held).min(*most);
        }
    }

    pub(crate) fn hold(&mut self, weapon: Option<WeaponId>) {
        (self.ready_weapon, self.added.ready) = by_origin(weapon);
    }

    pub(crate) fn set_next_weapon(&mut self, weapon: Option<WeaponId>) {
        (self.pending_weapon, self.added.pending) = by_origin(weapon);
    }

    pub(crate) fn stock_mut(&mut self, ammo: AmmoId) -> [&mut i32; 2] {
        match ammo.index().checked_sub(Ammo::COUNT) {
            None => [&mut self.ammo[ammo.index()], &mut self.max_ammo[ammo.index()]],
            Some(added) => [&mut self.added.ammo[added], &mut self.added.max_ammo[added]],
        }
    }

    pub(super) fn add_weapon(&mut self, weapon: WeaponId) {
        self.weapons
            .iter_mut()
            .chain(&mut self.added.owned)
            .skip(weapon.index())
            .take(1)
            .for_each(|owned| *owned = true);
    }

    /// Gives what a new life starts with. Of several weapons that are to be in hand, the last is.
    pub(super) fn give_starting_arms(&mut self, defs: &Definitions) {
        for (id, weapon) in defs.id24.weapons.entries().filter(|(_, weapon)| weapon.is_owned_at_start) {
            self.add_weapon(id);
            if weapon.is_raised_at_start || !self.held_weapon().is_some_and(|held| self.owns(held)) {
                self.hold(Some(id));
            }
        }
        for ammo in defs.id24.ammo.ids() {
            let [held, most] = self.stock_mut(ammo);
            (*held, *most) = (defs.ammo_at_start(ammo), defs.max_ammo(ammo, false));
        }
    }
}

/// The weapon if it is Doom's, and the weapon if it is not.
fn by_origin(weapon: Option<WeaponId>) -> (Option<Weapon>, Option<WeaponId>) {
    let of_doom = weapon.and_then(WeaponId::of_doom);
    (of_doom, weapon.filter(|_| of_doom.is_none()))
}
