//! What bears on play but is in no demo's header: whose rules count where ports have changed them, and which of
//! DOS's accidents are imitated.

mod flag;
mod prboom;
mod schema;

use serde::{Deserialize, Serialize};

pub use flag::QuirkFlag;
pub use prboom::{PrBoomFaults, PrBoomVersion};

/// Where Doom's array of lines usually began.
pub(crate) const USUAL_LINES_ADDRESS: u32 = 0x01c0_9c98;

/// What a footer or a command line adds to the [`Rules`](crate::Rules). The default is today's dsda-doom, as installed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quirks {
    pub(crate) dsda: DsdaVersion,
    pub(crate) old_picture: bool,
    unemulated: Overflows,
    lines_address: Option<u32>,
    pub(crate) low_memory: LowMemory,
    prboom: Option<PrBoomVersion>,
    forced_faults: PrBoomFaults,
    pub(crate) chain_episodes: bool,
    pub(crate) rebuild_blockmap: bool,
    pub(crate) old_nodes: bool,
}

impl Default for Quirks {
    fn default() -> Self {
        Self::of_dsda(DsdaVersion::CURRENT)
    }
}

impl Quirks {
    /// How Smelt 0.1 played: as dsda-doom 0.25, with every overflow.
    pub const FIRST_RELEASE: Self =
        Self { unemulated: Overflows::empty(), ..Self::of_dsda(DsdaVersion::OLDEST) };

    /// Today's rules with every overflow, which is as near as they come to DOS and to Chocolate Doom.
    pub const DOS: Self = Self { unemulated: Overflows::empty(), ..Self::of_dsda(DsdaVersion::CURRENT) };

    /// How that release of dsda-doom plays, with its default settings.
    pub const fn of_dsda(dsda: DsdaVersion) -> Self {
        Self {
            dsda,
            old_picture: false,
            unemulated: Overflows::DONUT.union(Overflows::MISSING_BACK_SIDE),
            lines_address: None,
            low_memory: LowMemory::Dos622,
            prboom: None,
            forced_faults: PrBoomFaults::empty(),
            chain_episodes: false,
            rebuild_blockmap: false,
            old_nodes: false,
        }
    }

    /// The release whose rules count.
    pub fn dsda(&self) -> DsdaVersion {
        self.dsda
    }

    /// Whether the rules are those of that release of dsda-doom 0, or of a later one.
    pub(crate) fn since(&self, minor: u8, patch: u8) -> bool {
        self.dsda >= DsdaVersion([0, minor, patch])
    }

    pub(crate) fn emulates(&self, overflow: Overflows) -> bool {
        !self.unemulated.contains(overflow)
    }

    pub(crate) fn has(&self, fault: PrBoomFaults) -> bool {
        self.forced_faults.contains(fault)
            || self.prboom.is_some_and(|version| version.faults().contains(fault))
    }

    /// Where the spechit overflow takes the array of lines to begin.
    pub(crate) fn lines_address(&self) -> u32 {
        self.lines_address.unwrap_or(USUAL_LINES_ADDRESS)
    }
}

/// A release of dsda-doom. Later ones compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DsdaVersion([u8; 3]);

impl DsdaVersion {
    /// The rules that Smelt follows unless it is asked for others.
    pub const CURRENT: Self = Self([0, 29, Self::LAST_PATCH]);
    /// The earliest that Smelt tells apart. Earlier ones, and PrBoom+, play as it does.
    pub const OLDEST: Self = Self([0, 25, Self::LAST_PATCH]);

    /// A version without its third number means the last of its series.
    const LAST_PATCH: u8 = u8::MAX;

    /// Reads `0.28.1` or `0.28`.
    pub fn parse(text: &str) -> Option<Self> {
        match *numbers(text)? {
            [major, minor] => Some(Self([major, minor, Self::LAST_PATCH])),
            [major, minor, patch] => Some(Self([major, minor, patch])),
            _ => None,
        }
    }
}

impl std::fmt::Display for DsdaVersion {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.0 {
            [major, minor, Self::LAST_PATCH] => write!(f, "{major}.{minor}"),
            [major, minor, patch] => write!(f, "{major}.{minor}.{patch}"),
        }
    }
}

fn numbers(version: &str) -> Option<Vec<u8>> {
    version.split('.').map(|number| number.parse().ok()).collect()
}

bitflags::bitflags! {
    /// Doom's reads and writes past the ends of its arrays. They happen only under its own complevels.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Overflows: u8 {
        /// A move touches more than eight special lines.
        const SPECHIT = 1 << 0;
        /// The REJECT lump is too short.
        const REJECT = 1 << 1;
        /// A shot passes more than 128 lines and things.
        const INTERCEPTS = 1 << 2;
        /// A donut has no sector outside its ring.
        const DONUT = 1 << 3;
        /// A line is flagged two-sided, and has one side.
        const MISSING_BACK_SIDE = 1 << 4;
    }
}

/// The system whose first bytes of memory Doom reads in place of a sector that is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LowMemory {
    /// MS-DOS 6.22.
    Dos622,
    /// The MS-DOS of Windows 98.
    Dos71,
    /// DOSBox.
    DosBox,
}
