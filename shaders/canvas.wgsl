// Draws the canvas: one quad for each bitmap, filled rectangle or line, through the palette.

// The kinds of shape.
const BITMAP = 0u;
const FILL = 1u;
const LINE = 2u;

// The kinds of texel, kept in alpha.
const HOLE = 0u;
const INDEXED = 1u;

// Bitmaps lie end to end in rows of this many texels.
const ROW = 2048u;

struct Shape {
    // Two opposite corners, or the ends of a line, in pixels.
    @location(0) points: vec4f,
    // A bitmap's texel at the first pixel (xy) and its step for each pixel (zw), in 16.16 fixed point.
    @location(1) mapping: vec4i,
    // The kind, then a bitmap's first texel and its width with its opacity above, or a palette index and opacity.
    @location(2) paint: vec3u,
    @location(3) half_width: f32,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) points: vec4f,
    @location(1) @interpolate(flat, either) mapping: vec4i,
    @location(2) @interpolate(flat, either) paint: vec3u,
    @location(3) @interpolate(flat, either) half_width: f32,
}

@group(0) @binding(0) var<uniform> frame_size: vec4f;
// A software adapter reads storage textures twice as fast as sampled ones.
@group(0) @binding(1) var palette: texture_storage_2d<rgba8unorm, read>;
@group(0) @binding(2) var bitmaps: texture_storage_2d<rgba8uint, read>;

// A corner of the rectangle that holds a line with its round ends and soft edge.
fn line_corner(shape: Shape, corner: vec2f) -> vec2f {
    let span = shape.points.zw - shape.points.xy;
    let along = select(vec2f(1.0, 0.0), normalize(span), dot(span, span) > 0.0);
    let outward = (2.0 * corner - 1.0) * (shape.half_width + 1.0);
    return shape.points.xy + corner.x * span + outward.x * along + outward.y * vec2f(-along.y, along.x);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, shape: Shape) -> Varyings {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    var pixel = mix(shape.points.xy, shape.points.zw, corner);
    if shape.paint.x == LINE {
        pixel = line_corner(shape, corner);
    }
    let position = vec4f((2.0 * pixel / frame_size.xy - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
    return Varyings(position, shape.points, shape.mapping, shape.paint, shape.half_width);
}

// Whole-number arithmetic, so that every adapter picks the same texel.
fn bitmap_texel(in: Varyings) -> vec4u {
    let pixel = vec2i(in.position.xy) - vec2i(in.points.xy);
    let at = vec2u(in.mapping.xy + pixel * in.mapping.zw) >> vec2u(16u);
    let number = in.paint.y + at.y * (in.paint.z & 0xffffu) + at.x;
    return textureLoad(bitmaps, vec2u(number % ROW, number / ROW));
}

fn line_coverage(in: Varyings) -> f32 {
    let span = in.points.zw - in.points.xy;
    let offset = in.position.xy - in.points.xy;
    let nearest = span * saturate(dot(offset, span) / max(dot(span, span), 1e-6));
    return saturate(in.half_width + 0.5 - distance(offset, nearest));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    var texel = vec4u(in.paint.y, 0u, 0u, INDEXED);
    var opacity: f32;
    switch in.paint.x {
        case BITMAP: {
            texel = bitmap_texel(in);
            opacity = select(0.0, f32(in.paint.z >> 16u) / 255.0, texel.a != HOLE);
        }
        case FILL: { opacity = f32(in.paint.z) / 255.0; }
        default: { opacity = line_coverage(in); }
    }
    let indexed = textureLoad(palette, vec2u(texel.r, 0u)).rgb;
    return vec4f(select(vec3f(texel.rgb) * (1.0 / 255.0), indexed, texel.a == INDEXED), opacity);
}
