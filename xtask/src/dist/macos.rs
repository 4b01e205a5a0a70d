//! Packages the program for macOS, as an application in a zip.

use std::{env, fs, path::Path, process::Command};

use anyhow::Result;

use super::{VERSION, add_documents, copy, zip};
use crate::{
    cross,
    shell::{Run, cargo, release_binary, root},
};

const APPLICATION: &str = "Smelt.app";

pub(super) fn package() -> Result<()> {
    cargo("build").args(["--release", "--package", "smelt"]).run()?;
    let stage = tempfile::tempdir()?;
    let application = stage.path().join(APPLICATION);
    lay_out(&release_binary(), &application)?;
    // Apple's processors run only signed code. This signature needs no certificate, and vouches for nothing.
    Command::new("codesign").args(["--force", "--sign", "-"]).arg(&application).run()?;
    zip(stage.path(), APPLICATION, &format!("smelt-{VERSION}-{}-macos", env::consts::ARCH)).map(drop)
}

fn lay_out(program: &Path, application: &Path) -> Result<()> {
    let (assets, contents) = (root().join("assets/package"), application.join("Contents"));
    copy(program, &contents.join("MacOS/smelt"))?;
    copy(&assets.join("smelt.icns"), &contents.join("Resources/smelt.icns"))?;
    add_documents(&contents.join("Resources"), "LICENSE", cross::HOST)?;
    let properties = fs::read_to_string(assets.join("Info.plist"))?.replace("$VERSION", VERSION);
    Ok(fs::write(contents.join("Info.plist"), properties)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_application_has_what_its_property_list_names() {
        let stage = tempfile::tempdir().unwrap();
        lay_out(&root().join("Cargo.toml"), stage.path()).unwrap();
        let contents = stage.path().join("Contents");
        let properties = fs::read_to_string(contents.join("Info.plist")).unwrap();
        let value = |key: &str| {
            let after_key = properties.split_once(&format!("<key>{key}</key>")).unwrap().1;
            after_key.split(['<', '>']).nth(2).unwrap()
        };
        assert!(contents.join("MacOS").join(value("CFBundleExecutable")).is_file());
        assert!(
            fs::read(contents.join("Resources").join(value("CFBundleIconFile")))
                .unwrap()
                .starts_with(b"icns")
        );
        assert_eq!(value("CFBundleShortVersionString"), VERSION);
        assert!(
            contents.join("Resources/docs/install.md").is_file()
                && contents.join("Resources/NOTICES").is_file()
        );
    }
}
