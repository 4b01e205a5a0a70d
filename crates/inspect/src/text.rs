//! The report as text for a terminal. The alternate form, `{:#}`, leaves nothing out.

use std::fmt::{self, Formatter};

use crate::{
    Report,
    animations::Animation,
    faults::{Fault, Subject},
    report::Level,
};

/// How many places of one fault, or maps with one kind of note, the short form names.
const PLACES_SHOWN: usize = 6;

/// One line under a heading.
struct Row<'a> {
    heading: &'static str,
    is_note: bool,
    map: Option<&'a str>,
    message: String,
    /// What the numbers in `at` count.
    place: &'static str,
    at: &'a [usize],
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (notes, faults): (Vec<_>, Vec<_>) = self.rows().partition(|row| row.is_note);
        let is_broken = |cycle: &&Animation| cycle.broken.is_some() && (out.alternate() || !cycle.is_unused);
        let broken: Vec<_> = self.animations.iter().filter(is_broken).collect();
        self.write_needs(out)?;
        if faults.is_empty() && broken.is_empty() {
            writeln!(out, "\nNo faults were found.")?;
        }
        write_rows(out, &faults)?;
        section(out, "Broken animations", broken)?;
        if out.alternate() { write_rows(out, &notes) } else { sum_up(out, &notes) }?;
        self.write_maps(out)?;
        self.write_animations(out)?;
        self.write_ceiling_lines(out)
    }
}

impl Report {
    /// Every fault and note, with those of one heading together.
    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let problems = self.problems.iter().map(|problem| Row {
            heading: problem.kind.heading(),
            is_note: problem.note,
            map: problem.map.as_deref(),
            message: problem.message.clone(),
            place: problem.place.unwrap_or_default(),
            at: &problem.at,
        });
        let faults = &self.faults;
        let lists = [
            ("Missing textures", "line", &faults.missing_textures),
            ("Textures that lack a patch", "line", &faults.missing_patches),
            ("Missing flats", "sector", &faults.missing_flats),
            ("Unknown things", "thing", &faults.unknown_things),
            ("Unknown line types", "line", &faults.unknown_line_types),
            ("Unknown sector types", "sector", &faults.unknown_sector_types),
            ("Line types from a later complevel", "line", &faults.later_line_types),
            ("Walls with no texture", "line", &faults.bare_walls),
        ];
        problems.chain(lists.into_iter().flat_map(|(heading, place, faults)| {
            faults.iter().map(move |Fault { map, subject, at }| {
                // Many bare walls are tricks, or can never be seen.
                let is_note = matches!(subject, Subject::Part { .. });
                Row { heading, is_note, map: Some(map), message: subject.to_string(), place, at }
            })
        }))
    }

    fn write_needs(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "Files      {}", self.files.join(", "))?;
        writeln!(out, "IWAD       {}: {}", self.iwad.needed.as_deref().unwrap_or("any"), self.iwad.reason)?;
        match &self.iwad.loaded {
            None => writeln!(out, "           none was found, so textures and animations are not checked")?,
            Some(loaded) if self.iwad.needed.as_ref() != Some(loaded) => {
                writeln!(out, "           checked against {loaded}")?
            }
            Some(_) => {}
        }
        writeln!(out, "Complevel  {}", self.complevel)?;
        if self.lowest_complevel.reason != self.complevel.reason {
            writeln!(out, "Lowest     {}", self.lowest_complevel)?;
        }
        Ok(())
    }

    fn write_maps(&self, out: &mut Formatter) -> fmt::Result {
        if self.maps.is_empty() {
            return writeln!(out, "\nMaps: none");
        }
        let width = self.maps.iter().map(|map| map.file.chars().count()).max().unwrap_or_default();
        writeln!(out, "\nMaps        things   lines  sectors  complevel  {:width$}  title", "file")?;
        for map in &self.maps {
            let row = match &map.error {
                Some(_) if map.lines == 0 => "cannot be read".to_owned(),
                _ => format!(
                    "{:>6}  {:>6}  {:>7}  {:>9}  {:width$}  {}",
                    map.things,
                    map.lines,
                    map.sectors,
                    map.complevel,
                    map.file,
                    map.title.as_deref().unwrap_or_default()
                ),
            };
            writeln!(out, "  {:8}  {}", map.name, row.trim_end())?;
        }
        Ok(())
    }

    fn write_animations(&self, out: &mut Formatter) -> fmt::Result {
        let table = self.animation_table.as_ref().map(|file| format!("the ANIMATED lump of {file}"));
        let heading = format!("Animations, from {}", table.as_deref().unwrap_or("the built-in table"));
        let playing = self.animations.iter().filter(|cycle| cycle.broken.is_none());
        let (listed, stock): (Vec<_>, Vec<_>) = playing.partition(|cycle| out.alternate() || !cycle.stock);
        let rest = (!stock.is_empty()).then(|| format!("{} as in the IWAD (--all lists them)", stock.len()));
        section(out, &heading, listed.iter().map(ToString::to_string).chain(rest))
    }

    fn write_ceiling_lines(&self, out: &mut Formatter) -> fmt::Result {
        if self.ceiling_lines.is_empty() {
            return writeln!(out, "\nNo line has type 40, 151, 166 or 186.");
        }
        writeln!(out, "\nLines of type 40, 151, 166 and 186, at complevel {}", self.complevel.number)?;
        for line in &self.ceiling_lines {
            writeln!(
                out,
                "  {:8}  line {}, type {}, tag {}: {}",
                line.map, line.line, line.special, line.tag, line.effect
            )?;
            writeln!(
                out,
                "            use type {} for the ceiling and {} for the floor",
                line.ceiling_type, line.floor_type
            )?;
        }
        writeln!(
            out,
            "  Those types need complevel 9 or later, and a line each. For one switch to start both, put one"
        )?;
        writeln!(out, "  line just in front of the other and give it the pass-use flag.")
    }
}

/// A heading and its rows, unless there are none.
fn section(out: &mut Formatter, heading: &str, rows: impl IntoIterator<Item: fmt::Display>) -> fmt::Result {
    let mut rows = rows.into_iter().peekable();
    if rows.peek().is_some() {
        writeln!(out, "\n{heading}")?;
    }
    rows.try_for_each(|row| writeln!(out, "  {row}"))
}

fn write_rows(out: &mut Formatter, rows: &[Row]) -> fmt::Result {
    let shown = if out.alternate() { usize::MAX } else { PLACES_SHOWN };
    let describe = |Row { map, message, place, at, .. }: &Row| {
        let map = map.map(|map| format!("{map:8}  ")).unwrap_or_default();
        match at.len() {
            0 => format!("{map}{message}"),
            1 => format!("{map}{message}: {place} {}", at[0]),
            _ => format!("{map}{message}: {place}s {}", list(at, shown)),
        }
    };
    rows.chunk_by(|a, b| a.heading == b.heading)
        .try_for_each(|rows| section(out, rows[0].heading, rows.iter().map(describe)))
}

/// One line for each heading.
fn sum_up(out: &mut Formatter, notes: &[Row]) -> fmt::Result {
    let describe = |rows: &[Row]| {
        let mut maps: Vec<_> = rows.iter().map(|row| row.map.unwrap_or("lumps")).collect();
        maps.dedup();
        let count = match rows.iter().map(|row| row.at.len() + usize::from(row.map.is_none())).sum() {
            0 => String::new(),
            count => format!("{count} in "),
        };
        format!("{}: {count}{}", rows[0].heading, list(&maps, PLACES_SHOWN))
    };
    section(out, "Notes (--all lists them)", notes.chunk_by(|a, b| a.heading == b.heading).map(describe))
}

/// The first few items, and how many more there are.
pub(crate) fn list(items: &[impl ToString], shown: usize) -> String {
    let named = items.iter().take(shown).map(ToString::to_string).collect::<Vec<_>>().join(", ");
    if items.len() > shown { format!("{named} and {} more", items.len() - shown) } else { named }
}

impl fmt::Display for Subject {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Name { name } => out.write_str(name),
            Self::Patch { name, patch } => write!(out, "{name} lacks {patch}"),
            Self::Part { part } => out.write_str(part),
            Self::Number { number } => write!(out, "type {number}"),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{} ({}): {}", self.number, self.name, self.reason)
    }
}

impl fmt::Display for Animation {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}  ", self.surface)?;
        if let Some(cause) = &self.broken {
            return write!(out, "{} to {}: {cause}", self.first, self.last);
        }
        write!(
            out,
            "{:7} ",
            if self.swirls { "swirls".to_owned() } else { format!("{} tics", self.tics_per_frame) }
        )?;
        for run in self.frames.chunk_by(|a, b| a.file == b.file) {
            run.iter().try_for_each(|frame| write!(out, " {}", frame.name))?;
            write!(out, " ({})", run[0].file)?;
        }
        self.warning.map_or(Ok(()), |warning| write!(out, "\n        {warning}"))
    }
}
