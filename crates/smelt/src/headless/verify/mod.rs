//! `smelt verify`: plays many demos at once, and says of each what an archive wants to know.

mod table;
mod verdict;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::{ParallelProgressIterator, ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use smelt_launch::Places;
use walkdir::WalkDir;

use self::verdict::Verdict;
use crate::cli::{GameArgs, VerifyArgs};
use crate::files::Files;
use crate::report;

pub(crate) fn run(args: &VerifyArgs) -> Result<()> {
    // What one person has chosen to load with every game has no place in a verdict.
    let mut game = args.game.clone();
    (game.bare, game.noautoload) = (Vec::new(), true);
    let sources: Vec<_> = args.game.bare.iter().flat_map(|path| sources_in(path)).collect();
    // A wrong flag would otherwise be every demo's error.
    Files::check(&game)?;

    // Each demo's troubles belong in its row, and not in a log that several threads write at once.
    let pool = rayon::ThreadPoolBuilder::new().start_handler(|_| report::mute_thread()).build()?;
    let verdicts: Vec<Verdict> = pool.install(|| {
        let sources = sources.par_iter().with_max_len(1).progress_with(progress_bar(sources.len()));
        sources.flat_map_iter(|source| source.verdicts(&game)).collect()
    });
    ensure!(!verdicts.is_empty(), "there are no demos in {}", args.game.bare[0].display());

    let text = if args.json { serde_json::to_string_pretty(&verdicts)? + "\n" } else { table::of(&verdicts) };
    io::stdout().write_all(text.as_bytes())?;
    let failed = verdicts.iter().filter(|verdict| !verdict.passes()).count();
    ensure!(failed == 0, "{failed} of {} did not pass", verdicts.len());
    Ok(())
}

/// Something that may hold demos.
enum Source {
    /// It is an error if it holds none.
    Named(PathBuf),
    /// A zip in a folder may well be a mod.
    Found(PathBuf),
    Unreadable(PathBuf, String),
}

/// The file itself, or the demos and zips anywhere in a folder, by name.
fn sources_in(path: &Path) -> Vec<Source> {
    if !path.is_dir() {
        return vec![Source::Named(path.to_owned())];
    }
    let may_hold_demos = |path: &Path| {
        path.extension().is_some_and(|end| ["lmp", "zip"].iter().any(|known| end.eq_ignore_ascii_case(known)))
    };
    // macOS leaves a hidden file beside each that it copies.
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let source = |entry: walkdir::Result<walkdir::DirEntry>| match entry {
        Ok(entry) => (!entry.file_type().is_dir() && may_hold_demos(entry.path()))
            .then(|| Source::Found(entry.into_path())),
        Err(error) => Some(Source::Unreadable(error.path().unwrap_or(path).to_owned(), error.to_string())),
    };
    WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown)
        .filter_map(source)
        .collect()
}

impl Source {
    fn verdicts(&self, game: &GameArgs) -> Vec<Verdict> {
        let (Self::Named(path) | Self::Found(path) | Self::Unreadable(path, _)) = self;
        let failure = |cause: String| vec![Verdict::failure(path.display().to_string(), cause)];
        if let Self::Unreadable(_, cause) = self {
            return failure(cause.clone());
        }
        match Places::read_demos(path) {
            Ok(demos) if demos.is_empty() && matches!(self, Self::Named(_)) => {
                failure("it holds no demo".to_owned())
            }
            Ok(demos) => demos.par_iter().map(|file| Verdict::of(file, path, game)).collect(),
            Err(error) => failure(error.to_string()),
        }
    }
}

/// It is drawn only on a terminal.
fn progress_bar(files: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} files, {eta} left");
    ProgressBar::new(files as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}
