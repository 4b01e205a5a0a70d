//! The values that a caller gives a shader by name, and their match with what the file declares.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Fault;

/// With the two that every wipe has, this keeps within the 16 textures that any device can bind.
const MAX_PICTURES: usize = 8;

/// Values for a shader's parameters and extra pictures, by name. A parameter left out keeps its default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameters(BTreeMap<String, Parameter>);

impl Parameters {
    /// None at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// These and one more.
    pub fn with(mut self, name: impl Into<String>, value: impl Into<Parameter>) -> Self {
        self.0.insert(name.into(), value.into());
        self
    }
}

impl<N: Into<String>> FromIterator<(N, Parameter)> for Parameters {
    fn from_iter<I: IntoIterator<Item = (N, Parameter)>>(named: I) -> Self {
        Self(named.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

/// One value for a shader. It is made from an `f64`, a `bool`, a list of `f64`, or pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter(Value);

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Numbers(Vec<f64>),
    Bool(bool),
    Picture(Picture),
}

#[derive(Clone, PartialEq)]
pub(crate) struct Picture {
    pub(crate) size: [u32; 2],
    pub(crate) rgba: Arc<[u8]>,
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "a picture of {}x{}", self.size[0], self.size[1])
    }
}

impl Parameter {
    /// An extra picture: red, green, blue and alpha for each pixel, row after row from the top.
    pub fn picture(width: u32, height: u32, rgba: impl Into<Arc<[u8]>>) -> Self {
        Self(Value::Picture(Picture { size: [width, height], rgba: rgba.into() }))
    }
}

impl From<f64> for Parameter {
    fn from(number: f64) -> Self {
        vec![number].into()
    }
}

impl From<bool> for Parameter {
    fn from(value: bool) -> Self {
        Self(Value::Bool(value))
    }
}

impl From<Vec<f64>> for Parameter {
    fn from(numbers: Vec<f64>) -> Self {
        Self(Value::Numbers(numbers))
    }
}

impl<const N: usize> From<[f64; N]> for Parameter {
    fn from(numbers: [f64; N]) -> Self {
        numbers.to_vec().into()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scalar {
    Float,
    Int,
    Unsigned,
    Bool,
}

impl Scalar {
    /// The number as both languages write it, if this type can hold it.
    fn literal(self, number: f64) -> Option<String> {
        match self {
            Self::Float => (number as f32).is_finite().then(|| format!("{:?}", number as f32)),
            Self::Int => (f64::from(number as i32) == number).then(|| format!("{}", number as i32)),
            Self::Unsigned => (f64::from(number as u32) == number).then(|| format!("{}u", number as u32)),
            Self::Bool => (number == 0.0 || number == 1.0).then(|| format!("{}", number == 1.0)),
        }
    }
}

/// A type that a parameter can have: a scalar, or a vector or matrix of this many.
#[derive(Clone, Copy)]
pub(super) struct Shape(pub(super) Scalar, pub(super) usize);

impl Shape {
    /// The arguments of a constructor that gives this value, or `None` if it has another shape.
    fn arguments(self, value: &Value) -> Option<String> {
        let Self(scalar, count) = self;
        let numbers = match value {
            Value::Numbers(numbers) if numbers.len() == count => numbers.clone(),
            &Value::Bool(value) if scalar == Scalar::Bool => vec![value.into(); count],
            _ => return None,
        };
        Some(numbers.into_iter().map(|number| scalar.literal(number)).collect::<Option<Vec<_>>>()?.join(", "))
    }

    fn describe(self) -> String {
        let (one, many) = match self.0 {
            Scalar::Float => ("a number", "numbers"),
            Scalar::Int => ("a whole number", "whole numbers"),
            Scalar::Unsigned => ("a whole number from 0 up", "whole numbers from 0 up"),
            Scalar::Bool => ("true or false", "zeros and ones"),
        };
        if self.1 == 1 { one.to_owned() } else { format!("a list of {} {many}", self.1) }
    }
}

impl Value {
    fn describe(&self) -> String {
        match self {
            Self::Numbers(numbers) if numbers.len() == 1 => numbers[0].to_string(),
            Self::Numbers(numbers) => format!("{numbers:?}"),
            Self::Bool(value) => value.to_string(),
            Self::Picture(_) => "a picture".to_owned(),
        }
    }
}

/// Is told of each parameter that a file declares, and answers with the caller's value.
pub(super) struct Settler<'a> {
    given: &'a Parameters,
    declared: Vec<String>,
    pictures: Vec<(String, Picture)>,
}

impl<'a> Settler<'a> {
    pub(super) fn new(given: &'a Parameters) -> Self {
        Self { given, declared: Vec::new(), pictures: Vec::new() }
    }

    fn declare(&mut self, name: &str) -> Option<&'a Value> {
        self.declared.push(name.to_owned());
        self.given.0.get(name).map(|parameter| &parameter.0)
    }

    /// The arguments of the constructor for the caller's value, or `None` to keep the default.
    pub(super) fn value(&mut self, name: &str, shape: Shape, line: u32) -> Result<Option<String>, Fault> {
        let Some(value) = self.declare(name) else { return Ok(None) };
        let wrong = || format!("the parameter `{name}` takes {}, not {}", shape.describe(), value.describe());
        shape.arguments(value).map(Some).ok_or_else(|| Fault::at(line, wrong()))
    }

    /// The binding of an extra picture, in group 1.
    pub(super) fn picture(&mut self, name: &str, line: u32) -> Result<usize, Fault> {
        let cause = match self.declare(name) {
            _ if self.pictures.len() == MAX_PICTURES => {
                format!("a shader can have {MAX_PICTURES} extra pictures")
            }
            None => format!("the parameter `{name}` needs a picture, and none is given"),
            Some(Value::Picture(picture)) => {
                let ([width, height], bytes) = (picture.size, picture.rgba.len());
                if bytes > 0 && bytes as u128 == 4 * u128::from(width) * u128::from(height) {
                    self.pictures.push((name.to_owned(), picture.clone()));
                    return Ok(self.pictures.len() - 1);
                }
                format!("the picture `{name}` has {bytes} bytes, which do not make {width}x{height} pixels")
            }
            Some(value) => format!("the parameter `{name}` takes a picture, not {}", value.describe()),
        };
        Err(Fault::at(line, cause))
    }

    /// Gives the extra pictures, unless the caller has named something that the file lacks.
    pub(super) fn finish(self) -> Result<Vec<(String, Picture)>, Fault> {
        let Some(name) = self.given.0.keys().find(|name| !self.declared.contains(name)) else {
            return Ok(self.pictures);
        };
        let known = if self.declared.is_empty() { "none".to_owned() } else { self.declared.join(", ") };
        Err(Fault::anywhere(format!("there is no parameter `{name}`; it has {known}")))
    }
}
