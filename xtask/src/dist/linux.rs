//! Packages the program for Linux, as a tarball and a Debian package.

use std::{
    env, fs,
    path::Path,
    process::{Command, Stdio},
};

use anyhow::Result;

use super::{VERSION, add_documents, copy, out_folder};
use crate::{
    cross, needs,
    shell::{Run, cargo, release_binary, root},
};

/// Files of the checkout, and where they go under the prefix.
const COPIED: [(&str, &str); 2] = [
    ("assets/package/smelt.desktop", "share/applications/smelt.desktop"),
    ("assets/package/smelt.svg", "share/icons/hicolor/scalable/apps/smelt.svg"),
];

/// Commands of the program, and where what they print goes.
const PRINTED: [(&str, &str); 4] = [
    ("manual", "share/man/man6/smelt.6"),
    ("completions bash", "share/bash-completion/completions/smelt"),
    ("completions zsh", "share/zsh/vendor-completions/_smelt"),
    ("completions fish", "share/fish/vendor_completions.d/smelt.fish"),
];

pub(super) fn package() -> Result<()> {
    needs::provide(needs::TO_PACKAGE)?;
    cargo("build").args(["--release", "--package", "smelt"]).run()?;

    let (out, stage) = (out_folder()?, tempfile::tempdir()?);
    let name = format!("smelt-{VERSION}-{}-linux", env::consts::ARCH);
    let prefix = stage.path().join(&name);
    lay_out(&prefix)?;

    let tarball = out.join(format!("{name}.tar.gz"));
    Command::new("tar")
        .args(["--create", "--gzip", "--sort=name", "--owner=0", "--group=0", "--numeric-owner", "--file"])
        .arg(&tarball)
        .arg(&name)
        .current_dir(&stage)
        .run()?;
    println!("{}", tarball.display());
    debian_package(stage.path(), &prefix, &out)
}

/// Fills a folder as `/usr` or `~/.local` would hold the program.
fn lay_out(prefix: &Path) -> Result<()> {
    let place = |path: &str| {
        let path = prefix.join(path);
        fs::create_dir_all(path.parent().unwrap_or(prefix)).map(|()| path)
    };
    Command::new("strip").arg(release_binary()).arg("-o").arg(place("bin/smelt")?).run()?;
    for (from, to) in COPIED {
        copy(&root().join(from), &prefix.join(to))?;
    }
    add_documents(&prefix.join("share/doc/smelt"), "copyright", cross::HOST)?;
    for (words, to) in PRINTED {
        Command::new(release_binary()).args(words.split(' ')).stdout(fs::File::create(place(to)?)?).run()?;
    }
    Command::new("gzip").args(["-9", "--no-name"]).arg(prefix.join(PRINTED[0].1)).run()?;
    Command::new("chmod").args(["-R", "u=rwX,go=rX"]).arg(prefix).run()
}

fn debian_package(stage: &Path, prefix: &Path, out: &Path) -> Result<()> {
    let tree = stage.join("debian/smelt");
    fs::create_dir_all(tree.join("DEBIAN"))?;
    fs::rename(prefix, tree.join("usr"))?;

    // dpkg-shlibdeps works only beside a source package's control file, though an empty one will do.
    fs::write(stage.join("debian/control"), "")?;
    let linked = Command::new("dpkg-shlibdeps")
        .arg("-O")
        .arg(tree.join("usr/bin/smelt"))
        .current_dir(stage)
        .printed()?;
    let architecture = Command::new("dpkg").arg("--print-architecture").printed()?;
    let size = Command::new("du").arg("-sk").arg(&tree).printed()?;
    let control = fs::read_to_string(root().join("assets/package/control"))?
        .replace("$VERSION", VERSION)
        .replace("$ARCHITECTURE", &architecture)
        .replace("$SIZE", size.split('\t').next().unwrap_or_default())
        .replace("$LINKED", linked.trim_start_matches("shlibs:Depends="));
    fs::write(tree.join("DEBIAN/control"), control)?;
    Command::new("chmod").args(["-R", "u=rwX,go=rX"]).arg(&tree).run()?;

    let package = out.join(format!("smelt_{VERSION}_{architecture}.deb"));
    Command::new("dpkg-deb")
        .args(["--root-owner-group", "--build"])
        .args([&tree, &package])
        .stdout(Stdio::null())
        .run()?;
    println!("{}", package.display());
    Ok(())
}
