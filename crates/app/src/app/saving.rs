//! When the game is saved, and what loading does.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use smelt_defs::Text;
use smelt_game::{Game, SaveNotes, Screen, Setup};
use smelt_sim::{Life, Multiplayer, TicCommand};
use smelt_ui::{Request, SaveSlot};

use super::{App, Task};
use crate::Painter;
use crate::saves::THUMBNAIL_SIZE;
use crate::seat::Seats;

pub(super) const AUTOSAVE: &str = "Autosave";

impl App {
    /// Asks for an autosave, if this game is one that a player would come back to. A new game can be started again at
    /// any time, so it is not worth the place of an earlier game's autosave.
    pub(super) fn autosave(&mut self, is_new_game: bool) {
        if self.wants_autosaves() && !(is_new_game && self.saves.path(SaveSlot::Auto).is_some()) {
            self.tasks.push(Task::Request(Request::Save { slot: SaveSlot::Auto, name: AUTOSAVE.to_owned() }));
        }
    }

    /// Makes the autosave now, if there is progress to keep, for a front end that is about to turn to other files.
    pub fn save_progress(&mut self, painter: &mut Painter) {
        if self.wants_autosaves() && !self.is_dead() {
            let outcome = self.save(SaveSlot::Auto, AUTOSAVE.to_owned(), painter);
            self.report(outcome.context("Cannot save"));
        }
    }

    pub(super) fn wants_autosaves(&self) -> bool {
        let is_trial = self.options.is_editing || self.settled_game().is_recording();
        let is_deathmatch =
            |setup: &Setup| matches!(setup.multiplayer, Multiplayer::Deathmatch | Multiplayer::AltDeathmatch);
        self.preferences.autosave
            && self.game.is_live()
            && !is_trial
            && !self.game.setup().is_some_and(is_deathmatch)
    }

    fn is_dead(&self) -> bool {
        let player = self.seats.first.player(&self.game);
        matches!(self.game.screen(), Screen::Level(world) if world.players[player].life != Life::Alive)
    }

    /// Notes that a death should lead back to this file, which holds the present moment.
    fn return_to_after_death(&mut self, path: PathBuf) {
        if let Some(map) =
            self.game.map().filter(|_| matches!(self.game.screen(), Screen::Level(_)) && !self.is_dead())
        {
            self.checkpoint = Some((map, path));
        } else {
            self.checkpoint.take_if(|(_, overwritten)| *overwritten == path);
        }
    }

    /// Loads this map's latest save in place of a dead player's command to start again. Tells whether it did.
    pub(super) fn load_after_death(&mut self, command: TicCommand) -> bool {
        let is_alone = self.game.setup().is_some_and(|setup| setup.multiplayer == Multiplayer::Off);
        let may_load = self.preferences.load_after_death && self.game.is_live() && !self.game.is_recording();
        let is_asked = self.is_dead()
            && !command.buttons.is_special()
            && command.buttons.uses()
            && !self.game.is_paused();
        if !(is_asked && is_alone && may_load) {
            return false;
        }
        let Some((_, path)) = self.checkpoint.take_if(|(map, _)| Some(*map) == self.game.map()) else {
            return false;
        };
        self.store_saves(true);
        let outcome = self.host.storage.has(&path).then(|| self.load(&path).context("Cannot load"));
        let has_loaded = matches!(outcome, Some(Ok(())));
        self.report(outcome.unwrap_or(Ok(())));
        has_loaded
    }

    /// Saves this moment. The file is written once the thumbnail has been read back, a frame or two later.
    pub(super) fn save(&mut self, slot: SaveSlot, description: String, painter: &mut Painter) -> Result<()> {
        self.save_game(None, slot, description, painter)?;
        let path = self.saves.own_path(slot);
        self.return_to_after_death(path);
        Ok(())
    }

    /// Saves an `earlier` moment of the game, or else this one, with this one's picture.
    pub(super) fn save_game(
        &mut self,
        earlier: Option<&Game>,
        slot: SaveSlot,
        description: String,
        painter: &mut Painter,
    ) -> Result<()> {
        let thumbnail = painter.capture_scene(&mut self.subjects(None), THUMBNAIL_SIZE.map(u32::from));
        let notes = SaveNotes { description, thumbnail: None, automap: self.seats.automap_notes() };
        let game = earlier.unwrap_or(self.settled_game());
        ensure!(game.setup().is_some(), "no game is being played");
        self.saves.add(slot, game.fork(), notes, thumbnail);
        Ok(())
    }

    /// Moves the saves on towards storage, and all the way if something that `cannot_wait` comes next.
    pub(super) fn store_saves(&mut self, cannot_wait: bool) {
        while let Some(outcome) = self.saves.store_next(cannot_wait) {
            match outcome.context("Cannot save") {
                Ok(SaveSlot::Auto) => {}
                Ok(_) => self.notify(self.patched_or(Text::GAME_SAVED, "Game saved")),
                Err(error) => {
                    // The slot still holds whatever it held before.
                    self.checkpoint = None;
                    self.report(Err(error));
                }
            }
        }
    }

    pub(super) fn load_slot(&mut self, slot: SaveSlot) -> Result<()> {
        let path = self.saves.path(slot).with_context(|| match slot {
            SaveSlot::Quick => self.patched_or(Text::NO_QUICKSAVE_SLOT, "There is no quicksave"),
            _ => "That save is gone".to_owned(),
        })?;
        self.load(&path).context("Cannot load")
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<()> {
        self.ensure_alone()?;
        let label = self.game.load(&self.saves.read(path)?).with_context(|| path.display().to_string())?;
        let notes = Seats::split_notes(&label.notes.automap);
        self.take_seats(notes.len().max(self.options.split));
        self.take_events();
        self.seats.iter_mut().zip(notes).for_each(|(seat, notes)| seat.ui.restore_automap(notes));
        self.return_to_after_death(path.to_owned());
        log::debug!("loaded {}", path.display());
        Ok(())
    }

    /// A patch's words for something, or else ours.
    fn patched_or(&self, text: Text, ours: &str) -> String {
        let strings = &self.game.content().definitions().strings;
        if strings.is_patched(text) { &strings[text] } else { ours }.to_owned()
    }
}
