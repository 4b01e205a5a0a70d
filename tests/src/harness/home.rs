//! A scratch home folder, and the program run inside it.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use tempfile::TempDir;

/// The program's home and working folder, removed when the test ends.
pub(crate) struct Home(TempDir);

impl Home {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and any folders that it needs.
    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The program with these arguments, split at spaces. It has no display, and none of the tester's files.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        self.command_of(program(), arguments)
    }

    /// The same for another program.
    pub(crate) fn command_of(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        for variable in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "DOOMWADDIR",
            "DOOMWADPATH",
            "XDG_CONFIG_HOME",
            "XDG_DATA_HOME",
            "PULSE_SERVER",
            "DBUS_SESSION_BUS_ADDRESS",
        ] {
            command.env_remove(variable);
        }
        command.env("HOME", self.0.path()).env("XDG_RUNTIME_DIR", self.0.path());
        command
    }

    /// Runs the program, which must succeed, and returns its standard output.
    #[track_caller]
    pub(crate) fn run(&self, arguments: &str) -> String {
        String::from_utf8(self.finish(arguments, 0).stdout).unwrap()
    }

    /// Runs the program, which must succeed, and returns its notes and warnings.
    #[track_caller]
    pub(crate) fn notes(&self, arguments: &str) -> String {
        String::from_utf8(self.finish(arguments, 0).stderr).unwrap()
    }

    /// Runs the program, which must stop with status 1 and one line of error, and returns that line.
    #[track_caller]
    pub(crate) fn refusal(&self, arguments: &str) -> String {
        let notes = String::from_utf8(self.finish(arguments, 1).stderr).unwrap();
        let (_, error) =
            notes.split_once("smelt: error: ").unwrap_or_else(|| panic!("no error in:\n{notes}"));
        assert_eq!(error.lines().count(), 1, "{notes}");
        error.trim_end().to_owned()
    }

    #[track_caller]
    fn finish(&self, arguments: &str, status: i32) -> Output {
        let output = self.command(arguments).output().unwrap();
        assert_eq!(
            output.status.code(),
            Some(status),
            "smelt {arguments}\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
        output
    }
}

/// The program that `SMELT` names, else the one that `cargo test --workspace` builds beside these tests.
fn program() -> PathBuf {
    let beside = || {
        let tests = env::current_exe().unwrap();
        tests.ancestors().nth(2).unwrap().join(format!("smelt{}", env::consts::EXE_SUFFIX))
    };
    let path = env::var_os("SMELT").map_or_else(beside, PathBuf::from);
    path.canonicalize().unwrap_or_else(|error| panic!("{}: {error}; run `cargo xtask test`", path.display()))
}
