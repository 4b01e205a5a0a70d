//! Applies the DeHackEd patches and UMAPINFO lumps of a set of files.

use smelt_defs::{Definitions, Edition, MapInfo, ParseError, Patcher};
use smelt_wad::Resources;

use super::LoadOptions;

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
        let mut patcher = Patcher::new();
        if !options.skip_dehacked_lumps {
            patcher.apply_lumps(resources)?;
        }
        for patch in &options.patches {
            patcher.apply(&patch.name, &patch.bytes)?;
        }
        let mut definitions = patcher.finish();
        if let Some(executable) = &options.executable {
            definitions.strings.read_executable(executable);
        }
        let map_info = if options.skip_map_info {
            MapInfo::default()
        } else {
            MapInfo::load(resources, edition.mode(), &definitions)?
        };
        Ok(Self { definitions, map_info })
    }
}
