//! Finds where a flattened photo has a board's many corners. The frames of the screen and of its
//! windows have long edges and few corners, and would pass for the lines of huge cells.

use alloc::{vec, vec::Vec};
use core::mem::replace;

use crate::grid::Grid;
use crate::pixels::Picture;
use crate::quad::Quad;

/// The blocks along the longer side, and the pixels at which each is looked at.
const BLOCKS: usize = 56;
const BLOCK: usize = 8;
/// A smaller step between pixels is noise.
const FAINT: u8 = 10;
/// A block is busy with so many steps across and as many down.
const STEPS: usize = 4;
/// Busy blocks belong together across a gap of twice this many: in a board with patterned tiles,
/// and in one with plain ones.
const REACHES: [usize; 2] = [0, 2];
/// What is taken in around them, as a share of their extent and in blocks: the outer walls may be plain.
const MARGIN: f32 = 0.1;
const RIM: f32 = 2.0;

/// The places of the largest clusters of corners in `flat`: a close one, and a loose one.
pub(super) fn places(flat: &Picture) -> [Option<Quad>; 2] {
    let factor = flat.width.max(flat.height).div_ceil(BLOCKS * BLOCK);
    let small = flat.reduced(factor);
    let counts = [small.width, small.height].map(|side| side.div_ceil(BLOCK));
    let size = counts.map(|count| (count * BLOCK * factor) as f32);
    let grid = Grid::within(&Quad::upright([0.0; 2], size), counts);
    let mut steps = vec![[0; 2]; grid.size()];
    for y in 1..small.height {
        let [above, row] = [y - 1, y].map(|y| small.row(y, &(0..small.width)));
        for x in 1..small.width {
            let is_step =
                |other: &[u8]| (0..3).any(|at| row[4 * x + at].abs_diff(other[at]) > FAINT);
            let own = &mut steps[y / BLOCK * counts[0] + x / BLOCK];
            own[0] += usize::from(is_step(&row[4 * x - 4..]));
            own[1] += usize::from(is_step(&above[4 * x..]));
        }
    }
    let is_busy = |block: usize| steps[block][0].min(steps[block][1]) >= STEPS;
    REACHES.map(|reach| cluster(flat, &grid, &is_busy, reach))
}

fn cluster(
    flat: &Picture,
    grid: &Grid,
    is_busy: &dyn Fn(usize) -> bool,
    reach: usize,
) -> Option<Quad> {
    let counts = [grid.columns.count, grid.rows.count];
    let mut is_near = vec![false; grid.size()];
    for [x, y] in (0..grid.size())
        .filter(|&it| is_busy(it))
        .map(|it| grid.place(it))
    {
        for row in y.saturating_sub(reach)..counts[1].min(y + reach + 1) {
            is_near[row * counts[0]..][x.saturating_sub(reach)..counts[0].min(x + reach + 1)]
                .fill(true);
        }
    }
    let clusters =
        (0..grid.size()).map(|start| grid.flood([start], |it| replace(&mut is_near[it], false)));
    let largest: Vec<usize> =
        clusters.max_by_key(|blocks| blocks.iter().filter(|&&it| is_busy(it)).count())?;
    let busy = largest.into_iter().filter(|&block| is_busy(block));
    let rim =
        |block| [-RIM, RIM].map(|side| grid.middle(block).map(|at| at + side * grid.rows.pitch));
    let bounds = Quad::holding(busy.flat_map(rim))?;
    let Quad([start, _, end, _]) = bounds.part([-MARGIN; 2], [1.0 + MARGIN; 2]);
    let end = [
        end[0].min(flat.width as f32),
        end[1].min(flat.height as f32),
    ];
    Some(Quad::upright(start.map(|it| it.max(0.0)), end)).filter(Quad::is_convex)
}
