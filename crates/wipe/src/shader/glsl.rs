//! Compiles a wipe in the gl-transitions form.
//!
//! That is WebGL's GLSL, and naga reads Vulkan's. So the file is preprocessed here, and written out again
//! with what differs put right: uniforms, samplers, newer keywords, and globals that are not constant.

use super::parameters::{Scalar, Settler, Shape};
use super::tokens::{self, Token};
use super::{Code, Fault, Listing, limits, preprocess};

const SIGNATURE: &str = "vec4 transition(vec2 uv)";
/// Ordinary names in WebGL that naga takes for keywords.
const NEWER_KEYWORDS: [&str; 8] =
    ["buffer", "flat", "layout", "restrict", "sample", "sampler", "shared", "smooth"];

pub(super) fn compile(text: &str, settler: &mut Settler) -> Result<Code, Fault> {
    let expanded = preprocess::expand(text)?;
    let mut tokens = tokens::split(&expanded, false)?;
    tokens::check_complete(&tokens)?;
    tokens::check_names(&tokens, &[])?;
    limits::check_tokens(&tokens)?;
    tokens.retain(|token| !matches!(token.text, "lowp" | "mediump" | "highp"));
    let defined = tokens.windows(2).find(|pair| tokens::texts(pair) == ["transition", "("]);
    let signature_line = defined.ok_or_else(|| Fault::anywhere(format!("it has no `{SIGNATURE}`")))?[0].line;

    let mut writer = Writer::default();
    let ours = shader_text!("gl_transitions.glsl");
    let mut ends = Vec::new();
    for declaration in tokens::pieces(&tokens, ends_declaration) {
        match tokens::texts(declaration)[..] {
            ["precision", ..] | [";"] | ["uniform", "float", "progress" | "ratio", ";"] => {}
            ["uniform", _, _, .., ";"] => writer.uniforms(declaration, text, settler)?,
            ["const", _, _, .., ";"] if writer.needs_running(declaration) => {
                writer.globals(&declaration[1..])
            }
            [_, _, "=" | "," | "[", .., ";"] => writer.globals(declaration),
            _ => writer.tokens(declaration),
        }
        ends.push((declaration[0].line, ours.len() + writer.text.len()));
    }

    let initialise: String = writer.initialised.iter().map(|name| format!("smelt_set_{name}(); ")).collect();
    let main = format!("\nvoid main() {{ smelt_start(); {initialise} smelt_color = transition(smelt_uv); }}");
    let own = ours.len()..ours.len() + writer.text.len();
    let listing =
        Listing { text: [ours, &writer.text, &main].concat(), own, signature: SIGNATURE, signature_line };
    let module = parse(&listing.text).map_err(|error| {
        if error.meta.is_defined() {
            return listing.blame([error.meta], &error.to_string());
        }
        // naga gives no place for some errors, so find the first declaration that brings this one on.
        let is_sound = |end| {
            parse(&listing.text[..end]).err().is_none_or(|other| other.to_string() != error.to_string())
        };
        let first_wrong = ends.get(ends.partition_point(|&(_, end)| is_sound(end)));
        Fault::at(first_wrong.map_or(signature_line, |&(line, _)| line), error.to_string())
    })?;
    listing.validate(&module)?;
    Ok(Code::Glsl(Box::new(module)))
}

fn parse(text: &str) -> Result<naga::Module, naga::front::glsl::Error> {
    let parsed = naga::front::glsl::Frontend::default().parse(&naga::ShaderStage::Fragment.into(), text);
    parsed.map_err(|mut all| all.errors.swap_remove(0))
}

/// A declaration ends with a semicolon, or with a function's body.
fn ends_declaration(piece: &[Token]) -> bool {
    let is_function = || piece.windows(2).any(|pair| tokens::texts(pair) == [")", "{"]);
    piece.last().is_some_and(|last| last.text == ";" || last.text == "}" && is_function())
}

/// Cuts `a, b = 1.0;` into each name with what belongs to it, and the comma or semicolon after that.
fn declarators<'a, 'b>(list: &'a [Token<'b>]) -> impl Iterator<Item = (&'a [Token<'b>], Token<'b>)> {
    let pieces = tokens::pieces(list, |piece| piece[piece.len() - 1].text == ",");
    pieces.into_iter().filter_map(|piece| piece.split_last().map(|(end, declarator)| (declarator, *end)))
}

/// Writes the file out again, with each token on its own line still.
#[derive(Default)]
struct Writer<'a> {
    text: String,
    lines_ended: u32,
    /// Where the last token ended in the preprocessed text. Marks that touch there make one operator.
    end: usize,
    /// The globals that `main` gives their values, in order.
    initialised: Vec<&'a str>,
}

impl<'a> Writer<'a> {
    fn tokens(&mut self, tokens: &[Token]) {
        for token in tokens {
            self.go_to(token.line);
            if token.start != self.end {
                self.text.push(' ');
            }
            self.end = token.end();
            self.text += match token.text {
                "sampler2D" => "texture2D",
                // A file's own function called `texture` becomes an overload of this.
                "texture2D" | "texture" => "smelt_sample",
                text => text,
            };
            if NEWER_KEYWORDS.contains(&token.text) {
                self.text += "_smelt";
            }
        }
    }

    fn go_to(&mut self, line: u32) {
        while self.lines_ended + 1 < line {
            self.text.push('\n');
            self.lines_ended += 1;
        }
    }

    fn word(&mut self, text: &str) {
        self.text += &format!(" {text} ");
    }

    /// Whether a constant may be more than naga can work out: it knows few functions, and no matrices.
    /// A whole number stays constant if it can, since it may be the length of an array.
    fn needs_running(&self, constant: &[Token]) -> bool {
        let is_call = |pair: &[Token]| {
            pair[1].text == "("
                && pair[0].text.starts_with(char::is_alphabetic)
                && shape(pair[0].text).is_none()
        };
        let is_hard =
            constant.windows(2).any(is_call) || constant.iter().any(|token| token.text.starts_with("mat"));
        is_hard && constant[1].text != "int"
            || constant.iter().any(|token| self.initialised.contains(&token.text))
    }

    /// naga drops a global's initial value unless it can work that out itself, which it cannot if the
    /// value depends on a uniform. So each is assigned in a function of its own, which `main` calls.
    fn globals(&mut self, declaration: &[Token<'a>]) {
        for (declarator, _) in declarators(&declaration[1..]) {
            let equals = declarator.iter().position(|token| token.text == "=");
            // An array that takes its length from its value cannot be parted from it.
            let equals =
                equals.filter(|&at| at > 0 && !tokens::texts(&declarator[..at]).ends_with(&["[", "]"]));
            self.tokens(&declaration[..1]);
            self.tokens(&declarator[..equals.unwrap_or(declarator.len())]);
            self.word(";");
            if let Some(equals) = equals {
                self.word(&format!("void smelt_set_{}() {{", declarator[0].text));
                self.tokens(&declarator[..1]);
                self.tokens(&declarator[equals..]);
                self.word("; }");
                self.initialised.push(declarator[0].text);
            }
        }
    }

    /// Makes each parameter a global with its value, and binds each extra picture.
    fn uniforms(&mut self, declaration: &[Token], source: &str, settler: &mut Settler) -> Result<(), Fault> {
        let type_name = declaration[1].text;
        for (declarator, end) in declarators(&declaration[2..]) {
            let wrong = |what: &str| Fault::at(end.line, format!("a parameter cannot be {what}"));
            let (name, value) = declarator.split_first().ok_or_else(|| wrong("without a name"))?;
            self.go_to(name.line);
            if type_name == "sampler2D" && value.is_empty() {
                let binding = settler.picture(name.text, name.line)?;
                self.word(&format!("layout(set = 1, binding = {binding}) uniform texture2D"));
                self.tokens(declarator);
            } else {
                let shape = shape(type_name).ok_or_else(|| wrong(&format!("a `{type_name}`")))?;
                if value.first().is_some_and(|token| token.text != "=") {
                    return Err(wrong("an array"));
                }
                let given = settler.value(name.text, shape, name.line)?;
                self.word(type_name);
                match given.as_deref().or_else(|| value.is_empty().then(|| default(source, name))) {
                    Some(arguments) => {
                        self.tokens(&[*name]);
                        self.word(&format!("= {type_name}({arguments})"));
                    }
                    None => self.tokens(declarator),
                }
            }
            self.word(";");
        }
        Ok(())
    }
}

/// A parameter's default, from the first comment after its name on its line: `float a; // = 1.0`, or
/// `vec2 a /* = vec2(1.0) */, b;`. With no such comment it is zero, as in OpenGL.
fn default<'a>(source: &'a str, name: &Token) -> &'a str {
    let stated = || {
        let written = tokens::split(source, false).ok()?;
        let named = written.iter().find(|token| (token.line, token.text) == (name.line, name.text))?;
        let rest = source[named.end()..].lines().next()?;
        let (before, comment) = rest.split_at(rest.find('/')?);
        // A block comment belongs to the name before it alone, and a line comment to all of them.
        if comment.starts_with("/*") && before.contains(',') {
            return None;
        }
        let value = comment.get(2..)?.trim_start().strip_prefix('=')?;
        leading_expression(value.split("*/").next()?)
    };
    stated().unwrap_or("0")
}

/// Leaves out the words that may follow a default: `0.5 (of the height)`, or `vec2(1.0) from the left`.
fn leading_expression(text: &str) -> Option<&str> {
    let tokens = tokens::split(text, false).ok()?;
    let (mut end, mut last) = (None, "");
    for piece in tokens::pieces(&tokens, |_| true) {
        let first = piece[0].text;
        let after_operator = matches!(last, "+" | "-" | "*" | "/" | "." | "");
        match first {
            "+" | "-" | "*" | "/" | "." => {}
            "(" if after_operator || shape(last).is_some() => end = piece.last().map(Token::end),
            _ if last.is_empty() || after_operator && first.starts_with(char::is_numeric) => {
                end = Some(piece[0].end())
            }
            _ => break,
        }
        last = first;
    }
    Some(&text[..end?])
}

/// Reads a type's name, such as `float`, `ivec2` or `mat3`.
fn shape(type_name: &str) -> Option<Shape> {
    let stem = type_name.trim_end_matches(['2', '3', '4']);
    Some(match (stem, type_name[stem.len()..].parse::<usize>().ok()) {
        ("float", None) => Shape(Scalar::Float, 1),
        ("int", None) => Shape(Scalar::Int, 1),
        ("bool", None) => Shape(Scalar::Bool, 1),
        ("vec", Some(count @ ..=4)) => Shape(Scalar::Float, count),
        ("ivec", Some(count @ ..=4)) => Shape(Scalar::Int, count),
        ("bvec", Some(count @ ..=4)) => Shape(Scalar::Bool, count),
        ("mat", Some(count @ ..=4)) => Shape(Scalar::Float, count * count),
        _ => return None,
    })
}
