//! The report as data. Its fields are the keys of `--json`, so their names stay as they are.

use serde::Serialize;
use smelt_defs::{MapId, Strings};
use smelt_launch::Loadout;
use smelt_sim::Complevel;
use smelt_wad::{Lump, Map, printable};

use crate::{
    InspectError, Verdict,
    animations::{self, Animation},
    ceilings::{self, CeilingLine},
    checks,
    faults::Faults,
    files::{self, Files},
    problem::{Kind, Problem},
};

/// Goes up if a key is ever removed or changes its meaning.
const FORMAT: u32 = 1;

/// How to load the files, and what to report.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReportOptions {
    /// The complevel to assume, in place of the one that the files would be played at.
    pub complevel: Option<Complevel>,
    /// `-nodeh`.
    pub skip_dehacked_lumps: bool,
    /// `-nomapinfo`.
    pub skip_map_info: bool,
}

/// What a set of files holds and needs. `Display` gives it as text, and `{:#}` adds every note and stock animation.
#[derive(Debug, Serialize)]
pub struct Report {
    format: u32,
    pub(crate) files: Vec<String>,
    pub(crate) iwad: Iwad,
    /// The one that the files would be played at, which the rest of the report assumes.
    pub(crate) complevel: Level,
    pub(crate) lowest_complevel: Level,
    /// By kind, gravest first.
    pub(crate) problems: Vec<Problem>,
    pub(crate) maps: Vec<MapSummary>,
    /// The file whose ANIMATED lump counts, unless the built-in table does.
    pub(crate) animation_table: Option<String>,
    pub(crate) animations: Vec<Animation>,
    #[serde(flatten)]
    pub(crate) faults: Faults,
    pub(crate) ceiling_lines: Vec<CeilingLine>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Iwad {
    /// The game that the files need, unless any will do.
    pub needed: Option<String>,
    pub reason: String,
    /// The game that they were checked against.
    pub loaded: Option<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Level {
    pub number: u8,
    pub name: &'static str,
    pub reason: String,
}

#[derive(Debug, Serialize)]
pub(crate) struct MapSummary {
    pub name: String,
    pub title: Option<String>,
    pub file: String,
    pub things: usize,
    pub lines: usize,
    pub sectors: usize,
    /// The lowest that this map's own features need.
    pub complevel: u8,
    /// Why it cannot be played.
    pub error: Option<String>,
}

impl Report {
    /// Inspects the files, at `complevel` or else at the one that they would be played at.
    ///
    /// # Errors
    /// A patch, UMAPINFO or the texture tables are refused. A damaged map is part of the report.
    pub fn new(loadout: &Loadout, complevel: Option<Complevel>) -> Result<Self, InspectError> {
        Self::with_options(loadout, &ReportOptions { complevel, ..ReportOptions::default() })
    }

    /// Inspects the files.
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn with_options(loadout: &Loadout, options: &ReportOptions) -> Result<Self, InspectError> {
        let files = Files::read(loadout, options)?;
        let resources = &files.resources;
        let lowest = Verdict::from(files.needs().lowest());
        let chosen = match options.complevel {
            Some(complevel) => Verdict { complevel, reason: "it was asked for".to_owned() },
            None => files.needs().declared().map_or_else(|| lowest.clone(), Verdict::from),
        };

        let (mut maps, mut faults, mut ceiling_lines) = (Vec::new(), Faults::default(), Vec::new());
        let mut problems = checks::of_files(&files);
        for marker in files::maps(loadout, resources) {
            let map = Map::load(resources, marker.name());
            let found = match &map {
                Ok(map) => {
                    faults.add(map, &files, chosen.complevel);
                    ceiling_lines.extend(ceilings::list(map, resources, chosen.complevel));
                    checks::of_map(map, &files, chosen.complevel)
                }
                Err(error) => vec![Problem::new(Kind::Unplayable, error.to_string()).in_map(marker.name())],
            };
            let refusal = found.iter().find(|problem| problem.kind == Kind::Unplayable);
            let error = refusal.map(|problem| problem.message.clone());
            maps.push(MapSummary { error, ..MapSummary::new(marker, &map.unwrap_or_default(), &files) });
            problems.extend(found);
        }
        problems.sort_by_key(|problem| problem.kind);

        let wads = loadout.archives.iter().map(|archive| archive.name().to_owned());
        Ok(Self {
            format: FORMAT,
            files: wads.chain(loadout.patches.iter().map(|patch| patch.name.clone())).collect(),
            iwad: Iwad::new(loadout, &files),
            complevel: chosen.into(),
            lowest_complevel: lowest.into(),
            problems,
            maps,
            animation_table: resources.lump("ANIMATED").map(|lump| lump.archive().name().to_owned()),
            animations: animations::list(&files),
            faults,
            ceiling_lines,
        })
    }

    /// The report as JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key of a report is a string")
    }
}

impl Iwad {
    fn new(loadout: &Loadout, files: &Files) -> Self {
        let loaded = loadout.iwad.as_ref().map(|iwad| iwad.edition.to_string());
        let (needed, reason) = match &files.need {
            Some(need) => (Some(need.edition.to_string()), need.reason.clone()),
            None if files::is_iwad_alone(loadout) => (loaded.clone(), "it is the only file".to_owned()),
            None => (None, "the files have no maps".to_owned()),
        };
        Self { needed, reason, loaded }
    }
}

impl From<Verdict> for Level {
    fn from(Verdict { complevel, reason }: Verdict) -> Self {
        Self { number: complevel.number(), name: complevel.name(), reason }
    }
}

impl MapSummary {
    fn new(marker: Lump, map: &Map, files: &Files) -> Self {
        Self {
            name: marker.name().to_string(),
            title: title(marker, files).map(printable),
            file: marker.archive().name().to_owned(),
            things: map.things.len(),
            lines: map.lines.len(),
            sectors: map.sectors.len(),
            complevel: files.needs().of_map(marker).number(),
            error: None,
        }
    }
}

/// A PWAD's map has a title only if something but the IWAD gives it one.
fn title<'a>(marker: Lump, files: &'a Files) -> Option<&'a str> {
    let map = MapId::parse(&marker.name().to_string())?;
    let from_map_info = files.map_info.map(map).and_then(|entry| entry.name.as_deref());
    let is_in_iwad = files.art.is_some() && marker.id().file() == 0;
    let from_strings = files.definitions.strings.map_name(map, files.edition);
    let usual = Strings::default();
    let usual =
        files.iwad.as_ref().map_or(&usual, |iwad| &iwad.definitions.strings).map_name(map, files.edition);
    from_map_info.or(from_strings.filter(|&name| is_in_iwad || Some(name) != usual))
}
