//! Times rollback. Two players fire and turn on MAP01 for ten seconds of game time, on a poor simulated network.
//!
//!     cargo run --release -p smelt-net --features simulated --example rollback -- IWAD [PWAD]

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use smelt_defs::MapId;
use smelt_game::{Content, Game, LoadOptions, Setup};
use smelt_net::simulated::{Conditions, Simulated};
use smelt_net::{Network, Offer, Peer, Profile, ServerOptions};
use smelt_sim::{Buttons, Complevel, Multiplayer, Skill, TicCommand};
use smelt_wad::{Archive, Resources};

const TIC: Duration = Duration::from_nanos(28_571_429);
/// The first second, in which a peer learns what a tic costs, is left out.
const TIMED: std::ops::Range<u32> = 35..385;

fn main() -> Result<(), Box<dyn Error>> {
    let archives = std::env::args().skip(1).map(Archive::open).collect::<Result<_, _>>()?;
    let content = Arc::new(Content::load(Resources::new(archives), LoadOptions::default())?);
    let setup = Setup {
        multiplayer: Multiplayer::Coop,
        ..Setup::new(&content, MapId::FIRST, Skill::Hard, Complevel::MBF21)
    };
    let network = Simulated::new(Conditions::POOR, 1);
    network.serve(ServerOptions::default());
    let player = |link| {
        (Peer::new(content.clone(), Profile::default(), Duration::ZERO), link, Game::new(content.clone()))
    };
    let mut players = [network.join("")?, network.join("")?].map(player);

    let (started, mut costs, mut tics_ahead) = (Instant::now(), Vec::new(), 0);
    for now in (0..TIMED.end + 350).map(|tic| TIC * tic) {
        for (peer, link, shown) in &mut players {
            match peer.lobby().map(|lobby| (lobby.offer.is_some(), lobby.members.len())) {
                Some((false, _)) => peer.propose(Offer::new(&content, setup.clone(), 0), None),
                Some((true, 2)) => peer.launch(),
                _ => {}
            }
            let command = TicCommand { turn: 256, buttons: Buttons::ATTACK, ..TicCommand::default() };
            (0..peer.commands_wanted()).for_each(|_| peer.command(command, now));
            link.exchange(peer, &|| now);
            let start = Instant::now();
            peer.catch_up(shown, &|| started.elapsed());
            if let Some(confirmed) = peer.confirmed().filter(|game| TIMED.contains(&game.tic())) {
                costs.push(start.elapsed().as_secs_f64() * 1000.0);
                tics_ahead += shown.tic() - confirmed.tic();
            }
        }
    }
    if costs.is_empty() {
        return Err(format!("the game never ran: {:?}", players[0].0.ending()).into());
    }
    costs.sort_by(f64::total_cmp);
    let count = costs.len() as f64;
    println!(
        "{:.3} {:.3} {:.1}",
        costs.iter().sum::<f64>() / count,
        costs[costs.len() * 99 / 100],
        f64::from(tics_ahead) / count
    );
    Ok(())
}
