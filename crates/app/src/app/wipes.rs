//! The player's choice of wipe and filter, and the wipe that is running.

use anyhow::{Context, Result};
use smelt_id24::OutroWipe;
use smelt_settings::same_name;
use smelt_wipe::{BuiltInFilter, BuiltInWipe, Filter, Wipe};

use super::App;
use crate::Pace;
use crate::painter::Refused;
use crate::shaders::WipeKind;
use crate::transition::Transition;

/// What the preferences name, ready to draw. The melt and no filter stand in for shaders that do not compile.
#[derive(Default)]
pub(super) struct Chosen {
    wipe: WipeKind,
    pub(super) filter: Option<Filter>,
    /// The names that they were loaded by.
    pub(super) names: [Option<String>; 2],
    /// The wipe that the showcase's exit just taken is labelled with, until the next map has appeared.
    pub(super) exit_wipe: Option<BuiltInWipe>,
}

/// Choosing.
impl App {
    /// Puts a shader that the player has handed over among their wipes or filters, in place of any of its name, and
    /// chooses it. If it does not compile, nothing changes.
    pub fn add_shader(&mut self, file_name: &str, bytes: &[u8]) -> Result<()> {
        let (is_filter, name) = self.shaders.add(file_name, bytes, &self.preferences)?;
        *if is_filter { &mut self.preferences.filter } else { &mut self.preferences.wipe } = name;
        self.chosen.names = Default::default();
        self.store_preferences();
        self.load_shaders()?;
        if !is_filter {
            self.preview_wipe();
        }
        Ok(())
    }

    /// Loads the wipe and the filter, if the preferences name others than before.
    pub(super) fn load_shaders(&mut self) -> Result<()> {
        let names = [&self.preferences.wipe, &self.preferences.filter].map(|name| Some(name.clone()));
        let [wipe, filter] = std::mem::replace(&mut self.chosen.names, names);
        if wipe != self.chosen.names[0] {
            match self.shaders.wipe(&self.preferences) {
                Ok(wipe) => self.chosen.wipe = wipe,
                Err(error) => self.give_up_wipe(error)?,
            }
        }
        if filter != self.chosen.names[1] {
            match self.shaders.filter(&self.preferences) {
                Ok(filter) => self.chosen.filter = filter,
                Err(error) => self.give_up_filter(error)?,
            }
        }
        Ok(())
    }

    /// Whether the filter's whole purpose is to enlarge Doom's own 200 rows.
    pub(super) fn filter_wants_200_rows(&self) -> bool {
        same_name(&self.preferences.filter, BuiltInFilter::Sharp.name())
    }

    /// Stops using the shaders that the device would not take.
    pub(super) fn give_up(&mut self, Refused { wipe, filter }: Refused) -> Result<()> {
        if let Some(error) = wipe {
            self.transition = None;
            self.give_up_wipe(error.into())?;
        }
        filter.map_or(Ok(()), |error| self.give_up_filter(error.into()))
    }

    fn give_up_wipe(&mut self, error: anyhow::Error) -> Result<()> {
        self.chosen.wipe = WipeKind::default();
        self.report_shader(error, "The melt plays instead")
    }

    fn give_up_filter(&mut self, error: anyhow::Error) -> Result<()> {
        self.chosen.filter = None;
        self.report_shader(error, "The filter is off")
    }

    /// A player can go on without the shader, but pictures and videos made without it would be the wrong ones.
    fn report_shader(&mut self, error: anyhow::Error, consequence: &str) -> Result<()> {
        if self.options.pace == Pace::Stepped {
            return Err(error);
        }
        self.report(Err(anyhow::anyhow!("{error:#}")).context(consequence.to_owned()));
        Ok(())
    }
}

/// Running.
impl App {
    /// Starts the wipe that leads to the present screen. It is seeded by the tic, so a demo always melts the same way.
    pub(super) fn start_wipe(&mut self) {
        // A mod can only suggest the melt or nothing, and a player who has chosen another wipe gets that.
        let has_usual_wipe = same_name(&self.preferences.wipe, BuiltInWipe::default().name());
        let is_immediate = has_usual_wipe && self.game.suggested_wipe() == Some(OutroWipe::Immediate);
        self.start_transition(match self.chosen.exit_wipe.or(is_immediate.then_some(BuiltInWipe::None)) {
            Some(labelled) => Wipe::built_in(labelled, 0),
            None => self.chosen.wipe.with_seed(self.game.tic().into()),
        });
    }

    /// Shows the chosen wipe from black, with a fresh seed since the game stands still under the menu.
    pub(super) fn preview_wipe(&mut self) {
        let seed = self.host.now().as_millis() as u64;
        self.start_transition(self.chosen.wipe.with_seed(seed));
        if let Some(transition) = &mut self.transition {
            transition.from_black = true;
        }
    }

    pub(super) fn start_transition(&mut self, wipe: Wipe) {
        self.clock.hold();
        self.transition = Transition::new(wipe, self.preferences.wipe_speed);
    }

    pub(super) fn step_wipe(&mut self) {
        let Some(transition) = &mut self.transition else { return };
        if transition.step < transition.steps {
            transition.step += 1;
            return;
        }
        // Play goes on with one tic of fresh input, however late this frame is.
        if self.is_held_by_wipe() {
            self.seats.iter_mut().for_each(|seat| seat.controls.forget_motion());
            self.clock.restart();
        }
        self.transition = None;
        log::debug!("the wipe has ended on {}", self.caption());
    }
}
