//! The request of `rate`, and its answer.

use alloc::string::{String, ToString};
use core::time::Duration;

use serde::Serialize;
use sokoscope_core::difficulty::{Difficulty, Grade, Rater};
use sokoscope_core::format::Entry;
use sokoscope_core::solve::{Goal, Options, Status};

use crate::{Ending, Job, SLICE};

pub struct Rate {
    pub options: Options,
    pub time: Duration,
}

#[derive(Default, Serialize)]
pub struct Estimate {
    pub level: usize,
    pub title: Option<String>,
    pub status: Ending,
    pub difficulty: Option<Difficulty>,
    pub grade: Option<Grade>,
    pub solution: Option<String>,
    pub moves: Option<usize>,
    pub pushes: Option<usize>,
    pub trips: Option<usize>,
    pub optimal: Option<Goal>,
    pub seconds: f64,
    pub error: Option<String>,
    /// Whether more time or memory would change nothing.
    #[serde(skip)]
    pub is_final: bool,
}

impl Rate {
    pub fn start(&self, entry: &Entry) -> impl Job<Answer = Estimate> + use<> {
        let level = entry.level();
        Estimating {
            answer: Estimate {
                level: entry.number(),
                title: entry.title().map(String::from),
                error: level.as_ref().err().map(ToString::to_string),
                is_final: true,
                ..Estimate::default()
            },
            rater: level.ok().map(|level| Rater::new(&level, &self.options)),
            time: self.time,
        }
    }
}

struct Estimating {
    /// There is none for bad input.
    rater: Option<Rater>,
    answer: Estimate,
    time: Duration,
}

impl Job for Estimating {
    type Answer = Estimate;

    fn step(&mut self, elapsed: Duration) -> bool {
        self.rater.as_mut().is_some_and(|rater| rater.step(SLICE)) && elapsed < self.time
    }

    fn finish(self, elapsed: Duration) -> Estimate {
        let Some(rater) = self.rater else {
            return self.answer;
        };
        let rating = rater.rating();
        let (solution, difficulty) = rating.map(|it| (&it.solution, it.difficulty)).unzip();
        let is_shortest = rating.is_some_and(|it| it.is_shortest);
        Estimate {
            status: match rater.status() {
                _ if rating.is_some() => Ending::Solved,
                Status::Running if elapsed < self.time => Ending::Stopped,
                Status::Running => Ending::Time,
                status => status.into(),
            },
            difficulty,
            grade: difficulty.map(Difficulty::grade),
            solution: solution.map(ToString::to_string),
            moves: solution.map(|it| it.len()),
            pushes: solution.map(|it| it.pushes()),
            trips: solution.map(|it| it.trips()),
            optimal: is_shortest.then_some(Goal::Moves),
            seconds: elapsed.as_secs_f64(),
            is_final: is_shortest || rater.status() == Status::Unsolvable,
            ..self.answer
        }
    }
}
