//! What is wrong with a shader, in one line.

use std::error::Error;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use naga::{TypeInner, VectorSize};

/// A longer cause is cut short, so that it fits on a screen.
const MAX_CAUSE_CHARS: usize = 240;

/// Why a shader cannot be used. It shows as one line, such as ``spiral.wgsl:7: no definition in scope
/// for identifier: `tau` ``.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShaderError {
    file_name: String,
    fault: Fault,
}

impl ShaderError {
    /// The name that the shader was compiled under.
    pub fn file_name(&self) -> &str {
        &self.file_name
    }

    /// The line of that file, from 1, if one line is at fault.
    pub fn line(&self) -> Option<u32> {
        self.fault.line
    }

    /// What is wrong, without the file or the line.
    pub fn cause(&self) -> &str {
        &self.fault.cause
    }
}

impl fmt::Display for ShaderError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.line() {
            Some(line) => write!(formatter, "{}:{line}: {}", self.file_name, self.cause()),
            None => write!(formatter, "{}: {}", self.file_name, self.cause()),
        }
    }
}

impl Error for ShaderError {}

/// An error whose file is not named yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    line: Option<u32>,
    cause: String,
}

impl Fault {
    pub(crate) fn anywhere(cause: impl AsRef<str>) -> Self {
        let words = cause.as_ref().split(|letter: char| letter.is_whitespace() || letter.is_control());
        let mut cause = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        if let Some((end, _)) = cause.char_indices().nth(MAX_CAUSE_CHARS) {
            cause.replace_range(end.., "...");
        }
        Self { line: None, cause }
    }

    pub(crate) fn at(line: u32, cause: impl AsRef<str>) -> Self {
        Self { line: Some(line), ..Self::anywhere(cause) }
    }

    pub(crate) fn in_file(self, file_name: &str) -> ShaderError {
        ShaderError { file_name: file_name.to_owned(), fault: self }
    }
}

/// The last of an error's chain of sources, which is the one that says what to mend.
pub(crate) fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

/// naga's validator tells of types and expressions as it stores them. This names the types as shaders do,
/// and leaves out the numbers of the expressions.
pub(super) fn in_plain_words(cause: &str) -> String {
    if cause.starts_with("The `return` expression None") {
        return "this function can end without returning a value".to_owned();
    }
    let mut cause = cause.to_owned();
    for scalar in [naga::Scalar::F32, naga::Scalar::I32, naga::Scalar::U32, naga::Scalar::BOOL] {
        let name = format!("{:?}", scalar.kind).to_lowercase().replace("sint", "int");
        cause = cause.replace(&format!("{:?}", TypeInner::Scalar(scalar)), &name);
        for size in [VectorSize::Bi, VectorSize::Tri, VectorSize::Quad] {
            let stored = format!("{:?}", TypeInner::Vector { size, scalar });
            cause = cause.replace(&stored, &format!("vec{} of {name}", size as u8));
        }
    }
    let is_handle = |word: &str| {
        word.strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
            .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    cause.split(' ').map(|word| if is_handle(word) { "a value" } else { word }).collect::<Vec<_>>().join(" ")
}

/// Turns a panic in naga into an error: it has a few on text that it does not expect.
pub(crate) fn catching_panics<T>(compile: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(compile)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Fault::anywhere(format!("the shader compiler gave up: {}", message.unwrap_or("no reason given"))))
    })
}
