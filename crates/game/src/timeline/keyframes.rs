//! Snapshots of a game within a memory budget, dense near the present and sparse far from it.

use std::collections::BTreeMap;
use std::panic::UnwindSafe;
use std::sync::{Arc, LazyLock};
use std::thread;

use smelt_units::TICS_PER_SECOND;

/// Keeps the search for a keyframe to drop quick. With this many, a seek in an hour's demo replays a few seconds.
const MOST_KEYFRAMES: usize = 2048;

/// A seek leaves at least this many keyframes between any moment and one twice as far from its target.
const KEYFRAMES_PER_DOUBLING: u32 = 8;

/// Whether a game on its way to the tic `target` keeps a keyframe of `tic`. In play that is once a second. A snapshot costs
/// several seconds of simulation, so a seek keeps fewer the further it has to go.
pub(super) fn is_due(tic: u32, target: u32) -> bool {
    let left = target - tic;
    // With keyframes 2, 4, 8... tics back, playing backwards replays few tics for each one shown.
    let is_near = left.is_power_of_two() && (2..TICS_PER_SECOND).contains(&left);
    let seconds_apart = 1 << (left / TICS_PER_SECOND / KEYFRAMES_PER_DOUBLING).max(1).ilog2();
    is_near || tic.is_multiple_of(seconds_apart * TICS_PER_SECOND)
}

/// What makes a snapshot, from a copy of the game.
pub(super) type Pack = Box<dyn FnOnce() -> Box<[u8]> + Send + UnwindSafe>;

/// Packing a large map would make a frame late, so a thread does it. Whoever needs the bytes sooner waits for that, or
/// packs them where there are no threads.
type Snapshot = Arc<LazyLock<Box<[u8]>, Pack>>;

#[derive(Clone, Default)]
pub(super) struct Keyframes {
    by_tic: BTreeMap<u32, Snapshot>,
    budget: usize,
}

impl Keyframes {
    pub(super) fn set_budget(&mut self, budget: usize, now: u32) {
        self.budget = budget;
        if budget == 0 {
            *self = Self::default();
        }
        self.make_room(0, now);
    }

    /// Keeps a snapshot of the present tic, unless there is one or there is no budget.
    pub(super) fn store(&mut self, now: u32, copy: impl FnOnce() -> Pack) {
        if self.budget > 0 && !self.by_tic.contains_key(&now) {
            self.make_room(self.nearest_before(now).map_or(0, |(_, similar)| similar.len()), now);
            let snapshot = Arc::new(LazyLock::new(copy()));
            self.by_tic.insert(now, Arc::clone(&snapshot));
            // A browser refuses the thread.
            let _ = thread::Builder::new().spawn(move || _ = LazyLock::force(&snapshot));
        }
    }

    /// Renews the snapshot of the present tic, if there is one.
    pub(super) fn replace(&mut self, now: u32, copy: impl FnOnce() -> Pack) {
        if self.by_tic.remove(&now).is_some() {
            self.store(now, copy);
        }
    }

    pub(super) fn drop_after(&mut self, tic: u32) {
        self.by_tic.split_off(&(tic + 1));
    }

    /// The last keyframe at or before `tic`, or failing that the first.
    pub(super) fn nearest_before(&self, tic: u32) -> Option<(u32, &[u8])> {
        let (&tic, snapshot) = self.by_tic.range(..=tic).next_back().or(self.by_tic.first_key_value())?;
        Some((tic, snapshot))
    }

    fn bytes(&self) -> usize {
        self.by_tic.values().map(|snapshot| snapshot.len()).sum()
    }

    /// Drops keyframes until one more of that size would be within the budget.
    fn make_room(&mut self, bytes: usize, now: u32) {
        while (self.bytes() + bytes > self.budget || self.by_tic.len() >= MOST_KEYFRAMES)
            && let Some(tic) = self.least_useful(now)
        {
            self.by_tic.remove(&tic);
        }
    }

    /// The keyframe whose loss leaves the smallest gap for its distance from `now`. It is never the first,
    /// from which every tic can be reached.
    fn least_useful(&self, now: u32) -> Option<u32> {
        let tics = || self.by_tic.keys().copied();
        let gaps =
            tics().zip(tics().skip(2).chain([u32::MAX])).map(|(before, after)| u64::from(after - before));
        let worth = |&(tic, gap): &(u32, u64)| (gap << 16) / (u64::from(tic.abs_diff(now)) + 1);
        tics().skip(1).zip(gaps).min_by_key(worth).map(|(tic, _)| tic)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: u32 = 3600 * 35;

    #[test]
    fn a_small_budget_reaches_the_start_and_is_densest_near_the_present() {
        let mut keyframes = Keyframes::default();
        keyframes.set_budget(40 * 1000, 0);
        for tic in (0..=HOUR).step_by(35) {
            keyframes.store(tic, || Box::new(|| [0; 1000].into()));
            assert!(keyframes.bytes() <= keyframes.budget);
        }
        assert_eq!(keyframes.nearest_before(1).unwrap().0, 0);
        for back in [35, 350, 3500, 35000] {
            let replayed = HOUR - back - keyframes.nearest_before(HOUR - back).unwrap().0;
            assert!(replayed <= back / 2, "{replayed} tics are replayed to go {back} back");
        }
    }

    #[test]
    fn a_long_seek_keeps_few_keyframes_and_none_far_from_any_moment() {
        let kept = Vec::from_iter((0..=HOUR).filter(|&tic| is_due(tic, HOUR)));
        assert!(kept.len() < 100, "{}", kept.len());
        for pair in kept.windows(2) {
            assert!(pair[1] - pair[0] <= TICS_PER_SECOND.max((HOUR - pair[0]) / 4), "{pair:?}");
        }
    }

    #[test]
    fn without_a_budget_no_snapshot_is_made() {
        let mut keyframes = Keyframes::default();
        keyframes.store(0, || unreachable!());
        assert!(keyframes.nearest_before(0).is_none());
    }
}
