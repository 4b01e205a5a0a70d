//! Reads zips, pk3s and folders, as their [`Layout`] says.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use smelt_defs::MapId;
use smelt_wad::{Archive, LumpName, Resources, Zip, printable};
use walkdir::WalkDir;

use crate::contents::{self, Content, Contents, LARGEST_LOOSE_FILE, NamedFile};
use crate::layout::{Folder, Layout, Member, Packing, is_usual_folder};
use crate::names::{Kind, is_litter, listed, stem};
use crate::{LaunchError, folder, foreign};

/// A pk3 comes in a zip, which a site may have zipped again.
const DEEPEST_NESTING: usize = 2;
/// The bytes that may be read from one folder, or unpacked from one zip and those inside it.
const LARGEST_PACKAGE: usize = 1 << 30;
const MOST_FILES_IN_FOLDER: usize = 1 << 16;

/// What is left of [`LARGEST_PACKAGE`].
struct Budget(usize);

impl Budget {
    fn spend(&mut self, package: &str, bytes: Vec<u8>) -> Result<Vec<u8>, LaunchError> {
        let too_large = || LaunchError::new(package, contents::too_large(LARGEST_PACKAGE));
        self.0 = self.0.checked_sub(bytes.len()).ok_or_else(too_large)?;
        Ok(bytes)
    }
}

pub(crate) fn read_zip_file(name: &str, file: File) -> Result<Vec<Content>, LaunchError> {
    read_zip(name, BufReader::new(file), 0, &mut Budget(LARGEST_PACKAGE))
}

pub(crate) fn read_zip_bytes(name: &str, bytes: Vec<u8>) -> Result<Vec<Content>, LaunchError> {
    read_zip(name, Cursor::new(bytes), 0, &mut Budget(LARGEST_PACKAGE))
}

fn read_zip(
    name: &str,
    zip: impl Read + Seek,
    nesting: usize,
    budget: &mut Budget,
) -> Result<Vec<Content>, LaunchError> {
    let mut zip = Zip::open(name, zip)?;
    let members = zip.paths().into_iter().filter_map(|(index, path)| Member::new(index, path));
    let mut layout = Layout::of(name, Packing::Zip, members.collect());
    let mut files = Vec::new();
    for member in std::mem::take(&mut layout.files) {
        let bytes = budget.spend(name, zip.unpack(member.index)?)?;
        if !bytes.is_empty() {
            files.push((member, bytes));
        }
    }
    let patches: Vec<_> = files.iter().filter(|(member, _)| member.kind == Kind::Patch).cloned().collect();
    let beside = |name: &str| {
        Some(patches.iter().find(|(member, _)| member.name.eq_ignore_ascii_case(name))?.1.clone())
    };

    let mut items = Vec::new();
    let mut maps_so_far: Vec<(LumpName, usize)> = Vec::new();
    for (member, bytes) in files {
        let in_this_zip = |error| LaunchError::new(name, error);
        if matches!(member.kind, Kind::Pk3 | Kind::Zip) && smelt_wad::is_zip(&bytes) {
            if nesting < DEEPEST_NESTING {
                items.extend(
                    read_zip(&member.name, Cursor::new(bytes), nesting + 1, budget).map_err(in_this_zip)?,
                );
            } else {
                layout.unused.push(member.path);
            }
            continue;
        }
        let item =
            contents::sort(NamedFile { name: member.name.clone(), bytes }, beside).map_err(in_this_zip)?;
        let item = as_member(item, &member, name);
        if let Content::Wad(archive) = &item {
            // An older version often lies in a deeper folder under another name.
            let maps = map_names(archive);
            if maps_so_far.iter().any(|(map, depth)| *depth < member.depth && maps.contains(map)) {
                layout.copies.push(member.path);
                continue;
            }
            maps_so_far.extend(maps.into_iter().map(|map| (map, member.depth)));
        }
        if !matches!(item, Content::Other(_)) {
            // A `.lmp` that turns out to be a patch is applied once.
            layout.lumps.retain(|lump| lump.index != member.index);
        }
        items.push(item);
    }
    items.extend(read_lumps(name, &layout.lumps, budget, |index| Ok(zip.unpack(index)?))?);
    if items.is_empty() {
        return Err(nothing_to_load(name, "it holds no WAD, patch or demo, and no lumps", &layout));
    }
    layout.report(name);
    Ok(items)
}

/// The files of a folder that the player names. A folder that only wraps another stands for that one.
pub(crate) fn read_named_folder(path: &Path, in_memory: bool) -> Result<Vec<Contents>, LaunchError> {
    let name = printable(&folder::name(&path.canonicalize().unwrap_or_else(|_| path.to_owned())));
    let mut listing = Listing::of(path)?;
    for _ in 0..DEEPEST_NESTING {
        match &listing.other_folders[..] {
            [only] if !listing.members.iter().any(Member::is_part_of_mod) => listing = Listing::of(only)?,
            _ => break,
        }
    }
    let (layout, files) = listing.read(&name, in_memory)?;
    if files.is_empty() {
        return Err(nothing_to_load(&name, "it holds no WAD, zip or patch, and no lumps", &layout));
    }
    layout.report(&name);
    Ok(files)
}

/// The files of an `autoload` folder, which may be empty.
pub(crate) fn read_autoload_folder(path: &Path) -> Result<Vec<Contents>, LaunchError> {
    // Its own name may be a WAD's.
    let name = printable(&format!("autoload-{}", folder::name(path)));
    let (layout, files) = Listing::of(path)?.read(&name, false)?;
    layout.report(&crate::shown(path));
    Ok(files)
}

/// The files at a folder's root and in its usual folders. No other is entered: it may be a whole collection.
#[derive(Default)]
struct Listing {
    members: Vec<Member>,
    /// By [`Member::index`].
    paths: Vec<PathBuf>,
    other_folders: Vec<PathBuf>,
}

impl Listing {
    fn of(root: &Path) -> Result<Self, LaunchError> {
        let mut listing = Self::default();
        let walk = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        let mut walk = walk.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()));
        while let Some(entry) = walk.next() {
            let Ok(entry) = entry.inspect_err(|error| log::warn!("{}", printable(&error.to_string()))) else {
                continue;
            };
            if entry.file_type().is_file() {
                let parts = entry.path().strip_prefix(root).unwrap_or(entry.path()).iter();
                let path = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
                listing.members.extend(Member::new(listing.paths.len(), printable(&path)));
                listing.paths.push(entry.into_path());
            } else if entry.file_type().is_dir()
                && entry.depth() == 1
                && !is_usual_folder(&folder::name(entry.path()))
            {
                walk.skip_current_dir();
                listing.other_folders.push(entry.into_path());
            }
            if listing.paths.len() > MOST_FILES_IN_FOLDER {
                return Err(LaunchError::new(
                    root,
                    format!("it holds more than {MOST_FILES_IN_FOLDER} files"),
                ));
            }
        }
        Ok(listing)
    }

    fn read(self, name: &str, in_memory: bool) -> Result<(Layout, Vec<Contents>), LaunchError> {
        let mut layout = Layout::of(name, Packing::Folder, self.members);
        layout.unused.extend(self.other_folders.iter().map(|path| printable(&folder::name(path)) + "/"));
        let mut files = Vec::new();
        for member in &layout.files {
            let mut file = contents::read(&self.paths[member.index], in_memory)?;
            if !file.is_zip {
                file.items = file.items.into_iter().map(|item| as_member(item, member, name)).collect();
            }
            files.push(file);
        }
        let read = |index: usize| {
            let path = &self.paths[index];
            contents::read_whole(path, LARGEST_LOOSE_FILE).map_err(|error| LaunchError::new(path, error))
        };
        let items = read_lumps(name, &layout.lumps, &mut Budget(LARGEST_PACKAGE), read)?;
        if !items.is_empty() {
            let paths = layout.lumps.iter().map(|lump| self.paths[lump.index].clone());
            // To a watcher, an empty file is one that is being saved.
            let paths = paths.filter(|path| path.metadata().is_ok_and(|file| file.len() > 0)).collect();
            files.push(Contents { paths, is_zip: false, items });
        }
        Ok((layout, files))
    }
}

/// A WAD learns which package it is in. One in `maps` that is named as a map holds that map, whatever its marker says.
fn as_member(item: Content, member: &Member, package: &str) -> Content {
    let Content::Wad(archive) = item else { return item };
    let names_map = member.folder == Folder::Maps && MapId::parse(stem(&member.name)).is_some();
    let archive = if names_map { archive.with_map_named(member.lump_name()) } else { archive };
    Content::Wad(archive.in_package(package))
}

pub(crate) fn map_names(archive: &Archive) -> Vec<LumpName> {
    Resources::new(vec![archive.clone()]).maps().into_iter().map(|marker| marker.name()).collect()
}

/// One WAD of the lumps for every game, and one for each game under `filter`. A damaged file costs only its lump.
fn read_lumps(
    package: &str,
    members: &[Member],
    budget: &mut Budget,
    mut read: impl FnMut(usize) -> Result<Vec<u8>, LaunchError>,
) -> Result<Vec<Content>, LaunchError> {
    let mut wads = Vec::new();
    for of_game in members.chunk_by(|a, b| a.filter == b.filter) {
        let (mut lumps, mut failures) = (Vec::new(), 0);
        for of_folder in of_game.chunk_by(|a, b| a.folder == b.folder) {
            let folder = of_folder[0].folder;
            let marker =
                |end| folder.marker().map(|start| (format_args!("{start}_{end}").into(), Vec::new()));
            lumps.extend(marker("START"));
            // Smelt runs no scripts. Their markers are enough to tell the player so.
            for member in of_folder.iter().filter(|_| folder != Folder::Acs) {
                match read(member.index) {
                    Ok(bytes) => lumps.push((member.lump_name(), budget.spend(package, bytes)?)),
                    Err(error) => {
                        log::warn!("{error}");
                        failures += 1;
                    }
                }
            }
            lumps.extend(marker("END"));
        }
        if failures < of_game.len() {
            let (archive, filter) = (Archive::from_lumps(package, lumps)?, of_game[0].filter.clone());
            wads.push(Content::Lumps { archive, filter });
        }
    }
    Ok(wads)
}

fn nothing_to_load(package: &str, cause: &str, layout: &Layout) -> LaunchError {
    if let Some(refusal) = layout.unused.iter().find_map(|path| foreign::refuse(path, &[]).err()) {
        return LaunchError::new(package, refusal);
    }
    match &layout.unused[..] {
        [] => LaunchError::new(package, cause),
        unused => LaunchError::new(package, format!("{cause}, only {}", listed(unused))),
    }
}
