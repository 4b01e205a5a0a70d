//! From sorted files to what is played.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use smelt_game::{Content, Demo, LoadOptions, Patch};
use smelt_launch::{Iwad, Loadout};
use smelt_wad::Resources;

/// Loads a loadout's WADs and patches. Without an IWAD they go on top of the showcase.
pub fn load_content(loadout: Loadout, mut options: LoadOptions) -> Result<Arc<Content>> {
    options
        .patches
        .extend(loadout.patches.into_iter().map(|file| Patch { name: file.name, bytes: file.bytes }));
    options.executable = loadout.iwad.as_ref().and_then(Iwad::executable);
    let showcase = loadout.iwad.is_none().then(smelt_showcase::archive);
    let resources = Resources::new(showcase.into_iter().chain(loadout.archives).collect());
    Ok(Arc::new(Content::load(resources, options)?))
}

/// The demo that `-playdemo` names, when no file has that name.
pub fn demo_lump(content: &Content, name: &Path) -> Result<Demo> {
    let is_bare =
        |stem: &&str| stem.len() <= 8 && name.parent().is_none_or(|folder| folder.as_os_str().is_empty());
    let stem = name.file_stem().and_then(|stem| stem.to_str()).filter(is_bare);
    let lump = stem.and_then(|stem| content.resources().lump(stem));
    let lump = lump.with_context(|| format!("{}: no demo file or lump has this name", name.display()))?;
    Ok(Demo::parse(&format!("{}: {}", lump.archive().name(), lump.name()), &lump.bytes())?)
}
