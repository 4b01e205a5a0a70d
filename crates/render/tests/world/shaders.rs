//! Every shader of the project is valid with WebGPU's basic capabilities, and translates for every back end.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use naga::back::{glsl, hlsl, msl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

/// The files of each module, as the program joins them.
const MODULES: [&str; 11] = [
    "world",
    "canvas",
    "fire",
    "present",
    "wipe/cover wipe/built_in wipe/burn",
    "wipe/crt wipe/cover wipe/filter_contract",
    "wipe/sharp wipe/cover wipe/filter_contract",
    "wipe/examples/handheld wipe/cover wipe/filter_contract",
    "wipe/examples/blood wipe/cover wipe/wipe_contract",
    "wipe/examples/spiral wipe/cover wipe/wipe_contract",
    "wipe/examples/tiles wipe/cover wipe/wipe_contract",
];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shaders")
}

fn paths(module: &str) -> impl Iterator<Item = PathBuf> {
    module.split(' ').map(|name| folder().join(name).with_extension("wgsl"))
}

fn validated(name: &str) -> (naga::Module, ModuleInfo) {
    // `smelt-wipe` settles a shader's parameters before any back end sees it.
    let source: String = paths(name)
        .map(|path| fs::read_to_string(path).unwrap().replace("\noverride ", "\nconst "))
        .collect();
    let module = naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string_with_path(&source, name)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string_with_path(&source, name)));
    (module, info)
}

#[test]
fn every_file_is_in_a_module() {
    fn files(path: PathBuf) -> Vec<PathBuf> {
        fs::read_dir(&path)
            .map_or(vec![path], |entries| entries.flat_map(|entry| files(entry.unwrap().path())).collect())
    }
    let found = files(folder())
        .into_iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "wgsl"));
    assert_eq!(found.collect::<BTreeSet<_>>(), MODULES.into_iter().flat_map(paths).collect());
}

#[test]
fn every_module_translates_to_hlsl_msl_and_glsl() {
    for name in MODULES {
        let (module, info) = validated(name);

        // Direct3D's older compiler, which every Windows has, stops at shader model 5.1.
        let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
        let written =
            hlsl::Writer::new(String::new(), &options, &Default::default()).write(&module, &info, None);
        written.expect(name).entry_point_names.into_iter().for_each(|entry| drop(entry.expect(name)));

        let options = msl::Options { lang_version: (2, 1), ..Default::default() };
        let (_, written) = msl::write_string(&module, &info, &options, &Default::default()).expect(name);
        written.entry_point_names.into_iter().for_each(|entry| drop(entry.expect(name)));

        let options = glsl::Options { version: glsl::Version::Desktop(430), ..Default::default() };
        for entry in &module.entry_points {
            let stage = glsl::PipelineOptions {
                shader_stage: entry.stage,
                entry_point: entry.name.clone(),
                multiview: None,
            };
            let writer =
                glsl::Writer::new(String::new(), &module, &info, &options, &stage, Default::default());
            writer
                .and_then(|mut writer| writer.write())
                .unwrap_or_else(|error| panic!("{name}: {}: {error}", entry.name));
        }
    }
}
