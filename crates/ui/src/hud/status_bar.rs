//! The original's status bar, to the pixel.

use glam::{IVec2, ivec2};
use smelt_defs::{Ammo, GameMode, Weapon};
use smelt_render::Rect;
use smelt_sim::{Key, Player};
use smelt_wad::LumpName;

use super::Scene;
use crate::draw::{Art, Numerals, Pen, SCREEN, Tone};

pub(super) const TOP: i32 = 168;

pub(super) const TALL: Numerals =
    Numerals { prefix: "STTNUM", minus: "STTMINUS", zoom: 1, tone: Tone::Plain };
const SHORT: Numerals = Numerals { prefix: "STYSNUM", ..TALL };

/// The top of the large figures.
const FIGURES: i32 = 171;
const FACE: IVec2 = ivec2(143, TOP);

const AMMO_ROWS: [(Ammo, i32); 4] =
    [(Ammo::Bullets, 173), (Ammo::Shells, 179), (Ammo::Rockets, 185), (Ammo::Cells, 191)];

/// Each colour's card and skull, in the order of their pictures' numbers.
pub(super) const KEYS: [[Key; 2]; 3] =
    [[Key::BlueCard, Key::BlueSkull], [Key::YellowCard, Key::YellowSkull], [Key::RedCard, Key::RedSkull]];

pub(super) fn exists(art: &Art) -> bool {
    art.patch("STBAR").is_some()
}

/// The weapons of keys 2 to 7, and whether the player owns each.
fn arms(player: &Player) -> impl Iterator<Item = (i32, Weapon, bool)> {
    (2..=7).zip(&Weapon::ALL[1..]).map(|(key, &weapon)| (key, weapon, player.weapons[weapon]))
}

#[doc(alias = "ST_Drawer")]
pub(super) fn draw(pen: &mut Pen, scene: &Scene) {
    let player = scene.player();
    background(pen, scene);
    if let Some(ammo) = scene.ready_ammo() {
        figure(pen, TALL, player.stock(ammo)[0], ivec2(44, FIGURES));
    }
    for (ammo, y) in AMMO_ROWS {
        figure(pen, SHORT, player.ammo[ammo], ivec2(288, y));
        figure(pen, SHORT, player.max_ammo[ammo], ivec2(314, y));
    }
    for (percent, x) in [(player.health, 90), (player.armor, 221)] {
        pen.caption(&TALL.sign(pen.art, "STTPRCNT", "%"), ivec2(x, FIGURES));
        figure(pen, TALL, percent, ivec2(x, FIGURES));
    }
    match scene.frags() {
        Some(frags) => figure(pen, TALL, frags.clamp(-9, 99), ivec2(138, FIGURES)),
        None => weapon_table(pen, player, scene.first_weapons),
    }
    pen.picture(scene.face.picture(), FACE);
    for (row, [card, skull]) in (0..).zip(KEYS) {
        keys(pen, player, card, skull, ivec2(239, FIGURES + 10 * row));
    }
}

fn background(pen: &mut Pen, scene: &Scene) {
    let Some(bar) = pen.art.patch("STBAR") else { return };
    fill_sides(pen, scene, TOP, None);
    if bar.size().x > SCREEN.x {
        pen.bitmap(&bar.bitmap, Rect::new(ivec2((SCREEN.x - bar.size().x) / 2, TOP), bar.size()));
    } else {
        pen.patch(&bar, ivec2(0, TOP));
    }
    let (picture, translation) = pen.art.face_background(scene.viewer);
    if let Some(patch) =
        pen.art.picture(picture, translation).filter(|_| scene.world.level.rules.multiplayer.is_on())
    {
        pen.patch(&patch, FACE);
    }
}

/// In a wide frame, lays a flat behind a bar that starts at `top`. Without one, it is the game's border.
pub(super) fn fill_sides(pen: &mut Pen, scene: &Scene, top: i32, flat: Option<LumpName>) {
    let visible = pen.grid.visible();
    if visible.size().x > SCREEN.x {
        let commercial = scene.world.level.rules.game_mode == GameMode::Commercial;
        let mut sides = pen.zoomed(ivec2(0, top), 1.0);
        let strip = Rect { min: visible.min.with_y(0), max: visible.max.with_y(SCREEN.y - top) };
        sides.tile(flat.unwrap_or(if commercial { "GRNROCK" } else { "FLOOR7_2" }.into()), strip);
        for x in (strip.min.x..strip.max.x).step_by(8).filter(|_| flat.is_none()) {
            sides.picture("BRDR_B", ivec2(x, 0));
        }
    }
}

/// There is room for three digits.
fn figure(pen: &mut Pen, numerals: Numerals, number: i32, at: IVec2) {
    pen.number(numerals, number.clamp(-99, 999), 1, at);
}

fn weapon_table(pen: &mut Pen, player: &Player, first_weapons: [bool; Weapon::COUNT]) {
    pen.picture("STARMS", ivec2(104, TOP));
    for (key, weapon, owned) in arms(player) {
        let at = ivec2(111, 172) + ivec2((key - 2) % 3, (key - 2) / 3) * ivec2(12, 10);
        let [unlit, lit] = ["STGNUM", "STYSNUM"].map(|prefix| LumpName::from(format_args!("{prefix}{key}")));
        if owned && !first_weapons[weapon] {
            erase(pen, unlit, at);
        }
        pen.picture(if owned { lit } else { unlit }, at);
    }
}

/// The original erases a digit with the bar's own pixels, although the table lies between them.
fn erase(pen: &mut Pen, digit: LumpName, at: IVec2) {
    let bar = ivec2(0, TOP);
    let is_usual = pen.art.patch("STBAR").is_some_and(|bar| bar.size().x == SCREEN.x);
    let area = pen.art.patch(digit).filter(|_| is_usual).map(|digit| digit.rect_at(at - bar));
    if let Some(behind) = area.and_then(|area| pen.art.cutout("STBAR", area)) {
        pen.patch(&behind, bar);
    }
}

/// The skull hides the card, unless the WADs have Boom's picture of both.
fn keys(pen: &mut Pen, player: &Player, card: Key, skull: Key, at: IVec2) {
    const BOTH: usize = 6;
    let art = pen.art;
    let picture = |number: usize| art.patch(format_args!("STKEYS{number}"));
    let both =
        (player.keys.has(card) && player.keys.has(skull)).then(|| picture(BOTH + card as usize)).flatten();
    let one = || picture([skull, card].into_iter().find(|&key| player.keys.has(key))? as usize);
    if let Some(patch) = both.or_else(one) {
        pen.patch(&patch, at);
    }
}
