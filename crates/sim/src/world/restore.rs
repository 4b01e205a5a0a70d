//! Turning a snapshot back into a world, after checking that every id in it is valid for the level.

use std::sync::Arc;

use super::{Snapshot, Thinker, World};
use crate::{
    Fault, Level, Thing,
    space::{Grid, LineMarks, SectorLists},
};

impl World {
    /// The world that a snapshot was taken of.
    ///
    /// # Errors
    /// If it was taken on another map, or is damaged.
    pub fn restore(level: Arc<Level>, snapshot: Snapshot) -> Result<Self, Fault> {
        macro_rules! join {
            ($($field:ident),*) => {
                Self { compat: level.compat, marks: LineMarks::new(&level), level, $($field: snapshot.$field),* }
            };
        }
        let mut world = join!(
            time,
            game_tic,
            random,
            players,
            things,
            sectors,
            lines,
            sides,
            totals,
            exit,
            events,
            specials,
            thinkers,
            blockmap,
            contacts,
            monster_lists,
            probe,
            aim,
            starts,
            brain,
            taken_items,
            music,
            destinations,
            lost_souls,
            arrivals,
            on_ground,
            spent_line_effects,
            conduct,
            sector_lists,
            blocked_steps,
            path,
            noise,
            nesting,
            fault
        );
        let things = world.things.slots();
        let contacts_are_valid = world.contacts.restore(&world.level, |id| things.has(id));
        let checks = [
            ("sectors, lines and sides", world.map_is_valid()),
            ("things", world.things_are_valid() && contacts_are_valid),
            ("moving parts", world.map_is_valid() && world.specials.is_valid_for(&world)),
        ];
        if let Some(&(part, _)) = checks.iter().find(|(_, fits)| !fits) {
            return Err(Fault::Mismatch(part));
        }
        world.sector_lists = SectorLists::of(&mut world.things, world.sectors.len());
        Ok(world)
    }

    fn map_is_valid(&self) -> bool {
        let (map, assets) = (&self.level.map, &self.level.assets);
        let mut flats = self.sectors.iter().flat_map(|sector| [sector.floor_flat, sector.ceiling_flat]);
        let mut textures = self.sides.iter().flat_map(|side| [side.upper, side.middle, side.lower]).flatten();
        [self.sectors.len(), self.lines.len(), self.sides.len()]
            == [map.sectors.len(), map.lines.len(), map.sides.len()]
            && flats.all(|flat| flat.index() < assets.picture_count())
            && textures.all(|texture| texture.index() < assets.picture_count())
            && self.probe.lines().all(|line| self.lines.has(line))
    }

    fn things_are_valid(&self) -> bool {
        let (slots, map) = (self.things.slots(), &self.level.map);
        let is_valid = |id| slots.has(id);
        let is_placed = |thing: &Thing| map.sectors.has(thing.sector) && map.subsectors.has(thing.subsector);
        !slots.is_empty()
            && slots.iter().all(|thing| is_placed(thing) && thing.references().all(is_valid))
            && self.things.free_lists_are_valid()
            && self.thing_references().chain(self.destinations.iter().copied()).all(is_valid)
            && self.thinkers.iter().all(|thinker| !matches!(*thinker, Thinker::Thing(id) if !is_valid(id)))
            && self.blockmap.is_valid_for(&Grid::of(map), &self.things)
            && self.monster_lists.is_valid_for(is_valid)
    }
}
