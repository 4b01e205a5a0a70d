//! The OPTIONS lump, which changes a complevel's defaults.

use smelt_id24::GameConf;
use smelt_sim::{Comp, Complevel, Options};

use super::Content;

/// The options that ID24 adds, none of which has an effect here.
const UNSUPPORTED: [&str; 5] = [
    "comp_finaldoomteleport",
    "comp_musinfo",
    "comp_thingfloorlight",
    "comp_texwidthclamp",
    "comp_clipmasked",
];

/// A warning about the options that a GAMECONF sets in vain, if there are any.
pub(super) fn unsupported(conf: &GameConf) -> Option<String> {
    let options = smelt_defs::Options::parse(conf.options.as_bytes());
    let names = Vec::from_iter(UNSUPPORTED.into_iter().filter(|name| options.get(name).is_some()));
    (!names.is_empty()).then(|| format!("GAMECONF sets options that have no effect: {}", names.join(", ")))
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_options_without_effect_are_named() {
        let mut conf = GameConf::default();
        conf.options = "comp_soul 1".to_owned();
        assert_eq!(unsupported(&conf), None);
        conf.options += "\ncomp_clipmasked 0";
        assert_eq!(unsupported(&conf).unwrap(), "GAMECONF sets options that have no effect: comp_clipmasked");
    }
}
