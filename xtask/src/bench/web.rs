//! The page's simulation against the desktop's.

use std::path::Path;

use anyhow::{Context, Result};

use super::engine::{Bench, Engine, Game, View};
use super::table::Table;
use crate::needs;
use crate::shell::{Run, release_binary};
use crate::web::Driver;

/// Neither side counts loading the files.
pub(super) fn simulation(bench: &Bench, game: &Game, table: &mut Table) -> Result<()> {
    let driver = Driver::start(release_binary())?;
    // The page has no search path.
    let locate =
        |word: &String| needs::find_wad(word).filter(|_| !Path::new(word).exists()).unwrap_or(word.into());
    let mut node = driver.node("bench.js", &[]);
    node.args(game.files.iter().map(locate)).args(["-playdemo", &game.demo]);
    let printed = node.printed()?;
    let (first, warm) = printed.split_once(' ').context("the page did not give two rates")?;
    let (first, warm): (f64, f64) = (first.parse()?, warm.parse()?);
    let desktop = bench.time(Engine::Smelt, View::None, game, &[])?.frames_a_second()?;
    table.note("Tics a second in Chromium", warm);
    table.note("Tics a second on the desktop", desktop);
    table.note("The page's share, percent", 100.0 * warm / desktop);
    table.note("Its share the first time, while Chromium compiles", 100.0 * first / desktop);
    Ok(())
}
