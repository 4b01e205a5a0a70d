//! What keys and buttons mean in a menu, and their repeating while held.

use std::time::Duration;

use smelt_settings::Input;

const FIRST_REPEAT: Duration = Duration::from_millis(400);
const NEXT_REPEAT: Duration = Duration::from_millis(70);

/// A menu's keys are fixed, so that no binding can lock the player out. Directions are -1 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Vertical(i32),
    Horizontal(i32),
    Scroll(i32),
    Leap(i32),
    Extreme(i32),
    Tab(i32),
    Confirm,
    Click,
    Back,
    Backspace,
    Clear,
    Close,
}

impl Key {
    pub(super) fn of(input: Input) -> Option<Self> {
        Some(match input {
            Input::ArrowUp | Input::PadUp => Self::Vertical(-1),
            Input::ArrowDown | Input::PadDown => Self::Vertical(1),
            Input::ArrowLeft | Input::PadLeft => Self::Horizontal(-1),
            Input::ArrowRight | Input::PadRight => Self::Horizontal(1),
            Input::WheelUp => Self::Scroll(-1),
            Input::WheelDown => Self::Scroll(1),
            Input::PageUp | Input::PadLeftTrigger => Self::Leap(-1),
            Input::PageDown | Input::PadRightTrigger => Self::Leap(1),
            Input::Home => Self::Extreme(-1),
            Input::End => Self::Extreme(1),
            Input::PadLeftBumper => Self::Tab(-1),
            Input::Tab | Input::PadRightBumper => Self::Tab(1),
            Input::Enter | Input::NumpadEnter | Input::PadSouth => Self::Confirm,
            Input::MouseLeft => Self::Click,
            Input::Escape | Input::MouseRight | Input::MouseBack | Input::PadEast => Self::Back,
            Input::Backspace => Self::Backspace,
            Input::Delete | Input::MouseMiddle | Input::PadWest => Self::Clear,
            Input::PadStart => Self::Close,
            _ => return None,
        })
    }
}

/// A key that is being held.
#[derive(Clone, Copy, Debug)]
pub(super) struct Repeat {
    pub key: Key,
    due_in: Duration,
}

impl Repeat {
    pub(super) fn new(key: Key) -> Self {
        Self { key, due_in: FIRST_REPEAT }
    }

    /// Lets time pass, and says whether the key acts again. A slow frame brings one repeat, not a burst.
    pub(super) fn wait(&mut self, elapsed: Duration) -> bool {
        self.due_in = self.due_in.saturating_sub(elapsed.min(FIRST_REPEAT / 2));
        let due = self.due_in.is_zero();
        if due {
            self.due_in = NEXT_REPEAT;
        }
        due
    }
}
