//! Computing the distances of a pattern.
//!
//! A placement is split into its *shape*, the set of cells taken, and its *order*, which says how
//! the tiles follow one another through those cells. Which moves are possible, and where the blank
//! can go, depend on the shape alone. So the breadth-first search runs on the small graph of
//! shapes and carries all `k!` orders of each as a bit vector that fits the processor's first
//! cache. A last pass sorts the distances by rank.

mod flood;
mod orders;
mod shapes;
mod workers;

use alloc::{vec, vec::Vec};
use core::hint::black_box;

use super::{BlankRule, Error, Pattern, PatternTable};
use crate::kit::rank::{combinations, permutation_unrank};
use orders::Shuffles;
use shapes::Shapes;
use workers::Workers;

/// How to run a build. A plain number converts to options with that many threads.
///
/// ```
/// use sokoscope_core::tiles::*;
///
/// let pattern = Pattern::new(&Board::ordered(Size::new(4, 4)?), &[1, 2, 3, 4, 5, 6])?;
/// let mut options = BuildOptions::from(2);
/// options.progress = Some(&|done| println!("{:.0}%", 100.0 * done));
/// options.memory = Some(1_000_000);
/// let refusal = PatternTable::distances(&pattern, BlankRule::Ignored, options);
/// assert!(matches!(refusal, Err(Error::TooLarge { .. })));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct BuildOptions<'a> {
    /// The number of threads, 0 for all cores. Without the `std` feature there is one.
    pub threads: usize,
    /// The bytes that the build may use. By default, what the system has available.
    pub memory: Option<u64>,
    /// Called now and then, on the calling thread, with the fraction done.
    pub progress: Option<&'a dyn Fn(f64)>,
}

impl From<usize> for BuildOptions<'_> {
    fn from(threads: usize) -> Self {
        Self {
            threads,
            ..Self::default()
        }
    }
}

impl BuildOptions<'_> {
    /// Refuses a pattern whose table is too large to build.
    fn check(&self, pattern: &Pattern) -> Result<(), Error> {
        let needed = memory_needed(pattern);
        let available = self.memory.or_else(workers::available_memory);
        if available.is_some_and(|available| needed > available.into()) {
            return Err(too_large(pattern, available));
        }
        // The allocator may know of a limit that the system's figure does not show.
        let mut trial = Vec::<u8>::new();
        let reserved = trial.try_reserve_exact(needed.try_into().unwrap_or(usize::MAX));
        black_box(trial);
        reserved.map_err(|_| too_large(pattern, None))
    }
}

/// The number of placements, which the search needs to fit 32 bits.
pub(super) fn count(pattern: &Pattern) -> Result<usize, Error> {
    let count = u32::try_from(pattern.placements()).map_err(|_| too_large(pattern, None))?;
    Ok(count as usize)
}

fn too_large(pattern: &Pattern, available: Option<u64>) -> Error {
    Error::TooLarge {
        placements: pattern.placements(),
        needed: memory_needed(pattern),
        available,
    }
}

/// About the most that building and encoding hold at once: two bytes a placement and the packed
/// entries, then the graph of shapes and the shuffles.
fn memory_needed(pattern: &Pattern) -> u128 {
    const BYTES_A_SHAPE: u128 = 400;
    let (size, k) = (pattern.size(), pattern.tiles().len());
    let shapes = u128::from(combinations(size.cells(), k));
    let shuffles = Shuffles::pairs(k, size.width()).count() as u128;
    let orders = pattern.placements() / shapes;
    pattern.placements() / 8 * 21 + shapes * BYTES_A_SHAPE + 4 * shuffles * orders
}

pub(super) fn distances(
    pattern: &Pattern,
    rule: BlankRule,
    options: &BuildOptions,
) -> Result<Vec<u8>, Error> {
    /// The part of the time that the search takes; the rest goes to sorting.
    const SEARCH_SHARE: f64 = 0.8;
    let count = count(pattern)?;
    options.check(pattern)?;
    let (workers, shapes) = (Workers::new(options.threads), Shapes::new(pattern));
    let report = options.progress.unwrap_or(&|_| ());

    let mut by_shape = vec![PatternTable::UNREACHABLE; count];
    flood::flood(pattern, rule, &shapes, &mut by_shape, &workers, &|done| {
        report(SEARCH_SHARE * done);
    });
    let mut by_rank = vec![0; count];
    sort_by_rank(
        pattern,
        &shapes,
        &by_shape,
        &mut by_rank,
        &workers,
        &|done| {
            report(SEARCH_SHARE + (1.0 - SEARCH_SHARE) * done);
        },
    );
    Ok(by_rank)
}

/// Copies the distances into rank order, in slabs that share the cells of the first tiles.
fn sort_by_rank(
    pattern: &Pattern,
    shapes: &Shapes,
    by_shape: &[u8],
    by_rank: &mut [u8],
    workers: &Workers,
    report: &dyn Fn(f64),
) {
    const FIXED_TILES: usize = 2;
    const SLABS_A_REPORT: usize = 48;
    let (cells, orders) = (pattern.size().cells(), by_shape.len() / shapes.len());
    let fixed = FIXED_TILES.min(pattern.tiles().len() - 1);
    let count: usize = (0..fixed).map(|i| cells - i).product();
    let mut slabs: Vec<_> = by_rank
        .chunks_mut(by_shape.len() / count)
        .enumerate()
        .collect();
    let mut done = 0;
    for slabs in slabs.chunks_mut(SLABS_A_REPORT) {
        done += workers.sum(slabs, |(index, slab)| {
            let prefix = &mut [0; FIXED_TILES][..fixed];
            permutation_unrank(*index, cells, prefix);
            let mut slots = slab.iter_mut();
            pattern.fold_placements(prefix, &orders::extend, &mut |order, shape| {
                if let Some(slot) = slots.next() {
                    *slot = by_shape[shapes.index(shape) * orders + order];
                }
            });
            1
        });
        report(done as f64 / count as f64);
    }
}
