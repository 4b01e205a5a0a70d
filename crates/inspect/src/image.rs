//! Draws a map from above, with the lines of types 40, 151, 166 and 186 marked.

use std::collections::HashSet;

use glam::{IVec2, Vec2};
use smelt_launch::Loadout;
use smelt_units::{LineId, VertexId};
use smelt_wad::{Line, LumpName, Map, Resources};

use crate::{InspectError, ceilings::is_ceiling_line, files};

/// The map's longer side, and the border that leaves room for labels, in pixels.
const LONGER_SIDE: f32 = 1600.0;
const MARGIN: f32 = 120.0;

type Colour = [u8; 3];
const BACKGROUND: Colour = [18, 20, 26];
const WALL: Colour = [208, 212, 220];
const STEP: Colour = [84, 92, 108];
/// The outline of a sector that a marked line acts on. Blue and orange stay apart for colour-blind eyes.
const MOVED: Colour = [64, 176, 255];
const MARK: Colour = [255, 144, 32];

/// Half the width of each kind of stroke, in pixels.
const THIN: f32 = 0.6;
const BOLD: f32 = 1.1;
const HEAVY: f32 = 3.0;

/// The digits and then a colon, as five rows of three bits from the top left.
const GLYPHS: [u16; 11] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717, 0o02020];
const GLYPH_CELLS: IVec2 = IVec2::new(3, 5);
const CELL: i32 = 3;
/// More would hide the map.
const MOST_LABELS: usize = 200;

/// A PNG picture of a map: the one named, or else the first that has a line to mark, or else the first.
/// Each marked line is orange and labelled `line:type`, and the sectors that it acts on are blue.
///
/// # Errors
/// There is no such map, or it is damaged.
pub fn map_image(loadout: &Loadout, name: Option<LumpName>) -> Result<Vec<u8>, InspectError> {
    let resources = Resources::new(loadout.archives.clone());
    let maps = || files::maps(loadout, &resources).into_iter().map(|marker| marker.name());
    let has_marks = |&name: &LumpName| {
        Map::load_outline(&resources, name).is_ok_and(|map| map.lines.iter().any(is_ceiling_line))
    };
    let name = name.or_else(|| maps().find(has_marks)).or_else(|| maps().next()).ok_or_else(|| {
        InspectError::NoMap(loadout.archives.last().map_or("the files", |archive| archive.name()).to_owned())
    })?;
    Ok(draw(&Map::load_outline(&resources, name)?).encode()?)
}

fn draw(map: &Map) -> Image {
    // North is up, and rows run down.
    let position = |vertex: VertexId| {
        let point = map.vertices[vertex];
        Vec2::new(point.x.to_f64() as f32, -point.y.to_f64() as f32)
    };
    let corners = map.lines.iter().flat_map(|line| [line.from, line.to]).map(position);
    let (least, most) =
        corners.fold((Vec2::MAX, Vec2::MIN), |(least, most), at| (least.min(at), most.max(at)));
    let scale = LONGER_SIDE / (most - least).max_element().max(1.0);
    let ends = |line: &Line| [line.from, line.to].map(|vertex| (position(vertex) - least) * scale + MARGIN);
    let mut image = Image::new(((most - least) * scale + 2.0 * MARGIN).as_ivec2());

    let marked: Vec<_> = map.lines.entries().filter(|(_, line)| is_ceiling_line(line)).collect();
    let tags: HashSet<i16> = marked.iter().map(|(_, line)| line.tag).filter(|&tag| tag != 0).collect();
    for line in &map.lines {
        let mut sectors =
            [Some(line.front), line.back].into_iter().flatten().map(|side| map.sides[side].sector);
        match line.back {
            _ if sectors.any(|sector| tags.contains(&map.sectors[sector].tag)) => {
                image.stroke(ends(line), BOLD, MOVED)
            }
            Some(_) => image.stroke(ends(line), THIN, STEP),
            None => image.stroke(ends(line), THIN, WALL),
        }
    }
    for (_, line) in &marked {
        image.stroke(ends(line), HEAVY, MARK);
    }
    for (LineId(number), line) in marked.into_iter().take(MOST_LABELS) {
        let [from, to] = ends(line);
        image.label((from.midpoint(to) + 3.0 * HEAVY).as_ivec2(), &format!("{number}:{}", line.special));
    }
    image
}

struct Image {
    size: IVec2,
    pixels: Vec<Colour>,
    /// Two opposite corners of each label.
    labels: Vec<[IVec2; 2]>,
}

impl Image {
    fn new(size: IVec2) -> Self {
        Self { size, pixels: vec![BACKGROUND; size.element_product() as usize], labels: Vec::new() }
    }

    fn blend(&mut self, at: IVec2, colour: Colour, cover: f32) {
        if at.min_element() >= 0 && at.cmplt(self.size).all() {
            let pixel = &mut self.pixels[(at.y * self.size.x + at.x) as usize];
            for (old, new) in pixel.iter_mut().zip(colour) {
                *old = (f32::from(*old) + (f32::from(new) - f32::from(*old)) * cover).round() as u8;
            }
        }
    }

    /// Walks the line's longer axis, and covers the pixels across it by their distance.
    fn stroke(&mut self, [from, to]: [Vec2; 2], radius: f32, colour: Colour) {
        let span = to - from;
        let (along, across) = if span.x.abs() >= span.y.abs() { (0, 1) } else { (1, 0) };
        let reach = (2.0 * radius + 1.0).ceil() as i32;
        let (first, last) = (from.min(to)[along] as i32 - reach, from.max(to)[along] as i32 + reach);
        let within = |fraction: f32| if fraction.is_nan() { 0.0 } else { fraction.clamp(0.0, 1.0) };
        for step in first..=last {
            let mut pixel = from.lerp(to, within((step as f32 - from[along]) / span[along])).as_ivec2();
            let middle = pixel[across];
            for offset in -reach..=reach {
                (pixel[along], pixel[across]) = (step, middle + offset);
                let centre = pixel.as_vec2() + 0.5;
                let nearest = from.lerp(to, within((centre - from).dot(span) / span.length_squared()));
                self.blend(pixel, colour, (radius + 0.5 - centre.distance(nearest)).clamp(0.0, 1.0));
            }
        }
    }

    fn fill(&mut self, corner: IVec2, size: IVec2, colour: Colour) {
        for y in 0..size.y {
            for x in 0..size.x {
                self.blend(corner + IVec2::new(x, y), colour, 1.0);
            }
        }
    }

    /// Writes digits and colons on a plain ground, below any label that is in the way.
    fn label(&mut self, mut corner: IVec2, text: &str) {
        let advance = GLYPH_CELLS.x + 1;
        let size = IVec2::new(advance * text.len() as i32 + 1, GLYPH_CELLS.y + 2) * CELL;
        let overlaps = |corner: IVec2, [least, most]: [IVec2; 2]| {
            corner.cmplt(most).all() && least.cmplt(corner + size).all()
        };
        while let Some([_, most]) = self.labels.iter().find(|&&other| overlaps(corner, other)) {
            corner.y = most.y;
        }
        self.labels.push([corner, corner + size]);
        self.fill(corner - CELL, size, BACKGROUND);

        let cells = GLYPH_CELLS.element_product();
        for (place, glyph) in (0..).zip(text.bytes().map(|character| GLYPHS[usize::from(character - b'0')])) {
            for cell in (0..cells).filter(|cell| glyph >> (cells - 1 - cell) & 1 != 0) {
                let at = IVec2::new(place * advance + cell % GLYPH_CELLS.x, cell / GLYPH_CELLS.x);
                self.fill(corner + at * CELL, IVec2::splat(CELL), MARK);
            }
        }
    }

    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x as u32, self.size.y as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
