//! What the page's script can call. Each type here is a class there.

mod game;
mod replay;
mod report;
mod screen;
mod smelt;
