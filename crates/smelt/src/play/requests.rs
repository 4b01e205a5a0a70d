//! Carries out what the menus and keys ask for, and reloads watched files. A failure leaves the game running.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use smelt_defs::MapId;
use smelt_game::{Content, SaveNotes, Thumbnail};
use smelt_ui::{Request, SaveSlot, Ui};
use smelt_wipe::{Style, Wipe};

use super::{Chore, Play};
use crate::disk::{self, SaveFolder};
use crate::painter::{Painter, Viewpoint};

const THUMBNAIL_SIZE: [u16; 2] = [256, 160];

impl Play {
    /// Does everything that has been asked for since the last frame.
    pub(super) fn do_chores(&mut self, painter: &mut Painter) {
        let mut chores = std::mem::take(&mut self.chores);
        chores.extend(self.stage.ui.take_requests().into_iter().map(Chore::Menu));
        for chore in chores {
            let outcome = match chore {
                Chore::Menu(request) => self.serve(request, painter),
                Chore::Screenshot => self.screenshot(painter),
            };
            self.tell_failure(outcome);
            self.take_events();
        }
    }

    fn serve(&mut self, request: Request, painter: &mut Painter) -> Result<()> {
        match request {
            Request::NewGame { map, skill } => self.new_game(self.first_added_for(map), skill)?,
            Request::ListSaves => self.stage.ui.set_saves(self.saves.entries()),
            Request::Load(slot) => {
                let path = self.saves.path(slot);
                ensure!(slot != SaveSlot::Quick || path.exists(), "There is no quicksave");
                self.load(&path).context("Cannot load")?;
            }
            Request::Save { slot, name } => self.save(slot, name, painter).context("Cannot save")?,
            Request::Delete(slot) => std::fs::remove_file(self.saves.path(slot)).context("Cannot delete")?,
            Request::EndGame => self.stage.game.start_title(),
            Request::Quit => self.finished = true,
            Request::PreviewWipe => self.start_transition(self.stage.wipe(), true),
            Request::SettingsChanged => {
                self.apply_settings();
                self.save_settings();
            }
            Request::Seek(tic) => self.seek(tic)?,
            Request::Sound(sound) => self.sound.play(sound),
        }
        Ok(())
    }

    /// Whoever hands smelt a mod whose maps start at MAP07 means that map by the game's first.
    fn first_added_for(&self, map: MapId) -> MapId {
        let stands_for =
            |first: &MapId| !self.args.game.bare.is_empty() && map == MapId::new(first.episode, 1);
        self.files.first_map.filter(stands_for).unwrap_or(map)
    }

    fn save(&mut self, slot: SaveSlot, description: String, painter: &mut Painter) -> Result<()> {
        let [width, height] = THUMBNAIL_SIZE;
        let picture =
            painter.thumbnail(&mut self.stage, THUMBNAIL_SIZE.map(u32::from), &Viewpoint::default());
        let thumbnail = picture.ok().map(|picture| Thumbnail { width, height, rgba: picture.rgba });
        let notes = SaveNotes { description, thumbnail, automap: self.stage.ui.automap_notes() };
        let path = self.saves.path(slot);
        disk::write(&path, &self.stage.game.save(notes).context("no game is being played")?)?;
        log::debug!("saved tic {} in {}", self.stage.game.tic(), path.display());
        if slot != SaveSlot::Auto {
            self.stage.ui.notify("Game saved");
        }
        Ok(())
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<()> {
        let label =
            self.stage.game.load(&SaveFolder::read(path)?).with_context(|| path.display().to_string())?;
        self.autosaved = self.stage.game.map();
        self.controls.center_view();
        self.take_events();
        self.stage.ui.restore_automap(&label.notes.automap);
        log::debug!("loaded {}", path.display());
        Ok(())
    }

    fn screenshot(&mut self, painter: &Painter) -> Result<()> {
        let folder =
            self.args.places.shotdir.clone().unwrap_or_else(|| self.files.places.data.join("screenshots"));
        let path = disk::first_free(|number| folder.join(format!("smelt-{number:04}.png")));
        disk::write_png(&path, &painter.read()?).context("Cannot save the screenshot")?;
        log::info!("screenshot {}", path.display());
        self.stage.ui.notify(format!("Saved {}", path.file_name().unwrap_or_default().display()));
        Ok(())
    }

    pub(super) fn watch_files(&mut self, elapsed: Duration) {
        if self.watcher.as_mut().is_some_and(|watcher| watcher.poll(elapsed)) {
            let outcome = self.reload().context("Not reloaded");
            self.tell_failure(outcome);
        }
    }

    fn reload(&mut self) -> Result<()> {
        let content = self.files.reload()?;
        // Editors fill in a WAD's count of lumps last. Until then it is a sound WAD of none.
        let filled = |content: &Content| {
            content.resources().archives().iter().filter(|wad| wad.lump_names().next().is_some()).count()
        };
        ensure!(filled(&content) >= filled(self.stage.game.content()), "a WAD has no lumps");
        self.stage.game.reload(content.clone())?;
        self.stage.ui = Ui::new(content);
        self.take_events();
        self.start_transition(Wipe::new(Style::Crossfade, 0), false);
        self.stage.ui.notify("Reloaded");
        log::info!("reloaded the files");
        Ok(())
    }
}
