//! Sector types: Doom's numbers in the low five bits, and Boom's and MBF21's flags above them.

use serde::{Deserialize, Serialize};
use smelt_units::SectorId;

use super::lights::{FAST_STROBE, Pattern, SLOW_STROBE};
use crate::{Complevel, Event, Exit, PlayerId, Power, World, random::Chance};

const DOOM_PART: i16 = 0x1f;
const DAMAGE_SHIFT: u32 = 5;
const DAMAGE: i16 = 3 << DAMAGE_SHIFT;
const SECRET: i16 = 1 << 7;
const FRICTION: i16 = 1 << 8;
const PUSH: i16 = 1 << 9;
/// Boom set these two aside for sound, and never used them.
const RESERVED: i16 = 3 << 10;
/// MBF21: turns the damage bits into four ways to die at once.
const DEADLY: i16 = 1 << 12;
const KILLS_MONSTERS: i16 = 1 << 13;

const DOOM_SECRET: i16 = 9;
const DOOM_FINALE: i16 = 11;

/// A floor hurts on every tic that is a multiple of this.
const HURT_INTERVAL: u32 = 32;
/// Out of 256, how often the worst floors get through a radiation suit.
const LEAK_CHANCE: i32 = 5;
const LETHAL: i32 = 10_000;

/// A sector's type, as it stands now. It passes whole from one sector to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SectorKind {
    /// Lights and timed doors take their part of it away when they start.
    pub(super) number: i16,
    pub(super) secret: Secret,
    /// These two outlast the clearing of the number.
    pub(super) friction: bool,
    pub(super) push: bool,
}

/// Whether a sector is a secret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Secret {
    /// It is not.
    #[default]
    None,
    /// No player has stood in it.
    Hidden,
    /// A player has.
    Found,
}

/// What a floor does to a player who stands on it.
#[derive(Clone, Copy)]
enum Hazard {
    /// That much damage, to those without a suit.
    Hurts(i32),
    /// 20 damage, which sometimes gets through a suit.
    Burns,
    /// 20 damage whatever they wear, until the level ends in place of death.
    HurtsToTheEnd,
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

    /// The lowest of the usual complevels at which all of it means something, if there is one.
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

    /// Whether it is a secret, and whether that has been found.
    pub fn secret(self) -> Secret {
        self.secret
    }

    /// Whether standing in it ends the level, at a complevel.
    pub fn ends_level(self, complevel: Complevel) -> bool {
        let hazard = self.hazard(complevel >= Complevel::MBF21);
        matches!(hazard, Some(Hazard::HurtsToTheEnd | Hazard::KillsAllAndExits(_)))
    }

    pub(crate) fn has_friction(self) -> bool {
        self.friction
    }

    pub(super) fn has_push(self) -> bool {
        self.push
    }

    /// Under MBF21's rules, whether monsters on its floor die.
    pub(crate) fn kills_monsters(self) -> bool {
        self.number & KILLS_MONSTERS != 0
    }

    /// Whether it leaves a player at least 1 health, so that the level can end before they do.
    pub(crate) fn spares_life(self) -> bool {
        self.number == DOOM_FINALE
    }

    pub(super) fn clear_doom_part(&mut self) {
        self.number &= !DOOM_PART;
    }

    /// With any flag set, the damage that the low bits would mean is ignored.
    fn hazard(self, deadly_sectors: bool) -> Option<Hazard> {
        let grade = (self.number & DAMAGE) >> DAMAGE_SHIFT;
        Some(match (self.number, grade) {
            (7, _) => Hazard::Hurts(5),
            (5, _) => Hazard::Hurts(10),
            (4 | 16, _) => Hazard::Burns,
            (DOOM_FINALE, _) => Hazard::HurtsToTheEnd,
            (..=DOOM_PART, _) => return None,
            (number, _) if deadly_sectors && number & DEADLY != 0 => match grade {
                0 => Hazard::KillsUnprotected,
                1 => Hazard::Kills,
                2 => Hazard::KillsAllAndExits(Exit::Normal),
                _ => Hazard::KillsAllAndExits(Exit::Secret),
            },
            (_, 1) => Hazard::Hurts(5),
            (_, 2) => Hazard::Hurts(10),
            (_, 3) => Hazard::Burns,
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

    /// Lets the floor that a player stands on hurt them or give up its secret.
    #[doc(alias = "P_PlayerInSpecialSector")]
    pub(crate) fn player_in_special_sector(&mut self, player: PlayerId) {
        let body = self.body(player);
        let sector = body.sector;
        if body.z != self.sectors[sector].floor_height {
            return;
        }
        if let Some(hazard) = self.sectors[sector].kind.hazard(self.compat.specials.deadly_sectors) {
            self.suffer(player, hazard);
        }
        let kind = &mut self.sectors[sector].kind;
        if kind.secret == Secret::Hidden {
            kind.find_secret();
            self.players[player].secrets += 1;
            self.events.push(Event::SecretFound(player));
        }
    }

    fn suffer(&mut self, player: PlayerId, hazard: Hazard) {
        let suited = self.players[player].has_power(Power::RadiationSuit);
        match hazard {
            Hazard::Hurts(_) if suited => {}
            Hazard::Hurts(damage) => self.hurt_in_time(player, damage),
            // The number is drawn on every tic, and not only on those that hurt.
            Hazard::Burns if suited && self.draw(Chance::LeakySuit) >= LEAK_CHANCE => {}
            Hazard::Burns => self.hurt_in_time(player, 20),
            Hazard::HurtsToTheEnd => {
                if self.compat.specials.final_floor_ends_god_mode {
                    self.players[player].cheats.god = false;
                }
                self.hurt_in_time(player, 20);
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

    fn hurt_in_time(&mut self, player: PlayerId, damage: i32) {
        if self.time.is_multiple_of(HURT_INTERVAL) {
            self.hurt(player, damage);
        }
    }

    fn hurt(&mut self, player: PlayerId, damage: i32) {
        self.damage(self.players[player].body, None, None, damage);
    }
}
