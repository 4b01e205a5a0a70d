//! The parts of a patch that change words: strings, cheats, and the names of lumps.

use std::borrow::Cow;

use smelt_units::Id;
use smelt_wad::LumpName;

use super::{Outcome, Patcher, fields::Field, reader::Reader, within_limit};
use crate::{MusicId, SoundId, SpriteId, Table, Text, built_in};

const SPRITE_LETTERS: usize = 4;
/// The letters that a lump's name has left after `DS` or `D_`.
const SOUND_LETTERS: usize = LumpName::MAX_LEN - 2;

/// Where a lump's name is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Sprite(SpriteId),
    Sound(SoundId),
    Music(MusicId),
}

impl Patcher {
    /// Applies a `Text` block. One that matches nothing is no fault: most change the DOS program's start-up lines.
    pub(super) fn replace_text(&mut self, original: &str, replacement: &str) {
        if let Some(slot) = self.slot_named(original, replacement.len()) {
            self.renamed.insert(slot);
            self.rename(slot, replacement);
        } else if let Some(text) = Text::from_original(original.as_bytes()) {
            self.set_text(text, replacement);
        } else if original.len().max(replacement.len()) <= LumpName::MAX_LEN {
            self.definitions.renamed.insert(original.into(), replacement.into());
        }
    }

    /// The first sprite, sound or song of that name which has room for a new one and has not had one.
    fn slot_named(&self, name: &str, new_length: usize) -> Option<Slot> {
        if name.is_empty() || name.len().max(new_length) > SOUND_LETTERS {
            return None;
        }
        let definitions = &self.definitions;
        // Only built-in ones can be renamed this way, which keeps the search short however far the tables have grown.
        let sprites = definitions.sprites.entries().take(self.original.sprites.len());
        let sprites =
            sprites.filter(|_| new_length == SPRITE_LETTERS).map(|(id, name)| (Slot::Sprite(id), name));
        let sounds = definitions.sounds.entries().take(self.original.sounds.len()).skip(1);
        let sounds = sounds.map(|(id, sound)| (Slot::Sound(id), &sound.name));
        let music = definitions.music.entries().map(|(id, name)| (Slot::Music(id), name));
        let mut slots = sprites.chain(sounds).chain(music);
        slots
            .find(|(slot, known)| known.eq_ignore_ascii_case(name) && !self.renamed.contains(slot))
            .map(|(slot, _)| slot)
    }

    fn rename(&mut self, slot: Slot, name: &str) {
        let definitions = &mut self.definitions;
        match slot {
            Slot::Sprite(id) => *definitions.sprites.edit(id) = name.to_ascii_uppercase().into(),
            Slot::Sound(id) => definitions.sounds.edit(id).name = name.to_ascii_lowercase().into(),
            Slot::Music(id) => *definitions.music.edit(id) = name.to_ascii_lowercase().into(),
        }
    }

    fn set_text(&mut self, text: Text, replacement: &str) {
        self.definitions.strings.patched.insert(text, replacement.replace("\\n", "\n").replace("\\N", "\n"));
    }

    /// A line of `[STRINGS]`, with the lines that backslashes join to it.
    pub(super) fn set_string(&mut self, field: &Field, reader: &mut Reader) -> Outcome {
        let mut value = field.value.to_owned();
        while value.ends_with('\\') {
            value.pop();
            value += reader.next_line().unwrap_or_default();
        }
        // Patches are full of keys for other ports, which are no fault.
        if let Some(text) = self.definitions.strings.named_or_new(&field.key).filter(|_| !value.is_empty()) {
            self.set_text(text, value.trim_end());
        }
        Ok(())
    }

    pub(super) fn set_cheat(&mut self, field: &Field) -> Outcome {
        // DeHackEd ends a code with the byte 255.
        let code = field.value.split(|c: char| !c.is_ascii()).next().unwrap_or_default();
        *self.definitions.cheats.field(&field.key).ok_or_else(|| field.unknown())? =
            code.to_ascii_lowercase().into();
        Ok(())
    }

    pub(super) fn rename_sprite(&mut self, field: &Field) -> Outcome {
        let name = field.value.get(..SPRITE_LETTERS).ok_or_else(|| field.is_not("four letters"))?;
        let id = named_or_numbered(field, "sprite", &self.original.sprites, |name| name)?;
        self.rename(Slot::Sprite(id), name);
        Ok(())
    }

    pub(super) fn rename_sound(&mut self, field: &Field) -> Outcome {
        let id = named_or_numbered(field, "sound", &self.original.sounds, |sound| &sound.name)?;
        self.rename(Slot::Sound(id), sound_name(field)?);
        Ok(())
    }

    pub(super) fn rename_music(&mut self, field: &Field) -> Outcome {
        let position =
            built_in::MUSIC.iter().position(|&name| name == field.key).ok_or_else(|| field.unknown())?;
        self.rename(Slot::Music(MusicId::from_index(position)), sound_name(field)?);
        Ok(())
    }
}

fn sound_name<'a>(field: &Field<'a>) -> Outcome<&'a str> {
    let name = field.value.get(..SOUND_LETTERS).unwrap_or(field.value);
    if name.is_empty() || !name.is_ascii() { Err(field.is_not("one to six letters")) } else { Ok(name) }
}

/// The entry that a key names: by its name in the unpatched game, or by DSDHacked's number.
fn named_or_numbered<I: Id, T>(
    field: &Field,
    what: &str,
    original: &Table<I, T>,
    name: fn(&T) -> &Cow<'static, str>,
) -> Outcome<I> {
    match field.key.parse() {
        Ok(number) => Ok(I::from_index(within_limit(what, number)? as usize)),
        Err(_) => {
            let mut entries = original.entries().filter(|(_, entry)| !name(entry).is_empty());
            entries
                .find(|(_, entry)| name(entry).eq_ignore_ascii_case(&field.key))
                .map(|(id, _)| id)
                .ok_or_else(|| field.unknown())
        }
    }
}
