//! The small WAD after a demo's end mark, which says how the demo was recorded.

use std::fmt::Write;

use smelt_sim::Complevel;
use smelt_wad::{Archive, LumpName, Resources, decode_text};

use super::DemoFlags;
use crate::content::file_name;
use crate::{Content, FileSum};

const SIGNATURE: &[u8] = b"PWAD";
const PORT_LUMP: &str = "PORTNAME";
const ARGUMENTS_LUMP: &str = "CMDLINE";
/// Checksums and state hashes. Other ports ignore this lump.
const SMELT_LUMP: &str = "SMELT";
/// The first line of that lump. Hashes of another version would not be comparable.
const SMELT_VERSION: &str = "version 1";

/// What a demo says of itself. Names are bare: none holds a folder or a control character.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Footer {
    /// The IWAD that it was recorded with.
    pub iwad: Option<String>,
    /// The other WADs, in load order.
    pub files: Vec<String>,
    /// The DeHackEd patches, in load order.
    pub patches: Vec<String>,
    pub(super) flags: DemoFlags,
    pub(super) hashes: Vec<u32>,
    checksums: Vec<FileSum>,
}

impl Footer {
    pub(super) fn new(content: &Content, flags: DemoFlags, hashes: Vec<u32>) -> Self {
        let checksums = content.files();
        let mut names = checksums.iter().map(|file| file.name.clone());
        let iwad = names.next();
        let files = names.by_ref().take(content.resources().archives().len().saturating_sub(1)).collect();
        Self { iwad, files, patches: names.collect(), flags, hashes, checksums }
    }

    /// The footer in the bytes after an end mark. Anything else there is not an error: people add all sorts.
    pub(super) fn parse(tail: &[u8]) -> Option<Self> {
        let start = tail.windows(SIGNATURE.len()).position(|window| window == SIGNATURE)?;
        let lumps = Resources::new(vec![Archive::from_bytes("footer", tail[start..].to_vec()).ok()?]);
        let text = |name| lumps.lump(name).map(|lump| decode_text(&lump.bytes())).unwrap_or_default();
        let mut footer = Self::default();
        footer.read_arguments(&text(ARGUMENTS_LUMP));
        footer.read_checks(&text(SMELT_LUMP));
        Some(footer)
    }

    /// How the loaded files differ from the recorded ones: by contents if the footer has checksums, else by name.
    pub fn difference(&self, content: &Content) -> Option<String> {
        if !self.checksums.is_empty() {
            return content.difference_from(&self.checksums);
        }
        let mut names = self.iwad.iter().chain(&self.files).chain(&self.patches);
        let absent = names.find(|name| !content.file_names().any(|file| file.eq_ignore_ascii_case(name)))?;
        Some(format!("it was made with {absent}, which is not loaded"))
    }

    fn read_arguments(&mut self, line: &str) {
        let mut flag = "";
        for (word, quoted) in words(line) {
            if !quoted && word.starts_with('-') {
                flag = word;
            }
            match flag {
                "-solo-net" => self.flags.solo_net = true,
                "-coop_spawns" => self.flags.coop_spawns = true,
                "-fast" => self.flags.fast = true,
                "-respawn" => self.flags.respawn = true,
                "-nomonsters" => self.flags.no_monsters = true,
                _ if word == flag => {}
                "-iwad" => self.iwad = Some(file_name(word)),
                "-file" => self.files.push(file_name(word)),
                "-deh" => self.patches.push(file_name(word)),
                "-complevel" => self.flags.complevel = word.parse().ok().and_then(Complevel::new),
                _ => {}
            }
        }
    }

    fn read_checks(&mut self, text: &str) {
        let hex = |word| u32::from_str_radix(word, 16).ok();
        let mut lines = text.lines();
        if lines.next() != Some(SMELT_VERSION) {
            return;
        }
        for (key, value) in lines.filter_map(|line| line.split_once(' ')) {
            match (key, value.split_once(' ')) {
                ("file", Some((sum, name))) => {
                    self.checksums.extend(hex(sum).map(|sum| FileSum::new(name, sum)))
                }
                ("seconds", _) => self.hashes = value.split(' ').map_while(hex).collect(),
                _ => {}
            }
        }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let port = concat!("Smelt ", env!("CARGO_PKG_VERSION"));
        // The unnamed lumps put each part on a line of its own for those who open a demo in an editor.
        let (checks, arguments, gap) = (self.checks(), self.arguments(), ("", "\n"));
        wad(&[gap, (SMELT_LUMP, &checks), gap, (PORT_LUMP, port), gap, (ARGUMENTS_LUMP, &arguments), gap])
    }

    fn arguments(&self) -> String {
        let mut line = String::new();
        for (flag, names) in
            [("-iwad", self.iwad.as_slice()), ("-file", &self.files), ("-deh", &self.patches)]
        {
            if !names.is_empty() {
                line += flag;
                // The format has no way to write a quote within a name.
                line.extend(names.iter().map(|name| format!(" \"{}\"", name.replace('"', "'"))));
                line.push(' ');
            }
        }
        let DemoFlags { complevel, solo_net, coop_spawns, fast, respawn, no_monsters } = self.flags;
        line.extend(complevel.map(|level| format!("-complevel {} ", level.number())));
        let switches = [
            (solo_net, "-solo-net "),
            (coop_spawns, "-coop_spawns "),
            (fast, "-fast "),
            (respawn, "-respawn "),
            (no_monsters, "-nomonsters "),
        ];
        line.extend(switches.into_iter().filter_map(|(on, flag)| on.then_some(flag)));
        line
    }

    fn checks(&self) -> String {
        let mut text = format!("{SMELT_VERSION}\n");
        text.extend(self.checksums.iter().map(|file| format!("file {:08x} {}\n", file.checksum, file.name)));
        text += "seconds";
        for hash in &self.hashes {
            let _ = write!(text, " {hash:08x}");
        }
        text
    }
}

/// The words of a command line, each with whether it stood in quotes.
fn words(line: &str) -> impl Iterator<Item = (&str, bool)> {
    line.split('"').zip([false, true].into_iter().cycle()).flat_map(|(part, quoted)| {
        let words = part.split(move |letter: char| !quoted && letter.is_whitespace());
        words.filter(|word| !word.is_empty()).map(move |word| (word, quoted))
    })
}

fn wad(lumps: &[(&str, &str)]) -> Vec<u8> {
    const HEADER_LEN: usize = 12;
    let word = |number: usize| (number as u32).to_le_bytes();
    let (mut data, mut directory) = (Vec::new(), Vec::new());
    for (name, text) in lumps {
        directory.extend([word(HEADER_LEN + data.len()), word(text.len())].as_flattened());
        directory.extend(LumpName::new(name).padded());
        data.extend(text.bytes());
    }
    [SIGNATURE, &word(lumps.len()), &word(HEADER_LEN + data.len()), &data, &directory].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_ports_footer_gives_bare_names_and_flags() {
        let arguments = r#"-iwad "doom2.wad" -file "my maps.wad" "-odd.wad" ..\x/../up.wad -deh a.deh -complevel 4 -solo-net -set overrun_spechit_emulate=1"#;
        let tail = [b"some text".as_slice(), &wad(&[("VERSION", "2"), (ARGUMENTS_LUMP, arguments)])].concat();
        let footer = Footer::parse(&tail).unwrap();
        assert_eq!(footer.iwad.as_deref(), Some("doom2.wad"));
        assert_eq!(footer.files, ["my maps.wad", "-odd.wad", "up.wad"]);
        assert_eq!(footer.patches, ["a.deh"]);
        let complevel = Complevel::new(4);
        assert_eq!(footer.flags, DemoFlags { complevel, solo_net: true, ..DemoFlags::default() });
    }

    #[test]
    fn a_footer_reads_back_as_it_was_written() {
        let footer = Footer {
            iwad: Some("doom2.wad".into()),
            files: vec!["café noir.wad".into()],
            patches: vec!["a.deh".into(), "b.bex".into()],
            flags: DemoFlags { complevel: Complevel::new(2), coop_spawns: true, ..DemoFlags::default() },
            hashes: vec![1, u32::MAX],
            checksums: vec![FileSum::new("café noir.wad", 0xabc)],
        };
        assert_eq!(Footer::parse(&footer.to_bytes()), Some(footer));
    }

    #[test]
    fn text_or_a_broken_wad_after_the_end_mark_is_no_footer() {
        assert_eq!(Footer::parse(b"Player: someone"), None);
        assert_eq!(Footer::parse(b"PWAD\xff\xff\xff\x7f\0\0"), None);
    }
}
