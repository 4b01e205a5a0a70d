//! Emulates the DOS game's reads and writes past the ends of its arrays, where demos depend on them.
//!
//! The donut overflow is in `specials/movers/donut.rs`.

use smelt_units::{Fixed, LineId};

use crate::{
    PlayerId, World,
    movement::{CRUSH_DAMAGE, Probe},
    space::{Hit, Intercept},
};

/// The floor and ceiling heights that Doom reads behind a line that is flagged two-sided but has no back.
/// They are the first bytes of memory under MS-DOS 6.22.
pub(crate) const MISSING_SECTOR: (Fixed, Fixed) = (Fixed(0x0019_9257), Fixed(0x0070_06f4));

pub(crate) const MAX_CROSSED_LINES: usize = 8;
pub(crate) const MAX_INTERCEPTS: usize = 128;

/// Where the original's array of lines usually began, and the size of each.
const LINES_ADDRESS: u32 = 0x01c0_9c98;
const LINE_SIZE: u32 = 0x3e;

fn address_of(line: LineId) -> i32 {
    LINES_ADDRESS.wrapping_add(line.0.wrapping_mul(LINE_SIZE)) as i32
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
    pub(crate) fn overflow_crossed_lines(&mut self, line: LineId, dosdoom: bool) {
        let address = Fixed(address_of(line));
        match (self.crossed.len().saturating_sub(MAX_CROSSED_LINES), dosdoom) {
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
            Hit::Line(line) => [intercept.fraction.0, 1, address_of(line)],
            // A thing's address differed from run to run, so no demo depends on its exact value.
            Hit::Thing(_) => [intercept.fraction.0, 0, LINES_ADDRESS as i32],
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
