//! Complete search on boards of a few dozen squares, with any subset of the boxes.

use alloc::{collections::BTreeSet, vec, vec::Vec};

use crate::geometry::{
    Board, FAR, Layout, LoneBox, Motion, Push, Reach, Square, SquareMap, Walker,
};
use crate::kit::sort;
use crate::level::{Cell, Direction, Level, Position};

/// A set of squares, one bit each.
pub(super) type Boxes = u64;

/// The most boxes for which complete searches are quick.
const MOST_BOXES: usize = 6;

#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub(super) boxes: Boxes,
    pub(super) player: Square,
}

pub(super) struct Puzzle {
    pub(super) board: Board,
    goals: Boxes,
    /// The pushes from each square to the nearest goal.
    distances: SquareMap<u16>,
    layout: Layout,
    reach: Reach,
}

pub(super) const fn bit(square: Square) -> Boxes {
    1 << square.0
}

pub(super) fn squares(boxes: Boxes) -> impl Iterator<Item = Square> + Clone {
    let rest = core::iter::successors(Some(boxes), |rest| Some(rest & rest.wrapping_sub(1)));
    rest.take_while(|&rest| rest != 0)
        .map(|rest| Square(rest.trailing_zeros() as u16))
}

impl Puzzle {
    /// `None` if the level is too large, or has a box or a goal walled off.
    pub(super) fn new(level: &Level) -> Option<Self> {
        let board = Board::as_drawn(level);
        if board.len() > Boxes::BITS as usize
            || board.goals().len() > MOST_BOXES
            || board.is_stranded()
        {
            return None;
        }
        let mut lone_box = LoneBox::new(&board);
        lone_box.spread(&board, Motion::Pull, board.goals());
        Some(Self {
            goals: board.goals().iter().copied().map(bit).sum(),
            distances: lone_box.distances(&board),
            layout: Layout::new(&board),
            reach: Reach::new(&board),
            board,
        })
    }

    pub(super) fn start(&self) -> State {
        State {
            boxes: self.board.starts().iter().copied().map(bit).sum(),
            player: self.board.player(),
        }
    }

    pub(super) fn position(&self, state: State) -> Position {
        self.board.position(state.player, squares(state.boxes))
    }

    /// The squares that are not dead, with the pushes to the nearest goal.
    pub(super) fn live_squares(&self) -> impl Iterator<Item = (Cell, u16)> + '_ {
        let live = self
            .board
            .squares()
            .filter(|&square| self.distances[square] != FAR);
        live.map(|square| (self.board.cell(square), self.distances[square]))
    }

    pub(super) fn has_box_on_dead_square(&self, state: State) -> bool {
        squares(state.boxes).any(|square| self.distances[square] == FAR)
    }

    /// Every push or pull that the player can walk to and make, and where it leads.
    pub(super) fn steps(&mut self, state: State, motion: Motion) -> Vec<(Push, State)> {
        self.region(state);
        let mut steps = Vec::new();
        for square in squares(state.boxes) {
            for side in Direction::ALL {
                let (to, needed) = motion.step(&self.board, square, side);
                if self.reach.contains(self.board.next(square, side)) && self.layout.is_free(needed)
                {
                    let next = State {
                        boxes: state.boxes ^ bit(square) ^ bit(to),
                        player: self.board.next(to, side),
                    };
                    steps.push((
                        Push {
                            square,
                            direction: side.opposite(),
                        },
                        next,
                    ));
                }
            }
        }
        steps
    }

    /// The fewest pushes that put all the boxes of `start` on goals, if any do.
    pub(super) fn settle(&mut self, start: State) -> Option<Vec<Push>> {
        let mut nodes: Vec<(State, Option<(usize, Push)>)> = vec![(start, None)];
        let mut seen = BTreeSet::new();
        seen.insert((start.boxes, self.region(start)));
        let mut head = 0;
        while nodes.get(head)?.0.boxes & !self.goals != 0 {
            for (push, next) in self.steps(nodes[head].0, Motion::Push) {
                if !self.has_box_on_dead_square(next)
                    && seen.insert((next.boxes, self.region(next)))
                {
                    nodes.push((next, Some((head, push))));
                }
            }
            head += 1;
        }
        let links = core::iter::successors(nodes[head].1, |&(parent, _)| nodes[parent].1);
        let mut pushes: Vec<Push> = links.map(|(_, push)| push).collect();
        pushes.reverse();
        Some(pushes)
    }

    /// The moves that solve the level from its start with the fewest pushes.
    pub(super) fn solution(&mut self) -> Option<Vec<Direction>> {
        let pushes = self.settle(self.start())?;
        Walker::moves(&self.board, pushes)
    }

    /// The sets of boxes that are dead by themselves and have no box to spare, smallest first.
    pub(super) fn guilty_sets(&mut self, state: State) -> Vec<Boxes> {
        let mut subsets = vec![0];
        for square in squares(state.boxes) {
            subsets.extend(
                subsets
                    .clone()
                    .into_iter()
                    .map(|subset| subset | bit(square)),
            );
        }
        sort::by_key(&mut subsets, |subset: &Boxes| subset.count_ones().into());
        let mut guilty: Vec<Boxes> = Vec::new();
        for boxes in subsets {
            if guilty.iter().all(|smaller| smaller & !boxes != 0)
                && self.settle(State { boxes, ..state }).is_none()
            {
                guilty.push(boxes);
            }
        }
        guilty
    }

    /// Floods the player's region, and returns its name.
    fn region(&mut self, state: State) -> Square {
        self.layout.load(&self.board, squares(state.boxes));
        self.reach.flood(&self.board, &self.layout, state.player)
    }
}
