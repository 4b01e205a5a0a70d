//! Times the drawing of views by the device's own clock.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use wgpu::BufferUsages;

use crate::Gpu;

/// The timestamps of a view: before its first pass, and after its last.
const START: u32 = 0;
const END: u32 = 1;
const BYTES: u64 = size_of::<[u64; 2]>() as u64;

pub(in crate::world) struct Stopwatch {
    gpu: Gpu,
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    times: Arc<Mutex<Vec<Duration>>>,
}

impl Stopwatch {
    /// `None` if the adapter has no timestamps.
    pub(in crate::world) fn new(gpu: &Gpu) -> Option<Self> {
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            let descriptor =
                wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
            let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
            Self {
                gpu: gpu.clone(),
                queries: gpu.device.create_query_set(&descriptor),
                resolved: super::buffer(gpu, "timestamps", BYTES as usize, usage),
                times: Arc::default(),
            }
        })
    }

    /// What one of a view's `count` passes writes, if anything.
    pub(super) fn timestamps(
        &self,
        pass: usize,
        count: usize,
    ) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let (start, end) = ((pass == 0).then_some(START), (pass + 1 == count).then_some(END));
        start.or(end).map(|_| wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: start,
            end_of_pass_write_index: end,
        })
    }

    /// Asks for the time of the view just encoded. Each has a buffer of its own, so that nothing waits for the device.
    pub(super) fn read(&self, encoder: &mut wgpu::CommandEncoder) {
        let buffer = super::buffer(&self.gpu, "timestamps", BYTES as usize, BufferUsages::MAP_READ);
        encoder.resolve_query_set(&self.queries, START..END + 1, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &buffer, 0, BYTES);
        let (times, nanoseconds_a_tick) = (self.times.clone(), self.gpu.queue.get_timestamp_period());
        encoder.map_buffer_on_submit(&buffer.clone(), wgpu::MapMode::Read, .., move |mapped| {
            let Some(bytes) = mapped.ok().and_then(|()| buffer.get_mapped_range(..).ok()) else { return };
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
            let nanoseconds = end.saturating_sub(start) as f64 * f64::from(nanoseconds_a_tick);
            times
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(Duration::from_nanos(nanoseconds as u64));
        });
    }

    /// The times that have come back since the last call.
    pub(in crate::world) fn take_times(&self) -> Vec<Duration> {
        std::mem::take(&mut self.times.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
