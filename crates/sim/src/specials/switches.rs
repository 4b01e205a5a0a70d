//! Switch textures: flipping them, and letting buttons spring back.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use smelt_defs::{Definitions, GameMode, SoundId};
use smelt_units::{LineId, TICS_PER_SECOND, TextureId};
use smelt_wad::{Resources, SwitchEntry, Textures, parse_switches};

use super::tables::rows;
use crate::{Side, SoundSource, World};

const BUILT_IN: &str = include_str!("../../../../assets/switches.txt");

/// Each switch texture's rank in the table, and the texture that it flips to.
#[derive(Clone, Debug)]
pub(super) struct Switches(HashMap<TextureId, (usize, TextureId)>);

impl Switches {
    #[doc(alias = "P_InitSwitchList")]
    pub(super) fn new(
        resources: &Resources,
        textures: &Textures,
        definitions: &Definitions,
        mode: GameMode,
    ) -> Self {
        let game = match mode {
            GameMode::Shareware => 1,
            GameMode::Registered | GameMode::Retail => 2,
            GameMode::Commercial => 3,
        };
        let entries = resources.lump("SWITCHES").map_or_else(|| built_in(definitions), parse_switches);
        let pairs = (entries.iter().filter(|entry| entry.game <= game))
            .filter_map(|entry| textures.id(entry.off).zip(textures.id(entry.on)));
        let mut flips = HashMap::new();
        for (rank, (from, to)) in pairs.flat_map(|(off, on)| [(off, on), (on, off)]).enumerate() {
            flips.entry(from).or_insert((rank, to));
        }
        Self(flips)
    }
}

fn built_in(definitions: &Definitions) -> Vec<SwitchEntry> {
    let entry = |[off, on, game]: [&str; 3]| SwitchEntry {
        off: definitions.renamed(off),
        on: definitions.renamed(on),
        game: game.parse().unwrap_or_default(),
    };
    rows(BUILT_IN).map(entry).collect()
}

/// A repeatable switch that is waiting to spring back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Button {
    pub(super) line: LineId,
    pub(super) part: Part,
    pub(super) texture: Option<TextureId>,
    pub(super) tics: u32,
}

impl Button {
    pub(super) fn is_valid_for(&self, world: &World) -> bool {
        let textures = world.level.assets.textures.count();
        world.lines.has(self.line) && self.texture.is_none_or(|texture| texture.index() < textures)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Part {
    Upper,
    Middle,
    Lower,
}

impl Part {
    fn of(self, side: &mut Side) -> &mut Option<TextureId> {
        match self {
            Self::Upper => &mut side.upper,
            Self::Middle => &mut side.middle,
            Self::Lower => &mut side.lower,
        }
    }
}

impl World {
    /// Flips a switch on the line's front. If several of its textures are switches, only the one that comes
    /// first in the table flips.
    #[doc(alias = "P_ChangeSwitchTexture")]
    pub(super) fn flip_switch(&mut self, line: LineId, springs_back: bool) {
        let flips = &self.level.assets.specials.switches.0;
        let side = &mut self.sides[self.level.map.lines[line].front];
        let switch = [Part::Upper, Part::Middle, Part::Lower]
            .into_iter()
            .filter_map(|part| Some((part, *flips.get(part.of(side).as_ref()?)?)))
            .min_by_key(|&(_, (rank, _))| rank);
        let Some((part, (_, flipped))) = switch else { return };
        let texture = part.of(side).replace(flipped);
        self.start_sound(SoundId::SWITCH, SoundSource::Line(line));
        let buttons = &mut self.specials.buttons;
        if springs_back && buttons.iter().all(|button| button.line != line) {
            buttons.push(Button { line, part, texture, tics: TICS_PER_SECOND });
        }
    }

    pub(super) fn release_buttons(&mut self) {
        let mut buttons = std::mem::take(&mut self.specials.buttons);
        buttons.retain_mut(|button| {
            button.tics = button.tics.saturating_sub(1);
            if button.tics == 0 {
                *button.part.of(&mut self.sides[self.level.map.lines[button.line].front]) = button.texture;
                self.start_sound(SoundId::SWITCH, SoundSource::Line(button.line));
            }
            button.tics > 0
        });
        self.specials.buttons = buttons;
    }
}
