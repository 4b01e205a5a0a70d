//! Two IWADs that hold only what Smelt and dsda-doom need to play a demo without drawing it.

use std::sync::LazyLock;

use smelt_author::{Image, Wad};

/// Doom's donut overflow takes flat number 22, so there must be that many.
const SPARE_FLATS: usize = 20;

#[derive(Clone, Copy)]
pub(crate) enum Iwad {
    /// Four episodes.
    Doom,
    Doom2,
}

static DOOM: LazyLock<Vec<u8>> =
    LazyLock::new(|| build((1..=4).flat_map(|episode| (1..=9).map(move |map| format!("E{episode}M{map}")))));
static DOOM_2: LazyLock<Vec<u8>> = LazyLock::new(|| build((1..=32).map(|map| format!("MAP{map:02}"))));

impl Iwad {
    pub(crate) fn file_name(self) -> &'static str {
        match self {
            Self::Doom => "doom.wad",
            Self::Doom2 => "doom2.wad",
        }
    }

    pub(crate) fn bytes(self) -> &'static [u8] {
        match self {
            Self::Doom => &DOOM,
            Self::Doom2 => &DOOM_2,
        }
    }
}

/// Engines tell the game by its maps' names, so each map is a marker alone.
fn build(maps: impl Iterator<Item = String>) -> Vec<u8> {
    let wad = maps.fold(Wad::minimal(), |wad, map| wad.lump(map, []));
    let wad = (0..SPARE_FLATS)
        .fold(wad, |wad, number| wad.flat(format!("SPARE{number}"), &Image::solid(64, 64, 1)));
    pictures().into_iter().fold(wad, |wad, name| wad.picture(name, &Image::solid(1, 1, 1))).to_bytes()
}

/// The pictures of the status bar, font and intermission, which dsda-doom loads even if it draws nothing.
fn pictures() -> Vec<String> {
    let single = "STBAR STARMS STTMINUS STTPRCNT STFGOD0 STFDEAD0 WIMINUS WIPCNT \
                  BRDR_T BRDR_B BRDR_L BRDR_R BRDR_TL BRDR_TR BRDR_BL BRDR_BR";
    let mut names: Vec<_> = single.split(' ').map(String::from).collect();
    for digit in 0..10 {
        let numbered =
            ["STTNUM", "STYSNUM", "STGNUM", "STKEYS", "STFB", "STFOUCH", "STFEVL", "STFKILL", "WINUM"];
        names.extend((0..3).map(|frame| format!("WIA00{digit}0{frame}")));
        names.extend(numbered.map(|prefix| format!("{prefix}{digit}")));
    }
    for pain in 0..5 {
        names.extend((0..3).map(|glance| format!("STFST{pain}{glance}")));
        names.extend([format!("STFTL{pain}0"), format!("STFTR{pain}0")]);
    }
    names.extend((b'!'..=b'_').map(|letter| format!("STCFN{letter:03}")));
    names
}
