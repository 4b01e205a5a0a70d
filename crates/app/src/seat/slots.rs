//! Which weapon a key asks for, when an ID24 patch has added weapons or moved them to other keys.

use smelt_defs::{Id24, WeaponId};
use smelt_settings::Action;
use smelt_sim::{Player, World};

const SLOT_KEYS: [Action; 9] = {
    use Action::*;
    [Weapon1, Weapon2, Weapon3, Weapon4, Weapon5, Weapon6, Weapon7, Weapon8, Weapon9]
};

/// The weapons that a player can select, by slot and then from the highest priority down.
#[derive(Clone, Debug)]
pub(crate) struct Slots {
    /// Each with its slot.
    weapons: Vec<(WeaponId, i32)>,
    /// The weapon being raised, or else the one in hand.
    current: Option<WeaponId>,
}

impl Slots {
    /// `None` while the weapons are Doom's, in their usual slots.
    pub(super) fn of(world: &World, player: &Player) -> Option<Self> {
        let (defs, all) = (world.defs(), &world.defs().id24.weapons);
        if !world.compat.id24 || *all == Id24::default().weapons {
            return None;
        }
        let exists = |id: WeaponId| id.of_doom().is_none_or(|weapon| world.has_weapon(weapon));
        let mut ids: Vec<_> = all.ids().filter(|&id| exists(id) && player.may_select(id, defs)).collect();
        ids.sort_by_key(|&id| (all[id].slot, std::cmp::Reverse(all[id].slot_priority)));
        let weapons = ids.into_iter().map(|id| (id, all[id].slot)).collect();
        Some(Self { weapons, current: player.next_weapon().or(player.held_weapon()) })
    }

    pub(super) fn choose(&self, action: Action) -> Option<WeaponId> {
        let all = self.weapons.iter().map(|&(id, _)| id);
        match action {
            Action::NextWeapon => self.after_current(all),
            Action::PreviousWeapon => self.after_current(all.rev()),
            _ => {
                let slot = SLOT_KEYS.iter().position(|&key| key == action)? as i32 + 1;
                self.after_current(self.weapons.iter().filter(|weapon| weapon.1 == slot).map(|&(id, _)| id))
            }
        }
    }

    /// The weapon after the current one, or the first if that is the last or not among them.
    fn after_current(&self, mut weapons: impl Iterator<Item = WeaponId> + Clone) -> Option<WeaponId> {
        weapons.clone().skip_while(|&id| Some(id) != self.current).nth(1).or(weapons.next())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_goes_down_its_slot_and_round() {
        let weapons = vec![(WeaponId(1), 2), (WeaponId(10), 8), (WeaponId(9), 8)];
        let choice = |current, action| {
            Slots { weapons: weapons.clone(), current: Some(WeaponId(current)) }.choose(action)
        };
        assert_eq!(
            [1, 10, 9].map(|current| choice(current, Action::Weapon8)),
            [10, 9, 10].map(|id| Some(WeaponId(id)))
        );
        assert_eq!(
            [choice(1, Action::PreviousWeapon), choice(1, Action::Weapon5)],
            [Some(WeaponId(9)), None]
        );
    }
}
