//! What searches have proved of a board's shortest solutions. It only ever grows.

use std::rc::Rc;

use sokoscope_core::solve::Goal;

use super::Scorebook;
use super::records::{Kind, fingerprint};

/// In place of each count, for a board that has no solution.
const INFINITE: usize = u32::MAX as usize;

/// No solution costs less than these, compared as [`Goal::cost`] is. A solution that costs no more
/// is thus proved shortest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// Pushes, and then moves.
    by_pushes: (usize, usize),
    /// Moves, and then pushes.
    by_moves: (usize, usize),
}

impl Bounds {
    pub const UNSOLVABLE: Self = Self {
        by_pushes: (INFINITE, INFINITE),
        by_moves: (INFINITE, INFINITE),
    };

    /// That no solution costs less than `cost` under `goal`.
    pub fn new(goal: Goal, cost: (usize, usize)) -> Self {
        let mut bounds = Self::default();
        match goal.counts_moves_first() {
            true => bounds.by_moves = cost,
            false => bounds.by_pushes = cost,
        }
        bounds
    }

    /// The least cost under `goal`.
    pub fn least(&self, goal: Goal) -> (usize, usize) {
        match goal.counts_moves_first() {
            true => self.by_moves,
            false => self.by_pushes,
        }
    }

    /// The higher of each bound.
    pub fn with(self, other: Self) -> Self {
        Self {
            by_pushes: self.by_pushes.max(other.by_pushes),
            by_moves: self.by_moves.max(other.by_moves),
        }
    }

    /// `None` if it is damaged. Nothing can replay a bound, so its record has a checksum.
    pub(super) fn read(board: &str, value: &str) -> Option<Self> {
        let mut words = value.split(' ');
        let mut count = || words.next()?.parse().ok();
        let bounds = Self {
            by_pushes: (count()?, count()?),
            by_moves: (count()?, count()?),
        };
        (*bounds.value(board) == *value).then_some(bounds)
    }

    pub(super) fn value(&self, board: &str) -> Rc<str> {
        let (pushes, moves) = (self.by_pushes, self.by_moves);
        let counts = format!("{} {} {} {}", pushes.0, pushes.1, moves.0, moves.1);
        format!("{counts} {}", fingerprint(&[board, "\n", &counts].concat())).into()
    }
}

/// The higher of each bound in two records.
pub fn merged(board: &str, old: &str, new: &str) -> Rc<str> {
    let [old, new] = [old, new].map(|value| Bounds::read(board, value).unwrap_or_default());
    old.with(new).value(board)
}

impl Scorebook {
    pub fn bounds(&self) -> Bounds {
        let value = self.store.get(&Kind::Bound.key(&self.board));
        (value.and_then(|value| Bounds::read(&self.board, &value))).unwrap_or_default()
    }

    /// Adds `proved` to what is known.
    pub fn raise_bounds(&self, proved: Bounds) {
        if proved != Bounds::default() {
            (self.store).set(Kind::Bound.key(&self.board), &proved.value(&self.board));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Disk, Store};

    const BOARD: &str = "######\n#@ $.#\n######";

    fn games(store: &Store) -> Scorebook {
        store.games(Rc::new(BOARD.parse().unwrap()), Rc::default())
    }

    #[test]
    fn neither_another_tab_nor_an_older_backup_lowers_a_bound() {
        let mut disk = Disk::default();
        let (first, second) = (disk.open("a"), disk.open("b"));
        games(&first).raise_bounds(Bounds::new(Goal::Pushes, (5, 0)));
        disk.save(&first);
        let backup = disk.records.clone();
        games(&first).raise_bounds(Bounds::new(Goal::PushesMoves, (7, 20)));
        disk.save(&first);
        games(&second).raise_bounds(Bounds::new(Goal::Pushes, (7, 0)));
        games(&second).raise_bounds(Bounds::new(Goal::Moves, (18, 0)));
        disk.save(&second);

        let store = disk.open("c");
        assert_eq!(store.absorb(&backup), 0);
        let least = [Goal::Pushes, Goal::Moves].map(|goal| games(&store).bounds().least(goal));
        assert_eq!(least, [(7, 20), (18, 0)]);
    }

    #[test]
    fn a_damaged_bound_or_another_boards_proves_nothing() {
        let store = Disk::default().open("a");
        let bounds = Bounds::new(Goal::Pushes, (1, 0));
        let damaged = bounds.value(BOARD).replacen('1', "7", 1).into();
        for value in [damaged, bounds.value("#"), "".into()] {
            assert_eq!(store.absorb(&[(Kind::Bound.key(BOARD), value)].into()), 1);
        }
        assert_eq!(games(&store).bounds(), Bounds::default());
    }
}
