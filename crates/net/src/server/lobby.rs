//! The server before a game: joining, the list of players, and the launch.

use std::net::SocketAddr;
use std::time::Duration;

use smelt_game::Turning;
use smelt_sim::MAX_PLAYERS;

use super::{Guest, Phase, Relay, Server};
use crate::connection::Connection;
use crate::packet::{
    Advert, Extension, Hello, LONGEST_NAME, Packet, Sender, Settings, SmeltAdvert, Sums, Waiting, plain_text,
};

const TELL_EVERY: Duration = Duration::from_millis(250);

impl Server {
    pub(super) fn answer_stranger(
        &mut self,
        from: SocketAddr,
        packet: Packet,
        now: Duration,
    ) -> Option<Packet> {
        match packet {
            Packet::Query => Some(Packet::Advert(self.advert())),
            Packet::Hello(hello) if self.host.is_none_or(|host| host == from) => {
                let has_password = self.door.admits(&hello, now)?;
                let refusal = self.refusal(&hello, has_password);
                if refusal.is_none() {
                    self.admit(from, hello, now);
                }
                refusal.map(Packet::Rejected)
            }
            _ => None,
        }
    }

    pub(super) fn receive_in_lobby(&mut self, index: usize, packet: Packet) {
        match (packet, &mut self.phase) {
            (Packet::Launch(_), Phase::Lobby) if index == 0 => {
                self.guests.retain(|guest| guest.connection.has_answered());
                let players = self.guests.len() as u8;
                for guest in &mut self.guests {
                    guest.send_offer(self.offer.as_deref());
                    guest.connection.send_reliably(Packet::Launch(Some(players)));
                }
                self.phase = Phase::Launched(None);
            }
            (Packet::Start(settings), Phase::Launched(chosen)) => {
                self.guests[index].is_ready = true;
                if index == 0 {
                    *chosen = Some(settings);
                }
            }
            _ => {}
        }
    }

    pub(super) fn run_lobby(&mut self, now: Duration) {
        if let Phase::Launched(Some(settings)) = self.phase
            && self.guests.iter().all(|guest| guest.is_ready)
        {
            return self.begin(settings, now);
        }
        if let (Some(save), Some(controller)) = (&mut self.save, self.guests.first_mut()) {
            save.request(now)
                .into_iter()
                .for_each(|request| controller.connection.send(&Packet::Smelt(request)));
        }
        // An offer waits for the packets before it, so that a controller cannot make them pile up.
        for guest in self.guests.iter_mut().filter(|guest| guest.connection.is_idle()) {
            guest.send_offer(self.offer.as_deref());
        }
        if self.telling.is_due(TELL_EVERY, now) {
            self.tell_who_waits();
        }
    }

    fn advert(&self) -> Advert {
        let controller = self.guests.first().map(|guest| &guest.hello);
        let name = Some(&self.name).filter(|name| !name.is_empty()).or(controller.map(|hello| &hello.name));
        let salt = self.door.salt();
        Advert {
            has_started: !matches!(self.phase, Phase::Lobby),
            players: self.guests.len() as u8,
            game: controller.map(|hello| hello.game).unwrap_or_default(),
            name: plain_text(name.map_or("Smelt", String::as_str), LONGEST_NAME),
            smelt: Some(SmeltAdvert { salt, offer: self.offer.clone().filter(|_| salt.is_none()) }),
        }
    }

    fn refusal(&self, hello: &Hello, has_password: bool) -> Option<String> {
        let is_smelt = hello.proof.is_some();
        let game = self.guests.first().map_or(hello.game, |controller| controller.hello.game);
        let needs_smelt = self.offer.as_ref().is_some_and(|offer| !offer.suits_other_engines());
        Some(match self.phase {
            _ if !has_password && is_smelt => "The password is wrong.".to_owned(),
            _ if !has_password => "This server has a password, which only Smelt can give.".to_owned(),
            Phase::Launched(_) | Phase::Playing(_) => "The game has begun.".to_owned(),
            Phase::Lobby if self.guests.len() == MAX_PLAYERS => "The game is full.".to_owned(),
            Phase::Lobby if hello.is_drone => "This server has no room for spectators.".to_owned(),
            Phase::Lobby if needs_smelt && !is_smelt => {
                "This game is not under Doom's own rules, so it needs Smelt.".to_owned()
            }
            // Smelt is told more by the offer, and may have the files.
            Phase::Lobby if game != hello.game && !(is_smelt && self.offer.is_some()) => {
                format!("This server plays {}, and you have {}.", game.name(), hello.game.name())
            }
            Phase::Lobby => return None,
        })
    }

    fn admit(&mut self, address: SocketAddr, mut hello: Hello, now: Duration) {
        if hello.name.is_empty() {
            hello.name = format!("Player {}", self.guests.len() + 1);
        }
        log::info!("server: {} has joined", hello.name);
        let mut connection = Connection::new(Sender::Client, now);
        connection.send_reliably(Packet::Welcome { is_smelt: hello.proof.is_some() });
        self.guests.push(Guest { address, connection, hello, seat: 0, has_offer: false, is_ready: false });
        self.host = None;
    }

    fn tell_who_waits(&mut self) {
        let Some(controller) = self.guests.first() else { return };
        let (sums, knows_patches) = (controller.hello.sums, !controller.is_smelt());
        let mut guests: Vec<_> =
            self.guests.iter_mut().filter(|guest| guest.connection.has_answered()).collect();
        let details = |guest: &Guest| {
            let milliseconds = guest.connection.round_trip.unwrap_or_default().as_millis();
            (milliseconds.try_into().unwrap_or(u16::MAX), guest.is_smelt())
        };
        let waiting = Waiting {
            names: guests.iter().map(|guest| guest.hello.name.clone()).collect(),
            ready: guests.iter().filter(|guest| guest.is_ready).count() as u8,
            details: guests.iter().map(|guest| details(guest)).collect(),
            ..Waiting::default()
        };
        for (guest, seat) in guests.iter_mut().zip(0..) {
            // Smelt cannot work out Chocolate Doom's hash of the patches, and a wrong one would raise a false alarm.
            let sums = if knows_patches { sums } else { Sums { patches: guest.hello.sums.patches, ..sums } };
            guest.connection.send(&Packet::Waiting(Waiting {
                seat,
                is_controller: seat == 0,
                sums,
                ..waiting.clone()
            }));
        }
    }

    fn begin(&mut self, mut settings: Settings, now: Duration) {
        settings.players = self.guests.len() as u8;
        settings.turns_coarsely = self.guests.iter().any(|guest| guest.hello.turns_coarsely);
        settings.is_all_smelt = self.guests.iter().all(Guest::is_smelt);
        for (seat, guest) in self.guests.iter_mut().enumerate() {
            guest.seat = seat;
            guest.connection.turning = if settings.turns_coarsely { Turning::Coarse } else { Turning::Fine };
            guest.connection.send_reliably(Packet::Start(Settings { seat: seat as u8, ..settings }));
        }
        log::info!("server: the game begins, for {}", settings.players);
        (self.phase, self.save) = (Phase::Playing(Relay::new(self.guests.len(), now)), None);
    }
}

impl Guest {
    fn send_offer(&mut self, offer: Option<&crate::Offer>) {
        if let Some(offer) =
            offer.filter(|_| self.is_smelt() && !self.has_offer && self.connection.has_answered())
        {
            self.connection.send_reliably(Packet::Smelt(Extension::Offer(Box::new(offer.clone()))));
            self.has_offer = true;
        }
    }
}
