//! Packages the program for Windows, as a zip.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use editpe::{
    Image, VersionInfo, VersionStringTable,
    constants::*,
    types::{VersionU16, VersionU32},
};

use super::{VERSION, add_documents, zip};
use crate::{
    cross, needs,
    shell::{Run, root},
};

/// Returns the zip's path.
pub(crate) fn package() -> Result<PathBuf> {
    needs::provide(needs::TO_PACKAGE_FOR_WINDOWS)?;
    let strip = ["--config", "profile.release.package.smelt.strip=true"];
    cross::cargo("build", cross::WINDOWS)?.args(["--package", "smelt"]).args(strip).run()?;

    let (stage, name) = (tempfile::tempdir()?, format!("smelt-{VERSION}-x86_64-windows"));
    let folder = stage.path().join(&name);
    add_documents(&folder, "LICENSE", cross::WINDOWS)?;
    write_programs(&cross::release_folder(cross::WINDOWS).join("smelt.exe"), &folder)?;
    zip(stage.path(), &name, &name)
}

/// A Windows program either always has a console or never, so there are two. An icon starts `smelt.exe`, which has
/// none. Typing `smelt` starts `smelt.com`, since that ending comes first.
fn write_programs(built: &Path, folder: &Path) -> Result<()> {
    let mut image = Image::parse_file(built).with_context(|| built.display().to_string())?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(fs::read(root().join("assets/package/smelt.ico"))?)?;
    resources.set_version_info(&version_info()?)?;
    image.set_resource_directory(resources)?;
    image.write_file(folder.join("smelt.com"))?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.write_file(folder.join("smelt.exe"))?)
}

fn version_info() -> Result<VersionInfo> {
    let [major, minor, patch] =
        [env!("CARGO_PKG_VERSION_MAJOR"), env!("CARGO_PKG_VERSION_MINOR"), env!("CARGO_PKG_VERSION_PATCH")]
            .map(str::parse::<u32>);
    let mut info = VersionInfo::default();
    info.info.file_version = VersionU32 { major: major? << 16 | minor?, minor: patch? << 16 };
    info.info.product_version = info.info.file_version;
    let strings = [
        (VS_PRODUCT_NAME, "Smelt"),
        (VS_FILE_DESCRIPTION, "Smelt"),
        (VS_PRODUCT_VERSION, VERSION),
        (VS_FILE_VERSION, VERSION),
        (VS_ORIGINAL_FILENAME, "smelt.exe"),
        (VS_LEGAL_COPYRIGHT, "GNU General Public License, version 3 or later"),
    ];
    info.strings.push(VersionStringTable {
        key: format!("{LANGUAGE_ID_EN_US:04X}{CODE_PAGE_ID_EN_US:04X}"),
        strings: strings.into_iter().map(|(key, value)| (key.to_owned(), value.to_owned())).collect(),
    });
    info.vars.push(VersionU16 { major: LANGUAGE_ID_EN_US, minor: CODE_PAGE_ID_EN_US });
    Ok(info)
}
