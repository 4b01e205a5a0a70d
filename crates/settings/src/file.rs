//! Reads the settings file, and writes changes into it.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::document::{Assignment, Document};
use crate::value::same_name;
use crate::{Page, Setting, Settings, manual, write_atomically};

/// The file's format. A key keeps its meaning in every later one.
pub(crate) const FORMAT_VERSION: u32 = 1;
pub(crate) const VERSION_KEY: &str = "format_version";

/// A hundred times a real file's size.
const MAX_BYTES: u64 = 1 << 20;
const MAX_WARNINGS: usize = 20;

/// Why settings could not be saved. The file is as it was.
#[derive(Debug, thiserror::Error)]
#[error("cannot save the settings in {}: {cause}", path.display())]
pub struct SaveError {
    path: PathBuf,
    cause: io::Error,
}

/// The file that the settings live in.
#[derive(Debug)]
pub struct SettingsFile {
    path: PathBuf,
    /// The settings in force at the last save, flags included. Only departures from these are written.
    baseline: Settings,
    warnings: Vec<String>,
}

impl SettingsFile {
    /// Its name in the platform's folder.
    pub const NAME: &str = "settings.toml";

    /// Reads the settings and lets `flags` change them for this run only. Nothing is written. A missing
    /// file gives the defaults; whatever is wrong with one is logged, and costs only its own line.
    pub fn open(path: impl Into<PathBuf>, flags: impl FnOnce(&mut Settings)) -> (Self, Settings) {
        let path = path.into();
        let (mut settings, warnings) = match read_text(&path) {
            Ok(text) => text.map(|text| interpret(&text.lines)).unwrap_or_default(),
            Err(cause) => (Settings::default(), vec![format!("{cause}; using the default settings")]),
        };
        for warning in &warnings {
            log::warn!("{}: {warning}", path.display());
        }
        flags(&mut settings);
        (Self { path, baseline: settings.clone(), warnings }, settings)
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What was wrong with the file when it was opened.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Writes the settings that changed since the last call, or since opening, into the file as it now
    /// is. A missing file is created, with every setting described in comments.
    pub fn save(&mut self, settings: &Settings) -> Result<(), SaveError> {
        if *settings != self.baseline || !self.path.exists() {
            self.write(settings).map_err(|cause| SaveError { path: self.path.clone(), cause })?;
            self.baseline = settings.clone();
        }
        Ok(())
    }

    fn write(&self, settings: &Settings) -> io::Result<()> {
        let mut text =
            read_text(&self.path)?.unwrap_or_else(|| Text { lines: manual::new_file(), crlf: cfg!(windows) });
        for setting in Setting::all().filter(|setting| setting.get(settings) != setting.get(&self.baseline)) {
            assign(&mut text.lines, setting, &setting.toml(settings));
        }
        let lines = if text.crlf { text.lines.replace('\n', "\r\n") } else { text.lines };
        write_atomically(&self.path, lines.as_bytes())
    }
}

struct Text {
    /// With `\n` between them.
    lines: String,
    crlf: bool,
}

/// The file's text, or `None` if there is no file.
fn read_text(path: &Path) -> io::Result<Option<Text>> {
    let mut bytes = Vec::new();
    match fs::File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        file => file?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?,
    };
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other("it is over 1 MB, too large for a settings file"));
    }
    let lines = smelt_wad::decode_text(&bytes);
    if lines.contains('\0') {
        return Err(io::Error::other("it is not a text file"));
    }
    Ok(Some(Text { lines, crlf: bytes.windows(2).any(|pair| pair == b"\r\n") }))
}

/// The settings that a text holds, and what is wrong with it.
fn interpret(text: &str) -> (Settings, Vec<String>) {
    let document = Document::parse(text);
    let mut settings = Settings::default();
    let mut faults: Vec<_> = (document.stray_lines.iter())
        .map(|&line| (line, "expected name = value; the line is ignored".to_owned()))
        .collect();
    for assignment in &document.assignments {
        faults.extend(apply(assignment, &mut settings).err().map(|fault| (assignment.line, fault)));
    }
    faults.sort();
    let warnings = faults.iter().take(MAX_WARNINGS).map(|(line, fault)| format!("line {line}: {fault}"));
    (settings, warnings.collect())
}

fn apply(assignment: &Assignment, settings: &mut Settings) -> Result<(), String> {
    let words: Vec<_> = assignment.words.iter().map(String::as_str).collect();
    if let Some(setting) = setting_of(assignment) {
        setting.set_words(settings, &words).map_err(|bad| {
            setting.reset(settings);
            format!("{bad}; using the default, {}", setting.toml(settings))
        })
    } else if !same_name(&assignment.key, VERSION_KEY) {
        Err(format!("{:?} is not a setting; it is kept and ignored", assignment.key))
    } else if words.concat().parse().is_ok_and(|version: u32| version > FORMAT_VERSION) {
        Err("the file is from a newer smelt; settings that this one lacks are kept".to_owned())
    } else {
        Ok(())
    }
}

/// Keys belong at the top level, but a heading such as `[video]` above them does no harm.
fn setting_of(assignment: &Assignment) -> Option<&'static Setting> {
    let is_heading = |table: &str| Page::ALL.iter().any(|page| same_name(page.title(), table));
    Setting::named(&assignment.key).filter(|_| assignment.table.as_deref().is_none_or(is_heading))
}

/// Replaces the setting's value in the text, or adds a line for it.
fn assign(text: &mut String, setting: &Setting, value: &str) {
    let document = Document::parse(text);
    let is_this = |assignment: &&Assignment| setting_of(assignment).is_some_and(|s| s.key == setting.key);
    if let Some(assignment) = document.assignments.iter().rfind(is_this) {
        text.replace_range(assignment.span.clone(), value);
    } else if let Some(end) = document.end_of_example(text, setting.key) {
        text.insert_str(end, &format!("\n{} = {value}", setting.key));
    } else {
        // Above the comments that introduce a table, not between them and it.
        let above = &text[..document.top_level_end];
        let is_comment = |line: &&str| line.starts_with('#') && above.len() < text.len();
        let comments: usize = above.split_inclusive('\n').rev().take_while(is_comment).map(str::len).sum();
        let at = above.len() - comments;
        let new_line = if at == 0 || text[..at].ends_with('\n') { "" } else { "\n" };
        text.insert_str(at, &format!("{new_line}{} = {value}\n", setting.key));
    }
}
