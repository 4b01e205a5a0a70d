//! The files that speedrunners' tools read, as dsda-doom writes them.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use smelt_defs::MapId;
use smelt_game::{Analysis, Game, exact_time};

use crate::Storage;

/// Far more than anybody writes about a run.
const LONGEST_TEXT_FILE: u64 = 1 << 20;

/// Where each report goes, if it is wanted.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reports {
    /// `-analysis`: the categories that the game satisfies.
    pub analysis: Option<PathBuf>,
    /// `-export_ghost`: the players' path.
    pub ghost: Option<PathBuf>,
    /// `-export_text_file`: the form that goes to the archive with a demo.
    pub text_file: Option<PathBuf>,
    /// The mod that the form names.
    pub pwad: Option<String>,
}

impl Reports {
    /// Has a game keep what the reports will need. Call it before the game starts.
    pub fn prepare(&self, game: &mut Game) {
        if self.ghost.is_some() {
            game.keep_ghosts();
        }
    }

    /// Writes them, of the game as it stands.
    pub fn write(&self, storage: &dyn Storage, game: &Game, author: &str) -> Result<()> {
        if let (Some(path), Some(ghost)) = (&self.ghost, game.ghost()) {
            storage.store(path, &ghost.to_bytes())?;
        }
        let is_wanted = self.analysis.is_some() || self.text_file.is_some();
        let Some(analysis) = is_wanted.then(|| game.analysis()).flatten() else { return Ok(()) };
        if let Some(path) = &self.analysis {
            storage.store(path, analysis.to_string().as_bytes())?;
        }
        if let (Some(path), Some(text)) = (&self.text_file, self.form(game, &analysis, author)) {
            keep_copy(storage, path, &text)?;
            storage.store(path, text.as_bytes())?;
        }
        Ok(())
    }

    fn form(&self, game: &Game, analysis: &Analysis, author: &str) -> Option<String> {
        let (content, setup) = (game.content(), game.setup()?);
        let last = analysis.splits().last().and_then(|split| content.map_named(&split.map.to_string()));
        let (first, last) = (setup.map, last.unwrap_or(setup.map));
        let maps = match movie_name(first, last, content.has_episodes()) {
            _ if first == last => ("Map", content.map_lump(first).to_string()),
            Some(name) => ("Movie", name),
            None => ("Movie", format!("{} - {}", content.map_lump(first), content.map_lump(last))),
        };
        let program = format!("Smelt {} -complevel {}", env!("CARGO_PKG_VERSION"), setup.complevel.number());
        let facts = [("Iwad", content.files().first()?.name.clone())]
            .into_iter()
            .chain(self.pwad.clone().map(|name| ("Pwad", name)))
            .chain([
                maps,
                ("Skill", analysis.skill().to_string()),
                ("Category", analysis.category().to_string()),
            ])
            .chain([("Exe", program)]);
        let time = ("Time", analysis.time().unwrap_or_else(|| exact_time(0)));
        let author = ("Author", smelt_wad::printable(if author.is_empty() { "Anonymous" } else { author }));

        let mut text = "Doom Speed Demo Archive\nhttps://dsdarchive.com/\n\n".to_owned();
        for paragraph in [facts.collect(), vec![time], vec![author]] {
            for (label, value) in paragraph {
                let _ = writeln!(text, "{:<11}{value}", format!("{label}:"));
            }
            text.push('\n');
        }
        Some(text + "Comments:\n")
    }
}

/// What the archive calls a run through those maps, if it has a name.
fn movie_name(first: MapId, last: MapId, has_episodes: bool) -> Option<String> {
    let episode = match (has_episodes, first.map, last.map) {
        (true, 1, 8) if first.episode == last.episode && first.episode <= 4 => first.episode,
        (false, 1, 30) => return Some("D2All".to_owned()),
        (false, 1, 10) => 1,
        (false, 11, 20) => 2,
        (false, 21, 30) => 3,
        _ => return None,
    };
    Some(format!("Episode {episode}"))
}

/// A text file beside a demo is often its author's own account, which a blank form must not be the end of.
fn keep_copy(storage: &dyn Storage, path: &Path, replacement: &str) -> Result<()> {
    if !storage.has(path) {
        return Ok(());
    }
    let old = storage
        .read(path, LONGEST_TEXT_FILE)
        .map_err(|cause| anyhow::anyhow!("cannot replace {}: {cause}", path.display()))?;
    if old != replacement.as_bytes() {
        let copy = storage.first_free(|number| path.with_extension(format!("{number}.txt")));
        storage.store(&copy, &old)?;
        log::info!("the earlier {} is kept as {}", path.display(), copy.display());
    }
    Ok(())
}
