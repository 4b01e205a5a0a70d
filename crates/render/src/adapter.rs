//! Decides in which order graphics adapters are tried.

use wgpu::{AdapterInfo, Backends, DeviceType};

use crate::GpuError;

/// Which adapter to draw with. One that turns out unable to draw the game gives way to the next that qualifies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum AdapterChoice {
    /// A graphics card if there is one, else the software adapter.
    #[default]
    Fastest,
    /// The software adapter if there is one, which draws the same on every machine.
    Software,
    /// The fastest whose line in [`Gpu::adapters`](crate::Gpu::adapters) has each of these words, in any letter case.
    Named(String),
}

impl AdapterChoice {
    /// The adapters that qualify, from the best to the worst, of those that `find` gives for some back ends.
    ///
    /// Starting OpenGL is slow, so it waits until the other back ends have nothing left but to draw on the CPU.
    pub(crate) fn in_order<Adapter>(
        &self,
        find: impl Fn(Backends) -> Vec<Adapter>,
        info: fn(&Adapter) -> AdapterInfo,
    ) -> impl Iterator<Item = Adapter> {
        let ranked = move |mut adapters: Vec<Adapter>| {
            adapters.retain(|adapter| self.rank(&info(adapter)).is_some());
            adapters.sort_by_cached_key(|adapter| self.rank(&info(adapter)));
            adapters
        };
        let is_last_resort =
            |adapter: &Adapter| *self == Self::Fastest && info(adapter).device_type == DeviceType::Cpu;
        let (mut rest, first): (Vec<_>, Vec<_>) =
            ranked(find(Backends::PRIMARY)).into_iter().partition(is_last_resort);
        let later = std::iter::once_with(move || {
            rest.extend(find(Backends::SECONDARY));
            ranked(rest)
        });
        first.into_iter().chain(later.flatten())
    }

    /// Lower is better; `None` rules the adapter out.
    fn rank(&self, adapter: &AdapterInfo) -> Option<u8> {
        let speed = match adapter.device_type {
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

    pub(crate) fn not_found(&self) -> GpuError {
        match self {
            Self::Named(name) => GpuError::NoSuchAdapter(name.clone()),
            _ => GpuError::NoAdapter,
        }
    }
}

pub(crate) fn describe(info: &AdapterInfo) -> String {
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
    use wgpu::Backend::{self, Dx12, Gl, Vulkan};
    use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, Other};

    use super::*;

    type Fake = (Backend, DeviceType);

    fn info(&(backend, kind): &Fake) -> AdapterInfo {
        AdapterInfo::new(kind, backend)
    }

    fn order(choice: &AdapterChoice, machine: &[Fake]) -> Vec<Fake> {
        let find = |backends: Backends| {
            machine.iter().copied().filter(|&(backend, _)| backends.contains(backend.into())).collect()
        };
        choice.in_order(find, info).collect()
    }

    #[test]
    fn a_card_under_opengl_comes_before_drawing_on_the_cpu() {
        let machine = [(Gl, Cpu), (Vulkan, Cpu), (Gl, Other), (Dx12, IntegratedGpu), (Vulkan, DiscreteGpu)];
        assert_eq!(
            order(&AdapterChoice::Fastest, &machine),
            [(Vulkan, DiscreteGpu), (Dx12, IntegratedGpu), (Gl, Other), (Vulkan, Cpu), (Gl, Cpu)]
        );
        assert_eq!(order(&AdapterChoice::Software, &machine)[0], (Vulkan, Cpu));
        assert_eq!(order(&AdapterChoice::Named("OPENGL".into()), &machine), [(Gl, Other), (Gl, Cpu)]);
    }

    #[test]
    fn opengl_is_not_started_while_a_card_is_left_to_try() {
        let find = |backends| {
            assert_eq!(backends, Backends::PRIMARY);
            vec![(Vulkan, Cpu), (Vulkan, IntegratedGpu)]
        };
        assert_eq!(AdapterChoice::Fastest.in_order(find, info).next(), Some((Vulkan, IntegratedGpu)));
    }
}
