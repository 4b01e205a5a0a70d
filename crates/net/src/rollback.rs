//! Hides the wait for the others' commands.
//!
//! The *confirmed* game has run the tics for which every command has come. The *shown* game is a copy of that, run on
//! with our own commands and a guess at the others'. It is made afresh at every tic, which undoes any wrong guess.

use std::time::Duration;

use smelt_game::{Event, Game, GameError};
use smelt_sim::{Buttons, Event as WorldEvent, MAX_PLAYERS, PlayerId, TicCommand};

/// What running ahead may cost at each tic. It is a frame at 60 a second, less the drawing.
const BUDGET: Duration = Duration::from_millis(12);
/// A sound that a corrected guess moves by up to this many tics is the one that has been heard already.
const SAME_MOMENT: u32 = 8;

pub(crate) struct Rollback {
    pub(crate) confirmed: Game,
    /// The others are taken to go on as they were.
    guess: [TicCommand; MAX_PLAYERS],
    /// What a tic has cost lately.
    tic_cost: Duration,
    /// What the shown game has passed on, with its tics: in this round, and in earlier ones.
    told: Vec<(u32, WorldEvent)>,
    told_before: Vec<(u32, WorldEvent)>,
    events: Vec<Event>,
}

impl Rollback {
    pub(crate) fn new(confirmed: Game) -> Self {
        Self {
            confirmed,
            guess: Default::default(),
            tic_cost: Duration::ZERO,
            told: Vec::new(),
            told_before: Vec::new(),
            events: Vec::new(),
        }
    }

    pub(crate) fn confirm(
        &mut self,
        commands: [TicCommand; MAX_PLAYERS],
        clock: &dyn Fn() -> Duration,
    ) -> Result<(), GameError> {
        let (start, is_usual) = (clock(), self.confirmed.stays_in_level());
        self.confirmed.tick_players(commands)?;
        if is_usual {
            self.tic_cost = (7 * self.tic_cost + clock().saturating_sub(start)) / 8;
        }
        // Nobody holds down a pause, or a change of weapon.
        let held = |buttons: Buttons| {
            Buttons(
                u8::from(buttons.attacks()) * Buttons::ATTACK.0 + u8::from(buttons.uses()) * Buttons::USE.0,
            )
        };
        self.guess = commands.map(|command| TicCommand { buttons: held(command.buttons), ..command });
        self.take_confirmed_events();
        Ok(())
    }

    /// The game to show, after as many of a `player`'s `unconfirmed` commands as there is time for, and what has
    /// happened that has not been passed on before.
    pub(crate) fn show(
        &mut self,
        player: PlayerId,
        unconfirmed: impl Iterator<Item = TicCommand>,
    ) -> (Game, Vec<Event>) {
        self.take_confirmed_events();
        let mut shown = self.confirmed.fork();
        let affordable =
            BUDGET.as_nanos().checked_div(self.tic_cost.as_nanos()).map_or(usize::MAX, |tics| tics as usize);
        for command in unconfirmed.take(affordable) {
            let mut commands = self.guess;
            commands[player] = command;
            // A change of screen is never guessed at. If a guess leads to a fault, the truth may not.
            if !shown.stays_in_level() || shown.tick_players(commands).is_err() {
                break;
            }
            let tic = shown.tic();
            for event in shown.take_events() {
                if let Event::World(event) = event {
                    self.pass_on(tic, event);
                    self.told.push((tic, event));
                }
            }
        }
        let confirmed = self.confirmed.tic();
        self.told_before.retain(|&(tic, _)| tic + SAME_MOMENT > confirmed);
        self.told_before.append(&mut self.told);
        (shown, std::mem::take(&mut self.events))
    }

    fn take_confirmed_events(&mut self) {
        let tic = self.confirmed.tic();
        for event in self.confirmed.take_events().collect::<Vec<_>>() {
            match event {
                Event::World(event) => self.pass_on(tic, event),
                event => self.events.push(event),
            }
        }
    }

    /// Passes an event on, unless an earlier round has.
    fn pass_on(&mut self, tic: u32, event: WorldEvent) {
        // A missile that is fired again in a replay may get another id, so a sound is known by itself alone.
        let is_like = |earlier: WorldEvent| match (earlier, event) {
            (WorldEvent::Sound(earlier, _), WorldEvent::Sound(sound, _)) => earlier == sound,
            _ => earlier == event,
        };
        let like = self
            .told_before
            .iter()
            .enumerate()
            .filter(|&(_, &(when, earlier))| when.abs_diff(tic) <= SAME_MOMENT && is_like(earlier));
        match like.min_by_key(|&(_, &(when, earlier))| (earlier != event, when.abs_diff(tic))) {
            Some((index, _)) => _ = self.told_before.swap_remove(index),
            None => self.events.push(Event::World(event)),
        }
    }
}
