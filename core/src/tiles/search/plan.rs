//! What a slide does to the ranks and the Manhattan distance, worked out before the search.
//!
//! A rank is a number whose `i`th digit is the `i`th tile's cell, less the earlier tiles on lower
//! cells. When a tile slides, its own digit follows its cell, and for each tile of its pattern that
//! it passes in row order, the digit of the later of the two changes by one. A slide along a row
//! passes nothing, and it is along a row in exactly one of the two views.

use alloc::{vec, vec::Vec};

use super::VIEWS;
use crate::tiles::routes::{EXITS, slide_number};
use crate::tiles::size::members;
use crate::tiles::{Heuristic, Size};

const DIRECTIONS: usize = 4;
const SLIDES: usize = EXITS * Size::MAX_TABLE_CELLS;

/// A tile's way from one cell onto the blank in the next.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(in crate::tiles) struct Slide {
    pub(in crate::tiles) from: u8,
    pub(super) to: u8,
    direction: u8,
    /// The cells passed in the view where it is along a column; then `to`, which adds nothing.
    passed: [u8; Size::MAX_TABLE_CELLS / 2 - 1],
}

/// What a tile's slide in one direction adds to its tables' ranks. The first view has the low
/// half of each number and the second the high half; carries cancel, as the new ranks fit.
#[derive(Clone, Copy)]
struct Gains<const CELLS: usize> {
    own: i64,
    /// By the tile passed.
    passing: [i64; CELLS],
}

pub(in crate::tiles) struct Plan<const CELLS: usize> {
    /// By [`slide_number`].
    slides: [Slide; SLIDES],
    /// The Manhattan distance home, by tile and cell.
    pub(super) distances: [[i8; CELLS]; CELLS],
    /// Each tile's table in each view; the number of tables if it is in none.
    pub(in crate::tiles) slots: [[u8; VIEWS]; CELLS],
    /// By direction and tile.
    gains: [[Gains<CELLS>; CELLS]; DIRECTIONS],
    /// How many cells a slide along a column passes.
    passed: usize,
}

impl<const CELLS: usize> Plan<CELLS> {
    pub(in crate::tiles) fn new(heuristic: &Heuristic) -> Self {
        let (goal, size) = (heuristic.goal(), heuristic.goal().size());
        let mut plan = Self {
            slides: [Slide::default(); SLIDES],
            distances: [[0; CELLS]; CELLS],
            slots: [[heuristic.tables().len() as u8; VIEWS]; CELLS],
            gains: [[Gains {
                own: 0,
                passing: [0; CELLS],
            }; CELLS]; DIRECTIONS],
            passed: size.width() - 1,
        };
        for (home, &tile) in goal.tiles().iter().enumerate() {
            for cell in 0..size.cells() {
                plan.distances[usize::from(tile)][cell] = size.distance(cell, home) as i8;
            }
        }
        let mut images = vec![(0..size.cells()).collect::<Vec<_>>()];
        if heuristic.mirrored(goal).is_some() {
            images.push((0..size.cells()).map(|cell| size.mirror(cell)).collect());
        }
        plan.add_slides(size, &images);
        for (view, image) in images.iter().enumerate() {
            plan.add_view(heuristic, view, image);
        }
        plan
    }

    /// `images` maps the cells to those of each view, and back.
    fn add_slides(&mut self, size: Size, images: &[Vec<usize>]) {
        let onto = |to| {
            members(size.neighbours(to))
                .enumerate()
                .map(move |exit| (exit, to))
        };
        for ((exit, from), to) in (0..size.cells()).flat_map(onto) {
            let slide = &mut self.slides[slide_number(to, exit)];
            (slide.from, slide.to) = (from as u8, to as u8);
            slide.direction = 2 * u8::from(from.abs_diff(to) > 1) + u8::from(from < to);
            let mut passed = images.iter().flat_map(|image| {
                let (a, b) = (image[from], image[to]);
                (a.min(b) + 1..a.max(b)).map(|cell| image[cell])
            });
            slide.passed.fill_with(|| passed.next().unwrap_or(to) as u8);
        }
    }

    fn add_view(&mut self, heuristic: &Heuristic, view: usize, image: &[usize]) {
        let (goal, size) = (heuristic.goal(), heuristic.goal().size());
        let (across, down) = (image[1] as i64, image[size.width()] as i64);
        for (slot, table) in heuristic.tables().iter().enumerate() {
            let homes = table.pattern().placement(goal).into_iter();
            let tile_at = |home: u8| usize::from(goal.tiles()[image[usize::from(home)]]);
            let tiles: Vec<usize> = homes.map(tile_at).collect();
            let mut weight = 1_i64 << (32 * view);
            for (i, &tile) in tiles.iter().enumerate().rev() {
                self.slots[tile][view] = slot as u8;
                for (gains, shift) in self.gains.iter_mut().zip([-across, across, -down, down]) {
                    gains[tile].own = gains[tile].own.wrapping_add(weight.wrapping_mul(shift));
                    for &earlier in tiles[..i].iter().filter(|_| shift.abs() > 1) {
                        gains[earlier].passing[tile] = weight * shift.signum();
                        gains[tile].passing[earlier] = -weight * shift.signum();
                    }
                }
                weight = weight.wrapping_mul((size.cells() - i) as i64);
            }
        }
    }

    #[inline(always)]
    pub(in crate::tiles) fn slide(&self, number: u8) -> &Slide {
        &self.slides[usize::from(number) % SLIDES]
    }

    /// The `ranks` of `tile`'s tables after it makes `slide` on `board`.
    #[inline(always)]
    pub(in crate::tiles) fn ranks_after(
        &self,
        ranks: [u32; VIEWS],
        board: &[u8; CELLS],
        tile: usize,
        slide: &Slide,
    ) -> [u32; VIEWS] {
        let gains = &self.gains[usize::from(slide.direction) % DIRECTIONS][tile];
        let mut both = (i64::from(ranks[0]) | i64::from(ranks[1]) << 32).wrapping_add(gains.own);
        // A constant count unrolls the loop.
        let passed = if CELLS == super::SMALL_CELLS {
            super::SMALL_WIDTH - 1
        } else {
            self.passed
        };
        for &cell in &slide.passed[..passed] {
            let other = usize::from(board[usize::from(cell) % CELLS]) % CELLS;
            both = both.wrapping_add(gains.passing[other]);
        }
        [both as u32, (both >> 32) as u32]
    }
}
