//! Building and checking for other systems.

use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result};

use crate::shell::{self, Run, find_program, target_folder};

/// Cargo's name for whichever target it runs on.
pub(crate) const HOST: &str = "host-tuple";
/// Microsoft's linker is on Windows alone.
pub(crate) const WINDOWS: &str =
    if cfg!(target_env = "msvc") { "x86_64-pc-windows-msvc" } else { "x86_64-pc-windows-gnu" };
pub(crate) const WEB: &str = "wasm32-unknown-unknown";
const MACOS: &str = "aarch64-apple-darwin";

/// Type-checks and lints the program for Windows, macOS and the web.
pub(crate) fn check() -> Result<()> {
    [(WINDOWS, "smelt"), (MACOS, "smelt"), (WEB, "smelt-web")].iter().try_for_each(|(target, package)| {
        cargo("clippy", target)?.args(["--package", package, "--", "--deny", "warnings"]).run()
    })
}

pub(crate) fn release_folder(target: &str) -> PathBuf {
    folder().join(target).join("release")
}

/// It is apart from the usual one, where building the standard library would make every build script run again.
fn folder() -> PathBuf {
    target_folder().join("cross")
}

/// A cargo command for a target, in the release profile. It first gets that target's standard library.
pub(crate) fn cargo(subcommand: &str, target: &str) -> Result<Command> {
    let mut command = shell::cargo(subcommand);
    command.args(["--release", "--target", target, "--target-dir"]).arg(folder());
    let libraries = Command::new("rustc").args(["--print", "target-libdir", "--target", target]).printed()?;
    let add = || Command::new("rustup").args(["target", "add", target]).stderr(Stdio::null()).run();
    if !Path::new(&libraries).is_dir() && add().is_err() {
        let source =
            standard_library_source().with_context(|| format!("`rustup target add {target}` failed"))?;
        command.arg(if target == WEB {
            "-Zbuild-std=std,panic_abort"
        } else {
            "-Zbuild-std=std,panic_unwind"
        });
        command.env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", source);
    }
    Ok(command)
}

/// For a machine where rustup cannot fetch a target: conda-forge has the source of this very version.
fn standard_library_source() -> Result<PathBuf> {
    let version = Command::new("rustc").arg("--version").printed()?;
    let version = version.split(' ').nth(1).context("rustc gave no version")?;
    let prefix = folder().join(format!("rust-src-{version}"));
    let source = prefix.join("lib/rustlib/src/rust/library");
    if !source.is_dir() {
        Command::new(
            find_program("micromamba").context("there is no micromamba to get the library's source with")?,
        )
        .args(["create", "--yes", "--quiet", "--no-deps", "--channel", "conda-forge", "--prefix"])
        .arg(prefix)
        .arg(format!("rust-src={version}"))
        .run()?;
    }
    Ok(source)
}
