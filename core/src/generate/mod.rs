//! Making levels of a chosen size, number of boxes and [difficulty](crate::difficulty).
//!
//! A room and its goals are drawn at random, and then changed a little at a time. For each version a
//! tablebase tells the hardest starts, and the change stays if the best of them is nearer to what was
//! asked for, or looks better. At the end all floor that the shortest solution can spare is walled up.
//!
//! ```
//! use sokoscope_core::difficulty::Grade;
//! use sokoscope_core::generate::{Generator, Recipe};
//!
//! let recipe = Recipe::new(9, 8, 3, Grade::Medium)?;
//! let mut generator = Generator::new(&recipe, "a seed", 1);
//! while generator.step(100_000) {}
//! let made = generator.finish().unwrap();
//! assert!(made.level.replay(made.rating.solution.directions())?.solved);
//! assert_eq!(made.rating.difficulty.grade(), Grade::Medium);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appraisal;
mod generator;
mod inspection;
mod recipe;
mod room;
mod shape;
#[cfg(test)]
mod tests;

pub use generator::{Generated, Generator};
pub use recipe::{MOST_BOXES, Recipe, RecipeError};
