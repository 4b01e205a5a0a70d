//! The kinds of value that settings take, and how each is read from text and written back.

use crate::Input;

/// What a setting allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// On or off.
    Switch,
    /// A whole number.
    Number {
        /// The lowest allowed.
        min: u32,
        /// The highest allowed.
        max: u32,
        /// How far one press in a menu moves it.
        step: u32,
        /// What follows the number in a menu.
        unit: &'static str,
    },
    /// One of these names.
    Choice(&'static [&'static str]),
    /// A file's path, or nothing.
    Path,
    /// Keys and buttons.
    Inputs,
}

/// Any setting's value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Switch(bool),
    Number(u32),
    Choice(usize),
    Path(String),
    Inputs(Vec<Input>),
}

/// A value that a setting does not allow.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{key} cannot be {found:?}; it takes {allowed}")]
pub struct BadValue {
    pub(crate) key: &'static str,
    pub(crate) found: String,
    pub(crate) allowed: String,
}

impl Kind {
    /// Reads a value from its words: one, or for [`Kind::Inputs`] any number.
    pub(crate) fn read(self, words: &[impl AsRef<str>]) -> Option<Value> {
        let words: Vec<&str> = words.iter().map(|word| word.as_ref().trim()).collect();
        match (self, words.as_slice()) {
            (Self::Switch, [word]) => match word.to_ascii_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => Some(Value::Switch(true)),
                "false" | "off" | "no" | "0" => Some(Value::Switch(false)),
                _ => None,
            },
            (Self::Number { min, max, unit, .. }, [word]) => {
                let digits = word.strip_suffix(unit.trim()).unwrap_or(word).trim_end();
                digits.parse().ok().filter(|number| (min..=max).contains(number)).map(Value::Number)
            }
            (Self::Choice(names), [word]) => {
                names.iter().position(|name| same_name(name, word)).map(Value::Choice)
            }
            (Self::Path, [word]) => Some(Value::Path((*word).to_owned())),
            (Self::Inputs, names) => {
                let names = names.iter().filter(|name| !name.is_empty());
                names.map(|name| Input::from_name(name)).collect::<Option<_>>().map(Value::Inputs)
            }
            _ => None,
        }
    }

    /// The value as TOML.
    pub(crate) fn toml(self, value: &Value) -> String {
        let toml: toml_edit::Value = match value {
            Value::Switch(on) => (*on).into(),
            Value::Number(number) => i64::from(*number).into(),
            Value::Choice(index) => self.names()[*index].into(),
            Value::Path(path) => path.into(),
            Value::Inputs(inputs) => inputs.iter().map(|input| input.name()).collect(),
        };
        toml.to_string()
    }

    /// The allowed values, in words.
    pub(crate) fn allowed(self) -> String {
        match self {
            Self::Switch => "true or false".to_owned(),
            Self::Number { min, max, .. } => format!("{min} to {max}"),
            Self::Choice(names) => {
                let quoted: Vec<_> = names.iter().map(|name| format!("\"{name}\"")).collect();
                quoted.join(", ")
            }
            Self::Path => "a file's path".to_owned(),
            Self::Inputs => r#"a list of keys and buttons, such as ["W", "MouseLeft", "PadA"]"#.to_owned(),
        }
    }

    pub(crate) fn names(self) -> &'static [&'static str] {
        match self {
            Self::Choice(names) => names,
            _ => &[],
        }
    }
}

/// Compares names as people type them: in any case, and with or without marks between the words.
pub fn same_name(a: &str, b: &str) -> bool {
    let letters = |name| str::chars(name).filter(|c| !"_- ".contains(*c)).map(|c| c.to_ascii_lowercase());
    letters(a).eq(letters(b))
}

/// A type that a field of `Settings` can have.
pub(crate) trait Field {
    fn get(&self) -> Value;

    /// Takes a value of this field's own kind.
    fn set(&mut self, value: Value);
}

macro_rules! fields {
    ($($type:ty => $variant:ident),*) => {$(
        impl Field for $type {
            fn get(&self) -> Value {
                Value::$variant(self.to_owned())
            }

            fn set(&mut self, value: Value) {
                if let Value::$variant(value) = value {
                    *self = value;
                }
            }
        }
    )*};
}

fields!(bool => Switch, u32 => Number, String => Path, Vec<Input> => Inputs);

/// Declares enums whose variants have names in the file.
macro_rules! choices {
    ($(
        $(#[$attribute:meta])+
        $type:ident { $(#[doc = $variant_doc:literal] $variant:ident = $name:literal,)* }
    )*) => {$(
        $(#[$attribute])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type {
            $(#[doc = $variant_doc] $variant,)*
        }

        impl $type {
            const KIND: Kind = Kind::Choice(&[$($name),*]);

            /// Its name in the settings file.
            pub fn name(self) -> &'static str {
                Self::KIND.names()[self as usize]
            }
        }

        impl Field for $type {
            fn get(&self) -> Value {
                Value::Choice(*self as usize)
            }

            fn set(&mut self, value: Value) {
                if let Value::Choice(index) = value {
                    *self = [$(Self::$variant),*][index];
                }
            }
        }
    )*};
}

pub(crate) use choices;
