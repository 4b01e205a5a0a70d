//! Every way in which the engines' line and sector types differ, by name.

use crate::{Comp, Complevel, Options};

/// The rules of line and sector types.
#[derive(Clone, Copy, Debug)]
pub struct SpecialRules {
    // Lines
    /// Boom's line types work.
    pub(super) boom_lines: bool,
    /// Generalized crushers can be started by walking.
    pub(super) generalized_walk_crushers: bool,
    /// Doom 1.2: missiles trigger lines, types above 98 are unknown, and fast floors always stop short.
    pub(super) doom_1_2_lines: bool,
    /// Numbered types with tag 0 act on every untagged sector.
    pub(super) zero_tags: bool,
    /// A walk or gun line that works once is used up even if nothing started.
    pub(super) failed_lines_are_spent: bool,
    /// Switches can be used from behind.
    pub(super) lines_work_from_behind: bool,
    /// A boss action can have a numbered walk type, as UMAPINFO's specification says. It cannot in
    /// dsda-doom 0.25.6, and demos must agree with that.
    pub(super) bosses_walk_lines: bool,
    /// Players without health can still leave the level.
    pub(super) dead_players_exit: bool,
    /// For a door that takes three keys, MBF counts the lack of the yellow skull as having it.
    pub(super) yellow_skull_backwards: bool,
    /// A teleported thing is put on the floor. Final Doom leaves it at its height.
    pub(super) teleports_land: bool,
    /// Types 40, 151, 166 and 186 start both planes.
    pub(super) intended_ceilings: bool,

    // Movers
    /// A sector has a mover for each plane, where Doom has room for one.
    pub(super) separate_floor_and_ceiling_movers: bool,
    /// Planes can pass each other, and things that do not fit hold up a sinking floor but not a crushing one.
    pub(super) doom_floors: bool,
    /// Searches among neighbours keep Doom's starting values, and its idea of a two-sided line.
    pub(super) doom_searches: bool,
    pub(super) next_floor_search: NextFloorSearch,
    /// The search for a model sector can give up before it has seen all lines.
    pub(super) model_search_ends_early: bool,
    /// A donut without an outside reads one from memory.
    pub(super) donut_overflow: bool,
    /// All stairs hurt what they squeeze.
    pub(super) stairs_bruise: bool,
    /// A busy sector is left out of a flight, but its step is added to the next.
    pub(super) busy_steps_count: bool,
    pub(super) busy_generalized_steps_count: bool,
    pub(super) next_flight: NextFlight,
    /// Pushed doors that work once also turn a moving door round.
    pub(super) every_pushed_door_reverses: bool,
    /// A pushed door with a tag lights the tagged sectors.
    pub(super) door_lights: bool,
    /// That light follows the door, where Boom switches it at the ends.
    pub(super) gradual_door_lights: bool,
    /// Fast doors close with two sounds, and reopen with a slow door's.
    pub(super) doom_fast_door_sounds: bool,

    // Sectors
    /// A light or timed door starts even if flags are set in the sector's type.
    pub(super) generalized_sectors: bool,
    /// MBF21's instant death works.
    pub(super) deadly_sectors: bool,
    /// Sector type 11 takes god mode away.
    pub(super) final_floor_ends_god_mode: bool,
    /// Wind, currents and point pushers work.
    pub(super) pushers: bool,
    /// Point pushers move all that lives or can be shot, and weaken with the square of the distance.
    pub(super) mbf_point_pushers: bool,
    /// Tagged walls scroll at the right speed for long lines too.
    pub(super) precise_wall_scrollers: bool,
}

/// How the search for the next higher floor takes more than 20 of them.
#[derive(Clone, Copy, Debug)]
pub(super) enum NextFloorSearch {
    Overflowing,
    CutShort,
    Complete,
}

/// Where the search for tagged sectors goes on after a flight of stairs.
#[derive(Clone, Copy, Debug)]
pub(super) enum NextFlight {
    AfterFirstStep,
    /// Doom uses one variable for the search and for the current step.
    AfterLastStep,
    /// MBF's imitation of that, which loses its way in Boom's hash table of tags.
    AlongLastStepsChain,
}

impl SpecialRules {
    pub(crate) fn new(level: Complevel, options: &Options) -> Self {
        let bug = |comp| options.has_bug(level, comp);
        let vanilla = level.is_vanilla();
        let mbf = level >= Complevel::MBF;
        let mbf21 = level == Complevel::MBF21;
        Self {
            boom_lines: !vanilla,
            generalized_walk_crushers: mbf21,
            doom_1_2_lines: level == Complevel::DOOM_12,
            zero_tags: bug(Comp::ZeroTags),
            failed_lines_are_spent: vanilla,
            lines_work_from_behind: level == Complevel::BOOM_201,
            bosses_walk_lines: !options.in_demo,
            dead_players_exit: bug(Comp::Zombie),
            yellow_skull_backwards: level == Complevel::MBF,
            teleports_land: level != Complevel::FINAL,
            intended_ceilings: options.intended_ceiling_specials && !options.in_demo,

            separate_floor_and_ceiling_movers: !vanilla,
            doom_floors: bug(Comp::Floors),
            doom_searches: bug(Comp::Model),
            next_floor_search: match level {
                _ if level < Complevel::DOSDOOM => NextFloorSearch::Overflowing,
                _ if vanilla => NextFloorSearch::CutShort,
                _ => NextFloorSearch::Complete,
            },
            model_search_ends_early: vanilla,
            donut_overflow: vanilla,
            stairs_bruise: vanilla,
            busy_steps_count: bug(Comp::Stairs) || level == Complevel::MBF,
            busy_generalized_steps_count: level < Complevel::BOOM,
            next_flight: match bug(Comp::Stairs) {
                true if mbf && level < Complevel::PRBOOM_3 => NextFlight::AlongLastStepsChain,
                true => NextFlight::AfterLastStep,
                false => NextFlight::AfterFirstStep,
            },
            every_pushed_door_reverses: level == Complevel::PRBOOM_4,
            door_lights: !bug(Comp::DoorLight),
            gradual_door_lights: mbf,
            doom_fast_door_sounds: bug(Comp::Blazing),

            generalized_sectors: !vanilla,
            deadly_sectors: mbf21,
            final_floor_ends_god_mode: bug(Comp::God),
            pushers: options.allow_pushers,
            mbf_point_pushers: mbf,
            precise_wall_scrollers: level >= Complevel::LXDOOM,
        }
    }
}
