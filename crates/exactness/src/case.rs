//! One demo, with the map and the patch that it is played on.

use std::sync::Arc;

use smelt_author::{Plan, Wad};
use smelt_defs::MapId;
use smelt_game::{Content, Demo, DemoFlags, Game, LoadOptions, Patch};
use smelt_sim::{Compat, Complevel, DsdaVersion, Multiplayer, Options, QuirkFlag, Skill, TicCommand};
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
    quirks: Vec<QuirkFlag>,
    /// Whether it is played by today's rules. Most are played by those of dsda-doom 0.25, whose every tic can be watched.
    pub is_of_today: bool,
}

/// A case whose files have been loaded.
pub(crate) struct Playable {
    pub name: String,
    content: Arc<Content>,
    demo: Demo,
    flags: DemoFlags,
    quirks: Vec<QuirkFlag>,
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
        Self {
            name: name.into(),
            iwad,
            pwad,
            patch: String::new(),
            recording,
            quirks: Vec::new(),
            is_of_today: false,
        }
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

    /// A copy with one more flag, such as `emulate 2.4.0`, which ends its name.
    pub(crate) fn with_flag(&self, flag: &str) -> Self {
        let (name, value) = flag.split_once(' ').unwrap_or((flag, ""));
        let quirk = QuirkFlag::parse(name, value).ok().flatten().expect("there is such a flag");
        let name = format!("{}-{}", self.name, flag.replace(' ', "-"));
        Self { name, quirks: [&self.quirks[..], &[quirk]].concat(), ..self.clone() }
    }

    /// A copy that is played by today's rules.
    pub(crate) fn today(&self) -> Self {
        Self { name: format!("{}-today", self.name), is_of_today: true, ..self.clone() }
    }

    /// A copy for one complevel by the old rules, and one by today's.
    pub(crate) fn then_and_now(&self, complevel: u8) -> Vec<Self> {
        vec![self.under_options(complevel, "", |_| {}), self.today().under_options(complevel, "", |_| {})]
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
        let quirks: String = self.quirks.iter().map(|quirk| format!(" {quirk}")).collect();
        format!("-complevel {}{quirks}", self.recording.complevel.number())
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
            quirks: self
                .quirks
                .iter()
                .copied()
                .chain((!self.is_of_today).then_some(QuirkFlag::Dsda(DsdaVersion::OLDEST)))
                .collect(),
        }
    }
}

impl Playable {
    pub(crate) fn compat(&self) -> Compat {
        let setup = self.demo.setup(&self.content, &self.flags);
        Compat::with_quirks(setup.complevel, &setup.options, &self.demo.quirks(&self.quirks))
    }

    pub(crate) fn start(&self) -> Game {
        let mut game = Game::new(Arc::clone(&self.content));
        game.set_quirk_flags(&self.quirks);
        game.play_demo(&self.demo, &self.flags).unwrap_or_else(|error| panic!("{}: {error}", self.name));
        game
    }
}
