//! Spawning the things that a map lists.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::{Deserialize, Serialize};
use smelt_defs::{AMBIENT_THINGS, GameMode, ThingFlags, ThingType};
use smelt_id24::RESOURCE_THINGS;
use smelt_units::{Angle, Point};
use smelt_wad::{MapThing, ThingOptions};

use super::SpawnHeight;
use crate::{Multiplayer, PlayerId, Skill, ThingId, World, random::RandomClass};

const PLAYER_STARTS: RangeInclusive<i16> = 1..=4;
const DEATHMATCH_START: i16 = 11;
/// Starts for players five to eight, which other engines have.
const SPARE_STARTS: RangeInclusive<i16> = 4001..=4004;
/// These editor numbers all spawn a music changer, and the number chooses the song.
const MUSIC_CHANGERS: RangeInclusive<i16> = 14_100..=14_164;
const DOOM_2_MONSTERS: [i16; 10] = [64, 65, 66, 67, 68, 69, 71, 84, 88, 89];
const DOOM_OPTIONS: ThingOptions = ThingOptions::from_bits_retain(0x1f);

/// A thing's entry in the map, in whole units and degrees.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[doc(alias = "mapthing_t")]
pub(crate) struct SpawnPoint {
    pub(crate) x: i16,
    pub(crate) y: i16,
    pub(crate) angle: i16,
    pub(super) number: i16,
    pub(super) ambush: bool,
}

impl SpawnPoint {
    fn of(thing: &MapThing) -> Self {
        Self {
            x: thing.position.x.to_int() as i16,
            y: thing.position.y.to_int() as i16,
            angle: thing.angle,
            number: thing.kind,
            ambush: thing.options.contains(ThingOptions::AMBUSH),
        }
    }

    pub(crate) fn position(self) -> Point {
        Point::from_ints(self.x.into(), self.y.into())
    }

    /// The angle, rounded toward zero to a multiple of 45 degrees.
    pub(crate) fn facing(self) -> Angle {
        Angle::DEG_45 * (i32::from(self.angle) / 45)
    }

    pub(super) fn song(self) -> Option<u8> {
        MUSIC_CHANGERS.contains(&self.number).then(|| (self.number - MUSIC_CHANGERS.start()) as u8)
    }

    pub(super) fn editor_number(self) -> i32 {
        if self.song().is_some() { *MUSIC_CHANGERS.end() } else { self.number }.into()
    }
}

impl World {
    #[doc(alias = "P_LoadThings", alias = "P_SpawnMapThing")]
    pub(crate) fn place_things(&mut self) {
        let level = self.level.clone();
        let mut types = BTreeMap::new();
        let helpers = if level.rules.multiplayer.is_on() { 0 } else { self.compat.helpers };
        let mut helper_placed = [false; 4];

        for thing in &level.map.things {
            let (spot, options) = (SpawnPoint::of(thing), self.trusted_options(thing.options));
            let missing =
                level.rules.game_mode != GameMode::Commercial && DOOM_2_MONSTERS.contains(&thing.kind);
            if thing.kind == 0 || SPARE_STARTS.contains(&thing.kind) || missing {
                continue;
            }
            if thing.kind == DEATHMATCH_START {
                self.add_deathmatch_start(spot);
            } else if PLAYER_STARTS.contains(&thing.kind) {
                let player = PlayerId::ALL[thing.kind as usize - 1];
                let is_helper = (1..=usize::from(helpers)).contains(&player.index());
                if is_helper && !std::mem::replace(&mut helper_placed[player], true) {
                    self.place(
                        level.defs.misc.helper.unwrap_or(ThingType::DOG),
                        spot,
                        options | ThingOptions::FRIEND,
                    );
                } else {
                    self.add_player_start(player, spot);
                }
            } else if self.is_in_this_game(options) {
                let number = spot.editor_number();
                let exists = self.compat.id24 || !RESOURCE_THINGS.contains(&thing.kind);
                let kind = *types
                    .entry(number)
                    .or_insert_with(|| level.defs.thing_placed_by(number).filter(|_| exists));
                if let Some(kind) = kind.filter(|&kind| self.admits_type(kind)) {
                    self.place(kind, spot, options);
                }
            }
        }

        let is_ambient = |number: i32| AMBIENT_THINGS.contains(&(number as i16));
        for (number, _) in types.iter().filter(|&(&number, kind)| kind.is_none() && !is_ambient(number)) {
            log::warn!("{}: things of unknown type {number} are left out", level.map.name);
        }
    }

    /// The map's ambient sounds that belong in this game. They take no part in play.
    pub fn ambient_things(&self) -> impl Iterator<Item = &MapThing> {
        let things = self.level.map.things.iter().filter(|thing| AMBIENT_THINGS.contains(&thing.kind));
        things.filter(|thing| self.is_in_this_game(self.trusted_options(thing.options)))
    }

    /// A map thing's flags, without those that the rules ignore.
    fn trusted_options(&self, options: ThingOptions) -> ThingOptions {
        let distrusted = self.compat.reserved_thing_flag && options.contains(ThingOptions::RESERVED);
        if self.compat.extended_thing_flags && !distrusted { options } else { options & DOOM_OPTIONS }
    }

    fn is_in_this_game(&self, options: ThingOptions) -> bool {
        let rules = self.rules();
        let exclusion = match rules.multiplayer {
            Multiplayer::Off if !rules.coop_spawns => ThingOptions::NOT_SINGLE,
            Multiplayer::Off | Multiplayer::Coop => ThingOptions::NOT_COOP,
            Multiplayer::Deathmatch | Multiplayer::AltDeathmatch => ThingOptions::NOT_DEATHMATCH,
        };
        let skill = match rules.skill {
            Skill::Baby | Skill::Easy => ThingOptions::EASY,
            Skill::Medium => ThingOptions::MEDIUM,
            Skill::Hard | Skill::Nightmare => ThingOptions::HARD,
        };
        options.contains(skill) && !options.contains(exclusion)
    }

    fn admits_type(&self, kind: ThingType) -> bool {
        let (rules, flags) = (self.rules(), self.defs().things[kind].flags);
        let barred_item = rules.multiplayer.is_deathmatch() && flags.contains(ThingFlags::NOT_IN_DEATHMATCH);
        let is_monster = kind == ThingType::LOST_SOUL || flags.contains(ThingFlags::COUNT_KILL);
        !(barred_item || (rules.no_monsters && is_monster))
    }

    fn place(&mut self, kind: ThingType, spot: SpawnPoint, options: ThingOptions) {
        let id = self.spawn_at_spot(kind, spot);
        let tics = self.things[id].tics;
        if tics > 0 {
            self.things[id].tics = 1 + self.next_random(RandomClass::SpawnTics) % tics;
        }
        if self.compat.mbf_things && options.contains(ThingOptions::FRIEND) && !self.things[id].is_friend() {
            self.set_friendly(id, true);
            self.update_monster_list(id);
        }
        let thing = &mut self.things[id];
        if spot.ambush {
            thing.flags.insert(ThingFlags::AMBUSH);
        }
        self.totals.kills += i32::from(thing.has(ThingFlags::COUNT_KILL) && !thing.is_friend());
        self.totals.items += i32::from(thing.has(ThingFlags::COUNT_ITEM));
    }

    pub(super) fn spawn_at_spot(&mut self, kind: ThingType, spot: SpawnPoint) -> ThingId {
        let id = self.spawn(kind, spot.position(), SpawnHeight::Natural);
        self.things[id].spawn_point = spot;
        self.things[id].angle = spot.facing();
        id
    }
}
