//! Packages the program, into `target/dist`.

mod linux;
mod macos;
pub(crate) mod windows;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail};

use crate::{
    notices,
    shell::{Run, root, target_folder},
};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The arguments are `[--target SYSTEM]`, and the system is this one unless they say.
pub(crate) fn run(arguments: &[String]) -> Result<()> {
    let system = match arguments {
        [] => env::consts::OS,
        [flag, system] if flag == "--target" => system,
        _ => bail!("the only flag of `dist` is --target, with linux, windows or macos"),
    };
    match system {
        "windows" => windows::package().map(drop),
        "linux" | "macos" if system != env::consts::OS => {
            bail!("a package for {system} is built on {system} only")
        }
        "linux" => linux::package(),
        "macos" => macos::package(),
        _ => bail!("there is no package for `{system}`; there are ones for linux, windows and macos"),
    }
}

fn out_folder() -> Result<PathBuf> {
    let out = target_folder().join("dist");
    fs::create_dir_all(&out)?;
    Ok(out)
}

/// Fills a folder with the manual, the licence under that name, and the notices of the crates linked in for a target.
fn add_documents(folder: &Path, licence_name: &str, target: &str) -> Result<()> {
    copy(&root().join("docs"), &folder.join("docs"))?;
    copy(&root().join("README.md"), &folder.join("README.md"))?;
    copy(&root().join("LICENSE"), &folder.join(licence_name))?;
    Ok(fs::write(folder.join("NOTICES"), notices::gather("smelt", target)?)?)
}

/// Copies a file or a whole folder, and makes the folders that it goes in.
fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_dir() {
        return fs::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(name))
        });
    }
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    fs::copy(from, to).map(drop).with_context(|| format!("cannot copy {}", from.display()))
}

/// Packs one folder of `stage` as `target/dist/NAME.zip`.
fn zip(stage: &Path, folder: &str, name: &str) -> Result<PathBuf> {
    let path = out_folder()?.join(format!("{name}.zip"));
    if path.exists() {
        fs::remove_file(&path)?;
    }
    // Windows has no `zip`, but its `tar` writes them.
    let (program, flags) = if cfg!(windows) { ("tar", "-acf") } else { ("zip", "-9qr") };
    Command::new(program).arg(flags).arg(&path).arg(folder).current_dir(stage).run()?;
    println!("{}", path.display());
    Ok(path)
}
