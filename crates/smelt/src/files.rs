//! Loads what the command line names: the IWAD or the showcase, added files, and a demo with the files that it needs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use smelt_app::{ALREADY_SHOWN, Storage, demo_lump, load_content};
use smelt_defs::MapId;
use smelt_game::{Content, Demo, Footer, Ghost, LoadOptions};
use smelt_launch::{Iwad, IwadChoice, Loadout, Places, Request};

use crate::cli::GameArgs;
use crate::disk::Disk;

/// Ten hours of four players.
const LARGEST_GHOST: u64 = 192 << 20;

const FREEDOOM: &str = "Freedoom is a free one: install the package `freedoom`, or put the WADs from \
                        https://freedoom.github.io in one of those folders";

/// Everything that was loaded, and how to load it again.
pub(crate) struct Files {
    pub(crate) places: Places,
    pub(crate) content: Arc<Content>,
    pub(crate) demo: Option<Demo>,
    /// The demos to race.
    pub(crate) races: Vec<Demo>,
    /// The first map of the files that the player named.
    pub(crate) first_map: Option<MapId>,
    /// The IWAD, unless it is the showcase.
    pub(crate) iwad: Option<Iwad>,
    /// Where each file was found.
    paths: Vec<PathBuf>,
    /// Whether the showcase stands in for an IWAD that was looked for in vain.
    pub(crate) lacks_iwad: bool,
    pub(crate) request: Request,
    pub(crate) args: GameArgs,
}

impl Files {
    /// Finds and loads the files. Those that are `watched` are read whole, to be safe from an editor.
    pub(crate) fn load(args: &GameArgs, demo_name: Option<&PathBuf>, watched: bool) -> Result<Self> {
        let places = Places::of_this_machine();
        let request = Request { in_memory: watched, ..request(args) };
        let file_name = demo_name.filter(|&name| args.playlump.as_ref() != Some(name));
        let demo_file = file_name.map(|name| places.read_demo(name)).transpose()?.flatten();
        let mut loadout = places.load(&request)?;
        let demo_file = demo_file.or_else(|| loadout.demo.take().filter(|_| demo_name.is_none()));
        let demo = demo_file.map(|file| Demo::parse(&file.name, &file.bytes)).transpose()?;
        Self::finish(args, places, request, loadout, demo, demo_name)
    }

    /// Fails if a file that the flags name is missing or unreadable.
    pub(crate) fn check(args: &GameArgs) -> Result<()> {
        Ok(Places::of_this_machine().load(&request(args)).map(drop)?)
    }

    /// Finds and loads the files for a demo that has been read from `path` already.
    pub(crate) fn for_demo(args: &GameArgs, demo: Demo, path: &PathBuf) -> Result<Self> {
        let (places, request) = (Places::of_this_machine(), request(args));
        let loadout = places.load(&request)?;
        Self::finish(args, places, request, loadout, Some(demo), Some(path))
    }

    /// Adds the files that the demo names, or else the first that is raced, and reads them all.
    fn finish(
        args: &GameArgs,
        places: Places,
        mut request: Request,
        mut loadout: Loadout,
        demo: Option<Demo>,
        demo_name: Option<&PathBuf>,
    ) -> Result<Self> {
        let race_files: Vec<_> =
            args.race.iter().map(|name| places.read_demo(name)).collect::<Result<_, _>>()?;
        let races = race_files
            .iter()
            .map(|file| file.as_ref().map(|file| Demo::parse(&file.name, &file.bytes)).transpose());
        let races: Vec<Option<Demo>> = races.collect::<Result<_, _>>()?;
        let (leader, leader_name) = match &demo {
            Some(demo) => (Some(demo), demo_name.or(args.bare.first())),
            None => (races.first().and_then(Option::as_ref), args.race.first()),
        };
        if let Some(footer) = leader.and_then(Demo::footer)
            && follow_footer(footer, leader_name, &places, &loadout, &mut request)
        {
            loadout = places.load(&request)?;
        }

        let lacks_iwad = loadout.iwad.is_none() && !args.showcase;
        if lacks_iwad {
            if demo.is_some() || demo_name.is_some() {
                bail!(no_iwad(&places));
            }
            log::warn!(target: ALREADY_SHOWN, "{}", no_iwad(&places));
            log::info!("playing the built-in showcase");
            request = Request { iwad: IwadChoice::None, ..Request::default() };
            loadout = places.load(&request)?;
        }
        if let Some(iwad) = &loadout.iwad {
            announce(iwad, demo.is_some());
        }

        let (first_map, paths) = (loadout.first_map, std::mem::take(&mut loadout.paths));
        let iwad = loadout.iwad.clone();
        let content = content(loadout, args)?;
        for warning in content.resources().unsupported_features() {
            log::warn!(target: ALREADY_SHOWN, "{warning}");
        }
        let demo = match (demo, demo_name) {
            (None, Some(name)) => Some(demo_lump(&content, name)?),
            (demo, _) => demo,
        };
        let races = races
            .into_iter()
            .zip(&args.race)
            .map(|(file, name)| file.map_or_else(|| demo_lump(&content, name), Ok));
        let races = races.collect::<Result<_>>()?;
        let first_map = first_map.and_then(|name| content.map_named(&name.to_string()));
        Ok(Self {
            places,
            content,
            demo,
            races,
            first_map,
            iwad,
            paths,
            lacks_iwad,
            request,
            args: args.clone(),
        })
    }

    /// Reads the ghost files that the flags name.
    pub(crate) fn ghosts(&self) -> Result<Vec<Ghost>> {
        let read = |name: &PathBuf| {
            let shown = name.display().to_string();
            let path = self
                .places
                .find(name, &["gst"])
                .with_context(|| format!("{shown}: no ghost file has this name"))?;
            Ok(Ghost::parse(&shown, &Disk.read(&path, LARGEST_GHOST).context(shown.clone())?)?)
        };
        self.args.import_ghost.iter().map(read).collect()
    }

    /// The name of the first file that the player or the demo added.
    pub(crate) fn first_added_name(&self) -> Option<String> {
        let is_mod = |path: &&PathBuf| path.extension().is_none_or(|end| !end.eq_ignore_ascii_case("lmp"));
        Some(self.paths.iter().find(is_mod)?.file_name()?.to_string_lossy().into_owned())
    }

    pub(crate) fn is_showcase(&self) -> bool {
        self.lacks_iwad || self.args.showcase
    }

    /// Where the IWAD and the added files are.
    pub(crate) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.iwad.iter().map(|iwad| &iwad.path).chain(&self.paths).cloned()
    }

    /// What `--watch` looks at: each named folder as a whole, and the files from anywhere else.
    pub(crate) fn to_watch(&self) -> Vec<PathBuf> {
        let named = self.request.bare.iter().chain(&self.request.files);
        let mut watched: Vec<_> =
            named.filter(|path| path.is_dir()).flat_map(|path| path.canonicalize()).collect();
        let in_folder = |path: &PathBuf| {
            path.canonicalize().is_ok_and(|path| watched.iter().any(|folder| path.starts_with(folder)))
        };
        let others: Vec<_> = self.paths.iter().filter(|path| !in_folder(path)).cloned().collect();
        watched.extend(others);
        watched
    }

    /// Reads the same files again. Nothing changes until the caller puts the result to use.
    pub(crate) fn reload(&self) -> Result<Arc<Content>> {
        content(self.places.load(&self.request)?, &self.args)
    }
}

/// Whether a file is a demo that neither brings nor names the files that it is for.
pub(crate) fn is_demo_without_files(path: &Path) -> bool {
    let request = Request { iwad: IwadChoice::None, bare: vec![path.to_owned()], ..Request::default() };
    let loadout = Places::of_this_machine().load(&request).unwrap_or_default();
    let demo = loadout.demo.and_then(|file| Demo::parse(&file.name, &file.bytes).ok());
    loadout.archives.is_empty()
        && demo.is_some_and(|demo| demo.footer().is_none_or(|footer| footer.iwad.is_none()))
}

/// What the flags ask the launcher for.
pub(crate) fn request(args: &GameArgs) -> Request {
    let unnamed = if args.showcase { IwadChoice::None } else { IwadChoice::Best };
    Request {
        iwad: args.iwad.clone().map_or(unnamed, IwadChoice::Named),
        files: args.file.clone(),
        patches: args.deh.clone(),
        bare: args.bare.clone(),
        autoload: !args.noautoload && !args.showcase,
        in_memory: false,
    }
}

fn content(loadout: Loadout, args: &GameArgs) -> Result<Arc<Content>> {
    let options = LoadOptions {
        skip_dehacked_lumps: args.nodeh,
        skip_map_info: args.nomapinfo,
        ..LoadOptions::default()
    };
    load_content(loadout, options)
}

fn announce(iwad: &Iwad, plays_demo: bool) {
    match &iwad.reason {
        Some(reason) => log::info!("IWAD {} ({}): {reason}", iwad.path.display(), iwad.edition),
        None => log::debug!("IWAD {} ({})", iwad.path.display(), iwad.edition),
    }
    if plays_demo && iwad.is_rerelease() {
        log::warn!("{} is a re-release, whose changed maps put some demos out of sync", iwad.path.display());
    }
}

fn no_iwad(places: &Places) -> String {
    let folders: Vec<_> = places.searched().iter().map(|folder| folder.display().to_string()).collect();
    format!("no IWAD was found in {}. {FREEDOOM}", folders.join(", "))
}

/// Asks for the files that a demo names, of each kind that the player named none of. Tells whether it asked for any.
/// They are looked for beside the `demo` as well as on the search path.
fn follow_footer(
    footer: &Footer,
    demo: Option<&PathBuf>,
    places: &Places,
    loadout: &Loadout,
    request: &mut Request,
) -> bool {
    let mut asked = false;
    // One that is not found here is reported when the demo starts.
    let mut find = |name: &String| {
        let beside = demo.and_then(|demo| places.find(demo.with_file_name(name), &[]));
        let path = beside.or_else(|| places.find(name, &[])).filter(|path| !loadout.paths.contains(path))?;
        log::info!("loading {}: the demo's footer names it", path.display());
        asked = true;
        Some(path)
    };
    if loadout.iwad.as_ref().map_or(matches!(request.iwad, IwadChoice::Best), |iwad| iwad.reason.is_some())
        && let Some(path) = footer.iwad.as_ref().and_then(&mut find)
    {
        request.iwad = IwadChoice::Named(path);
    }
    // A bare argument beside the demo is a file of the player's choosing.
    let named_bare = request.bare.len() > 1;
    for (paths, names) in [(&mut request.files, &footer.files), (&mut request.patches, &footer.patches)] {
        if paths.is_empty() && !named_bare {
            paths.extend(names.iter().filter_map(&mut find));
        }
    }
    asked
}
