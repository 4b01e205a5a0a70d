//! The library: the games on this machine, and the mods that have been played or lie in the mods folder.

mod describe;
mod history;
mod selection;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::{fs, thread};

use anyhow::{Context, Result};
use smelt_app::App;
use smelt_launch::Places;
use smelt_ui::LibraryEntry;

use self::history::History;
pub(crate) use self::selection::Selection;
use crate::cli::PlayArgs;
use crate::files::Files;
use crate::{options, report};

/// What a start with no arguments does.
pub(crate) enum FirstScreen {
    /// The title of what the player last chose.
    Chosen(Selection),
    Library,
    /// There is nothing to choose between.
    OnlyGame,
}

pub(crate) fn first_screen(places: &Places) -> FirstScreen {
    match History::read(places).chosen.filter(Selection::exists) {
        Some(chosen) => FirstScreen::Chosen(chosen),
        None if places.games().len() > 1 => FirstScreen::Library,
        None => FirstScreen::OnlyGame,
    }
}

/// Adds the files to the mods played, and if the player chose them in the window, starts with them next time.
pub(crate) fn remember(files: &Files, is_chosen: bool) -> Result<()> {
    Selection::of_files(files).map_or(Ok(()), |selection| History::add(&files.places, &selection, is_chosen))
}

/// The list, while it is on screen.
pub(crate) struct Library {
    /// The entries are one more: the last opens the mods folder.
    selections: Vec<Selection>,
    entries: Vec<LibraryEntry>,
    mods_folder: PathBuf,
    /// Loading each entry's files takes a moment, so a thread does it. The thread stops when this is dropped.
    described: Receiver<(usize, LibraryEntry)>,
}

impl Library {
    pub(crate) fn open(app: &mut App, args: &PlayArgs, files: &Files) -> Self {
        let (loaded, mods_folder) = (Selection::of_files(files), files.places.mods_folder());
        let (selections, mut entries): (Vec<_>, Vec<_>) = list(&files.places).into_iter().unzip();
        for (selection, entry) in selections.iter().zip(&mut entries) {
            entry.is_loaded = loaded.as_ref().is_some_and(|loaded| loaded.is_same_as(selection));
        }

        let (sender, described) = mpsc::channel();
        let saves = options::save_location(args, &files.places);
        let work: Vec<_> =
            entries.iter().cloned().zip(selections.iter().map(|one| args.for_chosen(one.args()))).collect();
        thread::spawn(move || {
            // What is wrong with a mod is told when it is played.
            report::mute_thread();
            let mut described =
                work.into_iter().map(|(entry, args)| describe::in_full(entry, &args, &saves)).enumerate();
            described.try_for_each(|entry| sender.send(entry).ok())
        });

        let mut folder = LibraryEntry::default();
        (folder.name, folder.kind) = ("Add games and mods".to_owned(), "Opens their folder".to_owned());
        folder.details = vec!["Put WADs and zips in".to_owned(), mods_folder.display().to_string()];
        entries.push(folder);
        app.set_library(entries.clone());
        Self { selections, entries, mods_folder, described }
    }

    /// Passes on what has been found out, and returns what the player has chosen to play.
    pub(crate) fn update(&mut self, app: &mut App) -> Option<Selection> {
        let described: Vec<_> = self.described.try_iter().collect();
        if !described.is_empty() {
            described.into_iter().for_each(|(index, entry)| self.entries[index] = entry);
            app.set_library(self.entries.clone());
        }
        let chosen = self.selections.get(app.take_library_choice()?).cloned();
        if chosen.is_none() {
            let opened =
                fs::create_dir_all(&self.mods_folder).and_then(|()| open::that_detached(&self.mods_folder));
            app.report(opened.with_context(|| format!("Cannot open {}", self.mods_folder.display())));
        }
        chosen
    }
}

/// The games, then the mods that have been played from the latest on, then the other mods, then the showcase.
fn list(places: &Places) -> Vec<(Selection, LibraryEntry)> {
    let games =
        places.games().into_iter().map(|game| (Selection::of_game(game.path.clone()), Some(game.title())));
    let mut mods = History::read(places).played;
    mods.retain(Selection::exists);
    for unplayed in places.mods().into_iter().map(Selection::of_paths) {
        if !mods.iter().any(|played| played.is_same_as(&unplayed)) {
            mods.push(unplayed);
        }
    }
    let showcase = (Selection::showcase(), Some("Smelt's showcase".to_owned()));
    let all = games.chain(mods.into_iter().map(|selection| (selection, None))).chain([showcase]);
    all.map(|(selection, title)| (selection.clone(), describe::at_a_glance(&selection, title))).collect()
}
