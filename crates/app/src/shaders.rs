//! Turns the name of a wipe or a filter into one that can be drawn.
//!
//! A name is a built-in's, or a file's in the player's own folder, or a whole path. Neither the loaded files nor the
//! working folder are searched, so no mod can have a shader run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use smelt_settings::{Preferences, same_name};
use smelt_wipe::{
    BuiltInFilter, BuiltInWipe, Filter, MAX_SHADER_BYTES, Parameter, Parameters, Wipe, WipeShader,
};

use crate::settings::typed_path;
use crate::{Storage, read_png};

/// A wipe, less the seed that each run of it has.
#[derive(Clone)]
pub(crate) enum WipeKind {
    BuiltIn(BuiltInWipe),
    File(WipeShader),
}

impl Default for WipeKind {
    fn default() -> Self {
        Self::BuiltIn(BuiltInWipe::Melt)
    }
}

impl WipeKind {
    pub(crate) fn with_seed(&self, seed: u64) -> Wipe {
        match self {
            &Self::BuiltIn(wipe) => Wipe::built_in(wipe, seed),
            Self::File(shader) => Wipe::from_shader(shader, seed),
        }
    }
}

/// The wipes and filters that a player has to choose from.
#[derive(Clone)]
pub struct Shaders {
    wipes: Catalog<BuiltInWipe>,
    filters: Catalog<BuiltInFilter>,
}

impl Shaders {
    /// The built-in ones, and those in the folders `wipes` and `filters` of `folder`.
    pub fn new(storage: Arc<dyn Storage>, folder: &Path) -> Self {
        Self {
            wipes: Catalog {
                noun: "wipe",
                built_in: BuiltInWipe::ALL.iter().map(|&wipe| (wipe.name(), wipe)).collect(),
                extensions: &["wgsl", "glsl"],
                folder: folder.join("wipes"),
                storage: storage.clone(),
            },
            filters: Catalog {
                noun: "filter",
                built_in: BuiltInFilter::ALL.iter().map(|&filter| (filter.name(), filter)).collect(),
                extensions: &["wgsl"],
                folder: folder.join("filters"),
                storage,
            },
        }
    }

    /// The name of each wipe, with the built-in ones first.
    pub fn wipe_names(&self) -> Vec<String> {
        self.wipes.names()
    }

    pub(crate) fn filter_names(&self) -> Vec<String> {
        self.filters.names()
    }

    /// The file of the wipe with that name, or `None` if it is built in. It fails if there is no such wipe.
    pub fn wipe_file(&self, name: &str) -> Result<Option<PathBuf>> {
        self.wipes.file(name)
    }

    /// The same for a filter.
    pub fn filter_file(&self, name: &str) -> Result<Option<PathBuf>> {
        self.filters.file(name)
    }

    /// Stores a shader if it compiles. Returns whether it is a filter, and the name that it now has.
    pub(crate) fn add(
        &self,
        file_name: &str,
        bytes: &[u8],
        preferences: &Preferences,
    ) -> Result<(bool, String)> {
        let text = smelt_wad::decode_text(bytes);
        let defines = |function| text.contains(&format!("fn {function}"));
        let is_filter = defines("shade") && !defines("wipe");
        let stem = stem(file_name.as_ref());
        let name = if is_filter {
            let path = self.filters.folder.join(file_name);
            Filter::compile(
                file_name,
                &text,
                &self.filters.parameters(&path, preferences.filter_parameters(&stem))?,
            )?;
            self.filters.store(&path, bytes)?
        } else {
            let path = self.wipes.folder.join(file_name);
            WipeShader::compile(
                file_name,
                &text,
                &self.wipes.parameters(&path, preferences.wipe_parameters(&stem))?,
            )?;
            self.wipes.store(&path, bytes)?
        };
        Ok((is_filter, name))
    }

    pub(crate) fn wipe(&self, preferences: &Preferences) -> Result<WipeKind> {
        let Some(path) = self.wipes.file(&preferences.wipe)? else {
            return Ok(self.wipes.built_in(&preferences.wipe).map(WipeKind::BuiltIn).unwrap_or_default());
        };
        let (text, parameters) = self.wipes.read(&path, preferences.wipe_parameters(&stem(&path)))?;
        Ok(WipeKind::File(WipeShader::compile(&file_name(&path), &text, &parameters)?))
    }

    /// `None` leaves the frame as it is.
    pub(crate) fn filter(&self, preferences: &Preferences) -> Result<Option<Filter>> {
        let Some(path) = self.filters.file(&preferences.filter)? else {
            let built_in = self.filters.built_in(&preferences.filter);
            return Ok(built_in.filter(|&filter| filter != BuiltInFilter::None).map(Filter::built_in));
        };
        let (text, parameters) = self.filters.read(&path, preferences.filter_parameters(&stem(&path)))?;
        Ok(Some(Filter::compile(&file_name(&path), &text, &parameters)?))
    }
}

/// The shaders of one kind.
#[derive(Clone)]
struct Catalog<BuiltIn> {
    noun: &'static str,
    built_in: Vec<(&'static str, BuiltIn)>,
    extensions: &'static [&'static str],
    folder: PathBuf,
    storage: Arc<dyn Storage>,
}

impl<BuiltIn: Copy> Catalog<BuiltIn> {
    fn built_in(&self, name: &str) -> Option<BuiltIn> {
        self.built_in.iter().find(|(known, _)| same_name(known, name)).map(|&(_, which)| which)
    }

    fn is_shader(&self, path: &Path) -> bool {
        self.extensions
            .iter()
            .any(|known| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(known)))
    }

    /// Each shader in the folder with its name, which keeps its extension only if it would otherwise be another's.
    fn files(&self) -> Vec<(String, PathBuf)> {
        let mut paths = self.storage.list(&self.folder);
        // Editors and macOS leave hidden companions beside a file.
        paths.retain(|path| self.is_shader(path) && !file_name(path).starts_with('.'));
        paths.sort_by_key(|path| file_name(path).to_lowercase());
        let mut files: Vec<(String, PathBuf)> = Vec::new();
        for path in paths {
            let short = stem(&path);
            let is_taken =
                self.built_in(&short).is_some() || files.iter().any(|(name, _)| same_name(name, &short));
            files.push((if is_taken { file_name(&path) } else { short }, path));
        }
        files
    }

    fn names(&self) -> Vec<String> {
        let built_in = self.built_in.iter().map(|&(name, _)| name.to_owned());
        built_in.chain(self.files().into_iter().map(|(name, _)| name)).collect()
    }

    fn file(&self, name: &str) -> Result<Option<PathBuf>> {
        if self.built_in(name).is_some() {
            return Ok(None);
        }
        let exact = typed_path(name).map(|path| self.folder.join(path));
        let is_named =
            |(short, path): &(String, PathBuf)| same_name(short, name) || same_name(&file_name(path), name);
        let listed = || self.files().into_iter().find(is_named).map(|(_, path)| path);
        match exact.filter(|path| self.storage.has(path)).or_else(listed) {
            None if self.is_shader(name.as_ref()) => {
                bail!("{name}: there is no such file, nor one of that name in {}", self.folder.display())
            }
            None => {
                let (noun, folder) = (self.noun, self.folder.display());
                let built_in: Vec<_> = self.built_in.iter().map(|&(name, _)| name).collect();
                bail!(
                    "there is no {noun} called {name:?}; the {noun}s are {}, and any in {folder}",
                    built_in.join(", ")
                )
            }
            found => Ok(found),
        }
    }

    /// A shader's text, and the values that the settings give its parameters.
    fn read(&self, path: &Path, set: Vec<(&str, &[String])>) -> Result<(String, Parameters)> {
        // The compiler states the limit on size. This only keeps a wrong file from being read whole.
        let bytes = self.storage.read(path, 16 * MAX_SHADER_BYTES as u64).with_context(|| file_name(path))?;
        Ok((smelt_wad::decode_text(&bytes), self.parameters(path, set)?))
    }

    /// Returns the shader's name.
    fn store(&self, path: &Path, bytes: &[u8]) -> Result<String> {
        self.storage.store(path, bytes)?;
        let listed = self.files().into_iter().find(|(_, listed)| listed == path);
        Ok(listed.map_or_else(|| file_name(path), |(name, _)| name))
    }

    fn parameters(&self, path: &Path, set: Vec<(&str, &[String])>) -> Result<Parameters> {
        let parameters = set.into_iter().map(|(name, words)| {
            let context = || format!("{}: parameter {name}", file_name(path));
            Ok((name, self.parameter(words, path).with_context(context)?))
        });
        parameters.collect()
    }

    /// An extra picture's name is taken from the folder of its `shader`.
    fn parameter(&self, words: &[String], shader: &Path) -> Result<Parameter> {
        let numbers: Option<Vec<f64>> = words.iter().map(|word| word.parse().ok()).collect();
        Ok(match (numbers, words) {
            (Some(numbers), [_]) => numbers[0].into(),
            (Some(numbers), _) => numbers.into(),
            (None, [word]) if same_name(word, "true") || same_name(word, "false") => {
                same_name(word, "true").into()
            }
            (None, [word]) if word.to_lowercase().ends_with(".png") => {
                let path = shader.with_file_name("").join(typed_path(word).unwrap_or_default());
                let picture = read_png(&*self.storage, &path)?;
                Parameter::picture(picture.width, picture.height, picture.rgba)
            }
            (None, _) => {
                bail!("{:?} is not a number, true, false, a list of numbers or a PNG file", words.join(", "))
            }
        })
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
