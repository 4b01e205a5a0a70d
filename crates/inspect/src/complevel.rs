//! The complevel that files need, for callers that have not loaded them as a game.

use smelt_defs::{Definitions, Edition};
use smelt_game::{ComplevelChoice, Needs};
use smelt_sim::Complevel;
use smelt_wad::Resources;

/// A complevel and the reason for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The complevel.
    pub complevel: Complevel,
    /// Why, such as "line 12 of MAP03 has type 242, which came with Boom".
    pub reason: String,
}

/// The complevel that a COMPLVL lump asks for, or else the lowest whose features the files use.
pub fn needed_complevel(resources: &Resources, definitions: &Definitions, edition: Edition) -> Verdict {
    Needs::new(resources, definitions, edition).complevel().into()
}

impl From<ComplevelChoice> for Verdict {
    fn from(ComplevelChoice { complevel, reason, .. }: ComplevelChoice) -> Self {
        Self { complevel, reason }
    }
}
