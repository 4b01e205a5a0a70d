//! `smelt video`, judged by what ffmpeg reads back from its files.

use std::fs;
use std::process::{Command, Stdio};

use smelt_testkit::Screenshot;

use crate::harness::{Home, demo, eventually};

const GAME: &str = "-iwad freedoom1 -playdemo run.lmp";
const TICS: usize = 70;
/// The place of that flag in a demo. Monsters would answer a shot before it sounds.
const NO_MONSTERS: usize = 7;

/// A demo in which the player turns on the spot, and fires once the pistol is up.
fn home() -> Home {
    let home = Home::new();
    let mut demo = demo(1, 1, (0..TICS).map(|tic| [0, 0, 2, i8::from(tic == 35)]));
    demo[NO_MONSTERS] = 1;
    home.write("run.lmp", demo);
    home
}

fn export(home: &Home, flags: &str) {
    home.run(&format!("video {GAME} {flags}"));
}

fn tool(home: &Home, program: &str, arguments: &str) -> Vec<u8> {
    let mut command = Command::new(program);
    let output =
        command.args(arguments.split(' ')).current_dir(home.path("")).output().expect("ffmpeg is needed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Each stream's codec, with a picture's size and number of frames.
pub(crate) fn streams(home: &Home, file: &str) -> Vec<String> {
    let entries = "stream=codec_name,width,height,nb_read_frames";
    let rows = tool(home, "ffprobe", &format!("-count_frames -show_entries {entries} -of csv=p=0 {file}"));
    let described = |row: &str| {
        row.split(',').take(if row.matches(',').count() > 1 { 4 } else { 1 }).collect::<Vec<_>>().join(" ")
    };
    String::from_utf8(rows).unwrap().lines().map(described).collect()
}

/// The loudest sample in each tic.
fn peaks(home: &Home, file: &str) -> Vec<u16> {
    let bytes = tool(home, "ffmpeg", &format!("-i {file} -ac 1 -ar 35000 -f s16le -"));
    let peak = |tic: &[[u8; 2]]| tic.iter().map(|&sample| i16::from_le_bytes(sample).unsigned_abs()).max();
    bytes.as_chunks().0.chunks_exact(1000).filter_map(peak).collect()
}

fn work_folders(home: &Home) -> usize {
    let names = fs::read_dir(home.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().starts_with("smelt-video-")).count()
}

#[test]
fn each_format_has_its_streams_at_any_size_and_rate() {
    let home = home();
    for (flags, file, expected) in [
        ("--size 160x120", "run.mp4", &["h264 160 120 120", "aac"][..]),
        ("--size 161x91 --fps 10", "odd.MP4", &["h264 161 91 20", "aac"]),
        ("--size 96x54 --fps 24", "run.webm", &["vp9 96 54 48", "opus"]),
        ("--size 160x120", "run.gif", &["gif 160 120 50"]),
        ("--size 96x54 --fps 35 -nosound -skipsec 1 --stop-after 60", "part.mkv", &["h264 96 54 25"]),
    ] {
        export(&home, &format!("--wipe none {flags} --out {file}"));
        assert_eq!(streams(&home, file), expected);
    }
    assert_eq!(work_folders(&home), 0);
}

#[test]
fn at_35_frames_a_second_the_frames_are_the_wipes_steps_and_then_the_tics() {
    let home = home();
    export(&home, "--size 320x200 --fps 35 --out run.gif");
    home.run(&format!("frames {GAME} --tics 2,{TICS} --wipes --hud classic --out stills"));
    let steps = fs::read_dir(home.path("stills")).unwrap().count() - 2;
    let video = tool(&home, "ffmpeg", "-i run.gif -vsync 0 -pix_fmt rgba -f rawvideo -");
    let frames: Vec<_> = video.chunks(320 * 200 * 4).collect();
    assert_eq!(frames.len(), steps + TICS - 1);
    for (frame, still) in [(19, "000001-wipe-20"), (steps, "000002"), (frames.len() - 1, "000070")] {
        let still = Screenshot::open(home.path(&format!("stills/tic-{still}.png")));
        assert!(Screenshot::from_rgba(320, 200, frames[frame]) == still, "frame {frame}");
    }
}

#[test]
fn a_video_has_the_games_colours_and_says_how_to_read_them() {
    let home = home();
    for (size, file) in [("320x240", "even.mp4"), ("321x241", "odd.mp4"), ("320x240", "even.webm")] {
        let flags = format!("--size {size} --hud classic");
        export(
            &home,
            &format!("{flags} --fps 35 --wipe none --stop-after 3 --quality best -nosound --out {file}"),
        );
        home.run(&format!("frames {GAME} {flags} --tics 3 --out {file}.stills"));
        let pixels = |file: &str| tool(&home, "ffmpeg", &format!("-i {file} -pix_fmt rgb24 -f rawvideo -"));
        let (still, video) = (pixels(&format!("{file}.stills/tic-000003.png")), pixels(file));
        for channel in 0..3 {
            let mean = |pixels: &[u8]| {
                pixels[channel..].iter().step_by(3).map(|&level| f64::from(level)).sum::<f64>() * 3.0
                    / pixels.len() as f64
            };
            let (wanted, got) = (mean(&still), mean(&video[video.len() - still.len()..]));
            assert!((wanted - got).abs() < 2.0, "{file}, channel {channel}: {got} for {wanted}");
        }
        let tags = tool(
            &home,
            "ffprobe",
            &format!("-show_entries stream=color_space,color_range -of csv=p=0 {file}"),
        );
        assert_eq!(String::from_utf8(tags).unwrap().trim(), "tv,bt709", "{file}");
    }
}

#[test]
fn a_wipe_takes_as_many_frames_at_any_size() {
    let home = home();
    let [small, large] = ["320x200", "3840x2160"].map(|size| {
        export(&home, &format!("--size {size} --fps 3 --stop-after 2 -nosound --out run.mkv"));
        streams(&home, "run.mkv")[0].rsplit(' ').next().unwrap().to_owned()
    });
    assert_eq!([small, large], ["3", "3"]);
}

#[test]
fn a_shot_is_heard_at_its_tic_and_music_goes_on_through_a_wipe() {
    let home = home();
    export(&home, "--size 64x48 --fps 5 --wipe crossfade -nomusic --out effects.mkv");
    let effects = peaks(&home, "effects.mkv");
    assert_eq!(effects.len(), 32 + TICS - 1);
    // The trigger is pulled on tic 36, and the pistol takes four more to fire.
    assert_eq!(effects.iter().position(|&peak| peak > 1000), Some(32 + 38));

    export(&home, "--size 64x48 --fps 5 --wipe crossfade -nosfx --out music.mkv");
    assert!(peaks(&home, "music.mkv")[..32].iter().filter(|&&peak| peak > 100).count() > 16);
}

#[test]
fn a_name_means_nothing_to_ffmpeg_or_a_shell() {
    let home = home();
    let name = "-i pipe;$(x) %d 'é'.mp4";
    let mut command = home.command(&format!("video {GAME} --size 64x48 --fps 2"));
    assert!(command.arg(format!("--out={name}")).output().unwrap().status.success());
    assert_eq!(&home.read(name)[4..8], b"ftyp");
}

#[test]
fn what_cannot_be_made_is_refused() {
    let home = home();
    assert!(home.refusal(&format!("video {GAME} --out run.txt")).contains(".mp4, .mkv, .webm or .gif"));
    assert!(
        home.refusal(&format!("video {GAME} --out run.lmp/run.mp4"))
            .starts_with("cannot write run.lmp/run.mp4")
    );

    let output =
        home.command(&format!("video {GAME} --out run.mp4")).env("PATH", home.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("install ffmpeg"));
    assert_eq!(work_folders(&home), 0);
}

#[cfg(unix)]
#[test]
fn a_failure_of_ffmpeg_is_passed_on() {
    use std::os::unix::fs::PermissionsExt;
    let home = home();
    home.write("bin/ffmpeg", "#!/bin/sh\n[ $4 = -encoders ] && echo ' V libx264' && exit\necho 'No space left on device' >&2\nexit 1\n");
    fs::set_permissions(home.path("bin/ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
    let output =
        home.command(&format!("video {GAME} --out run.mp4")).env("PATH", home.path("bin")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let notes = String::from_utf8_lossy(&output.stderr);
    assert!(notes.ends_with("cannot write run.mp4: ffmpeg failed: No space left on device\n"), "{notes}");
    assert!(!home.path("run.mp4").exists());
}

#[cfg(unix)]
#[test]
fn an_interrupted_export_leaves_the_earlier_file() {
    let home = home();
    home.write("run.mp4", "earlier");
    let mut command = home.command("video -iwad freedoom1 -playdemo demo1 --fps 1000 --out run.mp4");
    let mut smelt = command.stderr(Stdio::null()).spawn().unwrap();
    eventually(|| (work_folders(&home) == 1).then_some(())).unwrap();
    tool(&home, "sh", &format!("-c kill\t-INT\t{}", smelt.id()));
    assert_eq!(smelt.wait().unwrap().code(), Some(1));
    assert_eq!(home.read("run.mp4"), b"earlier");
    assert_eq!(work_folders(&home), 0);
}

#[test]
fn a_better_quality_makes_a_larger_file() {
    let home = home();
    let sizes = ["low", "high", "best"].map(|quality| {
        export(&home, &format!("--out {quality}.mp4 --size 160x100 --fps 35 -nosound --quality {quality}"));
        home.read(&format!("{quality}.mp4")).len()
    });
    assert!(sizes[0] < sizes[1] && sizes[1] < sizes[2], "{sizes:?}");
}
