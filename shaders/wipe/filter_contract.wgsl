// What a filter's file can use, and the entry point that calls it. docs/wipes.md promises these names.

struct Smelt {
    size: vec2f,
    frame_size: vec2f,
}

var<private> smelt: Smelt;

fn smelt_frame(place: vec2f) -> vec3f {
    return smelt_read(smelt_new_picture, smelt_linear, place);
}

@fragment
fn smelt_main(in: SmeltFragment) -> @location(0) vec4f {
    smelt = Smelt(smelt_target_size(in), vec2f(textureDimensions(smelt_new_picture)));
    return smelt_write(shade(in.pixel.xy / smelt.size).rgb);
}
