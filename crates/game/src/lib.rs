//! What surrounds a level: episodes, intermissions, demos and saves.
