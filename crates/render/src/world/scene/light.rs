//! Which row of the colormap lights a surface.

/// Row 0 is full brightness, and this one is almost black.
pub(crate) const DARKEST_ROW: i32 = 31;
const BRIGHTEST_LEVEL: i32 = 15;
const ROWS_PER_LEVEL: i32 = 4;
/// The most rows that nearness takes off.
const MOST_BRIGHTENING: i64 = 23;

/// How one surface's brightness depends on its distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Light {
    /// It is in this row far away, which may be beyond the darkest, and brighter nearby.
    Fading(i32),
    /// It is in this row at any distance.
    Even(u8),
}

impl Light {
    pub(crate) const FULL: Self = Self::Even(0);

    /// The light of a sector, raised by `boost` of the 16 levels.
    pub(crate) fn of_sector(light: i16, boost: i32) -> Self {
        let level = (i32::from(light >> 4).saturating_add(boost)).clamp(0, BRIGHTEST_LEVEL);
        Self::Fading((BRIGHTEST_LEVEL - level) * ROWS_PER_LEVEL)
    }

    pub(crate) fn far_row(self) -> i32 {
        match self {
            Self::Fading(row) => row,
            Self::Even(row) => row.into(),
        }
    }

    /// The row for something drawn at `scale` pixels to the unit, in fixed point, through a lens of
    /// that focal length. It brightens by 1,280 rows divided by its distance.
    pub(crate) fn row(self, scale: i32, focal_length: i32) -> u8 {
        self.brightened(((i64::from(scale) * 160) >> 13) as u32 / focal_length as u32)
    }

    /// The row for the weapon in the player's hand.
    pub(crate) fn nearest_row(self) -> u8 {
        self.brightened(u32::MAX)
    }

    fn brightened(self, rows: u32) -> u8 {
        match self {
            Self::Fading(far) => {
                (far - i64::from(rows).min(MOST_BRIGHTENING) as i32).clamp(0, DARKEST_ROW) as u8
            }
            Self::Even(row) => row,
        }
    }
}
