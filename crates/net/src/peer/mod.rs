//! One player in a network game: their connection, and their copy of the game.

mod checks;
mod play;

use std::sync::Arc;
use std::time::Duration;

use smelt_game::{Aid, Content, Event, Game, SaveNotes, Turning};
use smelt_sim::TicCommand;

use self::play::Play;
use crate::client::{Client, Phase};
use crate::packet::{Extension, LONGEST_TEXT, Packet, plain_text};
use crate::transfer::LARGEST_SAVE;
use crate::{Ending, Lobby, Offer, Profile};

/// Past this, more news is dropped until some has been taken.
const MOST_NEWS: usize = 64;

/// Something to tell the player.
#[non_exhaustive]
pub enum News {
    /// The game has begun, and these are the notes of the save that it goes on from.
    Begun(SaveNotes),
    /// Someone's name, and what they have said. The server has no name.
    Chat(String, String),
    /// The name of someone who has left, and the game as it was while they were in it.
    Left(String, Box<Game>),
    /// The name of someone whose game is not ours, and the first tic after which that is known.
    Desync(String, u32),
}

/// One player's part in a network game.
pub struct Peer {
    client: Client,
    play: Option<Play>,
    news: Vec<News>,
}

/// The connection.
impl Peer {
    /// Starts to join a server, with these files loaded. `now` is the time since any fixed moment.
    pub fn new(content: Arc<Content>, profile: Profile, now: Duration) -> Self {
        Self { client: Client::new(content, profile, now), play: None, news: Vec::new() }
    }

    /// Takes a packet that has come from the server.
    pub fn receive(&mut self, bytes: &[u8], now: Duration) {
        match (self.client.receive(bytes, now), &mut self.play) {
            (Some(Packet::Notice(text)), _) => self.tell(News::Chat(String::new(), text)),
            (Some(Packet::Smelt(Extension::Chat { seat, text })), _) => {
                self.tell(News::Chat(self.name_of(seat.into()), plain_text(&text, LONGEST_TEXT)));
            }
            (Some(Packet::Smelt(Extension::Hashes { seat, first, hashes })), Some(play)) => {
                play.checks.compare_hashes(seat.into(), first, &hashes);
            }
            _ => {}
        }
        if let (&Phase::Playing(settings, _), None) = (&self.client.phase, &self.play) {
            match Play::begin(&self.client, settings) {
                Ok((play, notes)) => {
                    self.play = Some(play);
                    self.news.push(News::Begun(notes));
                }
                Err(cause) => self.client.end(Ending::Because(format!("The game cannot begin: {cause}."))),
            }
        }
    }

    /// Does what is due, and returns what is to be sent to the server.
    pub fn take_packets(&mut self, now: Duration) -> Vec<Vec<u8>> {
        self.client.take_packets(now)
    }

    /// Says goodbye. The packets that do so are still to be taken.
    pub fn leave(&mut self) {
        self.client.end(Ending::Because("You have left the game.".to_owned()));
    }

    /// Why the connection is over, if it is.
    pub fn ending(&self) -> Option<&Ending> {
        if let Phase::Over(ending) = &self.client.phase { Some(ending) } else { None }
    }

    /// What there is to tell since the last call.
    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// Says something to the others. Before the game, only those on Smelt hear it, and only on Smelt's server.
    pub fn say(&mut self, text: &str) {
        let text = plain_text(text, LONGEST_TEXT);
        match &mut self.play {
            Some(play) if !play.is_all_smelt => play.chat.say(&text),
            _ if self.client.lobby.is_smelts => {
                self.client
                    .connection
                    .send_if_room(Packet::Smelt(Extension::Chat { seat: 0, text: text.clone() }));
            }
            _ => return,
        }
        self.tell(News::Chat(self.name_of(self.client.lobby.own_seat), text));
    }

    fn tell(&mut self, news: News) {
        if self.news.len() < MOST_NEWS {
            self.news.push(news);
        }
    }

    fn name_of(&self, seat: usize) -> String {
        let name = self.client.lobby.members.get(seat).map(|member| member.name.clone());
        name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("Player {}", seat + 1))
    }
}

/// The lobby.
impl Peer {
    /// Who is there, from when the server has said so.
    pub fn lobby(&self) -> Option<&Lobby> {
        Some(&self.client.lobby).filter(|lobby| !lobby.members.is_empty())
    }

    /// Proposes a game, if we are the controller. With a `save` it goes on from that, and the offer's setup must be the save's.
    pub fn propose(&mut self, offer: Offer, save: Option<Vec<u8>>) {
        self.client.propose(offer, save);
    }

    /// Why the controller cannot start its game with those who are there, as a sentence.
    pub fn obstacle(&self) -> Option<String> {
        let Lobby { members, is_smelts, offer, .. } = &self.client.lobby;
        let Some(offer) = offer else { return Some("No game has been chosen.".to_owned()) };
        let room = offer.setup.players.iter().filter(|&&present| present).count();
        let save_bytes = self.client.save.as_ref().and_then(|save| save.whole()).map_or(0, <[u8]>::len);
        Some(match members.iter().find(|member| !member.is_smelt) {
            _ if !is_smelts && !offer.suits_other_engines() => {
                "This server can carry only a new game under Doom's own rules.".to_owned()
            }
            Some(member) if !offer.suits_other_engines() => {
                format!(
                    "{} does not play Smelt, and so needs a new game under Doom's own rules.",
                    member.name
                )
            }
            _ if offer.is_of_save() && members.len() > room => format!("The save has room for {room}."),
            _ if save_bytes > LARGEST_SAVE => {
                format!("A save of more than {} MB cannot be sent.", LARGEST_SAVE >> 20)
            }
            _ => return None,
        })
    }

    /// Gives the word to start, if we are the controller and there is no [obstacle](Self::obstacle).
    pub fn launch(&mut self) {
        if self.client.lobby.is_controller && !self.client.has_given_word && self.obstacle().is_none() {
            self.client.has_given_word = true;
            self.client.connection.send_reliably(Packet::Launch(None));
        }
    }
}

/// The game.
impl Peer {
    /// The game as far as everyone's commands have come, once it has begun. It is what to save and to record.
    pub fn confirmed(&self) -> Option<&Game> {
        self.play.as_ref().map(|play| &play.rollback.confirmed)
    }

    /// Starts to record the confirmed game, or says why it cannot be. Call it before the first command.
    pub fn record(&mut self) -> Result<(), String> {
        let (game, turning) = (
            &mut self.play.as_mut().ok_or("no game has begun")?.rollback.confirmed,
            self.client.connection.turning,
        );
        let mut recorded = game.clone();
        recorded.record(turning).map_err(|error| error.to_string())?;
        if recorded.turning() != turning {
            return Err(
                "cannot record a demo: this complevel's demos need coarse turns, so leave out -longtics"
                    .to_owned(),
            );
        }
        *game = recorded;
        Ok(())
    }

    /// Lists an aid in the footer of our recording.
    pub fn note_aid(&mut self, aid: Aid) {
        self.play.iter_mut().for_each(|play| play.rollback.confirmed.note_aid(aid));
    }

    /// Whether the `shown` game has had our latest command. It has not when running ahead would cost too much.
    pub fn is_up_to_date(&self, shown: &Game) -> bool {
        self.play.as_ref().is_some_and(|play| play.latest_tic() == shown.tic())
    }

    /// How finely the players can turn.
    pub fn turning(&self) -> Turning {
        self.client.connection.turning
    }

    /// How fast to run the clock that calls for commands, as a share of 35 tics a second.
    pub fn pace(&self) -> f64 {
        if let Phase::Playing(_, tics) = &self.client.phase { tics.pace() } else { 1.0 }
    }

    /// How many commands to give for a tic of that clock: none if we are too far ahead, and two if we are behind.
    pub fn commands_wanted(&self) -> usize {
        match (&self.client.phase, &self.play) {
            (Phase::Playing(_, tics), Some(play)) if play.has_room() => {
                if tics.received > tics.made + 1 {
                    2
                } else {
                    1
                }
            }
            _ => 0,
        }
    }

    /// Sends our command for the next tic.
    pub fn command(&mut self, command: TicCommand, now: Duration) {
        if let (Phase::Playing(_, tics), Some(play)) = (&mut self.client.phase, &mut self.play) {
            let packet = tics.add(play.add_own(command, tics.made, self.client.connection.turning), now);
            self.client.connection.send(&packet);
        }
    }

    /// Runs the tics that have come, and replaces `shown` with the latest guess at the present. Returns what has
    /// happened that no earlier call has returned. The `clock` is for finding what a tic costs.
    pub fn catch_up(&mut self, shown: &mut Game, clock: &dyn Fn() -> Duration) -> Vec<Event> {
        let Some(mut play) = self.play.take() else { return Vec::new() };
        if let Err(error) = self.confirm_all(&mut play, clock) {
            self.client.end(Ending::Because(format!("The game cannot go on: {error}.")));
        }
        if let Some(hashes) = play.checks.hashes_to_send().filter(|_| self.client.lobby.is_smelts) {
            self.client.connection.send(&Packet::Smelt(hashes));
        }
        if let Some((seat, tic)) = play.checks.take_desync() {
            self.news.push(News::Desync(self.name_of(seat), tic));
        }
        let events = play.show(shown);
        self.play = Some(play);
        events
    }

    fn confirm_all(
        &mut self,
        play: &mut Play,
        clock: &dyn Fn() -> Duration,
    ) -> Result<(), smelt_game::GameError> {
        while let Phase::Playing(_, tics) = &mut self.client.phase
            && let Some(others) = tics.whole.pop_front_if(|_| play.has_own_command())
        {
            for (seat, before) in play.remove_absent(&others) {
                self.news.push(News::Left(self.name_of(seat), Box::new(before)));
            }
            for (seat, text) in play.confirm(others, clock)? {
                self.tell(News::Chat(self.name_of(seat), text));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
impl Peer {
    /// The hash after a recent tic of the confirmed game, counted from 0.
    pub(crate) fn hash_of(&self, tic: u32) -> Option<u32> {
        Some(self.play.as_ref()?.checks.of_tic(tic)?.0)
    }

    pub(crate) fn confirmed_mut(&mut self) -> &mut Game {
        &mut self.play.as_mut().unwrap().rollback.confirmed
    }
}
