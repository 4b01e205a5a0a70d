//! Quirks as a command line or a demo's footer spells them.

use std::fmt;

use super::prboom::FAULTS;
use super::{DsdaVersion, LowMemory, Overflows, PrBoomFaults, PrBoomVersion, Quirks};

pub(super) const OVERFLOWS: [(&str, Overflows); 5] = [
    ("spechit", Overflows::SPECHIT),
    ("reject", Overflows::REJECT),
    ("intercept", Overflows::INTERCEPTS),
    ("donut", Overflows::DONUT),
    ("missedbackside", Overflows::MISSING_BACK_SIDE),
];
const MEMORIES: [(&str, LowMemory); 3] =
    [("dos622", LowMemory::Dos622), ("dos71", LowMemory::Dos71), ("dosbox", LowMemory::DosBox)];

/// One change to the [`Quirks`]. All but the first are spelled as in dsda-doom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum QuirkFlag {
    /// `--quirks dsda-0.28`: that release's rules and picture. With 0.25 comes every overflow, as in Smelt 0.1.
    Dsda(DsdaVersion),
    /// `-chain_episodes`: the end of an episode leads to the next.
    ChainEpisodes,
    /// `-spechit ADDRESS`: where the spechit overflow takes the array of lines to begin.
    Spechit(u32),
    /// `-set overrun_donut_emulate=1`: whether an overflow is imitated.
    Overflow(Overflows, bool),
    /// `-setmem dos71`.
    Memory(LowMemory),
    /// `-emulate 2.4.8.1`: the faults of that release of PrBoom+.
    Emulate(PrBoomVersion),
    /// One of those faults, each of which has a flag.
    Fault(PrBoomFaults),
    /// `-blockmap`: the stored blockmap is passed over.
    RebuildBlockmap,
    /// `-force_old_zdoom_nodes`: GL nodes are used only if there are no others.
    OldNodes,
}

impl QuirkFlag {
    /// The names of the flags that each ask for a fault of PrBoom+.
    pub fn fault_names() -> impl Iterator<Item = &'static str> {
        FAULTS.into_iter().map(|(name, ..)| name)
    }

    /// Reads a flag, whose name has no dash. Returns `None` for one that is about something else.
    ///
    /// # Errors
    /// If the value is wrong. The error says what was expected.
    pub fn parse(name: &str, value: &str) -> Result<Option<Self>, &'static str> {
        Ok(Some(match name {
            "quirks" => Self::Dsda(
                (value.strip_prefix("dsda-").and_then(DsdaVersion::parse))
                    .filter(|&version| version <= DsdaVersion::CURRENT)
                    .ok_or("expected a release of dsda-doom up to 0.29, such as dsda-0.25 or dsda-0.28.1")?,
            ),
            "chain_episodes" => Self::ChainEpisodes,
            "spechit" => Self::Spechit(address(value).ok_or("expected an address such as 2230937832 or 0x84f968e8")?),
            "set" => overflow(value).ok_or(
                "expected overrun_NAME_emulate=0 or =1, for spechit, reject, intercept, donut or missedbackside",
            )?,
            "setmem" => Self::Memory(
                (MEMORIES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(value)))
                    .ok_or("expected dos622, dos71 or dosbox")?
                    .1,
            ),
            "emulate" => Self::Emulate(PrBoomVersion::parse(value).ok_or("expected a version such as 2.4.8.1")?),
            "blockmap" => Self::RebuildBlockmap,
            "force_old_zdoom_nodes" => Self::OldNodes,
            _ => return Ok(FAULTS.into_iter().find(|row| row.0 == name).map(|(_, fault, _)| Self::Fault(fault))),
        }))
    }
}

/// Footers write an address above 2^31 as a negative number, and text files as it is.
fn address(text: &str) -> Option<u32> {
    match text.to_ascii_lowercase().strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => text.parse().ok().or(text.parse().ok().map(i32::cast_unsigned)),
    }
}

fn overflow(assignment: &str) -> Option<QuirkFlag> {
    let (name, value) = assignment.split_once('=')?;
    let overflow = match name.trim().strip_prefix("overrun_")?.strip_suffix("_emulate")? {
        // dsda-doom plays the same with this one as without it.
        "playeringame" => Overflows::empty(),
        name => OVERFLOWS.into_iter().find(|row| row.0 == name)?.1,
    };
    Some(QuirkFlag::Overflow(overflow, value.trim().parse::<u8>().ok()? != 0))
}

impl fmt::Display for QuirkFlag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fn name_of<T: PartialEq>(
            names: impl IntoIterator<Item = (&'static str, T)>,
            value: T,
        ) -> &'static str {
            names.into_iter().find(|row| row.1 == value).map_or("", |row| row.0)
        }
        match *self {
            Self::Dsda(version) => write!(f, "--quirks dsda-{version}"),
            Self::ChainEpisodes => write!(f, "-chain_episodes"),
            Self::Spechit(address) => write!(f, "-spechit {}", address.cast_signed()),
            Self::Overflow(overflow, on) => {
                write!(f, "-set overrun_{}_emulate={}", name_of(OVERFLOWS, overflow), u8::from(on))
            }
            Self::Memory(memory) => write!(f, "-setmem {}", name_of(MEMORIES, memory)),
            Self::Emulate(version) => write!(f, "-emulate {version}"),
            Self::Fault(fault) => {
                write!(f, "-{}", name_of(FAULTS.map(|(name, fault, _)| (name, fault)), fault))
            }
            Self::RebuildBlockmap => write!(f, "-blockmap"),
            Self::OldNodes => write!(f, "-force_old_zdoom_nodes"),
        }
    }
}

impl Quirks {
    /// These quirks with some flags. A release that one names comes before the others, wherever it stands.
    #[must_use]
    pub fn with(mut self, flags: &[QuirkFlag]) -> Self {
        let names_release = |flag: &&QuirkFlag| matches!(flag, QuirkFlag::Dsda(_));
        for flag in flags.iter().filter(names_release).chain(flags.iter().filter(|flag| !names_release(flag)))
        {
            match *flag {
                QuirkFlag::Dsda(dsda) => {
                    let release =
                        if dsda > DsdaVersion::OLDEST { Self::of_dsda(dsda) } else { Self::FIRST_RELEASE };
                    self = Self { old_picture: !release.since(29, 4), ..release };
                }
                QuirkFlag::ChainEpisodes => self.chain_episodes = true,
                // dsda-doom takes 0 for "not given".
                QuirkFlag::Spechit(address) => {
                    self.lines_address = Some(address).filter(|&address| address != 0)
                }
                QuirkFlag::Overflow(overflow, on) => self.unemulated.set(overflow, !on),
                QuirkFlag::Memory(memory) => self.low_memory = memory,
                QuirkFlag::Emulate(version) => self.prboom = Some(version),
                QuirkFlag::Fault(fault) => self.forced_faults |= fault,
                QuirkFlag::RebuildBlockmap => self.rebuild_blockmap = true,
                QuirkFlag::OldNodes => self.old_nodes = true,
            }
        }
        self
    }

    /// The flags that dsda-doom needs to play like this, if it is the release that [`Self::dsda`] names.
    pub fn flags(&self) -> Vec<QuirkFlag> {
        let usual = Self::of_dsda(self.dsda);
        let changed = self.unemulated ^ usual.unemulated;
        let single = [
            self.chain_episodes.then_some(QuirkFlag::ChainEpisodes),
            self.prboom.map(QuirkFlag::Emulate),
            self.lines_address.map(QuirkFlag::Spechit),
            (self.low_memory != usual.low_memory).then_some(QuirkFlag::Memory(self.low_memory)),
            self.rebuild_blockmap.then_some(QuirkFlag::RebuildBlockmap),
            self.old_nodes.then_some(QuirkFlag::OldNodes),
        ];
        (single.into_iter().flatten())
            .chain(changed.iter().map(|overflow| QuirkFlag::Overflow(overflow, self.emulates(overflow))))
            .chain(self.forced_faults.iter().map(QuirkFlag::Fault))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Option<QuirkFlag>, &'static str> {
        let (name, value) = text.split_once(' ').unwrap_or((text, ""));
        QuirkFlag::parse(name.trim_start_matches('-'), value)
    }

    #[test]
    fn flags_are_written_as_they_are_read() {
        let texts = [
            "-chain_episodes",
            "-emulate 2.4.8.1",
            "-spechit -2064029464",
            "-setmem dosbox",
            "-blockmap",
            "-force_old_zdoom_nodes",
            "-set overrun_spechit_emulate=0",
            "-set overrun_donut_emulate=1",
            "-force_prboom_friction",
        ];
        let quirks = Quirks::default().with(&texts.map(|text| parse(text).unwrap().unwrap()));
        assert_eq!(quirks.flags().iter().map(ToString::to_string).collect::<Vec<_>>(), texts);
        assert_eq!(Quirks::default().flags(), []);
    }

    #[test]
    fn an_address_may_be_signed_unsigned_or_hexadecimal() {
        for text in ["-spechit -2064029464", "-spechit 2230937832", "-spechit 0x84F968E8"] {
            assert_eq!(parse(text), Ok(Some(QuirkFlag::Spechit(0x84f9_68e8))));
        }
    }

    #[test]
    fn a_wrong_value_is_an_error_and_another_flag_is_none() {
        let wrong = ["--quirks dsda-0.30", "--quirks woof", "-spechit", "-set mouse=1", "-emulate 1.2.3.4.5"];
        assert!(wrong.into_iter().all(|text| parse(text).is_err()));
        assert_eq!(parse("-iwad doom2.wad"), Ok(None));
    }

    #[test]
    fn a_release_does_not_undo_the_flags_before_it() {
        let flags =
            ["-set overrun_donut_emulate=0", "--quirks dsda-0.25"].map(|text| parse(text).unwrap().unwrap());
        let quirks = Quirks::default().with(&flags);
        assert!(!quirks.emulates(Overflows::DONUT) && quirks.emulates(Overflows::MISSING_BACK_SIDE));
    }
}
