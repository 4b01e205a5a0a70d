//! Sector types: Doom's numbers in the low five bits, and Boom's and MBF21's flags above them.

use serde::{Deserialize, Serialize};
use smelt_units::SectorId;

use super::lights::{FAST_STROBE, Pattern, SLOW_STROBE};
use crate::{Compat, Complevel, Event, Exit, Options, PlayerId, Power, World, random::RandomClass};

const DOOM_PART: i16 = 0x1f;
const DAMAGE_SHIFT: u32 = 5;
const DAMAGE: i16 = 3 << DAMAGE_SHIFT;
const SECRET: i16 = 1 << 7;
const FRICTION: i16 = 1 << 8;
const PUSH: i16 = 1 << 9;
/// Boom set these two aside for sound, and never used them.
const RESERVED: i16 = 3 << 10;
/// With this bit set, MBF21 reads the damage bits as one of four kinds of instant death.
const DEADLY: i16 = 1 << 12;
const KILLS_MONSTERS: i16 = 1 << 13;

const DOOM_SECRET: i16 = 9;
const DAMAGE_AND_EXIT: i16 = 11;

/// A floor hurts on every tic that is a multiple of this.
const HURT_INTERVAL: u32 = 32;
/// The chance in 256 that a 20-point floor hurts through a radiation suit.
const LEAK_CHANCE: i32 = 5;
const LETHAL: i32 = 10_000;

/// A sector's current type. Floor and ceiling changes copy all of it from one sector to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SectorKind {
    /// The type's number. Lights and timed doors clear their part of it when they spawn.
    pub(super) number: i16,
    pub(super) secret: Secret,
    /// The friction and push bits are kept apart, because they stay set when the number is cleared.
    pub(super) friction: bool,
    pub(super) push: bool,
}

/// Whether a sector is a secret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Secret {
    /// The sector is not a secret.
    #[default]
    None,
    /// The sector is a secret that no player has stood in.
    Hidden,
    /// The sector is a secret that has been found.
    Found,
}

/// What a floor does to a player who stands on it.
#[derive(Clone, Copy)]
enum Hazard {
    /// That much damage, unless the player has a radiation suit.
    Hurts(i32),
    /// 20 damage, which sometimes gets through a suit.
    HurtsThroughSuit,
    /// 20 damage even with a suit. The level ends when the player is nearly dead.
    HurtsUntilExit,
    KillsUnprotected,
    Kills,
    KillsAllAndExits(Exit),
}

impl SectorKind {
    /// The type with that number, at the start of a level.
    pub fn new(number: i16) -> Self {
        let secret =
            if number == DOOM_SECRET || number & SECRET != 0 { Secret::Hidden } else { Secret::None };
        Self { number, secret, friction: number & FRICTION != 0, push: number & PUSH != 0 }
    }

    /// The lowest of complevels 2, 9 and 21 that knows every part of the type, if any does.
    pub fn complevel(self) -> Option<Complevel> {
        let known = DOOM_PART | DAMAGE | SECRET | FRICTION | PUSH | RESERVED | DEADLY | KILLS_MONSTERS;
        if self.number & !known != 0 || matches!(self.number & DOOM_PART, 6 | 15 | 18..) {
            None
        } else if self.number & (DEADLY | KILLS_MONSTERS) != 0 {
            Some(Complevel::MBF21)
        } else if self.number > DOOM_PART {
            Some(Complevel::BOOM)
        } else {
            Some(Complevel::DOOM_19)
        }
    }

    /// Whether the sector is a secret, and whether that has been found.
    pub fn secret(self) -> Secret {
        self.secret
    }

    /// Whether standing in it ends the level, at a complevel.
    pub fn ends_level(self, complevel: Complevel) -> bool {
        let compat = Compat::new(complevel, &Options::defaults(complevel));
        let hazard = self.hazard(compat.specials.deadly_sectors);
        matches!(hazard, Some(Hazard::HurtsUntilExit | Hazard::KillsAllAndExits(_)))
    }

    pub(crate) fn has_friction(self) -> bool {
        self.friction
    }

    pub(super) fn has_push(self) -> bool {
        self.push
    }

    /// Whether monsters on the sector's floor die under MBF21's rules.
    pub(crate) fn kills_monsters(self) -> bool {
        self.number & KILLS_MONSTERS != 0
    }

    /// Whether this is type 11. Damage there always leaves a player 1 health, so that the level ends before
    /// the player dies.
    pub(crate) fn is_exit_damage(self) -> bool {
        self.number == DAMAGE_AND_EXIT
    }

    pub(super) fn clear_doom_part(&mut self) {
        self.number &= !DOOM_PART;
    }

    /// What the floor does to a player. Doom's damaging types count only if none of Boom's flags is set.
    fn hazard(self, deadly_sectors: bool) -> Option<Hazard> {
        let grade = (self.number & DAMAGE) >> DAMAGE_SHIFT;
        Some(match (self.number, grade) {
            (7, _) => Hazard::Hurts(5),
            (5, _) => Hazard::Hurts(10),
            (4 | 16, _) => Hazard::HurtsThroughSuit,
            (DAMAGE_AND_EXIT, _) => Hazard::HurtsUntilExit,
            (..=DOOM_PART, _) => return None,
            (number, _) if deadly_sectors && number & DEADLY != 0 => match grade {
                0 => Hazard::KillsUnprotected,
                1 => Hazard::Kills,
                2 => Hazard::KillsAllAndExits(Exit::Normal),
                _ => Hazard::KillsAllAndExits(Exit::Secret),
            },
            (_, 1) => Hazard::Hurts(5),
            (_, 2) => Hazard::Hurts(10),
            (_, 3) => Hazard::HurtsThroughSuit,
            _ => return None,
        })
    }

    fn find_secret(&mut self) {
        self.secret = Secret::Found;
        self.number &= !SECRET;
        if self.number <= DOOM_PART {
            self.number = 0;
        }
    }
}

impl World {
    pub(super) fn spawn_sector_special(&mut self, sector: SectorId) {
        let kind = self.sectors[sector].kind;
        self.totals.secrets += i32::from(kind.secret == Secret::Hidden);
        let strobe = |dark_tics, in_step| Pattern::Strobe { dark_tics, in_step };
        match if self.compat.specials.generalized_sectors { kind.number & DOOM_PART } else { kind.number } {
            1 => self.add_light(sector, Pattern::Flicker),
            2 => self.add_light(sector, strobe(FAST_STROBE, false)),
            3 => self.add_light(sector, strobe(SLOW_STROBE, false)),
            4 => {
                self.add_light(sector, strobe(FAST_STROBE, false));
                self.sectors[sector].kind.number |= DAMAGE;
            }
            8 => self.add_light(sector, Pattern::Glow { rising: false }),
            10 => {
                self.close_door_after_30_seconds(sector);
                self.sectors[sector].kind.number = 0;
            }
            12 => self.add_light(sector, strobe(SLOW_STROBE, true)),
            13 => self.add_light(sector, strobe(FAST_STROBE, true)),
            14 => {
                self.open_door_after_5_minutes(sector);
                self.sectors[sector].kind.number = 0;
            }
            17 => self.add_light(sector, Pattern::Fire),
            _ => {}
        }
    }

    /// Applies the damage of the floor that a player stands on, and counts its secret.
    #[doc(alias = "P_PlayerInSpecialSector")]
    pub(crate) fn player_in_special_sector(&mut self, player: PlayerId) {
        let body = self.body(player);
        let sector = body.sector;
        if body.z != self.sectors[sector].floor_height {
            return;
        }
        if let Some(hazard) = self.sectors[sector].kind.hazard(self.compat.specials.deadly_sectors) {
            self.apply_hazard(player, hazard);
        }
        let kind = &mut self.sectors[sector].kind;
        if kind.secret == Secret::Hidden {
            kind.find_secret();
            self.players[player].secrets += 1;
            self.events.push(Event::SecretFound(player));
        }
    }

    fn apply_hazard(&mut self, player: PlayerId, hazard: Hazard) {
        let suited = self.players[player].has_power(Power::RadiationSuit);
        match hazard {
            Hazard::Hurts(_) if suited => {}
            Hazard::Hurts(damage) => self.hurt_periodically(player, damage),
            // The random number is taken on every tic, and not only on those that hurt.
            Hazard::HurtsThroughSuit if suited && self.next_random(RandomClass::LeakySuit) >= LEAK_CHANCE => {
            }
            Hazard::HurtsThroughSuit => self.hurt_periodically(player, 20),
            Hazard::HurtsUntilExit => {
                if self.compat.specials.final_floor_ends_god_mode {
                    self.players[player].cheats.god = false;
                }
                self.hurt_periodically(player, 20);
                if self.players[player].health <= 10 {
                    self.exit = Some(Exit::Normal);
                }
            }
            Hazard::KillsUnprotected if suited || self.players[player].has_power(Power::Invulnerability) => {}
            Hazard::KillsUnprotected | Hazard::Kills => self.hurt(player, LETHAL),
            Hazard::KillsAllAndExits(exit) => {
                for player in self.player_ids() {
                    self.hurt(player, LETHAL);
                }
                self.exit = Some(exit);
            }
        }
    }

    fn hurt_periodically(&mut self, player: PlayerId, damage: i32) {
        if self.time.is_multiple_of(HURT_INTERVAL) {
            self.hurt(player, damage);
        }
    }

    fn hurt(&mut self, player: PlayerId, damage: i32) {
        self.damage(self.players[player].body, None, None, damage);
    }
}
