// Composes an old picture with a new one. Each style is a fragment shader over one triangle.

// `Uniforms` of crates/wipe/src/wiper.rs.
struct Uniforms {
    // Texels of each picture to a pixel of the target: 1, unless a resize came in mid-wipe.
    old_scale: vec2f,
    new_scale: vec2f,
    target_size: vec2f,
    // From 0 to 1 over the whole wipe, and from one step to the next.
    progress: f32,
    between_steps: f32,
    // The target's width over its height, as it is seen.
    aspect: f32,
    strips_per_pixel: f32,
}

const STRIPS = 1024u;

@group(0) @binding(0) var<uniform> wipe: Uniforms;
// How many pixels each strip has fallen, four to an element because of the uniform array's stride.
@group(0) @binding(1) var<uniform> strip_offsets: array<vec4f, STRIPS / 4u>;
@group(0) @binding(2) var old_picture: texture_2d<f32>;
@group(0) @binding(3) var new_picture: texture_2d<f32>;
// The fire's heat at this step (red) and the next (green).
@group(0) @binding(4) var heat_field: texture_2d<f32>;
@group(0) @binding(5) var turbulence: texture_2d<f32>;
@group(0) @binding(6) var repeating: sampler;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn old_at(pixel: vec2f) -> vec4f {
    return textureLoad(old_picture, vec2i(pixel * wipe.old_scale), 0);
}

fn new_at(pixel: vec2f) -> vec4f {
    return textureLoad(new_picture, vec2i(pixel * wipe.new_scale), 0);
}

@fragment
fn melt(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let from_middle = floor((pixel.x - wipe.target_size.x / 2.0) * wipe.strips_per_pixel);
    let strip = min(u32(from_middle + f32(STRIPS / 2u)), STRIPS - 1u);
    let y = pixel.y - strip_offsets[strip / 4u][strip % 4u];
    if y < 0.0 {
        return new_at(pixel.xy);
    }
    return old_at(vec2f(pixel.x, y));
}

@fragment
fn crossfade(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return mix(old_at(pixel.xy), new_at(pixel.xy), wipe.progress);
}

// How far the fire has got with a place: 0 is untouched, and from 1 on only the new picture is left.
fn burnt(place: vec2f) -> f32 {
    // The field wraps sideways, but its top must not take heat from its bottom.
    let half_cell = 0.5 / f32(textureDimensions(heat_field).y);
    let cell = vec2f(place.x, clamp(place.y, half_cell, 1.0 - half_cell));
    let heats = textureSampleLevel(heat_field, repeating, cell, 0.0);
    let heat = mix(heats.r, heats.g, wipe.between_steps);

    // Noise, stretched upright and rising, tears the smooth field into tongues of flame.
    let rising = vec2f(place.x * wipe.aspect * 1.7, 0.8 * (place.y + wipe.progress));
    let gust = 0.2 + 1.6 * textureSampleLevel(turbulence, repeating, rising, 0.0).r;

    // The last patches would otherwise snap in when time runs out.
    return 1.8 * heat * gust + smoothstep(0.78, 1.0, wipe.progress);
}

@fragment
fn burn(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let burnt = burnt(pixel.xy / wipe.target_size);
    let scorch = smoothstep(0.05, 0.42, burnt) * vec4f(0.75, 0.95, 1.0, 0.0);
    // Red catches first, then green and blue: the flame goes from red through orange to pale yellow.
    let flame = smoothstep(vec3f(0.28, 0.4, 0.6), vec3f(0.5, 0.72, 0.85), vec3f(burnt)) * vec3f(1.0, 0.9, 0.6);
    let afterglow = (1.0 - smoothstep(0.7, 1.0, burnt)) * vec4f(0.75, 0.35, 0.05, 0.0);

    let burning = saturate(old_at(pixel.xy) * (1.0 - scorch) + vec4f(flame, 0.0));
    let cooling = saturate(new_at(pixel.xy) + afterglow);
    return mix(burning, cooling, smoothstep(0.66, 0.76, burnt));
}
