//! What each line type needs the map to provide, for checking a map.

use super::{Action, LineType, Passive, Scroll, Teleport, Trigger};

/// What a line acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Itself, or the whole level.
    Nothing,
    /// The sector on its back.
    SectorBehind,
    /// The sectors with its tag, when it is triggered.
    Sectors,
    /// A teleport destination in a sector with its tag.
    Destination,
    /// Another line with its tag, to teleport to.
    OtherLine,
    /// The sectors with its tag, from the level's start.
    SectorsFromStart,
    /// The other lines with its tag, from the level's start.
    LinesFromStart,
}

impl LineType {
    /// What a line of this type acts on.
    pub fn target(self) -> Target {
        match self.action {
            Action::Exit(_)
            | Action::ResettingExit(_)
            | Action::Music(_)
            | Action::Passive(Passive::Translucent)
            | Action::Passive(Passive::Scroll(
                Scroll::OwnWall(_) | Scroll::OwnWallByOffsets | Scroll::BothOwnSides(_),
                _,
            )) => Target::Nothing,
            Action::Passive(Passive::Scroll(
                Scroll::Walls | Scroll::WallsByOffsets | Scroll::BothSidesByOffsets,
                _,
            )) => Target::LinesFromStart,
            Action::Passive(_) => Target::SectorsFromStart,
            Action::Teleport(Teleport::ToLine { .. }) => Target::OtherLine,
            Action::Teleport(_) => Target::Destination,
            _ if self.trigger == Trigger::Manual => Target::SectorBehind,
            _ => Target::Sectors,
        }
    }
}
