//! What the operating system says about where things are. Everything that differs between systems is here.

use std::{
    env,
    path::{Path, PathBuf},
};

use directories::{BaseDirs, ProjectDirs};

/// The folders from which the search path is worked out. Tests make up their own.
#[derive(Debug, Default)]
pub(crate) struct Host {
    pub working: PathBuf,
    pub program: Option<PathBuf>,
    pub home: Option<PathBuf>,
    /// Smelt's own folder for settings.
    pub config: PathBuf,
    /// Smelt's own folder for everything else.
    pub data: PathBuf,
    /// `DOOMWADDIR`, then `DOOMWADPATH`.
    pub wad_folders: Vec<PathBuf>,
    /// `XDG_DATA_HOME`, then `XDG_DATA_DIRS`, or the system's nearest.
    pub data_folders: Vec<PathBuf>,
    pub steam_roots: Vec<PathBuf>,
    /// The folders of games from GOG.
    pub gog_games: Vec<PathBuf>,
}

impl Host {
    pub(crate) fn this_machine() -> Self {
        let working = env::current_dir().unwrap_or_else(|_| ".".into());
        let base = BaseDirs::new();
        let home = base.as_ref().map(|base| base.home_dir().to_owned());
        let (config, data) = match ProjectDirs::from("", "", "smelt") {
            Some(own) => (own.config_dir().to_owned(), own.data_dir().to_owned()),
            None => (working.join(".smelt"), working.join(".smelt")),
        };
        let single = env::var_os("DOOMWADDIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let user_data = base.map(|base| base.data_dir().to_owned());
        Self {
            working,
            program: env::current_exe().ok().and_then(|program| program.parent().map(Path::to_owned)),
            config,
            data,
            wad_folders: single.into_iter().chain(listed_in("DOOMWADPATH")).collect(),
            data_folders: user_data.into_iter().chain(system::data_folders()).collect(),
            steam_roots: system::steam_roots(home.as_deref()),
            gog_games: system::gog_games(home.as_deref()),
            home,
        }
    }
}

fn listed_in(variable: &str) -> Vec<PathBuf> {
    let list = env::var_os(variable).unwrap_or_default();
    env::split_paths(&list).filter(|folder| !folder.as_os_str().is_empty()).collect()
}

#[cfg(not(windows))]
mod system {
    use super::{Path, PathBuf, listed_in};
    use crate::folder;

    const DATA_FOLDERS: [&str; 2] = ["/usr/local/share", "/usr/share"];
    const HOMEBREW_DATA: &str = "/opt/homebrew/share";
    /// Under the home folder: Steam itself, then its Flatpak and its Snap.
    const LINUX_STEAM_ROOTS: [&str; 5] = [
        ".steam/root",
        ".steam/steam",
        ".local/share/Steam",
        ".var/app/com.valvesoftware.Steam/.local/share/Steam",
        "snap/steam/common/.local/share/Steam",
    ];
    const MACOS_STEAM_ROOTS: [&str; 1] = ["Library/Application Support/Steam"];
    /// Where GOG's installers and the Heroic launcher put games, under the home folder.
    const GOG_LIBRARIES: [&str; 2] = ["GOG Games", "Games/Heroic"];

    pub(super) fn data_folders() -> Vec<PathBuf> {
        let mut folders = listed_in("XDG_DATA_DIRS");
        if folders.is_empty() {
            folders.extend(DATA_FOLDERS.map(PathBuf::from));
            folders.extend(cfg!(target_os = "macos").then(|| HOMEBREW_DATA.into()));
        }
        folders
    }

    pub(super) fn steam_roots(home: Option<&Path>) -> Vec<PathBuf> {
        let roots: &[&str] = if cfg!(target_os = "macos") { &MACOS_STEAM_ROOTS } else { &LINUX_STEAM_ROOTS };
        roots.iter().filter_map(|root| Some(home?.join(root))).collect()
    }

    pub(super) fn gog_games(home: Option<&Path>) -> Vec<PathBuf> {
        let libraries = GOG_LIBRARIES.iter().filter_map(|library| Some(home?.join(library)));
        let games = libraries.flat_map(|library| folder::list(&library));
        games.filter(|game| folder::lower_name(game).contains("doom")).collect()
    }
}

#[cfg(windows)]
mod system {
    use winreg::{
        RegKey,
        enums::{HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE},
    };

    use super::{Path, PathBuf};

    /// The Ultimate Doom, Doom II, Final Doom and Doom 3: BFG Edition; then DOOM + DOOM II, and its two forerunners.
    const GOG_IDS: [&str; 7] =
        ["1435827232", "1435848814", "1435848742", "1135892318", "1413291984", "2015545325", "1426071866"];

    pub(super) fn data_folders() -> Vec<PathBuf> {
        Vec::new()
    }

    pub(super) fn steam_roots(_home: Option<&Path>) -> Vec<PathBuf> {
        ["SteamPath", "InstallPath"].iter().flat_map(|value| registered(r"Valve\Steam", value)).collect()
    }

    pub(super) fn gog_games(_home: Option<&Path>) -> Vec<PathBuf> {
        GOG_IDS.iter().flat_map(|id| registered(&format!(r"GOG.com\Games\{id}"), "PATH")).collect()
    }

    /// The folders in a registry value, wherever a 32-bit or a 64-bit installer put it.
    fn registered(key: &str, value: &str) -> Vec<PathBuf> {
        let places = [
            (HKEY_CURRENT_USER, "Software"),
            (HKEY_LOCAL_MACHINE, "Software"),
            (HKEY_LOCAL_MACHINE, r"Software\Wow6432Node"),
        ];
        let read = |(hive, software)| {
            let key = RegKey::predef(hive).open_subkey(format!(r"{software}\{key}")).ok()?;
            key.get_value::<String, _>(value).ok()
        };
        places.into_iter().filter_map(read).map(PathBuf::from).collect()
    }
}
