//! The showcase as a source of pictures, for the commands that need no game files.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use smelt_app::{App, Options, Pace, Start};
use smelt_defs::MapId;
use smelt_game::{Content, LoadOptions};
use smelt_settings::Preferences;
use smelt_wad::{Archive, Resources};

use crate::disk;

/// By this tic the weapon has been raised.
const PICTURE_TIC: u32 = 20;

/// The showcase, with some WADs over it.
pub(crate) fn content(mut added: Vec<Archive>) -> Result<Arc<Content>> {
    added.insert(0, smelt_showcase::archive());
    Ok(Arc::new(Content::load(Resources::new(added), LoadOptions::default())?))
}

/// The start of a map, ready to be drawn.
pub(crate) fn start(content: &Arc<Content>, map: u8, preferences: Preferences) -> Result<App> {
    let mut options = Options::default();
    (options.start, options.pace) = (Start::Map(MapId::new(1, map), None), Pace::Stepped);
    let mut app = App::new(content.clone(), options, preferences, disk::host(Instant::now()))?;
    while app.game().tic() < PICTURE_TIC {
        app.step()?;
    }
    Ok(app)
}
