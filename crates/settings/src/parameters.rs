//! The values that the file gives to shaders' parameters, in tables such as `[wipe_parameters.cube]`.

use crate::Preferences;
use crate::document::{Assignment, QUOTES};
use crate::value::same_name;

const TABLES: [&str; 2] = ["wipe_parameters", "filter_parameters"];

/// One line of such a table. Only the shader knows what its words should be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ShaderParameter {
    table: &'static str,
    shader: String,
    name: String,
    words: Vec<String>,
}

impl ShaderParameter {
    /// `None` if the assignment belongs to neither table.
    pub(crate) fn of(assignment: &Assignment) -> Option<Result<Self, String>> {
        let parts = assignment.table.iter().chain([&assignment.key]).flat_map(|dotted| dotted.split('.'));
        let path: Vec<_> = parts.map(|part| part.trim().trim_matches(QUOTES)).collect();
        let table = TABLES.into_iter().find(|table| same_name(table, path[0]))?;
        Some(match path[1..] {
            // The shader's name may come with its file's extension.
            [shader, name] | [shader, _, name] => Ok(Self {
                table,
                shader: shader.to_owned(),
                name: name.to_owned(),
                words: assignment.words.clone(),
            }),
            _ => Err(format!(
                "a parameter belongs under [{table}.NAME], with its shader's name; it is ignored"
            )),
        })
    }
}

impl Preferences {
    /// The name of each parameter that is set for a wipe, and its value's words: one, or a list's.
    pub fn wipe_parameters(&self, wipe: &str) -> Vec<(&str, &[String])> {
        self.parameters(TABLES[0], wipe)
    }

    /// The same for a filter.
    pub fn filter_parameters(&self, filter: &str) -> Vec<(&str, &[String])> {
        self.parameters(TABLES[1], filter)
    }

    fn parameters(&self, table: &str, shader: &str) -> Vec<(&str, &[String])> {
        let set =
            self.shader_parameters.iter().filter(|set| set.table == table && same_name(&set.shader, shader));
        set.map(|set| (set.name.as_str(), set.words.as_slice())).collect()
    }
}
