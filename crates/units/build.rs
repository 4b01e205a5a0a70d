//! Computes the trigonometry tables, with the rounding errors of the program that made the original's.

use std::{env, fs, io, path::PathBuf};

/// Wrong in its last digit, as it was in 1993. With the right value a few entries differ, and demos desync.
const PI: f64 = 3.141_592_657;
const STEPS_PER_TURN: i32 = 8192;

/// The angle at the middle of a step, which the original held in single precision.
fn radians(step: i32) -> f64 {
    f64::from(((f64::from(step) + 0.5) * PI * 2.0 / f64::from(STEPS_PER_TURN)) as f32)
}

fn main() -> io::Result<()> {
    let fixed = |value: f64| (value * 65536.0) as i32;
    // Only the tangents were rounded to single precision on the way.
    let single = |value: f64| f64::from(value as f32);
    let sine: Vec<_> = (0..STEPS_PER_TURN * 5 / 4).map(|step| fixed(radians(step).sin())).collect();
    let tangent: Vec<_> =
        (-STEPS_PER_TURN / 4..STEPS_PER_TURN / 4).map(|step| fixed(single(radians(step).tan()))).collect();
    let arctangent: Vec<_> = (0..=2048)
        .map(|slope| ((f64::from(slope) / 2048.0).atan() / (PI * 2.0)) as f32)
        .map(|turns| (u32::MAX as f32 * turns) as u32)
        .collect();

    let source = format!(
        "static SINE: [i32; {}] = {sine:?};\n\
         static TANGENT: [i32; {}] = {tangent:?};\n\
         static ARCTANGENT: [u32; {}] = {arctangent:?};\n",
        sine.len(),
        tangent.len(),
        arctangent.len(),
    );
    println!("cargo::rerun-if-changed=build.rs");
    fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("tables.rs"), source)
}
