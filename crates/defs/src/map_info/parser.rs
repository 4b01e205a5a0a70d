//! Reads UMAPINFO's entries.

use smelt_wad::{LumpName, decode_text};

use super::{
    BossAction, Clearable, Ending, Episode, MapEntry, MapInfo, MapScreens,
    tokens::{Token, Tokens},
};
use crate::{
    Definitions, GameMode, MapId, ParseError, ThingType,
    number::leading_number,
    problem::{Reporter, quote},
};

/// The line types that need no tag: the exits.
const EXITS: [u16; 8] = [11, 51, 52, 124, 2069, 2070, 2072, 2073];

type Parsed<T = ()> = Result<T, ParseError>;

pub(super) fn read(
    info: &mut MapInfo,
    file: &str,
    bytes: &[u8],
    mode: GameMode,
    definitions: &Definitions,
) -> Parsed {
    let text = decode_text(bytes);
    let mut parser =
        Parser { tokens: Tokens::new(&text), reporter: Reporter::new(file), info, mode, definitions };
    loop {
        match parser.tokens.next() {
            Token::End => return Ok(()),
            Token::Word(word) if word == "map" => parser.entry()?,
            other => return Err(parser.expected("\"map\"", &other)),
        }
    }
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    reporter: Reporter,
    info: &'a mut MapInfo,
    mode: GameMode,
    definitions: &'a Definitions,
}

impl Parser<'_> {
    fn entry(&mut self) -> Parsed {
        let name = self.name("a map's name")?;
        let map = self.map_named(&name)?;
        self.sign('{')?;
        let (mut entry, mut screens) = (MapEntry::default(), MapScreens::default());
        while !self.tokens.skip('}') {
            let key = match self.tokens.next() {
                Token::Word(key) => key,
                other => return Err(self.expected("a key or \"}\"", &other)),
            };
            self.sign('=')?;
            match key.as_str() {
                "exitanim" => screens.exit = self.lump()?,
                "enteranim" => screens.enter = self.lump()?,
                "endfinale" => screens.finale = self.lump()?,
                key => self.property(key, &mut entry, map)?,
            }
        }
        if let Some(map) = map {
            self.info.screens.remove(&map);
            if screens != MapScreens::default() {
                self.info.screens.insert(map, MapScreens { next: entry.next, ..screens });
            }
            entry.settle_exit(map, self.mode, self.info.last_map);
            self.info.maps.insert(map, entry);
        }
        Ok(())
    }

    fn property(&mut self, key: &str, entry: &mut MapEntry, map: Option<MapId>) -> Parsed {
        match key {
            "levelname" => entry.name = Some(self.text()?),
            "label" => entry.label = self.clearable()?,
            "author" => entry.author = Some(self.text()?),
            "levelpic" => entry.name_picture = self.lump()?,
            "next" => entry.next = self.map()?,
            "nextsecret" => entry.next_secret = self.map()?,
            "skytexture" => entry.sky = self.lump()?,
            "music" => entry.music = self.lump()?,
            "exitpic" => entry.exit_picture = self.lump()?,
            "enterpic" => entry.enter_picture = self.lump()?,
            "partime" => entry.par_seconds = Some(self.number()?).filter(|&seconds| seconds != 0),
            "endgame" => entry.ending = self.ending(Ending::Usual)?,
            "endbunny" => entry.ending = self.ending(Ending::Bunny)?,
            "endcast" => entry.ending = self.ending(Ending::Cast)?,
            "endpic" => entry.ending = self.lump()?.map(Ending::Picture),
            "nointermission" => entry.skips_intermission = self.flag()?,
            "intertext" => entry.story = self.clearable()?,
            "intertextsecret" => entry.secret_story = self.clearable()?,
            "interbackdrop" => entry.story_background = self.lump()?,
            "intermusic" => entry.story_music = self.lump()?,
            "episode" => self.episode(map)?,
            "bossaction" => self.boss_action(entry, Self::thing_of_class)?,
            "bossactionednum" => self.boss_action(entry, Self::thing_placed_by)?,
            // The specification leaves other keys to other ports.
            _ => self.list(|parser| parser.name("a value")).map(drop)?,
        }
        Ok(())
    }

    fn episode(&mut self, map: Option<MapId>) -> Parsed {
        let parts = if self.skip_clear() { None } else { Some(self.list(Self::text)?) };
        let Some(map) = map else { return Ok(()) };
        match parts.map(Vec::into_iter) {
            None => (self.info.episodes, self.info.clears_episodes) = (Vec::new(), true),
            Some(mut parts) => self.info.episodes.push(Episode {
                map,
                picture: parts.next().unwrap_or_default().into(),
                name: parts.next().unwrap_or_default(),
                key: parts.next().and_then(|key| key.to_lowercase().chars().next()),
            }),
        }
        Ok(())
    }

    fn boss_action(&mut self, entry: &mut MapEntry, find: fn(&Self, &str) -> Option<ThingType>) -> Parsed {
        if self.skip_clear() {
            entry.boss_actions = Some(Vec::new());
            return Ok(());
        }
        let class = self.name("a type of thing")?;
        self.sign(',')?;
        let special = self.number()? as u16;
        self.sign(',')?;
        let tag = self.number()? as i16;

        let line = self.tokens.line;
        match find(self, &class) {
            None => self.reporter.warn(line, format_args!("there is no type of thing {}", quote(&class))),
            Some(_) if tag == 0 && !EXITS.contains(&special) => {
                self.reporter.warn(line, "a bossaction needs a tag, unless it ends the level");
            }
            Some(thing) => {
                entry.boss_actions.get_or_insert_default().push(BossAction { thing, special, tag })
            }
        }
        Ok(())
    }

    fn thing_placed_by(&self, editor_number: &str) -> Option<ThingType> {
        self.definitions.thing_placed_by(editor_number.parse().ok().filter(|&number| number != -1)?)
    }

    /// ID24 lets DeHackEd's number stand for a class.
    fn thing_of_class(&self, class: &str) -> Option<ThingType> {
        if let Ok(number) = class.parse() {
            return self.definitions.thing_numbered(number);
        }
        let class = class.to_ascii_lowercase();
        if let Some(index) = class.strip_prefix("deh_actor_") {
            return self.definitions.thing_numbered(index.parse::<i32>().ok()?.checked_add(1)?);
        }
        let mut things = self.definitions.things.entries().take_while(|(_, thing)| !thing.class.is_empty());
        things.find(|(_, thing)| thing.class.eq_ignore_ascii_case(&class)).map(|(id, _)| id)
    }

    fn map(&mut self) -> Parsed<Option<MapId>> {
        let name = self.name("a map's name")?;
        self.map_named(&name)
    }

    /// The map, unless it is the other game's.
    fn map_named(&self, name: &str) -> Parsed<Option<MapId>> {
        let map = MapId::parse(name).ok_or_else(|| {
            self.reporter.error(
                self.tokens.line,
                format_args!("{} is no map's name, such as MAP01 or E1M1", quote(name)),
            )
        })?;
        Ok((name.starts_with(['m', 'M']) == (self.mode == GameMode::Commercial)).then_some(map))
    }

    fn ending(&mut self, ending: Ending) -> Parsed<Option<Ending>> {
        Ok(Some(if self.flag()? { ending } else { Ending::None }))
    }

    fn clearable(&mut self) -> Parsed<Clearable> {
        Ok(if self.skip_clear() {
            Clearable::Cleared
        } else {
            Clearable::Set(self.list(Self::text)?.join("\n"))
        })
    }

    fn skip_clear(&mut self) -> bool {
        let mut ahead = self.tokens.clone();
        let is_clear = matches!(ahead.next(), Token::Word(word) if word == "clear");
        if is_clear {
            self.tokens = ahead;
        }
        is_clear
    }

    /// Values with commas between them.
    fn list(&mut self, item: impl Fn(&mut Self) -> Parsed<String>) -> Parsed<Vec<String>> {
        let mut items = vec![item(self)?];
        while self.tokens.skip(',') {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn lump(&mut self) -> Parsed<Option<LumpName>> {
        let name = self.name("a lump's name")?;
        if name.len() > LumpName::MAX_LEN {
            let cause = format_args!("{} is longer than a lump's name can be", quote(&name));
            return Err(self.reporter.error(self.tokens.line, cause));
        }
        Ok((!name.is_empty()).then(|| name.into()))
    }

    /// A name, with or without quotes.
    fn name(&mut self, what: &str) -> Parsed<String> {
        match self.tokens.next() {
            Token::Word(name) | Token::Text(name) => Ok(name),
            other => Err(self.expected(what, &other)),
        }
    }

    fn text(&mut self) -> Parsed<String> {
        match self.tokens.next() {
            Token::Text(text) => Ok(text),
            other => Err(self.expected("a string in double quotes", &other)),
        }
    }

    fn number(&mut self) -> Parsed<i32> {
        let word = self.name("a number")?;
        leading_number(&word).ok_or_else(|| self.expected("a number", &Token::Word(word)))
    }

    fn flag(&mut self) -> Parsed<bool> {
        let word = self.name("true or false")?;
        word.to_ascii_lowercase().parse().map_err(|_| self.expected("true or false", &Token::Word(word)))
    }

    fn sign(&mut self, sign: char) -> Parsed {
        match self.tokens.next() {
            found if found == Token::Sign(sign) => Ok(()),
            other => Err(self.expected(&Token::Sign(sign).to_string(), &other)),
        }
    }

    fn expected(&self, what: &str, found: &Token) -> ParseError {
        self.reporter.error(self.tokens.line, format_args!("expected {what}, but found {found}"))
    }
}
