//! Sets up, plays, tests, measures and packages Smelt.

fn main() {}
