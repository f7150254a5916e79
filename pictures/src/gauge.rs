//! Proposes grids.
//!
//! Edges repeat at the pitch of the cells, but also at that of bricks, letters and pairs of cells,
//! so several pitches are kept. The lines of a pitch are placed by another sign: where a cell
//! differs from its neighbour, the difference stays within one cell of the true grid, and spills
//! over two of any other.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use libm::{floorf, logf, powf, roundf, sqrtf};

use super::grid::{Grid, Ruling};
use super::limits::Watch;
use super::pixels::{Crop, Picture};

/// The sizes of cell that are tried, in pixels.
const PITCHES: Range<f32> = 9.0..260.0;
/// The fewest cells that a picture can span.
const FEWEST_CELLS: f32 = 3.0;
/// The longest distance at which edges are compared.
const MAX_LAG: usize = 800;
/// The most strips that a picture is cut into, and how many of them pool their edges.
const STRIPS: usize = 160;
const POOLED: usize = 4;
/// The pitches kept for each axis, and for both at once.
const PEAKS: usize = 16;
/// Summed over the channels, a smaller difference is noise, and a larger one says no more.
const DIFFERENCE: Range<f32> = 10.0..120.0;
/// The most that a cell's width and height may differ, as a ratio.
const MAX_STRETCH: f32 = 2.3;
/// The log of the ratio by which flattening a photo may leave square cells oblong.
pub(super) const PHOTO_STRETCH: f32 = 0.2;
/// The share by which two measures of one pitch may differ.
const SAME_PITCH: f32 = 0.025;
/// What is left of the fit of a grid that disagrees with a photo's period.
const AT_ODDS: f32 = 0.5;
/// How far a person may place a line from the true one, in cells.
const HAND: f32 = 0.4;

/// A grid that the picture may have.
#[derive(Clone, Copy)]
pub(super) struct Proposal {
    pub(super) grid: Grid,
    /// How well differences keep to its cells, as a share of the best proposal's silhouette.
    pub(super) fit: f32,
}

impl Proposal {
    /// The log of the ratio between its cells' sides.
    fn stretch(&self) -> f32 {
        logf(self.grid.columns.pitch / self.grid.rows.pitch).abs()
    }

    /// From 1 for square cells down to a half for those that a photo does not explain.
    fn squareness(&self) -> f32 {
        let share = (self.stretch() / PHOTO_STRETCH).min(1.0);
        1.0 - 0.5 * share * share
    }

    /// How many times its cells go into `period`, or that into them, if both sides do equally often.
    fn multiple(&self, period: [f32; 2]) -> Option<f32> {
        let ratios = [
            self.grid.columns.pitch / period[0],
            self.grid.rows.pitch / period[1],
        ];
        let ratios = if ratios[0] < 1.0 {
            ratios.map(f32::recip)
        } else {
            ratios
        };
        let times = roundf(ratios[0]);
        ratios
            .iter()
            .all(|ratio| (ratio / times - 1.0).abs() < SAME_PITCH)
            .then_some(times)
    }
}

/// What is known of a part of a picture along both axes.
pub(super) struct Gauge<'a> {
    axes: [Axis; 2],
    watch: &'a Watch<'a>,
}

impl<'a> Gauge<'a> {
    /// The most memory that a gauge of `picture` takes.
    pub(super) fn bytes(picture: &Picture) -> usize {
        (picture.width + picture.height) * (STRIPS + 8) * size_of::<[f32; 3]>()
    }

    pub(super) fn new(picture: &Picture, crop: &Crop, watch: &'a Watch<'a>) -> Self {
        let [columns, rows] = crop;
        let thickness = |across: &Range<usize>| across.len().div_ceil(STRIPS).max(3);
        let (tall, wide) = (thickness(rows), thickness(columns));
        let mut level = vec![vec![[0.0; 3]; columns.len()]; rows.len().div_ceil(tall)];
        let mut upright = vec![vec![[0.0; 3]; rows.len()]; columns.len().div_ceil(wide)];
        for (y, row) in rows.clone().enumerate().take_while(|_| watch.goes_on()) {
            let pixels = picture.row(row, columns);
            for (sum, pixel) in level[y / tall].iter_mut().zip(pixels.chunks_exact(4)) {
                add(sum, pixel);
            }
            for (strip, run) in upright.iter_mut().zip(pixels.chunks(4 * wide)) {
                run.chunks_exact(4)
                    .for_each(|pixel| add(&mut strip[y], pixel));
            }
        }
        let axes = [
            Axis::new(columns, level, tall, watch),
            Axis::new(rows, upright, wide, watch),
        ];
        Self { axes, watch }
    }

    /// The likeliest grids, best first: up to `squares` of square cells and `oblongs` of others.
    pub(super) fn proposals(&self, [squares, oblongs]: [usize; 2]) -> Vec<Proposal> {
        let [across, down] = &self.axes;
        let both = [across, down];
        let square = peaks(&both, self.watch).flat_map(|pitch| self.place([pitch; 2]));
        let mut proposals = best(square.collect(), &[], squares);

        let [widths, heights] = [across, down].map(|axis| {
            peaks(&[axis], self.watch)
                .map(|pitch| axis.place(pitch)[0])
                .collect::<Vec<_>>()
        });
        let pairs = widths
            .iter()
            .flat_map(|&width| heights.iter().map(move |&height| pair(width, height)));
        let is_likely = |Proposal { grid, .. }: &Proposal| {
            (1.0 / MAX_STRETCH..MAX_STRETCH).contains(&(grid.columns.pitch / grid.rows.pitch))
        };
        proposals.extend(best(pairs.filter(is_likely).collect(), &proposals, oblongs));
        relative(proposals)
    }

    /// Every pair of a width and a height, with the lines of each.
    fn pairs(&self) -> Vec<Proposal> {
        let [widths, heights] = [0, 1].map(|at| {
            let axis = &self.axes[at];
            peaks(&[axis], self.watch)
                .flat_map(|pitch| axis.place(pitch))
                .collect::<Vec<_>>()
        });
        let all = widths
            .iter()
            .flat_map(|&width| heights.iter().map(move |&height| pair(width, height)));
        all.filter(|it| it.stretch() < logf(MAX_STRETCH)).collect()
    }

    /// Up to `count` grids of different sizes, at which a flattened photo may repeat.
    pub(super) fn periods(&self, count: usize) -> Vec<Grid> {
        let mut pairs = self.pairs();
        pairs.retain(|it| it.stretch() < PHOTO_STRETCH);
        let worth = |it: &Proposal| it.squareness() * it.fit / it.grid.rows.pitch;
        pairs.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let mut kept: Vec<Grid> = Vec::new();
        for next in pairs {
            let is_known =
                |it: &Grid| next.multiple([it.columns.pitch, it.rows.pitch]) == Some(1.0);
            if kept.len() < count && !kept.iter().any(is_known) {
                kept.push(next.grid);
            }
        }
        kept
    }

    /// The likeliest grids of a flattened photo, whose cells are never quite square. Those that
    /// agree with its `period` come first.
    pub(super) fn stretched(&self, count: usize, period: Option<[f32; 2]>) -> Vec<Proposal> {
        let mut pairs = self.pairs();
        for proposal in &mut pairs {
            let agreement = period.map(|period| match proposal.multiple(period) {
                Some(times) => 1.0 / times,
                None => AT_ODDS * (period[1] / proposal.grid.rows.pitch).min(1.0),
            });
            proposal.fit *= proposal.squareness() * agreement.unwrap_or(1.0);
        }
        let (square, oblong) = pairs
            .into_iter()
            .partition(|it| it.stretch() < PHOTO_STRETCH);
        let mut proposals = best(square, &[], count - count / 4);
        proposals.extend(best(oblong, &proposals, count - proposals.len()));
        relative(proposals)
    }

    /// The grids that fit best among those that nearly are `rough`, a person's work.
    pub(super) fn near(&self, rough: &Grid) -> Vec<Proposal> {
        let pitch = |axis: &Axis, ruling: Ruling| {
            sharpen(
                &[axis],
                ruling.pitch,
                HAND * ruling.pitch / ruling.count as f32,
            )
        };
        let mut near = self.place([
            pitch(&self.axes[0], rough.columns),
            pitch(&self.axes[1], rough.rows),
        ]);
        near.retain(|proposal| rough.follows(&proposal.grid, HAND));
        near
    }

    /// The grids that fit best with cells of this width and height.
    pub(super) fn place(&self, [width, height]: [f32; 2]) -> Vec<Proposal> {
        let (columns, rows) = (self.axes[0].place(width), self.axes[1].place(height));
        columns
            .iter()
            .flat_map(|&columns| rows.iter().map(move |&rows| pair(columns, rows)))
            .collect()
    }
}

/// `proposals` with their fits as shares of the best.
fn relative(mut proposals: Vec<Proposal>) -> Vec<Proposal> {
    let most = proposals.iter().map(|it| it.fit).fold(0.0, f32::max);
    proposals.iter_mut().for_each(|it| it.fit /= most);
    proposals
}

fn add(sum: &mut [f32; 3], pixel: &[u8]) {
    for (sum, &channel) in sum.iter_mut().zip(pixel) {
        *sum += f32::from(channel);
    }
}

/// A square root to within 4%, by halving the exponent. Unlike a library's, it is vectorised.
fn rough_sqrt(value: f32) -> f32 {
    f32::from_bits((value.to_bits() >> 1) + 0x1fbd_1df5)
}

fn pair((columns, across): (Ruling, f32), (rows, down): (Ruling, f32)) -> Proposal {
    Proposal {
        grid: Grid { columns, rows },
        fit: sqrtf(across * down),
    }
}

/// The `count` best of `proposals` that differ from each other and from those `taken`.
fn best(mut proposals: Vec<Proposal>, taken: &[Proposal], count: usize) -> Vec<Proposal> {
    proposals.sort_by(|a, b| b.fit.total_cmp(&a.fit));
    let mut kept: Vec<Proposal> = Vec::new();
    for Proposal { grid, fit } in proposals {
        let is_same = |other: &Proposal| grid.follows(&other.grid, 0.1);
        if fit > 0.0 && kept.len() < count && !kept.iter().chain(taken).any(is_same) {
            kept.push(Proposal { grid, fit });
        }
    }
    kept
}

/// The pitches at which the edges of `axes` repeat best.
fn peaks(axes: &[&Axis], watch: &Watch) -> impl Iterator<Item = f32> {
    let shortest = axes.iter().map(|axis| axis.pixels.len()).min().unwrap_or(0);
    let limit = PITCHES.end.min(shortest as f32 / FEWEST_CELLS * 1.05);
    let pitches = (0..).map(|step| PITCHES.start + step as f32 / 16.0);
    let scores: Vec<(f32, f32)> = pitches
        .take_while(|&pitch| pitch < limit)
        .map(|pitch| {
            (
                pitch,
                axes.iter().map(|axis| axis.repetition(pitch)).sum::<f32>() / powf(pitch, 0.2),
            )
        })
        .collect();
    let is_peak = |run: &&[(f32, f32)]| run[1].1 > run[0].1.max(0.0) && run[1].1 >= run[2].1;
    let mut tops: Vec<_> = scores
        .windows(3)
        .filter(is_peak)
        .map(|run| run[1])
        .collect();
    tops.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut kept: Vec<f32> = Vec::new();
    // Bricks can drown the cells that they make up.
    let multiples = tops
        .iter()
        .take(2)
        .flat_map(|top| [1.0, 2.0, 3.0, 4.0].map(|times| top.0 * times));
    for pitch in multiples.chain(tops.iter().map(|top| top.0)) {
        if kept.len() < PEAKS
            && pitch < limit
            && kept.iter().all(|other| (other - pitch).abs() > 0.6)
        {
            kept.push(pitch);
        }
    }
    kept.into_iter()
        .take_while(|_| watch.goes_on())
        .map(|pitch| sharpen(axes, pitch, 0.12 + pitch / 200.0))
}

/// The pitch within `reach` of `rough` at which edges line up best from one end of the picture to the other.
fn sharpen(axes: &[&Axis], rough: f32, reach: f32) -> f32 {
    let longest = axes.iter().map(|axis| axis.pixels.len()).max().unwrap_or(0);
    let step = 0.25 * rough / longest as f32;
    let steps = (reach / step) as i32;
    let pitches = (-steps..=steps).map(|at| rough + at as f32 * step);
    let scored = pitches.map(|pitch| {
        (
            pitch,
            axes.iter().map(|axis| axis.alignment(pitch)).sum::<f32>(),
        )
    });
    scored
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(rough, |(pitch, _)| pitch)
}

/// A picture as strips that run along one axis.
struct Axis {
    pixels: Range<usize>,
    /// The mean colour across each strip, pixel by pixel.
    strips: Vec<Vec<[f32; 3]>>,
    /// How much more edge there is at each pixel than around it, over all strips.
    edges: Vec<f32>,
    /// The autocorrelation of edges, by distance.
    echoes: Vec<f32>,
}

impl Axis {
    fn new(
        pixels: &Range<usize>,
        mut strips: Vec<Vec<[f32; 3]>>,
        thickness: usize,
        watch: &Watch,
    ) -> Self {
        let sums = strips.iter_mut().flatten().flatten();
        sums.for_each(|sum| *sum /= thickness as f32);
        let length = pixels.len();
        let mut edges = vec![0.0; length];
        let mut echoes = vec![0.0; MAX_LAG.min(length)];
        for pool in strips.chunks(POOLED).take_while(|_| watch.goes_on()) {
            let pooled = ridges(pool, length);
            correlate(&pooled, &mut echoes);
            edges
                .iter_mut()
                .zip(pooled)
                .for_each(|(sum, edge)| *sum += edge);
        }
        // Flat tiles have so few edges that they repeat only from one strip to another.
        let mut overall = vec![0.0; echoes.len()];
        correlate(&edges, &mut overall);
        let peak = |echoes: &[f32]| echoes.first().map_or(1.0, |peak| peak.max(1.0));
        let (within, between) = (peak(&echoes), peak(&overall));
        for (echo, overall) in echoes.iter_mut().zip(overall) {
            *echo = *echo / within + overall / between;
        }
        Self {
            pixels: pixels.clone(),
            strips,
            edges,
            echoes,
        }
    }

    /// How strongly edges repeat after one, two or a few times `pitch`.
    fn repetition(&self, pitch: f32) -> f32 {
        let multiples = ((self.echoes.len() as f32 * 0.7 / pitch) as usize).clamp(2, 6);
        let echo = |multiple: usize| {
            let lag = pitch * multiple as f32;
            match self.echoes.get(lag as usize..lag as usize + 2) {
                Some(&[low, high]) => low + (high - low) * (lag - floorf(lag)),
                _ => 0.0,
            }
        };
        (1..=multiples).map(echo).sum::<f32>() / multiples as f32
    }

    /// How sharp the edges stay when all cells of `pitch` are laid on each other.
    fn alignment(&self, pitch: f32) -> f32 {
        const BINS_A_PIXEL: usize = 4;
        let bins = BINS_A_PIXEL * pitch as usize;
        let mut folded = vec![0.0; bins];
        let step = bins as f32 / pitch;
        let mut place = 0.0;
        for edge in &self.edges {
            folded[place as usize] += edge;
            place += step;
            if place >= bins as f32 {
                place -= bins as f32;
            }
        }
        folded.extend_from_within(..BINS_A_PIXEL - 1);
        let pixels = folded
            .windows(BINS_A_PIXEL)
            .map(|pixel| pixel.iter().sum::<f32>());
        pixels.map(|edge| edge * edge).sum()
    }

    /// For a cell that ends at each pixel, how much it differs from the next cell, over all
    /// strips. A square root makes one cell full of difference cheaper than two half full.
    fn spills(&self, pitch: f32) -> Vec<f32> {
        let (length, whole) = (self.pixels.len(), pitch as usize);
        let part = pitch - floorf(pitch);
        let mut spills = vec![0.0; length + 1];
        let mut gaps = vec![0.0; 3 * length.saturating_sub(whole + 1)];
        // The running total of the differences, with a cell to spare on each side.
        let mut totals = vec![0.0; length + whole + 1];
        for strip in self.strips.iter().filter(|_| length > whole + 1) {
            let values = strip.as_flattened();
            let there = values[3 * whole..].iter().zip(&values[3 * whole + 3..]);
            for ((gap, here), (near, far)) in gaps.iter_mut().zip(values).zip(there) {
                *gap = (here - near - (far - near) * part).abs();
            }
            let mut total = 0.0;
            for (slot, gap) in totals[whole + 1..].iter_mut().zip(gaps.chunks_exact(3)) {
                total += (gap[0] + gap[1] + gap[2]).clamp(DIFFERENCE.start, DIFFERENCE.end)
                    - DIFFERENCE.start;
                *slot = total;
            }
            totals[length..].fill(total);
            for ((spill, before), after) in spills.iter_mut().zip(&totals).zip(&totals[whole..]) {
                *spill += rough_sqrt((after - before) / pitch);
            }
        }
        spills
    }

    /// The two best ways to place the lines of `pitch`, each with how well it does.
    fn place(&self, pitch: f32) -> Vec<(Ruling, f32)> {
        let (spills, phases) = (self.spills(pitch), pitch as usize);
        let mut totals = vec![0.0];
        spills
            .iter()
            .for_each(|spill| totals.push(totals[totals.len() - 1] + f64::from(*spill)));
        // What a line saves against the others near it. The root keeps one long edge, such as a
        // window's, from outvoting many short ones.
        let vote = |x: usize| {
            let near = x.saturating_sub(phases / 2)..spills.len().min(x + phases.div_ceil(2));
            let saving =
                ((totals[near.end] - totals[near.start]) / near.len() as f64) as f32 - spills[x];
            (sqrtf(saving.abs() + 1.0) - 1.0).copysign(saving)
        };
        let votes: Vec<f32> = (0..spills.len()).map(vote).collect();
        let step = pitch / phases as f32;
        let tally = |phase: usize| {
            let lines =
                (0..).map(|cell| (phase as f32 * step + cell as f32 * pitch + 0.5) as usize);
            let votes = lines.map_while(|line| votes.get(line).copied());
            votes.clone().sum::<f32>() - 0.5 * votes.fold(0.0, f32::max)
        };
        let tallies: Vec<f32> = (0..phases).map(tally).collect();
        // Sprites with margins leave a choice of lines, of which the middle one is best.
        let reach = phases / 12;
        let gain = |phase: usize| {
            let near = (0..=2 * reach).map(|at| tallies[(phase + phases + at - reach) % phases]);
            (near.sum::<f32>() / (2 * reach + 1) as f32 + tallies[phase]) / 2.0
        };
        let best = |phases: &mut dyn Iterator<Item = usize>| {
            phases.max_by(|&a, &b| gain(a).total_cmp(&gain(b)))
        };
        let first = best(&mut (0..phases));
        let apart = phases / 5 + 1;
        let second = first.and_then(|first| {
            best(&mut (first + apart..=first + phases - apart).map(|phase| phase % phases))
        });
        let ruling = |phase: usize| {
            let line = self.pixels.start as f32 + phase as f32 * step - phases as f32;
            // Tiles fit fractions of their pitch as well as the whole, and with more lines.
            (
                Ruling::filling(&self.pixels, line, pitch),
                gain(phase).max(0.0) * powf(pitch, 0.7) * self.repetition(pitch).max(0.02),
            )
        };
        first.into_iter().chain(second).map(ruling).collect()
    }
}

/// How much more edge `strips` have at each pixel than around it.
fn ridges(strips: &[Vec<[f32; 3]>], length: usize) -> Vec<f32> {
    const AROUND: usize = 4;
    let mut edges = vec![0.0; length];
    for strip in strips {
        for (edge, run) in edges.iter_mut().skip(1).zip(strip.windows(3)) {
            let step: f32 = (0..3).map(|at| (run[0][at] - run[2][at]).abs()).sum();
            *edge += rough_sqrt(step.min(DIFFERENCE.end) + DIFFERENCE.start);
        }
    }
    // The first and the last pixel have no edge to show.
    let inner = 1..length.saturating_sub(1);
    let ridge = |x: usize| {
        let near = &edges[x.saturating_sub(AROUND).max(inner.start)..inner.end.min(x + AROUND + 1)];
        edges[x] - near.iter().sum::<f32>() / near.len() as f32
    };
    (0..length)
        .map(|x| if inner.contains(&x) { ridge(x) } else { 0.0 })
        .collect()
}

/// Adds the autocorrelation of `signal` to `echoes`.
fn correlate(signal: &[f32], echoes: &mut [f32]) {
    for (x, &value) in signal
        .iter()
        .enumerate()
        .filter(|(_, value)| value.abs() > 0.01)
    {
        for (echo, other) in echoes.iter_mut().zip(&signal[x..]) {
            *echo += value * other;
        }
    }
}
