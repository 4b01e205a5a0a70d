//! Network games: hosting, joining and leaving. [`page`] is what the player sees of that, and [`play`] runs the tics.

mod page;
mod play;
mod proposal;

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rand::RngExt;
use smelt_defs::SoundId;
use smelt_game::{Game, Turning};
use smelt_net::{Ending, Link, News, Offer, Peer, Profile, ServerOptions};
use smelt_ui::SaveSlot;

use self::page::Item;
use self::proposal::Proposal;
use super::App;
use super::saving::AUTOSAVE;
use crate::{ALREADY_SHOWN, NetworkOptions, Painter, Role, Start};

const CHAT_LINES: usize = 8;

#[derive(Default)]
pub(super) struct State {
    session: Option<Session>,
    /// The address last joined.
    address: String,
    /// Why the last session ended, or could not begin.
    status: String,
    chat: VecDeque<String>,
    /// What each row of the page stands for, and the one that a line is being typed for.
    items: Vec<Item>,
    typing: Option<Item>,
    /// A game that could not be joined for lack of its files.
    missed: Option<Box<Offer>>,
}

/// A connection to a server, from the lobby on.
struct Session {
    peer: Peer,
    link: Box<dyn Link>,
    /// Where friends find us, if we are the host.
    hosted_at: Option<SocketAddr>,
    /// The game that we propose if we are the controller.
    proposal: Proposal,
    /// Whether the application's game is this one.
    is_playing: bool,
    /// Since when the shown game has had no tic to run.
    waiting_since: Option<Duration>,
    has_anyone_left: bool,
}

/// What a front end asks.
impl App {
    /// A game that could not be joined because it has other files, and the options that join it again. A front end
    /// that finds those files can start another application with them.
    pub fn take_missed_game(&mut self) -> Option<(Offer, NetworkOptions)> {
        let role = Some(Role::Guest(self.network.address.clone()));
        Some((*self.network.missed.take()?, NetworkOptions { role, ..self.options.network.clone() }))
    }

    /// Whether the game being played is a network game.
    pub fn is_in_network_game(&self) -> bool {
        self.playing().is_some()
    }
}

impl App {
    pub(super) fn start_network(&mut self, role: Role, start: Start) -> Result<()> {
        let proposal = self.first_proposal(start)?;
        self.connect_as(role, proposal)?;
        self.open_network_page();
        Ok(())
    }

    /// The game to save and to record. In a network game that is not the one shown, which is partly a guess.
    pub(super) fn settled_game(&self) -> &Game {
        self.playing().and_then(|session| session.peer.confirmed()).unwrap_or(&self.game)
    }

    pub(super) fn ensure_alone(&self) -> Result<()> {
        ensure!(!self.is_in_network_game(), "Leave the network game first");
        Ok(())
    }

    pub(super) fn exchange_packets(&mut self) {
        if let Some(Session { peer, link, .. }) = &mut self.network.session {
            link.exchange(peer, &|| self.host.now());
        }
    }

    /// Does what the player has asked for, and tells them what has happened.
    pub(super) fn follow_network(&mut self, painter: &mut Painter) {
        self.take_network_actions();
        self.run_lobby();
        for news in self.network.session.as_mut().map(|session| session.peer.take_news()).unwrap_or_default()
        {
            match news {
                News::Begun(notes) => self.begin_network_game(&notes, painter),
                News::Chat(name, text) if name.is_empty() => self.tell(text),
                News::Chat(name, text) => self.tell(format!("{name}: {text}")),
                News::Left(name, before) => {
                    self.tell(format!("{name} has left the game"));
                    // The first to leave takes the last moment that has everyone, which is the one to go on from.
                    let session = self.network.session.as_mut();
                    if session.is_some_and(|session| !std::mem::replace(&mut session.has_anyone_left, true)) {
                        self.autosave_for_everyone(&before, painter);
                    }
                }
                News::Desync(name, tic) => {
                    let text = format!(
                        "Out of sync with {name} from tic {tic}: you are no longer playing the same game"
                    );
                    log::warn!(target: ALREADY_SHOWN, "{text}");
                    self.warn(text);
                }
                _ => {}
            }
        }
        if let Some(ending) = self.network.session.as_ref().and_then(|session| session.peer.ending()).cloned()
        {
            self.end_session(ending, painter);
        }
    }

    /// Says goodbye. A game that has begun goes on here alone, with the other players standing still.
    pub(super) fn leave_network_game(&mut self) {
        let Some(Session { mut peer, mut link, hosted_at, is_playing, .. }) = self.network.session.take()
        else {
            return;
        };
        // The host's server says it for them, so that the others keep the game as it was with everyone in it.
        if hosted_at.is_none() {
            peer.leave();
            link.exchange(&mut peer, &|| self.host.now());
        }
        drop(link);
        self.network.status.clear();
        if let Some(confirmed) = peer.confirmed().filter(|_| is_playing) {
            confirmed.recording().into_iter().for_each(|demo| self.end_recording(&demo));
            self.game = confirmed.fork();
            self.game.set_time_limit(self.options.rules.minutes);
            self.set_rewind_budget();
        }
    }

    fn playing(&self) -> Option<&Session> {
        self.network.session.as_ref().filter(|session| session.is_playing)
    }

    fn connect_as(&mut self, role: Role, proposal: Proposal) -> Result<()> {
        let network = self.host.network.as_ref().context("there is no network here")?;
        let mut profile = Profile::default();
        (profile.name, profile.password) =
            (self.preferences.player_name.clone(), self.options.network.password.clone());
        profile.turns_coarsely =
            self.options.record.is_some() && self.options.recorded_turning() == Turning::Coarse;
        let (link, hosted_at) = match role {
            Role::Host => {
                let mut options = ServerOptions::default();
                options.password = Some(profile.password.clone()).filter(|password| !password.is_empty());
                options.salt = self.seeds.random();
                let (link, address) = network.host(options).context("cannot host a game")?;
                log::info!("hosting at {address}");
                (link, Some(address))
            }
            Role::Guest(address) => {
                self.network.address.clone_from(&address);
                (network.join(&address).with_context(|| format!("cannot join {address}"))?, None)
            }
        };
        let peer = Peer::new(self.game.content().clone(), profile, self.host.now());
        let session = Session {
            peer,
            link,
            hosted_at,
            proposal,
            is_playing: false,
            waiting_since: None,
            has_anyone_left: false,
        };
        self.network.session = Some(session);
        self.network.chat.clear();
        Ok(())
    }

    /// Proposes our game if nobody else's is there, and starts it when as many have come as `-nodes` asks for.
    fn run_lobby(&mut self) {
        let Some(session) = self.network.session.as_mut().filter(|session| !session.is_playing) else {
            return;
        };
        let Some(lobby) = session.peer.lobby().filter(|lobby| lobby.is_controller) else { return };
        if lobby.offer.is_none() {
            session.proposal.put_to(&mut session.peer, self.game.content());
        } else if self.options.network.nodes.is_some_and(|nodes| lobby.members.len() >= nodes) {
            session.peer.launch();
        }
    }

    fn end_session(&mut self, ending: Ending, painter: &mut Painter) {
        let had_everyone = self.playing().map(|session| !session.has_anyone_left);
        self.leave_network_game();
        self.network.status = match ending {
            Ending::OtherFiles(offer) => {
                let difference = offer.difference(self.game.content()).unwrap_or_default();
                self.network.missed = Some(offer);
                format!("Cannot join: {difference}.")
            }
            Ending::Because(sentence) => sentence,
            _ => String::new(),
        };
        log::warn!(target: ALREADY_SHOWN, "{}", self.network.status);
        match had_everyone {
            Some(had_everyone) => {
                if had_everyone {
                    self.autosave_for_everyone(&self.game.fork(), painter);
                }
                self.open_menu();
                self.notify(format!("{} You can save it.", self.network.status));
            }
            None if self.seats.first.ui.is_network_open() => {}
            None => self.notify(self.network.status.clone()),
        }
    }

    fn autosave_for_everyone(&mut self, game: &Game, painter: &mut Painter) {
        if self.wants_autosaves() {
            let outcome = self.save_game(Some(game), SaveSlot::Auto, AUTOSAVE.to_owned(), painter);
            self.report(outcome.context("Cannot save"));
        }
    }

    /// Shows a line of chat, or word of another player.
    fn tell(&mut self, line: String) {
        log::info!("{line}");
        self.sound.play(SoundId::LIFT_STOP);
        if !self.seats.first.ui.is_network_open() {
            self.warn(line.clone());
        }
        self.network.chat.push_back(line);
        self.network.chat.drain(..self.network.chat.len().saturating_sub(CHAT_LINES));
    }
}
