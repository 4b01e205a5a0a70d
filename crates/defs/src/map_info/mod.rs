//! UMAPINFO, in which a WAD names its maps and says what follows each.

mod parser;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::BTreeMap;

use smelt_wad::{LumpName, Resources};

use crate::{Definitions, GameMode, MapId, ParseError, ThingType, problem::described};

/// What the loaded UMAPINFO lumps say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MapInfo {
    maps: BTreeMap<MapId, MapEntry>,
    screens: BTreeMap<MapId, MapScreens>,
    /// The episodes that they add to the menu, in order.
    pub episodes: Vec<Episode>,
    /// Whether those take the place of the game's own episodes.
    pub clears_episodes: bool,
    /// A map that ends the game as E1M8 does, unless its entry says what follows it.
    last_map: Option<MapId>,
}

impl MapInfo {
    /// Reads every UMAPINFO lump, in load order.
    ///
    /// # Errors
    /// As for [`Self::read`].
    pub fn load(
        resources: &Resources,
        mode: GameMode,
        definitions: &Definitions,
    ) -> Result<Self, ParseError> {
        Self::load_with_last_map(resources, mode, definitions, None)
    }

    /// Like [`Self::load`], for a game that ends after another map than its IWAD would, as Chex Quest does.
    ///
    /// # Errors
    /// As for [`Self::read`].
    pub fn load_with_last_map(
        resources: &Resources,
        mode: GameMode,
        definitions: &Definitions,
        last_map: Option<MapId>,
    ) -> Result<Self, ParseError> {
        let mut info = Self { last_map, ..Self::default() };
        for lump in resources.lumps_named("UMAPINFO") {
            info.read(&described(lump), &lump.bytes(), mode, definitions)?;
        }
        Ok(info)
    }

    /// Adds a lump, which messages call `file`. Its entry for a map replaces an earlier one whole. Entries for the
    /// other game's kind of map name are skipped.
    ///
    /// # Errors
    /// The lump's syntax is broken, or a key has the wrong kind of value.
    pub fn read(
        &mut self,
        file: &str,
        bytes: &[u8],
        mode: GameMode,
        definitions: &Definitions,
    ) -> Result<(), ParseError> {
        parser::read(self, file, bytes, mode, definitions)
    }

    /// A map's entry, if it has one.
    pub fn map(&self, map: MapId) -> Option<&MapEntry> {
        self.maps.get(&map)
    }

    /// The boss actions of all maps.
    pub fn boss_actions(&self) -> impl Iterator<Item = &BossAction> {
        self.maps.values().filter_map(|entry| entry.boss_actions.as_ref()).flatten()
    }

    /// Each map whose entry has any of ID24's keys, with those.
    pub fn screens(&self) -> impl Iterator<Item = (MapId, MapScreens)> {
        self.screens.iter().map(|(&map, &screens)| (map, screens))
    }
}

/// The JSON lumps that ID24 lets an entry name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapScreens {
    /// `exitanim`: the intermission's background on leaving the map.
    pub exit: Option<LumpName>,
    /// `enteranim`: the same on entering it.
    pub enter: Option<LumpName>,
    /// `endfinale`: the ending that follows it.
    pub finale: Option<LumpName>,
    /// The entry's `next`, which such an ending can lead on to even if the entry has another for other ports.
    pub next: Option<MapId>,
}

/// An entry of the episode menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Episode {
    /// Its first map.
    pub map: MapId,
    /// Its picture in the menu.
    pub picture: LumpName,
    /// Its name, for when a picture is missing.
    pub name: String,
    /// The key that picks it, in lower case.
    pub key: Option<char>,
}

/// A text that an entry can set, remove with `clear`, or leave as it is in the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Clearable {
    /// The entry does not mention it.
    #[default]
    Default,
    /// There is to be none.
    Cleared,
    /// The text to use.
    Set(String),
}

/// How the game ends after a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It does not, even where the original would: `endgame = false`.
    None,
    /// As the original ends this episode: `endgame = true`.
    Usual,
    /// With a picture.
    Picture(LumpName),
    /// With the scrolling picture of Doom's third episode.
    Bunny,
    /// With Doom II's cast call.
    Cast,
}

/// A line type that is triggered when the last thing of a type dies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BossAction {
    /// The type of thing.
    pub thing: ThingType,
    /// The line type.
    pub special: u16,
    /// The tag that it acts on.
    pub tag: i16,
}

/// What UMAPINFO says of one map. What it leaves out stays as it is in the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MapEntry {
    /// `levelname`
    pub name: Option<String>,
    /// `label`: what stands before the name on the automap, by default the map's lump.
    pub label: Clearable,
    /// `author`
    pub author: Option<String>,
    /// `levelpic`: the name as a picture, for the intermission.
    pub name_picture: Option<LumpName>,
    /// `next`. An entry with neither this nor an ending leads to the next number; one that ends the game has none.
    pub next: Option<MapId>,
    /// `nextsecret`. Without it, a secret exit leads to `next`.
    pub next_secret: Option<MapId>,
    /// `skytexture`
    pub sky: Option<LumpName>,
    /// `music`
    pub music: Option<LumpName>,
    /// `exitpic`: the intermission's background on leaving the map.
    pub exit_picture: Option<LumpName>,
    /// `enterpic`: the intermission's background on entering it.
    pub enter_picture: Option<LumpName>,
    /// `partime`
    pub par_seconds: Option<i32>,
    /// `endgame`, `endpic`, `endbunny` or `endcast`, or the original's ending for a last map that names no `next`.
    pub ending: Option<Ending>,
    /// `nointermission`, which counts only on a map that ends the game.
    pub skips_intermission: bool,
    /// `intertext`
    pub story: Clearable,
    /// `intertextsecret`
    pub secret_story: Clearable,
    /// `interbackdrop`: a flat or a picture.
    pub story_background: Option<LumpName>,
    /// `intermusic`
    pub story_music: Option<LumpName>,
    /// `bossaction`. Any list, even an empty one, replaces the game's own for this map.
    pub boss_actions: Option<Vec<BossAction>>,
}

impl MapEntry {
    /// Whether the game ends after this map.
    pub fn ends_game(&self) -> bool {
        self.ending.is_some_and(|ending| ending != Ending::None)
    }

    /// Works out what follows the map where the entry does not say.
    fn settle_exit(&mut self, map: MapId, mode: GameMode, last_map: Option<MapId>) {
        if self.ends_game() {
            self.next = None;
        } else if self.next.is_none() && self.ending.is_none() {
            let picture = |name: &str| Some(Ending::Picture(name.into()));
            self.ending = match map.lump(mode).as_str() {
                "E1M8" => picture(if mode == GameMode::Retail { "CREDIT" } else { "HELP2" }),
                "E2M8" => picture("VICTORY2"),
                "E3M8" => Some(Ending::Bunny),
                "E4M8" => picture("ENDPIC"),
                "MAP30" => Some(Ending::Cast),
                _ if last_map == Some(map) => picture("CREDIT"),
                _ => None,
            };
            self.next = self.ending.is_none().then(|| MapId::new(map.episode, map.map.saturating_add(1)));
        }
    }
}
