//! The canvas, and all that is on the graphics device.

use std::sync::Arc;

use smelt_app::{Area, Painter, Presenter};
use smelt_render::{Batch, Frame, Gpu};
use smelt_settings::AspectRatio;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::CurrentSurfaceTexture;

/// One graphics device, drawing to a canvas. When it is lost the script opens another.
#[wasm_bindgen]
pub struct Screen {
    pub(super) painter: Painter,
    pub(super) canvas: Canvas,
}

pub(super) struct Canvas {
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    presenter: Presenter,
}

#[wasm_bindgen]
impl Screen {
    /// It fails if the browser has no adapter that can draw the game.
    pub async fn open(canvas: HtmlCanvasElement) -> Result<Self, JsError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas))?;
        let gpu = Gpu::for_surface(instance, &surface).await?;
        gpu.device.on_uncaptured_error(Arc::new(|error| {
            log::warn!("the graphics device refused part of a frame: {error}")
        }));
        let configuration = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .ok_or_else(|| JsError::new("the graphics adapter cannot draw to a canvas"))?;
        surface.configure(&gpu.device, &configuration);
        let presenter = Presenter::new(configuration.format);
        Ok(Self { painter: Painter::new(gpu), canvas: Canvas { surface, configuration, presenter } })
    }

    /// Gives the canvas this many pixels, or as many as the device allows.
    pub fn resize(&mut self, width: u32, height: u32) {
        let (gpu, Canvas { surface, configuration, .. }) = (self.painter.gpu(), &mut self.canvas);
        let size = [width, height].map(|side| side.clamp(1, gpu.max_frame_size()));
        if size != [configuration.width, configuration.height] {
            [configuration.width, configuration.height] = size;
            surface.configure(&gpu.device, configuration);
        }
    }

    /// Whether the device is gone.
    #[wasm_bindgen(getter = isLost)]
    pub fn is_lost(&self) -> bool {
        self.painter.gpu().is_lost()
    }
}

impl Canvas {
    pub(super) fn picture(&self, aspect: AspectRatio) -> Area {
        Area::of_picture([self.configuration.width, self.configuration.height], aspect)
    }

    pub(super) fn show(&mut self, mut batch: Batch, frame: &Frame, aspect: AspectRatio) {
        if let CurrentSurfaceTexture::Success(target) = self.surface.get_current_texture() {
            self.presenter.record(&mut batch, frame, &target.texture, aspect);
            batch.submit();
            batch.gpu().queue.present(target);
        }
    }
}
