//! Which game a set of PWADs was made for.

use smelt_defs::{Edition, GameMode, MapId};
use smelt_id24::GameConf;
use smelt_wad::{Archive, LumpName, Resources, decode_text, printable};

use crate::LaunchError;

/// How the names of textures start that only one half of Final Doom has.
const TNT_TEXTURES: &[&str] = &[
    "ALTAQUA", "BIGMURAL", "BTNT", "CARL", "CAVERN", "CR64", "CR128", "CRLWD", "CRWD", "DOBWIRE", "DOGRID",
    "DOKODO", "DRFRONT", "DRSIDE", "EGGREENI", "EGREDI", "EGSUPRT", "M_TEC", "MTNT", "PNK4EXIT", "TNTDOOR",
    "TYIRON", "TYUNDER", "YELMETAL",
];
const PLUTONIA_TEXTURES: &[&str] = &["A-", "AROCK", "MC1"];

/// The wall patches that mark the two.
const TNT_PATCH: &str = "REDTNT2";
const PLUTONIA_PATCH: &str = "CAMO1";

/// A side's record, and where its three textures' names are in it.
const SIDE_SIZE: usize = 30;
const SIDE_TEXTURES: std::ops::Range<usize> = 4..28;

/// The IWAD that some PWADs need.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IwadNeed {
    /// The game that they were made for.
    pub edition: Edition,
    /// How that shows, such as "mod.wad has MAP01".
    pub reason: String,
}

impl IwadNeed {
    /// What the PWADs need, unless any game will do.
    pub fn of(pwads: &[Archive]) -> Option<Self> {
        let resources = Resources::new(pwads.to_vec());
        declared(&resources).or_else(|| {
            let by_maps = by_maps(&resources)?;
            if by_maps.edition == Edition::Doom2 {
                by_art(&resources).or(Some(by_maps))
            } else {
                Some(by_maps)
            }
        })
    }

    /// The refusal of the PWADs, when none of those editions is in some `place`.
    pub fn unmet(self, place: &str) -> LaunchError {
        let Self { edition, reason } = self;
        let free = if edition.mode() == GameMode::Commercial { "freedoom2.wad" } else { "freedoom1.wad" };
        let cause = format!(
            "it needs {edition}, or the free {free} from https://freedoom.github.io, and neither is in {place}"
        );
        LaunchError::new(reason, cause)
    }

    /// The editions that can play them, best first.
    pub fn editions(&self) -> &'static [Edition] {
        use Edition::*;
        match self.edition {
            Shareware | Registered => &[Ultimate, Registered, Freedoom1, Shareware],
            Ultimate => &[Ultimate, Freedoom1, Registered],
            Freedoom1 => &[Freedoom1, Ultimate, Registered],
            Doom2 => &[Doom2, Plutonia, Tnt, Freedoom2, FreeDm],
            Tnt => &[Tnt, Freedoom2, FreeDm, Doom2, Plutonia],
            Plutonia => &[Plutonia, Freedoom2, FreeDm, Doom2, Tnt],
            Freedoom2 | FreeDm => &[Freedoom2, FreeDm, Doom2, Plutonia, Tnt],
        }
    }
}

/// How it shows that the PWADs were made for Chex Quest, if they were. Their maps are named as Doom's.
pub(crate) fn of_chex(pwads: &[Archive]) -> Option<String> {
    let sequel = pwads.iter().find(|pwad| pwad.name().eq_ignore_ascii_case("chex2.wad"));
    sequel.map(|pwad| format!("{} is Chex Quest 2", pwad.name())).or_else(|| {
        let (file, reason) = named_by_gameinfo(&Resources::new(pwads.to_vec()))?;
        (file == crate::iwad::CHEX).then_some(reason)
    })
}

/// The file in a line such as `IWAD = "tnt.wad"` of ZDoom's GAMEINFO lump, and that fact in words.
fn named_by_gameinfo(resources: &Resources) -> Option<(String, String)> {
    let lump = resources.lump("GAMEINFO")?;
    let text = decode_text(&lump.bytes()).to_lowercase();
    let line = text.lines().find_map(|line| line.trim().strip_prefix("iwad"))?;
    let file = line.split('"').nth(1)?;
    Some((file.to_owned(), format!("the GAMEINFO of {} names {file}", lump.archive().name())))
}

fn declared(resources: &Resources) -> Option<IwadNeed> {
    let named_by_game_conf = GameConf::of(resources).iwad.map(|name| {
        let file = name.as_str().to_lowercase();
        (file.clone(), format!("a GAMECONF lump names {}", printable(&file)))
    });
    let (file, reason) = named_by_game_conf.or_else(|| named_by_gameinfo(resources))?;
    let (_, edition) = crate::iwad::KNOWN.iter().find(|(name, _)| *name == file)?;
    // One file name serves for three episodes and for four.
    let edition = if *edition == Edition::Ultimate {
        by_maps(resources).map_or(*edition, |need| need.edition)
    } else {
        *edition
    };
    Some(IwadNeed { edition, reason })
}

fn by_maps(resources: &Resources) -> Option<IwadNeed> {
    let edition_of = |name: LumpName| match MapId::parse(&name.to_string())? {
        _ if name.as_bytes().starts_with(b"MAP") => Some(Edition::Doom2),
        MapId { episode: 4.., .. } => Some(Edition::Ultimate),
        _ => Some(Edition::Registered),
    };
    let maps = resources.maps();
    [Edition::Doom2, Edition::Ultimate, Edition::Registered].into_iter().find_map(|edition| {
        let map = maps.iter().find(|map| edition_of(map.name()) == Some(edition))?;
        Some(IwadNeed { edition, reason: format!("{} has {}", map.archive().name(), map.name()) })
    })
}

/// Final Doom's maps are named as Doom II's, so only the art that they borrow tells.
fn by_art(resources: &Resources) -> Option<IwadNeed> {
    let Some(patches) = resources.lump("PNAMES") else { return by_textures(resources) };
    let bytes = patches.bytes();
    let is_borrowed = |patch: &str| {
        names(bytes.get(4..).unwrap_or_default()).any(|name| name == patch)
            && !resources.archives().iter().flat_map(Archive::lump_names).any(|name| name == patch)
    };
    let (edition, patch) = match (is_borrowed(TNT_PATCH), is_borrowed(PLUTONIA_PATCH)) {
        (true, true) => (Edition::Freedoom2, format!("patches {TNT_PATCH} and {PLUTONIA_PATCH}")),
        (true, false) => (Edition::Tnt, format!("patch {TNT_PATCH}")),
        (false, true) => (Edition::Plutonia, format!("patch {PLUTONIA_PATCH}")),
        (false, false) => return None,
    };
    Some(IwadNeed { edition, reason: format!("{} uses the wall {patch}", patches.archive().name()) })
}

fn by_textures(resources: &Resources) -> Option<IwadNeed> {
    resources.lumps_named("SIDEDEFS").find_map(|sides| {
        let bytes = sides.bytes();
        let mut textures = bytes.chunks_exact(SIDE_SIZE).flat_map(|side| names(&side[SIDE_TEXTURES]));
        textures.find_map(|texture| {
            let is_among =
                |starts: &[&str]| starts.iter().any(|start| texture.as_bytes().starts_with(start.as_bytes()));
            let halves = [(Edition::Tnt, TNT_TEXTURES), (Edition::Plutonia, PLUTONIA_TEXTURES)];
            let (edition, _) = halves.into_iter().find(|(_, starts)| is_among(starts))?;
            Some(IwadNeed {
                edition,
                reason: format!("{} uses the texture {texture}", sides.archive().name()),
            })
        })
    })
}

fn names(bytes: &[u8]) -> impl Iterator<Item = LumpName> {
    bytes.chunks_exact(LumpName::MAX_LEN).map(LumpName::from_bytes)
}
