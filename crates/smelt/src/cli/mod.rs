//! The command line, declared once for the parser, the help, the manual page and shell completions.

mod foreign;
mod headless;
mod network;
mod picture;
mod runner;
mod values;
mod words;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::error::{ContextKind, ErrorKind};
use clap::{Args, CommandFactory, Parser, Subcommand, value_parser};
pub(crate) use smelt_app::Moment;
use smelt_app::{ComplevelFlag, Speakers, Warp};
use smelt_audio::Mixer;
use smelt_settings::Settings;
use smelt_sim::SoundSource;

use crate::headless::inspect::InspectArgs;
pub(crate) use headless::{DoctorArgs, FramesArgs, Hud, Quality, TraceArgs, VerifyArgs, VideoArgs};
pub(crate) use network::NetworkArgs;
pub(crate) use picture::{PictureArgs, WipeArgs};
use runner::{QuirkArgs, RunnerArgs};
pub(crate) use values::{Geometry, Place, Size};

const EXAMPLES: &str = "\
Flags take one dash or two, in any letter case. @FILE reads more of them from a file.

Examples:
  smelt                                 play the game last chosen, or choose one
  smelt mod.zip                         pick the IWAD, complevel and first map for a mod
  smelt -iwad doom2 -warp 7 -skill 4    start on MAP07, on Ultra-Violence
  smelt -server                         host a game, which a friend joins with -connect ADDRESS
  smelt run.lmp                         watch a demo
  smelt --race best.lmp -record try     race a demo on its own map, and record each attempt
  smelt verify runs                     check a folder of demos
  smelt video run.lmp --out run.mp4     turn it into a video
  smelt wipe spiral.wgsl                try a wipe of your own";

/// A Doom source port that draws the original picture on the GPU.
#[derive(Parser)]
#[command(name = "smelt", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, args_override_self = true, allow_negative_numbers = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) play: PlayArgs,
    /// What to say of the flags that were accepted and do nothing.
    #[arg(skip)]
    pub(crate) notes: Vec<String>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Turn a demo into a video, with sound, music and wipes
    Video(VideoArgs),
    /// Preview a wipe in a loop, and reload its file whenever it is saved
    Wipe(WipeArgs),
    /// Report the maps, needs, animations and faults of WADs and patches
    Inspect(InspectArgs),
    /// Check demos: whether each exits, and its time, category, aids and missing files
    Verify(VerifyArgs),
    /// Draw chosen tics of a demo to PNG files
    Frames(FramesArgs),
    /// Print hashes of the game's state after each tic of a demo
    Trace(TraceArgs),
    /// Check that this machine draws every picture right, and describe it for a bug report
    Doctor(DoctorArgs),
    /// Print the manual page
    Manual,
    /// Print a shell's completions
    Completions {
        /// The shell to write them for
        shell: clap_complete::Shell,
    },
}

/// What to load and by which rules to play it.
#[derive(Args, Clone, Default)]
pub(crate) struct GameArgs {
    /// WADs, zips, patches and a demo, told apart by their contents
    #[arg(value_name = "FILES")]
    pub(crate) bare: Vec<PathBuf>,

    /// The game's main WAD
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    pub(crate) iwad: Option<PathBuf>,
    /// WADs, zips and patches to add, in order
    #[arg(long, visible_alias = "merge", num_args = 0.., value_name = "FILE", help_heading = "Files")]
    pub(crate) file: Vec<PathBuf>,
    /// DeHackEd patches to apply, in order
    #[arg(long, visible_alias = "bex", num_args = 0.., value_name = "FILE", help_heading = "Files")]
    pub(crate) deh: Vec<PathBuf>,
    /// Play the built-in showcase, which needs no IWAD
    #[arg(long, conflicts_with = "iwad", help_heading = "Files")]
    pub(crate) showcase: bool,
    /// Skip the autoload folders
    #[arg(long, alias = "noload", help_heading = "Files")]
    pub(crate) noautoload: bool,
    /// Skip DEHACKED lumps
    #[arg(long, help_heading = "Files")]
    pub(crate) nodeh: bool,
    /// Skip UMAPINFO lumps
    #[arg(long, help_heading = "Files")]
    pub(crate) nomapinfo: bool,

    /// Whose rules to play by: 2, 3, 4, 9, 11, 21, or vanilla, doom2, ultimate, final, boom, mbf, mbf21
    #[arg(long, visible_alias = "cl", value_name = "LEVEL", help_heading = "Rules")]
    #[arg(allow_negative_numbers = true)]
    pub(crate) complevel: Option<ComplevelFlag>,
    /// Co-op's rules and things, with one player
    #[arg(long = "solo-net", help_heading = "Rules")]
    pub(crate) solo_net: bool,
    /// Co-op's things in a single-player game
    #[arg(long = "coop_spawns", alias = "coop-spawns", help_heading = "Rules")]
    pub(crate) coop_spawns: bool,
    /// End each level of a deathmatch after this long
    #[arg(long, value_name = "MINUTES", help_heading = "Rules")]
    pub(crate) timer: Option<u16>,
    #[command(flatten)]
    pub(crate) quirks: QuirkArgs,

    /// Play a demo file or lump
    #[arg(long, value_name = "DEMO", help_heading = "Demos")]
    pub(crate) playdemo: Option<PathBuf>,
    /// Play a demo lump, even if a file has its name
    #[arg(long, value_name = "LUMP", conflicts_with = "playdemo", help_heading = "Demos")]
    pub(crate) playlump: Option<PathBuf>,
    /// Watch a demo as this player, counted from 0
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=3), help_heading = "Demos")]
    pub(crate) consoleplayer: Option<u8>,
    /// Show a demo's players as translucent rivals
    #[arg(long, value_name = "DEMO", help_heading = "Speedruns")]
    pub(crate) race: Vec<PathBuf>,
    /// The same for ghost files
    #[arg(long = "import_ghost", num_args = 1.., value_name = "FILE", help_heading = "Speedruns")]
    pub(crate) import_ghost: Vec<PathBuf>,

    /// Also tell of each screen and file, and what the graphics and sound libraries report
    #[arg(long, help_heading = "Messages")]
    verbose: bool,
    /// Show only errors
    #[arg(long, help_heading = "Messages")]
    quiet: bool,
    /// Never show an error in a window
    #[arg(long = "no_message_box", aliases = ["nogui", "no-message-box"], help_heading = "Messages")]
    no_message_box: bool,
    /// Launchers pass these for what smelt does in any case.
    #[arg(long, alias = "dehlump", hide = true)]
    stdout: bool,
}

impl GameArgs {
    /// The demo that `-playdemo` or `-playlump` names.
    pub(crate) fn demo_name(&self) -> Option<&PathBuf> {
        self.playdemo.as_ref().or(self.playlump.as_ref())
    }

    /// Takes the flags that name no file from another command line.
    pub(crate) fn take_rules_of(&mut self, flags: &Self) {
        let Self { bare, iwad, file, deh, showcase, complevel, .. } = std::mem::take(self);
        *self = Self {
            bare,
            iwad,
            file,
            deh,
            showcase,
            complevel: flags.complevel.or(complevel),
            ..flags.clone()
        };
    }

    pub(crate) fn verbosity(&self) -> log::LevelFilter {
        match (self.verbose, self.quiet) {
            (true, _) => log::LevelFilter::Debug,
            (false, true) => log::LevelFilter::Error,
            (false, false) => log::LevelFilter::Info,
        }
    }
}

/// Where a new game starts, and how.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "New game")]
pub(crate) struct StartArgs {
    /// Start on a map: 7, 1 3, MAP07 or E1M3; alone, on the first map added. Also +map
    #[arg(long, value_name = "MAP")]
    pub(crate) warp: Option<Warp>,
    /// Start at this place on the map, facing so many degrees from east toward north
    #[arg(long, value_name = "X,Y[,ANGLE]", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["record", "recordfromto", "playdemo", "timedemo", "fastdemo", "loadgame"])]
    pub(crate) start: Option<Place>,
    /// Start on an episode's first map
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    pub(crate) episode: Option<u8>,
    /// From 1, the easiest, to 5, Nightmare
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=5))]
    skill: Option<u8>,
    /// Skill 4
    #[arg(long)]
    uv: bool,
    /// Skill 5
    #[arg(long)]
    nm: bool,
    /// Fast monsters
    #[arg(long)]
    pub(crate) fast: bool,
    /// Monsters come back to life
    #[arg(long)]
    pub(crate) respawn: bool,
    /// No monsters
    #[arg(long, visible_alias = "nomo")]
    pub(crate) nomonsters: bool,
    /// Start each map with only a pistol
    #[arg(long, alias = "wandstart", conflicts_with_all = ["record", "recordfromto"])]
    pub(crate) pistolstart: bool,
    /// Deathmatch's rules and things
    #[arg(long)]
    pub(crate) deathmatch: bool,
    /// The same, but items come back
    #[arg(long)]
    pub(crate) altdeath: bool,
    /// The player's speed, from 10 to 255 percent
    #[arg(long, value_name = "PERCENT", num_args = 0..=1, default_missing_value = "255")]
    #[arg(value_parser = value_parser!(u8).range(10..))]
    pub(crate) turbo: Option<u8>,
    /// Load a saved game, by its slot or file
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["record", "recordfromto"])]
    pub(crate) loadgame: Option<PathBuf>,
}

impl StartArgs {
    pub(crate) fn skill(&self) -> Option<u8> {
        self.skill.or(self.nm.then_some(5)).or(self.uv.then_some(4))
    }
}

/// Recording, timing and seeking in demos.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Demos")]
pub(crate) struct DemoArgs {
    /// Play a demo at a frame a tic, as fast as possible, and report the speed
    #[arg(long, value_name = "DEMO")]
    pub(crate) timedemo: Option<PathBuf>,
    /// Play a demo as fast as possible, drawing only some of its tics
    #[arg(long, value_name = "DEMO")]
    pub(crate) fastdemo: Option<PathBuf>,
    /// Record a demo
    #[arg(long, value_name = "FILE", conflicts_with_all = ["playdemo", "playlump", "timedemo", "fastdemo"])]
    pub(crate) record: Option<PathBuf>,
    /// Play one demo while recording another, which goes on when you take over
    #[arg(long, num_args = 2, value_names = ["DEMO", "FILE"], action = clap::ArgAction::Set)]
    #[arg(conflicts_with_all = ["playdemo", "timedemo", "fastdemo", "record"])]
    pub(crate) recordfromto: Vec<PathBuf>,
    /// Record turns at full precision
    #[arg(long)]
    pub(crate) longtics: bool,
    /// Turn in a demo's coarse steps even when not recording
    #[arg(long)]
    pub(crate) shorttics: bool,
    /// Start this far into the demo, as seconds or M:SS; if negative, this far from its end
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    pub(crate) skipsec: Option<Moment>,
    /// The same, in tics
    #[arg(long, value_name = "TICS", value_parser = Moment::from_tics, conflicts_with = "skipsec")]
    skiptic: Option<Moment>,
    /// Stop a timed demo after this many tics
    #[arg(long, value_name = "TICS")]
    pub(crate) stop_after: Option<u32>,
    /// Write each level's time and counts to levelstat.txt
    #[arg(long)]
    pub(crate) levelstat: bool,
    /// Run the demo with no window, picture or sound
    #[arg(long)]
    pub(crate) nodraw: bool,
    /// Draw each frame but do not show it
    #[arg(long)]
    pub(crate) noblit: bool,
    /// Turn the demo into a video, as `smelt video` does
    #[arg(long, value_name = "FILE")]
    viddump: Option<PathBuf>,
}

impl DemoArgs {
    pub(crate) fn skip(&self) -> Option<Moment> {
        self.skipsec.or(self.skiptic)
    }
}

/// Which sounds to leave out.
#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Sound")]
pub(crate) struct SoundArgs {
    /// No effects and no music
    #[arg(long)]
    nosound: bool,
    /// No music
    #[arg(long)]
    nomusic: bool,
    /// No effects
    #[arg(long)]
    nosfx: bool,
}

impl SoundArgs {
    pub(crate) fn is_silent(self) -> bool {
        self.nosound || (self.nosfx && self.nomusic)
    }

    /// Speakers on a mixer, for the kinds of sound that are wanted.
    pub(crate) fn speakers(self, mixer: Mixer<SoundSource>) -> Speakers {
        Speakers::new(mixer).with_effects(!self.nosfx).with_music(!self.nomusic)
    }
}

/// The window and what steers in it.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Window")]
pub(crate) struct WindowArgs {
    /// Play in a window
    #[arg(long, alias = "nofullscreen", overrides_with = "fullscreen")]
    window: bool,
    /// Fill the screen
    #[arg(long, alias = "nowindow")]
    fullscreen: bool,
    /// The window's width
    #[arg(long, value_name = "PIXELS", value_parser = values::side)]
    width: Option<u32>,
    /// The window's height
    #[arg(long, value_name = "PIXELS", value_parser = values::side)]
    height: Option<u32>,
    /// The window's size; a final w means in a window, and f full screen
    #[arg(long, visible_alias = "geom", value_name = "WxH")]
    geometry: Option<Geometry>,
    /// Do not steer with the mouse
    #[arg(long)]
    pub(crate) nomouse: bool,
    /// Leave the pointer free to go out of the window
    #[arg(long)]
    pub(crate) nograbmouse: bool,
    /// Ignore gamepads
    #[arg(long)]
    nojoy: bool,
    /// dsda-doom's choice of renderer; smelt has one.
    #[arg(long, hide = true)]
    vidmode: Option<String>,
}

impl WindowArgs {
    /// The size that the flags ask for. One side alone gives a window of the settings' shape.
    pub(crate) fn size(&self, settings: &Settings) -> Option<Size> {
        let (usual_width, usual_height) = (settings.window_width, settings.window_height);
        let (width, height) = match (self.width, self.height) {
            (None, None) => return self.geometry.map(|geometry| geometry.size),
            (Some(width), None) => (width, width * usual_height / usual_width),
            (None, Some(height)) => (height * usual_width / usual_height, height),
            (Some(width), Some(height)) => (width, height),
        };
        Some(Size { width: width.max(1), height: height.max(1) })
    }

    pub(crate) fn apply(&self, settings: &mut Settings) {
        let by_flag = (self.window || self.fullscreen).then_some(self.fullscreen);
        let by_geometry = self.geometry.and_then(|geometry| geometry.fullscreen);
        settings.fullscreen = by_flag.or(by_geometry).unwrap_or(settings.fullscreen);
        settings.gamepad &= !self.nojoy;
    }
}

/// Where the player's own files are.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Places")]
pub(crate) struct PlaceArgs {
    /// The settings file
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// The folder for saved games
    #[arg(long, visible_alias = "savedir", value_name = "FOLDER")]
    pub(crate) save: Option<PathBuf>,
    /// The folder for screenshots
    #[arg(long, value_name = "FOLDER")]
    pub(crate) shotdir: Option<PathBuf>,
}

#[derive(Args, Clone, Default)]
pub(crate) struct PlayArgs {
    #[command(flatten)]
    pub(crate) game: GameArgs,
    /// Reload WADs and patches when they are saved, and stay in place
    #[arg(long, conflicts_with_all = ["record", "recordfromto"], help_heading = "Files")]
    pub(crate) watch: bool,
    #[command(flatten)]
    pub(crate) start: StartArgs,
    #[command(flatten)]
    pub(crate) network: NetworkArgs,
    #[command(flatten)]
    pub(crate) demo: DemoArgs,
    #[command(flatten)]
    pub(crate) runner: RunnerArgs,
    #[command(flatten)]
    pub(crate) picture: PictureArgs,
    /// List the graphics adapters
    #[arg(long, help_heading = "Picture")]
    pub(crate) gpu_info: bool,
    #[command(flatten)]
    pub(crate) window: WindowArgs,
    #[command(flatten)]
    pub(crate) sound: SoundArgs,
    #[command(flatten)]
    pub(crate) places: PlaceArgs,
    /// Whether the files were chosen in the window, and so start at their title screen.
    #[arg(skip)]
    pub(crate) is_chosen: bool,
}

impl PlayArgs {
    /// Whether the flags leave it open what to play.
    pub(crate) fn names_no_game(&self) -> bool {
        let (GameArgs { bare, iwad, file, deh, showcase, .. }, start) = (&self.game, &self.start);
        let names_files =
            iwad.is_some() || *showcase || [bare, file, deh].iter().any(|names| !names.is_empty());
        let has_purpose =
            self.demo_name().is_some() || start.loadgame.is_some() || self.network.options().role.is_some();
        !names_files && !has_purpose && !self.starts_a_map()
    }

    /// Whether a flag asks for a new game at once.
    pub(crate) fn starts_a_map(&self) -> bool {
        let start = &self.start;
        let names_a_place = start.warp.is_some() || start.episode.is_some() || start.start.is_some();
        names_a_place || start.skill().is_some() || self.demo.record.is_some() || !self.game.race.is_empty()
    }

    /// The flags for files that were chosen in the window. Only those about the machine carry over.
    pub(crate) fn for_chosen(&self, game: GameArgs) -> Self {
        let Self { picture, window, sound, places, .. } = self.clone();
        let game = GameArgs { noautoload: self.game.noautoload, ..game };
        Self {
            game,
            network: self.network.of_machine(),
            picture,
            window,
            sound,
            places,
            is_chosen: true,
            ..Self::default()
        }
    }

    /// The demo that one of the flags names.
    pub(crate) fn demo_name(&self) -> Option<&PathBuf> {
        let DemoArgs { timedemo, fastdemo, recordfromto, .. } = &self.demo;
        timedemo.as_ref().or(fastdemo.as_ref()).or(recordfromto.first()).or(self.game.demo_name())
    }

    /// The files and rules, as if that flag had been `-playdemo`.
    pub(crate) fn demo_game(&self) -> GameArgs {
        GameArgs { playdemo: self.demo_name().cloned(), ..self.game.clone() }
    }

    /// What `-viddump` asks for, in the terms of `smelt video`.
    pub(crate) fn video(&self) -> Option<VideoArgs> {
        Some(VideoArgs {
            out: self.demo.viddump.clone()?,
            size: self.window.size(&Settings::default()),
            fps: None,
            quality: Quality::default(),
            hud: Hud::Classic,
            skipsec: self.demo.skip(),
            stop_after: self.demo.stop_after,
            game: self.demo_game(),
            picture: self.picture.clone(),
            sound: self.sound,
            config: self.places.config.clone(),
        })
    }
}

impl Cli {
    /// Parses the words after the program's name. A request for help or the version is answered here, and
    /// ends the program.
    pub(crate) fn read(words: impl IntoIterator<Item = OsString>) -> Result<Self> {
        let (words, notes) = words::normalize(words)?;
        match Self::try_parse_from(std::iter::once("smelt".into()).chain(words)) {
            Ok(cli) => Ok(Self { notes, ..cli }),
            Err(answer) if !answer.use_stderr() => answer.exit(),
            Err(error) => bail!(one_line(&error)),
        }
    }

    /// Whether these words, which may not parse, start with a command such as `video`.
    pub(crate) fn names_a_command(words: &[OsString]) -> bool {
        words.first().is_some_and(|first| Self::command().find_subcommand(first).is_some())
    }

    /// Whether a person is waiting for a window, and not a script for a result.
    pub(crate) fn may_show_error(&self) -> bool {
        let DemoArgs { timedemo, fastdemo, nodraw, viddump, .. } = &self.play.demo;
        let is_scripted = *nodraw
            || self.play.gpu_info
            || self.play.network.dedicated
            || [timedemo, fastdemo, viddump].iter().any(|flag| flag.is_some());
        self.command.is_none() && !is_scripted && !self.play.game.no_message_box
    }

    pub(crate) fn game(&self) -> &GameArgs {
        match &self.command {
            Some(Command::Video(args)) => &args.game,
            Some(Command::Inspect(args)) => &args.game,
            Some(Command::Frames(args)) => &args.game,
            Some(Command::Trace(args)) => &args.game,
            Some(Command::Verify(args)) => &args.game,
            _ => &self.play.game,
        }
    }
}

/// A usage error without clap's advice and usage lines.
fn one_line(error: &clap::Error) -> String {
    if let (ErrorKind::UnknownArgument, Some(flag)) = (error.kind(), error.get(ContextKind::InvalidArg)) {
        let advice = match error.get(ContextKind::SuggestedArg) {
            Some(similar) => format!("did you mean {similar}?"),
            None => "--help lists them".to_owned(),
        };
        return format!("{flag} is not one of this command's flags; {advice}");
    }
    let text = error.to_string();
    let first_paragraph = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    first_paragraph.split_whitespace().collect::<Vec<_>>().join(" ")
}
