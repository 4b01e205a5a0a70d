//! The intermission's figures, for one player, co-op or deathmatch, laid out as in the original.

use glam::{IVec2, ivec2};
use smelt_game::{Scoring, Tally};
use smelt_sim::PlayerId;

use crate::draw::{Art, Caption, Numerals, Pen, SCREEN, Tone};

const DIGITS: Numerals = Numerals { prefix: "WINUM", minus: "WIMINUS", zoom: 2, tone: Tone::Plain };

const TABLE_TOP: i32 = 50;
const TIMES_TOP: i32 = 168;
/// From one player's row to the next, and from the top of a row to its figures.
const ROW_HEIGHT: i32 = 33;
const FIGURE_DROP: i32 = 10;

const FACE: &str = "STFST01";
const DEAD_FACE: &str = "STFDEAD0";

pub(super) fn draw(pen: &mut Pen, tally: &Tally, with_total_time: bool) {
    match tally.scoring {
        Scoring::Single => single(pen, tally, with_total_time),
        Scoring::Cooperative { frags } => cooperative(pen, tally, frags),
        Scoring::Deathmatch => deathmatch(pen, tally),
    }
}

fn single(pen: &mut Pen, tally: &Tally, with_total_time: bool) {
    const TABLE_MARGIN: i32 = 50;
    const TIME_MARGIN: i32 = 16;
    let (art, player) = (pen.art, tally.console_player());
    let line_height = 3 * DIGITS.digit(art, 0).height() / 2;
    let rows = [
        ("WIOSTK", "Kills", tally.kills),
        ("WIOSTI", "Items", tally.items),
        ("WISCRT2", "Secrets", tally.secrets),
    ];
    for ((picture, text, figures), row) in rows.into_iter().zip(0..) {
        let y = TABLE_TOP + row * line_height;
        pen.caption(&art.heading(picture, text, Tone::Gold), ivec2(TABLE_MARGIN, y));
        percentage(pen, figures[player], ivec2(SCREEN.x - TABLE_MARGIN, y));
    }

    let mut time = |picture: &str, text: &str, seconds: i32, at: IVec2| {
        pen.caption(&art.heading(picture, text, Tone::Gold), at + ivec2(TIME_MARGIN, 0));
        duration(pen, seconds, at + ivec2(SCREEN.x / 2 - TIME_MARGIN, 0));
    };
    time("WITIME", "Time", tally.time, ivec2(0, TIMES_TOP));
    if let Some(par) = tally.par() {
        time("WIPAR", "Par", par, ivec2(SCREEN.x / 2, TIMES_TOP));
    }
    if with_total_time {
        time("WIMSTT", "Sum", tally.total_time, ivec2(0, (TIMES_TOP + SCREEN.y) / 2));
    }
}

fn cooperative(pen: &mut Pen, tally: &Tally, with_frags: bool) {
    const COLUMN_WIDTH: i32 = 64;
    let art = pen.art;
    let left = art.patch(FACE).map_or(0, |face| face.size().x / 2) + if with_frags { 32 } else { 64 };
    let right_of = |column: i32| left + (column + 1) * COLUMN_WIDTH;
    let headings = [("WIOSTK", "Kills"), ("WIOSTI", "Items"), ("WIOSTS", "Secrets"), ("WIFRGS", "Frags")];
    let headings = headings.map(|(picture, text)| art.label(picture, text, Tone::Gold));
    for (heading, column) in headings.iter().zip(0..3 + i32::from(with_frags)) {
        pen.right_caption(heading, ivec2(right_of(column), TABLE_TOP));
    }

    let sign_width = percent_sign(art).width();
    for (player, row) in players(tally).zip(0..) {
        let y = TABLE_TOP + headings[0].height() + row * ROW_HEIGHT;
        let corner = pen.right_caption(&badge(art, player), ivec2(left, y));
        if player == tally.console_player() {
            pen.picture(FACE, corner);
        }
        for (figures, column) in [tally.kills, tally.items, tally.secrets].into_iter().zip(0..) {
            percentage(pen, figures[player], ivec2(right_of(column) - sign_width, y + FIGURE_DROP));
        }
        if with_frags {
            pen.number(DIGITS, tally.frags[player], 1, ivec2(right_of(3), y + FIGURE_DROP));
        }
    }
}

fn deathmatch(pen: &mut Pen, tally: &Tally) {
    const CORNER: IVec2 = ivec2(42, 68);
    const COLUMN_WIDTH: i32 = 40;
    const TOTALS: i32 = 269;
    let art = pen.art;
    let total = art.label("WIMSTT", "Total", Tone::Gold);
    pen.caption(&total, ivec2(TOTALS - total.width() / 2, CORNER.y - ROW_HEIGHT + FIGURE_DROP));
    pen.picture("WIKILRS", ivec2(10, 100));
    pen.picture("WIVCTMS", ivec2(5, 50));

    let middle_of = |victim: PlayerId| CORNER.x + (victim as i32 + 1) * COLUMN_WIDTH;
    let digit_width = DIGITS.digit(art, 0).width();
    for player in players(tally) {
        let (badge, y) = (badge(art, player), CORNER.y + player as i32 * ROW_HEIGHT);
        for (middle, face) in
            [(ivec2(middle_of(player), CORNER.y - ROW_HEIGHT), DEAD_FACE), (CORNER.with_y(y), FACE)]
        {
            let corner = middle - ivec2(badge.width() / 2, 0);
            pen.caption(&badge, corner);
            if player == tally.console_player() {
                pen.picture(face, corner);
            }
        }
        let cells = players(tally).map(|victim| (middle_of(victim), tally.frag_table[player][victim]));
        for (x, frags) in cells.chain([(TOTALS, tally.frags[player])]) {
            pen.number(DIGITS, frags.clamp(-99, 99), 2, ivec2(x + digit_width, y + FIGURE_DROP));
        }
    }
}

fn players(tally: &Tally) -> impl Iterator<Item = PlayerId> {
    PlayerId::ALL.into_iter().filter(|&player| tally.players()[player])
}

fn badge(art: &Art, player: PlayerId) -> Caption {
    let tone = [Tone::Green, Tone::Grey, Tone::Gold, Tone::Red][player];
    let (picture, translation) = art.badge(player);
    let in_words = || art.heading(picture, &format!("P{}", player.index() + 1), tone);
    art.picture(picture, translation).map_or_else(in_words, Caption::Picture)
}

fn percent_sign(art: &Art) -> Caption {
    DIGITS.sign(art, "WIPCNT", "%")
}

/// The digits end at `at`, where the sign starts. A figure that is not counted so far is negative.
fn percentage(pen: &mut Pen, percent: i32, at: IVec2) {
    if percent >= 0 {
        pen.caption(&percent_sign(pen.art), at);
        pen.number(DIGITS, percent, 1, at);
    }
}

/// Pairs of digits that end at `at`. The original gives up at an hour; this counts on.
fn duration(pen: &mut Pen, seconds: i32, mut at: IVec2) {
    if seconds < 0 {
        return;
    }
    let colon = DIGITS.sign(pen.art, "WICOLON", ":");
    at = pen.number(DIGITS, seconds % 60, 2, at);
    at = pen.right_caption(&colon, at);
    if seconds >= 60 {
        at = pen.number(DIGITS, seconds / 60 % 60, 2, at);
    }
    if seconds >= 3600 {
        at = pen.right_caption(&colon, at);
        pen.number(DIGITS, seconds / 3600, 1, at);
    }
}
