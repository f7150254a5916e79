//! Boxes that need never move: with a wall in the place of any one, the level is still solvable.

use alloc::vec::Vec;

use super::redraw::walled;
use crate::difficulty::{Outcome, Trial, pushes};
use crate::level::{Cell, Level, Moves};

pub(crate) struct IdleBoxes {
    level: Level,
    pub(crate) cells: Vec<Cell>,
    /// Whether no trial has given up.
    pub(crate) is_exact: bool,
    untried: Vec<Cell>,
    trial: Option<Trial>,
    limits: (u64, usize),
}

impl IdleBoxes {
    /// It starts with those that `solution` leaves alone. Each trial gets `most_work` and `memory`.
    pub(crate) fn new(level: &Level, solution: &Moves, most_work: u64, memory: usize) -> Self {
        let packed = level.start().boxes().filter(|&cell| level.is_goal(cell));
        let mut idle = Self {
            level: level.clone(),
            cells: Vec::new(),
            is_exact: true,
            untried: packed.collect(),
            trial: None,
            limits: (most_work, memory),
        };
        idle.take_unmoved(solution);
        idle
    }

    fn take_unmoved(&mut self, solution: &Moves) {
        let player = self.level.start().player();
        let is_unmoved = |cell: &mut Cell| pushes(player, solution).all(|it| it.from != *cell);
        self.cells.extend(self.untried.extract_if(.., is_unmoved));
    }

    /// Does a piece of work, adds it to `work`, and tells whether there is more.
    pub(crate) fn advance(&mut self, work: &mut u64) -> bool {
        let (Some(&cell), (most_work, memory)) = (self.untried.last(), self.limits) else {
            return false;
        };
        if self.trial.is_none() {
            let level = walled(&self.level, &[cell]);
            self.trial = level.map(|level| Trial::new(level, most_work, memory));
        }
        let outcome = match &mut self.trial {
            Some(trial) => trial.advance(work),
            // Without its only box there is no level, and nothing to do.
            None => Some(Outcome::Solved(Moves::default())),
        };
        match outcome {
            None => return true,
            Some(Outcome::Solved(solution)) => self.take_unmoved(&solution),
            Some(outcome) => {
                self.is_exact &= matches!(outcome, Outcome::Refuted);
                self.untried.pop();
            }
        }
        self.trial = None;
        true
    }
}
