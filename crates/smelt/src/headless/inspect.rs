//! `smelt inspect`: what WADs and patches hold and need.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use smelt_defs::Edition;
use smelt_inspect::{Report, ReportOptions};
use smelt_launch::{Iwad, IwadChoice, Loadout, Places, Request};
use smelt_wad::LumpName;

use crate::cli::GameArgs;
use crate::{disk, files, options};

#[derive(Args)]
pub(crate) struct InspectArgs {
    /// Write JSON in place of text
    #[arg(long)]
    json: bool,
    /// List every note, every place of a fault, and the IWAD's own animations
    #[arg(long)]
    all: bool,
    /// Draw a map to a PNG file, with lines of types 40, 151, 166 and 186 marked
    #[arg(long, value_name = "FILE")]
    map_image: Option<PathBuf>,
    /// The map to draw, such as MAP07 or E1M3 [default: the first]
    #[arg(long, value_name = "NAME", requires = "map_image")]
    map: Option<String>,
    #[command(flatten)]
    pub(crate) game: GameArgs,
}

pub(crate) fn run(args: &InspectArgs) -> Result<()> {
    if let Some(path) = &args.map_image {
        ensure!(
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")),
            "--map-image takes the name of the picture to write, and {0} does not end in .png. \
             To draw a map of that file, write `--map-image map.png {0}`",
            path.display()
        );
    }
    let loadout = load(args)?;
    let edition = loadout.iwad.as_ref().map_or(Edition::Doom2, |iwad| iwad.edition);
    let mut options = ReportOptions::default();
    options.complevel = options::flagged_complevel(&args.game, edition);
    options.skip_dehacked_lumps = args.game.nodeh;
    options.skip_map_info = args.game.nomapinfo;
    let report = Report::with_options(&loadout, &options)?;
    if let Some(path) = &args.map_image {
        ensure!(
            !is_input(path, &loadout),
            "{} is one of the files to inspect. Give --map-image another name for the picture",
            path.display()
        );
        let map = args.map.as_deref().map(LumpName::from);
        disk::write(path, &smelt_inspect::map_image(&loadout, map)?)?;
    }
    let text = match (args.json, args.all) {
        (true, _) => report.to_json(),
        (false, true) => format!("{report:#}"),
        (false, false) => report.to_string(),
    };
    Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
}

/// Whether a path leads to one of the loaded files, perhaps through a link.
fn is_input(path: &Path, loadout: &Loadout) -> bool {
    let mut inputs = loadout.paths.iter().chain(loadout.iwad.as_ref().map(|iwad| &iwad.path));
    path.canonicalize()
        .is_ok_and(|path| inputs.any(|input| input.canonicalize().is_ok_and(|input| input == path)))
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
