//! Drives the interface as a window would, over a real game on a small map, and looks at what it draws.

mod automap;
mod canvas;
mod id24;
mod library;
mod menus;
mod rig;
mod screens;
