//! How a beam's nodes came about, in half a byte each.
//!
//! Children are kept in the order of their parents. So a bit for each exit of each node, set if
//! that child was kept, tells the way back: the nth node of a layer is the nth bit set above it.

use alloc::{vec, vec::Vec};

use crate::tiles::Board;
use crate::tiles::routes::EXITS;
use crate::tiles::size::members;

/// A node's index in its layer, and one of its exits.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch(u32);

impl Branch {
    #[inline(always)]
    pub(super) fn new(node: usize, slide: u16) -> Self {
        Self((EXITS * node + usize::from(slide) % EXITS) as u32)
    }

    #[inline(always)]
    pub(super) fn node(self) -> usize {
        self.0 as usize / EXITS
    }
}

#[derive(Default)]
pub(super) struct Trail {
    layers: Vec<Vec<u64>>,
}

impl Trail {
    /// The moves from the start to the latest layer.
    pub(super) fn depth(&self) -> usize {
        self.layers.len()
    }

    /// Notes which branches of a layer of so many `nodes` make up the next.
    pub(super) fn add(&mut self, nodes: usize, kept: impl Iterator<Item = Branch>) {
        let mut bits = vec![0; (EXITS * nodes).div_ceil(64)];
        for Branch(bit) in kept {
            bits[bit as usize / 64] |= 1 << (bit % 64);
        }
        self.layers.push(bits);
    }

    /// The tiles slid from `start` to a node of the latest layer.
    pub(super) fn moves(&self, start: &Board, mut node: usize) -> Vec<u8> {
        let mut exits = Vec::new();
        for bits in self.layers.iter().rev() {
            let mut word = 0;
            while node >= bits[word].count_ones() as usize {
                node -= bits[word].count_ones() as usize;
                word += 1;
            }
            let bit = 64 * word + members(bits[word]).nth(node).unwrap_or_default();
            exits.push(bit % EXITS);
            node = bit / EXITS;
        }
        let mut board = *start;
        let slide = |exit| Some(board.slide_from(start.size().exits(board.blank()).nth(exit)?));
        exits.into_iter().rev().map_while(slide).collect()
    }
}
