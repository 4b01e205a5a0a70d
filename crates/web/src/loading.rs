//! Loads some files, with the game and the mods that they need from the library.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use smelt_app::load_content;
use smelt_defs::MapId;
use smelt_game::{Content, Demo, LoadOptions, SaveError, SaveLabel};
use smelt_launch::{IwadNeed, Loadout, NamedFile};
use smelt_wad::printable;

use crate::library::{Game, Library, Mod, file_name};

/// Gets the bytes of a path.
pub(crate) trait Read: AsyncFn(&str) -> Result<Vec<u8>> {}
impl<Function: AsyncFn(&str) -> Result<Vec<u8>>> Read for Function {}

/// A file that has been read.
pub(crate) struct Source {
    pub(crate) path: String,
    pub(crate) bytes: Vec<u8>,
}

/// What to play on, when the files neither hold a game nor say which they are for.
pub(crate) enum Fallback<'a> {
    Showcase,
    /// What is running, by its paths: a demo is played with all of it, and a mod on its game alone. Without any paths
    /// it is the library's usual game.
    Running(&'a [String]),
}

pub(crate) struct Loaded {
    pub(crate) content: Arc<Content>,
    /// `None` for the showcase.
    pub(crate) game: Option<Game>,
    pub(crate) added: Option<Mod>,
    pub(crate) first_map: Option<MapId>,
    pub(crate) demo: Option<Demo>,
    /// The path of the first save among the files. It fits the content.
    pub(crate) save: Option<String>,
}

impl Source {
    pub(crate) async fn read_all(paths: &[String], read: &impl Read) -> Result<Vec<Self>> {
        let mut sources = Vec::new();
        for path in paths {
            let bytes = read(path).await.with_context(|| printable(file_name(path)))?;
            sources.push(Self { path: path.clone(), bytes });
        }
        Ok(sources)
    }

    pub(crate) fn name(&self) -> String {
        printable(file_name(&self.path))
    }

    pub(crate) fn is_save(&self) -> bool {
        self.path.ends_with(".save") || SaveLabel::read(&self.bytes).err() != Some(SaveError::Foreign)
    }
}

impl Loaded {
    /// The paths that load the same game and mod again.
    pub(crate) fn paths(&self) -> Vec<String> {
        let added = self.added.iter().flat_map(|added| &added.paths);
        self.game.iter().map(|game| &game.path).chain(added).cloned().collect()
    }

    pub(crate) async fn of(
        given: &[Source],
        fallback: Fallback<'_>,
        library: &Library,
        read: &impl Read,
    ) -> Result<Self> {
        let (saves, files): (Vec<_>, Vec<_>) = given.iter().partition(|source| source.is_save());
        let labels = saves.iter().map(|save| SaveLabel::read(&save.bytes).with_context(|| save.name()));
        let label = labels.collect::<Result<Vec<_>>>()?.into_iter().next();
        let mut loadout = sort(files.iter().copied())?;
        let demo = loadout.demo.take().map(|file| Demo::parse(&file.name, &file.bytes)).transpose()?;

        let named = files_named_by(label.as_ref(), demo.as_ref());
        let needed = Source::read_all(&needed_paths(&loadout, named, fallback, library)?, read).await?;
        let sources: Vec<_> = needed.iter().chain(files).collect();
        if !needed.is_empty() {
            loadout = sort(sources.iter().copied())?;
        }

        let path_of = |name: &Path| Some(sources.iter().find(|source| *name == *source.name())?.path.clone());
        let game = loadout.iwad.as_ref().and_then(|iwad| {
            Some(Game {
                path: path_of(&iwad.path)?,
                wad: loadout.archives[0].name().to_owned(),
                title: iwad.title(),
            })
        });
        let mut paths: Vec<_> = loadout.paths.iter().filter_map(|name| path_of(name)).collect();
        paths.retain(|path| game.as_ref().is_none_or(|game| game.path != *path));
        let first_map = loadout.first_map;

        let content = load_content(loadout, LoadOptions::default())?;
        if let Some(label) = label {
            label.check_files(&content).with_context(|| saves[0].name())?;
        }
        let added = (!paths.is_empty()).then(|| Mod {
            paths,
            holds: content.files().into_iter().skip(1).map(|file| file.name).collect(),
            game: game.as_ref().map(|game| game.path.clone()),
        });
        let first_map = first_map.and_then(|name| content.map_named(&name.to_string()));
        Ok(Self { content, game, added, first_map, demo, save: saves.first().map(|save| save.path.clone()) })
    }
}

fn sort<'a>(sources: impl Iterator<Item = &'a Source>) -> Result<Loadout> {
    let files = sources.map(|source| NamedFile { name: source.name(), bytes: source.bytes.clone() });
    Ok(Loadout::from_memory(files.collect())?)
}

/// The IWAD and then the other files that a save or else a demo was made with. `None` if there is neither.
fn files_named_by(label: Option<&SaveLabel>, demo: Option<&Demo>) -> Option<Vec<String>> {
    let of_save = label.map(|label| label.files.iter().map(|file| file.name.clone()).collect());
    of_save.or_else(|| {
        let footer = demo?.footer().cloned().unwrap_or_default();
        Some([vec![footer.iwad.unwrap_or_default()], footer.files, footer.patches].concat())
    })
}

/// What the library must add to a loadout: an IWAD, and the mod of a save or a demo that came alone.
fn needed_paths(
    loadout: &Loadout,
    named: Option<Vec<String>>,
    fallback: Fallback,
    library: &Library,
) -> Result<Vec<String>> {
    let (iwad_name, mod_names) = named.as_deref().and_then(<[_]>::split_first).unzip();
    let has_mod = loadout.archives.len() > usize::from(loadout.iwad.is_some()) || !loadout.patches.is_empty();
    let added = if has_mod { Vec::new() } else { library.paths_holding(mod_names.unwrap_or_default()) };
    let running = if let Fallback::Running(paths) = fallback { paths } else { &[] };
    let named_game = iwad_name.and_then(|name| library.game_named(name));
    // The library does not know the files of a link.
    let is_for_running = named_game.is_none()
        || (mod_names != Some(&[]) && running.iter().any(|path| path.starts_with("link/")));
    let is_for_showcase = matches!(fallback, Fallback::Showcase)
        || iwad_name.is_some_and(|name| name == smelt_showcase::FILE_NAME);
    let came_alone = named.is_some() && loadout.iwad.is_none() && !has_mod && added.is_empty();
    let game = match (named_game, IwadNeed::of(&loadout.archives)) {
        _ if loadout.iwad.is_some() || is_for_showcase => None,
        _ if came_alone && is_for_running && !running.is_empty() => return Ok(running.to_vec()),
        (Some(game), _) => Some(game),
        (None, Some(need)) => Some(library.game_for(&need).ok_or_else(|| need.unmet("this page's games"))?),
        (None, None) => {
            library.all_games().find(|game| running.contains(&game.path)).or(library.usual_game())
        }
    };
    Ok(game.map(|game| game.path.clone()).into_iter().chain(added).collect())
}
