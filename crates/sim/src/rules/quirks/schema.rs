//! Quirks as a save holds them. The names in quotes are the file format, and never change.
//!
//! A save that has none is from before there were any. It reads as the oldest rules with every overflow, as it was played.

use smelt_schema::{choice, converted, flags, newtype, record};

use super::flag::OVERFLOWS;
use super::prboom::FAULTS;
use super::{DsdaVersion, LowMemory, Overflows, PrBoomFaults, PrBoomVersion, Quirks};

record!(Quirks {
    "dsda_doom": dsda,
    "old_picture": old_picture,
    "unemulated_overflows": unemulated,
    "spechit": lines_address,
    "low_memory": low_memory,
    "prboom_plus": prboom,
    "prboom_plus_faults": forced_faults,
    "chain_episodes": chain_episodes,
    "rebuild_blockmap": rebuild_blockmap,
    "old_nodes": old_nodes,
});
converted!(DsdaVersion as [u8; 3], |version| version.0, |numbers| Ok(
    DsdaVersion(numbers).max(DsdaVersion::OLDEST)
));
newtype!(PrBoomVersion);
choice!(LowMemory { "dos622": Dos622, "dos71": Dos71, "dosbox": DosBox });
flags!(Overflows: OVERFLOWS);
flags!(PrBoomFaults: FAULTS.map(|(name, fault, _)| (name, fault)));
