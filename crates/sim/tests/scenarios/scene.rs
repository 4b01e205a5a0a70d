//! A world on a map made in code, with one player to steer and plain numbers to look at.

use std::{cell::RefCell, sync::Arc, sync::Once};

use smelt_author::{Plan, Wad};
use smelt_defs::{Ammo, Definitions, GameMode, MapId, Patcher, SoundId, Text, ThingType};
use smelt_sim::{
    Assets, Buttons, Complevel, Event, Level, Party, Player, PlayerId, Quirks, Rules, Thing, TicCommand,
    World,
};
use smelt_units::{Fixed, SectorId};

pub(crate) const DOOM: Complevel = Complevel::DOOM_19;
pub(crate) const BOOM: Complevel = Complevel::BOOM;
pub(crate) const MBF: Complevel = Complevel::MBF;
pub(crate) const MBF21: Complevel = Complevel::MBF21;
pub(crate) const ID24: Complevel = Complevel::ID24;
pub(crate) const BOOM_AND_LATER: [Complevel; 3] = [BOOM, MBF, MBF21];

// Editor numbers.
pub(crate) const IMP: i16 = 3001;
pub(crate) const DEMON: i16 = 3002;
pub(crate) const BARON: i16 = 3003;
pub(crate) const ZOMBIEMAN: i16 = 3004;
pub(crate) const CYBERDEMON: i16 = 16;
pub(crate) const DEATHMATCH_START: i16 = 11;
pub(crate) const BARREL: i16 = 2035;

/// A helper that waits for something gives up after this many tics.
const PATIENCE: u32 = 350;
const WALK: i8 = 25;
pub(crate) const FIRE: TicCommand = TicCommand { forward: 0, side: 0, turn: 0, buttons: Buttons::ATTACK };

pub(crate) fn every_complevel() -> impl Iterator<Item = Complevel> {
    (0..=MBF21.number()).filter_map(Complevel::new)
}

/// One player on Doom II's first map, at medium skill.
pub(crate) fn rules(complevel: Complevel) -> Rules {
    Rules::new(complevel, GameMode::Commercial, MapId::FIRST)
}

/// One room, 1,024 by 512. The player is near its west end, and faces east.
pub(crate) fn hall() -> Plan {
    let mut plan = Plan::new();
    plan.rect((0, 0), (1024, 512));
    plan.player((72, 264));
    plan
}

/// The definitions after a DeHackEd patch.
pub(crate) fn patched(patch: &str) -> Definitions {
    let mut patcher = Patcher::new();
    patcher.apply("test.deh", patch.as_bytes()).unwrap();
    patcher.finish()
}

/// What `work` returns, and the warnings that it logs.
pub(crate) fn with_warnings<T>(work: impl FnOnce() -> T) -> (T, Vec<String>) {
    // Tests run on threads of their own, which keeps their warnings apart.
    thread_local!(static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });
    struct Keeper;
    impl log::Log for Keeper {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }
        fn log(&self, record: &log::Record) {
            WARNINGS.with_borrow_mut(|warnings| warnings.push(record.args().to_string()));
        }
        fn flush(&self) {}
    }
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        log::set_logger(&Keeper).unwrap();
        log::set_max_level(log::LevelFilter::Warn);
    });
    WARNINGS.take();
    (work(), WARNINGS.take())
}

pub(crate) fn count(world: &World, kind: ThingType) -> usize {
    world.things().filter(|(_, thing)| thing.kind == kind).count()
}

pub(crate) struct Scene {
    pub world: World,
}

impl Scene {
    pub(crate) fn new(plan: &Plan, complevel: Complevel) -> Self {
        Self::with_rules(plan, complevel, |_| ())
    }

    pub(crate) fn with_rules(plan: &Plan, complevel: Complevel, change: impl FnOnce(&mut Rules)) -> Self {
        let mut rules = rules(complevel);
        change(&mut rules);
        Self::load(&Wad::minimal().map("MAP01", plan), Definitions::default(), rules)
    }

    pub(crate) fn with_patch(plan: &Plan, complevel: Complevel, patch: &str) -> Self {
        Self::load(&Wad::minimal().map("MAP01", plan), patched(patch), rules(complevel))
    }

    pub(crate) fn with_quirks(plan: &Plan, complevel: Complevel, quirks: Quirks) -> Self {
        Self::start(&Wad::minimal().map("MAP01", plan), Definitions::default(), rules(complevel), quirks)
    }

    /// Starts the WAD's MAP01.
    pub(crate) fn load(wad: &Wad, definitions: Definitions, rules: Rules) -> Self {
        Self::start(wad, definitions, rules, Quirks::default())
    }

    fn start(wad: &Wad, definitions: Definitions, rules: Rules, quirks: Quirks) -> Self {
        let assets = Assets::new(Arc::new(wad.resources()), Arc::new(definitions), rules.game_mode).unwrap();
        let level = Arc::new(Level::load(Arc::new(assets), "MAP01".into(), rules, quirks).unwrap());
        Self { world: World::start(level, Party::new([true, false, false, false], 0), 0).unwrap() }
    }

    /// Gives the same command for that many tics.
    pub(crate) fn hold(&mut self, command: TicCommand, tics: u32) -> &mut Self {
        let mut commands = [TicCommand::default(); 4];
        commands[0] = command;
        for _ in 0..tics {
            self.world.tick(&commands, self.world.time).unwrap();
        }
        self
    }

    /// Gives the same command until the end of the first tic after which `done` holds.
    pub(crate) fn hold_until(&mut self, command: TicCommand, done: impl Fn(&World) -> bool) -> &mut Self {
        assert!((0..PATIENCE).any(|_| done(&self.hold(command, 1).world)), "it never happened");
        self
    }

    pub(crate) fn run(&mut self, tics: u32) -> &mut Self {
        self.hold(TicCommand::default(), tics)
    }

    pub(crate) fn run_until(&mut self, done: impl Fn(&World) -> bool) -> &mut Self {
        self.hold_until(TicCommand::default(), done)
    }

    /// Keeps the player alive, however long a fight lasts.
    pub(crate) fn immortal(mut self) -> Self {
        self.player().cheats.god = true;
        self
    }

    pub(crate) fn walk(&mut self, tics: u32) -> &mut Self {
        self.hold(TicCommand { forward: WALK, ..TicCommand::default() }, tics)
    }

    /// Takes two tics: one with the use button up, and one with it down.
    pub(crate) fn press(&mut self) -> &mut Self {
        self.run(1).hold(TicCommand { buttons: Buttons::USE, ..TicCommand::default() }, 1)
    }

    /// Holds fire until one bullet has left.
    pub(crate) fn shoot(&mut self) -> &mut Self {
        let bullets = |world: &World| world.players[PlayerId::Green].ammo[Ammo::Bullets];
        let before = bullets(&self.world);
        self.hold_until(FIRE, |world| bullets(world) < before)
    }

    /// Walks the player, who faces east, forward or backward until they pass `x` or are teleported.
    pub(crate) fn cross(&mut self, x: i32) -> &mut Self {
        let place = |world: &World| {
            let body = world.body(PlayerId::Green);
            (body.position.x <= Fixed::from_int(x), body.position.y.to_int() / 128)
        };
        let before @ (is_west, _) = place(&self.world);
        let command = TicCommand { forward: if is_west { WALK } else { -WALK }, ..TicCommand::default() };
        self.hold_until(command, |world| place(world) != before)
    }

    pub(crate) fn player(&mut self) -> &mut Player {
        &mut self.world.players[PlayerId::Green]
    }

    /// The oldest thing of the type that has that editor number.
    pub(crate) fn placed(&self, editor_number: i16) -> &Thing {
        let kind = self.world.defs().thing_placed_by(editor_number.into());
        self.world.things().map(|(_, thing)| thing).find(|thing| Some(thing.kind) == kind).unwrap()
    }

    /// The same thing, to change it.
    pub(crate) fn placed_mut(&mut self, editor_number: i16) -> &mut Thing {
        let placed = self.placed(editor_number);
        let (id, _) = self.world.things().find(|&(_, thing)| std::ptr::eq(thing, placed)).unwrap();
        &mut self.world.things[id]
    }

    pub(crate) fn body(&self) -> &Thing {
        self.world.body(PlayerId::Green)
    }

    pub(crate) fn count(&self, kind: ThingType) -> usize {
        count(&self.world, kind)
    }

    pub(crate) fn floor(&self, sector: SectorId) -> i32 {
        self.world.sectors[sector].floor_height.to_int()
    }

    pub(crate) fn ceiling(&self, sector: SectorId) -> i32 {
        self.world.sectors[sector].ceiling_height.to_int()
    }

    /// The floor's and the ceiling's.
    pub(crate) fn heights(&self, sector: SectorId) -> (i32, i32) {
        (self.floor(sector), self.ceiling(sector))
    }

    pub(crate) fn light(&self, sector: SectorId) -> i16 {
        self.world.sectors[sector].light
    }

    pub(crate) fn floor_flat(&self, sector: SectorId) -> String {
        self.world.level.assets.flats.name(self.world.sectors[sector].floor_flat).to_string()
    }

    /// Every sound since the level began.
    pub(crate) fn sounds(&self) -> Vec<SoundId> {
        let sound = |event: &Event| if let Event::Sound(sound, _) = *event { Some(sound) } else { None };
        self.world.events.iter().filter_map(sound).collect()
    }

    /// Every message since the level began.
    pub(crate) fn messages(&self) -> Vec<Text> {
        let text = |event: &Event| if let Event::Message(_, text) = *event { Some(text) } else { None };
        self.world.events.iter().filter_map(text).collect()
    }
}
