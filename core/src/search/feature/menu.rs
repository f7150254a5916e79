//! The children of a position, as advisors choose from them.

use alloc::vec::Vec;

use super::children::{Child, Health};
use super::guards::Guards;
use super::guides::Features;
use super::terrain::Terrain;
use crate::geometry::{Layout, Motion};
use crate::search::Counts;

/// After this many dead children the rest pass untested, so that a position stays cheap.
const MOST_REFUSALS: usize = 100;

/// Children are tested for deadlock only when one is about to be chosen.
pub(crate) struct Menu<'a> {
    pub(super) terrain: &'a mut Terrain,
    pub(super) guards: &'a mut Guards,
    pub(super) layout: &'a mut Layout,
    pub(super) counts: &'a mut Counts,
    pub(super) children: &'a mut Vec<Child>,
    pub(super) motion: Motion,
    pub(super) parent: Features,
    pub(super) parent_rank: u64,
    /// The number of children found dead.
    pub(super) refusals: usize,
}

impl Menu<'_> {
    /// Advises the live child with the least key, among those that have one. Tells whether there
    /// was any.
    pub(super) fn advise<K: Ord>(
        &mut self,
        key: impl Fn(&mut Terrain, &Child) -> Option<K>,
    ) -> bool {
        self.choose(key).is_some()
    }

    /// As [`advise`](Self::advise), returning the child.
    pub(super) fn choose<K: Ord>(
        &mut self,
        key: impl Fn(&mut Terrain, &Child) -> Option<K>,
    ) -> Option<&Child> {
        loop {
            self.terrain.work += 1 + self.children.len() as u64 / 4;
            let candidates = self
                .children
                .iter()
                .enumerate()
                .filter(|(_, child)| child.health != Health::Dead);
            let best = candidates
                .filter_map(|(at, child)| Some((key(self.terrain, child)?, at)))
                .min();
            let (_, at) = best?;
            if self.is_alive(at) {
                self.children[at].is_advised = true;
                return Some(&self.children[at]);
            }
        }
    }

    /// Advises the best-ranked live child among those that `accepts` takes.
    pub(super) fn advise_best(&mut self, accepts: impl Fn(&Child) -> bool) -> bool {
        self.advise(|_, child| accepts(child).then_some(child.rank))
    }

    /// Whether a child passes the quick deadlock tests.
    pub(super) fn is_alive(&mut self, at: usize) -> bool {
        let (board, child) = (&self.terrain.board, &mut self.children[at]);
        if child.health == Health::Untested && self.refusals < MOST_REFUSALS {
            let haul = child.haul;
            self.layout.shift(board, haul.from, haul.to);
            let verdict =
                self.guards
                    .glance(board, self.motion, self.layout, haul.to, haul.player(board));
            self.layout.shift(board, haul.to, haul.from);
            self.refusals += usize::from(verdict.is_some());
            verdict.inspect(|&detector| self.counts.prune(detector));
            child.health = if verdict.is_some() {
                Health::Dead
            } else {
                Health::Passed
            };
        }
        child.health != Health::Dead
    }
}
