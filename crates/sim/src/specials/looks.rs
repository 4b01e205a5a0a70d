//! The line types with which ID24 turns flats, tints sectors and changes the song. Nothing here affects play.

use serde::{Deserialize, Serialize};
use smelt_units::{Angle, IdVec, LineId, Point, SectorId};
use smelt_wad::{Face, LumpName};

use super::activation::{Activation, Activator};
use super::interpolation::Surface;
use super::line_type::{MusicChange, Plane};
use crate::{PlayerId, World};

/// What those line types have done in a level.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Looks {
    /// It is empty until one sector has a look of its own.
    pub(super) sectors: IdVec<SectorId, Look>,
    /// The lines that work once, and have.
    pub(super) spent_lines: Vec<LineId>,
    #[serde(skip)]
    pub(super) song_changes: Vec<SongChange>,
}

/// How one sector is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Look {
    /// How far the floor's and the ceiling's flats are turned about the map's origin, anticlockwise.
    pub rotations: [Angle; 2],
    /// Its colormap's place in [`MapSpecials::tints`](super::MapSpecials::tints), counted from 1. 0 is the view's.
    pub tint: u8,
}

/// A music line that a player has triggered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SongChange {
    /// Who hears it.
    pub player: PlayerId,
    /// The song. `None` is the map's own.
    pub song: Option<LumpName>,
    /// Whether it starts again when it ends.
    pub loops: bool,
}

impl World {
    /// How a sector is drawn.
    #[inline]
    pub fn sector_look(&self, sector: SectorId) -> Look {
        self.specials.looks.sectors.get(sector).copied().unwrap_or_default()
    }

    /// The changes of song since the last call.
    pub fn take_song_changes(&mut self) -> Vec<SongChange> {
        std::mem::take(&mut self.specials.looks.song_changes)
    }

    pub(super) fn place_flats(&mut self, line: LineId, planes: &[Plane], shifts: bool, turns: bool) {
        let level = self.level.clone();
        let delta = level.lines[line].ray.delta;
        for &sector in level.specials.sectors_tagged(level.lines[line].tag) {
            for &plane in planes {
                if shifts {
                    // A flat's columns run east and its rows south, and an offset moves it the other way.
                    self.specials.motions.scrolling(Surface::Flat(sector, plane)).pushed +=
                        Point::new(-delta.x, delta.y);
                }
                if turns {
                    // Doom's angles are a hair short of north and west, which would be a whole step of its sines.
                    let angle = Angle((Angle::of_long(delta).0.wrapping_add(1 << 18)) & !((1 << 19) - 1));
                    self.look_mut(sector).rotations[plane as usize] += angle;
                }
            }
        }
    }

    pub(super) fn tint(&mut self, line: LineId, face: Face) {
        let level = self.level.clone();
        let name = self.lump_named_by(line, face);
        let tint = level.specials.tints().iter().position(|&tint| tint == name).map_or(0, |place| place + 1);
        for &sector in level.specials.sectors_tagged(level.lines[line].tag) {
            self.look_mut(sector).tint = tint as u8;
        }
    }

    pub(super) fn change_song(&mut self, MusicChange { loops, resets }: MusicChange, activation: Activation) {
        let Activator::Player(player) = activation.activator else { return };
        let name = self.lump_named_by(activation.line, activation.face);
        let change = if name.is_blank() {
            resets.then_some(SongChange { player, song: None, loops: true })
        } else {
            self.level.assets.resources.contains(name).then_some(SongChange {
                player,
                song: Some(name),
                loops,
            })
        };
        self.specials.looks.song_changes.extend(change);
    }

    /// Both names are on the line's front.
    fn lump_named_by(&self, line: LineId, face: Face) -> LumpName {
        let map = &self.level.map;
        let side = &map.sides[map.lines[line].front];
        if face == Face::Front { side.upper } else { side.lower }
    }

    fn look_mut(&mut self, sector: SectorId) -> &mut Look {
        let looks = &mut self.specials.looks.sectors;
        looks.resize(self.sectors.len(), Look::default());
        &mut looks[sector]
    }
}
