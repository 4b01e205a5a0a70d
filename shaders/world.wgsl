// Turns the bands of a scene into pixels, with the integer arithmetic of Doom's software renderer.
//
// A band is a range of columns between two straight edges. It is rasterised a little too large,
// and each fragment tests itself against the edges, so coverage is the same on every adapter.
// A rectangle needs no such test, and the `whole_` shaders make none.
// Numbers are 16.16 fixed point unless they count something. A fragment's alpha is its palette
// index, which translucency and fuzz read back from the backdrop.

struct Globals {
    frame_size: vec2<f32>,
    // Where the line of sight meets the screen.
    centre: vec2<i32>,
    // The cosine and sine of the view's angle.
    facing: vec2<i32>,
    // The brightest and darkest rows of `shades` that a flat may use.
    light_limits: vec2<i32>,
    // The size of a pixel in cells of fuzz, across and down. A cell is one pixel of a 320x200 screen.
    fuzz_scale: vec2<f32>,
    // This and the view's height are in pixels.
    vertical_focal_length: i32,
    view_height: i32,
    // The level's age in tics.
    time: i32,
    flat_layers: u32,
}

// What is read for every pixel is a storage texture. Mesa's software adapter reads those a third faster
// than sampled ones, since it need not look for a mipmap.
@group(0) @binding(0) var<uniform> globals: Globals;
// COLORMAP and PLAYPAL in one table: a column for each palette index, a row for each light level. Sectors' own
// colormaps follow the view's, each in as many rows.
@group(0) @binding(1) var shades: texture_storage_2d<rgba8unorm, read>;
// Pictures column after column, and translucency tables, two texels to a word.
@group(0) @binding(2) var atlas: texture_storage_2d<r32uint, read>;
// For each screen column of a wall: where its texels start and its light, and texels per pixel.
@group(0) @binding(3) var wall_columns: texture_storage_2d<rgba16uint, read>;
// Four texels to a word.
@group(0) @binding(4) var flats: texture_storage_2d_array<r32uint, read>;
// For each flat, the frame that its animation shows: Doom's `flattranslation`.
@group(0) @binding(5) var shown_flats: texture_2d<u32>;
// The frame as it was before this pass.
@group(0) @binding(6) var backdrop: texture_2d<f32>;

const ONE = 0x10000;
const TABLE_WIDTH_BITS = 12u;
const ADDRESS_BITS = 26u;
const ADDRESS_MASK = (1u << ADDRESS_BITS) - 1u;
const INDEX_MASK = 0xffu;
const HOLE = 0x100u;
const FLAT_SIZE = 64;
const UNLIT_ROW = 34u;
const SHADE_ROWS = 40;

// ---- Arithmetic ----

fn fixed_mul(a: i32, b: i32) -> i32 {
    let fraction = a & 0xffff;
    return (a >> 16u) * b + fraction * (b >> 16u) + i32((u32(fraction) * u32(b & 0xffff)) >> 16u);
}

// Rounds down exactly, for numerators below a million. Adapters are slow to divide integers.
fn divide_small(numerator: i32, reciprocal: f32) -> i32 {
    return i32(floor((f32(numerator) + 0.5) * reciprocal));
}

// Integer division, as a floating-point estimate that is corrected by its remainder. Neither number may be
// negative. Where `/` is correctly rounded, it is exact for quotients below four million. WGSL allows an error of 2.5
// units in the last place, which lowers that to two million. A larger quotient, as in the few rows nearest the
// horizon, is within a part in two million.
fn divide(numerator: i32, denominator: i32) -> i32 {
    let estimate = i32(f32(numerator) / f32(denominator));
    let remainder = numerator - estimate * denominator;
    return estimate + i32(remainder >= denominator) - i32(remainder < 0);
}

// Where entry `index` of a long table lies in its texture.
fn table_cell(index: u32) -> vec2<u32> {
    return vec2(index & ((1u << TABLE_WIDTH_BITS) - 1u), index >> TABLE_WIDTH_BITS);
}

fn atlas_texel(address: u32) -> u32 {
    return textureLoad(atlas, table_cell(address >> 1u)).r >> ((address & 1u) * 16u);
}

// ---- Bands ----

struct Band {
    // The first column, and the one after the last.
    @location(0) columns: vec2<u32>,
    // The top edge at column 0 and its slope, then the bottom edge's.
    @location(1) edges: vec4<i32>,
    // What these hold depends on the kind of surface; see `Wall`, `Flat` and `Sprite`. In all of them the top
    // bits of the last word choose the colormap.
    @location(2) first: vec4<i32>,
    @location(3) second: vec3<i32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat, either) edges: vec4<i32>,
    @location(1) @interpolate(flat, either) first: vec4<i32>,
    @location(2) @interpolate(flat, either) second: vec3<i32>,
    // The rest are copies of globals. A software adapter loads a uniform again for each pixel, but reads a flat
    // varying at no cost.
    @location(3) @interpolate(flat, either) centre_and_facing: vec4<i32>,
    @location(4) @interpolate(flat, either) focal_length_and_light_limits: vec3<i32>,
    // Where the band's colormap starts in `shades`.
    @location(5) @interpolate(flat, either) first_row: u32,
}

// The heights of the top and bottom edges at one side of the band, with a margin for rounding.
fn outline(band: Band, right: bool) -> vec2<f32> {
    let slopes = band.edges.yw;
    let last = i32(band.columns.y) - 1;
    let column = select(i32(band.columns.x), last, right);
    let rows = band.edges.xz + slopes * column;
    let half_step = vec2<f32>(slopes) * select(-0.5, 0.5, right);
    let sloping = (vec2<f32>(rows) + half_step) / f32(ONE) + vec2(-0.75, -0.25);
    let is_horizontal = (slopes == vec2(0)) | vec2(i32(band.columns.x) == last);
    let heights = select(sloping, vec2<f32>(rows >> vec2(16u)), is_horizontal);
    return vec2(heights.x, max(heights.x, heights.y));
}

fn place(band: Band, corner: u32) -> Fragment {
    let right = (corner & 2u) != 0u;
    let heights = outline(band, right);
    let x = f32(select(band.columns.x, band.columns.y, right));
    let y = select(heights.x, heights.y, (corner & 1u) != 0u);
    let position = vec2(x, y) / globals.frame_size * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    return Fragment(
        vec4(position, 0.0, 1.0),
        band.edges,
        band.first,
        vec3(band.second.xy, band.second.z & i32(ADDRESS_MASK)),
        vec4(globals.centre, globals.facing),
        vec3(globals.vertical_focal_length, globals.light_limits),
        (u32(band.second.z) >> ADDRESS_BITS) * SHADE_ROWS,
    );
}

@vertex
fn band_corner(band: Band, @builtin(vertex_index) corner: u32) -> Fragment {
    return place(band, corner);
}

// Also finds the layer, and the place within it, of the flat that is showing.
@vertex
fn flat_corner(band: Band, @builtin(vertex_index) corner: u32) -> Fragment {
    var out = place(band, corner);
    let shown = textureLoad(shown_flats, table_cell(u32(band.first.x)), 0).r;
    out.first.x = i32(shown % globals.flat_layers) | (i32(shown / globals.flat_layers) << 16u);
    return out;
}

fn pixel_of(in: Fragment) -> vec2<i32> {
    return vec2<i32>(in.position.xy);
}

fn from_centre(in: Fragment) -> vec2<i32> {
    return pixel_of(in) - in.centre_and_facing.xy;
}

fn is_outside(in: Fragment) -> bool {
    let pixel = pixel_of(in);
    let edges = (in.edges.xz + in.edges.yw * pixel.x) >> vec2(16u);
    return (pixel.y < edges.x) | (pixel.y >= edges.y);
}

// ---- Colour ----

// A pixel of a surface before it is lit.
struct Texel {
    index: u32,
    light: u32,
    is_hidden: bool,
}

fn shade(index: u32, row: u32) -> vec4<f32> {
    return textureLoad(shades, vec2(index, row));
}

fn index_of(color: vec4<f32>) -> u32 {
    return u32(color.a * 255.0 + 0.5);
}

fn opaque(texel: Texel) -> vec4<f32> {
    if texel.is_hidden {
        discard;
    }
    return shade(texel.index, texel.light);
}

// Every kind of translucent surface keeps its table's address in its last word.
fn translucent(in: Fragment, texel: Texel) -> vec4<f32> {
    let behind = index_of(textureLoad(backdrop, pixel_of(in), 0));
    let entry = u32(in.second.z) + (behind << 8u) + index_of(opaque(texel));
    return shade(atlas_texel(entry) & INDEX_MASK, UNLIT_ROW);
}

// ---- Walls and the sky ----

struct Wall {
    // The cell of `wall_columns` for column 0. The band's columns all lie in that row.
    columns: vec2<i32>,
    // The texture's row at the centre of the view, and the range that rows are clamped to.
    centre_row: i32,
    first_row: i32,
    last_row: i32,
    height: i32,
    // The bits that mark the texels which can be seen through, if any can.
    holes: u32,
}

// Most textures are a power of two high, or are not tiled, so a mask can wrap their rows. A division makes a wall
// 10% slower on a software adapter.
fn wrapped(row: i32, height: i32, by_mask: bool) -> i32 {
    if by_mask {
        return row & (height - 1);
    }
    return row - divide_small(row, 1.0 / f32(height)) * height;
}

fn wall_column(cell: vec2<u32>) -> vec2<u32> {
    let halves = textureLoad(wall_columns, cell);
    return halves.xz | (halves.yw << vec2(16u));
}

fn wall_texel(in: Fragment, by_mask: bool) -> Texel {
    let columns = vec2(in.first.x << 16u, in.first.x) >> vec2(16u);
    let wall = Wall(columns, in.first.y, in.first.z, in.first.w, in.second.x, u32(in.second.y));
    let column = wall_column(vec2<u32>(wall.columns + vec2(pixel_of(in).x, 0)));
    let down = wall.centre_row + from_centre(in).y * i32(column.y);
    let row = clamp(down >> 16u, wall.first_row, wall.last_row);
    let texel = atlas_texel((column.x & ADDRESS_MASK) + u32(wrapped(row, wall.height, by_mask)));
    let light = in.first_row + (column.x >> ADDRESS_BITS);
    return Texel(texel & INDEX_MASK, light, is_outside(in) | ((texel & wall.holes) != 0u));
}

@fragment
fn whole_wall(in: Fragment) -> @location(0) vec4<f32> {
    let texel = wall_texel(in, true);
    return shade(texel.index, texel.light);
}

@fragment
fn wall(in: Fragment) -> @location(0) vec4<f32> {
    return opaque(wall_texel(in, true));
}

@fragment
fn any_height_wall(in: Fragment) -> @location(0) vec4<f32> {
    return opaque(wall_texel(in, false));
}

@fragment
fn translucent_wall(in: Fragment) -> @location(0) vec4<f32> {
    return translucent(in, wall_texel(in, true));
}

// ---- Floors and ceilings ----

struct Flat {
    layer: i32,
    // Which of the flats stacked in that layer.
    slot: i32,
    // How far the plane is above or below the eye.
    height: i32,
    // The step in texels from one column to the next, on the row next to the horizon. Other rows divide it by their
    // distance from there.
    step: vec2<i32>,
    // The texel under the eye.
    origin: vec2<i32>,
    // The row of `shades` in the far distance.
    light: i32,
}

// Where a pixel's ray meets the plane, in whole texels and map units.
struct Hit {
    texel: vec2<i32>,
    distance: u32,
}

fn flat_of(in: Fragment) -> Flat {
    return Flat(in.first.x & 0xffff, in.first.x >> 16u, in.first.y, in.first.zw, in.second.xy, in.second.z);
}

fn hit_plane(in: Fragment, plane: Flat, facing: vec2<i32>) -> Hit {
    let pixel = from_centre(in);
    let slope = divide(in.focal_length_and_light_limits.x << 17u, abs(2 * pixel.y + 1));
    let distance = fixed_mul(plane.height, slope);
    let ahead = vec2(fixed_mul(facing.x, distance), -fixed_mul(facing.y, distance));
    let rows = max(abs(pixel.y), 1);
    let step = vec2(divide(abs(plane.step.x), rows), divide(abs(plane.step.y), rows));
    let sideways = step * select(vec2(pixel.x), vec2(-pixel.x), plane.step < vec2(0));
    return Hit((plane.origin + ahead + sideways) >> vec2(16u), u32(distance) >> 16u);
}

fn flat_light(in: Fragment, plane: Flat, hit: Hit) -> u32 {
    // Doom's `zlight`: distance counts in steps of 16 units, and step n, from 1, is 80 / n rows brighter.
    let brightening = i32(80.5 / f32(i32(hit.distance >> 4u) + 1));
    let limits = in.focal_length_and_light_limits.yz;
    return in.first_row + u32(clamp(plane.light - brightening, limits.x, limits.y));
}

fn flat_texel(in: Fragment, plane: Flat, hit: Hit) -> Texel {
    let texel = hit.texel & vec2(FLAT_SIZE - 1);
    let word = textureLoad(flats, vec2(texel.x >> 2u, texel.y + plane.slot * FLAT_SIZE), plane.layer).r;
    return Texel((word >> u32((texel.x & 3) * 8)) & INDEX_MASK, flat_light(in, plane, hit), is_outside(in));
}

@fragment
fn whole_flat(in: Fragment) -> @location(0) vec4<f32> {
    let plane = flat_of(in);
    let texel = flat_texel(in, plane, hit_plane(in, plane, in.centre_and_facing.zw));
    return shade(texel.index, texel.light);
}

@fragment
fn still_flat(in: Fragment) -> @location(0) vec4<f32> {
    let plane = flat_of(in);
    return opaque(flat_texel(in, plane, hit_plane(in, plane, in.centre_and_facing.zw)));
}

// Two parabolas stand in for a sine, which adapters round differently. A turn is `ONE`, and the
// peaks are two texels high.
fn wave(phase: vec2<i32>) -> vec2<i32> {
    let signed = (phase << vec2(16u)) >> vec2(16u);
    return (signed * (ONE / 2 - abs(signed))) >> vec2(11u);
}

// Moves each texel by a long wave across each axis and a short one along it, with a period of 256 tics.
fn swirl(texel: vec2<i32>) -> vec2<i32> {
    let turn = globals.time >> 8u;
    let long = wave(texel.yx * (ONE / 64) + turn * vec2(5, 3) + vec2(7200, 5600));
    let short = wave(texel * (ONE / 32) + turn * 4 + vec2(2400, 9600));
    return texel + ((long + short + ONE / 2) >> vec2(16u));
}

@fragment
fn swirling_flat(in: Fragment) -> @location(0) vec4<f32> {
    let plane = flat_of(in);
    let hit = hit_plane(in, plane, in.centre_and_facing.zw);
    return opaque(flat_texel(in, plane, Hit(swirl(hit.texel), hit.distance)));
}

// A rotated flat, or a texture of any size on a floor. Its first word points to two entries of `wall_columns`, which
// hold what a band has no room for: the view's direction across the picture, and the picture's address and size.
@fragment
fn any_picture_flat(in: Fragment) -> @location(0) vec4<f32> {
    let plane = flat_of(in);
    let facing = vec2<i32>(wall_column(table_cell(u32(in.first.x))));
    let picture = wall_column(table_cell(u32(in.first.x + 1)));
    let size = vec2<i32>(vec2(picture.y & 0xffffu, picture.y >> 16u));
    let hit = hit_plane(in, plane, facing);
    let swirls = (picture.x >> ADDRESS_BITS) != 0u;
    let at = select(hit.texel, swirl(hit.texel), swirls);
    let texel = atlas_texel(
        (picture.x & ADDRESS_MASK) + u32(wrapped(at.x, size.x, false) * size.y + wrapped(at.y, size.y, false))
    );
    let index = select(texel & INDEX_MASK, 0u, (texel & HOLE) != 0u);
    return opaque(Texel(index, flat_light(in, plane, hit), is_outside(in)));
}

// ---- Sprites ----

struct Sprite {
    // The picture's address in the atlas, with its row of `shades` above that.
    picture: u32,
    size: vec2<i32>,
    // The texel at column 0 of the view's centre row, and the step in texels for each pixel.
    origin: vec2<i32>,
    step: vec2<i32>,
}

fn sprite_texel(in: Fragment) -> Texel {
    let size = vec2(in.first.y & 0xffff, in.first.y >> 16u);
    let sprite = Sprite(u32(in.first.x), size, in.first.zw, in.second.xy);
    let pixel = vec2(pixel_of(in).x, from_centre(in).y);
    let at = clamp((sprite.origin + pixel * sprite.step) >> vec2(16u), vec2(0), sprite.size - 1);
    let address = (sprite.picture & ADDRESS_MASK) + u32(at.x * sprite.size.y + at.y);
    let texel = atlas_texel(address);
    let light = in.first_row + (sprite.picture >> ADDRESS_BITS);
    return Texel(texel & INDEX_MASK, light, is_outside(in) | ((texel & HOLE) != 0u));
}

@fragment
fn sprite(in: Fragment) -> @location(0) vec4<f32> {
    return opaque(sprite_texel(in));
}

@fragment
fn translucent_sprite(in: Fragment) -> @location(0) vec4<f32> {
    return translucent(in, sprite_texel(in));
}

// Going down a column, each cell of fuzz darkens the cell below it or the one above, in a pattern
// 50 cells long. A set bit, counting from the low end of each half, is a cell that takes the one above.
const FUZZ_PATTERN = vec2(0xde224au, 0x90f328u);
const FUZZ_HALF = 25u;

// The cell above has been darkened already, so each cell in a row that copies from above is darker than the last.
// This counts how many such cells end at this one.
fn fuzz_run(cell: vec2<u32>) -> u32 {
    let scatter = (cell.x * 0x9e3779b9u) ^ ((u32(globals.time) >> 16u) * 0x85ebca6bu);
    let start = ((scatter ^ (scatter >> 15u)) * 0x2c1b3c6du) >> 20u;
    let phase = (start + cell.y) % (2u * FUZZ_HALF);
    let second = phase >= FUZZ_HALF;
    let bit = phase - select(0u, FUZZ_HALF, second);
    return countLeadingZeros(~(select(FUZZ_PATTERN.x, FUZZ_PATTERN.y, second) << (31u - bit)));
}

@fragment
fn fuzz(in: Fragment) -> @location(0) vec4<f32> {
    let cell = vec2<u32>(in.position.xy * globals.fuzz_scale);
    let run = fuzz_run(cell);
    let source = (vec2<f32>(cell) + vec2(0.5, 1.5 - f32(run))) / globals.fuzz_scale;
    let last = vec2(i32(globals.frame_size.x), globals.view_height) - 1;
    let behind = index_of(textureLoad(backdrop, clamp(vec2<i32>(source), vec2(0), last), 0));
    return opaque(Texel(behind, UNLIT_ROW + 1u + run, sprite_texel(in).is_hidden));
}
