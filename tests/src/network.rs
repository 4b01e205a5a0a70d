//! Network games between real programs, on loopback or in a network namespace.

use std::path::Path;
use std::process::Command;

use smelt_author::{Plan, Wad};

use crate::harness::{Home, Namespace, Window};
use crate::window::{commands, still};

const FREEDOOM: &str = "-iwad freedoom2.wad";

/// A yard for two.
fn yard(light: i16) -> Vec<u8> {
    let mut plan = Plan::new();
    plan.rect((0, 0), (1024, 1024))
        .light(light)
        .floor_flat("FLOOR4_8")
        .ceiling_flat("CEIL3_5")
        .walls("STARTAN2");
    for (kind, spot) in [(1, (200, 400)), (2, (200, 600)), (3001, (900, 900))] {
        plan.thing(kind, spot);
    }
    Wad::pwad().map("MAP01", &plan).to_bytes()
}

fn chocolate(home: &Home, flags: &str) -> Command {
    // Debian keeps games off root's search path.
    let program =
        Some("/usr/games/chocolate-doom").filter(|path| Path::new(path).exists()).unwrap_or("chocolate-doom");
    home.write("keys.cfg", "use_mouse 0\nshow_endoom 0\nkey_up 17\nkey_left 30\nkey_fire 57\nkey_use 18\n");
    home.write("extra.cfg", "force_software_renderer 1\nfullscreen 0\nwindow_width 320\nwindow_height 240\nplayer_name \"Choc\"\n");
    let settings = "-config keys.cfg -extraconfig extra.cfg -nosound -nogui";
    home.command_of(program, &format!("{FREEDOOM} {settings} -warp 1 -record theirs -nodes 2 {flags}"))
}

/// Both sides run, turn and fire until Doom's own check for desyncs has long been at work. Then Smelt leaves.
fn play_against_chocolate(home: &Home, mut smelt: Window, chocolate: Window) {
    smelt.wait_for("the network game has begun");
    let chocolate = chocolate.focused("", "--name Chocolate");
    smelt.xdotool("keydown w keydown Right keydown Control_R");
    chocolate.xdotool("keydown w keydown a keydown space");
    let tics = |name| commands::<8>(&home.read(name));
    smelt.wait_until("six seconds have been played", || tics("ours.lmp").len() > 210);
    smelt.xdotool("keyup w keyup Right keyup Control_R");
    chocolate.xdotool("keyup w keyup a keyup space");
    smelt.press("t h i Return");
    smelt.wait_for(": hi");
    chocolate.press("t y o Return");
    smelt.wait_for("Choc: yo");

    // Q ends Chocolate Doom's recording, and the program, if it is down when a tic is recorded.
    chocolate.xdotool("keydown q");
    smelt.wait_until("their demo is written", || home.path("theirs.lmp").exists());
    smelt.wait_for("recorded ");
    assert!(!smelt.log().contains("Out of sync"), "{}", smelt.log());

    let [ours, theirs] = ["ours.lmp", "theirs.lmp"].map(tics);
    let length = ours.len().min(theirs.len());
    assert!(length > 210);
    assert_eq!(ours[..length], theirs[..length]);
    for player in [0, 4] {
        assert!(
            ours.iter().any(|tic| [0, 2, 3].iter().all(|field| tic[player + field] != 0)),
            "a player has not moved"
        );
    }
}

#[test]
fn chocolate_doom_joins_smelt_in_a_namespace() {
    let (home, network) = (Home::new(), Namespace::new());
    let mut smelt = Window::of(
        network
            .around(&home.command(&format!("{FREEDOOM} -privateserver -nodes 2 -complevel 2 -record ours"))),
    );
    smelt.wait_for("has joined");
    let chocolate = Window::unseen(network.around(&chocolate(&home, "-connect 127.0.0.1")));
    play_against_chocolate(&home, smelt, chocolate);
}

#[test]
fn smelt_joins_chocolate_doom_in_a_namespace() {
    let (home, network) = (Home::new(), Namespace::new());
    let chocolate = Window::unseen(network.around(&chocolate(&home, "-privateserver")));
    let smelt =
        Window::of(network.around(&home.command(&format!("{FREEDOOM} -connect 127.0.0.1 -record ours"))));
    play_against_chocolate(&home, smelt, chocolate);
}

#[test]
fn nothing_listens_until_a_game_is_hosted_which_is_then_listed_in_a_namespace() {
    let (home, network) = (Home::new(), Namespace::new());
    let sockets =
        || network.around(&home.command_of("ss", "--no-header --all --udp --tcp")).output().unwrap().stdout;
    let [mut host, mut guest] = [(); 2].map(|()| Window::of(network.around(&home.command(FREEDOOM))));
    assert_eq!(sockets(), b"");

    host.press("Escape Up Up Return");
    still(&host);
    host.press("Return");
    host.wait_for("hosting at 10.0.0.1:2342");
    guest.press("Escape Up Up Return");
    guest.wait_for("found Player 1 at 10.0.0.1:2342");
    guest.press("End Return");
    host.wait_for("Player 2 has joined");
    host.wait_until("the game has begun", || {
        host.press("Return");
        host.log().contains("the network game has begun")
    });
    guest.wait_for("the network game has begun");
}

#[test]
fn a_guest_is_told_of_a_missing_file_and_loads_it_once_it_has_the_right_one() {
    let (hosts, guests) = (Home::new(), Home::new());
    hosts.write("yard.wad", yard(160));
    let mut server = Window::unseen(hosts.command("-dedicated --listen 127.0.0.1 -port 0 --password word"));
    let joining = format!("-connect {} --password word", server.wait_for("serving at "));
    let mut host = Window::open(&hosts, &format!("{FREEDOOM} -file yard.wad {joining}"));

    guests.write("YARD.WAD", yard(128));
    let mut guest = Window::open(&guests, &format!("-iwad freedoom1.wad {joining}"));
    guest.wait_for("Cannot join: the host plays freedoom2.wad");
    drop(guest);

    guests.write(".local/share/smelt/mods/Yard.wad", yard(160));
    let mut guest = Window::open(&guests, &format!("-iwad freedoom1.wad {joining}"));
    guest.wait_for("loaded the host's files");
    server.wait_until("the guest is back", || server.log().matches("has joined").count() == 4);
    host.wait_until("the game has begun", || {
        host.press("Return");
        host.log().contains("the network game has begun")
    });
    guest.wait_for("the network game has begun");

    server.signal("TERM");
    assert!(server.wait_for_exit().success());
    guest.wait_for("The host has ended the game.");
    guest.wait_for("auto.save");
    host.wait_for("The host has ended the game.");
}
