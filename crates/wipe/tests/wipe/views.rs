//! What another program's encoders, views and formats need.

use smelt_wipe::{BuiltInWipe, Parameters, Wipe, WipeShader};
use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};

use crate::stage::*;

const SIZE: Size = (80, 50);

fn file(name: &str, text: &str) -> Wipe {
    Wipe::from_shader(&WipeShader::compile(name, text, &Parameters::new()).unwrap(), 3)
}

/// One of each way to draw: by columns, with a draft, by cells, and from a file in each language.
fn wipes() -> Vec<Wipe> {
    let built_in =
        [BuiltInWipe::Melt, BuiltInWipe::Burn, BuiltInWipe::Fizzle].map(|which| Wipe::built_in(which, 3));
    let mut wipes = built_in.to_vec();
    wipes.push(file("spiral.wgsl", &example("spiral.wgsl")));
    if cfg!(feature = "glsl") {
        wipes.push(file(
            "a.glsl",
            "vec4 transition(vec2 p) { return mix(getFromColor(p), getToColor(p), p.x); }",
        ));
    }
    wipes
}

fn assert_as_on_plain_textures(
    old: Surface,
    new: Surface,
    target: Surface,
    format: wgpu::TextureFormat,
    slack: u8,
) {
    let (old, new) = (old.painted(bricks), new.painted(checks));
    let (mut stage, mut wiper) = (Stage::new(SIZE, bricks, checks), wiper(format));
    for (index, wipe) in wipes().iter().enumerate() {
        for progress in [0.0, 0.5, 1.0] {
            submit(|encoder| wiper.record(encoder, wipe, progress, &pictures(&old, &new, &target)).unwrap());
            let worst = target.read().worst_difference(&stage.draw(wipe, progress * wipe.steps() as f32));
            assert!(worst <= slack, "wipe {index} at {progress} on {format:?} is {worst} out");
        }
    }
}

#[test]
fn several_draws_in_one_encoder_keep_their_own_progress() {
    let mut stage = Stage::new(SIZE, bricks, checks);
    let wipes = wipes();
    let draws =
        wipes.iter().flat_map(|wipe| [10.0, 20.0].map(|step| (wipe, step, Surface::blank(SIZE, FORMAT))));
    let draws: Vec<_> = draws.collect();
    submit(|encoder| {
        for (wipe, step, target) in &draws {
            let pictures = pictures(&stage.old, &stage.new, target);
            stage.wiper.record(encoder, wipe, wipe.progress(*step), &pictures).unwrap();
        }
    });
    assert!(draws.iter().all(|(wipe, step, target)| target.read() == stage.draw(wipe, *step)));
}

#[test]
fn a_wipe_looks_the_same_in_every_format() {
    for (source, format, slack) in
        [(Rgba8Unorm, Bgra8Unorm, 0), (Bgra8Unorm, Rgba8Unorm, 0), (Rgba8UnormSrgb, Bgra8UnormSrgb, 3)]
    {
        let [old, new] = [(); 2].map(|()| Surface::blank(SIZE, source));
        assert_as_on_plain_textures(old, new, Surface::blank(SIZE, format), format, slack);
    }
}

#[test]
fn a_view_s_format_counts_and_not_its_texture_s() {
    let descriptor = wgpu::TextureDescriptor { view_formats: &[Bgra8UnormSrgb], ..texture(SIZE, FORMAT) };
    let [old, new, target] =
        [(); 3].map(|()| Surface::of(&GPU.device.create_texture(&descriptor), 0, 0, Bgra8UnormSrgb));
    assert_as_on_plain_textures(old, new, target, Bgra8UnormSrgb, 3);
}

#[test]
fn a_view_s_layer_is_read_and_drawn_on() {
    let mut descriptor = texture(SIZE, FORMAT);
    descriptor.size.depth_or_array_layers = 3;
    let [sources, targets] = [(); 2].map(|()| GPU.device.create_texture(&descriptor));
    let layer = |texture, layer| Surface::of(texture, layer, 0, FORMAT);
    let other = layer(&targets, 0).painted(numbered);
    assert_as_on_plain_textures(layer(&sources, 2), layer(&sources, 1), layer(&targets, 1), FORMAT, 0);
    assert!(other.read() == Shot::new(SIZE, numbered));
}

#[test]
fn a_view_s_mip_level_is_read_and_drawn_on() {
    let level = |size, level| {
        let descriptor = wgpu::TextureDescriptor { mip_level_count: 3, ..texture(size, FORMAT) };
        Surface::of(&GPU.device.create_texture(&descriptor), 0, level, FORMAT)
    };
    let sources = || (level((160, 100), 1), level((323, 201), 2));
    let (old, new) = sources();
    assert_as_on_plain_textures(old, new, Surface::blank(SIZE, FORMAT), FORMAT, 0);

    let (old, new) = sources();
    let (old, new, mut wiper) = (old.painted(bricks), new.painted(checks), wiper(FORMAT));
    let size = file("size.wgsl", "fn wipe(place: vec2f) -> vec3f { return vec3f(smelt.size / 255.0, 0.0); }");
    for (full, mip, [width, height]) in
        [((323, 203), 2, [80, 50]), ((255, 3), 1, [127, 1]), ((7, 7), 2, [1, 1])]
    {
        let target = level(full, mip);
        submit(|encoder| wiper.record(encoder, &size, 0.5, &pictures(&old, &new, &target)).unwrap());
        assert!(target.read() == Shot::new(target.size(), |_, _| [width, height, 0]), "{full:?}");
    }
    let (melt, target) = (Wipe::built_in(BuiltInWipe::Melt, 3), level((160, 100), 1));
    wiper.draw(&melt, 20.0, &pictures(&old, &new, &target));
    assert!(target.read().distance(&Stage::new(SIZE, bricks, checks).draw(&melt, 20.0)) < 2.0);
}
