// Draws one step of a fire sky into the atlas, over its texture's own texels.
//
// In the PlayStation's fire, each texel takes the heat that one near it in the row below had a step ago, and may lose a
// degree. With a hash for the random numbers, a texel can follow that trail down to the bottom row by itself. So the
// fire keeps no state: it is alight from the first tic, and is the same after a rewind, a load or a seek.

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

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

// A number from 0 to 3.
fn chance(column: u32, row: u32, step: u32) -> u32 {
    let mixed = (column * 0x9e3779b9u) ^ (row * 0x85ebca6bu) ^ (step * 0xc2b2ae35u);
    return ((mixed ^ (mixed >> 15u)) * 0x2c1b3c6du) >> 30u;
}

fn texel(place: u32) -> u32 {
    var column = place / fire.height;
    var step = fire.step;
    var heat = fire.hottest;
    for (var row = place % fire.height + 1u; row < fire.height && heat > 0u; row++) {
        let gust = chance(column, row, step);
        column = (column + fire.width + gust - 1u) % fire.width;
        heat -= gust & 1u;
        step--;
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
