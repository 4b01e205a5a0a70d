//! What the query of a link asks for. Its words are the command line's flags.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use smelt_app::{ComplevelFlag, Moment, Rules, Warp};
use smelt_sim::{MAX_PLAYERS, Multiplayer, Skill};
use smelt_wad::{LumpName, printable};

use crate::library::Library;

#[derive(Default)]
pub(crate) struct Link {
    /// Of the IWAD, the added files and the demo.
    pub(crate) paths: Vec<String>,
    pub(crate) showcase: bool,
    pub(crate) demo_lump: Option<String>,
    pub(crate) skip: Option<Moment>,
    pub(crate) warp: Option<Warp>,
    pub(crate) skill: Option<Skill>,
    pub(crate) complevel: Option<ComplevelFlag>,
    pub(crate) rules: Rules,
    pub(crate) split: usize,
}

impl Link {
    /// `None` if the query asks for nothing.
    pub(crate) fn parse(query: &str, library: &Library) -> Result<Option<Self>> {
        let (mut link, mut asks) = (Self::default(), false);
        for (word, value) in form_urlencoded::parse(query.trim_start_matches('?').as_bytes()) {
            let said = || printable(&format!("the link's {word}={value}"));
            if link.take(&word.to_lowercase(), &value, library).with_context(said)? {
                asks = true;
            } else {
                log::warn!("{} means nothing to Smelt", said());
            }
        }
        Ok(asks.then_some(link))
    }

    /// Tells whether the word is known.
    fn take(&mut self, word: &str, value: &str, library: &Library) -> Result<bool> {
        let on_host = || format!("link/{value}");
        match word {
            "iwad" => {
                self.paths.insert(0, library.game_named(value).map_or_else(on_host, |game| game.path.clone()))
            }
            "playdemo" if value.len() <= LumpName::MAX_LEN && !value.contains(['.', '/']) => {
                self.demo_lump = Some(value.to_owned());
            }
            "file" | "deh" | "playdemo" => self.paths.push(on_host()),
            "showcase" => self.showcase = true,
            "skipsec" => self.skip = Some(parse(value)?),
            "warp" => self.warp = Some(parse(value)?),
            "skill" => {
                let index = value.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
                self.skill = Some(*index.and_then(|index| Skill::ALL.get(index)).context("expected 1 to 5")?);
            }
            "complevel" => self.complevel = Some(parse(value)?),
            "split" => {
                self.split = value
                    .parse()
                    .ok()
                    .filter(|seats| (1..=MAX_PLAYERS).contains(seats))
                    .context("expected 1 to 4")?
            }
            "deathmatch" => self.rules.deathmatch = Some(Multiplayer::Deathmatch),
            "altdeath" => self.rules.deathmatch = Some(Multiplayer::AltDeathmatch),
            "fast" => self.rules.fast = true,
            "respawn" => self.rules.respawn = true,
            "nomonsters" => self.rules.no_monsters = true,
            "pistolstart" => self.rules.pistol_start = true,
            "solo-net" => self.rules.solo_net = true,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

fn parse<T: FromStr<Err: Display>>(value: &str) -> Result<T> {
    value.parse().map_err(|error| anyhow!("{error}"))
}
