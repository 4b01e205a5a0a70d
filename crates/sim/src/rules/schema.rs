//! The rules as a save holds them. The names in quotes are the file format, and never change.

use smelt_schema::{choice, converted, record};

use super::{Complevel, Multiplayer, Options, Skill};

converted!(Complevel as u8, |level| level.number(), Complevel::try_from);
choice!(Skill { "medium": Medium, "baby": Baby, "easy": Easy, "hard": Hard, "nightmare": Nightmare });
choice!(Multiplayer { "off": Off, "coop": Coop, "deathmatch": Deathmatch, "alt_deathmatch": AltDeathmatch });

record!(Options {
    "monsters_remember": monsters_remember,
    "variable_friction": variable_friction,
    "weapon_recoil": weapon_recoil,
    "allow_pushers": allow_pushers,
    "player_bobbing": player_bobbing,
    "demo_insurance": demo_insurance,
    "monster_infighting": monster_infighting,
    "player_helpers": player_helpers,
    "friend_distance": friend_distance,
    "monster_backing": monster_backing,
    "monster_avoid_hazards": monster_avoid_hazards,
    "monster_friction": monster_friction,
    "help_friends": help_friends,
    "dog_jumping": dog_jumping,
    "monkeys": monkeys,
    // In the order of a demo's header.
    "comp": comp,
    "intended_ceiling_specials": intended_ceiling_specials,
    "in_demo": in_demo,
});
