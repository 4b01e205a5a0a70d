//! 2D graphics over the view: a list of shapes that needs no GPU, and a painter that draws it in one pass.

mod bitmap;
mod painter;
mod store;

use glam::{IVec2, UVec2, Vec2};

pub use bitmap::Bitmap;
pub use painter::CanvasPainter;

/// A rectangle of pixels, from `min` up to but not including `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The top left corner.
    pub min: IVec2,
    /// Just past the bottom right corner.
    pub max: IVec2,
}

impl Rect {
    /// The rectangle with this top left corner and size.
    pub fn new(min: IVec2, size: IVec2) -> Self {
        Self { min, max: min + size }
    }

    /// Width and height.
    pub fn size(self) -> IVec2 {
        self.max - self.min
    }

    /// Whether it holds the pixel at `point`.
    pub fn contains(self, point: IVec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmplt(max).all().then_some(Self { min, max })
    }
}

/// Something to draw. Colours are palette indices.
#[derive(Clone, Debug, PartialEq)]
enum Shape {
    Bitmap { bitmap: Bitmap, rect: Rect, mirrored: bool, opacity: u8 },
    Fill { rect: Rect, color: u8, opacity: u8 },
    Line { from: Vec2, to: Vec2, width: f32, color: u8 },
}

impl Shape {
    fn touches(&self, area: Rect) -> bool {
        match *self {
            Self::Bitmap { rect, .. } | Self::Fill { rect, .. } => rect.intersection(area).is_some(),
            Self::Line { from, to, width, .. } => {
                let (near, far) = (from.min(to) - width, from.max(to) + width);
                far.cmpgt(area.min.as_vec2()).all() && near.cmplt(area.max.as_vec2()).all()
            }
        }
    }
}

/// What to draw over a frame, from back to front, in the frame's pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Canvas {
    bounds: Rect,
    shapes: Vec<Shape>,
}

impl Canvas {
    /// An empty canvas for a frame of this size.
    pub fn new(width: u32, height: u32) -> Self {
        let mut canvas = Self::default();
        canvas.reset(width, height);
        canvas
    }

    /// Empties the canvas for the next frame, and keeps its memory.
    pub fn reset(&mut self, width: u32, height: u32) {
        self.bounds = Rect::new(IVec2::ZERO, UVec2::new(width, height).as_ivec2());
        self.shapes.clear();
    }

    /// A canvas that paints what this one does within `area`, and nothing outside it.
    #[must_use]
    pub fn within(&self, area: Rect) -> Self {
        let Some(bounds) = area.intersection(self.bounds) else { return Self::default() };
        Self { bounds, shapes: self.shapes.iter().filter(|shape| shape.touches(bounds)).cloned().collect() }
    }

    /// The whole frame, unless the canvas comes from [`Self::within`].
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether painting it would change nothing.
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// Stretches a bitmap over `rect`, with no smoothing; `mirrored` swaps its left and right.
    pub fn bitmap(&mut self, bitmap: &Bitmap, rect: Rect, mirrored: bool) {
        self.translucent_bitmap(bitmap, rect, mirrored, u8::MAX);
    }

    /// The same, but with an `opacity` below 255 what is there shows through.
    pub fn translucent_bitmap(&mut self, bitmap: &Bitmap, rect: Rect, mirrored: bool, opacity: u8) {
        if bitmap.size().min_element() > 0 {
            self.add_if_visible(Shape::Bitmap { bitmap: bitmap.clone(), rect, mirrored, opacity });
        }
    }

    /// Covers `rect` with a palette colour. An `opacity` below 255 dims or tints what is there.
    pub fn fill(&mut self, rect: Rect, color: u8, opacity: u8) {
        if let Some(rect) = rect.intersection(self.bounds) {
            self.shapes.push(Shape::Fill { rect, color, opacity });
        }
    }

    /// Draws a smooth line with round ends. The centre of the first pixel is at (0.5, 0.5).
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: u8) {
        self.add_if_visible(Shape::Line { from, to, width, color });
    }

    fn add_if_visible(&mut self, shape: Shape) {
        if shape.touches(self.bounds) {
            self.shapes.push(shape);
        }
    }
}
