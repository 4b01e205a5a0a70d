//! The label, and the small types of a game, as a save holds them. The names in quotes are the file format, and
//! never change.

use smelt_schema::record;

use crate::analysis::Habits;
use crate::stats::{Counts, MapStats, PlayerStats};
use crate::{FileSum, Music, SaveLabel, SaveNotes, Setup, Thumbnail};

record!(SaveLabel {
    "notes": notes,
    "map": map,
    "title": title,
    "skill": skill,
    "level_time": level_time,
    "files": files,
});
record!(SaveNotes { "description": description, "thumbnail": thumbnail, "automap": automap });
record!(Thumbnail { "width": width, "height": height, "rgba": rgba });
record!(FileSum { "name": name, "checksum": checksum });

record!(Setup {
    "map": map,
    "skill": skill,
    "complevel": complevel,
    "options": options,
    "multiplayer": multiplayer,
    "players": players,
    "console_player": console_player,
    "fast": fast,
    "respawn": respawn,
    "no_monsters": no_monsters,
    "coop_spawns": coop_spawns,
    "pistol_start": pistol_start,
    "seed": seed,
});

record!(Music { "lump": lump, "looping": looping });

record!(MapStats {
    "map": map,
    "secret_exit": secret_exit,
    "monsters_left": monsters_left,
    "has_weapons_left": has_weapons_left,
    "tics": tics,
    "total_tics": total_tics,
    "totals": totals,
    "players": players,
});
record!(PlayerStats { "counts": counts, "repeat_kills": repeat_kills, "frags": frags });
record!(Counts { "kills": kills, "items": items, "secrets": secrets });
record!(Habits { "earlier_conduct": earlier_conduct, "reborn": reborn, "hurried": hurried, "turbo": turbo });
