//! Which things overlap which sectors: Boom's `touching_thinglist` and `touching_sectorlist`. Conveyors,
//! friction and moving planes use them.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use smelt_units::{BoundingBox, Id, IdVec, LineId, SectorId};

use super::LineMarks;
use crate::{Level, ThingId, World};

/// A number that rises with each thing that enters a sector, so a sector's list is always sorted by it.
type Serial = u64;

/// The things that overlap one sector, oldest first. Removing one leaves a hole, and the holes are closed
/// once they are half the list.
#[derive(Clone, Default, Serialize, Deserialize)]
struct SectorThings {
    entries: Vec<(Serial, Option<ThingId>)>,
    holes: usize,
}

impl SectorThings {
    fn find(&self, serial: Serial) -> Option<usize> {
        self.entries.binary_search_by_key(&serial, |&(serial, _)| serial).ok()
    }

    fn remove(&mut self, serial: Serial) {
        let Some(at) = self.find(serial) else { return };
        self.entries[at].1 = None;
        self.holes = self.holes.saturating_add(1);
        if self.holes > self.entries.len() / 2 {
            self.entries.retain(|(_, thing)| thing.is_some());
            self.holes = 0;
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[doc(alias = "msecnode_t")]
pub(crate) struct Contacts {
    by_sector: IdVec<SectorId, SectorThings>,
    /// Each thing's sectors, oldest first. Nearly every thing has one, which then needs no allocation.
    by_thing: IdVec<ThingId, SmallVec<[(SectorId, Serial); 1]>>,
    last_serial: Serial,
    /// These marks are separate from the world's, because this search can run in the middle of another.
    #[serde(skip)]
    marks: LineMarks,
    #[serde(skip)]
    lines: Vec<LineId>,
    #[serde(skip)]
    found: Vec<SectorId>,
}

impl Contacts {
    pub(crate) fn new(level: &Level) -> Self {
        Self {
            by_sector: IdVec::filled(level.outlines.len(), SectorThings::default()),
            by_thing: IdVec::new(),
            last_serial: 0,
            marks: LineMarks::new(level),
            lines: Vec::new(),
            found: Vec::new(),
        }
    }

    /// Each thing with each sector that it overlaps, oldest first.
    pub(crate) fn list(&self) -> Vec<(ThingId, SectorId)> {
        let mut contacts: Vec<_> = (self.by_thing.entries())
            .flat_map(|(thing, held)| held.iter().map(move |&(sector, serial)| (serial, thing, sector)))
            .collect();
        contacts.sort_unstable_by_key(|&(serial, ..)| serial);
        contacts.into_iter().map(|(_, thing, sector)| (thing, sector)).collect()
    }

    /// Rebuilds the contacts from what [`Self::list`] returned.
    pub(crate) fn from_list(level: &Level, list: &[(ThingId, SectorId)]) -> Self {
        let mut contacts = Self::new(level);
        let slots = list.iter().map(|(thing, _)| thing.index() + 1).max().unwrap_or(0);
        contacts.by_thing.resize(slots, SmallVec::new());
        for &(thing, sector) in list {
            contacts.last_serial += 1;
            contacts.by_thing[thing].push((sector, contacts.last_serial));
            contacts.by_sector[sector].entries.push((contacts.last_serial, Some(thing)));
        }
        contacts
    }

    /// Rebuilds the scratch space after loading. Returns whether the lists match the level, and hold only
    /// things that pass `is_valid`.
    pub(crate) fn restore(&mut self, level: &Level, is_valid: impl Fn(ThingId) -> bool) -> bool {
        self.marks = LineMarks::new(level);
        self.by_sector.len() == level.outlines.len()
            && self.by_sector.iter().flat_map(|list| &list.entries).filter_map(|entry| entry.1).all(is_valid)
            && self.by_thing.iter().flatten().all(|&(sector, _)| self.by_sector.has(sector))
    }

    /// The sectors that a thing overlaps, newest first.
    #[inline]
    pub(crate) fn sectors_of(&self, thing: ThingId) -> impl Iterator<Item = SectorId> {
        self.by_thing.get(thing).map_or(&[][..], SmallVec::as_slice).iter().rev().map(|&(sector, _)| sector)
    }

    pub(super) fn remove(&mut self, thing: ThingId) {
        for (sector, serial) in self.by_thing.get_mut(thing).into_iter().flat_map(|held| held.drain(..)) {
            self.by_sector[sector].remove(serial);
        }
    }

    /// Makes `found` the thing's sectors. In those that it already overlapped, it keeps its place in the
    /// list.
    fn adopt_found(&mut self, thing: ThingId) {
        if !self.by_thing.has(thing) {
            self.by_thing.resize(thing.index() + 1, SmallVec::new());
        }
        let held = &mut self.by_thing[thing];
        if matches!((&held[..], &self.found[..]), ([(old, _)], [new]) if old == new) {
            return;
        }
        held.retain(|&mut (sector, serial)| {
            let stays = self.found.contains(&sector);
            if !stays {
                self.by_sector[sector].remove(serial);
            }
            stays
        });
        for &sector in &self.found {
            if held.iter().all(|&(old, _)| old != sector) {
                self.last_serial = self.last_serial.wrapping_add(1);
                held.push((sector, self.last_serial));
                self.by_sector[sector].entries.push((self.last_serial, Some(thing)));
            }
        }
    }
}

impl World {
    #[inline(never)]
    #[doc(alias = "P_CreateSecNodeList")]
    pub(super) fn find_contacts(&mut self, id: ThingId) {
        let thing = &self.things[id];
        // The original uses the movement test's globals for this search, and does not restore them all.
        self.probe.at = thing.position;
        self.probe.bounds = BoundingBox::around(thing.position, thing.radius);
        if self.compat.linking_overwrites_probe {
            self.probe.thing = id;
        }

        let Contacts { marks, lines, found, .. } = &mut self.contacts;
        found.clear();
        if !self.level.open_ground.holds(&self.probe.bounds) {
            marks.begin_search();
            marks.list_lines_across(&self.level, &self.blockmap.grid, self.probe.bounds, lines);
            for line in lines.iter().map(|&line| &self.level.lines[line]) {
                found.push(line.front);
                found.extend(line.back);
            }
        }
        found.push(thing.sector);
        self.contacts.adopt_found(id);
    }

    /// Visits the things that overlap a sector, newest first. `visit` must not move, add or remove any.
    #[inline]
    pub(crate) fn each_contact(&mut self, sector: SectorId, mut visit: impl FnMut(&mut Self, ThingId)) {
        for at in (0..self.contacts.by_sector[sector].entries.len()).rev() {
            if let Some(&(_, Some(thing))) = self.contacts.by_sector[sector].entries.get(at) {
                visit(self, thing);
            }
        }
    }

    /// Visits each thing that overlaps a sector once, newest first, even if `visit` adds, moves or removes
    /// things. Boom restarts its list after every visit, and this gives the same order.
    pub(crate) fn each_changing_contact(
        &mut self,
        sector: SectorId,
        mut visit: impl FnMut(&mut Self, ThingId),
    ) {
        // The ranges of serials still to visit, each without its start and with its end. Things that enter
        // during the loop are visited next.
        let mut spans = Vec::new();
        let (mut span, mut newest) = ((0, 0), 0);
        loop {
            let entries = &self.contacts.by_sector[sector].entries;
            if let Some(&(last, _)) = entries.last().filter(|&&(last, _)| last > newest) {
                spans.extend(Some(span).filter(|span| span.0 < span.1));
                (span, newest) = ((newest, last), last);
            }
            let due = entries[..entries.partition_point(|&(serial, _)| serial <= span.1)].last();
            match due.filter(|&&(serial, _)| serial > span.0) {
                Some(&(serial, thing)) => {
                    span.1 = serial - 1;
                    if let Some(thing) = thing {
                        visit(self, thing);
                    }
                }
                None => match spans.pop() {
                    Some(older) => span = older,
                    None => return,
                },
            }
        }
    }
}
