//! Which row of the colormap lights a surface.

/// Row 0 is full brightness, and this one is almost black.
pub(crate) const DARKEST_ROW: i32 = 31;
const BRIGHTEST_LEVEL: i32 = 15;
const ROWS_PER_LEVEL: i32 = 4;
/// A surface close to the eye is at most this many rows brighter than one far away.
const MOST_BRIGHTENING: i64 = 23;

/// How one surface's brightness depends on its distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Light {
    /// Light diminishing: this row applies far away, and brighter ones nearby. It may be past the darkest row,
    /// since the result is clamped.
    Diminishing(i32),
    /// This row applies at any distance.
    Fixed(u8),
}

/// A surface's light, and its sector's own colormap, if that is not 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lighting {
    pub(crate) light: Light,
    pub(crate) tint: u8,
}

impl Light {
    pub(crate) const FULL: Self = Self::Fixed(0);

    /// The light of a sector, raised by `boost` of the 16 levels.
    pub(crate) fn of_sector(light: i16, boost: i32) -> Self {
        let level = (i32::from(light >> 4).saturating_add(boost)).clamp(0, BRIGHTEST_LEVEL);
        Self::Diminishing((BRIGHTEST_LEVEL - level) * ROWS_PER_LEVEL)
    }

    pub(crate) fn far_row(self) -> i32 {
        match self {
            Self::Diminishing(row) => row,
            Self::Fixed(row) => row.into(),
        }
    }

    /// The row for something drawn at `scale` pixels to the unit, in fixed point, with that focal length. It
    /// brightens by 1,280 rows divided by its distance.
    pub(crate) fn row(self, scale: i32, focal_length: i32) -> u8 {
        self.brightened(((i64::from(scale) * 160) >> 13) as u32 / focal_length as u32)
    }

    /// The row for the weapon in the player's hand.
    pub(crate) fn nearest_row(self) -> u8 {
        self.brightened(u32::MAX)
    }

    fn brightened(self, rows: u32) -> u8 {
        match self {
            Self::Diminishing(far) => {
                (far - i64::from(rows).min(MOST_BRIGHTENING) as i32).clamp(0, DARKEST_ROW) as u8
            }
            Self::Fixed(row) => row,
        }
    }
}
