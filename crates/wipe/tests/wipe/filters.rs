//! Filters over a finished frame.

use smelt_wipe::{BuiltInFilter, Filter, Filterer, Parameters};

use crate::stage::*;

fn draw(filter: &Filter, from: Size, paint: Paint, to: Size) -> Shot {
    let (frame, target) = (Surface::new(from, paint), Surface::blank(to, FORMAT));
    let mut filterer = Filterer::new(&GPU.device, &GPU.queue, FORMAT);
    assert_eq!(filterer.prepare(filter), Ok(()).into());
    submit(|encoder| filterer.record(encoder, filter, &frame.view, &target.view).unwrap());
    target.read()
}

#[test]
fn each_filter_matches_its_picture() {
    for &which in BuiltInFilter::ALL {
        draw(&Filter::built_in(which), (80, 50), bricks, (333, 250))
            .assert_matches(&format!("filter-{which}"));
    }
    let handheld =
        Filter::compile("handheld.wgsl", &example("handheld.wgsl"), &Parameters::new().with("rows", 50.0));
    draw(&handheld.unwrap(), (80, 50), bricks, (333, 250)).assert_matches("filter-handheld");
}

#[test]
fn sharp_is_exact_at_whole_scales() {
    let sharp = Filter::built_in(BuiltInFilter::Sharp);
    assert!(draw(&sharp, (320, 200), numbered, (320, 200)) == Shot::new((320, 200), numbered));
    assert!(
        draw(&sharp, (320, 200), bricks, (960, 400)) == Shot::new((960, 400), |x, y| bricks(x / 3, y / 2))
    );
}

#[test]
fn under_sharp_a_line_is_as_bright_wherever_it_lies() {
    let every_tenth_column: Paint = |x, _| [if x % 10 == 5 { 255 } else { 0 }; 3];
    for width in [147, 427, 1366] {
        let shot = draw(&Filter::built_in(BuiltInFilter::Sharp), (320, 1), every_tenth_column, (width, 1));
        for line in 0..32 {
            let light: u32 =
                (line * width / 32..(line + 1) * width / 32).map(|x| u32::from(shot.pixel(x, 0)[0])).sum();
            assert!(light.abs_diff(255 * width / 320) <= 4, "line {line} of {width} has {light}");
        }
    }
}

/// The light of each row in the middle third of a grey frame under `crt`, at 1080p's height.
fn crt_rows(frame_height: u32) -> Vec<f64> {
    let shot = draw(&Filter::built_in(BuiltInFilter::Crt), (96, frame_height), |_, _| [128; 3], (96, 1080));
    let light = |x, y| shot.pixel(x, y).map(|level| (f64::from(level) / 128.0).powi(2)).iter().sum::<f64>();
    (360..720).map(|y| (45..51).map(|x| light(x, y)).sum::<f64>() / 18.0).collect()
}

#[test]
fn the_crt_has_even_scanlines_and_is_not_dim() {
    for (frame_height, lines) in [(200, 200), (400, 400), (720, 240), (1080, 270)] {
        let rows = crt_rows(frame_height);
        let crests = rows.windows(3).filter(|rows| rows[0] < rows[1] && rows[1] >= rows[2]).count();
        assert!(crests.abs_diff(lines / 3) <= 1, "{crests} lines in a third of {frame_height} rows");
        for band in rows.chunks_exact(54) {
            let light = band.iter().sum::<f64>() / 54.0;
            assert!((0.97..1.13).contains(&light), "a band of {frame_height} rows has {light} of its light");
        }
    }
}

#[test]
fn a_filter_is_given_both_sizes_and_only_its_own_names() {
    let compile = |name, color| {
        Filter::compile(
            name,
            &format!("fn shade(at: vec2f) -> vec3f {{\nreturn {color}; }}"),
            &Parameters::new(),
        )
    };
    let sizes = compile("a.wgsl", "vec3f(smelt.size.x, smelt.frame_size) / 255.0").unwrap();
    assert_eq!(draw(&sizes, (7, 9), bricks, (11, 5)).pixel(3, 3), [11, 7, 9]);
    assert_eq!(compile("a.wgsl", "smelt_old(at)").unwrap_err().line(), Some(2));
    assert_eq!(compile("a.glsl", "at").unwrap_err().to_string(), "a.glsl: a filter's name must end in .wgsl");
}
