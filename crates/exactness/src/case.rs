//! One demo, with the map and the patch that it is played on.

use std::sync::Arc;

use smelt_author::{Plan, Wad};
use smelt_defs::MapId;
use smelt_game::{Content, Demo, DemoFlags, Game, LoadOptions, Patch};
use smelt_sim::{Compat, Complevel, Multiplayer, Options, Skill, TicCommand};
use smelt_wad::Resources;

use crate::{demo::Recording, iwad::Iwad};

#[derive(Clone)]
pub(crate) struct Case {
    pub name: String,
    pub iwad: Iwad,
    pub pwad: Wad,
    /// In DeHackEd's format, without the heading.
    pub patch: String,
    pub recording: Recording,
}

/// A case whose files have been loaded.
pub(crate) struct Playable {
    pub name: String,
    content: Arc<Content>,
    demo: Demo,
    flags: DemoFlags,
}

impl Case {
    /// A single player on MAP01, who has no commands yet.
    pub(crate) fn new(name: &str, plan: &Plan) -> Self {
        Self::on_map(name, "MAP01", Wad::pwad().map("MAP01", plan))
    }

    pub(crate) fn on_map(name: &str, map: &str, pwad: Wad) -> Self {
        let recording = Recording {
            complevel: Complevel::MBF21,
            options: Options::defaults(Complevel::MBF21),
            map: MapId::parse(map).expect("a map is ExMy or MAPxx"),
            skill: Skill::Hard,
            multiplayer: Multiplayer::Off,
            fast: false,
            respawn: false,
            seed: 0,
            commands: vec![Vec::new()],
        };
        let iwad = if map.starts_with("MAP") { Iwad::Doom2 } else { Iwad::Doom };
        Self { name: name.into(), iwad, pwad, patch: String::new(), recording }
    }

    /// Adds to the patch.
    pub(crate) fn patch(mut self, text: &str) -> Self {
        self.patch += &format!("{text}\n\n");
        self
    }

    /// Gives the players enough health to outlast the demo.
    pub(crate) fn with_ample_health(self) -> Self {
        self.patch("Misc 0\nInitial Health = 9000")
    }

    /// Adds tics to the first player's commands.
    pub(crate) fn hold(mut self, command: TicCommand, tics: usize) -> Self {
        self.recording.commands[0].extend(std::iter::repeat_n(command, tics));
        self
    }

    /// A copy for each complevel, with that complevel's default options.
    pub(crate) fn under(&self, complevels: &[u8]) -> Vec<Self> {
        complevels.iter().map(|&number| self.under_options(number, "", |_| {})).collect()
    }

    /// A copy for one complevel, with other options than its defaults. `suffix` ends the copy's name.
    pub(crate) fn under_options(&self, number: u8, suffix: &str, change: impl FnOnce(&mut Options)) -> Self {
        let complevel = Complevel::new(number).expect("there is such a complevel");
        let mut options = Options::defaults(complevel);
        change(&mut options);
        Self {
            name: format!("{}-cl{number}{suffix}", self.name),
            recording: Recording { complevel, options, ..self.recording.clone() },
            ..self.clone()
        }
    }

    /// The flags for what the demo's header cannot say.
    pub(crate) fn flags(&self) -> String {
        format!("-complevel {}", self.recording.complevel.number())
    }

    /// Each file's flag, name and contents.
    pub(crate) fn files(&self) -> [(&'static str, String, Vec<u8>); 4] {
        let patch =
            format!("Patch File for DeHackEd v3.0\nDoom version = 21\nPatch format = 6\n\n{}", self.patch);
        [
            ("-iwad", self.iwad.file_name().into(), self.iwad.bytes().to_vec()),
            ("-file", format!("{}.wad", self.name), self.pwad.to_bytes()),
            ("-deh", format!("{}.deh", self.name), patch.into_bytes()),
            ("-playdemo", format!("{}.lmp", self.name), self.recording.to_bytes()),
        ]
    }

    pub(crate) fn load(&self) -> Playable {
        let [iwad, pwad, (_, name, bytes), (_, _, demo)] = self.files();
        let archives = [iwad, pwad]
            .map(|(_, name, bytes)| smelt_wad::Archive::from_bytes(&name, bytes).expect("the WAD is sound"));
        let options = LoadOptions { patches: vec![Patch { name, bytes }], ..LoadOptions::default() };
        let content = Content::load(Resources::new(archives.into()), options);
        Playable {
            name: self.name.clone(),
            content: Arc::new(content.unwrap_or_else(|error| panic!("{}: {error}", self.name))),
            demo: Demo::parse(&self.name, &demo).expect("the demo is sound"),
            flags: DemoFlags { complevel: Some(self.recording.complevel), ..DemoFlags::default() },
        }
    }
}

impl Playable {
    pub(crate) fn compat(&self) -> Compat {
        let setup = self.demo.setup(&self.content, &self.flags);
        Compat::new(setup.complevel, &setup.options)
    }

    pub(crate) fn start(&self) -> Game {
        let mut game = Game::new(Arc::clone(&self.content));
        game.play_demo(&self.demo, &self.flags).unwrap_or_else(|error| panic!("{}: {error}", self.name));
        game
    }
}
