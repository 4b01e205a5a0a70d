//! Status bar, menus, automap, intermission and finale screens.
