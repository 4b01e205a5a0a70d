//! What the CPU hands to `shaders/world.wgsl`, whose structs of the same names describe each field.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use smelt_units::{Fixed, FlatId, Point};

use super::atlas::AtlasPicture;
use super::scene::edge::Band;

/// A long table is stored in rows of this many entries.
pub(crate) const TABLE_WIDTH: usize = 4096;
/// An address in the atlas has this many bits. The rest of its word holds a row of the colormap.
pub(crate) const ADDRESS_BITS: u32 = 26;
/// Set in a transparent texel of the atlas.
pub(crate) const HOLE: u16 = 0x100;
/// Set in a texel of palette index 0, through which a sky's foreground shows its background.
pub(crate) const CLEAR: u16 = 0x200;

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Globals {
    pub(crate) frame_size: [f32; 2],
    pub(crate) centre: [i32; 2],
    pub(crate) facing: [i32; 2],
    pub(crate) light_limits: [i32; 2],
    pub(crate) fuzz_scale: [f32; 2],
    pub(crate) vertical_focal_length: i32,
    pub(crate) view_height: i32,
    pub(crate) time: i32,
    pub(crate) flat_layers: u32,
    pub(crate) padding: [u32; 2],
}

/// Which fragment shader draws a band.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shader {
    /// A rectangle within a solid wall, whose every pixel is drawn.
    WholeWall,
    /// The same within a still flat.
    WholeFlat,
    Wall,
    /// A wall that tiles a texture whose height is not a power of two.
    AnyHeightWall,
    StillFlat,
    SwirlingFlat,
    /// A floor or ceiling that is rotated, or has a texture.
    AnyPictureFlat,
    Sprite,
    TranslucentWall,
    TranslucentSprite,
    Fuzz,
}

impl Shader {
    pub(crate) const ALL: [Self; 11] = [
        Self::WholeWall,
        Self::WholeFlat,
        Self::Wall,
        Self::AnyHeightWall,
        Self::StillFlat,
        Self::SwirlingFlat,
        Self::AnyPictureFlat,
        Self::Sprite,
        Self::TranslucentWall,
        Self::TranslucentSprite,
        Self::Fuzz,
    ];

    /// The shader for a solid surface's rectangles, if it has one.
    fn whole(self) -> Option<Self> {
        match self {
            Self::Wall => Some(Self::WholeWall),
            Self::StillFlat => Some(Self::WholeFlat),
            _ => None,
        }
    }

    pub(crate) fn reads_backdrop(self) -> bool {
        matches!(self, Self::TranslucentWall | Self::TranslucentSprite | Self::Fuzz)
    }
}

/// How a wall or sprite mixes with what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blend {
    Opaque,
    /// Through the table at this address in the atlas.
    Translucent(u32),
    Fuzz,
}

impl Blend {
    fn table(self) -> i32 {
        if let Self::Translucent(address) = self { address as i32 } else { 0 }
    }
}

/// What fills a band.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fill {
    shader: Shader,
    words: [i32; 7],
}

impl Fill {
    /// The same, lit by a sector's own colormap.
    pub(crate) fn tinted(mut self, tint: u8) -> Self {
        self.words[6] |= i32::from(tint) << ADDRESS_BITS;
        self
    }
}

/// Which texels of a wall's picture can be seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holes {
    None,
    /// Those that no patch covers.
    Uncovered,
    /// Those of palette index 0 too, as in a sky's foreground.
    AndClear,
}

/// A wall or the sky, apart from what varies by column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WallFill {
    pub(crate) centre_row: Fixed,
    pub(crate) rows: [i32; 2],
    pub(crate) height: i32,
    pub(crate) holes: Holes,
    pub(crate) tint: u8,
    pub(crate) blend: Blend,
}

impl WallFill {
    /// The value of `rows` that does not clamp the texture's row.
    pub(crate) const ANY_ROW: [i32; 2] = [i32::MIN, i32::MAX];

    fn fill(&self, columns: i32) -> Fill {
        let [first_row, last_row] = self.rows;
        let holes = match self.holes {
            Holes::None => 0,
            Holes::Uncovered => HOLE.into(),
            Holes::AndClear => (HOLE | CLEAR).into(),
        };
        // A texture that is not tiled never wraps, so its height can be rounded up to suit the quicker shader.
        let repeats = first_row < 0 || last_row >= self.height;
        let height = if repeats { self.height } else { (self.height as u32).next_power_of_two() as i32 };
        let shader = match self.blend {
            // A foreground must be drawn after its background, which may have either shader.
            Blend::Opaque if height.count_ones() == 1 && self.holes != Holes::AndClear => Shader::Wall,
            Blend::Opaque => Shader::AnyHeightWall,
            _ => Shader::TranslucentWall,
        };
        Fill {
            shader,
            words: [columns, self.centre_row.0, first_row, last_row, height, holes, self.blend.table()],
        }
        .tinted(self.tint)
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct WallColumn {
    texels: u32,
    step: u32,
}

impl WallColumn {
    pub(crate) fn new(address: u32, light: u8, step: u32) -> Self {
        Self { texels: with_light(address, light), step }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FlatFill {
    pub(crate) flat: FlatId,
    pub(crate) swirls: bool,
    pub(crate) height: Fixed,
    pub(crate) step: Point,
    pub(crate) origin: Point,
    pub(crate) light: i32,
}

impl From<FlatFill> for Fill {
    fn from(FlatFill { flat, swirls, height, step, origin, light }: FlatFill) -> Self {
        Self {
            shader: if swirls { Shader::SwirlingFlat } else { Shader::StillFlat },
            words: [flat.0 as i32, height.0, step.x.0, step.y.0, origin.x.0, origin.y.0, light],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SpriteFill {
    pub(crate) address: u32,
    pub(crate) light: u8,
    pub(crate) size: [i32; 2],
    pub(crate) origin: Point,
    pub(crate) step: Point,
    pub(crate) blend: Blend,
}

impl From<SpriteFill> for Fill {
    fn from(SpriteFill { address, light, size, origin, step, blend }: SpriteFill) -> Self {
        let shader = match blend {
            Blend::Opaque => Shader::Sprite,
            Blend::Translucent(_) => Shader::TranslucentSprite,
            Blend::Fuzz => Shader::Fuzz,
        };
        let (picture, size) = (with_light(address, light) as i32, size[0] | size[1] << 16);
        Self { shader, words: [picture, size, origin.x.0, origin.y.0, step.x.0, step.y.0, blend.table()] }
    }
}

fn with_light(address: u32, light: u8) -> u32 {
    address | u32::from(light) << ADDRESS_BITS
}

/// A filled band, as the vertex shader takes it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    pub(crate) columns: [u16; 2],
    edges: [i32; 4],
    words: [i32; 7],
}

impl Quad {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
        wgpu::vertex_attr_array![0 => Uint16x2, 1 => Sint32x4, 2 => Sint32x4, 3 => Sint32x3];

    /// The edges are cut to 32 bits. That loses nothing: within the band's columns an edge is on the screen, so
    /// wrapping arithmetic gives the right row.
    fn new(Band { run, gap }: &Band, fill: &Fill) -> Self {
        let edges = [gap.top.at_zero, gap.top.slope, gap.bottom.at_zero, gap.bottom.slope];
        Self {
            columns: [run.start as u16, run.end as u16],
            edges: edges.map(|n| n as i32),
            words: fill.words,
        }
    }

    /// The area of its bounding rectangle, in pixels.
    pub(crate) fn area(&self) -> f32 {
        let ([left, right], [top, bottom]) = (self.columns, self.rows());
        f32::from(right - left) * (bottom - top) as f32
    }

    /// The first row that it covers, and the one after the last.
    pub(crate) fn rows(&self) -> [i32; 2] {
        let [tops, bottoms] = self.corners();
        [tops[0].min(tops[1]), bottoms[0].max(bottoms[1])]
    }

    /// The same of the rows that it covers in every column.
    pub(crate) fn inner_rows(&self) -> [i32; 2] {
        let [tops, bottoms] = self.corners();
        [tops[0].max(tops[1]), bottoms[0].min(bottoms[1])]
    }

    /// Leaves out what is beyond those columns, and what is beyond those rows at an edge that is horizontal.
    pub(crate) fn trim(&mut self, columns: Range<i32>, rows: Range<i32>) {
        let [left, right] = self.columns.map(i32::from);
        self.columns = [left.max(columns.start) as u16, right.min(columns.end) as u16];
        for ([at_zero, slope], row) in self.edges.as_chunks_mut().0.iter_mut().zip([rows.start, rows.end]) {
            if *slope == 0 {
                *at_zero = row << 16;
            }
        }
    }

    /// The `address`, `origin` and `step` of a sprite's [`SpriteFill`].
    pub(crate) fn sprite_mapping(&self) -> (u32, Point, Point) {
        let point = |first: usize| Point::new(Fixed(self.words[first]), Fixed(self.words[first + 1]));
        (self.words[0] as u32 & ((1 << ADDRESS_BITS) - 1), point(2), point(4))
    }

    /// The rows of the top edge and of the bottom edge, in the first column and in the last.
    fn corners(&self) -> [[i32; 2]; 2] {
        let [top, top_slope, bottom, bottom_slope] = self.edges;
        let ends = [i32::from(self.columns[0]), i32::from(self.columns[1]) - 1];
        let rows = |at_zero: i32, slope: i32| ends.map(|x| at_zero.wrapping_add(slope.wrapping_mul(x)) >> 16);
        [rows(top, top_slope), rows(bottom, bottom_slope)]
    }
}

/// When a band is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Walls, flats and the sky, which are drawn first. Only the layers of a sky overlap.
    Solid,
    /// Sprites and masked mid textures, which are drawn over those, in the order in which they are added.
    Masked,
}

/// Everything that one frame draws.
#[derive(Debug, Default)]
pub(crate) struct Records {
    pub(crate) globals: Globals,
    pub(crate) solid: [Vec<Quad>; Shader::ALL.len()],
    pub(crate) masked: Vec<(Shader, Quad)>,
    pub(crate) wall_columns: Vec<WallColumn>,
}

impl Records {
    pub(crate) fn clear(&mut self) {
        self.solid.iter_mut().for_each(Vec::clear);
        self.masked.clear();
        self.wall_columns.clear();
    }

    /// The flats that are read from the texture array, many of them more than once.
    pub(crate) fn flats(&self) -> impl Iterator<Item = FlatId> {
        let quads = [Shader::WholeFlat, Shader::StillFlat, Shader::SwirlingFlat]
            .map(|shader| &self.solid[shader as usize]);
        quads.into_iter().flatten().map(|quad| FlatId(quad.words[0] as u32))
    }

    pub(crate) fn add(&mut self, phase: Phase, bands: &[Band], fill: Fill) {
        match phase {
            Phase::Solid => bands.iter().for_each(|band| self.add_solid(band, &fill)),
            Phase::Masked => {
                self.masked.extend(bands.iter().map(|band| (fill.shader, Quad::new(band, &fill))))
            }
        }
    }

    /// A shader that never discards is quicker, so the middle of a large band goes to one.
    fn add_solid(&mut self, band: &Band, fill: &Fill) {
        let (Some(whole), Some([above, middle, below])) = (fill.shader.whole(), band.split_off_rectangle())
        else {
            return self.solid[fill.shader as usize].push(Quad::new(band, fill));
        };
        self.solid[whole as usize].push(Quad::new(&middle, fill));
        let rims = [above, below].map(|rim| Quad::new(&rim, fill));
        self.solid[fill.shader as usize].extend(rims.into_iter().filter(|rim| rim.area() > 0.0));
    }

    /// Adds a floor or ceiling whose picture is in the atlas. The view is `facing` that way across the picture.
    pub(crate) fn add_picture_flat(
        &mut self,
        bands: &[Band],
        flat: FlatFill,
        tint: u8,
        picture: AtlasPicture,
        facing: Point,
    ) {
        let mut fill = Fill { shader: Shader::AnyPictureFlat, ..Fill::from(flat).tinted(tint) };
        fill.words[0] = self.wall_columns.len() as i32;
        self.wall_columns.extend([
            WallColumn { texels: facing.x.0 as u32, step: facing.y.0 as u32 },
            WallColumn::new(
                picture.address,
                flat.swirls.into(),
                (picture.width | picture.height << 16) as u32,
            ),
        ]);
        self.add(Phase::Solid, bands, fill);
    }

    /// `column` gives the texture column, light and scale for a column of the screen.
    pub(crate) fn add_wall(
        &mut self,
        phase: Phase,
        bands: &[Band],
        wall: &WallFill,
        column: impl Fn(i32) -> WallColumn,
    ) {
        for band in bands {
            // A band's columns lie in one row of the table, so that a pixel need not work out which.
            band.run.split(|run| {
                let [row, place] =
                    [self.wall_columns.len() / TABLE_WIDTH, self.wall_columns.len() % TABLE_WIDTH]
                        .map(|n| n as i32);
                run.end = run.end.min(run.start + TABLE_WIDTH as i32 - place);
                self.wall_columns.extend(run.columns().map(&column));
                self.add(
                    phase,
                    &[Band { run: *run, ..*band }],
                    wall.fill(row << 16 | (place - run.start) & 0xffff),
                );
            });
        }
    }
}
