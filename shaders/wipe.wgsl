// Composes an old picture with a new one. The target holds the new picture, and each style is a
// fragment shader that lays the old one over it, so a pixel reads only one of the two.

// `Uniforms` of crates/wipe/src/wiper.rs.
struct Uniforms {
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
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var nearest: sampler;
// How many pixels each strip has fallen, four to an element because of the uniform array's stride.
@group(0) @binding(3) var<uniform> strip_offsets: array<vec4f, STRIPS / 4u>;
// What `kindle` has drawn.
@group(0) @binding(4) var damage: texture_2d<f32>;
// The fire's heat at this step (red) and the next (green).
@group(0) @binding(5) var heat_field: texture_2d<f32>;
@group(0) @binding(6) var turbulence: texture_2d<f32>;
@group(0) @binding(7) var repeating: sampler;

struct Fragment {
    @builtin(position) pixel: vec4f,
    // From 0 to 1, across and down.
    @location(0) place: vec2f,
    // The rest are copies of uniforms. A software adapter gathers a uniform anew for each pixel, but
    // gets these for nothing.
    @location(1) @interpolate(flat, either) target_size: vec2f,
    @location(2) @interpolate(flat, either) progress: f32,
    @location(3) @interpolate(flat, either) between_steps: f32,
    @location(4) @interpolate(flat, either) aspect: f32,
    @location(5) @interpolate(flat, either) strips_per_pixel: f32,
}

// One triangle covers the target.
@vertex
fn cover(@builtin(vertex_index) corner: u32) -> Fragment {
    let place = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    let position = vec4f(place * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
    return Fragment(position, place, wipe.target_size, wipe.progress, wipe.between_steps, wipe.aspect, wipe.strips_per_pixel);
}

// The picture is scaled to the target, since a resize may come in mid-wipe.
fn picture_at(in: Fragment, pixel: vec2f) -> vec3f {
    return textureSampleLevel(picture, nearest, pixel / in.target_size, 0.0).rgb;
}

@fragment
fn plain(in: Fragment) -> @location(0) vec4f {
    return vec4f(picture_at(in, in.pixel.xy), 1.0);
}

@fragment
fn melt(in: Fragment) -> @location(0) vec4f {
    let from_middle = floor((in.pixel.x - in.target_size.x / 2.0) * in.strips_per_pixel);
    let strip = min(u32(from_middle + f32(STRIPS / 2u)), STRIPS - 1u);
    let y = in.pixel.y - strip_offsets[strip / 4u][strip % 4u];
    if y < 0.0 {
        discard;
    }
    return vec4f(picture_at(in, vec2f(in.pixel.x, y)), 1.0);
}

// This and `burn` are blended, with their colours multiplied by their alpha.
@fragment
fn crossfade(in: Fragment) -> @location(0) vec4f {
    return vec4f(picture_at(in, in.pixel.xy), 1.0) * (1.0 - in.progress);
}

// How far the fire has got with a place: 0 is untouched, and from 1 on only the new picture is left.
@fragment
fn kindle(in: Fragment) -> @location(0) vec4f {
    // The field wraps sideways, but its top must not take heat from its bottom.
    let half_cell = 0.5 / f32(textureDimensions(heat_field).y);
    let cell = vec2f(in.place.x, clamp(in.place.y, half_cell, 1.0 - half_cell));
    let heats = textureSampleLevel(heat_field, repeating, cell, 0.0);
    let heat = mix(heats.r, heats.g, in.between_steps);

    // Noise, stretched upright and rising, tears the smooth field into tongues of flame.
    let rising = vec2f(in.place.x * in.aspect * 1.7, 0.8 * (in.place.y + in.progress));
    let gust = 0.2 + 1.6 * textureSampleLevel(turbulence, repeating, rising, 0.0).r;

    // The last patches would otherwise snap in when time runs out.
    return vec4f(1.8 * heat * gust + smoothstep(0.78, 1.0, in.progress));
}

// Rises from 0 at `start` to 1 at `end`.
fn ramp(start: f32, end: f32, at: f32) -> f32 {
    return saturate((at - start) * (1.0 / (end - start)));
}

@fragment
fn burn(in: Fragment) -> @location(0) vec4f {
    let burnt = textureSampleLevel(damage, nearest, in.place, 0.0).r;
    let scorch = ramp(0.07, 0.4, burnt) * vec3f(0.75, 0.95, 1.0);
    // Red catches first, then green and blue: the flame goes from red through orange to pale yellow.
    let flame = vec3f(ramp(0.3, 0.48, burnt), 0.9 * ramp(0.42, 0.7, burnt), 0.6 * ramp(0.62, 0.83, burnt));
    let afterglow = (1.0 - ramp(0.72, 0.98, burnt)) * vec3f(0.75, 0.35, 0.05);

    let burning = saturate(picture_at(in, in.pixel.xy) * (1.0 - scorch) + flame);
    return mix(vec4f(burning, 1.0), vec4f(afterglow, 0.0), ramp(0.66, 0.76, burnt));
}
