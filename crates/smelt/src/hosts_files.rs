//! Finds the files of a network game on this machine, by name and checksum.

use std::path::{Path, PathBuf};

use smelt_launch::{IwadChoice, Places, Request};
use smelt_net::Offer;

use crate::cli::GameArgs;
use crate::files::Files;

/// The flags that load them, if each is on the search path or among the `loaded` files.
pub(crate) fn find(offer: &Offer, loaded: &Files) -> Option<GameArgs> {
    let locate = |(name, checksums): &(&str, Vec<u32>)| {
        let namesakes =
            loaded.paths().filter(|path| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)));
        let mut candidates = namesakes.chain(loaded.places.find_all(name.as_ref(), &[]));
        candidates.find(|path| gives(&loaded.places, path, checksums))
    };
    let packages = offer.packages()?;
    let (iwad, added) = packages.split_first()?;
    let mut args = GameArgs::default();
    args.showcase = iwad.0 == smelt_showcase::FILE_NAME;
    args.iwad = if args.showcase { None } else { Some(locate(iwad)?) };
    args.file = added.iter().map(locate).collect::<Option<Vec<PathBuf>>>()?;
    // What the host autoloads is in the list, and what we do must stay out.
    args.noautoload = true;
    Some(args)
}

/// Whether a file is, or holds, WADs and patches of all these checksums.
fn gives(places: &Places, path: &Path, checksums: &[u32]) -> bool {
    let request = Request { iwad: IwadChoice::None, files: vec![path.to_owned()], ..Request::default() };
    places.load(&request).is_ok_and(|loadout| {
        let patches = loadout.patches.iter().map(|patch| crc32fast::hash(&patch.bytes));
        let given: Vec<_> =
            loadout.archives.iter().map(|archive| archive.checksum()).chain(patches).collect();
        checksums.iter().all(|checksum| given.contains(checksum))
    })
}
