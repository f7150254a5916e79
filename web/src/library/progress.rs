//! The user's way through the open collection.

use std::rc::Rc;

use sokoscope_core::play::likeness;
use yew::prelude::*;

use super::{LibraryHandle, use_library};
use crate::store::{Solved, Standing, use_store};

/// A longer collection would hold up the page while each of its levels is read.
const MOST_LEVELS: usize = 10_000;

#[derive(Default)]
pub struct Progress {
    pub solved: Rc<Solved>,
    /// Of each level, or `None` for an invalid one. It is empty while nothing is solved anywhere,
    /// and for a collection that is too long.
    standings: Vec<Option<Standing>>,
}

impl PartialEq for Progress {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.solved, &other.solved) && self.standings == other.standings
    }
}

impl Progress {
    pub fn standing(&self, index: usize) -> Standing {
        let standing = self.standings.get(index).copied();
        standing.flatten().unwrap_or_default()
    }

    /// How many levels have this standing or a better one.
    pub fn count(&self, least: Standing) -> usize {
        let all = self.standings.iter();
        all.filter(|&&standing| standing >= Some(least)).count()
    }

    /// The level to play after the chosen one: the next that is unsolved, going round the end, or
    /// else the next above par, or else just the next.
    pub fn next(&self, library: &LibraryHandle) -> Option<usize> {
        let order = library.order();
        let after = |wanted| self.first_after(&order, library.chosen.index, wanted);
        (after(Standing::Unsolved).or(after(Standing::AbovePar))).or(library.neighbours()[1])
    }

    fn first_after(&self, order: &[usize], index: usize, wanted: Standing) -> Option<usize> {
        let mut others = order.rsplit(|&other| other == index).flatten().copied();
        others.find(|&other| self.standings.get(other) == Some(&Some(wanted)))
    }
}

#[hook]
pub fn use_progress() -> Rc<Progress> {
    let (library, store) = (use_library(), use_store());
    let records = store.solution_records();
    let solved = use_memo(records.clone(), |_| store.solved());
    let counted = (library.collection.clone(), solved.is_empty());
    let likenesses = use_memo(counted.clone(), |(collection, has_none)| {
        let entries = collection.entries();
        let is_counted = !has_none && entries.len() <= MOST_LEVELS;
        let entries = entries.iter().take_while(|_| is_counted);
        Vec::from_iter(entries.map(|entry| Some(likeness(&entry.level().ok()?))))
    });
    use_memo((counted, records), |_| Progress {
        standings: Vec::from_iter(likenesses.iter().map(|it| Some(solved.standing((*it)?)))),
        solved,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_way_on_skips_solved_and_invalid_levels_and_goes_round_the_end() {
        let (unsolved, above, at) = (Standing::Unsolved, Standing::AbovePar, Standing::AtPar);
        let progress = Progress {
            solved: Rc::default(),
            standings: vec![Some(unsolved), Some(at), None, Some(above), Some(unsolved)],
        };
        let order = [0, 1, 2, 3, 4];
        assert_eq!(progress.first_after(&order, 0, unsolved), Some(4));
        assert_eq!(progress.first_after(&order, 4, unsolved), Some(0));
        assert_eq!(progress.first_after(&order, 3, above), None);
        assert_eq!([Standing::Solved, at].map(|it| progress.count(it)), [2, 1]);
    }
}
