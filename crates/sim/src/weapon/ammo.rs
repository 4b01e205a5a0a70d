//! Using ammunition, and choosing another weapon when it runs out.

use smelt_defs::{Ammo, AmmoId, GameMode, Weapon, WeaponId};

use crate::{Player, PlayerId, World};

impl Player {
    /// The count of a type of ammunition. For a weapon that needs none, the original indexes past the end of
    /// its array and reaches the limit on shells.
    pub(super) fn ammo_count(&mut self, ammo: Option<AmmoId>) -> &mut i32 {
        let Some(ammo) = ammo else { return &mut self.max_ammo[Ammo::Shells] };
        let [held, _] = self.stock_mut(ammo);
        held
    }

    /// Whether the player has that many rounds, or needs none.
    pub(super) fn has_rounds(&self, ammo: Option<AmmoId>, rounds: i32) -> bool {
        ammo.is_none_or(|ammo| self.stock(ammo)[0] >= rounds)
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
    pub fn weapon_to_ask_for(&self, id: PlayerId) -> Option<WeaponId> {
        let player = &self.players[id];
        let stuck = player.attack_down && player.next_weapon().is_none() && !self.has_ammo(id);
        (stuck && !self.compat.automatic_weapon_choice)
            .then(|| self.best_weapon(id, player.held_weapon()))
            .flatten()
    }

    /// The same, if it is one of Doom's.
    pub fn needed_weapon_change(&self, id: PlayerId) -> Option<Weapon> {
        self.weapon_to_ask_for(id)?.of_doom()
    }

    /// The best weapon that a player could fire, other than the one in hand, if it is one of Doom's.
    pub fn best_other_weapon(&self, id: PlayerId) -> Option<Weapon> {
        self.best_weapon(id, self.players[id].held_weapon())?.of_doom()
    }

    /// The best weapon that a player could fire, with one left out.
    #[doc(alias = "P_SwitchWeapon")]
    fn best_weapon(&self, id: PlayerId, except: Option<WeaponId>) -> Option<WeaponId> {
        let weapons = &self.defs().id24.weapons;
        let is_usable = |&weapon: &WeaponId| {
            Some(weapon) != except
                && weapon.of_doom().is_none_or(|weapon| self.has_weapon(weapon))
                && self.can_fire(&self.players[id], weapon)
        };
        weapons.ids().filter(is_usable).max_by_key(|&weapon| weapons[weapon].switch_priority)
    }

    fn can_fire(&self, player: &Player, id: WeaponId) -> bool {
        let Some(weapon) = id.of_doom().filter(|_| !self.compat.defined_weapons) else {
            let defs = self.defs();
            return player.may_select(id, defs)
                && player.has_rounds(defs.ammo_of(id), defs.weapon(id).ammo_per_shot);
        };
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
        player.has_rounds(self.weapon_ammo(id), needed)
    }

    /// Whether the player has ammunition for a shot. If not, under Doom's rules a change of weapon starts.
    #[doc(alias = "P_CheckAmmo")]
    pub(super) fn check_ammo(&mut self, id: PlayerId) -> bool {
        let enough = self.has_ammo(id);
        if !enough && self.compat.automatic_weapon_choice {
            let held = self.players[id].held_weapon();
            let best = self.best_weapon(id, held.filter(|_| !self.compat.empty_weapon_is_a_choice));
            self.players[id].set_next_weapon(best.or(held));
            self.lower_weapon(id);
        }
        enough
    }

    /// Subtracts the action's `usual` ammunition, or the amount per shot if an MBF21 patch has set one.
    #[doc(alias = "P_SubtractAmmo")]
    pub(super) fn spend_ammo(&mut self, id: PlayerId, usual: i32) {
        let (info, ammo) = (*self.weapon_info(id), self.weapon_ammo(id));
        let stock = self.players[id].ammo_count(ammo);
        if !self.compat.defined_weapons {
            *stock = stock.wrapping_sub(usual);
        } else if ammo.is_some() {
            *stock = stock
                .wrapping_sub(if info.ammo_per_shot_is_patched { info.ammo_per_shot } else { usual })
                .max(0);
        }
    }
}
