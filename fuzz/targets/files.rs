//! Reads its input as a WAD, a zip or pk3, or else each of the text formats.

#![no_main]

use std::hint::black_box;
use std::io::{Cursor, Write};
use std::sync::LazyLock;

use smelt_author::{Wad, minimal_palette};
use smelt_defs::{AmbientSounds, Definitions, GameMode, MapInfo, MusicChanges, Options, Patcher};
use smelt_launch::{Loadout, NamedFile};
use smelt_settings::SettingsFile;
use smelt_wad::{
    ArchiveKind, Colormap, Flats, Map, Namespace, Palettes, Picture, Resources, Sprites, Straighten,
    Textures, is_zip, parse_animated, parse_switches, unzip,
};
use tempfile::TempDir;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// The game reads only what it shows. Reading this many of each kind keeps every input quick.
const SAMPLES: usize = 8;

static DEFINITIONS: LazyLock<Definitions> = LazyLock::new(Definitions::default);
static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().expect("a temporary folder"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if is_zip(bytes) {
        black_box(unzip("fuzz.zip", Cursor::new(bytes), |_| true).ok());
        read_mod("fuzz.pk3", bytes.to_vec());
    } else if ArchiveKind::of(bytes) == ArchiveKind::Loose {
        read_text(bytes);
        read_mod("fuzz.zip", zip_of_paths(bytes));
    } else {
        read_mod("fuzz.wad", bytes.to_vec());
    }
});

fn read_mod(name: &str, bytes: Vec<u8>) {
    if let Ok(loadout) = Loadout::from_memory(vec![NamedFile { name: name.to_owned(), bytes }]) {
        let resources = Resources::new(loadout.archives);
        black_box(resources.unsupported_features());
        read_id24(&resources);
        read_maps(&resources);
        read_art(&resources);
    }
}

/// A sound zip with a file for each line of the input, since few changes to a zip's own bytes pass its checksums.
fn zip_of_paths(bytes: &[u8]) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for path in String::from_utf8_lossy(bytes).lines().take(4 * SAMPLES) {
        if zip.start_file(path, options).is_ok() {
            zip.write_all(b"PWAD\0\0\0\0\0\0\0\0").expect("memory takes any write");
        }
    }
    zip.finish().map(Cursor::into_inner).unwrap_or_default()
}

fn read_id24(resources: &Resources) {
    black_box((smelt_id24::check_lumps(resources).take(SAMPLES).count(), AmbientSounds::load(resources)));
}

fn read_maps(resources: &Resources) {
    for marker in resources.maps().into_iter().take(SAMPLES) {
        black_box(
            Map::load(resources, marker.name())
                .map(|map| map.straightened_vertices(Straighten::ForPlay))
                .ok(),
        );
    }
}

fn read_art(resources: &Resources) {
    let palette = Palettes::load(resources).map_or_else(|_| minimal_palette(), |all| all.base().clone());
    black_box(Sprites::load(resources));
    for lump in resources.lumps_in(Namespace::Sprites).take(SAMPLES) {
        black_box(Picture::decode(lump, &palette).ok());
    }
    if let Some(lump) = resources.lumps_in(Namespace::Colormaps).next() {
        black_box(Colormap::named(resources, lump.name(), &palette));
    }
    black_box(resources.lump("SWITCHES").map(parse_switches));
    let animations = resources.lump("ANIMATED").map(parse_animated).unwrap_or_default();

    let flats = Flats::load(resources);
    black_box(Vec::from_iter(flats.ids().take(SAMPLES).map(|id| flats.pixels(resources, &palette, id))));
    black_box(Vec::from_iter(animations.iter().map(|entry| flats.cycle(entry.first, entry.last))));
    if let Ok(textures) = Textures::load(resources) {
        black_box(Vec::from_iter(
            textures.ids().take(SAMPLES).map(|id| textures.compose(resources, &palette, id)),
        ));
        black_box(Vec::from_iter(animations.iter().map(|entry| textures.cycle(entry.first, entry.last))));
    }
}

fn read_text(bytes: &[u8]) {
    if smelt_defs::looks_like_patch(bytes) {
        let mut patcher = Patcher::new();
        black_box(patcher.apply("fuzz.deh", bytes).map(|()| patcher.finish()).ok());
        return;
    }
    black_box(MapInfo::default().read("UMAPINFO", bytes, GameMode::Commercial, &DEFINITIONS).ok());
    black_box((Options::parse(bytes), MusicChanges::parse(bytes), smelt_defs::declared_engine(bytes)));

    read_id24(&Wad::pwad().lump("JSON", bytes).lump("SNDINFO", bytes).resources());

    let path = FOLDER.path().join("settings.toml");
    std::fs::write(&path, bytes).expect("the temporary folder takes a file");
    black_box(SettingsFile::open(path, |_| {}));
}
