//! Refuses a shader that would overflow naga's stack, or keep it or a driver's compiler busy for minutes.

use std::collections::{HashMap, HashSet};

use naga::{Block, Function, Module, Span, Statement};

use super::Fault;
use super::tokens::Token;

/// The most text that a shader's file can hold: 64 KiB.
pub const MAX_SHADER_BYTES: usize = 64 << 10;

/// naga recurses for each bracket, and for each operator of a chain.
const MAX_BRACKETS: usize = 32;
const MAX_OPERATORS: u32 = 200;
/// A driver writes a function out wherever it is called, so a few lines can stand for millions.
const MAX_EXPRESSIONS: u64 = 30_000;
/// Of one array or structure. Every pixel has a copy of its own.
const MAX_TYPE_BYTES: u32 = 16 << 10;

pub(super) fn check_length(text: &str) -> Result<(), Fault> {
    if text.len() <= MAX_SHADER_BYTES {
        return Ok(());
    }
    Err(Fault::anywhere(format!("it has {} bytes, and a shader can have {MAX_SHADER_BYTES}", text.len())))
}

/// What has been read inside one pair of brackets.
#[derive(Default)]
struct Level {
    /// In the expression or chain of `else` that is being read.
    operators: u32,
    /// The depth of the deepest brackets in that.
    inner: u32,
    /// The depth of the deepest so far.
    deepest: u32,
}

pub(super) fn check_tokens(tokens: &[Token]) -> Result<(), Fault> {
    check_depth(tokens)?;
    check_copies(tokens)
}

/// naga copies an array or a structure into each constant that is made from it, so a chain of those that
/// each use the last twice doubles at every link.
fn check_copies(tokens: &[Token]) -> Result<(), Fault> {
    let is_type = |pair: &&[Token]| matches!(pair[0].text, "struct" | "alias");
    let types: HashSet<_> =
        tokens.windows(2).filter(is_type).map(|pair| pair[1].text).chain(["array"]).collect();
    let constants = tokens.split(|token| token.text == ";").filter_map(|statement| {
        let start = statement.iter().rposition(|token| matches!(token.text, "const" | "let"))?;
        let (head, value) =
            statement.split_at(start + statement[start..].iter().position(|token| token.text == "=")?);
        let is_composite = value.get(1).is_some_and(|first| types.contains(first.text));
        is_composite.then(|| (&head[start..], value))
    });
    let constants: Vec<_> = constants.collect();
    let names: HashSet<_> =
        constants.iter().flat_map(|(head, _)| head.iter().skip(1).take(2)).map(|token| token.text).collect();
    let mut copies = 1u64;
    for (head, value) in constants {
        let is_whole = |pair: &&[Token]| names.contains(pair[0].text) && matches!(pair[1].text, "," | ")");
        copies *= value.windows(2).filter(is_whole).count().max(1) as u64;
        if copies > MAX_EXPRESSIONS {
            return Err(Fault::at(head[0].line, "these constants hold too many copies of each other"));
        }
    }
    Ok(())
}

fn check_depth(tokens: &[Token]) -> Result<(), Fault> {
    let (mut level, mut outer) = (Level::default(), Vec::<Level>::new());
    for (index, token) in tokens.iter().enumerate() {
        if token.nesting() < 0 {
            let inner = std::mem::replace(&mut level, outer.pop().unwrap_or_default());
            level.inner = level.inner.max(inner.deepest + 1);
        }
        let goes_on = tokens.get(index + 1).is_some_and(|next| next.text == "else");
        let is_operator =
            token.text == "else" || token.text.starts_with(|mark| "+-*/%&|^<>!~?=.[(".contains(mark));
        level.operators += u32::from(is_operator);
        level.deepest = level.deepest.max(level.operators + level.inner);
        if level.deepest > MAX_OPERATORS || outer.len() > MAX_BRACKETS {
            return Err(Fault::at(token.line, "this is too long or too deeply nested; split it up"));
        }
        if token.nesting() > 0 {
            outer.push(std::mem::take(&mut level));
        } else if matches!(token.text, "," | ";" | "}") && !goes_on {
            (level.operators, level.inner) = (0, 0);
        }
    }
    Ok(())
}

/// The module must be valid, so that each function comes after those that it calls.
pub(super) fn check_module(module: &Module) -> Result<(), (Span, String)> {
    if let Some((handle, _)) =
        module.types.iter().find(|(_, ty)| ty.inner.size(module.to_ctx()) > MAX_TYPE_BYTES)
    {
        let cause = format!("an array or a structure can have {MAX_TYPE_BYTES} bytes");
        return Err((module.types.get_span(handle), cause));
    }
    let mut sizes = HashMap::new();
    for (handle, function) in module.functions.iter() {
        let size = function.expressions.len() as u64 + called(&function.body, &sizes);
        if size > MAX_EXPRESSIONS {
            let cause =
                format!("with all that it calls, this function has over {MAX_EXPRESSIONS} operations");
            return Err((module.functions.get_span(handle), cause));
        }
        sizes.insert(handle, size);
    }
    Ok(())
}

/// The sum of the sizes of the functions that a block calls.
fn called(block: &Block, sizes: &HashMap<naga::Handle<Function>, u64>) -> u64 {
    let size = |statement: &Statement| match statement {
        Statement::Call { function, .. } => 1 + sizes[function],
        Statement::Block(block) => called(block, sizes),
        Statement::If { accept, reject, .. } => called(accept, sizes) + called(reject, sizes),
        Statement::Loop { body, continuing, .. } => called(body, sizes) + called(continuing, sizes),
        Statement::Switch { cases, .. } => cases.iter().map(|case| called(&case.body, sizes)).sum(),
        _ => 0,
    };
    block.iter().map(size).sum()
}
