//! Compiles a wipe or a filter in WGSL.

use std::ops::Range;

use naga::front::wgsl::{Frontend, Options};

use super::parameters::{Scalar, Settler, Shape};
use super::tokens::{self, Token};
use super::{Code, Contract, Fault, Listing, limits};

/// One side of a contract, as the file sees it.
struct Terms {
    function: &'static str,
    signature: &'static str,
    names: &'static [&'static str],
    text: &'static str,
}

const WIPE: Terms = Terms {
    function: "wipe",
    signature: "fn wipe(place: vec2f) -> vec3f",
    names: &["smelt", "smelt_old", "smelt_new", "smelt_fall", "smelt_random", "smelt_sample"],
    text: shader_text!("wipe_contract.wgsl"),
};

const FILTER: Terms = Terms {
    function: "shade",
    signature: "fn shade(place: vec2f) -> vec3f",
    names: &["smelt", "smelt_frame", "smelt_sample"],
    text: shader_text!("filter_contract.wgsl"),
};

/// Text to put in place of a part of the file.
type Edit = (Range<usize>, String);

pub(super) fn compile(contract: Contract, text: &str, settler: &mut Settler) -> Result<Code, Fault> {
    let Terms { function, signature, names, text: ours } =
        if contract == Contract::Wipe { WIPE } else { FILTER };
    let tokens = tokens::split(text, true)?;
    tokens::check_complete(&tokens)?;
    tokens::check_names(&tokens, names)?;
    limits::check_tokens(&tokens)?;
    if let Some(pair) = tokens.windows(2).find(|pair| tokens::texts(pair) == ["@", "group"]) {
        return Err(Fault::at(pair[0].line, "Smelt makes the bindings; declare a picture with no `@group`"));
    }

    let ours = [shader_text!("cover.wgsl"), ours].concat();
    let declarations = tokens::pieces(&tokens, |piece| matches!(piece[piece.len() - 1].text, ";" | "}"));
    let mut edits = Vec::new();
    for declaration in &declarations {
        edits.extend(settle(declaration, settler)?);
    }
    let hiding = hiding_names(&declarations, &tokens::split(&ours, true)?, function);
    let is_replaced = |token: &Token| edits.iter().any(|(range, _)| range.contains(&token.start));
    let renamed = tokens.iter().filter(|token| hiding.contains(&token.text) && !is_replaced(token));
    let renames: Vec<_> =
        renamed.map(|token| (token.start..token.end(), format!("{}_smelt", token.text))).collect();
    let own = apply(text, [edits, renames].concat());

    let defined = tokens.windows(2).find(|pair| tokens::texts(pair) == ["fn", function]);
    let signature_line = defined.ok_or_else(|| Fault::anywhere(format!("it has no `{signature}`")))?[0].line;
    // The file comes first, since directives such as `diagnostic` must.
    let text = format!("{own}\n{ours}");
    let listing = Listing { text, own: 0..own.len(), signature, signature_line };
    let options = Options { capabilities: Default::default(), ..Options::new() };
    let module = Frontend::new_with_options(options).parse(&listing.text).map_err(|error| {
        // An error may point at a declaration too, which mostly comes before the use that is wrong.
        let mut spans: Vec<_> = error.labels().map(|(span, _)| span).collect();
        spans.sort_by_key(|span| span.to_range().map(|range| range.start));
        listing.blame(
            spans,
            &[error.message()]
                .into_iter()
                .chain(error.notes())
                .collect::<Vec<_>>()
                .join("; ")
                .replace(":;", ":"),
        )
    })?;
    listing.validate(&module)?;
    if let Some((handle, _)) = module.overrides.iter().find(|(_, constant)| constant.init.is_none()) {
        return Err(listing.blame([module.overrides.get_span(handle)], "this `override` has no value"));
    }
    Ok(Code::Wgsl(listing.text))
}

/// Makes the edits, and keeps every line where it was.
fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let mut edited = text.to_owned();
    for (range, replacement) in edits.into_iter().rev() {
        let line_ends = "\n".repeat(text[range.clone()].matches('\n').count());
        edited.replace_range(range, &(replacement + &line_ends));
    }
    edited
}

/// The names that the file declares which would hide one of WGSL's own functions from Smelt's part, as
/// `const max = 3;` would. They are renamed, so that the file may use any name that WGSL allows.
fn hiding_names<'a>(declarations: &[&[Token<'a>]], ours: &[Token], function: &str) -> Vec<&'a str> {
    let is_called = |name: &str| ours.windows(2).any(|pair| pair[0].text == name && pair[1].text == "(");
    let declared = declarations.iter().filter_map(|declaration| match tokens::texts(declaration)[..] {
        ["var", "<", _, ">", name, ..] | ["fn" | "const" | "override" | "struct" | "alias", name, ..] => {
            Some(name)
        }
        _ => None,
    });
    let is_own =
        |name: &str| name != function && name.starts_with(char::is_alphabetic) && !name.starts_with("smelt");
    declared.filter(|name| is_own(name) && is_called(name)).collect()
}

/// Gives a parameter the caller's value, or an extra picture its binding.
fn settle(declaration: &[Token], settler: &mut Settler) -> Result<Option<Edit>, Fault> {
    let (first, last) = (declaration[0], declaration[declaration.len() - 1]);
    match tokens::texts(declaration)[..] {
        ["var", name, ":", "texture_2d", ..] => {
            let binding = settler.picture(name, first.line)?;
            Ok(Some((first.start..first.start, format!("@group(1) @binding({binding}) "))))
        }
        ["const" | "override", name, ":", ref rest @ .., ";"] => {
            let equals = rest.iter().position(|&text| text == "=");
            let type_name = rest[..equals.unwrap_or(rest.len())].concat();
            let Some(shape) = shape(&type_name) else { return Ok(None) };
            let value = declaration[2 + equals.unwrap_or(rest.len())].end()..last.start;
            let arguments = settler.value(name, shape, first.line)?;
            Ok(arguments.map(|arguments| (value, format!(" = {type_name}({arguments})"))))
        }
        _ => Ok(None),
    }
}

/// Reads a type's name, such as `f32`, `vec3f` or `vec2<i32>`.
fn shape(type_name: &str) -> Option<Shape> {
    let (count, scalar) = match type_name.strip_prefix("vec") {
        Some(rest) => (rest.get(..1)?.parse().ok()?, rest[1..].trim_matches(['<', '>'])),
        None => (1, type_name),
    };
    let scalar = match scalar {
        "f" | "f32" => Scalar::Float,
        "i" | "i32" => Scalar::Int,
        "u" | "u32" => Scalar::Unsigned,
        "bool" => Scalar::Bool,
        _ => return None,
    };
    Some(Shape(scalar, count))
}
