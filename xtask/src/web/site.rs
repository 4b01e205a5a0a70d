//! Makes the folder of static files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{Run, cargo, root, target_folder};
use crate::{cross, needs, notices};

const FREE_GAMES: [&str; 2] = ["freedoom1", "freedoom2"];
const DEBIANS_LICENCE: &str = "/usr/share/doc/freedoom/copyright";

pub(super) fn folder() -> PathBuf {
    target_folder().join("web")
}

/// Files that someone has put in the folder, such as a mod to link to, are left there.
pub(super) fn build(with_freedoom: bool) -> Result<PathBuf> {
    let (site, page) = (folder(), root().join("web/page"));
    cross::cargo("build", cross::WEB)?.args(["--package", "smelt-web"]).run()?;
    cargo("run")
        .args(["--quiet", "--package", "xtask", "--features", "bind", "--bin", "bind"])
        .arg(cross::release_folder(cross::WEB).join("smelt_web.wasm"))
        .arg(&site)
        .run()?;
    // Only the type checker has a use for the types.
    copy(&site.join("smelt.d.ts"), &page.join("smelt.d.ts"))?;
    ["smelt.d.ts", "smelt_bg.wasm.d.ts"].iter().try_for_each(|types| fs::remove_file(site.join(types)))?;

    for entry in fs::read_dir(&page)? {
        let name = entry?.file_name();
        if !name.to_string_lossy().ends_with(".d.ts") {
            copy(&page.join(&name), &site.join(&name))?;
        }
    }
    copy(&root().join("assets/package/smelt.svg"), &site.join("smelt.svg"))?;
    copy(&root().join("LICENSE"), &site.join("LICENSE.txt"))?;
    fs::write(site.join("NOTICES.txt"), notices::gather("smelt-web", cross::WEB)?)?;
    add_free_games(&site.join("free"), if with_freedoom { &FREE_GAMES } else { &[] })?;
    Ok(site)
}

/// Each goes in a zip, which is a third of its size on any host.
fn add_free_games(folder: &Path, games: &[&str]) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir(folder)?;
    for game in games {
        needs::provide(needs::TO_OFFER_FREEDOOM)?;
        let wad =
            needs::find_wad(&format!("{game}.wad")).with_context(|| format!("there is no {game}.wad"))?;
        Command::new("zip")
            .args(["--quiet", "--junk-paths"])
            .arg(folder.join(format!("{game}.zip")))
            .arg(&wad)
            .run()?;
        let licences = [wad.with_file_name("COPYING.txt"), DEBIANS_LICENCE.into()];
        let licence = licences.iter().find(|licence| licence.is_file());
        copy(licence.context("Freedoom's COPYING.txt is not beside its WADs")?, &folder.join("COPYING.txt"))?;
    }
    Ok(fs::write(folder.join("games.json"), serde_json::to_vec(games)?)?)
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::copy(from, to)
        .map(drop)
        .with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))
}
