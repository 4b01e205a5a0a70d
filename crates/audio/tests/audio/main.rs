//! Renders the mixer offline, and measures what comes out.

mod damage;
mod effects;
mod files;
mod measure;
mod midi;
mod music;
mod recordings;
