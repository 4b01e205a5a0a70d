//! The small WAD after a demo's end mark, which says how the demo was recorded.

use std::fmt::Write;

use smelt_sim::{Complevel, DsdaVersion, QuirkFlag, Quirks};
use smelt_wad::{Archive, LumpName, Resources, decode_text, printable};

use super::DemoFlags;
use super::aids::Aids;
use crate::content::file_name;
use crate::{Content, FileSum};

const SIGNATURE: &[u8] = b"PWAD";
const PORT_LUMP: &str = "PORTNAME";
const ARGUMENTS_LUMP: &str = "CMDLINE";
const FEATURES_LUMP: &str = "FEATURES";
/// The rules, aids, checksums and state hashes. Other ports ignore this lump.
const SMELT_LUMP: &str = "SMELT";
/// The first line of that lump. Hashes of another version would not be comparable.
const SMELT_VERSION: &str = "version 1";
const NO_AIDS: &str = "none";

/// What a demo says of itself. Names are bare: none holds a folder or a control character.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Footer {
    /// The IWAD that it was recorded with.
    pub iwad: Option<String>,
    /// The other WADs, in load order.
    pub files: Vec<String>,
    /// The DeHackEd patches, in load order.
    pub patches: Vec<String>,
    port: String,
    pub(super) flags: DemoFlags,
    /// How that port played with no flags.
    pub(super) port_quirks: Quirks,
    pub(super) quirk_flags: Vec<QuirkFlag>,
    pub(super) aids: Option<Aids>,
    pub(super) hashes: Vec<u32>,
    checksums: Vec<FileSum>,
}

impl Footer {
    pub(super) fn new(
        content: &Content,
        flags: DemoFlags,
        quirks: Quirks,
        aids: Aids,
        hashes: Vec<u32>,
    ) -> Self {
        let checksums = content.files();
        let mut names = checksums.iter().map(|file| file.name.clone());
        let iwad = names.next();
        let files = names.by_ref().take(content.resources().archives().len().saturating_sub(1)).collect();
        Self {
            iwad,
            files,
            patches: names.collect(),
            port: concat!("Smelt ", env!("CARGO_PKG_VERSION")).to_owned(),
            flags,
            port_quirks: Quirks::of_dsda(quirks.dsda()),
            quirk_flags: quirks.flags(),
            aids: Some(aids),
            hashes,
            checksums,
        }
    }

    /// The footer in the bytes after an end mark. Anything else there is not an error: people add all sorts.
    pub(super) fn parse(tail: &[u8]) -> Option<Self> {
        let start = tail.windows(SIGNATURE.len()).position(|window| window == SIGNATURE)?;
        let lumps = Resources::new(vec![Archive::from_bytes("footer", tail[start..].to_vec()).ok()?]);
        let text = |name| lumps.lump(name).map(|lump| decode_text(&lump.bytes())).unwrap_or_default();
        let port = printable(text(PORT_LUMP).trim());
        let aids = Aids::of_features(&text(FEATURES_LUMP));
        let mut footer = Self { port_quirks: quirks_of_port(&port), port, aids, ..Self::default() };
        footer.read_arguments(&text(ARGUMENTS_LUMP));
        footer.read_checks(&text(SMELT_LUMP));
        Some(footer)
    }

    /// The program that recorded the demo, if it says.
    pub fn port(&self) -> Option<&str> {
        Some(self.port.as_str()).filter(|port| !port.is_empty())
    }

    /// The aids that the runner used, or `None` if the port that recorded the demo kept no list.
    pub fn aids(&self) -> Option<Vec<&str>> {
        self.aids.as_ref().map(|aids| aids.names.iter().map(String::as_str).collect())
    }

    /// The demos that this one went on from, earliest first.
    pub fn taken_over_from(&self) -> &[String] {
        self.aids.as_ref().map_or(&[], |aids| &aids.sources)
    }

    /// How the loaded files differ from the recorded ones: by contents if the footer has checksums, else by name.
    pub fn difference(&self, content: &Content) -> Option<String> {
        if !self.checksums.is_empty() {
            return content.difference_from(&self.checksums);
        }
        Some(format!("it was made with {}, which is not loaded", self.missing_files(content).first()?))
    }

    /// The files that it names and that are not loaded, under that name or another.
    pub fn missing_files(&self, content: &Content) -> Vec<&str> {
        let is_renamed = |name: &str| {
            let sum = self.checksums.iter().find(|file| file.name == name);
            sum.is_some_and(|sum| content.files().iter().any(|file| file.checksum == sum.checksum))
        };
        let is_loaded =
            |name: &str| content.file_names().any(|file| file.eq_ignore_ascii_case(name)) || is_renamed(name);
        let names = self.iwad.iter().chain(&self.files).chain(&self.patches);
        names.map(String::as_str).filter(|name| !is_loaded(name)).collect()
    }

    fn read_arguments(&mut self, line: &str) {
        for (flag, values) in flags(line) {
            let names = values.iter().map(|value| file_name(value));
            match flag {
                "solo-net" => self.flags.solo_net = true,
                "coop_spawns" => self.flags.coop_spawns = true,
                "fast" => self.flags.fast = true,
                "respawn" => self.flags.respawn = true,
                "nomonsters" => self.flags.no_monsters = true,
                "iwad" => self.iwad = names.into_iter().next_back(),
                "file" => self.files.extend(names),
                "deh" => self.patches.extend(names),
                "complevel" => self.flags.complevel = values.concat().parse().ok().and_then(Complevel::new),
                _ => match QuirkFlag::parse(flag, &values.concat()) {
                    Ok(quirk) => self.quirk_flags.extend(quirk),
                    Err(cause) => log::warn!(
                        "a demo's footer: -{flag} {} is ignored: {cause}",
                        printable(&values.join(" "))
                    ),
                },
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
                ("rules", _) => {
                    let dsda = value.strip_prefix("dsda-").and_then(DsdaVersion::parse);
                    self.port_quirks = dsda.map(Quirks::of_dsda).unwrap_or_default();
                }
                ("aids", _) => {
                    self.aids = Some(Aids::named(value.split(' ').filter(|&name| name != NO_AIDS)))
                }
                ("from", _) => self.aids.get_or_insert_default().sources.push(file_name(value)),
                ("seconds", _) => self.hashes = value.split(' ').map_while(hex).collect(),
                _ => {}
            }
        }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        // The unnamed lumps put each part on a line of its own for those who open a demo in an editor.
        let (checks, arguments, gap) = (self.checks(), self.arguments(), ("", "\n"));
        wad(&[
            gap,
            (SMELT_LUMP, &checks),
            gap,
            (PORT_LUMP, &self.port),
            gap,
            (ARGUMENTS_LUMP, &arguments),
            gap,
        ])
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
        line.extend(self.quirk_flags.iter().map(|flag| format!("{flag} ")));
        line
    }

    fn checks(&self) -> String {
        let mut text = format!("{SMELT_VERSION}\nrules dsda-{}\n", self.port_quirks.dsda());
        if let Some(names) = self.aids() {
            let _ = writeln!(
                text,
                "aids {}",
                if names.is_empty() { NO_AIDS.to_owned() } else { names.join(" ") }
            );
        }
        text.extend(self.taken_over_from().iter().map(|name| format!("from {name}\n")));
        text.extend(self.checksums.iter().map(|file| format!("file {:08x} {}\n", file.checksum, file.name)));
        text += "seconds";
        for hash in &self.hashes {
            let _ = write!(text, " {hash:08x}");
        }
        text
    }
}

/// How a port plays, by its name and version. A Smelt later than 0.1 says so itself, in its own lump.
fn quirks_of_port(port: &str) -> Quirks {
    let port = port.to_lowercase();
    let (name, version) = port.split_once(' ').unwrap_or((&port, ""));
    let version =
        version.split(|letter: char| !letter.is_ascii_digit() && letter != '.').find_map(DsdaVersion::parse);
    match name {
        "smelt" => Quirks::FIRST_RELEASE,
        "dsda-doom" => {
            version.map(|version| Quirks::of_dsda(version.max(DsdaVersion::OLDEST))).unwrap_or_default()
        }
        _ if name.starts_with("prboom") => Quirks::of_dsda(DsdaVersion::OLDEST),
        _ => Quirks::default(),
    }
}

/// Each flag of a command line, without its dash, and the words after it.
fn flags(line: &str) -> Vec<(&str, Vec<&str>)> {
    let mut flags = Vec::new();
    for (word, quoted) in words(line) {
        // A negative number is a value.
        match word
            .strip_prefix('-')
            .filter(|name| !quoted && !name.starts_with(|first: char| first.is_ascii_digit()))
        {
            Some(name) => flags.push((name, Vec::new())),
            None => flags.last_mut().into_iter().for_each(|(_, values)| values.push(word)),
        }
    }
    flags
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
        assert_eq!(footer.quirk_flags, [QuirkFlag::Overflow(smelt_sim::Overflows::SPECHIT, true)]);
    }

    #[test]
    fn the_port_that_is_named_decides_the_rules() {
        let quirks = |port| Footer::parse(&wad(&[(PORT_LUMP, port)])).unwrap().port_quirks;
        let dsda = |version| Quirks::of_dsda(DsdaVersion::parse(version).unwrap());
        assert_eq!(quirks("Smelt 0.1.0"), Quirks::FIRST_RELEASE);
        assert_eq!(["PrBoom-Plus 2.5.1.4", "DSDA-Doom v0.21.3"].map(quirks), [dsda("0.25"); 2]);
        assert_eq!(quirks("dsda-doom 0.28.1\n"), dsda("0.28.1"));
        assert_eq!(["Woof 15.2.0", ""].map(quirks), [Quirks::default(); 2]);
    }

    #[test]
    fn of_dsda_dooms_features_only_the_aids_are_kept() {
        let footer = |features| Footer::parse(&wad(&[(FEATURES_LUMP, features)])).unwrap();
        assert_eq!(footer("Menu, Key Frame, IDDT\n0x01-abc").aids(), Some(vec!["iddt", "key-frame"]));
        assert_eq!(footer("Tachyeres pteneres\n0x00-abc").aids(), Some(vec![]));
        assert_eq!(footer("").aids(), None);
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
            port: "Smelt 0.1.0".into(),
            port_quirks: Quirks::default(),
            quirk_flags: vec![QuirkFlag::ChainEpisodes, QuirkFlag::Spechit(0x84f9_68e8)],
            aids: Some(Aids { sources: vec!["my run.lmp".into()], ..Aids::named(["rewind"].into_iter()) }),
        };
        assert_eq!(Footer::parse(&footer.to_bytes()), Some(footer));
    }

    #[test]
    fn text_or_a_broken_wad_after_the_end_mark_is_no_footer() {
        assert_eq!(Footer::parse(b"Player: someone"), None);
        assert_eq!(Footer::parse(b"PWAD\xff\xff\xff\x7f\0\0"), None);
    }
}
