//! Opens a graphics device that can draw the game.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use wgpu::{Adapter, Backends, Instance, InstanceDescriptor, InstanceFlags, Surface};

use crate::CanvasPainter;
use crate::adapter::{AdapterChoice, describe};
use crate::world::Pipelines;

/// Three 4K screens side by side fit in this many pixels.
const LONGEST_SIDE: u32 = 16_384;

/// A driver that is resetting refuses to open a device for a few seconds, so it is asked this often.
const ATTEMPTS: u32 = 20;
const PAUSE: Duration = Duration::from_millis(250);

/// Why there is nothing to draw with.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    /// No driver is installed, or none can draw the game. Each that was passed over has been logged, with the cause.
    #[error(
        "no graphics adapter was found that can draw the game; install a Vulkan or OpenGL driver \
         (on Debian and Ubuntu: mesa-vulkan-drivers)"
    )]
    NoAdapter,
    /// No adapter answers to the name asked for, or none that does can draw the game.
    #[error("no graphics adapter matches {0:?} and can draw the game; `smelt --gpu-info` lists them")]
    NoSuchAdapter(String),
    /// The adapter would not open.
    #[error("the graphics adapter would not start: {0}")]
    Device(#[from] wgpu::RequestDeviceError),
    /// The device went away before a picture could be read from it.
    #[error("the graphics device was lost")]
    Lost,
}

/// Why an adapter is passed over.
#[derive(Debug, thiserror::Error)]
enum Unfit {
    #[error("its shaders can read {0} storage textures, and need {needed}", needed = Pipelines::STORAGE_TEXTURES)]
    StorageTextures(u32),
    #[error(transparent)]
    Device(GpuError),
    #[error("it cannot compile the shaders: {0}")]
    Shaders(String),
}

/// An adapter that has not been tried, with its surface for the window if there is one.
struct Candidate {
    instance: Instance,
    adapter: Adapter,
    surface: Option<Arc<Surface<'static>>>,
}

/// An open graphics device. Clones share it.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// Makes a new surface when a window's is lost.
    pub instance: Instance,
    /// Tells what a surface can do.
    pub adapter: Adapter,
    /// Creates resources. It has wgpu's default limits, or the adapter's where those are lower, but allows larger frames.
    pub device: wgpu::Device,
    /// Runs commands.
    pub queue: wgpu::Queue,
    /// Compiling them is the test of an adapter, so they are made once, here.
    pub(crate) world_pipelines: Arc<Pipelines>,
    lost: Arc<AtomicBool>,
}

impl Gpu {
    /// Opens a device that needs no display.
    pub fn headless(choice: &AdapterChoice) -> Result<Self, GpuError> {
        let find =
            |backends| candidates(instance(InstanceDescriptor::new_without_display_handle(), backends), None);
        Ok(Self::open_first(choice, find)?.0)
    }

    /// Opens a device that can draw to `window`, and returns the window's unconfigured surface too.
    pub fn for_window<W>(
        window: &Arc<W>,
        choice: &AdapterChoice,
    ) -> Result<(Self, Surface<'static>), GpuError>
    where
        W: wgpu::rwh::HasWindowHandle + wgpu::rwh::HasDisplayHandle + std::fmt::Debug + Send + Sync + 'static,
    {
        let find = |backends| {
            let instance =
                instance(InstanceDescriptor::new_with_display_handle(Box::new(window.clone())), backends);
            let Ok(surface) = instance.create_surface(window.clone()) else { return Vec::new() };
            candidates(instance, Some(Arc::new(surface)))
        };
        let (gpu, surface) = Self::open_first(choice, find)?;
        Ok((gpu, surface.and_then(Arc::into_inner).ok_or(GpuError::NoAdapter)?))
    }

    /// Opens the adapter that an instance prefers for a surface. It never blocks, so a browser can use it.
    pub async fn for_surface(instance: Instance, surface: &Surface<'_>) -> Result<Self, GpuError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: Some(surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(|_| GpuError::NoAdapter)?;
        let opened = Self::open(instance, adapter).await;
        opened
            .inspect_err(|cause| log::warn!("the graphics adapter is of no use: {cause}"))
            .or(Err(GpuError::NoAdapter))
    }

    /// One line about each adapter on this machine.
    pub fn adapters() -> Vec<String> {
        let instance = instance(InstanceDescriptor::new_without_display_handle(), Backends::all());
        candidates(instance, None).iter().map(|found| describe(&found.adapter.get_info())).collect()
    }

    /// This adapter's line in [`Gpu::adapters`].
    pub fn description(&self) -> String {
        describe(&self.adapter.get_info())
    }

    /// Whether the device is gone, as after a driver reset. Everything made on it must then be made
    /// again on a new `Gpu`.
    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }

    /// The most pixels that a frame can have along either side.
    pub fn max_frame_size(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Waits until the device has done all that was submitted.
    pub fn wait_until_idle(&self) -> Result<(), GpuError> {
        self.poll(wgpu::PollType::wait_indefinitely())
    }

    /// Lets the device run the callbacks of finished work.
    pub(crate) fn poll(&self, how: wgpu::PollType) -> Result<(), GpuError> {
        unless_lost(&self.lost, || self.device.poll(how).is_ok())
    }

    /// Opens the best adapter that works, of those that `find` gives for each set of back ends.
    fn open_first(
        choice: &AdapterChoice,
        find: impl Fn(Backends) -> Vec<Candidate>,
    ) -> Result<(Self, Option<Arc<Surface<'static>>>), GpuError> {
        for Candidate { instance, adapter, surface } in
            choice.in_order(find, |found| found.adapter.get_info())
        {
            let description = describe(&adapter.get_info());
            let open = || pollster::block_on(Self::open(instance.clone(), adapter.clone()));
            match retry(PAUSE, open, |cause| matches!(cause, Unfit::Device(_))) {
                Ok(gpu) => return Ok((gpu, surface)),
                Err(cause) => log::warn!("not drawing with {description}: {cause}"),
            }
        }
        Err(choice.not_found())
    }

    async fn open(instance: Instance, adapter: Adapter) -> Result<Self, Unfit> {
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: limits(&adapter.limits())?,
            ..Default::default()
        };
        let (device, queue) =
            adapter.request_device(&descriptor).await.map_err(|error| Unfit::Device(error.into()))?;
        let lost = Arc::new(AtomicBool::new(false));
        let flag = lost.clone();
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));

        let watch = ErrorWatch::start(&device);
        let world_pipelines = Arc::new(Pipelines::new(&device));
        let gpu = Self { instance, adapter, device, queue, world_pipelines, lost };
        drop(CanvasPainter::new(&gpu));
        watch.first_error().await.map_or(Ok(gpu), |cause| Err(Unfit::Shaders(cause)))
    }

    /// Does something with the device, and returns the cause if the device refuses any of it.
    pub fn attempt<T>(&self, work: impl FnOnce() -> T) -> Result<T, String> {
        let watch = ErrorWatch::start(&self.device);
        let done = work();
        pollster::block_on(watch.first_error()).map_or(Ok(done), Err)
    }
}

/// Catches a device's errors, which otherwise panic.
struct ErrorWatch([wgpu::ErrorScopeGuard; 3]);

impl ErrorWatch {
    fn start(device: &wgpu::Device) -> Self {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        Self([Validation, OutOfMemory, Internal].map(|filter| device.push_error_scope(filter)))
    }

    /// A compiler's error comes before the validation errors that follow from it.
    async fn first_error(self) -> Option<String> {
        let [outer, middle, inner] = self.0;
        for error in [inner, middle, outer].map(wgpu::ErrorScopeGuard::pop) {
            if let Some(error) = error.await {
                return Some(error.to_string().split_whitespace().collect::<Vec<_>>().join(" "));
            }
        }
        None
    }
}

/// What to ask of an adapter that offers these limits.
fn limits(offered: &wgpu::Limits) -> Result<wgpu::Limits, Unfit> {
    let storage_textures =
        offered.max_storage_textures_per_shader_stage.min(offered.max_storage_textures_in_fragment_stage);
    if storage_textures < Pipelines::STORAGE_TEXTURES {
        return Err(Unfit::StorageTextures(storage_textures));
    }
    let wanted = wgpu::Limits {
        max_texture_dimension_2d: LONGEST_SIDE,
        // The largest frame is read back through one buffer.
        max_buffer_size: 4 * u64::from(LONGEST_SIDE).pow(2),
        ..Default::default()
    };
    Ok(wanted.or_worse_values_from(offered))
}

/// wgpu panics if the device that it polls is lost, and the poll may be the first to find that out.
fn unless_lost(lost: &AtomicBool, poll: impl FnOnce() -> bool) -> Result<(), GpuError> {
    if lost.load(Ordering::Relaxed) || !panic::catch_unwind(AssertUnwindSafe(poll)).unwrap_or(false) {
        lost.store(true, Ordering::Relaxed);
        return Err(GpuError::Lost);
    }
    Ok(())
}

fn retry<T, E>(
    pause: Duration,
    mut attempt: impl FnMut() -> Result<T, E>,
    may_pass: fn(&E) -> bool,
) -> Result<T, E> {
    for _ in 1..ATTEMPTS {
        match attempt() {
            Err(error) if may_pass(&error) => {}
            outcome => return outcome,
        }
        std::thread::sleep(pause);
    }
    attempt()
}

/// wgpu's own variables (`WGPU_BACKEND`, `WGPU_VALIDATION` and the like) are honoured.
fn instance(base: InstanceDescriptor, backends: Backends) -> Instance {
    let mut descriptor = InstanceDescriptor { flags: InstanceFlags::empty(), ..base }.with_env();
    descriptor.backends &= backends;
    Instance::new(descriptor)
}

fn candidates(instance: Instance, surface: Option<Arc<Surface<'static>>>) -> Vec<Candidate> {
    let adapters = pollster::block_on(instance.enumerate_adapters(Backends::all())).into_iter();
    adapters
        .filter(|adapter| surface.as_ref().is_none_or(|surface| adapter.is_surface_supported(surface)))
        .map(|adapter| Candidate { instance: instance.clone(), adapter, surface: surface.clone() })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_driver_that_refuses_is_asked_again_but_not_for_ever() {
        let refusing = |refusals| {
            let mut asked = 0;
            let attempt = || {
                asked += 1;
                if asked > refusals { Ok(asked) } else { Err(asked) }
            };
            retry(Duration::ZERO, attempt, |_| true)
        };
        assert_eq!([0, 3, u32::MAX].map(refusing), [Ok(1), Ok(4), Err(ATTEMPTS)]);
    }

    #[test]
    fn an_adapter_needs_four_storage_textures_and_may_offer_large_frames() {
        let web_gl = limits(&wgpu::Limits::downlevel_webgl2_defaults()).unwrap_err();
        assert_eq!(web_gl.to_string(), "its shaders can read 0 storage textures, and need 4");
        for (offered, taken) in [(4096, 4096), (16_384, 16_384), (32_768, 16_384)] {
            let offered = wgpu::Limits { max_texture_dimension_2d: offered, ..Default::default() };
            assert_eq!(limits(&offered).unwrap().max_texture_dimension_2d, taken);
        }
    }

    #[test]
    fn a_poll_that_panics_is_a_lost_device_from_then_on() {
        let lost = AtomicBool::new(false);
        assert!(unless_lost(&lost, || true).is_ok());
        assert!(matches!(unless_lost(&lost, || panic!("the driver was reset")), Err(GpuError::Lost)));
        assert!(matches!(unless_lost(&lost, || true), Err(GpuError::Lost)));
    }

    #[test]
    fn a_shader_that_does_not_compile_gives_its_cause() {
        let gpu = Gpu::headless(&AdapterChoice::Software).unwrap();
        let source = wgpu::ShaderSource::Wgsl("fn broken(".into());
        let made = gpu.attempt(|| {
            gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        });
        let cause = made.unwrap_err();
        assert!(cause.contains("parsing error"), "{cause}");
    }
}
