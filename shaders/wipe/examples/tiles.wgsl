// The screen is a wall of tiles, which turn over in a ragged wave. The new picture is on their backs.

const rows: f32 = 6.0;

fn wipe(place: vec2f) -> vec3f {
    let grid = vec2f(round(rows * smelt.aspect), rows);
    let tile = floor(place * grid);

    // smelt_random gives each tile a number of its own, which differs from one wipe to the next.
    let start = 0.4 * tile.x / grid.x + 0.2 * smelt_random(tile);
    let angle = radians(180.0) * smoothstep(0.0, 0.4, smelt.progress - start);

    // Find the point of the tile that shows here. Its far side looks smaller than its near side.
    let seen = fract(place * grid) - 0.5;
    let across = seen.x / (cos(angle) - 0.5 * seen.x * sin(angle));
    let point = vec2f(across * sign(cos(angle)), seen.y * (1.0 + 0.5 * across * sin(angle)));
    if any(abs(point) > vec2f(0.5)) {
        return vec3f(0.0);
    }
    let source = (tile + 0.5 + point) / grid;
    return select(smelt_old(source), smelt_new(source), cos(angle) < 0.0) * (1.0 - 0.6 * sin(angle));
}
