//! The directory of wall textures, from PNAMES, TEXTURE1, TEXTURE2 and the pictures between TX_START and TX_END.

use std::collections::HashMap;

use smelt_units::{Fixed, IdVec, TextureId};

use crate::error::{Damage, damage};
use crate::picture::picture_size;
use crate::reader::{Reader, Record, records};
use crate::{Flats, Lump, LumpId, LumpName, Namespace, Resources, WadError, limits};

const HEADER_SIZE: usize = 22;
const PLACEMENT_SIZE: usize = 10;

/// Every wall texture's name, size and patches, in directory order. It holds no pixels.
#[derive(Clone, Debug)]
pub struct Textures {
    definitions: IdVec<TextureId, Definition>,
    by_name: HashMap<LumpName, TextureId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub(crate) name: LumpName,
    pub(crate) width: i16,
    pub(crate) height: i16,
    pub(crate) placements: Vec<Placement>,
    pub(crate) source: LumpId,
}

/// A patch and where its top left corner goes in a texture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub(crate) x: i16,
    pub(crate) y: i16,
    pub(crate) patch: LumpName,
}

impl Textures {
    /// The first texture doubles as "none", so it is never drawn.
    pub const NONE: TextureId = TextureId(0);

    /// Reads the last PNAMES, TEXTURE1 and TEXTURE2, and adds each picture between `TX_START` and `TX_END`.
    #[doc(alias = "R_InitTextures")]
    pub fn load(resources: &Resources) -> Result<Self, WadError> {
        let names = resources.require("PNAMES")?;
        let patch_names = read_patch_names(&names.bytes()).map_err(|damage| names.error(damage))?;
        let first = resources.require("TEXTURE1")?;
        let mut definitions = IdVec::new();
        for lump in [Some(first), resources.lump("TEXTURE2")].into_iter().flatten() {
            read_definitions(lump, &patch_names, &mut definitions).map_err(|damage| lump.error(damage))?;
        }
        if definitions.is_empty() {
            return Err(first.error("it defines no textures"));
        }
        // Of two with one name, the first counts.
        let by_name = definitions.entries().rev().map(|(id, texture)| (texture.name, id)).collect();
        let mut textures = Self { definitions, by_name };
        for lump in texture_pictures(resources) {
            textures.add_picture(lump).unwrap_or_else(|error| log::warn!("{error}"));
        }
        Ok(textures)
    }

    /// Makes a texture of one picture. One from a `textures` folder takes the place of any texture of its name,
    /// in animations and switches too. One in a WAD does not: dsda-doom ignores it, and demos depend on heights.
    fn add_picture(&mut self, lump: Lump) -> Result<(), WadError> {
        let name = lump.name();
        let [width, height] = picture_size(lump)?.map(|side| side as i16);
        let placements = vec![Placement { x: 0, y: 0, patch: name }];
        let definition = Definition { name, width, height, placements, source: lump.id() };
        match self.by_name.get(&name) {
            Some(&id) if lump.archive().is_loose_files() => self.definitions[id] = definition,
            Some(_) => {}
            None if self.count() < limits::TEXTURES => {
                _ = self.by_name.insert(name, self.definitions.push(definition))
            }
            None => return Err(lump.error(format_args!("there are more than {} textures", limits::TEXTURES))),
        }
        Ok(())
    }

    /// The texture of this name. A dash gives [`Self::NONE`].
    #[doc(alias = "R_CheckTextureNumForName")]
    pub fn id(&self, name: impl Into<LumpName>) -> Option<TextureId> {
        let name = name.into();
        if name.is_blank() { Some(Self::NONE) } else { self.by_name.get(&name).copied() }
    }

    /// Every id, in directory order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = TextureId> + ExactSizeIterator + Clone + use<> {
        self.definitions.ids()
    }

    /// How many there are; at least one.
    pub fn count(&self) -> usize {
        self.definitions.len()
    }

    /// A texture's name. An id past the last, which stands for a flat on a wall, has none.
    pub fn name(&self, id: TextureId) -> LumpName {
        self.definitions.get(id).map(|texture| texture.name).unwrap_or_default()
    }

    /// A texture's height as the file states it, which some floor movers go by. An id past the last has a flat's.
    pub fn height(&self, id: TextureId) -> Fixed {
        Fixed::from_int(self.definitions.get(id).map_or(Flats::SIDE as i32, |texture| texture.height.into()))
    }

    /// A texture's width times its height.
    pub fn texel_count(&self, id: TextureId) -> usize {
        let Definition { width, height, .. } = self.definitions[id];
        usize::from(width.cast_unsigned()) * usize::from(height.cast_unsigned())
    }

    /// The lump that defines a texture: TEXTURE1, TEXTURE2 or its one picture.
    pub fn source(&self, id: TextureId) -> LumpId {
        self.definitions[id].source
    }

    /// The names of a texture's patches that no file has.
    pub fn missing_patches(&self, resources: &Resources, id: TextureId) -> Vec<LumpName> {
        let names = self.definitions[id].placements.iter().map(|placement| placement.patch);
        names.filter(|&name| find_patch(resources, name).is_none()).collect()
    }

    pub(crate) fn definition(&self, id: TextureId) -> &Definition {
        &self.definitions[id]
    }
}

/// Some maps hang sprites on their walls.
pub(crate) fn find_patch(resources: &Resources, name: LumpName) -> Option<Lump<'_>> {
    resources.lump(name).or_else(|| resources.lump_in(Namespace::Sprites, name))
}

/// The lumps between `TX_START` and `TX_END`. They stay in the global namespace, where they can serve as patches too.
fn texture_pictures(resources: &Resources) -> impl Iterator<Item = Lump<'_>> {
    let is_inside = |lump: &Lump| lump.name() != "TX_END" && lump.name() != "TX_START";
    let pictures =
        resources.lumps_named("TX_START").flat_map(move |start| start.following().take_while(is_inside));
    pictures.filter(|lump| !lump.is_empty())
}

/// Some tools write a count that is too high, so the lump's length has the last word.
fn read_patch_names(bytes: &[u8]) -> Result<Vec<LumpName>, Damage> {
    let count = Reader::new(bytes).record(4)?.index32();
    Ok(bytes[4..].chunks_exact(LumpName::MAX_LEN).take(count).map(LumpName::from_bytes).collect())
}

fn read_definitions(
    lump: Lump,
    patch_names: &[LumpName],
    definitions: &mut IdVec<TextureId, Definition>,
) -> Result<(), Damage> {
    if lump.is_empty() {
        return Ok(());
    }
    let bytes = lump.bytes();
    let offsets = Reader::new(&bytes).counted_records(4)?;
    if definitions.len() + offsets.len() > limits::TEXTURES {
        return Err(damage!("there are more than {} textures", limits::TEXTURES));
    }
    let placement = |mut record: Record| Placement {
        x: record.i16(),
        y: record.i16(),
        patch: patch_names.get(record.index16()).copied().unwrap_or_default(),
    };
    let mut placement_count = 0;
    let mut cut_short = 0;
    for mut offset in offsets {
        let entry = bytes.get(offset.index32()..).unwrap_or_default();
        // A texture that is lost still takes a number, so that the others keep theirs.
        let (header, body) = entry.split_at_checked(HEADER_SIZE).unwrap_or((&[0; HEADER_SIZE], &[]));
        let mut header = Reader::new(header).record(HEADER_SIZE)?;
        let (name, width, height) = (header.name(), header.skip(4).i16(), header.i16());
        let patch_count = header.skip(4).index16();
        let placements = records(body, PLACEMENT_SIZE).take(patch_count);
        cut_short += usize::from(entry.len() < HEADER_SIZE + patch_count * PLACEMENT_SIZE);
        placement_count += placements.len();
        if placement_count > limits::PLACEMENTS {
            return Err(damage!("its textures have more than {} patches", limits::PLACEMENTS));
        }
        let placements = placements.map(placement).collect();
        definitions.push(Definition { name, width, height, placements, source: lump.id() });
    }
    if cut_short > 0 {
        log::warn!("{}", lump.error(format_args!("its end cuts {cut_short} of its textures short")));
    }
    Ok(())
}
