//! What a game needs when several machines each play a copy of it.

use smelt_sim::{MAX_PLAYERS, PlayerId, Quirks};
use smelt_units::{Fixed, TICS_PER_SECOND};

use super::Game;
use crate::timeline::Timeline;
use crate::{Demo, Event, GameError, Screen, Setup, Turning, trace};

/// A body that is further than this from where it was shown has been teleported, and does not glide.
const LONGEST_GLIDE: Fixed = Fixed::from_int(96);

impl Game {
    /// Starts a new game just as its recording would, so that a machine that records it and one that does not agree.
    /// It has the quirks of DOS, whatever this machine's flags say.
    pub fn start_shared(&mut self, setup: Setup, turning: Turning) -> Result<(), GameError> {
        let Ok((demo, flags)) = Demo::blank(&setup, turning) else {
            return self.start_with(setup, Quirks::DOS);
        };
        self.play_demo_with(&demo, &flags, &Quirks::DOS.flags())?;
        self.take_over();
        Ok(())
    }

    /// Ends each level of a deathmatch after this many minutes, or with 0 never. No demo's header holds it.
    pub fn set_time_limit(&mut self, minutes: u32) {
        let tics = minutes.checked_mul(60 * TICS_PER_SECOND).filter(|&tics| tics > 0);
        self.time_limit = tics;
        if !self.is_on_title() {
            self.timeline.iter_mut().for_each(|timeline| timeline.time_limit = tics);
        }
    }

    /// A copy of this moment that can be played on, with no past, recording or events.
    pub fn fork(&self) -> Self {
        Self {
            content: self.content.clone(),
            title: self.title.clone(),
            timeline: self.timeline.as_ref().map(Timeline::fork),
            earlier_tics: self.tic(),
            recorder: None,
            quirk_flags: Vec::new(),
            cheats: Default::default(),
            rewind_budget: 0,
            events: Vec::new(),
            ..*self
        }
    }

    /// Makes this the player at this computer, if they are in the game.
    pub fn set_console_player(&mut self, player: PlayerId) {
        self.timeline.iter_mut().for_each(|timeline| timeline.run_mut().set_console_player(player));
    }

    /// Takes another player out of the game, and leaves their body where it is. No demo can hold that, so a recording ends.
    pub fn remove_player(&mut self, player: PlayerId) {
        self.events.extend(self.recording().map(Event::RecordingEnded));
        (self.recorder, self.earlier_tics) = (None, self.tic());
        self.timeline = self.timeline.as_ref().map(Timeline::fork);
        self.timeline.iter_mut().for_each(|timeline| timeline.run_mut().remove_player(player));
    }

    /// Whether the next tic is one of the same level.
    pub fn stays_in_level(&self) -> bool {
        matches!(self.screen(), Screen::Level(world) if world.exit.is_none())
    }

    /// A hash of the numbers on the trace line.
    pub fn state_hash(&self) -> u32 {
        self.run().map_or(0, trace::state_hash)
    }

    /// The low byte of each player's x as the last tic began, which is how Doom notices a desync.
    #[doc(alias = "consistancy")]
    pub fn consistency(&self) -> [u8; MAX_PLAYERS] {
        self.run().map(|run| run.consistency).unwrap_or_default()
    }

    /// Has the other players' bodies be drawn moving from where an `earlier` copy showed them. Play is not changed.
    pub fn glide_from(&mut self, earlier: &Self) {
        let (Some(timeline), Screen::Level(before)) = (&mut self.timeline, earlier.screen()) else { return };
        let console_player = timeline.run().setup().console_player;
        let world = timeline.run_mut().world_mut();
        for player in
            world.player_ids().filter(|&player| player != console_player && before.players[player].in_game)
        {
            let (shown, body) = (before.body(player), &mut world.things[world.players[player].body]);
            if (body.position - shown.position).rough_length() < LONGEST_GLIDE {
                (body.previous_position, body.previous_z) = (shown.position, shown.z);
            }
        }
    }
}
