// The burn: the old picture is a sheet of paper, lit along its bottom edge.
//
// Nothing is simulated. The burning edge is a level that rises, made ragged by noise that stands still,
// and the flames are noise that rises faster. `kindle` works both out in the draft, and they are
// coloured at the target's size. Lengths are in heights of the picture.

// How far the edge strays from its level, and how tall the flames are. `Recipe::burn` allows for both.
const RAGGED = 0.1;
const FLAME_HEIGHT = 0.34;
// The draft holds the distance to the edge, out to this far on either side.
const REACH = 0.1;

// Smooth noise from -1 to 1.
fn noise_at(x: f32, y: f32, seed: f32) -> f32 {
    let cell = vec2i(floor(vec2f(x, y)));
    let within = smoothstep(vec2f(0.0), vec2f(1.0), fract(vec2f(x, y)));
    let top = mix(smelt_hash(cell, seed), smelt_hash(cell + vec2i(1, 0), seed), within.x);
    let bottom = mix(smelt_hash(cell + vec2i(0, 1), seed), smelt_hash(cell + vec2i(1, 1), seed), within.x);
    return 2.0 * mix(top, bottom, within.y) - 1.0;
}

// The noise at four points. A loop would index the vectors, which is slow on a software adapter.
fn noise(x: vec4f, y: vec4f, seed: f32) -> vec4f {
    return vec4f(
        noise_at(x[0], y[0], seed),
        noise_at(x[1], y[1], seed),
        noise_at(x[2], y[2], seed),
        noise_at(x[3], y[3], seed),
    );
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

// What the draft says of one pixel.
struct Fire {
    // The distance up from the edge.
    above: f32,
    heat: f32,
    shimmer: f32,
    // Of the scorching and the embers.
    strength: f32,
}

fn fire_at(in: SmeltFragment) -> Fire {
    let kindled = smelt_sample(draft, in.place);
    let strength = ramp(0.0, 0.06, in.progress) * ramp(1.0, 0.94, in.progress);
    return Fire((kindled.r - 0.5) * (2.0 * REACH), kindled.g, kindled.b - 128.0 / 255.0, strength);
}

// The paper browns, then blackens, as the edge comes near.
fn scorched_paper(place: vec2f, fire: Fire) -> vec3f {
    let old = smelt_read(smelt_old_picture, smelt_nearest, place + vec2f(0.008 * fire.shimmer, 0.0));
    return old * saturate(1.0 - fire.strength * ramp(REACH, 0.02, fire.above) * vec3f(0.9, 1.15, 1.4));
}

// Red comes first with heat, then green and blue: from red through orange to pale yellow.
fn aflame(color: vec3f, heat: f32) -> vec4f {
    let light = vec3f(ramp(0.0, 0.38, heat), 0.92 * ramp(0.14, 0.86, heat), 0.7 * ramp(0.6, 1.0, heat));
    return smelt_write(color * (1.0 - 0.9 * light.r) + light);
}

// Above the highest place that the edge reaches, none of the new picture shows.
@fragment
fn burn_flames(in: SmeltFragment) -> @location(0) vec4f {
    let fire = fire_at(in);
    return aflame(scorched_paper(in.place, fire), fire.heat);
}

@fragment
fn burn_edge(in: SmeltFragment) -> @location(0) vec4f {
    let fire = fire_at(in);
    let firelight = ramp(-REACH, 0.0, fire.above);
    let behind = smelt_read(smelt_new_picture, smelt_nearest, in.place)
        + firelight * firelight * fire.strength * vec3f(0.4, 0.12, 0.0);
    let ember = saturate(1.0 - abs(fire.above) * 110.0) * fire.strength;
    let color = mix(behind, scorched_paper(in.place, fire), ramp(-0.002, 0.002, fire.above));
    return aflame(color, max(fire.heat, ember));
}
