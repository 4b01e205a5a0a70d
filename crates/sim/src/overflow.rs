//! Emulates the DOS game's reads and writes past the ends of its arrays, where demos depend on them.
//!
//! The donut overflow is in `specials/movers/donut.rs`.

use smelt_units::{Fixed, FlatId, LineId};

use crate::{
    Level, LowMemory, PlayerId, World,
    movement::{CRUSH_DAMAGE, Probe},
    rules::USUAL_LINES_ADDRESS,
    space::{Hit, Intercept},
};

/// What Doom reads for a sector at address 0.
pub(crate) struct NullSector {
    pub(crate) floor_height: Fixed,
    pub(crate) ceiling_height: Fixed,
    pub(crate) floor_flat: FlatId,
}

impl LowMemory {
    pub(crate) fn null_sector(self) -> NullSector {
        let (floor, ceiling, flat) = match self {
            Self::Dos622 => (0x0019_9257, 0x0070_06f4, 22),
            Self::Dos71 => (0x00c9_0f9e, 0x0070_0465, 22),
            Self::DosBox => (-0x0f00_0000, 0, 7),
        };
        NullSector { floor_height: Fixed(floor), ceiling_height: Fixed(ceiling), floor_flat: FlatId(flat) }
    }
}

pub(crate) const MAX_CROSSED_LINES: usize = 8;
pub(crate) const MAX_INTERCEPTS: usize = 128;

const LINE_SIZE: u32 = 0x3e;

fn address_of(line: LineId, lines_address: u32) -> i32 {
    lines_address.wrapping_add(line.0.wrapping_mul(LINE_SIZE)) as i32
}

/// What Doom reads past the end of a short REJECT lump. It is the header of the next zone block: its size,
/// owner, tag and signature.
pub(crate) fn past_reject(listed_lines: usize) -> [u8; 16] {
    let words =
        [(listed_lines as u32).wrapping_mul(4).wrapping_add(24), 0, 50, 0x001d_4a11].map(u32::to_le_bytes);
    std::array::from_fn(|index| words.as_flattened()[index])
}

impl Probe {
    /// Doom's `spechit` array holds eight special lines. The addresses of any more overwrite the variables
    /// after it.
    #[doc(alias = "spechit")]
    pub(crate) fn overflow_crossed_lines(&mut self, line: LineId, level: &Level) {
        let address = Fixed(address_of(line, level.quirks.lines_address()));
        match (self.crossed.len().saturating_sub(MAX_CROSSED_LINES), level.compat.dosdoom_memory) {
            (1, true) => self.floor_z = address,
            (2, true) => self.ceiling_z = address,
            (1, false) => self.bounds.top = address,
            (2, false) => self.bounds.bottom = address,
            (3, false) => self.bounds.left = address,
            (4, false) => self.bounds.right = address,
            (5, false) => self.squeezed = true,
            (6, false) => self.crush_damage = CRUSH_DAMAGE,
            _ => {}
        }
    }
}

impl World {
    /// Doom's `intercepts` array holds 128 things and lines, and any more overwrite the variables after it.
    /// Once that reaches the blockmap's variables, nothing collides any more: the "all ghosts" bug.
    pub(crate) fn overflow_intercepts(&mut self, index: usize, intercept: Intercept) {
        let Some(excess) = index.checked_sub(MAX_INTERCEPTS + 1) else { return };
        let words = match intercept.hit {
            Hit::Line(line) => [intercept.fraction.0, 1, address_of(line, USUAL_LINES_ADDRESS)],
            // A thing's address differed from run to run, so no demo depends on its exact value.
            Hit::Thing(_) => [intercept.fraction.0, 0, USUAL_LINES_ADDRESS as i32],
        };
        for (offset, word) in (excess * words.len()..).zip(words) {
            self.write_past_intercepts(offset, word);
        }
    }

    /// Writes to the variable that lay `offset` words past the array of intercepts.
    fn write_past_intercepts(&mut self, offset: usize, word: i32) {
        let grid = self.blockmap.grid_mut();
        match offset {
            3 => self.probe.opening.low_floor = Fixed(word),
            4 => self.probe.opening.bottom = Fixed(word),
            5 => self.probe.opening.top = Fixed(word),
            40 => self.aim.bullet_slope = Fixed(word),
            44..=53 => {
                self.overwrite_player_start((offset - 44) * 2, word as i16);
                self.overwrite_player_start((offset - 44) * 2 + 1, (word >> 16) as i16);
            }
            55 => grid.width = word,
            57 => grid.origin.x = Fixed(word),
            58 => grid.origin.y = Fixed(word),
            60 => grid.height = word,
            _ => {}
        }
    }

    /// Overwrites part of a player start. Each was five 16-bit numbers, of which only x, y and the angle
    /// matter.
    fn overwrite_player_start(&mut self, offset: usize, value: i16) {
        let Some(start) = &mut self.starts.players[PlayerId::ALL[offset / 5]] else { return };
        if let Some(field) = [&mut start.x, &mut start.y, &mut start.angle].get_mut(offset % 5) {
            **field = value;
        }
    }
}
