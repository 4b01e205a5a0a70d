//! The pictures of Doom's first three episodes: what moves on them, and where each map lies.

use glam::IVec2;
use smelt_defs::MapId;
use smelt_game::{Intermission, IntermissionStage};
use smelt_wad::LumpName;

use crate::draw::{Pen, SCREEN};

const SECRET_MAP: u8 = 9;
const FRAMES: u32 = 3;
const TICS_A_FRAME: u32 = 11;

pub(super) struct EpisodeMap {
    /// As in the lumps' names, counted from 0.
    number: u8,
    places: [[i32; 2]; SECRET_MAP as usize],
    /// Each with the number in its lumps' names, and its place.
    animations: &'static [(u8, [i32; 2], Motion)],
}

#[derive(Clone, Copy)]
enum Motion {
    /// Goes round its frames, at so many tics each.
    Loop(u32),
    /// One frame, shown on the way to that map.
    Before(u8),
    /// Plays once when that map is announced.
    Announcing(u8),
}

const LOOP: Motion = Motion::Loop(TICS_A_FRAME);
const TOWER: [i32; 2] = [128, 136];

#[rustfmt::skip]
static MAPS: [EpisodeMap; 3] = [
    EpisodeMap {
        number: 0,
        places: [[185, 164], [148, 143], [69, 122], [209, 102], [116, 89], [166, 55], [71, 56], [135, 29], [71, 24]],
        animations: &[
            (0, [224, 104], LOOP), (1, [184, 160], LOOP), (2, [112, 136], LOOP), (3, [72, 112], LOOP),
            (4, [88, 96], LOOP), (5, [64, 48], LOOP), (6, [192, 40], LOOP), (7, [136, 16], LOOP),
            (8, [80, 16], LOOP), (9, [64, 24], LOOP),
        ],
    },
    EpisodeMap {
        number: 1,
        places: [[254, 25], [97, 50], [188, 64], [128, 78], [214, 92], [133, 130], [208, 136], [148, 140], [235, 158]],
        animations: &[
            (0, TOWER, Motion::Before(2)), (1, TOWER, Motion::Before(3)), (2, TOWER, Motion::Before(4)),
            (3, TOWER, Motion::Before(5)), (4, TOWER, Motion::Before(6)), (5, TOWER, Motion::Before(7)),
            (6, TOWER, Motion::Before(8)), (7, [192, 144], Motion::Announcing(9)), (4, TOWER, Motion::Before(9)),
        ],
    },
    EpisodeMap {
        number: 2,
        places: [[156, 168], [48, 154], [174, 95], [265, 75], [130, 48], [279, 23], [198, 48], [140, 25], [281, 136]],
        animations: &[
            (0, [104, 168], LOOP), (1, [40, 136], LOOP), (2, [160, 96], LOOP), (3, [104, 80], LOOP),
            (4, [120, 32], LOOP), (5, [40, 0], Motion::Loop(8)),
        ],
    },
];

impl EpisodeMap {
    pub(super) fn of(map: MapId) -> Option<&'static Self> {
        MAPS.get(usize::from(map.episode).checked_sub(1)?)
    }

    pub(super) fn picture(&self) -> LumpName {
        format!("WIMAP{}", self.number).into()
    }

    pub(super) fn draw_animations(&self, pen: &mut Pen, intermission: &Intermission) {
        let next = intermission.entering.as_ref().map(|banner| banner.map.map);
        for &(number, place, motion) in self.animations {
            let frame = match (motion, intermission.stage) {
                // Each is a little ahead of the last, so that they do not all change at once.
                (Motion::Loop(tics), _) => {
                    intermission.tics.wrapping_add(4 * u32::from(number)) / tics % FRAMES
                }
                (Motion::Before(map) | Motion::Announcing(map), _) if next != Some(map) => continue,
                (Motion::Before(_), _) => 0,
                (Motion::Announcing(_), IntermissionStage::Tally) => continue,
                (Motion::Announcing(_), IntermissionStage::Leaving) => FRAMES - 1,
                (Motion::Announcing(_), _) => (intermission.stage_tics / TICS_A_FRAME).min(FRAMES - 1),
            };
            pen.picture(format!("WIA{}{number:02}{frame:02}", self.number), place.into());
        }
    }

    /// Marks the maps that lie behind the player, and points to the next.
    pub(super) fn draw_route(&self, pen: &mut Pen, intermission: &Intermission, next: MapId) {
        let finished = intermission.finished.map;
        if finished.episode == next.episode {
            let last = if finished.map == SECRET_MAP { next.map.saturating_sub(1) } else { finished.map };
            for map in (1..=last).chain(intermission.visited_secret_map.then_some(SECRET_MAP)) {
                self.mark(pen, map, &["WISPLAT"]);
            }
        }
        if intermission.pointer_lit() {
            self.mark(pen, next.map, &["WIURH0", "WIURH1"]);
        }
    }

    /// Draws the first of the pictures that lies wholly on the screen there.
    fn mark(&self, pen: &mut Pen, map: u8, pictures: &[&str]) {
        let Some(&place) = self.places.get(usize::from(map).wrapping_sub(1)) else { return };
        let place = IVec2::from(place);
        let fitting = pictures.iter().filter_map(|&name| pen.art.patch(name)).find(|patch| {
            let rect = patch.rect_at(place);
            rect.min.min_element() >= 0 && rect.max.cmplt(SCREEN).all()
        });
        if let Some(patch) = fitting {
            pen.patch(&patch, place);
        }
    }
}
