//! Which weapon a key asks for.

use smelt_defs::{Weapon, WeaponId};
use smelt_settings::Action;
use smelt_sim::{PlayerId, Power, World};

use super::slots::Slots;

/// The order of the next and previous keys.
const CYCLE: [Weapon; 9] = [
    Weapon::Fist,
    Weapon::Chainsaw,
    Weapon::Pistol,
    Weapon::Shotgun,
    Weapon::SuperShotgun,
    Weapon::Chaingun,
    Weapon::RocketLauncher,
    Weapon::PlasmaRifle,
    Weapon::Bfg,
];

/// What the choice of a weapon depends on.
pub(crate) enum Arsenal {
    Doom(DoomArsenal),
    Patched(Slots),
}

impl Arsenal {
    pub(crate) fn of(world: &World, player: PlayerId) -> Self {
        Slots::of(world, &world.players[player])
            .map_or_else(|| Self::Doom(DoomArsenal::of(world, player)), Self::Patched)
    }

    /// The weapon to put in a command for an action, if it is one that chooses weapons.
    pub(super) fn choose(&self, action: Action) -> Option<WeaponId> {
        match self {
            Self::Doom(arsenal) => arsenal.choose(action).map(WeaponId::from),
            Self::Patched(slots) => slots.choose(action),
        }
    }
}

/// Doom's weapons in their usual slots.
#[derive(Clone, Copy)]
pub(crate) struct DoomArsenal {
    owned: [bool; 9],
    /// The weapon being raised, or else the one in hand.
    current: Weapon,
    berserk: bool,
    /// Under Doom's rules a command names a key's slot, and the game picks one of its two weapons.
    by_slot: bool,
}

impl DoomArsenal {
    fn of(world: &World, player: PlayerId) -> Self {
        let player = &world.players[player];
        Self {
            owned: player.weapons,
            current: player.pending_weapon.or(player.ready_weapon).unwrap_or(Weapon::Fist),
            berserk: player.has_power(Power::Berserk),
            by_slot: world.level.compat.automatic_weapon_choice,
        }
    }

    fn choose(self, action: Action) -> Option<Weapon> {
        let weapon = match action {
            Action::Weapon1 if !self.by_slot => self.fist_or_chainsaw(),
            Action::Weapon1 => Weapon::Fist,
            Action::Weapon2 => Weapon::Pistol,
            Action::Weapon3 if self.owns(Weapon::SuperShotgun) => self.other_shotgun(),
            Action::Weapon3 => Weapon::Shotgun,
            Action::Weapon4 => Weapon::Chaingun,
            Action::Weapon5 => Weapon::RocketLauncher,
            Action::Weapon6 => Weapon::PlasmaRifle,
            Action::Weapon7 => Weapon::Bfg,
            Action::Weapon8 => Weapon::Chainsaw,
            Action::Weapon9 => {
                Some(Weapon::SuperShotgun).filter(|&weapon| self.owns(weapon) && self.current != weapon)?
            }
            Action::NextWeapon => self.neighbour(1)?,
            Action::PreviousWeapon => self.neighbour(CYCLE.len() - 1)?,
            _ => return None,
        };
        Some(if self.by_slot && weapon == Weapon::SuperShotgun { Weapon::Shotgun } else { weapon })
    }

    fn owns(self, weapon: Weapon) -> bool {
        self.owned[weapon as usize]
    }

    fn fist_or_chainsaw(self) -> Weapon {
        if self.owns(Weapon::Chainsaw) && self.current != Weapon::Chainsaw {
            Weapon::Chainsaw
        } else {
            Weapon::Fist
        }
    }

    fn other_shotgun(self) -> Weapon {
        if self.current == Weapon::SuperShotgun && self.owns(Weapon::Shotgun) {
            Weapon::Shotgun
        } else {
            Weapon::SuperShotgun
        }
    }

    fn neighbour(self, stride: usize) -> Option<Weapon> {
        let start = CYCLE.iter().position(|&weapon| weapon == self.current)?;
        // Doom gives the fist to a chainsaw's owner only under berserk.
        let is_barred =
            |weapon| weapon == Weapon::Fist && self.by_slot && self.owns(Weapon::Chainsaw) && !self.berserk;
        let mut around = (1..CYCLE.len()).map(|steps| CYCLE[(start + steps * stride) % CYCLE.len()]);
        around.find(|&weapon| self.owns(weapon) && !is_barred(weapon))
    }
}

#[cfg(test)]
mod tests {
    use Weapon::{Chainsaw, Fist, Pistol, Shotgun, SuperShotgun};

    use super::*;

    fn holding(current: Weapon, by_slot: bool) -> DoomArsenal {
        let mut owned = [false; 9];
        [Fist, Chainsaw, Pistol, Shotgun, SuperShotgun]
            .into_iter()
            .for_each(|weapon| owned[weapon as usize] = true);
        DoomArsenal { owned, current, berserk: false, by_slot }
    }

    #[test]
    fn under_booms_rules_a_key_goes_back_and_forth_between_its_weapons() {
        for (action, first, second) in
            [(Action::Weapon1, Chainsaw, Fist), (Action::Weapon3, SuperShotgun, Shotgun)]
        {
            assert_eq!(holding(Pistol, false).choose(action), Some(first));
            assert_eq!(holding(first, false).choose(action), Some(second));
            assert_eq!(holding(second, false).choose(action), Some(first));
        }
    }

    #[test]
    fn under_dooms_rules_a_command_never_names_the_super_shotgun() {
        for action in [Action::Weapon3, Action::Weapon9, Action::NextWeapon] {
            assert_eq!(holding(Shotgun, true).choose(action), Some(Shotgun));
        }
    }

    #[test]
    fn the_cycle_skips_what_cannot_be_raised() {
        assert_eq!(holding(SuperShotgun, false).choose(Action::NextWeapon), Some(Fist));
        assert_eq!(holding(SuperShotgun, true).choose(Action::NextWeapon), Some(Chainsaw));
        assert_eq!(holding(Fist, false).choose(Action::PreviousWeapon), Some(SuperShotgun));
    }
}
