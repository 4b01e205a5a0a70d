// Stretches a frame over a window with hard-edged pixels, and keeps its bytes as they are.

@group(0) @binding(0) var frame: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) across_and_down: vec2<f32>,
}

// One triangle covers the window.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let at = vec2<f32>(vec2(index & 1u, index >> 1u)) * 2.0;
    return Corner(vec4(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0), at);
}

fn color_at(corner: Corner) -> vec3<f32> {
    let size = textureDimensions(frame);
    let pixel = min(vec2<u32>(corner.across_and_down * vec2<f32>(size)), size - 1u);
    return textureLoad(frame, pixel, 0).rgb;
}

@fragment
fn to_unorm(corner: Corner) -> @location(0) vec4<f32> {
    return vec4(color_at(corner), 1.0);
}

// An sRGB target encodes what it is given, and the frame is encoded already.
@fragment
fn to_srgb(corner: Corner) -> @location(0) vec4<f32> {
    let color = color_at(corner);
    let curve = pow((color + 0.055) / 1.055, vec3(2.4));
    return vec4(select(curve, color / 12.92, color <= vec3(0.04045)), 1.0);
}
