//! The report as text for a terminal.

use std::fmt::{self, Formatter};

use crate::{
    Report,
    animations::Animation,
    faults::{Fault, Subject},
    report::Level,
};

/// The places of one fault that the text names. JSON has them all.
const PLACES_SHOWN: usize = 6;

impl fmt::Display for Report {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.write_needs(out)?;
        self.write_maps(out)?;
        self.write_animations(out)?;
        self.write_faults(out)?;
        self.write_ceiling_lines(out)
    }
}

impl Report {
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
                Some(error) => format!("cannot be played: {error}"),
                None => format!(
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
        let (broken, playing): (Vec<_>, Vec<_>) =
            self.animations.iter().partition(|cycle| cycle.broken.is_some());
        let heading = format!("Animations, from {}", table.as_deref().unwrap_or("the built-in table"));
        section(out, &heading, playing)?;
        section(out, "Broken animations", broken)
    }

    fn write_faults(&self, out: &mut Formatter) -> fmt::Result {
        let faults = &self.faults;
        let mut is_clean = true;
        for (heading, place, faults) in [
            ("Missing textures", "line", &faults.missing_textures),
            ("Textures that lack a patch", "line", &faults.missing_patches),
            ("Missing flats", "sector", &faults.missing_flats),
            ("Walls with no texture", "line", &faults.bare_walls),
            ("Unknown things", "thing", &faults.unknown_things),
            ("Unknown line types", "line", &faults.unknown_line_types),
            ("Unknown sector types", "sector", &faults.unknown_sector_types),
            ("Line types from a later complevel", "line", &faults.later_line_types),
        ] {
            is_clean &= faults.is_empty();
            section(out, heading, faults.iter().map(|fault| describe(fault, place)))?;
        }
        if is_clean { writeln!(out, "\nNothing is missing or unknown.") } else { Ok(()) }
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

fn describe(Fault { map, subject, at }: &Fault, place: &str) -> String {
    let subject = match subject {
        Subject::Name { name } => name.clone(),
        Subject::Patch { name, patch } => format!("{name} lacks {patch}"),
        Subject::Part { part } => (*part).to_owned(),
        Subject::Number { number } => format!("type {number}"),
    };
    let shown: Vec<_> = at.iter().take(PLACES_SHOWN).map(usize::to_string).collect();
    let plural = if at.len() == 1 { "" } else { "s" };
    let more =
        if at.len() > shown.len() { format!(" and {} more", at.len() - shown.len()) } else { String::new() };
    format!("{map:8}  {subject}: {place}{plural} {}{more}", shown.join(", "))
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
