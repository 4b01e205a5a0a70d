//! `smelt wipe`: one wipe between two pictures, in a window that follows its file or as a video.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use smelt_app::{Painter, Shaders, WipePreview, read_png};
use smelt_game::Content;
use smelt_render::{AdapterChoice, Gpu, Image};
use smelt_settings::Preferences;
use smelt_units::Fixed;
use smelt_wipe::BuiltInWipe;

use crate::cli::{Size, WipeArgs};
use crate::disk::{Disk, Watcher};
use crate::headless::showcase;
use crate::headless::video::{Encoder, Spec};
use crate::settings::SettingsPath;
use crate::window::WindowSystem;
use crate::{interrupt, window};

const WINDOW_SIZE: Size = Size { width: 1280, height: 720 };
/// A window for a smaller picture is a multiple of it, so that the panel can be read.
const NARROWEST_WINDOW: u32 = 640;

pub(crate) fn run(args: &WipeArgs, windows: &mut WindowSystem) -> Result<()> {
    let settings = SettingsPath::new(args.config.as_ref());
    let shaders = settings.shaders();
    if args.list {
        return list(&shaders);
    }
    let read_preferences = || {
        let mut preferences = settings.read_only(&[]);
        args.shading.apply(args.wipe.as_ref(), &mut preferences, &shaders).map(|()| preferences)
    };
    let preferences = read_preferences()?;
    let [from, to] =
        [&args.from, &args.to].map(|path| path.as_ref().map(|path| read_png(&Disk, path)).transpose());
    let (from, to) = (from?, to?);
    let of_pictures =
        from.as_ref().or(to.as_ref()).map(|&Image { width, height, .. }| Size { width, height });
    let spec = args
        .out
        .as_ref()
        .map(|out| Spec::new(out, args.size.or(of_pictures), args.fps, args.quality, false))
        .transpose()?;
    let window_size = args.size.or(of_pictures.map(enlarged)).unwrap_or(WINDOW_SIZE);

    let adapter = args.shading.adapter(AdapterChoice::Fastest);
    let gpu = Gpu::headless(&adapter)?;
    let showcase = showcase::content(Vec::new())?;
    let size = spec.map_or([window_size.width, window_size.height], |spec| spec.size);
    let or_view = |picture: Option<Image>, map| picture.map_or_else(|| view(&showcase, map, &gpu, size), Ok);
    let mut preview = WipePreview::new([or_view(from, 1)?, or_view(to, 2)?], showcase.clone());
    let loaded = preview.load(&shaders, &preferences);
    if let Some((out, spec)) = args.out.as_ref().zip(spec) {
        return loaded.and_then(|()| export(preview, gpu, spec, out));
    }

    drop(gpu);
    tell(loaded, "showing");
    let files = [
        shaders.wipe_file(&preferences.wipe)?,
        shaders.filter_file(&preferences.filter)?,
        Some(settings.0.clone()),
    ];
    let mut watchers: Vec<_> = files.into_iter().flatten().map(|path| Watcher::new(vec![path])).collect();
    window::preview::run(windows, preview, window_size, adapter, |preview, elapsed| {
        if watchers.iter_mut().fold(false, |saved, watcher| watcher.poll(elapsed) | saved) {
            tell(read_preferences().and_then(|preferences| preview.load(&shaders, &preferences)), "reloaded");
        }
    })
}

fn list(shaders: &Shaders) -> Result<()> {
    for name in shaders.wipe_names() {
        let about = match shaders.wipe_file(&name)? {
            Some(path) => path.display().to_string(),
            None => name.parse::<BuiltInWipe>()?.description().to_owned(),
        };
        writeln!(io::stdout(), "{}", smelt_wad::printable(&format!("{name:<11} {about}")))?;
    }
    Ok(())
}

fn tell(loaded: Result<()>, verb: &str) {
    match loaded {
        Ok(()) => log::info!("{verb} the wipe"),
        Err(error) => log::warn!("{error:#}"),
    }
}

fn enlarged(Size { width, height }: Size) -> Size {
    let factor = NARROWEST_WINDOW.div_ceil(width.max(height));
    Size { width: width * factor, height: height * factor }
}

/// The start of one of the showcase's maps.
fn view(showcase: &Arc<Content>, map: u8, gpu: &Gpu, size: [u32; 2]) -> Result<Image> {
    let mut painter = Painter::new(gpu.clone());
    showcase::start(showcase, map, Preferences::default())?.draw(&mut painter, size, Fixed::ONE)?;
    Ok(painter.frame().read(gpu)?)
}

/// Writes one round.
fn export(mut preview: WipePreview, gpu: Gpu, spec: Spec, out: &Path) -> Result<()> {
    interrupt::catch();
    let mut encoder = Encoder::start(spec, out, &gpu)?;
    let mut painter = Painter::new(gpu);
    let frame_time = Duration::from_secs(1) / spec.fps;
    for _ in 0..preview.duration().div_duration_f64(frame_time).ceil() as u64 {
        preview.draw(&mut painter, spec.size)?;
        encoder.add_frame(&painter)?;
        preview.advance(frame_time);
    }
    encoder.finish()
}
