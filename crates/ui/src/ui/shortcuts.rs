//! Decides who gets a press, and carries out the actions that belong to the interface.

use smelt_defs::Text;
use smelt_game::Screen;
use smelt_settings::{Action, ActionGroup, HudStyle, Input, Page as Tab, Preferences};
use smelt_sim::MAX_PLAYERS;

use crate::menu::{Command, Context, PageId};
use crate::{Request, Ui};

/// The gamma key goes round these percentages. A patch may have its own words for each.
const GAMMAS: [(u32, Text); 5] = [
    (100, Text::GAMMA_0),
    (115, Text::GAMMA_1),
    (130, Text::GAMMA_2),
    (150, Text::GAMMA_3),
    (175, Text::GAMMA_4),
];

/// The setting for the layout goes no higher.
const MOST_LAYOUTS: usize = 32;

impl Ui {
    /// Returns whether the press was used up.
    pub(super) fn press(&mut self, input: Input, context: &mut Context) -> bool {
        let actions: Vec<Action> = context.settings.bindings.actions(input).collect();
        if self.menu.is_open() {
            return self.press_in_menu(input, &actions, context);
        }
        if let (Screen::Level(world), true) = (context.game.screen(), self.automap.is_open()) {
            let body = world.body(self.viewed_player(context.game));
            if self.automap.press(input, &actions, world, body, context, &mut self.messages) {
                return true;
            }
        }
        if self.seek_bar.press(input) || actions.iter().any(|&action| self.act(action, context)) {
            return true;
        }
        let means_something =
            actions.iter().any(|action| action.group() == ActionGroup::Game) || is_modifier(input);
        let opens_menu = input == Input::Escape || (context.game.is_on_title() && !means_something);
        opens_menu && self.act(Action::Menu, context)
    }

    fn press_in_menu(&mut self, input: Input, actions: &[Action], context: &mut Context) -> bool {
        let for_the_window =
            actions.contains(&Action::Screenshot) || actions.contains(&Action::ToggleFullscreen);
        if self.menu.takes_press(input) {
            self.menu.press(input, context);
        } else if actions.contains(&Action::Menu) {
            self.menu.close();
        } else if let Some(command) = actions.iter().find_map(|&action| menu_command(action)) {
            self.menu.summon(command, context);
        } else {
            return !for_the_window;
        }
        true
    }

    fn act(&mut self, action: Action, context: &mut Context) -> bool {
        if let Some(command) = menu_command(action) {
            self.automap.release_all();
            self.menu.summon(command, context);
            return true;
        }
        let (game, viewed) = (context.game, self.viewed_player(context.game));
        match (action, game.screen()) {
            (Action::Automap, Screen::Level(world)) => {
                self.automap.toggle(world.body(viewed), context.settings)
            }
            (Action::DemoNextPlayer, Screen::Level(world)) if game.demo_length().is_some() => {
                let mut onward = (1..=MAX_PLAYERS).map(|steps| viewed.after(steps));
                self.watched = onward.find(|&player| world.players[player].in_game);
            }
            _ => return self.change_setting(action, context),
        }
        true
    }

    /// Moves along the HUDs: the status bar or a mod's layouts, then the compact one, then none.
    fn step_hud(&self, settings: &mut Preferences, step: fn(u32, u32) -> u32) {
        let layouts = self.art.status_bars.as_ref().map(|bars| bars.layouts.len().min(MOST_LAYOUTS) as u32);
        let bars = layouts.unwrap_or(1);
        let place = match settings.hud {
            HudStyle::Classic => settings.hud_layout.clamp(1, bars) - 1,
            HudStyle::Compact => bars,
            HudStyle::None => bars + 1,
        };
        let place = step(place, bars + 2);
        settings.hud = match place.checked_sub(bars) {
            None => HudStyle::Classic,
            Some(0) => HudStyle::Compact,
            Some(_) => HudStyle::None,
        };
        if layouts.is_some() && place < bars {
            settings.hud_layout = place + 1;
        }
    }

    fn change_setting(&mut self, action: Action, context: &mut Context) -> bool {
        let settings = &mut *context.settings;
        match action {
            Action::CycleHud => self.step_hud(settings, |place, count| (place + 1) % count),
            Action::LargerView => self.step_hud(settings, |place, count| (place + 1).min(count - 1)),
            Action::SmallerView => self.step_hud(settings, |place, _| place.saturating_sub(1)),
            Action::ToggleMessages => {
                settings.messages = !settings.messages;
                let text = if settings.messages { Text::MESSAGES_ON } else { Text::MESSAGES_OFF };
                self.notify(&context.game.content().definitions().strings[text]);
            }
            Action::CycleGamma => {
                let (gamma, text) =
                    GAMMAS.into_iter().find(|&(gamma, _)| gamma > settings.gamma).unwrap_or(GAMMAS[0]);
                settings.gamma = gamma;
                let strings = &context.game.content().definitions().strings;
                self.notify(if strings.is_patched(text) {
                    strings[text].to_owned()
                } else {
                    format!("Gamma {gamma}%")
                });
            }
            _ => return false,
        }
        context.requests.push(Request::SettingsChanged);
        true
    }
}

fn menu_command(action: Action) -> Option<Command> {
    Some(match action {
        Action::Menu => Command::Open(PageId::Main),
        Action::Help => Command::Open(PageId::Help),
        Action::SaveMenu => Command::Open(PageId::Save),
        Action::LoadMenu => Command::Open(PageId::Load),
        Action::SoundMenu => Command::Open(PageId::Options(Tab::Sound)),
        Action::EndGame => Command::EndGame,
        Action::Quit => Command::Quit,
        _ => return None,
    })
}

/// Keys that start the desktop's shortcuts, which should leave the title loop alone.
fn is_modifier(input: Input) -> bool {
    matches!(input, Input::AltLeft | Input::AltRight | Input::SuperLeft | Input::SuperRight)
}
