//! States: the frames that things and weapons step through.

use smelt_units::define_id;

use crate::Action;

define_id! {
    /// A state, by DeHackEd's frame number.
    #[doc(alias = "statenum_t")]
    pub StateId
}

define_id! {
    /// A family of sprite lumps, by DeHackEd's sprite number.
    #[doc(alias = "spritenum_t")]
    pub SpriteId
}

impl StateId {
    /// The state that an action's parameter names.
    pub const fn from_number(number: i32) -> Self {
        Self(number as u32)
    }

    /// The state `count` rows further down the table.
    pub const fn plus(self, count: u32) -> Self {
        Self(self.0.wrapping_add(count))
    }

    /// Whether this is [`StateId::NULL`], which removes a thing, and in a definition means "none".
    pub const fn is_null(self) -> bool {
        self.0 == 0
    }
}

/// One frame of an animation, and what happens on entering it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "state_t")]
pub struct State {
    /// The sprite shown.
    pub sprite: SpriteId,
    /// The sprite's frame: 0 is A.
    pub frame: u16,
    /// Whether it is drawn at full brightness in any light.
    pub bright: bool,
    /// How long it lasts; -1 is for ever.
    pub tics: i32,
    /// What happens on entering it.
    pub action: Option<Action>,
    /// The state after it.
    pub next: StateId,
    /// A weapon sprite's position, or the parameters of an MBF action.
    pub misc: [i32; 2],
    /// The parameters of an MBF21 action, with their defaults filled in.
    pub args: [i32; 8],
    /// Whether fast monsters take half as long over it.
    pub skill5_fast: bool,
}

impl State {
    /// A state that nothing has defined: invisible and endless.
    pub(crate) const BLANK: Self = Self {
        sprite: SpriteId::INVISIBLE,
        frame: 0,
        bright: false,
        tics: -1,
        action: None,
        next: StateId::NULL,
        misc: [0; 2],
        args: [0; 8],
        skill5_fast: false,
    };
}
