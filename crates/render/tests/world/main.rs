//! Draws small maps of our own on the software adapter, and checks the pictures.

mod boom;
mod flats;
mod id24;
mod light;
mod motion;
mod readback;
mod shaders;
mod sizes;
mod sprites;
mod studio;
mod textures;
mod tricks;
