//! Recognises mods that were made for ZDoom's scripting languages.

use crate::{Archive, Lump, Namespace, Resources};

/// An ACS object with no scripts is a header and two counts of zero. Editors put one in every Hexen-format map.
const EMPTY_BEHAVIOR_BYTES: usize = 16;

impl Resources {
    /// One sentence for each file that has ZScript, DECORATE or ACS, none of which Smelt runs. A zip, pk3 or
    /// folder counts as one file.
    pub fn unsupported_features(&self) -> Vec<String> {
        let packages = self.archives().chunk_by(|a, b| a.package_name() == b.package_name());
        packages.filter_map(|archives| self.unsupported_features_of(&archives[0])).collect()
    }

    /// The sentence for the package that an archive is part of.
    pub(crate) fn unsupported_features_of(&self, archive: &Archive) -> Option<String> {
        let name = archive.package_name();
        let lumps = || self.lumps_in(Namespace::Global).filter(|lump| lump.archive().package_name() == name);
        let mut languages: Vec<_> = lumps().filter_map(language_of).collect();
        languages.sort_by(|a, b| b.cmp(a));
        languages.dedup();
        let list = match languages.split_last()? {
            (only, []) => (*only).to_owned(),
            (last, others) => format!("{} and {last}", others.join(", ")),
        };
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
