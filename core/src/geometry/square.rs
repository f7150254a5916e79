//! Dense numbers for the floor, and containers indexed by them.

use alloc::{boxed::Box, vec};
use core::ops::{Deref, DerefMut, Index, IndexMut};

/// A floor square of a [`Board`](super::Board), numbered from 1 in reading order, or the wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Square(pub(crate) u16);

impl Square {
    /// Stands for every wall. Its neighbours are itself, so a look two steps ahead needs no test.
    pub(crate) const WALL: Self = Self(0);

    #[inline]
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn is_wall(self) -> bool {
        self.0 == 0
    }
}

/// A value for each square, the wall included.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SquareMap<T>(Box<[T]>);

impl<T: Clone> SquareMap<T> {
    /// Usually made through [`Board::map`](super::Board::map).
    pub(crate) fn new(len: usize, value: T) -> Self {
        Self(vec![value; len].into_boxed_slice())
    }
}

impl<T> FromIterator<T> for SquareMap<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<T> Index<Square> for SquareMap<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, square: Square) -> &T {
        &self.0[square.index()]
    }
}

impl<T> IndexMut<Square> for SquareMap<T> {
    #[inline(always)]
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[square.index()]
    }
}

impl<T> Deref for SquareMap<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for SquareMap<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

/// A scratch set of squares that clears in constant time.
#[derive(Clone, Debug)]
pub(crate) struct SquareSet {
    stamps: SquareMap<u32>,
    stamp: u32,
}

impl SquareSet {
    pub(crate) fn new(board: &super::Board) -> Self {
        Self {
            stamps: board.map(0),
            stamp: 1,
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        if self.stamp == u32::MAX {
            self.stamps.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
    }

    #[inline(always)]
    pub(crate) fn contains(&self, square: Square) -> bool {
        self.stamps[square] == self.stamp
    }

    /// Adds `square`, and tells whether it is new.
    #[inline(always)]
    pub(crate) fn insert(&mut self, square: Square) -> bool {
        core::mem::replace(&mut self.stamps[square], self.stamp) != self.stamp
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, square: Square) {
        self.stamps[square] = 0;
    }
}
