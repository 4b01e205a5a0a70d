//! The loaded files, and everything that is worked out from them once for all games.

mod campaign;
mod files;
mod id24;
mod maps;
mod needs;
mod options;
mod patched;

use std::sync::{Arc, OnceLock};

use smelt_defs::{AmbientSounds, Definitions, Edition, GameMode, MapInfo, MusicChanges, MusicId};
use smelt_id24::GameConf;
use smelt_sim::Assets;
use smelt_wad::{LumpName, Palettes, Resources};

pub(crate) use self::campaign::Campaign;
pub use self::files::FileSum;
pub(crate) use self::files::file_name;
use self::id24::Screens;
pub use self::maps::Episode;
pub use self::needs::{ComplevelChoice, Needs};
pub use self::patched::Patched;
use crate::GameError;

/// A DeHackEd patch in a file of its own.
#[derive(Clone, Debug)]
pub struct Patch {
    /// The file's name, for messages and footers.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// What to load besides the WADs, and what in them to leave out.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// Applied in order, after the WADs' DEHACKED lumps.
    pub patches: Vec<Patch>,
    /// `-nodeh`.
    pub skip_dehacked_lumps: bool,
    /// `-nomapinfo`.
    pub skip_map_info: bool,
    /// The bytes of `DOOM.EXE` or `DOOM2.EXE`, which hold the story texts.
    pub executable: Option<Vec<u8>>,
}

/// The files that a game is played from.
pub struct Content {
    edition: Edition,
    campaign: Campaign,
    assets: Arc<Assets>,
    palettes: Palettes,
    map_info: MapInfo,
    music_changes: MusicChanges,
    ambient_sounds: AmbientSounds,
    game_conf: GameConf,
    screens: Screens,
    /// Finding this out reads every map, and each restart of a recording asks.
    plays_by_id24: OnceLock<bool>,
    patches: Vec<FileSum>,
}

impl Content {
    /// Reads what the files define. The first of the `resources` is the IWAD.
    pub fn load(resources: Resources, options: LoadOptions) -> Result<Self, GameError> {
        let iwad = resources.archives().first();
        let edition =
            Edition::detect(|name| iwad.is_some_and(|iwad| iwad.lump_names().any(|lump| lump == name)))
                .ok_or_else(|| {
                    GameError::UnknownGame(iwad.map(|iwad| file_name(iwad.name())).unwrap_or_default())
                })?;
        GameConf::faults(&resources).for_each(|fault| log::warn!("{fault}"));
        let game_conf = GameConf::of(&resources);
        if let Some(warning) = options::unsupported(&game_conf) {
            log::warn!("{warning}");
        }
        let (edition, resources) =
            (id24::edition_in_mode(edition, &game_conf), id24::translated(resources, &game_conf));
        let Patched { definitions, map_info } = Patched::load(&resources, edition, &options)?;
        let music_changes = resources.lump("MUSINFO").map(|lump| MusicChanges::parse(&lump.bytes()));
        let patches =
            options.patches.iter().map(|patch| FileSum::new(&patch.name, crc32fast::hash(&patch.bytes)));
        Ok(Self {
            campaign: Campaign::of(&resources, edition),
            ambient_sounds: AmbientSounds::load(&resources),
            screens: Screens::load(&resources, &map_info),
            game_conf,
            plays_by_id24: OnceLock::new(),
            palettes: Palettes::load(&resources)?,
            assets: Arc::new(Assets::new(Arc::new(resources), Arc::new(definitions), edition.mode())?),
            edition,
            map_info,
            music_changes: music_changes.unwrap_or_default(),
            patches: patches.collect(),
        })
    }

    /// The WADs.
    pub fn resources(&self) -> &Resources {
        &self.assets.resources
    }

    /// The definitions, with every patch applied.
    pub fn definitions(&self) -> &Definitions {
        &self.assets.definitions
    }

    /// What all levels share.
    pub fn assets(&self) -> &Arc<Assets> {
        &self.assets
    }

    /// The colours of PLAYPAL.
    pub fn palettes(&self) -> &Palettes {
        &self.palettes
    }

    /// What SNDINFO says.
    pub fn ambient_sounds(&self) -> &AmbientSounds {
        &self.ambient_sounds
    }

    /// Which game the IWAD holds.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// Whether the IWAD is Chex Quest's, in which a hurt player sees green slime in place of red.
    pub fn is_chex_quest(&self) -> bool {
        self.campaign == Campaign::ChexQuest
    }

    pub(crate) fn campaign(&self) -> Campaign {
        self.campaign
    }

    /// Whether maps are numbered within episodes, as in Doom.
    pub fn has_episodes(&self) -> bool {
        self.edition.mode() != GameMode::Commercial
    }

    pub(crate) fn song(&self, music: MusicId) -> LumpName {
        self.definitions().music_lump(music).into()
    }

    /// The WADs and then the patches. The first call reads every WAD whole.
    pub fn files(&self) -> Vec<FileSum> {
        let wads = self.resources().archives().iter().map(|wad| FileSum::new(wad.name(), wad.checksum()));
        wads.chain(self.patches.iter().cloned()).collect()
    }

    /// Their names alone, which is quicker.
    pub fn file_names(&self) -> impl Iterator<Item = String> {
        let wads = self.resources().archives().iter().map(|wad| file_name(wad.name()));
        wads.chain(self.patches.iter().map(|patch| patch.name.clone()))
    }
}
