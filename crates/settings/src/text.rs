//! Reads preferences from the text of a settings file, and writes changes into that text.

use std::io;

use crate::document::{Assignment, Document};
use crate::parameters::ShaderParameter;
use crate::value::same_name;
use crate::{Action, Page, Preferences, Setting, manual};

/// The file's format. A key keeps its meaning in every later one.
pub(crate) const FORMAT_VERSION: u32 = 1;
pub(crate) const VERSION_KEY: &str = "format_version";

const MAX_WARNINGS: usize = 20;

impl Preferences {
    /// The most bytes that a settings file may have, which is a hundred times a real one's.
    pub const MAX_FILE_BYTES: u64 = 1 << 20;

    /// Takes the values in a file, given the outcome of reading it, and returns what is wrong with it. A missing
    /// file changes nothing, and a fault costs only its own line.
    pub fn read(&mut self, file: io::Result<Vec<u8>>) -> Vec<String> {
        let document = match Text::of(file) {
            Ok(text) => text.map(|text| Document::parse(&text.lines)).unwrap_or_default(),
            Err(cause) => return vec![format!("{cause}; using the default settings")],
        };
        let mut faults: Vec<_> = (document.stray_lines.iter())
            .map(|&line| (line, "expected name = value; the line is ignored".to_owned()))
            .collect();
        for assignment in &document.assignments {
            faults.extend(self.apply(assignment).err().map(|fault| (assignment.line, fault)));
        }
        // Release 0.1 left this one's key free, so its files may have given that another use.
        let restart = Action::RestartLevel;
        if !document.assignments.iter().any(|line| same_name(&line.key, restart.setting().key)) {
            self.bindings.give_way(restart);
        }
        faults.sort();
        faults.iter().take(MAX_WARNINGS).map(|(line, fault)| format!("line {line}: {fault}")).collect()
    }

    /// What a file should hold so that it has every value that differs from `before`, and is otherwise as it was.
    /// A missing file starts as a description of every setting.
    pub fn write_changes(&self, before: &Self, file: io::Result<Vec<u8>>) -> io::Result<Vec<u8>> {
        let new_file = || Text { lines: manual::new_file(self), crlf: cfg!(windows) };
        let Text { mut lines, crlf } = Text::of(file)?.unwrap_or_else(new_file);
        for setting in self.declarations().filter(|setting| self.get(setting) != before.get(setting)) {
            self.assign(&mut lines, setting);
        }
        Ok(if crlf { lines.replace('\n', "\r\n") } else { lines }.into_bytes())
    }

    /// Whether a file is plainly something else, such as a patch or another port's settings: it has lines, and
    /// not one of them is ours.
    pub fn is_foreign_file(&self, bytes: &[u8]) -> bool {
        let Document { assignments, stray_lines, .. } = Document::parse(&smelt_wad::decode_text(bytes));
        let is_ours =
            |line: &Assignment| self.setting_of(line).is_some() || same_name(&line.key, VERSION_KEY);
        assignments.len() + stray_lines.len() > 0 && !assignments.iter().any(is_ours)
    }

    fn apply(&mut self, assignment: &Assignment) -> Result<(), String> {
        let words: Vec<_> = assignment.words.iter().map(String::as_str).collect();
        if let Some(setting) = self.setting_of(assignment) {
            self.set_words(setting, &words).map_err(|bad| {
                self.reset(setting);
                format!("{bad}; using the default, {}", self.toml(setting))
            })
        } else if let Some(parameter) = ShaderParameter::of(assignment) {
            self.shader_parameters.push(parameter?);
            Ok(())
        } else if !same_name(&assignment.key, VERSION_KEY) {
            Err(format!("{:?} is not a setting; it is kept and ignored", assignment.key))
        } else if words.concat().parse().is_ok_and(|version: u32| version > FORMAT_VERSION) {
            Err("the file is from a newer smelt; settings that this one lacks are kept".to_owned())
        } else {
            Ok(())
        }
    }

    /// Keys belong at the top level, but a heading such as `[video]` above them does no harm.
    fn setting_of(&self, assignment: &Assignment) -> Option<&'static Setting> {
        let is_heading = |table: &str| Page::ALL.iter().any(|page| same_name(page.title(), table));
        self.named(&assignment.key).filter(|_| assignment.table.as_deref().is_none_or(is_heading))
    }

    /// Replaces the setting's value in the text, or adds a line for it.
    fn assign(&self, text: &mut String, setting: &Setting) {
        let (document, value) = (Document::parse(text), self.toml(setting));
        let is_this =
            |line: &&Assignment| self.setting_of(line).is_some_and(|named| named.key == setting.key);
        if let Some(assignment) = document.assignments.iter().rfind(is_this) {
            text.replace_range(assignment.span.clone(), &value);
        } else if let Some(end) = document.end_of_example(text, setting.key) {
            text.insert_str(end, &format!("\n{} = {value}", setting.key));
        } else {
            // The new line goes above the comments that introduce a table, not between them and it.
            let above = &text[..document.top_level_end];
            let is_comment = |line: &&str| line.starts_with('#') && above.len() < text.len();
            let comments: usize =
                above.split_inclusive('\n').rev().take_while(is_comment).map(str::len).sum();
            let at = above.len() - comments;
            let new_line = if at == 0 || text[..at].ends_with('\n') { "" } else { "\n" };
            text.insert_str(at, &format!("{new_line}{} = {value}\n", setting.key));
        }
    }
}

struct Text {
    /// With `\n` between them.
    lines: String,
    crlf: bool,
}

impl Text {
    /// The file's text, or `None` if there is no file.
    fn of(file: io::Result<Vec<u8>>) -> io::Result<Option<Self>> {
        let bytes = match file {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes?,
        };
        if bytes.len() as u64 > Preferences::MAX_FILE_BYTES {
            return Err(io::Error::other("it is over 1 MB, too large for a settings file"));
        }
        let lines = smelt_wad::decode_text(&bytes);
        if lines.contains('\0') {
            return Err(io::Error::other("it is not a text file"));
        }
        Ok(Some(Self { lines, crlf: bytes.windows(2).any(|pair| pair == b"\r\n") }))
    }
}
