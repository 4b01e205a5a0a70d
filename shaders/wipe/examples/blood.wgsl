// The melt, with each column trailing blood as it falls.
// smelt_steps = 42

fn wipe(place: vec2f) -> vec3f {
    // How far this column of Doom's melt has fallen: from 0, not at all, to 1, off the screen.
    let fall = smelt_fall(place.x);
    if place.y >= fall {
        return smelt_old(place - vec2f(0.0, fall));
    }
    // Above the column lies the new picture, under a trail that has dried up by the end.
    let trail = 1.6 * fall * (1.0 - fall);
    let wet = saturate(1.0 - (fall - place.y) / max(trail, 0.001));
    return mix(smelt_new(place), vec3f(0.6 * wet, 0.0, 0.0), sqrt(wet));
}
