//! Random play on random maps, under every complevel that has a demo format.

mod arena;
mod dice;
mod patches;

use smelt_author::Wad;
use smelt_defs::{Engine, Weapon};
use smelt_sim::{Buttons, Comp, Multiplayer, Options, Skill, TicCommand};

use self::dice::Dice;
use crate::case::Case;

const TICS: usize = 25 * 35;

/// Whether a demo's header has the complevel's usual options.
#[derive(Clone, Copy, PartialEq)]
enum Header {
    Usual,
    Random,
}

/// A game's complevel, map, mode, options and kind of patch, and the seed of everything else.
///
/// A few seeds make a map or a patch that crashes dsda-doom. Take another then.
type Game = (u8, &'static str, Multiplayer, Header, Option<Engine>, u64);

const GAMES: &[Game] = {
    use Header::{Random, Usual};
    use Multiplayer::{AltDeathmatch, Coop, Deathmatch, Off};
    &[
        (0, "E1M1", Coop, Usual, None, 1),
        (1, "MAP01", Coop, Usual, None, 2),
        (2, "MAP01", Off, Usual, None, 3),
        (2, "MAP30", Coop, Usual, None, 4),
        (2, "MAP01", AltDeathmatch, Usual, Some(Engine::Doom), 5),
        (3, "E2M8", Deathmatch, Usual, None, 6),
        (4, "MAP07", Coop, Usual, None, 7),
        (5, "MAP01", Coop, Usual, None, 8),
        (6, "MAP01", Coop, Usual, None, 27),
        (7, "MAP01", Coop, Usual, None, 10),
        (8, "MAP01", Coop, Usual, None, 11),
        (9, "MAP01", Coop, Usual, None, 12),
        (9, "MAP01", AltDeathmatch, Random, Some(Engine::Mbf), 13),
        (10, "MAP01", Coop, Usual, Some(Engine::Mbf), 28),
        (11, "MAP01", Coop, Usual, None, 15),
        (11, "MAP01", Off, Random, Some(Engine::Mbf), 16),
        (11, "MAP30", Coop, Random, Some(Engine::Mbf21), 30),
        (13, "MAP01", Coop, Random, None, 18),
        (14, "MAP01", Coop, Random, None, 19),
        (15, "MAP01", Coop, Random, None, 20),
        (16, "MAP01", Deathmatch, Random, None, 21),
        (17, "MAP01", Coop, Random, Some(Engine::Mbf), 22),
        (21, "MAP01", Coop, Usual, None, 23),
        (21, "MAP01", Off, Usual, Some(Engine::Mbf21), 24),
        (21, "MAP01", Coop, Random, Some(Engine::Mbf21), 25),
        (21, "MAP01", AltDeathmatch, Random, Some(Engine::Mbf), 26),
    ]
};

/// Games that are played again with the faults of an old PrBoom+.
const EMULATED: [(&str, &str); 4] = [
    ("random-4-cl2", "emulate 2.2.6.0"),
    ("random-13-cl9", "emulate 2.4.0.0"),
    ("random-12-cl9", "emulate 2.4.8.1"),
    ("random-16-cl11", "emulate 2.5.0.0"),
];

pub(crate) fn cases() -> impl Iterator<Item = Case> {
    games().flat_map(|case| {
        let emulated =
            EMULATED.iter().find(|(name, _)| *name == case.name).map(|(_, flag)| case.with_flag(flag));
        [case].into_iter().chain(emulated)
    })
}

fn games() -> impl Iterator<Item = Case> {
    GAMES.iter().map(|&(complevel, map, multiplayer, header, patch, seed)| {
        let dice = &mut Dice::new(seed);
        let pwad = Wad::pwad().map(map, &arena::plan(complevel, dice));
        let mut case = Case::on_map(&format!("random-{seed}"), map, pwad);
        if let Some(engine) = patch {
            case = case.patch(&patches::patch(engine, dice));
        }
        let players = if multiplayer.is_on() { 4 } else { 1 };
        let recording = &mut case.recording;
        recording.multiplayer = multiplayer;
        recording.skill = dice.pick(&Skill::ALL);
        recording.seed = dice.between(0, i32::MAX - 1) as u32;
        recording.commands = (0..players).map(|_| commands(dice)).collect();
        case.under_options(complevel, "", |options| {
            if header == Header::Random {
                shuffle(options, dice);
            }
        })
    })
}

/// Bursts of running, turning and firing, with taps of the use key and changes of weapon.
fn commands(dice: &mut Dice) -> Vec<TicCommand> {
    let mut commands = Vec::new();
    while commands.len() < TICS {
        let held = TicCommand {
            forward: dice.pick(&[50, 50, 50, 25, 0, -25]),
            side: dice.pick(&[0, 0, 0, 40, -40, 24]),
            turn: if dice.one_in(2) { dice.between(-1500, 1500) as i16 } else { 0 },
            buttons: if dice.one_in(2) { Buttons::ATTACK } else { Buttons::NONE },
        };
        let weapon = if dice.one_in(2) { Buttons::select(dice.pick(&Weapon::ALL)) } else { Buttons::NONE };
        commands.push(TicCommand { buttons: weapon, ..held });
        for tic in 0..dice.between(4, 30) {
            let tap = if tic % 4 == 0 { Buttons::USE } else { Buttons::NONE };
            commands.push(TicCommand { buttons: held.buttons | tap, ..held });
        }
    }
    commands.truncate(TICS);
    commands
}

fn shuffle(options: &mut Options, dice: &mut Dice) {
    let switches = [
        &mut options.monsters_remember,
        &mut options.variable_friction,
        &mut options.weapon_recoil,
        &mut options.allow_pushers,
        &mut options.player_bobbing,
        &mut options.demo_insurance,
        &mut options.monster_infighting,
        &mut options.monster_backing,
        &mut options.monster_avoid_hazards,
        &mut options.monster_friction,
        &mut options.help_friends,
        &mut options.dog_jumping,
        &mut options.monkeys,
    ];
    switches.into_iter().for_each(|switch| *switch = dice.one_in(2));
    Comp::ALL.into_iter().for_each(|comp| options[comp] = dice.one_in(2));
    options.player_helpers = dice.between(0, 3) as u8;
    options.friend_distance = dice.pick(&[0, 64, 128, 300]);
}
