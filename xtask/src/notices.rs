//! Gathers the copyright and licence notices of the crates that are linked into the program.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::shell::{Run, cargo};

const PREFACE: &str = "\
Smelt is linked with Rust's standard library (MIT OR Apache-2.0) and with the crates below. Each is listed with
its licence, its authors and the place of its source code. The crates' own licence files follow. A text that
several crates share is given once.
";
/// How the names of licence files start, in upper case.
const FILE_NAMES: [&str; 6] = ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    /// `None` for Smelt's own crates.
    source: Option<String>,
    license: Option<String>,
    license_file: Option<PathBuf>,
    authors: Vec<String>,
    repository: Option<String>,
    manifest_path: PathBuf,
}

/// The notices for a build of a program's package for that target, as one text.
pub(crate) fn gather(program: &str, target: &str) -> Result<String> {
    let (mut notices, mut owners_of_texts) = (PREFACE.to_owned(), BTreeMap::<_, (String, Vec<_>)>::new());
    for package in linked_packages(program, target)? {
        let title = format!("{} {}", package.name, package.version);
        writeln!(notices, "\n{title}: {}", package.license.as_deref().unwrap_or("see its licence file"))?;
        for line in package.authors.iter().chain(&package.repository) {
            writeln!(notices, "    {line}")?;
        }
        let files = licence_files(&package)?;
        if files.is_empty() {
            writeln!(notices, "    It comes with no licence file, so the licence's standard text applies.")?;
        }
        for file in files {
            let bytes = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
            let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
            // Copies of one licence differ in how they are wrapped and indented.
            let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
            owners_of_texts.entry(words).or_insert((text, Vec::new())).1.push(title.clone());
        }
    }
    for (text, mut owners) in owners_of_texts.into_values() {
        owners.dedup();
        let rule = "=".repeat(80);
        writeln!(notices, "\n{rule}\n{}\n{rule}\n\n{}", owners.join("\n"), text.trim_matches('\n'))?;
    }
    Ok(notices)
}

/// Other people's crates that the program holds code of, by name.
fn linked_packages(program: &str, target: &str) -> Result<Vec<Package>> {
    // The graph that `cargo metadata` gives has the features that tests and build scripts turn on. This one has not.
    let tree = cargo("tree")
        .args([
            "--package",
            program,
            "--edges",
            "normal,no-proc-macro",
            "--prefix",
            "none",
            "--target",
            target,
        ])
        .printed()?;
    let linked: HashSet<Vec<&str>> = tree.lines().map(|line| line.split(' ').take(2).collect()).collect();

    let metadata =
        cargo("metadata").args(["--format-version", "1", "--filter-platform", target]).printed()?;
    let Metadata { mut packages } = serde_json::from_str(&metadata)?;
    packages.retain(|package| {
        package.source.is_some()
            && linked.contains(&vec![package.name.as_str(), &format!("v{}", package.version)])
    });
    packages.sort_by(|a, b| (&a.name, &a.version).cmp(&(&b.name, &b.version)));
    Ok(packages)
}

/// The files at the top of a crate that are named as licences are, and the contents of such folders.
fn licence_files(package: &Package) -> Result<Vec<PathBuf>> {
    let top = package.manifest_path.parent().context("a manifest is in no folder")?;
    let is_licence = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        FILE_NAMES.iter().any(|start| name.starts_with(start))
    };
    let mut files: Vec<_> = package.license_file.iter().map(|file| top.join(file)).collect();
    for path in contents(top)?.into_iter().filter(is_licence) {
        files.extend(if path.is_dir() { contents(&path)? } else { vec![path] });
    }
    files.sort();
    Ok(files)
}

fn contents(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    entries.map(|entry| Ok(entry?.path())).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_notices_are_those_of_the_linked_crates() {
        let notices = super::gather("smelt", crate::cross::HOST).unwrap();
        let is_listed = |name: &str| {
            notices.lines().any(|line| line.starts_with(&format!("{name} ")) && line.contains(": "))
        };
        for linked in ["wgpu", "symphonia-core", "opus-pure", "serde"] {
            assert!(is_listed(linked), "{linked} is missing");
        }
        // Our own crate, a test's, a build script's, and a macro.
        for other in ["smelt-sim", "proptest", "cfg_aliases", "serde_derive"] {
            assert!(!is_listed(other), "{other} is listed");
        }
        assert_eq!(is_listed("winreg"), cfg!(windows));
        assert!(notices.contains("Xiph.Org") && notices.contains("Permission is hereby granted"));
        let heads_shared_text = |part: &str| {
            part.contains("\nsymphonia ") && !part.contains(": ") && part.contains("\nsymphonia-core ")
        };
        assert_eq!(notices.split(&"=".repeat(80)).filter(|part| heads_shared_text(part)).count(), 1);
    }
}
