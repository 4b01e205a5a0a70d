//! One wipe between two pictures, over and over, for whoever is writing it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use smelt_game::Content;
use smelt_render::Image;
use smelt_settings::Preferences;
use smelt_ui::{UiEvent, WipePanel};
use smelt_units::TICS_PER_SECOND;
use smelt_wipe::Filter;

use crate::shaders::WipeKind;
use crate::{Painter, Shaders};

/// How long each picture stays by itself, before the wipe and after it.
const REST: Duration = Duration::from_millis(500);

/// A wipe that runs in a loop, under a slider that can hold it anywhere.
pub struct WipePreview {
    pictures: [Image; 2],
    panel: WipePanel,
    wipe: WipeKind,
    filter: Option<Filter>,
    speed_percent: u32,
    /// Each round has a seed of its own.
    round: u64,
    /// How far into the round it is.
    time: Duration,
}

impl WipePreview {
    /// A preview of the melt from the first picture to the second. The panel takes its font from `content`.
    pub fn new(pictures: [Image; 2], content: Arc<Content>) -> Self {
        let (panel, wipe) = (WipePanel::new(content), WipeKind::default());
        Self { pictures, panel, wipe, filter: None, speed_percent: 100, round: 0, time: Duration::ZERO }
    }

    /// Compiles the wipe and the filter that the preferences name. After an error, which the panel shows, the melt plays.
    pub fn load(&mut self, shaders: &Shaders, preferences: &Preferences) -> Result<()> {
        // Whoever holds the slider at one place wants to see their change at that place.
        let held_at = self.panel.is_paused().then(|| self.progress());
        let loaded = shaders.wipe(preferences).and_then(|wipe| Ok((wipe, shaders.filter(preferences)?)));
        self.panel.set_name(
            preferences.named("wipe").map(|setting| preferences.shown(setting)).unwrap_or_default(),
        );
        self.panel.set_error(loaded.as_ref().err().map(|error| format!("{error:#}")));
        (self.wipe, self.filter, self.speed_percent) = (WipeKind::default(), None, preferences.wipe_speed);
        let outcome = loaded.map(|loaded| (self.wipe, self.filter) = loaded);
        self.go_to(held_at.unwrap_or(0.0));
        outcome
    }

    /// How long one round lasts.
    pub fn duration(&self) -> Duration {
        self.wipe_time() + 2 * REST
    }

    /// Takes something that the player did to the panel.
    pub fn input(&mut self, event: UiEvent) {
        if let Some(progress) = self.panel.input(event, self.progress(), self.steps()) {
            self.go_to(progress);
        }
    }

    /// Lets time go by, unless the panel holds the wipe.
    pub fn advance(&mut self, elapsed: Duration) {
        if !self.panel.is_paused() {
            self.time += elapsed;
            if self.time > self.duration() {
                (self.round, self.time) = (self.round + 1, Duration::ZERO);
            }
        }
    }

    /// Draws the wipe alone. It fails if the device refuses a shader.
    pub fn draw(&mut self, painter: &mut Painter, size: [u32; 2]) -> Result<()> {
        self.prepare(painter, size);
        Self::finish(painter)
    }

    /// Draws the wipe under the panel, which shows any refusal.
    pub fn draw_with_panel(&mut self, painter: &mut Painter, size: [u32; 2]) {
        self.prepare(painter, size);
        self.panel.draw(painter.overlay(), self.progress(), self.steps());
        if let Err(error) = Self::finish(painter) {
            log::warn!("{error}");
            self.panel.set_error(Some(error.to_string()));
            (self.wipe, self.filter) = (WipeKind::default(), None);
        }
    }

    fn prepare(&mut self, painter: &mut Painter, size: [u32; 2]) {
        // A painter that is new, as after a lost device, lacks the pictures.
        if !painter.has_stills() {
            painter.prepare_stills(&self.pictures, self.panel.colors());
        }
        painter.prepare_wipe(Some((self.wipe.with_seed(self.round), self.progress())), size);
        painter.prepare_filter(self.filter.clone().map(|filter| (filter, size)));
    }

    fn finish(painter: &mut Painter) -> Result<()> {
        let refused = painter.draw();
        refused.wipe.or(refused.filter).map_or(Ok(()), |error| Err(error.into()))
    }

    /// A cut is given one step, so that it has a place on the slider.
    fn steps(&self) -> u32 {
        self.wipe.with_seed(self.round).steps().max(1)
    }

    fn wipe_time(&self) -> Duration {
        Duration::from_secs(1) * self.steps() * 100 / (TICS_PER_SECOND * self.speed_percent.max(1))
    }

    fn progress(&self) -> f32 {
        self.time.saturating_sub(REST).div_duration_f32(self.wipe_time()).min(1.0)
    }

    fn go_to(&mut self, progress: f32) {
        let is_at_start = progress == 0.0 && !self.panel.is_paused();
        self.time = if is_at_start { Duration::ZERO } else { REST + self.wipe_time().mul_f32(progress) };
    }
}
