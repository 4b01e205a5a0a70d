//! The title loop: pages and the WAD's demos, in turn.

use smelt_defs::MusicId;
use smelt_id24::{LoopEntry, LoopEntryKind, OutroWipe};
use smelt_units::TICS_PER_SECOND;
use smelt_wad::LumpName;

use crate::timeline::Timeline;
use crate::{Content, Demo, DemoFlags, Music};

const DOOM_TITLE_TICS: u32 = 170;
const DOOM_2_TITLE_TICS: u32 = 11 * TICS_PER_SECOND;
const PAGE_TICS: u32 = 200;

#[derive(Clone, Copy)]
enum Step {
    Title,
    Page(&'static str),
    Demo(&'static str),
}

/// The title loop of every edition. A missing demo is skipped, and a missing page shows the title.
const STEPS: [Step; 8] = [
    Step::Title,
    Step::Demo("DEMO1"),
    Step::Page("CREDIT"),
    Step::Demo("DEMO2"),
    Step::Page("HELP2"),
    Step::Demo("DEMO3"),
    Step::Page("CREDIT"),
    Step::Demo("DEMO4"),
];

#[derive(Clone)]
#[doc(alias = "demosequence")]
pub(crate) struct TitleLoop {
    step: usize,
    page: LumpName,
    tics_left: u32,
    /// The song of this page. Pages without one leave the last playing.
    music: Option<Music>,
}

impl TitleLoop {
    pub(crate) fn new(content: &Content) -> Self {
        match content.demo_loop().map(|own| (own.entries[0], own.entries.len())) {
            Some((first, _)) if first.kind == LoopEntryKind::Page => Self::own_page(0, first),
            // A loop that starts with a demo gets there in its first tic.
            Some((_, length)) => Self { step: length - 1, tics_left: 1, music: None, ..Self::title(content) },
            None => Self::title(content),
        }
    }

    fn own_page(step: usize, entry: LoopEntry) -> Self {
        Self { step, page: entry.lump, tics_left: entry.tics, music: entry.song.map(Music::once) }
    }

    fn title(content: &Content) -> Self {
        let resources = content.resources();
        // The BFG Edition's Doom II has only its menu's background.
        let page = if !resources.contains("TITLEPIC") && resources.contains("DMENUPIC") {
            "DMENUPIC"
        } else {
            "TITLEPIC"
        };
        let (tics_left, song) = if content.has_episodes() {
            (DOOM_TITLE_TICS, MusicId::TITLE)
        } else {
            (DOOM_2_TITLE_TICS, MusicId::DOOM2_TITLE)
        };
        Self {
            step: 0,
            page: content.definitions().renamed(page),
            tics_left,
            music: Some(Music::once(content.song(song))),
        }
    }

    pub(crate) fn page(&self) -> LumpName {
        self.page
    }

    pub(crate) fn music(&self) -> Option<Music> {
        self.music
    }

    /// Counts the page's time down, and says whether it is up.
    pub(crate) fn tick_page(&mut self) -> bool {
        self.tics_left = self.tics_left.saturating_sub(1);
        self.tics_left == 0
    }

    /// How a mod's own loop asks to leave the present step.
    pub(crate) fn outro(&self, content: &Content) -> Option<OutroWipe> {
        Some(content.demo_loop()?.entries.get(self.step)?.outro)
    }

    /// Moves through a DEMOLOOP lump's entries. If it has only demos that cannot be played, the title shows.
    fn advance_own(&mut self, content: &Content, entries: &[LoopEntry]) -> Option<Timeline> {
        for step in (1..=entries.len()).map(|ahead| (self.step + ahead) % entries.len()) {
            if entries[step].kind == LoopEntryKind::Page {
                *self = Self::own_page(step, entries[step]);
                return None;
            } else if let Some(timeline) = title_demo(content, entries[step].lump) {
                self.step = step;
                return Some(timeline);
            }
        }
        *self = Self::title(content);
        None
    }

    /// Moves to the next step that the files have the lumps for. Returns its demo, or `None` for a page.
    pub(crate) fn advance(&mut self, content: &Content) -> Option<Timeline> {
        if let Some(own) = content.demo_loop() {
            return self.advance_own(content, &own.entries);
        }
        loop {
            let step = (self.step + 1) % STEPS.len();
            self.step = step;
            match STEPS[step] {
                Step::Page(name) if content.resources().contains(name) => {
                    *self = Self {
                        step,
                        page: content.definitions().renamed(name),
                        tics_left: PAGE_TICS,
                        music: None,
                    };
                }
                Step::Title | Step::Page(_) => *self = Self { step, ..Self::title(content) },
                Step::Demo(name) => match title_demo(content, name.into()) {
                    Some(timeline) => return Some(timeline),
                    None => continue,
                },
            }
            return None;
        }
    }
}

/// The demo in a lump, unless it is unusable or a later file has replaced the map that it was recorded on.
fn title_demo(content: &Content, name: LumpName) -> Option<Timeline> {
    let lump = content.resources().lump(name).filter(|lump| !lump.is_empty())?;
    let timeline = Demo::parse(&name.to_string(), &lump.bytes())
        .map_err(Into::into)
        .and_then(|demo| demo.timeline(content, &DemoFlags::default(), &[], None))
        .inspect_err(|error| log::warn!("{}: {error}", lump.archive().name()))
        .ok()?;
    let map = content.resources().lump(content.map_lump(timeline.run().map()))?;
    (map.id().file() <= lump.id().file()).then_some(timeline)
}
