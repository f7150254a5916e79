//! Macro moves: everywhere that one box can be taken while the others stay still.

use alloc::vec::Vec;

use super::{Blocks, Board, Layout, Motion, Push, Square, SquareMap};
use crate::level::Direction;
use crate::work;

/// A macro move. The box may end where it began, with the player in another region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MacroMove {
    pub(crate) from: Square,
    pub(crate) to: Square,
    /// The side of the box on which the player ends.
    pub(crate) side: Direction,
}

impl MacroMove {
    /// Where the player ends.
    #[inline]
    pub(crate) fn player(self, board: &Board) -> Square {
        board.next(self.to, self.side)
    }
}

/// A place for the box, with one group of sides that the player can walk between.
#[derive(Clone, Copy, Debug)]
struct Stop {
    square: Square,
    /// The side on which the player arrived, and the mask of its group.
    side: Direction,
    group: u8,
    /// The number of groups: how many parts the box cuts the region into.
    parts: u8,
    previous: u32,
}

/// Generates the moves of one box.
#[derive(Clone, Debug)]
pub(crate) struct MacroMoves {
    blocks: Blocks,
    /// The sides already reached, for each square.
    seen: SquareMap<u8>,
    /// In breadth-first order, the start first.
    stops: Vec<Stop>,
}

impl MacroMoves {
    pub(crate) fn new(board: &Board) -> Self {
        Self {
            blocks: Blocks::new(board),
            seen: board.map(0),
            stops: Vec::new(),
        }
    }

    /// Finds the moves of a box on `from`, with the player on `side`, over the squares that are
    /// `live`. The box has been lifted off `layout`. Returns the work.
    pub(crate) fn explore(
        &mut self,
        board: &Board,
        layout: &Layout,
        motion: Motion,
        (from, side): (Square, Direction),
        live: &SquareMap<bool>,
    ) -> u64 {
        for stop in self.stops.drain(..) {
            self.seen[stop.square] = 0;
        }
        self.blocks
            .label(board, from, |square| layout.is_free(square));
        self.arrive(board, from, side, 0);
        let mut head = 0;
        while let Some(&stop) = self.stops.get(head) {
            for side in Direction::in_mask(stop.group) {
                let (to, needed) = motion.step(board, stop.square, side);
                if live[to] & layout.is_free(needed) & (self.seen[to] >> side.index() & 1 == 0) {
                    self.arrive(board, to, side, head as u32);
                }
            }
            head += 1;
        }
        work::LABEL_BLOCKS.of(self.blocks.squares().len()) + work::MACRO_STEP.of(head)
    }

    #[inline]
    fn arrive(&mut self, board: &Board, square: Square, side: Direction, previous: u32) {
        let groups = self.blocks.sides(board, square);
        let group = groups[side.index()];
        // Each group is counted at its lowest side.
        let parts = (0..4)
            .filter(|&side| groups[side].trailing_zeros() as usize == side)
            .count() as u8;
        self.seen[square] |= group;
        self.stops.push(Stop {
            square,
            side,
            group,
            parts,
            previous,
        });
    }

    /// The moves found, shortest first, each with the number of parts that the box then cuts its
    /// region into.
    #[inline]
    pub(crate) fn found(&self) -> impl Iterator<Item = (MacroMove, u8)> + '_ {
        let from = self.stops[0].square;
        self.stops[1..].iter().map(move |stop| {
            (
                MacroMove {
                    from,
                    to: stop.square,
                    side: stop.side,
                },
                stop.parts,
            )
        })
    }

    /// The number of parts that the box cuts its region into where it stands now.
    pub(crate) fn parts(&self) -> u8 {
        self.stops[0].parts
    }

    /// The player's region once the box is lifted.
    pub(crate) fn region(&self) -> &[Square] {
        self.blocks.squares()
    }

    /// Whether the player can walk to `square` after one of the moves found.
    #[inline]
    pub(crate) fn reaches(&self, board: &Board, step: MacroMove, square: Square) -> bool {
        self.blocks.connects(board, step.to, step.side, square)
    }

    /// The pushes of one of the moves found, in the order of forward play: for pulls, those that
    /// undo it.
    pub(crate) fn pushes(&self, motion: Motion, step: MacroMove) -> Option<Vec<Push>> {
        let is_end =
            |stop: &Stop| stop.square == step.to && stop.group >> step.side.index() & 1 != 0;
        let mut at = self.stops.iter().position(is_end)?;
        let mut pushes = Vec::new();
        while at != 0 {
            let stop = self.stops[at];
            at = stop.previous as usize;
            let square = if motion == Motion::Push {
                self.stops[at].square
            } else {
                stop.square
            };
            pushes.push(Push {
                square,
                direction: stop.side.opposite(),
            });
        }
        if motion == Motion::Push {
            pushes.reverse();
        }
        Some(pushes)
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeSet;

    use super::*;
    use crate::geometry::Reach;
    use crate::testing::random_level;

    /// Every (box square, region name) that single steps lead to, by a flood after each.
    fn by_flooding(
        board: &Board,
        lifted: &Layout,
        motion: Motion,
        from: Square,
    ) -> BTreeSet<(Square, Square)> {
        let (mut layout, mut reach) = (lifted.clone(), Reach::new(board));
        let (mut found, mut pending) = (BTreeSet::new(), alloc::vec![(from, board.player())]);
        while let Some((square, player)) = pending.pop() {
            layout.add(board, square);
            if found.insert((square, reach.flood(board, &layout, player))) {
                for side in Direction::ALL {
                    let (to, needed) = motion.step(board, square, side);
                    if reach.contains(board.next(square, side)) && layout.is_free(needed) {
                        pending.push((to, board.next(to, side)));
                    }
                }
            }
            layout.remove(board, square);
        }
        found
    }

    #[test]
    fn macro_moves_agree_with_a_flood_after_every_step() {
        let mut checked = 0;
        for (seed, motion) in (0..600).zip([Motion::Push, Motion::Pull].into_iter().cycle()) {
            let board = Board::as_drawn(&random_level(seed));
            let (mut layout, mut reach) = (Layout::new(&board), Reach::new(&board));
            let (mut moves, live) = (MacroMoves::new(&board), board.map(true));
            for &from in board.starts() {
                layout.load(&board, board.starts().iter().copied());
                let name = reach.flood(&board, &layout, board.player());
                let is_reached = |&side: &Direction| reach.contains(board.next(from, side));
                let Some(side) = Direction::ALL.into_iter().find(is_reached) else {
                    continue;
                };
                layout.remove(&board, from);
                moves.explore(&board, &layout, motion, (from, side), &live);
                let mut found = BTreeSet::from([(from, name)]);
                for (step, _) in moves.found() {
                    layout.add(&board, step.to);
                    assert!(
                        found.insert((step.to, reach.flood(&board, &layout, step.player(&board))))
                    );
                    assert!(
                        board
                            .squares()
                            .all(|at| moves.reaches(&board, step, at) == reach.contains(at))
                    );
                    layout.remove(&board, step.to);
                    checked += 1;
                }
                assert_eq!(found, by_flooding(&board, &layout, motion, from));
            }
        }
        assert!(checked > 1000);
    }
}
