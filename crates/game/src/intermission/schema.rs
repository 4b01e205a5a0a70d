//! An intermission as a save holds it. The names in quotes are the file format, and never change.

use smelt_schema::{choice, record};

use super::{AfterTally, Intermission, IntermissionStage, MapBanner, Par, Results, Scoring, Tally};

record!(Intermission {
    "finished": finished,
    "entering": entering,
    "visited_secret_map": visited_secret_map,
    "tally": tally,
    "stage": stage,
    "tics": tics,
    "stage_tics": stage_tics,
    "after_tally": after_tally,
});
record!(MapBanner { "map": map, "picture": picture, "name": name, "background": background });
choice!(IntermissionStage { "tally": Tally, "announcement": Announcement, "leaving": Leaving });
choice!(AfterTally { "leave": Leave, "announce": Announce { "tics": tics }, "end": End });

record!(Tally {
    "scoring": scoring,
    "kills": kills,
    "items": items,
    "secrets": secrets,
    "frags": frags,
    "frag_table": frag_table,
    "time": time,
    "total_time": total_time,
    "par": par,
    "results": results,
    "step": step,
    "paused_for": paused_for,
});
choice!(Scoring { "single": Single, "coop": Cooperative { "frags": frags }, "deathmatch": Deathmatch });
record!(Results { "scoring": scoring, "stats": stats, "par": par, "complevel": complevel } rebuilt { console_player });
record!(Par { "counted": counted, "shown": shown });
