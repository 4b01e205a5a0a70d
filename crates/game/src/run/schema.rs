//! A game's progress as a save holds it. The names in quotes are the file format, and never change.

use smelt_schema::{choice, record};

use super::{AfterIntermission, GameState, Progress};

record!(Progress {
    "setup": setup,
    "quirks": quirks,
    "map": map,
    "screen": state,
    "next_screen": pending,
    "game_tic": game_tic,
    "paused": paused,
    "music": music,
    "finished_maps": finished,
    "next_map": next_map,
    "visited_secret_map": visited_secret_map,
    "counts_frags": shows_frags,
    "habits": habits,
    "defined_finale": performance,
});
choice!(GameState { "level": Level, "intermission": Intermission(intermission), "finale": Finale(finale) });
choice!(AfterIntermission { "next_map": NextMap, "text": Text, "victory": Victory });
