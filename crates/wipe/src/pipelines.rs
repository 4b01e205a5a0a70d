//! Makes each render pipeline when it is first wanted, and catches a device's refusal of a user's shader.

use std::collections::HashMap;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::task::{Context, Poll, Waker, ready};

use wgpu::util::DeviceExt;
use wgpu::{BindGroup, CommandEncoder, Device, Queue, RenderPipeline, ShaderModule};
use wgpu::{TextureFormat, TextureView};

use crate::cover::{self, Band, Cover, Inputs, LABEL};
use crate::recipe::{Draft, Entry, Recipe};
use crate::shader::{self, Code, Fault, Shader, ShaderError};

const BUILT_IN: &str =
    concat!(shader_text!("cover.wgsl"), shader_text!("built_in.wgsl"), shader_text!("burn.wgsl"));

/// A built-in wipe's draft has this many rows at most.
const DRAFT_ROWS: u32 = 216;

pub(crate) struct Pipelines {
    cover: Cover,
    queue: Queue,
    /// Of [`BUILT_IN`]. Its vertex shader serves users' shaders too.
    module: Option<ShaderModule>,
    /// By entry and number of extra pictures.
    built_in: HashMap<(Entry, usize), RenderPipeline>,
    /// Each goes after its shader has been dropped, so that reloading a file leaks nothing.
    custom: Vec<(Weak<Shader>, Custom)>,
    draft: Option<TextureView>,
}

/// The pipeline of a user's shader.
enum Custom {
    /// A browser checks a pipeline in its own time. The mutex only keeps a wiper `Sync`.
    Checking(Mutex<Pin<Box<dyn Verdict>>>),
    Checked(Result<Ready, ShaderError>),
}

trait Verdict: Future<Output = Result<Ready, ShaderError>> + wgpu::WasmNotSend {}
impl<T: Future<Output = Result<Ready, ShaderError>> + wgpu::WasmNotSend> Verdict for T {}

#[derive(Clone)]
pub(crate) struct Ready {
    pipeline: RenderPipeline,
    extra_pictures: BindGroup,
    /// GLSL is drawn as OpenGL draws it, with the bottom row first, on a draft that is then turned over.
    /// That gives it OpenGL's `gl_FragCoord` and `dFdy`, and the same `uv` to the last bit, which decides
    /// what its noise looks like.
    upside_down: bool,
}

impl Pipelines {
    pub(crate) fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        Self {
            cover: Cover::new(device, format),
            queue: queue.clone(),
            module: None,
            built_in: HashMap::new(),
            custom: Vec::new(),
            draft: None,
        }
    }

    /// Records something in an encoder of its own, and submits that.
    pub(crate) fn submit<T>(&mut self, record: impl FnOnce(&mut Self, &mut CommandEncoder) -> T) -> T {
        let mut encoder = self.cover.device.create_command_encoder(&Default::default());
        let result = record(self, &mut encoder);
        self.queue.submit([encoder.finish()]);
        result
    }

    /// Gives `record` a picture and a tiny target to draw on. Some drivers, lavapipe among them, compile a
    /// pipeline only when it first draws.
    pub(crate) fn rehearse<T>(
        &mut self,
        record: impl FnOnce(&mut Self, &mut CommandEncoder, &TextureView, &TextureView) -> T,
    ) -> T {
        let [picture, target] = [(); 2].map(|()| {
            // lavapipe compiles anew for textures whose sides are powers of two, which a frame's seldom are.
            let descriptor = cover::picture_texture([5, 5], wgpu::TextureUsages::RENDER_ATTACHMENT);
            let descriptor = wgpu::TextureDescriptor { format: self.cover.format, ..descriptor };
            self.cover.device.create_texture(&descriptor).create_view(&Default::default())
        });
        self.submit(|pipelines, encoder| record(pipelines, encoder, &picture, &target))
    }

    /// Records `shader` if there is one and the device has accepted it, and otherwise `recipe`.
    pub(crate) fn record(
        &mut self,
        encoder: &mut CommandEncoder,
        shader: Option<&Arc<Shader>>,
        recipe: &Recipe,
        inputs: &Inputs,
        target: &TextureView,
    ) -> Result<(), ShaderError> {
        let result = match shader.map(|shader| self.custom(shader)) {
            Some(Poll::Ready(Ok(ready))) => {
                self.record_shader(encoder, ready, inputs, target);
                return Ok(());
            }
            Some(Poll::Ready(Err(error))) => Err(error),
            Some(Poll::Pending) | None => Ok(()),
        };
        self.record_recipe(encoder, recipe, inputs, target);
        result
    }

    fn record_shader(
        &mut self,
        encoder: &mut CommandEncoder,
        ready: Ready,
        inputs: &Inputs,
        target: &TextureView,
    ) {
        let mut cover = |cover: &Cover, pipeline, pictures: &BindGroup, target: &TextureView| {
            let inputs = Inputs { extra_pictures: Some(pictures), ..*inputs };
            cover.record(encoder, &inputs, target, &Band::whole(pipeline));
        };
        if ready.upside_down {
            let draft = self.draft_for(target.texture(), u32::MAX);
            let turn_over = self.built_in("turn_over", self.cover.format, 1);
            cover(&self.cover, ready.pipeline, &ready.extra_pictures, &draft);
            cover(&self.cover, turn_over, &self.cover.bind_extra(&[draft]), target);
        } else {
            cover(&self.cover, ready.pipeline, &ready.extra_pictures, target);
        }
    }

    fn record_recipe(
        &mut self,
        encoder: &mut CommandEncoder,
        recipe: &Recipe,
        inputs: &Inputs,
        target: &TextureView,
    ) {
        let inputs = Inputs { progress: recipe.progress, ..*inputs };
        let draft = recipe.draft.map(|Draft { entry, top, bottom }| {
            let draft = self.draft_for(target.texture(), DRAFT_ROWS);
            let pipeline = Some(self.built_in(entry, cover::PICTURE_FORMAT, 0));
            // Filtering reads a little past the part that is wanted.
            let margin = 2.0 / draft.texture().height() as f32;
            let bands = [Band { pipeline: None, end: top - margin }, Band { pipeline, end: bottom + margin }];
            self.cover.record(encoder, &inputs, &draft, &bands);
            self.cover.bind_extra(&[draft])
        });
        let pictures = usize::from(draft.is_some());
        let (mut bands, mut start) = (Vec::new(), 0.0);
        for &(entry, end) in &recipe.bands {
            let end = end.min(1.0);
            if end > start {
                bands.push(Band { pipeline: Some(self.built_in(entry, self.cover.format, pictures)), end });
                start = end;
            }
        }
        let inputs = Inputs { extra_pictures: draft.as_ref(), ..inputs };
        self.cover.record(encoder, &inputs, target, &bands);
    }

    /// Starts on a shader's pipeline if it is new, and tells how that stands without waiting.
    pub(crate) fn custom(&mut self, shader: &Arc<Shader>) -> Poll<Result<Ready, ShaderError>> {
        self.custom.retain(|(shader, _)| shader.strong_count() > 0);
        let known = self.custom.iter().position(|(known, _)| known.as_ptr() == Arc::as_ptr(shader));
        let index = known.unwrap_or_else(|| {
            let verdict = Box::pin(self.check(shader));
            self.custom.push((Arc::downgrade(shader), Custom::Checking(Mutex::new(verdict))));
            self.custom.len() - 1
        });
        let custom = &mut self.custom[index].1;
        let result = match custom {
            Custom::Checked(result) => return Poll::Ready(result.clone()),
            Custom::Checking(verdict) => {
                let verdict = verdict.get_mut().unwrap_or_else(PoisonError::into_inner);
                ready!(verdict.as_mut().poll(&mut Context::from_waker(Waker::noop())))
            }
        };
        *custom = Custom::Checked(result.clone());
        Poll::Ready(result)
    }

    /// Makes a shader's pipeline inside error scopes, so that a refusal never reaches the device's handler.
    fn check(&mut self, shader: &Shader) -> impl Verdict + use<> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let vertex = self.module();
        let [outer, middle, inner] =
            [OutOfMemory, Internal, Validation].map(|filter| self.cover.device.push_error_scope(filter));
        let made = shader::catching_panics(|| self.make(shader, &vertex));
        let errors = [inner, middle, outer].map(wgpu::ErrorScopeGuard::pop);
        let file_name = shader.file_name.clone();
        async move {
            for error in errors {
                if let Some(error) = error.await {
                    let cause = format!("the graphics device refused it: {}", shader::root_cause(&error));
                    return Err(Fault::anywhere(cause).in_file(&file_name));
                }
            }
            made.map_err(|fault| fault.in_file(&file_name))
        }
    }

    fn make(&self, shader: &Shader, vertex: &ShaderModule) -> Result<Ready, Fault> {
        let device = &self.cover.device;
        let limit = device.limits().max_texture_dimension_2d;
        let mut views = Vec::new();
        for (name, picture) in &shader.pictures {
            if picture.size.iter().any(|&side| side > limit) {
                let cause =
                    format!("the picture `{name}` is over this device's limit of {limit} pixels a side");
                return Err(Fault::anywhere(cause));
            }
            let descriptor = cover::picture_texture(picture.size, wgpu::TextureUsages::COPY_DST);
            let texture =
                device.create_texture_with_data(&self.queue, &descriptor, Default::default(), &picture.rgba);
            views.push(texture.create_view(&Default::default()));
        }
        let (source, entry, constants) = match &shader.code {
            Code::Wgsl(text) => (wgpu::ShaderSource::Wgsl(text.into()), "smelt_main", &self.constants()[..]),
            #[cfg(feature = "glsl")]
            Code::Glsl(module) => {
                (wgpu::ShaderSource::Naga(std::borrow::Cow::Owned(*module.clone())), "main", &[][..])
            }
        };
        let fragment = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: LABEL, source });
        let upside_down = !matches!(shader.code, Code::Wgsl(_));
        let format = if upside_down { cover::PICTURE_FORMAT } else { self.cover.format };
        let pipeline = self.link(vertex, (&fragment, entry, constants), format, views.len());
        Ok(Ready { pipeline, extra_pictures: self.cover.bind_extra(&views), upside_down })
    }

    fn module(&mut self) -> ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(BUILT_IN.into());
        let compile =
            || self.cover.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: LABEL, source });
        self.module.get_or_insert_with(compile).clone()
    }

    fn built_in(&mut self, entry: Entry, format: TextureFormat, pictures: usize) -> RenderPipeline {
        if !self.built_in.contains_key(&(entry, pictures)) {
            let module = self.module();
            let pipeline = self.link(&module, (&module, entry, &self.constants()), format, pictures);
            self.built_in.insert((entry, pictures), pipeline);
        }
        self.built_in[&(entry, pictures)].clone()
    }

    /// The overrides of `cover.wgsl`.
    fn constants(&self) -> [(&'static str, f64); 1] {
        [("smelt_srgb", self.cover.format.has_srgb_suffix().into())]
    }

    fn link(
        &self,
        vertex: &ShaderModule,
        (module, entry, constants): (&ShaderModule, &str, &[(&str, f64)]),
        format: TextureFormat,
        pictures: usize,
    ) -> RenderPipeline {
        let device = &self.cover.device;
        let extra = self.cover.extra_layout(pictures);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: LABEL,
            bind_group_layouts: &[Some(&self.cover.layout), (pictures > 0).then_some(&extra)],
            immediate_size: 0,
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: LABEL,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: vertex,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
                targets: &[Some(format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    fn draft_for(&mut self, target: &wgpu::Texture, most_rows: u32) -> TextureView {
        let cell = target.height().div_ceil(most_rows);
        let size = [target.width(), target.height()].map(|side| side.div_ceil(cell));
        self.draft.take_if(|draft| [draft.texture().width(), draft.texture().height()] != size);
        let descriptor = cover::picture_texture(size, wgpu::TextureUsages::RENDER_ATTACHMENT);
        let make = || self.cover.device.create_texture(&descriptor).create_view(&Default::default());
        self.draft.get_or_insert_with(make).clone()
    }
}
