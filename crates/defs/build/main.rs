//! Turns the tables in `assets/definitions` into Rust constants.
//!
//! Names become paths such as `SoundId::PISTOL`, so the compiler checks every reference between the tables, and
//! the program parses nothing when it starts.

mod lists;
mod records;
mod states;

use std::{env, fs, path::Path};

const TABLES: &str = "../../assets/definitions";

fn main() {
    println!("cargo::rerun-if-changed={TABLES}");
    let code = [
        states::translate(&read("states"), &read("sprites")),
        records::things(&read("things")),
        records::weapons(&read("weapons")),
        lists::sprites(&read("sprites")),
        lists::sounds(&read("sounds")),
        lists::music(&read("music")),
        lists::ammo(&read("ammo")),
        lists::pars(&read("pars")),
        lists::strings(&read("strings")),
    ];
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("tables.rs"), code.concat()).expect("OUT_DIR is writable");
}

/// The lines of a table, less blank ones and comments.
fn read(table: &str) -> Vec<String> {
    let path = format!("{TABLES}/{table}.txt");
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(String::from)
        .collect()
}

/// The name in a heading such as `[imp] 442`, whose number must be the `expected` one.
fn heading(line: &str, expected: usize) -> Option<&str> {
    let (name, number) = line.strip_prefix('[')?.split_once(']')?;
    assert_eq!(number.trim().parse(), Ok(expected), "{line} is out of DeHackEd's order");
    Some(name)
}

/// `imp.see` as `IMP_SEE`.
fn constant(name: &str) -> String {
    name.replace('.', "_").to_uppercase()
}

/// `imp.see+1` as `StateId::IMP_SEE.plus(1)`.
fn state(target: &str) -> String {
    match target.split_once('+') {
        Some((label, offset)) => format!("{}.plus({offset})", state(label)),
        None => format!("StateId::{}", constant(target)),
    }
}

/// A constant of the type `id` for each name.
fn constants<'a>(id: &str, names: impl IntoIterator<Item = (usize, &'a str)>) -> String {
    let declare =
        |(number, name)| format!("/// `{name}`\npub const {}: Self = Self({number});\n", constant(name));
    format!("impl {id} {{\n{}}}\n", names.into_iter().map(declare).collect::<String>())
}

/// A static slice.
fn slice(name: &str, item: &str, items: impl IntoIterator<Item = String>) -> String {
    let items: String = items.into_iter().map(|item| item + ",\n").collect();
    format!("pub(crate) static {name}: &[{item}] = &[\n{items}];\n")
}
