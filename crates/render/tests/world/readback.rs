//! Reading a frame, and the time that it took, without waiting for it.

use smelt_render::{AdapterChoice, Frame, Gpu};

use crate::studio::{Studio, gpu, hall};

fn fill(frame: &Frame, bgra: [u8; 4]) {
    let pixels = bgra.repeat((frame.width() * frame.height()) as usize);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * frame.width()), ..Default::default() };
    gpu().queue.write_texture(frame.texture().as_image_copy(), &pixels, layout, frame.texture().size());
}

#[test]
fn a_started_read_gives_the_frame_as_it_was_then() {
    let frame = Frame::new(gpu(), 3, 2);
    fill(&frame, [1, 2, 3, 4]);
    let mut pending = frame.start_read(gpu());
    fill(&frame, [9; 4]);
    let image = loop {
        match pending.try_finish(gpu()) {
            Some(image) => break image.unwrap(),
            None => std::thread::yield_now(),
        }
    };
    assert_eq!((image.width, image.height, image.rgba), (3, 2, [3, 2, 1, 255].repeat(6)));
    assert_eq!(frame.read(gpu()).unwrap().rgba, [9, 9, 9, 255].repeat(6));
}

#[test]
fn views_are_timed_from_the_first_request_on() {
    let mut studio = Studio::new(&hall());
    // On a device that other tests share, their thread might still be handing over a time.
    studio.move_to(&Gpu::headless(&AdapterChoice::Software).unwrap());
    studio.screenshot();
    assert_eq!(studio.renderer_mut().take_device_times().count(), 0);
    for _ in 0..2 {
        studio.screenshot();
    }
    assert_eq!(studio.renderer_mut().take_device_times().count(), 2);
}
