//! Boom's `tntcomp`, which switches Doom's bugs back on in the middle of a level.

use smelt_defs::Text;
use smelt_sim::{Comp, Complevel};

use crate::run::Run;
use crate::{Content, Setup};

/// Changes the game's rules, and returns the cheat's message.
pub(crate) fn toggle_compatibility(run: &mut Run, content: &Content) -> String {
    let mut setup = run.setup().clone();
    let text = if toggle(&mut setup, content) { Text::COMPATIBILITY_ON } else { Text::COMPATIBILITY_OFF };
    match run.change_rules(setup, content) {
        Ok(()) => content.definitions().strings[text].to_owned(),
        Err(error) => error.to_string(),
    }
}

/// Says whether the bugs are now on. Boom has one switch for them, MBF has a flag for each, and Doom has no choice.
fn toggle(setup: &mut Setup, content: &Content) -> bool {
    const EVERY_BUG: [bool; Comp::ALL.len()] = [true; _];
    match setup.complevel {
        level if level.is_vanilla() => return true,
        Complevel::BOOM_COMPATIBILITY => setup.complevel = Complevel::BOOM,
        level if level < Complevel::MBF => setup.complevel = Complevel::BOOM_COMPATIBILITY,
        level if setup.options.comp == EVERY_BUG => setup.options.comp = content.options(level).comp,
        _ => setup.options.comp = EVERY_BUG,
    }
    setup.complevel == Complevel::BOOM_COMPATIBILITY || setup.options.comp == EVERY_BUG
}
