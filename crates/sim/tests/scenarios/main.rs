//! Small maps, built in code and played for a few tics: one test for each rule.

mod animations;
mod ceiling_and_floor;
mod doors;
mod forces;
mod lights;
mod movers;
mod scene;
mod sector_types;
mod teleports;
mod triggers;
mod workshop;
