//! Using ammunition, and choosing another weapon when it runs out.

use smelt_defs::{Ammo, GameMode, Weapon};

use crate::{Player, PlayerId, World};

/// The weapons to switch to when out of ammunition, best first.
const PREFERENCE: [Weapon; 9] = [
    Weapon::PlasmaRifle,
    Weapon::SuperShotgun,
    Weapon::Chaingun,
    Weapon::Shotgun,
    Weapon::Pistol,
    Weapon::Chainsaw,
    Weapon::RocketLauncher,
    Weapon::Bfg,
    Weapon::Fist,
];

impl Player {
    /// The count of a type of ammunition. For a weapon that needs none, the original indexes past the end of
    /// its array and reaches the limit on shells.
    pub(super) fn ammo_count(&mut self, ammo: Option<Ammo>) -> &mut i32 {
        match ammo {
            Some(ammo) => &mut self.ammo[ammo],
            None => &mut self.max_ammo[Ammo::Shells],
        }
    }
}

impl World {
    /// Whether the game has a weapon at all.
    pub fn has_weapon(&self, weapon: Weapon) -> bool {
        match weapon {
            Weapon::PlasmaRifle | Weapon::Bfg => self.rules().game_mode != GameMode::Shareware,
            Weapon::SuperShotgun => self.rules().game_mode == GameMode::Commercial,
            _ => true,
        }
    }

    /// The weapon that a player's next command should select, because they are firing an empty one.
    ///
    /// From Boom on, the code that builds commands makes this choice, so that a demo records it.
    pub fn needed_weapon_change(&self, id: PlayerId) -> Option<Weapon> {
        let player = &self.players[id];
        let stuck = player.attack_down && player.pending_weapon.is_none() && !self.has_ammo(id);
        (stuck && !self.compat.automatic_weapon_choice).then(|| self.best_other_weapon(id)).flatten()
    }

    /// The best weapon that a player could fire, other than the one in hand.
    #[doc(alias = "P_SwitchWeapon")]
    pub fn best_other_weapon(&self, id: PlayerId) -> Option<Weapon> {
        self.usable_weapons(id).find(|&weapon| Some(weapon) != self.players[id].ready_weapon)
    }

    /// The weapons that a player could fire, best first.
    fn usable_weapons(&self, id: PlayerId) -> impl Iterator<Item = Weapon> {
        let is_usable =
            move |&weapon: &Weapon| self.has_weapon(weapon) && self.can_fire(&self.players[id], weapon);
        PREFERENCE.into_iter().filter(is_usable)
    }

    fn can_fire(&self, player: &Player, weapon: Weapon) -> bool {
        if self.compat.defined_weapons {
            let info = &self.defs().weapons[weapon];
            return player.weapons[weapon]
                && info.ammo.is_none_or(|ammo| player.ammo[ammo] >= info.ammo_per_shot);
        }
        // Doom switches to the super shotgun or the BFG only with more ammunition than one shot needs.
        let spare = i32::from(self.compat.automatic_weapon_choice);
        let has = |ammo: Ammo| player.ammo[ammo] != 0;
        let loaded = match weapon {
            Weapon::Fist | Weapon::Chainsaw => true,
            Weapon::Pistol | Weapon::Chaingun => has(Ammo::Bullets),
            Weapon::Shotgun => has(Ammo::Shells),
            Weapon::RocketLauncher => has(Ammo::Rockets),
            Weapon::PlasmaRifle => has(Ammo::Cells),
            Weapon::SuperShotgun => player.ammo[Ammo::Shells] >= 2 + spare,
            Weapon::Bfg => player.ammo[Ammo::Cells] >= 40 + spare,
        };
        loaded && (player.weapons[weapon] || matches!(weapon, Weapon::Fist | Weapon::Pistol))
    }

    fn has_ammo(&self, id: PlayerId) -> bool {
        let (player, info) = (&self.players[id], self.weapon_info(id));
        let needed = match player.ready_weapon {
            _ if self.compat.defined_weapons => info.ammo_per_shot,
            Some(Weapon::Bfg) => self.defs().misc.bfg_cells_per_shot,
            Some(Weapon::SuperShotgun) => 2,
            _ => 1,
        };
        info.ammo.is_none_or(|ammo| player.ammo[ammo] >= needed)
    }

    /// Whether the player has ammunition for a shot. If not, under Doom's rules a change of weapon starts.
    #[doc(alias = "P_CheckAmmo")]
    pub(super) fn check_ammo(&mut self, id: PlayerId) -> bool {
        let enough = self.has_ammo(id);
        if !enough && self.compat.automatic_weapon_choice {
            let best = if self.compat.empty_weapon_is_a_choice {
                self.usable_weapons(id).next()
            } else {
                self.best_other_weapon(id)
            };
            self.players[id].pending_weapon = best.or(self.players[id].ready_weapon);
            self.lower_weapon(id);
        }
        enough
    }

    /// Subtracts the action's `usual` ammunition, or the amount per shot if an MBF21 patch has set one.
    #[doc(alias = "P_SubtractAmmo")]
    pub(super) fn spend_ammo(&mut self, id: PlayerId, usual: i32) {
        let info = *self.weapon_info(id);
        let stock = self.players[id].ammo_count(info.ammo);
        if !self.compat.defined_weapons {
            *stock = stock.wrapping_sub(usual);
        } else if info.ammo.is_some() {
            *stock = stock
                .wrapping_sub(if info.ammo_per_shot_is_patched { info.ammo_per_shot } else { usual })
                .max(0);
        }
    }
}
