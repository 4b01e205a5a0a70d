//! Recognises mods that were made for ZDoom's scripting languages.

use crate::{Lump, Namespace, Resources};

/// An ACS object with no scripts is a header and two counts of zero. Editors put one in every Hexen-format map.
const EMPTY_BEHAVIOR_BYTES: usize = 16;

impl Resources {
    /// One sentence for each file that has ZScript, DECORATE or ACS, none of which Smelt runs.
    pub fn unsupported_features(&self) -> Vec<String> {
        (0..self.archives().len()).filter_map(|file| self.unsupported_features_of(file)).collect()
    }

    fn unsupported_features_of(&self, file: usize) -> Option<String> {
        let lumps = || self.lumps_in(Namespace::Global).filter(|lump| lump.id().file() == file);
        let mut languages: Vec<_> = lumps().filter_map(language_of).collect();
        languages.sort_by(|a, b| b.cmp(a));
        languages.dedup();
        let list = match languages.split_last()? {
            (only, []) => (*only).to_owned(),
            (last, others) => format!("{} and {last}", others.join(", ")),
        };
        let name = self.archives()[file].name();
        // Mods for every port often repeat their DeHackEd patch in ZDoom's terms.
        Some(if lumps().any(|lump| lump.name() == "DEHACKED") {
            format!("{name} has {list} for GZDoom, which Smelt does not run; its DeHackEd patch is used")
        } else {
            format!("{name} needs {list}, which Smelt does not run; it was made for GZDoom")
        })
    }
}

fn language_of(lump: Lump) -> Option<&'static str> {
    match lump.name().as_bytes() {
        b"ZSCRIPT" if !lump.is_empty() => Some("ZScript"),
        b"DECORATE" if !lump.is_empty() => Some("DECORATE"),
        b"LOADACS" | b"A_START" => Some("ACS"),
        b"BEHAVIOR" if lump.len() > EMPTY_BEHAVIOR_BYTES => Some("ACS"),
        _ => None,
    }
}
