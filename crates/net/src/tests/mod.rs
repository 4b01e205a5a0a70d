//! Peers and a server on a simulated network, under a fake clock.

mod games;
mod lobby;
mod strangers;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use smelt_author::{Plan, Wad};
use smelt_defs::MapId;
use smelt_game::{Content, Event, Game, LoadOptions, Setup};
use smelt_sim::{Buttons, Complevel, Multiplayer, Skill, TicCommand};
use smelt_wad::{Archive, Resources};

use crate::simulated::{Conditions, Simulated};
use crate::{Link, Network, News, Offer, Peer, Profile, ServerOptions};

/// Half a tic.
const FRAME: Duration = Duration::from_nanos(14_285_715);
const FRAMES_A_SECOND: u32 = 70;

/// A yard with monsters and things to pick up, and an exit across a far corner.
fn yard() -> Plan {
    const DEATHMATCH_START: i16 = 11;
    const OTHERS: [i16; 8] = [3004, 2046, 3001, 3002, 2001, 2003, 2012, 2035];
    let mut plan = Plan::new();
    plan.rect((0, 0), (640, 640));
    plan.rect((640, 576), (704, 640));
    plan.line((640, 576), (640, 640)).special(52);
    for player in 1..=4 {
        plan.thing(player, (64, 96 * i32::from(player)));
        plan.thing(DEATHMATCH_START, (192, 96 * i32::from(player)));
    }
    for (kind, place) in OTHERS.into_iter().zip(1..) {
        plan.thing(kind, (400, 64 * place));
    }
    plan
}

/// An IWAD of two maps that lead to each other, and these files.
fn content_with(added: impl IntoIterator<Item = Archive>) -> Arc<Content> {
    static IWAD: LazyLock<Archive> = LazyLock::new(|| {
        let maps = Wad::minimal().map("MAP01", &yard()).map("MAP02", &yard());
        maps.lump("UMAPINFO", "map MAP02 { next = \"MAP01\" }").archive("test.wad")
    });
    let resources = Resources::new([IWAD.clone()].into_iter().chain(added).collect());
    Arc::new(Content::load(resources, LoadOptions::default()).unwrap())
}

fn content() -> Arc<Content> {
    static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| content_with([]));
    CONTENT.clone()
}

fn co_op(complevel: Complevel) -> Setup {
    Setup {
        multiplayer: Multiplayer::Coop,
        seed: 7,
        ..Setup::new(&content(), MapId::FIRST, Skill::Medium, complevel)
    }
}

/// Gives a player's next command.
type Hands = Box<dyn FnMut() -> TicCommand>;

/// Holds random keys for a few tics at a time.
fn random_hands(seed: u64) -> Hands {
    let (mut random, mut command) = (Xoshiro256PlusPlus::seed_from_u64(seed), TicCommand::default());
    Box::new(move || {
        if random.random_bool(0.15) {
            let buttons = Buttons(random.random_range(0..4));
            let (forward, side) = (random.random_range(-10..=50), random.random_range(-24..=24));
            command = TicCommand { forward, side, turn: random.random_range(-900..=900), buttons };
        }
        command
    })
}

struct Player {
    peer: Peer,
    /// Without one the player has crashed.
    link: Option<Box<dyn Link>>,
    hands: Hands,
    shown: Game,
    /// How fast their clock runs, and the tics that it owes.
    speed: f64,
    owed: f64,
    events: Vec<Event>,
    news: Vec<News>,
}

impl Player {
    fn frame(&mut self, now: Duration) {
        let Some(link) = &mut self.link else { return };
        link.exchange(&mut self.peer, &|| now);
        self.owed += 0.5 * self.speed * self.peer.pace();
        if self.owed >= 1.0 {
            self.owed -= 1.0;
            (0..self.peer.commands_wanted()).for_each(|_| self.peer.command((self.hands)(), now));
            link.exchange(&mut self.peer, &|| now);
            self.events.extend(self.peer.catch_up(&mut self.shown, &|| now));
        }
        self.news.extend(self.peer.take_news());
    }

    fn confirmed_tic(&self) -> u32 {
        self.peer.confirmed().map_or(0, Game::tic)
    }

    /// The news in words.
    fn told(&self) -> Vec<String> {
        let line = |news: &News| match news {
            News::Begun(_) => None,
            News::Chat(name, text) => Some(format!("{name}: {text}")),
            News::Left(name, _) => Some(format!("{name} left")),
            News::Desync(name, tic) => Some(format!("{name} differs at {tic}")),
        };
        self.news.iter().filter_map(line).collect()
    }
}

struct Party {
    network: Simulated,
    players: Vec<Player>,
    now: Duration,
    /// The hash after each tic, from whoever ran it first, and how many tics of each player's have been compared.
    hashes: Vec<u32>,
    compared: [u32; 5],
}

impl Party {
    fn at_server(conditions: Conditions, options: ServerOptions) -> Self {
        let network = Simulated::new(conditions, 1);
        network.serve(options);
        Self { network, players: Vec::new(), now: Duration::ZERO, hashes: Vec::new(), compared: [0; 5] }
    }

    /// So many players in a lobby, on a poor network.
    fn of(count: usize) -> Self {
        let mut party = Self::at_server(Conditions::POOR, ServerOptions::default());
        (0..count).for_each(|_| _ = party.join(content(), ""));
        party
    }

    /// The same, once this game has begun.
    fn playing(count: usize, setup: Setup) -> Self {
        let mut party = Self::of(count);
        party.start(Offer::new(&content(), setup, 0), None);
        party
    }

    /// Adds a player, named by a letter from A on, and waits until they are in or have been refused.
    fn join(&mut self, content: Arc<Content>, password: &str) -> &mut Player {
        let index = self.players.len();
        let profile = Profile {
            name: char::from(b'A' + index as u8).into(),
            password: password.into(),
            turns_coarsely: true,
        };
        self.players.push(Player {
            peer: Peer::new(content.clone(), profile, self.now),
            link: self.network.join("").ok(),
            hands: random_hands(index as u64),
            shown: Game::new(content),
            speed: 1.0,
            owed: 0.0,
            events: Vec::new(),
            news: Vec::new(),
        });
        self.run_until(10, |party| {
            party.players[index].peer.lobby().is_some() || party.players[index].peer.ending().is_some()
        });
        &mut self.players[index]
    }

    /// Each player records from the moment that they begin, if a demo can hold the game.
    fn start(&mut self, offer: Offer, save: Option<Vec<u8>>) {
        let can_record = save.is_none() && !offer.setup.pistol_start;
        self.run(1);
        self.players[0].peer.propose(offer, save);
        self.players[0].peer.launch();
        self.players.iter_mut().for_each(|player| player.speed = 0.0);
        self.run_until(20, |party| party.players.iter().all(|player| player.peer.confirmed().is_some()));
        for player in &mut self.players {
            assert_eq!(player.peer.record().is_ok(), can_record);
            player.speed = 1.0;
        }
    }

    fn frame(&mut self) {
        self.now += FRAME;
        self.players.iter_mut().for_each(|player| player.frame(self.now));
    }

    fn run(&mut self, seconds: u32) {
        (0..seconds * FRAMES_A_SECOND).for_each(|_| self.frame());
    }

    /// The same, and every tic must leave every player with the same hash.
    fn run_in_sync(&mut self, seconds: u32) {
        for _ in 0..seconds * FRAMES_A_SECOND {
            self.frame();
            for (player, compared) in self.players.iter().zip(&mut self.compared) {
                for tic in std::mem::replace(compared, player.confirmed_tic())..player.confirmed_tic() {
                    let hash = player.peer.hash_of(tic).unwrap();
                    self.hashes.extend((self.hashes.len() == tic as usize).then_some(hash));
                    assert_eq!(hash, self.hashes[tic as usize], "tic {tic}");
                }
            }
        }
    }

    #[track_caller]
    fn run_until(&mut self, most_seconds: u32, holds: impl Fn(&Self) -> bool) {
        let has_held = (0..most_seconds * FRAMES_A_SECOND).any(|_| {
            self.frame();
            holds(self)
        });
        assert!(has_held, "not within {most_seconds} seconds");
    }
}
