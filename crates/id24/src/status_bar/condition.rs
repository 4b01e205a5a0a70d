//! What decides whether an element shows, and the figures that it can show or be compared by.

use serde::Deserialize;

use super::Component;
use crate::fields;
use smelt_wad::LumpName;

/// A question, and the answer with which the element shows. The lump has a number for each pair.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Entry")]
#[non_exhaustive]
pub struct Condition {
    /// What is asked.
    pub question: Question,
    /// The answer that is wanted.
    pub answer: bool,
}

/// Something that is so or not. Weapons, ammunition and items have DeHackEd's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// The player has the weapon.
    OwnsWeapon(i32),
    /// The weapon is in hand.
    HoldsWeapon(i32),
    /// The weapon needs ammunition.
    WeaponHasAmmo(i32),
    /// The weapon in hand needs ammunition.
    HeldWeaponHasAmmo,
    /// The weapon in hand fires this ammunition.
    HeldWeaponFires(i32),
    /// The player has a weapon in the slot.
    OwnsSlot(i32),
    /// The weapon in hand is in the slot.
    HoldsSlot(i32),
    /// The player has the item.
    OwnsItem(i32),
    /// The game is for one player (0), co-operative (1) or a deathmatch (2).
    SessionIs(i32),
    /// The game is the shareware (0), registered (1), Doom II (2) or has four episodes (3).
    ModeIs(i32),
    /// The frame is narrower than 4:3.
    IsNarrow,
    /// The frame is wider than 4:3.
    IsWide,
    /// The automap is open (bit 1), over the view (bit 2) or closed (bit 4).
    AutomapIs(i32),
    /// The player's settings ask for the component.
    Shows(Component),
    /// The episode has this number.
    EpisodeIs(i32),
    /// The picture is missing or has no pixels.
    PictureIsEmpty(LumpName),
    /// The figure is this much or more.
    AtLeast(Figure, i32),
}

/// A number about the player or the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// Health.
    Health,
    /// The same, in percent of what medikits heal to.
    HealthPercent,
    /// Armour.
    Armor,
    /// The same, in percent of the most that bonuses give.
    ArmorPercent,
    /// Frags, less suicides.
    Frags,
    /// The stock of this ammunition.
    Ammo(i32),
    /// The most of it that can be carried.
    MaxAmmo(i32),
    /// The one in percent of the other.
    AmmoPercent(i32),
    /// The stock for the weapon in hand.
    HeldAmmo,
    /// The same, in percent of the most.
    HeldAmmoPercent,
    /// The stock for this weapon.
    WeaponAmmo(i32),
    /// The most of that.
    WeaponMaxAmmo(i32),
    /// The player's kills (0), items (1) or secrets (2).
    Found(usize),
    /// The same, in percent of the level's.
    FoundPercent(usize),
    /// The level's.
    Total(usize),
    /// The seconds left of a power, by Doom's order of them.
    PowerSeconds(i32),
    /// The same, in percent of its full time.
    PowerPercent(i32),
    /// The engine, counted through GAMECONF's list from 0.
    Engine,
    /// The map's number.
    Map,
}

impl Figure {
    /// The figure that a number element's `type` and `param` name.
    pub(super) fn of_number(kind: u8, param: i32) -> Result<Self, String> {
        Ok(match kind {
            0 => Self::Health,
            1 => Self::Armor,
            2 => Self::Frags,
            3 => Self::Ammo(param),
            4 => Self::HeldAmmo,
            5 => Self::MaxAmmo(param),
            6 => Self::WeaponAmmo(param),
            7 => Self::WeaponMaxAmmo(param),
            8..=10 => Self::Found((kind - 8).into()),
            11..=13 => Self::FoundPercent((kind - 11).into()),
            14..=16 => Self::Total((kind - 14).into()),
            17 => Self::PowerSeconds(param),
            _ => return Err(format!("there is no type of number {kind}")),
        })
    }
}

#[derive(Deserialize)]
struct Entry {
    condition: u8,
    #[serde(default, deserialize_with = "fields::or_default")]
    param: i32,
    #[serde(default, deserialize_with = "fields::or_default")]
    param2: i32,
    #[serde(default, deserialize_with = "fields::or_default")]
    param_string: String,
}

impl TryFrom<Entry> for Condition {
    type Error = String;

    fn try_from(Entry { condition: number, param, param2, param_string }: Entry) -> Result<Self, String> {
        use Question::*;
        let at_least = |figure| AtLeast(figure, param);
        // Most conditions come in pairs that ask the same, and want opposite answers.
        let (is_odd, is_even) = (number % 2 == 1, number % 2 == 0);
        let (question, answer) = match number {
            0 | 22 => (OwnsWeapon(param), number == 0),
            1 | 2 => (HoldsWeapon(param), is_odd),
            3 => (WeaponHasAmmo(param), true),
            4 => (HeldWeaponHasAmmo, true),
            5 => (HeldWeaponFires(param), true),
            6 | 7 => (OwnsSlot(param), is_even),
            8 | 9 => (HoldsSlot(param), is_even),
            10 | 11 => (OwnsItem(param), is_even),
            12 | 13 => (at_least(Figure::Engine), is_even),
            14 | 15 => (SessionIs(param), is_even),
            16 | 17 => (ModeIs(param), is_even),
            18 => (IsNarrow, param == 1),
            19 => (AutomapIs(param), true),
            20 | 21 => (Shows(Component::named(&param_string)?), is_even),
            23 | 24 => (at_least(Figure::Health), is_odd),
            25 | 26 => (at_least(Figure::HealthPercent), is_odd),
            27 | 28 => (at_least(Figure::Armor), is_odd),
            29 | 30 => (at_least(Figure::ArmorPercent), is_odd),
            31 | 32 => (at_least(Figure::HeldAmmo), is_odd),
            33 | 34 => (at_least(Figure::HeldAmmoPercent), is_odd),
            35 | 36 => (at_least(Figure::Ammo(param2)), is_odd),
            37 | 38 => (at_least(Figure::AmmoPercent(param2)), is_odd),
            39 => (IsWide, param != 0),
            40 => (EpisodeIs(param), true),
            41 | 42 => (at_least(Figure::Map), is_odd),
            43 | 44 => (PictureIsEmpty(param_string.into()), is_odd),
            45..=50 => (at_least(Figure::Found(usize::from(number - 45) / 2)), is_even),
            51..=56 => (at_least(Figure::FoundPercent(usize::from(number - 51) / 2)), is_even),
            57 | 58 => (at_least(Figure::PowerSeconds(param2)), is_even),
            59 | 60 => (at_least(Figure::PowerPercent(param2)), is_even),
            _ => return Err(format!("there is no condition {number}")),
        };
        Ok(Self { question, answer })
    }
}
