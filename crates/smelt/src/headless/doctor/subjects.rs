//! What the doctor draws: scenes that need every pipeline, each built-in wipe and filter, and the way to the window.

use std::sync::Arc;

use anyhow::Result;
use smelt_app::{App, Painter, Presenter};
use smelt_game::Content;
use smelt_render::{Batch, Frame, Gpu, pixel_aspect};
use smelt_settings::{AspectRatio, Input, Preferences};
use smelt_units::Fixed;
use smelt_wipe::{BuiltInFilter, BuiltInWipe, Filter, Filterer, Pictures, Wipe, Wiper};

use super::{CHECKED_SIZE, TIMED_SIZE};
use crate::headless::showcase;

/// Both pictures show well at this point of every built-in wipe.
const WIPE_PROGRESS: f32 = 0.35;
/// Filters enlarge a small picture. At this size no pixel's centre lies on an edge, where adapters may differ.
const FILTERED_SIZE: [u32; 2] = [107, 67];

/// Each scene's name and map. The last two are in the showcase's test maps.
const SCENES: [(&str, u8); 4] = [("foundry", 1), ("automap", 1), ("blends", 4), ("crowd", 5)];

/// Draws at a size, and returns the frame.
type Draw = Box<dyn FnMut([u32; 2]) -> Result<Frame>>;

pub(super) struct Subject {
    pub(super) name: String,
    pub(super) draw: Draw,
}

pub(super) fn all(gpu: &Gpu) -> Result<Vec<Subject>> {
    let content = showcase::content(vec![smelt_showcase::test_maps()])?;
    let mut subjects = Vec::new();
    for (name, map) in SCENES {
        let (mut app, mut painter) = scene(gpu, &content, name, map)?;
        let draw = move |size| app.draw(&mut painter, size, Fixed::ONE).map(|()| painter.frame().clone());
        subjects.push(Subject { name: name.to_owned(), draw: Box::new(draw) });
    }

    let still = |map, size| {
        let (mut app, mut painter) = scene(gpu, &content, "", map)?;
        app.draw(&mut painter, size, Fixed::ONE).map(|()| painter.frame().clone())
    };
    let pairs =
        [[still(1, CHECKED_SIZE)?, still(2, CHECKED_SIZE)?], [still(1, TIMED_SIZE)?, still(2, TIMED_SIZE)?]];
    for &wipe in
        BuiltInWipe::ALL.iter().filter(|wipe| !matches!(wipe, BuiltInWipe::None | BuiltInWipe::Random))
    {
        let (mut wiper, pairs) = (Wiper::new(&gpu.device, &gpu.queue, Frame::FORMAT), pairs.clone());
        subjects.push(effect(gpu, format!("wipe-{}", wipe.name()), move |batch, target| {
            let [old, new] = pairs[usize::from(target.size() == TIMED_SIZE)].each_ref().map(Frame::view);
            let pictures =
                Pictures { old, new, target: target.view(), pixel_aspect: pixel_aspect(target.height()) };
            Ok(wiper.record(batch.encoder(), &Wipe::built_in(wipe, 1), WIPE_PROGRESS, &pictures)?)
        }));
    }

    let small = still(1, FILTERED_SIZE)?;
    for &filter in BuiltInFilter::ALL.iter().filter(|&&filter| filter != BuiltInFilter::None) {
        let (mut filterer, small) = (Filterer::new(&gpu.device, &gpu.queue, Frame::FORMAT), small.clone());
        let shader = Filter::built_in(filter);
        subjects.push(effect(gpu, format!("filter-{}", filter.name()), move |batch, target| {
            Ok(filterer.record(batch.encoder(), &shader, small.view(), target.view())?)
        }));
    }
    let mut presenter = Presenter::new(Frame::FORMAT);
    subjects.push(effect(gpu, "stretch".to_owned(), move |batch, target| {
        presenter.record(batch, &small, target.texture(), AspectRatio::Window);
        Ok(())
    }));
    Ok(subjects)
}

fn scene(gpu: &Gpu, content: &Arc<Content>, name: &str, map: u8) -> Result<(App, Painter)> {
    let mut preferences = Preferences::default();
    preferences.swirl = name == "blends";
    let mut app = showcase::start(content, map, preferences)?;
    if name == "automap" {
        app.press(Input::Tab);
        "iddtiddt".chars().for_each(|letter| app.type_char(letter));
    }
    Ok((app, Painter::new(gpu.clone())))
}

/// Something that makes one picture from others.
fn effect(
    gpu: &Gpu,
    name: String,
    mut record: impl FnMut(&mut Batch, &Frame) -> Result<()> + 'static,
) -> Subject {
    let (gpu, mut target) = (gpu.clone(), Frame::new(gpu, 1, 1));
    let draw = move |size| {
        target.fit(&gpu, size);
        record(&mut Batch::new(&gpu), &target)?;
        Ok(target.clone())
    };
    Subject { name, draw: Box::new(draw) }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use smelt_render::AdapterChoice;

    use super::*;

    #[test]
    fn the_scenes_need_every_pipeline_of_the_renderer() {
        let gpu = Gpu::headless(&AdapterChoice::Software).unwrap();
        let (content, mut used) =
            (showcase::content(vec![smelt_showcase::test_maps()]).unwrap(), BTreeSet::new());
        for (name, map) in SCENES {
            let (mut app, mut painter) = scene(&gpu, &content, name, map).unwrap();
            app.draw(&mut painter, CHECKED_SIZE, Fixed::ONE).unwrap();
            used.extend(painter.pipelines_in_use());
        }
        assert_eq!(used.len(), smelt_render::WorldRenderer::PIPELINES, "{used:?}");
    }
}
