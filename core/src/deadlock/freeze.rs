//! Boxes that hold each other in place.
//!
//! A box is held along an axis by a wall or a frozen box on either side, or by dead squares on
//! both. The frozen boxes are the largest set in which every box is held along both axes: none of
//! them can be the first to move.

use alloc::vec::Vec;

use super::flaw::Flaw;
use crate::geometry::{Board, Layout, Square, SquareMap, SquareSet};
use crate::work;

#[derive(Debug)]
pub(super) struct Freeze {
    /// The squares that count as dead: none unless the dead-square detector is on.
    dead: SquareMap<bool>,
    members: SquareSet,
    group: Vec<Square>,
    pending: Vec<Square>,
}

impl Freeze {
    pub(super) fn new(board: &Board, dead: SquareMap<bool>) -> Self {
        Self {
            dead,
            members: SquareSet::new(board),
            group: Vec::new(),
            pending: Vec::new(),
        }
    }

    /// The frozen boxes around `moved`, or none if that box is not one of them: any others were
    /// frozen before it came.
    #[inline]
    pub(super) fn around(
        &mut self,
        board: &Board,
        layout: &Layout,
        moved: Square,
        work: &mut u64,
    ) -> &[Square] {
        if !self.is_held(board, moved, |next| !layout.is_free(next)) {
            return &[];
        }
        self.members.clear();
        self.group.clear();
        self.members.insert(moved);
        self.group.push(moved);
        let mut head = 0;
        while let Some(&square) = self.group.get(head) {
            head += 1;
            for next in board.neighbours(square) {
                if layout.has_box(next)
                    && !self.members.contains(next)
                    && self.is_held(board, next, |next| !layout.is_free(next))
                {
                    self.members.insert(next);
                    self.group.push(next);
                }
            }
        }
        *work += work::TEST_BOX.of(self.group.len());
        self.thaw(board);
        if self.members.contains(moved) {
            &self.group
        } else {
            &[]
        }
    }

    /// Every frozen box.
    pub(super) fn all(&mut self, board: &Board, layout: &Layout) -> &[Square] {
        self.members.clear();
        self.group.clear();
        for &square in layout.boxes() {
            if self.is_held(board, square, |next| !layout.is_free(next)) {
                self.members.insert(square);
                self.group.push(square);
            }
        }
        self.thaw(board);
        &self.group
    }

    /// Drops boxes from the group until the rest all hold each other.
    fn thaw(&mut self, board: &Board) {
        if Flaw::FreezeTrustsMovableBoxes.is_on() {
            return;
        }
        self.pending.clone_from(&self.group);
        while let Some(square) = self.pending.pop() {
            let holds = |next: Square| next.is_wall() || self.members.contains(next);
            if self.members.contains(square) && !self.is_held(board, square, holds) {
                self.members.remove(square);
                let around = board.neighbours(square).into_iter();
                self.pending
                    .extend(around.filter(|&next| self.members.contains(next)));
            }
        }
        self.group.retain(|&square| self.members.contains(square));
    }

    #[inline(always)]
    fn is_held(&self, board: &Board, square: Square, holds: impl Fn(Square) -> bool) -> bool {
        let [left, right, up, down] = board.neighbours(square);
        let is_fatal = |a, b| self.dead[a] & (self.dead[b] | Flaw::FreezeNeedsOneDeadSide.is_on());
        let axis = |a, b| holds(a) | holds(b) | is_fatal(a, b);
        axis(left, right) && axis(up, down)
    }
}
