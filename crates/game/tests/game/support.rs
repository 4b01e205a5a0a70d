//! Small games, and ways to play them.

use std::sync::Arc;

use proptest::prelude::*;
use smelt_author::{Plan, Wad};
use smelt_defs::MapId;
use smelt_game::{Content, Event, Finale, Game, Intermission, LoadOptions, Patch, Screen, Setup};
use smelt_sim::{Buttons, Complevel, Player, Skill, TicCommand};
use smelt_wad::Resources;

pub(crate) const IDLE: TicCommand = TicCommand { forward: 0, side: 0, turn: 0, buttons: Buttons::NONE };
pub(crate) const USE: TicCommand = TicCommand { buttons: Buttons::USE, ..IDLE };
pub(crate) const FIRE: TicCommand = TicCommand { buttons: Buttons::ATTACK, ..IDLE };
pub(crate) const PAUSE: TicCommand = TicCommand { buttons: Buttons::PAUSE, ..IDLE };
pub(crate) const RUN: TicCommand = TicCommand { forward: 50, ..IDLE };

/// A corridor with the exit switch in front of the first player and the secret one behind.
pub(crate) fn lobby() -> Plan {
    let mut plan = Plan::new();
    plan.rect((0, 0), (96, 512));
    plan.line((96, 128), (96, 0)).special(11);
    plan.line((0, 0), (0, 128)).special(51);
    for seat in 0..4 {
        plan.thing(seat + 1, (48, 64 + 128 * i32::from(seat)));
        plan.thing(11, (48, 32 + 24 * i32::from(seat)));
    }
    plan
}

/// A lobby that opens on a hall with monsters, pickups, a lift, a crusher and a flickering light.
pub(crate) fn arena() -> Plan {
    let mut plan = lobby();
    plan.rect((0, 512), (512, 1024)).special(17);
    plan.rect((128, 640), (192, 704)).floor(64).tag(1);
    plan.rect((320, 640), (384, 704)).tag(2);
    plan.line((0, 100), (96, 100)).special(88).tag(1);
    plan.line((0, 40), (96, 40)).special(73).tag(2);
    for (index, kind) in (0..).zip([3001, 3004, 9, 66, 3002, 2035, 2001, 2014]) {
        plan.thing(kind, (48 + 56 * index, 900)).angle(270);
    }
    plan
}

/// An IWAD with one plan under each of the names.
pub(crate) fn iwad(names: &str, plan: &Plan) -> Wad {
    names.split(' ').fold(Wad::minimal(), |wad, name| wad.map(name, plan))
}

pub(crate) fn load(wad: &Wad) -> Arc<Content> {
    patched(wad, &[])
}

pub(crate) fn patched(wad: &Wad, patches: &[&str]) -> Arc<Content> {
    let patches = patches.iter().map(|&text| Patch { name: "test.deh".into(), bytes: text.into() }).collect();
    Arc::new(Content::load(wad.resources(), LoadOptions { patches, ..LoadOptions::default() }).unwrap())
}

pub(crate) fn stacked(wads: &[(&str, &Wad)]) -> Arc<Content> {
    let resources = Resources::new(wads.iter().map(|(name, wad)| wad.archive(name)).collect());
    Arc::new(Content::load(resources, LoadOptions::default()).unwrap())
}

pub(crate) fn setup(content: &Content, map: &str, complevel: u8) -> Setup {
    Setup::new(content, MapId::parse(map).unwrap(), Skill::Hard, Complevel::new(complevel).unwrap())
}

pub(crate) fn start(content: &Arc<Content>, map: &str, complevel: u8) -> Game {
    start_with(content, setup(content, map, complevel))
}

pub(crate) fn start_with(content: &Arc<Content>, setup: Setup) -> Game {
    let mut game = Game::new(Arc::clone(content));
    game.start(setup).unwrap();
    game.events();
    game
}

/// Bursts of running, turning, shooting and using, which in an [`arena`] lead to fights, deaths and exits.
pub(crate) fn any_play() -> impl Strategy<Value = Vec<TicCommand>> {
    let burst = (-50..=50i8, -40..=40i8, -900..=900i16, 0..4u8, 1..40usize).prop_map(
        |(forward, side, turn, buttons, tics)| {
            vec![TicCommand { forward, side, turn, buttons: Buttons(buttons) }; tics]
        },
    );
    prop::collection::vec(burst, 10..50).prop_map(|bursts| bursts.concat())
}

pub(crate) fn any_complevel() -> impl Strategy<Value = u8> {
    prop::sample::select(&[2, 9, 11, 21][..])
}

/// A few cases, the same on every run.
pub(crate) fn cases(cases: u32) -> ProptestConfig {
    let rng_seed = prop::test_runner::RngSeed::Fixed(1993);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// What tests do with a game.
pub(crate) trait Play {
    fn game(&mut self) -> &mut Game;

    fn hold(&mut self, command: TicCommand, tics: u32) {
        (0..tics).for_each(|_| self.game().tick(command).unwrap());
    }

    fn press(&mut self, command: TicCommand) {
        self.hold(IDLE, 1);
        self.hold(command, 1);
    }

    /// Holds a command until `done`, and returns how many tics that took.
    fn until(&mut self, command: TicCommand, done: impl Fn(&mut Game) -> bool) -> u32 {
        let arrived = |_: &u32| {
            self.hold(command, 1);
            done(self.game())
        };
        (1..10_000).find(arrived).expect("it never happens")
    }

    /// Presses the exit switch, and plays the first tic of what follows.
    fn exit(&mut self) {
        self.press(USE);
        self.hold(IDLE, 1);
    }

    fn exit_secretly(&mut self) {
        self.hold(TicCommand { turn: i16::MIN, ..IDLE }, 1);
        self.exit();
    }

    /// Presses through the intermission, and says what comes next.
    fn skip_intermission(&mut self) -> String {
        while self.place() == "intermission" {
            let tic = self.game().tic();
            self.hold(if tic.is_multiple_of(2) { USE } else { IDLE }, 1);
        }
        self.place()
    }

    /// The map being played, or the kind of screen.
    fn place(&mut self) -> String {
        let game = self.game();
        match game.screen() {
            Screen::Page(picture) | Screen::Finale(&Finale::Picture(picture)) => picture.to_string(),
            Screen::Level(_) => game.content().map_lump(game.map().unwrap()).to_string(),
            Screen::Intermission(_) => "intermission".into(),
            Screen::Finale(Finale::Story(_)) => "story".into(),
            Screen::Finale(Finale::Bunny(_)) => "bunny".into(),
            Screen::Finale(Finale::Cast(_)) => "cast".into(),
        }
    }

    fn intermission(&mut self) -> &Intermission {
        let Screen::Intermission(intermission) = self.game().screen() else {
            panic!("no intermission is showing")
        };
        intermission
    }

    fn player(&mut self) -> &Player {
        &self.game().world().unwrap().players[0]
    }

    fn events(&mut self) -> Vec<Event> {
        self.game().take_events().collect()
    }

    fn wipes(&mut self) -> usize {
        self.events().iter().filter(|&event| *event == Event::Wipe).count()
    }

    fn type_text(&mut self, text: &str) {
        text.chars().for_each(|letter| self.game().type_char(letter));
    }

    /// The trace line without its tic, which a loaded game counts afresh.
    fn state(&mut self) -> String {
        self.game().trace_line().to_string().split_once(' ').unwrap().1.into()
    }

    /// The state after each command.
    fn states(&mut self, commands: &[TicCommand]) -> Vec<String> {
        let state_after = |&command| {
            self.hold(command, 1);
            self.state()
        };
        commands.iter().map(state_after).collect()
    }
}

impl Play for Game {
    fn game(&mut self) -> &mut Game {
        self
    }
}
