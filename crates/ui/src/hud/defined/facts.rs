//! Answers what a layout asks about the player, the level and the frame.

use smelt_defs::{AmmoId, GameMode, ItemType, WeaponId};
use smelt_id24::status_bar::{Figure, Question};
use smelt_sim::{Complevel, Multiplayer};
use smelt_units::TICS_PER_SECOND;

use super::Composer;

/// How long each power lasts, in Doom's order of them. Berserk and the computer map last for the level.
const POWER_SECONDS: [Option<i32>; 6] = [Some(30), None, Some(60), Some(60), None, Some(120)];

impl Composer<'_> {
    pub(super) fn answer(&self, question: Question) -> bool {
        let scene = self.scene;
        let (player, defs, rules) = (scene.player(), scene.world.defs(), &scene.world.level.rules);
        let is_in =
            |slot, weapon: WeaponId| defs.id24.weapons.get(weapon).is_some_and(|weapon| weapon.slot == slot);
        match question {
            Question::OwnsWeapon(number) => {
                defs.weapon_numbered(number).is_some_and(|weapon| player.owns(weapon))
            }
            Question::HoldsWeapon(number) => {
                defs.weapon_numbered(number).is_some_and(|weapon| player.held_weapon() == Some(weapon))
            }
            Question::WeaponHasAmmo(number) => self.ammo_of_weapon(number).is_some(),
            Question::HeldWeaponHasAmmo => scene.ready_ammo().is_some(),
            Question::HeldWeaponFires(number) => scene.ready_ammo() == defs.ammo_numbered(number),
            Question::OwnsSlot(slot) => {
                defs.id24.weapons.ids().any(|weapon| is_in(slot, weapon) && player.owns(weapon))
            }
            Question::HoldsSlot(slot) => player.held_weapon().is_some_and(|weapon| is_in(slot, weapon)),
            Question::OwnsItem(number) => ItemType::new(number).is_some_and(|item| player.has_item(item)),
            Question::SessionIs(session) => {
                session
                    == match rules.multiplayer {
                        Multiplayer::Off => 0,
                        Multiplayer::Coop => 1,
                        Multiplayer::Deathmatch | Multiplayer::AltDeathmatch => 2,
                    }
            }
            Question::ModeIs(mode) => {
                let modes =
                    [GameMode::Shareware, GameMode::Registered, GameMode::Commercial, GameMode::Retail];
                usize::try_from(mode).is_ok_and(|mode| modes.get(mode) == Some(&rules.game_mode))
            }
            Question::IsNarrow => self.is_narrow,
            Question::IsWide => self.margin > 0,
            Question::AutomapIs(bits) => {
                let is_open = scene.automap.is_open();
                let states = [is_open, is_open && scene.settings.automap_overlay, !is_open];
                (0..).zip(states).any(|(bit, holds)| holds && bits >> bit & 1 != 0)
            }
            Question::Shows(component) => scene.shows(component),
            Question::EpisodeIs(episode) => episode == i32::from(rules.map.episode),
            Question::PictureIsEmpty(name) => {
                self.art.picture(name, None).is_none_or(|patch| patch.bitmap.indices().next().is_none())
            }
            Question::AtLeast(figure, least) => self.figure(figure) >= least,
            _ => false,
        }
    }

    pub(super) fn figure(&self, figure: Figure) -> i32 {
        let (scene, world) = (self.scene, self.scene.world);
        let (player, defs) = (scene.player(), world.defs());
        let stock = |ammo: Option<AmmoId>| ammo.map_or([0; 2], |ammo| player.stock(ammo));
        let counts = [
            [player.kills.wrapping_sub(player.extra_kills), world.totals.kills],
            [player.items, world.totals.items],
            [player.secrets, world.totals.secrets],
        ];
        match figure {
            Figure::Health => player.health,
            Figure::HealthPercent => percent([player.health, defs.misc.max_health(false)]),
            Figure::Armor => player.armor,
            Figure::ArmorPercent => percent([player.armor, defs.misc.max_armor]),
            Figure::Frags => scene.viewer.frag_score(player.frags),
            Figure::Ammo(number) => stock(defs.ammo_numbered(number))[0],
            Figure::MaxAmmo(number) => stock(defs.ammo_numbered(number))[1],
            Figure::AmmoPercent(number) => percent(stock(defs.ammo_numbered(number))),
            Figure::HeldAmmo => stock(scene.ready_ammo())[0],
            Figure::HeldAmmoPercent => percent(stock(scene.ready_ammo())),
            Figure::WeaponAmmo(number) => stock(self.ammo_of_weapon(number))[0],
            Figure::WeaponMaxAmmo(number) => stock(self.ammo_of_weapon(number))[1],
            Figure::Found(kind) => counts[kind][0],
            Figure::FoundPercent(kind) => percent(counts[kind]),
            Figure::Total(kind) => counts[kind][1],
            Figure::PowerSeconds(power) => self.power(power)[0],
            Figure::PowerPercent(power) => percent(self.power(power)),
            Figure::Engine => match world.level.rules.complevel {
                level if level >= Complevel::ID24 => 8,
                level if level >= Complevel::MBF21 => 7,
                level if level >= Complevel::MBF => 5,
                level if level.is_vanilla() => 1,
                _ => 4,
            },
            Figure::Map => world.level.rules.map.map.into(),
            _ => 0,
        }
    }

    fn ammo_of_weapon(&self, number: i32) -> Option<AmmoId> {
        let defs = self.scene.world.defs();
        defs.ammo_of(defs.weapon_numbered(number)?)
    }

    /// The seconds left of a power, and its full time. One that does not run out has 1 of 1.
    fn power(&self, number: i32) -> [i32; 2] {
        let powers = self.scene.player().powers.into_iter().zip(POWER_SECONDS);
        match (0..).zip(powers).find(|&(place, _)| place == number).map(|(_, power)| power) {
            Some((tics @ 0.., Some(full))) => [tics.cast_unsigned().div_ceil(TICS_PER_SECOND) as i32, full],
            Some((0, _)) | None => [0, 1],
            Some(_) => [1, 1],
        }
    }
}

/// All of nothing is 100%, as in the intermission of a map with no secrets.
fn percent([part, whole]: [i32; 2]) -> i32 {
    if whole <= 0 { 100 } else { part.saturating_mul(100) / whole }
}
