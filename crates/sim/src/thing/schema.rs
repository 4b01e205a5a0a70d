//! Things as a save holds them. The names in quotes are the file format, and never change.

use smelt_schema::{choice, converted, flags, newtype, record};
use smelt_units::Id;

use super::{ItemQueue, MusicChangers, SpawnPoint, Status, Thing, ThingId, Things};
use crate::monster::Direction;

record!(Things { "slots": slots, "removed": removed, "free": free, "lingering": still_referenced });
converted!(ThingId as u32, |id| id.index() as u32, |slot| Ok(ThingId::from_index(slot as usize)));

record!(Thing {
    "position": position,
    "z": z,
    "previous_position": previous_position,
    "previous_z": previous_z,
    "momentum": momentum,
    "momentum_z": momentum_z,
    "floor_z": floor_z,
    "drop_off_z": drop_off_z,
    "flags": flags,
    "tics": tics,
    "health": health,
    "sector": sector,
    "status": status,
    "gear": gear,
    "player": player,
    "type": kind,
    "state": state,
    "angle": angle,
    "radius": radius,
    "height": height,
    "ceiling_z": ceiling_z,
    "mbf21_flags": mbf21_flags,
    "subsector": subsector,
    "target": target,
    "reaction_time": reaction_time,
    "move_count": move_count,
    "threshold": threshold,
    "pursue_count": pursue_count,
    "strafe_count": strafe_count,
    "move_direction": direction,
    "last_look": last_look,
    "arrival": arrival,
    "tracer": tracer,
    "last_enemy": last_enemy,
    "spawn_point": spawn_point,
    "friction": friction,
    "move_factor": move_factor,
} rebuilt { idleness, blocker, links, next_in_cell });

choice!(Direction {
    "east": East,
    "north_east": NorthEast,
    "north": North,
    "north_west": NorthWest,
    "west": West,
    "south_west": SouthWest,
    "south": South,
    "south_east": SouthEast,
    "none": Nowhere,
});

record!(SpawnPoint { "x": x, "y": y, "angle": angle, "type": number, "ambush": ambush });
record!(MusicChangers { "thing": current, "delay": delay });
newtype!(ItemQueue);

const STATUS_NAMES: [(&str, Status); Status::all().bits().count_ones() as usize] = [
    ("removed", Status::REMOVED),
    ("falling", Status::FALLING),
    ("armed", Status::ARMED),
    ("carried", Status::CARRIED),
    ("from_cube", Status::FROM_CUBE),
    ("sentient", Status::HAS_SEE_STATE),
    ("music_changer", Status::MUSIC_CHANGER),
    ("fake_player", Status::FAKE_PLAYER),
    ("lit_by_player", Status::LIT_BY_PLAYER),
];
flags!(Status: STATUS_NAMES);
