//! Every setting: its description, menu label, key, type, default and allowed values.

use crate::parameters::ShaderParameter;
use crate::setting::{declaration, preferences, settings};
use crate::value::Kind::{self, Path, Switch};
use crate::value::{Field, Value, choices};
use crate::{Bindings, Page, Setting};

const fn number(min: u32, max: u32, step: u32, unit: &'static str) -> Kind {
    Kind::Number { min, max, step, unit }
}

const PERCENT: Kind = number(0, 100, 5, "%");
const SENSITIVITY: Kind = number(5, 1000, 5, "%");

settings! {
    Video {
        /// Fill the screen, at the desktop's resolution.
        "Full screen" fullscreen: bool = false, Switch;
        /// The window's width at start, in pixels.
        "Window width" window_width: u32 = 1280, number(320, 7680, 160, "");
        /// The window's height at start, in pixels.
        "Window height" window_height: u32 = 720, number(200, 4320, 40, "");
        /// Wait for the display between frames, so that the picture never tears.
        "Vsync" vsync: bool = true, Switch;
        /// The most frames to draw in a second; 0 is no limit.
        "Frame limit" frame_limit: u32 = 0, number(0, 1000, 5, " fps");
        /// Draw movement between the game's 35 tics a second.
        "Smooth motion" interpolation: bool = true, Switch;
        /// How many rows of pixels to draw: the window's own, or a multiple of Doom's 200 for the
        /// chunky look.
        "Render scale" render_scale: RenderScale = RenderScale::Native, RenderScale::KIND;
        /// The view's width in degrees on a 4:3 screen. A wider window sees more.
        "Field of view" field_of_view: u32 = 90, number(60, 120, 5, "");
        /// Brightens the picture's dark parts, in percent; 100 leaves the palette as it is.
        "Gamma" gamma: u32 = 100, number(50, 200, 5, "%");
        /// How one screen gives way to the next.
        "Screen wipe" wipe: WipeStyle = WipeStyle::Melt, WipeStyle::KIND;
        /// The strength of the red flash of damage and the yellow one of pickups, in percent.
        "Flashes" flash_strength: u32 = 100, PERCENT;
        /// The strength of the tints of the radiation suit and the berserk pack, in percent.
        "Tints" tint_strength: u32 = 100, PERCENT;
        /// Make every animated flat swirl, not only those that a WAD asks for.
        "Swirling liquids" swirl: bool = false, Switch;
    }

    Hud {
        /// Doom's status bar, a compact display over the full view, or nothing.
        "HUD" hud: HudStyle = HudStyle::Classic, HudStyle::KIND;
        /// The size of the compact display and of messages, in percent of the original's text.
        "HUD size" hud_scale: u32 = 75, number(25, 100, 25, "%");
        /// Show kills, items, secrets and time above the status bar too.
        "Level stats" level_stats: bool = false, Switch;
        /// Show messages about pickups and locked doors.
        "Messages" messages: bool = true, Switch;
        /// Say so when a secret is found.
        "Announce secrets" announce_secrets: bool = true, Switch;
        /// A mark in the middle of the view.
        "Crosshair" crosshair: Crosshair = Crosshair::None, Crosshair::KIND;
        /// Show frames a second and the 99th percentile frame time.
        "Frame rate" show_frame_rate: bool = false, Switch;
        /// Keep the automap centred on the player.
        "Map follows" automap_follow: bool = true, Switch;
        /// Turn the automap so that the player faces up.
        "Map rotates" automap_rotate: bool = false, Switch;
        /// Draw the automap over the view.
        "Map overlay" automap_overlay: bool = false, Switch;
        /// Draw the blockmap's grid on the automap.
        "Map grid" automap_grid: bool = false, Switch;
    }

    Sound {
        /// The loudness of sound effects, in percent.
        "Effects volume" effects_volume: u32 = 70, PERCENT;
        /// The loudness of music, in percent.
        "Music volume" music_volume: u32 = 70, PERCENT;
        /// How many effects can sound at once. The original has 8.
        "Channels" channels: u32 = 32, number(1, 64, 4, "");
        /// Vary the pitch of effects at random, as Doom 1.2 does.
        "Pitch variation" pitch_variation: bool = false, Switch;
        /// Let an effect play to its end when the thing that makes it is gone, such as a rocket's blast.
        "Full sounds" full_sounds: bool = false, Switch;
        /// What plays MUS and MIDI music: a SoundFont if there is one, or FM, like a Sound Blaster.
        "Synthesizer" synthesizer: Synthesizer = Synthesizer::SoundFont, Synthesizer::KIND;
        /// The .sf2 file to play music with. Empty means the system's.
        "SoundFont" soundfont: String = String::new(), Path;
    }

    Controls {
        /// Run without holding the run key, which then walks.
        "Always run" always_run: bool = true, Switch;
        /// Look up and down with the mouse or the right stick. Aiming stays automatic.
        "Free look" free_look: bool = false, Switch;
        /// How far the mouse turns the view, in percent.
        "Mouse speed" mouse_sensitivity: u32 = 100, SENSITIVITY;
        /// Pushing the mouse forward looks down.
        "Invert mouse" invert_mouse: bool = false, Switch;
        /// Pushing the mouse forward walks, as in the original, when free look is off.
        "Mouse walks" mouse_walks: bool = false, Switch;
        /// Read the mouse's raw motion, or follow the pointer, which suits virtual machines and remote
        /// desktops. Auto tells them apart.
        "Mouse mode" mouse_mode: MouseMode = MouseMode::Auto, MouseMode::KIND;
        /// Use gamepads.
        "Gamepad" gamepad: bool = true, Switch;
        /// How fast the right stick turns the view, in percent.
        "Stick speed" gamepad_sensitivity: u32 = 100, number(10, 400, 10, "%");
        /// How far a stick moves before it counts, in percent.
        "Dead zone" gamepad_dead_zone: u32 = 15, number(0, 50, 5, "%");
        /// Pushing the right stick forward looks down.
        "Invert stick" invert_gamepad: bool = false, Switch;
    }

    Gameplay {
        /// The skill that a new game offers first and that -warp starts at.
        "Default skill" default_skill: u32 = 3, number(1, 5, 1, ""),
            shown as "Too young to die" "Not too rough" "Hurt me plenty" "Ultra-Violence" "Nightmare";
        /// Whose rules to play by when no flag, demo or COMPLVL lump says. Auto takes the lowest level
        /// whose features the files use.
        "Complevel" default_complevel: DefaultComplevel = DefaultComplevel::Auto, DefaultComplevel::KIND;
        /// A few rare switches are meant to raise a ceiling and lower a floor, but Doom moves only the ceiling.
        /// Demos always keep the bug.
        "Stuck floor bug" ceiling_specials: CeilingSpecials = CeilingSpecials::Faithful, CeilingSpecials::KIND,
            shown as "as in Doom" "fixed";
        /// Save the game at the start of each level.
        "Autosave" autosave: bool = true, Switch;
        /// The memory that rewinding may use, in megabytes; 0 turns it off.
        "Rewind memory" rewind_megabytes: u32 = 256, number(0, 4096, 64, " MB");
    }
}

preferences! {
    Video after wipe {
        /// How one screen gives way to the next: a built-in wipe, or a shader in the wipes folder.
        "Screen wipe" wipe: String = "melt".to_owned(), Path, takes "a wipe's name, or a shader's path";
        /// How fast wipes run, in percent.
        "Wipe speed" wipe_speed: u32 = 100, number(25, 400, 25, "%");
        /// Let the game go on under a wipe. Doom stands still until it ends.
        "Play in wipes" live_wipe: bool = false, Switch;
        /// What the finished picture is shown through: a built-in filter, or a shader in the filters folder.
        "Filter" filter: String = "none".to_owned(), Path, takes "a filter's name, or a shader's path";
    }

    Video after render_scale {
        /// The picture's shape: the window's own, or a fixed one with black bars beside it.
        "Aspect ratio" aspect_ratio: AspectRatio = AspectRatio::Window, AspectRatio::KIND;
    }

    Video after field_of_view {
        /// How much the view bobs as you walk, in percent. Less helps against motion sickness.
        "View bob" view_bob: u32 = 100, PERCENT;
        /// How much the weapon swings as you walk, in percent.
        "Weapon bob" weapon_bob: u32 = 100, PERCENT;
        /// Fire from the middle of the view. Doom fires from wherever the weapon had swung to.
        "Centred weapon" centered_weapon: bool = false, Switch;
    }

    Hud after hud {
        /// Which of the layouts in an SBARDEF lump takes the status bar's place.
        "Mod's layout" hud_layout: u32 = 1, number(1, 32, 1, "");
    }

    Hud after hud_scale {
        /// List every kind of ammunition on the compact display.
        "All ammunition" all_ammo: bool = false, Switch;
    }

    Hud after level_stats {
        /// Give times to the hundredth, in a level and on the intermission.
        "Hundredths" hundredths: bool = true, Switch;
        /// List the last few tic commands. In a recording this counts as an aid.
        "Show input" show_input: bool = false, Switch;
        /// Show how far the player moves in a tic. In a recording this counts as an aid.
        "Show speed" show_speed: bool = false, Switch;
        /// Show the player's place and angle. In a recording this counts as an aid.
        "Show coordinates" show_coordinates: bool = false, Switch;
    }

    Hud after crosshair {
        /// The crosshair's colour. By health, it goes from blue through green and yellow to red.
        "Crosshair colour" crosshair_color: CrosshairColor = CrosshairColor::Green, CrosshairColor::KIND;
    }

    Hud after automap_grid {
        /// The automap's colours: Boom's, or ones that stay apart with red-green colour blindness.
        "Map colours" automap_colors: AutomapColors = AutomapColors::Boom, AutomapColors::KIND,
            shown as "Boom" "colour-blind";
    }

    Sound after soundfont {
        /// Where sound goes. While the one that is named is missing, the system's default stands in.
        "Device" sound_device: String = "default".to_owned(), Path, takes "\"default\", or a name that `smelt doctor` lists";
        /// Milliseconds of sound mixed at a time. More means fewer gaps but more delay. 0 starts short, and grows after gaps.
        "Buffer" sound_buffer: u32 = 0, number(0, 100, 5, " ms"), shown as "auto";
    }

    Gameplay after autosave {
        /// After a death, Use loads your latest save of that map. When off, it starts the map again with a pistol.
        "Load on death" load_after_death: bool = true, Switch;
        /// Raise a weapon that you pick up. Demos and recordings always do.
        "Switch on pickup" switch_on_pickup: bool = true, Switch;
        /// While recording, bar every aid, so that the run is a clean one.
        "Strict recording" strict: bool = false, Switch;
        /// What the others call you in a network game, and the author in a demo's text file.
        "Name" player_name: String = String::new(), Path, takes "any text";
    }
}

choices! {
    /// How many rows of pixels a frame has.
    RenderScale {
        /// As many as the window.
        Native = "native",
        /// 200.
        X1 = "1x",
        /// 400.
        X2 = "2x",
        /// 600.
        X3 = "3x",
        /// 800.
        X4 = "4x",
    }

    /// The wipes that [`Settings`] can name. [`Preferences`] can name any.
    WipeStyle {
        /// Doom's falling columns.
        Melt = "melt",
        /// As in Strife and ZDoom.
        Crossfade = "crossfade",
        /// As in ZDoom.
        Burn = "burn",
        /// At once, as in Heretic and Hexen.
        None = "none",
    }

    /// What shows the player's state.
    HudStyle {
        /// The status bar.
        Classic = "classic",
        /// A few figures over the full view.
        Compact = "compact",
        /// Nothing.
        None = "none",
    }

    /// The mark in the middle of the view.
    Crosshair {
        /// No mark.
        None = "none",
        /// A small cross.
        Cross = "cross",
        /// One dot.
        Dot = "dot",
    }

    /// The crosshair's colour.
    #[non_exhaustive]
    CrosshairColor {
        /// Green.
        Green = "green",
        /// White.
        White = "white",
        /// Yellow.
        Yellow = "yellow",
        /// Red.
        Red = "red",
        /// Blue.
        Blue = "blue",
        /// That of the health on the compact HUD.
        Health = "health",
    }

    /// The automap's colours.
    #[non_exhaustive]
    AutomapColors {
        /// Boom's.
        Boom = "boom",
        /// Ones that differ in lightness, or between blue and yellow.
        ColorBlind = "color-blind",
    }

    /// The shape of the picture.
    #[non_exhaustive]
    AspectRatio {
        /// The window's.
        Window = "auto",
        /// The original's.
        FourByThree = "4:3",
        /// 16:10.
        SixteenByTen = "16:10",
        /// 16:9.
        SixteenByNine = "16:9",
        /// 21:9.
        TwentyOneByNine = "21:9",
    }

    /// What plays MUS and MIDI music.
    Synthesizer {
        /// A SoundFont, where there is one.
        SoundFont = "soundfont",
        /// FM synthesis from the WAD's GENMIDI.
        Fm = "fm",
    }

    /// Where the mouse's motion is read.
    MouseMode {
        /// Raw, until raw events prove to hold positions.
        Auto = "auto",
        /// From the device.
        Raw = "raw",
        /// From the pointer's position.
        Pointer = "pointer",
    }

    /// The rules to play by when nothing else says.
    DefaultComplevel {
        /// The lowest that the files need.
        Auto = "auto",
        /// Those of the IWAD's own program: 2, 3 or 4.
        Vanilla = "vanilla",
        /// Complevel 9.
        Boom = "boom",
        /// Complevel 11.
        Mbf = "mbf",
        /// Complevel 21.
        Mbf21 = "mbf21",
    }

    /// What line types 40, 151, 166 and 186 do.
    CeilingSpecials {
        /// What they do in Doom and Boom.
        Faithful = "faithful",
        /// Raise the ceiling and lower the floor.
        Intended = "intended",
    }
}

impl RenderScale {
    /// The rows to draw for a window of this height, never more than it has.
    pub fn rows(self, window_height: u32) -> u32 {
        match self {
            Self::Native => window_height,
            multiple => window_height.min(200 * multiple as u32),
        }
    }
}

impl AspectRatio {
    /// The picture's width over its height, unless it takes the window's.
    pub fn width_over_height(self) -> Option<f32> {
        match self {
            Self::Window => None,
            Self::FourByThree => Some(4.0 / 3.0),
            Self::SixteenByTen => Some(16.0 / 10.0),
            Self::SixteenByNine => Some(16.0 / 9.0),
            Self::TwentyOneByNine => Some(21.0 / 9.0),
        }
    }
}
