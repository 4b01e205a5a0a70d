#version 460
// What a file in the gl-transitions form can use. It is followed by the file, and by a `main` that calls
// `smelt_start`, gives the file's globals their values, and passes the result to `smelt_finish`.

// As in cover.wgsl, which explains them.
layout(set = 0, binding = 0) uniform SmeltUniforms {
    vec4 edges;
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
layout(location = 0) in vec2 smelt_place;
layout(location = 0) out vec4 smelt_color;

float progress;
float ratio;
// OpenGL counts these two from the bottom left. The second stands in for gl_FragCoord.
vec2 smelt_uv;
vec4 smelt_pixel;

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
    // As smelt_target_size of cover.wgsl.
    vec2 shrink = smelt_uniforms.texture_size * abs(vec2(dFdx(smelt_place.x), dFdy(smelt_place.y))) * 1.2;
    vec2 size = max(floor(smelt_uniforms.texture_size / exp2(floor(log2(shrink))) + 0.001), 1.0);
    smelt_pixel = vec4(gl_FragCoord.x, size.y - gl_FragCoord.y, 0.5, 1.0);
    smelt_uv = smelt_pixel.xy / size;
}

void smelt_finish(vec4 result) {
    vec3 color = result.rgb;
    if (smelt_uniforms.srgb != 0.0) {
        color = mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThan(color, vec3(0.04045)));
    }
    smelt_color = vec4(color, 1.0);
}
