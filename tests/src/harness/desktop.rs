//! The real window on a private X server, driven through xdotool.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};

use smelt_testkit::Screenshot;
use tempfile::TempDir;

use super::{Home, drag, eventually};

/// The X server's screen, which the window fills.
const SIZE: (u32, u32) = (640, 400);

/// A process that does not outlive its test.
pub(super) struct Process(pub(super) Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An X server, and a folder that holds its screen.
struct Screen {
    server: Process,
    display: String,
    folder: TempDir,
}

impl Screen {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let flags = format!("-displayfd 1 -nolisten tcp -noreset -screen 0 {}x{}x24 -fbdir", SIZE.0, SIZE.1);
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(flags.split(' ')).arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(xvfb.spawn().expect("Xvfb is not installed"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb did not start");
        Self { server, display: format!(":{}", number.unwrap()), folder }
    }

    fn log(&self) -> File {
        File::options().create(true).append(true).open(self.folder.path().join("log")).unwrap()
    }
}

fn for_play(mut command: Command) -> Command {
    command.args(["-nosound", "-nojoy", "-verbose", "-geometry", &format!("{}x{}w", SIZE.0, SIZE.1)]);
    command
}

fn xdotool(display: &str, words: &str) -> String {
    let output = Command::new("xdotool").args(words.split_whitespace()).env("DISPLAY", display).output();
    String::from_utf8(output.expect("xdotool is not installed").stdout).unwrap().trim().to_owned()
}

/// Waits for the window that an xdotool search finds, gives it the focus, and returns its id.
fn focus(display: &str, search: &str) -> Option<String> {
    let id = eventually(|| {
        Some(xdotool(display, &format!("search --onlyvisible {search}"))).filter(|id| !id.is_empty())
    })?;
    xdotool(display, &format!("windowmove {id} 0 0 windowfocus --sync {id}"));
    Some(id)
}

/// The program, running in a window that has the focus.
pub(crate) struct Window {
    program: Process,
    _compositor: Option<Process>,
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

    pub(crate) fn of(command: Command) -> Self {
        Self::start(for_play(command), "the window is open")
    }

    /// Starts `smelt wipe`.
    pub(crate) fn preview(home: &Home, arguments: &str) -> Self {
        Self::start(home.command(&format!("wipe {arguments} --size {}x{}", SIZE.0, SIZE.1)), "")
    }

    /// Runs a command, which prints `greeting` by the time that it opens its window.
    pub(crate) fn start(command: Command, greeting: &str) -> Self {
        let screen = Screen::start();
        let errors = screen.log();
        Self::on(screen, None, command, errors.into()).focused(greeting, "--name Smelt")
    }

    /// Runs a command on a display, and waits for no window.
    pub(crate) fn unseen(command: Command) -> Self {
        let screen = Screen::start();
        let errors = screen.log();
        Self::on(screen, None, command, errors.into())
    }

    /// Runs a command as a desktop's icon does, with standard error going nowhere.
    pub(crate) fn from_icon(command: Command) -> Self {
        Self::on(Screen::start(), None, command, Stdio::null()).focused("", "--name Smelt")
    }

    /// Starts the program on a Wayland compositor, which shows it on the X server and takes input from there.
    pub(crate) fn on_wayland(home: &Home, arguments: &str) -> Self {
        let (screen, (width, height)) = (Screen::start(), SIZE);
        let flags = format!(
            "-B x11-backend.so --shell=kiosk-shell.so --use-pixman -S wayland --width={width} --height={height}"
        );
        let mut weston = home.command_of("weston", &format!("--no-config {flags}"));
        weston.env("DISPLAY", &screen.display).stdout(Stdio::null()).stderr(Stdio::null());
        let compositor = Process(weston.spawn().expect("Weston is not installed"));
        eventually(|| home.path("wayland").exists().then_some(())).expect("Weston did not start");
        // Weston does not give the keyboard back to a window that it showed before it got the X server's focus.
        let id = focus(&screen.display, "--class Weston").expect("Weston showed no window");
        let (mut command, errors) = (for_play(home.command(arguments)), screen.log());
        command.env("WAYLAND_DISPLAY", "wayland");
        Self { id, ..Self::on(screen, Some(compositor), command, errors.into()) }
    }

    fn on(screen: Screen, compositor: Option<Process>, mut command: Command, errors: Stdio) -> Self {
        if compositor.is_none() {
            command.env("DISPLAY", &screen.display);
        }
        let program = Process(command.stdout(screen.log()).stderr(errors).spawn().unwrap());
        let Screen { server, display, folder } = screen;
        Self {
            program,
            _compositor: compositor,
            _server: server,
            display,
            folder,
            log_read: 0,
            id: String::new(),
        }
    }

    /// Waits for a greeting, and then gives the focus to the window that an xdotool search finds.
    pub(crate) fn focused(mut self, greeting: &str, search: &str) -> Self {
        if !greeting.is_empty() {
            self.wait_for(greeting);
        }
        self.id =
            focus(&self.display, search).unwrap_or_else(|| panic!("no window came after:\n{}", self.log()));
        self
    }

    /// Drops files on the window, as a file manager does.
    pub(crate) fn drop_files(&self, paths: &[PathBuf]) {
        drag::drop_files(&self.display, self.id.parse().unwrap(), paths);
    }

    /// Runs an xdotool command, such as `keydown w` or `mousemove_relative 10 0`, and returns its output.
    pub(crate) fn xdotool(&self, words: &str) -> String {
        xdotool(&self.display, words)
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
