//! The fields that ID24HACKED adds, and the weapons and ammunition that it lets a patch make.

use smelt_units::Fixed;
use smelt_wad::LumpName;

use super::{NEGATIVE_NUMBERS, Outcome, Patcher, Problem, fields::Field, mnemonics, no_such};
use crate::{
    AmmoExtras, AmmoId, Id24Flags, ItemType, Portion, StateId, ThingType, WeaponExtras, WeaponId,
    problem::quote,
};

/// What most of these fields hold for "none".
const NONE: i32 = -1;
/// Doom's own `Ammo type` for a weapon that needs none.
const NO_AMMO: i32 = 5;

/// The keys of an ammunition's amounts, in the order of [`Portion::ALL`] after the clip.
const PORTIONS: [&str; 8] = [
    "box ammo",
    "weapon ammo",
    "backpack ammo",
    "dropped ammo",
    "dropped box ammo",
    "dropped weapon ammo",
    "dropped backpack ammo",
    "deathmatch weapon ammo",
];

pub(super) fn is_version_line(line: &str) -> bool {
    Field::parse(line).is_ok_and(|field| field.key == "doom version" && matches!(field.number(), Ok(2024)))
}

impl Field<'_> {
    /// A name, with or without quotes.
    fn name(&self) -> Option<&str> {
        Some(self.value.trim_matches('"'))
            .filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case("null"))
    }

    fn switch(&self) -> Outcome<bool> {
        self.value.to_ascii_lowercase().parse().or_else(|_| self.number().map(|number| number != 0))
    }

    fn item(&self) -> Outcome<Option<ItemType>> {
        match self.number()? {
            NONE => Ok(None),
            number => ItemType::new(number).map(Some).ok_or_else(|| self.is_not("-1 to 21")),
        }
    }

    /// `Pickup ammo category`: two bits for the kind of pickup, one for a dropped one and one for a deathmatch's.
    fn portion(&self) -> Outcome<Option<Portion>> {
        match self.number()? {
            NONE => Ok(None),
            10 => Ok(Some(Portion::DeathmatchWeapon)),
            bits @ 0..16 => Ok(Some(Portion::ALL[bits as usize % 8])),
            _ => Err(self.is_not("-1 to 15")),
        }
    }
}

impl Patcher {
    pub(super) fn set_id24_thing(&mut self, id: ThingType, field: &Field) -> Outcome {
        let before = self.definitions.id24.things[id];
        let (mut thing, mut outcome) = (before, Ok(()));
        match field.key.as_str() {
            "id24 bits" => {
                outcome = field
                    .flags(mnemonics::ID24_FLAGS, |bits| thing.flags = Id24Flags::from_bits_truncate(bits));
            }
            "min respawn tics" => thing.respawn_tics = field.number()?,
            "respawn dice" => thing.respawn_dice = field.number()?,
            "self damage factor" => thing.self_damage = Fixed(field.number()?),
            "pickup ammo type" => thing.pickup.ammo = self.ammo_in(field)?,
            "pickup ammo category" => thing.pickup.portion = field.portion()?,
            "pickup weapon type" => thing.pickup.weapon = self.weapon(field.number()?)?,
            "pickup item type" => thing.pickup.item = field.item()?,
            "pickup bonus count" => thing.pickup.flash = field.number()?,
            "pickup sound" => thing.pickup.sound = field.sound()?,
            "pickup message" => {
                let text = field.name().map(|name| self.definitions.strings.named_or_new(name));
                let unknown = || field.is_not("a text's key, or a new one that starts with USER_");
                thing.pickup.message = text.map(|text| text.ok_or_else(unknown)).transpose()?;
            }
            "translation" => thing.translation = field.name().map(LumpName::from),
            _ => return Err(field.unknown()),
        }
        if thing != before && !matches!(field.key.as_str(), "pickup message" | "translation") {
            self.definitions.id24.note_use(|| quote(&field.key).to_string());
        }
        *self.definitions.id24.things.edit(id) = thing;
        outcome
    }

    pub(super) fn set_tranmap(&mut self, state: StateId, field: &Field) -> Outcome {
        let tranmaps = &mut self.definitions.id24.tranmaps;
        match field.name() {
            Some(name) if name.len() > LumpName::MAX_LEN => return Err(field.is_not("a lump's name")),
            Some(name) => tranmaps.insert(state, name.into()),
            None => tranmaps.remove(&state),
        };
        Ok(())
    }

    pub(super) fn set_id24_weapon(&mut self, id: WeaponId, field: &Field) -> Outcome {
        let before = self.definitions.id24.weapons[id];
        let mut weapon = before;
        match field.key.as_str() {
            "slot" => weapon.slot = field.number()?,
            "slot priority" => weapon.slot_priority = field.number()?,
            "switch priority" => weapon.switch_priority = field.number()?,
            "initial owned" => weapon.is_owned_at_start = field.switch()?,
            "initial raised" => weapon.is_raised_at_start = field.switch()?,
            "carousel icon" => weapon.icon = field.name().unwrap_or_default().into(),
            "allow switch with owned weapon" => weapon.allowed_by_weapon = self.weapon(field.number()?)?,
            "no switch with owned weapon" => weapon.barred_by_weapon = self.weapon(field.number()?)?,
            "allow switch with owned item" => weapon.allowed_by_item = field.item()?,
            "no switch with owned item" => weapon.barred_by_item = field.item()?,
            _ => return Err(field.unknown()),
        }
        if weapon != before && field.key != "carousel icon" {
            self.definitions.id24.note_use(|| quote(&field.key).to_string());
        }
        self.definitions.id24.weapons[id] = weapon;
        Ok(())
    }

    pub(super) fn set_id24_ammo(&mut self, id: AmmoId, field: &Field) -> Outcome {
        let ammo = &mut self.definitions.id24.ammo[id];
        let skill = field.key.strip_prefix("skill ").and_then(|rest| rest.strip_suffix(" multiplier"));
        match (
            field.key.as_str(),
            PORTIONS.iter().position(|&key| key == field.key),
            skill.map(str::as_bytes),
        ) {
            ("initial ammo", ..) => ammo.at_start = Some(field.number()?),
            ("max upgraded ammo", ..) => ammo.max_with_backpack = Some(field.number()?),
            (_, Some(position), _) => ammo.portions[position + 1] = Some(field.number()?),
            (_, _, Some(&[digit @ b'1'..=b'5'])) => {
                ammo.skill_factors[usize::from(digit - b'1')] = Fixed(field.number()?);
            }
            _ => return Err(field.unknown()),
        }
        self.plain_ammo_block = None;
        self.definitions.id24.note_use(|| quote(&field.key).to_string());
        Ok(())
    }

    /// The weapon with that number, which is made if it is new.
    pub(super) fn weapon(&mut self, number: i32) -> Outcome<Option<WeaponId>> {
        match self.definitions.weapon_numbered(number) {
            None if number != NONE => {
                may_add("weapon", number, self.definitions.id24.weapons.len(), WeaponId::LIMIT)?;
                self.definitions.id24.note_use(|| format!("weapon {number}"));
                Ok(Some(self.definitions.id24.weapons.push(WeaponExtras::numbered(number))))
            }
            known => Ok(known),
        }
    }

    /// The ammunition with that number, which is made if it is new.
    pub(super) fn existing_ammo(&mut self, number: i32) -> Outcome<AmmoId> {
        if let Some(known) = self.definitions.ammo_numbered(number) {
            return Ok(known);
        } else if number == NO_AMMO {
            return Err(no_such("ammo", number));
        }
        may_add("ammo", number, self.definitions.id24.ammo.len(), AmmoId::LIMIT)?;
        self.definitions.id24.note_use(|| format!("ammo {number}"));
        Ok(self.definitions.id24.ammo.push(AmmoExtras::numbered(number)))
    }

    /// The ammunition that a field names. Patches for DOS use other numbers to reach into memory, so only a patch that
    /// is for ID24 can name a kind before its block.
    pub(super) fn ammo_in(&mut self, field: &Field) -> Outcome<Option<AmmoId>> {
        match field.number()? {
            NONE | NO_AMMO => Ok(None),
            number if self.is_for_id24 => self.existing_ammo(number).map(Some),
            number => (self.definitions.ammo_numbered(number).map(Some))
                .ok_or_else(|| field.is_not("0 to 3, or 5 for none")),
        }
    }

    pub(super) fn open_ammo_block(&mut self, number: i32) -> Outcome {
        self.plain_ammo_block = Some(self.existing_ammo(number)?);
        Ok(())
    }

    /// After a block that has only Doom's fields, all amounts follow from those again, whatever earlier patches said.
    pub(super) fn close_ammo_block(&mut self) {
        if let Some(id) = self.plain_ammo_block.take() {
            let ammo = &mut self.definitions.id24.ammo[id];
            (ammo.portions, ammo.max_with_backpack) = Default::default();
        }
    }
}

fn may_add(what: &str, number: i32, count: usize, limit: usize) -> Outcome {
    if number < 0 && !NEGATIVE_NUMBERS.contains(&number) {
        Err(no_such(what, number))
    } else if count >= limit {
        Err(Problem::PastLimit(format!("{what} {number} is one more than the limit of {limit}")))
    } else {
        Ok(())
    }
}
