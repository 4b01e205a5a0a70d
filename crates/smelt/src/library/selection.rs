//! The files that make up one game or mod, by their whole paths.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use smelt_app::ComplevelFlag;
use smelt_sim::Complevel;

use crate::cli::GameArgs;
use crate::files::Files;
use crate::options;

/// Each field stands for the flag of its name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Selection {
    showcase: bool,
    pub(super) iwad: Option<PathBuf>,
    file: Vec<PathBuf>,
    /// Files with no flag.
    bare: Vec<PathBuf>,
    deh: Vec<PathBuf>,
    complevel: Option<u8>,
}

impl Selection {
    /// Files that are told apart by their contents, with whichever IWAD suits them.
    pub(crate) fn of_paths(bare: Vec<PathBuf>) -> Self {
        Self { bare, ..Self::default() }
    }

    pub(super) fn of_game(iwad: PathBuf) -> Self {
        Self { iwad: Some(iwad), ..Self::default() }
    }

    pub(super) fn showcase() -> Self {
        Self { showcase: true, ..Self::default() }
    }

    /// What is loaded, unless it cannot be found again.
    pub(crate) fn of_files(files: &Files) -> Option<Self> {
        let mut request = files.places.located(&files.request).ok()?;
        let iwad = files.iwad.as_ref().map(|iwad| iwad.path.clone());
        let is_demo =
            |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lmp"));
        request.bare.retain(|path| Some(path) != iwad.as_ref() && !is_demo(path));
        Some(Self {
            showcase: files.is_showcase(),
            iwad,
            file: request.files,
            bare: request.bare,
            deh: request.patches,
            complevel: options::flagged_complevel(&files.args, files.content.edition())
                .map(Complevel::number),
        })
    }

    /// The same with a demo to play.
    pub(crate) fn with_demo(mut self, demo: PathBuf) -> Self {
        self.bare.push(demo);
        self
    }

    pub(crate) fn args(&self) -> GameArgs {
        let (mut args, this) = (GameArgs::default(), self.clone());
        (args.showcase, args.iwad) = (this.showcase, this.iwad);
        (args.file, args.bare, args.deh) = (this.file, this.bare, this.deh);
        args.complevel = this.complevel.and_then(Complevel::new).map(ComplevelFlag::Level);
        args
    }

    /// The files that are added to the IWAD. A plain game has none.
    pub(super) fn added(&self) -> impl Iterator<Item = &Path> {
        self.file.iter().chain(&self.bare).chain(&self.deh).map(PathBuf::as_path)
    }

    pub(super) fn is_mod(&self) -> bool {
        self.added().next().is_some()
    }

    /// Whether both are one entry of the library. A mod is the same on any IWAD, and with its files in any order.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let covers = |one: &Self, other: &Self| other.added().all(|path| one.added().any(|own| own == path));
        covers(self, other) && covers(other, self) && (self.is_mod() || self.iwad == other.iwad)
    }

    pub(super) fn exists(&self) -> bool {
        self.added().chain(self.iwad.as_deref()).all(Path::exists)
    }
}
