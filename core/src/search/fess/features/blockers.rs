//! Blockers: boxes on target squares that must make way before the others can get to theirs.
//!
//! The board is peeled: each box that can move is taken off, which frees others. What a loose box
//! needs for its first step, and an empty target square for its last, is traced back through that.

use alloc::vec::Vec;

use crate::geometry::{Board, Layout, Motion, Reach, Square, SquareMap, SquareSet};
use crate::level::Direction;
use crate::search::fess::tables::Tables;
use crate::work;

/// The depth of a square that the player never gets to.
const UNREACHED: u16 = u16::MAX;

#[derive(Debug)]
pub(crate) struct Blockers {
    motion: Motion,
    targets: Vec<Square>,
    is_target: SquareMap<bool>,
    /// How many layers of boxes on target squares keep the player from each square.
    depths: SquareMap<u16>,
    /// The squares that must be clear before each one is.
    needs: SquareMap<[Square; 2]>,
    needed: SquareSet,
    /// The boxes that may have come free, and those that have, with their depths.
    candidates: Vec<Square>,
    layer: Vec<(Square, u16)>,
    pending: Vec<Square>,
}

impl Blockers {
    /// For boxes that `motion` takes to `targets`.
    pub(crate) fn new(board: &Board, motion: Motion, targets: &[Square]) -> Self {
        Self {
            motion,
            targets: targets.to_vec(),
            is_target: board.marks(targets),
            depths: board.map(UNREACHED),
            needs: board.map([Square::WALL; 2]),
            needed: SquareSet::new(board),
            candidates: Vec::new(),
            layer: Vec::new(),
            pending: Vec::new(),
        }
    }

    /// For pulls, with every box as a layer, wherever it stands.
    pub(crate) fn of_any_box(board: &Board) -> Self {
        Self::new(board, Motion::Pull, &board.squares().collect::<Vec<_>>())
    }

    /// Finds the squares that must be clear at some time.
    pub(crate) fn load(&mut self, tables: &Tables, layout: &Layout, reach: &Reach, work: &mut u64) {
        self.peel(tables, layout, reach, work);
        for &loose in layout.boxes().iter().filter(|&&at| !self.is_target[at]) {
            self.pending.extend(self.needs[loose]);
        }
        for &empty in self.targets.iter().filter(|&&at| layout.is_free(at)) {
            let squares = self.way_in(tables, empty);
            self.pending.extend(squares.into_iter().flatten());
        }
        self.trace();
    }

    /// Finds the squares that must be clear before the boxes on `chosen` squares can move, and tells
    /// whether they ever can.
    pub(crate) fn load_for(
        &mut self,
        tables: &Tables,
        layout: &Layout,
        reach: &Reach,
        chosen: &SquareMap<bool>,
        work: &mut u64,
    ) -> bool {
        self.peel(tables, layout, reach, work);
        let boxes = || layout.boxes().iter().filter(|&&at| chosen[at]);
        self.pending.extend(boxes().flat_map(|&at| self.needs[at]));
        self.trace();
        boxes().all(|&at| self.depths[at] != UNREACHED)
    }

    /// Whether a box on `square` is in the way.
    #[inline]
    pub(crate) fn is_needed(&self, square: Square) -> bool {
        self.needed.contains(square)
    }

    /// Takes the pending squares as needed, and all that they need.
    fn trace(&mut self) {
        self.needed.clear();
        while let Some(square) = self.pending.pop() {
            if self.needed.insert(square) {
                self.pending.extend(self.needs[square]);
            }
        }
    }

    fn peel(&mut self, tables: &Tables, layout: &Layout, reach: &Reach, work: &mut u64) {
        *work +=
            work::PEEL_SQUARES.of(tables.board.len()) + work::PEEL_BOXES.of(layout.boxes().len());
        self.depths.fill(UNREACHED);
        self.needs.fill([Square::WALL; 2]);
        reach.squares().iter().for_each(|&at| self.depths[at] = 0);
        self.candidates.extend(layout.boxes());
        while !self.candidates.is_empty() {
            while let Some(square) = self.candidates.pop() {
                if self.depths[square] == UNREACHED
                    && let Some((depth, needs)) = self.way_out(tables, layout, square)
                {
                    self.needs[square] = needs;
                    // A loose box must move anyway, so it is no layer.
                    self.layer
                        .push((square, depth + u16::from(self.is_target[square])));
                }
            }
            while let Some((square, depth)) = self.layer.pop() {
                if self.depths[square] == UNREACHED {
                    self.open(&tables.board, layout, square, depth);
                }
            }
        }
    }

    /// The shallowest first step of the box on `square`: its depth, and the squares that it needs.
    #[inline]
    fn way_out(
        &self,
        Tables { board, live, .. }: &Tables,
        layout: &Layout,
        square: Square,
    ) -> Option<(u16, [Square; 2])> {
        let mut best = (UNREACHED, [Square::WALL; 2]);
        for side in Direction::ALL {
            let (to, needed) = self.motion.step(board, square, side);
            let player = board.next(square, side);
            // A box can be pushed onto floor that the player has not got to.
            let is_sealed = layout.is_free(needed) && self.depths[needed] == UNREACHED;
            let needed = if is_sealed { player } else { needed };
            let depth = self.depths[player].max(self.depths[needed]);
            if depth < best.0 && live[to] {
                best = (depth, [player, needed]);
            }
        }
        (best.0 != UNREACHED).then_some(best)
    }

    /// The squares that the shallowest last step onto `square` needs, if possible no target squares.
    fn way_in(&self, Tables { board, live, .. }: &Tables, square: Square) -> Option<[Square; 2]> {
        let by = |side: Direction| {
            let (from, _) = self.motion.reversed().step(board, square, side);
            let player = match self.motion {
                Motion::Push => board.next(from, side),
                Motion::Pull => board.next(square, side),
            };
            let depth = self.depths[from].max(self.depths[player]);
            let crossed = u8::from(self.is_target[from]) + u8::from(self.is_target[player]);
            (live[from] && depth != UNREACHED).then_some((depth, crossed, [from, player]))
        };
        let (.., squares) = Direction::ALL.into_iter().filter_map(by).min()?;
        Some(squares)
    }

    /// Takes away the box on `square`, and lets the player into the floor behind it.
    fn open(&mut self, board: &Board, layout: &Layout, square: Square, depth: u16) {
        self.depths[square] = depth;
        self.pending.push(square);
        while let Some(at) = self.pending.pop() {
            for way in Direction::ALL {
                let next = board.next(at, way);
                let beyond = board.next(next, way);
                if self.depths[next] != UNREACHED {
                    if self.depths[beyond] == UNREACHED && layout.has_box(beyond) {
                        self.candidates.push(beyond);
                    }
                } else if layout.is_free(next) {
                    (self.depths[next], self.needs[next]) = (depth, [square; 2]);
                    self.pending.push(next);
                } else if !next.is_wall() {
                    self.candidates.push(next);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::DistanceCache;
    use crate::testing::level;

    /// The row and column of each blocker at the start.
    fn blockers(rows: &str) -> Vec<(u8, u8)> {
        let board = Board::as_drawn(&level(rows));
        let tables = Tables::new(board.clone(), None, &mut DistanceCache::new(&board));
        let (layout, mut reach) = (Layout::of(&board, board.starts()), Reach::new(&board));
        reach.flood(&board, &layout, board.player());
        let mut blockers = Blockers::new(&board, Motion::Push, board.goals());
        blockers.load(&tables, &layout, &reach, &mut 0);
        let placed = board.starts().iter().filter(|&&at| board.is_goal(at));
        let cells = placed
            .filter(|&&at| blockers.is_needed(at))
            .map(|&at| board.cell(at));
        cells.map(|cell| (cell.row, cell.column)).collect()
    }

    #[test]
    fn a_placed_box_blocks_the_only_way_onto_a_goal() {
        assert_eq!(
            blockers("########|##     #|#.* $* #|##  @  #|########"),
            [(2, 2)]
        );
        assert_eq!(blockers("########|##     #|#*. $* #|##  @  #|########"), []);
    }

    #[test]
    fn a_placed_box_blocks_the_door_to_a_loose_one() {
        let door = "##########|#   #    #|# @ *  $ #|# * #  . #|#   #    #|##########";
        assert_eq!(blockers(door), [(2, 4)]);
        assert_eq!(blockers(&door.replace("#   #    #", "#        #")), []);
    }
}
