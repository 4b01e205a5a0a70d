#version 460
// What a file in the gl-transitions form can use. It is followed by the file, and by a `main` that calls
// `smelt_start`, gives the file's globals their values, and puts the result in `smelt_color`.

// As in cover.wgsl, which explains them.
layout(set = 0, binding = 0) uniform SmeltUniforms {
    vec4 band_ends;
    vec2 texture_size;
    float progress;
    float aspect;
    float strips;
    float seed;
    float srgb;
} smelt_uniforms;
layout(set = 0, binding = 2) uniform texture2D smelt_old_picture;
layout(set = 0, binding = 3) uniform texture2D smelt_new_picture;
layout(set = 0, binding = 5) uniform sampler smelt_linear;
// The target is drawn upside down, so this counts from the bottom left.
layout(location = 0) in vec2 smelt_uv;
layout(location = 0) out vec4 smelt_color;

float progress;
float ratio;

// Stands in for texture2D.
vec4 smelt_sample(texture2D picture, vec2 uv) {
    return textureLod(sampler2D(picture, smelt_linear), vec2(uv.x, 1.0 - uv.y), 0.0);
}

vec4 smelt_read(texture2D picture, vec2 uv) {
    vec3 color = smelt_sample(picture, uv).rgb;
    if (smelt_uniforms.srgb != 0.0) {
        color = mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, color * 12.92, lessThan(color, vec3(0.0031308)));
    }
    return vec4(color, 1.0);
}

vec4 getFromColor(vec2 uv) {
    return smelt_read(smelt_old_picture, uv);
}

vec4 getToColor(vec2 uv) {
    return smelt_read(smelt_new_picture, uv);
}

void smelt_start() {
    progress = smelt_uniforms.progress;
    ratio = smelt_uniforms.aspect;
}
