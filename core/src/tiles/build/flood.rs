//! Breadth-first search from the goal over all orders of all shapes at once.
//!
//! A state is a shape, a *region* of its free cells that holds the blank, and an order. Colour the
//! board like a chessboard: every move flips the parity of the number of tiles on dark cells, so the
//! layers of the search alternate between two sides of the shapes. One side is only read while the
//! other is written, which makes the threads independent. And as every move can be undone, a
//! layer's neighbours are all in the next layer or the one before, which is what the written side
//! still holds: no record of visited states is needed.

use alloc::{vec, vec::Vec};
use core::{iter, mem};

use super::orders::{self, Shuffles};
use super::shapes::Shapes;
use super::workers::Workers;
use crate::tiles::pattern::occupied;
use crate::tiles::size::{Cells, count_before, members};
use crate::tiles::{BlankRule, Pattern, PatternTable};

/// A move that leads into a region from a shape of the other side.
struct Link {
    /// The other shape's index within its side.
    source: u32,
    source_region: u8,
    /// The moving tile's place in the order, there and here.
    from: u8,
    to: u8,
}

struct Region {
    links: Vec<Link>,
    /// A bit for each order in the latest layer of this side; empty if there is none.
    layer: Vec<u64>,
}

struct Shape<'a> {
    regions: Vec<Region>,
    /// By order.
    distances: &'a mut [u8],
}

/// Lowers `distances`, which is indexed by shape and then by order, to the true ones.
pub(super) fn flood(
    pattern: &Pattern,
    rule: BlankRule,
    shapes: &Shapes,
    distances: &mut [u8],
    workers: &Workers,
    report: &dyn Fn(f64),
) {
    let (total, orders) = (distances.len(), distances.len() / shapes.len());
    let graph = Graph::new(pattern, rule, shapes);
    let shuffles = Shuffles::new(pattern.tiles().len(), pattern.size().width());
    let mut sides = [Vec::new(), Vec::new()];
    for (&cells, distances) in shapes.all().iter().zip(distances.chunks_mut(orders)) {
        let regions = graph.regions(cells).map(|region| Region {
            links: graph.links(cells, region),
            layer: Vec::new(),
        });
        let regions = regions.collect();
        sides[graph.side(cells)].push(Shape { regions, distances });
    }

    let home = pattern.placement(pattern.goal());
    let order = (0..home.len()).fold(0, |order, i| {
        orders::extend(order, i, home[i].into(), occupied(&home[..i]))
    });
    let [mut read, mut written] = sides;
    if graph.side(occupied(&home)) == 1 {
        mem::swap(&mut read, &mut written);
    }
    let goal = &mut read[graph.slot(occupied(&home))];
    goal.distances[order] = 0;
    for region in &mut goal.regions {
        region.layer = vec![0; orders.div_ceil(64)];
        region.layer[order / 64] = 1 << (order % 64);
    }

    let mut reached = 1;
    for depth in 1..PatternTable::UNREACHABLE {
        reached += workers.sum(&mut written, |shape| shape.advance(&read, &shuffles, depth));
        report(reached as f64 / total as f64);
        let mut regions = written.iter().flat_map(|shape| &shape.regions);
        if reached == total || regions.all(|region| region.layer.is_empty()) {
            break;
        }
        mem::swap(&mut read, &mut written);
    }
}

impl Shape<'_> {
    /// Replaces the layer at `depth - 2` with the one at `depth`. Returns how many placements it
    /// reaches for the first time.
    fn advance(&mut self, other_side: &[Shape], shuffles: &Shuffles, depth: u8) -> usize {
        let mut reached = 0;
        for region in &mut self.regions {
            let mut layer = region.neighbours(other_side, shuffles);
            for (word, before) in layer.iter_mut().zip(&region.layer) {
                *word &= !before;
            }
            for (&word, distances) in layer.iter().zip(self.distances.chunks_mut(64)) {
                for order in members(word) {
                    reached += usize::from(distances[order] == PatternTable::UNREACHABLE);
                    distances[order] = distances[order].min(depth);
                }
            }
            let is_empty = layer.iter().all(|&word| word == 0);
            region.layer = if is_empty { Vec::new() } else { layer };
        }
        reached
    }
}

impl Region {
    /// The orders of this region that are one move from the other side's layer.
    fn neighbours(&self, other_side: &[Shape], shuffles: &Shuffles) -> Vec<u64> {
        let mut found = Vec::new();
        for link in &self.links {
            let source = &other_side[link.source as usize].regions[usize::from(link.source_region)];
            if found.is_empty() {
                found.resize(source.layer.len(), 0);
            }
            let Some(shuffle) = shuffles.get(link.from, link.to) else {
                iter::zip(&mut found, &source.layer).for_each(|(word, more)| *word |= more);
                continue;
            };
            for (&word, targets) in source.layer.iter().zip(shuffle.chunks(64)) {
                for order in members(word).map(|bit| targets[bit] as usize) {
                    found[order / 64] |= 1 << (order % 64);
                }
            }
        }
        found
    }
}

/// How shapes and their regions connect.
struct Graph<'a> {
    rule: BlankRule,
    shapes: &'a Shapes,
    all: Cells,
    dark: Cells,
    neighbours: Vec<Cells>,
    /// Each shape's index within its side.
    slots: Vec<u32>,
}

impl<'a> Graph<'a> {
    fn new(pattern: &Pattern, rule: BlankRule, shapes: &'a Shapes) -> Self {
        let (size, cells) = (pattern.size(), 0..pattern.size().cells());
        let mut graph = Self {
            rule,
            shapes,
            all: size.all(),
            dark: cells
                .clone()
                .map(|cell| (size.distance(0, cell) as Cells % 2) << cell)
                .sum(),
            neighbours: cells.map(|cell| size.neighbours(cell)).collect(),
            slots: Vec::new(),
        };
        let mut counts = [0; 2];
        for &shape in shapes.all() {
            let side = graph.side(shape);
            graph.slots.push(counts[side]);
            counts[side] += 1;
        }
        graph
    }

    fn side(&self, shape: Cells) -> usize {
        (shape & self.dark).count_ones() as usize % 2
    }

    fn slot(&self, shape: Cells) -> usize {
        self.slots[self.shapes.index(shape)] as usize
    }

    /// The parts of the free cells within which the blank moves for free.
    fn regions(&self, shape: Cells) -> impl Iterator<Item = Cells> {
        let mut free = self.all & !shape;
        iter::from_fn(move || {
            let before = free;
            let mut edge = match self.rule {
                BlankRule::Ignored => free,
                BlankRule::Minimized => free & free.wrapping_neg(),
            };
            while edge != 0 {
                free &= !edge;
                edge = free & members(edge).fold(0, |next, cell| next | self.neighbours[cell]);
            }
            (free != before).then_some(before & !free)
        })
    }

    /// The moves that leave the blank in `region`: a tile came from there to where it stands.
    fn links(&self, shape: Cells, region: Cells) -> Vec<Link> {
        let mut links = Vec::new();
        for to in members(shape) {
            for from in members(self.neighbours[to] & region) {
                let source = shape ^ 1 << to ^ 1 << from;
                let earlier = self
                    .regions(source)
                    .take_while(|cells| cells >> to & 1 == 0);
                links.push(Link {
                    source: self.slot(source) as u32,
                    source_region: earlier.count() as u8,
                    from: count_before(source, from) as u8,
                    to: count_before(shape, to) as u8,
                });
            }
        }
        links
    }
}
