//! What release 0.1 wrote, in order, with the name that format 2 has for each part. This file never changes.

use self::Shape::*;

/// How postcard wrote a value.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Bool,
    /// One byte.
    U8,
    I8,
    /// Any wider number, as a varint.
    Unsigned,
    Signed,
    Text,
    /// A length and that many bytes.
    Bytes,
    /// Eight bytes, padded with NULs.
    Lump,
    /// A thing's slot, counted from 1.
    ThingId,
    /// A byte, and the name of each bit.
    Flags(&'static [(&'static str, u8)]),
    Optional(&'static Shape),
    Pair(&'static Shape, &'static Shape),
    Array(usize, &'static Shape),
    /// A length and that many items.
    List(&'static Shape),
    Struct(Fields),
    /// A variant's number.
    Enum(&'static [&'static str]),
    /// A variant's number and its values.
    Union(&'static [(&'static str, &'static [Shape])]),
}

pub(super) type Fields = &'static [(&'static str, Shape)];

/// Format 2 has no field of this name, so it passes over what it can rebuild.
const DROPPED: &str = "dropped";

const POINT: Shape = Pair(&Signed, &Signed);
const MAP: Shape = Struct(&[("episode", U8), ("map", U8)]);
const SKILL: Shape = Enum(&["baby", "easy", "medium", "hard", "nightmare"]);
const PLAYER_ID: Shape = Enum(&["green", "indigo", "brown", "red"]);
const PER_PLAYER: Shape = Array(4, &Signed);
const COUNTS: Shape = Struct(&[("kills", Signed), ("items", Signed), ("secrets", Signed)]);

#[rustfmt::skip]
pub(super) const LABEL: Shape = Struct(&[
    ("notes", Struct(&[
        ("description", Text),
        ("thumbnail", Optional(&Struct(&[("width", Unsigned), ("height", Unsigned), ("rgba", Bytes)]))),
        ("automap", Bytes),
    ])),
    ("map", Lump), ("title", Text), ("skill", SKILL), ("level_time", Unsigned),
    ("files", List(&Struct(&[("name", Text), ("checksum", Unsigned)]))),
]);

// The game around the level

#[rustfmt::skip]
pub(super) const PROGRESS: Shape = Struct(&[
    ("setup", SETUP), ("map", MAP),
    ("screen", Union(&[("level", &[]), ("intermission", &[INTERMISSION]), ("finale", &[FINALE])])),
    ("next_screen", Optional(&Enum(&["next_map", "text", "victory"]))),
    ("game_tic", Unsigned), ("paused", Bool), ("music", Struct(&[("lump", Lump), ("looping", Bool)])),
    ("finished_maps", List(&MAP_STATS)), ("next_map", MAP), ("visited_secret_map", Bool), ("counts_frags", Bool),
]);

#[rustfmt::skip]
const SETUP: Shape = Struct(&[
    ("map", MAP), ("skill", SKILL), ("complevel", U8),
    ("options", Struct(&[
        ("monsters_remember", Bool), ("variable_friction", Bool), ("weapon_recoil", Bool), ("allow_pushers", Bool),
        ("player_bobbing", Bool), ("demo_insurance", Bool), ("monster_infighting", Bool), ("player_helpers", U8),
        ("friend_distance", Unsigned), ("monster_backing", Bool), ("monster_avoid_hazards", Bool),
        ("monster_friction", Bool), ("help_friends", Bool), ("dog_jumping", Bool), ("monkeys", Bool),
        ("comp", Array(32, &Bool)), ("intended_ceiling_specials", Bool), ("in_demo", Bool),
    ])),
    ("multiplayer", Enum(&["off", "coop", "deathmatch", "alt_deathmatch"])),
    ("players", Array(4, &Bool)), ("console_player", PLAYER_ID), ("fast", Bool), ("respawn", Bool),
    ("no_monsters", Bool), ("coop_spawns", Bool), ("pistol_start", Bool), ("seed", Unsigned),
]);

#[rustfmt::skip]
const MAP_STATS: Shape = Struct(&[
    ("map", Lump), ("secret_exit", Bool), ("tics", Unsigned), ("total_tics", Unsigned), ("totals", COUNTS),
    ("players", Array(4, &Optional(&Struct(&[("counts", COUNTS), ("repeat_kills", Signed), ("frags", PER_PLAYER)])))),
]);

const BANNER: Shape =
    Struct(&[("map", MAP), ("picture", Optional(&Lump)), ("name", Text), ("background", Optional(&Lump))]);
const SCORING: Shape =
    Union(&[("single", &[]), ("coop", &[Struct(&[("frags", Bool)])]), ("deathmatch", &[])]);

#[rustfmt::skip]
const INTERMISSION: Shape = Struct(&[
    ("finished", BANNER), ("entering", Optional(&BANNER)), ("visited_secret_map", Bool),
    ("tally", Struct(&[
        ("scoring", SCORING), ("kills", PER_PLAYER), ("items", PER_PLAYER), ("secrets", PER_PLAYER),
        ("frags", PER_PLAYER), ("frag_table", Array(4, &PER_PLAYER)), ("time", Signed), ("total_time", Signed),
        ("par", Signed),
        ("results", Struct(&[
            ("scoring", SCORING), ("stats", MAP_STATS),
            ("par", Struct(&[("counted", Signed), ("shown", Optional(&Signed))])),
            (DROPPED, PLAYER_ID), ("complevel", U8),
        ])),
        ("step", Unsigned), ("paused_for", Unsigned),
    ])),
    ("stage", Enum(&["tally", "announcement", "leaving"])), ("tics", Unsigned), ("stage_tics", Unsigned),
    ("after_tally", Union(&[("announce", &[Struct(&[("tics", Unsigned)])]), ("leave", &[]), ("end", &[])])),
]);

#[rustfmt::skip]
const FINALE: Shape = Union(&[
    ("text", &[Struct(&[
        ("backdrop", Union(&[("flat", &[Lump]), ("picture", &[Lump])])), ("text", Text), ("timed_length", Unsigned),
        ("pacing", Enum(&["doom", "doom2", "umapinfo"])), ("can_hurry", Bool), ("hurried", Bool), ("tics", Unsigned),
        ("next", Union(&[("next_map", &[]), ("picture", &[Lump]), ("bunny", &[]), ("cast", &[])])),
    ])]),
    ("picture", &[Lump]),
    ("bunny", &[Struct(&[("tics", Unsigned)])]),
    ("cast", &[Struct(&[
        ("state", Unsigned), ("member", Unsigned), ("act", Enum(&["walking", "attacking", "dying"])),
        ("tics_left", Signed), ("steps", Unsigned), ("melee_is_next", Bool), ("text_tics", Optional(&Unsigned)),
    ])]),
]);

// The world. Its linked lists lie between these two parts.

#[rustfmt::skip]
pub(super) const WORLD_BEFORE_LISTS: Fields = &[
    ("level_time", Unsigned), ("game_tic", Unsigned),
    ("random", Struct(&[("index", U8), ("seeds", Array(2, &Array(32, &Unsigned)))])),
    ("players", Array(4, &PLAYER)),
    ("things", Struct(&[
        ("slots", List(&THING)), ("removed", List(&ThingId)), ("free", List(&ThingId)), ("lingering", Unsigned),
    ])),
    ("sectors", List(&SECTOR)),
    ("lines", List(&Struct(&[("special", Unsigned), ("seen", Bool)]))),
    ("sides", List(&Struct(&[
        ("offset", POINT), ("upper", Optional(&Unsigned)), ("middle", Optional(&Unsigned)),
        ("lower", Optional(&Unsigned)),
    ]))),
    ("totals", COUNTS), ("exit", Optional(&Enum(&["normal", "secret"]))), ("specials", SPECIALS),
    ("thinkers", List(&Union(&[
        ("thing", &[ThingId]),
        ("special", &[Union(&[("mover", &[Unsigned]), ("light", &[Unsigned]), ("scrollers_and_forces", &[])])]),
        ("gone", &[]),
    ]))),
];

pub(super) const GRID: Shape =
    Struct(&[("origin", POINT), ("width", Signed), ("height", Signed), (DROPPED, Unsigned)]);

#[rustfmt::skip]
pub(super) const WORLD_AFTER_LISTS: Fields = &[
    ("movement_test", Struct(&[
        ("thing", ThingId), ("position", POINT),
        ("bounds", Struct(&[("left", Signed), ("right", Signed), ("bottom", Signed), ("top", Signed)])),
        ("floor_z", Signed), ("ceiling_z", Signed), ("drop_off_z", Signed), ("floor_line", Optional(&Unsigned)),
        ("ceiling_line", Optional(&Unsigned)), ("blocking_line", Optional(&Unsigned)),
        ("special_lines", List(&Unsigned)), ("may_unstick", Bool), ("could_float", Bool), ("fell", Bool),
        ("opening", Struct(&[("top", Signed), ("bottom", Signed), ("low_floor", Signed)])),
        ("no_fit", Bool), ("crush_damage", Signed), ("interrupted", Bool),
    ])),
    ("aim", Struct(&[
        ("z", Signed), ("slope", Signed), ("damage", Signed), ("range", Signed), ("target", Optional(&ThingId)),
        ("bullet_slope", Signed),
    ])),
    ("starts", Struct(&[
        ("players", Array(4, &Optional(&SPOT))), ("deathmatch", List(&SPOT)), ("corpses", List(&ThingId)),
    ])),
    ("brain", Struct(&[("targets", List(&ThingId)), ("next_target", Unsigned), ("spat_last_time", Bool)])),
    ("item_queue", List(&Pair(&SPOT, &Unsigned))),
    ("music_changer", Struct(&[("thing", Optional(&ThingId)), ("delay", Optional(&U8))])),
    ("teleport_destinations", List(&ThingId)), ("lost_souls", Unsigned), ("arrivals", Unsigned), ("on_ground", Bool),
    ("spent_line_effects", List(&Unsigned)),
];

#[rustfmt::skip]
const WEAPON: Shape = Enum(&[
    "fist", "pistol", "shotgun", "chaingun", "rocket_launcher", "plasma_rifle", "bfg", "chainsaw", "super_shotgun",
]);
const WEAPON_SPRITE: Shape = Struct(&[("state", Unsigned), ("offset", POINT), ("tics", Signed)]);

#[rustfmt::skip]
const PLAYER: Shape = Struct(&[
    ("in_game", Bool), ("life", Enum(&["alive", "dead", "reborn"])), ("body", ThingId),
    ("command", Struct(&[("forward", I8), ("side", I8), ("turn", Signed), ("buttons", U8)])),
    ("health", Signed), ("armor", Signed), ("armor_class", Signed), ("powers", Array(6, &Signed)), ("keys", U8),
    ("backpack", Bool), ("ready_weapon", Optional(&WEAPON)), ("pending_weapon", Optional(&WEAPON)),
    ("weapons", Array(9, &Bool)), ("ammo", Array(4, &Signed)), ("max_ammo", Array(4, &Signed)),
    ("attack_down", Bool), ("use_down", Bool), ("refire", Bool),
    ("cheats", Struct(&[("god", Bool), ("no_clip", Bool), ("no_target", Bool)])),
    ("kills", Signed), ("extra_kills", Signed), ("items", Signed), ("secrets", Signed), ("frags", PER_PLAYER),
    ("damage_count", Signed), ("bonus_count", Signed), ("attacker", Optional(&ThingId)), ("extra_light", Signed),
    ("fixed_colormap", Optional(&U8)), ("view_z", Signed), ("previous_view_z", Signed), ("previous_angle", Unsigned),
    ("weapon", WEAPON_SPRITE), ("flash", WEAPON_SPRITE), ("previous_weapon_offset", POINT), ("view_height", Signed),
    ("view_height_speed", Signed), ("bob", Signed), ("bob_momentum", POINT),
]);

const SPOT: Shape =
    Struct(&[("x", Signed), ("y", Signed), ("angle", Signed), ("type", Signed), ("ambush", Bool)]);

#[rustfmt::skip]
const THING: Shape = Struct(&[
    ("position", POINT), ("z", Signed), ("previous_position", POINT), ("previous_z", Signed), ("momentum", POINT),
    ("momentum_z", Signed), ("floor_z", Signed), ("drop_off_z", Signed), ("flags", Unsigned), ("tics", Signed),
    ("health", Signed), ("sector", Unsigned),
    ("status", Flags(&[
        ("removed", 1), ("falling", 2), ("armed", 4), ("carried", 8), ("from_cube", 16), ("sentient", 32),
        ("music_changer", 64), ("fake_player", 128),
    ])),
    ("gear", U8), ("player", Optional(&PLAYER_ID)), ("type", Unsigned), ("state", Unsigned), ("angle", Unsigned),
    ("radius", Signed), ("height", Signed), ("ceiling_z", Signed), ("mbf21_flags", Unsigned), ("subsector", Unsigned),
    ("target", Optional(&ThingId)), ("reaction_time", Signed), ("move_count", Signed), ("threshold", U8),
    ("pursue_count", U8), ("strafe_count", U8),
    ("move_direction", Enum(&[
        "east", "north_east", "north", "north_west", "west", "south_west", "south", "south_east", "none",
    ])),
    ("last_look", PLAYER_ID), ("arrival", Unsigned), (DROPPED, Optional(&Unsigned)), ("tracer", Optional(&ThingId)),
    ("last_enemy", Optional(&ThingId)), ("spawn_point", SPOT), ("friction", Signed), ("move_factor", Signed),
]);

#[rustfmt::skip]
const SECTOR_TYPE: Shape = Struct(&[
    ("number", Signed), ("secret", Enum(&["none", "hidden", "found"])), ("friction", Bool), ("push", Bool),
]);

#[rustfmt::skip]
const SECTOR: Shape = Struct(&[
    ("floor_height", Signed), ("ceiling_height", Signed), ("floor_flat", Unsigned), ("ceiling_flat", Unsigned),
    ("light", Signed), ("type", SECTOR_TYPE), ("tag", Signed),
    ("transfers", Struct(&[
        ("heights", Optional(&Unsigned)), ("floor_light", Optional(&Unsigned)), ("ceiling_light", Optional(&Unsigned)),
        ("sky", Optional(&Struct(&[("line", Unsigned), ("flipped", Bool)]))),
    ])),
    ("friction", Signed), ("move_factor", Signed), ("sound_target", Optional(&ThingId)),
]);

// Specials

const SURFACE: Shape = Union(&[("side", &[Unsigned]), ("flat", &[Unsigned, Enum(&["floor", "ceiling"])])]);
const SCROLLING: Shape = Struct(&[("steady_speed", POINT), ("offset", POINT), ("latest_step", POINT)]);

#[rustfmt::skip]
const SPECIALS: Shape = Struct(&[
    ("movers", Struct(&[
        ("slots", List(&Optional(&Struct(&[("sector", Unsigned), ("paused", Bool), ("motion", MOTION)])))),
        ("free", List(&Unsigned)),
        ("by_sector", List(&Struct(&[
            ("floor", Optional(&Unsigned)), ("ceiling", Optional(&Unsigned)),
            ("stair_step", Optional(&Struct(&[("first", Unsigned), ("next", Optional(&Unsigned)), ("built", Bool)]))),
        ]))),
    ])),
    ("lights", List(&Struct(&[
        ("sector", Unsigned),
        ("pattern", Union(&[
            ("flicker", &[]), ("strobe", &[Struct(&[("dark_tics", U8), ("in_step", Bool)])]),
            ("glow", &[Struct(&[("rising", Bool)])]), ("fire", &[]),
        ])),
        ("dark", Signed), ("bright", Signed), ("tics", U8),
    ]))),
    ("scrollers", List(&Struct(&[
        ("moves", Union(&[("surface", &[SURFACE]), ("things", &[Unsigned])])), ("rate", POINT),
        ("control", Optional(&Struct(&[("sector", Unsigned), ("last_height", Signed), ("speed", Optional(&POINT))]))),
    ]))),
    ("friction_zones", List(&Struct(&[("sector", Unsigned), ("friction", Signed), ("move_factor", Signed)]))),
    ("pushers", List(&Struct(&[
        ("sector", Unsigned),
        ("type", Union(&[
            ("wind", &[]), ("current", &[]), ("point", &[Struct(&[("source", ThingId), ("centre", POINT)])]),
        ])),
        ("strength", Array(2, &Signed)),
    ]))),
    ("buttons", List(&Struct(&[
        ("line", Unsigned), ("part", Enum(&["upper", "middle", "lower"])), ("texture", Optional(&Unsigned)),
        ("tics", Unsigned),
    ]))),
    ("interpolation", Struct(&[
        ("planes", List(&Array(2, &Struct(&[("distance", Signed), ("until", Unsigned)])))),
        ("flats", List(&Array(2, &SCROLLING))), ("sides", List(&SCROLLING)),
    ])),
    ("scrolled_surfaces", List(&SURFACE)),
]);

const DIRECTION: Shape = Enum(&["up", "down"]);
const PHASE: Shape = Union(&[("moving", &[DIRECTION]), ("waiting", &[Signed])]);
const CHANGE: Shape = Optional(&Struct(&[("flat", Unsigned), ("type", Optional(&SECTOR_TYPE))]));

#[rustfmt::skip]
const MOVE: Shape = Struct(&[
    ("direction", DIRECTION), ("speed", Signed), ("target", Signed),
    ("force", Enum(&["gentle", "crushing", "bruising"])),
]);

#[rustfmt::skip]
const MOTION: Shape = Union(&[
    ("door", &[Struct(&[
        ("cycle", Enum(&["open_wait_close", "open", "close_wait_open", "close", "open_later"])), ("phase", PHASE),
        ("speed", Signed), ("top", Signed), ("wait", Signed), ("light_tag", Optional(&Signed)),
    ])]),
    ("floor", &[Struct(&[("move", MOVE), ("change", CHANGE)])]),
    ("ceiling", &[Struct(&[
        ("move", MOVE), ("tag", Signed), ("slows", Bool), ("sound", Enum(&["grinding", "at_the_ends", "silent"])),
        ("end", Union(&[
            ("stop", &[CHANGE]), ("turn", &[Struct(&[("top", Signed), ("bottom", Signed), ("speed", Signed)])]),
        ])),
    ])]),
    ("lift", &[Struct(&[
        ("type", Enum(&["return", "one_way", "perpetual", "toggle"])), ("phase", PHASE), ("speed", Signed),
        ("low", Signed), ("high", Signed), ("wait", Signed), ("tag", Signed),
    ])]),
    ("elevator", &[Struct(&[("direction", DIRECTION), ("floor", Signed), ("ceiling", Signed)])]),
]);
