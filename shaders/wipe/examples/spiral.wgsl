// Spiral arms, with glowing rims, open out from the middle.
// smelt_steps = 45

// A constant that states its type is a parameter, which the settings can change.
const arms: f32 = 3.0;
const twist: f32 = 2.0;
const rim_color: vec3f = vec3f(1.0, 0.45, 0.1);

fn wipe(place: vec2f) -> vec3f {
    // Measure from the middle, so that circles are round and the corners are 1 away.
    let shape = vec2f(smelt.aspect, 1.0);
    let at = (2.0 * place - 1.0) * shape / length(shape);
    let turns = atan2(at.y, at.x) / radians(360.0);

    // Give each place the moment, from 0 to 1, at which it changes. Most wipes are a variation on this.
    let across_arm = abs(2.0 * fract(arms * turns + twist * length(at) - smelt.progress) - 1.0);
    let moment = mix(length(at), across_arm, 0.5 * saturate(4.0 * length(at)));

    // Time runs a little past both ends, so that no rim shows at the start or the finish.
    let since = mix(-0.05, 1.05, smelt.progress) - moment;
    let color = mix(smelt_old(place), smelt_new(place), smoothstep(-0.004, 0.004, since));
    return color + rim_color * 1.5 * pow(saturate(1.0 - abs(since) / 0.05), 3.0);
}
