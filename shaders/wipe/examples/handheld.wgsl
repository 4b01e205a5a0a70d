// A filter: the four greens of an early handheld's screen.

const rows: f32 = 200.0;
const dark: vec3f = vec3f(0.05, 0.16, 0.08);
const light: vec3f = vec3f(0.72, 0.82, 0.35);

fn shade(place: vec2f) -> vec3f {
    // Read the frame once for each square dot, at the dot's middle.
    let grid = vec2f(rows * smelt.size.x / smelt.size.y, rows);
    let cell = floor(place * grid);
    let color = smelt_frame((cell + 0.5) / grid);
    let brightness = max(color.r, max(color.g, color.b));

    // A pattern of four thresholds stands in for the greys between the four shades.
    let threshold = fract(dot(cell, vec2f(0.5, 0.0)) + 0.75 * (cell.y % 2.0)) + 0.125;
    return mix(dark, light, min(floor(4.0 * brightness + threshold), 3.0) / 3.0);
}
