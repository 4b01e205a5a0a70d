//! Two applications on a simulated network.

use smelt_author::{Plan, Wad};
use smelt_defs::MapId;
use smelt_game::{Demo, DemoFlags, Game, Screen};
use smelt_net::simulated::{Conditions, Simulated};
use smelt_settings::Input;
use smelt_sim::{Multiplayer, PlayerId, Skill, TicCommand};
use smelt_ui::{Request, SaveSlot};

use super::{Launch, Rig};
use crate::Role;

/// Two maps for two, where the first player stands at the exit.
fn launch(network: &Simulated, name: &str) -> Launch {
    let mut plan = Plan::new();
    plan.rect((0, 0), (512, 512));
    plan.line((512, 512), (512, 0)).special(11);
    plan.thing(1, (480, 64));
    plan.thing(2, (64, 256));
    plan.thing(11, (64, 64));
    plan.thing(11, (64, 400));
    let wads = vec![Wad::pwad().map("MAP01", &plan).map("MAP02", &plan).archive("two.wad")];
    Launch { wads, network: Some(network.clone()), ..Launch::title() }
        .settings(&format!("player_name = '{name}'"))
}

struct Pair {
    host: Rig,
    guest: Rig,
}

impl Pair {
    fn by_flags(change: impl Fn(Launch) -> Launch) -> Self {
        let network = Simulated::new(Conditions::POOR, 1);
        let [host, guest] = [("Ann", Role::Host), ("Bo", Role::Guest("host".into()))].map(|(name, role)| {
            change(launch(&network, name))
                .with(|options| (options.network.role, options.network.nodes) = (Some(role), Some(2)))
                .start()
        });
        let mut pair = Self { host, guest };
        pair.wait_for_game();
        pair
    }

    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.host.frames(1);
            self.guest.frames(1);
        }
    }

    /// Presses keys in turn on the host's machine (0) or the guest's (1).
    fn keys(&mut self, machine: usize, keys: &[Input]) {
        for &key in keys {
            let app = if machine == 0 { &mut self.host.app } else { &mut self.guest.app };
            app.press(key);
            app.release(key);
            self.frames(2);
        }
    }

    #[track_caller]
    fn run_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let has_held = (0..400).any(|_| {
            self.frames(1);
            holds(self)
        });
        assert!(has_held, "{:?} {:?}", self.host.notice(), self.guest.notice());
    }

    fn wait_for_game(&mut self) {
        self.run_until(|pair| pair.host.app.is_in_network_game() && pair.guest.app.is_in_network_game());
        self.frames(20);
    }
}

fn type_text(rig: &mut Rig, text: &str) {
    text.chars().for_each(|typed| rig.app.type_char(typed));
}

#[test]
fn two_friends_meet_by_the_menus_and_chat() {
    use Input::{ArrowDown as Down, ArrowRight as Right, ArrowUp as Up, Enter, Escape, Home};
    let network = Simulated::new(Conditions::POOR, 1);
    let mut pair = Pair { host: launch(&network, "Ann").start(), guest: launch(&network, "Bo").start() };
    pair.keys(0, &[Escape, Up, Enter, Enter]);
    pair.frames(20);
    // The host's game is the last row.
    pair.keys(1, &[Escape, Up, Enter, Up, Enter]);
    pair.frames(50);
    pair.keys(0, &[Down, Down, Right, Down, Right, Down, Right, Home, Enter]);
    pair.wait_for_game();
    for (rig, player) in [(&pair.host, PlayerId::Green), (&pair.guest, PlayerId::Indigo)] {
        let setup = rig.app.game().setup().unwrap();
        assert_eq!(
            (setup.map, setup.skill, setup.multiplayer),
            (MapId::new(1, 2), Skill::Hard, Multiplayer::Deathmatch)
        );
        assert_eq!((setup.console_player, rig.app.is_menu_open()), (player, false));
    }

    pair.guest.app.press(Input::KeyT);
    // The key's own character comes first.
    type_text(&mut pair.guest, "tover here");
    pair.keys(1, &[Enter]);
    pair.run_until(|pair| pair.host.notice() == "Bo: over here");
}

#[test]
fn menus_and_wipes_stop_nobody_and_nothing_else_changes_the_game() {
    let mut pair = Pair::by_flags(|launch| launch.wipe("melt"));
    assert!(pair.guest.is_wiping() && pair.guest.tic() >= 20);
    pair.keys(0, &[Input::Escape]);
    type_text(&mut pair.guest, "idfa");
    pair.guest.app.press(Input::Backspace);
    let before = pair.guest.tic();
    pair.frames(35);
    assert_eq!(pair.guest.tic(), before + 35);
    assert!(!pair.guest.app.game().world().unwrap().players[PlayerId::Indigo].weapons.iter().all(|&has| has));

    pair.guest.ask(Request::Save { slot: SaveSlot::Quick, name: "two".into() });
    for request in
        [Request::Load(SaveSlot::Quick), Request::NewGame { map: MapId::FIRST, skill: Skill::Easy }]
    {
        pair.guest.ask(request);
        assert!(pair.guest.notice().ends_with("Leave the network game first"), "{}", pair.guest.notice());
    }
    assert!(pair.guest.app.is_in_network_game());
}

#[test]
fn both_record_the_same_game() {
    let mut pair = Pair::by_flags(|launch| launch.with(|options| options.record = Some("net".into())));
    pair.guest.app.press(Input::KeyW);
    pair.host.app.press(Input::ArrowLeft);
    pair.frames(70);
    pair.guest.app.close().unwrap();
    pair.host.frames(20);
    assert!(pair.host.notice().contains("Bo has left the game"), "{}", pair.host.notice());
    let [hosts, guests] = [&pair.host, &pair.guest].map(|rig| {
        let mut game = Game::new(rig.app.game().content().clone());
        game.play_demo(&Demo::parse("net.lmp", &rig.memory.bytes("net.lmp")).unwrap(), &DemoFlags::default())
            .unwrap();
        let hash = |_| game.tick(TicCommand::default()).map(|()| game.state_hash()).unwrap();
        (0..80).map(hash).collect::<Vec<_>>()
    });
    assert_eq!(hosts, guests);
    assert_ne!(hosts[70], hosts[79]);
}

#[test]
fn when_the_host_goes_a_guest_can_host_the_same_game_another_evening() {
    let mut pair = Pair::by_flags(|launch| launch);
    for _ in 0..10 {
        if pair.host.map() == 1 {
            pair.keys(0, &[Input::Space]);
            pair.frames(30);
        }
    }
    pair.host.app.close().unwrap();
    pair.guest.frames(20);
    assert_eq!(pair.guest.notice(), "The host has ended the game. You can save it.");
    assert!(pair.guest.app.is_menu_open() && !pair.guest.app.is_in_network_game());
    let time = pair.guest.app.game().world().unwrap().time;

    let network = Simulated::new(Conditions::POOR, 2);
    let host = launch(&network, "Bo")
        .keeping(&pair.guest.memory)
        .with(|options| options.network.role = Some(Role::Host));
    let guest =
        launch(&network, "Ann").with(|options| options.network.role = Some(Role::Guest("host".into())));
    let mut pair = Pair { host: host.start(), guest: guest.start() };
    pair.frames(60);
    pair.keys(0, &[Input::ArrowDown, Input::ArrowRight, Input::ArrowUp, Input::Enter]);
    pair.run_until(|pair| pair.guest.app.is_in_network_game());
    let Screen::Level(world) = pair.guest.app.game().screen() else { panic!() };
    assert_eq!((pair.guest.map(), world.time), (2, time + 1));
}
