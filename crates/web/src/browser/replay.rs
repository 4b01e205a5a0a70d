//! A demo that is run as fast as it can be, to compare the page with the desktop.

use std::fmt::Write;

use anyhow::Result;
use smelt_app::App;
use smelt_game::Game;
use smelt_render::Batch;
use smelt_settings::AspectRatio;
use smelt_sim::TicCommand;
use smelt_units::Fixed;
use wasm_bindgen::prelude::*;

use super::report::thrown;
use super::screen::Screen;

/// What `smelt trace`, `smelt frames` and `-nodraw` do.
#[wasm_bindgen]
pub struct Replay(pub(super) App);

#[wasm_bindgen]
impl Replay {
    /// A line of hashes for each tic.
    pub fn trace(&self) -> Result<String, JsError> {
        let mut lines = String::new();
        self.run(|game| Ok(writeln!(lines, "{}", game.trace_line())?)).map_err(thrown)?;
        Ok(lines)
    }

    /// Runs the whole demo, and returns its length in tics.
    pub fn simulate(&self) -> Result<u32, JsError> {
        self.run(|_| Ok(())).map_err(thrown)
    }

    /// Lets a 35th of a second go by: a tic, or a step of a wipe.
    pub fn step(&mut self) -> Result<(), JsError> {
        self.0.step().map_err(thrown)
    }

    /// The tic that the steps have reached.
    #[wasm_bindgen(getter)]
    pub fn tic(&self) -> u32 {
        self.0.game().tic()
    }

    /// Draws the game as the steps have left it.
    pub fn draw(&mut self, screen: &mut Screen) -> Result<(), JsError> {
        let size = screen.canvas.picture(AspectRatio::Window).size;
        self.0.draw(&mut screen.painter, size, Fixed::ONE).map_err(thrown)?;
        screen.canvas.show(Batch::new(screen.painter.gpu()), screen.painter.frame(), AspectRatio::Window);
        Ok(())
    }
}

impl Replay {
    fn run(&self, mut after_tic: impl FnMut(&Game) -> Result<()>) -> Result<u32> {
        let mut game = self.0.game().clone();
        while !game.is_demo_over() {
            game.tick(TicCommand::default())?;
            game.take_events().for_each(drop);
            after_tic(&game)?;
        }
        Ok(game.tic())
    }
}
