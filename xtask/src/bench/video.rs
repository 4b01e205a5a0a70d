//! `smelt video` against dsda-doom's `-viddump`, at the same size and rate and with the same codec.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

use super::display::VirtualDisplay;
use super::engine::{Bench, Engine, Game, Renderer};
use super::table::{Better, Table};
use crate::needs;
use crate::shell::{Run, release_binary};

const SIZE: &str = "1280x720";
const TICS: u32 = 350;
/// The colours and the encoder of `smelt video` at its usual quality.
const PICTURE: &str = "-vf scale=out_color_matrix=bt709,format=yuv420p -c:v libx264 -preset veryfast -crf 17";
const SOUND: &str = "-c:a aac -b:a 192k";

/// The settings that make dsda-doom encode as Smelt does.
fn same_encoder(bench: &Bench) -> String {
    let (ffmpeg, picture, sound) = ("ffmpeg -v error -y", bench.file("picture.nut"), bench.file("sound.nut"));
    format!(
        "cap_videocommand \"{ffmpeg} -f rawvideo -pix_fmt rgb24 -r %r -s %wx%h -i - {PICTURE} {picture}\"\n\
         cap_soundcommand \"{ffmpeg} -f s16le -ar %s -ac 2 -i - {SOUND} {sound}\"\n\
         cap_muxcommand \"{ffmpeg} -i {picture} -i {sound} -c copy %f\"\n"
    )
}

pub(super) fn encoding(bench: &Bench, game: &Game, table: &mut Table) -> Result<()> {
    needs::provide(needs::TO_BENCH_VIDEO)?;
    let (short, display, video) =
        (bench.shorten(game, TICS)?, VirtualDisplay::start(SIZE)?, bench.file("video.mp4"));
    let seconds = |command: &mut Command| {
        let start = Instant::now();
        command.args(&short.files).stdout(Stdio::null()).stderr(Stdio::null()).run()?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(fs::remove_file(&video).is_ok(), "{command:?} made no video");
        Ok(seconds)
    };
    let mut smelt = bench.at_home(release_binary());
    smelt.args(["video", "--out", &video, "--size", SIZE, "--wipe", "none", "-playdemo", &short.demo]);
    let ours = seconds(&mut smelt)?;
    let renderers = [(Renderer::OpenGl, "OpenGL"), (Renderer::Software, "software")];
    for (settings, encoder) in [(String::new(), "its own encoder settings"), (same_encoder(bench), "Smelt's")]
    {
        for (renderer, name) in renderers {
            let time = |rival: &std::path::PathBuf| {
                let mut dsda = bench.play(Engine::Dsda(rival, renderer), display.view())?;
                write!(File::options().append(true).open(bench.dsda_config())?, "cap_fps 60\n{settings}")?;
                // It leaves its logs in the working folder.
                dsda.current_dir(bench.file("")).env("SDL_AUDIODRIVER", "dummy");
                seconds(dsda.args(["-timedemo", &short.demo, "-viddump", &video]))
            };
            let theirs: Vec<_> = bench.rivals.iter().map(time).collect::<Result<_>>()?;
            table.compare(
                &format!("Seconds for ten of video, against {name} with {encoder}"),
                Better::Lower,
                ours,
                theirs,
            );
        }
    }
    Ok(())
}
