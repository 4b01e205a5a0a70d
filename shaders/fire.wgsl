// Draws one step of a fire sky into the atlas, over its texture's own texels.
//
// At each step of the PlayStation's fire, every texel throws its heat to one of four places in the row above, and may lose
// a degree on the way. With a hash for the random numbers, a texel can trace its own heat back to the bottom row. So
// the fire keeps no state: it is alight from the first tic, and is the same after a rewind, a load or a seek.

struct Fire {
    // The texture's first texel in the atlas, which is the first of a word.
    address: u32,
    width: u32,
    height: u32,
    step: u32,
    hottest: u32,
    // Palette indices from cold to hot, four to a word.
    palette: array<vec4<u32>, 16>,
}

@group(0) @binding(0) var<uniform> fire: Fire;

const TABLE_WIDTH = 4096u;
// Marks palette index 0, through which a sky's foreground shows its background.
const CLEAR = 0x200u;
// So many throws in 32 lose a degree, which makes the flames as tall as Woof's.
const COOLING = 12u;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

// A number from 0 to 31.
fn chance(column: u32, row: u32, step: u32) -> u32 {
    let mixed = (column * 0x9e3779b9u) ^ (row * 0x85ebca6bu) ^ (step * 0xc2b2ae35u);
    return ((mixed ^ (mixed >> 15u)) * 0x2c1b3c6du) >> 27u;
}

fn texel(place: u32) -> u32 {
    var column = place / fire.height;
    var row = place % fire.height;
    var heat = fire.hottest;
    // Hardly any trail is this long, and a shader must end.
    for (var age = 0u; age < 4u * fire.height && row + 1u < fire.height && heat > 0u; age++) {
        // Of several throws that land here, the one from furthest right counts. With none, the texel keeps its heat.
        for (var reach = 3u; reach < 4u; reach--) {
            let thrower = (column + fire.width + reach - 1u) % fire.width;
            let luck = chance(thrower, row, fire.step - age);
            if luck % 4u == reach {
                column = thrower;
                row++;
                heat -= u32(luck < COOLING);
                break;
            }
        }
    }
    let index = (fire.palette[heat / 16u][heat / 4u % 4u] >> (heat % 4u * 8u)) & 0xffu;
    return index | select(0u, CLEAR, index == 0u);
}

@fragment
fn burn(@builtin(position) position: vec4<f32>) -> @location(0) u32 {
    let place = 2u * (u32(position.y) * TABLE_WIDTH + u32(position.x)) - fire.address;
    if place >= fire.width * fire.height {
        discard;
    }
    return texel(place) | (texel(place + 1u) << 16u);
}
