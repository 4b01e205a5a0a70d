use std::cell::Cell;
use std::time::Duration;

use smelt_defs::SoundId;
use smelt_game::{Demo, DemoFlags, Event, Game, SaveNotes, Screen, Setup};
use smelt_sim::{Buttons, Complevel, Event as WorldEvent, Multiplayer, PlayerId, TicCommand};

use super::{FRAMES_A_SECOND, Party, Player, co_op, content};
use crate::{Ending, News, Offer};

/// Plays a player's recording up to a tic. Returns the game, and all that has happened in it.
fn replay(player: &Player, tic: u32) -> (Game, Vec<Event>) {
    let demo = Demo::parse("net.lmp", &player.peer.confirmed().unwrap().recording().unwrap()).unwrap();
    let mut game = Game::new(content());
    game.play_demo(&demo, &DemoFlags::default()).unwrap();
    (0..tic).for_each(|_| game.tick(TicCommand::default()).unwrap());
    let events = game.take_events().collect();
    (game, events)
}

fn peaceful() -> Setup {
    Setup { no_monsters: true, ..co_op(Complevel::BOOM) }
}

fn four_play_for_half_an_hour(setup: Setup) {
    const TICS: u32 = 30 * 60 * 35;
    let mut party = Party::playing(4, setup);
    // No two clocks agree.
    party.players.iter_mut().zip([1.0, 1.002, 1.001, 1.004]).for_each(|(player, speed)| player.speed = speed);
    party.run_in_sync(30 * 60 + 1);
    for player in &party.players {
        assert!(player.confirmed_tic() >= TICS, "it has fallen behind, to tic {}", player.confirmed_tic());
        assert_eq!(player.told(), [""; 0]);
        assert!(player.events.iter().filter(|&event| *event == Event::LevelFinished).count() >= 3);
        assert_eq!(replay(player, TICS).0.state_hash(), party.hashes[TICS as usize - 1]);
    }
}

#[test]
fn four_stay_in_sync_under_dooms_rules() {
    four_play_for_half_an_hour(co_op(Complevel::DOOM_19));
}

#[test]
fn four_stay_in_sync_in_a_deathmatch_under_booms_rules() {
    four_play_for_half_an_hour(Setup { multiplayer: Multiplayer::AltDeathmatch, ..co_op(Complevel::BOOM) });
}

#[test]
fn four_stay_in_sync_under_mbf21s_rules() {
    four_play_for_half_an_hour(co_op(Complevel::MBF21));
}

#[test]
fn a_players_own_move_shows_in_the_tic_that_it_is_made() {
    let mut party = Party::playing(2, peaceful());
    party.players.iter_mut().for_each(|player| player.hands = Box::new(TicCommand::default));
    party.run(3);
    let place = |player: &Player| player.shown.world().unwrap().body(PlayerId::Indigo).position;
    let (start, tic) = (place(&party.players[1]), party.players[1].shown.tic());
    party.players[1].hands = Box::new(|| TicCommand { forward: 25, ..TicCommand::default() });
    party.run_until(1, |party| party.players[1].shown.tic() > tic);
    assert_ne!(place(&party.players[1]), start);
    assert_eq!(place(&party.players[0]), start);

    // From then on, each tic of the clock shows one more.
    party.players.iter_mut().zip(0..).for_each(|(player, seed)| player.hands = super::random_hands(seed));
    let (tic, frames) = (party.players[1].shown.tic(), 10 * FRAMES_A_SECOND);
    for frame in 1..=frames {
        party.frame();
        assert_eq!(party.players[1].shown.tic(), tic + frame / 2);
    }
}

#[test]
fn no_sound_or_message_comes_twice_or_never() {
    let mut party = Party::playing(3, peaceful());
    let mut tics = 0..;
    // The first player walks over a box of rockets, and fires now and then.
    party.players[0].hands = Box::new(move || match tics.next().unwrap() {
        tic @ 0..600 => {
            TicCommand { forward: 25, buttons: Buttons(u8::from(tic % 50 == 20)), ..TicCommand::default() }
        }
        _ => TicCommand::default(),
    });
    party.players[1].hands = Box::new(TicCommand::default);
    party.players[2].hands = Box::new(|| TicCommand { turn: 512, forward: 5, ..TicCommand::default() });
    party.run_in_sync(20);
    let noticed = |events: &[Event]| {
        let shots = events
            .iter()
            .filter(|event| matches!(event, Event::World(WorldEvent::Sound(SoundId::PISTOL, _))));
        [
            shots.count(),
            events.iter().filter(|event| matches!(event, Event::World(WorldEvent::Message(..)))).count(),
        ]
    };
    let truth = noticed(&replay(&party.players[0], party.players[0].confirmed_tic()).1);
    assert!(truth[0] > 0 && truth[1] > 0, "{truth:?}");
    assert_eq!(party.players.iter().map(|player| noticed(&player.events)).collect::<Vec<_>>(), [truth; 3]);
}

#[test]
fn the_dearer_a_tic_the_less_far_ahead_is_shown() {
    let ahead_at = |cost: Duration| {
        let mut party = Party::playing(2, peaceful());
        let clock = Cell::new(Duration::ZERO);
        party.players[0].speed = 0.0;
        for _ in 0..100 {
            (0..2).for_each(|_| party.frame());
            let Player { peer, shown, .. } = &mut party.players[0];
            peer.command(TicCommand::default(), party.now);
            peer.catch_up(shown, &|| clock.replace(clock.get() + cost));
        }
        party.players[0].shown.tic() - party.players[0].confirmed_tic()
    };
    assert!(ahead_at(Duration::from_millis(1)) >= 4);
    assert_eq!([5, 20].map(|milliseconds| ahead_at(Duration::from_millis(milliseconds))), [2, 0]);
}

#[test]
fn the_rest_play_on_after_one_quits_one_crashes_and_one_only_answers_pings() {
    let mut party = Party::playing(4, co_op(Complevel::MBF21));
    party.run_in_sync(2);
    party.players[0].peer.leave();
    party.run_in_sync(1);
    assert_eq!(party.players[3].told(), ["A left"]);
    party.players[1].link = None;
    party.run_in_sync(9);
    assert_eq!(party.players[3].told(), ["A left", "B left"]);
    party.players[2].speed = 0.0;
    party.run_in_sync(9);
    assert_eq!(party.players[3].told(), ["A left", "B left", "C left"]);

    let tic = party.players[3].confirmed_tic();
    party.run_in_sync(2);
    assert!(party.players[3].confirmed_tic() > tic + 60);
    let ended = party.players[3].events.iter().filter(|event| matches!(event, Event::RecordingEnded(_)));
    assert_eq!(ended.count(), 1);
}

#[test]
fn a_guest_keeps_the_game_when_the_server_goes_silent() {
    let mut party = Party::playing(2, peaceful());
    party.run(2);
    party.network.serve(Default::default());
    party.run_until(9, |party| party.players[1].peer.ending().is_some());
    assert_eq!(party.players[1].peer.ending(), Some(&Ending::Because("The host has gone silent.".into())));
    assert!(party.players[1].peer.confirmed().unwrap().save(SaveNotes::default()).is_some());
}

#[test]
fn a_desync_is_told_once_with_its_tic() {
    let mut party = Party::of(2);
    party.start(Offer::new(&content(), Setup { pistol_start: true, ..peaceful() }, 0), None);
    party.run(2);
    let tic = party.players[1].confirmed_tic() + 1;
    "idfa".chars().for_each(|typed| party.players[1].peer.confirmed_mut().type_char(typed));
    party.run(3);
    assert_eq!(
        [0, 1].map(|index| party.players[index].told()),
        [[format!("B differs at {tic}")], [format!("A differs at {tic}")]]
    );
}

#[test]
fn a_game_goes_on_from_a_save_with_as_many_players_or_fewer() {
    let mut party = Party::playing(3, co_op(Complevel::MBF21));
    party.run(5);
    let game = party.players[2].peer.confirmed().unwrap();
    // Notes that do not compress make it many pieces long.
    let automap: Vec<_> =
        (0..20_000u32).flat_map(|word| crc32fast::hash(&word.to_le_bytes()).to_le_bytes()).collect();
    let save = game.save(SaveNotes { automap: automap.clone(), ..SaveNotes::default() });
    let offer = Offer::new(&content(), game.setup().unwrap().clone(), 0);

    let mut crowd = Party::of(4);
    crowd.run(1);
    crowd.players[0].peer.propose(offer.clone(), save.clone());
    assert_eq!(crowd.players[0].peer.obstacle().unwrap(), "The save has room for 3.");

    let mut again = Party::of(2);
    again.start(offer, save);
    for (player, own) in again.players.iter().zip(PlayerId::ALL) {
        let loaded = player.peer.confirmed().unwrap();
        assert_eq!(loaded.world().unwrap().time, game.world().unwrap().time);
        assert_eq!(
            (loaded.setup().unwrap().players, loaded.setup().unwrap().console_player),
            ([true, true, false, false], own)
        );
        assert!(matches!(&player.news[..], [News::Begun(notes)] if notes.automap == automap));
    }
    again.run_in_sync(5);
    assert!(again.hashes.len() > 150);
}

#[test]
fn a_deathmatch_ends_at_its_time_limit() {
    let mut party = Party::of(2);
    party
        .start(Offer::new(&content(), Setup { multiplayer: Multiplayer::Deathmatch, ..peaceful() }, 1), None);
    party.players.iter_mut().for_each(|player| player.hands = Box::new(TicCommand::default));
    party.run_in_sync(62);
    let game = &party.players[1].shown;
    assert!(matches!(game.screen(), Screen::Intermission(_)));
    assert_eq!(game.world().unwrap().time, 60 * 35);
}
