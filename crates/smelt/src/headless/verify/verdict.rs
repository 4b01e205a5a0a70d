//! What is found out by playing one demo. The fields' names are those of `--json`.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use smelt_game::{Demo, Event, Game, Screen, exact_time};
use smelt_launch::NamedFile;
use smelt_sim::TicCommand;

use crate::cli::{GameArgs, StartArgs};
use crate::files::Files;
use crate::options;

#[derive(Default, Serialize)]
pub(super) struct Verdict {
    pub(super) demo: String,
    /// Whether it finishes a map.
    pub(super) exits: bool,
    pub(super) time: Option<String>,
    pub(super) category: Option<String>,
    skill: Option<usize>,
    complevel: Option<u8>,
    pub(super) maps: Vec<MapTime>,
    /// The map that it stops in, unless it stops between two.
    pub(super) unfinished: Option<MapTime>,
    port: Option<String>,
    /// `None` if its port kept no list.
    pub(super) aids: Option<Vec<String>>,
    pub(super) taken_over_from: Vec<String>,
    /// The files that it was played with.
    files: Vec<String>,
    pub(super) missing_files: Vec<String>,
    /// How the files differ from the recorded ones, if none is missing.
    pub(super) other_files: Option<String>,
    /// The first second at whose end the game differs from the one that Smelt recorded.
    pub(super) desync_second: Option<u32>,
    pub(super) error: Option<String>,
}

#[derive(Serialize)]
pub(super) struct MapTime {
    pub(super) map: String,
    tics: u32,
    pub(super) time: String,
}

impl MapTime {
    fn new(map: impl ToString, tics: u32) -> Self {
        Self { map: map.to_string(), tics, time: exact_time(tics) }
    }
}

impl Verdict {
    pub(super) fn failure(demo: String, cause: String) -> Self {
        Self { demo, error: Some(cause), ..Self::default() }
    }

    /// Plays a demo that is the file at `path`, or lies in it.
    pub(super) fn of(file: &NamedFile, path: &Path, args: &GameArgs) -> Self {
        let is_in_zip = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"));
        let demo =
            if is_in_zip { format!("{}: {}", path.display(), file.name) } else { path.display().to_string() };
        let mut verdict = Self { demo, ..Self::default() };
        verdict.error = verdict.play(file, path, args).err().map(|error| format!("{error:#}"));
        verdict
    }

    pub(super) fn passes(&self) -> bool {
        self.exits && self.error.is_none() && self.desync_second.is_none()
    }

    /// Fills in what it can before any error.
    fn play(&mut self, file: &NamedFile, path: &Path, args: &GameArgs) -> Result<()> {
        let demo = Demo::parse(&file.name, &file.bytes)?;
        let footer = demo.footer().cloned().unwrap_or_default();
        let owned = |names: Vec<&str>| names.into_iter().map(str::to_owned).collect();
        (self.port, self.aids) = (footer.port().map(str::to_owned), footer.aids().map(owned));
        self.taken_over_from = footer.taken_over_from().to_vec();

        let content = Files::for_demo(args, demo.clone(), &path.to_owned())?.content;
        self.files = content.file_names().collect();
        self.missing_files = owned(footer.missing_files(&content));
        self.other_files = footer.difference(&content).filter(|_| self.missing_files.is_empty());

        let rules = options::rules(args, &StartArgs::default(), content.edition());
        let mut game = rules.game(content);
        rules.play_demo(&mut game, &demo)?;
        let outcome = self.play_to_end(&mut game);
        self.judge(&game);
        outcome
    }

    fn play_to_end(&mut self, game: &mut Game) -> Result<()> {
        while !game.is_demo_over() {
            game.tick(TicCommand::default())?;
            for event in game.take_events() {
                if let Event::Desync { second } = event {
                    self.desync_second = Some(second);
                }
            }
        }
        Ok(())
    }

    fn judge(&mut self, game: &Game) {
        let Some(analysis) = game.analysis() else { return };
        self.maps = analysis.splits().iter().map(|split| MapTime::new(split.map, split.tics)).collect();
        (self.exits, self.time) = (!self.maps.is_empty(), analysis.time());
        self.category = self.exits.then(|| analysis.category().to_string());
        (self.skill, self.complevel) =
            (Some(analysis.skill()), game.setup().map(|setup| setup.complevel.number()));
        if let (Screen::Level(world), Some(map)) = (game.screen(), game.map()) {
            self.unfinished =
                world.exit.is_none().then(|| MapTime::new(game.content().map_lump(map), world.time));
        }
    }
}
