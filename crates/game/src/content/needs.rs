//! Works out the complevel that a set of files needs.

use std::collections::HashSet;

use smelt_defs::{
    Definitions, Edition, Engine, GameMode, StateId, ThingFlags, ThingInfo, ThingType, declared_engine,
    declares_id24,
};
use smelt_id24::{Executable, GameConf};
use smelt_sim::{
    Complevel,
    specials::{LineType, SectorKind},
};
use smelt_wad::{ArchiveKind, Inventory, Line, LineFlags, Lump, MapThing, Resources, ThingOptions};

use super::Content;

/// How the names of id's IWADs and Freedoom's start. They need nothing, whatever stray numbers their maps hold.
const STOCK_IWADS: [&str; 4] = ["doom", "tnt", "plutonia", "freed"];

/// These came with MBF but work at every complevel, and maps made for Boom are full of them.
const SKY_TRANSFERS: [u16; 2] = [271, 272];

const LUMPS: [(&str, Engine); 3] =
    [("ANIMATED", Engine::Boom), ("SWITCHES", Engine::Boom), ("OPTIONS", Engine::Mbf)];

/// A complevel and the reason for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ComplevelChoice {
    /// The complevel.
    pub complevel: Complevel,
    /// Why, such as "line 12 of MAP03 has type 242, which came with Boom".
    pub reason: String,
}

impl Content {
    /// The complevel that a COMPLVL or GAMECONF lump asks for, or else the lowest whose features the files use.
    pub fn needed_complevel(&self) -> ComplevelChoice {
        self.needs().complevel()
    }

    /// The complevel that a COMPLVL or GAMECONF lump asks for.
    pub fn declared_complevel(&self) -> Option<Complevel> {
        self.needs().declared().map(|choice| choice.complevel)
    }

    /// Whether the files use any part of ID24 that bears on play, and so cannot have MBF21's demos.
    pub(crate) fn plays_by_id24(&self) -> bool {
        *self.plays_by_id24.get_or_init(|| self.needs().survey().plays_by_id24)
    }

    fn needs(&self) -> Needs<'_> {
        Needs::new(self.resources(), self.definitions(), self.edition)
    }
}

/// Tells which complevel a set of files needs. They need not include an IWAD.
#[derive(Clone, Copy)]
pub struct Needs<'a> {
    resources: &'a Resources,
    definitions: &'a Definitions,
    edition: Edition,
}

impl<'a> Needs<'a> {
    /// The needs of `resources`, whose patches have given `definitions`.
    pub fn new(resources: &'a Resources, definitions: &'a Definitions, edition: Edition) -> Self {
        Self { resources, definitions, edition }
    }

    /// The declared complevel, or else the lowest. Mods for ID24 declare MBF21 for the sake of other ports, so what they
    /// use can raise that.
    pub fn complevel(self) -> ComplevelChoice {
        match self.declared() {
            Some(declared) if declared.complevel == Complevel::MBF21 => {
                Some(self.lowest()).filter(|lowest| lowest.complevel == Complevel::ID24).unwrap_or(declared)
            }
            declared => declared.unwrap_or_else(|| self.lowest()),
        }
    }

    /// The complevel that a COMPLVL lump asks for, or else GAMECONF.
    pub fn declared(self) -> Option<ComplevelChoice> {
        self.declared_by_complvl().or_else(|| self.declared_by_game_conf())
    }

    /// The re-release's editor writes `id24` for MBF21 mods too, so that alone asks for no more.
    fn declared_by_game_conf(self) -> Option<ComplevelChoice> {
        let engine = match GameConf::of(self.resources).executable? {
            Executable::Doom => Engine::Doom,
            Executable::Boom => Engine::Boom,
            Executable::Mbf => Engine::Mbf,
            _ => Engine::Mbf21,
        };
        let reason = "a GAMECONF lump asks for it".to_owned();
        Some(ComplevelChoice { complevel: Complevel::of(engine, self.edition), reason })
    }

    fn declared_by_complvl(self) -> Option<ComplevelChoice> {
        let lump = self.resources.lump("COMPLVL")?;
        let complevel = match declared_engine(&lump.bytes())? {
            _ if declares_id24(&lump.bytes()) => Complevel::ID24,
            // dsda-doom takes `vanilla` to mean The Ultimate Doom on an IWAD with fewer episodes too.
            Engine::Doom if self.edition.mode() != GameMode::Commercial => Complevel::ULTIMATE,
            engine => Complevel::of(engine, self.edition),
        };
        let reason = format!("the COMPLVL lump of {} asks for it", lump.archive().name());
        Some(ComplevelChoice { complevel, reason })
    }

    /// The lowest complevel whose features the files use.
    pub fn lowest(self) -> ComplevelChoice {
        self.survey().choice
    }

    fn survey(self) -> Survey {
        let Self { resources, definitions, edition } = self;
        let mut survey = Survey::new(edition);
        if resources.archives().len() == 1 && resources.lump("PLAYPAL").is_some_and(is_stock) {
            survey.choice.reason = format!("{edition} was made for it");
        }
        for marker in resources.maps() {
            survey.map(resources, marker, definitions);
        }
        for (name, engine) in LUMPS {
            if let Some(lump) = resources.lump(name).filter(|&lump| !is_stock(lump)) {
                survey.feature(engine, || format!("{} has the lump {name}", lump.archive().name()));
            }
        }
        survey.patches(definitions);
        survey
    }

    /// The lowest complevel whose features one map uses.
    pub fn of_map(self, marker: Lump) -> Complevel {
        let mut survey = Survey::new(self.edition);
        survey.map(self.resources, marker, self.definitions);
        survey.choice.complevel
    }

    /// The complevel from which a line's type works, unless the type is unknown or works at all of them.
    pub fn of_line(line: &Line) -> Option<Complevel> {
        LineType::of(line.special).filter(|_| !SKY_TRANSFERS.contains(&line.special)).map(LineType::complevel)
    }
}

fn is_stock(lump: Lump) -> bool {
    let file = lump.archive().name().to_ascii_lowercase();
    lump.id().file() == 0
        && lump.archive().kind() == ArchiveKind::Iwad
        && STOCK_IWADS.iter().any(|start| file.starts_with(start))
}

/// Keeps the first feature of the latest engine that it is shown.
struct Survey {
    edition: Edition,
    choice: ComplevelChoice,
    /// Whether a part of ID24 is in use that is more than looks.
    plays_by_id24: bool,
}

impl Survey {
    fn new(edition: Edition) -> Self {
        let reason = "the files use nothing newer than Doom".to_owned();
        let choice = ComplevelChoice { complevel: Complevel::of(Engine::Doom, edition), reason };
        Self { edition, choice, plays_by_id24: false }
    }

    fn note(&mut self, complevel: Complevel, what: impl FnOnce() -> String) {
        if complevel > self.choice.complevel {
            self.choice = ComplevelChoice {
                complevel,
                reason: format!("{}, which came with {}", what(), complevel.name()),
            };
        }
    }

    fn feature(&mut self, engine: Engine, what: impl FnOnce() -> String) {
        self.note(Complevel::of(engine, self.edition), what);
    }

    /// A map that cannot be read needs nothing here: starting it says what is wrong.
    fn map(&mut self, resources: &Resources, marker: Lump, definitions: &Definitions) {
        if is_stock(marker) {
            return;
        }
        let name = marker.name();
        let Ok(map) = Inventory::load(resources, name) else { return };
        for (number, line) in map.lines.iter().enumerate() {
            if let Some(complevel) = Needs::of_line(line) {
                self.plays_by_id24 |= complevel == Complevel::ID24;
                let is_id24 = LineType::of(line.special).is_some_and(LineType::is_id24);
                let complevel = if is_id24 { Complevel::ID24 } else { complevel };
                self.note(complevel, || format!("line {number} of {name} has type {}", line.special));
            }
            if let Some((engine, flag)) = line_flag(line) {
                self.feature(engine, || format!("line {number} of {name} has the {flag} flag"));
            }
        }
        for (number, sector) in map.sectors.iter().enumerate() {
            if let Some(complevel) = SectorKind::new(sector.special).complevel() {
                self.note(complevel, || format!("sector {number} of {name} has type {}", sector.special));
            }
        }
        for (number, thing) in map.things.iter().enumerate() {
            if let Some((engine, feature)) = thing_feature(thing, definitions) {
                self.feature(engine, || format!("thing {number} of {name} {feature}"));
            }
        }
    }

    fn patches(&mut self, patched: &Definitions) {
        if let Some(feature) = patched.id24.first_use() {
            self.plays_by_id24 = true;
            self.note(Complevel::ID24, || format!("the files use {feature}"));
        }
        let original = Definitions::default();
        for (id, thing) in patched.things.entries().filter(|&(id, thing)| *thing != original.things[id]) {
            if let Some((engine, what)) = thing_change(thing, &original.things[id]) {
                let name = if thing.name.is_empty() { "a new thing" } else { thing.name };
                self.feature(engine, || format!("a patch gives {} {what}", name.replace('_', " ")));
            }
        }
        for (weapon, before) in patched.weapons.iter().zip(&original.weapons) {
            if weapon.flags != before.flags || weapon.ammo_per_shot_is_patched {
                self.feature(Engine::Mbf21, || {
                    "a patch sets a weapon's flags or ammunition per shot".to_owned()
                });
            }
        }
        let reachable = reachable_states(patched);
        for (id @ StateId(number), state) in patched.states.entries() {
            let before = &original.states[id];
            if let Some(action) =
                state.action.filter(|_| state.action != before.action || reachable.contains(&id))
            {
                self.feature(action.engine(), || {
                    format!("a patch uses {} in frame {number}", action.mnemonic())
                });
            }
            if state.skill5_fast != before.skill5_fast {
                self.feature(Engine::Mbf21, || format!("a patch sets the flags of frame {number}"));
            }
        }
    }
}

fn line_flag(line: &Line) -> Option<(Engine, &'static str)> {
    // Old editors left rubbish in the unused bits.
    if line.flags.contains(LineFlags::RESERVED) || LineFlags::from_bits(line.flags.bits()).is_none() {
        None
    } else if line.flags.contains(LineFlags::BLOCK_LAND_MONSTERS) {
        Some((Engine::Mbf21, "block-land-monsters"))
    } else if line.flags.contains(LineFlags::BLOCK_PLAYERS) {
        Some((Engine::Mbf21, "block-players"))
    } else {
        (line.flags.contains(LineFlags::PASS_USE) && line.special != 0).then_some((Engine::Boom, "pass-use"))
    }
}

fn thing_feature(thing: &MapThing, definitions: &Definitions) -> Option<(Engine, &'static str)> {
    let is = |kind| definitions.things[kind].editor_number == i32::from(thing.kind);
    let is_rubbish = thing.options.contains(ThingOptions::RESERVED)
        || ThingOptions::from_bits(thing.options.bits()).is_none();
    let has = |options| !is_rubbish && thing.options.intersects(options);
    if has(ThingOptions::FRIEND) {
        Some((Engine::Mbf, "has the friend flag"))
    } else if is(ThingType::DOG) {
        Some((Engine::Mbf, "is a dog"))
    } else if is(ThingType::PUSHER) || is(ThingType::PULLER) {
        Some((Engine::Boom, "is a point pusher"))
    } else {
        has(ThingOptions::NOT_DEATHMATCH | ThingOptions::NOT_COOP)
            .then_some((Engine::Boom, "has a flag for co-operative or deathmatch games"))
    }
}

fn thing_change(thing: &ThingInfo, before: &ThingInfo) -> Option<(Engine, &'static str)> {
    // `Dropped item` is not among them, since it works at every complevel.
    let mbf21_fields = [
        (thing.mbf21_flags != before.mbf21_flags, "MBF21 bits"),
        (thing.infighting_group != before.infighting_group, "an infighting group"),
        (thing.projectile_group != before.projectile_group, "a projectile group"),
        (thing.splash_group != before.splash_group, "a splash group"),
        (thing.fast_speed != before.fast_speed, "a fast speed"),
        (thing.melee_range != before.melee_range, "a melee range"),
        (thing.rip_sound != before.rip_sound, "a rip sound"),
    ];
    let mbf_flags = [
        (ThingFlags::TOUCHY, "the flag TOUCHY"),
        (ThingFlags::BOUNCES, "the flag BOUNCES"),
        (ThingFlags::FRIEND, "the flag FRIEND"),
    ];
    let field = mbf21_fields.into_iter().find(|&(differs, _)| differs).map(|(_, what)| (Engine::Mbf21, what));
    let new_flags = thing.flags - before.flags;
    field.or(mbf_flags
        .into_iter()
        .find(|&(flag, _)| new_flags.contains(flag))
        .map(|(_, what)| (Engine::Mbf, what)))
}

/// The states that things and weapons can enter without a jump. MBF's own are in the table with nothing using them.
fn reachable_states(definitions: &Definitions) -> HashSet<StateId> {
    let of_things = definitions.things.iter().flat_map(|thing| {
        let attacks = [thing.melee_state, thing.missile_state];
        let deaths = [thing.death_state, thing.gib_state, thing.raise_state];
        [thing.spawn_state, thing.see_state, thing.pain_state].into_iter().chain(attacks).chain(deaths)
    });
    let of_weapons = definitions.weapons.iter().flat_map(|weapon| {
        [weapon.raise_state, weapon.lower_state, weapon.ready_state, weapon.attack_state, weapon.flash_state]
    });
    let mut reached = HashSet::new();
    for mut state in of_things.chain(of_weapons) {
        while reached.insert(state) {
            state = definitions.states[state].next;
        }
    }
    reached
}
