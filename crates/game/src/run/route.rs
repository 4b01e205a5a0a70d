//! Where an exit leads, and which screens lie on the way.

use serde::{Deserialize, Serialize};
use smelt_defs::{Clearable, Ending, GameMode, MapEntry, MapId, MusicId};
use smelt_wad::{LumpName, Namespace};

use crate::content::Campaign;
use crate::finale::{AfterStory, StoryKind};
use crate::intermission::{ANNOUNCEMENT_TICS, AfterTally, Par};
use crate::{Backdrop, Content, Setup, Story};

const LAST_OF_EPISODE: u8 = 8;
pub(super) const SECRET_OF_EPISODE: u8 = 9;
/// The map after each episode's secret one.
const AFTER_SECRET: [u8; 4] = [4, 6, 7, 3];
const LAST_OF_DOOM_2: u8 = 30;
/// If a map has no par time, the intermission takes as long as it would to count up to this many seconds.
const NO_PAR: i32 = 5;
const SHORT_ANNOUNCEMENT_TICS: u32 = 60;

/// What follows an intermission.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum AfterIntermission {
    NextMap,
    /// A text screen that starts in the intermission's last tic, as Doom II's do.
    Text,
    /// A text screen that starts a tic later, as an episode's does. Demos depend on the difference.
    Victory,
}

/// Works out what follows one exit of one map. UMAPINFO goes first, then the campaign, then the IWAD's rules.
pub(super) struct Route<'a> {
    content: &'a Content,
    setup: &'a Setup,
    map: MapId,
    secret: bool,
    entry: Option<&'a MapEntry>,
    campaign: Campaign,
}

impl<'a> Route<'a> {
    pub(super) fn new(content: &'a Content, setup: &'a Setup, map: MapId, secret: bool) -> Self {
        let campaign = content.campaign().in_force(setup.options.in_demo);
        let entry = content.finale_in_force(map, setup).map(|ending| &ending.entry).or(content.entry(map));
        Self { content, setup, map, secret, entry, campaign }
    }

    /// The map that the exit leads to. For some exits, such as a secret one in a map that has no secret map, Doom
    /// sets none, and so goes to `last_next_map` again.
    pub(super) fn next_map(&self, last_next_map: MapId) -> MapId {
        let MapId { episode, map } = self.map;
        let has_bfg_map = !self.setup.options.in_demo && self.content.resources().contains("DMENUPIC");
        let number = match (self.content.has_episodes(), self.secret, map) {
            (true, true, _) => SECRET_OF_EPISODE,
            (true, false, SECRET_OF_EPISODE) => {
                AFTER_SECRET.get(usize::from(episode).wrapping_sub(1)).copied().unwrap_or(last_next_map.map)
            }
            (false, true, 15) => 31,
            (false, true, 31) => 32,
            (false, true, 2) if has_bfg_map => 33,
            (false, true, _) => last_next_map.map,
            (false, false, 31 | 32) => 16,
            (false, false, 33) if has_bfg_map => 3,
            (_, false, _) => map.saturating_add(1),
        };
        self.next_in_map_info()
            .or(self.campaign.next_map(self.map, self.secret))
            .unwrap_or(MapId::new(episode, number))
    }

    /// Where `-chain_episodes` goes in place of this map's ending, unless it is the game's last.
    pub(super) fn next_episode(&self) -> Option<MapId> {
        let named = self.entry.and_then(|entry| entry.next_secret.or(entry.next));
        let episodes = self.content.edition().mode().episodes();
        let last = if self.setup.compat().three_episodes { episodes.min(3) } else { episodes };
        let is_usual_ending = self.map.map == LAST_OF_EPISODE && !self.entry.is_some_and(MapEntry::ends_game);
        let usual = (is_usual_ending && self.map.episode < last).then(|| MapId::new(self.map.episode + 1, 1));
        named.or(usual).filter(|&map| map != MapId::FIRST)
    }

    /// Whether the intermission names the next map.
    pub(super) fn announces_next_map(&self) -> bool {
        !self.entry.map_or(self.is_last_map(), MapEntry::ends_game)
    }

    pub(super) fn skips_intermission(&self) -> bool {
        self.entry.is_some_and(|entry| entry.ends_game() && entry.skips_intermission)
    }

    pub(super) fn par(&self) -> Par {
        let pars = &self.content.definitions().pars;
        let usual = pars.seconds(self.map, self.content.edition().mode());
        let in_map_info = self.entry.and_then(|entry| entry.par_seconds);
        let counted = match self.entry {
            Some(_) if self.next_in_map_info().is_some() => in_map_info.unwrap_or(0),
            Some(_) => usual.or(in_map_info).unwrap_or(0),
            None => usual.unwrap_or(NO_PAR),
        };
        let marker = self.content.resources().lump(self.content.map_lump(self.map));
        let is_original = marker.is_some_and(|marker| marker.id().file() == 0);
        Par { counted, shown: in_map_info.or(usual.filter(|_| is_original || pars.are_patched())) }
    }

    /// Doom II has no screen for the next map, unless an interlevel lump gives it one.
    pub(super) fn after_tally(&self, next_has_interlevel: bool) -> AfterTally {
        let is_last = self.entry.map_or(self.is_last_map(), |entry| entry.ending.is_some());
        let shows_next = next_has_interlevel && self.announces_next_map() && self.setup.may_follow_id24();
        if !self.content.has_episodes() && !shows_next {
            AfterTally::Leave
        } else if is_last && !shows_next {
            AfterTally::End
        } else if self.setup.compat().short_announcement {
            AfterTally::Announce { tics: SHORT_ANNOUNCEMENT_TICS }
        } else {
            AfterTally::Announce { tics: ANNOUNCEMENT_TICS }
        }
    }

    pub(super) fn after_intermission(&self) -> AfterIntermission {
        let ends_game = self.entry.is_some_and(MapEntry::ends_game) && !self.secret;
        let is_no_rest = self.content.campaign() == Campaign::NoRestForTheLiving;
        match (self.text_in_map_info(), self.map.map) {
            (Clearable::Set(_), _) => AfterIntermission::Text,
            // In dsda-doom, `intertext = clear` on a last map skips the ending too. Only demos need that.
            (Clearable::Cleared, _) if !ends_game || self.setup.options.in_demo => AfterIntermission::NextMap,
            _ if ends_game => AfterIntermission::Victory,
            _ if self.content.has_episodes() && self.is_last_map() => AfterIntermission::Victory,
            _ if self.content.has_episodes() => AfterIntermission::NextMap,
            // In a demo, dsda-doom starts this text as it would that of an episode's eighth map.
            (_, LAST_OF_EPISODE) if is_no_rest && self.setup.options.in_demo => AfterIntermission::Victory,
            _ if self.is_last_map() => AfterIntermission::Text,
            _ if is_no_rest || self.campaign == Campaign::MasterLevels => AfterIntermission::NextMap,
            (_, 6 | 11 | 20) => AfterIntermission::Text,
            (_, 15 | 31) if self.secret => AfterIntermission::Text,
            _ => AfterIntermission::NextMap,
        }
    }

    /// The text screen, or `None` if UMAPINFO goes straight to the ending.
    pub(super) fn story(&self) -> Option<Story> {
        const LAST_WORDS: &str = "The End";
        let usual = self.usual_story();
        let text = match (self.text_in_map_info(), usual) {
            (Clearable::Set(text), _) => (text.clone(), text.chars().count()),
            (Clearable::Cleared, _) if !self.setup.options.in_demo => return None,
            (_, Some(story)) => (story.text.into(), story.length),
            (_, None) => (LAST_WORDS.into(), LAST_WORDS.len()),
        };
        let kind = match self.entry {
            Some(_) => StoryKind::MapInfo,
            None if self.content.has_episodes() => StoryKind::Doom,
            None => StoryKind::Doom2,
        };
        let backdrop = self.backdrop(usual.map_or("FLOOR4_8", |story| story.background).into());
        Some(Story::new(text, backdrop, kind, self.setup.compat().texts_can_be_hurried, self.after_story()))
    }

    pub(super) fn story_song(&self) -> LumpName {
        let in_map_info = self.entry.and_then(|entry| entry.story_music);
        let usual = if self.content.has_episodes() { MusicId::STORY } else { MusicId::DOOM2_STORY };
        in_map_info
            .filter(|&song| self.content.resources().contains(song))
            .unwrap_or_else(|| self.content.song(usual))
    }

    /// What follows the text screen.
    pub(super) fn after_story(&self) -> AfterStory {
        match self.entry.map(|entry| entry.ending) {
            Some(None | Some(Ending::None)) => AfterStory::NextMap,
            Some(Some(Ending::Picture(picture))) => AfterStory::Picture(picture),
            Some(Some(Ending::Bunny)) => AfterStory::Bunny,
            Some(Some(Ending::Cast)) => AfterStory::Cast,
            None if !self.content.has_episodes() && !self.is_last_map() => AfterStory::NextMap,
            None | Some(Some(Ending::Usual)) => self.usual_ending(),
        }
    }

    /// In a Doom II demo under Doom's rules, dsda-doom lets a button dismiss a cast call that UMAPINFO has moved,
    /// as if it were a text screen. If so, this returns the time at which that screen's timer starts.
    pub(super) fn dismissable_cast_tics(&self, story_tics: u32) -> Option<u32> {
        let moved = !self.content.has_episodes() && self.map.map != LAST_OF_DOOM_2;
        let tics = if self.entry?.ending == Some(Ending::Cast) { story_tics } else { 0 };
        (self.setup.options.in_demo && !self.setup.compat().texts_can_be_hurried && moved).then_some(tics)
    }

    /// Whether the game or the episode ends here, UMAPINFO aside.
    fn is_last_map(&self) -> bool {
        let last = if self.content.has_episodes() { LAST_OF_EPISODE } else { LAST_OF_DOOM_2 };
        self.map.map == last || self.campaign.ends_at(self.map, self.secret)
    }

    fn usual_story(&self) -> Option<smelt_defs::Story<'a>> {
        let (strings, edition) = (&self.content.definitions().strings, self.content.edition_of_texts());
        let story_after = |map| strings.story(MapId { map, ..self.map }, edition);
        match (self.content.campaign(), self.map.map) {
            // Its patch puts its ending in the place of Doom II's last text, and it uses the flat of the first.
            (Campaign::NoRestForTheLiving, 8) => {
                Some(smelt_defs::Story { background: story_after(6)?.background, ..story_after(31)? })
            }
            (Campaign::MasterLevels, _) if self.is_last_map() => story_after(LAST_OF_DOOM_2),
            (_, map) => story_after(map),
        }
    }

    fn usual_ending(&self) -> AfterStory {
        let picture = match (self.content.edition().mode(), self.map.episode) {
            (GameMode::Commercial, _) => return AfterStory::Cast,
            (_, 3) => return AfterStory::Bunny,
            (_, 2) => "VICTORY2",
            (_, 4) => "ENDPIC",
            (GameMode::Retail, _) => "CREDIT",
            _ => "HELP2",
        };
        AfterStory::Picture(self.content.definitions().renamed(picture))
    }

    fn backdrop(&self, usual: LumpName) -> Backdrop {
        let resources = self.content.resources();
        match self.entry.and_then(|entry| entry.story_background) {
            Some(name) if resources.lump_in(Namespace::Flats, name).is_some() => Backdrop::Flat(name),
            Some(name) if resources.contains(name) => Backdrop::Picture(name),
            _ => Backdrop::Flat(usual),
        }
    }

    fn next_in_map_info(&self) -> Option<MapId> {
        self.entry.and_then(|entry| entry.next_secret.filter(|_| self.secret).or(entry.next))
    }

    fn text_in_map_info(&self) -> &'a Clearable {
        self.entry
            .map_or(&Clearable::Default, |entry| if self.secret { &entry.secret_story } else { &entry.story })
    }
}
