//! Specials as a save holds them. The names in quotes are the file format, and never change.

use smelt_schema::{choice, newtype, record};

use super::{
    Secret, SectorKind, SkyTransfer, SpecialId, Specials, Transfers,
    forces::{Flow, FrictionZone, Pusher},
    interpolation::{Motions, Scrolling, Shift, Surface},
    lights::{Light, LightId, Pattern},
    line_type::Plane,
    looks::{Look, Looks},
    scrollers::{Control, Scrolled, Scroller},
    switches::{Button, Part},
};

record!(Specials {
    "movers": movers,
    "lights": lights,
    "scrollers": scrollers,
    "friction_zones": friction_zones,
    "pushers": pushers,
    "buttons": buttons,
    "interpolation": motions,
    "scrolled_surfaces": scrolled_surfaces,
    "looks": looks,
    "resets_inventory": resets_inventory,
});
record!(Looks { "sectors": sectors, "spent_lines": spent_lines } rebuilt { song_changes });
record!(Look { "rotations": rotations, "colormap": tint });
choice!(SpecialId { "scrollers_and_forces": Passives, "mover": Mover(mover), "light": Light(light) });

record!(SectorKind { "number": number, "secret": secret, "friction": friction, "push": push });
choice!(Secret { "none": None, "hidden": Hidden, "found": Found });
record!(Transfers { "heights": heights, "floor_light": floor_light, "ceiling_light": ceiling_light, "sky": sky });
record!(SkyTransfer { "line": line, "flipped": flipped });

newtype!(LightId);
record!(Light { "sector": sector, "pattern": pattern, "dark": dark, "bright": bright, "tics": tics });
choice!(Pattern {
    "flicker": Flicker,
    "strobe": Strobe { "dark_tics": dark_tics, "in_step": in_step },
    "glow": Glow { "rising": rising },
    "fire": Fire,
});

record!(Scroller { "moves": scrolled, "rate": rate, "control": control });
choice!(Scrolled { "surface": Picture(surface), "things": Things(sector) });
record!(Control { "sector": sector, "last_height": last_heights, "speed": speed });
choice!(Surface { "side": Side(side), "flat": Flat(sector, plane) });
choice!(Plane { "floor": Floor, "ceiling": Ceiling });

record!(FrictionZone { "sector": sector, "friction": friction, "move_factor": move_factor });
record!(Pusher { "sector": sector, "type": flow, "strength": strength });
choice!(Flow { "wind": Wind, "current": Current, "point": Point { "source": source, "centre": centre } });

record!(Button { "line": line, "part": part, "texture": texture, "tics": tics });
choice!(Part { "upper": Upper, "middle": Middle, "lower": Lower });

record!(Motions { "planes": planes, "flats": flats, "sides": sides });
record!(Shift { "distance": distance, "until": until });
record!(Scrolling { "steady_speed": steady_speed, "offset": pushed, "latest_step": latest_push });
