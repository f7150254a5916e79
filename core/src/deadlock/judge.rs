//! The detectors as people use them.

use alloc::{sync::Arc, vec::Vec};

use super::{Detector, DetectorSet, Detectors, Effort, LocalPatterns, Verdict};
use crate::geometry::{Board, Layout};
use crate::kit::budget::Budget;
use crate::level::{Cell, Level, Moves, Position};

/// The most that a judge's tables take.
const MEMORY: usize = 64 << 20;

/// Tests positions of one level for deadlocks. Make it once and ask it often.
#[derive(Debug)]
pub struct Judge {
    level: Level,
    board: Board,
    layout: Layout,
    detectors: Detectors,
}

impl Judge {
    /// A judge that uses `detectors`. Without `patterns`, the `pattern` detector knows only the
    /// level's own dead sets.
    pub fn new(
        level: &Level,
        detectors: DetectorSet,
        patterns: Option<Arc<LocalPatterns>>,
    ) -> Self {
        let board = Board::as_drawn(level);
        let budget = Budget::new(MEMORY);
        Self {
            level: level.clone(),
            layout: Layout::new(&board),
            detectors: Detectors::new(&board, detectors, patterns, Effort::THOROUGH, &budget),
            board,
        }
    }

    /// The proof that `position` is dead, if a detector finds one.
    pub fn verdict(&mut self, position: &Position) -> Option<Verdict> {
        let board = &self.board;
        let player = board.square(position.player());
        let mut boxes: Vec<_> = position.boxes().map(|cell| board.square(cell)).collect();
        boxes.retain(|square| !square.is_wall());
        self.layout.load(board, boxes.iter().copied());
        let kind = self
            .detectors
            .position(board, &self.layout, player, DetectorSet::ALL)?;
        boxes.retain(|&square| {
            self.layout.remove(board, square);
            let only = DetectorSet::NONE.with(kind);
            let found = self.detectors.position(board, &self.layout, player, only);
            if found.is_none() {
                self.layout.add(board, square);
            }
            found.is_none()
        });
        let why = match kind {
            Detector::Corner => "This box is in a corner, so it can never be pushed again.",
            Detector::DeadSquare => "No pushes can take this box to a goal.",
            _ => "These boxes block each other, and not all of them are on goals.",
        };
        Some(Verdict {
            kind,
            boxes: boxes.iter().map(|&square| board.cell(square)).collect(),
            walls: Vec::new(),
            area: Vec::new(),
            goals: Vec::new(),
            why: why.into(),
        })
    }

    /// Plays `moves` from the start of the level. Returns the number of moves made when a
    /// detector first proves the position dead, and the proof.
    pub fn first_deadlock(&mut self, moves: &Moves) -> Option<(usize, Verdict)> {
        let mut position = self.level.start().clone();
        if let Some(verdict) = self.verdict(&position) {
            return Some((0, verdict));
        }
        (1..).zip(moves.as_slice()).find_map(|(made, &step)| {
            position.apply(step);
            let verdict = step.is_push.then(|| self.verdict(&position))??;
            Some((made, verdict))
        })
    }

    /// The floor from which a box can reach no goal, in reading order.
    pub fn dead_squares(&self) -> Vec<Cell> {
        let squares = self.board.squares();
        squares
            .filter(|&square| self.detectors.is_dead_square(square))
            .map(|square| self.board.cell(square))
            .collect()
    }
}
