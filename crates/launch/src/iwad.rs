//! Recognises IWADs, and chooses among those on the machine.

use std::path::{Path, PathBuf};

use smelt_defs::Edition;
use smelt_wad::{Archive, ArchiveKind};

use crate::{IwadNeed, LaunchError, Places, contents::read_whole, folder};

/// The IWADs' usual names, in order of preference.
pub(crate) const KNOWN: [(&str, Edition); 10] = [
    ("doom2.wad", Edition::Doom2),
    ("plutonia.wad", Edition::Plutonia),
    ("tnt.wad", Edition::Tnt),
    ("doom.wad", Edition::Ultimate),
    ("doomu.wad", Edition::Ultimate),
    ("doom1.wad", Edition::Shareware),
    ("doom2f.wad", Edition::Doom2),
    ("freedoom2.wad", Edition::Freedoom2),
    ("freedoom1.wad", Edition::Freedoom1),
    ("freedm.wad", Edition::FreeDm),
];

/// Chex Quest has the lumps of The Ultimate Doom, so every port knows it by this name.
pub(crate) const CHEX: &str = "chex.wad";

/// Every re-release since the BFG Edition has this picture.
const RERELEASE_LUMP: &str = "DMENUPIC";
/// The DOS programs are under 1 MiB.
const LARGEST_EXECUTABLE: usize = 4 << 20;

/// The game's main WAD.
#[derive(Clone, Debug)]
pub struct Iwad {
    /// The file, or the zip that holds it.
    pub path: PathBuf,
    /// The game that it holds.
    pub edition: Edition,
    /// Why it was picked, unless the player named it.
    pub reason: Option<String>,
    pub(crate) archive: Archive,
}

impl Iwad {
    /// The archive as an IWAD, unless it holds no Doom game.
    pub fn new(path: &Path, archive: Archive) -> Option<Self> {
        let edition = Edition::detect(|lump| has(&archive, lump))?;
        Some(Self { path: path.to_owned(), edition, reason: None, archive })
    }

    pub(crate) fn require(path: &Path, archive: Archive) -> Result<Self, LaunchError> {
        let cause = "it is not an IWAD of Doom, Doom II, Final Doom, Freedoom or Chex Quest";
        Self::new(path, archive).ok_or_else(|| LaunchError::new(path, cause))
    }

    /// The game's name, which tells it from every other game.
    pub fn title(&self) -> String {
        match (self.is_chex(), self.is_rerelease()) {
            (true, _) => "Chex Quest".to_owned(),
            (false, true) => format!("{} (re-release)", self.edition),
            (false, false) => self.edition.to_string(),
        }
    }

    pub(crate) fn has(&self, lump: &str) -> bool {
        has(&self.archive, lump)
    }

    pub(crate) fn is_chex(&self) -> bool {
        is_chex(&self.archive)
    }

    /// Whether a pk3's folder `filter/NAME` is for this game: its name is the game's, or the first parts of that.
    pub(crate) fn passes_filter(&self, name: &str) -> bool {
        let game = match self.edition {
            Edition::Shareware => "doom.id.doom1.shareware",
            Edition::Registered => "doom.id.doom1.registered",
            Edition::Ultimate | Edition::Freedoom1 => "doom.id.doom1.ultimate",
            Edition::Doom2 | Edition::Freedoom2 | Edition::FreeDm => "doom.id.doom2.commercial",
            Edition::Tnt => "doom.id.doom2.tnt",
            Edition::Plutonia => "doom.id.doom2.plutonia",
        };
        game.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    /// Whether this is a later edition, whose changed maps put some demos out of step.
    pub fn is_rerelease(&self) -> bool {
        self.has(RERELEASE_LUMP)
    }

    /// The DOS program beside it, which has the original's story texts.
    pub fn executable(&self) -> Option<Vec<u8>> {
        let names: &[&str] = match self.edition {
            Edition::Shareware | Edition::Registered | Edition::Ultimate => &["doom.exe", "doom2.exe"],
            Edition::Doom2 | Edition::Tnt | Edition::Plutonia => &["doom2.exe", "doom.exe"],
            Edition::Freedoom1 | Edition::Freedoom2 | Edition::FreeDm => &[],
        };
        let read = |name| read_whole(&folder::resolve(self.path.parent()?, name)?, LARGEST_EXECUTABLE).ok();
        names.iter().find_map(read)
    }
}

/// Whether an archive can be played with nothing under it. Some PWADs call themselves IWADs, and Chex Quest calls
/// itself a PWAD.
pub(crate) fn is_iwad(archive: &Archive) -> bool {
    (archive.kind() == ArchiveKind::Iwad || is_chex(archive))
        && ["PLAYPAL", "COLORMAP", "PNAMES"].iter().all(|lump| has(archive, lump))
}

fn is_chex(archive: &Archive) -> bool {
    archive.name().eq_ignore_ascii_case(CHEX)
}

fn has(archive: &Archive, lump: &str) -> bool {
    archive.lump_names().any(|name| name == lump)
}

/// The first that is no re-release, or else the first.
pub(crate) fn prefer_original(iwads: impl IntoIterator<Item = Iwad>) -> Option<Iwad> {
    let mut rerelease = None;
    for iwad in iwads {
        if !iwad.is_rerelease() {
            if let Some(Iwad { path, .. }) = rerelease {
                let (chosen, checksum) = (crate::shown(&iwad.path), iwad.archive.checksum());
                log::info!(
                    "using {chosen} (CRC-32 {checksum:08x}) before the re-release {}",
                    crate::shown(&path)
                );
            }
            return Some(iwad);
        }
        rerelease.get_or_insert(iwad);
    }
    rerelease
}

/// The best IWAD on the search path for a need, or for none.
pub(crate) fn choose(places: &Places, need: Option<&IwadNeed>) -> Option<Iwad> {
    let files = places.files_on_search_path();
    let named = |name| named(&files, name);
    let Some(need) = need else {
        let reason = "it is the first IWAD found".to_owned();
        return match KNOWN.iter().find_map(|(name, _)| prefer_original(named(name))) {
            Some(iwad) => Some(Iwad { reason: Some(reason), ..iwad }),
            None => find_chex(places, reason),
        };
    };
    // A file's name is only a hint: `doom.wad` is one of three editions.
    let found: Vec<Iwad> = KNOWN.iter().flat_map(|(name, _)| named(name)).collect();
    let of_edition =
        |edition: &Edition| prefer_original(found.iter().filter(|iwad| iwad.edition == *edition).cloned());
    let iwad = need.editions().iter().find_map(of_edition)?;
    Some(Iwad { reason: Some(need.reason.clone()), ..iwad })
}

/// The IWADs among some files that have this name, in any letter case.
pub(crate) fn named(files: &[PathBuf], name: &str) -> impl Iterator<Item = Iwad> {
    files.iter().filter(move |path| folder::lower_name(path) == name).filter_map(|path| open(path))
}

pub(crate) fn find_chex(places: &Places, reason: String) -> Option<Iwad> {
    Some(Iwad { reason: Some(reason), ..open(&places.find(CHEX, &[])?)? })
}

pub(crate) fn open(path: &Path) -> Option<Iwad> {
    let archive = Archive::open(path).inspect_err(|error| log::warn!("{error}")).ok()?;
    Iwad::new(path, archive)
}
