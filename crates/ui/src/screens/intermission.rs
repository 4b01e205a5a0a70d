//! The screen between maps: its background, and the names of the map finished and the one to come.

use smelt_game::{Intermission, IntermissionStage, MapBanner};
use smelt_settings::Settings;

use super::episode_map::EpisodeMap;
use super::{SPARE_BACKDROP, tally};
use crate::draw::{Art, Caption, Pen, SCREEN, Tone};

const TITLE_TOP: i32 = 2;

#[doc(alias = "WI_Drawer")]
pub(crate) fn intermission(pen: &mut Pen, intermission: &Intermission, settings: &Settings) {
    let art = pen.art;
    match intermission.entering.as_ref().filter(|_| intermission.stage != IntermissionStage::Tally) {
        None => {
            background(pen, intermission, &intermission.finished);
            let name = name(art, &intermission.finished);
            pen.centered_caption(&name, TITLE_TOP);
            pen.centered_caption(
                &art.heading("WIF", "Finished", Tone::Plain),
                TITLE_TOP + line_height(&name),
            );
            tally::draw(pen, &intermission.tally, settings.level_stats);
        }
        Some(entering) => {
            if let Some(map) = background(pen, intermission, entering) {
                map.draw_route(pen, intermission, entering.map);
            }
            let (word, name) = (art.heading("WIENTER", "Entering", Tone::Plain), name(art, entering));
            pen.centered_caption(&word, TITLE_TOP);
            // The original spaces these two by the height of the second.
            let spacing = match name {
                Caption::Picture(_) if name.height() >= SCREEN.y => 0,
                Caption::Picture(_) => line_height(&name),
                Caption::Text { .. } => line_height(&word),
            };
            pen.centered_caption(&name, TITLE_TOP + spacing);
        }
    }
}

/// Returns the episode's map, if that is what it drew.
fn background(pen: &mut Pen, intermission: &Intermission, banner: &MapBanner) -> Option<&'static EpisodeMap> {
    if banner.background.is_some_and(|picture| pen.backdrop(picture)) {
        return None;
    }
    let has_episodes = pen.art.content.has_episodes();
    let map = EpisodeMap::of(banner.map).filter(|map| has_episodes && pen.backdrop(map.picture()));
    match map {
        Some(map) => map.draw_animations(pen, intermission),
        None => _ = pen.backdrop("INTERPIC") || pen.backdrop(SPARE_BACKDROP),
    }
    map
}

fn name(art: &Art, banner: &MapBanner) -> Caption {
    let picture = banner.picture.and_then(|picture| art.patch(picture));
    picture.map_or_else(|| art.large_text(&banner.name, Tone::White), Caption::Picture)
}

fn line_height(caption: &Caption) -> i32 {
    5 * caption.height() / 4
}
