// The built-in wipes, but for the burn. crates/wipe/src/recipe.rs says which of these draws which band
// of the target, so that a pixel reads no picture that it does not show.

// What a first pass has drawn: mostly a small picture of what is too costly to work out for every pixel.
@group(1) @binding(0) var draft: texture_2d<f32>;

// The pictures are scaled to the target, since a resize may come in mid-wipe.
fn old_at(place: vec2f) -> vec3f {
    return textureSampleLevel(smelt_old_picture, smelt_nearest, place, 0.0).rgb;
}

fn new_at(place: vec2f) -> vec3f {
    return textureSampleLevel(smelt_new_picture, smelt_nearest, place, 0.0).rgb;
}

// Rises from 0 at `start` to 1 at `end`.
fn ramp(start: f32, end: f32, at: f32) -> f32 {
    return saturate((at - start) * (1.0 / (end - start)));
}

@fragment
fn only_old(in: SmeltFragment) -> @location(0) vec4f {
    return vec4f(old_at(in.place), 1.0);
}

@fragment
fn only_new(in: SmeltFragment) -> @location(0) vec4f {
    return vec4f(new_at(in.place), 1.0);
}

// Finishes a wipe in GLSL, which has drawn the draft upside down.
@fragment
fn turn_over(in: SmeltFragment) -> @location(0) vec4f {
    return smelt_write(textureSampleLevel(draft, smelt_nearest, vec2f(in.place.x, 1.0 - in.place.y), 0.0).rgb);
}

// Where in the old picture this pixel has fallen from. Above its top, the new picture shows.
fn fallen_from(in: SmeltFragment) -> vec2f {
    let width = smelt_target_size(in).x;
    return in.place - vec2f(0.0, smelt_strip_offset((in.pixel.x - width / 2.0) * (in.strips / width)));
}

@fragment
fn melt_edge(in: SmeltFragment) -> @location(0) vec4f {
    let place = fallen_from(in);
    return vec4f(select(old_at(place), new_at(in.place), place.y < 0.0), 1.0);
}

@fragment
fn melt_body(in: SmeltFragment) -> @location(0) vec4f {
    return vec4f(old_at(fallen_from(in)), 1.0);
}

@fragment
fn crossfade(in: SmeltFragment) -> @location(0) vec4f {
    return vec4f(mix(old_at(in.place), new_at(in.place), in.progress), 1.0);
}

@fragment
fn fade_out(in: SmeltFragment) -> @location(0) vec4f {
    return smelt_write(smelt_read(smelt_old_picture, smelt_nearest, in.place) * (1.0 - in.progress));
}

@fragment
fn fade_in(in: SmeltFragment) -> @location(0) vec4f {
    return smelt_write(smelt_read(smelt_new_picture, smelt_nearest, in.place) * in.progress);
}

// A cell is a pixel of a 320x200 screen. Like the melt's strips, a wide picture has more on both sides.
@fragment
fn fizzle(in: SmeltFragment) -> @location(0) vec4f {
    let size = smelt_target_size(in);
    let cell = floor((in.pixel.xy - size * vec2f(0.5, 0.0)) * (vec2f(2.0 * in.strips, 200.0) / size));
    let changed = smelt_hash(vec2i(cell), in.seed) < in.progress;
    return vec4f(select(old_at(in.place), new_at(in.place), changed), 1.0);
}

// Doom 64 blends its picture with a lower copy of itself at every step. The sum of those copies is drawn
// at once here, so that any step can be drawn alone.
const SMEAR_LENGTH = 40.0 / 240.0;
const SMEAR_COPIES = 6;

@fragment
fn smear(in: SmeltFragment) -> @location(0) vec4f {
    // Each column takes its copies from different heights, which turns the gaps between them into streaks.
    let stagger = smelt_hash(vec2i(i32(in.pixel.x), 0), in.seed);
    var sum = vec3f(0.0);
    var brightest = vec3f(0.0);
    for (var copy = 0; copy < SMEAR_COPIES; copy++) {
        let behind = (f32(copy) + stagger) / f32(SMEAR_COPIES);
        let place = in.place - vec2f(0.0, SMEAR_LENGTH * in.progress * mix(0.25, 0.9, behind));
        let color = smelt_read(smelt_old_picture, smelt_nearest, place);
        sum += color;
        brightest = max(brightest, color);
    }
    return vec4f(mix(sum / f32(SMEAR_COPIES), brightest, 0.3), 1.0);
}

fn reddened(color: vec3f, progress: f32) -> vec4f {
    let blood = color * vec3f(0.8, 0.13, 0.1) + vec3f(0.06, 0.0, 0.0);
    return smelt_write(mix(color, blood, ramp(0.0, 0.9, progress)) * (1.0 - smoothstep(0.85, 1.0, progress)));
}

// The draft is coarser than the picture, so it takes over gradually, by `SHARP_UNTIL` of recipe.rs.
@fragment
fn smear_start(in: SmeltFragment) -> @location(0) vec4f {
    let sharp = smelt_read(smelt_old_picture, smelt_nearest, in.place);
    return reddened(mix(sharp, smelt_sample(draft, in.place).rgb, ramp(0.0, 0.1, in.progress)), in.progress);
}

@fragment
fn smear_rest(in: SmeltFragment) -> @location(0) vec4f {
    return reddened(smelt_sample(draft, in.place).rgb, in.progress);
}
