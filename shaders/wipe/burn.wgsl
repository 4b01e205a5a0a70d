// The burn: the old picture is a sheet of paper, lit along its bottom edge.
//
// Nothing is simulated. The burning edge is a level that rises, made ragged by noise that stands still,
// and the flames are noise that rises faster. `kindle` works both out in the draft, and `burn` colours
// them at the target's size. Lengths are in heights of the picture.

// How far the edge strays from its level, and how tall the flames are. `Recipe::burn` allows for both.
const RAGGED = 0.1;
const FLAME_HEIGHT = 0.34;
// The draft holds the distance to the edge, out to this far on either side.
const REACH = 0.1;

// Smooth noise from -1 to 1, at four points at once.
fn noise(x: vec4f, y: vec4f, seed: f32) -> vec4f {
    let across = smoothstep(vec4f(0.0), vec4f(1.0), fract(x));
    let down = smoothstep(vec4f(0.0), vec4f(1.0), fract(y));
    var result: vec4f;
    for (var point = 0; point < 4; point++) {
        let cell = vec2i(floor(vec2f(x[point], y[point])));
        let top = mix(smelt_hash(cell, seed), smelt_hash(cell + vec2i(1, 0), seed), across[point]);
        let bottom = mix(smelt_hash(cell + vec2i(0, 1), seed), smelt_hash(cell + vec2i(1, 1), seed), across[point]);
        result[point] = mix(top, bottom, down[point]);
    }
    return 2.0 * result - 1.0;
}

// Sparks ride up on the draught, at most one in each cell of a grid.
fn sparks(at: vec2f, time: f32, seed: f32) -> f32 {
    let grid = vec2f(at.x * 26.0, (at.y - 2.3 * time) * 12.0);
    let luck = smelt_hash(vec2i(floor(grid)), seed);
    let middle = 0.25 + 0.5 * fract(luck * vec2f(61.0, 997.0));
    return step(0.7, luck) * saturate(1.0 - length((fract(grid) - middle) * vec2f(6.5, 6.0)));
}

// Gives the distance to the edge in red, the flames' heat in green, and the air's shimmer in blue.
@fragment
fn kindle(in: SmeltFragment) -> @location(0) vec4f {
    let at = vec2f((in.place.x - 0.5) * in.aspect, 1.0 - in.place.y);
    let time = in.progress;
    let level = mix(-RAGGED, 1.0 + RAGGED + REACH / 2.0, time);
    // The fire catches and dies down, so that neither end of the wipe jumps.
    let strength = ramp(0.0, 0.14, time) * ramp(1.0, 0.9, time);

    let grain = vec4f(2.3, 5.9, 14.0, 37.0);
    let paper = noise(at.x * grain + 0.3 * at.y * grain.yxwz, at.y * grain + 100.0, in.seed);
    let above = at.y - level + RAGGED * tanh(dot(paper, vec4f(0.95, 0.55, 0.26, 0.13)));

    // Small eddies rise faster than large ones, and the tips of the flames sway more than their roots.
    let sway = at.x + 0.22 * max(above, 0.0) * sin(9.0 * at.y - 19.0 * time + 5.0 * paper.y + 4.0 * at.x);
    let rising = (at.y - time * vec4f(2.3, 2.6, 2.9, 3.2)) * vec4f(2.4, 5.0, 10.0, 19.0);
    let eddies = noise(sway * vec4f(8.0, 17.0, 36.0, 70.0), rising, in.seed);
    let gust = dot(eddies, vec4f(0.46, 0.3, 0.16, 0.08));

    let height = max(above, 0.0) / FLAME_HEIGHT;
    let flame = (0.78 - 1.35 * height + gust * mix(0.45, 1.1, saturate(3.0 * height))) * ramp(1.0, 0.8, height);
    let spark = 1.5 * sparks(vec2f(sway, at.y), time, in.seed) * ramp(1.0, 0.6, height);
    let heat = max(flame, spark) * ramp(-0.012, 0.035, above) * strength;

    let shimmer = eddies.y * ramp(0.0, 0.2, height) * ramp(1.0, 0.5, height) * strength;
    return vec4f(0.5 + above / (2.0 * REACH), heat, 0.5 + 0.5 * shimmer, 1.0);
}

@fragment
fn burn(in: SmeltFragment) -> @location(0) vec4f {
    let fire = smelt_sample(draft, in.place);
    let above = (fire.r - 0.5) * (2.0 * REACH);
    let heat = fire.g;
    let strength = ramp(0.0, 0.06, in.progress) * ramp(1.0, 0.94, in.progress);

    // The paper browns, then blackens, as the edge comes near.
    let old = smelt_read(smelt_old_picture, smelt_nearest, in.place + vec2f(0.008 * (fire.b - 128.0 / 255.0), 0.0));
    let paper = old * saturate(1.0 - strength * ramp(REACH, 0.02, above) * vec3f(0.9, 1.15, 1.4));
    let firelight = ramp(-REACH, 0.0, above);
    let behind = smelt_read(smelt_new_picture, smelt_nearest, in.place)
        + firelight * firelight * strength * vec3f(0.4, 0.12, 0.0);
    let ember = saturate(1.0 - abs(above) * 110.0) * strength;

    // Red comes first with heat, then green and blue: from red through orange to pale yellow.
    let glow = max(heat, ember);
    let light = vec3f(ramp(0.0, 0.38, glow), 0.92 * ramp(0.14, 0.86, glow), 0.7 * ramp(0.6, 1.0, glow));
    let color = mix(behind, paper, ramp(-0.002, 0.002, above));
    return smelt_write(color * (1.0 - 0.9 * light.r) + light);
}
