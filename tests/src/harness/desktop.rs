//! The real window on a private X server, driven through xdotool.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};

use smelt_testkit::Screenshot;
use tempfile::TempDir;

use super::{Home, eventually};

/// The X server's screen, which the window fills.
const SIZE: (u32, u32) = (640, 400);

/// A process that does not outlive its test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The program, running in a window that has the focus.
pub(crate) struct Window {
    program: Process,
    _server: Process,
    display: String,
    /// Holds the server's screen and the program's output.
    folder: TempDir,
    /// How much of the output [`Self::wait_for`] has passed.
    log_read: usize,
    id: String,
}

impl Window {
    /// Starts the program, with no sound and with `--verbose` to tell what it does.
    pub(crate) fn open(home: &Home, arguments: &str) -> Self {
        Self::of(home.command(arguments))
    }

    pub(crate) fn of(mut command: Command) -> Self {
        command.args(["-nosound", "-nojoy", "-verbose", "-geometry", &format!("{}x{}w", SIZE.0, SIZE.1)]);
        Self::start(command, "the window is open")
    }

    /// Starts `smelt wipe`.
    pub(crate) fn preview(home: &Home, arguments: &str) -> Self {
        Self::start(home.command(&format!("wipe {arguments} --size {}x{}", SIZE.0, SIZE.1)), "")
    }

    /// Runs a command, which prints `greeting` by the time that it opens its window.
    fn start(mut command: Command, greeting: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (width, height) = SIZE;
        let server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-noreset",
                "-screen",
                "0",
                &format!("{width}x{height}x24"),
            ])
            .arg("-fbdir")
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(server.expect("Xvfb is not installed"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb did not start");
        let display = format!(":{}", number.unwrap());

        let log = File::create(folder.path().join("log")).unwrap();
        command.env("DISPLAY", &display).stdout(log.try_clone().unwrap()).stderr(log);
        let program = Process(command.spawn().unwrap());
        let mut window = Self { program, _server: server, display, folder, log_read: 0, id: String::new() };
        window.wait_for(greeting);
        window.id = window.xdotool("search --sync --onlyvisible --name Smelt");
        window.on_window("windowmove", "0 0");
        window.on_window("windowfocus --sync", "");
        window
    }

    /// Runs an xdotool command, such as `keydown w` or `mousemove_relative 10 0`, and returns its output.
    pub(crate) fn xdotool(&self, words: &str) -> String {
        let output =
            Command::new("xdotool").args(words.split_whitespace()).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("xdotool is not installed").stdout).unwrap().trim().to_owned()
    }

    /// Runs an xdotool command that takes a window, such as `windowsize`.
    pub(crate) fn on_window(&self, command: &str, arguments: &str) -> String {
        self.xdotool(&format!("{command} {} {arguments}", self.id))
    }

    /// Presses and releases keys in turn, by their X names.
    pub(crate) fn press(&self, keys: &str) {
        self.xdotool(&format!("key --delay 60 {keys}"));
    }

    /// Everything that the program has printed.
    pub(crate) fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.path().join("log")).unwrap()).into_owned()
    }

    /// Waits for the program to print `text` after whatever was last waited for, and returns the rest of that line.
    #[track_caller]
    pub(crate) fn wait_for(&mut self, text: &str) -> String {
        let found = eventually(|| {
            let ended = self.program.0.try_wait().unwrap().is_some();
            let log = self.log();
            let found = log[self.log_read..].split_once(text).and_then(|(_, after)| after.split_once('\n'));
            let found = found.map(|(rest, unread)| (rest.to_owned(), log.len() - unread.len()));
            (found.is_some() || ended).then_some(found)
        });
        let Some((rest, read)) = found.flatten() else {
            panic!("{text:?} never came after:\n{}", self.log())
        };
        self.log_read = read;
        rest
    }

    #[track_caller]
    pub(crate) fn wait_until(&self, what: &str, mut holds: impl FnMut() -> bool) {
        assert!(eventually(|| holds().then_some(())).is_some(), "never saw that {what}:\n{}", self.log());
    }

    /// What the screen shows, read from the server's own copy in the XWD format.
    pub(crate) fn screenshot(&self) -> Screenshot {
        let (width, height) = SIZE;
        let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - (width * height * 4) as usize..].as_chunks().0;
        let rgba: Vec<_> = pixels.iter().flat_map(|&[blue, green, red, _]| [red, green, blue, 255]).collect();
        Screenshot::from_rgba(width, height, &rgba)
    }

    /// Sends the program a signal, such as `TERM` or `KILL`.
    pub(crate) fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.program.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    #[track_caller]
    pub(crate) fn wait_for_exit(&mut self) -> ExitStatus {
        let status = eventually(|| self.program.0.try_wait().unwrap());
        status.unwrap_or_else(|| panic!("the program never ended:\n{}", self.log()))
    }
}
