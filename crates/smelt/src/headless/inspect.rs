//! `smelt inspect`: what WADs and patches hold and need.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use smelt_defs::Edition;
use smelt_inspect::Report;
use smelt_launch::{Iwad, IwadChoice, Loadout, Places, Request};
use smelt_wad::LumpName;

use crate::cli::InspectArgs;
use crate::{disk, files, rules};

pub(crate) fn run(args: &InspectArgs) -> Result<()> {
    let loadout = load(args)?;
    let edition = loadout.iwad.as_ref().map_or(Edition::Doom2, |iwad| iwad.edition);
    let report = Report::new(&loadout, rules::flagged_complevel(&args.game, edition))?;
    if let Some(path) = &args.map_image {
        let map = args.map.as_deref().map(LumpName::from);
        disk::write(path, &smelt_inspect::map_image(&loadout, map)?)?;
    }
    let text = if args.json { report.to_json() } else { report.to_string() };
    Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
}

/// The named files alone, over their IWAD if it is to be had.
fn load(args: &InspectArgs) -> Result<Loadout> {
    let mut request = Request { autoload: false, ..files::request(&args.game) };
    let names_files = [&request.bare, &request.files, &request.patches].iter().any(|names| !names.is_empty());
    ensure!(names_files || !matches!(request.iwad, IwadChoice::Best), "name the files to inspect");
    let places = Places::of_this_machine();
    let mut loadout = match places.load(&request) {
        Err(_) if matches!(request.iwad, IwadChoice::Best) => {
            request.iwad = IwadChoice::None;
            places.load(&request)?
        }
        loadout => loadout?,
    };
    if args.game.showcase {
        let showcase = smelt_showcase::archive();
        loadout.iwad = Iwad::new(showcase.name().as_ref(), showcase.clone());
        loadout.archives.insert(0, showcase);
    }
    Ok(loadout)
}
