//! A finale as a save holds it. The names in quotes are the file format, and never change.

use smelt_schema::{choice, record};

use super::cast::Act;
use super::{Backdrop, Bunny, Cast, Finale, Pacing, Sequel, Story};

choice!(Finale { "text": Story(story), "picture": Picture(lump), "bunny": Bunny(bunny), "cast": Cast(cast) });

record!(Story {
    "backdrop": backdrop,
    "text": text,
    "timed_length": timed_length,
    "pacing": pacing,
    "can_hurry": can_hurry,
    "hurried": hurried,
    "tics": tics,
    "next": sequel,
});
choice!(Backdrop { "flat": Flat(lump), "picture": Picture(lump) });
choice!(Pacing { "doom": Episode, "doom2": Interlude, "umapinfo": MapInfo });
choice!(Sequel { "next_map": NextMap, "picture": Picture(lump), "bunny": Bunny, "cast": Cast });

record!(Bunny { "tics": tics });

record!(Cast {
    "state": state,
    "member": member,
    "act": act,
    "tics_left": tics_left,
    "steps": steps,
    "melee_is_next": melee_is_next,
    "text_tics": text_tics,
});
choice!(Act { "walking": Walking, "attacking": Attacking, "dying": Dying });
