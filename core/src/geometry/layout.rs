//! A position unpacked for fast look-ups.

use alloc::vec::Vec;

use super::{Board, Square, SquareMap};
use crate::level::Direction;

const FREE: u16 = 0;
const WALL: u16 = u16::MAX;

/// The boxes on a board. A box keeps its place in [`boxes`](Self::boxes) when it is shifted.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// `FREE`, `WALL`, or one more than the place of the box there.
    contents: SquareMap<u16>,
    boxes: Vec<Square>,
    hash: u64,
}

impl Layout {
    /// A board without boxes.
    pub(crate) fn new(board: &Board) -> Self {
        let mut contents = board.map(FREE);
        contents[Square::WALL] = WALL;
        Self {
            contents,
            boxes: Vec::new(),
            hash: 0,
        }
    }

    pub(crate) fn of(board: &Board, boxes: &[Square]) -> Self {
        let mut layout = Self::new(board);
        layout.load(board, boxes.iter().copied());
        layout
    }

    /// Replaces all the boxes.
    #[inline]
    pub(crate) fn load(&mut self, board: &Board, boxes: impl IntoIterator<Item = Square>) {
        for square in self.boxes.drain(..) {
            self.contents[square] = FREE;
        }
        self.hash = 0;
        boxes.into_iter().for_each(|square| self.add(board, square));
    }

    #[inline]
    pub(crate) fn add(&mut self, board: &Board, square: Square) {
        debug_assert!(self.is_free(square));
        self.boxes.push(square);
        self.contents[square] = self.boxes.len() as u16;
        self.hash ^= board.box_key(square);
    }

    /// Takes a box away. The last box takes its place in the list.
    #[inline]
    pub(crate) fn remove(&mut self, board: &Board, square: Square) {
        let place = self.place(square);
        self.boxes.swap_remove(place);
        if let Some(&moved) = self.boxes.get(place) {
            self.contents[moved] = place as u16 + 1;
        }
        self.contents[square] = FREE;
        self.hash ^= board.box_key(square);
    }

    /// Moves a box to a free square, or leaves it where it is.
    #[inline]
    pub(crate) fn shift(&mut self, board: &Board, from: Square, to: Square) {
        let content = core::mem::replace(&mut self.contents[from], FREE);
        debug_assert!(self.is_free(to));
        self.contents[to] = content;
        self.boxes[usize::from(content) - 1] = to;
        self.hash ^= board.box_key(from) ^ board.box_key(to);
    }

    /// Whether `square` is floor without a box.
    #[inline(always)]
    pub(crate) fn is_free(&self, square: Square) -> bool {
        self.contents[square] == FREE
    }

    #[inline(always)]
    pub(crate) fn has_box(&self, square: Square) -> bool {
        !matches!(self.contents[square], FREE | WALL)
    }

    /// The walls and boxes with which a box on `square` fills the 2×2 block that lies towards
    /// `ahead` and `across`, if it does.
    #[inline]
    pub(crate) fn full_block(
        &self,
        board: &Board,
        square: Square,
        (ahead, across): (Direction, Direction),
    ) -> Option<[Square; 3]> {
        let (front, beside) = (board.next(square, ahead), board.next(square, across));
        let corner = match front.is_wall() {
            true => board.next(beside, ahead),
            false => board.next(front, across),
        };
        Some([front, beside, corner]).filter(|block| !block.iter().any(|&at| self.is_free(at)))
    }

    /// The place in [`boxes`](Self::boxes) of the box on `square`.
    #[inline(always)]
    pub(crate) fn place(&self, square: Square) -> usize {
        debug_assert!(self.has_box(square));
        usize::from(self.contents[square]) - 1
    }

    #[inline(always)]
    pub(crate) fn boxes(&self) -> &[Square] {
        &self.boxes
    }

    /// The Zobrist hash of the boxes.
    #[inline(always)]
    pub(crate) fn hash(&self) -> u64 {
        self.hash
    }
}
