//! The way from an exit, through the intermission and any text, to the next map or the end.

use smelt_defs::{MapId, MusicId};
use smelt_sim::{Buttons, Exit, Life, Multiplayer};
use smelt_units::TICS_PER_SECOND;

use super::route::{AfterIntermission, Route, SECRET_OF_EPISODE};
use super::{GameState, Run};
use crate::finale::{AfterStory, Presses};
use crate::intermission::Results;
use crate::stats::{Counts, MapStats, PlayerStats, sum};
use crate::timeline::Commands;
use crate::{Bunny, Cast, Content, Event, Finale, Intermission, Music, Scoring};

impl Run {
    #[doc(alias = "G_DoCompleted")]
    pub(super) fn finish_level(&mut self, exit: Exit, content: &Content, events: &mut Vec<Event>) {
        // The German edition of Doom II has no secret maps.
        let has_secret_maps = content.has_episodes() || content.has_map(MapId::new(1, 31));
        let stats = self
            .stats(exit == Exit::Secret && (has_secret_maps || content.entry(self.map()).is_some()), content);
        self.progress.finished.push(stats.clone());
        self.world.players.iter_mut().for_each(|player| player.finish_level());
        events.push(Event::LevelFinished);
        if self.route(content).skips_intermission() {
            self.begin_story(content, events);
        } else {
            self.begin_intermission(stats, content, events);
        }
    }

    pub(super) fn tick_between_maps(
        &mut self,
        commands: &Commands,
        content: &Content,
        events: &mut Vec<Event>,
    ) {
        let presses = self.read_buttons(commands);
        match &mut self.progress.state {
            GameState::Intermission(intermission) => {
                if intermission.tick(presses.pressed, events) {
                    self.leave_intermission(content, events);
                }
                self.follow_interlevel(content);
            }
            GameState::Finale(_) if self.progress.performance.is_some() => {
                self.tick_defined_finale(presses.pressed, content, events);
            }
            GameState::Finale(finale) => {
                if let Some(after_story) = finale.tick(presses, content.definitions(), events) {
                    self.begin_after_story(after_story, content, events);
                }
            }
            GameState::Level => {}
        }
    }

    #[doc(alias = "G_WorldDone")]
    fn leave_intermission(&mut self, content: &Content, events: &mut Vec<Event>) {
        let route = self.route(content);
        match (
            route.after_intermission(),
            route.next_episode().filter(|_| self.world.compat.chained_episodes),
        ) {
            (AfterIntermission::Text, _) => self.begin_story(content, events),
            (AfterIntermission::Victory, Some(map)) => {
                // The dead start the next map with a pistol.
                self.world.player_ids().for_each(|player| self.world.players[player].life = Life::Dead);
                (self.progress.next_map, self.progress.pending) = (map, Some(AfterIntermission::NextMap));
            }
            (after_intermission, _) => self.progress.pending = Some(after_intermission),
        }
    }

    pub(super) fn begin_story(&mut self, content: &Content, events: &mut Vec<Event>) {
        let route = self.route(content);
        let (story, after_story) = (route.story(), route.after_story());
        let music = Music::looping(route.story_song());
        self.set_music(music);
        match story {
            Some(story) => self.set_state(GameState::Finale(Finale::Story(story)), music, events),
            None => self.begin_after_story(after_story, content, events),
        }
    }

    fn begin_after_story(&mut self, after_story: AfterStory, content: &Content, events: &mut Vec<Event>) {
        if let Some(finale) = content.finale_in_force(self.map(), self.setup()).map(|ending| &ending.finale) {
            return self.begin_defined_finale(finale, events);
        }
        let (finale, music) = match after_story {
            AfterStory::NextMap => return self.progress.pending = Some(AfterIntermission::NextMap),
            AfterStory::Picture(picture) => (Finale::Picture(picture), self.music()),
            AfterStory::Bunny => (Finale::Bunny(Bunny::default()), Music::once(content.song(MusicId::BUNNY))),
            AfterStory::Cast => {
                let story_tics = if let GameState::Finale(Finale::Story(story)) = &self.progress.state {
                    story.tics()
                } else {
                    0
                };
                let cast =
                    Cast::new(content.definitions(), self.route(content).dismissable_cast_tics(story_tics));
                // The cast call shares its song with the first secret map.
                (Finale::Cast(cast), Music::looping(content.song(MusicId::MAP31)))
            }
        };
        self.set_state(GameState::Finale(finale), music, events);
    }

    fn begin_intermission(&mut self, stats: MapStats, content: &Content, events: &mut Vec<Event>) {
        let (map, next_map) = (self.map(), self.route(content).next_map(self.progress.next_map));
        let progress = &mut self.progress;
        progress.next_map = next_map;
        progress.visited_secret_map |= map.map == SECRET_OF_EPISODE;
        progress.visited_secret_map &= next_map.episode == map.episode;
        progress.shows_frags = sum(stats.frag_totals()).wrapping_add(progress.shows_frags.into()) != 0;
        let scoring = match progress.setup.multiplayer {
            Multiplayer::Off => Scoring::Single,
            Multiplayer::Coop => Scoring::Cooperative { frags: progress.shows_frags },
            Multiplayer::Deathmatch | Multiplayer::AltDeathmatch => Scoring::Deathmatch,
        };

        let (route, setup) = (self.route(content), self.setup());
        let intermission = Intermission::new(
            content.banner(map, |entry| entry.exit_picture),
            route.announces_next_map().then(|| content.banner(next_map, |entry| entry.enter_picture)),
            self.progress.visited_secret_map,
            Results {
                scoring,
                stats,
                par: route.par(),
                console_player: setup.console_player,
                complevel: setup.complevel,
            },
            route.after_tally(content.interlevel(next_map, true).is_some()),
        );
        let song = if content.has_episodes() { MusicId::INTERMISSION } else { MusicId::DOOM2_INTERMISSION };
        self.set_state(
            GameState::Intermission(Box::new(intermission)),
            Music::looping(content.song(song)),
            events,
        );
        self.follow_interlevel(content);
    }

    pub(super) fn route<'a>(&'a self, content: &'a Content) -> Route<'a> {
        let secret = self.progress.finished.last().is_some_and(|map| map.secret_exit);
        Route::new(content, self.setup(), self.map(), secret)
    }

    fn stats(&self, secret_exit: bool, content: &Content) -> MapStats {
        let world = &self.world;
        MapStats {
            map: content.map_lump(self.map()),
            secret_exit,
            monsters_left: world.monsters_left() as u32,
            has_weapons_left: world.has_weapons_left(),
            tics: world.time,
            total_tics: self.earlier_maps_time().saturating_add(world.time - world.time % TICS_PER_SECOND),
            totals: Counts {
                kills: world.totals.kills,
                items: world.totals.items,
                secrets: world.totals.secrets,
            },
            players: world.players.each_ref().map(|player| {
                let counts = Counts { kills: player.kills, items: player.items, secrets: player.secrets };
                player.in_game.then_some(PlayerStats {
                    counts,
                    repeat_kills: player.extra_kills,
                    frags: player.frags,
                })
            }),
        }
    }

    /// Finds new presses by each player's `attack_down` and `use_down`. Demos depend on that, because those flags
    /// carry over to the next level.
    #[doc(alias = "WI_checkForAccelerate")]
    fn read_buttons(&mut self, commands: &Commands) -> Presses {
        let mut presses = Presses::default();
        // Doom's text screens only test whether a button is held, so they leave the flags alone.
        let tracks_presses = match &self.progress.state {
            GameState::Finale(finale) if !self.world.compat.texts_can_be_hurried => !finale.has_next_screen(),
            _ => true,
        };
        for id in self.world.player_ids() {
            let (player, buttons) = (&mut self.world.players[id], commands[id].buttons);
            presses.held |= buttons != Buttons::NONE;
            presses.pressed |=
                (buttons.attacks() && !player.attack_down) || (buttons.uses() && !player.use_down);
            if tracks_presses {
                (player.attack_down, player.use_down) = (buttons.attacks(), buttons.uses());
            }
        }
        presses
    }
}
