//! What ID24 adds to a run: music lines, and the intermissions and endings that lumps define.

use smelt_defs::MapId;
use smelt_id24::finale::Finale as FinaleLump;
use smelt_id24::interlevel::{Interlevel, Occasion};

use super::route::{AfterIntermission, SECRET_OF_EPISODE};
use super::{GameState, Run};
use crate::{Content, Event, Finale, IntermissionStage, Music, Performance};

impl Run {
    pub(super) fn follow_music_lines(&mut self, content: &Content) {
        for change in self.world.take_song_changes() {
            if change.player == self.setup().console_player {
                let lump = change.song.unwrap_or_else(|| content.map_song(self.map(), &self.world.compat));
                self.progress.music = Music { lump, looping: change.loops };
            }
        }
    }

    pub(crate) fn interlevel<'a>(&self, content: &'a Content) -> Option<(&'a Interlevel, Occasion)> {
        let GameState::Intermission(intermission) = &self.progress.state else { return None };
        let entering =
            intermission.entering.as_ref().filter(|_| intermission.stage != IntermissionStage::Tally);
        let map = entering.unwrap_or(&intermission.finished).map;
        let interlevel = content.interlevel(map, entering.is_some())?;
        let finished = self.progress.finished.iter().filter_map(|stats| MapId::parse(&stats.map.to_string()));
        let visited: Vec<_> = finished.filter(|other| other.episode == map.episode).collect();
        let is_secret = |map: MapId| {
            let is_usual = if content.has_episodes() {
                map.map == SECRET_OF_EPISODE
            } else {
                (31..=32).contains(&map.map)
            };
            let leads_there = |&from: &MapId| {
                content
                    .entry(from)
                    .is_some_and(|entry| entry.next_secret == Some(map) && entry.next != Some(map))
            };
            is_usual || visited.iter().any(leads_there)
        };
        let mut occasion = Occasion::default();
        (occasion.is_entering, occasion.map) = (entering.is_some(), map.map.into());
        (occasion.is_secret_map, occasion.has_visited_secret_map) =
            (is_secret(map), visited.iter().copied().any(is_secret));
        occasion.visited = visited.iter().map(|map| map.map.into()).collect();
        Some((interlevel, occasion))
    }

    /// Plays the song of the interlevel lump that is showing, if one is.
    pub(super) fn follow_interlevel(&mut self, content: &Content) {
        if let Some((interlevel, _)) = self.interlevel(content) {
            self.progress.music = Music::looping(interlevel.music);
        }
    }

    pub(crate) fn defined_finale<'a>(
        &'a self,
        content: &'a Content,
    ) -> Option<(&'a FinaleLump, &'a Performance)> {
        Some((&content.defined_ending(self.map())?.finale, self.progress.performance.as_ref()?))
    }

    pub(super) fn begin_defined_finale(&mut self, finale: &FinaleLump, events: &mut Vec<Event>) {
        let music = Music { lump: finale.music, looping: finale.scroll.is_none() };
        self.set_state(GameState::Finale(Finale::Picture(finale.background)), music, events);
        self.progress.performance = Some(Performance::start(finale, events));
    }

    pub(super) fn tick_defined_finale(&mut self, pressed: bool, content: &Content, events: &mut Vec<Event>) {
        let (ending, progress) = (content.defined_ending(self.map()), &mut self.progress);
        let Some((ending, performance)) = ending.zip(progress.performance.as_mut()) else { return };
        if performance.tick(&ending.finale, pressed, events) && ending.finale.leads_on {
            self.progress.next_map = self.route(content).next_map(self.progress.next_map);
            self.progress.pending = Some(AfterIntermission::NextMap);
        }
    }
}
