//! Compiles a user's file into a fragment shader, with no GPU.
//!
//! Each language's module writes the parameters into the file's text and joins it to Smelt's part. The
//! file keeps its lines through that, so that naga's errors can be told by the file's own line numbers.

mod error;
#[cfg(feature = "glsl")]
mod glsl;
mod limits;
mod parameters;
#[cfg(feature = "glsl")]
mod preprocess;
mod tokens;
mod wgsl;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

pub use error::ShaderError;
pub(crate) use error::{Fault, catching_panics, root_cause};
pub use limits::MAX_SHADER_BYTES;
pub use parameters::{Parameter, Parameters};
use parameters::{Picture, Settler};

const STEPS: RangeInclusive<u32> = 1..=1000;

/// What a file is for, which decides the function that it defines and the names that it can use.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Contract {
    Wipe,
    Filter,
}

pub(crate) enum Code {
    Wgsl(String),
    #[cfg(feature = "glsl")]
    Glsl(Box<naga::Module>),
}

pub(crate) struct Shader {
    pub(crate) file_name: String,
    pub(crate) code: Code,
    /// The extra pictures and their names, in the order of their bindings.
    pub(crate) pictures: Vec<(String, Picture)>,
    /// The duration, if the file states one.
    pub(crate) steps: Option<u32>,
}

impl std::fmt::Debug for Shader {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.file_name.fmt(formatter)
    }
}

impl Shader {
    pub(crate) fn compile(
        contract: Contract,
        file_name: &str,
        text: &str,
        parameters: &Parameters,
    ) -> Result<Arc<Self>, ShaderError> {
        let compile = || {
            limits::check_length(text)?;
            let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
            let mut settler = Settler::new(parameters);
            let extension = file_name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
            let code = match (extension.as_str(), contract) {
                ("wgsl", _) => wgsl::compile(contract, &text, &mut settler)?,
                (_, Contract::Filter) => return Err(Fault::anywhere("a filter's name must end in .wgsl")),
                #[cfg(feature = "glsl")]
                ("glsl", _) => glsl::compile(&text, &mut settler)?,
                #[cfg(not(feature = "glsl"))]
                ("glsl", _) => return Err(Fault::anywhere("GLSL needs smelt-wipe's feature `glsl`")),
                _ => return Err(Fault::anywhere("a wipe's name must end in .wgsl or .glsl")),
            };
            let (pictures, steps) = (settler.finish()?, stated_steps(&text)?);
            Ok(Arc::new(Self { file_name: file_name.to_owned(), code, pictures, steps }))
        };
        catching_panics(compile).map_err(|fault| fault.in_file(file_name))
    }
}

/// Reads the comment `// smelt_steps = 50`.
fn stated_steps(text: &str) -> Result<Option<u32>, Fault> {
    let stated = (1..).zip(text.lines()).find_map(|(line, text)| {
        let comment = text.trim_start().strip_prefix("//")?.trim_start();
        Some((line, comment.strip_prefix("smelt_steps")?))
    });
    let Some((line, rest)) = stated else { return Ok(None) };
    let number = rest.trim_start().strip_prefix('=').and_then(|rest| rest.split_whitespace().next());
    let steps = number.and_then(|number| number.trim_end_matches(';').parse().ok());
    let wrong = || {
        let (least, most) = STEPS.into_inner();
        Fault::at(line, format!("expected `// smelt_steps = N`, with a whole number from {least} to {most}"))
    };
    steps.filter(|steps| STEPS.contains(steps)).map(Some).ok_or_else(wrong)
}

/// The text that naga is given: the file, with Smelt's part around it.
struct Listing {
    text: String,
    /// Where the file lies in the text.
    own: Range<usize>,
    /// The function that the file must define, and the line on which it does.
    signature: &'static str,
    signature_line: u32,
}

impl Listing {
    /// Blames the last of these places that is in the file. Smelt's part is sound by itself, so an error
    /// there means that the file's function does not fit the call.
    fn blame(&self, spans: impl IntoIterator<Item = naga::Span>, cause: &str) -> Fault {
        let mut starts = spans.into_iter().filter_map(|span| Some(span.to_range()?.start)).peekable();
        if starts.peek().is_none() {
            return Fault::anywhere(cause);
        }
        match starts.filter(|start| self.own.contains(start)).last() {
            Some(start) => {
                let before = &self.text.as_bytes()[self.own.start..start];
                Fault::at(1 + before.iter().filter(|&&byte| byte == b'\n').count() as u32, cause)
            }
            None => Fault::at(self.signature_line, format!("expected `{}`: {cause}", self.signature)),
        }
    }

    /// Validates with no optional capability, so that what compiles here runs on any device.
    fn validate(&self, module: &naga::Module) -> Result<(), Fault> {
        use naga::valid::{Capabilities, ValidationFlags, Validator};
        if let Err(error) = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(module) {
            // The spans go from the function to the expression.
            return Err(self.blame(
                error.spans().map(|(span, _)| *span),
                &error::in_plain_words(&root_cause(error.as_inner())),
            ));
        }
        // naga lets a fragment shader use workgroup memory, on which lavapipe crashes.
        let is_shared =
            |(_, global): &(_, &naga::GlobalVariable)| global.space == naga::AddressSpace::WorkGroup;
        if let Some((handle, _)) = module.global_variables.iter().find(is_shared) {
            return Err(
                self.blame([module.global_variables.get_span(handle)], "pixels cannot share a variable")
            );
        }
        limits::check_module(module).map_err(|(span, cause)| self.blame([span], &cause))
    }
}
