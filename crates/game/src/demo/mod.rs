//! Demo files: a header, each tic's commands, an end mark, and perhaps a footer.

mod aids;
mod commands;
mod footer;
mod header;
mod recorder;

use smelt_defs::Engine;
use smelt_sim::{Complevel, Multiplayer, Options, PlayerId, QuirkFlag, Quirks};
use smelt_wad::printable;

pub use self::aids::Aid;
use self::commands::{END_MARK, Layout};
pub use self::footer::Footer;
use self::header::Header;
pub(crate) use self::recorder::Recorder;
use crate::run::Run;
use crate::timeline::Timeline;
use crate::{Content, GameError, Setup};

/// Why a demo cannot be played or recorded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DemoError {
    /// The file is damaged, or in a format that Smelt lacks.
    #[error("{name}: {cause}")]
    Unreadable {
        /// The file's name.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// No demo could reproduce the game.
    #[error("cannot record a demo: {0}")]
    Unrecordable(String),
}

impl DemoError {
    pub(crate) fn unrecordable(cause: impl Into<String>) -> Self {
        Self::Unrecordable(cause.into())
    }
}

/// How finely a player can turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turning {
    /// In 256ths of a circle, as most demos hold it.
    #[default]
    Coarse,
    /// In 65,536ths.
    #[doc(alias = "longtics")]
    Fine,
}

/// What the command line or a footer adds to a header that cannot say it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DemoFlags {
    /// Which executable's rules a demo of Doom 1.4 to 1.9 is played under.
    pub complevel: Option<Complevel>,
    /// A single player plays under co-op's rules.
    pub solo_net: bool,
    /// A single player gets the things meant for co-op.
    pub coop_spawns: bool,
    /// A Doom 1.2 demo has fast monsters.
    pub fast: bool,
    /// A Doom 1.2 demo has respawning monsters.
    pub respawn: bool,
    /// A Doom 1.2 demo has no monsters.
    pub no_monsters: bool,
}

impl DemoFlags {
    fn or(self, other: Self) -> Self {
        Self {
            complevel: self.complevel.or(other.complevel),
            solo_net: self.solo_net || other.solo_net,
            coop_spawns: self.coop_spawns || other.coop_spawns,
            fast: self.fast || other.fast,
            respawn: self.respawn || other.respawn,
            no_monsters: self.no_monsters || other.no_monsters,
        }
    }

    /// Those needed to play `setup` from `header`.
    fn needed_by(header: &Header, setup: &Setup) -> Self {
        Self {
            complevel: header.is_ambiguous().then_some(setup.complevel),
            solo_net: setup.multiplayer == Multiplayer::Coop && !setup.players[PlayerId::Indigo],
            coop_spawns: setup.coop_spawns,
            fast: header.is_bare() && setup.fast,
            respawn: header.is_bare() && setup.respawn,
            no_monsters: header.is_bare() && setup.no_monsters,
        }
    }
}

/// A recorded game.
#[derive(Clone, Debug)]
pub struct Demo {
    name: String,
    header: Header,
    header_bytes: Vec<u8>,
    /// The commands of every whole tic.
    body: Vec<u8>,
    footer: Option<Footer>,
}

impl Demo {
    /// Reads a demo. One that is cut short has the tics that are whole. `name` is for messages.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, DemoError> {
        let name = printable(name);
        let (header, header_len) = match Header::parse(bytes) {
            Ok(parsed) => parsed,
            Err(cause) => return Err(DemoError::Unreadable { name, cause }),
        };
        let (header_bytes, rest) = bytes.split_at(header_len);
        let command_len = Layout::of(&header, header.setup.complevel).len();
        let mark = rest.chunks(command_len).position(|command| command[0] == END_MARK);
        let (body, tail) = rest.split_at(mark.map_or(rest.len(), |commands| commands * command_len));
        let body = body[..body.len() - body.len() % (command_len * header.setup.player_count())].to_vec();
        Ok(Self { name, header, header_bytes: header_bytes.to_vec(), body, footer: Footer::parse(tail) })
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it says of the files that it needs.
    pub fn footer(&self) -> Option<&Footer> {
        self.footer.as_ref()
    }

    /// How its game begins.
    pub fn setup(&self, content: &Content, flags: &DemoFlags) -> Setup {
        let flags = flags.or(self.footer.as_ref().map(|footer| footer.flags).unwrap_or_default());
        let mut setup = self.header.setup.clone();
        if self.header.is_ambiguous() {
            let usual = if setup.complevel == Complevel::DOOM_19 {
                Complevel::of(Engine::Doom, content.edition())
            } else {
                setup.complevel
            };
            setup.complevel = flags.complevel.unwrap_or(usual);
            setup.options = Options::defaults(setup.complevel);
        }
        if self.is_id24_in_mbf21s_format(content, flags) {
            setup.complevel = Complevel::ID24;
        }
        if self.header.is_bare() {
            (setup.fast, setup.respawn, setup.no_monsters) = (flags.fast, flags.respawn, flags.no_monsters);
        }
        if flags.solo_net && !setup.multiplayer.is_on() {
            setup.multiplayer = Multiplayer::Coop;
        }
        setup.options.in_demo = true;
        setup.coop_spawns = flags.coop_spawns;
        setup.map = content.nearest_map(setup.map, &setup.compat());
        setup
    }

    /// Some ports record ID24 under MBF21's header. They write no footer, whereas one with a footer is MBF21's indeed.
    fn is_id24_in_mbf21s_format(&self, content: &Content, flags: DemoFlags) -> bool {
        let is_declared = || content.declared_complevel() == Some(Complevel::ID24);
        self.header.setup.complevel == Complevel::MBF21
            && !self.body.is_empty()
            && self.footer.is_none()
            && flags.complevel.map_or_else(is_declared, |complevel| complevel == Complevel::ID24)
    }

    /// The quirks that it is played with: those of the port that its footer names, then its footer's flags, then these.
    pub fn quirks(&self, flags: &[QuirkFlag]) -> Quirks {
        let (port, own) = self
            .footer
            .as_ref()
            .map_or((Quirks::default(), &[][..]), |footer| (footer.port_quirks, &footer.quirk_flags));
        port.with(&[own, flags].concat())
    }

    /// A demo of no tics that begins as `setup` does, with the flags that it needs.
    pub(crate) fn blank(setup: &Setup, turning: Turning) -> Result<(Self, DemoFlags), DemoError> {
        if setup.pistol_start {
            return Err(DemoError::unrecordable("no demo format can hold -pistolstart"));
        }
        let level = setup.complevel.number();
        let header = Header::new(setup, turning)
            .ok_or_else(|| DemoError::unrecordable(format!("complevel {level} is for playback only")))?;
        Ok((Self::parse("the recording", &header.to_bytes())?, DemoFlags::needed_by(&header, setup)))
    }

    pub(crate) fn timeline(
        &self,
        content: &Content,
        flags: &DemoFlags,
        quirks: &[QuirkFlag],
        running: Option<&Run>,
    ) -> Result<Timeline, GameError> {
        let setup = self.setup(content, flags);
        let layout = Layout::of(&self.header, setup.complevel);
        let commands = self.body.chunks_exact(layout.len()).map(|bytes| layout.read(bytes)).collect();
        let hashes = self.footer.as_ref().map(|footer| footer.hashes.clone()).unwrap_or_default();
        Ok(Timeline::of_demo(Run::start(content, setup, self.quirks(quirks), running)?, commands, hashes))
    }
}
