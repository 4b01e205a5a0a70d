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
    limits::check_depth(&tokens)?;
    tokens.retain(|token| !matches!(token.text, "lowp" | "mediump" | "highp"));
    let defined = tokens.windows(2).find(|pair| tokens::texts(pair) == ["transition", "("]);
    let signature_line = defined.ok_or_else(|| Fault::anywhere(format!("it has no `{SIGNATURE}`")))?[0].line;

    let mut writer = Writer { text: String::new(), line: 1, end: 0, initialisers: 0 };
    for declaration in tokens::pieces(&tokens, ends_declaration) {
        match tokens::texts(declaration)[..] {
            ["precision", ..] | [";"] | ["uniform", "float", "progress" | "ratio", ";"] => {}
            ["uniform", _, _, .., ";"] => writer.uniforms(declaration, text, settler)?,
            [_, name, "=" | "," | "[", .., ";"] if name != "(" => writer.globals(declaration),
            _ => writer.tokens(declaration),
        }
    }

    let ours = shader_text!("gl_transitions.glsl");
    let initialise: String =
        (0..writer.initialisers).map(|index| format!("smelt_global_{index}(); ")).collect();
    let main = format!("\nvoid main() {{ smelt_start(); {initialise} smelt_finish(transition(smelt_uv)); }}");
    let own = ours.len()..ours.len() + writer.text.len();
    let listing =
        Listing { text: [ours, &writer.text, &main].concat(), own, signature: SIGNATURE, signature_line };
    let parsed =
        naga::front::glsl::Frontend::default().parse(&naga::ShaderStage::Fragment.into(), &listing.text);
    let module = parsed.map_err(|all| listing.blame([all.errors[0].meta], &all.errors[0].to_string()))?;
    listing.validate(&module)?;
    Ok(Code::Glsl(Box::new(module)))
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
struct Writer {
    text: String,
    line: u32,
    /// Where the last token ended in the preprocessed text. Marks that touch there make one operator.
    end: usize,
    initialisers: usize,
}

impl Writer {
    fn tokens(&mut self, tokens: &[Token]) {
        for token in tokens {
            self.go_to(token.line);
            if token.start != self.end {
                self.text.push(' ');
            }
            self.end = token.end();
            self.text += match token.text {
                "gl_FragCoord" => "smelt_pixel",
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
        self.text += &"\n".repeat(line.saturating_sub(self.line) as usize);
        self.line = self.line.max(line);
    }

    fn word(&mut self, text: &str) {
        self.text += &format!(" {text} ");
    }

    /// naga drops a global's initial value unless it can work that out itself, which it cannot if the
    /// value depends on a uniform. So each is assigned in a function of its own, which `main` calls.
    fn globals(&mut self, declaration: &[Token]) {
        for (declarator, _) in declarators(&declaration[1..]) {
            let equals = declarator.iter().position(|token| token.text == "=");
            // An array that takes its length from its value cannot be parted from it.
            let equals =
                equals.filter(|&at| at > 0 && !tokens::texts(&declarator[..at]).ends_with(&["[", "]"]));
            self.tokens(&declaration[..1]);
            self.tokens(&declarator[..equals.unwrap_or(declarator.len())]);
            self.word(";");
            if let Some(equals) = equals {
                self.word(&format!("void smelt_global_{}() {{", self.initialisers));
                self.tokens(&declarator[..1]);
                self.tokens(&declarator[equals..]);
                self.word("; }");
                self.initialisers += 1;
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
        let line = source.lines().nth(name.line as usize - 1)?;
        let named = tokens::split(line, false).ok()?.into_iter().find(|token| token.text == name.text)?;
        let rest = &line[named.end()..];
        let (before, comment) = rest.split_at(rest.find('/')?);
        // A block comment belongs to the name before it alone, and a line comment to all of them.
        if comment.starts_with("/*") && before.contains(',') {
            return None;
        }
        let value = comment.get(2..)?.trim_start().strip_prefix('=')?.trim_start();
        // Words may follow the value.
        let length = match (value.find('('), value.find([' ', '\t', ';', ',', '*', '/'])) {
            (Some(open), _) if shape(value[..open].trim()).is_some() => {
                value.find(')').map(|close| close + 1)
            }
            (_, end) => end,
        };
        Some(&value[..length.unwrap_or(value.len())])
    };
    stated().unwrap_or("0")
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
