//! How far one box has to travel on an otherwise empty board.

use alloc::vec::Vec;

use super::{Blocks, Board, Motion, Square, SquareMap};
use crate::level::Direction;
use crate::work;

/// The distance of what cannot be reached.
pub(crate) const FAR: u16 = u16::MAX;

/// Exact one-box distances that respect which sides of the box the player can get to.
#[derive(Clone, Debug)]
pub(crate) struct LoneBox {
    /// For each square and side, the sides that the player can walk to.
    sides: SquareMap<[u8; 4]>,
    distances: SquareMap<[u16; 4]>,
    queue: Vec<(Square, Direction)>,
}

impl LoneBox {
    pub(crate) fn new(board: &Board) -> Self {
        let mut lone_box = Self {
            sides: board.map([0; 4]),
            distances: board.map([FAR; 4]),
            queue: Vec::new(),
        };
        lone_box.set_walls(board, &mut Blocks::new(board), |_| false);
        lone_box
    }

    /// Treats the squares that `is_wall` accepts as walls from now on, in place of earlier ones.
    pub(crate) fn set_walls(
        &mut self,
        board: &Board,
        blocks: &mut Blocks,
        is_wall: impl Fn(Square) -> bool,
    ) {
        self.sides.fill([0; 4]);
        for root in board.squares() {
            if self.sides[root] == [0; 4] && !is_wall(root) {
                blocks.label(board, root, |square| !square.is_wall() && !is_wall(square));
                for &square in blocks.squares() {
                    self.sides[square] = blocks.sides(board, square);
                }
            }
        }
    }

    /// The sides of a lone box on `square` that the player can walk to from `side`, as a mask of
    /// direction indices; empty where `side` is a wall.
    #[inline]
    pub(crate) fn sides(&self, square: Square, side: Direction) -> u8 {
        self.sides[square][side.index()]
    }

    /// Moves a box by `motion` from the nearest of `sources`, where the player may start on any
    /// side. Spreading by pulls from the goals gives the push distances to them. Returns the work.
    pub(crate) fn spread(&mut self, board: &Board, motion: Motion, sources: &[Square]) -> u64 {
        self.distances.fill([FAR; 4]);
        self.queue.clear();
        for &source in sources {
            for side in Direction::ALL {
                self.visit(source, side, 0);
            }
            self.distances[source] = [0; 4];
        }
        let mut head = 0;
        while let Some(&(square, side)) = self.queue.get(head) {
            head += 1;
            let (to, _) = motion.step(board, square, side);
            self.visit(
                to,
                side,
                self.distances[square][side.index()]
                    .saturating_add(1)
                    .min(FAR - 1),
            );
        }
        head as u64 + work::CLEAR_DISTANCES.of(board.len())
    }

    #[inline]
    fn visit(&mut self, square: Square, side: Direction, distance: u16) {
        if self.distances[square][side.index()] != FAR {
            return;
        }
        for side in Direction::in_mask(self.sides(square, side)) {
            self.distances[square][side.index()] = distance;
            self.queue.push((square, side));
        }
    }

    /// For each square, the `sources` from which `motion` can bring a box there, as a mask of
    /// their places in the list, which wrap round after 128. Adds its effort to `work`.
    pub(crate) fn origins(
        &mut self,
        board: &Board,
        motion: Motion,
        sources: &[Square],
        work: &mut u64,
    ) -> SquareMap<u128> {
        let mut masks = board.map([0_u128; 4]);
        let mut is_queued = board.map([false; 4]);
        self.queue.clear();
        for (place, &source) in sources.iter().enumerate() {
            masks[source] = [1 << (place % 128); 4];
            let open = Direction::ALL
                .into_iter()
                .filter(|side| self.sides[source][side.index()] != 0);
            self.queue.extend(open.map(|side| (source, side)));
        }
        let mut head = 0;
        while let Some(&(square, side)) = self.queue.get(head) {
            head += 1;
            is_queued[square][side.index()] = false;
            let (mask, (to, _)) = (
                masks[square][side.index()],
                motion.step(board, square, side),
            );
            if mask & !masks[to][side.index()] == 0 {
                continue;
            }
            for side in Direction::in_mask(self.sides(to, side)) {
                masks[to][side.index()] |= mask;
                if !core::mem::replace(&mut is_queued[to][side.index()], true) {
                    self.queue.push((to, side));
                }
            }
        }
        *work += (head + board.len()) as u64;
        board.map_with(|square| masks[square].into_iter().fold(0, |all, mask| all | mask))
    }

    /// After [`spread`](Self::spread): the distance for each side that the player may be on.
    #[inline]
    pub(crate) fn by_side(&self, square: Square) -> [u16; 4] {
        self.distances[square]
    }

    /// After [`spread`](Self::spread): the distance with the player on the best side.
    #[inline]
    pub(crate) fn distance(&self, square: Square) -> u16 {
        self.distances[square].into_iter().fold(FAR, u16::min)
    }

    /// After [`spread`](Self::spread): every [`distance`](Self::distance).
    pub(crate) fn distances(&self, board: &Board) -> SquareMap<u16> {
        board.map_with(|square| self.distance(square))
    }
}

impl Board {
    /// The squares that a box can get to from a start and leave for a goal.
    pub(crate) fn live_squares(&self, work: &mut u64) -> SquareMap<bool> {
        let (mut live, mut lone_box) = (self.map_with(|at| !at.is_wall()), LoneBox::new(self));
        for motion in [Motion::Push, Motion::Pull] {
            *work += lone_box.spread(self, motion, motion.reversed().targets(self));
            (self.squares()).for_each(|at| live[at] &= lone_box.distance(at) != FAR);
        }
        live
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Cell, Level};

    #[test]
    fn the_player_must_get_round_the_box() {
        let level = Level::from_rows(["#######", "#  .  #", "# $####", "# @#", "####"]).unwrap();
        let board = Board::as_drawn(&level);
        let mut lone_box = LoneBox::new(&board);
        lone_box.spread(&board, Motion::Pull, board.goals());
        let at = |row, column| board.square(Cell::new(row, column));
        assert_eq!(lone_box.by_side(at(2, 2)), [2, FAR, 2, 2]);
        assert_eq!(lone_box.by_side(at(1, 4)), [FAR, 1, FAR, FAR]);
        assert_eq!(lone_box.distance(at(2, 1)), FAR);
    }
}
