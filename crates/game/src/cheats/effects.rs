//! What each cheat does.

use smelt_defs::{Ammo, Definitions, Text, Weapon};
use smelt_sim::{Keys, Life, Player, PlayerId, Power, World};

use super::{GameplayCheat, HarmlessCheat};
use crate::run::Run;
use crate::{Content, Event, Music, Screen};

/// A power with this many tics left never runs out.
const FOR_EVER: i32 = -1;

impl HarmlessCheat {
    pub(crate) fn apply(self, run: &mut Run, content: &Content, events: &mut Vec<Event>) {
        let strings = &content.definitions().strings;
        let message = match self {
            Self::RevealMap => return events.push(Event::RevealMap),
            Self::FrameRate => return events.push(Event::ToggleFrameRate),
            Self::PowerUpMenu => strings[Text::POWER_UP_MENU].into(),
            Self::Hint(hint) => hint.into(),
            Self::Music(map) => {
                let last = if content.has_episodes() { 9 } else { 35 };
                let song = content.map_song(map, &run.world().compat);
                let exists =
                    (1..=last).contains(&map.map) && map.episode > 0 && content.resources().contains(song);
                if exists {
                    run.set_music(Music::looping(song));
                }
                strings[if exists { Text::MUSIC_CHANGE } else { Text::NO_SUCH_MUSIC }].into()
            }
            Self::Position => {
                let body = run.world().body(run.setup().console_player);
                let [x, y, z] =
                    [body.position.x, body.position.y, body.z].map(|coordinate| coordinate.to_int());
                let degrees = (u64::from(body.angle.0) * 360) >> 32;
                format!("Position ({x}, {y}, {z}), angle {degrees}")
            }
        };
        events.push(Event::Message(message));
    }
}

impl GameplayCheat {
    pub(crate) fn apply(self, player: PlayerId, run: &mut Run, content: &Content, events: &mut Vec<Event>) {
        if !matches!(run.screen(), Screen::Level(_)) {
            return;
        }
        let mut cheater = Cheater { id: player, definitions: content.definitions(), world: run.world_mut() };
        events.push(Event::Message(cheater.apply(self)));
        run.forward_events(content, events);
    }
}

/// A cheat changes only the [`Player`] directly. The blockmap keeps copies of a thing's fields, so the body is
/// changed through the world's methods.
struct Cheater<'a> {
    world: &'a mut World,
    id: PlayerId,
    definitions: &'a Definitions,
}

impl Cheater<'_> {
    /// Makes the change, and returns its message.
    fn apply(&mut self, cheat: GameplayCheat) -> String {
        let Definitions { misc, strings, .. } = self.definitions;
        let say = |text: Text| strings[text].to_owned();
        let toggled = |what: &str, on: bool| format!("{what} {}", if on { "added" } else { "removed" });
        match cheat {
            GameplayCheat::GodMode if flip(&mut self.player().cheats.god) => {
                self.heal(misc.god_mode_health);
                say(Text::GOD_MODE_ON)
            }
            GameplayCheat::GodMode => say(Text::GOD_MODE_OFF),
            GameplayCheat::NoClip if flip(&mut self.player().cheats.no_clip) => say(Text::NO_CLIP_ON),
            GameplayCheat::NoClip => say(Text::NO_CLIP_OFF),
            GameplayCheat::NoTarget if flip(&mut self.player().cheats.no_target) => {
                "No target mode on".into()
            }
            GameplayCheat::NoTarget => "No target mode off".into(),
            GameplayCheat::KillMonsters => format!("Monsters killed: {}", self.world.kill_monsters()),
            GameplayCheat::Key(key) => toggled("Key", self.player().keys.toggle(key)),
            GameplayCheat::Weapon(weapon) => toggled("Weapon", self.toggle_weapon(weapon)),
            GameplayCheat::Ammo(ammo) => toggled("Ammo", self.toggle_ammo(ammo)),
            GameplayCheat::Backpack => {
                let on = !self.player().backpack;
                self.set_backpack(on);
                toggled("Backpack", on)
            }
            GameplayCheat::Keys => {
                self.player().keys = Keys::ALL;
                toggled("Keys", true)
            }
            GameplayCheat::Chainsaw => {
                self.player().weapons[Weapon::Chainsaw] = true;
                say(Text::CHAINSAW_CHEAT)
            }
            GameplayCheat::WeaponsAndAmmo => {
                self.give_weapons_and_ammo(misc.idfa_armor, misc.idfa_armor_class);
                say(Text::AMMO_ADDED)
            }
            GameplayCheat::WeaponsAmmoAndKeys => {
                self.give_weapons_and_ammo(misc.idkfa_armor, misc.idkfa_armor_class);
                self.player().keys = Keys::ALL;
                say(Text::AMMO_AND_KEYS_ADDED)
            }
            GameplayCheat::Health => {
                self.heal(misc.megasphere_health);
                say(Text::POWER_UP_TOGGLED)
            }
            GameplayCheat::Armor => {
                self.set_armor(misc.idfa_armor, misc.idfa_armor_class);
                say(Text::POWER_UP_TOGGLED)
            }
            GameplayCheat::Power(power) => {
                self.toggle_power(power);
                say(Text::POWER_UP_TOGGLED)
            }
        }
    }

    fn player(&mut self) -> &mut Player {
        &mut self.world.players[self.id]
    }

    /// A dead player is not healed, because a corpse with health would block the way and be attacked.
    fn heal(&mut self, health: i32) {
        if self.player().life == Life::Alive {
            self.world.set_health(self.id, health);
        }
    }

    fn set_armor(&mut self, armor: i32, class: i32) {
        let player = self.player();
        (player.armor, player.armor_class) = (armor, class);
    }

    fn set_backpack(&mut self, on: bool) {
        let level = self.world.level.clone();
        self.player().set_backpack(on, level.definitions());
    }

    fn give_weapons_and_ammo(&mut self, armor: i32, class: i32) {
        self.set_armor(armor, class);
        self.set_backpack(true);
        let weapons = Weapon::ALL.map(|weapon| self.world.has_weapon(weapon));
        let level = self.world.level.clone();
        let player = self.player();
        player.weapons = Weapon::ALL.map(|weapon| weapons[weapon] || player.weapons[weapon]);
        player.fill_arsenal(level.definitions());
    }

    fn toggle_weapon(&mut self, weapon: Weapon) -> bool {
        let exists = self.world.has_weapon(weapon);
        let player = self.player();
        player.weapons[weapon] = exists && !player.weapons[weapon];
        if !player.weapons[weapon] && player.ready_weapon == Some(weapon) {
            player.pending_weapon = Some(Weapon::Fist);
        }
        player.weapons[weapon]
    }

    fn toggle_ammo(&mut self, ammo: Ammo) -> bool {
        let player = self.player();
        player.ammo[ammo] = if player.ammo[ammo] == 0 { player.max_ammo[ammo] } else { 0 };
        player.ammo[ammo] != 0
    }

    fn toggle_power(&mut self, power: Power) {
        let counts_down = !matches!(power, Power::Berserk | Power::ComputerMap);
        if self.player().has_power(power) {
            // A timed power gets one more tic, in which it runs out as usual and undoes its effects.
            self.player().powers[power as usize] = counts_down.into();
        } else {
            self.world.give_power(self.id, power);
            if counts_down && !self.world.compat.power_cheats_expire {
                self.player().powers[power as usize] = FOR_EVER;
            }
        }
    }
}

fn flip(switch: &mut bool) -> bool {
    *switch = !*switch;
    *switch
}
