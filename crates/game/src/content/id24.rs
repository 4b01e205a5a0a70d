//! ID24's lumps that bear on the game as a whole: GAMECONF, DEMOLOOP, and the screens that UMAPINFO names.

use std::collections::{BTreeMap, HashMap};

use smelt_defs::{Edition, Ending, GameMode, MapEntry, MapId, MapInfo};
use smelt_id24::finale::Finale;
use smelt_id24::interlevel::Interlevel;
use smelt_id24::{DemoLoop, GameConf, JsonLump, Mode, Translation};
use smelt_wad::{LumpName, Resources};

use super::Content;
use crate::Setup;

/// The JSON lumps of the title loop, the intermissions and the endings.
pub(super) struct Screens {
    demo_loop: Option<DemoLoop>,
    interlevels: HashMap<LumpName, Option<Interlevel>>,
    /// Each map's interlevel lumps on leaving it and on entering it.
    backgrounds: BTreeMap<MapId, [Option<LumpName>; 2]>,
    endings: BTreeMap<MapId, DefinedEnding>,
}

/// A map's `endfinale`.
pub(crate) struct DefinedEnding {
    pub(crate) finale: Finale,
    /// The map's UMAPINFO entry, changed to end with the finale's picture.
    pub(crate) entry: MapEntry,
}

impl Screens {
    /// A lump that is missing or faulty gets a warning, and the map has the screen that it would have had without it.
    pub(super) fn load(resources: &Resources, map_info: &MapInfo) -> Self {
        let (mut interlevels, mut backgrounds, mut endings) =
            (HashMap::new(), BTreeMap::new(), BTreeMap::new());
        for (map, screens) in map_info.screens() {
            for name in [screens.exit, screens.enter].into_iter().flatten() {
                interlevels.entry(name).or_insert_with(|| load_named(resources, name));
            }
            backgrounds.insert(map, [screens.exit, screens.enter]);
            let finale = screens.finale.and_then(|name| load_named::<Finale>(resources, name));
            if let Some((finale, entry)) = finale.zip(map_info.map(map)) {
                let ending = Some(Ending::Picture(finale.background));
                let entry = MapEntry { ending, next: screens.next, ..entry.clone() };
                endings.insert(map, DefinedEnding { finale, entry });
            }
        }
        Self { demo_loop: DemoLoop::load(resources, "DEMOLOOP"), interlevels, backgrounds, endings }
    }
}

fn load_named<T: JsonLump>(resources: &Resources, name: LumpName) -> Option<T> {
    if !resources.contains(name) {
        log::warn!("UMAPINFO names the {} {name}, which no file has", T::TYPE);
    }
    T::load(resources, name)
}

impl Content {
    /// What the files' GAMECONF lumps say.
    pub fn game_conf(&self) -> &GameConf {
        &self.game_conf
    }

    pub(crate) fn demo_loop(&self) -> Option<&DemoLoop> {
        self.screens.demo_loop.as_ref()
    }

    /// The intermission's background on leaving a map, or on entering it.
    pub(crate) fn interlevel(&self, map: MapId, is_entering: bool) -> Option<&Interlevel> {
        let name = self.screens.backgrounds.get(&map)?[usize::from(is_entering)]?;
        self.screens.interlevels.get(&name)?.as_ref()
    }

    pub(crate) fn defined_ending(&self, map: MapId) -> Option<&DefinedEnding> {
        self.screens.endings.get(&map)
    }

    /// The same, unless it would change the course of a demo that other ports must be able to play.
    pub(crate) fn finale_in_force(&self, map: MapId, setup: &Setup) -> Option<&DefinedEnding> {
        let ends_anyway = self.entry(map).is_some_and(MapEntry::ends_game);
        self.defined_ending(map)
            .filter(|ending| setup.may_follow_id24() || (ends_anyway && !ending.finale.leads_on))
    }
}

/// The IWAD's edition, or a fuller one if GAMECONF asks for its mode.
pub(super) fn edition_in_mode(edition: Edition, conf: &GameConf) -> Edition {
    let (mode, fuller) = match conf.mode {
        Some(Mode::Commercial) => (GameMode::Commercial, Edition::Doom2),
        Some(Mode::Retail) => (GameMode::Retail, Edition::Ultimate),
        _ => return edition,
    };
    if mode > edition.mode() { fuller } else { edition }
}

/// The files, with GAMECONF's `wadtranslation` applied to the IWAD and to the WADs that it lists.
pub(super) fn translated(resources: Resources, conf: &GameConf) -> Resources {
    let Some(translation) = conf.wad_translation.and_then(|name| Translation::named(&resources, name)) else {
        return resources;
    };
    let archives = resources.archives().iter().cloned().enumerate().map(|(place, archive)| {
        let is_listed =
            conf.pwads.iter().any(|name| name.as_str().eq_ignore_ascii_case(archive.package_name()));
        if place == 0 || is_listed { archive.translated(translation.table) } else { archive }
    });
    Resources::new(archives.collect())
}
