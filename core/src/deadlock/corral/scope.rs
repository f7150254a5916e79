//! Chooses the boxes and the floor that a corral search deals with.

use alloc::vec::Vec;

use super::Situation;
use crate::geometry::{Board, Reach, Square, SquareSet};
use crate::kit::mix::mix;

/// The most boxes and empty goals that a search follows.
const MOST_PIECES: usize = 22;

/// Everything that the outcome of a search depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Case {
    /// Names the frozen boxes.
    pub(super) routes: u64,
    /// The boxes, lowest first, and then empty goals that some box must come to fill.
    pieces: [Square; MOST_PIECES],
    boxes: u8,
    goals: u8,
    /// A square of the player's region.
    pub(super) player: Square,
    /// The lowest square of the area, and its size.
    area: (Square, u16),
    /// How many steps beyond the scope a box is followed before it counts as gone.
    pub(super) margin: u8,
}

impl Case {
    pub(super) fn boxes(&self) -> &[Square] {
        &self.pieces[..usize::from(self.boxes)]
    }

    pub(super) fn goals(&self) -> &[Square] {
        &self.pieces[usize::from(self.boxes)..][..usize::from(self.goals)]
    }

    pub(super) fn hash(&self, board: &Board) -> u64 {
        let start = board.player_key(self.player)
            ^ mix(self.routes << 24 | u64::from(self.margin) << 16 | u64::from(self.area.1));
        self.boxes()
            .iter()
            .fold(start, |hash, &square| hash ^ board.box_key(square))
    }
}

/// One or more corrals with the boxes around them.
#[derive(Debug)]
pub(super) struct Scope {
    members: SquareSet,
    boxes: Vec<Square>,
    area: Vec<Square>,
}

impl Scope {
    pub(super) fn new(board: &Board) -> Self {
        Self {
            members: SquareSet::new(board),
            boxes: Vec::new(),
            area: Vec::new(),
        }
    }

    pub(super) fn boxes(&self) -> &[Square] {
        &self.boxes
    }

    pub(super) fn area(&self) -> &[Square] {
        &self.area
    }

    /// Starts afresh with the corral around `seed` and its fence.
    pub(super) fn begin(&mut self, situation: Situation, seed: Square) {
        self.members.clear();
        self.boxes.clear();
        self.area.clear();
        self.add(situation, seed);
        self.fill(situation, 0);
    }

    /// Adds the boxes that touch the scope's boxes, and the corrals that do with their fences.
    /// Tells whether there were any.
    pub(super) fn widen(&mut self, situation: Situation, reach: &Reach) -> bool {
        let (boxes, area) = (self.boxes.len(), self.area.len());
        for index in 0..boxes {
            for next in situation.board.neighbours(self.boxes[index]) {
                if !reach.contains(next) {
                    self.add(situation, next);
                }
            }
        }
        self.fill(situation, area);
        (boxes, area) != (self.boxes.len(), self.area.len())
    }

    /// The question that this scope poses, unless it has too many boxes.
    pub(super) fn case(&self, situation: Situation, reach: &Reach, margin: u8) -> Option<Case> {
        let Situation { board, layout, .. } = situation;
        let mut pieces = [Square::WALL; MOST_PIECES];
        let (boxes, rest) = pieces.split_at_mut_checked(self.boxes.len())?;
        boxes.copy_from_slice(&self.boxes);
        boxes.sort_unstable();
        let mut goals = 0;
        // With boxes taken away, any goal may stay empty.
        if layout.boxes().len() == board.goals().len() {
            let empty = self.area.iter().filter(|&&square| board.is_goal(square));
            goals = rest
                .iter_mut()
                .zip(empty)
                .map(|(slot, &goal)| *slot = goal)
                .count();
            rest[..goals].sort_unstable();
        }
        // The first square beside the boxes names the region more often alike than the player's.
        let mut sides = boxes.iter().flat_map(|&square| board.neighbours(square));
        Some(Case {
            routes: situation.routes.serial,
            player: sides
                .find(|&side| reach.contains(side))
                .unwrap_or(situation.player),
            boxes: self.boxes.len() as u8,
            goals: goals as u8,
            area: (*self.area.iter().min()?, self.area.len() as u16),
            pieces,
            margin,
        })
    }

    /// Floods from the area's squares from `head` on.
    fn fill(&mut self, situation: Situation, mut head: usize) {
        while let Some(&square) = self.area.get(head) {
            head += 1;
            for next in situation.board.neighbours(square) {
                self.add(situation, next);
            }
        }
    }

    #[inline]
    fn add(&mut self, situation: Situation, square: Square) {
        if situation.routes.covers(square) && self.members.insert(square) {
            if situation.layout.is_free(square) {
                self.area.push(square);
            } else {
                self.boxes.push(square);
            }
        }
    }
}
