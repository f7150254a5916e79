//! What the Learn and Lab pages need of the engine's insides. It may change in any release.

mod lesson;
mod practice;
mod probe;
mod puzzle;
mod study;

#[cfg(test)]
mod proofs;

pub use lesson::{Block, Figure, Lesson, Task};
pub use practice::{PRACTICE_SET, practice};
pub use probe::{Child, Heat, Microscope};
pub use study::{Measure, Outlook, Study};
