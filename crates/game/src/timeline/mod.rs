//! A game with its past and future: the commands of every tic, and keyframes to replay them from.
//!
//! A demo is a timeline whose commands are known ahead, and play is one that grows at its end. So seeking,
//! rewinding, taking over and recording are each written once.

mod edit;
mod keyframes;

use std::collections::{BTreeMap, BTreeSet};

use smelt_sim::{MAX_PLAYERS, TicCommand, World};
use smelt_units::TICS_PER_SECOND;

pub(crate) use self::edit::Edit;
use self::keyframes::{Keyframes, Pack};
use crate::run::Run;
use crate::{Content, Event, GameError, Ghost, trace};

/// One tic's commands. Those of absent players are idle.
pub(crate) type Commands = [TicCommand; MAX_PLAYERS];

#[derive(Clone)]
pub(crate) struct Timeline {
    run: Run,
    /// How many of the commands `run` has played.
    tic: u32,
    /// Each tic's commands, of the players in the game only.
    commands: Vec<TicCommand>,
    /// The edits made after each tic.
    edits: BTreeMap<u32, Vec<Edit>>,
    keyframes: Keyframes,
    /// The tics after which a level was started.
    level_starts: BTreeSet<u32>,
    /// The state's hash at the end of each second, if it is being kept.
    hashes: Option<Vec<u32>>,
    /// The players' path, if it is being kept.
    ghost: Option<Ghost>,
    /// The hashes in a demo's footer. They are dropped at the first desync, so that it is reported once.
    expected_hashes: Vec<u32>,
    /// The tics after which a deathmatch's level ends.
    pub(crate) time_limit: Option<u32>,
}

impl Timeline {
    pub(crate) fn new(run: Run) -> Self {
        Self::of_demo(run, Vec::new(), Vec::new())
    }

    pub(crate) fn of_demo(run: Run, commands: Vec<TicCommand>, expected_hashes: Vec<u32>) -> Self {
        let keyframes = Keyframes::default();
        Self {
            run,
            tic: 0,
            commands,
            edits: BTreeMap::new(),
            keyframes,
            level_starts: BTreeSet::new(),
            hashes: None,
            ghost: None,
            expected_hashes,
            time_limit: None,
        }
    }

    /// One that starts at this one's present tic.
    pub(crate) fn fork(&self) -> Self {
        Self { time_limit: self.time_limit, ..Self::new(self.run.clone()) }
    }

    pub(crate) fn run(&self) -> &Run {
        &self.run
    }

    /// For changes that play does not depend on, such as the song. Others go through [`Self::edit`].
    pub(crate) fn run_mut(&mut self) -> &mut Run {
        &mut self.run
    }

    pub(crate) fn tic(&self) -> u32 {
        self.tic
    }

    pub(crate) fn length(&self) -> u32 {
        (self.commands.len() / self.players()) as u32
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.tic >= self.length()
    }

    pub(crate) fn level_start(&self) -> u32 {
        self.level_starts.range(..self.tic).next_back().copied().unwrap_or(0)
    }

    pub(crate) fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    /// The commands played so far, in the order of a demo.
    pub(crate) fn past_commands(&self) -> &[TicCommand] {
        &self.commands[..self.tic as usize * self.players()]
    }

    /// The hashes of the seconds played so far. They stop short if they were not kept from the start.
    pub(crate) fn past_hashes(&self) -> &[u32] {
        let hashes = self.hashes.as_deref().unwrap_or_default();
        &hashes[..hashes.len().min(self.seconds())]
    }

    pub(crate) fn keep_hashes(&mut self) {
        self.hashes.get_or_insert_default();
    }

    pub(crate) fn keep_ghost(&mut self) {
        self.ghost.get_or_insert_with(|| Ghost::new(&self.run));
    }

    /// The path so far, if it is being kept.
    pub(crate) fn past_ghost(&self) -> Option<Ghost> {
        let mut ghost = self.ghost.clone()?;
        ghost.truncate(self.tic);
        Some(ghost)
    }

    pub(crate) fn set_budget(&mut self, bytes: usize) {
        self.keyframes.set_budget(bytes, self.tic);
        self.store_keyframe();
    }

    /// Discards any tics after the present one, and adds `commands` as the next.
    pub(crate) fn append_commands(&mut self, commands: Commands) {
        self.drop_future();
        let present = self.run.setup().players;
        self.commands.extend(
            commands.into_iter().zip(present).filter_map(|(command, present)| present.then_some(command)),
        );
    }

    /// Makes an edit, and notes it for when this tic is replayed.
    pub(crate) fn edit(&mut self, edit: Edit, content: &Content, events: &mut Vec<Event>) {
        self.drop_future();
        edit.apply(&mut self.run, content, events);
        self.edits.entry(self.tic).or_default().push(edit);
        self.keyframes.replace(self.tic, || packer(&self.run));
    }

    /// Plays the next tic's commands.
    pub(crate) fn step(&mut self, content: &Content, events: &mut Vec<Event>) -> Result<(), GameError> {
        self.step_towards(self.tic + 1, content, events)
    }

    /// The same, on the way to the tic `target`.
    fn step_towards(
        &mut self,
        target: u32,
        content: &Content,
        events: &mut Vec<Event>,
    ) -> Result<(), GameError> {
        let mut next = self.commands[self.past_commands().len()..].iter().copied();
        let commands = self
            .run
            .setup()
            .players
            .map(|present| present.then(|| next.next()).flatten().unwrap_or_default());
        let earlier_events = events.len();
        self.run.begin_tic(content, events)?;
        if events[earlier_events..].contains(&Event::LevelStarted) {
            self.level_starts.insert(self.tic);
        }
        self.ghost.iter_mut().for_each(|ghost| ghost.follow(&self.run, self.tic));
        self.run.finish_tic(commands, content, events)?;
        self.time_limit.into_iter().for_each(|tics| self.run.end_deathmatch_at(tics));
        self.tic += 1;
        for edit in self.edits.get(&self.tic).into_iter().flatten() {
            edit.apply(&mut self.run, content, events);
        }
        if self.tic.is_multiple_of(TICS_PER_SECOND) {
            self.end_second(events);
        }
        if keyframes::is_due(self.tic, target) {
            self.store_keyframe();
        }
        Ok(())
    }

    /// Goes to `target`, or as near as the commands and keyframes reach. Of the events on the way, only
    /// desyncs and finished levels are added to `events`.
    pub(crate) fn seek(
        &mut self,
        target: u32,
        content: &Content,
        events: &mut Vec<Event>,
    ) -> Result<(), GameError> {
        let target = target.min(self.length());
        if let Some((tic, snapshot)) = self.keyframes.nearest_before(target)
            && (target < self.tic || tic > self.tic)
        {
            self.run = self.run.restored(snapshot, content)?;
            self.tic = tic;
        }
        let mut passed = Vec::new();
        while self.tic < target {
            self.step_towards(target, content, &mut passed)?;
            events.extend(
                passed.drain(..).filter(|event| matches!(event, Event::Desync { .. } | Event::LevelFinished)),
            );
        }
        Ok(())
    }

    /// Shows `watch` the world after each of a demo's tics that is later than `after`, up to the present one.
    pub(crate) fn review(
        &self,
        after: u32,
        content: &Content,
        mut watch: impl FnMut(u32, &World),
    ) -> Result<(), GameError> {
        if after + 1 < self.tic {
            let (start, run) = match self.keyframes.nearest_before(after) {
                Some((tic, snapshot)) => (tic, self.run.restored(snapshot, content)?),
                None => {
                    (0, Run::start(content, self.run.setup().clone(), self.run.quirks(), Some(&self.run))?)
                }
            };
            let commands = self.past_commands().get(start as usize * self.players()..).unwrap_or_default();
            let mut copy =
                Self { time_limit: self.time_limit, ..Self::of_demo(run, commands.to_vec(), Vec::new()) };
            for tic in start + 1..self.tic {
                copy.step(content, &mut Vec::new())?;
                if tic > after {
                    watch(tic, copy.run.world());
                }
            }
        }
        if after < self.tic {
            watch(self.tic, self.run.world());
        }
        Ok(())
    }

    fn end_second(&mut self, events: &mut Vec<Event>) {
        let index = self.seconds() - 1;
        if let Some(hashes) = self.hashes.as_mut().filter(|hashes| hashes.len() == index) {
            hashes.push(trace::state_hash(&self.run));
        }
        if self.expected_hashes.get(index).is_some_and(|&expected| expected != trace::state_hash(&self.run)) {
            self.expected_hashes.clear();
            events.push(Event::Desync { second: self.tic / TICS_PER_SECOND });
        }
    }

    fn store_keyframe(&mut self) {
        self.keyframes.store(self.tic, || packer(&self.run));
    }

    fn drop_future(&mut self) {
        let seconds = self.seconds();
        self.commands.truncate(self.past_commands().len());
        self.edits.split_off(&(self.tic + 1));
        self.keyframes.drop_after(self.tic);
        self.level_starts.split_off(&self.tic);
        self.expected_hashes.truncate(seconds);
        self.hashes.iter_mut().for_each(|hashes| hashes.truncate(seconds));
        self.ghost.iter_mut().for_each(|ghost| ghost.truncate(self.tic));
    }

    fn players(&self) -> usize {
        self.run.setup().player_count()
    }

    fn seconds(&self) -> usize {
        (self.tic / TICS_PER_SECOND) as usize
    }
}

fn packer(run: &Run) -> Pack {
    let run = run.clone();
    Box::new(move || run.snapshot().into())
}
