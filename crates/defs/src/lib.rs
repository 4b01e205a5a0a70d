//! Doom's states, things, weapons and strings, and the patches that change them.
