//! What a cell looks like, and the ways in which two cells can resemble each other.

use alloc::{vec, vec::Vec};
use core::array;

use libm::sqrtf;

use super::grid::{Grid, Ruling};
use super::pixels::Picture;

/// The samples along a cell's side.
pub(super) const SIDE: usize = 8;
const HALF: usize = SIDE / 2;
pub(super) const SAMPLES: usize = SIDE * SIDE;
/// The bytes of a swatch: the samples of red, of green and of blue, each in reading order.
pub(super) const BYTES: usize = 3 * SAMPLES;
/// How far a game may draw a tile from its exact place, in pixels.
const JITTER: f32 = 0.7;

/// A cell, blurred and reduced to 8 by 8 samples.
#[derive(Clone)]
pub(super) struct Swatch {
    pub(super) values: [u8; BYTES],
    /// How much each value could change if the tile lay a little to one side.
    slack: [u8; BYTES],
    pub(super) shades: Shades,
    /// The mean step from one sample to the next.
    pub(super) detail: f32,
}

/// A cell's colours, wherever in it they lie: for each channel, three quantiles and the middle;
/// then its detail, four times over.
pub(super) type Shades = [u8; 16];

/// The swatches of all cells of `grid`.
pub(super) fn swatches(picture: &Picture, grid: &Grid) -> Vec<Swatch> {
    let (across, down) = (
        tents(grid.columns, picture.width),
        tents(grid.rows, picture.height),
    );
    let span = across[0].0
        ..across
            .last()
            .map_or(0, |(start, weights)| start + weights.len());
    let mut cells = vec![[0; BYTES]; grid.size()];
    let mut line = vec![0u16; 4 * span.len()];
    for (y, (top, weights)) in down.iter().enumerate() {
        line.fill(0);
        for (row, &weight) in (*top..).zip(weights) {
            for (sum, &byte) in line.iter_mut().zip(picture.row(row, &span)) {
                *sum = sum.wrapping_add(u16::from(byte).wrapping_mul(weight));
            }
        }
        for (x, (left, weights)) in across.iter().enumerate() {
            let mut sums = [1 << 15; 4];
            for (pixel, &weight) in line[4 * (left - span.start)..].chunks_exact(4).zip(weights) {
                for (sum, &value) in sums.iter_mut().zip(pixel) {
                    *sum += u32::from(value) * u32::from(weight);
                }
            }
            let cell = &mut cells[y / SIDE * grid.columns.count + x / SIDE];
            for (channel, sum) in sums[..3].iter().enumerate() {
                cell[channel * SAMPLES + y % SIDE * SIDE + x % SIDE] = (sum >> 16) as u8;
            }
        }
    }
    let pitch = grid.columns.pitch.min(grid.rows.pitch);
    cells
        .into_iter()
        .map(|values| Swatch::new(values, pitch))
        .collect()
}

/// For each sample along `ruling`, its first pixel and the weights of its pixels, which sum to 256.
/// They fade out towards a cell's rim, where its neighbours bleed in.
fn tents(ruling: Ruling, pixels: usize) -> Vec<(usize, Vec<u16>)> {
    let spacing = ruling.pitch / (SIDE + 1) as f32;
    let radius = spacing.max(1.25);
    let tent = |sample: usize| {
        let cell = ruling.start + ruling.pitch * (sample / SIDE) as f32;
        let middle = (cell + spacing * (sample % SIDE + 1) as f32).clamp(0.5, pixels as f32 - 0.5);
        let span = (middle - radius + 0.5) as usize..pixels.min((middle + radius + 0.5) as usize);
        let weight = |pixel: usize| (radius - (pixel as f32 + 0.5 - middle).abs()).max(0.0);
        let total: f32 = span.clone().map(weight).sum();
        let (mut sum, mut given) = (0.0, 0);
        let share = |pixel| {
            sum += weight(pixel);
            let due = (256.0 * sum / total + 0.5) as u16;
            due - core::mem::replace(&mut given, due)
        };
        (span.start, span.map(share).collect())
    };
    (0..SIDE * ruling.count).map(tent).collect()
}

/// Whether a sample lies within `margin` samples of the rim.
fn is_outer(sample: usize, margin: usize) -> bool {
    let inner = margin..SIDE - margin;
    !(inner.contains(&(sample % SIDE)) && inner.contains(&(sample / SIDE)))
}

/// One number for some gaps between values, which a small mark raises as well as a faint tint.
fn size(gaps: &[u8]) -> f32 {
    let squares: u32 = gaps
        .iter()
        .map(|&gap| u32::from(u16::from(gap) * u16::from(gap)))
        .sum();
    let widest = gaps.iter().fold(0, |widest, &gap| gap.max(widest));
    weigh(squares, gaps.len(), widest)
}

fn weigh(squares: u32, count: usize, widest: u8) -> f32 {
    0.6 * sqrtf(squares as f32 / count as f32) + 0.2 * f32::from(widest)
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / count as f32
}

impl Swatch {
    pub(super) fn new(values: [u8; BYTES], pitch: f32) -> Self {
        // A sixteenth is for the error of the grid itself.
        let share = (256.0 * (JITTER * (SIDE + 1) as f32 / pitch + 1.0 / 16.0).min(0.5)) as u16;
        let mut slack = steps(&values);
        let detail = widest(&slack)
            .iter()
            .map(|&step| u32::from(step))
            .sum::<u32>() as f32
            / SAMPLES as f32;
        slack
            .iter_mut()
            .for_each(|step| *step = ((u16::from(*step) * share) >> 8) as u8);
        Self {
            values,
            slack,
            shades: shades(&values, detail),
            detail,
        }
    }

    /// The average of two swatches, in which `other` has the given share.
    pub(super) fn blend(&mut self, other: &Self, share: f32) {
        let share = (256.0 * share) as u16;
        let blend = |mine: &mut [u8], theirs: &[u8]| {
            for (mine, &theirs) in mine.iter_mut().zip(theirs) {
                *mine = ((u16::from(*mine) * (256 - share) + u16::from(theirs) * share + 128) >> 8)
                    as u8;
            }
        };
        blend(&mut self.values, &other.values);
        blend(&mut self.slack, &other.slack);
        blend(&mut self.shades, &other.shades);
    }

    fn gaps(&self, other: &Self) -> [u8; BYTES] {
        let mut gaps = [0; BYTES];
        for (at, gap) in gaps.iter_mut().enumerate() {
            let slack = self.slack[at].min(other.slack[at]);
            *gap = self.values[at]
                .abs_diff(other.values[at])
                .saturating_sub(slack);
        }
        gaps
    }

    /// For each sample, the widest gap in any channel.
    fn sample_gaps(&self, other: &Self) -> [u8; SAMPLES] {
        widest(&self.gaps(other))
    }

    /// How different two cells look, roughly in levels of a channel.
    pub(super) fn distance(&self, other: &Self) -> f32 {
        size(&self.gaps(other))
    }

    pub(super) fn is_within(&self, other: &Self, distance: f32) -> bool {
        // Most cells differ in colour already, which is far quicker to see.
        shade_distance(&self.shades, &other.shades) < 3.0 * distance + 8.0
            && self.distance(other) < distance
    }

    /// The distance between the middles, where a sprite hides what it stands on.
    pub(super) fn middle_distance(&self, other: &Self) -> f32 {
        let gaps = self.sample_gaps(other);
        size(&array::from_fn::<u8, 16, _>(|at| {
            gaps[(2 + at / 4) * SIDE + 2 + at % 4]
        }))
    }

    /// The mean gap along the rims, where the ground shows around a sprite.
    pub(super) fn rim_distance(&self, other: &Self) -> f32 {
        let gaps = self.sample_gaps(other);
        mean(
            (0..SAMPLES)
                .filter(|&at| is_outer(at, 1))
                .map(|at| f32::from(gaps[at])),
        )
    }

    /// The distance that is left when a tint over the whole cell is taken away.
    pub(super) fn untinted_distance(&self, other: &Self) -> f32 {
        let level = |channel: &[u8]| {
            channel.iter().map(|&value| i16::from(value)).sum::<i16>() / SAMPLES as i16
        };
        let mut values = self.values;
        for (mine, theirs) in values
            .chunks_exact_mut(SAMPLES)
            .zip(other.values.chunks_exact(SAMPLES))
        {
            let tint = level(theirs) - level(mine);
            mine.iter_mut()
                .for_each(|value| *value = (i16::from(*value) + tint).clamp(0, 255) as u8);
        }
        other.distance(&Self { values, ..*self })
    }

    /// The distance that is left if the two stand on these grounds, however much of them shows.
    pub(super) fn distance_on(&self, other: &Self, [mine, theirs]: [&Self; 2]) -> f32 {
        let values = array::from_fn(|at| {
            let [value, from, to] = [self, mine, theirs].map(|swatch| swatch.values[at]);
            other.values[at].clamp(
                value.saturating_sub(from.saturating_sub(to)),
                value.saturating_add(to.saturating_sub(from)),
            )
        });
        other.distance(&Self { values, ..*self })
    }

    /// This cell, and its images in a mirror at its side, at its foot, and at both.
    pub(super) fn mirrors(&self) -> [Self; 4] {
        [0, SIDE - 1, SAMPLES - SIDE, SAMPLES - 1].map(|flip| Self {
            values: array::from_fn(|at| self.values[at ^ flip]),
            slack: array::from_fn(|at| self.slack[at ^ flip]),
            ..*self
        })
    }

    /// The distance from the closest patchwork of the quarters of `others`. Walls that join their
    /// neighbours have many looks, but few kinds of corner.
    pub(super) fn patchwork_distance<'a>(&self, others: impl Iterator<Item = &'a Self>) -> f32 {
        let mut closest = [f32::from(u8::MAX); 4];
        for other in others {
            let gaps = self.sample_gaps(other);
            let (mut squares, mut peaks) = ([[0; SIDE]; 2], [[0; SIDE]; 2]);
            for (row, gaps) in gaps.chunks_exact(SIDE).enumerate() {
                for (column, &gap) in gaps.iter().enumerate() {
                    squares[row / HALF][column] += u32::from(gap) * u32::from(gap);
                    peaks[row / HALF][column] = gap.max(peaks[row / HALF][column]);
                }
            }
            let quarters = squares
                .as_flattened()
                .chunks_exact(HALF)
                .zip(peaks.as_flattened().chunks_exact(HALF));
            for (closest, (squares, peaks)) in closest.iter_mut().zip(quarters) {
                let peak = peaks.iter().fold(0, |peak, &gap| gap.max(peak));
                *closest = closest.min(weigh(squares.iter().sum(), HALF * HALF, peak));
            }
        }
        mean(closest.into_iter())
    }

    /// The distance from the closest mix of `a` and `b`, sample by sample.
    pub(super) fn overlay_distance(&self, a: &Self, b: &Self) -> f32 {
        let (a, b) = (self.sample_gaps(a), self.sample_gaps(b));
        size(&array::from_fn::<u8, SAMPLES, _>(|at| a[at].min(b[at])))
    }

    /// How differently the edges run, whatever the colours: from 0 for alike to 2 for opposite.
    pub(super) fn outline_distance(&self, other: &Self) -> f32 {
        let [mine, theirs] = [self, other].map(|swatch| {
            let edges = widest(&steps(&swatch.values)).map(f32::from);
            let level = mean(edges.into_iter());
            edges.map(|edge| edge - level)
        });
        // The constant makes two flat cells alike.
        let product = |a: &[f32], b: &[f32]| mean(a.iter().zip(b).map(|(a, b)| a * b)) + 4.0;
        1.0 - product(&mine, &theirs) / sqrtf(product(&mine, &mine) * product(&theirs, &theirs))
    }

    /// What sets this cell apart from the `floor`.
    pub(super) fn silhouette(&self, floor: &Self) -> Silhouette {
        let gaps = self.sample_gaps(floor).map(f32::from);
        let strong = 0.3 * gaps.into_iter().fold(10.0, f32::max);
        let ink = gaps.map(|gap| (gap / strong).min(1.0));
        let turned = |place: fn(usize) -> usize| {
            let mut gaps = self.values;
            for (at, gap) in gaps.iter_mut().enumerate() {
                *gap = gap.abs_diff(self.values[at - at % SAMPLES + place(at % SAMPLES)]);
            }
            size(&gaps)
        };
        let contrast = self.distance(floor);
        let inner = |margin| (0..SAMPLES).filter(move |&at| !is_outer(at, margin));
        let warmth =
            |at: usize| f32::from(self.values[at]) - f32::from(self.values[2 * SAMPLES + at]);
        let green = |at: usize| {
            f32::from(self.values[SAMPLES + at])
                - f32::from(self.values[at].max(self.values[2 * SAMPLES + at]))
        };
        Silhouette {
            cover: mean(ink.into_iter()),
            core: mean(inner(2).map(|at| ink[at])),
            lopsidedness: turned(|at| SAMPLES - 1 - at)
                .min(turned(|at| at ^ (SAMPLES - SIDE)))
                .min(turned(|at| at % SIDE * SIDE + at / SIDE))
                / (contrast + 8.0),
            warmth: mean(inner(1).map(warmth)) / 128.0,
            greenness: mean(inner(2).map(green)).max(0.0) / 64.0,
        }
    }
}

/// How a cell stands out from the floor.
pub(super) struct Silhouette {
    /// The share of the cell, and of its middle, that is not floor.
    pub(super) cover: f32,
    pub(super) core: f32,
    /// How much it changes when it is turned over in the way that changes it least.
    pub(super) lopsidedness: f32,
    /// How much more red than blue it has, and how much more green than either.
    pub(super) warmth: f32,
    pub(super) greenness: f32,
}

fn shades(values: &[u8; BYTES], detail: f32) -> Shades {
    let mut shades = [(1.5 * detail) as u8; 16];
    for (values, shades) in values.chunks_exact(SAMPLES).zip(shades.chunks_exact_mut(4)) {
        let middle = [27, 28, 35, 36]
            .map(|at| u16::from(values[at]))
            .iter()
            .sum::<u16>()
            / 4;
        // Every other sample inside the rim, as on a chessboard.
        let mut inner: [u8; 18] =
            array::from_fn(|at| values[(1 + at / 3) * SIDE + 1 + at % 3 * 2 + at / 3 % 2]);
        inner.sort_unstable();
        shades.copy_from_slice(&[inner[2], inner[9], inner[15], middle as u8]);
    }
    shades
}

/// For each value, the largest step to a neighbouring sample's.
fn steps(values: &[u8; BYTES]) -> [u8; BYTES] {
    let mut steps = [0; BYTES];
    for (stride, period) in [(1, SIDE), (SIDE, SAMPLES)] {
        let mut forward = [0; BYTES];
        for at in 0..BYTES - stride {
            let is_inside = at % period < period - stride;
            forward[at] = values[at].abs_diff(values[at + stride]) * u8::from(is_inside);
        }
        for at in 0..BYTES {
            steps[at] = steps[at].max(forward[at]);
        }
        for at in stride..BYTES {
            steps[at] = steps[at].max(forward[at - stride]);
        }
    }
    steps
}

fn widest(bytes: &[u8; BYTES]) -> [u8; SAMPLES] {
    let mut widest = [0; SAMPLES];
    for (at, widest) in widest.iter_mut().enumerate() {
        *widest = bytes[at]
            .max(bytes[SAMPLES + at])
            .max(bytes[2 * SAMPLES + at]);
    }
    widest
}

/// How different two cells' colours are, in levels of a channel.
pub(super) fn shade_distance(a: &Shades, b: &Shades) -> f32 {
    let sum: u32 = a
        .iter()
        .zip(b)
        .map(|(a, b)| u32::from(a.abs_diff(*b)))
        .sum();
    sum as f32 / a.len() as f32
}
