//! Runs GLSL's preprocessor, and keeps each line where it was.

use std::collections::HashMap;

use pp_rs::token::{PreprocessorError, Punct, TokenValue};

use super::tokens::{self, Token};
use super::{Fault, limits};

/// Macros that use each other can stand for more text than there is memory.
const MAX_TOKENS: u64 = 1 << 20;
const MAX_MACROS: usize = 256;

/// The text with no comments or directives, and with its macros expanded.
pub(super) fn expand(text: &str) -> Result<String, Fault> {
    let written = tokens::split(text, false)?;
    check_macros(&written)?;
    let line_starts: Vec<_> = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let line_of = |at: u32| line_starts.partition_point(|&start| start <= at as usize);

    let (mut expanded, mut from_macros, mut line) = (String::new(), String::new(), 1);
    for token in pp_rs::pp::Preprocessor::new(text) {
        let token = token.map_err(|(error, at)| {
            // The preprocessor does not say where a character is that it cannot read.
            let is_stray = |token: &&Token| !token.text.is_ascii() || "\"'`$@".contains(token.text);
            match written.iter().find(is_stray).filter(|_| error == PreprocessorError::UnexpectedCharacter) {
                Some(stray) => Fault::at(stray.line, format!("GLSL has no `{}`", stray.text)),
                None => Fault::at(line_of(at.start) as u32, format!("the preprocessor stopped: {error:?}")),
            }
        })?;
        from_macros += &spelling(token.value);
        from_macros.push(' ');
        // A macro's token is placed at its `#define`, so it waits for the next one to tell where it is used.
        let own_line = line_of(token.location.start);
        if !text[line_starts[own_line - 1]..].trim_start().starts_with('#') {
            expanded += &"\n".repeat(own_line.saturating_sub(line));
            expanded += &std::mem::take(&mut from_macros);
            line = line.max(own_line);
        }
        if expanded.len() + from_macros.len() > 4 * limits::MAX_SHADER_BYTES {
            return Err(Fault::at(line as u32, "the macros make too much text"));
        }
    }
    Ok(expanded + &from_macros)
}

/// Overestimates how many tokens the macros stand for, since the preprocessor cannot be stopped once it
/// has begun on one.
fn check_macros(tokens: &[Token]) -> Result<(), Fault> {
    let lines: Vec<_> = tokens.chunk_by(|one, next| one.line == next.line || one.text == "\\").collect();
    let mut macros = Macros::default();
    for line in &lines {
        if let ["#", "define", name, ..] = tokens::texts(line)[..] {
            macros.bodies.entry(name).or_default().extend(&line[3..]);
        }
        if line[0].text == "#" {
            limits::check_tokens(line)?;
        }
    }
    if macros.bodies.len() > MAX_MACROS {
        return Err(Fault::anywhere(format!("a shader can have {MAX_MACROS} macros")));
    }
    macros.weigh(tokens).map(drop)
}

#[derive(Default)]
struct Macros<'a> {
    bodies: HashMap<&'a str, Vec<Token<'a>>>,
    weights: HashMap<&'a str, u64>,
}

impl<'a> Macros<'a> {
    fn weigh(&mut self, tokens: &[Token<'a>]) -> Result<u64, Fault> {
        // How many times the tokens within each open bracket may be copied.
        let mut copies = Vec::new();
        let (mut total, mut last_weight) = (0u64, 1);
        for token in tokens {
            let times = copies.last().copied().unwrap_or(1u64);
            match token.text {
                "(" => copies.push(times.saturating_mul(last_weight / 2 + 1)),
                ")" => _ = copies.pop(),
                _ => {}
            }
            last_weight = self.weight(token.text)?;
            total = total.saturating_add(times.saturating_mul(last_weight));
            if total > MAX_TOKENS {
                return Err(Fault::at(token.line, "the macros make too much text"));
            }
        }
        Ok(total)
    }

    fn weight(&mut self, name: &'a str) -> Result<u64, Fault> {
        // A macro is not expanded within itself, so its body is taken out while it is weighed.
        if let Some(body) = self.bodies.remove(name) {
            let weight = self.weigh(&body)?.max(1);
            self.weights.insert(name, weight);
        }
        Ok(self.weights.get(name).copied().unwrap_or(1))
    }
}

fn spelling(value: TokenValue) -> String {
    match value {
        TokenValue::Ident(name) => name,
        TokenValue::Integer(integer) => format!("{}{}", integer.value, if integer.signed { "" } else { "u" }),
        TokenValue::Float(float) => format!("{:?}", float.value.min(f32::MAX)),
        TokenValue::Punct(mark) => mark_spelling(mark).to_owned(),
        TokenValue::Version(_) | TokenValue::Extension(_) | TokenValue::Pragma(_) => String::new(),
    }
}

fn mark_spelling(mark: Punct) -> &'static str {
    match mark {
        Punct::AddAssign => "+=",
        Punct::SubAssign => "-=",
        Punct::MulAssign => "*=",
        Punct::DivAssign => "/=",
        Punct::ModAssign => "%=",
        Punct::LeftShiftAssign => "<<=",
        Punct::RightShiftAssign => ">>=",
        Punct::AndAssign => "&=",
        Punct::XorAssign => "^=",
        Punct::OrAssign => "|=",
        Punct::Increment => "++",
        Punct::Decrement => "--",
        Punct::LogicalAnd => "&&",
        Punct::LogicalOr => "||",
        Punct::LogicalXor => "^^",
        Punct::LessEqual => "<=",
        Punct::GreaterEqual => ">=",
        Punct::EqualEqual => "==",
        Punct::NotEqual => "!=",
        Punct::LeftShift => "<<",
        Punct::RightShift => ">>",
        Punct::LeftBrace => "{",
        Punct::RightBrace => "}",
        Punct::LeftParen => "(",
        Punct::RightParen => ")",
        Punct::LeftBracket => "[",
        Punct::RightBracket => "]",
        Punct::LeftAngle => "<",
        Punct::RightAngle => ">",
        Punct::Semicolon => ";",
        Punct::Comma => ",",
        Punct::Colon => ":",
        Punct::Dot => ".",
        Punct::Equal => "=",
        Punct::Bang => "!",
        Punct::Minus => "-",
        Punct::Tilde => "~",
        Punct::Plus => "+",
        Punct::Star => "*",
        Punct::Slash => "/",
        Punct::Percent => "%",
        Punct::Pipe => "|",
        Punct::Caret => "^",
        Punct::Ampersand => "&",
        Punct::Question => "?",
    }
}
