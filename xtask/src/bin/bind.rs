//! `bind WASM FOLDER` writes the page's program, the script that loads it, and that script's types.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, wasm, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: bind WASM FOLDER")
    };
    Bindgen::new()
        .input_path(wasm)
        .out_name("smelt")
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .typescript(true)
        .generate(folder)
}
