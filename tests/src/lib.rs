//! Tests that run the `smelt` program as its users do, each in a home folder of its own.
//!
//! They need Freedoom, Xvfb, xdotool, Weston, Chocolate Doom and a software graphics adapter, which `cargo xtask test` installs.

#![cfg(test)]

mod command_line;
mod doctor;
mod harness;
mod inspect;
mod inspect_checks;
mod library;
mod network;
mod speedruns;
mod systems;
mod video;
mod window;
#[cfg(feature = "wine")]
mod wine;
mod wipes;
