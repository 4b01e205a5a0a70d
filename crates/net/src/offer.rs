//! The game that a lobby's controller proposes, and whether a player has the files for it.

use serde::{Deserialize, Serialize};
use smelt_defs::{Edition, Engine, MapId};
use smelt_game::{Content, Setup};
use smelt_sim::{Complevel, Multiplayer, Skill};

use crate::packet::{GameKind, Settings, Sums, plain_text};
use crate::transfer::SaveSum;

const MOST_FILES: usize = 48;
const LONGEST_FILE_NAME: usize = 64;
const MODES: [Multiplayer; 3] = [Multiplayer::Coop, Multiplayer::Deathmatch, Multiplayer::AltDeathmatch];

/// A game to be played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    /// How it begins. Who plays is settled when it does.
    pub setup: Setup,
    /// After how long a deathmatch's level ends, or 0.
    pub minutes: u32,
    files: Vec<OfferedFile>,
    pub(crate) save: Option<SaveSum>,
    /// Whether the rules are the ones that Chocolate Doom would play these files by.
    has_dooms_rules: bool,
}

/// A WAD or a patch that a game needs. The names are the host's words, and may be anything.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct OfferedFile {
    name: String,
    /// The zip that the host has it in, or else its own name.
    package: String,
    checksum: u32,
}

impl OfferedFile {
    fn all_of(content: &Content) -> Vec<Self> {
        let mut packages = content.resources().archives().iter().map(|archive| archive.package_name());
        let offered = |file: smelt_game::FileSum| {
            let [name, package] = [&file.name, packages.next().unwrap_or(&file.name)]
                .map(|name| plain_text(name, LONGEST_FILE_NAME));
            Self { name, package, checksum: file.checksum }
        };
        content.files().into_iter().take(MOST_FILES).map(offered).collect()
    }
}

impl Offer {
    /// A new game on the loaded files.
    pub fn new(content: &Content, setup: Setup, minutes: u32) -> Self {
        let plain = Self::dooms(content, Self::settings_of(&setup, minutes));
        let has_dooms_rules = plain.is_some_and(|plain| Setup { seed: setup.seed, ..plain } == setup);
        Self { setup, minutes, files: OfferedFile::all_of(content), save: None, has_dooms_rules }
    }

    /// Whether it goes on from a save, whose players are those of `setup`.
    pub fn is_of_save(&self) -> bool {
        self.save.is_some()
    }

    /// Whether a player whose engine is not Smelt can take part.
    pub fn suits_other_engines(&self) -> bool {
        self.has_dooms_rules && self.save.is_none()
    }

    /// The files to load, from the IWAD on, each with the checksums of the WADs and patches that it must give.
    /// `None` if one of the names is a path, which a peer may not choose.
    pub fn packages(&self) -> Option<Vec<(&str, Vec<u32>)>> {
        let mut packages: Vec<(&str, Vec<u32>)> = Vec::new();
        for OfferedFile { package, checksum, .. } in self.files.iter().take(MOST_FILES) {
            match packages.iter_mut().find(|(name, _)| name == package) {
                Some((_, checksums)) => checksums.push(*checksum),
                None => packages.push((package, vec![*checksum])),
            }
        }
        let is_odd = |character: char| character.is_control() || "/\\:".contains(character);
        let is_plain = |name: &str| !name.contains(is_odd) && !name.trim_matches('.').is_empty();
        packages.iter().all(|(name, _)| is_plain(name)).then_some(packages)
    }

    /// The first way in which the loaded files are not the game's, in words.
    pub fn difference(&self, content: &Content) -> Option<String> {
        let loaded = OfferedFile::all_of(content);
        let lacks = |files: &[OfferedFile], file: &OfferedFile| {
            files.iter().all(|other| other.checksum != file.checksum)
        };
        if let Some(file) = self.files.iter().find(|file| lacks(&loaded, file)) {
            let name = plain_text(&file.name, LONGEST_FILE_NAME);
            let has_namesake = loaded.iter().any(|own| own.name.eq_ignore_ascii_case(&file.name));
            let fault = if has_namesake { "and yours is another version" } else { "which is not loaded" };
            return Some(format!("the host plays {name} (checksum {:08x}), {fault}", file.checksum));
        }
        if let Some(file) = loaded.iter().find(|file| lacks(&self.files, file)) {
            return Some(format!("the host plays without {}", file.name));
        }
        let is_same_order =
            self.files.iter().map(|file| file.checksum).eq(loaded.iter().map(|file| file.checksum));
        (!is_same_order).then(|| "the host loads the files in another order".to_owned())
    }

    pub(crate) fn settings(&self) -> Settings {
        Self::settings_of(&self.setup, self.minutes)
    }

    /// The game that Chocolate Doom's settings mean, unless they make no sense.
    pub(crate) fn dooms(content: &Content, settings: Settings) -> Option<Setup> {
        let episode = if content.has_episodes() { settings.episode } else { 1 };
        let (skill, complevel) =
            (*Skill::ALL.get(usize::from(settings.skill))?, Complevel::of(Engine::Doom, content.edition()));
        Some(Setup {
            multiplayer: *MODES.get(usize::from(settings.deathmatch))?,
            no_monsters: settings.no_monsters,
            fast: settings.fast,
            respawn: settings.respawn,
            ..Setup::new(content, MapId::new(episode, settings.map), skill, complevel)
        })
    }

    fn settings_of(setup: &Setup, minutes: u32) -> Settings {
        Settings {
            tics_per_command: 1,
            deathmatch: MODES.iter().position(|&mode| mode == setup.multiplayer).unwrap_or(0) as u8,
            no_monsters: setup.no_monsters,
            fast: setup.fast,
            respawn: setup.respawn,
            episode: setup.map.episode,
            map: setup.map.map,
            skill: setup.skill as u8,
            minutes,
            players: 1,
            ..Settings::default()
        }
    }
}

impl GameKind {
    pub(crate) fn of(content: &Content) -> Self {
        let [mode, mission] = match content.edition() {
            _ if content.is_chex_quest() => [3, 4],
            Edition::Shareware => [0, 0],
            Edition::Registered => [1, 0],
            Edition::Ultimate | Edition::Freedoom1 => [3, 0],
            Edition::Doom2 | Edition::Freedoom2 | Edition::FreeDm => [2, 1],
            Edition::Tnt => [2, 2],
            Edition::Plutonia => [2, 3],
        };
        Self { mode, mission }
    }

    pub(crate) fn name(self) -> &'static str {
        match [self.mode, self.mission] {
            [0, 0] => "shareware Doom",
            [1, 0] => "Doom",
            [3, 0] => "The Ultimate Doom",
            [2, 1] => "Doom II",
            [2, 2] => "TNT: Evilution",
            [2, 3] => "The Plutonia Experiment",
            [3, 4] => "Chex Quest",
            _ => "another game",
        }
    }
}

impl Sums {
    /// The patches' is left at zero, since it is a hash of Chocolate Doom's own tables.
    pub(crate) fn of(content: &Content) -> Self {
        let mut wads = sha1_smol::Sha1::new();
        for (archive, number) in content.resources().archives().iter().zip(0u32..) {
            for (name, offset, length) in archive.directory() {
                wads.update(format!("{name}\0").as_bytes());
                wads.update([number, offset, length].map(u32::to_be_bytes).as_flattened());
            }
        }
        Self {
            wads: wads.digest().bytes(),
            is_freedoom: content.resources().contains("FREEDOOM"),
            ..Self::default()
        }
    }
}

/// What shows that a player knows a password, without giving it away.
pub(crate) fn proof(salt: u64, password: &str) -> crate::packet::Sha1 {
    sha1_smol::Sha1::from([&salt.to_be_bytes(), password.as_bytes()].concat()).digest().bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_cannot_name_a_path() {
        let content =
            Content::load(smelt_author::Wad::minimal().lump("MAP01", []).resources(), Default::default())
                .unwrap();
        let mut offer =
            Offer::new(&content, Setup::new(&content, MapId::FIRST, Skill::Medium, Complevel::BOOM), 0);
        assert_eq!(offer.packages().unwrap().len(), 1);
        for path in ["../a.wad", "/etc/a.wad", "mods\\a.wad", "C:a.wad", "..", "", "a\0.wad"] {
            offer.files[0].package = path.to_owned();
            assert_eq!(offer.packages(), None, "{path}");
        }
    }
}
