//! Whole games on maps built in code, and on Freedoom.

mod campaigns;
mod cheats;
mod demos;
mod flow;
mod freedoom;
mod id24;
mod map_info;
mod packages;
mod placing;
mod quirks;
mod reports;
mod save_formats;
mod saves;
mod support;
mod time;
