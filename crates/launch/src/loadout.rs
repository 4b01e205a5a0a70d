//! Turns the names on a command line into loaded files, in the order that the game takes them.

use std::path::{Path, PathBuf, is_separator};

use smelt_wad::{Archive, LumpName};

use crate::contents::{self, Content, Contents};
use crate::names::{ARCHIVE_EXTENSIONS, EXTENSIONS, Kind, PATCH_EXTENSIONS, PK3_EXTENSIONS};
use crate::sorter::{Flag, Sorter};
use crate::{Iwad, IwadNeed, LaunchError, NamedFile, Places, folder, iwad, need, package, shown};

/// How the IWAD is settled.
#[derive(Clone, Debug, Default)]
pub enum IwadChoice {
    /// It is among the bare files, or else the best on the search path for the other files.
    #[default]
    Best,
    /// `-iwad`
    Named(PathBuf),
    /// The caller brings its own.
    None,
}

/// The files that a player names.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The IWAD.
    pub iwad: IwadChoice,
    /// `-file`: WADs, zips, pk3s, folders, patches and single lumps.
    pub files: Vec<PathBuf>,
    /// `-deh`
    pub patches: Vec<PathBuf>,
    /// Files with no flag, told apart by their contents.
    pub bare: Vec<PathBuf>,
    /// Whether to add what is in the `autoload` folders.
    pub autoload: bool,
    /// Whether to read PWADs whole, so that an editor can overwrite them during play.
    pub in_memory: bool,
}

/// The files of a game.
#[derive(Clone, Debug, Default)]
pub struct Loadout {
    /// The IWAD, unless none was wanted or found.
    pub iwad: Option<Iwad>,
    /// Every WAD in load order, starting with the IWAD.
    pub archives: Vec<Archive>,
    /// The patches, which apply after the WADs' DEHACKED lumps.
    pub patches: Vec<NamedFile>,
    /// The first demo among the bare files.
    pub demo: Option<NamedFile>,
    /// Where the named WADs, zips and patches are, and each loaded file of a named folder, for watching.
    pub paths: Vec<PathBuf>,
    /// The lowest map in the named PWADs that the IWAD's game can start on.
    pub first_map: Option<LumpName>,
}

impl Loadout {
    /// Sorts files that are in memory as if they were named bare. The IWAD is among them, or else there is none.
    ///
    /// # Errors
    /// A file is damaged or of no known kind.
    pub fn from_memory(files: Vec<NamedFile>) -> Result<Self, LaunchError> {
        let patches: Vec<_> =
            files.iter().filter(|file| Kind::of(&file.name) == Kind::Patch).cloned().collect();
        let beside = |name: &str| {
            Some(patches.iter().find(|file| file.name.eq_ignore_ascii_case(name))?.bytes.clone())
        };
        let mut sorter = Sorter::new(None, true);
        for file in files {
            sorter.add(vec![contents::read_bytes(file, beside)?], Flag::Bare)?;
        }
        Ok(sorter.finish())
    }
}

impl Places {
    /// Finds, reads and sorts the files of a request.
    ///
    /// # Errors
    /// A file is missing, damaged or of no known kind, or the PWADs need a game that no IWAD here holds.
    pub fn load(&self, request: &Request) -> Result<Loadout, LaunchError> {
        let named_iwad =
            if let IwadChoice::Named(name) = &request.iwad { Some(self.named_iwad(name)?) } else { None };
        let picks_iwad = matches!(request.iwad, IwadChoice::Best);
        let mut sorter = Sorter::new(named_iwad, picks_iwad);
        let named = [&request.files[..], &request.bare, &request.patches].concat();
        for (names, flag) in
            [(&request.files, Flag::File), (&request.bare, Flag::Bare), (&request.patches, Flag::Patch)]
        {
            for name in names {
                let files = self.read(name, flag, request.in_memory)?;
                self.add_listed_files(&files, &named, request.in_memory, &mut sorter)?;
                sorter.add(files, flag)?;
            }
        }
        if sorter.loadout.iwad.is_none() && picks_iwad {
            let (pwads, beside) =
                (sorter.pwads_for_any_game(), sorter.loadout.paths.last().and_then(|path| path.parent()));
            sorter.loadout.iwad = self
                .own_iwad(&pwads, beside)
                .map_or_else(|| self.best_iwad(&pwads), |iwad| Ok(Some(iwad)))?;
        }

        let mut loadout = sorter.finish();
        if let Some(iwad) = &loadout.iwad {
            if request.autoload {
                loadout.archives = self.with_autoload(iwad, loadout.archives)?;
            }
            if let Some(patch) = self.chex_patch(iwad, &loadout.archives, &loadout.patches)? {
                loadout.archives.insert(1, patch);
            }
        }
        self.add_resource_wad(&mut loadout)?;
        Ok(loadout)
    }

    /// The demo that `-playdemo` names, alone or in a zip. `None` means that no file has the name, as a lump may.
    ///
    /// # Errors
    /// The file cannot be read, or holds no demo.
    pub fn read_demo(&self, name: impl AsRef<Path>) -> Result<Option<NamedFile>, LaunchError> {
        let Some(path) = self.find(name, &["lmp"]) else { return Ok(None) };
        let demo = contents::read(&path, false)?.items.into_iter().find_map(|item| match item {
            Content::Other(file) => Some(file),
            Content::Wad(_) | Content::Lumps { .. } | Content::Patch(_) => None,
        });
        demo.map(Some).ok_or_else(|| LaunchError::new(path, "it holds no demo"))
    }

    /// Every demo in a zip, or else the file itself.
    ///
    /// # Errors
    /// The file cannot be read, or is a damaged zip.
    pub fn read_demos(path: &Path) -> Result<Vec<NamedFile>, LaunchError> {
        let Contents { items, is_zip, .. } = contents::read(path, false)?;
        let demo = |item| match item {
            Content::Other(file) if !is_zip || (contents::is_demo(&file) && !contents::is_lump(&file)) => {
                Some(file)
            }
            _ => None,
        };
        Ok(items.into_iter().filter_map(demo).collect())
    }

    /// The same request with each name replaced by its whole path, so that it means the same in any working folder.
    ///
    /// # Errors
    /// A file is missing.
    pub fn located(&self, request: &Request) -> Result<Request, LaunchError> {
        let locate = |names: &[PathBuf], flag| {
            names.iter().map(|name| self.locate(name, flag)).collect::<Result<_, _>>()
        };
        Ok(Request {
            files: locate(&request.files, Flag::File)?,
            patches: locate(&request.patches, Flag::Patch)?,
            bare: locate(&request.bare, Flag::Bare)?,
            ..request.clone()
        })
    }

    /// The file or folder that a name stands for.
    fn locate(&self, name: &Path, flag: Flag) -> Result<PathBuf, LaunchError> {
        let extensions = if flag == Flag::Patch { PATCH_EXTENSIONS } else { EXTENSIONS };
        let file = self.find(name, extensions).filter(|_| !name.to_string_lossy().ends_with(is_separator));
        file.or_else(|| folder::resolve(self.working(), name).filter(|path| path.is_dir()))
            .or_else(|| self.find(name, PK3_EXTENSIONS))
            .ok_or_else(|| self.not_found(name))
    }

    /// That file, or the files in that folder.
    fn read(&self, name: &Path, flag: Flag, in_memory: bool) -> Result<Vec<Contents>, LaunchError> {
        match self.locate(name, flag)? {
            folder if folder.is_dir() => package::read_named_folder(&folder, in_memory),
            file => Ok(vec![contents::read(&file, in_memory)?]),
        }
    }

    fn named_iwad(&self, name: &Path) -> Result<Iwad, LaunchError> {
        let mut paths = self.find_all(name, ARCHIVE_EXTENSIONS);
        let first = read_iwad(&paths.next().ok_or_else(|| self.not_found(name))?)?;
        // A file that the player points at is taken as it is. Only a search has a choice of editions.
        if first.path.parent() == Some(self.working()) || name.components().count() > 1 {
            return Ok(first);
        }
        let others = paths.filter_map(|path| read_iwad(&path).ok());
        Ok(iwad::prefer_original([first.clone()].into_iter().chain(others)).unwrap_or(first))
    }

    fn best_iwad(&self, pwads: &[Archive]) -> Result<Option<Iwad>, LaunchError> {
        if let Some(chex) = need::of_chex(pwads).and_then(|reason| iwad::find_chex(self, reason)) {
            return Ok(Some(chex));
        }
        let need = IwadNeed::of(pwads);
        match (iwad::choose(self, need.as_ref()), need) {
            (None, Some(need)) => Err(need.unmet(&self.search_path_in_words())),
            (iwad, _) => Ok(iwad),
        }
    }

    fn not_found(&self, name: &Path) -> LaunchError {
        if name.components().count() > 1 {
            LaunchError::new(name, "there is no such file")
        } else {
            LaunchError::new(name, format!("there is no such file in {}", self.search_path_in_words()))
        }
    }

    fn search_path_in_words(&self) -> String {
        self.searched().iter().map(|folder| shown(folder)).collect::<Vec<_>>().join(", ")
    }
}

fn read_iwad(path: &Path) -> Result<Iwad, LaunchError> {
    let mut archives: Vec<_> = contents::read(path, false)?
        .items
        .into_iter()
        .filter_map(|item| if let Content::Wad(archive) = item { Some(archive) } else { None })
        .collect();
    if archives.is_empty() {
        return Err(LaunchError::new(path, "it is not a WAD"));
    }
    archives.sort_by_key(|archive| !iwad::is_iwad(archive));
    Iwad::require(path, archives.swap_remove(0))
}
