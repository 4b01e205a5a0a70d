//! Effects: formats, distance, direction and the rules for channels.

use std::f32::consts::{FRAC_PI_2, PI};

use smelt_audio::{AmbientSource, Clip, Effect, Frame, Listener, Mixer, Output, Position};

use crate::files::{dmx, encoded, tone, wav};
use crate::measure::{assert_near, level, levels, pitch, record, strength};

/// Each side of a half-scale sine that is heard in the head.
const FULL: f32 = 0.25 * std::f32::consts::FRAC_1_SQRT_2;

struct Room {
    mixer: Mixer<u32>,
    output: Output,
}

impl Room {
    fn new() -> Self {
        let (mixer, output) = Mixer::offline();
        Self { mixer, output }
    }

    fn play(&mut self, hertz: f32, origin: u32, position: Option<Position>, priority: i32) {
        let clip = &Clip::decode(&dmx(hertz, 11_025, 1.0)).unwrap();
        self.mixer.play(Effect { clip, origin, position, priority, pitch: 1.0 });
    }

    /// A tenth of a second, once any change has settled.
    fn listen(&mut self) -> Vec<Frame> {
        record(&mut self.output, 0.03);
        record(&mut self.output, 0.1)
    }

    /// Which of the tones 400, 500, 600 and 700 Hz are sounding.
    fn tones(&mut self) -> Vec<u16> {
        let frames = self.listen();
        [400, 500, 600, 700].into_iter().filter(|&hertz| strength(&frames, f32::from(hertz)) > 0.02).collect()
    }
}

fn heard(lump: &[u8], pitch: f32) -> Vec<Frame> {
    let mut room = Room::new();
    room.mixer.play(Effect {
        clip: &Clip::decode(lump).unwrap(),
        origin: 0,
        position: None,
        priority: 0,
        pitch,
    });
    room.listen()
}

fn levels_at(listener: Listener, position: Position) -> Frame {
    let mut room = Room::new();
    room.mixer.update(listener, |_| None);
    room.play(500.0, 1, Some(position), 64);
    levels(&room.listen())
}

#[test]
fn every_format_keeps_its_pitch_and_loudness() {
    let plain = wav(44_100, tone(500.0, 44_100, 0.5));
    let mut lumps =
        vec![dmx(500.0, 11_025, 0.5), dmx(500.0, 22_050, 0.5), wav(96_000, tone(500.0, 96_000, 0.5))];
    lumps.extend(["wav", "ogg", "flac", "mp3"].map(|format| encoded(&plain, format, &["title=Test"])));
    for lump in lumps {
        let frames = heard(&lump, 1.0);
        assert_near(pitch(&frames), 500.0, 0.2);
        assert_near(level(&frames), FULL, 6.0);
    }
}

#[test]
fn pitch_changes_the_speed() {
    assert_near(pitch(&heard(&dmx(500.0, 11_025, 0.5), 1.2)), 600.0, 0.2);
}

#[test]
fn resampling_adds_no_tones_of_its_own() {
    let raised = heard(&wav(11_025, tone(3000.0, 11_025, 0.5)), 1.0);
    assert!(strength(&raised, 11_025.0 - 3000.0) < strength(&raised, 3000.0) / 300.0);
    let lowered = heard(&wav(96_000, tone(40_000.0, 96_000, 0.5)), 1.0);
    assert!(level(&lowered) < FULL / 100.0);
}

#[test]
fn odd_lumps_play_what_they_have() {
    assert_eq!(level(&heard(&[], 1.0)), 0.0);
    assert_near(pitch(&heard(&dmx(500.0, 11_025, 1.0)[..4000], 1.0)), 500.0, 0.2);
    assert_eq!(
        Clip::decode(&[3, 0, 0, 0, 1, 0, 0, 0, 128]).unwrap_err().to_string(),
        "its sample rate is 0 Hz"
    );
    assert!(Clip::decode(b"this is no sound at all").is_err());
}

#[test]
fn loudness_falls_from_200_units_to_nothing_at_1200() {
    for (distance, share) in [(0.0, 1.0), (200.0, 1.0), (700.0, 0.5), (1100.0, 0.1), (1200.0, 0.0)] {
        assert_near(levels_at(Listener::default(), [distance, 0.0])[0], FULL * share, 1.0);
    }
    let diagonal = levels_at(Listener { facing: PI / 4.0, ..Listener::default() }, [600.0, 600.0]);
    assert_near(diagonal[0], FULL * 0.3, 1.0);
}

#[test]
fn nothing_is_too_far_in_a_boss_map() {
    let listener = Listener { hears_everything: true, ..Listener::default() };
    assert_near(levels_at(listener, [9000.0, 0.0])[0], FULL * 15.0 / 127.0, 1.0);
}

#[test]
fn a_sound_to_one_side_is_seven_times_as_loud_there() {
    for (facing, ratio) in [(0.0, 7.0), (FRAC_PI_2, 1.0), (PI, 1.0 / 7.0), (-FRAC_PI_2, 1.0)] {
        let [left, right] = levels_at(Listener { facing, ..Listener::default() }, [0.0, 100.0]);
        assert_near(left / right, ratio, 1.0);
    }
}

#[test]
fn a_sound_follows_its_origin_and_outlives_it() {
    let mut room = Room::new();
    room.play(500.0, 1, Some([0.0, 100.0]), 64);
    room.mixer.update(Listener::default(), |_| Some([0.0, -100.0]));
    room.mixer.update(Listener::default(), |_| None);
    let [left, right] = levels(&room.listen());
    assert_near(right / left, 7.0, 1.0);

    room.mixer.update(Listener::default(), |_| Some([5000.0, 0.0]));
    room.mixer.update(Listener::default(), |_| Some([0.0, 0.0]));
    assert_eq!(room.tones(), [0_u16; 0], "a sound that has left earshot does not come back");
}

#[test]
fn an_origin_makes_one_sound_at_a_time() {
    let mut room = Room::new();
    room.play(400.0, 1, None, 64);
    room.play(500.0, 2, None, 64);
    room.play(600.0, 1, None, 100);
    room.play(700.0, 2, Some([2000.0, 0.0]), 64);
    assert_eq!(room.tones(), [500, 600]);
    room.mixer.stop(|origin| origin == 2);
    assert_eq!(room.tones(), [600]);
    room.mixer.stop(|_| true);
    assert_eq!(room.tones(), [0_u16; 0]);
}

#[test]
fn the_least_important_sound_gives_up_its_channel() {
    let mut room = Room::new();
    room.mixer.set_channels(2);
    room.play(400.0, 1, None, 64);
    room.play(500.0, 2, None, 100);
    room.play(600.0, 3, None, 120);
    assert_eq!(room.tones(), [400, 500]);
    room.play(600.0, 3, Some([700.0, 0.0]), 64);
    assert_eq!(room.tones(), [400, 600]);
    room.play(700.0, 4, None, 64);
    assert_eq!(room.tones(), [400, 700], "among equals the faintest goes");
    record(&mut room.output, 1.0);
    room.play(500.0, 5, None, 127);
    assert_eq!(room.tones(), [500], "a sound that has ended holds no channel");
}

#[test]
fn a_din_is_limited_and_a_cut_does_not_click() {
    let mut room = Room::new();
    room.mixer.set_channels(64);
    (0..64).for_each(|origin| room.play(100.0, origin, None, 64));
    assert!(room.listen().as_flattened().iter().all(|sample| sample.abs() <= 1.0));

    let mut room = Room::new();
    room.play(100.0, 1, None, 64);
    let mut frames = record(&mut room.output, 0.0525);
    room.mixer.stop(|_| true);
    frames.extend(record(&mut room.output, 0.05));
    assert!(frames.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.01));
}

#[test]
fn the_volume_scales_effects() {
    let mut room = Room::new();
    room.mixer.set_volumes(0.25, 1.0);
    room.play(500.0, 1, None, 64);
    assert_near(level(&room.listen()), FULL / 4.0, 1.0);
}

#[test]
fn an_ambient_sound_loops_within_its_own_earshot_and_takes_no_effects_channel() {
    let mut room = Room::new();
    room.mixer.set_channels(1);
    let mut source = AmbientSource::new(Clip::decode(&dmx(440.0, 11_025, 0.05)).unwrap(), [0.0, 0.0]);
    (source.volume, source.attenuation) = (0.5, 4.0);
    let heard_from = |room: &mut Room, x: f32| {
        room.mixer.update(Listener { position: [x, 0.0], ..Listener::default() }, |_| None);
        room.mixer.update_ambience(std::slice::from_ref(&source));
        level(&room.listen())
    };
    let near = [0.0, 0.0].map(|x| heard_from(&mut room, x));
    assert!(near.iter().all(|level| (level / FULL - 0.5).abs() < 0.05), "{near:?}");
    assert!(heard_from(&mut room, 301.0) < 0.001);
    room.play(1000.0, 1, None, 0);
    assert!(heard_from(&mut room, 0.0) > 1.05 * FULL);
}
