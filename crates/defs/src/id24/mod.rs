//! What ID24HACKED adds to the definitions. It lies beside the older tables, since their types cannot grow.

mod arms;
mod things;

use std::collections::BTreeMap;

use smelt_units::IdVec;
use smelt_wad::LumpName;

pub use self::arms::{AmmoExtras, AmmoId, Portion, WeaponExtras, WeaponId};
pub use self::things::{Id24Flags, ItemType, Pickup, ThingExtras};
use crate::{Ammo, Definitions, StateId, Table, ThingType, Weapon};

/// ID24's fields, and the weapons and ammunition that patches add.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Id24 {
    /// Doom's nine, and then the added ones.
    pub weapons: IdVec<WeaponId, WeaponExtras>,
    /// Doom's four, and then the added ones.
    pub ammo: IdVec<AmmoId, AmmoExtras>,
    /// It is empty unless a patch has set one of these fields.
    pub things: Table<ThingType, ThingExtras>,
    /// The translucency table of each state that has its own.
    pub tranmaps: BTreeMap<StateId, LumpName>,
    first_use: Option<String>,
}

impl Default for Id24 {
    fn default() -> Self {
        Self {
            weapons: Weapon::ALL.into_iter().map(WeaponExtras::of_doom).collect(),
            ammo: (0..Ammo::COUNT as i32).map(AmmoExtras::numbered).collect(),
            things: Table::new([], ThingExtras::default()),
            tranmaps: BTreeMap::new(),
            first_use: None,
        }
    }
}

impl Id24 {
    /// Remembers that the files need ID24's rules, and for what.
    pub fn note_use(&mut self, what: impl FnOnce() -> String) {
        self.first_use.get_or_insert_with(what);
    }

    /// The first such thing, in words.
    pub fn first_use(&self) -> Option<&str> {
        self.first_use.as_deref()
    }
}

impl Definitions {
    /// Undoes those of ID24's fields that bear on play, for a game by older rules.
    pub fn forget_id24(&mut self) {
        let Id24 { weapons, ammo, .. } = Id24::default();
        (self.id24.weapons, self.id24.ammo) = (weapons, ammo);
        for thing in &mut self.id24.things.entries {
            let pickup = Pickup { message: thing.pickup.message, ..Pickup::default() };
            *thing = ThingExtras { translation: thing.translation, pickup, ..ThingExtras::default() };
        }
    }
}
