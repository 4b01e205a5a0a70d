//! The types of thing: monsters, missiles, items and scenery.

use smelt_units::{Fixed, define_id};

use crate::{Mbf21Flags, SoundId, StateId, ThingFlags};

define_id! {
    /// A type of thing. The built-in ones have DeHackEd's number less 1. Those that patches add follow with no gaps,
    /// in the order of their first mention, as in dsda-doom.
    #[doc(alias = "mobjtype_t")]
    pub ThingType
}

impl ThingType {
    /// The type that an action's parameter names. Parameters count from 1, and 0 is none.
    pub const fn from_number(number: i32) -> Option<Self> {
        if number > 0 { Some(Self(number as u32 - 1)) } else { None }
    }
}

/// Whom a thing's missiles cannot hurt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProjectileGroup {
    /// Things of its own type.
    OwnType,
    /// Nobody but the thing itself.
    Nobody,
    /// Barons and hell knights.
    Barons,
    /// Things to which a patch gave the same number.
    Numbered(u32),
}

/// What all things of one type share. A state or sound that it lacks is [`StateId::NULL`] or [`SoundId::NONE`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "mobjinfo_t")]
pub struct ThingInfo {
    /// Its name in `things.txt`; empty if a patch added it.
    pub name: &'static str,
    /// Its name in UMAPINFO; empty if it has only a number there.
    pub class: &'static str,
    /// The number by which maps place it, or -1.
    #[doc(alias = "doomednum")]
    pub editor_number: i32,
    /// Its health when spawned.
    pub health: i32,
    /// Whole map units a step for a monster, but 16.16 fixed point a tic for a missile.
    pub speed: i32,
    /// Its speed when monsters are fast, if that differs.
    pub fast_speed: Option<i32>,
    /// Half its width.
    pub radius: Fixed,
    /// Its height.
    pub height: Fixed,
    /// How well it resists being pushed.
    pub mass: i32,
    /// As a missile, it deals 1 to 8 times this.
    pub damage: i32,
    /// Steps from waking to its first attack.
    pub reaction_time: i32,
    /// The chance in 256 that damage makes it flinch.
    pub pain_chance: i32,
    /// How far its melee attack reaches.
    pub melee_range: Fixed,
    /// Its flags when spawned.
    pub flags: ThingFlags,
    /// Its MBF21 flags when spawned.
    pub mbf21_flags: Mbf21Flags,
    /// What it drops as it dies.
    pub dropped_item: Option<ThingType>,
    /// Things of one group never turn on each other.
    pub infighting_group: Option<u32>,
    /// Whom its missiles cannot hurt.
    pub projectile_group: ProjectileGroup,
    /// Things of one group take no splash damage from each other.
    pub splash_group: Option<u32>,
    /// Its state when spawned.
    pub spawn_state: StateId,
    /// Its state once it has a target.
    pub see_state: StateId,
    /// Its state when it flinches.
    pub pain_state: StateId,
    /// Its state for an attack at close range.
    pub melee_state: StateId,
    /// Its state for an attack from afar.
    pub missile_state: StateId,
    /// Its state when it dies or explodes.
    pub death_state: StateId,
    /// Its state when it dies of great damage.
    #[doc(alias = "xdeathstate")]
    pub gib_state: StateId,
    /// Its state when raised from the dead.
    pub raise_state: StateId,
    /// Its sound when it wakes, or is launched.
    pub see_sound: SoundId,
    /// Its sound when it starts a melee attack or a charge.
    pub attack_sound: SoundId,
    /// Its sound when it flinches.
    pub pain_sound: SoundId,
    /// Its sound when it dies or explodes.
    pub death_sound: SoundId,
    /// Its sound now and then while it chases.
    pub active_sound: SoundId,
    /// Its sound when it rips through something.
    pub rip_sound: SoundId,
}

impl ThingInfo {
    /// A type that a patch adds starts from this.
    pub(crate) const BLANK: Self = Self {
        name: "",
        class: "",
        editor_number: 0,
        health: 0,
        speed: 0,
        fast_speed: None,
        radius: Fixed::ZERO,
        height: Fixed::ZERO,
        mass: 0,
        damage: 0,
        reaction_time: 0,
        pain_chance: 0,
        melee_range: Fixed::from_int(64),
        flags: ThingFlags::empty(),
        mbf21_flags: Mbf21Flags::empty(),
        dropped_item: None,
        infighting_group: None,
        projectile_group: ProjectileGroup::OwnType,
        splash_group: None,
        spawn_state: StateId::NULL,
        see_state: StateId::NULL,
        pain_state: StateId::NULL,
        melee_state: StateId::NULL,
        missile_state: StateId::NULL,
        death_state: StateId::NULL,
        gib_state: StateId::NULL,
        raise_state: StateId::NULL,
        see_sound: SoundId::NONE,
        attack_sound: SoundId::NONE,
        pain_sound: SoundId::NONE,
        death_sound: SoundId::NONE,
        active_sound: SoundId::NONE,
        rip_sound: SoundId::NONE,
    };

    /// The defaults of `things.txt`.
    pub(crate) const TYPICAL: Self = Self {
        editor_number: -1,
        health: 1000,
        reaction_time: 8,
        radius: Fixed::from_int(20),
        height: Fixed::from_int(16),
        mass: 100,
        ..Self::BLANK
    };
}
