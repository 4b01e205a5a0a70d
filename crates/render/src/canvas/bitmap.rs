//! The pixels of one 2D picture.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::IVec2;

use super::Rect;

/// Red, green, blue and kind; or a palette index, two spare bytes and kind.
pub(super) type Texel = [u8; 4];

// The kinds of texel, as in `canvas.wgsl`. Zero is a hole.
const INDEXED: u8 = 1;
const TRUE_COLOR: u8 = 2;

/// An unchanging picture that is cheap to clone. A painter uploads it once.
#[derive(Clone)]
pub struct Bitmap {
    id: u64,
    size: IVec2,
    texels: Arc<[Texel]>,
}

impl Bitmap {
    /// A bitmap shown through the palette. `index_at(x, y)` is `None` where it has a hole.
    pub fn indexed(width: u16, height: u16, index_at: impl Fn(usize, usize) -> Option<u8>) -> Self {
        Self::from_fn(width, height, |x, y| index_at(x, y).map_or([0; 4], |index| [index, 0, 0, INDEXED]))
    }

    /// An opaque bitmap that no palette affects, from rows of four-byte pixels. Missing pixels are holes.
    pub fn rgba(width: u16, height: u16, bytes: &[u8]) -> Self {
        let (pixels, _) = bytes.as_chunks::<4>();
        Self::from_fn(width, height, |x, y| {
            pixels.get(y * usize::from(width) + x).map_or([0; 4], |&[r, g, b, _]| [r, g, b, TRUE_COLOR])
        })
    }

    /// A copy in which each palette index is replaced by its entry in `table`.
    pub fn translated(&self, table: &[u8; 256]) -> Self {
        let translate = |&texel: &Texel| match texel {
            [index, _, _, INDEXED] => [table[usize::from(index)], 0, 0, INDEXED],
            other => other,
        };
        Self::from_texels(self.size, self.texels.iter().map(translate).collect())
    }

    /// A copy of the part that lies within `area`.
    #[must_use]
    pub fn cropped(&self, area: Rect) -> Self {
        let area = area.intersection(Rect::new(IVec2::ZERO, self.size)).unwrap_or_default();
        let [left, top, width] = [area.min.x, area.min.y, self.size.x].map(|length| length as usize);
        Self::from_fn(area.size().x as u16, area.size().y as u16, |x, y| {
            self.texels[(top + y) * width + left + x]
        })
    }

    /// Width and height.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The palette index of each pixel that has one.
    pub fn indices(&self) -> impl Iterator<Item = u8> {
        self.texels.iter().filter(|texel| texel[3] == INDEXED).map(|texel| texel[0])
    }

    pub(super) fn id(&self) -> u64 {
        self.id
    }

    pub(super) fn texels(&self) -> &[Texel] {
        &self.texels
    }

    fn from_fn(width: u16, height: u16, texel_at: impl Fn(usize, usize) -> Texel) -> Self {
        let points = (0..usize::from(height)).flat_map(|y| (0..usize::from(width)).map(move |x| (x, y)));
        Self::from_texels(
            IVec2::new(width.into(), height.into()),
            points.map(|(x, y)| texel_at(x, y)).collect(),
        )
    }

    fn from_texels(size: IVec2, texels: Arc<[Texel]>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), size, texels }
    }
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.texels == other.texels
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Bitmap({}x{})", self.size.x, self.size.y)
    }
}
