//! Carries out what the menus and keys ask for. A failure leaves the game running.

use anyhow::{Context, Result};
use smelt_defs::MapId;
use smelt_ui::Request;

use super::{App, Task};
use crate::Painter;

impl App {
    /// Does everything that has been asked for since the last frame.
    pub(super) fn do_tasks(&mut self, painter: &mut Painter) {
        self.store_saves(false);
        self.store_screenshots(false);
        self.follow_network(painter);
        for request in self.seats.iter_mut().flat_map(|seat| seat.ui.take_requests()).collect::<Vec<_>>() {
            self.tasks.push(match request {
                Request::NewGame { map, skill } => Task::NewGame(map, skill, self.seats.first.ui.party()),
                request => Task::Request(request),
            });
        }
        for task in std::mem::take(&mut self.tasks) {
            match task {
                Task::Request(request) => {
                    let outcome = self.serve(request, painter);
                    self.report(outcome);
                }
                Task::NewGame(map, skill, party) => {
                    // A friend who joins costs the game that was being played, which can then be gone back to.
                    if party.players > self.seats.len() {
                        self.save_progress(painter);
                    }
                    let outcome = self.new_game(self.first_added_for(map), skill, party);
                    self.report(outcome);
                }
                Task::Restart => {
                    let outcome = self.restart();
                    self.report(outcome);
                }
                Task::Screenshot => self.screenshots.add(painter.capture()),
                Task::AutosaveNewGame => self.autosave(true),
            }
            self.take_events();
        }
    }

    fn serve(&mut self, request: Request, painter: &mut Painter) -> Result<()> {
        if matches!(request, Request::ListSaves | Request::Load(_) | Request::Delete(_)) {
            self.store_saves(true);
        }
        match request {
            Request::NewGame { map, skill } => self.new_game(self.first_added_for(map), skill, self.party)?,
            Request::ListSaves => self.seats.first.ui.set_saves(self.saves.entries()),
            Request::Load(slot) => self.load_slot(slot)?,
            Request::Save { slot, name } => self.save(slot, name, painter).context("Cannot save")?,
            Request::Delete(slot) => {
                self.saves.delete(slot).context("Cannot delete")?;
                self.extend_main_menu();
            }
            Request::EndGame => {
                self.leave_network_game();
                self.game.start_title();
                self.take_seats(1);
            }
            Request::Quit => self.finished = true,
            Request::PreviewWipe => self.preview_wipe(),
            Request::SettingsChanged => {
                self.store_preferences();
                self.apply_preferences()?;
            }
            Request::Seek(tic) => self.seek(tic)?,
            Request::Sound(sound) => self.sound.play(sound),
        }
        Ok(())
    }

    /// Whoever hands smelt a mod whose maps start at MAP07 means that map by the game's first.
    fn first_added_for(&self, map: MapId) -> MapId {
        self.options.first_added_map.filter(|first| map == MapId::new(first.episode, 1)).unwrap_or(map)
    }

    pub(super) fn store_screenshots(&mut self, cannot_wait: bool) {
        while let Some(outcome) =
            self.screenshots.store_next(&self.host, &self.options.screenshots, cannot_wait)
        {
            match outcome.context("Cannot save the screenshot") {
                Ok(path) => {
                    log::info!("screenshot {}", path.display());
                    self.notify(format!("Saved {}", path.file_name().unwrap_or_default().display()));
                }
                Err(error) => self.report(Err(error)),
            }
        }
    }
}
