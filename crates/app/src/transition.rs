//! A wipe under way.

use smelt_wipe::Wipe;

/// A wipe, and how far it has come. Each of its steps takes as long as a tic.
pub(crate) struct Transition {
    pub(crate) wipe: Wipe,
    /// Whether it starts from black, and not from the last frame.
    pub(crate) from_black: bool,
    /// Whether its two pictures have yet to be taken.
    pub(crate) is_new: bool,
    /// The step that is showing, counted from 1.
    pub(crate) step: u32,
    /// How many it has at the player's chosen speed.
    pub(crate) steps: u32,
}

impl Transition {
    /// `None` for a wipe that takes no time.
    pub(crate) fn new(wipe: Wipe, speed_percent: u32) -> Option<Self> {
        let steps = (wipe.steps() * 100).div_ceil(speed_percent.max(1));
        (steps > 0).then_some(Self { wipe, from_black: false, is_new: true, step: 1, steps })
    }

    /// How far the wipe has come, from 0 to 1, when this `fraction` of the present step has gone by.
    pub(crate) fn progress(&self, fraction: f64) -> f32 {
        ((f64::from(self.step - 1) + fraction) / f64::from(self.steps)) as f32
    }
}
