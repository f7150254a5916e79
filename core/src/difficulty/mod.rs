//! An estimate of how hard a level is for a person. It rests on published findings, and has not been
//! checked against people.
//!
//! ```
//! use sokoscope_core::difficulty::{Grade, Rater};
//!
//! let level = "#######\n#     #\n# $@. #\n#######".parse()?;
//! let mut rater = Rater::new(&level, &Default::default());
//! while rater.step(100_000) {}
//! let rating = rater.rating().unwrap();
//! assert_eq!((rating.difficulty.points(), rating.difficulty.grade()), (1, Grade::Easy));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod estimate;
mod rater;
mod trial;

pub use estimate::{Difficulty, Grade};
pub(crate) use estimate::{Push, pushes};
pub use rater::{Rater, Rating};
pub(crate) use trial::{Outcome, Trial};
