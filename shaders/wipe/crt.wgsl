// The filter `crt`: a curved tube with scanlines, an aperture grille and some glow.
//
// The scanlines and the grille move light about and take none away, so the picture is not dimmed. Each is
// a pure cosine, which has no overtones to beat against the screen's pixels as moire.

const CURVE = vec2f(0.022, 0.032);
const CORNER_RADIUS = 0.03;
const SCANLINE_DEPTH = 0.85;
const GRILLE_DEPTH = 0.3;
const GLOW = 0.16;
const GLOW_READS = 6.0;
const TURN = 6.2831853;

// Near enough to a tube's own response.
fn light_at(place: vec2f) -> vec3f {
    let color = smelt_frame(place);
    return color * color;
}

// Reads between two of the frame's pixels, with the change from one to the next narrowed by `sharpness`.
fn beam_at(place: vec2f, sharpness: vec2f) -> vec3f {
    let pixel = place * smelt.frame_size - 0.5;
    let between = saturate((fract(pixel) - 0.5) * sharpness + 0.5);
    return light_at((floor(pixel) + between + 0.5) / smelt.frame_size);
}

// Light that the glass scatters, from a spiral of places within `radius`.
fn halo_at(place: vec2f, radius: vec2f) -> vec3f {
    var sum = vec3f(0.0);
    for (var read = 0.5; read < GLOW_READS; read += 1.0) {
        let angle = read * 2.39996;
        sum += light_at(place + radius * sqrt(read / GLOW_READS) * vec2f(cos(angle), sin(angle)));
    }
    return sum / GLOW_READS;
}

// Varies light along a wave, by less where it would pass white. So bright lines are wide, as on a tube.
fn rippled(light: vec3f, wave: vec3f, depth: f32) -> vec3f {
    return light + wave * min(light * depth, max(1.0 - light, vec3f(0.0)));
}

fn shade(screen: vec2f) -> vec3f {
    let flat = 2.0 * screen - 1.0;
    let curved = flat * (1.0 + CURVE * flat.yx * flat.yx);
    let place = 0.5 + 0.5 * curved;

    // A line for each of the frame's rows, if the screen is fine enough to draw them. Otherwise a line for
    // each few rows, about 270 in all.
    let scale = smelt.size / smelt.frame_size;
    let rows_to_a_line = max(ceil(2.99 / scale.y), round(smelt.frame_size.y / 270.0));
    let lines = smelt.frame_size.y / select(rows_to_a_line, 1.0, scale.y >= 2.5);

    let sharpness = clamp(scale * vec2f(0.4, 0.6), vec2f(1.0), vec2f(1.7, 3.0));
    var light = 0.94 * beam_at(place, sharpness);
    let scanline = -cos(TURN * place.y * lines);
    light = rippled(light, vec3f(scanline), SCANLINE_DEPTH * clamp(smelt.size.y / lines / 5.0, 0.5, 1.0));

    // The grille keeps to the screen's own pixels, three to a set of stripes at 1080p.
    let stripe_width = max(round(smelt.size.y / 1080.0), 1.0);
    let stripe = floor(screen.x * smelt.size.x / stripe_width);
    light = rippled(light, cos(TURN / 3.0 * (stripe % 3.0 - vec3f(0.0, 1.0, 2.0))), GRILLE_DEPTH);

    let shape = vec2f(smelt.size.x / smelt.size.y, 1.0);
    light += GLOW * halo_at(place, 0.011 / shape) * (1.0 - 0.5 * light);
    light *= 1.0 - 0.1 * dot(flat * flat, flat * flat);

    // The picture ends at a rounded frame, with a soft edge.
    let past_corner = max((abs(curved) - 1.0) * shape / 2.0 + CORNER_RADIUS, vec2f(0.0));
    let inside = saturate((CORNER_RADIUS - length(past_corner)) * smelt.size.y / 2.0 + 0.75);
    return sqrt(max(light, vec3f(0.0))) * inside;
}
