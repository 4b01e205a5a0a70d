//! A Doom source port that draws the original picture on the GPU.

fn main() {}
