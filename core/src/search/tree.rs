//! The positions that a best-first search has reached, each with the cheapest way to it.

use super::Goal;
use crate::geometry::Square;
use crate::kit::arena::Arena;
use crate::kit::budget::{Budget, OutOfMemory};
use crate::kit::index::HashIndex;
use crate::level::{Direction, Moves};
use alloc::vec::Vec;

/// A length as a goal orders it. Goals without a second count leave that at zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost(u64);

impl Cost {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const MAX: Self = Self(u64::MAX);

    #[inline]
    pub(crate) const fn new(goal: Goal, pushes: u32, moves: u32) -> Self {
        let (first, second) = match goal {
            Goal::Any | Goal::Pushes => (pushes, 0),
            Goal::Moves => (moves, 0),
            Goal::PushesMoves => (pushes, moves),
            Goal::MovesPushes => (moves, pushes),
        };
        Self((first as u64) << 32 | second as u64)
    }

    #[inline]
    pub(crate) const fn from_first(first: u32) -> Self {
        Self((first as u64) << 32)
    }

    pub(crate) fn of(goal: Goal, moves: &Moves) -> Self {
        Self::new(goal, moves.pushes() as u32, moves.len() as u32)
    }

    /// The count that matters most.
    #[inline]
    pub(crate) const fn first(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The count that breaks ties.
    #[inline]
    pub(crate) const fn second(self) -> u32 {
        self.0 as u32
    }
}

impl core::ops::Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// One box going from one square to another, with the player ending on a given side of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shift(u32);

impl Shift {
    /// No box moves.
    pub(crate) const NONE: Self = Self(0);

    /// A level has fewer than 2¹⁵ squares.
    #[inline]
    pub(crate) fn new(from: Square, to: Square, side: Direction) -> Self {
        Self(u32::from(from.0) << 17 | u32::from(to.0) << 2 | side.index() as u32)
    }

    #[inline]
    pub(crate) fn from(self) -> Square {
        Square((self.0 >> 17) as u16)
    }

    #[inline]
    pub(crate) fn to(self) -> Square {
        Square((self.0 >> 2) as u16 & 0x7FFF)
    }

    #[inline]
    pub(crate) fn side(self) -> Direction {
        Direction::from_index(self.0 as usize)
    }
}

/// A way out of a node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) parent: u32,
    pub(crate) shift: Shift,
}

impl Edge {
    /// The way into a root.
    pub(crate) const ROOT: Self = Self {
        parent: u32::MAX,
        shift: Shift::NONE,
    };
}

/// The node of a position, and whether the arrival is the first or the cheapest so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    pub(crate) node: u32,
    pub(crate) is_cheaper: bool,
}

// The words of a node. All lie in one record, so that a duplicate costs one cache miss.
const PARENT: usize = 0;
const SHIFT: usize = 1;
const COST: usize = 2;
const PLAYER: usize = 4;
const KEY: usize = 5;

/// Nodes told apart by the player's square and a key of fixed length, compared in full.
#[derive(Debug)]
pub(crate) struct Tree {
    nodes: Arena<u32>,
    index: HashIndex,
    record: Vec<u32>,
}

impl Tree {
    pub(crate) fn new(key_words: usize, budget: &Budget) -> Self {
        Self {
            nodes: Arena::new(KEY + key_words, budget),
            index: HashIndex::new(budget),
            record: alloc::vec![0; KEY + key_words],
        }
    }

    /// Where to write the key for the next look-up.
    #[inline]
    pub(crate) fn next_key(&mut self) -> &mut [u32] {
        &mut self.record[KEY..]
    }

    /// Records an arrival, unless the position has been reached as cheaply. `hash` is that of the
    /// key alone.
    #[inline]
    pub(crate) fn visit(
        &mut self,
        hash: u64,
        player: Square,
        cost: Cost,
        edge: Edge,
    ) -> Result<Visit, OutOfMemory> {
        self.record[PARENT] = edge.parent;
        self.record[SHIFT] = edge.shift.0;
        self.record[COST] = cost.first();
        self.record[COST + 1] = cost.0 as u32;
        self.record[PLAYER] = u32::from(player.0);
        let matches = |node| is_same(&self.nodes.get(node)[PLAYER..], &self.record[PLAYER..]);
        let (node, is_cheaper) = match self.index.find(hash, matches) {
            Some(node) if self.cost(node) <= cost => (node, false),
            Some(node) => {
                self.nodes.get_mut(node)[..PLAYER].copy_from_slice(&self.record[..PLAYER]);
                (node, true)
            }
            None => {
                let node = self.nodes.push(&self.record)?;
                self.index.insert(hash, node)?;
                (node, true)
            }
        };
        Ok(Visit { node, is_cheaper })
    }

    /// Shows `visitor` the number, player and cost of each node that has the next key.
    #[inline]
    pub(crate) fn for_each_alike(&self, hash: u64, mut visitor: impl FnMut(u32, Square, Cost)) {
        self.index.find(hash, |node| {
            if is_same(self.key(node), &self.record[KEY..]) {
                visitor(node, self.player(node), self.cost(node));
            }
            false
        });
    }

    #[inline]
    pub(crate) fn key(&self, node: u32) -> &[u32] {
        &self.nodes.get(node)[KEY..]
    }

    #[inline]
    pub(crate) fn player(&self, node: u32) -> Square {
        Square(self.nodes.get(node)[PLAYER] as u16)
    }

    #[inline]
    pub(crate) fn cost(&self, node: u32) -> Cost {
        let record = self.nodes.get(node);
        Cost(u64::from(record[COST]) << 32 | u64::from(record[COST + 1]))
    }

    /// The shifts that lead from a root to `node`.
    pub(crate) fn path(&self, mut node: u32) -> Vec<Shift> {
        let mut shifts = Vec::new();
        while self.nodes.get(node)[PARENT] != Edge::ROOT.parent {
            shifts.push(Shift(self.nodes.get(node)[SHIFT]));
            node = self.nodes.get(node)[PARENT];
        }
        shifts.reverse();
        shifts
    }
}

/// For a few words this is quicker than the library call behind `==`.
#[inline]
fn is_same(a: &[u32], b: &[u32]) -> bool {
    a.iter().zip(b).all(|(a, b)| a == b)
}
