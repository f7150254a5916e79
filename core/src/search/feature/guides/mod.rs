//! The strategies: what a lane measures, prefers and advises.

mod opening;
mod packing;
mod sinks;
mod target;
mod zones;

use alloc::vec::Vec;

use super::children::Child;
use super::menu::Menu;
use super::site::Scene;
use super::terrain::Terrain;
use crate::geometry::{Board, Layout, Motion, Square};
use crate::level::Direction;

pub(crate) use opening::{Opening, Spread};
pub(crate) use packing::Packing;
pub(crate) use sinks::Sinks;
pub(crate) use target::{Approach, Target};

/// What the guides measure of a position. The lane supplies `regions` and `cuts`; each guide says
/// what it means by the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features {
    /// Boxes that are where the guide wants them.
    pub(super) placed: u16,
    /// Separate regions of free floor.
    pub(super) regions: u16,
    /// Links between rooms that boxes cut.
    pub(super) cuts: u16,
    /// Boxes that must be cleared from where they are.
    pub(super) strays: u16,
    /// Boxes that are in the way or hard to move.
    pub(super) awkward: u16,
    pub(super) distance: u32,
}

pub(crate) trait Guide: Send {
    fn motion(&self) -> Motion;

    /// Whether `cuts` is wanted.
    fn watches_rooms(&self) -> bool;

    /// Whether its path becomes a plan, so that forward search must be willing to undo each pull.
    fn is_planning(&self) -> bool {
        false
    }

    /// Completes the features of a position, and gets ready to score its children.
    fn assess(&mut self, terrain: &mut Terrain, scene: &Scene, features: Features) -> Features;

    /// Completes the features of the children in which the box from `from` moves. `layout` lacks
    /// that box. `lifted` has the regions and cuts without it, and the rest as assessed.
    fn score(
        &mut self,
        terrain: &mut Terrain,
        layout: &Layout,
        from: Square,
        lifted: Features,
        children: &mut [Child],
    );

    /// Drops the children that are not worth a try.
    fn winnow(&mut self, _menu: &mut Menu) {}

    /// Smaller is better. It takes at most 60 bits.
    fn rank(&self, features: &Features) -> u64;

    /// The key of the cell in the feature space.
    fn cell(&self, features: &Features) -> u64;

    fn advise(&mut self, menu: &mut Menu);

    /// The squares that the guide fills in order, if it has an order.
    fn plan(&self) -> Vec<Square> {
        Vec::new()
    }
}

/// Packs numbers into one that sorts as they do, the first most significant.
#[derive(Clone, Copy, Default)]
struct Key(u64);

impl Key {
    /// Appends a field of which less is better.
    #[inline]
    fn low(self, value: impl Into<u64>, bits: u32) -> Self {
        Self(self.0 << bits | value.into().min((1 << bits) - 1))
    }

    /// Appends a field of which more is better.
    #[inline]
    fn high(self, value: impl Into<u64>, bits: u32) -> Self {
        Self(self.low(value, bits).0 ^ ((1 << bits) - 1))
    }
}

/// A layout with one more box, which may be on the wall to add none.
#[derive(Clone, Copy)]
struct Sketch<'a> {
    board: &'a Board,
    layout: &'a Layout,
    extra: Square,
}

impl Sketch<'_> {
    #[inline]
    fn is_free(self, square: Square) -> bool {
        square != self.extra && self.layout.is_free(square)
    }

    #[inline]
    fn has_box(self, square: Square) -> bool {
        !square.is_wall() && !self.is_free(square)
    }

    /// Whether there is room to pull a box off `square`, or to push one onto it, once any box
    /// right beside it is out of the way.
    #[inline]
    fn has_run_up(self, square: Square) -> bool {
        Direction::ALL
            .into_iter()
            .any(|way| self.is_free(self.board.next(self.board.next(square, way), way)))
    }

    /// How a box on `square` changes the number of squares that are `flawed`. Only the squares up
    /// to two steps from it in a line may depend on it.
    #[inline]
    fn change(
        board: &Board,
        layout: &Layout,
        square: Square,
        flawed: impl Fn(Sketch, Square) -> bool,
    ) -> i16 {
        let [before, after] = [Square::WALL, square].map(|extra| Sketch {
            board,
            layout,
            extra,
        });
        let difference = |at: Square| i16::from(flawed(after, at)) - i16::from(flawed(before, at));
        Direction::ALL
            .into_iter()
            .fold(difference(square), |sum, way| {
                let near = board.next(square, way);
                sum + difference(near) + difference(board.next(near, way))
            })
    }
}
