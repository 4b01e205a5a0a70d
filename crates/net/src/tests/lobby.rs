use smelt_author::Wad;
use smelt_sim::Complevel;

use super::{Party, Player, co_op, content, content_with};
use crate::simulated::Conditions;
use crate::{Ending, Network, Offer, ServerOptions};

fn refusal(player: &Player) -> &str {
    let Some(Ending::Because(cause)) = player.peer.ending() else { panic!("{:?}", player.peer.ending()) };
    cause
}

#[test]
fn everyone_sees_the_names_the_pings_the_game_and_the_chat() {
    let mut party = Party::of(3);
    let offer = Offer::new(&content(), co_op(Complevel::BOOM), 5);
    party.players[0].peer.propose(offer.clone(), None);
    party.players[1].peer.propose(Offer::new(&content(), co_op(Complevel::MBF), 0), None);
    party.players[1].peer.say("h\u{e9}\x1b[2J {}");
    party.run(5);
    for (seat, player) in party.players.iter().enumerate() {
        let lobby = player.peer.lobby().unwrap();
        assert_eq!(lobby.members.iter().map(|member| &member.name).collect::<Vec<_>>(), ["A", "B", "C"]);
        assert!(
            lobby.members.iter().all(|member| (110..250).contains(&member.ping.unwrap().as_millis())),
            "{lobby:?}"
        );
        assert_eq!(
            (lobby.own_seat, lobby.is_controller, lobby.offer.as_ref()),
            (seat, seat == 0, Some(&offer))
        );
        assert_eq!(player.told(), ["B: h\u{e9}?[2J {}"]);
    }
    let listed = party.network.servers(party.now);
    assert_eq!((listed[0].name.as_str(), listed[0].players, listed[0].has_started), ("A", 3, false));
}

#[test]
fn the_next_player_takes_control_when_the_first_leaves() {
    let mut party = Party::of(2);
    party.players[0].peer.propose(Offer::new(&content(), co_op(Complevel::BOOM), 0), None);
    party.run(2);
    party.players[0].peer.leave();
    party.run(2);
    let lobby = party.players[1].peer.lobby().unwrap();
    assert_eq!((lobby.members.len(), lobby.is_controller, &lobby.offer), (1, true, &None));
}

#[test]
fn a_fifth_player_and_a_late_one_are_told_why_not() {
    assert_eq!(refusal(Party::of(4).join(content(), "")), "The game is full.");
    assert_eq!(refusal(Party::playing(2, co_op(Complevel::BOOM)).join(content(), "")), "The game has begun.");
}

#[test]
fn only_the_password_lets_a_player_in() {
    let options = ServerOptions { password: Some("s\u{e9}same".into()), salt: 5, ..ServerOptions::default() };
    let mut party = Party::at_server(Conditions::POOR, options);
    for wrong in ["", "sesame"] {
        assert_eq!(refusal(party.join(content(), wrong)), "The password is wrong.");
    }
    assert!(party.join(content(), "s\u{e9}same").peer.lobby().is_some());
    assert!(party.network.servers(party.now)[0].has_password);
}

#[test]
fn a_guest_with_other_files_is_told_which_differs() {
    let file = |name: &str, byte: u8| Wad::pwad().lump("ANY", [byte]).archive(name);
    let hosts = content_with([file("a.wad", 1), file("b.wad", 2)]);
    let checksum = file("b.wad", 2).checksum();
    for password in [None, Some("word".to_owned())] {
        for (files, told) in [
            (
                vec![file("a.wad", 1)],
                format!("the host plays b.wad (checksum {checksum:08x}), which is not loaded"),
            ),
            (
                vec![file("a.wad", 1), file("B.WAD", 3)],
                format!("the host plays b.wad (checksum {checksum:08x}), and yours is another version"),
            ),
            (
                vec![file("a.wad", 1), file("b.wad", 2), file("c.wad", 3)],
                "the host plays without c.wad".to_owned(),
            ),
            (
                vec![file("b.wad", 2), file("a.wad", 1)],
                "the host loads the files in another order".to_owned(),
            ),
        ] {
            let mut party = Party::at_server(
                Conditions::POOR,
                ServerOptions { password: password.clone(), ..ServerOptions::default() },
            );
            party
                .join(hosts.clone(), "word")
                .peer
                .propose(Offer::new(&hosts, co_op(Complevel::BOOM), 0), None);
            party.run(1);
            let own = content_with(files);
            party.join(own.clone(), "word");
            party.run(2);
            let Some(Ending::OtherFiles(offer)) = party.players[1].peer.ending() else { panic!("{told}") };
            assert_eq!(offer.difference(&own).unwrap(), told);
            assert_eq!(party.players[0].peer.lobby().unwrap().members.len(), 1);
        }
    }
}
