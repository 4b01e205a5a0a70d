//! MBF's two lists of living monsters, friendly and hostile. Each side searches the other's list for targets.

use serde::{Deserialize, Serialize};
use smelt_defs::ThingFlags;
use smelt_units::{Id, IdVec};

use crate::{ThingId, World};

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Link {
    friendly: bool,
    previous: ThingId,
    next: ThingId,
}

/// Both lists. Each is circular, so that it can be rotated to start where the last search stopped.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct MonsterLists {
    /// The first member of the hostile list, and of the friendly list.
    first: [Option<ThingId>; 2],
    links: IdVec<ThingId, Option<Link>>,
    /// Whether any monster has ever been a friend. Until then, enemies can skip their search for friends to
    /// attack.
    pub(crate) has_friends: bool,
}

impl MonsterLists {
    /// One side's monsters, in order.
    pub(crate) fn list(&self, friendly: bool) -> Vec<ThingId> {
        std::iter::successors(self.first(friendly), |&id| self.after(id)).collect()
    }

    /// Rebuilds the lists from what [`Self::list`] returned for each side.
    pub(crate) fn from_lists(enemies: &[ThingId], friends: &[ThingId], has_friends: bool) -> Self {
        let mut monster_lists = Self { has_friends, ..Self::default() };
        enemies.iter().for_each(|&id| monster_lists.put_last(id, false));
        friends.iter().for_each(|&id| monster_lists.put_last(id, true));
        monster_lists
    }

    pub(super) fn first(&self, friendly: bool) -> Option<ThingId> {
        self.first[usize::from(friendly)]
    }

    /// The next monster on the same list, unless this one is the last.
    pub(super) fn after(&self, id: ThingId) -> Option<ThingId> {
        let link = self.link(id)?;
        Some(link.next).filter(|&next| Some(next) != self.first(link.friendly))
    }

    pub(super) fn last(&self, friendly: bool) -> Option<ThingId> {
        Some(self.link(self.first(friendly)?)?.previous)
    }

    /// The previous monster on the same list, unless this one is the first.
    pub(super) fn before(&self, id: ThingId) -> Option<ThingId> {
        self.link(id).filter(|link| Some(id) != self.first(link.friendly)).map(|link| link.previous)
    }

    /// Rotates a list so that it starts at that member.
    pub(super) fn start_at(&mut self, id: ThingId) {
        if let Some(link) = self.link(id) {
            self.first[usize::from(link.friendly)] = Some(id);
        }
    }

    pub(crate) fn put_first(&mut self, id: ThingId, friendly: bool) {
        self.put_last(id, friendly);
        self.start_at(id);
    }

    pub(super) fn put_last(&mut self, id: ThingId, friendly: bool) {
        self.remove(id);
        if !self.links.has(id) {
            self.links.resize(id.index() + 1, None);
        }
        let next = *self.first[usize::from(friendly)].get_or_insert(id);
        let previous = self.link(next).map_or(id, |link| link.previous);
        self.links[id] = Some(Link { friendly, previous, next });
        self.join(previous, id);
        self.join(id, next);
    }

    pub(crate) fn remove(&mut self, id: ThingId) {
        let Some(Link { friendly, previous, next }) = self.links.get_mut(id).and_then(Option::take) else {
            return;
        };
        self.join(previous, next);
        let first = &mut self.first[usize::from(friendly)];
        if *first == Some(id) {
            *first = Some(next).filter(|&next| next != id);
        }
    }

    /// Whether both lists are correctly linked, and hold only things that pass `is_valid`.
    pub(crate) fn is_valid_for(&self, is_valid: impl Fn(ThingId) -> bool) -> bool {
        let mut members = self.links.entries().filter_map(|(id, link)| Some((id, (*link)?)));
        [false, true].iter().all(|&side| {
            self.first(side).is_none_or(|id| self.link(id).is_some_and(|link| link.friendly == side))
        }) && members.all(|(id, link)| {
            is_valid(id)
                && self
                    .link(link.next)
                    .is_some_and(|next| next.previous == id && next.friendly == link.friendly)
        })
    }

    fn link(&self, id: ThingId) -> Option<Link> {
        *self.links.get(id)?
    }

    fn join(&mut self, earlier: ThingId, later: ThingId) {
        if let Some(link) = &mut self.links[earlier] {
            link.next = later;
        }
        if let Some(link) = &mut self.links[later] {
            link.previous = earlier;
        }
    }
}

impl World {
    /// Moves a living monster to the end of its side's list. Any other thing is taken off the lists.
    #[doc(alias = "P_UpdateThinker")]
    pub(crate) fn update_monster_list(&mut self, id: ThingId) {
        let thing = &self.things[id];
        if self.compat.mbf_monsters && thing.is_monster() && thing.is_alive() && !thing.is_removed() {
            self.monster_lists.put_last(id, thing.is_friend());
        } else {
            self.monster_lists.remove(id);
        }
        self.note_if_friendly(id);
    }

    /// Sets or clears a thing's friend flag. The thing stays on its list, as in the original.
    pub(crate) fn set_friendly(&mut self, id: ThingId, friendly: bool) {
        self.things[id].flags.set(ThingFlags::FRIEND, friendly);
        self.note_if_friendly(id);
    }

    /// Keeps `has_friends` up to date. Call it whenever a thing may have become a friendly monster.
    pub(crate) fn note_if_friendly(&mut self, id: ThingId) {
        self.monster_lists.has_friends |= self.things[id].is_friend() && self.things[id].is_monster();
    }
}
