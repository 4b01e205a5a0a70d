//! The one category that the archive would file a game under.

use std::fmt;

use smelt_sim::{Conduct, Skill};

use super::{Analysis, kills, secrets};

/// A kind of speedrun. It shows as the archive names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Category {
    /// Ultra-Violence, by any means.
    UvSpeed,
    /// With every monster and secret.
    UvMax,
    /// The same under `-fast`.
    UvFast,
    /// Under `-respawn`, with every secret and 100% kills.
    UvRespawn,
    /// With every monster, by fist, chainsaw and pistol.
    UvTyson,
    /// Without hurting a monster.
    Pacifist,
    /// The same at a walk, without strafing.
    Stroller,
    /// Under `-nomonsters`.
    NoMo,
    /// The same with every secret.
    NoMo100S,
    /// Nightmare, by any means.
    NmSpeed,
    /// The same with every secret.
    Nm100S,
    /// None of those.
    Other,
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::UvSpeed => "UV Speed",
            Self::UvMax => "UV Max",
            Self::UvFast => "UV Fast",
            Self::UvRespawn => "UV Respawn",
            Self::UvTyson => "UV Tyson",
            Self::Pacifist => "Pacifist",
            Self::Stroller => "Stroller",
            Self::NoMo => "NoMo",
            Self::NoMo100S => "NoMo 100S",
            Self::NmSpeed => "NM Speed",
            Self::Nm100S => "NM 100S",
            Self::Other => "Other",
        })
    }
}

impl Analysis {
    /// The most demanding category that the game satisfies.
    pub fn category(&self) -> Category {
        let setup = &self.setup;
        if self.habits.turbo || self.habits.reborn || setup.coop_spawns || self.is_solo_net() {
            return Category::Other;
        }
        let had_monsters = self.conduct.contains(Conduct::HAD_MONSTER);
        let found_secrets = self.had_any(secrets) && self.has_all(secrets);
        let killed_all = self.had_any(kills) && self.missed_monsters() == 0;
        // A map with no monsters and no secrets has no "max".
        let is_complete = self.has_all(secrets) && (self.had_any(secrets) || self.had_any(kills));
        let is_max = is_complete && self.missed_monsters() == 0;
        match (setup.skill, setup.no_monsters, setup.respawn, setup.fast) {
            (Skill::Nightmare, false, ..) if found_secrets => Category::Nm100S,
            (Skill::Nightmare, false, ..) => Category::NmSpeed,
            (Skill::Hard, true, false, false) if found_secrets => Category::NoMo100S,
            (Skill::Hard, true, false, false) => Category::NoMo,
            (Skill::Hard, false, true, false) if is_complete && had_monsters && self.has_all(kills) => {
                Category::UvRespawn
            }
            (Skill::Hard, false, false, true) if is_max => Category::UvFast,
            (Skill::Hard, false, false, false) => {
                let best_first = [
                    (is_max, Category::UvMax),
                    (killed_all && self.has_tyson_weapons(), Category::UvTyson),
                    (had_monsters && self.is_stroller(), Category::Stroller),
                    (had_monsters && self.is_pacifist(), Category::Pacifist),
                ];
                best_first.into_iter().find(|row| row.0).map_or(Category::UvSpeed, |row| row.1)
            }
            _ => Category::Other,
        }
    }
}
