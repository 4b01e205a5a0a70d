//! Sorts a frame's bands into render passes.
//!
//! Translucency and fuzz read the pixel behind them, which a pass cannot do with its own target. So
//! a band that reads goes one pass later than anything before it in its columns, and each pass
//! starts from a copy of the part of the frame that it reads.
//!
//! A horde of sprites covers the same pixels many times over. To save that overdraw, each is trimmed to what the nearer
//! ones leave in sight. If much is left, the opaque ones are drawn front to back in a pass with a depth test, which
//! shades each pixel once. The picture is the same.

use std::ops::Range;

use super::cover::Cover;
use crate::world::atlas::Atlas;
use crate::world::records::{Quad, Records, Shader};

/// With more overlapping layers of translucency than this, the furthest ones do not blend with each other.
const MOST_LAYERS: u16 = 16;

/// A layer's sprites and masked mid textures are drawn front to back once their areas add up to this many frames.
const MOST_OVERDRAW: f32 = 1.0;

/// What the masked bands have been sorted into. Layer 0 is all opaque, and each later one has a band that is not.
struct Layers {
    highest: u16,
    /// Whether layer 1 stands for several, because there were too many.
    is_first_mixed: bool,
}

/// One render pass.
#[derive(Debug)]
pub(super) struct Pass {
    /// Whether bands go from near to far, with a depth test that lets the first to draw a pixel keep it.
    pub(super) front_to_back: bool,
    /// The columns and rows of the frame that must be copied to the backdrop first.
    pub(super) backdrop: Option<[Range<u32>; 2]>,
    /// Indices in [`Passes::draws`].
    pub(super) draws: Range<usize>,
}

/// A frame's quads in drawing order, and the commands that draw them.
#[derive(Debug, Default)]
pub(super) struct Passes {
    pub(super) passes: Vec<Pass>,
    pub(super) draws: Vec<(Shader, Range<u32>)>,
    pub(super) quads: Vec<Quad>,
    layer_of_column: Vec<u16>,
    layer_of_band: Vec<u16>,
    cover: Cover,
    /// The bands of the layer that is being drawn, from near to far.
    layer: Vec<(Shader, Quad)>,
}

impl Passes {
    pub(super) fn arrange(&mut self, records: &Records, atlas: &Atlas) {
        self.passes.clear();
        self.draws.clear();
        self.quads.clear();
        self.start_pass(false);
        for (shader, quads) in Shader::ALL.into_iter().zip(&records.solid) {
            self.draw(shader, quads);
        }
        let Layers { highest, is_first_mixed } = self.assign_layers(records);
        let mut bands = std::mem::take(&mut self.layer);
        for layer in 0..=highest {
            let of_layer =
                records.masked.iter().zip(&self.layer_of_band).filter(|(_, of_band)| **of_band == layer);
            bands.clear();
            bands.extend(of_layer.map(|(band, _)| band).rev());
            self.cover.reset(records.globals.frame_size[0]);
            let centre_row = records.globals.centre[1];
            bands.retain_mut(|(shader, quad)| self.cover.trim(*shader, quad, atlas, centre_row));
            self.draw_layer(&bands, layer == 1 && is_first_mixed, records);
        }
        self.layer = bands;
    }

    /// Takes bands from near to far. Unless the layer `is_mixed`, those that read the backdrop have no other behind them.
    fn draw_layer(&mut self, bands: &[(Shader, Quad)], is_mixed: bool, records: &Records) {
        let opaque = bands.iter().filter(|(shader, _)| !shader.reads_backdrop());
        let [width, height] = records.globals.frame_size;
        let area: f32 = opaque.clone().map(|(_, quad)| quad.area()).sum();
        let front_to_back = !is_mixed && area > MOST_OVERDRAW * width * height;

        if bands.iter().any(|(shader, _)| shader.reads_backdrop()) {
            self.start_pass(false);
        }
        for (shader, quad) in
            bands.iter().rev().filter(|(shader, _)| shader.reads_backdrop() || !front_to_back)
        {
            self.draw(*shader, std::slice::from_ref(quad));
            if shader.reads_backdrop() {
                self.need_backdrop(quad, records);
            }
        }
        if front_to_back {
            self.start_pass(true);
            opaque.for_each(|(shader, quad)| self.draw(*shader, std::slice::from_ref(quad)));
        }
    }

    fn start_pass(&mut self, front_to_back: bool) {
        self.passes.push(Pass { front_to_back, backdrop: None, draws: self.draws.len()..self.draws.len() });
    }

    /// Gives each masked band a layer, which says when it is drawn.
    fn assign_layers(&mut self, records: &Records) -> Layers {
        self.layer_of_band.clear();
        self.layer_of_band.resize(records.masked.len(), 0);
        let Some(first) = records.masked.iter().position(|(shader, _)| shader.reads_backdrop()) else {
            return Layers { highest: 0, is_first_mixed: false };
        };
        self.layer_of_column.clear();
        self.layer_of_column.resize(records.globals.frame_size[0] as usize, 0);
        for ((shader, quad), layer) in records.masked.iter().zip(&mut self.layer_of_band).skip(first) {
            let columns = &mut self.layer_of_column[quad.columns[0].into()..quad.columns[1].into()];
            *layer = columns.iter().copied().fold(0, u16::max).saturating_add(shader.reads_backdrop().into());
            columns.fill(*layer);
        }
        let highest = self.layer_of_band.iter().copied().fold(0, u16::max);
        let excess = highest.saturating_sub(MOST_LAYERS);
        for layer in self.layer_of_band.iter_mut().filter(|layer| **layer > 0) {
            *layer = layer.saturating_sub(excess).max(1);
        }
        Layers { highest: highest - excess, is_first_mixed: excess > 0 }
    }

    fn draw(&mut self, shader: Shader, quads: &[Quad]) {
        let (Some(pass), false) = (self.passes.last_mut(), quads.is_empty()) else { return };
        let start = self.quads.len() as u32;
        self.quads.extend_from_slice(quads);
        let end = self.quads.len() as u32;
        match self.draws[pass.draws.clone()].last_mut() {
            Some((last, range)) if *last == shader => range.end = end,
            _ => self.draws.push((shader, start..end)),
        }
        pass.draws.end = self.draws.len();
    }

    fn need_backdrop(&mut self, quad: &Quad, records: &Records) {
        /// Fuzz reads this many cells away, at most.
        const REACH: f32 = 4.0;
        let Some(pass) = self.passes.last_mut() else { return };
        let extent = [quad.columns.map(i32::from), quad.rows()];
        pass.backdrop = Some(std::array::from_fn(|axis| {
            let margin = (REACH / records.globals.fuzz_scale[axis]) as i32 + 1;
            let limit = records.globals.frame_size[axis] as i32;
            let [start, end] =
                [extent[axis][0] - margin, extent[axis][1] + margin].map(|n| n.clamp(0, limit) as u32);
            match &pass.backdrop {
                Some(area) => area[axis].start.min(start)..area[axis].end.max(end),
                None => start..end,
            }
        }));
    }
}
