//! `smelt doctor`: checks that an adapter draws every picture right, and describes the machine for a bug report.

mod machine;
mod stored;
mod subjects;

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use smelt_app::encode_png;
use smelt_render::{AdapterChoice, Gpu};

use self::subjects::Subject;
use crate::cli::DoctorArgs;
use crate::settings::SettingsPath;
use crate::{disk, report};

const CHECKED_SIZE: [u32; 2] = [320, 200];
const TIMED_SIZE: [u32; 2] = [1920, 1080];
const TIMED_FRAMES: usize = 5;

pub(crate) fn run(args: &DoctorArgs) -> Result<()> {
    let out = &mut io::stdout();
    machine::describe(out, &SettingsPath::new(args.config.as_ref()))?;

    let gpu = Gpu::headless(&args.gpu.clone().map_or(AdapterChoice::Fastest, AdapterChoice::Named));
    writeln!(out, "\nAdapters")?;
    let in_use = gpu.as_ref().map(Gpu::description).ok();
    for adapter in Gpu::adapters() {
        let mark = if Some(&adapter) == in_use.as_ref() { '*' } else { ' ' };
        writeln!(out, "{mark} {}", machine::shown(&adapter))?;
    }
    for warning in report::take_warnings() {
        writeln!(out, "  Warning: {}", machine::shown(&warning))?;
    }

    let (gpu, mut wrong) = (gpu?, Vec::new());
    writeln!(out, "\n{:<22}{:<16}At 1920x1080, on the adapter marked *", "Pictures", "Same pixels")?;
    for mut subject in subjects::all(&gpu)? {
        let examined = gpu.attempt(|| examine(&gpu, &mut subject, args.out.as_deref()));
        let (is_right, findings) =
            examined.unwrap_or_else(|cause| Ok((false, format!("not drawn: {cause}"))))?;
        writeln!(out, "  {:<20}{findings}{}", subject.name, if is_right { "" } else { "   WRONG" })?;
        wrong.extend((!is_right).then_some(subject.name));
    }
    ensure!(
        wrong.is_empty(),
        "these pictures are wrong: {}; --out FOLDER keeps them for a bug report",
        wrong.join(", ")
    );
    Ok(writeln!(out, "\nEvery picture is right.")?)
}

/// Whether the picture is right, and the columns of its line in the report.
fn examine(gpu: &Gpu, subject: &mut Subject, out: Option<&Path>) -> Result<(bool, String)> {
    let picture = (subject.draw)(CHECKED_SIZE)?.read(gpu)?;
    if let Some(folder) = out {
        disk::write(&folder.join(format!("{}.png", subject.name)), &encode_png(&picture)?)?;
    }
    let stored =
        stored::picture(&subject.name).ok_or_else(|| anyhow!("{} has no stored picture", subject.name))?;
    let likeness = stored::compare(&picture, &stored?);

    let mut times = Vec::new();
    // The first frame at a size makes its textures, and the median leaves that out.
    for _ in 0..TIMED_FRAMES {
        let start = Instant::now();
        (subject.draw)(TIMED_SIZE)?;
        gpu.wait_until_idle()?;
        times.push(start.elapsed());
    }
    times.sort();
    let milliseconds = times[TIMED_FRAMES / 2].div_duration_f64(Duration::from_millis(1));
    Ok((likeness.is_right(), format!("{:>7.2}%{milliseconds:>13.1} ms", likeness.percent_same())))
}
