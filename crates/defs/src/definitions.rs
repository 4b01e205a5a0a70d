//! All of the game's definitions in one value.

use std::{array, borrow::Cow, collections::BTreeMap};

use smelt_wad::LumpName;

use crate::{
    Ammo, AmmoInfo, Cheats, Id24, Misc, MusicId, Pars, SoundId, SoundInfo, SpriteId, State, StateId, Strings,
    Table, ThingInfo, ThingType, Weapon, WeaponInfo, built_in,
};

/// DEHEXTRA's spare sprites `SP00` to `SP99` follow the built-in ones, and its sounds `fre000` to `fre199` start here.
const FIRST_SPARE_SOUND: u32 = 500;
const SPARE_SOUNDS: u32 = 200;
const SPARE_SPRITES: u32 = 100;

/// Everything that DeHackEd can change. The default is the unpatched game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definitions {
    /// The states of things and weapons.
    pub states: Table<StateId, State>,
    /// The types of thing.
    pub things: Table<ThingType, ThingInfo>,
    /// The weapons, indexed by [`Weapon`].
    pub weapons: [WeaponInfo; Weapon::COUNT],
    /// The kinds of ammunition, indexed by [`Ammo`].
    pub ammo: [AmmoInfo; Ammo::COUNT],
    /// The four upper-case letters with which each sprite's lumps start; empty for one that nothing has defined.
    pub sprites: Table<SpriteId, Cow<'static, str>>,
    /// The sound effects.
    pub sounds: Table<SoundId, SoundInfo>,
    /// Single numbers.
    pub misc: Misc,
    /// Messages, map names and story texts.
    pub strings: Strings,
    /// The cheat codes.
    pub cheats: Cheats,
    /// The par times.
    pub pars: Pars,
    /// What ID24 adds to all of that.
    pub id24: Id24,
    /// Each song's lump, less its `D_`.
    pub(crate) music: Table<MusicId, Cow<'static, str>>,
    /// Lump names that text replacements changed.
    pub(crate) renamed: BTreeMap<LumpName, LumpName>,
    /// The types that patches added, by their numbers there.
    pub(crate) added_things: BTreeMap<i32, ThingType>,
}

impl Definitions {
    /// The type that maps place by this number. Where several share it, the last one counts.
    #[doc(alias = "P_FindDoomedNum")]
    pub fn thing_placed_by(&self, editor_number: i32) -> Option<ThingType> {
        self.things.entries().rfind(|(_, thing)| thing.editor_number == editor_number).map(|(id, _)| id)
    }

    /// The type that dsda-doom finds for editor number 0: the last blank one of a table that it doubles
    /// until the patches' types fit, and four of its own.
    pub fn last_blank_thing(&self) -> ThingType {
        let built_in = built_in::THINGS.len();
        let size = built_in * (self.things.len() + 4).div_ceil(built_in).next_power_of_two();
        ThingType(size as u32 - 1)
    }

    /// The name of a song's lump.
    pub fn music_lump(&self, music: MusicId) -> String {
        format!("D_{}", self.music[music].to_ascii_uppercase())
    }

    /// What patches call a name that is built into the game, such as `NUKAGE1`, `SW1BRCOM` or `SKY1`.
    pub fn renamed(&self, name: impl Into<LumpName>) -> LumpName {
        let name = name.into();
        self.renamed.get(&name).copied().unwrap_or(name)
    }

    /// The type that patches call `Thing number`.
    pub(crate) fn thing_numbered(&self, number: i32) -> Option<ThingType> {
        let built_in = ThingType::from_number(number).filter(|thing| thing.index() < built_in::THINGS.len());
        built_in.or_else(|| self.added_things.get(&number).copied())
    }
}

impl Default for Definitions {
    fn default() -> Self {
        let borrowed = |names: &'static [&str]| names.iter().map(|&name| Cow::Borrowed(name));
        let spare_sprites = (0..SPARE_SPRITES).map(|number| format!("SP{number:02}").into());

        let sounds =
            built_in::SOUNDS.iter().map(|&(name, priority)| SoundInfo { name: name.into(), priority });
        let mut sounds = Table::new(sounds, SoundInfo::BLANK);
        for number in 0..SPARE_SOUNDS {
            sounds.edit(SoundId(FIRST_SPARE_SOUND + number)).name = format!("fre{number:03}").into();
        }

        Self {
            states: Table::new(built_in::STATES.iter().copied(), State::BLANK),
            things: Table::new(built_in::THINGS.iter().cloned(), ThingInfo::BLANK),
            weapons: array::from_fn(|weapon| built_in::WEAPONS[weapon]),
            ammo: array::from_fn(|ammo| built_in::AMMO[ammo]),
            sprites: Table::new(borrowed(built_in::SPRITES).chain(spare_sprites), "".into()),
            sounds,
            misc: Misc::default(),
            strings: Strings::default(),
            cheats: Cheats::default(),
            pars: Pars::default(),
            id24: Id24::default(),
            music: Table::new(borrowed(built_in::MUSIC), "".into()),
            renamed: BTreeMap::new(),
            added_things: BTreeMap::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Action, GameMode, MapId};

    #[test]
    fn the_tables_keep_dehackeds_numbers() {
        let game = Definitions::default();
        assert_eq!([game.states.len(), game.things.len()], [1085, 146]);
        assert_eq!([ThingType::PUSHER, ThingType::MUSIC_CHANGER], [ThingType(137), ThingType(144)]);
        assert_eq!([SpriteId::INVISIBLE.0, SoundId::DOG_SIGHT.0, StateId::INVISIBLE.0], [138, 109, 967]);
    }

    #[test]
    fn a_sequence_becomes_one_state_for_each_letter() {
        let game = Definitions::default();
        let [first, second] = [0, 1].map(|count| game.states[StateId::IMP_SPAWN.plus(count)]);
        assert_eq!((first.frame, first.tics, first.action), (0, 10, Some(Action::Look)));
        assert_eq!((second.frame, first.next, second.next), (1, StateId(443), StateId::IMP_SPAWN));
    }

    #[test]
    fn only_the_demon_runs_attacks_and_flinches_faster() {
        let game = Definitions::default();
        let fast = game.states.entries().filter(|(_, state)| state.skill5_fast).map(|(id, _)| id.0);
        assert!(fast.eq(StateId::DEMON_SEE.0..StateId::DEMON_DEATH.0));
    }

    #[test]
    fn each_map_has_its_song() {
        let game = Definitions::default();
        let song = |episode, map, mode| game.music_lump(MusicId::of_map(MapId::new(episode, map), mode));
        assert_eq!(song(2, 3, GameMode::Registered), "D_E2M3");
        assert_eq!(song(4, 9, GameMode::Retail), "D_E1M9");
        assert_eq!(song(1, 32, GameMode::Commercial), "D_ULTIMA");
    }
}
