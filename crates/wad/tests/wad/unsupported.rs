//! Mods for ZDoom's scripting languages.

use smelt_author::Wad;

use crate::stacked;

#[test]
fn each_file_with_scripts_gets_one_sentence() {
    let resources = stacked(&[
        Wad::iwad().lump("BEHAVIOR", [0; 16]),
        Wad::pwad().lump("LOADACS", "a").lump("DECORATE", "b").lump("DECORATE", "c").lump("ZSCRIPT", "d"),
        Wad::pwad().lump("BEHAVIOR", [0; 40]),
        Wad::pwad().lump("DECORATE", "a").lump("DEHACKED", "b"),
    ]);
    assert_eq!(
        resources.unsupported_features(),
        [
            "1.wad needs ZScript, DECORATE and ACS, which Smelt does not run; it was made for GZDoom",
            "2.wad needs ACS, which Smelt does not run; it was made for GZDoom",
            "3.wad has DECORATE for GZDoom, which Smelt does not run; its DeHackEd patch is used",
        ]
    );
}
