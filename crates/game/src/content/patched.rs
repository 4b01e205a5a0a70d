//! Applies the DeHackEd patches and UMAPINFO lumps of a set of files.

use smelt_defs::{Definitions, Edition, MapInfo, ParseError, Patcher};
use smelt_id24::uses_resource_wad;
use smelt_sim::{Complevel, specials::LineType};
use smelt_wad::Resources;

use super::LoadOptions;
use super::campaign::{Campaign, LAST_OF_CHEX_QUEST};

/// The game's tables as the files change them. Unlike [`Content`](super::Content), this needs no IWAD.
#[non_exhaustive]
pub struct Patched {
    /// The definitions, with every patch applied.
    pub definitions: Definitions,
    /// What UMAPINFO says of each map.
    pub map_info: MapInfo,
}

impl Patched {
    /// Applies the DEHACKED lumps and then the patch files, and reads UMAPINFO.
    ///
    /// # Errors
    /// A patch or a UMAPINFO lump is refused.
    pub fn load(resources: &Resources, edition: Edition, options: &LoadOptions) -> Result<Self, ParseError> {
        let (mut patcher, campaign) = (Patcher::new(), Campaign::of(resources, edition));
        if uses_resource_wad(resources, options.patches.iter().map(|patch| &patch.bytes[..])) {
            patcher.add_id24_things()?;
        }
        if !options.skip_dehacked_lumps {
            let (of_iwad, of_mods): (Vec<_>, Vec<_>) =
                resources.lumps_named("DEHACKED").partition(|lump| lump.id().file() == 0);
            of_iwad.into_iter().try_for_each(|lump| patcher.apply_lump(lump))?;
            if let Some((name, patch)) = campaign.patch() {
                patcher.apply(name, patch)?;
            }
            of_mods.into_iter().try_for_each(|lump| patcher.apply_lump(lump))?;
        }
        for patch in &options.patches {
            patcher.apply(&patch.name, &patch.bytes)?;
        }
        let mut definitions = patcher.finish();
        let is_chex_quest = campaign == Campaign::ChexQuest;
        if is_chex_quest {
            definitions.remove_drops();
        }
        if let Some(executable) = &options.executable {
            definitions.strings.read_executable(executable);
        }
        let map_info = if options.skip_map_info {
            MapInfo::default()
        } else {
            let last_map = is_chex_quest.then_some(LAST_OF_CHEX_QUEST);
            MapInfo::load_with_last_map(resources, edition.mode(), &definitions, last_map)?
        };
        let needs_id24 =
            |special: &u16| LineType::of(*special).is_some_and(|kind| kind.complevel() == Complevel::ID24);
        if let Some(special) = map_info.boss_actions().map(|action| action.special).find(needs_id24) {
            definitions.id24.note_use(|| format!("a boss action of type {special}"));
        }
        Ok(Self { definitions, map_info })
    }
}
