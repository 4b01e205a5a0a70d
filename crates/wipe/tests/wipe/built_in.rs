//! The built-in wipes.

use std::collections::HashSet;

use smelt_wipe::{BuiltInWipe, Style, Wipe};

use crate::stage::*;

fn moving() -> impl Iterator<Item = BuiltInWipe> {
    BuiltInWipe::ALL.iter().copied().filter(|one| !matches!(one, BuiltInWipe::Random | BuiltInWipe::None))
}

fn numbered_blue(x: u32, y: u32) -> Color {
    [x as u8, y as u8, 255]
}

/// How many pixels of each column show blue.
fn fallen(shot: &Shot) -> Vec<usize> {
    let (width, height) = shot.size;
    (0..width).map(|x| (0..height).filter(|&y| shot.pixel(x, y) == BLUE).count()).collect()
}

#[test]
fn each_wipe_matches_its_pictures() {
    for (width, height) in [(320, 200), (640, 360)] {
        let mut stage = Stage::new((width, height), bricks, checks);
        for which in moving() {
            let steps = if which == BuiltInWipe::Doom64 { [4.0, 60.5, 94.0] } else { [8.0, 16.5, 24.0] };
            for step in steps {
                let name = format!("{which}-{width}x{height}-{:03}", step * 10.0);
                stage.draw(&Wipe::built_in(which, 1), step).assert_matches(&name);
            }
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
            assert!(shot.pixels.iter().all(|pixel| colors.contains(pixel)), "width {width}, step {step}");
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
    let mut stage = Stage::new((1, 1), bricks, checks);
    for size in [(320, 200), (321, 199), (1363, 41), (37, 555)] {
        (stage.old, stage.new) = (Surface::new(size, bricks), Surface::new(size, numbered));
        let [old, new] = [&stage.old, &stage.new].map(Surface::read);
        for which in moving() {
            let wipe = Wipe::built_in(which, 5);
            let end = wipe.steps() as f32;
            for (step, picture) in
                [(-1.0, &old), (0.0, &old), (f32::NAN, &old), (end, &new), (end + 100.0, &new)]
            {
                assert!(stage.draw(&wipe, step) == *picture, "{which} at step {step} of {size:?}");
            }
            for (step, picture) in [(0.05, &old), (end - 0.05, &new)] {
                assert!(
                    stage.draw(&wipe, step).distance(picture) < 1.0,
                    "{which} at step {step} of {size:?}"
                );
            }
        }
    }
}

#[test]
fn wipes_move_steadily_between_steps() {
    let mut stage = Stage::new((320, 200), |_, _| RED, |_, _| BLUE);
    for which in moving() {
        let (wipe, step) = (Wipe::built_in(which, 5), if which == BuiltInWipe::Doom64 { 80.0 } else { 17.0 });
        let shots = [0.0, 0.25, 0.5, 0.75, 1.0].map(|part| stage.draw(&wipe, step + part));
        let moves: Vec<_> = shots.windows(2).map(|pair| pair[0].distance(&pair[1])).collect();
        for share in moves.iter().map(|one| one / moves.iter().sum::<f64>()) {
            assert!((0.15..0.35).contains(&share), "a quarter step of {which} goes {share} of the way");
        }
    }
}

#[test]
fn the_fire_climbs_and_glows_at_its_edge() {
    let mut stage = Stage::new((320, 200), |_, _| [0, 80, 0], |_, _| BLUE);
    let mut last_burnt = 0;
    for step in [11.0, 15.0, 19.0, 23.0] {
        let shot = stage.draw(&Wipe::new(Style::Burn, 9), step);
        for x in 0..320 {
            let column: Vec<_> = (0..200).map(|y| shot.pixel(x, y)).collect();
            assert!(column.iter().any(|&[red, green, _]| red == 255 && green > 100), "column {x} glows");
            assert!(column[199][2] == 255 && column[0][2] < 255, "column {x} burns from the bottom");
        }
        let burnt = fallen(&shot).iter().sum();
        assert!(burnt > last_burnt);
        last_burnt = burnt;
    }
}

#[test]
fn the_fizzle_changes_each_cell_of_a_320x200_screen_once() {
    let wipe = Wipe::built_in(BuiltInWipe::Fizzle, 2);
    let [mut small, mut large] =
        [(320, 200), (1600, 1200)].map(|size| Stage::new(size, |_, _| RED, |_, _| BLUE));
    let [early, late] = [7.0, 28.0].map(|step| small.draw(&wipe, step));
    assert!(early.pixels.iter().zip(&late.pixels).all(|pair| pair != (&BLUE, &RED)));
    assert!((12_400..13_200).contains(&fallen(&early).iter().sum::<usize>()), "a fifth of the cells");
    assert!(large.draw(&wipe, 7.0) == Shot::new((1600, 1200), |x, y| early.pixel(x / 5, y / 6)));
}

#[test]
fn the_fade_goes_through_black() {
    let shot = Stage::new((33, 21), bricks, checks).draw(&Wipe::built_in(BuiltInWipe::Fade, 0), 16.0);
    assert!(shot == Shot::new((33, 21), |_, _| [0; 3]));
}

#[test]
fn random_picks_each_of_the_others_by_its_seed() {
    let mut stage = Stage::new((40, 25), bricks, checks);
    let mut draw = |which, seed| stage.draw(&Wipe::built_in(which, seed), 14.0);
    let picked = (0..40).map(|seed| {
        let shot = draw(BuiltInWipe::Random, seed);
        moving().find(|&which| draw(which, seed) == shot).unwrap()
    });
    assert_eq!(picked.collect::<HashSet<_>>(), moving().collect());
}

#[test]
fn a_new_picture_that_is_live_shows_as_it_is_now() {
    let mut stage = Stage::new((64, 40), bricks, checks);
    for wipe in moving().map(|which| Wipe::built_in(which, 5)) {
        let step = wipe.steps() as f32 - 4.0;
        stage.new = stage.new.painted(checks);
        stage.draw(&wipe, step - 1.0);
        stage.new = stage.new.painted(numbered);
        assert!(stage.draw(&wipe, step) == Stage::new((64, 40), bricks, numbered).draw(&wipe, step));
    }
}

#[test]
fn a_resize_in_mid_wipe_ends_on_the_new_picture() {
    let mut stage = Stage::new((320, 200), |_, _| RED, checks);
    for wipe in moving().map(|which| Wipe::built_in(which, 5)) {
        for size in [(1, 1), (1000, 30), (77, 500)] {
            stage.new = Surface::new(size, checks);
            assert!(stage.draw(&wipe, 0.0) == Shot::new(size, |_, _| RED));
            assert_eq!(stage.draw(&wipe, 20.0).size, size);
            assert!(stage.draw(&wipe, wipe.steps() as f32) == stage.new.read());
        }
    }
}

#[test]
fn a_new_picture_of_another_size_is_scaled_to_the_target() {
    let (mut stage, target) = (Stage::new((320, 200), bricks, numbered), Surface::blank((640, 400), FORMAT));
    stage.wiper.draw(&Wipe::new(Style::Melt, 0), 100.0, &pictures(&stage.old, &stage.new, &target));
    assert!(target.read() == Shot::new((640, 400), |x, y| numbered(x / 2, y / 2)));
}

#[test]
fn none_shows_the_new_picture_at_once() {
    let mut stage = Stage::new((320, 200), bricks, checks);
    let wipe = Wipe::new(Style::None, 0);
    assert_eq!(wipe.steps(), 0);
    assert!(stage.draw(&wipe, 0.0) == stage.new.read());
}

#[test]
fn a_wrong_name_lists_the_right_ones() {
    assert!(BuiltInWipe::ALL.iter().all(|&which| which.name().to_uppercase().parse().ok() == Some(which)));
    assert_eq!(
        "swirl".parse::<BuiltInWipe>().unwrap_err().to_string(),
        r#"there is no wipe called "swirl"; the wipes are melt, crossfade, burn, doom64, fizzle, fade, random, none"#
    );
    assert_eq!(" Burn".parse::<Style>().unwrap(), Style::Burn);
    let error = "fade".parse::<Style>().unwrap_err().to_string();
    assert_eq!(error, r#"there is no wipe called "fade"; the wipes are melt, crossfade, burn, none"#);
}

/// Callers rely on these traits, and a private field could take one away.
const _: () = {
    const fn shared<T: Send + Sync + Unpin>() {}
    const fn unwinds<T: std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    shared::<(Wipe, smelt_wipe::Wiper, smelt_wipe::Filter, smelt_wipe::Filterer)>();
    unwinds::<Wipe>();
};
