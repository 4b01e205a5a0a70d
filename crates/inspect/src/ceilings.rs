//! The four line types that seem to raise a ceiling and lower its floor: 40, 151, 166 and 186.

use std::collections::HashSet;

use serde::Serialize;
use smelt_defs::Options;
use smelt_sim::{Complevel, specials::LineType};
use smelt_units::LineId;
use smelt_wad::{Line, Map, Resources};

/// One use of such a type.
#[derive(Debug, Serialize)]
pub(crate) struct CeilingLine {
    pub map: String,
    pub line: u32,
    #[serde(rename = "type")]
    pub special: u16,
    pub tag: i16,
    /// What it really does.
    pub effect: String,
    /// The generalized types that do what it seems to.
    pub ceiling_type: u16,
    pub floor_type: u16,
}

pub(crate) fn is_ceiling_line(line: &Line) -> bool {
    LineType::of(line.special).and_then(|kind| kind.ceiling_advice(Complevel::BOOM)).is_some()
}

pub(crate) fn list(map: &Map, resources: &Resources, complevel: Complevel) -> Vec<CeilingLine> {
    let tags: HashSet<i16> = map.sectors.iter().map(|sector| sector.tag).collect();
    let zero_tags_work = zero_tags_work(resources, complevel);
    let describe = |(LineId(number), line): (LineId, &Line)| {
        let kind = LineType::of(line.special)?;
        let advice = kind.ceiling_advice(complevel)?;
        let effect = match line.tag {
            _ if complevel.is_vanilla() && !kind.complevel().is_vanilla() => advice.effect.to_owned(),
            0 if !zero_tags_work => "does nothing, since it has no tag".to_owned(),
            tag if !tags.contains(&tag) => format!("does nothing, since no sector has tag {tag}"),
            0 => format!("in every sector without a tag, {}", advice.effect),
            _ => advice.effect.to_owned(),
        };
        Some(CeilingLine {
            map: map.name.to_string(),
            line: number,
            special: line.special,
            tag: line.tag,
            effect,
            ceiling_type: advice.ceiling_type,
            floor_type: advice.floor_type,
        })
    };
    map.lines.entries().filter_map(describe).collect()
}

fn zero_tags_work(resources: &Resources, complevel: Complevel) -> bool {
    let option = || Options::parse(&resources.lump("OPTIONS")?.bytes()).get("comp_zerotags");
    complevel <= Complevel::BOOM_COMPATIBILITY
        || (complevel >= Complevel::MBF && option().is_some_and(|value| value > 0))
}
