//! Cuts text in either language into words and marks, which is enough to find its declarations.

use super::Fault;

/// A name, a number or one mark.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    /// In bytes.
    pub(super) start: usize,
    pub(super) line: u32,
}

impl Token<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// 1 for an opening bracket of any kind, and -1 for a closing one.
    pub(super) fn nesting(&self) -> i32 {
        match self.text {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }
}

/// Leaves out the comments. WGSL's block comments nest, and GLSL's do not.
pub(super) fn split(text: &str, comments_nest: bool) -> Result<Vec<Token<'_>>, Fault> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut tokens, mut start, mut line) = (Vec::new(), 0, 1);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let length = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if rest.starts_with("/*") {
            comment_length(rest, comments_nest).ok_or_else(|| Fault::at(line, "this `/*` is never closed"))?
        } else if first.is_whitespace() {
            first.len_utf8()
        } else {
            let ends = |letter| !(is_word(letter) || letter == '.' && first.is_ascii_digit());
            let length = rest.find(ends).unwrap_or(rest.len()).max(first.len_utf8());
            tokens.push(Token { text: &rest[..length], start, line });
            length
        };
        line += rest[..length].matches('\n').count() as u32;
        start += length;
    }
    Ok(tokens)
}

fn comment_length(text: &str, nest: bool) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        match text.as_bytes().get(at..at + 2)? {
            b"*/" => (depth, at) = (depth - 1, at + 2),
            b"/*" if nest => (depth, at) = (depth + 1, at + 2),
            _ => at += 1,
        }
    }
    Some(at)
}

/// Cuts tokens after each one outside all brackets for which `ends` holds, given the piece so far.
pub(super) fn pieces<'a, 'b>(
    tokens: &'a [Token<'b>],
    ends: impl Fn(&[Token]) -> bool,
) -> Vec<&'a [Token<'b>]> {
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0);
    for (index, token) in tokens.iter().enumerate() {
        depth += token.nesting();
        if depth == 0 && ends(&tokens[start..=index]) || index + 1 == tokens.len() {
            pieces.push(&tokens[start..=index]);
            start = index + 1;
        }
    }
    pieces
}

/// The tokens' texts, for matching against a pattern.
pub(super) fn texts<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    tokens.iter().map(|token| token.text).collect()
}

/// Finds brackets that do not pair, and a last declaration that does not end. naga would read on into
/// Smelt's part, and report the error there.
pub(super) fn check_complete(tokens: &[Token]) -> Result<(), Fault> {
    let mut open = Vec::new();
    for token in tokens {
        match (open.last().map(|last: &&Token| last.text), token.text) {
            (_, "(" | "[" | "{") => open.push(token),
            (Some("("), ")") | (Some("["), "]") | (Some("{"), "}") => _ = open.pop(),
            (None | Some("{"), ")" | "]" | "}") => {
                return Err(Fault::at(token.line, format!("this `{}` closes nothing", token.text)));
            }
            (_, ")" | "]" | "}") => break,
            _ => {}
        }
    }
    match (open.last(), tokens.last()) {
        (Some(open), _) => Err(Fault::at(open.line, format!("this `{}` is never closed", open.text))),
        (_, Some(last)) if !matches!(last.text, ";" | "}") => {
            Err(Fault::at(last.line, format!("expected `;` after `{}`", last.text)))
        }
        _ => Ok(()),
    }
}

/// Keeps every name that begins with "smelt" for Smelt, so that the contract can grow.
pub(super) fn check_names(tokens: &[Token], promised: &[&str]) -> Result<(), Fault> {
    let reserved = |name: &str| name.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("smelt"));
    let Some(token) = tokens.iter().find(|token| reserved(token.text) && !promised.contains(&token.text))
    else {
        return Ok(());
    };
    let given =
        if promised.is_empty() { String::new() } else { format!("; it gives {}", promised.join(", ")) };
    Err(Fault::at(
        token.line,
        format!("`{}` begins with \"smelt\", which is kept for Smelt{given}", token.text),
    ))
}
