//! Judging a position: whether it can be won and in how many moves, what each step is worth, a hint
//! in stages, and where a game lost moves.
//!
//! A small level gets a *tablebase*, which holds the exact moves to go from every solvable position.
//! On a larger one the solver gives the verdict, and proves what lengths it can. Nothing is called
//! dead or exact unless it is proved.
//!
//! ```
//! use sokoscope_core::analyze::{Analyzer, Verdict};
//! use sokoscope_core::{format, level::Level, solve::Options};
//!
//! let level: Level = "#######\n#     #\n# $@. #\n#######".parse()?;
//! let mut analyzer = Analyzer::new(&level, &Options::default());
//! analyzer.follow(&format::replay(&level, "r")?.moves)?;
//! while analyzer.step(100_000) {}
//! let analysis = analyzer.analysis();
//! assert_eq!((analysis.verdict, analysis.fewest_moves), (Verdict::Solvable, Some(7)));
//! assert_eq!(analysis.hint.unwrap().why, "Take the box at C3 to its final goal.");
//! assert_eq!(analysis.review.unwrap()[0].lost, Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod analysis;
mod analyzer;
mod idea;
mod moment;
mod par;
mod plan;
mod questions;
mod review;
mod searches;
mod shortcuts;
mod stages;
#[cfg(test)]
mod tests;
mod trip;
mod words;

#[doc(hidden)]
pub use advice::{Choice, Wants};
#[doc(hidden)]
pub use analysis::Length;
pub use analysis::{Analysis, Loss, Steps, Value, Verdict};
pub use analyzer::Analyzer;
pub use moment::Moment;
#[doc(hidden)]
pub use par::{Par, ParSearch};
#[doc(hidden)]
pub use review::GameReview;
pub use stages::{Stage, StageKind};
pub use trip::{Trip, trips};

/// Judges the start of `level` on the calling thread, within about `time`. It needs the `std`
/// feature. For a game, for many positions or for a series of hints, keep an [`Analyzer`].
#[cfg(feature = "std")]
pub fn analyze(
    level: &crate::level::Level,
    options: &crate::solve::Options,
    time: core::time::Duration,
) -> Analysis {
    let (start, mut analyzer) = (std::time::Instant::now(), Analyzer::new(level, options));
    while analyzer.step(crate::work::MS) && start.elapsed() < time {}
    analyzer.analysis()
}
