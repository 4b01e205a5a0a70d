//! The choices that Boom and its successors leave to a demo's header or the OPTIONS lump.

use std::ops;

use serde::{Deserialize, Serialize};

use super::Complevel;

macro_rules! comp_options {
    ($($(#[doc = $doc:literal])* $variant:ident $name:literal: $fixed:ident, $optional:ident;)*) => {
        /// A bug that can be switched back on, in the order of a demo's header.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Comp {
            $($(#[doc = $doc])* $variant,)*
        }

        impl Comp {
            /// Every one, in order.
            pub const ALL: [Self; 32] = [$(Self::$variant),*];

            /// Its name in an OPTIONS lump.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The complevel that fixed the bug, and the complevel that made it an option.
            const fn history(self) -> (Complevel, Complevel) {
                match self {
                    $(Self::$variant => (Complevel::$fixed, Complevel::$optional),)*
                }
            }
        }
    };
}

comp_options! {
    /// Any monster telefrags on map 30, and none elsewhere.
    Telefrag "comp_telefrag": MBF, MBF;
    /// Monsters cannot be pushed off ledges.
    Dropoff "comp_dropoff": MBF, MBF;
    /// A crushed corpse rises as a ghost.
    Vile "comp_vile": BOOM_201, MBF;
    /// Pain elementals stop at 21 lost souls.
    Pain "comp_pain": BOOM_201, MBF;
    /// Lost souls can be spat through walls.
    Skull "comp_skull": BOOM_201, MBF;
    /// Fast doors sound twice as they close.
    Blazing "comp_blazing": BOOM_201, MBF;
    /// Tagged doors do not fade their lights.
    DoorLight "comp_doorlight": BOOM_201, MBF;
    /// Searches among neighbouring sectors keep Doom's limits and bugs.
    Model "comp_model": BOOM_201, MBF;
    /// God mode does not stop 1,000 damage or more, and sector type 11 turns it off.
    God "comp_god": BOOM_201, MBF;
    /// Objects do not tip off ledges.
    Falloff "comp_falloff": MBF, MBF;
    /// Floors and ceilings can move through each other.
    Floors "comp_floors": BOOM_COMPATIBILITY, MBF;
    /// Invulnerability leaves the sky alone.
    Skymap "comp_skymap": MBF, MBF;
    /// Monsters keep a target that they have lost sight of.
    Pursuit "comp_pursuit": MBF, MBF;
    /// Monsters stick in door tracks.
    DoorStuck "comp_doorstuck": BOOM, MBF;
    /// Monsters walk off moving lifts.
    StayLift "comp_staylift": MBF, MBF;
    /// Dead players can exit.
    Zombie "comp_zombie": LXDOOM, MBF;
    /// Stairs are built with Doom's mistakes.
    Stairs "comp_stairs": BOOM, MBF;
    /// Power-up cheats wear off.
    InfiniteCheat "comp_infcheat": MBF, MBF;
    /// Lines with tag 0 act on every untagged sector.
    ZeroTags "comp_zerotags": BOOM_201, MBF;
    /// Only fast moves north or east are split in two.
    MoveBlock "comp_moveblock": LXDOOM, PRBOOM_2;
    /// Monsters without a place on the map respawn at its origin.
    Respawn "comp_respawn": PRBOOM_2, PRBOOM_2;
    /// Sounds keep Doom's small bugs.
    Sound "comp_sound": BOOM_COMPATIBILITY, PRBOOM_3;
    /// Any boss ends the eighth map of an episode.
    Tag666 "comp_666": ULTIMATE, PRBOOM_4;
    /// Lost souls do not bounce off floors and ceilings.
    Soul "comp_soul": PRBOOM_4, PRBOOM_4;
    /// Textures in two-sided lines do not animate.
    MaskedAnimation "comp_maskedanim": DOOM_1666, PRBOOM_4;
    /// The status bar shows the "ouch" face on gaining health, instead of on taking heavy damage.
    OuchFace "comp_ouchface": PRBOOM_1, PRBOOM_6;
    /// A patch's "Max Health" applies to bonuses alone.
    MaxHealth "comp_maxhealth": BOOM_COMPATIBILITY, PRBOOM_6;
    /// No built-in thing is translucent.
    Translucency "comp_translucency": BOOM_COMPATIBILITY, PRBOOM_6;
    /// Ledges block walking monsters, even when they are pushed.
    LedgeBlock "comp_ledgeblock": BOOM_201, MBF21;
    /// What the Spawn action makes takes its maker's side.
    FriendlySpawn "comp_friendlyspawn": PRBOOM_1, MBF21;
    /// Slow conveyors carry voodoo dolls too slowly.
    VoodooScroller "comp_voodooscroller": MBF21, MBF21;
    /// A line with its reserved flag set loses its extended flags.
    ReservedLineFlag "comp_reservedlineflag": MBF21, MBF21;
}

impl Comp {
    /// Whether MBF21 fixed the bug for good, and left its flag out of a demo's header.
    pub fn is_withdrawn_by_mbf21(self) -> bool {
        use Comp::{MaskedAnimation, MaxHealth, MoveBlock, OuchFace, Sound, Tag666, Translucency};
        matches!(self, MoveBlock | Sound | Tag666 | MaskedAnimation | OuchFace | MaxHealth | Translucency)
    }
}

/// The options as a demo's header records them. [`Compat`](super::Compat) works out their effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// Monsters return to their last enemy.
    pub monsters_remember: bool,
    /// Floors can be icy or muddy.
    pub variable_friction: bool,
    /// Firing pushes the player back.
    pub weapon_recoil: bool,
    /// Wind and currents work.
    pub allow_pushers: bool,
    /// The view and the weapon bob.
    pub player_bobbing: bool,
    /// Each class of random numbers has its own sequence.
    pub demo_insurance: bool,
    /// Monsters on one side fight when they hurt each other.
    pub monster_infighting: bool,
    /// How many of the other players' starts hold a dog.
    pub player_helpers: u8,
    /// How far friends keep apart, in units.
    pub friend_distance: u16,
    /// Monsters with a ranged attack back away from melee.
    pub monster_backing: bool,
    /// Monsters avoid crushers.
    pub monster_avoid_hazards: bool,
    /// Ice and mud affect monsters.
    pub monster_friction: bool,
    /// Monsters come to the aid of dying friends.
    pub help_friends: bool,
    /// Dogs jump down after their owner.
    pub dog_jumping: bool,
    /// Monsters climb steep stairs.
    pub monkeys: bool,
    /// The bugs that are switched on. Index the options with a [`Comp`] to reach one.
    pub comp: [bool; Comp::ALL.len()],
    /// Line types 40, 151, 166 and 186 move both planes. No other engine does this, so no demo may.
    pub intended_ceiling_specials: bool,
    /// A demo is being played or recorded, so nothing may differ from the engine that it names.
    pub in_demo: bool,
}

impl Options {
    /// What a new game at that level starts with.
    pub fn defaults(level: Complevel) -> Self {
        let boom = !level.is_vanilla();
        let mbf = level >= Complevel::MBF;
        let mut options = Self {
            monsters_remember: boom,
            variable_friction: boom,
            weapon_recoil: false,
            allow_pushers: boom,
            player_bobbing: true,
            demo_insurance: false,
            monster_infighting: true,
            player_helpers: 0,
            friend_distance: if mbf { 128 } else { 0 },
            monster_backing: false,
            monster_avoid_hazards: mbf,
            monster_friction: mbf,
            help_friends: false,
            dog_jumping: mbf,
            monkeys: false,
            comp: [false; Comp::ALL.len()],
            intended_ceiling_specials: false,
            in_demo: false,
        };
        options[Comp::Zombie] = true;
        for comp in [Comp::Pursuit, Comp::LedgeBlock, Comp::FriendlySpawn, Comp::ReservedLineFlag] {
            options[comp] = level > Complevel::MBF;
        }
        options.comp = Comp::ALL.map(|comp| options.has_bug(level, comp));
        options
    }

    /// Whether a bug is in force at a complevel. If that engine has an option for the bug, the option
    /// decides.
    pub fn has_bug(&self, level: Complevel, comp: Comp) -> bool {
        let (fixed, optional) = comp.history();
        let withdrawn = level >= Complevel::MBF21 && comp.is_withdrawn_by_mbf21();
        if level < optional { level < fixed } else { self[comp] && !withdrawn }
    }
}

impl ops::Index<Comp> for Options {
    type Output = bool;

    fn index(&self, comp: Comp) -> &bool {
        &self.comp[comp as usize]
    }
}

impl ops::IndexMut<Comp> for Options {
    fn index_mut(&mut self, comp: Comp) -> &mut bool {
        &mut self.comp[comp as usize]
    }
}
