//! The [weights](super::weights) as small tables, made for the goal, that say what a slide changes.

use alloc::{vec, vec::Vec};
use core::{array, iter};

use super::weights::{self, ASTRAY, BLANK, CONFLICT, UNFINISHED};
use crate::kit::mix::mix;
use crate::tiles::conflicts::{Conflicts, Lane};
use crate::tiles::outside_in::outside_in;
use crate::tiles::routes::{EXITS, slide_number};
use crate::tiles::{Board, Heuristic};

/// A *heading* holds the signs of a tile's way home, in base 3. The blank has none.
const NO_HEADING: u8 = 9;
const HEADINGS: usize = 16;
/// The most that a variation changes a tile's cost for each step.
const VARIATION: u64 = 12;

/// A cell next to another, and on which side of it: left, right, above or below.
type Neighbour = (u8, u8);

/// A tile's way onto the blank.
#[derive(Clone, Copy, Default)]
pub(super) struct Slide {
    /// What it adds to a board's hash, times the tile's key.
    hash: u64,
    pub(super) from: u8,
    pub(super) to: u8,
    /// The tile's other neighbours before and after, filled up with `to`.
    leaves: [Neighbour; EXITS - 1],
    meets: [Neighbour; EXITS - 1],
    /// The coordinate that it changes, and the other one.
    axis: u8,
    place: u8,
    /// The slides that may follow, which are the first `count`.
    pub(super) next: [u16; EXITS],
    pub(super) count: u8,
}

/// All that the guide knows of one tile.
struct Tile<const CELLS: usize> {
    key: u64,
    /// Its bit in [`Rating::away`].
    bit: u128,
    /// Its own column and row.
    lanes: [Lane; 2],
    /// By its cell.
    costs: [i16; CELLS],
    distances: [u8; CELLS],
    /// By axis and cell: 1 if that is in its lane.
    in_lane: [[i8; CELLS]; 2],
    /// By axis and tile: 1 if that belongs before it in its lane, and 2 if after.
    order: [[u8; CELLS]; 2],
}

/// What is carried from a board to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Rating {
    /// The tiles that are not home, [the outermost](outside_in) lowest.
    pub(super) away: u128,
    /// The sum of the changes since the start.
    pub(super) cost: i32,
    pub(super) manhattan: u16,
}

pub(super) struct Guide<const CELLS: usize> {
    /// By [`slide_number`]. The last leads to the start.
    pub(super) slides: Vec<Slide>,
    tiles: Vec<Tile<CELLS>>,
    /// By tile and cell.
    headings: [[u8; CELLS]; CELLS],
    /// By a tile's heading, a neighbour's side, and that one's heading.
    neighbours: [[[u8; HEADINGS]; EXITS]; HEADINGS],
    /// By the lowest bit of [`Rating::away`], and the blank's cell.
    focus: Vec<[i16; CELLS]>,
    conflict: i32,
}

/// An item, by an index that is known to fit. The remainder is cheaper than a bounds check.
#[inline(always)]
pub(super) fn at<T, const LENGTH: usize>(items: &[T; LENGTH], index: u8) -> &T {
    &items[usize::from(index) % LENGTH]
}

impl<const CELLS: usize> Guide<CELLS> {
    /// A `variation` other than 0 changes the weights a little.
    pub(super) fn new(heuristic: &Heuristic, start: &Board, variation: u64) -> Self {
        let goal = heuristic.goal();
        let (size, (edges, last)) = (goal.size(), outside_in(goal));
        let cells = edges.into_iter().flat_map(|edge| edge.cells);
        let order: Vec<usize> = cells.chain(last).chain([goal.blank()]).collect();
        let focus = |(rank, &home): (usize, &usize)| {
            let astray = |cell| ASTRAY * size.distance(cell, home) as i32;
            by_cell(goal, |cell| {
                (astray(cell) - UNFINISHED * rank as i32) as i16
            })
        };
        let homes = Conflicts::new(goal).homes;
        let tile = |tile| Tile::new(goal, tile, &homes, &order, variation);
        let heading = |[x, y]: [i32; 2]| (3 * x.signum() + y.signum() + 4) as u8;
        Self {
            // Tables know of most conflicts already.
            conflict: CONFLICT / if heuristic.tables().is_empty() { 1 } else { 2 },
            slides: slides(start),
            tiles: (0..size.cells()).map(tile).collect(),
            headings: array::from_fn(|tile| match homes.get(tile).filter(|_| tile != 0) {
                Some(&home) => by_cell(goal, |cell| heading(way(size.coordinates(cell), home))),
                None => [NO_HEADING; CELLS],
            }),
            neighbours: array::from_fn(|own| {
                array::from_fn(|side| array::from_fn(|other| neighbours(own, side, other)))
            }),
            focus: order.iter().enumerate().map(focus).collect(),
        }
    }

    pub(super) fn start(&self, board: &Board, goal: &Board) -> Rating {
        let away = iter::zip(board.tiles(), goal.tiles()).filter(|(tile, owner)| tile != owner);
        Rating {
            away: away
                .map(|(&tile, _)| self.tiles[usize::from(tile)].bit)
                .sum(),
            cost: 0,
            manhattan: board.manhattan(goal) as u16,
        }
    }

    /// The hash of `board` after `slide`.
    #[inline(always)]
    pub(super) fn hash(&self, hash: u64, board: &[u8; CELLS], slide: &Slide) -> u64 {
        let tile = &self.tiles[usize::from(*at(board, slide.from))];
        hash.wrapping_add(tile.key.wrapping_mul(slide.hash))
    }

    /// The rating of `board` after `slide`.
    #[inline(always)]
    pub(super) fn rate(&self, rating: &Rating, board: &[u8; CELLS], slide: &Slide) -> Rating {
        let (from, to, axis) = (slide.from, slide.to, usize::from(slide.axis) % 2);
        let number = *at(board, from);
        let (blank, tile) = (&self.tiles[0], &self.tiles[usize::from(number)]);
        let heading = |tile, cell| *at(at(&self.headings, tile), cell);
        let cost = |cell, blank_cell, neighbours: &[Neighbour; EXITS - 1]| {
            let sides = at(&self.neighbours, heading(number, cell));
            let beside =
                |&(cell, side)| i32::from(*at(at(sides, side), heading(*at(board, cell), cell)));
            let places = i32::from(*at(&tile.costs, cell) + *at(&blank.costs, blank_cell));
            places + neighbours.iter().map(beside).sum::<i32>()
        };
        // Counted even where they do not change, which is quicker than to guess.
        let mut conflicts = 0;
        for (place, cell) in tile.lanes[axis].cells().enumerate() {
            let order = at(&tile.order[axis], board[cell % CELLS]);
            conflicts += i32::from(order >> u8::from(place < slide.place.into()) & 1);
        }
        let enters = at(&tile.in_lane[axis], to) - at(&tile.in_lane[axis], from);
        let [before, after] = [from, to].map(|cell| u16::from(*at(&tile.distances, cell)));
        let change = cost(to, from, &slide.meets) - cost(from, to, &slide.leaves);
        Rating {
            away: self.away(rating.away, number, slide),
            cost: rating.cost + change + self.conflict * conflicts * i32::from(enters),
            manhattan: rating.manhattan + after - before,
        }
    }

    /// The tiles that are `away` after `tile` makes `slide`.
    #[inline(always)]
    pub(super) fn away(&self, away: u128, tile: u8, slide: &Slide) -> u128 {
        let tile = &self.tiles[usize::from(tile)];
        away & !tile.bit | tile.bit & u128::from(*at(&tile.distances, slide.to) != 0).wrapping_neg()
    }

    /// What a board that is not yet the goal adds to its cost for the work that it has left behind.
    #[inline(always)]
    pub(super) fn focus(&self, away: u128, blank: u8) -> i32 {
        (*at(&self.focus[away.trailing_zeros() as usize], blank)).into()
    }
}

/// A value for each cell or tile of `board`.
fn by_cell<T: Copy + Default, const CELLS: usize>(
    board: &Board,
    value: impl Fn(usize) -> T,
) -> [T; CELLS] {
    let mut values = [T::default(); CELLS];
    for (index, slot) in values[..board.size().cells()].iter_mut().enumerate() {
        *slot = value(index);
    }
    values
}

fn way(from: [usize; 2], to: [usize; 2]) -> [i32; 2] {
    array::from_fn(|axis| to[axis] as i32 - from[axis] as i32)
}

fn neighbours(own: usize, side: usize, other: usize) -> u8 {
    let signs = |heading: usize| {
        let [x, y] = [heading / 3, heading % 3].map(|digit| digit as i32 - 1);
        if side < 2 { [x, y] } else { [y, x] }
    };
    match side % 2 {
        _ if own.max(other) >= NO_HEADING.into() => 0,
        0 => weights::neighbours(signs(other), signs(own)),
        _ => weights::neighbours(signs(own), signs(other)),
    }
}

impl<const CELLS: usize> Tile<CELLS> {
    fn new(
        goal: &Board,
        tile: usize,
        homes: &[[usize; 2]],
        order: &[usize],
        variation: u64,
    ) -> Self {
        let (size, cell) = (goal.size(), usize::from(goal.cells()[tile]));
        let (home, blank) = (size.coordinates(cell), goal.blank());
        let depth = |&cell: &usize| size.distance(cell, blank) as i32;
        let (depth, deepest) = (depth(&cell), order.iter().map(depth).fold(1, i32::max));
        let whim = mix(mix(variation) ^ tile as u64) % (2 * VARIATION + 1);
        let whim = (whim as i32 - VARIATION as i32) * i32::from(variation != 0);
        let cost = |other| match (tile, size.distance(cell, other) as i32) {
            (0, steps) => BLANK * steps,
            (_, steps) => {
                whim * steps + weights::tile(way(size.coordinates(other), home), depth, deepest)
            }
        };
        let order_in =
            |axis: usize, other: usize| match other != tile && homes[other][axis] == home[axis] {
                true => 1 + u8::from(homes[other][1 - axis] > home[1 - axis]),
                false => 0,
            };
        let is_in_lane = |axis: usize, other| size.coordinates(other)[axis] == home[axis];
        Self {
            key: mix(tile as u64) | 1,
            bit: u128::from(tile != 0) << order.iter().take_while(|&&it| it != cell).count(),
            lanes: array::from_fn(|axis| Lane::new(size, axis, home[axis])),
            costs: by_cell(goal, |other| cost(other) as i16),
            distances: by_cell(goal, |other| size.distance(cell, other) as u8),
            in_lane: array::from_fn(|axis| by_cell(goal, |it| is_in_lane(axis, it).into())),
            order: array::from_fn(|axis| by_cell(goal, |other| order_in(axis, other))),
        }
    }
}

fn slides(start: &Board) -> Vec<Slide> {
    let size = start.size();
    let key = |cell: usize| mix(!(cell as u64));
    let others = |cell: usize, other, to| {
        let side = |exit: usize| 2 * u8::from(exit.abs_diff(cell) > 1) + u8::from(exit > cell);
        let mut others = size.exits(cell).filter(move |&exit| exit != other);
        array::from_fn(|_| others.next().unwrap_or(to)).map(|exit| (exit as u8, side(exit)))
    };
    let slide = |from: usize, to: usize| {
        let axis = usize::from(from.abs_diff(to) > 1);
        let mut slide = Slide {
            hash: key(to).wrapping_sub(key(from)),
            from: from as u8,
            to: to as u8,
            leaves: others(from, to, to),
            meets: others(to, from, to),
            axis: axis as u8,
            place: size.coordinates(to)[1 - axis] as u8,
            ..Slide::default()
        };
        for (exit, _) in size.exits(from).enumerate().filter(|&(_, cell)| cell != to) {
            slide.next[usize::from(slide.count)] = slide_number(from, exit) as u16;
            slide.count += 1;
        }
        slide
    };
    let mut slides = vec![Slide::default(); EXITS * size.cells()];
    for to in 0..size.cells() {
        for (exit, from) in size.exits(to).enumerate() {
            slides[slide_number(to, exit)] = slide(from, to);
        }
    }
    slides.push(slide(start.blank(), start.blank()));
    slides
}
