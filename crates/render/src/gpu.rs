//! Finds a graphics adapter and opens a device on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use wgpu::{Adapter, Backends, DeviceType, Instance, InstanceDescriptor, InstanceFlags, Surface};

/// Starting OpenGL is slow, so it is tried only when no other back end has a suitable adapter.
const BACKENDS_IN_ORDER: [Backends; 2] = [Backends::PRIMARY, Backends::SECONDARY];

/// A driver that is resetting refuses to open a device for a few seconds, so it is asked this often.
const ATTEMPTS: u32 = 20;
const PAUSE: Duration = Duration::from_millis(250);

/// Why there is nothing to draw with.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    /// No driver is installed, or none can draw to the window.
    #[error(
        "no graphics adapter was found; install a Vulkan or OpenGL driver \
         (on Debian and Ubuntu: mesa-vulkan-drivers)"
    )]
    NoAdapter,
    /// No adapter answers to the name asked for.
    #[error("no graphics adapter matches {0:?}; `smelt --gpu-info` lists them")]
    NoSuchAdapter(String),
    /// The adapter would not open.
    #[error("the graphics adapter would not start: {0}")]
    Device(#[from] wgpu::RequestDeviceError),
    /// The device went away before a picture could be read from it.
    #[error("the graphics device was lost")]
    Lost,
}

/// Which adapter to draw with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum AdapterChoice {
    /// A graphics card if there is one, else the software adapter.
    #[default]
    Fastest,
    /// The software adapter if there is one, which draws the same on every machine.
    Software,
    /// The fastest whose line in [`Gpu::adapters`] has each of these words, in any letter case.
    Named(String),
}

impl AdapterChoice {
    /// Lower is better; `None` rules the adapter out.
    fn rank(&self, adapter: &Adapter) -> Option<u8> {
        let speed = match adapter.get_info().device_type {
            DeviceType::DiscreteGpu => 1,
            DeviceType::IntegratedGpu => 2,
            DeviceType::VirtualGpu | DeviceType::Other => 3,
            DeviceType::Cpu if *self == Self::Software => 0,
            DeviceType::Cpu => 4,
        };
        let Self::Named(name) = self else { return Some(speed) };
        let line = describe(adapter).to_lowercase();
        name.to_lowercase().split_whitespace().all(|word| line.contains(word)).then_some(speed)
    }

    fn not_found(&self) -> GpuError {
        match self {
            Self::Named(name) => GpuError::NoSuchAdapter(name.clone()),
            _ => GpuError::NoAdapter,
        }
    }
}

/// An open graphics device. Clones share it.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// Makes a new surface when a window's is lost.
    pub instance: Instance,
    /// Tells what a surface can do.
    pub adapter: Adapter,
    /// Creates resources. It has wgpu's default limits, or the adapter's where those are lower.
    pub device: wgpu::Device,
    /// Runs commands.
    pub queue: wgpu::Queue,
    lost: Arc<AtomicBool>,
}

impl Gpu {
    /// Opens a device that needs no display.
    pub fn headless(choice: &AdapterChoice) -> Result<Self, GpuError> {
        for backends in BACKENDS_IN_ORDER {
            let instance = instance(InstanceDescriptor::new_without_display_handle(), backends);
            if let Some(adapter) = best_adapter(&instance, choice, None) {
                return Self::open(instance, adapter);
            }
        }
        Err(choice.not_found())
    }

    /// Opens a device that can draw to `window`, and returns the window's unconfigured surface too.
    pub fn for_window<W>(
        window: &Arc<W>,
        choice: &AdapterChoice,
    ) -> Result<(Self, Surface<'static>), GpuError>
    where
        W: wgpu::rwh::HasWindowHandle + wgpu::rwh::HasDisplayHandle + std::fmt::Debug + Send + Sync + 'static,
    {
        for backends in BACKENDS_IN_ORDER {
            let display = InstanceDescriptor::new_with_display_handle(Box::new(window.clone()));
            let instance = instance(display, backends);
            let Ok(surface) = instance.create_surface(window.clone()) else { continue };
            if let Some(adapter) = best_adapter(&instance, choice, Some(&surface)) {
                return Ok((Self::open(instance, adapter)?, surface));
            }
        }
        Err(choice.not_found())
    }

    /// One line about each adapter on this machine.
    pub fn adapters() -> Vec<String> {
        let instance = instance(InstanceDescriptor::new_without_display_handle(), Backends::all());
        pollster::block_on(instance.enumerate_adapters(Backends::all())).iter().map(describe).collect()
    }

    /// This adapter's line in [`Gpu::adapters`].
    pub fn description(&self) -> String {
        describe(&self.adapter)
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

    fn open(instance: Instance, adapter: Adapter) -> Result<Self, GpuError> {
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::default().or_worse_values_from(&adapter.limits()),
            ..Default::default()
        };
        let (device, queue) = retry(PAUSE, || pollster::block_on(adapter.request_device(&descriptor)))?;
        let lost = Arc::new(AtomicBool::new(false));
        let flag = lost.clone();
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        Ok(Self { instance, adapter, device, queue, lost })
    }
}

fn retry<T, E>(pause: Duration, mut attempt: impl FnMut() -> Result<T, E>) -> Result<T, E> {
    for _ in 1..ATTEMPTS {
        if let Ok(done) = attempt() {
            return Ok(done);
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

fn best_adapter(instance: &Instance, choice: &AdapterChoice, surface: Option<&Surface>) -> Option<Adapter> {
    pollster::block_on(instance.enumerate_adapters(Backends::all()))
        .into_iter()
        .filter(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)))
        .filter_map(|adapter| Some((choice.rank(&adapter)?, adapter)))
        .min_by_key(|(rank, _)| *rank)
        .map(|(_, adapter)| adapter)
}

fn describe(adapter: &Adapter) -> String {
    let info = adapter.get_info();
    let backend = match info.backend {
        wgpu::Backend::Gl => "OpenGL".to_owned(),
        other => format!("{other:?}"),
    };
    let kind = match info.device_type {
        DeviceType::DiscreteGpu => "discrete",
        DeviceType::IntegratedGpu => "integrated",
        DeviceType::VirtualGpu => "virtual",
        DeviceType::Cpu => "software",
        DeviceType::Other => "unknown kind",
    };
    format!("{backend}: {}, {kind}, {}", info.name, info.driver_info)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_driver_that_refuses_is_asked_again_but_not_for_ever() {
        let refusing = |refusals| {
            let mut asked = 0;
            retry(Duration::ZERO, || {
                asked += 1;
                if asked > refusals { Ok(asked) } else { Err(asked) }
            })
        };
        assert_eq!([0, 3, u32::MAX].map(refusing), [Ok(1), Ok(4), Err(ATTEMPTS)]);
    }
}
