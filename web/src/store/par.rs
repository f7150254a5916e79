//! Par: the best solutions known of a board, by moves and by pushes.
//!
//! What the search for par finds is in a record of its own, and is no game: looking at a level does
//! not mark it as solved, or give its solution away.

use std::rc::Rc;

use sokoscope_core::analyze::Par;
use sokoscope_core::format;
use sokoscope_core::solve::Goal;

use super::games::lengths;
use super::records::Kind;
use super::{Bounds, Scorebook};

const FINISHED: &str = "finished";

/// The best solution known by one count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best {
    pub lurd: Rc<str>,
    pub count: usize,
    /// No solution has fewer.
    pub least: usize,
}

impl Best {
    pub const fn is_proved(&self) -> bool {
        self.least == self.count
    }
}

/// The lines of a record.
struct Record<'a> {
    is_finished: bool,
    bounds: Bounds,
    /// By moves and by pushes. They are empty if none was found.
    solutions: [&'a str; 2],
}

impl<'a> Record<'a> {
    fn read(board: &str, value: &'a str) -> Option<Self> {
        let mut lines = value.split('\n');
        Some(Self {
            is_finished: lines.next()? == FINISHED,
            bounds: Bounds::read(board, lines.next()?)?,
            solutions: [lines.next()?, lines.next()?],
        })
    }
}

/// The count that `goal` is about, and then the other.
pub fn cost(goal: Goal, lurd: &str) -> (usize, usize) {
    let (moves, pushes) = lengths(lurd);
    match goal.counts_moves_first() {
        true => (moves, pushes),
        false => (pushes, moves),
    }
}

impl Scorebook {
    fn with_par<T>(&self, read: impl FnOnce(Record) -> T) -> Option<T> {
        let value = self.store.get(&Kind::Par.key(&self.board))?;
        Record::read(&self.board, &value).map(read)
    }

    /// Whether a search for par has run to its end.
    pub fn has_par(&self) -> bool {
        self.with_par(|record| record.is_finished) == Some(true)
    }

    /// What any search has proved, that for par included.
    pub fn all_bounds(&self) -> Bounds {
        (self.bounds()).with(self.with_par(|record| record.bounds).unwrap_or_default())
    }

    /// The best solution under `goal` of par's own and the level's games.
    pub fn par(&self, goal: Goal) -> Option<Best> {
        self.par_without(goal, "")
    }

    /// The same, without the game that has this id.
    pub fn par_without(&self, goal: Goal, id: &str) -> Option<Best> {
        let found = self.with_par(|record| record.solutions.map(Rc::<str>::from));
        let found = found.into_iter().flatten().filter(|it| !it.is_empty());
        let games = self.list().into_iter();
        let games = games.filter(|game| game.is_solution && game.id != id);
        let lurd = (found.chain(games.map(|game| game.lurd))).min_by_key(|it| cost(goal, it))?;
        let (count, least) = (cost(goal, &lurd).0, self.all_bounds().least(goal).0);
        // A solution is replayed and a bound is not, so the solution is believed.
        let least = if least > count { 0 } else { least };
        Some(Best { lurd, count, least })
    }

    /// Adds what a search has found to what earlier ones did.
    pub fn keep_par(&self, par: &Par) {
        let old = self.with_par(|it| (it.is_finished, it.bounds, it.solutions.map(String::from)));
        let (was_finished, bounds, solutions) = old.unwrap_or_default();
        let bounds = match par.is_unsolvable {
            true => Bounds::UNSOLVABLE,
            false => (bounds.with(Bounds::new(Goal::Moves, (par.least_moves, 0))))
                .with(Bounds::new(Goal::Pushes, (par.least_pushes, 0))),
        };
        let found = [&par.by_moves, &par.by_pushes].into_iter().flatten();
        let all = Vec::from_iter(found.map(ToString::to_string).chain(solutions));
        let [by_moves, by_pushes] = [Goal::Moves, Goal::Pushes].map(|goal| {
            let solutions = all.iter().filter(|lurd| !lurd.is_empty());
            let best = solutions.min_by_key(|lurd| cost(goal, lurd));
            best.map_or("", String::as_str)
        });
        let state = match was_finished || par.is_finished {
            true => FINISHED,
            false => "begun",
        };
        let value = [state, &bounds.value(&self.board), by_moves, by_pushes].join("\n");
        self.store.set(Kind::Par.key(&self.board), &value);
    }

    /// Whether `value` is a record of par that is true of this board.
    pub(super) fn is_par(&self, value: &str) -> bool {
        let solves = |lurd: &&str| {
            let replay = format::replay(&self.level, lurd);
            lurd.is_empty() || replay.is_ok_and(|it| it.solved && it.moves.to_string() == *lurd)
        };
        Record::read(&self.board, value).is_some_and(|record| record.solutions.iter().all(solves))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Disk, KeptGame, Origin};

    const BOARD: &str = "######\n#@ $.#\n#    #\n######";

    #[test]
    fn par_lasts_only_improves_and_is_no_game() {
        let mut disk = Disk::default();
        let store = disk.open("a");
        let games = store.games(Rc::new(BOARD.parse().unwrap()), Rc::default());
        let found = |lurd, is_finished| Par {
            by_moves: Some(format::replay(&games.level, lurd).unwrap().moves),
            least_moves: 2,
            is_finished,
            ..Par::default()
        };
        games.keep_par(&found("druR", false));
        assert!(!games.has_par());
        games.keep_par(&found("dudurR", true));
        disk.save(&store);

        let games = disk.open("b").games(games.level.clone(), Rc::default());
        let par = games.par(Goal::Moves).unwrap();
        assert_eq!((&*par.lurd, par.is_proved()), ("druR", false));
        assert!(games.has_par() && games.list().is_empty());
        games.keep(KeptGame::new(Origin::Player, "rR", true));
        assert!(games.par(Goal::Moves).unwrap().is_proved());

        let mut backup = disk.records.clone();
        assert_eq!(Disk::default().open("c").absorb(&backup), 0);
        (backup.values_mut()).for_each(|value| *value = value.replace("druR", "R").into());
        assert_eq!(Disk::default().open("c").absorb(&backup), 1);
    }
}
