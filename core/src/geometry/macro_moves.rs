//! Macro moves: everywhere that one box can be taken while the others stay still.
//!
//! The floor's blocks are labelled once for a position. Lifting a box only adds one square to that
//! floor, which joins the parts that its neighbours lie in.

use alloc::vec::Vec;

use super::{Blocks, Board, Motion, Push, Square, SquareMap};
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
pub(crate) struct Stop {
    square: Square,
    /// The side on which the player arrived, and the mask of its group.
    side: Direction,
    group: u8,
    /// Whether that group leads to the square that the box came from.
    leads_back: bool,
    /// The number of groups: how many parts the box cuts the region into.
    pub(crate) parts: u8,
    /// The number of pushes or pulls that lead here.
    pub(crate) length: u16,
    previous: u32,
}

/// Generates the moves of one box.
#[derive(Clone, Debug)]
pub(crate) struct MacroMoves {
    blocks: Blocks,
    /// The free neighbours of the lifted box, or else the wall.
    around: [Square; 4],
    /// The sides already reached, for each square.
    seen: SquareMap<u8>,
    /// In breadth-first order, the start first.
    stops: Vec<Stop>,
}

impl MacroMoves {
    pub(crate) fn new(board: &Board) -> Self {
        Self {
            blocks: Blocks::new(board),
            around: [Square::WALL; 4],
            seen: board.map(0),
            stops: Vec::new(),
        }
    }

    /// Turns to another position.
    pub(crate) fn reset(&mut self) {
        self.blocks.clear();
    }

    /// Finds the moves of a box on `from`, with the player on `side`, and returns the work. `is_free`
    /// accepts `from` too. `allows` takes the two squares of a step and the player's side.
    pub(crate) fn explore(
        &mut self,
        board: &Board,
        is_free: impl Fn(Square) -> bool + Copy,
        motion: Motion,
        (from, side): (Square, Direction),
        allows: impl Fn(Square, Square, Direction) -> bool,
    ) -> u64 {
        for stop in self.stops.drain(..) {
            self.seen[stop.square] = 0;
        }
        let mut labelled = 0;
        self.around = board
            .neighbours(from)
            .map(|next| if is_free(next) { next } else { Square::WALL });
        for next in self.around {
            if !next.is_wall() && !self.blocks.contains(next) {
                labelled += self
                    .blocks
                    .label_more(board, next, |at| at != from && is_free(at));
            }
        }
        self.arrive(board, is_free, from, (from, side), 0);
        let mut head = 0;
        while let Some(&stop) = self.stops.get(head) {
            for side in Direction::in_mask(stop.group) {
                let (to, needed) = motion.step(board, stop.square, side);
                let is_new = self.seen[to] >> side.index() & 1 == 0;
                if allows(stop.square, to, side) & is_free(needed) & is_new {
                    self.arrive(board, is_free, from, (to, side), head as u32);
                }
            }
            head += 1;
        }
        work::LABEL_BLOCKS.of(labelled) + work::MACRO_STEP.of(head)
    }

    #[inline]
    fn arrive(
        &mut self,
        board: &Board,
        is_free: impl Fn(Square) -> bool,
        from: Square,
        (square, side): (Square, Direction),
        previous: u32,
    ) {
        let around = board.neighbours(square);
        let (free, back) = (mask(around, is_free), mask(around, |at| at == from));
        let (group, back, parts) = if square == from {
            let region = |at: Square| (!at.is_wall()).then(|| self.blocks.region(at));
            let groups = self
                .around
                .map(|own| free & mask(self.around, |at| region(at) == region(own)));
            (groups[side.index()], 0, count_groups(groups))
        } else if back == 0 && !self.blocks.is_cut(square) {
            (free, free, 1)
        } else {
            let mut groups = self.blocks.sides(board, square);
            let region = self.blocks.region(square);
            let is_near =
                |&&at: &&Square| at != square && !at.is_wall() && self.blocks.region(at) == region;
            let ways = self.around.iter().filter(is_near);
            let back = ways.fold(back, |back, &at| {
                back | groups[self.blocks.side_towards(board, square, at).index()]
            });
            Direction::in_mask(back).for_each(|side| groups[side.index()] = back);
            (groups[side.index()], back, count_groups(groups))
        };
        self.seen[square] |= group;
        let leads_back = group & back != 0;
        let before = self.stops.get(previous as usize);
        self.stops.push(Stop {
            square,
            side,
            group,
            leads_back,
            parts,
            length: before.map_or(0, |stop| stop.length.saturating_add(1)),
            previous,
        });
    }

    /// The moves found, shortest first.
    #[inline]
    pub(crate) fn found(&self) -> impl Iterator<Item = (MacroMove, &Stop)> + '_ {
        let from = self.stops[0].square;
        let step = move |stop: &Stop| MacroMove {
            from,
            to: stop.square,
            side: stop.side,
        };
        self.stops[1..].iter().map(move |stop| (step(stop), stop))
    }

    /// The number of parts that the box cuts its region into where it stands now.
    pub(crate) fn parts(&self) -> u8 {
        self.stops[0].parts
    }

    /// The sides of the box that the player can walk to where it stands now, as a mask.
    pub(crate) fn first_sides(&self) -> u8 {
        self.stops[0].group
    }

    /// The floor that lifting the box opens to the player.
    pub(crate) fn opened(&self) -> impl Iterator<Item = Square> + '_ {
        let regions = self.around.map(|at| {
            if at.is_wall() {
                at
            } else {
                self.blocks.region(at)
            }
        });
        let own = regions[self.stops[0].side.index()];
        let is_new = move |&side: &usize| {
            ![own, Square::WALL].contains(&regions[side])
                && !regions[..side].contains(&regions[side])
        };
        (0..4)
            .filter(is_new)
            .flat_map(move |side| self.blocks.squares_of(regions[side]).iter().copied())
    }

    /// Whether the player can walk to `square` from one of the stops found.
    #[inline]
    pub(crate) fn reaches(&self, board: &Board, stop: &Stop, square: Square) -> bool {
        let (blocks, from) = (&self.blocks, self.stops[0].square);
        if square == stop.square || !blocks.contains(square) {
            return square == from && stop.leads_back;
        }
        let is_with = |at: Square| !at.is_wall() && blocks.region(at) == blocks.region(square);
        if stop.square == from {
            is_with(self.around[stop.side.index()])
        } else if is_with(stop.square) {
            stop.parts == 1
                || stop.group >> blocks.side_towards(board, stop.square, square).index() & 1 != 0
        } else {
            stop.leads_back && self.around.into_iter().any(is_with)
        }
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

#[inline(always)]
fn mask(squares: [Square; 4], test: impl Fn(Square) -> bool) -> u8 {
    (0..4).fold(0, |mask, side| mask | u8::from(test(squares[side])) << side)
}

/// Each group is counted at its lowest side.
#[inline(always)]
fn count_groups(groups: [u8; 4]) -> u8 {
    (0..4)
        .filter(|&side| groups[side].trailing_zeros() as usize == side)
        .count() as u8
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeSet;

    use super::*;
    use crate::geometry::{Layout, Reach};
    use crate::testing::random_level_within;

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
            let board = Board::as_drawn(&random_level_within(seed, 7, 6));
            let (mut layout, mut reach) = (Layout::new(&board), Reach::new(&board));
            let mut moves = MacroMoves::new(&board);
            for &from in board.starts() {
                layout.load(&board, board.starts().iter().copied());
                let name = reach.flood(&board, &layout, board.player());
                let is_reached = |&side: &Direction| reach.contains(board.next(from, side));
                let Some(side) = Direction::ALL.into_iter().find(is_reached) else {
                    continue;
                };
                layout.remove(&board, from);
                moves.explore(
                    &board,
                    |at| layout.is_free(at),
                    motion,
                    (from, side),
                    |_, _, _| true,
                );
                let mut found = BTreeSet::from([(from, name)]);
                for (step, stop) in moves.found() {
                    layout.add(&board, step.to);
                    assert!(
                        found.insert((step.to, reach.flood(&board, &layout, step.player(&board))))
                    );
                    assert!(
                        board
                            .squares()
                            .all(|at| moves.reaches(&board, stop, at) == reach.contains(at))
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
