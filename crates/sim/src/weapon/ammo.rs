//! Spending ammunition, and what to hold when it runs out.

use smelt_defs::{Ammo, GameMode, Weapon};

use crate::{Player, PlayerId, World};

/// What to change to, best first.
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
    /// A weapon that needs no ammunition uses the count past the end of the list: the limit on shells.
    pub(super) fn stock(&mut self, ammo: Option<Ammo>) -> &mut i32 {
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

    /// The weapon that a player's next command should ask for, because the one that they fire is empty.
    ///
    /// From Boom on that is up to whoever makes the commands, so that a demo records the choice.
    pub fn needed_weapon_change(&self, id: PlayerId) -> Option<Weapon> {
        let player = &self.players[id];
        let stuck = player.attack_down && player.pending_weapon.is_none() && !self.has_ammo(id);
        (stuck && !self.compat.automatic_weapon_choice).then(|| self.best_other_weapon(id)).flatten()
    }

    /// The best weapon that a player could fire, other than the one in hand.
    #[doc(alias = "P_SwitchWeapon")]
    pub fn best_other_weapon(&self, id: PlayerId) -> Option<Weapon> {
        let player = &self.players[id];
        PREFERENCE.into_iter().find(|&weapon| {
            Some(weapon) != player.ready_weapon
                && self.has_weapon(weapon)
                && self.is_worth_raising(player, weapon)
        })
    }

    fn is_worth_raising(&self, player: &Player, weapon: Weapon) -> bool {
        if self.compat.defined_weapons {
            let info = &self.defs().weapons[weapon];
            return player.weapons[weapon]
                && info.ammo.is_none_or(|ammo| player.ammo[ammo] >= info.ammo_per_shot);
        }
        // Doom asks for one more than the two hungriest weapons need.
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

    /// Whether there is enough for a shot. If not, Doom starts changing weapons.
    #[doc(alias = "P_CheckAmmo")]
    pub(super) fn check_ammo(&mut self, id: PlayerId) -> bool {
        let enough = self.has_ammo(id);
        if !enough && self.compat.automatic_weapon_choice {
            self.players[id].pending_weapon = self.best_other_weapon(id).or(self.players[id].ready_weapon);
            self.lower_weapon(id);
        }
        enough
    }

    /// Takes what the weapon's action usually takes, or what an MBF21 patch says instead.
    #[doc(alias = "P_SubtractAmmo")]
    pub(super) fn spend_ammo(&mut self, id: PlayerId, usual: i32) {
        let info = *self.weapon_info(id);
        let stock = self.players[id].stock(info.ammo);
        if !self.compat.defined_weapons {
            *stock = stock.wrapping_sub(usual);
        } else if info.ammo.is_some() {
            *stock = stock
                .wrapping_sub(if info.ammo_per_shot_is_patched { info.ammo_per_shot } else { usual })
                .max(0);
        }
    }
}
