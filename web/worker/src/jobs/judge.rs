//! Asks the detectors about positions of one level.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sokoscope_core::deadlock::{DetectorSet, Judge, Verdict};
use sokoscope_core::level::{Cell, Level, Position};

use crate::{Job, Link, tables};

/// Prepares the detectors for a level, reports its dead squares, then answers each [`Question`].
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Judging {
    pub level: Rc<Level>,
    pub detectors: DetectorSet,
}

/// Is this position dead?
#[derive(Serialize, Deserialize)]
pub struct Question(pub Position);

#[derive(Serialize, Deserialize)]
pub enum Answer {
    DeadSquares(Vec<Cell>),
    Verdict(Option<Verdict>),
}

impl Job for Judging {
    const NAME: &'static str = "judge";
    type Report = Answer;
    type Command = Question;

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let mut judge = Judge::new(&self.level, self.detectors, tables::patterns().await);
        link.report(&Answer::DeadSquares(judge.dead_squares()));
        loop {
            let Question(position) = link.command().await;
            let verdict = judge.verdict(&position);
            link.report(&Answer::Verdict(verdict));
        }
    }
}
