//! Tests that run the `smelt` program as its users do, each in a home folder of its own.
//!
//! They need Freedoom, Xvfb, xdotool and a software graphics adapter, which `cargo xtask test` installs.

#![cfg(test)]

mod command_line;
mod harness;
mod inspect;
mod inspect_checks;
mod video;
mod window;
mod wipes;
