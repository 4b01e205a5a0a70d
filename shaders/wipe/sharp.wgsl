// The filter `sharp`: each pixel is the mean of the part of the frame that it covers. The frame's pixels
// stay square-edged, and all come out the same size at any scale, so nothing shimmers as it moves.

// The mean over a box of at most one of the frame's pixels, which one filtered read can give.
fn mean_of_box(corner: vec2f, box: vec2f) -> vec3f {
    let first = floor(corner);
    let share_of_next = saturate((corner + box - first - 1.0) / box);
    return smelt_frame((first + 0.5 + share_of_next) / smelt.frame_size);
}

fn shade(place: vec2f) -> vec3f {
    let covered = smelt.frame_size / smelt.size;
    let corner = place * smelt.frame_size - covered / 2.0;
    // There is more than one box only when the frame shrinks.
    let boxes = clamp(ceil(covered - 0.001), vec2f(1.0), vec2f(8.0));
    let box = covered / boxes;
    var sum = vec3f(0.0);
    var read = 0.0;
    // The test comes last, since a software adapter would otherwise run the body once more.
    loop {
        let row = floor((read + 0.5) / boxes.x);
        sum += mean_of_box(corner + vec2f(read - row * boxes.x, row) * box, box);
        read += 1.0;
        continuing { break if read >= boxes.x * boxes.y; }
    }
    return sum / read;
}
