//! Every way in which the engines differ, by name. The simulation reads these flags, never a complevel.
//!
//! Each flag is declared once, beside the condition under which it holds. `smelt-exactness` inverts each
//! in turn, and fails unless one of its demos then plays differently.

use smelt_units::Fixed;

use super::{Comp, Complevel, Options, Overflows, PrBoomFaults as PrBoom, Quirks};

/// Declares `Compat` and the `SpecialRules` within it. A flag is a `bool` unless it names another type.
macro_rules! compat {
    (
        |$level:ident, $options:ident, $quirks:ident, $bug:ident, $vanilla:ident, $mbf:ident, $mbf21:ident|
        Compat {
            $($(#[doc = $doc:literal])* $visibility:vis $name:ident $(: $kind:ty)? = $value:expr;)*
        }
        SpecialRules {
            $($(#[doc = $special_doc:literal])* $special:ident = $special_value:expr;)*
        }
    ) => {
        /// The rules in force, derived once from a complevel and its options.
        #[derive(Clone, Copy, Debug)]
        pub struct Compat {
            $($(#[doc = $doc])* $visibility $name: compat!(@type $($kind)?),)*
            /// The rules of line and sector types.
            pub specials: SpecialRules,
        }

        /// The rules of line and sector types.
        #[derive(Clone, Copy, Debug)]
        pub struct SpecialRules {
            $($(#[doc = $special_doc])* pub(crate) $special: bool,)*
        }

        impl Compat {
            /// The rules of that engine with those options, as today's dsda-doom has them.
            pub fn new(level: Complevel, options: &Options) -> Self {
                Self::with_quirks(level, options, &Quirks::default())
            }

            /// The same with some quirks.
            pub fn with_quirks($level: Complevel, $options: &Options, $quirks: &Quirks) -> Self {
                use Complevel as Level;
                let $bug = |comp| $options.has_bug($level, comp);
                let $vanilla = $level.is_vanilla();
                let $mbf = $level >= Level::MBF;
                let $mbf21 = $level >= Level::MBF21;
                let specials = SpecialRules { $($special: $special_value,)* };
                let compat = Self { $($name: $value,)* specials };
                #[cfg(feature = "invert-flags")]
                let compat = super::inversion::apply(compat);
                compat
            }

            #[cfg(feature = "invert-flags")]
            pub(super) fn flags_mut(&mut self) -> Vec<(&'static str, &mut dyn super::inversion::Flag)> {
                vec![
                    $((stringify!($name), &mut self.$name),)*
                    $((stringify!($special), &mut self.specials.$special),)*
                ]
            }
        }
    };
    (@type) => { bool };
    (@type $kind:ty) => { $kind };
}

compat! {
    |level, options, quirks, bug, vanilla, mbf, mbf21|

    Compat {
        // Random numbers and memory

        /// Random numbers come from Doom's table of 256.
        pub(crate) random_table = vanilla;
        /// Each class of random numbers has its own sequence, mixed with the game tic.
        pub(crate) separate_random_sequences = options.demo_insurance;
        /// A move that touches too many special lines overwrites what it did under DOS.
        pub(crate) spechit_overflow = vanilla && quirks.emulates(Overflows::SPECHIT);
        /// So does a shot that passes too many lines and things.
        pub(crate) intercepts_overflow = vanilla && quirks.emulates(Overflows::INTERCEPTS);
        /// A REJECT lump that is too short is followed by what it was under DOS.
        pub(crate) reject_overflow = vanilla && quirks.emulates(Overflows::REJECT);
        /// Beyond that it is padded with ones, which hide every sector from every other.
        pub(crate) reject_of_ones = quirks.has(PrBoom::REJECT_OF_ONES);
        /// A two-sided line with one side has a sector at address 0 behind it. Otherwise it is a wall.
        pub(crate) missing_back_side = vanilla && quirks.emulates(Overflows::MISSING_BACK_SIDE);
        /// A spechit overflow overwrites the variables that it did in DosDoom and TASDoom.
        pub(crate) dosdoom_memory = level == Level::DOSDOOM || level == Level::TASDOOM;
        /// Removing a thing clears its target, tracer and last enemy.
        pub(crate) removal_clears_targets = level >= Level::LXDOOM;

        // ID24

        /// ID24's exits, things, weapons and pickups work, and play takes notice of its skies and of any picture on any
        /// surface.
        pub id24 = level >= Level::ID24;
        /// Its other line types work, and textures and flats can stand for each other. None of that bears on play, so
        /// an MBF21 demo can have it.
        pub(crate) id24_looks = mbf21;

        // Maps

        /// Lines can block players alone, or walking monsters alone.
        pub(crate) mbf21_line_flags = mbf21;
        /// A line with the reserved flag keeps only Doom's flags, because some old editors set every spare
        /// bit.
        pub(crate) reserved_line_flag = mbf21 && bug(Comp::ReservedLineFlag);
        /// Things can be left out of co-op or deathmatch.
        pub(crate) extended_thing_flags = !vanilla;
        /// A thing with the reserved flag keeps only Doom's flags.
        pub(crate) reserved_thing_flag = level >= Level::LXDOOM;
        /// The 0 that starts each list of the blockmap is read as line 0.
        pub(crate) line_zero_in_every_cell = vanilla;
        /// The first entry of each blockmap list is skipped, even if it is not a 0.
        pub(crate) always_skip_first_cell_line = !vanilla && !mbf21;
        /// Removing slime trails moves vertices for play as well as for drawing.
        pub straightened_vertices = level >= Level::LXDOOM || quirks.has(PrBoom::STRAIGHTENED_VERTICES);
        /// A blockmap is built even if the map has one.
        pub(crate) rebuilt_blockmap = quirks.rebuild_blockmap;
        /// A built blockmap stops short of vertex 0 if that is the furthest east or north.
        pub(crate) blockmap_misses_first_vertex = !quirks.since(26, 0);
        /// Of a map's two trees, that of NODES is used and not the GL nodes.
        pub(crate) prefers_plain_nodes = !quirks.since(26, 0) || quirks.old_nodes;
        /// Only ten deathmatch starts count.
        pub(crate) ten_deathmatch_starts = level <= Level::BOOM_COMPATIBILITY;
        /// A player who respawns facing south or west has the fog misplaced as under DOS.
        pub(crate) spawn_fog_reads_tangents = level <= Level::FINAL || level == Level::PRBOOM_4;
        /// Fast monsters halve even a state of one tic, which then lasts no time.
        pub(crate) fast_halves_single_tics = vanilla;

        // Movement

        /// Each sector keeps a list of the things that overlap it.
        pub(crate) sector_contacts = !vanilla;
        /// A moving plane checks every thing in nearby blockmap cells, whether or not it touches the sector.
        pub(crate) planes_check_cells = bug(Comp::Floors);
        /// Linking a thing into its sectors overwrites `tmthing`, even during another thing's movement test.
        pub(crate) linking_overwrites_probe =
            !vanilla && (level < Level::PRBOOM_3 || quirks.has(PrBoom::LXDOOM));
        /// A movement test checks the lines that a nested search has marked, instead of skipping them.
        pub(crate) probe_forgets_nested_lines = mbf21;
        /// A non-solid thing passes through solid ones.
        pub(crate) only_solids_collide = !vanilla;
        /// Anything passes through a thing with no clipping.
        pub(crate) no_clip_blocks_nothing = !vanilla || quirks.has(PrBoom::NO_CLIP_BLOCKS_NOTHING);
        /// Things can bounce, be touchy or be friends, and players can walk out of a wall.
        pub(crate) mbf_things = mbf;
        /// Objects tip off ledges.
        pub(crate) torque = !bug(Comp::Falloff);
        /// Fast moves south and west are split in two as well.
        pub(crate) split_all_fast_moves = !bug(Comp::MoveBlock);
        /// A walking monster cannot be pushed off a ledge.
        pub(crate) ledges_block = bug(Comp::LedgeBlock);
        /// A conveyor overrides `ledges_block`.
        pub(crate) conveyors_push_off_ledges = mbf21;
        /// A move over a ledge follows Doom's test, without MBF's falling, jumping and avoiding.
        pub(crate) simple_ledges = bug(Comp::Dropoff);
        /// Under `simple_ledges`, momentum cannot carry a monster over a ledge either.
        pub(crate) simple_ledges_always_block =
            mbf && level <= Level::PRBOOM_2 && !quirks.has(PrBoom::NO_DROP_OFF);
        /// Monsters measure a drop from their last position, and so can climb steep stairs.
        pub(crate) steep_stairs = mbf && options.monkeys;
        /// Floors can be icy or muddy.
        pub(crate) variable_friction = options.variable_friction && level > Level::BOOM_COMPATIBILITY;
        /// Friction is read from the sectors that a thing stands in. Boom copies it to each player in every
        /// tic instead.
        pub(crate) friction_from_sectors = mbf || quirks.has(PrBoom::MBF_FRICTION);
        /// That friction has limits, acts on more than players, and acts in deep water.
        pub(crate) full_sector_friction = mbf;
        /// A thing whose move was blocked gets ordinary friction, even on ice.
        pub(crate) blocked_things_feel_no_ice = level == Level::BOOM || level == Level::LXDOOM;
        /// A player who cannot slide loses all momentum.
        pub(crate) failed_slide_stops = level == Level::BOOM_201;
        /// A slide's angle is increased slightly, so that rounding cannot reverse the slide.
        pub(crate) nudged_slides = !vanilla;
        /// A slow voodoo doll stops even while its player is moving. Its stopping also ends the player's
        /// running animation.
        pub(crate) dolls_stop_alone = level >= Level::LXDOOM;
        /// A doll on a conveyor is exempt from `dolls_stop_alone`.
        pub(crate) conveyors_keep_dolls_moving = !bug(Comp::VoodooScroller);
        /// A voodoo doll's steps and falls move its player's view.
        pub(crate) dolls_move_view = vanilla;
        /// Missiles and bullets vanish into any wall whose back sector has a sky, at any height.
        pub(crate) sky_swallows_walls = vanilla;
        /// A charging lost soul bounces off the floor.
        pub(crate) souls_bounce_off_floors =
            !bug(Comp::Soul) || (level > Level::DOOM_19 && level < Level::PRBOOM_4);
        /// A lost soul's bounce off the floor comes after its fall has been zeroed, so it only reverses
        /// upward momentum.
        pub(crate) late_floor_bounce = level <= Level::DOOM_19;
        /// A lost soul's bounce off the ceiling comes after its climb has been zeroed, so it does not bounce
        /// down.
        pub(crate) late_ceiling_bounce = bug(Comp::Soul);
        /// Any monster telefrags on map 30, and none elsewhere. Without this, only those from a spawn cube
        /// do.
        pub(crate) telefrags_by_map = bug(Comp::Telefrag);
        /// The intercepts of shots and slides are worked out in 64 bits.
        pub(crate) precise_intercepts = level >= Level::PRBOOM_4;
        /// MBF21's "kill grounded monsters" sectors work.
        pub(crate) sectors_kill_monsters = mbf21;

        // Sight

        /// Sight follows the blockmap instead of the BSP tree.
        pub(crate) sight_by_blockmap = level == Level::DOOM_12;
        /// A point counts as on a horizontal line when its x equals the line's y.
        pub(crate) sight_confuses_axes = level < Level::PRBOOM_4;
        /// Sight ignores the lines outside the bounding box of the line of sight.
        pub(crate) sight_skips_distant_lines = !vanilla || quirks.has(PrBoom::LXDOOM);
        /// Things in one subsector always see each other.
        pub(crate) sight_within_subsector = mbf;
        /// Sight's intersections are worked out in 64 bits.
        pub(crate) precise_sight = level == Level::PRBOOM_4;
        /// Sight uses LxDoom's side test, and its shortcut by heights.
        pub(crate) lxdoom_sight = level == Level::LXDOOM || quirks.has(PrBoom::LXDOOM);

        // Monsters

        /// Monsters follow Doom 1.2. Melee range ignores the target's radius, a demon's bite is a hitscan,
        /// and a monster can target itself.
        pub(crate) doom_1_2_monsters = level == Level::DOOM_12;
        /// Monsters choose targets and paths as in MBF.
        pub(crate) mbf_monsters = mbf;
        /// A monster gives up looking for friends to attack if a hurt player is alone on their list. It then misses any
        /// that a patch has made friendly by its flag alone.
        pub(crate) lone_player_ends_search = quirks.since(28, 0);
        /// Monsters return to their last enemy.
        pub(crate) monsters_remember = !vanilla && options.monsters_remember;
        /// Monsters on one side fight when they hurt each other.
        pub(crate) infighting = !mbf || options.monster_infighting;
        /// Monsters with a ranged attack back away from melee.
        pub(crate) monsters_back_away = mbf && options.monster_backing;
        /// Monsters avoid crushers.
        pub(crate) monsters_avoid_crushers =
            (mbf && options.monster_avoid_hazards) || quirks.has(PrBoom::AVOIDS_HAZARDS);
        /// Ice and mud affect monsters.
        pub(crate) monsters_feel_friction = mbf && options.monster_friction;
        /// Monsters come to the aid of dying friends.
        pub(crate) monsters_help_friends = mbf && options.help_friends;
        /// Monsters stay on a lift that their target shares.
        pub(crate) monsters_stay_on_lifts = !bug(Comp::StayLift);
        /// Monsters keep a living target even when they cannot see it.
        pub(crate) endless_pursuit = bug(Comp::Pursuit);
        /// A monster that activates a door always counts that as a successful move, so it can stick in the
        /// door track.
        pub(crate) monsters_stick_in_doors = bug(Comp::DoorStuck);
        /// How many dogs join a single player.
        pub(crate) helpers: u8 = if mbf { options.player_helpers } else { 0 };
        /// Dogs jump down after their owner.
        pub(crate) helpers_jump = mbf && options.dog_jumping;
        /// How far friends keep apart.
        pub(crate) friend_distance: Fixed = Fixed::from_int(options.friend_distance.into());
        /// A monster leaves its list of friends or enemies as soon as it dies.
        pub(crate) death_leaves_monster_list =
            (level == Level::MBF && !quirks.has(PrBoom::DEAD_STAY_LISTED)) || mbf21;
        /// A crushed corpse rises as a ghost.
        pub(crate) ghost_monsters = bug(Comp::Vile);
        /// An arch-vile's fire spawns with the target's x as its y, before it is moved into place.
        pub(crate) fire_confuses_axes = level < Level::LXDOOM;
        /// Pain elementals stop at 21 lost souls.
        pub(crate) lost_soul_limit = bug(Comp::Pain);
        /// Lost souls can be spat through walls.
        pub(crate) souls_pass_walls = bug(Comp::Skull);
        /// A monster that has no spawn point respawns at (0, 0), instead of where it died.
        pub(crate) respawn_at_origin = bug(Comp::Respawn);
        /// Any boss ends the eighth map of an episode.
        pub(crate) any_boss_ends_episode = bug(Comp::Tag666);
        /// The final boss returns to its first spawn spot whenever a shooter wakes.
        pub(crate) brain_restarts_on_waking = vanilla && !quirks.has(PrBoom::BOOM_BRAIN);
        /// A monster that a cube's arch-vile raises counts as having come from a cube.
        pub(crate) cubes_claim_raised_monsters = quirks.since(26, 0);
        /// In co-op, a kill that nobody made goes to a player at random.
        pub(crate) stray_kills_at_random = level >= Level::LXDOOM;

        // DeHackEd

        /// Health stops at 199, and lost souls count as kills.
        pub(crate) doom_1_2_definitions = level == Level::DOOM_12;
        /// MBF's general-purpose actions work.
        pub(crate) mbf_actions = level >= Level::LXDOOM || quirks.has(PrBoom::MBF_ACTIONS);
        /// The actions that MBF added for the press beta work.
        pub(crate) beta_actions = mbf;
        /// MBF21's actions work.
        pub(crate) mbf21_actions = mbf21;
        /// The Mushroom action reads its state's two numbers.
        pub(crate) tunable_mushroom = (level == Level::MBF && !quirks.has(PrBoom::PLAIN_MUSHROOM)) || mbf21;
        /// AddFlags and RemoveFlags link or unlink a thing at once if they change whether it is to be linked.
        pub(crate) flags_relink = quirks.since(28, 2);
        /// A spent LineEffect leaves its thing as a fake player, as in dsda-doom. Only demos need that bug.
        pub(crate) spent_line_effects_fake_player = options.in_demo;
        /// A thing made by the Spawn action is friendly if its maker is.
        pub(crate) friendly_spawns = mbf && bug(Comp::FriendlySpawn) && !quirks.has(PrBoom::HOSTILE_SPAWNS);
        /// Armour bonuses and megaspheres use a patch's armour classes.
        pub(crate) patched_armor_classes = !vanilla || quirks.has(PrBoom::ARMOR_CLASSES);
        /// A patch's "Max Health" applies to bonuses alone.
        pub max_health_is_for_bonuses = bug(Comp::MaxHealth);

        // Players

        /// The simulation chooses between the two weapons in a slot, and replaces an empty weapon. From Boom
        /// on, the player's commands do both.
        pub automatic_weapon_choice = vanilla;
        /// That replacement may be the weapon in hand again, if a patch has given it other ammunition.
        pub(crate) empty_weapon_is_a_choice = quirks.since(29, 0);
        /// A command names a weapon by three bits, which leaves out the super shotgun.
        pub(crate) three_weapon_bits = vanilla && !quirks.has(PrBoom::DIRECT_SUPER_SHOTGUN);
        /// A weapon that is lowered with no other to follow comes up again. Otherwise the player has none.
        pub(crate) never_weaponless = mbf21 && quirks.since(28, 0);
        /// Weapons take their ammunition per shot, melee range and switching rules from MBF21's definitions.
        pub(crate) defined_weapons = mbf21;
        /// An empty super shotgun is lowered without being reloaded.
        pub(crate) empty_weapon_skips_reload = level >= Level::PRBOOM_4;
        /// A weapon rises from two units lower.
        pub(crate) weapons_start_lower = mbf;
        /// Firing pushes the player back.
        pub(crate) recoil = options.weapon_recoil && level > Level::BOOM_COMPATIBILITY;
        /// The view and the weapon bob.
        pub(crate) bobbing = vanilla || options.player_bobbing || (!mbf && quirks.has(PrBoom::ALWAYS_BOBS));
        /// Bobbing follows the player's own movement, and ignores conveyors and explosions.
        pub(crate) bobbing_follows_input = mbf;
        /// Bobbing is reduced on ice.
        pub(crate) ice_damps_bobbing =
            (level == Level::BOOM || level == Level::LXDOOM) && !quirks.has(PrBoom::MBF_FRICTION);
        /// A player enters the running animation even without moving.
        pub(crate) idle_players_run = !vanilla && !mbf && !quirks.has(PrBoom::MBF_FRICTION);
        /// The use key reaches through a line that has the pass-use flag.
        pub(crate) pass_use = !vanilla;
        /// Armour bonuses have no limit.
        pub(crate) unlimited_armor = level == Level::DOOM_12;
        /// God mode does not stop a telefrag.
        pub mortal_gods = bug(Comp::God);
        /// Power-up cheats wear off.
        pub power_cheats_expire = bug(Comp::InfiniteCheat);

        // Between levels

        /// The game tic starts again from 0 with each level.
        pub clock_restarts_each_level = !vanilla && !mbf;
        /// The intermission counts up the total time, and the 100% of a map without secrets.
        pub full_tally = level >= Level::LXDOOM;
        /// The intermission names the next map for 60 tics, not 140.
        pub short_announcement = level == Level::TASDOOM;
        /// One press writes the rest of a text screen, and a second dismisses it. Doom checks only for held
        /// buttons.
        pub texts_can_be_hurried = !vanilla;
        /// A demo that names a missing map of an episode after the third starts in the third.
        pub three_episodes = level < Level::ULTIMATE;
        /// An episode's last intermission leads to the next episode, with a pistol.
        pub chained_episodes = quirks.chain_episodes;

        // Sounds and pictures

        /// Sounds keep Doom's small bugs, such as the grunt of a falling corpse.
        pub sound_quirks = bug(Comp::Sound);
        /// A map starts with the song that MUSINFO numbers 0, unless UMAPINFO names one.
        pub starts_with_song_zero = quirks.since(28, 0);
        /// A seg is drawn at the angle that the map stores, if that is far from its own. Horizons are made so.
        pub stored_seg_angles = !quirks.old_picture;
        /// Invulnerability leaves the sky alone.
        pub sky_ignores_invulnerability = bug(Comp::Skymap);
        /// Textures in two-sided lines do not animate.
        pub still_masked_textures = bug(Comp::MaskedAnimation);
        /// Sprites take their sector's light, not the mean of its floor's and ceiling's.
        pub sprites_ignore_light_transfers = level <= Level::BOOM;
        /// The status bar shows the "ouch" face on gaining health, instead of on taking heavy damage.
        pub ouch_face_bug = bug(Comp::OuchFace);
        /// Boom's built-in translucent things are opaque. Smelt's are always opaque unless a patch says
        /// otherwise, so nothing reads this.
        pub opaque_things = bug(Comp::Translucency);
    }

    SpecialRules {
        // Lines

        /// Boom's line types work.
        boom_lines = !vanilla;
        /// Generalized crushers can be started by walking.
        generalized_walk_crushers = mbf21;
        /// Doom 1.2: missiles trigger lines, types above 98 are unknown, and fast floors always stop short.
        doom_1_2_lines = level == Level::DOOM_12;
        /// Numbered types with tag 0 act on every untagged sector.
        zero_tags = bug(Comp::ZeroTags);
        /// A W1 or G1 line is used up even if it started nothing.
        failed_lines_are_spent = vanilla;
        /// Switches can be used from behind.
        lines_work_from_behind = level == Level::BOOM_201;
        /// A boss action can have a numbered walk type, as UMAPINFO's specification says. It could not
        /// before dsda-doom 0.28, and the demos of that time must agree.
        bosses_walk_lines = !options.in_demo || quirks.since(28, 0);
        /// Dead players can trigger an exit.
        dead_players_exit = bug(Comp::Zombie);
        /// For a door that takes three keys, MBF counts the lack of the yellow skull as having it.
        yellow_skull_backwards = level == Level::MBF && !quirks.has(PrBoom::THREE_KEYS);
        /// A teleported thing is put on the floor. Final Doom leaves it at its height.
        teleports_land = level != Level::FINAL;
        /// Types 40, 151, 166 and 186 move both the ceiling and the floor.
        intended_ceilings = options.intended_ceiling_specials && !options.in_demo;

        // Movers

        /// A sector's floor and ceiling can move at once. Doom allows one mover for each sector.
        separate_floor_and_ceiling_movers = !vanilla;
        /// A floor and a ceiling can pass each other, and a stuck thing stops a lowering floor but not a
        /// crushing one.
        doom_floors = bug(Comp::Floors);
        /// Searches among neighbouring sectors keep Doom's starting values, and trust the two-sided flag.
        doom_searches = bug(Comp::Model);
        /// The search for the next higher floor has room for 20 neighbours, and ignores the rest.
        next_floor_list_is_short = vanilla && !quirks.has(PrBoom::BOOM_NEXT_FLOOR);
        /// The search for the next higher floor writes past those 20 instead.
        next_floor_list_overflows = level < Level::DOSDOOM && !quirks.has(PrBoom::BOOM_NEXT_FLOOR);
        /// The search for a model sector can give up before it has seen all lines.
        model_search_ends_early = vanilla;
        /// A donut with no sector outside its ring reads one from address 0.
        donut_overflow = vanilla && quirks.emulates(Overflows::DONUT);
        /// All stairs hurt what they squeeze, because Doom never set their crush field.
        stairs_always_hurt = vanilla && !quirks.has(PrBoom::HARMLESS_STAIRS);
        /// Stairs skip a sector that is already moving, but still add its step to the next one's height.
        busy_steps_count = bug(Comp::Stairs) || level == Level::MBF;
        /// Generalized stairs do the same.
        busy_generalized_steps_count = level < Level::BOOM;
        /// After each flight, the search for tagged sectors goes on from the last step and not the first,
        /// because Doom uses one variable for both.
        stairs_search_from_last_step = bug(Comp::Stairs);
        /// MBF's imitation of that ends the search unless the last step has the line's tag.
        stairs_search_by_tag_chain = mbf && level < Level::PRBOOM_3;
        /// Any tag will do that shares its chain in Boom's hash table.
        tag_chains_are_shared = !quirks.since(26, 0);
        /// Generalized stairs go the other way each time, even if they are started by hand.
        manual_stairs_alternate = quirks.since(26, 0);
        /// A D1 line reverses a moving door, as a DR line does.
        every_manual_door_reverses = level == Level::PRBOOM_4;
        /// A manual door with a tag lights the tagged sectors.
        door_lights = !bug(Comp::DoorLight);
        /// A door's light follows its height. Boom switches the light when the door stops.
        gradual_door_lights = mbf;
        /// Fast doors close with two sounds, and reopen with a slow door's.
        doom_fast_door_sounds = bug(Comp::Blazing);

        // Sectors

        /// A light or timed door starts even if Boom's flags are set in the sector's type.
        generalized_sectors = !vanilla || quirks.has(PrBoom::TRUNCATED_SECTOR_TYPES);
        /// MBF21's instant death sectors work.
        deadly_sectors = mbf21;
        /// Sector type 11 takes god mode away.
        final_floor_ends_god_mode = bug(Comp::God);
        /// Wind, currents and point pushers work.
        pushers = options.allow_pushers;
        /// Point pushers move all that lives or can be shot, and weaken with the square of the distance.
        mbf_point_pushers = mbf;
        /// Tagged wall scrollers are worked out in 64 bits, so long lines scroll at the right speed.
        precise_wall_scrollers = level >= Level::LXDOOM;
    }
}

impl Default for Compat {
    fn default() -> Self {
        Self::new(Complevel::MBF21, &Options::defaults(Complevel::MBF21))
    }
}
