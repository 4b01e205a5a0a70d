//! The games and mods that the page remembers.
//!
//! A file is known by a path that the script can read: `games/NAME` in the database, `free/NAME` on the host or in its
//! cache, or `link/ADDRESS` on the host.

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use smelt_app::Storage;
use smelt_defs::Edition;
use smelt_launch::IwadNeed;

use crate::store::GAMES;

const PATH: &str = "library.json";

/// It is stored, so a field keeps its meaning in every later release.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Library {
    /// From the latest to the earliest.
    games: Vec<Game>,
    /// The same.
    mods: Vec<Mod>,
    /// The paths of what the next visit starts with. The showcase has none.
    chosen: Vec<String>,
    /// The games that the host offers.
    #[serde(skip)]
    free: Vec<Game>,
}

/// An IWAD.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Game {
    pub(crate) path: String,
    /// The WAD's own name, since the file may be a zip.
    pub(crate) wad: String,
    pub(crate) title: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mod {
    pub(crate) paths: Vec<String>,
    /// The WADs and patches that its files hold, as saves and demos name them.
    pub(crate) holds: Vec<String>,
    /// The path of the IWAD that it was last played on.
    pub(crate) game: Option<String>,
}

/// A line of the page's list.
pub(crate) struct Entry {
    pub(crate) title: String,
    pub(crate) detail: String,
    /// All that playing it loads.
    pub(crate) paths: Vec<String>,
    /// Those of them that go when it is removed.
    pub(crate) own_paths: Vec<String>,
}

impl Game {
    /// The game in a zip that the host offers, if it is one of Freedoom's.
    pub(crate) fn free(stem: &str) -> Option<Self> {
        let edition = match stem {
            "freedoom1" => Edition::Freedoom1,
            "freedoom2" => Edition::Freedoom2,
            _ => return None,
        };
        Some(Self {
            path: format!("free/{stem}.zip"),
            wad: format!("{stem}.wad"),
            title: edition.to_string(),
        })
    }
}

/// In storage.
impl Library {
    /// What is stored, less whatever has lost its files, and the `free` games.
    pub(crate) fn read(storage: &dyn Storage, free: &[Game]) -> Result<Self> {
        let mut library: Self = match storage.read(PATH.as_ref(), u64::MAX) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::default(),
            bytes => serde_json::from_slice(&bytes?).context(PATH)?,
        };
        let exists = |path: &String| storage.has(path.as_ref()) || free.iter().any(|game| game.path == *path);
        library.games.retain(|game| exists(&game.path));
        library.mods.retain(|added| added.paths.iter().all(exists));
        library.mods.iter_mut().for_each(|added| added.game = added.game.take().filter(exists));
        if !library.chosen.iter().all(exists) {
            library.chosen.clear();
        }
        Ok(Self { free: free.to_vec(), ..library })
    }

    pub(crate) fn write(&self, storage: &dyn Storage) -> Result<()> {
        storage.store(PATH.as_ref(), &serde_json::to_vec_pretty(self)?)
    }

    /// Notes that a game is being played, perhaps with a mod. What a link has brought is not remembered.
    pub(crate) fn add(&mut self, game: Option<&Game>, added: Option<&Mod>) {
        let is_stored = |path: &String| Path::new(path).starts_with(GAMES);
        if let Some(game) = game.filter(|game| is_stored(&game.path)) {
            self.games.retain(|other| other.path != game.path);
            self.games.insert(0, game.clone());
        }
        if let Some(added) = added.filter(|added| added.paths.iter().all(is_stored)) {
            let covers = |one: &Mod, other: &Mod| other.paths.iter().all(|path| one.paths.contains(path));
            self.mods.retain(|other| !(covers(added, other) && covers(other, added)));
            self.mods.insert(0, added.clone());
        }
    }

    pub(crate) fn choose(&mut self, paths: Vec<String>) {
        self.chosen = paths;
    }

    /// Takes an entry off the list, and deletes those of its files that no other entry has. Its saves stay.
    pub(crate) fn remove(&mut self, storage: &dyn Storage, own_paths: &[String]) -> Result<()> {
        self.games.retain(|game| own_paths != std::slice::from_ref(&game.path));
        self.mods.retain(|added| added.paths != own_paths);
        for path in own_paths.iter().filter(|path| !self.mods.iter().any(|added| added.paths.contains(path)))
        {
            storage.remove(path.as_ref())?;
        }
        self.write(storage)
    }
}

/// Looking things up.
impl Library {
    pub(crate) fn chosen(&self) -> &[String] {
        &self.chosen
    }

    /// The showcase, the games, and the mods.
    pub(crate) fn entries(&self) -> Vec<Entry> {
        let entry = |title: &str, detail: &str, paths: Vec<String>, own_paths: &[String]| Entry {
            title: title.to_owned(),
            detail: detail.to_owned(),
            paths,
            own_paths: own_paths.to_vec(),
        };
        let mut entries = vec![entry("Showcase", "Built in", Vec::new(), &[])];
        entries.extend(self.free.iter().map(|game| entry(&game.title, "Free", vec![game.path.clone()], &[])));
        for Game { path, wad, title } in &self.games {
            entries.push(entry(title, wad, vec![path.clone()], std::slice::from_ref(path)));
        }
        for Mod { paths, game, .. } in &self.mods {
            let names: Vec<_> = paths.iter().map(|path| file_name(path)).collect();
            let on = self.all_games().find(|known| Some(&known.path) == game.as_ref());
            let detail = on.map_or("Mod".to_owned(), |game| format!("On {}", game.title));
            entries.push(entry(
                &names.join(" + "),
                &detail,
                game.iter().chain(paths).cloned().collect(),
                paths,
            ));
        }
        entries
    }

    /// The game whose WAD has this name, with or without its extension.
    pub(crate) fn game_named(&self, name: &str) -> Option<&Game> {
        let names = [name.to_owned(), format!("{name}.wad")];
        self.all_games().find(|game| names.iter().any(|name| name.eq_ignore_ascii_case(&game.wad)))
    }

    /// The best game for a need. Of one edition, the original comes before a re-release.
    pub(crate) fn game_for(&self, need: &IwadNeed) -> Option<&Game> {
        need.editions().iter().map(Edition::to_string).find_map(|edition| {
            let of_edition = self.all_games().filter(|game| game.title.starts_with(&edition));
            of_edition.min_by_key(|game| game.title.len())
        })
    }

    /// The game for files that any will do for: the player's latest, or else Freedoom's second, as on the desktop.
    pub(crate) fn usual_game(&self) -> Option<&Game> {
        self.games.first().or(self.free.last())
    }

    pub(crate) fn all_games(&self) -> impl Iterator<Item = &Game> {
        self.games.iter().chain(&self.free)
    }

    /// The paths of the mods that hold these WADs and patches, as far as there are any.
    pub(crate) fn paths_holding(&self, names: &[String]) -> Vec<String> {
        let has = |names: &[String], name: &String| names.iter().any(|own| own.eq_ignore_ascii_case(name));
        let mut paths = Vec::new();
        for name in names {
            // A mod that was played in several combinations has an entry for each.
            let fit = |added: &&Mod| {
                let wanted = added.holds.iter().filter(|held| has(names, held)).count();
                (added.holds.len() - wanted, names.len().saturating_sub(wanted))
            };
            let best = self.mods.iter().filter(|added| has(&added.holds, name)).min_by_key(fit);
            for path in best.iter().flat_map(|added| &added.paths) {
                if !paths.contains(path) {
                    paths.push(path.clone());
                }
            }
        }
        paths
    }
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
