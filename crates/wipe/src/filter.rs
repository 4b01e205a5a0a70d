//! Draws a finished frame on a target of any size, through a shader.

use std::sync::{Arc, LazyLock};
use std::task::{Poll, ready};

use wgpu::{CommandEncoder, Device, Queue, TextureFormat, TextureView};

use crate::cover::Inputs;
use crate::pipelines::Pipelines;
use crate::recipe::Recipe;
use crate::shader::{Contract, Shader};
use crate::{BuiltInFilter, Parameters, ShaderError, melt};

/// A way to draw a frame. Clones share its pipeline. The default leaves the pixels as they are.
#[derive(Clone, Debug, Default)]
pub struct Filter(Option<Arc<Shader>>);

impl Filter {
    /// One of the built-in filters.
    pub fn built_in(which: BuiltInFilter) -> Self {
        static SHARP: LazyLock<Filter> = LazyLock::new(|| ours("sharp.wgsl", shader_text!("sharp.wgsl")));
        static CRT: LazyLock<Filter> = LazyLock::new(|| ours("crt.wgsl", shader_text!("crt.wgsl")));
        fn ours(file_name: &str, text: &str) -> Filter {
            Filter::compile(file_name, text, &Parameters::new()).expect("the built-in filters compile")
        }
        match which {
            BuiltInFilter::None => Self(None),
            BuiltInFilter::Sharp => SHARP.clone(),
            BuiltInFilter::Crt => CRT.clone(),
        }
    }

    /// Compiles the text of a filter's `.wgsl` file, which needs no GPU. Errors begin with `file_name`.
    pub fn compile(file_name: &str, text: &str, parameters: &Parameters) -> Result<Self, ShaderError> {
        Shader::compile(Contract::Filter, file_name, text, parameters).map(|shader| Self(Some(shader)))
    }
}

/// Draws frames through filters. One serves any number of them, at any size.
pub struct Filterer(Pipelines);

impl Filterer {
    /// A filterer for target views of this format. It compiles each pipeline when that is first wanted.
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        Self(Pipelines::new(device, queue, format))
    }

    /// Compiles what `filter` needs, and tells whether the device accepts it. It never waits: in a browser
    /// it may be `Pending`, so ask again next frame.
    pub fn prepare(&mut self, filter: &Filter) -> Poll<Result<(), ShaderError>> {
        if let Some(shader) = &filter.0 {
            ready!(self.0.custom(shader))?;
        }
        Poll::Ready(
            self.0.rehearse(|pipelines, encoder, frame, target| {
                record(pipelines, encoder, filter, frame, target)
            }),
        )
    }

    /// Records `frame`, which needs `TEXTURE_BINDING`, stretched over all of `target` through `filter`.
    ///
    /// The target is always drawn. The frame is drawn plain in place of a filter that the device has
    /// refused, which is the error, and of one that a browser is still checking.
    pub fn record(
        &mut self,
        encoder: &mut CommandEncoder,
        filter: &Filter,
        frame: &TextureView,
        target: &TextureView,
    ) -> Result<(), ShaderError> {
        record(&mut self.0, encoder, filter, frame, target)
    }
}

fn record(
    pipelines: &mut Pipelines,
    encoder: &mut CommandEncoder,
    filter: &Filter,
    frame: &TextureView,
    target: &TextureView,
) -> Result<(), ShaderError> {
    // To the shaders, a filter is a wipe that has ended.
    let offsets = &[1.0; melt::STRIPS];
    let inputs = Inputs {
        old: frame,
        new: frame,
        extra_pictures: None,
        offsets,
        progress: 1.0,
        aspect: 1.0,
        seed: 0.0,
    };
    pipelines.record(encoder, filter.0.as_ref(), &Recipe::whole("only_new", 1.0), &inputs, target)
}
