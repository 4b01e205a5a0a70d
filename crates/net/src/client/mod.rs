//! A player's end of the protocol, from the first query to the last tic. It plays no game.

mod tics;

use std::sync::Arc;
use std::time::Duration;

use smelt_game::{Content, Turning};

pub(crate) use self::tics::{Commands, Tics};
use crate::Offer;
use crate::connection::{Connection, Timer};
use crate::offer::proof;
use crate::packet::{
    Advert, Extension, GameKind, Hello, LONGEST_NAME, Packet, Sender, Settings, Sums, Waiting, plain_text,
};
use crate::transfer::Transfer;

const KNOCK_EVERY: Duration = Duration::from_millis(400);
/// A server that is silent for this long has gone.
const PATIENCE: Duration = Duration::from_secs(8);
/// Chocolate Doom runs its server between frames, and has none while it loads.
const LOADING_PATIENCE: Duration = Duration::from_secs(30);

/// Who is joining.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Profile {
    /// What the others call them. Without one the server gives them a number.
    pub name: String,
    /// The server's password.
    pub password: String,
    /// Whether they record a demo that holds only coarse turns, which everyone's then are.
    pub turns_coarsely: bool,
}

/// Those who are waiting to play.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lobby {
    /// In the order of their seats.
    pub members: Vec<Member>,
    /// Our place among them.
    pub own_seat: usize,
    /// Whether we choose the game and start it.
    pub is_controller: bool,
    /// Whether the server is Smelt's, and so can carry any rules, a save, and chat before the game.
    pub is_smelts: bool,
    /// Whether the word to start has been given.
    pub is_launched: bool,
    /// Whether another engine controls the game, and has other WADs than ours.
    pub has_other_wads: bool,
    /// The game, if Smelt has proposed it.
    pub offer: Option<Offer>,
}

/// One who is waiting.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// It is safe to print.
    pub name: String,
    /// The round trip to the server, if that tells it.
    pub ping: Option<Duration>,
    /// Whether their engine is known to be Smelt.
    pub is_smelt: bool,
}

/// Why a connection is over.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ending {
    /// The host proposes this game, which has other files than those loaded.
    OtherFiles(Box<Offer>),
    /// Any other cause, as a sentence.
    Because(String),
}

pub(crate) enum Phase {
    Querying,
    Greeting(Hello),
    Lobby,
    /// We have said that we are ready.
    Ready,
    Playing(Settings, Box<Tics>),
    Over(Ending),
}

pub(crate) struct Client {
    pub(crate) content: Arc<Content>,
    profile: Profile,
    sums: Sums,
    pub(crate) connection: Connection,
    knocking: Timer,
    pub(crate) phase: Phase,
    pub(crate) lobby: Lobby,
    pub(crate) save: Option<Transfer>,
    /// Whether we, as the controller, have asked for the launch.
    pub(crate) has_given_word: bool,
}

impl Client {
    pub(crate) fn new(content: Arc<Content>, profile: Profile, now: Duration) -> Self {
        Self {
            sums: Sums::of(&content),
            content,
            profile,
            connection: Connection::new(Sender::Server, now),
            knocking: Timer::default(),
            phase: Phase::Querying,
            lobby: Lobby::default(),
            save: None,
            has_given_word: false,
        }
    }

    /// Returns the packet if it is for the caller: chat, hashes or a notice.
    pub(crate) fn receive(&mut self, bytes: &[u8], now: Duration) -> Option<Packet> {
        let packet = self.connection.receive(bytes, now)?;
        match (packet, &mut self.phase) {
            (_, Phase::Over(_)) => {}
            (Packet::Advert(advert), Phase::Querying) => self.greet(advert),
            (Packet::Welcome { is_smelt }, Phase::Greeting(_)) => {
                (self.lobby.is_smelts, self.phase) = (is_smelt, Phase::Lobby)
            }
            (Packet::Rejected(reason), Phase::Greeting(_)) => {
                self.phase = Phase::Over(Ending::Because(reason))
            }
            (_, Phase::Querying | Phase::Greeting(_)) => {}
            (Packet::Disconnect, _) => {
                self.connection.send(&Packet::DisconnectAck);
                self.phase = Phase::Over(Ending::Because("The host has ended the game.".to_owned()));
            }
            (
                packet @ (Packet::Notice(_)
                | Packet::Smelt(Extension::Chat { .. } | Extension::Hashes { .. })),
                _,
            ) => return Some(packet),
            (packet, Phase::Playing(_, tics)) => {
                tics.receive(packet, now).iter().for_each(|answer| self.connection.send(answer))
            }
            (Packet::Waiting(waiting), _) => self.take_waiting(waiting),
            (Packet::Smelt(Extension::Offer(offer)), Phase::Lobby) => self.take_offer(*offer),
            (Packet::Smelt(extension), _) => {
                for piece in self.save.iter_mut().flat_map(|save| save.receive(&extension)) {
                    self.connection.send(&Packet::Smelt(piece));
                }
            }
            (Packet::Launch(_), _) => self.lobby.is_launched = true,
            (Packet::Start(settings), Phase::Ready) => {
                self.connection.turning =
                    if settings.turns_coarsely { Turning::Coarse } else { Turning::Fine };
                self.phase = Phase::Playing(settings, Box::default());
            }
            _ => {}
        }
        None
    }

    pub(crate) fn take_packets(&mut self, now: Duration) -> Vec<Vec<u8>> {
        let is_loading = match &self.phase {
            Phase::Playing(_, tics) => tics.received == 0,
            _ => self.lobby.is_launched,
        };
        if self.connection.silence(now) > if is_loading { LOADING_PATIENCE } else { PATIENCE } {
            let has_joined = !matches!(self.phase, Phase::Querying | Phase::Greeting(_));
            self.end(Ending::Because(
                if has_joined { "The host has gone silent." } else { "No server answers there." }.to_owned(),
            ));
        }
        match &mut self.phase {
            Phase::Querying if self.knocking.is_due(KNOCK_EVERY, now) => self.connection.send(&Packet::Query),
            Phase::Greeting(hello) if self.knocking.is_due(KNOCK_EVERY, now) => {
                self.connection.send(&Packet::Hello(hello.clone()))
            }
            Phase::Querying | Phase::Greeting(_) | Phase::Over(_) | Phase::Ready => {}
            Phase::Lobby => self.get_ready(now),
            Phase::Playing(_, tics) => tics.reminders(now).for_each(|packet| self.connection.send(&packet)),
        }
        match self.phase {
            Phase::Querying | Phase::Greeting(_) | Phase::Over(_) => self.connection.take_queued(),
            _ => self.connection.take_packets(now),
        }
    }

    /// The first ending is the one that counts.
    pub(crate) fn end(&mut self, ending: Ending) {
        if !matches!(self.phase, Phase::Over(_)) {
            self.connection.say_goodbye();
            self.phase = Phase::Over(ending);
        }
    }

    pub(crate) fn propose(&mut self, mut offer: Offer, save: Option<Vec<u8>>) {
        if self.lobby.is_controller && !self.has_given_word {
            self.save = save.map(Transfer::of);
            offer.save = self.save.as_ref().map(|save| save.sum);
            if self.lobby.is_smelts {
                self.connection.send_reliably(Packet::Smelt(Extension::Offer(Box::new(offer.clone()))));
            }
            self.lobby.offer = Some(offer);
        }
    }

    fn greet(&mut self, advert: Advert) {
        let (salt, offer) = advert.smelt.map(|smelt| (smelt.salt, smelt.offer)).unwrap_or_default();
        let hello = Hello {
            game: GameKind::of(&self.content),
            turns_coarsely: self.profile.turns_coarsely,
            is_drone: false,
            sums: self.sums,
            name: plain_text(&self.profile.name, LONGEST_NAME),
            proof: Some(proof(salt.unwrap_or_default(), &self.profile.password)),
        };
        (self.phase, self.knocking) = (Phase::Greeting(hello), Timer::default());
        if let Some(ending) = offer.filter(|_| !advert.has_started).and_then(|offer| self.check_files(&offer))
        {
            self.end(ending);
        }
    }

    fn take_waiting(&mut self, Waiting { names, is_controller, seat, sums, details, .. }: Waiting) {
        let member = |(index, name)| {
            let (ping, is_smelt) = details.get(index).copied().unzip();
            Member {
                name,
                ping: ping.map(|ping: u16| Duration::from_millis(ping.into())),
                is_smelt: is_smelt.unwrap_or(false),
            }
        };
        let lobby = &mut self.lobby;
        lobby.members = names.into_iter().enumerate().map(member).collect();
        // An offer is its controller's, and goes when they do.
        let has_new_controller = is_controller && !std::mem::replace(&mut lobby.is_controller, is_controller);
        if has_new_controller || (!is_controller && !lobby.members[0].is_smelt) {
            (lobby.offer, self.save) = (None, None);
        }
        (lobby.own_seat, lobby.has_other_wads) =
            (seat.into(), lobby.offer.is_none() && sums.wads != self.sums.wads);
    }

    /// The controller has its own offer already, and perhaps a later one.
    fn take_offer(&mut self, offer: Offer) {
        if let Some(ending) = self.check_files(&offer) {
            self.end(ending);
        } else if !self.lobby.is_controller {
            Transfer::follow(&mut self.save, offer.save);
            self.lobby.offer = Some(offer);
        }
    }

    fn check_files(&self, offer: &Offer) -> Option<Ending> {
        offer.difference(&self.content).map(|_| Ending::OtherFiles(Box::new(offer.clone())))
    }

    /// Fetches the save, and after the launch says when it is here.
    fn get_ready(&mut self, now: Duration) {
        if let Some(request) = self.save.as_mut().and_then(|save| save.request(now)) {
            self.connection.send(&Packet::Smelt(request));
        }
        if self.lobby.is_launched && self.save.as_ref().is_none_or(|save| save.whole().is_some()) {
            self.connection.send_reliably(Packet::Start(
                self.lobby.offer.as_ref().map(Offer::settings).unwrap_or_default(),
            ));
            self.phase = Phase::Ready;
        }
    }
}
