//! What a split screen needs. Each pane has an interface of its own, and only the first one's menus are used.

use glam::{IVec2, UVec2};
use smelt_game::{Game, Screen};
use smelt_render::{Canvas, Rect};
use smelt_settings::{Action, Input, Preferences};
use smelt_sim::PlayerId;

use crate::draw::{OPAQUE, Tone};
use crate::menu::Command;
use crate::{Party, Ui};

impl Ui {
    /// Shows this player from now on, or else whoever the game or the viewer of a demo chooses.
    pub fn seat(&mut self, player: Option<PlayerId>, game: &Game) {
        let before = self.viewed_player(game);
        self.seated = player;
        if self.viewed_player(game) != before {
            self.forget_moment(game);
        }
    }

    /// Lets the player choose the party along with the skill, starting from this one.
    pub fn offer_party(&mut self, party: Party) {
        self.menu.party = Some(party);
    }

    /// Who is to play the new game that the menu asks for.
    pub fn party(&self) -> Party {
        self.menu.party.unwrap_or_default()
    }

    /// Asks whether to add a player. If so, the party grows, and the map starts again or else the menu offers one.
    pub fn ask_to_join(&mut self, game: &Game, settings: &mut Preferences) {
        let running = game.map().zip(game.setup().map(|setup| setup.skill)).filter(|_| game.is_live());
        self.with_context(game, settings, |ui, context| ui.menu.summon(Command::Join(running), context));
    }

    /// Draws a black line just above a pane and another just to its left, which at the screen's edge are out of sight.
    pub fn draw_border(&self, canvas: &mut Canvas, corner: [u32; 2], size: [u32; 2]) {
        let [corner, size] = [corner, size].map(|pair| UVec2::from(pair).as_ivec2());
        let width = (canvas.bounds().max.y / 360).max(1);
        for (start, size) in [(IVec2::Y, size.with_y(width)), (IVec2::X, size.with_x(width))] {
            canvas.fill(Rect::new(corner - start * width, size), self.art.inks.shade(Tone::White, 0), OPAQUE);
        }
    }

    /// Hands a press to the automap alone, and tells whether that has used it up.
    pub fn press_on_automap(&mut self, input: Input, game: &Game, settings: &mut Preferences) -> bool {
        let Screen::Level(world) = game.screen() else { return false };
        let actions: Vec<Action> = settings.bindings.actions(input).collect();
        let body = world.body(self.viewed_player(game));
        if actions.contains(&Action::Automap) {
            self.automap.toggle(body, settings);
            return true;
        }
        self.with_context(game, settings, |ui, context| {
            ui.automap.is_open() && ui.automap.press(input, &actions, world, body, context, &mut ui.messages)
        })
    }
}
