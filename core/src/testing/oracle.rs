//! Search without any pruning, sharing no code with the solvers.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;
use std::collections::HashMap;

use crate::level::{Cell, Direction, Level, Position};
use crate::solve::Goal;

/// The player's offset in the grid, and a bit for each box.
type State = (usize, u128);

/// Every position that can be reached from the start of a level of at most 128 cells.
pub(crate) struct Oracle {
    cells: Vec<Cell>,
    goals: u128,
    /// The start comes first.
    states: Vec<State>,
    /// For each state, the moves that lead to it: where from, and whether by a push.
    arrivals: Vec<Vec<(usize, bool)>>,
}

impl Oracle {
    pub(crate) fn new(level: &Level) -> Self {
        Self::starting(level, level.start())
    }

    fn starting(level: &Level, start: &Position) -> Self {
        let cells: Vec<Cell> = level.cells().collect();
        assert!(cells.len() <= 128, "the level is too large to enumerate");
        let offset = |cell: Cell| usize::from(cell.row) * level.width() + usize::from(cell.column);
        let bit = |cell| 1_u128 << offset(cell);
        let mut states: Vec<State> = vec![(offset(start.player()), start.boxes().map(bit).sum())];
        let mut numbers = HashMap::from([(states[0], 0)]);
        let mut arrivals = vec![Vec::new()];
        let mut head = 0;
        while let Some(&(player, boxes)) = states.get(head) {
            for direction in Direction::ALL {
                let ahead = cells[player].step(direction);
                let beyond = ahead.step(direction);
                let is_push = boxes & bit(ahead) != 0;
                if level.is_wall(ahead)
                    || is_push && (level.is_wall(beyond) || boxes & bit(beyond) != 0)
                {
                    continue;
                }
                let change = if is_push { bit(ahead) | bit(beyond) } else { 0 };
                let next = (offset(ahead), boxes ^ change);
                let number = *numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    arrivals.push(Vec::new());
                    states.len() - 1
                });
                arrivals[number].push((head, is_push));
            }
            head += 1;
        }
        Self {
            goals: level.goals().map(bit).sum(),
            cells,
            states,
            arrivals,
        }
    }

    pub(crate) fn is_solvable(&self) -> bool {
        self.states.iter().any(|&(_, boxes)| boxes == self.goals)
    }

    /// The least [`Goal::cost`] of a solution from the start.
    pub(crate) fn best(&self, goal: Goal) -> Option<(usize, usize)> {
        self.costs(goal)[0]
    }

    /// Every reachable position with its least [`Goal::cost`], which is `None` when it is dead.
    pub(crate) fn positions(
        &self,
        goal: Goal,
    ) -> impl Iterator<Item = (Position, Option<(usize, usize)>)> + '_ {
        let position = |&(player, boxes): &State| {
            let offsets = (0..self.cells.len()).filter(|at| boxes >> at & 1 != 0);
            Position::new(self.cells[player], offsets.map(|at| self.cells[at]))
        };
        self.states.iter().map(position).zip(self.costs(goal))
    }

    /// Dijkstra's algorithm, backward from the solved states.
    fn costs(&self, goal: Goal) -> Vec<Option<(usize, usize)>> {
        let mut costs = vec![None; self.states.len()];
        let mut open: BinaryHeap<_> = (0..self.states.len())
            .filter(|&number| self.states[number].1 == self.goals)
            .map(|number| Reverse(((0, 0), number)))
            .collect();
        while let Some(Reverse(((first, second), number))) = open.pop() {
            if costs[number].is_some() {
                continue;
            }
            costs[number] = Some((first, second));
            for &(from, is_push) in &self.arrivals[number] {
                let cost = if goal.counts_moves_first() {
                    (first + 1, second + usize::from(is_push))
                } else {
                    (first + usize::from(is_push), second + 1)
                };
                open.push(Reverse((cost, from)));
            }
        }
        costs
    }
}

/// Whether `boxes`, alone on the board, can all be put on goals.
pub(crate) fn can_settle(level: &Level, player: Cell, boxes: &[Cell]) -> bool {
    let oracle = Oracle::starting(level, &Position::new(player, boxes.iter().copied()));
    oracle
        .states
        .iter()
        .any(|&(_, boxes)| boxes & !oracle.goals == 0)
}
