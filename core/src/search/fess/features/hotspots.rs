//! Hotspots: boxes that stand in the way of others.

use alloc::{vec, vec::Vec};

use crate::geometry::{Board, Layout, LoneBox, Motion, Square, SquareMap};
use crate::kit::bits;
use crate::search::fess::tuning::MOST_HOTSPOT_SQUARES;
use crate::search::fess::workspace::Scratch;
use crate::work;

/// For each square off goal, the squares off goal from which a box reaches fewer goals if that
/// square is a wall.
#[derive(Clone, Debug)]
pub(crate) struct Hotspots {
    victims: SquareMap<Vec<u32>>,
    /// The goals that each square reaches on the empty board.
    goals: SquareMap<u128>,
    pending: Vec<Square>,
}

impl Hotspots {
    /// An empty table, to be filled by [`prepare`](Self::prepare).
    pub(crate) fn new(board: &Board) -> Self {
        let mut table = Self {
            victims: board.map(Vec::new()),
            goals: board.map(0),
            pending: Vec::new(),
        };
        if board.len() <= MOST_HOTSPOT_SQUARES {
            table.goals = LoneBox::new(board).origins(board, Motion::Pull, board.goals(), &mut 0);
            let is_loose = |&square: &Square| table.goals[square] != 0 && !board.is_goal(square);
            table.pending = board.squares().filter(is_loose).collect();
        }
        table
    }

    /// Fills in one square, and tells whether all were done.
    pub(crate) fn prepare(&mut self, board: &Board, scratch: &mut Scratch) -> bool {
        let Scratch {
            lone_box,
            blocks,
            work,
            ..
        } = scratch;
        let Some(blocker) = self.pending.pop() else {
            return true;
        };
        lone_box.set_walls(board, blocks, |square| square == blocker);
        let left = lone_box.origins(board, Motion::Pull, board.goals(), work);
        let is_victim = |&square: &Square| {
            square != blocker && !board.is_goal(square) && left[square] != self.goals[square]
        };
        for square in board.squares().filter(is_victim) {
            self.victims[blocker].resize(bits::words_for(board.len()), 0);
            bits::insert(&mut self.victims[blocker], square.index());
        }
        *work += work::SET_WALLS.of(board.len());
        false
    }
}

/// The hotspots of one layout, and what one more box would change.
pub(crate) struct HotspotCount {
    /// The boxes as a bit set.
    present: Vec<u32>,
    /// The boxes that could hinder another, but do not.
    harmless: Vec<Square>,
}

impl HotspotCount {
    pub(crate) fn new(board: &Board) -> Self {
        Self {
            present: vec![0; bits::words_for(board.len())],
            harmless: Vec::new(),
        }
    }

    pub(crate) fn load(&mut self, table: &Hotspots, layout: &Layout) -> u16 {
        self.present.fill(0);
        (layout.boxes().iter()).for_each(|square| bits::insert(&mut self.present, square.index()));
        self.harmless.clear();
        let mut count = 0;
        for &square in layout.boxes() {
            if self.hinders(table, square) {
                count += 1;
            } else if !table.victims[square].is_empty() {
                self.harmless.push(square);
            }
        }
        count
    }

    #[inline]
    pub(crate) fn added_by(&self, table: &Hotspots, square: Square) -> u16 {
        let is_woken = |&&other: &&Square| bits::contains(&table.victims[other], square.index());
        self.harmless.iter().filter(is_woken).count() as u16
            + u16::from(self.hinders(table, square))
    }

    #[inline]
    fn hinders(&self, table: &Hotspots, blocker: Square) -> bool {
        let mut words = table.victims[blocker].iter().zip(&self.present);
        words.any(|(victims, present)| victims & present != 0)
    }
}
