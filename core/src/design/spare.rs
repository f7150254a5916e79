//! Floor that can be walled up, all at once, and leave the shortest solution as long as it is.
//!
//! A wall never makes a solution shorter. So what one shortest solution leaves untouched is spare,
//! and any other cell is spare if there is an equally short solution without it.

use alloc::vec::Vec;

use super::redraw::walled;
use crate::difficulty::{Outcome, Trial};
use crate::level::{Cell, Level, Moves};

/// The cells on which the player stands in the course of `moves`, and to which boxes are pushed.
pub(crate) fn touched(mut player: Cell, moves: &Moves) -> impl Iterator<Item = Cell> + '_ {
    let first = player;
    let steps = moves.as_slice().iter().flat_map(move |step| {
        player = player.step(step.direction);
        [
            Some(player),
            step.is_push.then(|| player.step(step.direction)),
        ]
    });
    steps.flatten().chain([first])
}

pub(crate) struct SpareFloor {
    /// With the spare cells walled up, and a solution of it.
    pub(crate) level: Level,
    solution: Moves,
    pub(crate) cells: Vec<Cell>,
    /// Whether no trial has given up.
    pub(crate) is_exact: bool,
    untried: Vec<Cell>,
    trial: Option<Trial>,
    limits: (u64, usize),
}

impl SpareFloor {
    /// It starts with what `solution` leaves untouched. Advance it only if that is a shortest one.
    /// Each trial gets `most_work` and `memory`.
    pub(crate) fn new(level: &Level, solution: &Moves, most_work: u64, memory: usize) -> Self {
        let start = level.start();
        let is_bare =
            |&cell: &Cell| level.is_inside(cell) && !level.is_goal(cell) && !start.has_box(cell);
        let untried = level.cells().filter(is_bare);
        let mut spare = Self {
            untried: untried.filter(|&cell| cell != start.player()).collect(),
            level: level.clone(),
            solution: solution.clone(),
            cells: Vec::new(),
            is_exact: true,
            trial: None,
            limits: (most_work, memory),
        };
        spare.wall_untouched();
        spare
    }

    fn wall_untouched(&mut self) {
        let width = self.level.width();
        let offset = |cell: Cell| usize::from(cell.row) * width + usize::from(cell.column);
        let mut is_touched = alloc::vec![false; width * self.level.height()];
        for cell in touched(self.level.start().player(), &self.solution) {
            is_touched[offset(cell)] = true;
        }
        let first = self.cells.len();
        (self.cells).extend(self.untried.extract_if(.., |it| !is_touched[offset(*it)]));
        if self.cells.len() > first {
            let level = walled(&self.level, &self.cells[first..]);
            self.level = level.expect("walls on bare floor leave a level");
        }
    }

    /// Does a piece of work, adds it to `work`, and tells whether there is more.
    pub(crate) fn advance(&mut self, work: &mut u64) -> bool {
        let (Some(&cell), (most_work, memory)) = (self.untried.last(), self.limits) else {
            return false;
        };
        let trial = self.trial.get_or_insert_with(|| {
            let level = walled(&self.level, &[cell]).expect("a wall on bare floor leaves a level");
            Trial::new(level, most_work, memory).within(self.solution.len())
        });
        match trial.advance(work) {
            None => return true,
            Some(Outcome::Solved(solution)) => {
                self.solution = solution;
                self.wall_untouched();
            }
            Some(outcome) => {
                self.is_exact &= matches!(outcome, Outcome::Refuted);
                self.untried.pop();
            }
        }
        self.trial = None;
        true
    }
}
