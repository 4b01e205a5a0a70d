//! The menu's page for network games: finding one, its lobby, and leaving it.

use anyhow::Result;
use smelt_game::Content;
use smelt_net::{Listing, Lobby, Member, Offer};
use smelt_sim::{MAX_PLAYERS, Multiplayer};
use smelt_ui::{NetworkAction, NetworkPage, Request, mode_name, skill_name};

use super::Session;
use super::proposal::Part;
use crate::app::{App, Task};
use crate::{Role, Start};

/// What a row stands for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Item {
    Name,
    Password,
    Address,
    Connect(Role),
    Start,
    Change(Part),
    Say,
    Leave,
}

type Row = (Item, [String; 2]);

fn row(item: Item, label: &str, value: impl Into<String>) -> Row {
    (item, [label.to_owned(), value.into()])
}

/// Showing it.
impl App {
    pub(in crate::app) fn offer_network(&mut self) {
        if self.host.network.is_some() {
            self.seats.first.ui.offer_network(match &self.network.session {
                None => "host or join",
                Some(session) if session.is_playing => "chat or leave",
                Some(_) => "in a lobby",
            });
        }
    }

    pub(in crate::app) fn fill_network_page(&mut self) {
        let (is_open, now) = (self.seats.first.ui.is_network_open(), self.host.now());
        let Some(network) = &mut self.host.network else { return };
        let servers = if is_open && self.network.session.is_none() {
            network.servers(now)
        } else {
            network.stop_looking();
            Vec::new()
        };
        self.offer_network();
        if is_open {
            let mut page = NetworkPage::default();
            let rows = match &self.network.session {
                None => self.front_page(&mut page, servers),
                Some(session) => self.lobby_page(&mut page, session),
            };
            (self.network.items, page.rows) = rows.into_iter().unzip();
            self.seats.first.ui.set_network(page);
        }
    }

    pub(super) fn open_network_page(&mut self) {
        self.seats.first.ui.open_network(&self.game, &mut self.preferences);
        self.fill_menus();
    }

    fn front_page(&self, page: &mut NetworkPage, servers: Vec<Listing>) -> Vec<Row> {
        page.title = "Network".to_owned();
        page.status = match self.network.status.as_str() {
            "" => "Games on your local network are listed here as they are found.",
            status => status,
        }
        .to_owned();
        let own = [
            row(Item::Connect(Role::Host), "Host a game", ""),
            row(Item::Address, "Join by address", &self.network.address),
            row(Item::Name, "Your name", &self.preferences.player_name),
            row(Item::Password, "Password", "*".repeat(self.options.network.password.chars().count())),
        ];
        let found = servers.into_iter().map(
            |Listing { address, name, players, has_started, has_password, .. }| {
                let state =
                    if has_started { "playing".to_owned() } else { format!("{players}/{MAX_PLAYERS}") };
                let lock = if has_password { ", locked" } else { "" };
                row(
                    Item::Connect(Role::Guest(address.to_string())),
                    &format!("Join {name}"),
                    format!("{state}{lock}, {}", address.ip()),
                )
            },
        );
        own.into_iter().chain(found).collect()
    }

    fn lobby_page(&self, page: &mut NetworkPage, session: &Session) -> Vec<Row> {
        let leave =
            row(Item::Leave, "Leave", if session.hosted_at.is_some() { "ends it for all" } else { "" });
        let Some(lobby) = session.peer.lobby() else {
            (page.title, page.status) =
                ("Connecting".to_owned(), "Waiting for the server to answer.".to_owned());
            return vec![leave];
        };
        let player = |Member { name, ping, .. }: &Member| {
            let ping = ping.filter(|_| !session.is_playing).map(|ping| format!("{} ms", ping.as_millis()));
            [name.clone(), ping.unwrap_or_default()]
        };
        page.players = lobby.members.iter().map(player).collect();
        page.chat = self.network.chat.iter().cloned().collect();
        page.title = if session.is_playing { "Network game" } else { "Lobby" }.to_owned();
        page.status = status(session, lobby);

        let mut rows = Vec::new();
        if !session.is_playing {
            rows.extend(lobby.is_controller.then(|| row(Item::Start, "Start", "")));
            let save =
                session.proposal.save.as_ref().filter(|_| lobby.is_controller).map(|save| save.name.as_str());
            rows.extend(lobby.offer.iter().flat_map(|offer| offer_rows(offer, save, self.game.content())));
        }
        rows.extend((lobby.is_smelts || session.is_playing).then(|| row(Item::Say, "Say something", "")));
        rows.push(leave);
        rows
    }
}

fn status(session: &Session, lobby: &Lobby) -> String {
    match (session.peer.obstacle(), session.hosted_at) {
        _ if session.is_playing => "The game goes on while a menu is open. T chats during play.".to_owned(),
        _ if lobby.is_launched => "Starting.".to_owned(),
        _ if lobby.has_other_wads => {
            "The host has other WADs than yours, so the game may go out of sync.".to_owned()
        }
        _ if !lobby.is_controller => format!("Waiting for {} to start the game.", lobby.members[0].name),
        (Some(obstacle), _) => obstacle,
        (None, Some(address)) => format!("Friends join at {address}. Start when everyone is here."),
        (None, None) => "You choose the game. Start when everyone is here.".to_owned(),
    }
}

/// A save has settled all but the time limit, so the rest stand for choosing another.
fn offer_rows(offer: &Offer, save_name: Option<&str>, content: &Content) -> Vec<Row> {
    let setup = &offer.setup;
    let change = |part| Item::Change(if offer.is_of_save() { Part::Save } else { part });
    let mut rows = vec![
        row(
            Item::Change(Part::Save),
            "Game",
            if offer.is_of_save() { save_name.unwrap_or("from a save") } else { "new" },
        ),
        row(change(Part::Map), "Map", content.map_title(setup.map)),
        row(change(Part::Skill), "Skill", skill_name(setup.skill)),
        row(change(Part::Mode), "Mode", mode_name(setup.multiplayer)),
        row(change(Part::Rules), "Rules", setup.complevel.name()),
        row(change(Part::Monsters), "Monsters", if setup.no_monsters { "off" } else { "on" }),
    ];
    if setup.multiplayer != Multiplayer::Coop {
        let limit = if offer.minutes == 0 { "none".to_owned() } else { format!("{} minutes", offer.minutes) };
        rows.push(row(Item::Change(Part::TimeLimit), "Time limit", limit));
    }
    rows
}

/// Acting on it.
impl App {
    pub(in crate::app) fn start_chat(&mut self) {
        self.ask_for(Item::Say, true);
    }

    pub(super) fn take_network_actions(&mut self) {
        for action in self.seats.first.ui.take_network_actions() {
            let item = |index: usize| self.network.items.get(index).cloned();
            let outcome = match action {
                NetworkAction::Choose(index) => item(index).map_or(Ok(()), |item| self.choose(item)),
                NetworkAction::Step(index, direction) => {
                    if let Some(Item::Change(part)) = item(index) {
                        self.change(part, direction);
                    }
                    Ok(())
                }
                NetworkAction::Line(text) => self.take_line(text.trim()),
                _ => Ok(()),
            };
            self.report(outcome);
        }
    }

    fn choose(&mut self, item: Item) -> Result<()> {
        let session = self.network.session.as_mut();
        match item {
            Item::Name | Item::Password | Item::Address | Item::Say => self.ask_for(item, false),
            Item::Connect(role) if session.is_none() => {
                let proposal = self.first_proposal(Start::Title)?;
                self.connect_as(role, proposal)?;
            }
            Item::Connect(_) => {}
            Item::Start => session.into_iter().for_each(|session| session.peer.launch()),
            Item::Change(part) => self.change(part, 1),
            Item::Leave => self.leave_network_game(),
        }
        Ok(())
    }

    fn change(&mut self, part: Part, direction: i32) {
        if self
            .network
            .session
            .as_ref()
            .and_then(|session| session.peer.lobby())
            .is_some_and(|lobby| lobby.is_controller)
        {
            self.change_proposal(part, direction);
        } else {
            self.notify("The first player chooses the game");
        }
    }

    fn ask_for(&mut self, item: Item, is_by_key: bool) {
        let (prompt, suggestion) = match item {
            Item::Name => ("Your name", self.preferences.player_name.clone()),
            Item::Password => ("A password to ask for, or to give", String::new()),
            Item::Address => ("The host's address, or address:port", self.network.address.clone()),
            _ => ("Say", String::new()),
        };
        self.seats.first.ui.ask_for_line(prompt, suggestion, is_by_key);
        self.network.typing = Some(item);
    }

    fn take_line(&mut self, text: &str) -> Result<()> {
        match (self.network.typing.take(), &mut self.network.session) {
            (Some(Item::Name), _) => {
                text.clone_into(&mut self.preferences.player_name);
                self.tasks.push(Task::Request(Request::SettingsChanged));
            }
            (Some(Item::Password), _) => text.clone_into(&mut self.options.network.password),
            _ if text.is_empty() => {}
            (Some(Item::Address), _) => self.choose(Item::Connect(Role::Guest(text.to_owned())))?,
            (Some(Item::Say), Some(session)) => session.peer.say(text),
            _ => {}
        }
        Ok(())
    }
}
