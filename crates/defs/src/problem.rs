//! What is wrong with a text file: errors that refuse it, and warnings that let it load.

use std::fmt::Display;

use smelt_wad::{Lump, printable};

/// A file that is no patch at all would otherwise fill the terminal.
const MOST_WARNINGS: usize = 10;
const LONGEST_QUOTE: usize = 40;

/// Why a patch or a UMAPINFO lump is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: line {line}: {cause}")]
pub struct ParseError {
    file: String,
    line: usize,
    cause: String,
}

/// Words the problems of one file.
pub(crate) struct Reporter {
    file: String,
    warnings: usize,
}

impl Reporter {
    pub(crate) fn new(file: &str) -> Self {
        Self { file: printable(file), warnings: 0 }
    }

    pub(crate) fn error(&self, line: usize, cause: impl Display) -> ParseError {
        ParseError { file: self.file.clone(), line, cause: cause.to_string() }
    }

    pub(crate) fn warn(&mut self, line: usize, cause: impl Display) {
        self.warnings += 1;
        if self.warnings <= MOST_WARNINGS {
            log::warn!("{}", self.error(line, cause));
        }
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        if self.warnings > MOST_WARNINGS {
            log::warn!("{}: {} more warnings", self.file, self.warnings - MOST_WARNINGS);
        }
    }
}

/// What messages call a lump.
pub(crate) fn described(lump: Lump) -> String {
    format!("{}: lump {}", lump.archive().name(), lump.name())
}

/// A user's words, short and safe enough for a message.
pub(crate) fn quote(text: &str) -> String {
    let (start, cut) =
        text.char_indices().nth(LONGEST_QUOTE).map_or((text, ""), |(end, _)| (&text[..end], "..."));
    format!("\"{}{cut}\"", printable(start))
}
