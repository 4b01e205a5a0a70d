//! Players: what they carry, what they see, and what their commands do.

mod arms;
mod outside_changes;
mod pickup;
mod schema;
mod spawn;
mod think;
mod use_lines;

use std::ops;

use serde::{Deserialize, Serialize};
use smelt_defs::{Ammo, Definitions, StateId, Weapon, WeaponId};
use smelt_units::{Angle, Fixed, Point};

use self::arms::AddedArms;
use crate::{ThingId, TicCommand};

pub(crate) use spawn::Starts;

/// How many players a game can have.
pub const MAX_PLAYERS: usize = 4;
/// The height of a standing player's eyes.
pub(crate) const EYE_HEIGHT: Fixed = Fixed::from_int(41);

/// One of the four players. It indexes any array of four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PlayerId {
    /// The first player, and the only one in a single-player game.
    #[default]
    Green,
    /// The second.
    Indigo,
    /// The third.
    Brown,
    /// The fourth.
    Red,
}

impl PlayerId {
    /// All four, in order.
    pub const ALL: [Self; MAX_PLAYERS] = [Self::Green, Self::Indigo, Self::Brown, Self::Red];

    /// The player's number, counted from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// This player's score, given how often they have killed each player. A suicide takes a frag away.
    pub fn frag_score(self, frags: [i32; MAX_PLAYERS]) -> i32 {
        frags.into_iter().fold(0, i32::wrapping_add).wrapping_sub(frags[self].wrapping_mul(2))
    }

    /// The player that many places later, wrapping from the fourth to the first.
    #[inline]
    pub const fn after(self, steps: usize) -> Self {
        Self::ALL[(self.index() + steps) % MAX_PLAYERS]
    }
}

impl<T> ops::Index<PlayerId> for [T; MAX_PLAYERS] {
    type Output = T;

    #[inline]
    fn index(&self, player: PlayerId) -> &T {
        &self[player.index()]
    }
}

impl<T> ops::IndexMut<PlayerId> for [T; MAX_PLAYERS] {
    #[inline]
    fn index_mut(&mut self, player: PlayerId) -> &mut T {
        &mut self[player.index()]
    }
}

/// Whether a player is alive, dead or about to respawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Life {
    /// Playing.
    Alive,
    /// Lying on the floor.
    Dead,
    /// About to respawn with a pistol.
    Reborn,
}

/// A power-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    /// No damage, short of a telefrag.
    Invulnerability,
    /// A tenfold punch, until the level ends.
    Berserk,
    /// Monsters aim badly.
    Invisibility,
    /// Most floors do no harm.
    RadiationSuit,
    /// The automap shows what has not been seen.
    ComputerMap,
    /// Full light everywhere.
    LightVisor,
}

/// A key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The blue card.
    BlueCard,
    /// The yellow card.
    YellowCard,
    /// The red card.
    RedCard,
    /// The blue skull.
    BlueSkull,
    /// The yellow skull.
    YellowSkull,
    /// The red skull.
    RedSkull,
}

/// A set of keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys(u8);

impl Keys {
    /// All six.
    pub const ALL: Self = Self(0x3f);

    /// Whether the set holds that key.
    pub fn has(self, key: Key) -> bool {
        self.0 & 1 << key as u8 != 0
    }

    /// Adds a key.
    pub fn add(&mut self, key: Key) {
        self.0 |= 1 << key as u8;
    }

    /// Adds a key or takes it away, and returns whether the set now holds it.
    pub fn toggle(&mut self, key: Key) -> bool {
        self.0 ^= 1 << key as u8;
        self.has(key)
    }
}

/// The cheats that stay switched on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cheats {
    /// Takes no damage.
    pub god: bool,
    /// Walks through walls.
    pub no_clip: bool,
    /// Is neither seen nor heard by monsters.
    pub no_target: bool,
}

/// The weapon in hand, or its flash.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[doc(alias = "pspdef_t")]
pub struct WeaponSprite {
    /// The sprite's state. [`StateId::NULL`] shows nothing.
    pub state: StateId,
    /// The sprite's position on a 320x200 screen.
    pub offset: Point,
    pub(crate) tics: i32,
}

/// The parts of a player's view and weapon that are due to bobbing, so that a picture can leave them out.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bob {
    /// Of the height of the eyes.
    pub view: Fixed,
    /// Of the weapon's offset.
    pub weapon: Point,
    /// Whether the weapon has fired since it last bobbed, and so stands still wherever it had swung to.
    pub is_firing: bool,
}

/// A player's inventory, score and view. The body on the map is a separate thing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    /// Whether this player takes part.
    pub in_game: bool,
    /// Whether the player is alive, dead or about to respawn.
    pub life: Life,
    /// The thing that the player controls.
    pub body: ThingId,
    /// This tic's command.
    pub command: TicCommand,
    /// Health, which is never below 0. The body's health can be.
    pub health: i32,
    /// Armour points.
    pub armor: i32,
    /// 0 for no armour, 1 to absorb a third of damage, anything else a half.
    pub armor_class: i32,
    /// Tics left of each [`Power`]. Berserk counts up instead. A power with a negative count never runs out.
    pub powers: [i32; 6],
    /// The keys held.
    pub keys: Keys,
    /// Whether a backpack has doubled the limits.
    pub backpack: bool,
    /// The weapon in hand. Under PrBoom's and MBF21's rules, lowering one with no other asked for leaves none.
    /// This and the next four fields know only Doom's own: see [`Self::held_weapon`].
    pub ready_weapon: Option<Weapon>,
    /// The weapon to raise next.
    pub pending_weapon: Option<Weapon>,
    /// Whether each [`Weapon`] is owned.
    pub weapons: [bool; Weapon::COUNT],
    /// How much of each [`Ammo`] is held.
    pub ammo: [i32; Ammo::COUNT],
    /// How much of each can be held.
    pub max_ammo: [i32; Ammo::COUNT],
    pub(crate) added: AddedArms,
    /// Whether fire was held when the weapon was last ready.
    pub attack_down: bool,
    /// Whether use was held last tic.
    pub use_down: bool,
    /// Whether the weapon has fired again without a break, which makes bullets spread.
    pub(crate) refiring: bool,
    /// The cheats switched on.
    pub cheats: Cheats,
    /// Whether a pickup leaves the weapon in hand as it is. No demo format can say so.
    pub keeps_weapon: bool,

    /// Monsters killed on this level.
    pub kills: i32,
    /// How many of `kills` the map's total does not count, because cubes spawned them or they were
    /// resurrected.
    pub extra_kills: i32,
    /// Bonus items taken on this level.
    pub items: i32,
    /// Secrets found on this level.
    pub secrets: i32,
    /// How many times this player has killed each player.
    pub frags: [i32; MAX_PLAYERS],

    /// The strength of the red flash.
    pub damage_count: i32,
    /// The strength of the gold flash.
    pub bonus_count: i32,
    /// The thing that last hurt the player.
    pub attacker: Option<ThingId>,
    /// The light levels that a gun's flash adds.
    pub extra_light: i32,
    /// The COLORMAP row that replaces all lighting, if any does.
    pub fixed_colormap: Option<u8>,
    /// The height of the eyes.
    pub view_z: Fixed,
    /// The height of the eyes before this tic.
    pub previous_view_z: Fixed,
    /// The player's angle before this tic.
    pub previous_angle: Angle,
    /// The weapon in hand.
    pub weapon: WeaponSprite,
    /// The weapon's muzzle flash.
    pub flash: WeaponSprite,
    /// The position of the weapon and its flash before this tic.
    pub previous_weapon_offset: Point,
    /// How much of the view's height and the weapon's position is bobbing.
    pub bob: Bob,
    /// The same before this tic.
    pub previous_bob: Bob,
    /// The height of the eyes above the feet (`viewheight`), which a step or a fall lowers for a moment.
    pub(crate) eye_height: Fixed,
    pub(crate) eye_speed: Fixed,
    /// How far the view and the weapon bob.
    #[doc(alias = "bob")]
    pub(crate) bob_size: Fixed,
    /// The momentum from the player's own movement alone, which MBF uses for bobbing.
    pub(crate) bob_momentum: Point,
}

impl Player {
    /// A player who will start the next level with a pistol, or an unused slot if `in_game` is false.
    pub fn new(in_game: bool) -> Self {
        Self {
            in_game,
            life: Life::Reborn,
            body: ThingId::NOBODY,
            command: TicCommand::default(),
            health: 0,
            armor: 0,
            armor_class: 0,
            powers: [0; 6],
            keys: Keys::default(),
            backpack: false,
            ready_weapon: Some(Weapon::Pistol),
            pending_weapon: None,
            weapons: [false; Weapon::COUNT],
            ammo: [0; Ammo::COUNT],
            max_ammo: [0; Ammo::COUNT],
            added: AddedArms::default(),
            // Both count as held, so that the press that respawned the player does not also fire or use.
            attack_down: true,
            use_down: true,
            refiring: false,
            cheats: Cheats::default(),
            keeps_weapon: false,
            kills: 0,
            extra_kills: 0,
            items: 0,
            secrets: 0,
            frags: [0; MAX_PLAYERS],
            damage_count: 0,
            bonus_count: 0,
            attacker: None,
            extra_light: 0,
            fixed_colormap: None,
            view_z: Fixed::ZERO,
            previous_view_z: Fixed::ZERO,
            previous_angle: Angle::ZERO,
            weapon: WeaponSprite::default(),
            flash: WeaponSprite::default(),
            previous_weapon_offset: Point::ZERO,
            bob: Bob::default(),
            previous_bob: Bob::default(),
            eye_height: EYE_HEIGHT,
            eye_speed: Fixed::ZERO,
            bob_size: Fixed::ZERO,
            bob_momentum: Point::ZERO,
        }
    }

    /// Whether a power is in effect.
    pub fn has_power(&self, power: Power) -> bool {
        self.powers[power as usize] != 0
    }

    fn switch_on_pickup(&mut self, weapon: WeaponId) {
        if !self.keeps_weapon {
            self.set_next_weapon(Some(weapon));
        }
    }

    /// Resets everything but the score and cheats, and gives the starting health and weapons.
    #[doc(alias = "G_PlayerReborn")]
    fn reset_for_respawn(&mut self, defs: &Definitions) {
        let Self { in_game, cheats, kills, extra_kills, items, secrets, frags, .. } = *self;
        *self = Self { cheats, kills, extra_kills, items, secrets, frags, ..Self::new(in_game) };
        self.health = defs.misc.initial_health;
        self.give_starting_arms(defs);
    }

    /// Removes what does not last beyond a level: keys, powers and screen flashes.
    #[doc(alias = "G_PlayerFinishLevel")]
    pub fn finish_level(&mut self) {
        self.powers = [0; 6];
        self.keys = Keys::default();
        self.extra_light = 0;
        self.fixed_colormap = None;
        self.damage_count = 0;
        self.bonus_count = 0;
    }
}
