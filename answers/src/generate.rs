//! The request of `generate`, and its answer for each level.

use alloc::string::{String, ToString};
use core::time::Duration;

use serde::Serialize;
use sokoscope_core::difficulty::{Difficulty, Grade};
use sokoscope_core::generate::{Generated, Generator, Recipe};

use crate::{Job, SLICE};

pub struct Generate {
    pub recipe: Recipe,
    pub seed: String,
}

#[derive(Serialize)]
pub struct Creation {
    pub level: usize,
    pub seed: String,
    pub xsb: String,
    pub solution: String,
    pub moves: usize,
    pub pushes: usize,
    pub trips: usize,
    pub difficulty: Difficulty,
    pub grade: Grade,
    #[serde(skip)]
    pub made: Generated,
}

impl Generate {
    pub const DEFAULT_SIZE: &str = "10x10";
    pub const DEFAULT_BOXES: usize = 4;

    /// Reads a width and a height.
    pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
        let sides = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| {
                Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
            });
        sides.ok_or("expected a width and a height, such as 10x8")
    }

    /// `level` counts from 1. A job that is stopped has no answer.
    pub fn start(&self, level: usize) -> impl Job<Answer = Option<Creation>> + use<> {
        Generating {
            generator: Generator::new(&self.recipe, &self.seed, level as u64),
            level,
            seed: self.seed.clone(),
        }
    }
}

struct Generating {
    generator: Generator,
    level: usize,
    seed: String,
}

impl Job for Generating {
    type Answer = Option<Creation>;

    fn step(&mut self, _: Duration) -> bool {
        self.generator.step(SLICE)
    }

    fn finish(self, _: Duration) -> Option<Creation> {
        let made = self.generator.finish()?;
        let (solution, difficulty) = (&made.rating.solution, made.rating.difficulty);
        Some(Creation {
            level: self.level,
            seed: self.seed,
            xsb: made.level.xsb(made.level.start()),
            solution: solution.to_string(),
            moves: solution.len(),
            pushes: solution.pushes(),
            trips: solution.trips(),
            difficulty,
            grade: difficulty.grade(),
            made,
        })
    }
}
