//! Box sets in as few words as possible.

use alloc::vec::Vec;

use crate::geometry::{Board, Layout, Square, SquareMap};
use crate::kit::bits;

/// Packs a box set as a bit for each square that can hold a box, or, where that is shorter, as
/// a sorted list.
#[derive(Debug)]
pub(super) enum Codec {
    Bits {
        bit_of: SquareMap<u16>,
        squares: Vec<Square>,
    },
    List {
        sorted: Vec<Square>,
    },
}

impl Codec {
    pub(super) fn new(board: &Board, can_hold: impl Fn(Square) -> bool) -> Self {
        let squares: Vec<Square> = board.squares().filter(|&at| can_hold(at)).collect();
        let sorted = board.starts().to_vec();
        if sorted.len().div_ceil(2) < bits::words_for(squares.len()) {
            return Self::List { sorted };
        }
        let mut bit_of = board.map(0);
        for (&square, bit) in squares.iter().zip(0..) {
            bit_of[square] = bit;
        }
        Self::Bits { bit_of, squares }
    }

    pub(super) fn words(&self) -> usize {
        match self {
            Self::Bits { squares, .. } => bits::words_for(squares.len()),
            Self::List { sorted } => sorted.len().div_ceil(2),
        }
    }

    #[inline]
    pub(super) fn pack(&mut self, layout: &Layout, key: &mut [u32]) {
        key.fill(0);
        match self {
            Self::Bits { bit_of, .. } => {
                for &square in layout.boxes() {
                    bits::insert(key, usize::from(bit_of[square]));
                }
            }
            Self::List { sorted } => {
                let (used, unused) = sorted.split_at_mut(layout.boxes().len());
                used.copy_from_slice(layout.boxes());
                used.sort_unstable();
                unused.fill(Square::WALL);
                for (at, square) in sorted.iter().enumerate() {
                    key[at / 2] |= u32::from(square.0) << (at % 2 * 16);
                }
            }
        }
    }

    #[inline]
    pub(super) fn unpack(&self, board: &Board, key: &[u32], layout: &mut Layout) {
        match self {
            Self::Bits { squares, .. } => {
                layout.load(board, bits::members(key).map(|bit| squares[bit]));
            }
            Self::List { .. } => {
                let halves = key
                    .iter()
                    .flat_map(|&word| [word as u16, (word >> 16) as u16]);
                layout.load(board, halves.map(Square).filter(|at| !at.is_wall()));
            }
        }
    }
}
