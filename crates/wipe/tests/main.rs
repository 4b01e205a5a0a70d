//! Draws each wipe on the software adapter.

use std::sync::LazyLock;

use smelt_render::{AdapterChoice, Frame, Gpu};
use smelt_testkit::Screenshot;
use smelt_wipe::{Pictures, Style, Wipe, Wiper};

type Color = [u8; 3];
type Paint = fn(u32, u32) -> Color;

const RED: Color = [255, 0, 0];
const BLUE: Color = [0, 0, 255];
const MOVING: [Style; 3] = [Style::Melt, Style::Crossfade, Style::Burn];

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless(&AdapterChoice::Software).unwrap());

/// Every pixel of a 320x200 picture has a colour of its own.
fn numbered(x: u32, y: u32) -> Color {
    [x as u8, y as u8, (x >> 8) as u8]
}

fn numbered_blue(x: u32, y: u32) -> Color {
    [x as u8, y as u8, 255]
}

fn bricks(x: u32, y: u32) -> Color {
    let mortar = y % 20 < 2 || (x + y / 20 * 20) % 40 < 2;
    if mortar { [60, 55, 50] } else { [150, 70 + (y / 20 % 10 * 8) as u8, 50] }
}

fn checks(x: u32, y: u32) -> Color {
    if (x / 40 + y / 40).is_multiple_of(2) { [20, 50, 110] } else { [40, 90, 150] }
}

fn picture((width, height): (u32, u32), paint: Paint) -> Frame {
    let frame = Frame::new(&GPU, width, height);
    let bgra = Frame::FORMAT == wgpu::TextureFormat::Bgra8Unorm;
    let texel = |[r, g, b]: Color| if bgra { [b, g, r, 255] } else { [r, g, b, 255] };
    let bytes: Vec<_> = (0..width * height).flat_map(|at| texel(paint(at % width, at / width))).collect();
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
    GPU.queue.write_texture(frame.texture().as_image_copy(), &bytes, layout, frame.texture().size());
    frame
}

fn read(frame: &Frame) -> Screenshot {
    let image = frame.read(&GPU).unwrap();
    Screenshot::from_rgba(image.width, image.height, &image.rgba)
}

struct Stage {
    wiper: Wiper,
    old: Frame,
    new: Frame,
}

impl Stage {
    fn new(size: (u32, u32), old: Paint, new: Paint) -> Self {
        let wiper = Wiper::new(&GPU.device, &GPU.queue, Frame::FORMAT);
        Self { wiper, old: picture(size, old), new: picture(size, new) }
    }

    fn draw(&mut self, wipe: &Wipe, step: f32) -> Screenshot {
        let target = Frame::new(&GPU, self.new.width(), self.new.height());
        let pixel_aspect = if matches!(target.height(), 200 | 400) { 1.2 } else { 1.0 };
        let pictures =
            Pictures { old: self.old.view(), new: self.new.view(), target: target.view(), pixel_aspect };
        self.wiper.draw(wipe, step, &pictures);
        read(&target)
    }
}

/// How many pixels of each column show blue.
fn fallen(shot: &Screenshot) -> Vec<usize> {
    let (width, height) = shot.size();
    (0..width).map(|x| (0..height).filter(|&y| shot.pixel(x, y) == BLUE).count()).collect()
}

/// The mean difference of two pictures, in levels of one colour.
fn distance(a: &Screenshot, b: &Screenshot) -> f64 {
    let [a, b] = [a, b].map(|shot| shot.pixels().as_flattened());
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

#[test]
fn each_wipe_matches_its_pictures() {
    for (width, height) in [(320, 200), (640, 360)] {
        let mut stage = Stage::new((width, height), bricks, checks);
        for (style, step) in MOVING.into_iter().flat_map(|style| [8.0, 16.5, 24.0].map(|step| (style, step)))
        {
            let name = format!("wipe/{}-{width}x{height}-{:03}", style.name(), step * 10.0);
            stage.draw(&Wipe::new(style, 1), step).assert_matches(&name);
        }
    }
}

#[test]
fn every_step_of_the_melt_follows_the_original_rule() {
    let delays: [u8; 160] = std::array::from_fn(|column| (column * 7 % 16) as u8);
    let wipe = Wipe::melt_with_delays(&delays);
    let mut stage = Stage::new((320, 200), numbered, numbered_blue);
    let mut tops = delays.map(|delay| -i32::from(delay));
    for step in 1.. {
        let before = tops;
        tops = tops.map(|y| match y {
            ..0 => y + 1,
            0..16 => 2 * y + 1,
            _ => (y + 8).min(200),
        });
        let shot = stage.draw(&wipe, step as f32);
        for (x, y) in (0..320).flat_map(|x| (0..200).map(move |y| (x, y))) {
            let top = tops[x as usize / 2].max(0) as u32;
            let expected = if y < top { numbered_blue(x, y) } else { numbered(x, y - top) };
            assert_eq!(shot.pixel(x, y), expected, "({x}, {y}) at step {step}");
        }
        if tops == before {
            return assert_eq!(wipe.steps(), step);
        }
    }
}

#[test]
fn a_melt_lasts_as_long_as_the_originals_do() {
    assert!((0..2000).all(|seed| (34..=43).contains(&Wipe::new(Style::Melt, seed).steps())));
}

#[test]
fn every_pixel_melts_at_any_width() {
    let wipe = Wipe::new(Style::Melt, 7);
    for width in [1, 319, 1364, 1366, 2559, 5120] {
        let mut stage = Stage::new((width, 64), |_, _| RED, |_, _| BLUE);
        let mut only = |step: u32, colors: &[Color]| {
            let shot = stage.draw(&wipe, step as f32);
            assert!(shot.pixels().iter().all(|pixel| colors.contains(pixel)), "width {width}, step {step}");
        };
        only(0, &[RED]);
        only(20, &[RED, BLUE]);
        only(wipe.steps() - 1, &[BLUE]);
    }
}

#[test]
fn the_melt_keeps_its_shape_at_any_size() {
    let wipe = Wipe::new(Style::Melt, 3);
    let shape = |size| fallen(&Stage::new(size, |_, _| RED, |_, _| BLUE).draw(&wipe, 18.0));
    let scaled: Vec<_> = shape((320, 200)).iter().flat_map(|rows| [rows * 3; 5]).step_by(2).collect();
    assert_eq!(shape((800, 600)), scaled);
    assert_eq!(shape((1400, 600))[300..1100], scaled, "a wider picture has more strips around the same ones");
}

#[test]
fn wipes_run_from_the_old_picture_to_the_new_with_no_snap() {
    let mut stage = Stage::new((320, 200), bricks, checks);
    for wipe in MOVING.map(|style| Wipe::new(style, 5)) {
        let end = wipe.steps() as f32;
        assert!(stage.draw(&wipe, 0.0) == read(&stage.old));
        assert!(stage.draw(&wipe, end) == read(&stage.new));
        assert!(stage.draw(&wipe, end + 100.0) == read(&stage.new));
        let [old, new] = [&stage.old, &stage.new].map(read);
        assert!(distance(&stage.draw(&wipe, end - 1.0), &new) < distance(&old, &new) / 30.0);
    }
}

#[test]
fn wipes_move_steadily_between_steps() {
    let mut stage = Stage::new((320, 200), |_, _| RED, |_, _| BLUE);
    for style in MOVING {
        let shots = [0.0, 0.25, 0.5, 0.75, 1.0].map(|part| stage.draw(&Wipe::new(style, 5), 17.0 + part));
        let whole = distance(&shots[0], &shots[4]);
        for pair in shots.windows(2) {
            let share = distance(&pair[0], &pair[1]) / whole;
            assert!((0.15..0.35).contains(&share), "a quarter step of {style:?} goes {share} of the way");
        }
    }
}

#[test]
fn a_resize_in_mid_wipe_ends_on_the_new_picture() {
    let mut stage = Stage::new((320, 200), |_, _| RED, checks);
    for wipe in MOVING.map(|style| Wipe::new(style, 5)) {
        for size in [(1, 1), (1000, 30), (77, 500)] {
            stage.new = picture(size, checks);
            assert!(stage.draw(&wipe, 0.0).pixels().iter().all(|&pixel| pixel == RED));
            assert!(stage.draw(&wipe, wipe.steps() as f32) == read(&stage.new));
        }
    }
}

#[test]
fn a_new_picture_of_another_size_is_scaled_to_the_target() {
    let (mut stage, target) = (Stage::new((320, 200), bricks, numbered), Frame::new(&GPU, 640, 400));
    let pictures =
        Pictures { old: stage.old.view(), new: stage.new.view(), target: target.view(), pixel_aspect: 1.2 };
    stage.wiper.draw(&Wipe::new(Style::Melt, 0), 100.0, &pictures);
    assert!(read(&target) == read(&picture((640, 400), |x, y| numbered(x / 2, y / 2))));
}

#[test]
fn none_shows_the_new_picture_at_once() {
    let mut stage = Stage::new((320, 200), bricks, checks);
    let wipe = Wipe::new(Style::None, 0);
    assert_eq!(wipe.steps(), 0);
    assert!(stage.draw(&wipe, 0.0) == read(&stage.new));
}

#[test]
fn a_wrong_name_lists_the_right_ones() {
    assert_eq!("Burn".parse::<Style>().unwrap(), Style::Burn);
    let error = "fade".parse::<Style>().unwrap_err().to_string();
    assert_eq!(error, r#"there is no wipe called "fade"; the wipes are melt, crossfade, burn, none"#);
}
