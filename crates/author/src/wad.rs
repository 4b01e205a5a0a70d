//! Collects lumps and writes them as a WAD.

use smelt_wad::{AnimationEntry, Archive, Colormap, LumpName, Map, Palette, Resources, Surface, SwitchEntry};

use crate::encode::{Fields, extended_nodes, map_lumps};
use crate::{Image, Plan};

type Lumps = Vec<(LumpName, Vec<u8>)>;

/// A WAD in the making. Markers, PNAMES and TEXTURE1 are added when it is written.
#[derive(Clone, Debug)]
#[must_use]
pub struct Wad {
    signature: [u8; 4],
    lumps: Lumps,
    flats: Lumps,
    sprites: Lumps,
    colormaps: Lumps,
    textures: Vec<Texture>,
}

#[derive(Clone, Debug)]
struct Texture {
    name: LumpName,
    size: (usize, usize),
    patches: Vec<(LumpName, i16, i16)>,
}

impl Wad {
    /// An empty PWAD.
    pub fn pwad() -> Self {
        let [lumps, flats, sprites, colormaps] = Default::default();
        Self { signature: *b"PWAD", lumps, flats, sprites, colormaps, textures: Vec::new() }
    }

    /// An empty IWAD.
    pub fn iwad() -> Self {
        Self { signature: *b"IWAD", ..Self::pwad() }
    }

    /// Adds a lump at the end.
    pub fn lump(mut self, name: impl Into<LumpName>, bytes: impl Into<Vec<u8>>) -> Self {
        self.lumps.push((name.into(), bytes.into()));
        self
    }

    /// Adds one of ID24's JSON lumps, given its type and its data.
    pub fn json(self, name: impl Into<LumpName>, kind: &str, data: &str) -> Self {
        self.lump(
            name,
            format!(r#"{{ "type": "{kind}", "version": "1.0.0", "metadata": {{}}, "data": {data} }}"#),
        )
    }

    /// Gives new contents to the last lump of that name, such as a map's BLOCKMAP.
    pub fn replace_lump(mut self, name: impl Into<LumpName>, bytes: impl Into<Vec<u8>>) -> Self {
        let name = name.into();
        let lump = self.lumps.iter_mut().rfind(|(other, _)| *other == name);
        lump.unwrap_or_else(|| panic!("there is no lump {name} to replace")).1 = bytes.into();
        self
    }

    /// Adds a map, with nodes that other ports can read too.
    pub fn map(self, name: impl Into<LumpName>, plan: &Plan) -> Self {
        self.map_with_edited_nodes(name, plan, |_| {})
    }

    /// Like [`Self::map`], but `edit` first changes the segs, subsectors or nodes, to imitate another
    /// node builder.
    pub fn map_with_edited_nodes(
        self,
        name: impl Into<LumpName>,
        plan: &Plan,
        edit: impl FnOnce(&mut Map),
    ) -> Self {
        self.with_nodes(name.into(), &plan.outline(), edit)
    }

    /// Like [`Self::map`], for a plan's outline that has been changed.
    pub fn map_of_outline(self, name: impl Into<LumpName>, outline: &Map) -> Self {
        self.with_nodes(name.into(), outline, |_| {})
    }

    fn with_nodes(self, name: LumpName, outline: &Map, edit: impl FnOnce(&mut Map)) -> Self {
        let built = Map::load(&Self::pwad().outline(name, outline).resources(), name);
        let mut built = built.unwrap_or_else(|error| panic!("the plan is not a map: {error}"));
        edit(&mut built);
        self.map_lumps(name, outline, extended_nodes(&built, outline.vertices.len()))
    }

    /// Adds a map's things, vertices, lines, sides, sectors and reject table as they are, without nodes.
    pub fn outline(self, name: impl Into<LumpName>, map: &Map) -> Self {
        self.map_lumps(name.into(), map, Vec::new())
    }

    fn map_lumps(self, name: LumpName, map: &Map, nodes: Vec<u8>) -> Self {
        map_lumps(map, nodes)
            .into_iter()
            .fold(self.lump(name, []), |wad, (name, bytes)| wad.lump(name, bytes))
    }

    /// Adds screen art, or a patch for [`Self::composite`].
    pub fn picture(self, name: impl Into<LumpName>, image: &Image) -> Self {
        self.lump(name, image.to_patch())
    }

    /// Adds a flat, which should be 64 by 64.
    pub fn flat(mut self, name: impl Into<LumpName>, image: &Image) -> Self {
        self.flats.push((name.into(), image.to_flat()));
        self
    }

    /// Adds a sprite lump, such as `BAR1A0`.
    pub fn sprite(mut self, name: impl Into<LumpName>, image: &Image) -> Self {
        self.sprites.push((name.into(), image.to_patch()));
        self
    }

    /// Adds one of Boom's extra colormaps.
    pub fn colormap(mut self, name: impl Into<LumpName>, colormap: &Colormap) -> Self {
        self.colormaps.push((name.into(), colormap.as_bytes().to_vec()));
        self
    }

    /// Adds a wall texture, or replaces the one of that name. A PWAD's textures hide all of the IWAD's,
    /// and the first in a WAD is never drawn.
    pub fn texture(self, name: impl Into<LumpName>, image: &Image) -> Self {
        let patch = format!("PATCH{:03X}", self.lumps.len());
        self.picture(&patch, image).composite(name, (image.width, image.height), &[(&patch, 0, 0)])
    }

    /// Like [`Self::texture`], but made of patches, each with the place of its top left corner.
    pub fn composite(
        mut self,
        name: impl Into<LumpName>,
        size: (usize, usize),
        patches: &[(&str, i16, i16)],
    ) -> Self {
        let patches = patches.iter().map(|&(patch, x, y)| (patch.into(), x, y)).collect();
        let texture = Texture { name: name.into(), size, patches };
        match self.textures.iter_mut().find(|old| old.name == texture.name) {
            Some(old) => *old = texture,
            None => self.textures.push(texture),
        }
        self
    }

    /// Adds PLAYPAL and a COLORMAP that fades it to black.
    pub fn palette(self, palette: &Palette) -> Self {
        self.playpal(palette).lump("COLORMAP", Colormap::fading(palette, |color| color).as_bytes())
    }

    /// Adds PLAYPAL, with the tints for damage, pickups and the radiation suit.
    pub fn playpal(self, palette: &Palette) -> Self {
        let damage = (1..=8).map(|step| ([255, 0, 0], step, 9));
        let pickups = (1..=4).map(|step| ([215, 186, 69], step, 8));
        let tints = [([0; 3], 0, 1)].into_iter().chain(damage).chain(pickups).chain([([0, 255, 0], 1, 8)]);
        let tinted = |(tint, part, whole): ([i32; 3], i32, i32)| {
            let mix =
                move |own: u8, tint: i32| (i32::from(own) + (tint - i32::from(own)) * part / whole) as u8;
            palette.0.into_iter().flat_map(move |color| [0, 1, 2].map(|i| mix(color[i], tint[i])))
        };
        self.lump("PLAYPAL", tints.flat_map(tinted).collect::<Vec<_>>())
    }

    /// Adds Boom's ANIMATED lump.
    pub fn animated(self, entries: &[AnimationEntry]) -> Self {
        let mut out = Fields::default();
        for entry in entries {
            out.raw(&[u8::from(entry.surface == Surface::Wall)]);
            out.name(entry.last).raw(&[0]).name(entry.first).raw(&[0]).long(entry.speed);
        }
        out.raw(&[0xff]);
        self.lump("ANIMATED", out.0)
    }

    /// Adds Boom's SWITCHES lump.
    pub fn switches(self, entries: &[SwitchEntry]) -> Self {
        let end = SwitchEntry { off: LumpName::default(), on: LumpName::default(), game: 0 };
        let mut out = Fields::default();
        for entry in entries.iter().chain([&end]) {
            out.name(entry.off).raw(&[0]).name(entry.on).raw(&[0]).short(entry.game);
        }
        self.lump("SWITCHES", out.0)
    }

    /// The file's contents.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut lumps = [self.lumps.clone(), self.texture_lumps()].concat();
        for (prefix, group) in [("S", &self.sprites), ("F", &self.flats), ("C", &self.colormaps)] {
            if !group.is_empty() {
                lumps.push((format!("{prefix}_START").into(), Vec::new()));
                lumps.extend_from_slice(group);
                lumps.push((format!("{prefix}_END").into(), Vec::new()));
            }
        }
        const HEADER_SIZE: usize = 12;
        let (mut file, mut directory) = (Fields::default(), Fields::default());
        let data_size: usize = lumps.iter().map(|(_, bytes)| bytes.len()).sum();
        file.raw(&self.signature).long(lumps.len()).long(HEADER_SIZE + data_size);
        for (name, bytes) in &lumps {
            directory.long(file.0.len()).long(bytes.len()).name(*name);
            file.raw(bytes);
        }
        [file.0, directory.0].concat()
    }

    /// The WAD as if it had been loaded from a file of this name.
    pub fn archive(&self, file_name: &str) -> Archive {
        Archive::from_bytes(file_name, self.to_bytes()).expect("a WAD that was just written is sound")
    }

    /// The WAD loaded on its own, as `test.wad`.
    pub fn resources(&self) -> Resources {
        Resources::new(vec![self.archive("test.wad")])
    }

    fn texture_lumps(&self) -> Lumps {
        if self.textures.is_empty() {
            return Vec::new();
        }
        let [mut names, mut offsets, mut definitions] = [(); 3].map(|()| Fields::default());
        names.long(self.textures.iter().map(|texture| texture.patches.len()).sum::<usize>());
        offsets.long(self.textures.len());
        let mut patch_numbers = 0..;
        for Texture { name, size: (width, height), patches } in &self.textures {
            offsets.long(4 + 4 * self.textures.len() + definitions.0.len());
            definitions.name(*name).long(0).short(*width).short(*height).long(0).short(patches.len());
            for (&(patch, x, y), number) in patches.iter().zip(&mut patch_numbers) {
                names.name(patch);
                definitions.short(x).short(y).short(number).long(0);
            }
        }
        vec![("PNAMES".into(), names.0), ("TEXTURE1".into(), [offsets.0, definitions.0].concat())]
    }
}
