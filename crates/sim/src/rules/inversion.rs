//! Plays with one flag of [`Compat`] inverted, so that `smelt-exactness` can check that its demos notice.
//!
//! Only the `invert-flags` feature compiles this, and the program is built without it.

use std::cell::Cell;

use smelt_units::Fixed;

use super::Compat;

thread_local! {
    static INVERTED: Cell<Option<&'static str>> = const { Cell::new(None) };
}

/// Each flag's name, and whether it is on. A number is on unless it is zero.
pub fn flags(mut compat: Compat) -> Vec<(&'static str, bool)> {
    compat.flags_mut().into_iter().map(|(name, flag)| (name, flag.is_on())).collect()
}

/// Runs `play`. Every level that it prepares has that flag inverted.
pub fn with_inverted<T>(flag: &'static str, play: impl FnOnce() -> T) -> T {
    INVERTED.set(Some(flag));
    let result = play();
    INVERTED.set(None);
    result
}

pub(super) fn apply(mut compat: Compat) -> Compat {
    if let Some(inverted) = INVERTED.get() {
        compat
            .flags_mut()
            .into_iter()
            .filter(|(name, _)| *name == inverted)
            .for_each(|(_, flag)| flag.invert());
    }
    compat
}

pub(super) trait Flag {
    fn is_on(&self) -> bool;
    fn invert(&mut self);
}

impl Flag for bool {
    fn is_on(&self) -> bool {
        *self
    }

    fn invert(&mut self) {
        *self = !*self;
    }
}

/// A count.
impl Flag for u8 {
    fn is_on(&self) -> bool {
        *self != 0
    }

    fn invert(&mut self) {
        *self = u8::from(!self.is_on());
    }
}

/// A distance.
impl Flag for Fixed {
    fn is_on(&self) -> bool {
        !self.is_zero()
    }

    fn invert(&mut self) {
        *self = Self::from_int(if self.is_on() { 0 } else { 128 });
    }
}
