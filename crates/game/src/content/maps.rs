//! Each map's name, music, sky and boss actions: UMAPINFO's where it gives them, and otherwise the game's.

use std::collections::BTreeSet;
use std::sync::Arc;

use smelt_defs::{Clearable, Edition, GameMode, MapEntry, MapId, MusicId};
use smelt_sim::{BossAction, Compat, Fault, Level, Quirks, Rules};
use smelt_units::TextureId;
use smelt_wad::LumpName;

use super::Content;
use crate::{GameError, MapBanner, Setup};

const EPISODE_NAMES: [&str; 4] =
    ["Knee-Deep in the Dead", "The Shores of Hell", "Inferno", "Thy Flesh Consumed"];

/// A choice in the new game menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Episode {
    /// Its first map.
    pub map: MapId,
    /// The picture of its name.
    pub picture: LumpName,
    /// Its name, for when the picture is missing.
    pub name: String,
    /// The key that picks it, in lower case.
    pub key: Option<char>,
    /// Whether the files hold its first map. The shareware game lists two episodes that it lacks.
    pub playable: bool,
}

impl Content {
    /// The episodes to choose from. With none, a new game starts on [`Self::first_map`].
    pub fn episodes(&self) -> Vec<Episode> {
        let count = match self.edition.mode() {
            _ if self.map_info.clears_episodes || self.is_chex_quest() => 0,
            GameMode::Commercial => 0,
            GameMode::Shareware | GameMode::Registered => 3,
            GameMode::Retail => 4,
        };
        let built_in = (1..=count).zip(EPISODE_NAMES).map(|(number, name)| smelt_defs::Episode {
            map: MapId::new(number, 1),
            picture: self.definitions().renamed(format!("M_EPI{number}")),
            name: name.into(),
            key: name.to_lowercase().chars().next(),
        });
        let episode = |smelt_defs::Episode { map, picture, name, key }| Episode {
            map,
            picture,
            name,
            key,
            playable: self.has_map(map),
        };
        built_in.chain(self.map_info.episodes.iter().cloned()).map(episode).collect()
    }

    /// The map to start on if none is named: the first that a PWAD holds, or else the game's first.
    pub fn first_map(&self) -> MapId {
        let added = self.resources().maps().into_iter().filter(|marker| marker.id().file() > 0);
        MapId::first_among(added.map(|marker| marker.name()), self.edition.mode()).unwrap_or(MapId::FIRST)
    }

    /// Every map that the files hold, in order.
    pub fn maps(&self) -> Vec<MapId> {
        let markers = self.resources().maps().into_iter();
        let maps: BTreeSet<_> =
            markers.filter_map(|marker| self.map_named(&marker.name().to_string())).collect();
        maps.into_iter().collect()
    }

    /// The map with a lump name such as `E2M4` or `map07`, if this game's maps are named that way.
    pub fn map_named(&self, name: &str) -> Option<MapId> {
        MapId::of_lump(name, self.edition.mode())
    }

    /// The name of a map's lump.
    pub fn map_lump(&self, map: MapId) -> LumpName {
        map.lump(self.edition.mode()).into()
    }

    /// Whether the files hold a map.
    pub fn has_map(&self, map: MapId) -> bool {
        self.resources().contains(self.map_lump(map))
    }

    /// A map's title for the automap, such as "E1M1: Hangar".
    pub fn map_title(&self, map: MapId) -> String {
        let lump = self.map_lump(map);
        match self.entry(map).and_then(|entry| Some((&entry.label, entry.name.as_ref()?))) {
            Some((Clearable::Default, name)) => format!("{lump}: {name}"),
            Some((Clearable::Set(label), name)) => format!("{label}: {name}"),
            Some((Clearable::Cleared, name)) => name.clone(),
            None => self
                .definitions()
                .strings
                .map_name(self.in_campaign(map), self.edition_of_texts())
                .map_or_else(|| lump.to_string(), Into::into),
        }
    }

    /// A map's label, such as "MAP01", and its author, if UMAPINFO names one.
    pub fn map_label_and_author(&self, map: MapId) -> (String, Option<&str>) {
        let entry = self.entry(map);
        let label = match entry.map(|entry| &entry.label) {
            Some(Clearable::Set(label)) => label.clone(),
            Some(Clearable::Cleared) => String::new(),
            _ => self.map_lump(map).to_string(),
        };
        (label, entry.and_then(|entry| entry.author.as_deref()))
    }

    /// A map's name as UMAPINFO gives it, or else its whole title.
    pub fn map_name(&self, map: MapId) -> String {
        self.entry(map).and_then(|entry| entry.name.clone()).unwrap_or_else(|| self.map_title(map))
    }

    /// A map's sky.
    pub fn sky(&self, map: MapId) -> Option<TextureId> {
        let number = match map.map {
            _ if self.has_episodes() => map.episode,
            ..12 => 1,
            12..21 => 2,
            _ => 3,
        };
        let number = self.campaign.sky(map).unwrap_or(number);
        let usual = [number, 1].map(|number| self.definitions().renamed(format_args!("SKY{number}")));
        self.entry(map)
            .and_then(|entry| entry.sky)
            .into_iter()
            .chain(usual)
            .find_map(|name| self.assets.textures.id(name))
    }

    /// Chex Quest has one episode, and takes a map of any other to mean the same map of that one.
    pub(crate) fn in_campaign(&self, map: MapId) -> MapId {
        if self.is_chex_quest() { MapId { episode: 1, ..map } } else { map }
    }

    /// The edition whose map names and stories apply. Doom II's add-ons replace Doom II's, on any IWAD.
    pub(crate) fn edition_of_texts(&self) -> Edition {
        if self.campaign.patch().is_some() { Edition::Doom2 } else { self.edition }
    }

    pub(crate) fn entry(&self, map: MapId) -> Option<&MapEntry> {
        self.map_info.map(map)
    }

    pub(crate) fn map_song(&self, map: MapId, compat: &Compat) -> LumpName {
        let in_map_info = self.entry(map).and_then(|entry| entry.music);
        let song_zero =
            self.music_changes.song(self.map_lump(map), 0).filter(|_| compat.starts_with_song_zero);
        let named = in_map_info.into_iter().chain(song_zero).find(|&song| self.resources().contains(song));
        named.unwrap_or_else(|| self.song(MusicId::of_map(map, self.edition.mode())))
    }

    /// The song that a music changer in a map starts. Number 0 brings back the map's own.
    pub(crate) fn changer_song(&self, map: MapId, number: u8, compat: &Compat) -> Option<LumpName> {
        let listed = self.music_changes.song(self.map_lump(map), number.into());
        listed
            .filter(|&song| self.resources().contains(song))
            .or_else(|| (number == 0).then(|| self.map_song(map, compat)))
    }

    /// A map's name and picture for the intermission. `background` picks `exitpic` or `enterpic` from its UMAPINFO.
    pub(crate) fn banner(&self, map: MapId, background: fn(&MapEntry) -> Option<LumpName>) -> MapBanner {
        let entry = self.entry(map);
        let (episode, number) = (map.episode.wrapping_sub(1), map.map.wrapping_sub(1));
        let usual =
            if self.has_episodes() { format!("WILV{episode}{number}") } else { format!("CWILV{number:02}") };
        let name = entry.and_then(|entry| entry.name.as_ref());
        let picture = entry.and_then(|entry| entry.name_picture).or(name.is_none().then(|| usual.into()));
        MapBanner {
            map,
            picture: picture.filter(|&picture| self.resources().contains(picture)),
            name: self.map_name(map),
            background: entry.and_then(background).filter(|&picture| self.resources().contains(picture)),
        }
    }

    /// The map that the original starts when a demo's header names `map`, which may be out of range.
    pub(crate) fn nearest_map(&self, map: MapId, compat: &Compat) -> MapId {
        let map = MapId { episode: map.episode.max(1), ..map };
        if self.has_map(map) {
            return map;
        }
        let episodes = self.edition.mode().episodes().min(if compat.three_episodes { 3 } else { 4 });
        MapId::new(map.episode.min(episodes), map.map.clamp(1, if self.has_episodes() { 9 } else { u8::MAX }))
    }

    /// Loads a map for a game.
    pub(crate) fn level(&self, map: MapId, setup: &Setup, quirks: Quirks) -> Result<Arc<Level>, GameError> {
        let boss_actions = self.entry(map).and_then(|entry| entry.boss_actions.as_ref()).map(|actions| {
            let convert = |action: &smelt_defs::BossAction| BossAction {
                boss: action.thing,
                special: action.special,
                tag: action.tag,
            };
            actions.iter().map(convert).collect()
        });
        let boss_actions =
            boss_actions.or_else(|| self.campaign.in_force(setup.options.in_demo).boss_actions(map));
        let &Setup {
            complevel, options, skill, multiplayer, fast, respawn, no_monsters, coop_spawns, ..
        } = setup;
        let game_mode = self.edition.mode();
        let rules = Rules {
            complevel,
            options,
            game_mode,
            map,
            skill,
            multiplayer,
            fast,
            respawn,
            no_monsters,
            coop_spawns,
            boss_actions,
        };
        Ok(Arc::new(Level::load(Arc::clone(&self.assets), self.map_lump(map), rules, quirks)?))
    }

    /// An error that names a map and its file.
    pub(crate) fn fault(&self, map: MapId, cause: Fault) -> GameError {
        let map = self.map_lump(map);
        let file =
            self.resources().lump(map).map(|marker| marker.archive().name().into()).unwrap_or_default();
        GameError::Map { file, map, cause }
    }
}
