//! PI-corral pruning: finding a few pushes of which one may as well come first.
//!
//! Take an *area* of floor that the player cannot reach, and a *fence* of boxes that includes all
//! those around it. Suppose that whatever the other boxes do, the first push of a fence box can
//! only go into the area, and that the player can make each such push now. If a fence box is off
//! goal or the area holds a goal, every solution makes one of these pushes, and making it at once
//! hinders nothing that came before it. The fewest pushes stay the same; the fewest moves do not.

use alloc::vec::Vec;

use super::{Board, Layout, Push, Reach, Square, SquareSet};
use crate::level::Direction;
use crate::work;

/// Corrals that all merge with each other would take quadratic time, so the analysis stops once it
/// has covered the board this often.
const MOST_PASSES: usize = 4;

/// Scratch space for the analysis.
#[derive(Clone, Debug)]
pub(crate) struct PiCorrals {
    /// The area and its fence.
    members: SquareSet,
    /// The members in the order in which they joined.
    queue: Vec<Square>,
    /// Floor from which an analysis has started, and floor from which it has failed.
    tried: SquareSet,
    failed: SquareSet,
    /// Pushes that either of two additions would rule out; by the end, one often has been made.
    undecided: Vec<Push>,
    pushes: Vec<Push>,
    fewest: Vec<Push>,
}

/// The position under analysis.
struct View<'a, F> {
    board: &'a Board,
    layout: &'a Layout,
    reach: &'a Reach,
    is_dead: F,
}

impl PiCorrals {
    pub(crate) fn new(board: &Board) -> Self {
        Self {
            members: SquareSet::new(board),
            queue: Vec::new(),
            tried: SquareSet::new(board),
            failed: SquareSet::new(board),
            undecided: Vec::new(),
            pushes: Vec::new(),
            fewest: Vec::new(),
        }
    }

    /// The only pushes that need be tried, or `None` if all do. An empty list proves the position
    /// dead. `reach` is the player's region, `is_dead` accepts squares on which a box is lost, and
    /// the effort is added to `work`.
    ///
    /// An empty goal is taken to need a box, so this does not hold for a subset of the boxes,
    /// unless none of them is on a goal.
    #[inline]
    pub(crate) fn forced_pushes(
        &mut self,
        board: &Board,
        layout: &Layout,
        reach: &Reach,
        is_dead: impl Fn(Square) -> bool,
        work: &mut u64,
    ) -> Option<&[Push]> {
        self.forced_pushes_to_fill(board, layout, reach, is_dead, |_| true, work)
    }

    /// The same for a subset of the boxes, where only the goals that `needs_box` accepts count.
    pub(crate) fn forced_pushes_to_fill(
        &mut self,
        board: &Board,
        layout: &Layout,
        reach: &Reach,
        is_dead: impl Fn(Square) -> bool,
        needs_box: impl Fn(Square) -> bool,
        work: &mut u64,
    ) -> Option<&[Push]> {
        if 1 + reach.squares().len() + layout.boxes().len() == board.len() {
            return None;
        }
        let view = View {
            board,
            layout,
            reach,
            is_dead,
        };
        self.tried.clear();
        self.failed.clear();
        let most_work = *work + work::GROW_CORRAL.of(MOST_PASSES * board.len());
        let mut is_found = false;
        for seed in layout.boxes().iter().flat_map(|&at| board.neighbours(at)) {
            if !layout.is_free(seed) || reach.contains(seed) || self.tried.contains(seed) {
                continue;
            }
            let is_closed = self.close(&view, seed).is_some();
            *work += work::GROW_CORRAL.of(self.queue.len());
            let is_unfinished = |&square: &Square| match layout.has_box(square) {
                true => !board.is_goal(square),
                false => board.is_goal(square) && needs_box(square),
            };
            if is_closed
                && (!is_found || self.pushes.len() < self.fewest.len())
                && self.queue.iter().any(is_unfinished)
            {
                core::mem::swap(&mut self.pushes, &mut self.fewest);
                is_found = true;
            }
            if is_found && self.fewest.len() <= 1 || *work > most_work {
                break;
            }
        }
        *work += work::SCAN_BOXES.of(layout.boxes().len());
        is_found.then_some(&self.fewest)
    }

    /// Grows the area and the fence from `seed` until the conditions hold, or cannot.
    fn close(&mut self, view: &View<impl Fn(Square) -> bool>, seed: Square) -> Option<()> {
        self.members.clear();
        self.members.insert(Square::WALL);
        self.queue.clear();
        self.undecided.clear();
        self.pushes.clear();
        self.join(seed);
        let mut head = 0;
        while let Some(&square) = self.queue.get(head) {
            head += 1;
            if view.layout.is_free(square) {
                self.tried.insert(square);
                let around = view.board.neighbours(square);
                around.into_iter().for_each(|next| self.join(next));
            }
        }
        let own = head;
        let closed = self.merge(view, own);
        if closed.is_none() {
            for &square in self.queue[..own]
                .iter()
                .filter(|&&at| view.layout.is_free(at))
            {
                self.failed.insert(square);
            }
        }
        closed
    }

    /// Judges every push of the fence. The first `own` members are a whole corral with its boxes.
    fn merge(&mut self, view: &View<impl Fn(Square) -> bool>, own: usize) -> Option<()> {
        let mut head = 0;
        loop {
            while let Some(&square) = self.queue.get(head) {
                head += 1;
                if view.layout.has_box(square) {
                    for direction in Direction::ALL {
                        self.judge(view, Push { square, direction }, false)?;
                    }
                } else if self.failed.contains(square) {
                    return None;
                } else if head > own {
                    let around = view.board.neighbours(square);
                    around.into_iter().for_each(|next| self.join(next));
                }
            }
            let Some(push) = self.undecided.pop() else {
                return Some(());
            };
            self.judge(view, push, true)?;
        }
    }

    /// Lists a push that goes into the area, or adds what keeps it from being the first. Fails if
    /// the box can be pushed onto the player's floor.
    #[inline]
    fn judge(
        &mut self,
        view: &View<impl Fn(Square) -> bool>,
        push: Push,
        must_decide: bool,
    ) -> Option<()> {
        let behind = view.board.next(push.square, push.direction.opposite());
        let ahead = view.board.next(push.square, push.direction);
        let is_blocked = !view.layout.is_free(ahead);
        if self.members.contains(behind)
            || is_blocked && self.members.contains(ahead)
            || (view.is_dead)(ahead)
        {
            return Some(());
        }
        match (view.reach.contains(behind), is_blocked) {
            (false, true) if !must_decide => self.undecided.push(push),
            (_, true) => self.join(ahead),
            (false, false) => self.join(behind),
            (true, false) => match view.lost_block(ahead, push.direction) {
                Some(block) => block.into_iter().for_each(|square| self.join(square)),
                None if view.reach.contains(ahead) => return None,
                None => {
                    self.join(ahead);
                    self.pushes.push(push);
                }
            },
        }
        Some(())
    }

    #[inline]
    fn join(&mut self, square: Square) {
        if self.members.insert(square) {
            self.queue.push(square);
        }
    }
}

impl<F> View<'_, F> {
    /// The walls and boxes with which a box that arrives on `square`, moving in `direction`, would
    /// fill a 2×2 block that has a box off goal.
    #[inline]
    fn lost_block(&self, square: Square, direction: Direction) -> Option<[Square; 3]> {
        let is_loose = |&at: &Square| !at.is_wall() && !self.board.is_goal(at);
        direction.across().into_iter().find_map(|across| {
            let block = self
                .layout
                .full_block(self.board, square, (direction, across));
            block.filter(|block| is_loose(&square) || block.iter().any(is_loose))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;

    /// The forced pushes as row, column and letter.
    fn forced(rows: &[&str]) -> Option<Vec<(u8, u8, char)>> {
        let board = Board::as_drawn(&Level::from_rows(rows.iter().copied()).unwrap());
        let (mut layout, mut reach) = (Layout::new(&board), Reach::new(&board));
        layout.load(&board, board.starts().iter().copied());
        reach.flood(&board, &layout, board.player());
        let mut corrals = PiCorrals::new(&board);
        let pushes = corrals.forced_pushes(&board, &layout, &reach, |_| false, &mut 0)?;
        let describe = |push: &Push| {
            let cell = board.cell(push.square);
            (cell.row, cell.column, push.direction.letter())
        };
        Some(pushes.iter().map(describe).collect())
    }

    #[test]
    fn a_box_in_a_doorway_is_pushed_first() {
        let rows = [
            "#########",
            "#   #   #",
            "# $@$ ..#",
            "#   #   #",
            "#########",
        ];
        assert_eq!(forced(&rows), Some(alloc::vec![(2, 4, 'r')]));
    }

    #[test]
    fn a_fence_box_that_can_leave_forces_nothing() {
        let rows = [
            "#######", "#   ###", "#   ###", "#@ $ .#", "#   ###", "#######",
        ];
        assert_eq!(forced(&rows), None);
    }

    #[test]
    fn a_fence_that_cannot_move_is_dead() {
        let rows = ["########", "#@ $$..#", "########"];
        assert_eq!(forced(&rows), Some(Vec::new()));
    }
}
