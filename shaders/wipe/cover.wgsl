// What every wipe and filter in WGSL is compiled with: the bindings, and the vertex shader.
// It shares a module with users' files, so every name here begins with "smelt".

// `Uniforms` of crates/wipe/src/cover.rs, which explains the fields.
struct SmeltUniforms {
    band_ends: vec4f,
    texture_size: vec2f,
    progress: f32,
    aspect: f32,
    strips: f32,
    seed: f32,
    srgb: f32,
}

const SMELT_STRIPS = 1024u;

// Whether the target has an sRGB format. The pictures then give linear light, and the target takes it.
override smelt_srgb = false;

@group(0) @binding(0) var<uniform> smelt_uniforms: SmeltUniforms;
// The share of the height that each strip of the melt has fallen, four to an element because of a
// uniform array's stride.
@group(0) @binding(1) var<uniform> smelt_offsets: array<vec4f, SMELT_STRIPS / 4u>;
@group(0) @binding(2) var smelt_old_picture: texture_2d<f32>;
@group(0) @binding(3) var smelt_new_picture: texture_2d<f32>;
@group(0) @binding(4) var smelt_nearest: sampler;
@group(0) @binding(5) var smelt_linear: sampler;

struct SmeltFragment {
    @builtin(position) pixel: vec4f,
    // From 0 to 1, across and down.
    @location(0) place: vec2f,
    // The rest are copies of uniforms. A software adapter gathers a uniform anew for each pixel, but
    // gets these for nothing.
    @location(1) @interpolate(flat, either) texture_size: vec2f,
    @location(2) @interpolate(flat, either) progress: f32,
    @location(3) @interpolate(flat, either) aspect: f32,
    @location(4) @interpolate(flat, either) strips: f32,
    @location(5) @interpolate(flat, either) seed: f32,
}

// The target is cut into four bands, one above another. Each is two triangles.
@vertex
fn smelt_cover(@builtin(vertex_index) index: u32) -> SmeltFragment {
    let given = smelt_uniforms;
    // In this order they are what Mesa cuts from one large triangle, so `place` rounds as it does there.
    var corners = array(2u, 3u, 0u, 3u, 1u, 0u);
    let corner = corners[index % 6u];
    var edges = array(0.0, given.band_ends[0], given.band_ends[1], given.band_ends[2], given.band_ends[3]);
    let place = vec2f(f32(corner & 1u), edges[index / 6u + (corner >> 1u)]);
    let position = vec4f(place * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
    return SmeltFragment(position, place, given.texture_size, given.progress, given.aspect, given.strips, given.seed);
}

// The target's size. A view does not tell which mip level it shows, so the texture's size is divided by
// the power of two that the distance between pixels gives.
fn smelt_target_size(in: SmeltFragment) -> vec2f {
    let shrink = in.texture_size * abs(vec2f(dpdx(in.place.x), dpdy(in.place.y))) * 1.2;
    let exponent = bitcast<vec2u>(shrink) & vec2u(0x7f800000u);
    return max(floor(in.texture_size * bitcast<vec2f>(vec2u(0x7f000000u) - exponent)), vec2f(1.0));
}

// How far the melt has fallen at this many strips to the right of the middle.
fn smelt_strip_offset(from_middle: f32) -> f32 {
    let strip = u32(clamp(floor(from_middle) + f32(SMELT_STRIPS / 2u), 0.0, f32(SMELT_STRIPS - 1u)));
    return smelt_offsets[strip / 4u][strip % 4u];
}

// Shaders work on colours as a PNG file holds them, so that they look the same on every target.
fn smelt_read(picture: texture_2d<f32>, filtering: sampler, place: vec2f) -> vec3f {
    let color = textureSampleLevel(picture, filtering, place, 0.0).rgb;
    if smelt_srgb {
        return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
    }
    return color;
}

fn smelt_write(color: vec3f) -> vec4f {
    if smelt_srgb {
        return vec4f(select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045)), 1.0);
    }
    return vec4f(color, 1.0);
}

// A number from 0 up to 1 for a cell of a grid. Integers give the same one on every adapter.
fn smelt_hash(cell: vec2i, seed: f32) -> f32 {
    var bits = bitcast<u32>(cell.x) * 0x9e3779b1u + bitcast<u32>(cell.y) * 0x632be5abu + bitcast<u32>(seed);
    bits = (bits ^ (bits >> 15u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return f32(bitcast<i32>(bits >> 8u)) * (1.0 / 16777216.0);
}

// Reads one of a file's extra pictures.
fn smelt_sample(picture: texture_2d<f32>, place: vec2f) -> vec4f {
    return textureSampleLevel(picture, smelt_linear, place, 0.0);
}
