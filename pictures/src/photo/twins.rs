//! Measures the drift of place and light over a board. Two copies of a tile should look the same,
//! so whatever sets them apart is the camera's doing.

use alloc::{vec, vec::Vec};
use core::array;

use libm::{logf, sqrtf};

use super::lens::{DRIFTS, Lens, TERMS};
use crate::grid::Grid;
use crate::quad::Quad;
use crate::swatch::{BYTES, SAMPLES, SIDE, Swatch};

/// How many cells away a twin is looked for, and how many are kept of each cell.
const REACH: usize = 4;
const TWINS: usize = 3;
/// The log of the most that the light changes from one cell to the next.
const STEEPEST_LIGHT: f32 = 0.06;
/// Twins differ by about this many levels, and this share of their own contrast.
const NOISE: f32 = 2.0;
const NOISE_SHARE: f32 = 0.15;
/// Plain cells may as well be the desk, so contrast below this counts for less.
const PLAIN: f32 = 10.0;
/// A cell with a corner in it steps by more than this from sample to sample, across and down.
const CORNER: f32 = 1.5;
/// What holds each drift back where little speaks for it, for each pair of twins; and how much more
/// it holds a term of each degree.
const STIFFNESS: [f32; DRIFTS] = [0.002, 0.002, 2.0, 2.0, 2.0, 0.004];
const BY_DEGREE: [f32; TERMS] = [0.1, 0.1, 1.0, 1.0, 1.0, 4.0, 4.0, 4.0, 4.0];
const UNKNOWNS: usize = DRIFTS * TERMS;

struct Pair {
    cells: [usize; 2],
    weight: f32,
}

/// The sum of a swatch's values, and their spread within each channel.
fn tone(swatch: &Swatch) -> (f32, f32) {
    let (mut total, mut variance) = (0.0, 0.0);
    for channel in swatch.values.chunks_exact(SAMPLES) {
        let sum = channel.iter().map(|&it| u32::from(it)).sum::<u32>() as f32;
        let squares = channel
            .iter()
            .map(|&it| u32::from(it) * u32::from(it))
            .sum::<u32>() as f32;
        (total, variance) = (total + sum, variance + squares - sum * sum / SAMPLES as f32);
    }
    (
        total + BYTES as f32,
        sqrtf(variance.max(0.0) / BYTES as f32),
    )
}

/// The twins of the cells that are wanted.
fn pairs(grid: &Grid, swatches: &[Swatch], is_wanted: impl Fn(usize) -> bool) -> Vec<Pair> {
    let tones: Vec<_> = swatches.iter().map(tone).collect();
    let (mut pairs, mut own) = (Vec::new(), Vec::new());
    for cell in (0..grid.size()).filter(|&cell| is_wanted(cell)) {
        let [column, row] = grid.place(cell);
        let rows = row..grid.rows.count.min(row + REACH + 1);
        let columns = column.saturating_sub(REACH)..grid.columns.count.min(column + REACH + 1);
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let other = y * grid.columns.count + x;
            let gain = tones[cell].0 / tones[other].0;
            let apart = x.abs_diff(column).max(y - row) as f32;
            if other <= cell || logf(gain).abs() > STEEPEST_LIGHT * apart {
                continue;
            }
            let scale = (256.0 * gain) as i32;
            let values = swatches[cell].values.iter().zip(&swatches[other].values);
            let gaps = values.map(|(&a, &b)| i32::from(a) - ((i32::from(b) * scale + 128) >> 8));
            let variance = gaps.map(|gap| gap * gap).sum::<i32>() as f32 / BYTES as f32;
            let contrast = tones[cell].1.min(tones[other].1);
            let allowed = NOISE + NOISE_SHARE * contrast;
            let likeness = 1.0 / (1.0 + variance / (allowed * allowed));
            if likeness > 0.25 {
                let weight = likeness * likeness * (0.1 + (contrast / PLAIN).min(1.0));
                // Of equal twins, the further says more.
                own.push((
                    weight * sqrtf(apart),
                    Pair {
                        cells: [cell, other],
                        weight,
                    },
                ));
            }
        }
        own.sort_by(|a, b| b.0.total_cmp(&a.0));
        pairs.extend(own.drain(..).take(TWINS).map(|(_, pair)| pair));
    }
    pairs
}

/// How many pixels lie in cells that have a corner in them, and a twin. Along a straight edge, cells
/// of any size have twins.
pub(super) fn evidence(grid: &Grid, swatches: &[Swatch]) -> f32 {
    let has_corner = |Swatch { values, .. }: &Swatch| {
        let inner = (0..BYTES).filter(|at| at % SIDE > 0 && at % SAMPLES >= SIDE);
        let steps = |stride: usize| {
            inner
                .clone()
                .map(|at| u32::from(values[at].abs_diff(values[at - stride])))
                .sum::<u32>()
        };
        steps(1).min(steps(SIDE)) as f32 > CORNER * BYTES as f32
    };
    let mut weights = vec![0.0_f32; grid.size()];
    for Pair { cells, weight } in pairs(grid, swatches, |cell| has_corner(&swatches[cell])) {
        cells
            .into_iter()
            .for_each(|cell| weights[cell] = weights[cell].max(weight));
    }
    weights.iter().sum::<f32>() * grid.columns.pitch * grid.rows.pitch
}

/// The part of the picture that has cells with a pattern and a twin.
pub(super) fn field(grid: &Grid, swatches: &[Swatch]) -> Option<Quad> {
    let patterned = pairs(grid, swatches, |_| true)
        .into_iter()
        .filter(|pair| pair.weight > 0.3);
    let middles = patterned.flat_map(|pair| pair.cells.map(|it| grid.middle(it)));
    let Quad([start, _, end, _]) = Quad::holding(middles)?;
    let rim = [grid.columns.pitch, grid.rows.pitch].map(|pitch| 1.5 * pitch);
    Some(Quad::upright(
        [start[0] - rim[0], start[1] - rim[1]],
        [end[0] + rim[0], end[1] + rim[1]],
    ))
}

/// Changes the drifts of `lens` so that the twins among the cells that it shows become more alike.
pub(super) fn even_out(lens: &mut Lens, grid: &Grid, swatches: &[Swatch]) {
    // The normal equations, each with its right side last.
    let mut system = vec![[0.0_f64; UNKNOWNS + 1]; UNKNOWNS];
    let mut total = 0.0;
    for Pair { cells, weight } in pairs(grid, swatches, |_| true) {
        let [here, there] = cells.map(|cell| lens.terms(grid.middle(cell)));
        let apart: [f32; TERMS] = array::from_fn(|term| here[term] - there[term]);
        let local = equations(grid, cells.map(|cell| &swatches[cell]));
        total += weight;
        for (row, equation) in system.iter_mut().enumerate() {
            let (local, weight) = (&local[row / TERMS], weight * apart[row % TERMS]);
            for (sums, factor) in equation.chunks_exact_mut(TERMS).zip(local) {
                (sums.iter_mut().zip(apart))
                    .for_each(|(sum, it)| *sum += f64::from(weight * factor * it));
            }
            equation[UNKNOWNS] += f64::from(weight * local[DRIFTS]);
        }
    }
    for (row, equation) in system.iter_mut().enumerate() {
        let (drift, term) = (row / TERMS, row % TERMS);
        let stiffness = (total + 1.0) * STIFFNESS[drift] * BY_DEGREE[term];
        equation[row] += f64::from(stiffness);
        equation[UNKNOWNS] -= f64::from(stiffness * lens.drifts[drift][term]);
    }
    // The system is positive definite, so elimination needs no pivoting.
    for pivot in 0..UNKNOWNS {
        let known = system[pivot];
        for (_, equation) in system
            .iter_mut()
            .enumerate()
            .filter(|(row, _)| *row != pivot)
        {
            let factor = equation[pivot] / known[pivot];
            (equation.iter_mut().zip(known)).for_each(|(own, known)| *own -= factor * known);
        }
    }
    for (row, equation) in system.iter().enumerate() {
        lens.drifts[row / TERMS][row % TERMS] += (equation[UNKNOWNS] / equation[row]) as f32;
    }
}

/// The normal equations for how much more of each drift the first of two twins needs.
fn equations(grid: &Grid, [a, b]: [&Swatch; 2]) -> [[f32; DRIFTS + 1]; DRIFTS] {
    let spacings = [grid.columns.pitch, grid.rows.pitch].map(|pitch| pitch / (SIDE + 1) as f32);
    let mean = |at: usize| (f32::from(a.values[at]) + f32::from(b.values[at])) / 2.0;
    let mut equations = [[0.0; DRIFTS + 1]; DRIFTS];
    let inner = 1..SIDE - 1;
    let is_inner =
        |at: &usize| inner.contains(&(at % SIDE)) && inner.contains(&(at % SAMPLES / SIDE));
    for at in (0..BYTES).filter(is_inner) {
        let mut effects = [0.0; DRIFTS + 1];
        for (axis, step) in [1, SIDE].into_iter().enumerate() {
            effects[axis] = (mean(at + step) - mean(at - step)) / (2.0 * spacings[axis]);
        }
        (effects[2 + at / SAMPLES], effects[5]) = (mean(at), 1.0);
        effects[DRIFTS] = f32::from(b.values[at]) - f32::from(a.values[at]);
        for (equation, own) in equations.iter_mut().zip(effects) {
            (equation.iter_mut().zip(effects)).for_each(|(sum, it)| *sum += own * it);
        }
    }
    let count = (3 * inner.len() * inner.len()) as f32;
    equations.map(|equation| equation.map(|sum| sum / count))
}
