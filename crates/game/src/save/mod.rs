//! Saved games as bytes. `docs/saves.md` describes the format.

mod format1;
mod schema;

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};
use smelt_schema::{Reader, Writer};
use smelt_sim::Skill;
use smelt_wad::LumpName;

use crate::run::Run;
use crate::{Content, FileSum};

const MAGIC: &[u8; 8] = b"SMELTSAV";
/// A new field needs no new version.
const VERSION: u32 = 2;
/// Some twenty times what a map with 100,000 monsters needs.
const LARGEST_STATE: usize = 256 << 20;

/// Why a save is refused. It shows as one line, to follow the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    /// It is some other kind of file.
    #[error("it is not a Smelt save")]
    Foreign,
    /// A later release wrote it.
    #[error(
        "it is from a newer Smelt: its format is version {0}, and this release reads up to version {VERSION}"
    )]
    Newer(u32),
    /// Its bytes are not the ones that were written.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// The loaded files are not the ones that it needs.
    #[error("{0}")]
    OtherFiles(String),
}

impl SaveError {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// A small picture of the moment of saving.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thumbnail {
    /// In pixels.
    pub width: u16,
    /// In pixels.
    pub height: u16,
    /// Four bytes a pixel, in rows from the top.
    pub rgba: Vec<u8>,
}

impl Thumbnail {
    fn is_whole(&self) -> bool {
        self.rgba.len() as u64 == u64::from(self.width) * u64::from(self.height) * 4
    }
}

/// What the front end keeps in a save.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveNotes {
    /// The name that the player gave it.
    pub description: String,
    /// A picture for the menu.
    pub thumbnail: Option<Thumbnail>,
    /// What the automap knows, in the automap's own format.
    pub automap: Vec<u8>,
}

/// What a menu shows of a save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveLabel {
    /// What the front end put in.
    pub notes: SaveNotes,
    /// The map's lump name.
    pub map: LumpName,
    /// The map's title.
    pub title: String,
    /// The skill being played.
    pub skill: Skill,
    /// Tics spent in the map.
    pub level_time: u32,
    /// The WADs and patches that were loaded.
    pub files: Vec<FileSum>,
}

impl SaveLabel {
    /// Checks that a save is whole and reads its label, whichever files are loaded.
    pub fn read(bytes: &[u8]) -> Result<Self, SaveError> {
        SaveFile::open(bytes).map(|file| file.label)
    }

    /// The whole file.
    fn with_state(&self, packed_state: &[u8]) -> Vec<u8> {
        let mut label = Writer::default();
        label.record(self);
        let body = [&label.into_bytes(), packed_state].concat();
        [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    fn read_from(reader: &mut Reader) -> Result<Self, SaveError> {
        let mut label: Self = reader.record().map_err(SaveError::damaged)?;
        label.notes.thumbnail.take_if(|thumbnail| !thumbnail.is_whole());
        Ok(label)
    }

    /// Checks that the save was made with the files that are loaded, and names the first difference if not.
    pub fn check_files(&self, content: &Content) -> Result<(), SaveError> {
        content.difference_from(&self.files).map(SaveError::OtherFiles).map_or(Ok(()), Err)
    }
}

pub(crate) fn write(run: &Run, content: &Content, notes: SaveNotes) -> Vec<u8> {
    let label = SaveLabel {
        notes,
        map: content.map_lump(run.map()),
        title: content.map_title(run.map()),
        skill: run.setup().skill,
        level_time: run.world().time,
        files: content.files(),
    };
    let mut state = Writer::default();
    run.save(&mut state);
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    let packed_state = encoder
        .write_all(&state.into_bytes())
        .and_then(|()| encoder.finish())
        .expect("memory takes any write");
    label.with_state(&packed_state)
}

/// The game in a save. The level of the one that is `running` is used again if it is the same.
pub(crate) fn read(
    bytes: &[u8],
    content: &Content,
    running: Option<&Run>,
) -> Result<(SaveLabel, Run), SaveError> {
    let file = SaveFile::open(bytes)?;
    file.label.check_files(content)?;
    let run = Run::load(&mut Reader::new(&file.state()?), content, running)?;
    Ok((file.label, run))
}

/// A save whose checksum is right.
struct SaveFile<'a> {
    version: u32,
    label: SaveLabel,
    packed_state: &'a [u8],
}

impl<'a> SaveFile<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, SaveError> {
        let mut rest = match bytes.strip_prefix(MAGIC) {
            Some(rest) => rest,
            None if MAGIC.starts_with(bytes) => &[],
            None => return Err(SaveError::Foreign),
        };
        let mut word = || {
            let (word, after) = rest.split_first_chunk().ok_or(SaveError::damaged("it is cut short"))?;
            rest = after;
            Ok(u32::from_le_bytes(*word))
        };
        let version = match word()? {
            0 => return Err(SaveError::damaged("it has no format version")),
            known @ ..=VERSION => known,
            newer => return Err(SaveError::Newer(newer)),
        };
        if word()? != crc32fast::hash(rest) {
            return Err(SaveError::damaged("it is cut short or altered, and its checksum does not match"));
        }
        let (label, packed_state) = if version == 1 {
            let (converted, packed_state) = format1::convert_label(rest)?;
            (SaveLabel::read_from(&mut Reader::new(&converted))?, packed_state)
        } else {
            let mut reader = Reader::new(rest);
            (SaveLabel::read_from(&mut reader)?, reader.rest())
        };
        Ok(Self { version, label, packed_state })
    }

    /// The game's state, unpacked and in the present format.
    fn state(&self) -> Result<Vec<u8>, SaveError> {
        let (mut packed, mut state) =
            (DeflateDecoder::new(self.packed_state).take(LARGEST_STATE as u64), Vec::new());
        packed.read_to_end(&mut state).map_err(SaveError::damaged)?;
        if self.version == 1 { format1::convert_state(&state) } else { Ok(state) }
    }
}
