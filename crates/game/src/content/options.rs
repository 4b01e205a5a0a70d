//! The OPTIONS lump, which changes a complevel's defaults.

use smelt_sim::{Comp, Complevel, Options};

use super::Content;

impl Content {
    /// A new game's options: the complevel's defaults, which from MBF on an OPTIONS lump and then GAMECONF can change.
    pub(crate) fn options(&self, complevel: Complevel) -> Options {
        let mut options = Options::defaults(complevel);
        let lump = self.resources().lump("OPTIONS").map(|lump| lump.bytes()).unwrap_or_default();
        if complevel >= Complevel::MBF {
            for text in [&lump, self.game_conf.options.as_bytes()] {
                apply(&smelt_defs::Options::parse(text), &mut options);
            }
        }
        options
    }
}

fn apply(lump: &smelt_defs::Options, options: &mut Options) {
    let switches = [
        ("weapon_recoil", &mut options.weapon_recoil),
        ("monsters_remember", &mut options.monsters_remember),
        ("monster_infighting", &mut options.monster_infighting),
        ("monster_backing", &mut options.monster_backing),
        ("monster_avoid_hazards", &mut options.monster_avoid_hazards),
        ("monster_friction", &mut options.monster_friction),
        ("help_friends", &mut options.help_friends),
        ("dog_jumping", &mut options.dog_jumping),
        ("monkeys", &mut options.monkeys),
    ];
    for (name, switch) in
        switches.into_iter().chain(Comp::ALL.map(Comp::name).into_iter().zip(&mut options.comp))
    {
        *switch = lump.get(name).map_or(*switch, |value| value > 0);
    }
    // The Eternity Engine's name for it.
    if let Some(value) = lump.get("comp_respawnfix") {
        options[Comp::Respawn] = value > 0;
    }
    if let Some(dogs) = lump.get("player_helpers") {
        options.player_helpers = dogs.clamp(0, 3) as u8;
    }
    if let Some(distance) = lump.get("friend_distance") {
        options.friend_distance = distance.clamp(0, 999) as u16;
    }
}
