//! Sums up a tic in a few numbers, so that two engines, or two runs, can be compared.

use std::fmt::{self, Display, Write};

use smelt_defs::{MapId, Weapon};
use smelt_sim::{Player, Sector, Thing, World};
use smelt_wad::LumpName;

use crate::Screen;
use crate::run::Run;

/// Doom's own thing flags. Ports disagree about the bits above.
const SHARED_FLAGS: u32 = (1 << 26) - 1;
/// PrBoom's number for having no weapon in hand.
const NO_WEAPON: i32 = Weapon::COUNT as i32 + 1;

/// One tic's line of `smelt trace`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TraceLine {
    tic: u32,
    summary: Summary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Summary {
    Level { map: MapId, draws: u8, thing_count: u32, hashes: [Hash; 3] },
    Other(&'static str),
}

impl TraceLine {
    pub(crate) fn new(tic: u32, run: Option<&Run>) -> Self {
        Self { tic, summary: run.map_or(Summary::Other("title"), Summary::of) }
    }
}

impl Summary {
    fn of(run: &Run) -> Self {
        let world = match run.screen() {
            Screen::Level(world) => world,
            Screen::Intermission(_) => return Self::Other("intermission"),
            _ => return Self::Other("finale"),
        };
        let mut thing_count = 0;
        let things =
            Hash::of(world.things().inspect(|_| thing_count += 1).map(|(_, thing)| thing_words(thing)));
        let sectors = Hash::of(world.sectors.iter().map(|sector| sector_words(sector, world)));
        let players = Hash::of(world.player_ids().map(|player| player_words(&world.players[player])));
        Self::Level {
            map: run.map(),
            draws: world.random.draws(),
            thing_count,
            hashes: [things, sectors, players],
        }
    }
}

impl Display for TraceLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tic = self.tic;
        match self.summary {
            Summary::Level { map: MapId { episode, map }, draws, thing_count, hashes } => {
                let [things, sectors, players] = hashes.map(|hash| hash.0);
                write!(
                    f,
                    "{tic} level {episode} {map} {draws} {thing_count} {things:08x} {sectors:08x} {players:08x}"
                )
            }
            Summary::Other(screen) => write!(f, "{tic} {screen}"),
        }
    }
}

/// The hash of the numbers on a trace line, which a recording's footer holds for each second.
pub(crate) fn state_hash(run: &Run) -> u32 {
    match Summary::of(run) {
        Summary::Level { map, draws, thing_count, hashes: [things, sectors, players] } => {
            let words = [
                map.episode.into(),
                map.map.into(),
                draws.into(),
                thing_count,
                things.0,
                sectors.0,
                players.0,
            ];
            Hash::of([words.map(u32::cast_signed)]).0
        }
        Summary::Other(_) => Hash::START.0,
    }
}

/// The trace line, then each word that went into it.
pub(crate) fn dump(tic: u32, run: Option<&Run>) -> String {
    let mut text = format!("{}\n", TraceLine::new(tic, run));
    let Some(Screen::Level(world)) = run.map(Run::screen) else { return text };
    let mut row = |kind: &str, number: usize, words: &[i32], end: fmt::Arguments| {
        let words: Vec<_> = words.iter().map(i32::to_string).collect();
        let _ = writeln!(text, "{kind} {number} {} {end}", words.join(" "));
    };
    for id in world.player_ids() {
        let player = &world.players[id];
        let note = format_args!("# viewz {} kills {}", player.view_z.0, player.kills);
        row("player", id.index(), &player_words(player), note);
    }
    for (number, (_, thing)) in world.things().enumerate() {
        let target = thing.target.map_or(-1, |target| world.things[target].kind.0 as i32);
        let name = world.defs().things[thing.kind].name;
        let note = format_args!(
            "# floorz {} ceilingz {} target-type {target} {name}",
            thing.floor_z.0, thing.ceiling_z.0
        );
        row("thing", number, &thing_words(thing), note);
    }
    for (number, sector) in world.sectors.iter().enumerate() {
        row(
            "sector",
            number,
            &sector_words(sector, world)[..3],
            format_args!("{}", floor_name(sector, world)),
        );
    }
    text
}

#[inline]
fn thing_words(thing: &Thing) -> [i32; 12] {
    [
        thing.kind.0 as i32,
        thing.position.x.0,
        thing.position.y.0,
        thing.z.0,
        thing.angle.0 as i32,
        thing.momentum.x.0,
        thing.momentum.y.0,
        thing.momentum_z.0,
        thing.state.0 as i32,
        thing.tics,
        thing.health,
        (thing.flags.bits() & SHARED_FLAGS) as i32,
    ]
}

#[inline]
fn sector_words(sector: &Sector, world: &World) -> [i32; 5] {
    let name = i64::from_le_bytes(floor_name(sector, world).padded());
    [sector.floor_height.0, sector.ceiling_height.0, sector.light.into(), name as i32, (name >> 32) as i32]
}

fn floor_name(sector: &Sector, world: &World) -> LumpName {
    world.level.assets.flats.name(sector.floor_flat)
}

fn player_words(player: &Player) -> [i32; 10] {
    let [bullets, shells, cells, rockets] = player.ammo;
    let (weapon, state) =
        (player.ready_weapon.map_or(NO_WEAPON, |weapon| weapon as i32), player.weapon.state.0 as i32);
    [
        player.health,
        player.armor,
        weapon,
        state,
        bullets,
        shells,
        cells,
        rockets,
        player.items,
        player.secrets,
    ]
}

/// FNV-1a, a word at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Hash(u32);

impl Hash {
    const START: Self = Self(2_166_136_261);
    const PRIME: u32 = 16_777_619;

    fn of<const N: usize>(rows: impl IntoIterator<Item = [i32; N]>) -> Self {
        let add = |hash: Self, word: i32| Self((hash.0 ^ word as u32).wrapping_mul(Self::PRIME));
        rows.into_iter().fold(Self::START, |hash, row| row.into_iter().fold(hash, add))
    }
}
