//! Splits UMAPINFO into words, strings and signs.

use std::fmt;

use crate::problem::quote;

/// One piece of the lump.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A name or a number, in lower case.
    Word(String),
    /// A string, with its escapes resolved.
    Text(String),
    /// A string that the lump's end cut short.
    Unclosed,
    Sign(char),
    End,
}

impl fmt::Display for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Word(word) => quote(word),
            Self::Text(text) => format!("the string {}", quote(text)),
            Self::Unclosed => "a string with no closing quote".to_owned(),
            Self::Sign(sign) => quote(&sign.to_string()),
            Self::End => "the end of the lump".to_owned(),
        })
    }
}

/// The tokens of a lump, which end in [`Token::End`] for ever.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
    lines_passed: usize,
    /// The line on which the last token starts.
    pub line: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, lines_passed: 0, line: 1 }
    }

    pub(super) fn next(&mut self) -> Token {
        self.skip_space_and_comments();
        self.line = self.lines_passed + 1;
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-' | '+');
        match self.rest.chars().next() {
            None => Token::End,
            Some('"') => self.string(),
            Some(first) if is_in_word(first) => {
                Token::Word(self.take(self.rest.find(|c| !is_in_word(c))).to_ascii_lowercase())
            }
            Some(sign) => {
                self.take(Some(sign.len_utf8()));
                Token::Sign(sign)
            }
        }
    }

    /// Passes the next token if it is that sign.
    pub(super) fn skip(&mut self, sign: char) -> bool {
        self.skip_space_and_comments();
        self.rest.starts_with(sign) && self.next() == Token::Sign(sign)
    }

    /// Passes that many bytes, or all that is left.
    fn take(&mut self, length: Option<usize>) -> &'a str {
        let (taken, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        self.lines_passed += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    fn skip_space_and_comments(&mut self) {
        loop {
            self.take(self.rest.find(|c: char| !c.is_whitespace() && !matches!(c, '\0' | '\u{feff}')));
            if self.rest.starts_with("//") {
                self.take(self.rest.find('\n'));
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                self.take(comment.find("*/").map(|length| length + "/**/".len()));
            } else {
                return;
            }
        }
    }

    fn string(&mut self) -> Token {
        let mut text = String::new();
        let mut characters = self.rest.char_indices().skip(1);
        while let Some((offset, character)) = characters.next() {
            match character {
                '"' => {
                    self.take(Some(offset + 1));
                    return Token::Text(text);
                }
                '\\' => text.extend(characters.next().map(|(_, escaped)| match escaped {
                    'n' => '\n',
                    't' => '\t',
                    other => other,
                })),
                other => text.push(other),
            }
        }
        self.take(None);
        Token::Unclosed
    }
}
