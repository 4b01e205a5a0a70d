//! One sector of a plan.

use smelt_units::{Fixed, SectorId};
use smelt_wad::{LumpName, Sector};

/// A sector and the textures of its walls. It starts 128 high, well lit, in [`Wad::minimal`]'s art.
///
/// [`Wad::minimal`]: crate::Wad::minimal
#[derive(Clone, Debug)]
pub struct Room {
    id: SectorId,
    pub(crate) sector: Sector,
    pub(crate) walls: LumpName,
    pub(crate) outside: Option<LumpName>,
}

impl Room {
    pub(crate) fn new(id: SectorId) -> Self {
        let sector = Sector {
            ceiling_height: Fixed::from_int(128),
            floor_flat: LumpName::new("FLOOR"),
            ceiling_flat: LumpName::new("CEILING"),
            light: 192,
            ..Sector::default()
        };
        Self { id, sector, walls: LumpName::new("WALL"), outside: None }
    }

    /// Its sector. Rooms are numbered in the order they are drawn.
    pub fn id(&self) -> SectorId {
        self.id
    }

    /// Sets the floor's height.
    pub fn floor(&mut self, height: i32) -> &mut Self {
        self.sector.floor_height = Fixed::from_int(height);
        self
    }

    /// Sets the ceiling's height.
    pub fn ceiling(&mut self, height: i32) -> &mut Self {
        self.sector.ceiling_height = Fixed::from_int(height);
        self
    }

    /// Sets both heights.
    pub fn heights(&mut self, floor: i32, ceiling: i32) -> &mut Self {
        self.floor(floor).ceiling(ceiling)
    }

    /// Sets the floor's picture.
    pub fn floor_flat(&mut self, name: impl Into<LumpName>) -> &mut Self {
        self.sector.floor_flat = name.into();
        self
    }

    /// Sets the ceiling's picture.
    pub fn ceiling_flat(&mut self, name: impl Into<LumpName>) -> &mut Self {
        self.sector.ceiling_flat = name.into();
        self
    }

    /// Opens the ceiling to the sky.
    pub fn sky(&mut self) -> &mut Self {
        self.ceiling_flat("F_SKY1")
    }

    /// Sets the light level.
    pub fn light(&mut self, level: i16) -> &mut Self {
        self.sector.light = level;
        self
    }

    /// Sets the sector type.
    pub fn special(&mut self, special: i16) -> &mut Self {
        self.sector.special = special;
        self
    }

    /// Sets the tag.
    pub fn tag(&mut self, tag: i16) -> &mut Self {
        self.sector.tag = tag;
        self
    }

    /// Sets the texture of the walls that are seen from within. `"-"` leaves them bare.
    pub fn walls(&mut self, texture: impl Into<LumpName>) -> &mut Self {
        self.walls = texture.into();
        self
    }

    /// Sets the texture that neighbours see above and below the opening: a door's face or a step's edge.
    pub fn outside(&mut self, texture: impl Into<LumpName>) -> &mut Self {
        self.outside = Some(texture.into());
        self
    }
}
