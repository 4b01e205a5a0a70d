//! What a speedrunner wants on the screen: the sign of a recording, exact times against the best, and readouts.

use std::collections::VecDeque;

use glam::{IVec2, Vec2, ivec2, vec2};
use smelt_game::{Split, exact_time};
use smelt_id24::status_bar::Component;
use smelt_sim::TicCommand;
use smelt_units::TICS_PER_SECOND;

use super::{MARGIN, Scene, clock_time, in_corner};
use crate::RunnerStatus;
use crate::draw::{LINE_HEIGHT, Pen, Tone, rect};

const REMEMBERED_COMMANDS: usize = 8;
/// The smallest turn that most demos hold, of which runners count 256 to the circle.
const TURN_STEP: f32 = 256.0;

/// The viewed player's last few different commands, newest first, each with the tics that it lasted.
#[derive(Default)]
pub(crate) struct CommandHistory(VecDeque<(TicCommand, u32)>);

impl CommandHistory {
    pub(crate) fn push(&mut self, command: TicCommand) {
        match self.0.front_mut() {
            Some((last, tics)) if *last == command => *tics += 1,
            _ => self.0.push_front((command, 1)),
        }
        self.0.truncate(REMEMBERED_COMMANDS);
    }

    /// Each command and its tics, in words.
    pub(super) fn spelled(&self) -> impl Iterator<Item = (String, String)> {
        self.0.iter().map(|&(command, tics)| (spelled(command), format!("x{}", tics.min(999))))
    }
}

/// Draws the sign of a recording with its top right corner `at`, and returns the height that it took.
pub(super) fn recording_sign(pen: &mut Pen, status: &RunnerStatus, at: IVec2) -> i32 {
    if !status.is_recording {
        return 0;
    }
    let attempt = status.attempt.map(|number| format!(" #{number}")).unwrap_or_default();
    let (word, tone) = if status.is_assisted { ("Assisted", Tone::Gold) } else { ("Rec", Tone::White) };
    let text = format!("{word}{attempt}");
    pen.right_text(&text, at, tone);
    pen.fill(rect(at.x - pen.art.text_width(&text) - 8, at.y + 1, 6, 5), Tone::Red, 255);
    LINE_HEIGHT
}

/// The finished map's exact time, and the total, in the intermission's free corner.
pub(crate) fn split_times(pen: &mut Pen, split: Split, best: Option<Split>) {
    let pen = &mut in_corner(pen, Vec2::ONE);
    let mut rows = vec![(exact_time(split.tics), best.map(|best| lead(split.tics, best.tics, exact_time)))];
    if split.total_tics > split.tics {
        let total = format!("Total {}", clock_time(split.total_tics));
        rows.push((total, best.map(|best| lead(split.total_tics, best.total_tics, clock_time))));
    }
    for ((time, lead), row) in rows.into_iter().rev().zip(1..) {
        let (lead, tone) = lead.unwrap_or((String::new(), Tone::White));
        let width = pen.art.text_width(&time) + pen.art.text_width(&lead);
        let at = ivec2(-MARGIN - width, -MARGIN - row * LINE_HEIGHT);
        pen.darken(rect(at.x - 2, at.y - 1, width + 4, LINE_HEIGHT), 176);
        let at = pen.text(&time, at, Tone::White);
        pen.text(&lead, at, tone);
    }
}

/// How far a time is from the best.
fn lead(tics: u32, best: u32, write: fn(u32) -> String) -> (String, Tone) {
    let gap = write(tics.abs_diff(best));
    let gap = if tics.abs_diff(best) < 60 * TICS_PER_SECOND { gap.trim_start_matches("0:") } else { &gap };
    let gap = gap.strip_prefix('0').unwrap_or(gap);
    if tics > best { (format!("  +{gap}"), Tone::Red) } else { (format!("  -{gap}"), Tone::Green) }
}

/// Whatever a runner has asked to see in a level.
pub(super) fn readouts(pen: &mut Pen, scene: &Scene, is_wanted: impl Fn(Component) -> bool) {
    if let Some((event, tics)) = scene.runner.timed_event {
        in_corner(pen, vec2(0.5, 0.2)).centered_text(
            &format!("{event} {}", exact_time(tics)),
            IVec2::ZERO,
            Tone::Gold,
        );
    }
    let wanted = [Component::Coordinates, Component::Speedometer].into_iter().filter(|&part| is_wanted(part));
    let left = &mut in_corner(pen, vec2(0.0, 0.2));
    for ((label, figure), row) in wanted.flat_map(|part| movement(scene, part)).zip(0..) {
        let at = left.text(&format!("{label} "), ivec2(MARGIN, row * LINE_HEIGHT), Tone::Red);
        left.text(&format!("{figure:.3}"), at, Tone::White);
    }
    if is_wanted(Component::CommandHistory) {
        let right = &mut in_corner(pen, vec2(1.0, 0.35));
        for ((command, tics), row) in scene.commands.spelled().zip(0..) {
            let at = ivec2(-MARGIN, row * LINE_HEIGHT);
            let tone = if row == 0 { Tone::White } else { Tone::Grey };
            right.right_text(&command, at - ivec2(right.art.text_width(" x000"), 0), tone);
            right.right_text(&tics, at, Tone::Red);
        }
    }
}

/// The labelled figures of the speedometer, or else of the coordinates.
pub(super) fn movement(scene: &Scene, part: Component) -> Vec<(&'static str, f64)> {
    let body = scene.world.body(scene.viewer);
    if part == Component::Speedometer {
        let step = body.position - body.previous_position;
        return vec![("Speed", step.x.to_f64().hypot(step.y.to_f64()))];
    }
    let place = [("X", body.position.x), ("Y", body.position.y), ("Z", body.z)];
    let angle = ("Angle", f64::from(body.angle.0 >> 16) / f64::from(TURN_STEP));
    place.map(|(label, length)| (label, length.to_f64())).into_iter().chain([angle]).collect()
}

/// A command as runners write it: `MF50 SR40 TL2 A`.
fn spelled(TicCommand { forward, side, turn, buttons }: TicCommand) -> String {
    let axes = [
        (f32::from(forward), "MF", "MB"),
        (f32::from(side), "SR", "SL"),
        (f32::from(turn) / TURN_STEP, "TL", "TR"),
    ];
    let moves = axes.into_iter().filter(|axis| axis.0 != 0.0).map(|(amount, positive, negative)| {
        format!(
            "{}{}",
            if amount > 0.0 { positive } else { negative },
            (amount.abs() * 100.0).round() / 100.0
        )
    });
    let pressed = [(buttons.attacks(), "A"), (buttons.uses(), "U"), (buttons.selects_weapon(), "C")];
    let words: Vec<_> = moves
        .chain(pressed.into_iter().filter(|button| button.0).map(|button| button.1.to_owned()))
        .collect();
    if words.is_empty() { "-".to_owned() } else { words.join(" ") }
}

#[cfg(test)]
mod tests {
    use smelt_sim::Buttons;

    use super::*;

    #[test]
    fn commands_are_spelled_as_runners_do() {
        let command = TicCommand { forward: 50, side: -40, turn: -640, buttons: Buttons::USE };
        assert_eq!([command, TicCommand::default()].map(spelled), ["MF50 SL40 TR2.5 U", "-"]);
    }

    #[test]
    fn a_lead_is_as_short_as_it_can_be() {
        let leads = [(342, 350), (350, 350), (800, 350), (2500, 350)]
            .map(|(tics, best)| lead(tics, best, exact_time).0);
        assert_eq!(leads, ["  -0.23", "  -0.00", "  +12.86", "  +1:01.43"]);
        assert_eq!(lead(420, 350, clock_time).0, "  +2");
    }
}
