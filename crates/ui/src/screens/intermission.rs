//! The screen between maps: its background, and the names of the map finished and the one to come.

use glam::ivec2;
use smelt_game::{Game, Intermission, IntermissionStage, MapBanner};
use smelt_settings::Settings;

use super::episode_map::EpisodeMap;
use super::{SPARE_BACKDROP, tally};
use crate::draw::{Art, Caption, Pen, SCREEN, Tone};

const TITLE_TOP: i32 = 2;

#[doc(alias = "WI_Drawer")]
pub(crate) fn intermission(pen: &mut Pen, game: &Game, intermission: &Intermission, settings: &Settings) {
    let art = pen.art;
    match intermission.entering.as_ref().filter(|_| intermission.stage != IntermissionStage::Tally) {
        None => {
            background(pen, game, intermission, &intermission.finished);
            let name = name(art, &intermission.finished);
            pen.centered_caption(&name, TITLE_TOP);
            pen.centered_caption(
                &art.heading("WIF", "Finished", Tone::Plain),
                TITLE_TOP + line_height(&name),
            );
            tally::draw(pen, &intermission.tally, settings.level_stats);
        }
        Some(entering) => {
            if let Some(map) = background(pen, game, intermission, entering) {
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
fn background(
    pen: &mut Pen,
    game: &Game,
    intermission: &Intermission,
    banner: &MapBanner,
) -> Option<&'static EpisodeMap> {
    if let Some((interlevel, occasion)) = game.interlevel() {
        pen.backdrop(interlevel.background);
        // The next map's animations start with its announcement, and show their first frames for the last moment.
        let tics = match intermission.stage {
            IntermissionStage::Announcement => intermission.stage_tics,
            IntermissionStage::Leaving if occasion.is_entering => 0,
            _ => intermission.tics,
        };
        for (animation, number) in interlevel.animations(&occasion).zip(0_u32..) {
            let chance =
                |turn: u32| (number ^ turn.rotate_left(16)).wrapping_add(1).wrapping_mul(0x9e37_79b9) >> 12;
            if let Some(patch) = animation.picture(tics, chance).and_then(|name| pen.art.picture(name, None))
            {
                pen.patch(&patch, ivec2(animation.x.into(), animation.y.into()));
            }
        }
        return None;
    }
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
