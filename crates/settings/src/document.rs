//! A TOML text as a list of assignments, read and changed one at a time.
//!
//! TOML parsers refuse a whole file for one slip. Here a slip costs only its own line, and a change
//! replaces only the characters of one value, so everything else stays as its author left it.

use std::ops::Range;

use crate::value::same_name;

/// The most lines that one array or string may span.
const MAX_VALUE_LINES: usize = 64;

/// A `key = value` in the text.
pub(crate) struct Assignment {
    /// The number of its first line, from 1.
    pub(crate) line: usize,
    /// The `[table]` that it is under, if any.
    pub(crate) table: Option<String>,
    pub(crate) key: String,
    /// The value as text, or an array's elements.
    pub(crate) words: Vec<String>,
    /// Where the value is in the text.
    pub(crate) span: Range<usize>,
}

/// What a text holds.
#[derive(Default)]
pub(crate) struct Document {
    pub(crate) assignments: Vec<Assignment>,
    /// The numbers of the lines that mean nothing.
    pub(crate) stray_lines: Vec<usize>,
    /// Where the first `[table]` starts, or else the text's end.
    pub(crate) top_level_end: usize,
}

impl Document {
    /// Reads a text whose lines end in `\n`.
    pub(crate) fn parse(text: &str) -> Self {
        let mut document = Self { top_level_end: text.len(), ..Self::default() };
        let mut table = None;
        let mut read_to = 0;
        for (number, (start, line)) in (1..).zip(lines(text)) {
            let content = line.trim();
            if start < read_to || content.is_empty() || content.starts_with(['#', ';']) {
                continue;
            }
            if let Some(header) = content.strip_prefix('[') {
                document.top_level_end = document.top_level_end.min(start);
                table = header.split(']').next().map(|name| name.trim().to_owned());
            } else if let Some((key, value)) = line.split_once('=') {
                let value_start = start + line.len() - value.trim_start().len();
                let (words, length) = read_value(&text[value_start..]);
                read_to = value_start + length;
                let key = key.trim().trim_matches(QUOTES).to_owned();
                let span = value_start..read_to;
                document.assignments.push(Assignment {
                    line: number,
                    table: table.clone(),
                    key,
                    words,
                    span,
                });
            } else {
                document.stray_lines.push(number);
            }
        }
        document
    }

    /// The end of the line where a comment shows `key` with its default, as a new file's do.
    pub(crate) fn end_of_example(&self, text: &str, key: &str) -> Option<usize> {
        lines(&text[..self.top_level_end]).find_map(|(start, line)| {
            let (name, _) = line.strip_prefix('#')?.split_once('=')?;
            same_name(name, key).then_some(start + line.len())
        })
    }
}

/// Word processors and phones curl the quotes that people type.
pub(crate) const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// Each line, without its end, and where it starts.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split('\n').scan(0, |next, line| {
        let start = std::mem::replace(next, *next + line.len() + 1);
        Some((start, line))
    })
}

/// Reads the value that `text` starts with, and gives its words and its length.
fn read_value(text: &str) -> (Vec<String>, usize) {
    let may_span_lines = ["[", "{", "\"\"\"", "'''"].iter().any(|opening| text.starts_with(opening));
    let strict =
        lines(text).take(if may_span_lines { MAX_VALUE_LINES } else { 1 }).find_map(|(start, line)| {
            const KEY: &str = "v=";
            let statement = toml_edit::Document::parse([KEY, &text[..start + line.len()]].concat()).ok()?;
            let value = statement.get("v")?.as_value()?;
            Some((words(value), value.span()?.end - KEY.len()))
        });
    // A Windows path such as "C:\new\tones.sf2" is valid TOML, but not what it seems.
    strict
        .filter(|(words, _)| may_span_lines || !words.concat().contains(char::is_control))
        .unwrap_or_else(|| read_loosely(text.split('\n').next().unwrap_or_default()))
}

fn words(value: &toml_edit::Value) -> Vec<String> {
    use toml_edit::Value::{Array, Boolean, Float, Integer, String};
    match value {
        Array(elements) => elements.iter().flat_map(words).collect(),
        String(text) => vec![text.value().clone()],
        Integer(number) => vec![number.value().to_string()],
        Float(number) => vec![number.value().to_string()],
        Boolean(switch) => vec![switch.value().to_string()],
        other => vec![other.type_name().to_owned()],
    }
}

/// Takes what is not TOML at its word: `burn`, `True`, `"C:\Doom\gm.sf2"`, `[W, Up]`.
fn read_loosely(line: &str) -> (Vec<String>, usize) {
    let quoted = line.strip_prefix(QUOTES).and_then(|rest| rest.find(['"', '”']));
    let comment = line.char_indices().find(|&(at, c)| c == '#' && at >= quoted.unwrap_or(0));
    let value = line[..comment.map_or(line.len(), |(at, _)| at)].trim_end();
    let unquote = |word: &str| word.trim().trim_matches(QUOTES).to_owned();
    let words = match value.strip_prefix('[') {
        Some(list) => list.trim_end_matches(']').split(',').map(unquote).collect(),
        None => vec![unquote(value.trim_end_matches([';', ',']))],
    };
    (words, value.len())
}
