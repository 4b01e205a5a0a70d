//! Small maps, built in code and played for a few tics: one test for each rule.

mod animations;
mod ceiling_and_floor;
mod doors;
mod fake_players;
mod forces;
mod id24_lines;
mod id24_patches;
mod items;
mod lights;
mod mbf;
mod monsters;
mod movement;
mod movers;
mod patches;
mod scene;
mod sector_types;
mod teleports;
mod triggers;
mod weapons;
mod workshop;
