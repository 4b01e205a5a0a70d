//! Finds the files that a player names, and the IWAD to play them on.
