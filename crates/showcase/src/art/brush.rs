//! The words that colour and light what is selected.

use glam::{Vec2, Vec3};

use super::Studio;
use super::canvas::Canvas;
use super::select::{Sample, Selection, pair, share_along};
use crate::palette::along;
use crate::script::Script;

/// Relief is lit from above and a little from the left. This points away from the lamp.
const LIGHT: Vec2 = Vec2::new(0.45, 0.9);
/// How much of a glow hangs in the air, where the rest lights up the surface in proportion to its colour.
const GLOW_IN_AIR: f32 = 0.3;

pub(super) fn obey(
    command: &str,
    script: &mut Script,
    studio: &Studio,
    selection: &mut Selection,
    canvas: &mut Canvas,
) {
    let colors = |script: &mut Script| {
        Some(script.list(|word| studio.ramps.color(word)))
            .filter(|colors| !colors.is_empty())
            .unwrap_or_else(|| script.fail("a colour"))
    };
    match command {
        "fill" => {
            let color = colors(script)[0];
            paint(canvas, selection, |_| color);
        }
        "gradient" => {
            let (line, stops) = ([pair(script), pair(script)], colors(script));
            paint(canvas, selection, |sample| along(&stops, share_along(line, sample.point)));
        }
        "contour" => {
            let (depth, stops): (f32, _) = (script.number(), colors(script));
            paint(canvas, selection, |sample| along(&stops, sample.depth / depth));
        }
        "marble" => {
            let (noise, stops) = (selection.lattice(script), colors(script));
            paint(canvas, selection, |sample| along(&stops, 1.5 * noise.clouds(sample.point) - 0.25));
        }
        "assort" => {
            let stops = colors(script);
            paint(canvas, selection, |sample| along(&stops, sample.piece));
        }
        "paste" => {
            let source =
                studio.finished.get(script.word()).unwrap_or_else(|| script.fail("an earlier picture"));
            for (index, sample) in
                selection.samples.iter().enumerate().filter(|(_, sample)| sample.cover > 0.0)
            {
                let from = source.index_at(sample.point);
                canvas.blend(index, source.colors[from], sample.cover * source.opacity[from]);
            }
        }
        "lighten" => {
            let amount = script.number();
            light(canvas, selection, |_, _| amount);
        }
        "grain" => {
            let (noise, amount): (_, f32) = (selection.lattice(script), script.number());
            light(canvas, selection, |_, sample| amount * (2.0 * noise.clouds(sample.point) - 1.0));
        }
        "raise" => {
            let [amount, bevel] = pair(script).to_array();
            let heights: Vec<_> = selection.samples.iter().map(|sample| sample.depth.min(bevel)).collect();
            emboss(canvas, selection, &heights, amount);
        }
        "rough" => {
            let (noise, amount) = (selection.lattice(script), script.number());
            let heights: Vec<_> = selection.samples.iter().map(|sample| noise.clouds(sample.point)).collect();
            emboss(canvas, selection, &heights, amount);
        }
        "glow" => {
            let (radius, strength, color): (_, f32, _) =
                (script.number(), script.number(), colors(script)[0]);
            spread(canvas, selection, radius, |surface, share| {
                surface + color * (GLOW_IN_AIR + surface / 255.0) * share * strength
            });
        }
        "shadow" => {
            let (radius, strength): (_, f32) = (script.number(), script.number());
            spread(canvas, selection, radius, |surface, share| surface * (1.0 - share * strength).max(0.0));
        }
        _ => script.fail("a shape or a brush"),
    }
}

fn paint(canvas: &mut Canvas, selection: &Selection, color: impl Fn(&Sample) -> Vec3) {
    for (index, sample) in selection.samples.iter().enumerate().filter(|(_, sample)| sample.cover > 0.0) {
        canvas.blend(index, color(sample), sample.cover);
    }
}

/// Brightens each selected pixel by a share of itself, or darkens it.
fn light(canvas: &mut Canvas, selection: &Selection, change: impl Fn(usize, &Sample) -> f32) {
    for (index, sample) in selection.samples.iter().enumerate().filter(|(_, sample)| sample.cover > 0.0) {
        canvas.colors[index] *= (1.0 + change(index, sample) * sample.cover).max(0.0);
    }
}

fn emboss(canvas: &mut Canvas, selection: &Selection, heights: &[f32], amount: f32) {
    let (width, count) = (canvas.width, heights.len());
    light(canvas, selection, |index, _| {
        let rise = |step: usize| heights[(index + step) % count] - heights[(index + count - step) % count];
        amount * LIGHT.dot(Vec2::new(rise(1), rise(width)).clamp_length_max(2.0) / 2.0)
    });
}

/// Changes the pixels in and around the selection, by how much of their neighbourhood it covers.
fn spread(canvas: &mut Canvas, selection: &Selection, radius: usize, change: impl Fn(Vec3, f32) -> Vec3) {
    let mut shares: Vec<_> = selection.samples.iter().map(|sample| sample.cover).collect();
    // Two blurs each way round off the corners that one would leave.
    for row_len in [canvas.width, canvas.height].repeat(2) {
        shares = blurred_and_transposed(&shares, row_len, radius);
    }
    for (color, share) in canvas.colors.iter_mut().zip(shares) {
        *color = change(*color, share);
    }
}

/// Averages each value with `radius` others on each side in its row. The ends of a row go on for ever.
fn blurred_and_transposed(values: &[f32], row_len: usize, radius: usize) -> Vec<f32> {
    let mut blurred = vec![0.0; values.len()];
    let (rows, last) = (values.len() / row_len, row_len - 1);
    for (y, row) in values.chunks(row_len).enumerate() {
        let mut sum: f32 = (0..=2 * radius).map(|x| row[x.saturating_sub(radius).min(last)]).sum();
        for x in 0..row_len {
            blurred[x * rows + y] = sum / (2 * radius + 1) as f32;
            sum += row[(x + radius + 1).min(last)] - row[x.saturating_sub(radius)];
        }
    }
    blurred
}
