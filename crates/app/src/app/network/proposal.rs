//! The game that a lobby's controller proposes, and changing it.

use std::path::Path;

use anyhow::{Context, Result};
use smelt_defs::Engine;
use smelt_game::{Content, Game, Setup};
use smelt_net::{Offer, Peer};
use smelt_sim::{Complevel, Multiplayer, Skill};
use smelt_ui::{Party, SaveSlot};

use crate::Start;
use crate::app::App;

const TIME_LIMITS: [u32; 7] = [0, 5, 10, 15, 20, 30, 60];

/// What can be changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Save,
    Map,
    Skill,
    Mode,
    Rules,
    Monsters,
    TimeLimit,
}

#[derive(Clone)]
pub(super) struct Proposal {
    /// The new game, which is kept while a save is proposed in its place.
    setup: Setup,
    minutes: u32,
    pub(super) save: Option<ProposedSave>,
}

#[derive(Clone)]
pub(super) struct ProposedSave {
    slot: Option<SaveSlot>,
    pub(super) name: String,
    bytes: Vec<u8>,
    /// With the map that it was made on.
    setup: Setup,
}

impl Proposal {
    pub(super) fn put_to(&self, peer: &mut Peer, content: &Content) {
        let setup = self.save.as_ref().map_or(&self.setup, |save| &save.setup);
        peer.propose(
            Offer::new(content, setup.clone(), self.minutes),
            self.save.as_ref().map(|save| save.bytes.clone()),
        );
    }
}

impl App {
    /// The game that the flags ask for, and otherwise the files' first map.
    pub(super) fn first_proposal(&mut self, start: Start) -> Result<Proposal> {
        let (map, skill) = if let Start::Map(map, skill) = start {
            (map, skill)
        } else {
            (self.game.content().first_map(), None)
        };
        let complevel = self.choose_complevel();
        let mut setup = self.new_setup(map, skill.unwrap_or(self.usual_skill()), complevel);
        setup.multiplayer = self.options.rules.deathmatch.unwrap_or(Multiplayer::Coop);
        let path = if let Start::Save(name) = start { Some(self.saves.named(&name)) } else { None };
        let save = path.map(|path| self.read_proposed_save(&path, None)).transpose()?;
        Ok(Proposal { setup, minutes: self.options.rules.minutes, save })
    }

    /// Moves a part of the proposal to its next value (1) or the one before (-1).
    pub(super) fn change_proposal(&mut self, part: Part, direction: i32) {
        let Some(mut proposal) = self.network.session.as_ref().map(|session| session.proposal.clone()) else {
            return;
        };
        let (content, setup) = (self.game.content().clone(), &mut proposal.setup);
        match part {
            Part::Save => proposal.save = self.next_save(proposal.save.and_then(|save| save.slot), direction),
            Part::Map => step(&mut setup.map, &content.maps(), direction),
            Part::Skill => step(&mut setup.skill, &Skill::ALL, direction),
            Part::Mode => step(&mut setup.multiplayer, &Party::MODES, direction),
            Part::Monsters => setup.no_monsters ^= true,
            Part::TimeLimit => step(&mut proposal.minutes, &TIME_LIMITS, direction),
            Part::Rules => {
                let dooms = Complevel::of(Engine::Doom, content.edition());
                step(
                    &mut setup.complevel,
                    &[dooms, Complevel::BOOM, Complevel::MBF, Complevel::MBF21, Complevel::ID24],
                    direction,
                );
                setup.options = self.new_setup(setup.map, setup.skill, setup.complevel).options;
            }
        }
        if let Some(session) = &mut self.network.session {
            proposal.put_to(&mut session.peer, &content);
            session.proposal = proposal;
        }
    }

    /// The next save of a game for several, from the newest on. After the last comes none.
    fn next_save(&mut self, present: Option<SaveSlot>, direction: i32) -> Option<ProposedSave> {
        let mut entries = self.saves.entries();
        entries.sort_by_key(|entry| entry.age);
        let slots: Vec<_> = [None].into_iter().chain(entries.iter().map(|entry| Some(entry.slot))).collect();
        let mut slot = present;
        loop {
            step(&mut slot, &slots, direction);
            let Some(path) = slot.and_then(|slot| self.saves.path(slot)) else { break };
            match self.read_proposed_save(&path, slot) {
                Ok(save) if save.setup.players.iter().filter(|&&plays| plays).count() > 1 => {
                    return Some(save);
                }
                Ok(_) => {}
                Err(error) => self.report(Err(error)),
            }
        }
        if present.is_none() {
            self.notify("These files have no save of a game for several players");
        }
        None
    }

    fn read_proposed_save(&mut self, path: &Path, slot: Option<SaveSlot>) -> Result<ProposedSave> {
        let (bytes, mut game) = (self.saves.read(path)?, Game::new(self.game.content().clone()));
        let label = game.load(&bytes).with_context(|| path.display().to_string())?;
        let (setup, map) = game.setup().zip(game.map()).context("the save holds no game")?;
        Ok(ProposedSave { slot, name: label.notes.description, bytes, setup: Setup { map, ..setup.clone() } })
    }
}

/// Goes round the ends. A value that is not among the choices gives way to the first.
fn step<T: Copy + PartialEq>(value: &mut T, choices: &[T], direction: i32) {
    let index = choices.iter().position(|choice| choice == value);
    let next = index.map_or(0, |index| (index as i32 + direction).rem_euclid(choices.len() as i32));
    *value = choices.get(next as usize).copied().unwrap_or(*value);
}
