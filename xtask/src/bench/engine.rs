//! One run of one engine, and the figures that it gives.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result};

use crate::shell::{Run, find_program, release_binary};

/// Both engines print this when a timed demo ends.
const LAST_WORDS: &str = "Timed ";
const DSDA_SETTINGS: &str = "render_vsync 0\nrender_wipescreen 0\n";

/// The files of a game, as flags, and a demo for it.
#[derive(Clone)]
pub(super) struct Game {
    pub(super) files: Vec<String>,
    pub(super) demo: String,
}

#[derive(Clone, Copy)]
pub(super) enum Engine<'a> {
    Smelt,
    Dsda(&'a Path, Renderer),
}

/// How dsda-doom draws.
#[derive(Clone, Copy)]
pub(super) enum Renderer {
    OpenGl,
    Software,
}

/// Where an engine draws: nowhere, or in a window of a size on an X display.
#[derive(Clone, Copy)]
pub(super) enum View<'a> {
    None,
    Window { display: &'a str, size: &'a str },
}

pub(super) struct Figures {
    /// From the start of the process until the end of the demo.
    pub(super) seconds: f64,
    pub(super) peak_megabytes: f64,
    printed: String,
}

impl Figures {
    pub(super) fn tics(&self) -> Result<f64> {
        self.after(LAST_WORDS)
    }

    /// The engine's own count, which leaves out loading.
    pub(super) fn frames_a_second(&self) -> Result<f64> {
        self.after("realtics =")
    }

    /// The number that the engine printed after some words.
    pub(super) fn after(&self, words: &str) -> Result<f64> {
        let number = || self.printed.split_once(words)?.1.split_whitespace().next()?.parse().ok();
        number().with_context(|| format!("no number follows `{words}` in:\n{}", self.printed))
    }
}

/// Runs engines in a folder of their own, so that nobody's settings are read or changed.
pub(super) struct Bench {
    folder: tempfile::TempDir,
    /// The programs to compare with: the installed dsda-doom, and any other builds of it.
    pub(super) rivals: Vec<PathBuf>,
}

impl Bench {
    pub(super) fn new(other_rivals: Vec<PathBuf>) -> Result<Self> {
        let installed = dsda_doom().context("dsda-doom is not installed")?;
        Ok(Self { folder: tempfile::tempdir()?, rivals: [vec![installed], other_rivals].concat() })
    }

    pub(super) fn file(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    /// dsda-doom's file of settings, which is written anew for each command.
    pub(super) fn dsda_config(&self) -> String {
        self.file("dsda-doom.cfg")
    }

    /// The same game, with a demo that ends after that many tics.
    pub(super) fn shorten(&self, game: &Game, tics: u32) -> Result<Game> {
        let demo = self.file(&format!("first-{tics}.lmp"));
        if Path::new(&demo).exists() {
            fs::remove_file(&demo)?;
        }
        self.at_home(release_binary())
            .args(&game.files)
            .args([
                "-quiet",
                "-nodraw",
                "-recordfromto",
                &game.demo,
                &demo,
                "--stop-after",
                &tics.to_string(),
            ])
            .stdout(Stdio::null())
            .run()?;
        Ok(Game { files: game.files.clone(), demo })
    }

    /// The names of the built-in wipes.
    pub(super) fn wipes(&self) -> Result<Vec<String>> {
        let list = self.at_home(release_binary()).args(["wipe", "--list"]).output()?.stdout;
        Ok(String::from_utf8(list)?
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .map(str::to_owned)
            .collect())
    }

    /// A run of each rival.
    pub(super) fn time_rivals(
        &self,
        renderer: Renderer,
        view: View,
        game: &Game,
        flags: &[&str],
    ) -> Result<Vec<Figures>> {
        self.rivals.iter().map(|rival| self.time(Engine::Dsda(rival, renderer), view, game, flags)).collect()
    }

    pub(super) fn time(&self, engine: Engine, view: View, game: &Game, flags: &[&str]) -> Result<Figures> {
        let (memory, errors) = (self.file("memory"), self.file("errors"));
        let mut command = self.at_home("time");
        // Lines must arrive as they are printed, so that the time to shut down is not counted.
        command.args(["--quiet", "--format=%M", "--output", &memory, "stdbuf", "-oL"]);
        self.choose(&mut command, engine, view)?;
        command.args(&game.files).args(["-nosound", "-timedemo", &game.demo]).args(flags);

        let start = Instant::now();
        let mut child = command.stdout(Stdio::piped()).stderr(fs::File::create(&errors)?).spawn()?;
        let (mut printed, mut seconds) = (String::new(), None);
        for line in child.stdout.take().into_iter().flat_map(|out| BufReader::new(out).split(b'\n')) {
            let line = String::from_utf8_lossy(&line?).into_owned();
            if line.contains(LAST_WORDS) {
                seconds = Some(start.elapsed().as_secs_f64());
            }
            printed += &(line + "\n");
        }
        child.wait()?;
        printed += &String::from_utf8_lossy(&fs::read(errors)?);
        Ok(Figures {
            seconds: seconds.unwrap_or_else(|| start.elapsed().as_secs_f64()),
            peak_megabytes: fs::read_to_string(memory)?.trim().parse::<f64>()? / 1024.0,
            printed,
        })
    }

    /// The command that plays in real time, for a caller that starts and ends it.
    pub(super) fn play(&self, engine: Engine, view: View) -> Result<Command> {
        let mut command = self.at_home("env");
        self.choose(&mut command, engine, view)?;
        Ok(command)
    }

    fn choose(&self, command: &mut Command, engine: Engine, view: View) -> Result<()> {
        if let Engine::Dsda(program, _) = engine {
            let settings = self.dsda_config();
            fs::write(&settings, DSDA_SETTINGS)?;
            command.arg(program).args(["-no_message_box", "-config", &settings]);
        } else {
            command.arg(release_binary());
        }
        match view {
            View::None => command.arg("-nodraw").env("SDL_VIDEODRIVER", "dummy"),
            View::Window { display, size } => {
                command.args(["-geometry", &format!("{size}w")]).env("DISPLAY", display)
            }
        };
        match (engine, view) {
            (Engine::Dsda(_, Renderer::OpenGl), View::Window { .. }) => {
                command.args(["-vidmode", "gl"]);
            }
            (Engine::Dsda(_, Renderer::Software), _) => {
                command.args(["-vidmode", "sw"]);
                command.env("SDL_RENDER_DRIVER", "software").env("SDL_FRAMEBUFFER_ACCELERATION", "0");
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn at_home(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .env("HOME", self.folder.path())
            .env("XDG_RUNTIME_DIR", self.folder.path())
            .stdin(Stdio::null());
        for name in [
            "XDG_CONFIG_HOME",
            "XDG_DATA_HOME",
            "XDG_CACHE_HOME",
            "WAYLAND_DISPLAY",
            "PULSE_SERVER",
            "DBUS_SESSION_BUS_ADDRESS",
        ] {
            command.env_remove(name);
        }
        command
    }
}

/// Debian keeps games off root's search path.
pub(crate) fn dsda_doom() -> Option<PathBuf> {
    find_program("dsda-doom")
        .or_else(|| Some("/usr/games/dsda-doom".into()).filter(|path: &PathBuf| path.is_file()))
}
