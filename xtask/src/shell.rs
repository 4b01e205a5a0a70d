//! Running other programs.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

/// The top of the checkout.
pub(crate) fn root() -> PathBuf {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask).into()
}

pub(crate) fn target_folder() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), PathBuf::from)
}

pub(crate) fn release_binary() -> PathBuf {
    target_folder().join("release/smelt")
}

/// The program as the tests build it, which saves a second build of everything.
pub(crate) fn tested_binary() -> Result<PathBuf> {
    cargo("test").args(["--quiet", "--workspace", "--no-run"]).run()?;
    Ok(target_folder().join("debug/smelt"))
}

/// A cargo command on this workspace, wherever it is run from.
pub(crate) fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args([subcommand, "--locked", "--manifest-path"]).arg(root().join("Cargo.toml"));
    // Some build scripts watch these, and would run again if xtask's own values reached them.
    for (name, _) in env::vars_os() {
        if name
            .to_str()
            .is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        {
            command.env_remove(name);
        }
    }
    command
}

/// Where a program is, if it is on the search path.
pub(crate) fn find_program(name: &str) -> Option<PathBuf> {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&file)).find(|path| path.is_file())
}

pub(crate) trait Run {
    /// Runs to the end, and fails unless the program succeeds.
    fn run(&mut self) -> Result<()>;

    /// The same, and returns what the program printed.
    fn printed(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let program = Path::new(self.get_program()).file_name().unwrap_or_default().display().to_string();
        let status = self.status().with_context(|| format!("cannot start {program}"))?;
        ensure!(status.success(), "{program} failed ({status})");
        Ok(())
    }

    fn printed(&mut self) -> Result<String> {
        let program = self.get_program().display().to_string();
        let output =
            self.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start {program}"))?;
        ensure!(output.status.success(), "{program} failed ({})", output.status);
        Ok(String::from_utf8(output.stdout)?.trim().into())
    }
}
