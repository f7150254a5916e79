//! Textbook IDA* on Manhattan distance and linear conflicts, for boards too large for tables.

use alloc::{vec, vec::Vec};

use super::{Progress, Search};
use crate::tiles::Board;
use crate::tiles::conflicts::Conflicts;

/// A board on the current path.
struct Frame {
    blank: usize,
    estimate: usize,
    /// The first exit not yet tried.
    next: usize,
}

pub(super) struct Plain {
    conflicts: Conflicts,
    exits: Vec<Vec<usize>>,
    coordinates: Vec<[usize; 2]>,
    /// The board at the end of the path.
    tiles: Vec<u8>,
    path: Vec<Frame>,
    /// The tiles slid along it.
    moves: Vec<u8>,
    progress: Progress,
}

impl Plain {
    pub(super) fn new(goal: &Board, board: &Board, estimate: usize) -> Self {
        let (size, cells) = (goal.size(), 0..goal.size().cells());
        Self {
            conflicts: Conflicts::new(goal),
            exits: cells.clone().map(|it| size.exits(it).collect()).collect(),
            coordinates: cells.map(|cell| size.coordinates(cell)).collect(),
            tiles: board.tiles().into(),
            path: vec![Frame {
                blank: board.blank(),
                estimate,
                next: 0,
            }],
            moves: Vec::new(),
            progress: Progress {
                bound: estimate,
                ..Progress::default()
            },
        }
    }

    /// Slides a tile, and returns the estimate after that.
    fn slide(&mut self, from: usize, to: usize, estimate: usize) -> usize {
        let axis = usize::from(self.coordinates[from][0] == self.coordinates[to][0]);
        let home = self.conflicts.homes[usize::from(self.tiles[from])][axis];
        let [before, after] = [from, to].map(|it| self.coordinates[it][axis].abs_diff(home));
        // Only a tile that enters or leaves its own lane changes any conflicts.
        let conflicts = |tiles: &[u8]| match before.min(after) {
            0 => self.conflicts.lane(tiles, axis, home),
            _ => 0,
        };
        let rest = estimate - before - conflicts(&self.tiles);
        self.tiles.swap(from, to);
        rest + after + conflicts(&self.tiles)
    }
}

impl Search for Plain {
    fn step(&mut self, work: u64) -> Option<Vec<u8>> {
        let stop = self.progress.generated.saturating_add(work);
        while self.progress.generated < stop {
            let depth = self.moves.len();
            let came_from = depth.checked_sub(1).map(|above| self.path[above].blank);
            let Frame {
                blank,
                estimate,
                next,
            } = self.path[depth];
            if estimate == 0 {
                return Some(self.moves.clone());
            }
            self.progress.expanded += u64::from(next == 0);
            self.path[depth].next += 1;
            match (self.exits[blank].get(next).copied(), came_from) {
                (Some(cell), _) if Some(cell) == came_from => {}
                (Some(cell), _) => {
                    self.progress.generated += 1;
                    let estimate = self.slide(cell, blank, estimate);
                    if depth + 1 + estimate > self.progress.bound {
                        self.tiles.swap(cell, blank);
                    } else {
                        self.moves.push(self.tiles[blank]);
                        self.path.push(Frame {
                            blank: cell,
                            estimate,
                            next: 0,
                        });
                    }
                }
                (None, Some(cell)) => {
                    self.tiles.swap(cell, blank);
                    self.moves.pop();
                    self.path.pop();
                }
                (None, None) => {
                    (self.path[0].next, self.progress.bound) = (0, self.progress.bound + 2)
                }
            }
        }
        None
    }

    fn progress(&self) -> Progress {
        self.progress
    }
}
