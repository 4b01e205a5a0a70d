//! A finale as a save holds it. The names in quotes are the file format, and never change.

use smelt_schema::{choice, record};

use super::cast::Activity;
use super::{AfterStory, Backdrop, Bunny, Cast, Finale, Performance, Story, StoryKind};

choice!(Finale { "text": Story(story), "picture": Picture(lump), "bunny": Bunny(bunny), "cast": Cast(cast) });

record!(Story {
    "backdrop": backdrop,
    "text": text,
    "timed_length": timed_length,
    "pacing": kind,
    "can_hurry": can_hurry,
    "hurried": hurried,
    "tics": tics,
    "next": after_story,
});
choice!(Backdrop { "flat": Flat(lump), "picture": Picture(lump) });
choice!(StoryKind { "doom": Doom, "doom2": Doom2, "umapinfo": MapInfo });
choice!(AfterStory { "next_map": NextMap, "picture": Picture(lump), "bunny": Bunny, "cast": Cast });

record!(Bunny { "tics": tics });
record!(Performance { "scroll": scroll, "member": member, "dying": is_dying, "frame": frame, "tics": tics });

record!(Cast {
    "state": state,
    "member": member,
    "act": activity,
    "tics_left": tics_left,
    "steps": steps,
    "melee_is_next": melee_is_next,
    "text_tics": text_tics,
});
choice!(Activity { "walking": Walking, "attacking": Attacking, "dying": Dying });
