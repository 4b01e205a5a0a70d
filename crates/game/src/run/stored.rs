//! A game as bytes: a keyframe for this run of the program, or a save for any later release.

use std::sync::Arc;

use smelt_schema::{Reader, Writer};
use smelt_sim::{Level, PlayerId, Snapshot, World};

use super::{GameState, Progress, Run};
use crate::{Content, SaveError, Setup};

impl Run {
    /// A keyframe: the types as they are in memory, which is quickest. It is the same at every player's computer.
    pub(crate) fn snapshot(&self) -> Vec<u8> {
        let progress = self.progress.clone().seen_by(PlayerId::default());
        postcard::to_stdvec(&(progress, &self.world)).expect("a game's state is plain data")
    }

    /// This game as it was at one of its keyframes.
    pub(crate) fn restored(&self, snapshot: &[u8], content: &Content) -> Result<Self, SaveError> {
        let (progress, world): (Progress, Snapshot) =
            postcard::from_bytes(snapshot).map_err(SaveError::damaged)?;
        let progress = progress.seen_by(self.setup().console_player);
        let world =
            World::restore(progress.level(content, Some(self))?, world).map_err(SaveError::damaged)?;
        Ok(Self::new(progress, world))
    }

    /// Goes on from this tic under other rules. They are part of the level, so that is prepared again.
    pub(crate) fn change_rules(&mut self, setup: Setup, content: &Content) -> Result<(), SaveError> {
        let mut changed = self.clone();
        changed.progress.setup = setup;
        *self = self.restored(&changed.snapshot(), content)?;
        Ok(())
    }

    pub(crate) fn save(&self, writer: &mut Writer) {
        writer.record(&self.progress);
        self.world.save(writer);
    }

    /// The game that was saved. It shares the level of the one that is `running` if that is the same.
    pub(crate) fn load(
        reader: &mut Reader,
        content: &Content,
        running: Option<&Self>,
    ) -> Result<Self, SaveError> {
        let progress: Progress = reader.record().map_err(SaveError::damaged)?;
        let world = World::load(progress.level(content, running)?, reader).map_err(SaveError::damaged)?;
        let (players, console_player) = (progress.setup.players, progress.setup.console_player);
        if !players[console_player] || players != world.players.each_ref().map(|player| player.in_game) {
            return Err(SaveError::damaged("its players do not match"));
        }
        Ok(Self::new(progress.seen_by(console_player), world))
    }

    pub(crate) fn set_console_player(&mut self, player: PlayerId) {
        if self.setup().players[player] {
            self.progress = self.progress.clone().seen_by(player);
        }
    }
}

impl Progress {
    /// The same, with another player at this computer.
    fn seen_by(mut self, player: PlayerId) -> Self {
        self.setup.console_player = player;
        if let GameState::Intermission(intermission) = &mut self.state {
            intermission.tally.set_console_player(player);
        }
        self
    }

    fn level(&self, content: &Content, running: Option<&Run>) -> Result<Arc<Level>, SaveError> {
        super::level(content, self.map, &self.setup, self.quirks, running).map_err(SaveError::damaged)
    }
}

#[cfg(test)]
mod tests {
    use smelt_author::{Plan, Wad};
    use smelt_defs::MapId;
    use smelt_sim::{Buttons, Complevel, Multiplayer, TicCommand};

    use super::*;
    use crate::{LoadOptions, Screen};

    #[test]
    fn a_keyframe_is_the_same_for_every_player_and_leaves_each_in_their_own_seat() {
        let mut plan = Plan::new();
        plan.rect((0, 0), (96, 256));
        plan.line((96, 128), (96, 0)).special(11);
        plan.thing(1, (48, 64));
        plan.thing(2, (48, 192));
        let content =
            Content::load(Wad::minimal().map("MAP01", &plan).resources(), LoadOptions::default()).unwrap();
        let coop = Setup {
            multiplayer: Multiplayer::Coop,
            players: [true, true, false, false],
            ..Setup::plain(MapId::FIRST, Complevel::MBF21)
        };
        let [mut green, mut indigo] = [PlayerId::Green, PlayerId::Indigo].map(|console_player| {
            Run::start(&content, Setup { console_player, ..coop.clone() }, Default::default(), None).unwrap()
        });
        for tic in 0..60 {
            let buttons = if tic == 10 { Buttons::USE } else { Buttons::NONE };
            for run in [&mut green, &mut indigo] {
                run.begin_tic(&content, &mut Vec::new()).unwrap();
                run.finish_tic(
                    [TicCommand { buttons, ..TicCommand::default() }; 4],
                    &content,
                    &mut Vec::new(),
                )
                .unwrap();
            }
            assert_eq!(green.snapshot(), indigo.snapshot());
        }
        let restored = indigo.restored(&green.snapshot(), &content).unwrap();
        let Screen::Intermission(intermission) = restored.screen() else { panic!("the level has not ended") };
        assert_eq!(
            [restored.setup().console_player, intermission.tally.console_player()],
            [PlayerId::Indigo; 2]
        );
    }
}
