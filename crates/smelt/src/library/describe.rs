//! Finds out what the library shows of a game or a mod, by loading it.

use std::path::Path;
use std::sync::Arc;

use smelt_app::SaveLocation;
use smelt_game::{Content, Game, Screen};
use smelt_render::Bitmap;
use smelt_ui::LibraryEntry;
use smelt_wad::Picture;

use super::Selection;
use crate::cli::PlayArgs;
use crate::disk::Disk;
use crate::files::Files;

/// The original's screen, which a widescreen picture has in its middle.
const TITLE_SIZE: [u16; 2] = [320, 200];

/// What can be said without opening a file.
pub(super) fn at_a_glance(selection: &Selection, game_title: Option<String>) -> LibraryEntry {
    let mut entry = LibraryEntry::default();
    let mut stems: Vec<_> =
        selection.added().map(|path| shown(path.file_stem().map_or(path, Path::new))).collect();
    stems.dedup_by(|one, other| one.eq_ignore_ascii_case(other));
    entry.kind = if selection.is_mod() { "Mod" } else { "Game" }.to_owned();
    entry.name = game_title.unwrap_or_else(|| stems.join(" + "));
    let files = selection.added().chain(selection.iwad.as_deref());
    entry.details = files.map(|path| shown(path.file_name().map_or(path, Path::new))).collect();
    entry
}

/// Adds the title picture and the latest save, or else why the files cannot be played.
pub(super) fn in_full(mut entry: LibraryEntry, args: &PlayArgs, saves: &SaveLocation) -> LibraryEntry {
    match Files::load(&args.game, None, false) {
        Ok(files) => {
            if let Some(iwad) = files.iwad.as_ref().filter(|iwad| iwad.title() != entry.name) {
                entry.kind = format!("On {}", iwad.title());
            }
            credit(&mut entry, &files.content);
            entry.picture = title_picture(&files.content);
            entry.last_save = smelt_app::latest_save(Arc::new(Disk), files.content, saves);
        }
        Err(error) => {
            "Cannot be played".clone_into(&mut entry.kind);
            entry.details = vec![smelt_wad::printable(&format!("{error:#}"))];
        }
    }
    entry
}

/// Gives a mod the title and author of its GAMECONF.
fn credit(entry: &mut LibraryEntry, content: &Content) {
    // An IWAD's own GAMECONF does not speak for a mod that has none.
    if content.resources().lump("GAMECONF").is_none_or(|lump| lump.id().file() == 0) {
        return;
    }
    let conf = content.game_conf();
    if let Some(title) = &conf.title {
        entry.name = smelt_wad::printable(title);
    }
    if let Some(author) = &conf.author {
        entry.details.insert(0, format!("By {}", smelt_wad::printable(author)));
    }
}

/// In its own palette's colours, since it is shown in another game's menu.
fn title_picture(content: &Arc<Content>) -> Option<Bitmap> {
    let Screen::Page(page) = Game::new(content.clone()).screen() else { return None };
    let palette = content.palettes().base();
    let picture = Picture::decode(content.resources().lump(page)?, palette).ok()?;
    let [width, height] = TITLE_SIZE.map(usize::from);
    let (step, middle) = ((picture.height / height).max(1), picture.width / 2);
    let mut rgba = Vec::with_capacity(4 * width * height);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let index = (middle + x * step).checked_sub(width / 2 * step).and_then(|x| picture.get(x, y * step));
        rgba.extend(index.map_or([0; 3], |index| palette.0[usize::from(index)]));
        rgba.push(u8::MAX);
    }
    Some(Bitmap::rgba(TITLE_SIZE[0], TITLE_SIZE[1], &rgba))
}

fn shown(path: &Path) -> String {
    smelt_wad::printable(&path.to_string_lossy())
}

#[cfg(test)]
mod tests {
    use smelt_author::Wad;

    use super::*;
    use crate::headless::showcase;

    #[test]
    fn a_mod_is_shown_by_the_title_and_author_of_its_gameconf() {
        let conf = r#"{ "title": "Slag Heap", "author": "A mapper" }"#;
        let wad = Wad::pwad().json("GAMECONF", "gameconf", conf).archive("slag.wad");
        let mut entry = LibraryEntry::default();
        entry.details = vec!["slag.wad".to_owned()];
        credit(&mut entry, &showcase::content(vec![wad]).unwrap());
        assert_eq!(entry.name, "Slag Heap");
        assert_eq!(entry.details, ["By A mapper", "slag.wad"]);
    }
}
