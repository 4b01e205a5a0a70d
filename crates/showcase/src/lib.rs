//! The small game that Smelt plays when it has no other: a whole IWAD, made from `assets/showcase/`.
//!
//! The sources are scripts of words. `script` reads them, and `palette`, `art`, `maps` and `sound` each
//! give the words of one a meaning.

mod art;
mod maps;
mod noise;
mod palette;
mod script;
mod sound;

use smelt_author::Wad;
use smelt_wad::{Archive, LumpName};

use palette::Ramps;

/// The text of a file in `assets/showcase/`.
macro_rules! source {
    ($file:literal) => {
        include_str!(concat!("../../../assets/showcase/", $file))
    };
}

/// A file in `assets/showcase/`, ready to be read word by word.
macro_rules! script {
    ($file:literal) => {
        script::Script::new($file, source!($file))
    };
}

/// Each map, and the wipe that its exit is labelled with.
const EXIT_WIPES: [(&str, &str); 3] = [("MAP01", "melt"), ("MAP02", "crossfade"), ("MAP03", "burn")];

/// What saves and demos know the showcase by: the checksum that it had in release 0.1. It holds while the maps keep
/// their shapes and things, and the textures and flats their order. Their pixels may change, and may differ from one
/// system's arithmetic to another's.
const CHECKSUM: u32 = 0x0345_aec1;

/// What saves and demos call the showcase's IWAD.
pub const FILE_NAME: &str = "showcase.wad";

/// Makes the showcase's IWAD.
pub fn archive() -> Archive {
    let ramps = Ramps::read(script!("palette.txt"));
    let wad = Wad::iwad()
        .playpal(&ramps.palette)
        .lump("COLORMAP", ramps.colormap())
        .lump("COMPLVL", "boom")
        .lump("UMAPINFO", source!("umapinfo.txt"))
        .lump("DEHACKED", source!("dehacked.txt"));
    let art = [script!("materials.txt"), script!("signs.txt"), script!("skies.txt"), script!("sprites.txt")];
    let wad = art::add(wad, &ramps, script!("font.txt"), art);
    let wad = maps::add(wad, script!("maps.txt"));
    sound::add(wad, script!("sounds.txt")).archive(FILE_NAME).with_checksum(CHECKSUM)
}

/// Makes a PWAD for the showcase, whose MAP04 and MAP05 need the pipelines that the showcase does not.
pub fn test_maps() -> Archive {
    let wad = Wad::pwad().lump("COMPLVL", "mbf21").lump("DEHACKED", source!("test-dehacked.txt"));
    maps::add(wad, script!("test-maps.txt")).archive("test-maps.wad")
}

/// The name of the wipe to show on leaving one of the showcase's maps.
pub fn exit_wipe(map: LumpName) -> Option<&'static str> {
    EXIT_WIPES.into_iter().find(|(name, _)| map == *name).map(|(_, wipe)| wipe)
}
