//! Every shader of the project is valid, with nothing beyond WebGPU's basic capabilities.

use std::fs;
use std::path::Path;

use naga::valid::{Capabilities, ValidationFlags, Validator};

#[test]
fn naga_accepts_every_shader() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shaders");
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(paths.iter().any(|path| path.ends_with("world.wgsl")));
    // Those in `shaders/wipe` are parts that `smelt-wipe` joins, and its tests draw with each.
    for path in paths.into_iter().filter(|path| path.is_file()) {
        let (source, name) = (fs::read_to_string(&path).unwrap(), path.to_string_lossy());
        let module = naga::front::wgsl::parse_str(&source)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string_with_path(&source, &name)));
        Validator::new(ValidationFlags::all(), Capabilities::empty())
            .validate(&module)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string_with_path(&source, &name)));
    }
}
