//! A game's progress as a save holds it. The names in quotes are the file format, and never change.

use smelt_schema::{choice, record};

use super::{Onward, Progress, Stage};

record!(Progress {
    "setup": setup,
    "map": map,
    "screen": stage,
    "next_screen": due,
    "game_tic": clock,
    "paused": paused,
    "music": music,
    "finished_maps": finished,
    "next_map": next_map,
    "visited_secret_map": visited_secret_map,
    "counts_frags": counts_frags,
});
choice!(Stage { "level": Level, "intermission": Intermission(intermission), "finale": Finale(finale) });
choice!(Onward { "next_map": NextMap, "text": Interlude, "victory": Victory });
