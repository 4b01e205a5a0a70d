//! Smelt in a browser: a front end over the application library, which the script in `web/` drives.
//!
//! The script has the events, the database and the network. This crate decides what to load and how to start it. Only
//! `browser` knows of JavaScript, so the rest is tested like any other crate.

// Outside a browser only the tests call anything.
#![cfg_attr(not(target_family = "wasm"), allow(dead_code))]

#[cfg(target_family = "wasm")]
mod browser;
mod library;
mod link;
mod loading;
mod starting;
mod store;
#[cfg(test)]
mod tests;
