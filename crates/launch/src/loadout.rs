//! Turns the names on a command line into loaded files, in the order that the game takes them.

use std::{
    mem,
    path::{Path, PathBuf},
};

use smelt_defs::{Edition, GameMode, MapId};
use smelt_wad::{Archive, ArchiveKind, LumpName, Resources};

use crate::{
    Iwad, IwadNeed, LaunchError, NamedFile, Places,
    contents::{self, ARCHIVE_EXTENSIONS, Content, Contents, EXTENSIONS, PATCH_EXTENSIONS},
    folder, iwad, shown,
};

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
    /// `-file`: WADs, zips, patches and single lumps.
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
    /// Where the named WADs, zips and patches are, for watching.
    pub paths: Vec<PathBuf>,
    /// The lowest map in the named PWADs that the IWAD's game can start on.
    pub first_map: Option<LumpName>,
}

/// The flag under which a file was named.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flag {
    Bare,
    File,
    Patch,
}

impl Places {
    /// Finds, reads and sorts the files of a request.
    ///
    /// # Errors
    /// A file is missing, damaged or of no known kind, or the PWADs need a game that no IWAD here holds.
    pub fn load(&self, request: &Request) -> Result<Loadout, LaunchError> {
        let mut loadout = Loadout::default();
        if let IwadChoice::Named(name) = &request.iwad {
            loadout.iwad = Some(self.named_iwad(name)?);
        }
        for (names, flag) in
            [(&request.files, Flag::File), (&request.bare, Flag::Bare), (&request.patches, Flag::Patch)]
        {
            for name in names {
                for path in self.locate(name, flag)? {
                    loadout.add(&path, contents::read(&path, request.in_memory)?, flag, request)?;
                }
            }
        }

        let pwads = mem::take(&mut loadout.archives);
        if loadout.iwad.is_none() && matches!(request.iwad, IwadChoice::Best) {
            loadout.iwad = self.best_iwad(&pwads)?;
        }
        loadout.first_map =
            first_map(&pwads, loadout.iwad.as_ref().map_or(Edition::Doom2, |iwad| iwad.edition));
        loadout.archives = match &loadout.iwad {
            Some(iwad) if request.autoload => self.with_autoload(iwad, pwads)?,
            iwad => iwad.iter().map(|iwad| iwad.archive.clone()).chain(pwads).collect(),
        };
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
            Content::Wad(_) | Content::Patch(_) => None,
        });
        demo.map(Some).ok_or_else(|| LaunchError::new(path, "it holds no demo"))
    }

    /// The file that a name stands for, or the files in a folder.
    fn locate(&self, name: &Path, flag: Flag) -> Result<Vec<PathBuf>, LaunchError> {
        let extensions = if flag == Flag::Patch { PATCH_EXTENSIONS } else { EXTENSIONS };
        if let Some(path) = self.find(name, extensions) {
            return Ok(vec![path]);
        }
        let folder = folder::resolve(self.working(), name).ok_or_else(|| self.not_found(name))?;
        let files = files_to_load(&folder);
        if files.is_empty() {
            Err(LaunchError::new(name, "it holds no WAD, zip or patch"))
        } else {
            Ok(files)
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
        let need = IwadNeed::of(pwads);
        match (iwad::choose(self, need.as_ref()), need) {
            (None, Some(IwadNeed { edition, reason })) => {
                let free =
                    if edition.mode() == GameMode::Commercial { "freedoom2.wad" } else { "freedoom1.wad" };
                let cause = format!(
                    "it needs {edition}, or the free {free} from https://freedoom.github.io, and neither is in {}",
                    self.search_path_in_words()
                );
                Err(LaunchError::new(reason, cause))
            }
            (iwad, _) => Ok(iwad),
        }
    }

    /// The IWAD and the PWADs, each followed by what its `autoload` folders hold.
    fn with_autoload(&self, iwad: &Iwad, pwads: Vec<Archive>) -> Result<Vec<Archive>, LaunchError> {
        let game = if iwad.edition.mode() == GameMode::Commercial { "doom2-all" } else { "doom1-all" };
        let folders = folder::list(&self.data.join("autoload"));
        let mut archives = Vec::new();
        let mut names = vec!["all-all".to_owned(), "doom-all".to_owned(), game.to_owned()];
        for archive in [iwad.archive.clone()].into_iter().chain(pwads) {
            names.push(archive.name().to_lowercase());
            archives.push(archive);
            for name in names.drain(..) {
                if let Some(folder) = folders.iter().find(|folder| folder::lower_name(folder) == name) {
                    archives.extend(autoloaded(folder)?);
                }
            }
        }
        Ok(archives)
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

impl Loadout {
    fn add(
        &mut self,
        path: &Path,
        contents: Contents,
        flag: Flag,
        request: &Request,
    ) -> Result<(), LaunchError> {
        let is_mod = contents.items.iter().any(|item| !matches!(item, Content::Other(_)));
        let may_be_iwad = flag == Flag::Bare && matches!(request.iwad, IwadChoice::Best);
        for item in contents.items {
            match item {
                Content::Wad(archive) if may_be_iwad && is_iwad(&archive) && self.iwad.is_none() => {
                    self.iwad = Some(Iwad::new(path, archive).ok_or_else(|| no_doom_game(path))?);
                }
                // Freedoom's zip holds both of its games.
                Content::Wad(archive) if may_be_iwad && is_iwad(&archive) && contents.is_zip => {}
                Content::Wad(archive) => self.archives.push(archive),
                Content::Patch(patch) => self.patches.push(patch),
                // A mod's zip often has demos to show it off.
                Content::Other(_) if is_mod => {}
                Content::Other(file) => self.add_other(file, flag)?,
            }
        }
        if is_mod || flag != Flag::Bare {
            self.paths.push(path.to_owned());
        }
        Ok(())
    }

    fn add_other(&mut self, file: NamedFile, flag: Flag) -> Result<(), LaunchError> {
        let is_text = contents::is_text(&file.bytes);
        match flag {
            Flag::Bare if contents::is_demo(&file) => self.demo = self.demo.take().or(Some(file)),
            _ if file.bytes.is_empty() => log::warn!("{}: it is empty", file.name),
            Flag::File => self.archives.push(Archive::loose(&file.name, file.bytes)?),
            Flag::Patch if is_text => self.patches.push(file),
            Flag::Patch => return Err(LaunchError::new(file.name, "it is not a DeHackEd patch")),
            Flag::Bare if is_text => log::warn!("{}: it is only text, so it is not loaded", file.name),
            Flag::Bare => {
                return Err(LaunchError::new(file.name, "it is not a WAD, a zip, a patch or a demo"));
            }
        }
        Ok(())
    }
}

fn is_iwad(archive: &Archive) -> bool {
    archive.kind() == ArchiveKind::Iwad && iwad::is_whole_game(archive)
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
    archives.sort_by_key(|archive| !is_iwad(archive));
    Iwad::new(path, archives.swap_remove(0)).ok_or_else(|| no_doom_game(path))
}

fn no_doom_game(path: &Path) -> LaunchError {
    LaunchError::new(path, "it is not an IWAD of Doom, Doom II, Final Doom or Freedoom")
}

fn files_to_load(folder: &Path) -> Vec<PathBuf> {
    let is_wanted = |path: &PathBuf| {
        (folder::has_extension(path, ARCHIVE_EXTENSIONS) || folder::has_extension(path, PATCH_EXTENSIONS))
            && !folder::name(path).starts_with('.')
            && path.is_file()
    };
    folder::list(folder).into_iter().filter(is_wanted).collect()
}

/// An `autoload` folder's files. Its patches become DEHACKED lumps, so that a mod loaded later overrides them.
fn autoloaded(folder: &Path) -> Result<Vec<Archive>, LaunchError> {
    let mut archives = Vec::new();
    for path in files_to_load(folder) {
        log::info!("autoloading {}", shown(&path));
        for item in contents::read(&path, false)?.items {
            match item {
                Content::Wad(archive) => archives.push(archive),
                Content::Patch(patch) => {
                    archives.push(Archive::with_one_lump(&patch.name, "DEHACKED".into(), patch.bytes)?)
                }
                Content::Other(_) => {}
            }
        }
    }
    Ok(archives)
}

fn first_map(pwads: &[Archive], edition: Edition) -> Option<LumpName> {
    let resources = Resources::new(pwads.to_vec());
    let playable = resources.maps().into_iter().filter_map(|marker| {
        let map = MapId::parse(&marker.name().to_string())?;
        (marker.name() == map.lump(edition.mode()).as_str()).then_some((map, marker.name()))
    });
    playable.min().map(|(_, name)| name)
}
