//! Asks the detectors about positions of one level.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sokoscope_core::deadlock::{self, Detector, DetectorSet, Judge};
use sokoscope_core::level::{Cell, Level, Position};

use crate::{Job, Link, tables, wire};

/// Prepares the detectors for a level, reports its dead squares, then answers each [`Question`].
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Judging {
    #[serde(with = "wire")]
    pub level: Rc<Level>,
    #[serde(with = "wire")]
    pub detectors: DetectorSet,
}

/// Is this position dead?
#[derive(Serialize, Deserialize)]
pub struct Question(#[serde(with = "wire")] pub Position);

#[derive(Serialize, Deserialize)]
pub enum Answer {
    DeadSquares(#[serde(with = "wire")] Vec<Cell>),
    Verdict(Option<Verdict>),
}

/// A [`deadlock::Verdict`] that can travel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    #[serde(with = "wire")]
    pub kind: Detector,
    #[serde(with = "wire")]
    pub boxes: Vec<Cell>,
    #[serde(with = "wire")]
    pub walls: Vec<Cell>,
    #[serde(with = "wire")]
    pub area: Vec<Cell>,
    #[serde(with = "wire")]
    pub goals: Vec<Cell>,
    pub why: String,
}

impl From<deadlock::Verdict> for Verdict {
    fn from(verdict: deadlock::Verdict) -> Self {
        let deadlock::Verdict {
            kind,
            boxes,
            walls,
            area,
            goals,
            why,
            ..
        } = verdict;
        Self {
            kind,
            boxes,
            walls,
            area,
            goals,
            why,
        }
    }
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
            let verdict = judge.verdict(&position).map(Verdict::from);
            link.report(&Answer::Verdict(verdict));
        }
    }
}
