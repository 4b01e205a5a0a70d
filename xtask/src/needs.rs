//! What must be on the machine, how to tell that it is, and how to get it.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Result, bail, ensure};

use crate::shell::{Run, find_program};

pub(crate) struct Need {
    what: &'static str,
    /// Windows and macOS come with it, or have no use for it.
    linux_only: bool,
    is_met: fn() -> bool,
    /// Its packages on Debian and Ubuntu.
    apt: &'static str,
    elsewhere: &'static str,
}

const BUILD_LIBRARIES: Need = Need {
    what: "the build libraries for sound and gamepads",
    linux_only: true,
    is_met: || succeeds(Command::new("pkg-config").args(["--exists", "alsa", "libudev"])),
    apt: "pkg-config libasound2-dev libudev-dev",
    elsewhere: "Fedora: pkgconf-pkg-config alsa-lib-devel systemd-devel; Arch: pkgconf alsa-lib systemd-libs",
};

const FREEDOOM: Need = Need {
    what: "Freedoom",
    linux_only: false,
    is_met: || find_wad("freedoom1.wad").is_some() && find_wad("freedoom2.wad").is_some(),
    apt: "freedoom",
    elsewhere: "unpack it from https://freedoom.github.io/download.html, and set DOOMWADDIR to that folder",
};

const WINDOW_LIBRARIES: Need = Need {
    what: "the libraries for an X11 window",
    linux_only: true,
    is_met: || has_libraries(&["libX11-xcb.so.1", "libXcursor.so.1", "libXi.so.6", "libxkbcommon-x11.so.0"]),
    apt: "libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0",
    elsewhere: "Fedora: libX11-xcb libXcursor libXi libxkbcommon-x11; Arch: libx11 libxcursor libxi libxkbcommon-x11",
};

const ANY_VULKAN: Need = Need {
    what: "a Vulkan driver",
    linux_only: true,
    is_met: || has_vulkan_driver(""),
    apt: "libvulkan1 mesa-vulkan-drivers",
    elsewhere: "Fedora: vulkan-loader mesa-vulkan-drivers; Arch: vulkan-icd-loader and your GPU's vulkan-* package",
};

const SOFTWARE_VULKAN: Need = Need {
    what: "Mesa's software Vulkan driver",
    is_met: || has_vulkan_driver("lvp"),
    elsewhere: "Fedora: vulkan-loader mesa-vulkan-drivers; Arch: vulkan-icd-loader vulkan-swrast",
    ..ANY_VULKAN
};

const SOFTWARE_GL: Need = Need {
    what: "Mesa's OpenGL driver",
    linux_only: true,
    is_met: || has_libraries(&["libEGL.so.1", "libEGL_mesa.so.0"]) && has_dri_drivers(),
    apt: "libegl1 libegl-mesa0 libgl1-mesa-dri",
    elsewhere: "Fedora: libglvnd-egl mesa-libEGL mesa-dri-drivers; Arch: libglvnd mesa",
};

const VIRTUAL_DISPLAY: Need = Need {
    what: "Xvfb and xdotool",
    linux_only: true,
    is_met: || ["Xvfb", "xauth", "xdotool"].iter().all(|program| find_program(program).is_some()),
    apt: "xvfb xauth xdotool",
    elsewhere: "Fedora: xorg-x11-server-Xvfb xorg-x11-xauth xdotool; Arch: xorg-server-xvfb xorg-xauth xdotool",
};

const COMPOSITOR: Need = Need {
    what: "Weston",
    linux_only: true,
    is_met: || find_program("weston").is_some(),
    apt: "weston",
    elsewhere: "Fedora and Arch: weston",
};

const SOUND_SERVER: Need = Need {
    what: "PulseAudio's server and tools",
    linux_only: true,
    is_met: || ["pulseaudio", "parec"].iter().all(|program| find_program(program).is_some()),
    apt: "pulseaudio pulseaudio-utils",
    elsewhere: "Fedora: pulseaudio pulseaudio-utils; Arch: pulseaudio libpulse",
};

const FFMPEG: Need = Need {
    what: "ffmpeg",
    linux_only: false,
    is_met: || find_program("ffmpeg").is_some() && find_program("ffprobe").is_some(),
    apt: "ffmpeg",
    elsewhere: "Fedora (RPM Fusion), Arch and Homebrew: ffmpeg; Windows: winget install Gyan.FFmpeg",
};

const CHOCOLATE_DOOM: Need = Need {
    what: "Chocolate Doom, and `ip` for its network namespace",
    linux_only: true,
    is_met: || {
        let has_doom =
            find_program("chocolate-doom").is_some() || Path::new("/usr/games/chocolate-doom").exists();
        has_doom && find_program("ip").is_some()
    },
    apt: "chocolate-doom iproute2",
    elsewhere: "Fedora: chocolate-doom iproute; Arch: iproute2, and chocolate-doom from the AUR",
};

const RIVAL: Need = Need {
    what: "dsda-doom and GNU time",
    linux_only: true,
    is_met: || crate::bench::dsda_doom().is_some() && find_program("time").is_some(),
    apt: "dsda-doom time",
    elsewhere: "Fedora and Arch (AUR): dsda-doom time",
};

const PACKAGING_TOOLS: Need = Need {
    what: "Debian's packaging tools",
    linux_only: true,
    is_met: || ["dpkg-deb", "dpkg-shlibdeps", "strip"].iter().all(|program| find_program(program).is_some()),
    apt: "dpkg-dev binutils",
    elsewhere: "they need Debian or Ubuntu, so use a container of one",
};

const WINDOWS_TOOLS: Need = Need {
    what: "the linker for Windows, zip and unzip",
    linux_only: true,
    is_met: || {
        ["x86_64-w64-mingw32-gcc", "zip", "unzip"].iter().all(|program| find_program(program).is_some())
    },
    apt: "gcc-mingw-w64-x86-64-win32 zip unzip",
    elsewhere: "Fedora: mingw64-gcc zip unzip; Arch: mingw-w64-gcc zip unzip",
};

const DEBOOTSTRAP: Need = Need {
    what: "debootstrap",
    linux_only: true,
    is_met: || find_program("debootstrap").is_some(),
    apt: "debootstrap",
    elsewhere: "Fedora and Arch: debootstrap",
};

const ZIP: Need = Need {
    what: "zip",
    linux_only: false,
    is_met: || find_program("zip").is_some(),
    apt: "zip",
    elsewhere: "Fedora and Arch: zip; Windows: winget install GnuWin32.Zip",
};

const BROWSER: Need = Need {
    what: "Chromium",
    linux_only: false,
    is_met: || find_program("chromium").is_some() || env::var_os("SMELT_CHROMIUM").is_some(),
    apt: "chromium",
    elsewhere: "Fedora and Arch: chromium; or set SMELT_CHROMIUM to the path of Chrome",
};

const NODE: Need = Need {
    what: "Node.js",
    linux_only: false,
    is_met: || find_program("node").is_some() && find_program("npm").is_some(),
    apt: "nodejs npm",
    elsewhere: "Fedora and Arch: nodejs npm; Homebrew: node",
};

pub(crate) const TO_BENCH: &[Need] =
    &[BUILD_LIBRARIES, FREEDOOM, WINDOW_LIBRARIES, SOFTWARE_VULKAN, SOFTWARE_GL, VIRTUAL_DISPLAY, RIVAL];
pub(crate) const TO_BENCH_SOUND: &[Need] = &[SOUND_SERVER];
pub(crate) const TO_BENCH_VIDEO: &[Need] = &[FFMPEG];
pub(crate) const TO_INSTALL_DEBIAN: &[Need] = &[DEBOOTSTRAP];
pub(crate) const TO_OFFER_FREEDOOM: &[Need] = &[FREEDOOM, ZIP];
pub(crate) const TO_PACKAGE_FOR_WINDOWS: &[Need] = &[WINDOWS_TOOLS];
pub(crate) const TO_PACKAGE: &[Need] = &[BUILD_LIBRARIES, PACKAGING_TOOLS];
pub(crate) const TO_PLAY: &[Need] = &[BUILD_LIBRARIES, FREEDOOM, WINDOW_LIBRARIES, ANY_VULKAN];
pub(crate) const TO_TEST_THE_PAGE: &[Need] =
    &[BUILD_LIBRARIES, WINDOW_LIBRARIES, SOFTWARE_VULKAN, VIRTUAL_DISPLAY, BROWSER, NODE];
pub(crate) const TO_TEST: &[Need] = &[
    BUILD_LIBRARIES,
    FREEDOOM,
    WINDOW_LIBRARIES,
    SOFTWARE_VULKAN,
    SOFTWARE_GL,
    VIRTUAL_DISPLAY,
    COMPOSITOR,
    FFMPEG,
    CHOCOLATE_DOOM,
];

/// Says what is missing. Installs it where there is apt, and elsewhere fails with what to install.
pub(crate) fn provide(needs: &[Need]) -> Result<()> {
    let applies = |need: &&Need| cfg!(target_os = "linux") || !need.linux_only;
    let missing: Vec<_> = needs.iter().filter(applies).filter(|need| !(need.is_met)()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    if find_program("apt-get").is_none() {
        let advice: Vec<_> =
            missing.iter().map(|need| format!("  {} ({})", need.what, need.elsewhere)).collect();
        bail!("install these, and run the command again:\n{}", advice.join("\n"));
    }

    for need in &missing {
        eprintln!("Missing {}: installing {}", need.what, need.apt);
    }
    let packages: Vec<_> = missing.iter().flat_map(|need| need.apt.split(' ')).collect();
    let by_hand = format!("as root, run: apt-get install {}", packages.join(" "));
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0");
    ensure!(is_root || find_program("sudo").is_some(), "there is no sudo; {by_hand}");
    let apt = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet", "--yes"]);
        command
    };
    // One broken source fails an update, though the others may hold all that is needed.
    if let Err(error) = apt().arg("update").run() {
        eprintln!("Could not update the package lists: {error}");
    }
    // PulseAudio's server, for one, would take the place of a desktop's PipeWire.
    let installed = apt().args(["install", "--no-install-recommends", "--no-remove"]).args(&packages).run();
    ensure!(installed.is_ok(), "the installation failed; {by_hand}");
    Ok(())
}

/// Containers and some systems forbid them, and no package changes that.
pub(crate) fn has_namespaces() -> bool {
    succeeds(Command::new("unshare").args(["--map-root-user", "--net", "true"]))
}

fn succeeds(command: &mut Command) -> bool {
    command.stderr(Stdio::null()).status().is_ok_and(|status| status.success())
}

pub(crate) fn find_wad(name: &str) -> Option<PathBuf> {
    let chosen = ["DOOMWADDIR", "DOOMWADPATH"].into_iter().filter_map(env::var_os);
    let mut folders: Vec<PathBuf> =
        chosen.flat_map(|list| env::split_paths(&list).collect::<Vec<_>>()).collect();
    folders.extend(
        ["/usr/share/games/doom", "/usr/local/share/games/doom", "/usr/share/doom"].map(PathBuf::from),
    );
    folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file())
}

fn has_libraries(names: &[&str]) -> bool {
    let listing = ["/sbin/ldconfig", "ldconfig"]
        .iter()
        .find_map(|program| Command::new(program).arg("-p").output().ok());
    listing.is_some_and(|listing| {
        names.iter().all(|name| String::from_utf8_lossy(&listing.stdout).contains(name))
    })
}

fn has_vulkan_driver(prefix: &str) -> bool {
    let mut manifests =
        ["/usr/share/vulkan/icd.d", "/etc/vulkan/icd.d"].iter().flat_map(fs::read_dir).flatten().flatten();
    has_libraries(&["libvulkan.so.1"])
        && manifests.any(|entry| entry.file_name().to_string_lossy().starts_with(prefix))
}

fn has_dri_drivers() -> bool {
    let multiarch = format!("/usr/lib/{}-linux-gnu", env::consts::ARCH);
    [multiarch.as_str(), "/usr/lib64", "/usr/lib"]
        .iter()
        .any(|folder| Path::new(folder).join("dri/swrast_dri.so").exists())
}
