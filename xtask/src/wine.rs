//! Tries the Windows package under Wine.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::{
    cross, dist, needs,
    shell::{Run, cargo, find_program, target_folder},
};

/// Earlier versions lack a library that Rust's own needs.
const OLDEST_WINE: u32 = 9;
const PACKAGES: &str = "wine,wine64,mesa-vulkan-drivers,libvulkan1,libgl1,libegl1,libgl1-mesa-dri,libxcursor1,libxi6,\
                        libxrandr2,libxfixes3,libxrender1,libxcomposite1,libxinerama1,libxxf86vm1";

/// Runs Wine in the Debian that lies beside it. The mounts are in a namespace of its own, and end with it.
const LAUNCHER: &str = r#"#!/bin/sh
exec unshare --mount sh -ec '
    for folder in /dev /proc /tmp "$PWD" "$1"; do
        mkdir -p "$0$folder" && mount --rbind "$folder" "$0$folder"
    done
    shift
    exec chroot "$0" env --chdir "$PWD" wine "$@"
' "$(dirname "$0")/debian" "CHECKOUT" "$@"
"#;

pub(crate) fn run() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this runs on Linux only");
    needs::provide(needs::TO_TEST)?;
    let (wine, package, prefix) = (wine()?, dist::windows::package()?, tempfile::tempdir()?);
    let with_wine = |command: &mut Command| {
        // The overrides keep Wine from offering to install Mono and Gecko.
        command
            .env("WINEPREFIX", prefix.path())
            .env("WINEDEBUG", "-all")
            .env("WINEDLLOVERRIDES", "mscoree,mshtml=")
            .run()
    };
    with_wine(
        cargo("test")
            .args(["--workspace", "--lib", "--features", "smelt-tests/wine", "wine::"])
            .env("SMELT_WINE", &wine)
            .env("SMELT_WINDOWS_ZIP", package),
    )?;
    // These two crates are the ones that meet the file system.
    with_wine(
        cross::cargo("test", cross::WINDOWS)?
            .args([
                "--package",
                "smelt-launch",
                "--package",
                "smelt-settings",
                "--lib",
                "--tests",
                "--no-fail-fast",
            ])
            .env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", &wine),
    )
}

/// The system's Wine if it is new enough, or else Debian 13's, which takes root to install in the target folder.
fn wine() -> Result<PathBuf> {
    let major = |wine: &PathBuf| {
        let version = Command::new(wine).arg("--version").printed().ok()?;
        version.strip_prefix("wine-")?.split('.').next()?.parse::<u32>().ok()
    };
    if let Some(wine) = find_program("wine").filter(|wine| major(wine) >= Some(OLDEST_WINE)) {
        return Ok(wine);
    }
    let folder = target_folder().join("wine");
    if !folder.join("debian/usr/bin/wine").exists() {
        install_debian(&folder.join("debian"))
            .with_context(|| format!("install Wine {OLDEST_WINE} or later, or run this as root"))?;
    }
    let launcher = folder.join("wine");
    fs::write(&launcher, LAUNCHER.replace("CHECKOUT", &crate::shell::root().display().to_string()))?;
    Command::new("chmod").arg("+x").arg(&launcher).run()?;
    Ok(launcher)
}

fn install_debian(folder: &Path) -> Result<()> {
    needs::provide(needs::TO_INSTALL_DEBIAN)?;
    fs::create_dir_all(folder)?;
    Command::new("debootstrap")
        .args(["--variant=minbase", &format!("--include={PACKAGES}"), "trixie"])
        .arg(folder)
        .run()
}
