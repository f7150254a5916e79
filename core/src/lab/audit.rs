//! The heuristics' estimates against the true number of moves left.

use alloc::vec::Vec;

use super::probe::{Probe, status};
use crate::deadlock::DetectorSet;
use crate::geometry::{Board, Square};
use crate::kit::budget::Budget;
use crate::level::{Direction, Level, Moves, Position};
use crate::search::Step;
use crate::search::textbook::{Guesser, State, StateSpace, Textbook};
use crate::solve::{BoxHeuristic, Method, Options, Status};

/// What each of [`BoxHeuristic::ALL`] says of one position.
pub type Guesses = [u32; BoxHeuristic::ALL.len()];

/// Every heuristic, for one level.
struct Panel([Guesser; BoxHeuristic::ALL.len()]);

impl Panel {
    /// `None` if the tables do not fit, or if walls keep a box or a goal out of play.
    fn new(board: &Board, budget: &Budget) -> Option<Self> {
        if board.is_stranded() {
            return None;
        }
        let guesser = |index| Guesser::new(board, BoxHeuristic::ALL[index], budget);
        let mut panel = Self(core::array::from_fn(guesser));
        for guesser in &mut panel.0 {
            while !guesser.prepare(board, &mut 0).ok()? {}
        }
        Some(panel)
    }

    fn guesses(&mut self, boxes: &[Square]) -> Guesses {
        (self.0.each_mut()).map(|guesser| guesser.estimate(boxes, &mut 0))
    }
}

/// The squares of the boxes that can move.
fn squares(board: &Board, position: &Position) -> Vec<Square> {
    let squares = position.boxes().map(|cell| board.square(cell));
    squares.filter(|square| !square.is_wall()).collect()
}

/// The guesses at the start and after each move of `solution`, if their tables fit in `memory`.
pub fn guesses_along(level: &Level, solution: &Moves, memory: usize) -> Option<Vec<Guesses>> {
    let (board, mut position) = (Board::as_drawn(level), level.start().clone());
    let mut panel = Panel::new(&board, &Budget::new(memory))?;
    let mut all = Vec::from([panel.guesses(board.starts())]);
    for &step in solution.as_slice() {
        position.apply(step);
        all.push(panel.guesses(&squares(&board, &position)));
    }
    Some(all)
}

/// A position of which a heuristic says too much.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Overestimate {
    /// In how many positions the heuristic is too high. Here it is so by the most.
    pub count: u64,
    /// The level, starting from that position.
    pub level: Level,
    /// What the heuristic says.
    pub estimate: u32,
    /// A solution with fewer moves than that, replayed.
    pub solution: Moves,
}

/// How the heuristics fare on the positions of one level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Audited {
    /// How many solvable positions have been looked at.
    pub positions: u64,
    /// For each of [`BoxHeuristic::ALL`].
    pub overestimates: Vec<Option<Overestimate>>,
}

/// One heuristic's record: how often it was too high, and its worst excess, guess and position.
#[derive(Clone, Copy, Default)]
struct Record {
    count: u64,
    worst: Option<(u32, u32, State)>,
}

/// Visits every solvable position that play can reach. It ends `Solved` when it has seen them all.
pub struct Audit {
    level: Level,
    search: Textbook,
    panel: Option<Panel>,
    /// By arrangement.
    guesses: Vec<Guesses>,
    positions: u64,
    records: [Record; BoxHeuristic::ALL.len()],
}

impl Audit {
    /// An audit that may use `memory` bytes.
    pub fn new(level: &Level, memory: usize) -> Self {
        let budget = Budget::new(memory);
        let options = Options {
            method: Method::Classic,
            detectors: DetectorSet::NONE,
            prunes_perfectly: true,
            ..Options::default()
        };
        let search = options.textbook(level, &budget);
        Self {
            level: level.clone(),
            panel: Panel::new(search.space().board(), &budget),
            search,
            guesses: Vec::new(),
            positions: 0,
            records: Default::default(),
        }
    }

    /// Follows the true distances down from `state`.
    fn overestimate(&self, record: Record) -> Option<Overestimate> {
        let ((_, estimate, state), space) = (record.worst?, self.search.space());
        let (board, mut position) = (space.board(), space.position(state));
        let level = self.level.with_position(&position).ok()?;
        let mut directions = Vec::new();
        for left in (0..moves_left(space, state)?).rev() {
            let (direction, next) = Direction::ALL.into_iter().find_map(|direction| {
                let mut next = position.clone();
                level.play(&mut next, direction)?;
                let (boxes, player) = (squares(board, &next), board.square(next.player()));
                let truth = space.pruning().truth()?;
                (truth.moves_left(&boxes, player) == Some(left)).then_some((direction, next))
            })?;
            directions.push(direction);
            position = next;
        }
        let replay = level
            .replay(directions)
            .ok()
            .filter(|replay| replay.solved)?;
        Some(Overestimate {
            count: record.count,
            solution: replay.moves,
            level,
            estimate,
        })
    }
}

fn moves_left(space: &StateSpace, state: State) -> Option<u32> {
    (space.pruning().truth()?).moves_left(space.boxes(state.arrangement), state.player)
}

impl Probe for Audit {
    type Findings = Audited;

    fn step(&mut self, work: u64) -> Status {
        let Some(panel) = &mut self.panel else {
            return match self.search.space().board().is_stranded() {
                true => Status::Unsolvable,
                false => Status::OutOfMemory,
            };
        };
        let step = self.search.run(work, &mut |space, turn| {
            let state = turn.node.state;
            let Some(truth) = moves_left(space, state) else {
                return;
            };
            for arrangement in self.guesses.len() as u32..=state.arrangement {
                self.guesses.push(panel.guesses(space.boxes(arrangement)));
            }
            self.positions += 1;
            let guesses = self.guesses[state.arrangement as usize];
            for (record, guess) in self.records.iter_mut().zip(guesses) {
                let excess = guess.saturating_sub(truth);
                record.count += u64::from(excess > 0);
                if excess > record.worst.map_or(0, |(most, ..)| most) {
                    record.worst = Some((excess, guess, state));
                }
            }
        });
        match step {
            Step::Solved => Status::Running,
            Step::Unsolvable if self.positions > 0 => Status::Solved,
            _ => status(step),
        }
    }

    fn findings(&mut self) -> Audited {
        Audited {
            positions: self.positions,
            overestimates: self.records.map(|record| self.overestimate(record)).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::probe::finish;
    use crate::solve::Goal;
    use crate::testing::{Oracle, level, random_level};

    #[test]
    fn pairing_in_order_is_caught_and_no_other_is_accused() {
        let mut caught = 0;
        for level in (0..150).map(random_level) {
            let (status, audited) = finish(Audit::new(&level, 64 << 20));
            let is_solvable = Oracle::new(&level).is_solvable();
            assert_eq!(status == Status::Solved, is_solvable);
            for (heuristic, found) in BoxHeuristic::ALL.iter().zip(audited.overestimates) {
                let Some(found) = found else { continue };
                let (fewest, _) = Oracle::new(&found.level).best(Goal::Moves).unwrap();
                let guesses = guesses_along(&found.level, &found.solution, 1 << 20).unwrap();
                assert_eq!(*heuristic, BoxHeuristic::InOrder);
                assert_eq!(guesses[0][*heuristic as usize], found.estimate);
                assert!(found.solution.len() == fewest && fewest < found.estimate as usize);
                assert_eq!(guesses.last(), Some(&Guesses::default()));
                caught += 1;
            }
        }
        assert!(caught >= 10, "{caught}");
    }

    #[test]
    fn a_level_too_large_for_the_memory_is_said_to_be() {
        let hall = level("#########|#@      #|# $ $ $ #|#  $ $  #|# ..... #|#       #|#########");
        let (status, audited) = finish(Audit::new(&hall, 1 << 18));
        assert_eq!((status, audited.positions), (Status::OutOfMemory, 0));
    }
}
