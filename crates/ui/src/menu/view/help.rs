//! The help: the player's own keys, then the WADs' help and credit pictures.

use glam::ivec2;
use smelt_settings::{Action, Device};

use super::View;
use crate::draw::{LINE_HEIGHT, SCREEN, Tone};
use crate::menu::{Page, Row};

const TOP: i32 = 24;
const MIDDLE: i32 = 140;

const ESSENTIALS: [Action; 18] = [
    Action::Forward,
    Action::Backward,
    Action::StrafeLeft,
    Action::StrafeRight,
    Action::TurnLeft,
    Action::TurnRight,
    Action::Fire,
    Action::Use,
    Action::Run,
    Action::NextWeapon,
    Action::Automap,
    Action::Rewind,
    Action::QuickSave,
    Action::QuickLoad,
    Action::CycleHud,
    Action::Screenshot,
    Action::Pause,
    Action::Menu,
];

impl View<'_, '_> {
    pub(super) fn help(&mut self, page: &Page) {
        if let Some(&Row::Sheet(Some(picture))) = page.row() {
            self.pen.backdrop(picture);
            return;
        }
        self.sheet("", "Controls");
        for (action, place) in ESSENTIALS.into_iter().zip(0..) {
            let inputs = self
                .settings
                .bindings
                .inputs(action)
                .iter()
                .filter(|input| input.device() != Device::Gamepad);
            let names: Vec<_> = inputs.take(2).map(|input| input.label()).collect();
            let y = TOP + place * LINE_HEIGHT;
            self.pen.right_text(action.label(), ivec2(MIDDLE - 4, y), Tone::Plain);
            self.pen.text(
                &self.pen.art.elide(&names.join(", "), SCREEN.x - MIDDLE - 4),
                ivec2(MIDDLE + 4, y),
                Tone::Gold,
            );
        }
        self.hint("The rest are under Options, Keys");
    }
}
