//! Finds the shaders, which the workspace keeps in `shaders/wipe`.
//!
//! `cargo package` takes only files under the crate, so `shaders` here is a symbolic link to them, and in
//! the package it is a folder. Git for Windows checks a link out as a text file, so there the build goes
//! to the workspace's folder itself.

fn main() {
    let folder = if std::path::Path::new("shaders").is_dir() { "shaders" } else { "../../shaders/wipe" };
    println!("cargo::rustc-env=SMELT_WIPE_SHADERS={folder}");
    println!("cargo::rerun-if-changed=build.rs");
}
