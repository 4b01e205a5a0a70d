//! The options: a strip of tabs, a row for each setting or action, and the selected one's description.

use glam::{IVec2, ivec2};
use smelt_settings::{Action, Device, Page as Tab, Setting};

use super::View;
use crate::draw::{LINE_HEIGHT, SCREEN, Tone, rect};
use crate::menu::dialog::Dialog;
use crate::menu::{Page, Row, Target};

const LEFT: i32 = 12;
const WIDTH: i32 = SCREEN.x - 2 * LEFT;
const TABS_TOP: i32 = 22;
/// Where the first row would be, if the tabs did not stand apart from the rest.
const ROWS_TOP: i32 = 26;
const DESCRIPTION_TOP: i32 = 157;
/// One more would take the hint's place.
const DESCRIPTION_LINES: usize = 4;
const VALUE_LEFT: i32 = 148;
const VALUE_WIDTH: i32 = LEFT + WIDTH - VALUE_LEFT;
const SLIDER_WIDTH: i32 = 92;

impl View<'_, '_> {
    pub(super) fn options(&mut self, page: &Page, tab: Tab) {
        self.sheet("M_OPTTTL", "Options");
        self.tabs(tab, page.selected == 0);
        for (place, index, row) in page.visible().skip(1) {
            self.option_row(page, index, row, ivec2(LEFT, ROWS_TOP + place * LINE_HEIGHT));
        }
        let list_height = (page.height() as i32 - 1) * LINE_HEIGHT;
        self.scroll_bar(page, rect(SCREEN.x - 6, ROWS_TOP + LINE_HEIGHT - 1, 2, list_height));
        self.pen.fill(rect(LEFT - 3, DESCRIPTION_TOP - 4, WIDTH + 6, 1), Tone::Grey, 110);
        self.describe(page);
    }

    fn tabs(&mut self, current: Tab, selected: bool) {
        let title = |tab: Tab| if tab == Tab::Bindings { "Keys" } else { tab.title() };
        let widths = Tab::ALL.map(|tab| self.pen.art.text_width(title(tab)));
        let gap = (WIDTH + 6 - widths.iter().sum::<i32>()) / Tab::ALL.len() as i32;
        let mut x = LEFT - 3;
        self.pen.fill(rect(x, TABS_TOP + LINE_HEIGHT, WIDTH + 6, 1), Tone::Grey, 110);
        for (tab, width) in Tab::ALL.into_iter().zip(widths) {
            let area = rect(x, TABS_TOP - 2, width + gap, LINE_HEIGHT + 2);
            self.offer(area, Target::Tab(tab));
            if tab == current {
                self.pen.fill(area, if selected { Tone::Red } else { Tone::Grey }, 90);
            }
            self.pen.text(
                title(tab),
                ivec2(x + gap / 2, TABS_TOP),
                if tab == current { Tone::White } else { Tone::Grey },
            );
            x += width + gap;
        }
    }

    fn option_row(&mut self, page: &Page, index: usize, row: &Row, at: IVec2) {
        let label = match row {
            Row::Setting(setting) => setting.label,
            Row::WindowSize => "Window size",
            Row::Binding(action) => action.label(),
            Row::Button { text, .. } => text,
            Row::Heading(title) => {
                return self.pen.centered_text(title, at.with_x(SCREEN.x / 2), Tone::Green);
            }
            _ => return,
        };
        let selected = self.text_row(page, index, at, WIDTH);
        self.pen.text(label, at, if selected { Tone::White } else { Tone::Plain });
        let at = at.with_x(VALUE_LEFT);
        match *row {
            Row::Setting(setting) if !(selected && self.typed_line(at, VALUE_WIDTH)) => {
                self.value(setting, index, at)
            }
            Row::WindowSize => {
                self.pen.text(
                    &format!("{} x {}", self.settings.window_width, self.settings.window_height),
                    at,
                    Tone::Gold,
                );
            }
            Row::Binding(action) => self.binding(action, selected, at),
            _ => {}
        }
    }

    fn value(&mut self, setting: &Setting, index: usize, at: IVec2) {
        let shown = self.pen.art.elide(&self.settings.label(setting), VALUE_WIDTH);
        let tone = if shown == "off" { Tone::Grey } else { Tone::Gold };
        let Some(fraction) = self.settings.fraction(setting).filter(|_| setting.is_amount()) else {
            self.pen.text(&shown, at, tone);
            return;
        };
        let filled = (fraction * (SLIDER_WIDTH - 3) as f32).round() as i32;
        self.offer(rect(at.x, at.y - 1, SLIDER_WIDTH, LINE_HEIGHT), Target::Slider(index));
        self.pen.fill(rect(at.x, at.y + 2, SLIDER_WIDTH, 3), Tone::Grey, 100);
        self.pen.fill(rect(at.x, at.y + 2, filled, 3), Tone::Gold, 190);
        self.pen.fill(rect(at.x + filled, at.y, 3, 7), Tone::White, 240);
        self.pen.right_text(&shown, at.with_x(LEFT + WIDTH), tone);
    }

    fn binding(&mut self, action: Action, selected: bool, at: IVec2) {
        if selected && matches!(self.menu.dialog, Some(Dialog::Binding { .. })) {
            self.pen.text("Press a key..", at, if self.blink() { Tone::White } else { Tone::Gold });
            return;
        }
        let labels: Vec<_> =
            self.settings.bindings.inputs(action).iter().map(|input| input.label()).collect();
        // The description has them all.
        let listed = |count: usize| match labels.len() - count {
            0 => labels.join(", "),
            rest => format!("{} +{rest}", labels[..count].join(", ")),
        };
        match (1..=labels.len()).rev().map(listed).find(|list| self.pen.art.text_width(list) <= VALUE_WIDTH) {
            Some(list) => self.pen.text(&list, at, Tone::Gold),
            None => self.pen.text(labels.first().map_or("-", String::as_str), at, Tone::Grey),
        };
    }

    /// A line for each device that has a key or button for an action.
    fn inputs_by_device(&self, action: Action) -> String {
        let line = |(device, title)| {
            let inputs =
                self.settings.bindings.inputs(action).iter().filter(|input| input.device() == device);
            let labels: Vec<_> = inputs.map(|input| input.label()).collect();
            (!labels.is_empty()).then(|| format!("{title}: {}\n", labels.join(", ")))
        };
        [(Device::Keyboard, "Keys"), (Device::Mouse, "Mouse"), (Device::Gamepad, "Gamepad")]
            .into_iter()
            .filter_map(line)
            .collect()
    }

    fn describe(&mut self, page: &Page) {
        let (description, hint) = match (page.row(), &self.menu.dialog) {
            (_, Some(Dialog::Binding { action, .. })) => (
                format!(
                    "Press a key or button to add it to \"{}\", or to remove it if it is there.",
                    action.label()
                ),
                "Esc: cancel",
            ),
            (Some(Row::Setting(setting)), Some(Dialog::Typing(_))) => {
                (setting.description.into(), "Enter: accept   Esc: cancel")
            }
            (Some(Row::Setting(setting)), _) if self.menu.is_typed(setting) => {
                (setting.description.into(), "Enter: type a value   Del: default")
            }
            (Some(Row::Setting(setting)), _) => (setting.description.into(), "Enter: change   Del: default"),
            (Some(Row::Binding(action)), _) => match self.inputs_by_device(*action) {
                inputs if inputs.is_empty() => (String::new(), "Enter: add a key   Del: default"),
                inputs => (inputs, "Enter: add a key   Del: clear"),
            },
            (Some(Row::WindowSize), _) => (
                "The size of the window, as far as it fits on the screen.".into(),
                "Enter: change   Del: default",
            ),
            (Some(Row::Button { .. }), _) => ("Stop playing and go back to the title screen.".into(), ""),
            _ => (String::new(), "Left, right or Tab: another page"),
        };
        let lines = self.pen.art.wrap(&description, WIDTH);
        for (line, place) in lines.iter().zip(0..) {
            self.pen.text(line, ivec2(LEFT, DESCRIPTION_TOP + place * (LINE_HEIGHT - 1)), Tone::White);
        }
        if lines.len() <= DESCRIPTION_LINES {
            self.hint(hint);
        }
    }
}
