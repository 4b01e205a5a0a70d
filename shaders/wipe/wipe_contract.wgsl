// What a wipe's file can use, and the entry point that calls it. docs/wipes.md promises these names.

struct Smelt {
    progress: f32,
    size: vec2f,
    aspect: f32,
    seed: f32,
}

var<private> smelt: Smelt;
var<private> smelt_strips: f32;

fn smelt_old(place: vec2f) -> vec3f {
    return smelt_read(smelt_old_picture, smelt_linear, place);
}

fn smelt_new(place: vec2f) -> vec3f {
    return smelt_read(smelt_new_picture, smelt_linear, place);
}

fn smelt_fall(x: f32) -> f32 {
    return smelt_strip_offset((x - 0.5) * smelt_strips);
}

fn smelt_random(cell: vec2f) -> f32 {
    return smelt_hash(vec2i(floor(cell)), smelt.seed);
}

@fragment
fn smelt_main(in: SmeltFragment) -> @location(0) vec4f {
    smelt = Smelt(in.progress, smelt_target_size(in), in.aspect, in.seed);
    smelt_strips = in.strips;
    return smelt_write(wipe(in.pixel.xy / smelt.size).rgb);
}
