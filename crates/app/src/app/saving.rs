//! When the game is saved, and what loading does.

use std::path::Path;

use anyhow::{Context, Result};
use smelt_defs::Text;
use smelt_game::SaveNotes;
use smelt_ui::{Request, SaveSlot};

use super::{App, Task};
use crate::Painter;
use crate::painter::Viewpoint;
use crate::saves::THUMBNAIL_SIZE;

impl App {
    /// Asks for an autosave, if this game is one that a player would come back to. A new game can be started again at
    /// any time, so it is not worth the place of an earlier game's autosave.
    pub(super) fn autosave(&mut self, is_new_game: bool) {
        let is_trial = self.options.is_editing || self.game.is_recording();
        let is_wanted = self.preferences.autosave && self.game.is_live() && !is_trial;
        if is_wanted && !(is_new_game && self.saves.path(SaveSlot::Auto).is_some()) {
            self.tasks
                .push(Task::Request(Request::Save { slot: SaveSlot::Auto, name: "Autosave".to_owned() }));
        }
    }

    /// Saves this moment. The file is written when the thumbnail has been read back, which is a frame or two later.
    pub(super) fn save(&mut self, slot: SaveSlot, description: String, painter: &mut Painter) -> Result<()> {
        let thumbnail =
            painter.capture_scene(&mut self.subject(Viewpoint::default()), THUMBNAIL_SIZE.map(u32::from));
        let notes = SaveNotes { description, thumbnail: None, automap: self.seat.ui.automap_notes() };
        self.saves.add(slot, self.game.save(notes).context("no game is being played")?, thumbnail);
        Ok(())
    }

    /// Writes the saves whose thumbnails have come, or all of them if something that `cannot_wait` comes next.
    pub(super) fn store_saves(&mut self, cannot_wait: bool) {
        while let Some(outcome) = self.saves.store_next(cannot_wait) {
            match outcome.context("Cannot save") {
                Ok(SaveSlot::Auto) => {}
                Ok(_) => self.notify(self.patched_or(Text::GAME_SAVED, "Game saved")),
                Err(error) => self.report(Err(error)),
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
        let label = self.game.load(&self.saves.read(path)?).with_context(|| path.display().to_string())?;
        self.take_events();
        self.seat.ui.restore_automap(&label.notes.automap);
        log::debug!("loaded {}", path.display());
        Ok(())
    }

    /// A patch's words for something, or else ours.
    fn patched_or(&self, text: Text, ours: &str) -> String {
        let strings = &self.game.content().definitions().strings;
        if strings.is_patched(text) { &strings[text] } else { ours }.to_owned()
    }
}
