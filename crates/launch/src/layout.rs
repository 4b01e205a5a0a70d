//! Decides from their paths alone what becomes of the files in a zip, a pk3 or a folder.
//!
//! WADs and patches load as files of their own. The files in the usual folders, and those at the root, become the
//! lumps of one more WAD. The root is the shallowest level that holds any of these, so a wrapper folder makes no
//! difference.

use std::collections::HashMap;

use smelt_wad::LumpName;

use crate::folder::has_extension;
use crate::names::{Kind, PK3_EXTENSIONS, is_litter, listed, stem};

/// The usual folders, in load order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Folder {
    Root,
    Maps,
    Music,
    Graphics,
    Sounds,
    Patches,
    Textures,
    Sprites,
    Flats,
    Colormaps,
    Acs,
}

impl Folder {
    fn named(name: &str) -> Option<Self> {
        Some(match name.to_lowercase().as_str() {
            "maps" => Self::Maps,
            "music" => Self::Music,
            "graphics" => Self::Graphics,
            "sounds" => Self::Sounds,
            "patches" => Self::Patches,
            "textures" => Self::Textures,
            "sprites" => Self::Sprites,
            "flats" => Self::Flats,
            "colormaps" => Self::Colormaps,
            "acs" => Self::Acs,
            _ => return None,
        })
    }

    /// How the names start of the markers that its lumps go between, as `S` does `S_START` and `S_END`.
    pub(crate) fn marker(self) -> Option<&'static str> {
        match self {
            Self::Textures => Some("TX"),
            Self::Sprites => Some("S"),
            Self::Flats => Some("F"),
            Self::Colormaps => Some("C"),
            Self::Acs => Some("A"),
            _ => None,
        }
    }
}

/// Holds a folder for each game, such as `doom.id.doom2`, whose lumps load only with that game.
const FILTER_FOLDER: &str = "filter";

/// Whether a folder of this name has a meaning at the root.
pub(crate) fn is_usual_folder(name: &str) -> bool {
    Folder::named(name).is_some() || name.eq_ignore_ascii_case(FILTER_FOLDER)
}

/// One file of a package.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    /// The caller's number for it.
    pub(crate) index: usize,
    pub(crate) path: String,
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) folder: Folder,
    /// The game that it is for, in lower case, if it is under `filter`.
    pub(crate) filter: Option<String>,
    /// How many folders are around it before any usual one.
    wrappers: usize,
    /// How many folders are around it, apart from the usual ones.
    pub(crate) depth: usize,
}

impl Member {
    /// `None` for what a system has left behind.
    pub(crate) fn new(index: usize, path: String) -> Option<Self> {
        // Some of Windows' packers separate folders with backslashes, but the Arch-vile has a frame named `\`.
        let is_sprite = path.to_lowercase().contains("sprites/");
        let parts = path.split(|c| c == '/' || (c == '\\' && !is_sprite));
        let parts: Vec<_> = parts.filter(|part| !matches!(*part, "" | "." | "..")).collect();
        if parts.iter().any(|part| is_litter(part)) {
            return None;
        }
        let (name, folders) = parts.split_last()?;
        let wrappers = folders.iter().take_while(|folder| !is_usual_folder(folder)).count();
        let (filter, inner) = match &folders[wrappers..] {
            [filter, game, inner @ ..] if filter.eq_ignore_ascii_case(FILTER_FOLDER) => {
                (Some(game.to_lowercase()), inner)
            }
            inner => (None, inner),
        };
        let folder = inner.first().map_or(Some(Folder::Root), |name| Folder::named(name));
        let kind = match (folder, Kind::of(name)) {
            (None, _) | (Some(Folder::Maps), Kind::Unknown) => Kind::Unusable,
            (_, kind) if kind.is_file() && filter.is_some() => Kind::Unusable,
            (_, kind) => kind,
        };
        let (name, depth) = ((*name).to_owned(), wrappers + inner.len().saturating_sub(1));
        Some(Self {
            index,
            path,
            name,
            kind,
            folder: folder.unwrap_or(Folder::Root),
            filter,
            wrappers,
            depth,
        })
    }

    pub(crate) fn lump_name(&self) -> LumpName {
        // No file on Windows can have a backslash in its name, so a caret stands for one.
        if self.folder == Folder::Sprites {
            stem(&self.name).replace('^', "\\").into()
        } else {
            stem(&self.name).into()
        }
    }

    fn may_be_lump(&self) -> bool {
        self.kind.is_known_lump() || self.kind == Kind::Unknown
    }

    /// Whether its name or its folder shows that it is meant as a lump.
    fn is_plainly_lump(&self) -> bool {
        self.kind.is_known_lump()
            || (self.may_be_lump() && (self.folder != Folder::Root || self.filter.is_some()))
    }

    /// Whether it shows where the root is.
    pub(crate) fn is_part_of_mod(&self) -> bool {
        self.kind.is_file() || self.is_plainly_lump()
    }

    /// Demos and single lumps share an extension.
    fn is_lmp(&self) -> bool {
        self.folder == Folder::Root && self.filter.is_none() && has_extension(&self.name, &["lmp"])
    }
}

/// What a package is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Packing {
    Zip,
    Folder,
}

/// What becomes of each file of a package.
#[derive(Default)]
pub(crate) struct Layout {
    /// WADs, patches and zips, and in a zip each `.lmp` outside the usual folders, in order of name.
    pub(crate) files: Vec<Member>,
    /// In load order.
    pub(crate) lumps: Vec<Member>,
    /// The paths of the files that give way to another of their name.
    pub(crate) copies: Vec<String>,
    /// The paths of the demos that come with a mod.
    demos: Vec<String>,
    /// The paths of the rest, apart from documents.
    pub(crate) unused: Vec<String>,
}

impl Layout {
    pub(crate) fn of(package: &str, packing: Packing, members: Vec<Member>) -> Self {
        let any = |test: fn(&Member) -> bool| members.iter().any(test);
        let shallowest = |test: fn(&Member) -> bool| {
            members.iter().filter(|member| test(member)).map(|member| member.wrappers).min()
        };
        let root = shallowest(Member::is_part_of_mod).or(shallowest(Member::may_be_lump));
        let has_mod_file = any(|member| member.kind.is_file() && member.kind != Kind::Zip);
        let has_only_lmps = packing == Packing::Zip
            && !has_mod_file
            && any(Member::is_lmp)
            && !any(|member| member.is_plainly_lump() && !member.is_lmp());
        // The screenshots beside a WAD are no lumps, so something must show that the root is a place for them.
        let has_lumps = !has_only_lmps
            && (members.iter().any(|member| Some(member.wrappers) == root && member.is_plainly_lump())
                || (packing == Packing::Zip && has_extension(package, PK3_EXTENSIONS))
                || (packing == Packing::Zip && !any(Member::is_part_of_mod)));
        // A zip beside a mod holds its sources or its extras.
        let opens_zips = packing == Packing::Folder || !(has_mod_file || has_lumps || has_only_lmps);

        let mut layout = Self::default();
        for member in members {
            if member.is_lmp() && packing == Packing::Zip {
                layout.files.push(member.clone());
            }
            match member.kind {
                Kind::Document => {}
                Kind::Zip if !opens_zips => layout.unused.push(member.path),
                kind if kind.is_file() => layout.files.push(member),
                _ if has_lumps && member.may_be_lump() && Some(member.wrappers) == root => {
                    layout.lumps.push(member)
                }
                _ if member.is_lmp() && has_only_lmps => {}
                Kind::Unknown if member.is_lmp() => layout.demos.push(member.path),
                _ => layout.unused.push(member.path),
            }
        }
        layout.order_files();
        layout.order_lumps();
        layout
    }

    /// Names everything that is not loaded, apart from documents.
    pub(crate) fn report(&self, package: &str) {
        if !self.copies.is_empty() {
            log::warn!("{package}: left out, as copies of other files in it: {}", listed(&self.copies));
        }
        if !self.unused.is_empty() {
            log::warn!("{package}: left out, as Smelt has no use for them there: {}", listed(&self.unused));
        }
        if !self.demos.is_empty() {
            log::info!("{package}: its demos are not played: {}", listed(&self.demos));
        }
    }

    /// Sorts the files by name, and leaves out each that has a namesake in a shallower folder.
    fn order_files(&mut self) {
        self.files.sort_by_cached_key(|file| file.name.to_lowercase());
        let mut kept = Vec::new();
        for namesakes in self.files.chunk_by(|a, b| a.name.to_lowercase() == b.name.to_lowercase()) {
            let least_depth = namesakes.iter().map(|file| file.depth).min();
            let (originals, copies): (Vec<_>, Vec<_>) =
                namesakes.iter().cloned().partition(|file| Some(file.depth) == least_depth);
            kept.extend(originals);
            self.copies.extend(copies.into_iter().map(|file| file.path));
        }
        self.files = kept;
    }

    /// Sorts the lumps by folder and path, since flats animate in that order, and keeps one of each name.
    fn order_lumps(&mut self) {
        self.lumps.sort_by_cached_key(|lump| (lump.filter.clone(), lump.folder, lump.path.to_lowercase()));
        let key = |lump: &Member| (lump.filter.clone(), lump.folder.marker(), lump.lump_name());
        // The best is the shallowest, then one whose name was not cut to fit, then the last.
        let rank = |lump: &Member| (lump.depth, stem(&lump.name).len() > LumpName::MAX_LEN);
        let mut best = HashMap::new();
        for lump in &self.lumps {
            let entry = best.entry(key(lump)).or_insert((rank(lump), lump.index));
            if rank(lump) <= entry.0 {
                *entry = (rank(lump), lump.index);
            }
        }
        let copies = self.lumps.extract_if(.., |lump| {
            let (best_rank, best_index) = best[&key(lump)];
            // Lumps of text add up, as those of several WADs do.
            if lump.kind == Kind::TextLump { rank(lump) != best_rank } else { lump.index != best_index }
        });
        self.copies.extend(copies.map(|lump| lump.path));
    }
}
