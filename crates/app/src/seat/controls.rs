//! Gathers what the player does between tics, and makes each tic's command of it.

use std::time::Duration;

use smelt_game::Turning;
use smelt_render::View;
use smelt_settings::{Action, Input, Settings};
use smelt_sim::{Buttons, TicCommand};
use smelt_units::Angle;

use super::{Arsenal, Sticks};
use crate::Rules;
use crate::clock::TIC_RATE;

// Doom's speeds, walking and running. Turns are in 65,536ths of a circle.
const FORWARD_SPEEDS: [f64; 2] = [25.0, 50.0];
const SIDE_SPEEDS: [f64; 2] = [24.0, 40.0];
const TURN_SPEEDS: [i32; 2] = [640, 1280];
/// A turn key starts slowly, for fine aim.
const SLOW_TURN_SPEED: i32 = 320;
const SLOW_TURN_TICS: u32 = 5;
const HALF_TURN: i32 = 0x8000;
/// The smallest turn that most demo formats hold.
const COARSE_TURN: f64 = 256.0;

const TURN_PER_COUNT: f64 = 8.0;
const STRAFE_PER_COUNT: f64 = 2.0;
const STICK_TURN_SPEED: f64 = 1536.0;
const RADIANS_PER_TURN_UNIT: f64 = std::f64::consts::TAU / 65_536.0;

/// How the flags have a player move.
#[derive(Clone, Copy)]
pub(crate) struct Gait {
    /// `-turbo`'s.
    pub(crate) speed_percent: u8,
    pub(crate) may_strafe: bool,
}

impl Gait {
    pub(crate) fn of(rules: &Rules) -> Self {
        let speed_percent = if rules.stroller { 50 } else { rules.turbo.unwrap_or(100) };
        Self { speed_percent, may_strafe: !rules.stroller }
    }
}

/// The state of the player's hands.
pub(crate) struct Controls {
    held: Vec<(Input, Action)>,
    /// What has been pressed since the last tic, which counts even if it has been released.
    tapped: Vec<Action>,
    turn_key_tics: u32,
    /// The mouse's and the stick's turning since the last tic.
    turn: f64,
    /// Their share of the last tic's turn.
    last_turn: f64,
    /// The mouse's push to the right and forward since the last tic.
    push: [f64; 2],
    sticks: Sticks,
    pitch: f32,
    /// Whether this seat has turned Always run the other way from the setting.
    pub(crate) reverses_always_run: bool,
    /// `-turbo`'s factor.
    speed: f64,
    may_strafe: bool,
}

impl Controls {
    pub(crate) fn new(Gait { speed_percent, may_strafe }: Gait) -> Self {
        Self {
            held: Vec::new(),
            tapped: Vec::new(),
            turn_key_tics: 0,
            turn: 0.0,
            last_turn: 0.0,
            push: [0.0; 2],
            sticks: Sticks::default(),
            pitch: 0.0,
            reverses_always_run: false,
            speed: f64::from(speed_percent) / 100.0,
            may_strafe,
        }
    }

    pub(crate) fn press(&mut self, input: Input, action: Action) {
        self.held.push((input, action));
        self.tapped.push(action);
    }

    pub(crate) fn release(&mut self, input: Input) {
        self.held.retain(|&(held, _)| held != input);
    }

    pub(crate) fn release_action(&mut self, action: Action) {
        self.held.retain(|&(_, held)| held != action);
    }

    pub(crate) fn release_all(&mut self) {
        self.held.clear();
        self.sticks = Sticks::default();
        self.forget_motion();
    }

    /// Drops what was done while the game stood still. Keys that are still down stay so.
    pub(crate) fn forget_motion(&mut self) {
        self.tapped.clear();
        (self.turn, self.last_turn, self.push) = (0.0, 0.0, [0.0; 2]);
    }

    pub(crate) fn is_held(&self, action: Action) -> bool {
        self.held.iter().any(|&(_, held)| held == action)
    }

    /// Whether it has been pressed since the last tic.
    pub(crate) fn is_tapped(&self, action: Action) -> bool {
        self.tapped.contains(&action)
    }

    pub(crate) fn forget_tap(&mut self, action: Action) {
        self.tapped.retain(|&tapped| tapped != action);
    }

    /// Takes a movement of the mouse, in counts to the right and toward the player.
    pub(crate) fn move_mouse(&mut self, (right, back): (f64, f64), settings: &Settings) {
        let sensitivity = f64::from(settings.mouse_sensitivity) / 100.0;
        let (right, forward) = (right * sensitivity, -back * sensitivity);
        if self.is_held(Action::Strafe) {
            self.push[0] += right * STRAFE_PER_COUNT;
        } else {
            self.turn -= right * TURN_PER_COUNT;
        }
        if settings.free_look {
            self.look_up(forward * TURN_PER_COUNT, settings.invert_mouse);
        } else if settings.mouse_walks {
            self.push[1] += forward;
        }
    }

    pub(crate) fn hold_sticks(&mut self, sticks: Sticks) {
        self.sticks = sticks;
    }

    /// Turns the view as far as the right stick does in a frame's time.
    pub(crate) fn turn_by_stick(&mut self, elapsed: Duration, settings: &Settings) {
        let full = STICK_TURN_SPEED * f64::from(settings.gamepad_sensitivity) / 100.0
            * elapsed.as_secs_f64()
            * TIC_RATE;
        // Squaring gives the middle of the stick's travel to fine aim.
        let [right, up] = self.sticks.right.map(|tilt| f64::from(tilt * tilt.abs()) * full);
        self.turn -= right;
        self.look_up(up / 2.0, settings.invert_gamepad);
    }

    fn look_up(&mut self, turn: f64, inverted: bool) {
        let radians = (turn * RADIANS_PER_TURN_UNIT) as f32 * if inverted { -1.0 } else { 1.0 };
        self.pitch = (self.pitch + radians).clamp(-View::MAX_PITCH, View::MAX_PITCH);
    }

    pub(crate) fn center_view(&mut self) {
        self.pitch = 0.0;
    }

    /// Radians above the horizon.
    pub(crate) fn pitch(&self, settings: &Settings) -> f32 {
        if settings.free_look { self.pitch } else { 0.0 }
    }

    /// What to add to a view that is `fraction` of the way through the last tic, so that it follows the mouse at
    /// once: the rest of that tic's turn, and the turning since.
    pub(crate) fn extra_yaw(&self, fraction: f64, turning: Turning) -> Angle {
        let turn = self.last_turn * (1.0 - fraction) + self.whole_turn(turning);
        Angle(((turn * 65_536.0) as i64) as u32)
    }

    /// As much of the turning since the last tic as a command can hold.
    fn whole_turn(&self, turning: Turning) -> f64 {
        let step = if turning == Turning::Coarse { COARSE_TURN } else { 1.0 };
        // A half must not round away from zero, or its remainder would be rounded back in the next tic, for ever.
        (self.turn / step).round_ties_even() * step
    }

    /// The next tic's command.
    #[doc(alias = "G_BuildTiccmd")]
    pub(crate) fn command(
        &mut self,
        settings: &Settings,
        turning: Turning,
        arsenal: Option<Arsenal>,
    ) -> TicCommand {
        let gait = usize::from(self.is_held(Action::Run) ^ settings.always_run ^ self.reverses_always_run);
        let turn_keys = self.axis(Action::TurnLeft, Action::TurnRight);
        let (turn_keys, strafe_keys) =
            if self.is_held(Action::Strafe) { (0, -turn_keys) } else { (turn_keys, 0) };

        let forward = self.axis(Action::Forward, Action::Backward);
        let side = self.axis(Action::StrafeRight, Action::StrafeLeft) + strafe_keys;
        let effort = |keys: i32, axis: usize, speeds: [f64; 2]| {
            let limit = (FORWARD_SPEEDS[1] * self.speed).floor();
            let speed = (speeds[gait] * self.speed).floor();
            ((f64::from(keys) + f64::from(self.sticks.left[axis])) * speed + self.push[axis])
                .clamp(-limit, limit)
                .round() as i8
        };
        let (forward, side) = (effort(forward, 1, FORWARD_SPEEDS), effort(side, 0, SIDE_SPEEDS));
        let command = TicCommand {
            forward,
            side: if self.may_strafe { side } else { 0 },
            turn: self.take_turn(turn_keys, gait, turning),
            buttons: self.buttons(arsenal),
        };
        self.tapped.clear();
        self.push = [0.0; 2];
        command
    }

    fn take_turn(&mut self, keys: i32, gait: usize, turning: Turning) -> i16 {
        self.turn_key_tics = if keys == 0 { 0 } else { self.turn_key_tics + 1 };
        let speed = if self.turn_key_tics <= SLOW_TURN_TICS { SLOW_TURN_SPEED } else { TURN_SPEEDS[gait] };
        let by_keys = keys * speed + if self.tapped.contains(&Action::TurnAround) { HALF_TURN } else { 0 };
        let by_keys = if turning == Turning::Coarse { (by_keys + 128) & !0xff } else { by_keys };
        let by_hand = self.whole_turn(turning);
        self.turn -= by_hand;
        // Whole circles drop out, as they do from the player's angle.
        let by_hand = by_hand as i64 as i16;
        self.last_turn = by_hand.into();
        by_hand.wrapping_add(by_keys as i16)
    }

    fn buttons(&self, arsenal: Option<Arsenal>) -> Buttons {
        if self.tapped.contains(&Action::Pause) {
            return Buttons::PAUSE;
        }
        let weapon =
            arsenal.and_then(|arsenal| self.tapped.iter().rev().find_map(|&action| arsenal.choose(action)));
        let button = |action, button| if self.is_active(action) { button } else { Buttons::NONE };
        button(Action::Fire, Buttons::ATTACK)
            | button(Action::Use, Buttons::USE)
            | weapon.map_or(Buttons::NONE, Buttons::ask_for)
    }

    fn is_active(&self, action: Action) -> bool {
        self.is_held(action) || self.tapped.contains(&action)
    }

    fn axis(&self, positive: Action, negative: Action) -> i32 {
        i32::from(self.is_active(positive)) - i32::from(self.is_active(negative))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holding(actions: &[Action]) -> Controls {
        let mut controls = Controls::new(Gait::of(&Rules::default()));
        actions.iter().for_each(|&action| controls.press(Input::KeyA, action));
        controls
    }

    fn next(controls: &mut Controls, turning: Turning) -> TicCommand {
        controls.command(&Settings::default(), turning, None)
    }

    #[test]
    fn speeds_are_dooms() {
        use Action::{Forward, Run, Strafe, StrafeRight, TurnRight};
        let effort = |actions: &[Action]| {
            let command = next(&mut holding(actions), Turning::Fine);
            (command.forward, command.side, command.turn)
        };
        assert_eq!(effort(&[Forward, StrafeRight]), (50, 40, 0));
        assert_eq!(effort(&[Forward, StrafeRight, Run]), (25, 24, 0));
        assert_eq!(effort(&[Forward, StrafeRight, Strafe, TurnRight]), (50, 50, 0));
        let mut turbo = Controls::new(Gait { speed_percent: 255, may_strafe: true });
        turbo.press(Input::KeyW, Forward);
        assert_eq!(next(&mut turbo, Turning::Fine).forward, 127);
        let mut stroller = Controls::new(Gait::of(&Rules { stroller: true, ..Rules::default() }));
        [Forward, StrafeRight].into_iter().for_each(|action| stroller.press(Input::KeyW, action));
        assert_eq!(next(&mut stroller, Turning::Fine), TicCommand { forward: 25, ..TicCommand::default() });
    }

    #[test]
    fn a_turn_key_starts_slowly() {
        let mut controls = holding(&[Action::TurnLeft]);
        assert_eq!(
            [(); 7].map(|()| next(&mut controls, Turning::Fine).turn),
            [320, 320, 320, 320, 320, 1280, 1280]
        );
    }

    #[test]
    fn a_tap_between_two_tics_counts_once() {
        let mut controls = holding(&[Action::Fire]);
        controls.release(Input::KeyA);
        assert_eq!([(); 2].map(|()| next(&mut controls, Turning::Fine).buttons.attacks()), [true, false]);
    }

    #[test]
    fn slow_movement_turns_even_in_coarse_steps() {
        let mut controls = holding(&[]);
        let turns = [(); 64].map(|()| {
            controls.move_mouse((-1.0, 0.0), &Settings::default());
            next(&mut controls, Turning::Coarse).turn
        });
        assert!(turns.iter().all(|turn| turn % 256 == 0));
        assert_eq!(turns.iter().sum::<i16>(), 512);
    }

    #[test]
    fn half_a_step_of_turning_comes_to_rest() {
        for (counts, turning) in
            [(16.0, Turning::Coarse), (-48.0, Turning::Coarse), (1.0 / 16.0, Turning::Fine)]
        {
            let mut controls = holding(&[]);
            controls.move_mouse((counts, 0.0), &Settings::default());
            next(&mut controls, turning);
            assert_eq!([(); 4].map(|()| next(&mut controls, turning).turn), [0; 4], "{counts}");
        }
    }

    #[test]
    fn the_view_follows_the_mouse_at_once_and_does_not_jump_at_the_tic() {
        let mut controls = holding(&[]);
        controls.move_mouse((-1024.0, 0.0), &Settings::default());
        assert_eq!(controls.extra_yaw(0.9, Turning::Fine), Angle::DEG_45);
        assert_eq!(next(&mut controls, Turning::Fine).turn, 0x2000);
        assert_eq!(controls.extra_yaw(0.0, Turning::Fine), Angle::DEG_45);
        assert_eq!(controls.extra_yaw(1.0, Turning::Fine), Angle::ZERO);
    }
}
