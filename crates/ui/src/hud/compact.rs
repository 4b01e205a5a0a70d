//! A few figures in the lower corners of the full view.

use glam::{IVec2, Vec2, ivec2};
use smelt_defs::{Ammo, AmmoId};
use smelt_sim::Player;

use super::status_bar::{KEYS, TALL};
use super::{MARGIN, Scene, in_corner};
use crate::draw::{LINE_HEIGHT, Numerals, Pen, Tone};

const DIGITS: Numerals = Numerals { zoom: 2, ..TALL };

const FIGURE_TOP: i32 = -MARGIN - 16;
const LABEL_TOP: i32 = FIGURE_TOP - LINE_HEIGHT;
const COLUMN: i32 = 58;
const AMMO_NAMES: [&str; Ammo::COUNT] = ["Bullets", "Shells", "Cells", "Rockets"];

/// Returns the height that it takes up in the left corner.
pub(super) fn draw(pen: &mut Pen, scene: &Scene) -> i32 {
    let player = scene.player();
    let left = &mut in_corner(pen, Vec2::Y);
    gauge(left, "Health", player.health, level_tone(player.health), MARGIN);
    let armor_tone = match player.armor_class {
        _ if player.armor <= 0 => Tone::Grey,
        1 => Tone::Green,
        _ => Tone::Blue,
    };
    gauge(left, "Armor", player.armor, armor_tone, MARGIN + COLUMN);
    if let Some(frags) = scene.frags() {
        gauge(left, "Frags", frags, Tone::Gold, MARGIN + 2 * COLUMN);
    }

    let right = &mut in_corner(pen, Vec2::ONE);
    if let Some(ammo) = scene.ready_ammo() {
        right.right_text(
            AMMO_NAMES.get(ammo.index()).unwrap_or(&"Ammo"),
            ivec2(-MARGIN, LABEL_TOP),
            Tone::Grey,
        );
        right.number(
            Numerals { tone: ammo_tone(player, ammo), ..DIGITS },
            player.stock(ammo)[0],
            1,
            ivec2(-MARGIN, FIGURE_TOP),
        );
    }
    weapons(right, scene, ivec2(-MARGIN, LABEL_TOP - LINE_HEIGHT - 2));
    if scene.settings.all_ammo {
        all_ammo(right, player, ivec2(-MARGIN, LABEL_TOP - 6 * LINE_HEIGHT));
    }
    keys(right, player, ivec2(-MARGIN - COLUMN - 12, FIGURE_TOP));
    2 - LABEL_TOP
}

/// A label over a large number, both starting at `x`.
fn gauge(pen: &mut Pen, label: &str, number: i32, tone: Tone, x: i32) {
    let numerals = Numerals { tone, ..DIGITS };
    let width = number.to_string().len() as i32 * numerals.digit(pen.art, 0).width();
    pen.text(label, ivec2(x, LABEL_TOP), Tone::Grey);
    pen.number(numerals, number, 1, ivec2(x + width, FIGURE_TOP));
}

/// A line for each kind, in the status bar's order.
fn all_ammo(pen: &mut Pen, player: &Player, top_right: IVec2) {
    let figure_width = pen.art.text_width(" 000");
    for (ammo, line) in [Ammo::Bullets, Ammo::Shells, Ammo::Rockets, Ammo::Cells].into_iter().zip(0..) {
        let at = top_right + ivec2(0, line * (LINE_HEIGHT - 1));
        pen.right_text(AMMO_NAMES[ammo], at - ivec2(figure_width, 0), Tone::Grey);
        pen.right_text(&player.ammo[ammo].to_string(), at, ammo_tone(player, ammo.into()));
    }
}

/// The keys of the weapons owned, each in the colour of its ammunition.
fn weapons(pen: &mut Pen, scene: &Scene, top_right: IVec2) {
    const SPACING: i32 = 10;
    let (player, defs) = (scene.player(), scene.world.defs());
    let first_owned =
        |slot| defs.id24.weapons.entries().find(|&(id, weapon)| weapon.slot == slot && player.owns(id));
    let owned: Vec<_> = (2..=9).filter_map(|slot| Some((slot, first_owned(slot)?.0))).collect();
    // A lone digit would be a riddle.
    if owned.len() < 2 {
        return;
    }
    for (&(key, weapon), place) in owned.iter().rev().zip(0..) {
        let tone = defs.ammo_of(weapon).map_or(Tone::White, |ammo| ammo_tone(player, ammo));
        pen.right_text(&key.to_string(), top_right - ivec2(place * SPACING, 0), tone);
    }
}

/// A column for each colour, with the card above the skull.
fn keys(pen: &mut Pen, player: &Player, last_column: IVec2) {
    for ((column, pair), tone) in (-2..).zip(KEYS).zip([Tone::Blue, Tone::Gold, Tone::Red]) {
        for (row, key) in (0..).zip(pair).filter(|&(_, key)| player.keys.has(key)) {
            let caption = pen.art.label(format!("STKEYS{}", key as usize), "K", tone);
            pen.caption(&caption, last_column + ivec2(column, row) * LINE_HEIGHT);
        }
    }
}

fn ammo_tone(player: &Player, ammo: AmmoId) -> Tone {
    let [held, most] = player.stock(ammo);
    let usual_limit = most / if player.backpack { 2 } else { 1 };
    level_tone(held.saturating_mul(100) / usual_limit.max(1))
}

/// Boom's colours for how much is left.
pub(super) fn level_tone(percent: i32) -> Tone {
    match percent {
        ..25 => Tone::Red,
        25..50 => Tone::Gold,
        50..=100 => Tone::Green,
        _ => Tone::Blue,
    }
}
