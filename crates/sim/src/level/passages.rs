//! The two-sided lines from each sector into its neighbours, through which noise spreads.

use smelt_units::{IdVec, LineId, SectorId};
use smelt_wad::LineFlags;

use super::{Line, Outline};

#[derive(Clone, Copy)]
pub(crate) struct Passage {
    pub(crate) line: LineId,
    pub(crate) beyond: SectorId,
    pub(crate) blocks_sound: bool,
}

pub(crate) struct Passages {
    /// Each sector's passages, in the order of their lines.
    pub(crate) from: IdVec<SectorId, Vec<Passage>>,
    /// Whether some line is flagged two-sided but has no back. A shot at such a line reads the last opening
    /// that was worked out, so noise must then visit every line as the original does. Otherwise one line
    /// between two sectors is enough, and one more if some of them block sound.
    pub(crate) last_opening_matters: bool,
}

impl Passages {
    pub(super) fn new(outlines: &IdVec<SectorId, Outline>, lines: &IdVec<LineId, Line>) -> Self {
        let last_opening_matters =
            lines.iter().any(|line| line.has(LineFlags::TWO_SIDED) && line.back.is_none());
        let mut last_led_to = IdVec::filled(outlines.len(), [None; 2]);
        let from = outlines.entries().map(|(sector, outline)| {
            let all = outline.lines.iter().filter_map(|&id| {
                let line = &lines[id];
                let back = line.back.filter(|_| line.has(LineFlags::TWO_SIDED))?;
                let beyond = if line.front == sector { back } else { line.front };
                Some(Passage { line: id, beyond, blocks_sound: line.has(LineFlags::BLOCK_SOUND) })
            });
            let is_new = |passage: &Passage| {
                last_led_to[passage.beyond][usize::from(passage.blocks_sound)].replace(sector) != Some(sector)
            };
            if last_opening_matters { all.collect() } else { all.filter(is_new).collect() }
        });
        Self { from: from.collect(), last_opening_matters }
    }
}
